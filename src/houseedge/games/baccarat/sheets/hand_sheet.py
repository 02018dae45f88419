"""The sheet of hands.

XlsxWriter lays it out and writes its header. The rows are then added to the finished file from one
template, which is many times faster than a call for each of four million cells.
"""

import io
import re
from collections.abc import Sequence
from xml.sax.saxutils import escape
from zipfile import ZIP_DEFLATED, ZipFile

from xlsxwriter.utility import xl_col_to_name

from houseedge.display.sheet import Book, Sheet
from houseedge.games.baccarat.sheets.hand_table import HandColumn, blocks
from houseedge.games.sheets.shoe import ShoeSheet
from houseedge.progress import Progress

NAME = "Hands"

METHOD = (
    "Six cards decide a hand. With each side's first two cards in either order, there are "
    "55 × 55 × 10 × 10 = 302,500 hands by value, and the sheet “Hands” lists them. Column L has "
    "the ways of each: for its six cards in turn, used or not, the number of that value left in "
    "the shoe, multiplied together, and doubled for each side whose two cards differ. It follows "
    "the counts above. Columns A to K follow from the rules; for other rules, export again."
)

_WAYS = 11  # column L
_COUNTS = "CardsByValue"  # the defined name of the shoe's counts


def ways_formula(shoe: ShoeSheet) -> str:
    """Column L, as it stands in row 2."""
    cards, factors = [f"{letter}2" for letter in "ABCDEF"], []
    for n, card in enumerate(cards):
        count = f"INDEX({_COUNTS},{card}+1)"
        out = "".join(f"-({card}={earlier})" for earlier in cards[:n])
        factors.append(f"({count}{out})" if out and not shoe.shoe.infinite else count)
    return "*".join([*factors, "IF(A2=B2,1,2)", "IF(C2=D2,1,2)"])


def lay_out_hands(book: Book, columns: Sequence[HandColumn], shoe: ShoeSheet) -> str:
    """Add the sheet with its header, and return its name inside the file."""
    book.workbook.define_name(_COUNTS, f"={shoe.counts}")
    digits = len(f"{columns[_WAYS].values.max():,}")
    widths = [10] * _WAYS + [max(12, digits + 3)] + [16] * (len(columns) - _WAYS - 1)
    sheet = Sheet(book, NAME, widths)
    sheet.worksheet.hide_gridlines(0)
    sheet.worksheet.freeze_panes(1, 0)
    sheet.worksheet.autofilter(0, 0, len(columns[0].values), len(columns) - 1)
    for n, column in enumerate(columns):
        sheet.text(n, f"Helper: {column.title}" if n > _WAYS else column.title, "header")
    sheet.worksheet.set_row(0, 48)
    # A sample row, from which the template takes its styles.
    sheet.worksheet.write_blank(1, _WAYS - 1, None, book.style("right"))
    sheet.worksheet.write_blank(1, _WAYS, None, book.style("count"))
    return f"xl/worksheets/sheet{len(book.workbook.worksheets())}.xml"


def add_hands(
    workbook: bytes, part: str, columns: Sequence[HandColumn], progress: Progress
) -> bytes:
    """The workbook with the hands' rows put into this part of it."""
    result = io.BytesIO()
    with ZipFile(io.BytesIO(workbook)) as source, ZipFile(result, "w", ZIP_DEFLATED) as target:
        for entry in source.infolist():
            if entry.filename != part:
                target.writestr(entry, source.read(entry))
                continue
            head, sample, tail = re.split(r'(<row r="2".*?</row>)', source.read(entry).decode())
            styles = dict(re.findall(r'<c r="([A-Z]+)2"( s="\d+")', sample))
            last = f"{xl_col_to_name(len(columns) - 1)}{len(columns[0].values) + 1}"
            head = re.sub(r'<dimension ref="[^"]*"', f'<dimension ref="A1:{last}"', head)
            first, later = (_template(columns, styles, is_first) for is_first in (True, False))
            with target.open(entry, "w") as file:
                file.write(head.encode())
                start = 2
                for block in blocks(columns, progress):
                    rows = [
                        (later if n > 2 else first).format(str(n), *row)
                        for n, row in enumerate(block, start)
                    ]
                    file.write("".join(rows).encode())
                    start += len(block)
                file.write(tail.encode())
    return result.getvalue()


def _template(columns: Sequence[HandColumn], styles: dict[str, str], is_first: bool) -> str:
    """A row's XML, to be filled with its number and its values.

    A cell's address is optional and fills most of the file, but Spreadsheet Compare needs it.
    """
    cells, shared = [], 0
    for n, column in enumerate(columns):
        letter, value = xl_col_to_name(n), f"{{{n + 1}}}"
        start = f'<c r="{letter}{{0}}"{styles.get(letter, "")}'
        if column.words:
            cells.append(f'{start} t="inlineStr"><is><t>{value}</t></is></c>')
            continue
        formula = ""
        if column.formula:
            # Row 2 holds the formula, and the rows below share it, as after a fill down.
            filled = f'ref="{letter}2:{letter}{len(column.values) + 1}"'
            formula = f'<f t="shared" si="{shared}"/>'
            if is_first:
                formula = f'<f t="shared" {filled} si="{shared}">{escape(column.formula)}</f>'
            shared += 1
        cells.append(f"{start}>{formula}<v>{value}</v></c>")
    return f'<row r="{{0}}">{"".join(cells)}</row>'
