"""Rows of cells from a CSV, a tab-separated paste or a workbook."""

import csv
import io
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import reduce
from xml.etree import ElementTree

from houseedge.errors import InputError, LimitError, Place, quote
from houseedge.figures import series
from houseedge.files.text import MAX_TABLE_BYTES, WORKBOOK_MARK, check_size, decode

MAX_SHEET_BYTES = 25_000_000  # unpacked; and of all the sheets that are read
MAX_CELLS = 2_000_000  # of a sheet: the reader lays out every cell up to the farthest one
MAX_ROWS = 2_000  # of the sheet that is used

Rows = list[list[str]]


def read_table(
    content: bytes | str,
    origin: str,
    kind: str,
    fit: Callable[[Rows], int],
    most_rows: int = MAX_ROWS,
) -> Rows:
    """A text file's rows, or those of a workbook's best sheet. Row n is line n + 1.

    `fit` says how much a sheet looks like a `kind` of table, and is 0 if not at all.
    """
    if not (isinstance(content, bytes) and content.startswith(WORKBOOK_MARK)):
        return _delimited(decode(content, origin), origin, most_rows)
    sheets, hidden, huge = _workbook(content, origin, most_rows)
    fits = {name: fit(rows) for name, rows in sheets.items() if any(map(any, rows))}
    if huge and not any(fits.values()):
        raise _too_large(f"{MAX_SHEET_BYTES:,} bytes unpacked", origin)
    if not fits:
        return []
    merits = {name: (fits[name] > 0, name not in hidden, fits[name]) for name in fits}
    best = [name for name in merits if merits[name] == max(merits.values())]
    if len(best) > 1 and fits[best[0]]:
        names = series([quote(name) for name in best])
        raise InputError(f"the sheets {names} could each be the {kind}. Keep one.", Place(origin))
    _check_rows(len(sheets[best[0]]), most_rows, origin)
    return sheets[best[0]]


def is_comment(row: list[str]) -> bool:
    """Whether it starts with # and is no row's number, nor a spreadsheet's error such as #N/A."""
    if not row[0].strip("#"):  # a rule, or a number that was too wide for its column
        return bool(row[0]) and not any(row[1:])
    return row[0].startswith("#") and not re.fullmatch(r"#(N/A|[\w/¡¿]+[!?]|[0-9]+)", row[0])


def _delimited(text: str, origin: str, most_rows: int) -> Rows:
    lines = _plain(text).rstrip().split("\n")
    _check_rows(len(lines), most_rows, origin)
    # A comma may also sit inside a number, so it wins only where it is on more lines.
    delimiter = max("\t;|,", key=lambda mark: sum(mark in line for line in lines))
    if sum(delimiter in line for line in lines) * 2 < sum(bool(line.strip()) for line in lines):
        split = [re.split(r"[\s:=]+", line.strip()) for line in lines]
        if sum(len(row) == 2 for row in split) > sum(delimiter in line for line in lines):
            return split
    rows: Rows = []
    try:
        while len(rows) < len(lines):
            rows += _record(lines, len(rows), delimiter)
    except csv.Error as error:
        raise InputError(f"cannot read this as a table: {error}.", Place(origin)) from None
    return [[" ".join(cell.split()) for cell in row] for row in rows]


def _record(lines: list[str], start: int, delimiter: str) -> Rows:
    """The record at a line, and an empty row for each further line that its cells take up."""
    ended = (f"{lines[n]}\n" for n in range(start, len(lines)))
    reader = csv.reader(ended, delimiter=delimiter, skipinitialspace=True, strict=True)
    with suppress(csv.Error):
        row = next(reader)
        if not any(cell.lstrip(f" {delimiter}").startswith("\n") for cell in row):
            return [row] + [[]] * (reader.line_num - 1)
    # A ditto mark, or a quote left open, must not swallow the rows below it.
    return [next(csv.reader([lines[start]], delimiter=delimiter, skipinitialspace=True))]


def _workbook(
    content: bytes, origin: str, most_rows: int
) -> tuple[dict[str, Rows], set[str], set[str]]:
    """Each sheet's rows, to one past the limit; the hidden sheets; and those too large to read."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    check_size(len(content), origin, MAX_TABLE_BYTES)
    sheets: dict[str, Rows] = {}
    try:
        huge = _huge_sheets(content, origin)
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        for name in (name for name in book.sheet_names if name not in huge):
            try:
                rows = book.get_sheet_by_name(name).to_python(False, nrows=most_rows + 1)
            except BaseException as error:
                # The reader's panic has no class to import, and is no Exception.
                if type(error).__name__ not in ("OverflowError", "PanicException"):
                    raise
                cause = f"the sheet {quote(name)} has a date or time that is out of range."
                raise InputError(f"{cause} Format it as a number.", Place(origin)) from None
            sheets[name] = [[_text(cell) for cell in row] for row in rows]
    except (
        CalamineError,
        zipfile.BadZipFile,
        zlib.error,
        OSError,
        RuntimeError,
        KeyError,
        ElementTree.ParseError,
    ):
        cause = "cannot read this as a workbook. Save it again as .xlsx or .csv."
        raise InputError(cause, Place(origin)) from None
    shown = SheetVisibleEnum.Visible
    return sheets, {sheet.name for sheet in book.sheets_metadata if sheet.visible != shown}, huge


def _huge_sheets(content: bytes, origin: str) -> set[str]:
    """They are passed over, as is the sheet of hands in houseedge's own workbook."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        members = archive.infolist()
        sheets = [each for each in members if "worksheets/" in each.filename]
        huge = {each.filename for each in sheets if each.file_size > MAX_SHEET_BYTES}
        if sum(each.file_size for each in members if each.filename not in huge) > MAX_SHEET_BYTES:
            raise _too_large(f"{MAX_SHEET_BYTES:,} bytes unpacked", origin)
        if any(_cells(archive.read(s)) > MAX_CELLS for s in sheets if s.filename not in huge):
            raise _too_large(f"{MAX_CELLS:,} cells to a sheet", origin)
        if not huge:
            return huge
        parts = ("xl/_rels/workbook.xml.rels", "xl/workbook.xml")
        links, book = (ElementTree.fromstring(archive.read(part)) for part in parts)
    targets = {link.get("Id"): link.get("Target", "").removeprefix("/xl/") for link in links}
    return {
        sheet.get("name", "")
        for sheet in book.iterfind("{*}sheets/{*}sheet")
        if any(f"xl/{targets.get(value)}" in huge for value in sheet.attrib.values())
    }


def _cells(sheet: bytes) -> int:
    filled = re.findall(rb'<c r="([A-Z]{1,9})(\d{1,12})"[^>/]*>', sheet)
    width = max(map(_column_number, {letters for letters, _ in filled}), default=0)
    return width * max((int(row) for _, row in filled), default=0)


def _column_number(letters: bytes) -> int:
    """
    >>> _column_number(b"AB")
    28
    """
    return reduce(lambda number, letter: 26 * number + letter - ord("A") + 1, letters, 0)


def _text(cell: object) -> str:
    if isinstance(cell, float) and cell.is_integer() and abs(cell) <= 2**53:
        return str(int(cell))
    if isinstance(cell, float):
        return f"{cell:.15g}"  # the digits that Excel shows
    return _plain(str(cell)).strip()


def _plain(text: str) -> str:
    """With straight quotes, and the full-width digits and commas of Chinese typing made narrow."""
    return unicodedata.normalize("NFKC", text).translate(str.maketrans("“”", '""', "\u200b\ufeff"))


def _check_rows(rows: int, most: int, origin: str) -> None:
    if rows > most:
        raise _too_large(f"{most:,} rows", origin)


def _too_large(limit: str, origin: str) -> LimitError:
    cause = f"the table passes the limit of {limit}. Copy it to a file of their own."
    return LimitError(cause, Place(origin))
