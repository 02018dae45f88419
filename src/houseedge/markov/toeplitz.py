"""The mean visits of a random walk to each position between two absorbing barriers.

The walk takes the same steps everywhere, so its visits v solve a banded Toeplitz system:

    v[i] - Σ chance(s) × v[i - s] = start[i],    where v is 0 outside the barriers.

That form lets both functions here take far less time than a general solver.
"""

from collections.abc import Callable, Iterable, Mapping

import numpy as np
from numpy.typing import NDArray

from houseedge.approximate import ROUNDING

Floats = NDArray[np.float64]
Report = Callable[[int], None]  # is told how many positions are done, and may raise to cancel


def bandwidths(steps: Iterable[int], positions: int) -> tuple[int, int]:
    """The longest steps down and up that can stay between the barriers. Each is at least 1."""
    inside = [0, *(step for step in steps if abs(step) < positions)]
    return max(1, -min(inside)), max(1, *inside)


def exact_visits(
    ways: Mapping[int, int], positions: int, start: int, report: Report
) -> tuple[list[int], int]:
    """The visits as numerators and a denominator, for a walk with these ways of each step.

    This is the shooting method. If the longest step down is d, equation i gives v[i + d] from the
    visits below it. So every visit is a linear function of the first d. The d visits just past the
    upper barrier must be 0, which is a system of only d equations.

    >>> exact_visits({-1: 1, 1: 1}, positions=3, start=1, report=lambda done: None)
    ([1, 2, 1], 1)
    """
    from flint import fmpq, fmpq_mat

    down, up = bandwidths(ways, positions)
    if down > up:  # the mirror image has fewer unknowns
        mirrored = {-step: n for step, n in ways.items()}
        numerators, denominator = exact_visits(mirrored, positions, positions - 1 - start, report)
        return numerators[::-1], denominator
    # Equation i, times the total ways, is Σ terms[k] × v[i + k] = total × start[i].
    total = sum(ways.values())
    terms = {-step: -n for step, n in ways.items() if abs(step) < positions}
    terms[0] = total + terms.get(0, 0)
    unknowns = max(terms)
    leading = fmpq(terms.pop(unknowns))
    # Row i has the coefficient in v[i] of each unknown, and then a constant.
    *rows, constant = (
        fmpq_mat([[int(i == k) for k in range(unknowns + 1)]]) for i in range(unknowns + 1)
    )
    for i in range(positions):
        report(i)
        row = constant * (total if i == start else 0)
        for k, term in terms.items():
            if i + k >= 0:
                row -= rows[i + k] * term
        rows.append(row / leading)
    beyond = [row.entries() for row in rows[positions:]]
    system = fmpq_mat([*beyond, constant.entries()])
    solution = system.solve(constant.transpose())
    functions = fmpq_mat([row.entries() for row in rows[:positions]])
    visits, common = (functions * solution).numer_denom()
    return [int(each) for each in visits.entries()], int(common)


def float_visits(chances: Mapping[int, float], starts: Floats, report: Report) -> Floats:
    """The visits for each row of `starts`. The caller must check them with `residuals`.

    This is Gaussian elimination by Bareiss's recurrence for a Toeplitz matrix. It finds each row of
    U and column of L from the last, in time that grows with the bandwidth and not with its square.
    """
    positions = starts.shape[1]
    down, up = bandwidths(chances, positions)
    if down > up:  # only U is stored, so let it be the narrower factor
        return float_visits({-s: p for s, p in chances.items()}, starts[:, ::-1], report)[:, ::-1]
    row, column = (
        np.array([1.0, *(-chances.get(way * n, 0.0) for n in range(1, band + 1))])
        for way, band in ((-1, down), (1, up))
    )
    # These are still to be cleared, to the right of the diagonal and below it.
    right, below = np.append(row[1:], 0.0), np.append(column[1:], 0.0)
    upper = np.empty((positions, down + 1))
    values = np.hstack([starts, np.zeros((len(starts), up))])
    for n in range(positions):
        report(n)
        upper[n], pivot = row, row[0]
        values[:, n + 1 : n + 1 + up] -= values[:, n : n + 1] / pivot * column[1:]
        lower, higher = below[0] / pivot, right[0] / pivot
        row, right[:-1] = row - right * lower, right[1:] - row[1:] * higher
        column, below[:-1] = column - below * higher, below[1:] - column[1:] * lower
    values[:, positions:] = 0
    for n in reversed(range(positions)):
        values[:, n] = (values[:, n] - values[:, n + 1 : n + 1 + down] @ upper[n, 1:]) / upper[n, 0]
    return values[:, :positions]


def residuals(chances: Mapping[int, float], starts: Floats, visits: Floats) -> Floats:
    """A bound on how far these visits miss each equation. It covers this check's own rounding."""
    arrivals, positions = starts.copy(), starts.shape[1]
    for step, chance in chances.items():
        if 0 < step < positions:
            arrivals[:, step:] += chance * visits[:, :-step]
        elif 0 < -step < positions:
            arrivals[:, :step] += chance * visits[:, -step:]
    return np.abs(arrivals - visits) * 1.01 + (len(chances) + 3) * ROUNDING * arrivals
