"""The one reader of tables: shoes, claims, and logs of bets, hands and rolls.

Each use declares a `TableKind`. Two rules hold for all of them. Every filled row and column is
either used or named as left out, with the reason. Where two readings give different figures, the
file is refused and both are named.
"""

import re
import warnings
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import islice
from operator import itemgetter
from pathlib import PurePath

from houseedge.errors import HouseEdgeError, InputError, Place, about, quote, suggest
from houseedge.figures import series
from houseedge.files.cells import (
    FileSheet,
    FilledRow,
    Number,
    Rows,
    Uncalculated,
    all_rows,
    sheets_of,
    unreadable,
)
from houseedge.files.numbers import (
    CURRENCY,
    currency_of,
    digits,
    in_unit,
    is_number,
    is_split,
    unit_of,
)
from houseedge.files.reading import LeftOut, Reading, current_readings
from houseedge.files.sums import SUM_WORD, Sums

Columns = dict[str, int]  # where each is, by the name that its use gives it

_TOP = 2_000  # the rows in which a header is looked for
_SHEET_TOP = 200  # the rows by which a sheet is chosen
_COMMENT = re.compile(r"#(?!(N/A|[\w/¡¿]+[!?]|[0-9]+|#+)$)")  # no error cell or row number
_CODES = re.compile(r"(?i)\b(table|seat|id|no|ticket|code|time)\b")  # these may start with a 0
_UNIT_TITLE = re.compile(r"(?i)\bin (\S+ )?(thousands|millions)\b|(?<![\d,])000'?s\b|'000\b")
_ERROR = re.compile(r"#(N/A|[\w/¡¿]+[!?])")


def plain_words(heading: str) -> str:
    """A heading without its case, punctuation, unit or remarks in brackets."""
    words = re.sub(r"\(.*\)|\b(in )?(thousands|millions|000'?s?)\b", "", heading.casefold())
    words = CURRENCY.sub("", words)
    return " ".join(re.findall(r"[^\W_]+|[#%]", words))


@dataclass(frozen=True)
class TableKind:
    """A kind of table: its columns, and what tells its entries from the rows around them."""

    kind: str  # such as "log"
    columns: Mapping[str, Sequence[str]]  # patterns for each one's whole heading, the surest first
    enough: Callable[[Collection[str]], object]  # whether these columns make a header
    advice: str  # on how to head the columns
    spelling: Callable[[str], str] = plain_words  # of a heading, as the patterns expect it
    bare: Callable[[Rows], tuple[int, Columns] | None] = lambda rows: None  # with no header
    two_rows: Callable[[list[str], list[str]], list[str]] | None = None  # joins a stacked header
    key: str = ""  # the column that names an entry
    adds: Sequence[str] = ()  # the columns that a row of sums adds up
    checks: Collection[str] = ()  # the columns that only check the others
    has_dittos: bool = False  # an entry with no key has that of the entry above
    is_entry: Callable[[str], object] = lambda cell: False  # though its first cell is like a note
    keeps_all: bool = False  # the use itself sorts out titles, notes and sums
    most_rows: int = 2_000


def read_table(
    content: bytes | str,
    origin: str,
    layout: TableKind,
    prefer: Callable[[Rows], int] | None = None,
) -> "TableFile":
    """A text file's table, or that of a workbook's best sheet, which `prefer` may add merit to."""
    current_readings().known.update(layout.columns)
    try:
        with about(Place(origin)), warnings.catch_warnings():
            warnings.filterwarnings("ignore", module="openpyxl")  # of features that it cannot keep
            sheet, others = _best(sheets_of(content, origin, layout.most_rows), layout, prefer)
            rows = all_rows(sheet, origin, layout.most_rows)
    except (HouseEdgeError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # a damaged file can raise anything, even a panic in Rust
        raise unreadable(origin) from error
    return TableFile(rows, origin, layout, sheet, others)


def _best(
    sheets: list[FileSheet], layout: TableKind, prefer: Callable[[Rows], int] | None
) -> tuple[FileSheet, list[str]]:
    """The sheet to read, and the names of the others that are filled."""
    merits = {}
    for sheet in sheets if len(sheets) > 1 else ():
        if any(map(any, rows := list(islice(sheet.rows(), _SHEET_TOP)))):
            named = len(_header(rows, layout)[2])
            fit = (named + prefer(rows) if prefer else 2) if named else int(bool(layout.bare(rows)))
            merits[sheet] = fit > 0, not sheet.is_hidden, fit
    best = [sheet for sheet in merits if merits[sheet] == max(merits.values())] or sheets
    if merits and len(best) > 1 and merits[best[0]][0]:
        names = series([quote(sheet.name) for sheet in best])
        raise InputError(f"the sheets {names} could each be the {layout.kind}. Keep one.")
    return best[0], [sheet.name for sheet in merits if sheet is not best[0]]


def _chosen(layout: TableKind) -> tuple[dict[str, str], Columns]:
    """The user's choices for this kind of table, and those of them that are a column's number."""
    chosen = {k: v for k, v in current_readings().chosen.items() if k in layout.columns}
    return chosen, {k: int(v) - 1 for k, v in chosen.items() if re.fullmatch(r"[1-9]\d?", v)}


def _header(rows: Rows, layout: TableKind) -> tuple[int, list[str], dict[str, list[int]]]:
    """The line that names the most columns, its headings, and where each column could be."""
    chosen, numbered = _chosen(layout)
    patterns = [
        (name, x, rank) for name in layout.columns for rank, x in enumerate(layout.columns[name])
    ]

    @cache
    def meanings(heading: str) -> list[tuple[str, int]]:
        if own := [(k, -1) for k in chosen if plain_words(chosen[k]) == plain_words(heading) != ""]:
            return own
        words = layout.spelling(heading) if len(heading) < 200 else ""
        found = ((name, rank) for name, pattern, rank in patterns if re.fullmatch(pattern, words))
        return [each for each in islice(found, 1) if each[0] not in chosen]

    best: tuple[int, list[str], dict[str, list[int]]] = 0, [], {}
    merit = 0, False  # a row of one cell may be only a title
    for line, (above, row) in enumerate(zip([[], *rows[:_TOP]], rows[:_TOP], strict=False), 1):
        numbers = sum(map(is_number, row))
        for headings in (row, layout.two_rows(above, row)) if layout.two_rows else (row,):
            ranked: dict[str, dict[int, list[int]]] = {}
            for at, heading in enumerate(headings):
                for name, rank in meanings(heading) if at not in numbered.values() else ():
                    ranked.setdefault(name, {}).setdefault(rank, []).append(at)
            found = {name: each[min(each)] for name, each in ranked.items()}
            is_header = bool(found) and (not numbers or len(found) > sum(map(is_number, headings)))
            found |= {name: [at] for name, at in numbered.items()}
            own = len(found), sum(map(bool, row)) > 1
            if is_header and layout.enough(found) and own > merit:
                best, merit = (line, headings, found), own
        if numbers and len(best[2]) > 1 and best[0] < line and not layout.keeps_all:
            break  # the entries have begun
    return best


class TableFile:
    """A table's columns and, when iterated, its entries. Call `finish` when they are read.

    A use may change `columns`, `rivals` and `key` before it iterates.
    """

    def __init__(
        self,
        rows: Rows,
        origin: str,
        layout: TableKind,
        sheet: FileSheet,
        others: Sequence[str] = (),
    ) -> None:
        self.rows, self.origin, self.layout, self._sheet = rows, origin, layout, sheet
        self.start, self.header, found = _header(rows, layout)  # the header's line, or 0
        self.columns: Columns = {name: each[0] for name, each in found.items()}
        self.rivals = {name: each[1:] for name, each in found.items()}  # as well named
        self.chosen, self._numbered = _chosen(layout)
        self._currency = ""
        self.key = layout.key
        self._left_out = [LeftOut("sheet", name, "as not needed") for name in others]
        self._skipped: dict[str, list[int]] = {}
        self._unused: dict[int, str | None] = {}
        for wanted in (x for x in self.chosen.values() if not x.isdecimal()):
            tops = [self.header] if found else rows[:_SHEET_TOP]
            headings = [cell for row in tops for cell in row if cell and not is_number(cell)]
            if plain_words(wanted) not in map(plain_words, headings):
                hint = suggest(wanted, headings[:20]) if headings else "Give its number."
                raise InputError(f"no column is headed {quote(wanted)}. {hint}", Place(origin))
        if not found:
            self.without_header()

    def without_header(self) -> None:
        """Find the columns by their cells, or by the numbers that the user gave."""
        self.header, self.rivals = [], {}
        if self.chosen:
            self.columns = dict(self._numbered)
            starts = (n for n, row in enumerate(self.rows) if any(map(is_number, row)))
            self.start = next(starts, 0)
            if self.layout.enough(self.columns):
                return
        elif bare := self.layout.bare(self.rows):
            self.start, self.columns = bare
            return
        cause = "cannot tell which columns to read" if any(map(any, self.rows)) else "this is empty"
        fix = "Or name them with $columns."
        raise InputError(f"{cause}. {self.layout.advice}", Place(self.origin), fix)

    def heading(self, at: int) -> str:
        """A column's heading or, if it has none, its number."""
        return "".join(self.header[at : at + 1]) or f"column {at + 1}"

    def below(self, at: int) -> list[str]:
        """A column's filled cells under the header."""
        return [row[at] for row in self.rows[self.start :] if at < len(row) and row[at]]

    def above(self) -> list[FilledRow]:
        """The filled rows above the header."""
        rows = enumerate(self.rows[: self.start - bool(self.header)], 1)
        return [
            FilledRow(line, cells, {}, self.origin) for line, cells in rows if _is_filled(cells)
        ]

    def leave_out(self, line: int, reason: str) -> None:
        """Say that a row was not used. The reason follows "left out", as in "as a note"."""
        self._skipped.setdefault(reason, []).append(line)

    def leave_out_column(self, at: int, reason: str | None) -> None:
        """Say why a column that is not in `columns` was not used; or, with None, that it was."""
        self._unused[at] = reason

    def __iter__(self) -> Iterator[FilledRow]:
        self._check_rivals()
        if self.layout.keeps_all:
            return self._filled()
        is_stacked = self.header and self.header != self.rows[self.start - 1]
        for row in self.above():
            if not (is_stacked and row.line == self.start - 1):
                self._check_unit(row)
                is_title = sum(map(is_number, row.cells)) < 2
                self.leave_out(row.line, "as a title" if is_title else "as above the header")
        self._check_commas()
        return self._entries()

    def number(self, row: FilledRow, name: str) -> str:
        """A cell's number in plain digits, in the unit of its heading; other text is unchanged."""
        cell = row.named[name]
        mark = re.fullmatch(r"\D*[1-9]\d{0,2}([.,])\d{3}\D*", cell)
        if mark and not isinstance(cell, Number) and (mark[1] == "." or self._has_decimal_commas):
            cause = f'{quote(cell)} is ambiguous: does "{mark[1]}" mark a decimal or thousands?'
            raise InputError(f"{cause} Write it in plain digits.", row.place)
        shorter, longer = sorted((self._currency, currency_of(cell)), key=len)
        if not longer.endswith(shorter):  # a plain $ may be any dollar
            cause = (
                f"{quote(cell)} is not in {self._currency.upper()}, as the amounts above it are."
            )
            raise InputError(f"{cause} Give them all in one currency.", row.place)
        self._currency = longer
        return in_unit(cell, self.heading(self.columns[name]))

    @cached_property
    def _has_decimal_commas(self) -> bool:
        added = (self.below(at) for name, at in self.columns.items() if name in self.layout.adds)
        return any(re.search(r"\d,\d\d?\b", cell) for cells in added for cell in set(cells))

    def finish(self, found: str) -> Reading:
        """Record what was read, for the result. `found` is such as "20 bets, 3,000 staked"."""
        left_out = [LeftOut("row", sorted(x), reason) for reason, x in self._skipped.items()]
        skipped = {line for each in self._skipped.values() for line in each}
        body = enumerate(islice(self.rows, self.start, None), self.start + 1)
        used = [row for line, row in body if line not in skipped and _is_filled(row)]
        for at in range(max(map(len, used), default=0) if self.columns else 0):
            reason = None if at in self.columns.values() else self._unused.get(at, "as not needed")
            if reason and any(row[at] for row in used if at < len(row)):
                left_out.append(LeftOut("column", self.heading(at).removeprefix("column "), reason))
        if self._sheet.hides_errors:
            found += " (in this format an error cell looks empty)"
        columns = {name: self.heading(at) for name, at in self.columns.items()}
        file, left_out = PurePath(self.origin).name, left_out + self._left_out
        reading = Reading(file, self._sheet.name, len(used), found, columns, left_out)
        if reading not in (done := current_readings().done):
            done.append(reading)
        return reading

    def _check_rivals(self) -> None:
        for name, at in list(self.columns.items()):
            for other in (x for x in self.rivals.get(name, ()) if self.below(x) != self.below(at)):
                if name in self.layout.checks:
                    self.columns.pop(name, None)
                    continue
                both = f"{quote(self.heading(at))} or {quote(self.heading(other))}"
                cause = f'cannot tell which columns to read: "{name}" could be {both}.'
                fix = "Rename one, or choose with $columns."
                raise InputError(cause, Place(self.origin, self.start), fix)

    def _check_unit(self, title: FilledRow) -> None:
        """Refuse a title such as "In thousands", which does not say what columns it is about."""
        units = {unit_of(self.heading(at)) for at in self.columns.values()}
        if _UNIT_TITLE.search(" ".join(title.cells)) and self.layout.adds and units == {1}:
            cause = "this title gives a unit, but not the columns that are in it."
            raise InputError(f'{cause} Put it in their headings, as "amount (000s)".', title.place)

    def _check_commas(self) -> None:
        """Refuse an unquoted 1,500, where the 500 is out of place in the column that it fell in."""
        for name in self.columns.keys() & self.layout.adds - self.chosen.keys():
            at, halves, others = self.columns[name], [], set()
            for line, row in enumerate(self.rows if self._sheet.has_commas else (), 1):
                if line > self.start and len(row) > at + 1 and (cell := row[at + 1]):
                    if is_split(row[at], cell):
                        halves.append(FilledRow(line, row, {}, self.origin))
                    else:
                        others.add(cell)
            is_unused = at + 1 not in self.columns.values()
            among_words = is_unused and others and not re.search(r"\d", "".join(others))
            is_code = is_unused and _CODES.search(self.heading(at + 1))
            for half in halves:
                left, right = half.cells[at : at + 2]
                is_bare = not (self.header or others) and len(digits(left)) < 3
                is_extra = self.header and len(half.cells) > len(self.header)
                if (right[0] == "0" and not is_code) or among_words or is_bare or is_extra:
                    extra = "this row has more cells than the header, and " if is_extra else ""
                    cause = f"{extra}{quote(f'{left},{right}')} is ambiguous: one number, or two?"
                    fix = "Write numbers without commas, or name the column with $columns."
                    raise InputError(cause, half.place, fix)

    def _filled(self) -> Iterator[FilledRow]:
        names, places = list(self.columns), list(self.columns.values())
        width = max([len(self.header), *(at + 1 for at in places)])
        pick = itemgetter(*places, 0, 0)  # with two or more, it always gives a tuple
        for line, cells in enumerate(islice(self.rows, self.start, None), self.start + 1):
            if _is_filled(cells):
                cells = cells if len(cells) >= width else cells + [""] * (width - len(cells))
                yield FilledRow(
                    line, cells, dict(zip(names, pick(cells), strict=False)), self.origin
                )

    def _entries(self) -> Iterator[FilledRow]:
        adds = [name for name in self.layout.adds if name in self.columns]
        sums = Sums(self.rows, self.header, self.key, adds, self.layout.has_dittos)
        header = self.rows[self.start - 1] if self.header else None
        needed = [at for name, at in self.columns.items() if name not in self.layout.checks]
        needed = needed or list(self.columns.values())
        for row in self._filled():
            text = " ".join(row.cells).lower()
            if row.cells == header:
                self.leave_out(row.line, "as a repeated header")
            elif self._is_note(row, needed):
                self.leave_out(row.line, "as a note")
            elif sums.is_sum(row, text):
                self.leave_out(row.line, "as a sum")
            else:
                if "#" in text or "=" in text:
                    self.check_cells(row)
                if self.layout.key and header and is_number("".join(row.cells[len(header) :][:1])):
                    cause = "this row has more cells than the header, so it is ambiguous."
                    raise InputError(f"{cause} Write numbers without commas.", row.place)
                yield row
        sums.check()

    def check_cells(self, row: FilledRow) -> None:
        """Refuse an error cell, or a formula with no result, in a column that is needed."""
        for name, cell in row.named.items():
            if isinstance(cell, Uncalculated) or _ERROR.fullmatch(cell):
                if name in self.layout.checks:
                    row.named[name] = ""
                    continue
                under = f"under {quote(self.heading(self.columns[name]))}"
                cause = f"{quote(cell)} {under} is a spreadsheet's error. Correct the cell."
                if isinstance(cell, Uncalculated):
                    cause = f"the formula {under} has no stored result. Save it from a spreadsheet."
                raise InputError(cause, row.place)

    def _is_note(self, row: FilledRow, needed: Sequence[int]) -> bool:
        first = row.cells[0]
        if first[:1] == "#" and _COMMENT.match(first):
            # In a column that is not needed, # may start a table's or a ticket's name.
            is_remark = first[1:2] == " " and not any(map(is_number, row.cells[1:]))
            return is_remark or 0 in needed or not needed or not any(row.cells[1:])
        if needed and (cell := row.cells[needed[0]]) and " " not in cell:
            return False  # as in most rows of a long log
        cells = [row.cells[at] for at in needed if row.cells[at]]
        if not cells:
            is_read = not needed or any(row.named.values())
            return not is_read and not any(map(SUM_WORD.search, row.cells))
        if " " not in cells[0] or SUM_WORD.search(cells[0]) or self.layout.is_entry(cells[0]):
            return False
        return all(cell[0].isalpha() for cell in cells) and not any(map(is_number, row.cells))


def _is_filled(cells: Sequence[str]) -> bool:
    """Whether a row holds more than a rule."""
    return bool("".join(cells).strip("-=_:+─━ ")) or Uncalculated in map(type, cells)
