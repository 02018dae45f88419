"""Play until ruin or the goal, however long that takes.

The mean number of visits v to each position solves  v[i] - Σ chance(s) × v[i - s] = [i is 0].
The visits add up to the session's length, and those next to a barrier give its results.

Floats are checked afterwards. If they miss the equations by r, they are the exact answer for a
start that is off by r, so no chance is wrong by more than Σ|r|.
"""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from math import fsum, inf, lcm
from typing import Any

import numpy as np
from numpy.typing import NDArray

from houseedge.approximate import ROUNDING, Bounded, scaled
from houseedge.bankroll.walks.ending import Ending, Floats, Stretch, gathered
from houseedge.bankroll.walks.walk import NEGLIGIBLE, Walk
from houseedge.bankroll.walks.work import MAX_CELLS, Effort
from houseedge.errors import LimitError
from houseedge.figures import Exact

_CALL = 50_000  # the work of calling NumPy for one position
_MAX_FACTORS = 50_000_000
MAX_DOUBT = 1e-4


def size(walk: Walk) -> int:
    """The positions in play. A walk lacks a barrier only where it cannot go."""
    return (walk.goal or 1) - (walk.floor or 0)


def _reaches(steps: tuple[int, ...], positions: int) -> tuple[int, int]:
    """The longest steps down and up that can stay in play."""
    inside = [0, *(step for step in steps if abs(step) < positions)]
    return max(1, -min(inside)), max(1, *inside)


def work(walk: Walk, exact: bool) -> float:
    """About the work of a solve; infinite if it would hold too many numbers."""
    positions = size(walk)
    down, up = _reaches(walk.steps, positions)
    ends = sum(min(abs(step), positions) for step in walk.steps)
    if positions * min(down, up) > _MAX_FACTORS or ends > MAX_CELLS:
        return inf
    cell = 2000 * (1 + (bits(walk) / 1500) ** 1.5) if exact else 8
    return positions * (_CALL + (down + up) * cell)


def bits(walk: Walk) -> int:
    """The most that the exact answer's terms can have."""
    return size(walk) * walk.without_pushes().denominator.bit_length()


def exact_ending(walk: Walk, effort: Effort) -> Ending:
    """Where the walk ends, in fractions."""
    from flint import fmpq

    moving, start = walk.without_pushes(), np.array([[fmpq(0)] * size(walk)], dtype=object)
    start[0, -(walk.floor or 0)] = fmpq(1)
    chances = dict(zip(moving.steps, moving.chances, strict=True))
    solved = _solve({s: fmpq(*p.as_integer_ratio()) for s, p in chances.items()}, start, effort)[0]
    bottom = lcm(*(int(visit.q) for visit in solved))
    visits = np.array([int(visit.p) * (bottom // int(visit.q)) for visit in solved], dtype=object)
    weights = {step: int(chance * moving.denominator) for step, chance in chances.items()}
    return Ending(
        *gathered(_exits(walk, weights, visits)),
        bets=Exact(Fraction(visits.sum(), bottom) / (1 - walk.push)),
        total=bottom * moving.denominator,
    )


def ending(walk: Walk, effort: Effort) -> Ending:
    """Where the walk ends, in floats whose error is checked afterwards."""
    moving, positions = walk.without_pushes(), size(walk)
    chances = {s: float(p) for s, p in zip(moving.steps, moving.chances, strict=True)}
    # The second row finds the mean length from every start, which bounds the error of ours.
    starts = np.stack([np.zeros(positions), np.ones(positions)])
    starts[0, -(walk.floor or 0)] = 1
    solved = np.maximum(_solve(chances, starts, effort), 0)
    visits, lengths = solved
    misses = _misses(chances, starts, solved)
    missing, slip = fsum(misses[0]) + NEGLIGIBLE, float(misses[1].max())
    if not max(missing, slip) < MAX_DOUBT:
        raise LimitError(
            f"this session is so long that its error would pass the limit of {MAX_DOUBT}.",
            fix="Bet more, or give a number of $bets.",
        )
    length = fsum(visits)
    mean = Bounded(length, missing * float(lengths.max()) / (1 - slip) + ROUNDING * length)
    return Ending(
        *gathered(_exits(walk, chances, visits)),
        bets=scaled(mean, 1 / (1 - walk.push)),
        relative=(len(chances) + 2) * ROUNDING,
        missing=missing,
    )


def _misses(chances: Mapping[int, float], starts: Floats, solved: Floats) -> Floats:
    """By how much each equation is missed, at most: the rounding of this check is included."""
    arrivals, positions = starts.copy(), starts.shape[1]
    for step, chance in chances.items():
        if 0 < step < positions:
            arrivals[:, step:] += chance * solved[:, :-step]
        elif 0 < -step < positions:
            arrivals[:, :step] += chance * solved[:, -step:]
    return np.abs(arrivals - solved) * 1.01 + (len(chances) + 3) * ROUNDING * arrivals


def _exits(walk: Walk, chances: Mapping[int, Any], visits: NDArray[Any]) -> Iterator[Stretch]:
    for step, chance in chances.items():
        start = max(0, len(visits) - step) if step > 0 else 0
        leaving = visits[start:] if step > 0 else visits[: min(-step, len(visits))]
        yield (walk.floor or 0) + start + step, 1, leaving * chance


def _solve(chances: Mapping[int, Any], starts: NDArray[Any], effort: Effort) -> NDArray[Any]:
    """The visits for each row of starts, in the chances' own kind of number.

    The matrix is banded and constant along each diagonal, so Bareiss's recurrence gives each row
    of U and column of L from the last, in time that grows with the band, not its square.
    """
    positions = starts.shape[1]
    down, up = _reaches(tuple(chances), positions)
    if down > up:  # only U is stored, so let it be the narrower
        return _solve({-s: p for s, p in chances.items()}, starts[:, ::-1], effort)[:, ::-1]
    zero = starts[0, 0] * 0
    row, column = (
        np.array([zero + 1, *(zero - chances.get(way * n, 0) for n in range(1, band + 1))])
        for way, band in ((-1, down), (1, up))
    )
    # What is yet to be cleared, to the right of the diagonal and below it.
    right, below = np.append(row[1:], zero), np.append(column[1:], zero)
    upper = np.empty((positions, down + 1), dtype=starts.dtype)
    values = np.hstack([starts, np.full((len(starts), up), zero, dtype=starts.dtype)])
    for n in range(positions):
        effort.spend(_CALL + 8 * (down + up), n, positions)
        upper[n], pivot = row, row[0]
        values[:, n + 1 : n + 1 + up] -= values[:, n : n + 1] / pivot * column[1:]
        lower, higher = below[0] / pivot, right[0] / pivot
        row, right[:-1] = row - right * lower, right[1:] - row[1:] * higher
        column, below[:-1] = column - below * higher, below[1:] - column[1:] * lower
    values[:, positions:] = zero
    for n in reversed(range(positions)):
        values[:, n] = (values[:, n] - values[:, n + 1 : n + 1 + down] @ upper[n, 1:]) / upper[n, 0]
    return values[:, :positions]
