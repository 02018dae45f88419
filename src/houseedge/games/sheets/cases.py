"""The sheet of cases: a row for each kind of deal or throw, with its ways as a product.

The cases cover every round once, so an event's ways are the sum over the cases that fall under it.
A game must list the cases that its table cannot produce too, since the reader may change the table.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from houseedge.display import formula
from houseedge.display.formula import Formula, number
from houseedge.display.sheet import Book, Sheet
from houseedge.errors import InputError
from houseedge.games.sheets import NoProofError
from houseedge.games.sheets.game_sheets import Chances, SheetEvent, Sought
from houseedge.wager.arrays import Array, Packer, group
from houseedge.wager.logic import Node
from houseedge.wager.rows import rows_of
from houseedge.wager.settlement import Answers, PaidBy, Settlement

MAX_CASES = 10_000
NOT_OFFERED, UNSETTLED = 0, -1  # in place of an event's number

_NO_EVENT = {NOT_OFFERED: "The bet is not offered", UNSETTLED: "The wager cannot settle this"}


def check_cases(count: int) -> None:
    """Give up on a proof that has too many rows to follow."""
    if count > MAX_CASES:
        raise NoProofError(f"the wager has over {MAX_CASES:,} cases")


class Numbering:
    """Numbers the events from 1, as the answers to some questions bring them up."""

    def __init__(
        self,
        questions: Sequence[Node],
        read: Callable[[Answers], Hashable],
        name: Callable[[Any], str],
        known: Iterable[Hashable] = (),
    ) -> None:
        """`read` gives the event of some answers, or None if the bet is not offered."""
        self.questions, self._read, self.name = tuple(questions), read, name
        self.numbers: dict[Any, int] = {event: n for n, event in enumerate(known, 1)}

    @staticmethod
    def of_wager(sought: Sought) -> "Numbering":
        """A wager's events, starting with the rows of its analysis."""
        settlement = Settlement(sought.wager)

        def read(answers: Answers) -> PaidBy | None:
            return settlement.paid_by(answers) if settlement.is_offered(answers) else None

        def name(paid_by: PaidBy) -> str:
            rows = rows_of(settlement, {paid_by: Fraction()}, None)
            return next(row.name for row in rows if row.paid_by == paid_by)

        return Numbering(settlement.questions, read, name, (row.paid_by for row in sought.rows))

    def number(self, answers: Answers) -> int:
        """The number of the event that these answers fall under."""
        try:
            event = self._read(answers)
        except InputError:  # such as a division by zero, on a deal that this shoe cannot give
            return UNSETTLED
        if event is None:
            return NOT_OFFERED
        check_cases(len(self.numbers))
        return self.numbers.setdefault(event, len(self.numbers) + 1)

    def of_each(self, answers: Sequence[Array], shape: tuple[int, ...]) -> Array:
        """`number`, for arrays of answers that broadcast to this shape."""
        packer = Packer.of(self.questions)
        words = [word.ravel() for word in packer.pack(answers, shape)]
        groups, examples = group(words)
        found = zip(*(word[examples].tolist() for word in words), strict=True)
        numbers = np.array([self.number(packer.unpack(each)) for each in found], np.int16)
        return numbers[groups].reshape(shape)

    def names(self) -> dict[int, str]:
        """Each event's name, by its number."""
        return {n: self.name(event) for event, n in self.numbers.items()} | _NO_EVENT

    def events(self, sought: Sought) -> list[SheetEvent]:
        """A wager's events. Those that its analysis lacks cannot occur at the table exported."""
        chances = {row.paid_by: row.probability for row in sought.rows}
        return [SheetEvent(paid_by, chances.get(paid_by, Fraction())) for paid_by in self.numbers]


class Case(NamedTuple):
    """One row of the sheet."""

    words: Sequence[str]  # what it is, or an example of it
    factors: Sequence[Formula | None]  # their product is its ways; None leaves a cell empty
    event: int


class Cases(NamedTuple):
    """All that a game gives the sheet."""

    method: str  # how to read a row
    word_titles: Sequence[str]
    factor_titles: Sequence[str]
    rows: Sequence[Case]
    deals: Formula  # the ways of all rounds, which the cases must add up to
    title: str = "Ways"


def write_cases(book: Book, sought: Sought, numbering: Numbering, cases: Cases) -> Chances:
    """Write the sheet, and return a SUMIFS over it for each event. `events` is left empty."""
    rows, names = sorted(cases.rows, key=_order), numbering.names()
    # A column is left out if it says nothing, or is 1 in every row.
    said = [n for n in range(len(cases.word_titles)) if any(row.words[n] for row in rows)]
    used = [n for n in range(len(cases.factor_titles)) if any(_matters(r.factors[n]) for r in rows)]
    used = used or [0]
    widths = [max(9, min(22, 2 + max(len(row.words[n]) for row in rows))) for n in said]
    for n in used:
        factors = [factor for row in rows if (factor := row.factors[n])]
        widths.append(max(map(_width, factors), default=0))
    longest = max(len(names[row.event]) for row in rows)
    widths += [_width(cases.deals), 5, min(22, longest + 3)]
    sheet = sought.add_sheet(book, "cases", widths)
    sheet.note(cases.method)
    sheet.down()
    at = len(said) + len(used)  # the column of the ways
    titles = [*(cases.word_titles[n] for n in said), *(cases.factor_titles[n] for n in used)]
    sheet.repeat_row()
    sheet.header([*titles, cases.title, "Event", "Outcome"], words=(*range(len(said)), at + 2))
    ways, numbers = [], []
    for row in rows:
        for column, n in enumerate(said):
            sheet.text(column, row.words[n], "wrap indent" if column else "wrap")
        cells = [_put(sheet, column, row.factors[n]) for column, n in enumerate(used, len(said))]
        ways.append(sheet.put(at, formula.product(cells), "count"))
        numbers.append(sheet.put(at + 1, number(row.event)))
        sheet.text(at + 2, names[row.event], "wrap indent")
        sheet.down()
    sheet.total_row({at: formula.total(ways)}, "count", at + 3)
    sheet.fit_to_page()

    sums: dict[int, Fraction] = defaultdict(Fraction)
    for row, cell in zip(rows, ways, strict=True):
        sums[row.event] += cell.value
    ranges = ",".join(f"'{sheet.name}'!{formula.span(cells)}" for cells in (ways, numbers))
    events = list(numbering.numbers.values())
    cells = [Formula(f"SUMIFS({ranges},{n})", sums[n]) for n in (NOT_OFFERED, *events)]
    return Chances(
        f"The ways are added up from the sheet “{sheet.name}”.",
        [],
        cells[1:],
        formula.plain(sum(sums[n] for n in events)),
        cases.title,
        [f"The cases of event {n}" for n in events],
        cases.deals,
        cells[0] if any(row.event == NOT_OFFERED for row in rows) else None,
        proof=sheet.name,
    )


def _order(case: Case) -> tuple[bool, int]:
    return case.event < 1, case.event


def _matters(factor: Formula | None) -> bool:
    return factor is not None and factor.text != "1"


def _width(count: Formula) -> int:
    """A column's width, with room for a larger shoe."""
    return max(7, len(f"{int(count.value):,}") + 2) if count.value.denominator == 1 else 8


def _put(sheet: Sheet, column: int, factor: Formula | None) -> Formula:
    """PRODUCT passes over an empty cell, which therefore counts as 1."""
    if factor is None:
        return formula.reference(sheet.row, column, Fraction(1))
    return sheet.put(column, factor, "count" if factor.value.denominator == 1 else "decimal")
