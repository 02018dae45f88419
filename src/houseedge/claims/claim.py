"""A claimed analysis, from a table as people keep one."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from houseedge.claims.headers import header_of, label_of, plain_name
from houseedge.claims.written import COLUMNS, Written, has_decimal_comma, is_figure, read_cell
from houseedge.errors import HouseEdgeError, InputError, Place, quote
from houseedge.files.old_table import Rows, read_table
from houseedge.options import Upload

_SUM = r"(grand )?(totals?|sum|overall)"  # which no outcome is called
_TOTAL = rf"{_SUM}|all|(total|net|expected) (return|value)|ev"
_BLANK = r"[-–—? ]*|n/?a|tbd|varies"


class Line(NamedTuple):
    """A row of the claim's table."""

    name: str
    figures: Mapping[str, Written]  # by column
    place: Place


@dataclass
class Claim:
    """All the figures that someone gives."""

    lines: list[Line] = field(default_factory=list)
    total: Mapping[str, Written] = field(default_factory=dict)  # by column
    overall: list[tuple[str, Written]] = field(default_factory=list)  # by `label_of`
    unread: list[str] = field(default_factory=list)  # what holds figures and is not compared


def read_claim(file: Upload, wager: str, paytable: str, setting: str) -> Claim:
    """The table in a file. Of several wagers in it, the one with this name."""

    def fit(rows: Rows) -> int:
        columns = len(header_of(rows)[1])
        titles = {cell for row in rows[:5] for cell in row}
        is_own = f"{wager}, pay table {paytable}" in titles
        return columns and columns + 10 * (wager in titles) + 20 * is_own

    rows = read_table(file.content, file.origin, "analysis", fit)
    top, columns = header_of(rows, paytable)
    if not columns:
        raise InputError(
            "no column here can be compared. Put a header above the figures, with any of: outcome, "
            "ways, probability, pays, return.",
            Place(file.origin),
        )
    numbered = [(Place(file.origin, n + 1), row) for n, row in enumerate(rows)]
    body = _own_rows(numbered[top + 1 :], rows[top], {"wager": wager, "setting": setting})
    return _Reader(rows[top], columns, body).read(numbered[:top])


Numbered = Sequence[tuple[Place, Sequence[str]]]


def _own_rows(body: Numbered, header: Sequence[str], wanted: Mapping[str, str]) -> Numbered:
    """In a file of several analyses, as `analyze` writes one, the rows of this one."""
    for key, value in wanted.items():
        for at in (at for at, cell in enumerate(header) if cell == key):
            found = {row[at] for _, row in body if len(row) > at}
            if len(found) > 1 and value in found:
                body = [(place, row) for place, row in body if row[at : at + 1] == [value]]
    return body


class _Reader:
    def __init__(self, header: Sequence[str], columns: Mapping[str, int], body: Numbered) -> None:
        width = max([len(header), *(len(row) for _, row in body)])
        self._header = [*header, *[""] * (width - len(header))]
        self._body = [(place, [*row, *[""] * (width - len(row))]) for place, row in body]
        self._columns = {key: columns[key] for key in COLUMNS if key in columns}
        others = [at for at in range(width) if at not in columns.values()]
        worded = [at for at in others if any(row[at] for _, row in self._body)]
        first = worded[0] if worded and worded[0] < min(self._columns.values()) else None
        self._name_at = columns.get("outcome", first)
        self._others = [at for at in others if at != self._name_at]
        self._comma = any(has_decimal_comma(cell) for _, row in body for cell in row)
        self._claim = Claim()

    def read(self, above: Numbered) -> Claim:
        claim, has_total = self._claim, False
        table: list[tuple[str, dict[str, str], Place]] = []
        for place, row in above:
            self._aside(place, row)
        for place, row in self._body:
            name = "" if self._name_at is None else row[self._name_at]
            cells = {
                key: row[at]
                for key, at in self._columns.items()
                if not re.fullmatch(_BLANK, row[at], re.IGNORECASE)
            }
            if has_total or not cells or label_of(next(filter(None, row))):
                self._aside(place, row)
                continue
            is_told = self._name_at is not None or "pays" in self._columns  # from the other rows
            is_unnamed = not name and bool(table) and is_told
            if re.fullmatch(_SUM, plain_name(name)) and cells.pop("pays", None):
                claim.unread.append("the total of the pays")
            is_named = bool(re.fullmatch(_TOTAL, plain_name(name)))
            has_total = (is_named or is_unnamed) and "pays" not in cells
            table.append((name, cells, place))
            self._beside(place, row)
        for key, at in self._columns.items():
            if not any(key in cells for _, cells, _ in table):
                claim.unread.append(f"the empty column {quote(self._header[at])}")
        percent = {key for key in self._columns if self._is_in_percent(key, [r[1] for r in table])}
        claim.lines = [self._line(name, cells, place, percent) for name, cells, place in table]
        claim.total = claim.lines.pop().figures if has_total else {}
        return claim

    def _is_in_percent(self, column: str, rows: Sequence[Mapping[str, str]]) -> bool:
        """Whether the header says so, or a probability could not be one otherwise."""
        cells = (row.get(column, "") for row in rows)
        is_large = any(re.fullmatch(r"([2-9]|[1-9]\d+)([.,]\d*)?", cell) for cell in cells)
        is_marked = re.search(r"%|per ?cent", self._header[self._columns[column]], re.IGNORECASE)
        return bool(is_marked) or (column == "probability" and is_large)

    def _line(self, name: str, cells: Mapping[str, str], place: Place, percent: set[str]) -> Line:
        figures = {}
        for key, cell in cells.items():
            if key == "pays" and re.search(r"[^\W\d_]{3}", cell) and not _is_pay(cell, place):
                self._claim.unread.append(f"the pay {quote(cell)} (line {place.line})")
            else:
                figures[key] = read_cell(cell, key, place, self._comma, key in percent)
        pay, returned = figures.get("pays"), figures.get("return")
        if pay and not pay.value and pay.form != "odds" and returned and returned.value < 0:
            figures["pays"] = Written(pay.text, Fraction(-1), form="odds")  # "pays nothing"
        return Line(name, figures, place)

    def _beside(self, place: Place, row: Sequence[str]) -> None:
        """The figures in a row's further columns."""
        for at in (at for at in self._others if is_figure(row[at])):
            if key := label_of(self._header[at]):
                self._claim.overall.append((key, read_cell(row[at], key, place, self._comma)))
            else:
                header = self._header[at]
                self._claim.unread.append(f"the column {quote(header) if header else at + 1}")

    def _aside(self, place: Place, row: Sequence[str]) -> None:
        """A row above or below the table: a title, a note, or labels with their figures."""
        cells = [part for cell in row for part in re.split(r"[:=]| (?=-?[\d.,]+ ?%$)", cell)]
        cells = [cell.strip() for cell in cells if cell.strip()]
        for label, cell in zip(["", *cells], cells, strict=False):
            if is_figure(cell) and (key := label_of(label)):
                self._claim.overall.append((key, read_cell(cell, key, place, self._comma)))
            elif is_figure(cell):
                self._claim.unread.append(f"{quote(cells[0])} (line {place.line})")


def _is_pay(cell: str, place: Place) -> bool:
    try:
        read_cell(cell, "pays", place)
    except HouseEdgeError:
        return False
    return True
