"""A table whose bets stay up or remember: its period worked out if it is small, or else simulated.

A small period is a session that no bankroll stops, and `strategies.sessions` solves it. A large one
is played at random on the bets' chains, with all the periods side by side in arrays.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from math import sqrt

import numpy as np
from numpy.typing import NDArray

from houseedge.bankroll.walks.distribution import Floats
from houseedge.errors import LimitError
from houseedge.progress import Progress
from houseedge.strategies.dealer import StrategyDealer
from houseedge.strategies.house.action import HouseLayout
from houseedge.strategies.house.chains import Indices, RoundChain, merged, table_chains
from houseedge.strategies.house.moments import moments
from houseedge.strategies.house.results import Calculated, PeriodResults, Sampled
from houseedge.strategies.sessions.chain import SessionChain
from houseedge.strategies.sessions.exact import solve_exactly
from houseedge.strategies.sessions.plan import SessionPlan

MAX_EXACT_STATES = 2_000
MAX_EXACT_WORK = 10**10  # states times slots times results times rounds
MAX_SIMULATED = 2 * 10**9  # rounds, in all the periods together
_USUAL_SIMULATED = 2 * 10**7
_FEWEST, _MOST = 2_000, 100_000  # periods, unless a number is given
_FEW_WAYS = 2**16


class LinkedRounds:
    """The `TablePlay` of rounds that depend on earlier ones."""

    def __init__(
        self, layout: HouseLayout, rounds: int, periods: int | None, seed: int, progress: Progress
    ) -> None:
        self._layout, self._rounds, self._seed, self._progress = layout, rounds, seed, progress
        self.periods = periods or min(max(_USUAL_SIMULATED // rounds, _FEWEST), _MOST)
        self._table = table = table_chains(layout, progress)
        self.bets, self._history, self.rates = moments(table, rounds, progress)
        self._parts = merged(table.bets)
        whole = self._parts[0]
        best = int(whole.won[whole.closed != np.arange(len(whole.closed))].max()) * table.unit
        self.best_round: Fraction | None = best if len(self._parts) == 1 else None

    def moments(self, rounds: int) -> tuple[float, float]:
        known = min(rounds, len(self._history) - 1)
        (mean, variance), (drift, spread) = self._history[known], self.rates or (0, 0)
        return mean + (rounds - known) * drift, variance + (rounds - known) * spread

    def results(self) -> PeriodResults | None:
        if self._calculated:
            return self._calculated
        totals = self._simulated(self._parts)
        return None if totals is None else Sampled(totals.sum(0), self._table.unit)

    def quickly(self, rounds: int) -> None:
        return None

    def varying(self, bet: int) -> Callable[[Fraction | None], Sampled | None]:
        bets = self._table.bets
        totals = self._simulated([bets[bet], *merged([*bets[:bet], *bets[bet + 1 :]])])
        if totals is None:
            return lambda _: None
        own, others = totals[0], totals[1:].sum(0)
        return lambda x: Sampled(own if x is None else others + float(x) * own, self._table.unit)

    @cached_property
    def _calculated(self) -> Calculated | None:
        whole, *others = self._parts
        deviation = sqrt(max(self.moments(self._rounds)[1], 0)) / self._table.unit
        results = 12 * deviation + 2 * abs(whole.won).max()
        work = whole.targets.size * results * (self._rounds + 200)  # playing out takes some too
        if others or len(whole.closed) > MAX_EXACT_STATES or work > MAX_EXACT_WORK:
            return None
        plan = SessionPlan(None, None, self._rounds, False)
        chain = SessionChain(StrategyDealer(self._layout, in_session=False), plan)
        with suppress(LimitError):
            if not (ends := solve_exactly(chain, self._progress)):
                from houseedge.strategies.sessions.walk import SessionWalk

                ends = SessionWalk(chain, self._progress).results()
            return Calculated(ends.results, ends.unit)
        return None

    def _simulated(self, parts: Sequence[RoundChain]) -> Floats | None:
        """What each chain wins in each period. A seed deals the same rounds to any chains."""
        if self.periods * self._rounds > MAX_SIMULATED:
            return None
        deal, width = self._dealer(), len(self._table.ways)
        totals = np.zeros((len(parts), self.periods))
        # A state is held as the index of its first cell, so that adding a slot finds the move.
        cells = np.zeros(totals.shape, np.intp)
        targets = [part.targets * width for part in parts]

        def play(cells: Indices, totals: Floats) -> None:
            cells += deal()
            for n, part in enumerate(parts):
                totals[n] += part.won.take(cells[n])
                cells[n] = targets[n].take(cells[n])

        for done in range(self._rounds):
            if not done % 64:
                self._progress("Simulating", done, self._rounds)
            play(cells, totals)
        for n, part in enumerate(parts):
            cells[n] = part.closed[cells[n] // width] * width
        while any(_is_live(part)[cells[n] // width].any() for n, part in enumerate(parts)):
            self._progress("Playing out the bets", 0, None)
            for _ in range(16):
                play(cells, totals)
        return totals

    def _dealer(self) -> Callable[[], Indices]:
        """Deals a slot to each period."""
        random, ways, periods = np.random.default_rng(self._seed), self._table.ways, self.periods
        if sum(ways) <= _FEW_WAYS:  # as with dice, where looking one up is far quicker
            slots = np.repeat(np.arange(len(ways), dtype=np.intp), np.array(ways, np.intp))
            return lambda: slots.take(random.integers(0, len(slots), periods, np.uint16))
        cuts = np.cumsum(self._table.chances)[:-1]
        return lambda: np.searchsorted(cuts, random.random(periods), "right")


def _is_live(chain: RoundChain) -> NDArray[np.bool_]:
    """Whether anything can still happen, in each state."""
    stays = chain.targets == np.arange(len(chain.targets))[:, None]
    return np.asarray(~(stays & (chain.won == 0)).all(1))
