"""The steps of a craps bet: single rolls, or whole come-outs where nothing between them matters."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

import numpy as np

from houseedge.display.formula import Formula, added, number, share
from houseedge.errors import LimitError
from houseedge.games.craps.dice import FAIR
from houseedge.games.craps.sheets.dice_sheet import DiceCells
from houseedge.games.craps.table import CrapsTable
from houseedge.games.craps.tally import chain_of
from houseedge.games.craps.vocabulary import POINT_FACTS, roll_facts
from houseedge.games.sheets.states import StepRow
from houseedge.markov.events import Event
from houseedge.wager import logic
from houseedge.wager.arrays import Evaluator
from houseedge.wager.logic import Node
from houseedge.wager.model import Wager


class _Roll(NamedTuple):
    """The roll that ends a step."""

    point: int  # the point that it decides, in a step that is a whole come-out; otherwise 0
    total: int
    low: int
    high: int


class CrapsSteps:
    """Every step that any dice could bring, in a fixed order."""

    def __init__(
        self,
        wager: Wager,
        table: CrapsTable,
        settles: Node,
        questions: Sequence[Node],
        dice: DiceCells,
    ) -> None:
        self._rules, self._dice = table.rules, dice
        points = table.rules.points
        reads_point = not POINT_FACTS.isdisjoint(logic.facts_read([settles, *questions]))
        is_whole = reads_point and _waits_for_points(wager, table, settles, questions)
        self._follows_point = reads_point and not is_whole
        self.phases = (0, *points)
        rolls = sorted(_Roll(0, low + high, low, high) for low, high, _ in FAIR.rolls)
        self._rolls, self.mean_rolls = rolls, number(1)
        self.method = f"A step is one roll. Its chance comes from the sheet “{dice.sheet}”."
        if is_whole:
            self._rolls = [roll for roll in rolls if roll.total not in points]
            for point, total in [*zip(points, points, strict=True), *((n, 7) for n in points)]:
                self._rolls += [roll._replace(point=point) for roll in rolls if roll.total == total]
            waits = (share(dice.totals[point], self._decides(point)) for point in points)
            self.mean_rolls = added([number(1), *waits])
            self.method = (
                "A step is a come-out roll and, if that sets a point, the rolls until the point or "
                "a 7. No roll in between matters to this bet. So a point is made with the chance "
                "P(point) × P(point) / (P(point) + P(7)), and missed with P(point) × P(7) / "
                f"(P(point) + P(7)). Those chances come from the sheet “{dice.sheet}”."
            )

    def results(self, tests: Sequence[Node]) -> dict[int, list[Event]]:
        """By the table's point, each step's next point and the results of these tests."""
        evaluator, found = Evaluator(tests), {}
        for phase in self.phases if self._follows_point else (0,):
            cells = [(roll.point or phase, roll.low, roll.high) for roll in self._rolls]
            facts = roll_facts(self._rules, cells)
            columns = [facts["next point"] * self._follows_point, *evaluator(facts)]
            lists = (np.broadcast_to(column, len(cells)).tolist() for column in columns)
            found[phase] = list(zip(*lists, strict=True))
        return found

    def rows(self, kind_of: Sequence[int]) -> list[StepRow]:
        """A row for each total, or for each pair of faces where the bet tells those apart."""
        rows, dice = [], self._dice
        steps = zip(self._rolls, kind_of, strict=True)
        for (point, total), group in groupby(steps, lambda step: step[0][:2]):
            rolls = list(group)
            if len({kind for _, kind in rolls}) == 1:
                rows.append(self._row(rolls[0][1], point, total, "", dice.totals[total]))
                continue
            for (*_, low, high), kind in rolls:
                chance = added(
                    dice.cells[cell] for cell in dict.fromkeys([(low, high), (high, low)])
                )
                rows.append(self._row(kind, point, total, f"{low}-{high}", chance))
        return rows

    def _row(self, kind: int, point: int, total: int, faces: str, chance: Formula) -> StepRow:
        if not point:
            roll = "A roll" if self.mean_rolls.text == "1" else "A come-out roll"
            return StepRow(kind, faces or str(total), f"{roll} of {faces or total}", chance)
        name = f"{point} {'missed' if total == 7 else 'made'}{f' with {faces}' if faces else ''}"
        chance = self._dice.totals[point] * share(chance, self._decides(point))
        return StepRow(kind, name, f"Point {name}", chance)

    def _decides(self, point: int) -> Formula:
        return self._dice.totals[point] + self._dice.totals[7]


def _waits_for_points(
    wager: Wager, table: CrapsTable, settles: Node, questions: Sequence[Node]
) -> bool:
    """Whether the bet starts on a come-out, and only rolls that lead to a come-out matter to it.

    The exact engine sums every point out of the chain in just that case. It is asked about fair
    dice, on which every roll can come.
    """
    try:
        return chain_of(wager, settles, questions, replace(table, dice=FAIR)).events.phases == (0,)
    except LimitError:
        return False
