"""A polynomial laid out so that each term costs the kernel one multiply-add.

The kinds of card are split into a low half and a high half, and a term is a product of one factor
from each. The half with fewer cards is the term's column, and the other its row. Terms in one row
are summed first and multiplied by the row once. A row is kept as its two quarters, which keeps the
table of factors small enough for the processor's cache.

Rows go four to a tile, so that each column that is loaded serves four terms. A tile lists only the
columns that it needs.
"""

from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from houseedge.counting.exact.polynomial import Polynomial
from houseedge.wager.arrays import Array

ROWS = 4  # in a tile; `kernels.evaluate` names an accumulator for each

Cards = tuple[int, ...]  # kinds, in rising order; stands for the ways to deal them in that order
Row = tuple[Cards, Cards]


class Tiles(NamedTuple):
    """Factor 0 is one, the next are the counts by kind, and `steps` makes the rest."""

    kinds: int
    degree: int
    floor: float
    steps: Array  # an earlier factor, the factor that is a count, and how many of those are out
    rows: Array  # by tile: two factors for each of its rows
    ends: Array  # by tile: where its columns end
    columns: Array  # factors
    coefficients: Array  # `ROWS` for each of `columns`


@lru_cache(maxsize=16)
def tiles(polynomial: Polynomial) -> Tiles:
    """A polynomial without suits, as the tables that `kernels.evaluate` reads."""
    kinds = polynomial.ranks
    terms: dict[Row, dict[Cards, float]] = defaultdict(dict)
    for cards, coefficient in zip(
        polynomial.piles.T.tolist(), polynomial.coefficients, strict=True
    ):
        row, column = _split(cards, kinds)
        terms[row][column] = coefficient / polynomial.scale

    factors = _Factors(kinds)
    rows, ends, columns, coefficients = [], [], list[int](), list[float]()
    for tile in _gather(terms):
        padding = ROWS - len(tile)
        rows.append([factors.place(part) for row in tile for part in row] + [0, 0] * padding)
        for column in sorted({column for row in tile for column in terms[row]}):
            columns.append(factors.place(column))
            coefficients += [terms[row].get(column, 0.0) for row in tile] + [0.0] * padding
        ends.append(len(columns))
    return Tiles(
        kinds,
        polynomial.degree,
        float(polynomial.floor),
        np.array(factors.steps, np.uint32).reshape(-1, 3),
        np.array(rows, np.uint32).reshape(-1, 2 * ROWS),
        np.array(ends, np.uint32),
        np.array(columns, np.uint32),
        np.array(coefficients, np.float64).reshape(-1, ROWS),
    )


def _split(cards: list[int], kinds: int) -> tuple[Row, Cards]:
    """A term's row and column.

    >>> _split([0, 0, 3, 4, 7, 9], 10)
    (((0, 0), (3, 4)), (7, 9))
    """
    quarters: list[Cards] = [(), (), (), ()]
    for card in cards:
        quarters[(4 * card + 3) // kinds] += (card,)
    fewer, more = sorted([quarters[:2], quarters[2:]], key=lambda half: len(half[0] + half[1]))
    if any(fewer):
        return (more[0], more[1]), fewer[0] + fewer[1]
    # All are in one half. Its quarters take the halves' place, or each row would be one term.
    return (min(more, key=len), ()), max(reversed(more), key=len)


def _gather(terms: dict[Row, dict[Cards, float]]) -> list[list[Row]]:
    """Rows in tiles, each with the rows that add the fewest columns to it."""
    bits: dict[Cards, int] = {}
    needs = {
        row: sum(1 << bits.setdefault(column, len(bits)) for column in terms[row])
        for row in sorted(terms, key=lambda row: -len(terms[row]))
    }
    gathered = []
    while needs:
        tile = [next(iter(needs))]  # the longest row that is left
        columns = needs.pop(tile[0])
        while needs and len(tile) < ROWS:
            tile.append(min(needs, key=lambda row: (needs[row] ^ columns).bit_count()))
            columns |= needs.pop(tile[-1])
        gathered.append(tile)
    return gathered


class _Factors:
    """The table of factors. Each is an earlier one times the number left of one more card."""

    def __init__(self, kinds: int) -> None:
        self._places: dict[Cards, int] = {(): 0} | {(kind,): 1 + kind for kind in range(kinds)}
        self.steps: list[tuple[int, int, int]] = []

    def place(self, cards: Cards) -> int:
        if cards not in self._places:
            before, last = cards[:-1], cards[-1]
            self.steps.append((self.place(before), 1 + last, before.count(last)))
            self._places[cards] = len(self._places)
        return self._places[cards]
