"""Solving x = given + M x in floating point, where M is a sparse matrix of transition chances.

With M this gives the value of each state of an absorbing chain, and with M transposed its visits.
If the chain is absorbed soon, repeating the equation (Jacobi iteration) converges quickly. If its
steps are short, M is a narrow band, which is cheap to eliminate. So iteration is tried for half as
long as elimination would take. The caller must check the answer, as with `residuals`.
"""

from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from houseedge.approximate import ROUNDING
from houseedge.installed import CALL_IN_CELLS

Floats = NDArray[np.float64]
Positions = NDArray[np.int64]

MAX_SOLVE = 20_000_000_000  # operations; finding and following the best play takes many solves

_TOLERANCE = 1e-14  # iteration stops at a change of this share of the largest value
_CALL = 20_000  # the overhead of one iteration, whatever its size
_MAX_DENSE = 600  # positions; so few are solved sooner than Numba is loaded
_BATCH = 50_000_000  # the work between two reports of progress
_MAX_FACTORS = 30_000_000


class WorkCounter(Protocol):
    """Counts a solver's work, and may raise to stop it."""

    def spend(self, work: int, done: int, total: int | None) -> None: ...

    def refusal(self, cause: str) -> Exception: ...


class SparseMatrix(NamedTuple):
    """The entries of M, as the row, the column and the chance of each."""

    rows: Positions
    columns: Positions
    chances: Floats

    def transposed(self) -> "SparseMatrix":
        """The matrix with its rows and columns swapped."""
        return SparseMatrix(self.columns, self.rows, self.chances)

    def times(self, values: Floats) -> Floats:
        """The product M x."""
        rows = self.rows.astype(np.intp, copy=False)
        return np.bincount(rows, self.chances * values[self.columns], len(values)).astype(float)

    def residuals(self, given: Floats, solved: Floats) -> Floats:
        """A bound on how far each equation is missed, rounding included. No input is negative."""
        arrivals = given + self.times(solved)
        terms = np.bincount(self.rows.astype(np.intp, copy=False), None, len(given))
        return np.asarray(np.abs(arrivals - solved) * 1.01 + (terms + 3) * ROUNDING * arrivals)

    def solve(self, given: Floats, guess: Floats, meter: WorkCounter) -> Floats:
        """The solution x, from a first guess at it."""
        size, jumps = len(given), self.columns - self.rows
        below, above = -int(jumps.min(initial=0)), int(jumps.max(initial=0))
        if above > below:  # only the band above the diagonal is stored, so let it be the narrower
            mirrored = SparseMatrix(size - 1 - self.rows, size - 1 - self.columns, self.chances)
            return mirrored.solve(given[::-1], guess[::-1], meter)[::-1]
        row_work = below * (above + 16 + CALL_IN_CELLS) // 2 + 100 + 3 * CALL_IN_CELLS
        can_eliminate = size * above <= _MAX_FACTORS and size * row_work <= MAX_SOLVE
        budget = size * row_work / 2 if can_eliminate else MAX_SOLVE
        if (settled := self._iterated(given, guess, budget, meter)) is not None:
            return settled
        if not can_eliminate:
            raise meter.refusal(f"one way to play passes the limit of {MAX_SOLVE:,} operations.")
        if size <= _MAX_DENSE:
            meter.spend(size**3 // 10, 0, None)
            matrix = np.eye(size)
            np.subtract.at(matrix, (self.rows, self.columns), self.chances)
            return np.linalg.solve(matrix, given).astype(float)
        return self._eliminated(given, below, above, row_work, meter)

    def _iterated(
        self, given: Floats, guess: Floats, budget: float, meter: WorkCounter
    ) -> Floats | None:
        """The solution by iteration, or None if that will not converge within the budget."""
        repeat, changes = 8 * (len(self.rows) + len(given)) + _CALL, []
        repeats = int(budget / repeat)
        for done in range(1, repeats + 1):
            meter.spend(repeat, 0, None)
            guess, last = given + self.times(guess), guess
            changes.append(change := float(np.abs(guess - last).max()))
            if change <= (wanted := _TOLERANCE * float(np.abs(guess).max())):
                return guess
            if done * repeat > MAX_SOLVE / 10:
                # The change falls geometrically in the end, at the rate of the last half.
                rate = min(1.0, change / changes[done // 2]) ** (2 / done)
                if change * rate ** (repeats - done) > wanted:
                    break
        return None

    def _eliminated(
        self, given: Floats, below: int, above: int, row_work: int, meter: WorkCounter
    ) -> Floats:
        """The solution by elimination, for a band that is `below` and `above` the diagonal."""
        from houseedge.markov.banded import eliminate, substitute

        size, order = len(given), np.argsort(self.rows, kind="stable")
        firsts = np.searchsorted(self.rows[order], np.arange(size + 1))
        matrix = firsts, self.columns[order], self.chances[order]
        row, upper, solved = np.zeros(below + 1 + above), np.zeros((size, above)), given.copy()
        batch = _BATCH // row_work + 1
        for start in range(0, size, batch):
            stop = min(start + batch, size)
            meter.spend((stop - start) * row_work, 0, None)
            eliminate(matrix, (start, stop), row, upper, solved)
        substitute(upper, solved)
        return solved
