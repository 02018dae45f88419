"""The sheet of cases: a row for each kind of deal or throw, with its ways as a product.

The cases cover every round once, so an event's ways are the sum over the cases that fall under it.
A game must list the cases that its table cannot produce too, since the reader may change the table.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from houseedge.display import formula
from houseedge.display.formula import Formula, number
from houseedge.display.sheet import Book, Sheet
from houseedge.errors import InputError
from houseedge.figures import amount, counted, series
from houseedge.games.sheets import NoProofError
from houseedge.games.sheets.game_sheets import Chances, SheetEvent, Sought, Unstruck, event_of
from houseedge.wager.arrays import Array, Packer, group
from houseedge.wager.logic import Node
from houseedge.wager.rows import rows_of
from houseedge.wager.settlement import Answers, PaidBy, Settlement, raise_of

MAX_CASES = 10_000
NOT_OFFERED, UNSETTLED = 0, -1  # in place of an event's number

_CHANCE = 11  # the width of a column of chances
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

        def read(answers: Answers) -> Hashable:
            return event_of(settlement, answers) if settlement.is_offered(answers) else None

        return Numbering(settlement.questions, read, partial(name_of, settlement), sought.chances)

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
        return [SheetEvent(each, sought.chances.get(each, Fraction())) for each in self.numbers]


def name_of(settlement: Settlement, event: PaidBy | Unstruck) -> str:
    """An event's name, with the stake or the listed items if those tell it from others."""
    paid_by = event.matched if isinstance(event, Unstruck) else event
    rows = rows_of(settlement, {paid_by: Fraction()}, None)
    name = next(row.name for row in rows if row.paid_by == paid_by)
    if units := raise_of(paid_by):
        name += f", staking {amount(1 + units)}"
    if isinstance(event, Unstruck) and event.pattern:
        copies = ["/".join(map(str, item)) for item in reversed(event.pattern)]
        held = "" if {*copies} == {"1"} else f" (held {series(copies)} times)"
        name += f", with {counted(len(copies), 'different item')} to strike{held}"
    return name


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
    deals: Formula | None  # the ways of all rounds; None if the cases have chances, and add up to 1
    title: str = "Ways"
    subject: str = "cases"  # of the sheet's name
    may_be_short: bool = False  # another table may have cases that are not listed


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
    widths += [_width(cases.deals) if cases.deals else _CHANCE, 5, min(22, longest + 3)]
    sheet = sought.add_sheet(book, cases.subject, widths)
    sheet.note(cases.method)
    if cases.may_be_short:
        sheet.note("With a shoe that can give other deals than these, the figures show #N/A.")
    sheet.down()
    at = len(said) + len(used)  # the column of the ways
    titles = [*(cases.word_titles[n] for n in said), *(cases.factor_titles[n] for n in used)]
    sheet.repeat_row()
    sheet.header([*titles, cases.title, "Event", "Outcome"], words=(*range(len(said)), at + 2))
    ways, numbers, style = [], [], "count" if cases.deals else "chance"
    for row in rows:
        for column, n in enumerate(said):
            sheet.text(column, row.words[n], "wrap indent" if column else "wrap")
        cells = [_put(sheet, column, row.factors[n]) for column, n in enumerate(used, len(said))]
        ways.append(sheet.put(at, formula.product(cells), style))
        numbers.append(sheet.put(at + 1, number(row.event)))
        sheet.text(at + 2, names[row.event], "wrap indent")
        sheet.down()
    (total,) = sheet.total_row({at: formula.total(ways)}, style, at + 3)
    sheet.fit_to_page()

    sums: dict[int, Fraction] = defaultdict(Fraction)
    for row, cell in zip(rows, ways, strict=True):
        sums[row.event] += cell.value
    ranges = ",".join(f"'{sheet.name}'!{formula.span(cells)}" for cells in (ways, numbers))
    events = list(numbering.numbers.values())
    cells = [Formula(f"SUMIFS({ranges},{n})", sums[n]) for n in (NOT_OFFERED, *events)]
    if cases.may_be_short:
        share = total.on(sheet.name) / (cases.deals or number(1))
        cells = [formula.only_if(f"ABS({share.text}-1)<1E-10", cell) for cell in cells]
    not_offered = cells[0] if any(row.event == NOT_OFFERED for row in rows) else None
    note = f"The {'ways' if cases.deals else 'chances'} are added up from the sheet “{sheet.name}”."
    words = [f"The cases of event {n}" for n in events]
    found = Chances(note, [], cells[1:], counted=words, proof=sheet.name)
    if cases.deals:
        made = formula.plain(sum(sums[n] for n in events))
        return found._replace(
            total=made, title=cases.title, deals=cases.deals, not_offered=not_offered
        )
    offered = number(1) - not_offered if not_offered else number(1)
    return found._replace(cells=[cell / offered for cell in cells[1:]], offered=offered)


def _order(case: Case) -> tuple[bool, int]:
    return case.event < 1, case.event


def _matters(factor: Formula | None) -> bool:
    return factor is not None and factor.text != "1"


def _width(count: Formula) -> int:
    """A column's width, with room for a larger shoe."""
    if count.value.denominator == 1:
        return max(7, len(f"{int(count.value):,}") + 2)
    return _CHANCE if count.value < 1 else 8


def _put(sheet: Sheet, column: int, factor: Formula | None) -> Formula:
    """PRODUCT passes over an empty cell, which therefore counts as 1."""
    if factor is None:
        return formula.reference(sheet.row, column, Fraction(1))
    style = (
        "count" if factor.value.denominator == 1 else "chance" if factor.value < 1 else "decimal"
    )
    return sheet.put(column, factor, style)
