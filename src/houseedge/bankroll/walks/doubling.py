"""Many flat bets with no barrier, by repeated squaring: 2n bets are n bets convolved with n more.

Chances are whole numbers out of 2^62. A list of them is packed into one long integer, so that one
exact multiplication convolves two lists (Kronecker substitution). Each chance is then rounded down,
so the amount by which their total falls short of 1 bounds the error.
"""

from collections.abc import Collection
from fractions import Fraction
from math import inf

import numpy as np
from numpy.typing import NDArray

from houseedge.approximate import ROUNDING, bounded_chance
from houseedge.bankroll.walks.distribution import Distribution, merge_segments
from houseedge.bankroll.walks.walk import Walk, divide_up
from houseedge.bankroll.walks.work import MAX_CELLS, WorkMeter

BITS = 62
_CELL = 6000  # the work that one cell of the result takes, over all the doublings

Weights = NDArray[np.uint64]


def work(walk: Walk, bets: int, marks: Collection[int]) -> float:
    """An estimate of the work, which is infinite if this method cannot be used."""
    span = walk.steps[-1] - walk.steps[0]
    cells = max(walk.width(bets), span) / walk.stride + 1
    if not walk.is_free or cells > MAX_CELLS / 2:
        return inf
    return _CELL * sum(cells * (mark / bets) ** 0.5 + 30 for mark in {bets, *marks})


def ending(walk: Walk, bets: int, marks: Collection[int], meter: WorkMeter) -> Distribution:
    """Where a free walk is after `bets`, and the chance to be ahead at each mark."""
    stride, lowest = walk.stride, walk.steps[0]
    one = np.zeros((walk.steps[-1] - lowest) // stride + 1, dtype=np.uint64)
    for step, chance in zip(walk.steps, walk.chances, strict=True):
        one[(step - lowest) // stride] = int(chance * 2**BITS)
    known = {1: (lowest, one)}

    def after(n: int) -> tuple[int, Weights]:
        if n not in known:
            part = 1 if n % 2 else n // 2
            (first, left), (second, right) = after(part), after(n - part)
            meter.spend(_CELL // 4 * (len(left) + len(right)), max(known), bets)
            both = convolved(left, right)
            held = np.flatnonzero(both)
            known[n] = first + second + int(held[0]) * stride, both[held[0] : held[-1] + 1].copy()
        return known[n]

    def lacking(weights: Weights) -> float:
        return ((1 << BITS) - int(weights.sum())) / (1 << BITS) * (1 + 2 * ROUNDING)

    ahead = {}
    for mark in sorted(marks):
        first, weights = after(mark)
        chance = int(weights[max(0, divide_up(1 - first, stride)) :].sum()) / 2**BITS
        ahead[mark] = bounded_chance(chance, 2 * ROUNDING, lacking(weights))
    first, weights = after(bets)
    results = merge_segments([(first, stride, weights / 2.0**BITS)])
    return Distribution(*results, Fraction(bets), ahead, None, 2 * ROUNDING, lacking(weights))


def convolved(left: Weights, right: Weights) -> Weights:
    """The chances of the sum of two results, each rounded down."""
    from flint import fmpz

    def packed(weights: Weights) -> fmpz:
        slots = np.zeros((len(weights), 2), dtype="<u8")
        slots[:, 0] = weights
        return fmpz(int.from_bytes(slots.tobytes(), "little"))

    first = packed(left)
    product = int(first * (first if left is right else packed(right)))
    size = len(left) + len(right) - 1
    low, high = np.frombuffer(product.to_bytes(16 * size, "little"), "<u8").reshape(size, 2).T
    return np.asarray(high << np.uint64(64 - BITS) | low >> np.uint64(BITS))
