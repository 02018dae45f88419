"""The players' result over a period, whether it was calculated or simulated."""

from collections.abc import Callable
from fractions import Fraction
from math import ceil, floor, sqrt
from typing import NamedTuple, Protocol

import numpy as np

from houseedge.approximate import Estimate, Figure, scaled
from houseedge.bankroll.walks.distribution import Distribution, Floats
from houseedge.bankroll.walks.spectrum import Spectrum


class Calculated(NamedTuple):
    """A distribution whose positions are multiples of `unit` money."""

    ending: Distribution | Spectrum
    unit: Fraction

    def at_least(self, money: Fraction) -> Figure:
        """The chance of this result or a better one."""
        return self.ending.chance(ceil(money / self.unit), None)

    def above(self, money: Fraction) -> Figure:
        """The chance of a better result than this."""
        return self.ending.chance(floor(money / self.unit) + 1, None)

    def percentile(self, share: Fraction) -> Figure:
        """The lowest result that so much of the chance is at or below."""
        return scaled(self.ending.percentiles([share])[0], self.unit)


class Sampled(NamedTuple):
    """The results of simulated periods, in multiples of `unit`. It answers as `Calculated` does."""

    results: Floats
    unit: Fraction

    def at_least(self, money: Fraction) -> Figure:
        return self._share(int(np.count_nonzero(self.results >= float(money / self.unit))))

    def above(self, money: Fraction) -> Figure:
        return self._share(int(np.count_nonzero(self.results > float(money / self.unit))))

    def percentile(self, share: Fraction) -> Figure:
        size = len(self.results)
        deviation = sqrt(share * (1 - share) / size)
        ranks = [min(max(ceil((share + n * deviation) * size), 1), size) - 1 for n in (-1, 0, 1)]
        low, middle, high = np.partition(self.results, ranks)[ranks] * float(self.unit)
        return Estimate(middle, (high - low) / 2, simulated=True)

    def _share(self, count: int) -> Estimate:
        """What was never seen has the error of what was seen once, since it may be possible."""
        size = len(self.results)
        error = sqrt(max(count, 1) * max(size - count, 1) / size**3)
        return Estimate(count / size, error, simulated=True)


PeriodResults = Calculated | Sampled


class BetTotals(NamedTuple):
    """One bet over the period. Its `covariance` with all the bets is its part of the variance."""

    result: Figure
    action: Figure
    commission: Figure
    covariance: float


class TablePlay(Protocol):
    """A table's rounds, as `rounds` or `periods` works them out."""

    bets: list[BetTotals]
    best_round: Fraction | None  # the most that the players can win in one; None if it is unknown
    rates: tuple[float, float] | None  # the mean and the variance that a round adds in the long run

    def moments(self, rounds: int) -> tuple[float, float]:
        """The mean and the variance of the result of at most the period's rounds."""

    def results(self) -> PeriodResults | None:
        """The period's results, or None if they pass the limit on work."""

    def quickly(self, rounds: int) -> Calculated | None:
        """The results of any number of rounds, if they take little work."""

    def varying(self, bet: int) -> Callable[[Fraction | None], PeriodResults | None]:
        """The period's results for any multiple of this one bet; for None, of that bet alone."""
