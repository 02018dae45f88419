"""Flat bets until ruin or the goal, however long that takes: the gambler's ruin problem.

The mean visits to each position add up to the session's length, and those from which a step can
pass a barrier give its results.

Visits in floating point are checked afterwards. If their residuals are r, they are the exact answer
for a starting distribution that is off by r. So no chance is wrong by more than Σ|r|, and the mean
length is wrong by no more than that times the longest mean length from any position.
"""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from math import fsum, inf
from typing import Any

import numpy as np
from numpy.typing import NDArray

from houseedge.approximate import ROUNDING, Estimate, scaled
from houseedge.bankroll.walks.distribution import Distribution, Floats, Segment, merge_segments
from houseedge.bankroll.walks.walk import NEGLIGIBLE, Walk
from houseedge.bankroll.walks.work import MAX_CELLS, WorkMeter
from houseedge.errors import LimitError
from houseedge.figures import Exact
from houseedge.markov import toeplitz

MAX_ERROR = 1e-4

_POSITION_WORK = 50_000  # the overhead of one position's calls to NumPy
_MAX_FACTORS = 50_000_000  # numbers that elimination may store


def size(walk: Walk) -> int:
    """The number of positions in play. A walk lacks a barrier only on a side that it never goes."""
    return (walk.goal or 1) - (walk.floor or 0)


def work(walk: Walk, exact: bool) -> float:
    """An estimate of the work, which is infinite if the solver would store too many numbers."""
    positions = size(walk)
    down, up = toeplitz.bandwidths(walk.steps, positions)
    exits = sum(min(abs(step), positions) for step in walk.steps)
    if positions * min(down, up) > _MAX_FACTORS or exits > MAX_CELLS:
        return inf
    cell = 2000 * (1 + (bits(walk) / 1500) ** 1.5) if exact else 8
    return positions * (_POSITION_WORK + (down + up) * cell)


def bits(walk: Walk) -> int:
    """The most bits that a numerator or denominator of the exact answer can have."""
    return size(walk) * walk.without_pushes().denominator.bit_length()


def exact_ending(walk: Walk, meter: WorkMeter) -> Distribution:
    """Where the walk ends, in fractions."""
    moving = walk.without_pushes()
    moves = zip(moving.steps, moving.chances, strict=True)
    ways = {step: int(chance * moving.denominator) for step, chance in moves}
    visits, denominator = toeplitz.exact_visits(
        ways, size(walk), -(walk.floor or 0), _reporter(walk, meter)
    )
    return Distribution(
        *merge_segments(_exits(walk, ways, np.array(visits, dtype=object))),
        bets=Exact(Fraction(sum(visits), denominator) / (1 - walk.push)),
        total=denominator * moving.denominator,
    )


def ending(walk: Walk, meter: WorkMeter) -> Distribution:
    """Where the walk ends, in floating point."""
    moving, positions = walk.without_pushes(), size(walk)
    chances = dict(zip(moving.steps, moving.floats, strict=True))
    # A Toeplitz matrix reversed is its transpose, so a start at every position gives, in reverse,
    # the mean length from each.
    starts = np.stack([np.zeros(positions), np.ones(positions)])
    starts[0, -(walk.floor or 0)] = 1
    solved = np.maximum(toeplitz.float_visits(chances, starts, _reporter(walk, meter)), 0)
    (visits, lengths), residuals = solved, toeplitz.residuals(chances, starts, solved)
    fix = "Bet more, or give a number of $bets."
    missing, length = checked_length(visits, residuals[0], lengths, residuals[1], fix)
    return Distribution(
        *merge_segments(_exits(walk, chances, visits)),
        bets=scaled(length, 1 / (1 - walk.push)),
        relative=(len(chances) + 2) * ROUNDING,
        missing=missing,
    )


def checked_length(
    visits: Floats, visit_residuals: Floats, lengths: Floats, length_residuals: Floats, fix: str
) -> tuple[float, Estimate]:
    """The bound on the error of any chance, and the mean length, as argued above.

    `lengths` are the mean lengths from each position. If their largest residual is e, the true ones
    are at most 1 / (1 - e) times as long.
    """
    missing, residual = fsum(visit_residuals) + NEGLIGIBLE, float(length_residuals.max())
    if not max(missing, residual) < MAX_ERROR:
        cause = f"this session is so long that its error would pass the limit of {MAX_ERROR}."
        raise LimitError(cause, fix=fix)
    length = fsum(visits)
    error = missing * float(lengths.max()) / (1 - residual) + ROUNDING * length
    return missing, Estimate(length, error)


def _reporter(walk: Walk, meter: WorkMeter) -> toeplitz.Report:
    positions = size(walk)
    each = _POSITION_WORK + 8 * sum(toeplitz.bandwidths(walk.steps, positions))
    return lambda done: meter.spend(each, done, positions)


def _exits(walk: Walk, weights: Mapping[int, Any], visits: NDArray[Any]) -> Iterator[Segment]:
    """For each step, the weight that it carries past a barrier."""
    for step, weight in weights.items():
        start = max(0, len(visits) - step) if step > 0 else 0
        leaving = visits[start:] if step > 0 else visits[: min(-step, len(visits))]
        yield (walk.floor or 0) + start + step, 1, leaving * weight
