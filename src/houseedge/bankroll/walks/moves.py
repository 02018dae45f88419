"""A walk whose steps depend on where it stands, solved in floats.

Both a policy's worth and its visits solve x = given + M x, where M holds the chances of moving.
Long steps end play soon, so that repeating the equation settles quickly. Short steps make M a
narrow band, which is cheap to eliminate. So it is repeated for as long as elimination would take,
and is then eliminated. No answer from here is trusted until `misses` has checked it.
"""

from math import inf
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from houseedge.approximate import ROUNDING
from houseedge.bankroll.walks.ending import Floats
from houseedge.bankroll.walks.work import Effort

Positions = NDArray[np.int64]

_SETTLED = 1e-14  # of the largest value
_CALL = 20_000  # the work of one repeat, whatever its size
_LEAST_BLOCK = 48
_MAX_FACTORS = 30_000_000


class Moves(NamedTuple):
    """The entries of M: each chance, with its row and its column."""

    rows: Positions
    columns: Positions
    chances: Floats

    def reversed(self) -> "Moves":
        """With rows and columns swapped."""
        return Moves(self.columns, self.rows, self.chances)

    def times(self, values: Floats) -> Floats:
        """The product M x."""
        return np.bincount(self.rows, self.chances * values[self.columns], len(values)).astype(
            float
        )

    def misses(self, given: Floats, solved: Floats) -> Floats:
        """By how much each equation is missed at most, where no number is below 0."""
        arrivals, terms = given + self.times(solved), np.bincount(self.rows, None, len(given))
        return np.asarray(np.abs(arrivals - solved) * 1.01 + (terms + 3) * ROUNDING * arrivals)

    def solve(self, given: Floats, guess: Floats, effort: Effort) -> Floats:
        """The solution x, from a first guess at it."""
        block = int(np.abs(self.rows - self.columns).max(initial=_LEAST_BLOCK))
        left = len(given) * (block**2 / 4 + 3000) if len(given) * block <= _MAX_FACTORS else inf
        repeat = 8 * (len(self.rows) + len(given)) + _CALL
        while (left := left - repeat) > 0:
            effort.spend(repeat, 0, None)
            guess, last = given + self.times(guess), guess
            if np.abs(guess - last).max() <= _SETTLED * np.abs(guess).max():
                return guess
        return self._eliminated(given, block, effort)

    def _eliminated(self, given: Floats, size: int, effort: Effort) -> Floats:
        """No move passes over a block, so each block is put in terms of the next, and back."""
        order = np.argsort(self.rows, kind="stable")
        rows, columns, chances = self.rows[order], self.columns[order], self.chances[order]
        blocks = np.append(given, np.zeros(-len(given) % size)).reshape(-1, size)
        edges = np.searchsorted(rows, size * np.arange(len(blocks) + 1))
        reduced = [np.zeros((size, size + 1))]  # a block's multiples of the next, then a constant
        for n, constant in enumerate(blocks):
            effort.spend(size * (size**2 // 4 + 3000), 0, None)
            own, band = slice(edges[n], edges[n + 1]), np.zeros((size, 3 * size))
            np.add.at(band, (rows[own] - n * size, columns[own] - (n - 1) * size), chances[own])
            before, within, after = np.hsplit(band, 3)
            carried = before @ reduced[-1]
            known = np.column_stack([after, constant + carried[:, -1]])
            reduced.append(np.linalg.solve(np.eye(size) - within - carried[:, :-1], known))
        solved = [np.zeros(size)]
        for each in reduced[:0:-1]:
            solved.append(each[:, :-1] @ solved[-1] + each[:, -1])
        return np.concatenate(solved[::-1])[: len(given)]
