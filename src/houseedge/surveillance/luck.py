"""The results that luck gives to some of a log's bets, if their sizes were fixed beforehand.

A short log is added up in fractions, and a summary by listing its results. A log of many hands has
too many different sets of stakes for that, and goes by the characteristic function.
"""

from collections import Counter, defaultdict
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from itertools import pairwise
from math import ceil, sqrt
from operator import mul

import numpy as np

from houseedge.approximate import Figure, between, ends, scaled
from houseedge.bankroll.plan import Rebate
from houseedge.bankroll.walks.distribution import PERCENTILES, ResultBar, bars, percentiles
from houseedge.bankroll.walks.spectrum import MAX_STEP, BetGroups, Spectrum, joint_spectrum
from houseedge.bankroll.walks.summing import FlatBets, SumOfBets, is_small, sum_of
from houseedge.bankroll.walks.walk import common_unit, divide_up
from houseedge.bankroll.walks.work import WorkMeter
from houseedge.errors import LimitError
from houseedge.figures import Exact
from houseedge.progress import Progress
from houseedge.surveillance.together import RoundBets, Stakes

MAX_LISTED = 2_000  # different sets of stakes
_FEW = 40  # sets of stakes, past which fractions are not worth trying
_BARS = 60
LEAST_WORK = 3_000_000  # a patron's least share of the work; with no more, no results are listed
_CLOSE = 1e-6  # an error that is worth more work to avoid


class Luck:
    """The distribution of the result of these rounds of bets."""

    def __init__(
        self,
        bets: RoundBets,
        rounds: Counter[Stakes],
        work: int,
        progress: Progress,
        must_list: bool = False,
    ) -> None:
        """`work` is what the characteristic function may spend. A rebate needs `must_list`."""
        self._must_list = must_list
        self._bets, self._work, self._progress = bets, work, progress
        self._made = [(bets.joined(stakes), count) for stakes, count in rounds.items()]
        self._lowest, self._highest = (
            sum(count * end(bet.steps) for bet, count in self._made) * bets.unit
            for end in (min, max)
        )

    @cached_property
    def variance(self) -> Fraction:
        """The variance of the result, in money."""
        sums: Counter[int] = Counter()  # by the total ways, since fractions are slow to add
        for (steps, ways), count in self._made:
            weighted, total = list(map(mul, steps, ways)), sum(ways)
            sums[total] += count * (total * sum(map(mul, weighted, steps)) - sum(weighted) ** 2)
        return Exact(sum(Fraction(x, n * n) for n, x in sums.items()) * self._bets.unit**2)

    @cached_property
    def _groups(self) -> list[FlatBets]:
        return [(self._bets.walk(bet), count) for bet, count in self._made]

    @cached_property
    def _total(self) -> SumOfBets | Spectrum:
        can_list = len(self._made) <= MAX_LISTED
        if (self._must_list and can_list) or (self._is_short() and self._work > LEAST_WORK):
            return self._listed()
        found = self._spectrum()
        if can_list and (not found or (found.error > _CLOSE and self._work > LEAST_WORK)):
            return self._listed() if not found or len(self._made) <= _FEW else found
        if not found:
            cause = "these bets have too many different results to add up."
            raise LimitError(f"{cause} Round the amounts, or use a shorter log.")
        return found

    def _is_short(self) -> bool:
        if len(self._made) > _FEW or sum(count for _, count in self._made) > 2_000:
            return False
        return is_small(self._groups, common_unit(walk.unit for walk, _ in self._groups))

    def _listed(self) -> SumOfBets:
        meter = WorkMeter(self._progress, "Adding up the bets", "Use a shorter $log.")
        return sum_of(self._groups, meter)

    def _spectrum(self) -> Spectrum | None:
        """With every frequency if that is within the work allowed, or else with as many as are."""
        alike = defaultdict(list)
        for (steps, ways), count in self._made:
            if max(map(abs, steps)) >= MAX_STEP:
                return None
            alike[ways].append((*steps, count))
        groups = [
            BetGroups(x[:, :-1], np.array([n / sum(ways) for n in ways]), x[:, -1])
            for ways, rows in alike.items()
            for x in [np.array(rows, np.int64)]
        ]
        tries = (joint_spectrum(groups, self._work, 2**bits) for bits in (63, 19, 16, 13))
        return next(filter(None, tries), None) or joint_spectrum(groups, 100 * self._work, 2**11)

    def at_least(self, result: Fraction) -> Figure:
        """The chance of this result or a better one."""
        if not self._lowest < result <= self._highest:
            return Fraction(result <= self._lowest)
        if isinstance(total := self._total, Spectrum):
            return total.chance(ceil(result / self._bets.unit), None)
        return total.at_least(ceil(result / total.unit))

    def ahead(self) -> Figure:
        """The chance of a result above 0."""
        return self.at_least(self._bets.unit)

    def percentiles(self) -> dict[int, Figure]:
        """The result at each of the usual percentiles."""
        if self._lowest == self._highest:
            return dict.fromkeys(PERCENTILES, self._lowest)
        if isinstance(total := self._total, Spectrum):
            found = total.percentiles(Fraction(share, 100) for share in PERCENTILES)
            return {n: scaled(x, self._bets.unit) for n, x in zip(PERCENTILES, found, strict=True)}
        return {n: total.widened(x) for n, x in percentiles(total.ending, total.unit).items()}

    def bars(self, mean: Fraction) -> tuple[ResultBar, ...]:
        """The bars of the chart of results."""
        if self._lowest == self._highest:
            return (ResultBar("played", float(mean), float(mean), 1),)
        if not isinstance(total := self._total, Spectrum):
            return bars(self._groups[0][0].in_steps_of(total.unit), total.ending)
        unit, deviation = self._bets.unit, sqrt(self.variance)
        width = divide_up(ceil(8 * deviation / unit), _BARS * total.stride) * total.stride
        edges = [int(mean / unit) + (n - _BARS // 2) * width for n in range(_BARS + 1)]
        return tuple(
            ResultBar(
                "played", float(low * unit), float(high * unit), float(total.chance(low, high))
            )
            for low, high in pairwise(edges)
        )

    def expected_rebate(self, rebate: Rebate) -> Figure:
        """A better result never earns more, so the truth lies between the two ends of the slack."""
        if self._lowest == self._highest:
            is_earned = self._lowest < 0 and -self._lowest >= rebate.least_loss
            return -self._lowest * rebate.share * is_earned
        if isinstance(total := self._total, Spectrum):
            cause = (
                f"a rebate is priced on at most {MAX_LISTED:,} different sets of bets on a hand."
            )
            raise LimitError(cause, fix="Leave out $rebate, or audit one patron's bets.")
        lowest = int(self._lowest / total.unit)
        most = rebate.expected(total.ending, total.unit, lowest - total.slack)
        if not total.slack:
            return most
        higher = replace(total.ending, positions=total.ending.positions + total.slack)
        return between(ends(rebate.expected(higher, total.unit, lowest))[0], ends(most)[1])
