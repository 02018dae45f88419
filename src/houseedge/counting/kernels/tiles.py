"""A polynomial laid out so that each term costs the kernel one multiply-add.

The kinds of card are split into a low half and a high half, and a term is a product of one factor
from each: its row and its column. Terms in one row are summed first and multiplied by the row once.
Rows go five to a tile, so that each column that is loaded serves five terms. A tile lists only the
columns that it needs.

The half with fewer cards is the row, so that rows are few and long. With ten values, those of one,
two and three cards number 5, 15 and 35, and fill their tiles. A column of five cards is seldom
used twice, so it is not stored: it is the product of two shorter factors. That keeps the table of
factors small enough for the processor's cache.
"""

from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from houseedge.counting.exact.polynomial import Polynomial
from houseedge.wager.arrays import Array

ROWS = 5  # in a tile; `kernels.evaluate` names a sum for each
_STORED = 4  # cards in the longest column that is kept as one factor

Cards = tuple[int, ...]  # kinds, in rising order; stands for the ways to deal them in that order
Column = tuple[Cards, Cards]  # their product; the second is mostly empty


class Tiles(NamedTuple):
    """Factor 0 is one, the next are each count less 0, 1, 2 and so on; `steps` makes more."""

    kinds: int
    degree: int
    floor: float
    steps: Array  # two earlier factors, to be multiplied
    rows: Array  # by tile: the factor of each of its rows
    ends: Array  # by tile: where its columns of one factor end, and where those of two do
    columns: Array  # two factors each
    coefficients: Array  # `ROWS` for each of `columns`


@lru_cache(maxsize=16)
def tiles(polynomial: Polynomial) -> Tiles:
    """A polynomial without suits, as the tables that `kernels.evaluate` reads."""
    kinds, degree = polynomial.ranks, polynomial.degree
    terms: dict[Cards, dict[Column, float]] = defaultdict(dict)
    for cards, coefficient in zip(
        polynomial.piles.T.tolist(), polynomial.coefficients, strict=True
    ):
        row, column = _split(cards, kinds)
        terms[row][column] = coefficient / polynomial.scale

    parts = {part for own in terms.values() for column in own for part in column}
    places, steps = _factors({*terms, *parts}, kinds, degree)
    rows, ends, columns, coefficients = [], [], list[list[int]](), list[float]()
    for tile in _gather(terms):
        padding, needed = [0] * (ROWS - len(tile)), {x for row in tile for x in terms[row]}
        rows.append([places[row] for row in tile] + padding)
        for is_product in (False, True):
            for column in sorted(each for each in needed if bool(each[1]) == is_product):
                columns.append([places[part] for part in column])
                coefficients += [terms[row].get(column, 0.0) for row in tile] + padding
            ends.append(len(columns))
    return Tiles(
        kinds,
        degree,
        float(polynomial.floor),
        np.array(steps, np.uint32).reshape(-1, 2),
        np.array(rows, np.uint32).reshape(-1, ROWS),
        np.array(ends, np.uint32).reshape(-1, 2),
        np.array(columns, np.uint32).reshape(-1, 2),
        np.array(coefficients, np.float64).reshape(-1, ROWS),
    )


def _split(cards: list[int], kinds: int) -> tuple[Cards, Column]:
    """A term's row and column.

    >>> _split([0, 0, 3, 4, 7, 9], 10), _split([0, 0, 3, 4, 4, 9], 10)
    (((7, 9), ((0, 0, 3, 4), ())), ((9,), ((0, 0), (3, 4, 4))))
    """
    quarters: list[Cards] = [(), (), (), ()]
    for card in cards:
        quarters[(4 * card + 3) // kinds] += (card,)
    fewer, more = sorted([quarters[:2], quarters[2:]], key=lambda half: len(half[0] + half[1]))
    if any(fewer):
        return fewer[0] + fewer[1], _column(more[0] + more[1])
    # All are in one half. It is split in its turn, or they would all have one row to themselves.
    short, long = sorted(more, key=len)
    if not short:
        long, short = _column(long)
    return short, _column(long)


def _column(cards: Cards) -> Column:
    """The cards whole or, if they are many, cut between two kinds as evenly as can be."""
    cuts = [n for n in range(1, len(cards)) if cards[n - 1] != cards[n]]
    if len(cards) <= _STORED or not cuts:
        return cards, ()
    cut = min(cuts, key=lambda n: abs(2 * n - len(cards)))
    return cards[:cut], cards[cut:]


def _gather(terms: dict[Cards, dict[Column, float]]) -> list[list[Cards]]:
    """Rows in tiles, each with the rows that add the fewest columns to it."""
    bits: dict[Column, int] = {}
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


def _factors(
    needed: set[Cards], kinds: int, degree: int
) -> tuple[dict[Cards, int], list[tuple[int, int]]]:
    """Each factor's place, and the steps: each is an earlier factor times one more card's count."""

    def left(kind: int, out: int) -> int:
        return 1 + kind * degree + out

    places: dict[Cards, int] = {(): 0} | {(kind,): left(kind, 0) for kind in range(kinds)}
    longer = {cards[:n] for cards in needed for n in range(2, len(cards) + 1)}
    steps: list[tuple[int, int]] = []
    # The shortest come first, so that no step waits for the one just before it.
    for cards in sorted(longer, key=lambda cards: (len(cards), cards)):
        before, last = cards[:-1], cards[-1]
        places[cards] = 1 + kinds * degree + len(steps)
        steps.append((places[before], left(last, before.count(last))))
    return places, steps
