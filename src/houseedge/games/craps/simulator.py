"""Craps played with real rolls."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from itertools import product

import numpy as np

from houseedge.games.craps.rules import CrapsRules
from houseedge.games.craps.table import CrapsTable
from houseedge.games.simulation.judge import Evaluated, Names
from houseedge.games.simulation.record import Array, won
from houseedge.games.simulation.simulator import Random, SimulatedRound, Simulator

_CELLS = list(product(range(1, 7), repeat=2))


class CrapsSimulator(Simulator[CrapsTable]):
    """Rolls the dice for many bets at once. The table remembers the point."""

    @property
    def stays_up(self) -> bool:
        return True

    def _start(self, bets: int, random: Random) -> Array:
        if self._table.point or self._wager.keys["made"] != "point":
            return np.full((1, bets), self._table.point or 0, np.int8)
        # The bet waits for the next point to be set.
        totals = self._roll(bets, random, self._table.rules.points).sum(axis=0, keepdims=True)
        return np.asarray(totals, np.int8)

    def _roll(self, bets: int, random: Random, totals: Sequence[int] = range(2, 13)) -> Array:
        cells = [cell for cell in _CELLS if sum(cell) in totals]
        ways = np.array([float(self._table.dice.cell_ways(*cell)) for cell in cells])
        chances = ways / ways.sum() if ways.min() < ways.max() else None
        return np.array(cells, np.int8).T[:, random.choice(len(cells), bets, p=chances)]

    def _round(self, before: Array, number: int, random: Random) -> SimulatedRound:
        dice = self._roll(before.shape[1], random)
        names = _names(self._table.rules, before[0], dice[0], dice[1], number)
        decided = names["won"].value | names["lost"].value
        return SimulatedRound(
            dice, names, np.where(decided, 0, np.where(before, before, names["total"].value))
        )

    def _odds_facts(
        self, start: Array, first: Array, number: int, before: Array, came: Array
    ) -> list[Array]:
        """The number that the bet races against 7, whether a 7 came, and whether on a come-out."""
        if not self._table.odds:
            return []
        own = start[0] if self._is_put else first.sum(axis=0) * (number > 1)
        return [own, came.sum(axis=0) == 7, before[0] == 0]

    @cached_property
    def _is_put(self) -> bool:
        """Whether the bet goes on the table's point, where a Come bet waits for its own.

        Only such a bet is settled on its first roll by the point and 7, and by nothing else.
        """
        cells = [cell for cell in _CELLS if self._table.dice.cell_ways(*cell)]
        dice = np.tile(np.array(cells, np.int8).T, 20)
        point = self._start(dice.shape[1], np.random.default_rng(0))[0]
        names = _names(self._table.rules, point, dice[0], dice[1], 1)
        settled, total = self._judged(names, len(point))[1:].any(axis=0), dice.sum(axis=0)
        return bool(point.all() and (settled == ((total == point) | (total == 7))).all())

    def _odds(self, facts: Sequence[int], flat: Fraction) -> Fraction:
        point, seven, comeout = facts or (0, 0, 0)
        keys, odds = self._wager.keys, self._table.odds
        if not odds or not point or (comeout and not keys["odds_working"]):
            return Fraction()
        multiple = odds.on(point)
        against = multiple * self._ways(7) / self._ways(point)
        win, stake = (against, multiple) if keys["odds"] == "take" else (multiple, against)
        is_won = bool(seven) == (keys["odds"] == "lay")
        return won(self._wager.sale, win, max(flat, Fraction())) if is_won else -stake

    def _ways(self, total: int) -> int:
        """The ways to roll this total by the dice alone.

        The house does not price a shooter's control.
        """
        dice = self._table.dice
        return sum(dice.first[a - 1] * dice.second[b - 1] for a, b in _CELLS if a + b == total)


def _names(rules: CrapsRules, point: Array, one: Array, other: Array, rolls: int) -> Names:
    total, comeout = one + other, point == 0
    natural, craps = (
        np.array([each in totals for each in range(13)])[total]
        for totals in (rules.naturals, rules.craps)
    )
    values = {
        "total": total,
        "low": np.minimum(one, other),
        "high": np.maximum(one, other),
        "hard": one == other,
        "point": point,
        "comeout": comeout,
        "natural": natural,
        "craps": craps,
        "won": (comeout & natural) | (total == point),
        "lost": (comeout & craps) | (~comeout & (total == 7)),
        "seven_out": ~comeout & (total == 7),
        "rolls": rolls,
    }
    return {name: Evaluated(value) for name, value in values.items()}
