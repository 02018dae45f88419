"""A worksheet written from the top down, in the workbook's one style. Text is always text."""

import re
from collections.abc import Mapping, Sequence
from typing import IO, Any

from rich.cells import cell_len
from xlsxwriter import Workbook

from houseedge.display.formula import Formula, reference
from houseedge.errors import LimitError, printable, shorten

_INK, _PALE, _GREY = "#1D2B36", "#EEF2F4", "#5B6770"
_LINE = 15  # points
_ROOM = 1.2  # on each column's width, for bold figures and a reader whose font is wider
_MAX_LINES = 27  # Excel's tallest row
_CHARACTER = 5.5  # points in a unit of a column's width
_UPRIGHT_WIDTH, _PAGE_LINES = 150, 90  # the most that an upright page holds legibly
_MAX_FORMULA = 8_192
_MAX_LITERAL = 250  # characters between quotes in a formula
_MAX_TEXT = 16_000  # half of what a cell holds, as some characters count twice

# A style is some of these words, with spaces between.
_STYLES: dict[str, dict[str, object]] = {
    "title": {"bold": True, "font_size": 16, "font_color": _INK},
    "heading": {"bold": True, "font_size": 12, "font_color": _INK},
    "header": {"bold": True, "font_color": "white", "bg_color": _INK, "text_wrap": True},
    "total": {"bold": True, "top": 1, "bg_color": _PALE},
    "input": {"font_color": "#0000FF", "bg_color": "#FFF9E0"},
    "link": {"font_color": "#14705A", "underline": 1},
    "bold": {"bold": True},
    "quiet": {"font_color": _GREY},
    "warning": {"font_color": "#B3261E", "bold": True},
    "code": {"font_name": "Consolas", "font_size": 10},
    "wrap": {"text_wrap": True},
    "right": {"align": "right"},
    "centre": {"align": "center"},
    "indent": {"align": "left", "indent": 1},
    "digits": {"align": "right", "font_color": _GREY},
    "count": {"num_format": "#,##0"},
    "chance": {"num_format": "[=0]0;[<0.000001]0.0000E+00;0.000000000"},
    "decimal": {"num_format": "0.000000"},
    "money": {"num_format": "#,##0.00"},
    "odds": {"num_format": 'General" to 1";-General;0'},
    "verdict": {"num_format": '"Yes";;[Red]"NO"', "align": "right", "bold": True},
    "known": {"num_format": '"Yes";;[Red]"MAYBE NOT"', "align": "right", "bold": True},
    "prize": {"num_format": '#,##0.00" cash"'},
    "share": {"num_format": '0.0#%" of meter"'},
    "percent": {"num_format": "0.000000%"},
}


class Book:
    """A workbook, with the styles and the sheets' names in use."""

    def __init__(self, file: IO[bytes]) -> None:
        self.workbook = Workbook(file, {"in_memory": True})
        self._formats: dict[str, Any] = {}
        self._names = {"history"}  # Excel keeps this one for itself

    def style(self, words: str) -> Any:
        """The format that these words name."""
        if words not in self._formats:
            settings = {
                key: value for word in words.split() for key, value in _STYLES[word].items()
            }
            self._formats[words] = self.workbook.add_format({"valign": "top", **settings})
        return self._formats[words]

    def free_name(self, wanted: str) -> str:
        """A sheet's name that no other has, and that needs no escaping in a formula."""
        kept = re.sub(r"[^\w +&%.,’-]|_|[^\0-\uffff]", " ", wanted.replace("'", "’"))
        stem = " ".join(kept.split()) or "Wager"
        name, copy = stem[:31].strip(), 1
        while name.casefold() in self._names:
            copy += 1
            name = f"{stem[:26].strip()} {copy}"
        self._names.add(name.casefold())
        return name


class Sheet:
    """A writer of one worksheet. It writes on `row`, and `down` moves it on."""

    def __init__(self, book: Book, name: str, widths: Sequence[float]) -> None:
        self.name, self.row = name, 0
        self.worksheet = book.workbook.add_worksheet(name)
        self._book, self._widths, self._lines = book, list(widths), 1
        self._height = 0  # in lines
        self.worksheet.hide_gridlines(2)
        self.worksheet.set_landscape()
        self.worksheet.fit_to_pages(1, 0)
        self.worksheet.set_margins(0.5, 0.5, 0.5, 0.7)
        self.worksheet.set_footer("&L&A&RPage &P of &N")
        self.worksheet.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})
        self.size_columns(widths)

    def size_columns(self, widths: Sequence[float]) -> None:
        """Set the widths, in characters."""
        self._widths = list(widths)
        for column, width in enumerate(widths):
            self.worksheet.set_column(column, column, width * _ROOM)

    def down(self, rows: int = 1) -> None:
        """Fit the row to its text, and move on."""
        if self._lines > 1:
            self.worksheet.set_row(self.row, _LINE * min(self._lines, _MAX_LINES))
        self._height += rows + self._lines - 1
        self.row, self._lines = self.row + rows, 1

    def text(self, column: int, text: str, style: str = "", columns: int = 1) -> None:
        """Write text, across so many columns."""
        text, look = shorten(printable(text), _MAX_TEXT), self._book.style(style)
        if columns > 1:
            self.worksheet.merge_range(self.row, column, self.row, column + columns - 1, "", look)
        if text:
            self.worksheet.write_string(self.row, column, text, look)
        else:
            self.worksheet.write_blank(self.row, column, None, look)
        if "wrap" in style or "header" in style:
            width = sum(self._widths[column : column + columns])
            self._lines = max(self._lines, _lines(text, width * (0.9 if "code" in style else 1)))

    def put(
        self, column: int, formula: Formula, style: str = "", row: int | None = None
    ) -> Formula:
        """Write a formula with its value, and return a reference to it."""
        row, look = self.row if row is None else row, self._book.style(style)
        if len(formula.text) > _MAX_FORMULA:
            raise LimitError(f"a formula would pass Excel's limit of {_MAX_FORMULA:,} characters.")
        if formula.is_plain:
            self.worksheet.write_number(row, column, float(formula.value), look)
        else:
            self.worksheet.write_formula(row, column, formula.text, look, float(formula.value))
        return reference(row, column, formula.value)

    def choose_text(
        self, column: int, test: str, yes: str, no: str, style: str = "", columns: int = 1
    ) -> None:
        """Show one text while a test holds, as it does now, and otherwise another.

        These go inside a formula, so they must be the program's own words and never a user's.
        """
        pieces = [yes[start : start + _MAX_LITERAL] for start in range(0, len(yes), _MAX_LITERAL)]
        text = '"&"'.join(pieces)
        look = self._book.style(style)
        self.text(column, yes, style, columns)  # for the row's height
        self.worksheet.write_formula(self.row, column, f'IF({test},"{text}","{no}")', look, yes)

    def link(self, column: int, text: str, sheet: str, style: str = "") -> None:
        """Write text that leads to another sheet."""
        self.worksheet.write_url(self.row, column, f"internal:'{sheet}'!A1")
        self.text(column, text, f"link wrap {style}")

    def allow_whole_numbers(self, row: int, column: int, least: int) -> None:
        """Have the spreadsheet refuse anything else that is typed into this cell."""
        rule = {"validate": "integer", "criteria": ">=", "value": least}
        message = {"error_message": f"Type a whole number, {least} or more."}
        self.worksheet.data_validation(row, column, row, column, rule | message)

    def catch_up(self, other: "Sheet") -> None:
        """Go on below a copy of this writer, which has written further down the same sheet."""
        self._height += other.row - self.row
        self.row = other.row

    def hide_row(self) -> None:
        """Pass over a row that has nothing to show."""
        self.worksheet.set_row(self.row, options={"hidden": True})
        self.row += 1

    def repeat_row(self) -> None:
        """Print this row at the top of every page."""
        self.worksheet.repeat_rows(self.row)

    def fit_to_page(self) -> None:
        """Print what has been written on one page, if that leaves it large enough to read."""
        is_tall = self._height * _LINE > sum(self._widths) * _ROOM * _CHARACTER * 0.8
        if is_tall and sum(self._widths) <= _UPRIGHT_WIDTH:
            self.worksheet.set_portrait()
        if self._height <= (_PAGE_LINES if sum(self._widths) <= _UPRIGHT_WIDTH else 60):
            self.worksheet.fit_to_pages(1, 1)

    def print_no_further(self) -> None:
        """Print what has been written so far, and nothing that is written below it."""
        self.worksheet.print_area(0, 0, self.row, self.worksheet.dim_colmax)
        self.fit_to_page()

    def total_row(self, totals: Mapping[int, Formula], style: str, columns: int) -> list[Formula]:
        """End a table of so many columns with these totals, and return references to them."""
        for column in range(columns):
            self.text(column, "" if column else "Total", "total")
        written = [self.put(column, total, f"total {style}") for column, total in totals.items()]
        self.down()
        return written

    def title(self, title: str, subtitle: str) -> None:
        """Write the sheet's first two lines, and leave a third blank."""
        self.text(0, title, "title")
        self.worksheet.set_row(self.row, 1.6 * _LINE)
        self.down()
        self.text(0, subtitle, "quiet")
        self.down(2)

    def heading(self, text: str) -> None:
        """Start a section."""
        self.down()
        self.text(0, text, "heading")
        self.down()

    def header(self, titles: Sequence[str], words: Sequence[int] = (0,)) -> None:
        """Write a table's titles. The `words` columns are set left."""
        for column, title in enumerate(titles):
            side = "right" if column not in words else "indent" if column else ""
            self.text(column, title, f"header {side}")
        self.down()

    def line(self, label: str, formula: Formula, style: str) -> Formula:
        """Write a figure beside its label, and return a reference to it."""
        self.text(0, label, "wrap bold" if "bold" in style else "wrap")
        written = self.put(1, formula, style)
        self.down()
        return written

    def note(self, text: str) -> None:
        """A paragraph across the first columns."""
        columns = 1
        while columns < len(self._widths) and sum(self._widths[:columns]) < 95:
            columns += 1
        self.text(0, text, "wrap", columns)
        self.down()


def _lines(text: str, width: float) -> int:
    """About how many lines wrapped text takes. No reader fits a merged cell's row by itself."""
    lines, used = 1, -1.0
    for word in text.split():
        used += cell_len(word) + 1
        if used > width:
            full, used = divmod(cell_len(word), width)
            lines += int(full) + 1
    return lines
