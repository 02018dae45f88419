"""A walk whose steps depend on where it stands, solved in floats.

Both a policy's worth and its visits solve x = given + M x, where M holds the chances of moving.
Long steps end play soon, so that repeating the equation settles quickly. Short steps make M a
narrow band, which is cheap to eliminate. So it is repeated for half as long as elimination would
take, and is then eliminated. No answer from here is trusted until `misses` has checked it.
"""

from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from houseedge.approximate import ROUNDING

Floats = NDArray[np.float64]
Positions = NDArray[np.int64]

MAX_SOLVE = 20_000_000_000  # operations; finding and following the best play takes many solves

_SETTLED = 1e-14  # of the largest value
_CALL = 20_000  # the work of one repeat, whatever its size
_MAX_DENSE = 600  # positions; so few are solved sooner than Numba is loaded
_BATCH = 50_000_000  # the work between two reports of progress
_MAX_FACTORS = 30_000_000


class Meter(Protocol):
    """Counts a solver's work, and may raise to stop it."""

    def spend(self, work: int, done: int, total: int | None) -> None: ...

    def refusal(self, cause: str) -> Exception: ...


class SparseMatrix(NamedTuple):
    """The entries of M: each chance, with its row and its column."""

    rows: Positions
    columns: Positions
    chances: Floats

    def reversed(self) -> "SparseMatrix":
        """With rows and columns swapped."""
        return SparseMatrix(self.columns, self.rows, self.chances)

    def times(self, values: Floats) -> Floats:
        """The product M x."""
        return np.bincount(self.rows, self.chances * values[self.columns], len(values)).astype(
            float
        )

    def misses(self, given: Floats, solved: Floats) -> Floats:
        """By how much each equation is missed at most, where no number is below 0."""
        arrivals, terms = given + self.times(solved), np.bincount(self.rows, None, len(given))
        return np.asarray(np.abs(arrivals - solved) * 1.01 + (terms + 3) * ROUNDING * arrivals)

    def solve(self, given: Floats, guess: Floats, effort: Meter) -> Floats:
        """The solution x, from a first guess at it."""
        size, jumps = len(given), self.columns - self.rows
        below, above = -int(jumps.min(initial=0)), int(jumps.max(initial=0))
        if above > below:  # only the band above the diagonal is stored, so let it be the narrower
            mirrored = SparseMatrix(size - 1 - self.rows, size - 1 - self.columns, self.chances)
            return mirrored.solve(given[::-1], guess[::-1], effort)[::-1]
        row_work = below * (above + 16) // 2 + 100
        can_eliminate = size * above <= _MAX_FACTORS and size * row_work <= MAX_SOLVE
        budget = size * row_work / 2 if can_eliminate else MAX_SOLVE
        if (settled := self._repeated(given, guess, budget, effort)) is not None:
            return settled
        if not can_eliminate:
            raise effort.refusal(f"one way to play passes the limit of {MAX_SOLVE:,} operations.")
        if size <= _MAX_DENSE:
            effort.spend(size**3 // 10, 0, None)
            matrix = np.eye(size)
            np.subtract.at(matrix, (self.rows, self.columns), self.chances)
            return np.linalg.solve(matrix, given).astype(float)
        return self._eliminated(given, below, above, row_work, effort)

    def _repeated(
        self, given: Floats, guess: Floats, budget: float, effort: Meter
    ) -> Floats | None:
        """By repeating the equation; None once it is plain that this will not settle in budget."""
        repeat, changes = 8 * (len(self.rows) + len(given)) + _CALL, []
        repeats = int(budget / repeat)
        for done in range(1, repeats + 1):
            effort.spend(repeat, 0, None)
            guess, last = given + self.times(guess), guess
            changes.append(change := float(np.abs(guess - last).max()))
            if change <= (wanted := _SETTLED * float(np.abs(guess).max())):
                return guess
            if done * repeat > MAX_SOLVE / 10:
                # The change falls geometrically in the end, at the rate of the last half.
                rate = min(1.0, change / changes[done // 2]) ** (2 / done)
                if change * rate ** (repeats - done) > wanted:
                    break
        return None

    def _eliminated(
        self, given: Floats, below: int, above: int, row_work: int, effort: Meter
    ) -> Floats:
        """By elimination, where no move goes further down than `below` or up than `above`."""
        from houseedge.markov.banded import eliminate, substitute

        size, order = len(given), np.argsort(self.rows, kind="stable")
        firsts = np.searchsorted(self.rows[order], np.arange(size + 1))
        matrix = firsts, self.columns[order], self.chances[order]
        row, upper, solved = np.zeros(below + 1 + above), np.zeros((size, above)), given.copy()
        batch = _BATCH // row_work + 1
        for start in range(0, size, batch):
            stop = min(start + batch, size)
            effort.spend((stop - start) * row_work, 0, None)
            eliminate(matrix, (start, stop), row, upper, solved)
        substitute(upper, solved)
        return solved
