"""The rolls in a log of play, and whether fair dice could have rolled them."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

import numpy as np

from houseedge.files.cells import FilledRow, by_cells
from houseedge.files.table import TableFile
from houseedge.games.craps import fairness, roll_log
from houseedge.games.craps.rules import TOTALS
from houseedge.games.craps.table import CrapsTable
from houseedge.games.craps.vocabulary import POINT_FACTS, roll_facts
from houseedge.games.recorded import LoggedDeal, OutcomeFit, RecordedRounds
from houseedge.wager import logic
from houseedge.wager.arrays import Array
from houseedge.wager.logic import Node

_COLUMNS = {name: roll_log.LAYOUT.columns[name] for name in ("first", "second", "dice")}


class CrapsLog:
    """The `RoundsLog` of craps."""

    layout = replace(
        roll_log.LAYOUT,
        columns=_COLUMNS | {"total": ["(dice|roll) total|rolled|totals?"]},
        enough=lambda names: {"total", "dice"} & {*names} or {"first", "second"} <= {*names},
    )

    def reader(self, table: TableFile) -> Callable[[FilledRow], LoggedDeal] | None:
        columns = table.columns
        if not {"first", "second"} <= columns.keys():
            columns.pop("first", None), columns.pop("second", None)
        if "total" in columns and "total" not in table.chosen:  # it may be money
            cells = table.below(columns["total"])
            if 10 * sum(cell in roll_log.TOTAL_TEXTS for cell in cells) <= 9 * len(cells):
                del columns["total"]
        names = [name for name in self.layout.columns if name in columns]

        def read(row: FilledRow) -> LoggedDeal:
            return roll_log.roll_and_total(row) if any(map(row.named.get, names)) else (None, None)

        return by_cells(names, read) if names else None

    def rounds(self, deals: Sequence[LoggedDeal | None], table: CrapsTable) -> RecordedRounds:
        logged: list[Any] = [deal or (None, None) for deal in deals]
        totals = np.array([sum(roll) if roll else -1 for roll, _ in logged], np.int8)
        has_dice = np.array([len(roll or ()) == 2 for roll, _ in logged], np.bool_)
        # Where only the total is logged, any dice that make it stand in for the real ones.
        lows = [roll[0] if len(roll or ()) == 2 else sum(roll or (2,)) // 2 for roll, _ in logged]
        cells = zip([0] * len(lows), lows, (totals.clip(2) - lows).tolist(), strict=True)
        faults = [
            (n, roll_log.total_fault(roll, total))
            for n, (roll, total) in enumerate(logged)
            if roll and total and sum(roll) != total
        ]

        def can_answer(questions: Sequence[Node]) -> Array:
            read = logic.facts_read(questions)
            known = has_dice if read & {"low", "high"} else totals > 0
            return known & (not read & POINT_FACTS)

        counts = [int(np.count_nonzero(totals == total)) for total in TOTALS]
        chances = [Fraction(6 - abs(total - 7), 36) for total in TOTALS]
        names = [f"Total of {total}" for total in TOTALS]
        fit = OutcomeFit(names, counts, chances, fairness.p_value(counts)) if any(counts) else None
        return RecordedRounds(roll_facts(table.rules, cells), can_answer, totals, faults, fit)
