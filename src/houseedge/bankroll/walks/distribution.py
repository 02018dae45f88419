"""The distribution of where a walk ends, with its percentiles and the bars of its chart."""

from bisect import bisect_left
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from math import ceil, fsum, gcd
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from houseedge.approximate import ROUNDING, Estimate, Figure, bounded_chance, scaled
from houseedge.bankroll.walks.walk import Walk, divide_up
from houseedge.figures import Exact

PERCENTILES = (1, 5, 25, 50, 75, 95, 99)

_BARS = 80
_TAIL = 1e-4  # a chart leaves out this share of the chance at each end

Floats = NDArray[np.float64]
Segment = tuple[int, int, NDArray[Any]]  # the first position, the stride, and the weights


@dataclass(frozen=True, slots=True)
class Distribution:
    """The weight of each position at which a walk can end.

    With a `total`, the weights are whole numbers of ways out of it, and are exact. Without one they
    are chances in floating point, and the error of any sum of them is at most `relative` times that
    sum, plus `missing`.
    """

    positions: NDArray[Any]  # in rising order
    weights: NDArray[Any]
    bets: Figure  # the mean number of bets made
    ahead_after: Mapping[int, Figure] = field(default_factory=dict)
    total: int | None = None
    relative: float = 0.0
    missing: float = 0.0

    def chance(self, low: int | None, high: int | None) -> Figure:
        """The chance of ending at `low` or above, and below `high`."""
        weights = self.weights[self.span(low, high)].tolist()
        if self.total:
            return Exact(Fraction(sum(weights), self.total))
        return bounded_chance(fsum(weights), self.relative + 2 * ROUNDING, self.missing)

    def mean(self, high: int | None, reach: int) -> Figure:
        """The mean position, with any from `high` up counted as 0. None is further than `reach`."""
        span = self.span(None, high)
        pairs = zip(self.positions[span].tolist(), self.weights[span].tolist(), strict=True)
        terms = [position * weight for position, weight in pairs]
        if self.total:
            return Exact(Fraction(sum(terms), self.total))
        error = (self.relative + 4 * ROUNDING) * fsum(map(abs, terms)) + self.missing * reach
        return Estimate(fsum(terms), error * 1.01)

    def span(self, low: int | None, high: int | None) -> slice:
        """The slice of positions at `low` or above, and below `high`. None is no bound."""
        start = 0 if low is None else np.count_nonzero(self.positions < low)
        return slice(start, None if high is None else np.count_nonzero(self.positions < high))

    def percentiles(self, shares: Iterable[Fraction]) -> list[Figure]:
        """For each share, the lowest position that so much of the chance is at or below.

        It is exact unless the error leaves it in doubt.
        """
        below = np.cumsum(self.weights)
        if self.total:
            needed = (ceil(share * self.total) for share in shares)
            return [Fraction(int(self.positions[bisect_left(below, ways)])) for ways in needed]
        doubt = self.relative + self.missing + (len(below) + 4) * ROUNDING
        found: list[Figure] = []
        for share in shares:
            indices = np.searchsorted(below, [float(share) - doubt, float(share) + doubt])
            low, high = (int(self.positions[index]) for index in indices)
            error = (high - low) / 2 + 4 * ROUNDING * (abs(low) + abs(high))
            found.append(Fraction(low) if low == high else Estimate((low + high) / 2, error))
        return found

    def as_floats(self) -> Floats:
        """The chance of each position."""
        return np.asarray(self.weights / self.total if self.total else self.weights, dtype=float)


def merge_segments(segments: Iterable[Segment]) -> tuple[NDArray[Any], NDArray[Any]]:
    """The positions in these segments, in order, and the sum of the weights on each."""
    positions, weights = [], []
    for first, stride, segment in segments:
        held = np.flatnonzero(segment)
        is_huge = abs(first) + stride * len(segment) >= 2**62
        positions.append(first + stride * held.astype(object if is_huge else np.int64))
        weights.append(segment[held])
    indices, order = np.unique(np.concatenate(positions), return_inverse=True)
    sums = np.zeros(len(indices), dtype=weights[0].dtype)
    np.add.at(sums, order, np.concatenate(weights))
    return indices, sums


def percentiles(ending: Distribution, unit: Fraction) -> dict[int, Figure]:
    """The result in money, at each of the usual percentiles."""
    results = ending.percentiles(Fraction(percent, 100) for percent in PERCENTILES)
    return {percent: scaled(x, unit) for percent, x in zip(PERCENTILES, results, strict=True)}


@dataclass(frozen=True, slots=True)
class ResultBar:
    """The chance of ending with a result in one range."""

    kind: Literal["ruin", "played", "goal"]
    low: float  # the results that it holds, in money, both ends included
    high: float
    chance: float


def bars(walk: Walk, ending: Distribution) -> tuple[ResultBar, ...]:
    """One bar for ruin, one for the goal, and bars of equal width between. Far tails are cut."""
    chances, unit = ending.as_floats(), float(walk.unit)
    found = []
    if walk.floor is not None:
        found += _barrier_bar("ruin", ending, ending.span(None, walk.floor), unit)
    played = ending.span(walk.floor, walk.goal)
    below = np.cumsum(chances[played])
    if len(below) and below[-1] > _TAIL:
        start, stop = np.searchsorted(below, np.array([_TAIL, 1 - _TAIL]) * below[-1])
        positions = ending.positions[played][start : stop + 1]
        offsets = positions - positions[0]
        # A bar holds a whole number of the results that can occur, so that no bar is too tall.
        grain = gcd(*np.unique(np.diff(positions)).tolist()) or 1
        width = divide_up(int(offsets[-1]) // grain + 1, _BARS) * grain
        sums = np.bincount((offsets // width).astype(int), chances[played][start : stop + 1])
        for n in np.flatnonzero(sums).tolist():
            low = int(positions[0]) + n * width
            found.append(
                ResultBar("played", low * unit, (low + width - grain) * unit, float(sums[n]))
            )
    if walk.goal is not None:
        found += _barrier_bar("goal", ending, ending.span(walk.goal, None), unit)
    return tuple(found)


def _barrier_bar(
    kind: Literal["ruin", "goal"], ending: Distribution, span: slice, unit: float
) -> list[ResultBar]:
    positions, chance = ending.positions[span], float(ending.as_floats()[span].sum())
    if not len(positions):
        return []
    return [ResultBar(kind, int(positions[0]) * unit, int(positions[-1]) * unit, chance)]
