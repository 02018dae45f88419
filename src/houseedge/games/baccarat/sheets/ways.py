"""An event's ways as a SUMIFS over the sheet of hands, and the helper columns that those need."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import permutations

import numpy as np
from xlsxwriter.utility import xl_col_to_name

from houseedge.cards.card import Detail
from houseedge.cards.card_names import slot_facts
from houseedge.display.formula import Formula, added, number
from houseedge.errors import LimitError, shorten
from houseedge.games.baccarat.sheets.hand_sheet import NAME, ways_formula
from houseedge.games.baccarat.sheets.hand_table import FACTS, HandColumn, HandTable
from houseedge.games.baccarat.sheets.row_formula import row_formula
from houseedge.games.baccarat.sheets.sumifs import Fitter, Test, in_words, sumifs
from houseedge.games.baccarat.table import BaccaratTable
from houseedge.games.baccarat.vocabulary import TOTALS, detail_read
from houseedge.games.sheets.cases import NOT_OFFERED, Numbering
from houseedge.games.sheets.game_sheets import Chances, Sought
from houseedge.games.sheets.shoe import ShoeSheet
from houseedge.progress import Progress
from houseedge.wager import logic
from houseedge.wager.arrays import Array, Evaluator
from houseedge.wager.logic import Node

MAX_FITTED = 60  # a wager with more events goes straight to a helper column
MAX_COLUMNS = 52

CELLS = {name: f"{xl_col_to_name(n)}2" for n, name in enumerate(FACTS)} | {
    "player.initial": "MOD(A2+B2,10)",
    "banker.initial": "MOD(C2+D2,10)",
}
_LEADS = {logic.subtract(*totals) for totals in permutations(TOTALS)}
_BLOCK = 2**15
_MAX_TERMS = 100


class HandColumns:
    """The columns of the sheet of hands. They grow as wagers need helpers."""

    def __init__(self, table: BaccaratTable, shoe: ShoeSheet, progress: Progress) -> None:
        self.shoe, self.progress = shoe, progress
        self.table = hands = HandTable.of(table)
        self.ways = hands.ways.values
        self.columns = [*hands.columns[:-1], replace(hands.ways, formula=ways_formula(shoe))]
        self.facts = dict(hands.facts)
        for side in ("Player", "Banker"):
            name = f"{side.lower()}.initial"
            values = hands.hands.results[name]
            self.facts[name] = HandColumn(f"{side} first two", values, formula=CELLS[name])
        lead = hands.facts["player.total"].values - hands.facts["banker.total"].values
        self._margin = HandColumn("Margin", np.abs(lead), formula="ABS(G2-H2)")
        shoe.by_value = True

    @property
    def total(self) -> Formula:
        """The ways of all the hands."""
        return self.sum_of([], int(self.ways.sum()))

    @property
    def next_letter(self) -> str:
        """The place of the next helper column."""
        return str(xl_col_to_name(len(self.columns)))

    def evaluate(self, nodes: Sequence[Node], **more: Array) -> list[Array]:
        """Each node's value on each hand. `more` has any facts that are not the hands' own."""
        evaluator, size = Evaluator(nodes), len(self.ways)
        known = {name: column.values for name, column in self.facts.items()} | more
        parts = []
        for start in range(0, size, _BLOCK):
            self.progress("Writing formulas", start, size)
            block = evaluator({f.name: known[f.name][start:][:_BLOCK] for f in evaluator.facts})
            parts.append([np.broadcast_to(part, min(_BLOCK, size - start)) for part in block])
        return [np.concatenate(column) for column in zip(*parts, strict=True)]

    def add(self, column: HandColumn) -> str:
        """Give the column a place on the sheet if it has none, and return its letter."""
        if column not in self.columns:
            if len(self.columns) >= MAX_COLUMNS:
                cause = f"these wagers' helper columns pass the limit of {MAX_COLUMNS} columns."
                raise LimitError(cause, fix="Export fewer at a time, or add $summary.")
            self.columns.append(column)
        return str(xl_col_to_name(self.columns.index(column)))

    def sum_of(self, tests: Sequence[Test], ways: int) -> Formula:
        """The formula for the hands that pass these tests, which have so many ways."""
        letters = {column: self.add(column) for column, _ in tests}
        return Formula(sumifs(tests, letters), Fraction(ways))

    def fitter(self, questions: Sequence[Node]) -> Fitter:
        """On the columns that the questions read, and the winner and margin if they use those."""
        nodes = logic.walk(questions)
        read, limits = logic.facts_read(nodes), defaultdict(list)
        for node in nodes:
            for n, arg in enumerate(node.args if node.op == "le" else ()):
                if arg.op == "fact" and (bound := node.args[1 - n].constant) is not None:
                    limits[self.facts[arg.name]].append(bound - n)
        columns = [column for name, column in self.facts.items() if name in read]
        if not _LEADS.isdisjoint(nodes):
            columns = [self.table.winner, self._margin, *columns]
        elif any(set(node.args) == set(TOTALS) and node.op in ("eq", "le") for node in nodes):
            columns = [self.table.winner, *columns]
        return Fitter(columns or [self.table.winner], limits)


def in_each_order(questions: tuple[Node, ...]) -> dict[tuple[Node, ...], str]:
    """The questions as asked of each order of the opening pairs, which the hands list only once.

    Orders that leave the questions as they were are left out. Each comes with its name.
    """
    orders = {questions: ""}
    for first, second in (("p1", "p2"), ("b1", "b2")):
        swaps = dict(zip(slot_facts(first).values(), slot_facts(second).values(), strict=True))
        swaps |= {b: a for a, b in swaps.items()}
        for asked, name in list(orders.items()):
            swapped = f"{name}{', ' if name else ''}{first} and {second} swapped"
            orders.setdefault(logic.substitute(asked, swaps), swapped)
    return orders


def packed(tests: Sequence[Node]) -> Node:
    """One number, from 0, that tells the results of all these tests. May raise OverflowError."""
    terms, place = [], 1
    for test in tests:
        above_lowest = logic.add(test, logic.number(-int(test.low)))
        terms.append(logic.multiply(logic.number(place), above_lowest))
        place *= int(test.high - test.low) + 1
    return logic.add(*terms)


def helper_note(hands: HandColumns, column: HandColumn, purpose: str) -> str:
    """A sentence about a helper column."""
    note = f"Column {hands.add(column)} of the hands {purpose}."
    too_long = "It holds values, which no shoe changes: a formula would pass Excel's limits."
    return note if column.formula else f"{note} {too_long}"


def summed_ways(hands: HandColumns, sought: Sought, numbering: Numbering) -> Chances | None:
    """Each event's ways as a sum over the hands; None if a row of those cannot tell its event."""
    if detail_read(numbering.questions) != Detail.VALUE:
        return None
    event_of, *others = (
        numbering.of_each(hands.evaluate(questions), hands.ways.shape)
        for questions in in_each_order(numbering.questions)
    )
    if any((other != event_of).any() for other in others):
        return None
    events = list(numbering.numbers.values())
    fitter, helper = hands.fitter(numbering.questions), None
    notes = [f"The {hands.shoe.title.lower()} are added up from the sheet “{NAME}”."]

    def count(event: int) -> tuple[Formula, str]:
        nonlocal helper
        hands.progress("Writing formulas", event, len(events))
        is_it = event_of == event
        boxes = fitter.fit(is_it) if len(events) <= MAX_FITTED else None
        if boxes is None:
            if helper is None:
                helper = _event_column(hands, sought, numbering, event_of)
                notes.append(helper_note(hands, helper, "has a code for each hand's event"))
            boxes = [[(helper, code)] for code in np.unique(helper.values[is_it]).tolist()]
        for column, _ in (test for box in boxes for test in box):
            hands.add(column)
        boxes = [sorted(box, key=lambda test: hands.columns.index(test[0])) for box in boxes]
        terms = added([hands.sum_of(box, 0) for box in boxes] or [number(0)])
        ways = replace(terms, value=Fraction(int(hands.ways[is_it].sum())))
        return ways, "; plus ".join(map(in_words, boxes)) or "No hand"

    # What loses when nothing else matches is most simply found by subtraction.
    has_rest = len(events) > 1 and list(numbering.numbers)[-1] == () and event_of.min() > 0
    counted = [count(event) for event in (events[:-1] if has_rest else events)]
    rest = [(None, "All hands, less the events above")] if has_rest else []
    cells, words = zip(*counted, *rest, strict=True)
    return Chances(
        " ".join(notes),
        [],
        cells,
        replace(hands.total, value=Fraction(int(hands.ways[event_of > 0].sum()))),
        hands.shoe.title,
        words,
        hands.shoe.deals(6),
        count(NOT_OFFERED)[0] if NOT_OFFERED in event_of else None,
        proof=NAME,
    )


def _event_column(
    hands: HandColumns, sought: Sought, numbering: Numbering, event_of: Array
) -> HandColumn:
    """A helper column in which no two events share a number."""
    title = f"{shorten(sought.wager.name, 30)} event"
    try:
        code = logic.add(packed(numbering.questions), logic.TRUE)
    except OverflowError:
        return HandColumn(title, event_of)
    if formula := row_formula(code, CELLS):
        (codes,) = hands.evaluate([code])
        # Each of an event's codes takes a SUMIFS, and a formula has room for only so many.
        examples = np.unique(codes, return_index=True)[1]
        if max(Counter(event_of[examples].tolist()).values()) <= _MAX_TERMS:
            return HandColumn(title, codes.astype(np.int32), formula=formula)
    return HandColumn(title, event_of)
