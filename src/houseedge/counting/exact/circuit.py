"""A polynomial as a short list of steps, which share whatever its terms have in common.

Terms that start with one pile are summed before they are multiplied by it, as in Horner's rule:

    value = (pile - cards already taken from it) * (the rest of those terms) + (the other terms)

Equal steps are made once. A wager that treats suits or ranks alike repeats itself so often that
this leaves few: Perfect Pair's thousands of terms take some hundreds of steps.
"""

from fractions import Fraction
from functools import lru_cache
from math import perm
from typing import NamedTuple

import numpy as np

from houseedge.counting.exact.polynomial import Polynomial
from houseedge.wager.arrays import Array


class Circuit(NamedTuple):
    """A polynomial as an arithmetic circuit.

    Its values are numbered: first the constants, then each step's. The last is the whole sum.
    """

    constants: list[int]
    steps: list[tuple[int, int, int, int]]  # a pile, the cards taken, and two earlier values


@lru_cache(maxsize=16)
def circuit(polynomial: Polynomial) -> Circuit:
    """The steps that find the sum of coefficient times ways."""
    # With the piles of one suit first, what follows them is the same for each suit.
    late = np.int16(polynomial.ranks * polynomial.stride)
    is_whole = polynomial.piles % polynomial.stride == polynomial.stride - 1
    keys = np.sort(polynomial.piles + late * is_whole, axis=0)
    order = np.lexsort(keys[::-1])[
        ::-1
    ]  # sums that end alike are commoner than those that start so
    piles, numbers = keys[:, order] % late, polynomial.coefficients[order]
    constants = {number: n for n, number in enumerate(dict.fromkeys([0, *numbers]))}
    values = [constants[number] for number in numbers]
    steps: dict[tuple[int, int, int, int], int] = {}
    # The terms are in order, so those that start alike are neighbours. Each pass folds one factor.
    while len(piles):
        earlier, last = piles[:-1], piles[-1]
        taken = polynomial.takes_from(earlier, last).sum(axis=0)
        ends = np.ones(len(last), np.bool_)
        ends[:-1] = (earlier[:, 1:] != earlier[:, :-1]).any(axis=0)
        sums, total = [], 0
        factors = zip(last.tolist(), taken.tolist(), values, ends.tolist(), strict=True)
        for pile, out, rest, is_end in factors:
            total = steps.setdefault((pile, out, rest, total), len(constants) + len(steps))
            if is_end:
                sums.append(total)
                total = 0
        piles, values = earlier[:, ends], sums
    return Circuit(list(constants), list(steps))


@lru_cache(maxsize=16)
def in_few_places(polynomial: Polynomial) -> Array:
    """The steps, each with the place for its value last, so that the values stay in the cache.

    A step is made just before it is first needed, and its place is free after its last use.
    """
    constants, steps = circuit(polynomial)
    first, order = len(constants), dict[int, None]()
    waiting = [first + len(steps) - 1] if steps else []
    while waiting:
        needs = [n for n in steps[waiting[-1] - first][2:] if n >= first and n not in order]
        if needs:
            waiting.append(needs[-1])
        else:
            order[waiting.pop()] = None
    last_use = {value: n for n in order for value in steps[n - first][2:]}
    places, free, placed = {n: n for n in range(first)}, list[int](), []
    for n in order:
        pile, out, *values = steps[n - first]
        read = [places[value] for value in values]
        free += [places.pop(x) for x in set(values) if x >= first and last_use[x] == n]
        places[n] = free.pop() if free else len(places)
        placed.append((pile, out, *read, places[n]))
    return np.array(placed, np.uint32).reshape(-1, 5)


@lru_cache(maxsize=16)
def without_each(polynomial: Polynomial, counts: tuple[int, ...]) -> list[Fraction | None]:
    """The exact value on a shoe, and then on it less one card of each kind that it holds."""
    constants, steps = circuit(polynomial)
    shoes = np.array(counts) - np.eye(len(counts) + 1, len(counts), -1, np.int64)
    # Kinds that the same piles hold give the same shoe.
    piles, places = np.unique(
        polynomial.members(len(counts)) @ shoes.T, axis=1, return_inverse=True
    )
    left = [[pile - out for out in range(polynomial.degree)] for pile in piles.astype(object)]
    values: list[Array] = [np.full(piles.shape[1], number, object) for number in constants]
    for pile, out, rest, others in steps:
        values.append(left[pile][out] * values[rest] + values[others])
    ways = [polynomial.scale * perm(size, polynomial.degree) for size in shoes.sum(axis=1).tolist()]
    return [
        polynomial.floor + Fraction(total, whole) if shoe.min() >= 0 else None
        for total, whole, shoe in zip(values[-1][places.ravel()], ways, shoes, strict=True)
    ]
