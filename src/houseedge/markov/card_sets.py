"""Sets of cards from a finite shoe, and the ways to deal one set after another.

With n cards of a kind, there are (n)_a = n (n - 1) ... ways to deal a of them, and (n)_(a+b) to
deal a and then b. Deal the two lots as if each had the full shoe, and take away, by inclusion and
exclusion, the deals in which they share some j cards:

    (n)_(a+b) = sum over j of (-1)^j (n)_j j! * [C(a, j) (n - j)_(a-j)] * [C(b, j) (n - j)_(b-j)]

Each bracket reads one lot only, and kinds multiply. So two long lists of sets are each turned into
their `overlaps` alone, and no set of one list need ever be paired with a set of the other.
"""

from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate
from math import comb, factorial, perm
from operator import mul

import numpy as np

from houseedge.wager.arrays import Array


def count_sets(stock: Sequence[int], most: int) -> list[int]:
    """How many sets of each size up to `most` this stock has.

    >>> count_sets([2, 1], 3)
    [1, 2, 2, 1]
    """
    by_size = [1] + [0] * most
    for cards in stock:
        below = [0, *accumulate(by_size)]
        by_size = [below[size + 1] - below[max(0, size - cards)] for size in range(most + 1)]
    return by_size


class CardSets:
    """Every set of at most `most` cards, in order of its key: the sum of its cards' strides.

    A round adds `per_round` cards to a set, and no key may carry, up to sets of `largest` cards.
    """

    def __init__(self, stock: Sequence[int], most: int, per_round: int, largest: int) -> None:
        self.stock, self.per_round = stock, per_round
        bases = [min(cards + per_round, largest) + 1 for cards in stock]
        *strides, limit = 1, *accumulate(bases, mul)
        self.strides = np.array(strides, np.int64 if limit < 2**63 else object)
        keys, sizes = np.zeros(1, self.strides.dtype), np.zeros(1, np.int16)
        copies = np.zeros((1, len(stock)), np.int16)  # by set and kind
        for kind, (cards, stride) in enumerate(zip(stock, strides, strict=True)):
            room = [np.flatnonzero(sizes <= most - n) for n in range(min(cards, most) + 1)]
            added = np.repeat(np.arange(len(room), dtype=np.int16), list(map(len, room)))
            rows = np.concatenate(room)
            keys = keys[rows] + added.astype(keys.dtype) * stride
            sizes, copies = sizes[rows] + added, copies[rows]
            copies[:, kind] = added
        self.keys, self._sizes, self._copies = keys, sizes, np.ascontiguousarray(copies.T)

    def find(self, keys: Array) -> tuple[Array, Array]:
        """Which of these keys are sets that the stock has, and the places of those."""
        places = np.searchsorted(self.keys, keys)
        found = self.keys.take(places, mode="clip") == keys
        return found, places[found]

    @cached_property
    def _moves(self) -> list[list[tuple[Array, Array, Array]]]:
        """By kind, as cards of it are left out: from which sets, to which, with what bracket."""
        moves, shared = [], np.zeros(len(self.keys), np.int16)
        for n, stride, copies in zip(self.stock, self.strides, self._copies, strict=True):
            top, of_kind = int(copies.max()), []
            shared += copies
            for out in range(1, top + 1):
                # No more cards can be shared than one round has.
                rows = np.flatnonzero((copies >= out) & (shared - out <= self.per_round))
                brackets = [comb(j + out, j) * perm(n - j, out) for j in range(top - out + 1)]
                smaller = np.searchsorted(self.keys, self.keys[rows] - out * stride)
                of_kind.append((rows, smaller, np.array(brackets, object)[copies[rows] - out]))
            moves.append(of_kind)
        return moves

    def overlaps(self, orders: Array) -> Array:
        """For each set j of up to a round's cards, the sum of each set's orders times bracket."""
        sums = orders.astype(object)
        for of_kind in self._moves:
            moved = [(smaller, sums[rows] * brackets) for rows, smaller, brackets in of_kind]
            for smaller, terms in moved:
                sums[smaller] += terms
        return sums[self._sizes <= self.per_round]

    def signs(self) -> Array:
        """For each set j, the factor in front of the brackets."""
        signs = np.ones(len(self.keys), object)
        for n, copies in zip(self.stock, self._copies, strict=True):
            factors = [(-1) ** j * perm(n, j) * factorial(j) for j in range(copies.max() + 1)]
            signs[copies > 0] *= np.array(factors, object)[copies[copies > 0]]
        return signs
