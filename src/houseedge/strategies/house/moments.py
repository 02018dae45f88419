"""The mean of each bet's result and its covariance with the others, by backward induction.

Let V(n, s) be a bet's mean result with n rounds to go from state s, the playing out included. A
round's surprise is d = won + V(n - 1, next) - V(n, s). The result is V(n, start) plus the
surprises, and those of different rounds are uncorrelated. So for two bets, the covariance is

    C(n, s) = the mean over the round of d d' + C(n - 1, next),

which needs the chain of those two bets only. Once the chain has forgotten where it began, a round
adds the same amount in every state, and the rest of the period is a multiplication. What a later
round adds to V is an average of what this one added, so their spread bounds the error.
"""

from collections.abc import Sequence
from itertools import combinations_with_replacement
from typing import NamedTuple

import numpy as np

from houseedge.approximate import ROUNDING, Estimate
from houseedge.bankroll.walks.distribution import Floats
from houseedge.errors import LimitError
from houseedge.progress import Progress
from houseedge.strategies.house.chains import MAX_CELLS, Indices, RoundChain, TableChains, together
from houseedge.strategies.house.results import BetTotals

MAX_WORK = 3 * 10**9  # cells moved
_OVERHEAD = 10_000  # what a round costs, in cells, however small the chains are
_SETTLED = 1e-12  # the spread of what a round adds, as a share of the largest value
_TOO_LARGE = "these bets are in too many states together. Leave out one that stays up for long."


class Moments(NamedTuple):
    """The period's totals, and the mean and the variance of shorter periods."""

    bets: list[BetTotals]
    history: list[tuple[float, float]]  # after 0 rounds, 1 round and so on
    rates: tuple[float, float] | None  # what each later round adds, if that has settled


class _Stack(NamedTuple):
    """Several chains as one, each from its own start."""

    chain: RoundChain
    starts: Indices

    @staticmethod
    def of(chains: Sequence[RoundChain]) -> "_Stack":
        starts = np.cumsum([0, *(len(each.closed) for each in chains[:-1])], dtype=np.intp)
        moved = [(c.targets + n, c.won, c.closed + n) for c, n in zip(chains, starts, strict=True)]
        return _Stack(RoundChain(*map(np.concatenate, zip(*moved, strict=True))), starts)

    def rows(self, are_closed: bool) -> Indices:
        closed = self.chain.closed
        return np.flatnonzero((closed == np.arange(len(closed))) == are_closed)


def moments(table: TableChains, rounds: int, progress: Progress) -> Moments:
    """The moments of so many rounds, and of playing out the bets that are then up."""
    induction = _Induction(table, progress)
    induction.choose(are_closed=True)
    while not induction.step():
        induction.check_work()
    induction.choose(are_closed=False)
    totals = [induction.totals()]
    is_settled = False
    # The long run is worth a little more than the period needs.
    while not is_settled and (len(totals) <= rounds or induction.work < MAX_WORK / 10):
        induction.check_work()
        is_settled = induction.step()
        totals.append(induction.totals())
    left, added = max(0, rounds + 1 - len(totals)), totals[-1] - totals[-2]
    found = totals[rounds - left] + left * added
    rounding = (rounds + induction.steps) * (len(table.ways) + 6) * ROUNDING + 100 * _SETTLED
    errors = left * induction.spread + rounding * induction.sizes()
    bets = [
        BetTotals._make([*map(Estimate, row[:3], error), row[3]])
        for row, error in zip(found.tolist(), errors.tolist(), strict=True)
    ]
    *history, rates = [(float(x[:, 0].sum()), float(x[:, 3].sum())) for x in (*totals, added)]
    return Moments(bets, history, rates if is_settled else None)


class _Induction:
    """V for every state of every bet, and C for every state of every pair of bets."""

    def __init__(self, table: TableChains, progress: Progress) -> None:
        self._chances, self._progress = table.chances, progress
        self._bets = bets = _Stack.of(table.bets)
        self._won = bets.chain.won * float(table.unit)
        self._rewards = np.c_[self._won @ self._chances, np.concatenate(table.staked)].T
        self._names = list(combinations_with_replacement(range(len(table.bets)), 2))
        chains: list[RoundChain] = []
        sides, cells = [], 0
        for first, second in self._names:
            progress("Pairing the bets", len(chains), len(self._names))
            both = together(table.bets[first], table.bets[second])
            if not both or (cells := cells + both[0].targets.size) > 2 * MAX_CELLS:
                raise LimitError(_TOO_LARGE)
            chains.append(both[0])
            sides.append([both[1] + bets.starts[first], both[2] + bets.starts[second]])
        self._pairs, self._sides = _Stack.of(chains), np.concatenate(sides, axis=1)
        self._means = np.zeros(self._rewards.shape)  # of the result, the action and the commission
        self._covariances = np.zeros(len(self._pairs.chain.closed))
        self._surprises = np.zeros(self._won.shape)
        self.work = self.steps = 0

    def choose(self, are_closed: bool) -> None:
        """Start on the states of playing out, or on those of the period, which end in them."""
        self._are_closed = are_closed
        self._means = self._means[:, self._bets.chain.closed]
        self._covariances = self._covariances[self._pairs.chain.closed]
        self._rows, self._pair_rows = self._bets.rows(are_closed), self._pairs.rows(are_closed)
        self._targets = self._bets.chain.targets[self._rows]
        self._pair_targets = self._pairs.chain.targets[self._pair_rows]
        self._left, self._right = self._sides[:, self._pair_rows]

    def step(self) -> bool:
        """Go back one round, and say whether every state of a chain gained the same."""
        self._progress("Finding the mean and the variance", self.steps, None)
        rows, chances, surprises = self._rows, self._chances, self._surprises
        later = self._means.take(self._targets, 1)
        means = self._rewards[:, rows] + later @ chances
        surprises[rows] = self._won[rows] + later[0] - means[0][:, None]
        products = surprises.take(self._left, 0)
        products *= surprises.take(self._right, 0)
        products += self._covariances.take(self._pair_targets)
        covariances = products @ chances
        gained = means - self._means[:, rows], covariances - self._covariances[self._pair_rows]
        self._means[:, rows], self._covariances[self._pair_rows] = means, covariances
        self.work, self.steps = self.work + products.size + _OVERHEAD, self.steps + 1
        self.spread = self._spread(gained[0], np.searchsorted(rows, self._bets.starts)).T
        apart = self._spread(gained[1], np.searchsorted(self._pair_rows, self._pairs.starts))
        are_means_settled = (self.spread <= _SETTLED * self.sizes()).all()
        return bool(are_means_settled and apart.max() <= _SETTLED * abs(covariances).max())

    def _spread(self, gained: Floats, starts: Indices) -> Floats:
        """For each chain, how far apart the gains of its states are. Playing out ends in none."""
        if self._are_closed:
            return np.maximum.reduceat(abs(gained), starts, -1)
        return np.maximum.reduceat(gained, starts, -1) - np.minimum.reduceat(gained, starts, -1)

    def sizes(self) -> Floats:
        """For each bet, the scale of its result, action and commission, which sets their errors."""
        sizes = np.maximum.reduceat(abs(self._means), self._bets.starts, -1)
        sizes[0] = sizes[:2].max(0)  # a fair bet has a mean of 0, and is rounded all the same
        return sizes.T

    def totals(self) -> Floats:
        """For each bet, its three means from the start, and its covariance with all the bets."""
        matrix = np.zeros((len(self._bets.starts),) * 2)
        first, second = zip(*self._names, strict=True)
        matrix[first, second] = matrix[second, first] = self._covariances[self._pairs.starts]
        return np.asarray(np.c_[self._means[:, self._bets.starts].T, matrix.sum(1)])

    def check_work(self) -> None:
        if self.work > MAX_WORK:
            raise LimitError(
                "these bets take too long to settle into a long run, so their variance passes the "
                "limit on work. Give a shorter period, or leave out a bet that stays up for long."
            )
