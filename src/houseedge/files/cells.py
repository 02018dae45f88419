"""Rows of cells from a CSV file, a Markdown table, aligned text or a workbook's sheets."""

import csv
import io
import re
import unicodedata
import zipfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cache, partial
from itertools import islice
from operator import itemgetter
from typing import Any, NamedTuple, TypeVar

from houseedge.errors import InputError, LimitError, Place
from houseedge.files.text import MAX_TABLE_BYTES, WORKBOOK_MARK, check_size, decode

Rows = list[list[str]]  # row n is line n + 1
Read = TypeVar("Read")

_BYTES_A_ROW = 100  # on average, in a text file
_MAX_CELLS = 10_000_000
_ODS_ERROR = re.compile(rb' office:string-value=""| calcext:value-type="error"')
_RAISED = re.compile(r"(?<=[0-9])(?=[¹²³⁰-⁹¼-¾⅐-⅞①-⑳])")  # or 100¹ would become 1001
_GAP = re.compile(r"[^\s,;|:=] {2,}[^\s,;|:=]")
_SEPARATOR = re.compile(r"[\t;|]|(?<!\d),(?! )|,(?! |\d{3}\b)")  # not as in prose, or in 1,000


class Number(str):
    """A cell that a workbook stores as a number, so that its point is surely a decimal point."""


class Uncalculated(str):
    """A formula whose result the workbook does not store."""


class FilledRow(NamedTuple):
    """A filled row."""

    line: int
    cells: list[str]
    named: dict[str, str]  # by column; those that the table lacks are absent
    origin: str

    @property
    def place(self) -> Place:
        """The place to name in an error about this row."""
        return Place(self.origin, self.line, ", ".join(filter(None, self.cells)))


def by_cells(
    names: Sequence[str], read: Callable[[FilledRow], Read]
) -> Callable[[FilledRow], Read]:
    """`read`, done once for all the rows that have the same cells under these names."""
    cells: Callable[[dict[str, str]], object] = itemgetter(*names) if names else type
    known: dict[object, Read] = {}

    def remembered(row: FilledRow) -> Read:
        try:
            return known[cells(row.named)]
        except KeyError:
            pass
        return known.setdefault(cells(row.named), read(row))

    return remembered


class FileSheet(NamedTuple):
    """A sheet of a workbook, or all of a text file."""

    name: str
    rows: Callable[[], Iterator[list[str]]]
    is_hidden: bool = False
    has_commas: bool = False  # between its cells, so that one may have split a number
    hides_errors: bool = False  # an error cell looks empty


def sheets_of(content: bytes | str, origin: str, most_rows: int) -> list[FileSheet]:
    """The sheets of a file. A workbook's rows are read only when they are asked for."""
    if isinstance(content, bytes) and content.startswith(WORKBOOK_MARK):
        check_size(len(content), origin, MAX_TABLE_BYTES)
        return _workbook(content, origin)
    check_size(len(content), origin, most_rows * _BYTES_A_ROW)
    raw = content if isinstance(content, bytes) else content.encode(errors="replace")
    if raw.rstrip(b",;\t \r\n\0").count(b"\n") > most_rows:  # at once, before it is decoded
        raise _too_long(f"{most_rows:,} rows", origin)
    lines = _plain(decode(content, origin, most_rows * _BYTES_A_ROW)).rstrip().split("\n")
    # A comma may also sit inside a number, so it wins only where it is on more lines.
    delimiter = max("\t;|,", key=lambda mark: sum(mark in line for line in lines))
    if rows := _spaced(lines, delimiter):
        return [FileSheet("", partial(iter, rows))]
    return [FileSheet("", partial(_delimited, lines, delimiter), has_commas=delimiter == ",")]


def all_rows(sheet: FileSheet, origin: str, most_rows: int) -> Rows:
    """The sheet's rows, as far as the last one that is filled."""
    rows, cells, found = [], 0, sheet.rows()
    for row in islice(found, most_rows + 1):  # and the header
        rows.append(row)
        if (cells := cells + len(row)) > _MAX_CELLS:
            break
    if cells > _MAX_CELLS or any(map(any, found)):
        limit = f"{_MAX_CELLS:,} cells" if cells > _MAX_CELLS else f"{most_rows:,} rows"
        raise _too_long(limit, origin)
    return rows


def _too_long(limit: str, origin: str) -> LimitError:
    cause = f"the table passes the limit of {limit}. Copy what is needed to a new file."
    return LimitError(cause, Place(origin))


def unreadable(origin: str) -> InputError:
    """The refusal of a file that its library cannot read."""
    cause = "cannot read this as a workbook or a table. Save it again as .xlsx or .csv."
    return InputError(cause, Place(origin))


def _delimited(lines: Sequence[str], delimiter: str) -> Iterator[list[str]]:
    @cache  # which also stores a repeated cell once
    def tidy(cell: str) -> str:
        if delimiter == "|":  # Markdown's bold and escapes
            cell = re.sub(r"\\(\W|_)|\*\*", r"\1", cell)
        return " ".join(cell.split())

    at = 0
    while at < len(lines):
        row, taken = lines[at].split(delimiter), 1
        if delimiter == "|":
            row = re.split(r"(?<!\\)\|", lines[at])
        if '"' in lines[at]:
            row, taken = _quoted(lines, at, delimiter)
        yield list(map(tidy, row))
        yield from ([] for _ in range(taken - 1))
        at += taken


def _quoted(lines: Sequence[str], start: int, delimiter: str) -> tuple[list[str], int]:
    """The record at a line, and the number of lines that its cells take up."""
    ended = (f"{lines[n]}\n" for n in range(start, len(lines)))
    reader = csv.reader(ended, delimiter=delimiter, skipinitialspace=True, strict=True)
    with suppress(csv.Error):
        row = next(reader)
        if not any(cell.lstrip(f" {delimiter}").startswith("\n") for cell in row):
            return row, reader.line_num
    # A ditto mark, or a quote left open, must not swallow the rows below it.
    return next(csv.reader([lines[start]], delimiter=delimiter, skipinitialspace=True)), 1


def _spaced(lines: Sequence[str], delimiter: str) -> Rows:
    """The rows if spaces separate the cells, and otherwise none."""
    top = [line.strip() for line in lines[:2000] if line.strip()]
    delimited = sum(delimiter in line for line in top)
    gaps, separated = (sum(bool(each.search(x)) for x in top) for each in (_GAP, _SEPARATOR))
    pairs = sum(len(re.split(r"[\s:=]+", line)) == 2 for line in top if delimiter not in line)
    if delimited * 2 < len(top) and pairs > delimited and pairs >= gaps:
        return [re.split(r"[\s:=]+", line.strip()) for line in lines]
    if gaps > max(1, separated):
        return _aligned(lines)
    has_commas = top and ("," in top[0] or 2 * sum(", " in line for line in top) >= len(top))
    if separated or has_commas or not top or not all(" " in line for line in top):
        return []
    # With single spaces, a name of several words is known by the figures that follow it.
    words = [line.split() for line in lines]
    figures = len(top[0].split()) - 1
    is_table = figures > 1 and not re.search(r"\d", top[0])
    is_table &= all(re.search(r"[^-\d\s]", line) for line in top)  # or it is a list of rolls
    return [[" ".join(row[:-figures]), *row[-figures:]] for row in words] if is_table else []


def _aligned(lines: Sequence[str]) -> Rows:
    """Two spaces part the cells. A row with fewer cells has each in the column that it is under."""
    found = [list(re.finditer(r"\S+(?: \S+)*", line)) for line in lines]
    width = max(map(len, found))
    columns = zip(*(cells for cells in found if len(cells) == width), strict=True)
    spans = [(min(x.start() for x in each), max(x.end() for x in each)) for each in columns]
    rows = []
    for cells in found:
        under = [
            [x[0] for x in cells if x.start() < end and start < x.end()] for start, end in spans
        ]
        row, texts = [" ".join(each) for each in under], [x[0] for x in cells]
        rows.append(row if list(filter(None, row)) == texts else texts)
    return rows


def _workbook(content: bytes, origin: str) -> list[FileSheet]:
    import openpyxl

    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        held = [part for part in archive.infolist() if "worksheets/" not in part.filename]
    check_size(sum(part.file_size for part in held), origin, MAX_TABLE_BYTES)  # sheets are streamed

    @cache
    def book(results: bool) -> Any:
        return openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=results)

    def cells(name: str, results: bool) -> Iterator[Any]:
        book(results)[name].reset_dimensions()  # those that the file states may be wrong
        yield from book(results)[name].rows

    def rows(name: str) -> Iterator[list[str]]:
        # A formula with no result looks like an empty cell. Only a second reading tells them apart.
        formulas = enumerate(cells(name, False))
        for n, row in enumerate(cells(name, True)):
            if not row:
                yield []
                continue
            texts = [_text(cell.value, cell.number_format or "") for cell in row]
            blank = [x for x in row if x.value is None and x.number_format and x.data_type == "n"]
            written = next(each for at, each in formulas if at == n) if blank else ()
            for at in (x.column - 1 for x in blank if written[x.column - 1].data_type == "f"):
                texts[at] = Uncalculated("=")
            yield texts if any(texts) else []

    with suppress(Exception):
        if found := book(True).worksheets:
            return [
                FileSheet(x.title, partial(rows, x.title), x.sheet_state != "visible")
                for x in found
            ]
    return _other_workbook(content, origin)


def _other_workbook(content: bytes, origin: str) -> list[FileSheet]:
    """The formats that openpyxl lacks: .ods, .xlsb and strict .xlsx."""
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    # An error cell would be read as empty. Without the marks of one, its text is read.
    with (
        zipfile.ZipFile(io.BytesIO(content)) as old,
        zipfile.ZipFile(file := io.BytesIO(), "w") as new,
    ):
        check_size(sum(part.file_size for part in old.infolist()), origin, MAX_TABLE_BYTES)
        for name in old.namelist():
            new.writestr(name, _ODS_ERROR.sub(b"", old.read(name)))
        hides_errors = "content.xml" not in old.namelist()
    file.seek(0)
    book = CalamineWorkbook.from_filelike(file)

    def rows(name: str) -> Iterator[list[str]]:
        return ([*map(_text, row)] for row in book.get_sheet_by_name(name).to_python(False))

    return [
        FileSheet(
            x.name,
            partial(rows, x.name),
            x.visible != SheetVisibleEnum.Visible,
            False,
            hides_errors,
        )
        for x in book.sheets_metadata
    ]


def _text(value: object, number_format: str = "") -> str:
    if isinstance(value, bool) or not isinstance(value, int | float):
        return "" if value is None else _plain(str(value)).strip()
    if "%" in number_format and "%" in re.sub(r'".*?"|[\\_*].', "", number_format):
        return Number(f"{value * 100:.15g}%")
    is_whole = abs(value) <= 2**53 and value == int(value)
    return Number(int(value) if is_whole else f"{value:.15g}")  # the digits that Excel shows


def _plain(text: str) -> str:
    """The text with straight quotes, and with the full-width digits and commas of Chinese typing
    made narrow.
    """
    text = _RAISED.sub("^", text)
    return unicodedata.normalize("NFKC", text).translate(str.maketrans("“”", '""', "\u200b\ufeff"))
