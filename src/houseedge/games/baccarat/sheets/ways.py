"""Each event's ways as a formula over the hands, with the helper columns that those need."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import permutations

import numpy as np
from xlsxwriter.utility import xl_col_to_name

from houseedge.cards.card import Detail
from houseedge.display.formula import SUM, Formula, plain
from houseedge.errors import InputError, LimitError, shorten
from houseedge.games.baccarat.sheets.hand_table import FACTS, Column, HandTable, ways_title
from houseedge.games.baccarat.sheets.row_formula import row_formula
from houseedge.games.baccarat.sheets.sumifs import Fitter, Test, in_words, sumifs
from houseedge.games.baccarat.table import BaccaratTable
from houseedge.games.baccarat.vocabulary import TOTALS, detail_read
from houseedge.games.sheets import Chances, Sought
from houseedge.progress import Progress
from houseedge.wager import logic
from houseedge.wager.arrays import Array, Evaluator, Packer, group
from houseedge.wager.logic import Node
from houseedge.wager.model import Wager
from houseedge.wager.rows import Row
from houseedge.wager.settlement import PaidBy, Settlement

MAX_FITTED = 60  # a wager with more events goes straight to a helper column
MAX_COLUMNS = 52

CELLS = {name: f"{xl_col_to_name(n)}2" for n, name in enumerate(FACTS)} | {
    "player.initial": "MOD(A2+B2,10)",
    "banker.initial": "MOD(C2+D2,10)",
}
_PAIRS = (("p1.value", "p2.value"), ("b1.value", "b2.value"))
_LEADS = {logic.subtract(*totals) for totals in permutations(TOTALS)}
_BLOCK = 2**15


Ways = tuple[Formula | None, str]  # a formula, and the same in words
_REST = None, "All hands, less the events above"


def as_values(sought: Sought, why: str) -> Chances:
    """The engine's ways or, in an infinite shoe, its weights."""
    total = sought.table.shoe.total_ways * sought.offered
    return Chances(
        f"{why} Ways marked “A value” are the exact engine's. The rest is live.",
        [plain(row.probability * total) for row in sought.rows],
        plain(total),
        ways_title(sought.table),
        ["A value"] * len(sought.rows),
    )


class WaysCounter:
    """Writes formulas for one wager after another. `columns` grows as they need helpers."""

    def __init__(self, table: BaccaratTable, progress: Progress) -> None:
        self._progress = progress
        self._hands = hands = HandTable.of(table)
        self.columns = hands.columns
        self._facts = dict(hands.facts)
        for side in ("Player", "Banker"):
            name = f"{side.lower()}.initial"
            values = hands.hands.results[name]
            self._facts[name] = Column(f"{side} first two", values, formula=CELLS[name])
        lead = hands.facts["player.total"].values - hands.facts["banker.total"].values
        self._margin = Column("Margin", np.abs(lead), formula="ABS(G2-H2)")

    @property
    def total(self) -> Formula:
        """The ways of all the hands."""
        return Formula(sumifs([], {}), Fraction(int(self._hands.ways.values.sum())))

    def count(self, sought: Sought) -> Chances:
        """The ways of these events, by formula as far as the hands can tell them."""
        wager, rows = sought.wager, sought.rows
        readable, why = self._readable(wager)
        values = as_values(sought, why)
        if not readable:
            return values
        # The first outcomes can be counted even if later ones cannot: nothing below affects them.
        settlement = Settlement(replace(wager, outcomes=wager.outcomes[:readable]))
        live = rows[:readable] if why else rows
        event_of = self._events(settlement, [row.paid_by for row in live])
        found = np.zeros(len(live) + 1, self._hands.ways.values.dtype)
        np.add.at(found, event_of, self._hands.ways.values)
        exact = list(map(Fraction, found[:-1].tolist()))
        if exact != [cell and cell.value for cell in values.cells[: len(live)]]:
            raise AssertionError(f"the hands disagree with the engine about {wager.name}")
        is_whole = not why and not wager.offered.text
        ways, note = self._formulas(settlement, live, exact, event_of, is_whole)
        rest = list(zip(values.cells, values.counted, strict=True))[len(live) :]
        cells, counted = zip(*ways, *rest, strict=True)
        note = f"{note} {values.note}".strip() if why else note
        total = self.total if is_whole else values.total
        return values._replace(note=note, cells=cells, total=total, counted=counted)

    def _readable(self, wager: Wager) -> tuple[int, str]:
        """How many outcomes, from the top, the sheet can tell; and why not the rest."""
        for n, outcome in enumerate(wager.outcomes):
            self._progress("Writing formulas", 0, None)
            hazards = (*wager.offered.hazards, *outcome.when.hazards)
            nodes = [wager.offered.test, outcome.when.test, *(site.node for site in hazards)]
            detail = detail_read(nodes)
            if detail != Detail.VALUE:
                why = f"{detail.name.lower()}s, and the hands are by value"
            elif self._reads_order(outcome.when.test) or (not n and self._reads_order(nodes[0])):
                why = "the order of a side's first two cards, and the hands list each pair once"
            else:
                continue
            return n if wager.pays_one_outcome else 0, f"This wager reads {why}."
        return len(wager.outcomes), ""

    def _evaluate(self, nodes: Sequence[Node], swapped: Sequence[str] = ()) -> list[Array]:
        evaluator, size = Evaluator(nodes), len(self._hands.hands)
        other = dict(zip(swapped, reversed(swapped), strict=True))
        facts = {f.name: self._facts[other.get(f.name, f.name)].values for f in evaluator.facts}
        parts = []
        for start in range(0, size, _BLOCK):
            block = evaluator({name: v[start : start + _BLOCK] for name, v in facts.items()})
            parts.append([np.broadcast_to(part, min(_BLOCK, size - start)) for part in block])
        return [np.concatenate(column) for column in zip(*parts, strict=True)]

    def _reads_order(self, test: Node) -> bool:
        player, banker = (pair if logic.facts_read([test]) & {*pair} else () for pair in _PAIRS)
        if not player and not banker:
            return False
        # Reversed, each of these lists swaps one side's pair or both.
        swaps = (player, banker, (*player[:1], *banker, *player[1:]))
        (kept,) = self._evaluate([test])
        return any((self._evaluate([test], swap)[0] != kept).any() for swap in swaps)

    def _events(self, settlement: Settlement, events: Sequence[PaidBy]) -> Array:
        """Each hand's place among the events; one past the last if it has none."""
        questions = settlement.questions[1:]
        answers = self._evaluate(questions)
        groups, examples = group(Packer.of(questions).pack(answers, len(answers[0])))
        places, found = {paid_by: n for n, paid_by in enumerate(events)}, []
        no_hazard = int(settlement.questions[0].high)
        for example in zip(*(answer[examples].tolist() for answer in answers), strict=True):
            try:
                found.append(places.get(settlement.paid_by([no_hazard, *example]), len(events)))
            except InputError:  # not offered; or ambiguous, on a hand that this shoe cannot deal
                found.append(len(events))
        return np.array(found)[groups]

    def _formulas(
        self,
        settlement: Settlement,
        rows: Sequence[Row],
        counts: Sequence[Fraction],
        event_of: Array,
        is_whole: bool,
    ) -> tuple[list[Ways], str]:
        fitter = self._fitter(logic.walk(settlement.questions[1:]))
        helper: tuple[Column, list[int]] | None = None
        ways: list[Ways] = []
        for n, row in enumerate(rows):
            self._progress("Writing formulas", n, len(rows))
            hands, exact = event_of == n, counts[n]
            is_rest = is_whole and 0 < n == len(rows) - 1
            if is_rest and not row.paid_by:
                ways.append(_REST)
                continue
            boxes = fitter.fit(hands) if len(rows) <= MAX_FITTED else None
            if boxes is not None:
                ways.append(self._sum_of(boxes, exact))
            elif is_rest and not helper and abs(row.net) <= 1:
                ways.append(_REST)
            else:
                helper = helper or self._helper(settlement, rows, event_of)
                tests = [(helper[0], helper[1][n])]
                ways.append((Formula(self._sumifs(tests), exact), in_words(tests)))
        if helper is None:
            return ways, ""
        letter = xl_col_to_name(self.columns.index(helper[0]))
        kind = "a formula" if helper[0].formula else "values: a formula would pass Excel's limits"
        note = f"Helper column {letter} of the hands numbers each hand's event. It holds {kind}."
        return ways, note

    def _fitter(self, nodes: Sequence[Node]) -> Fitter:
        """On the columns that the conditions read, and the winner and margin if they use those."""
        read, limits = logic.facts_read(nodes), defaultdict(list)
        for node in nodes:
            for n, arg in enumerate(node.args if node.op == "le" else ()):
                if arg.op == "fact" and (bound := node.args[1 - n].constant) is not None:
                    limits[self._facts[arg.name]].append(bound - n)
        columns = [column for name, column in self._facts.items() if name in read]
        if not _LEADS.isdisjoint(nodes):
            columns = [self._hands.winner, self._margin, *columns]
        elif any(set(node.args) == set(TOTALS) and node.op in ("eq", "le") for node in nodes):
            columns = [self._hands.winner, *columns]
        return Fitter(columns or [self._hands.winner], limits)

    def _sum_of(self, boxes: Sequence[Sequence[Test]], exact: Fraction) -> Ways:
        if not boxes:
            return plain(0), "No hand"
        used = dict.fromkeys(column for box in boxes for column, _ in box)
        self.columns += [column for column in used if column not in self.columns]
        terms = [sorted(box, key=lambda test: self.columns.index(test[0])) for box in boxes]
        text = "+".join(map(self._sumifs, terms))
        return Formula(text, exact, SUM), "; plus ".join(map(in_words, terms))

    def _sumifs(self, tests: Sequence[Test]) -> str:
        return sumifs(tests, {column: xl_col_to_name(n) for n, column in enumerate(self.columns)})

    def _helper(
        self, settlement: Settlement, rows: Sequence[Row], event_of: Array
    ) -> tuple[Column, list[int]]:
        """A column with a number for each event, and those numbers."""
        if len(self.columns) >= MAX_COLUMNS:
            cause = f"these wagers' helper columns pass the limit of {MAX_COLUMNS} columns."
            raise LimitError(cause, fix="Export fewer at a time, or add $summary.")
        title = f"{shorten(settlement.wager.name, 30)} event"
        column, codes = Column(title, event_of + 1), list(range(1, len(rows) + 1))
        node = _event_number(settlement)
        formula = node and row_formula(node, CELLS)
        if node and formula:
            values = self._evaluate([node])[0].astype(np.int32)
            found = [np.unique(values[event_of == n]).tolist() or [-1] for n in range(len(rows))]
            numbers = [code for each in found for code in each]
            matched = np.isin(values, numbers) == (event_of < len(rows))
            if len(set(numbers) - {-1}) + numbers.count(-1) == len(rows) and matched.all():
                column, codes = Column(title, values, formula=formula), numbers
        self.columns.append(column)
        return column, codes


def _event_number(settlement: Settlement) -> Node | None:
    """1 for the first outcome, 2 for the second, and so on; combinations get a digit for each."""
    wager = settlement.wager
    if wager.pays_one_outcome:
        node = logic.number(len(wager.outcomes) + 1)
        for n, outcome in reversed(list(enumerate(wager.outcomes, 1))):
            node = logic.choose(outcome.when.test, logic.number(n), node)
        return logic.choose(wager.offered.test, node, logic.number(0))
    terms, place = [], 1
    for question in settlement.questions[1:]:
        if place > 10**9:
            return None
        terms.append(logic.multiply(logic.number(place), question))
        place *= int(question.high) + 1
    return logic.add(*terms)
