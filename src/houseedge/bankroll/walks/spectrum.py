"""Many flat bets with no barrier, from the characteristic function of one.

The result of n bets lies in a window of L positions, but for a negligible chance. Its discrete
Fourier transform there is f(k)^n, where f is the transform of one bet, and the chance of any range
of results is a sum over the frequencies k. For large n nearly every f(k)^n is negligible. So only
the others are kept, and the work does not grow with the window, however fine the pays are.

They are found by bisection. |f| changes with the angle no faster than the mean distance of a step
from the median step, so its value at the middle of a block of frequencies can rule the block out.

Where even that is too much work, as for a few rounds of odd amounts, the frequencies above some H
are left out. With Vaaler's weights on the rest, a chance is then wrong by at most the sum of the
sizes of the terms over H + 1, which is Vaaler's inequality.
"""

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate
from math import ceil, floor, log, pi
from typing import Any

import numpy as np
from numpy.typing import NDArray

from houseedge.approximate import ROUNDING, Estimate, Figure
from houseedge.bankroll.walks.walk import NEGLIGIBLE, Walk, divide_up

MAX_WORK = 12_000_000  # frequencies times steps
_MAX_WINDOW = 2**63
_CUTOFF = 1e-16  # a frequency whose term is smaller than this is dropped


@dataclass(frozen=True, slots=True)
class Spectrum:
    """Where a free walk ends. It answers as a `Distribution` does, without listing the results."""

    first: int  # the lowest position of the window
    stride: int
    window: int  # a power of 2
    frequencies: NDArray[np.uint64]
    terms: NDArray[np.complex128]
    error: float  # of any chance

    def chance(self, low: int | None, high: int | None) -> Figure:
        """The chance of ending at `low` or above, and below `high`."""
        start = 0 if low is None else divide_up(low - self.first, self.stride)
        stop = self.window if high is None else divide_up(high - self.first, self.stride)
        return Estimate(min(max(self._below(stop) - self._below(start), 0), 1), 2 * self.error)

    def percentiles(self, shares: Iterable[Fraction]) -> list[Figure]:
        """For each share, the lowest position that so much of the chance is at or below."""
        found: list[Figure] = []
        for share in map(float, shares):
            low = high = self._reaching(share - self.error)
            if self._below(low + 1) < share + self.error:
                high = self._reaching(share + self.error)
            low, high = (self.first + self.stride * cell for cell in (low, high))
            error = (high - low) / 2 + 4 * ROUNDING * (abs(low) + abs(high))
            found.append(Fraction(low) if low == high else Estimate((low + high) / 2, error))
        return found

    def _reaching(self, share: float) -> int:
        low, high = 0, self.window - 1  # a range this long has no length in a 32-bit Python
        while low < high:
            middle = (low + high) // 2
            low, high = (middle + 1, high) if self._below(middle + 1) < share else (low, middle)
        return low

    def _below(self, cells: int) -> float:
        """The chance of the first so many cells of the window."""
        if not 0 < cells < self.window:
            return float(cells > 0)
        turned = _turns(self.frequencies, -cells, self.window)
        return cells / self.window + float(np.sum(self.terms * (1 - turned)).real)


def spectrum(
    walk: Walk, bets: int, limit: int = MAX_WORK, highest: int = _MAX_WINDOW
) -> Spectrum | None:
    """The results of so many bets, or None if finding the frequencies passes the limit on work.

    `highest` is the H above, and is a power of 2.
    """
    stride, lowest = walk.stride, bets * walk.steps[0]
    skipped = max(0, floor(-walk.reach(bets, -1) - lowest) // stride - 1)
    last = min(bets * walk.steps[-1], ceil(walk.reach(bets, 1)) + stride)
    first = lowest + skipped * stride
    window = 1 << max(1, (last - first) // stride).bit_length()
    median = walk.steps[bisect_left(list(accumulate(walk.chances)), Fraction(1, 2))]
    moves = [((s - median) // stride, p) for s, p in zip(walk.steps, walk.floats, strict=True)]
    slope = sum(abs(step) * chance for step, chance in moves) * 2 * pi / window
    if window > _MAX_WINDOW:
        return None
    width, least = min(window // 2, highest), _CUTOFF ** (1 / bets) - 1e-12
    blocks = np.ones(1, np.uint64)  # the first frequency of each; together they are 1 to `width`
    while True:
        if slope * (width // 2) < 1:  # no wider block could be ruled out
            limit -= len(blocks) * len(moves)
            if limit < 0:
                return None
            middles = blocks + np.uint64(width // 2)
            one = np.zeros(len(blocks), np.complex128)
            for step, chance in moves:
                one += chance * _turns(middles, step, window)
            kept = abs(one) + slope * (width // 2) >= max(least, _CUTOFF)
            blocks, one = blocks[kept], one[kept]
        if width == 1:
            break
        if 2 * len(blocks) * len(moves) > limit:
            return None
        width //= 2
        blocks = np.concatenate([blocks, blocks + np.uint64(width)])
    # A frequency stands for its mirror image too, unless it is its own.
    half = pi * blocks.astype(np.float64) / window
    weights = np.where(blocks == window // 2, 1, 2) / (2j * window * np.sin(half))
    left_out = 0.0
    if highest < window // 2:
        share = blocks.astype(np.float64) / (highest + 1)
        weights = (pi * share * (1 - share) / np.tan(pi * share) + share) / (1j * window * half)
        left_out = (1 + 2 * float(np.sum(abs(one) ** bets))) / (highest + 1)
    shift = _turns(blocks, (bets * median - first) // stride, window) * np.exp(1j * half)
    # Rounding changes f by a few units for each step, and f^n by n times that share of itself.
    sizes = 2 * abs(weights) * abs(one) ** (bets - 1)
    rounding = (bets * (len(moves) + 30) + 100) * ROUNDING * float(sizes.sum())
    error = left_out + rounding + _CUTOFF * (3 + log(window)) + 4 * NEGLIGIBLE
    terms = np.exp(bets * np.log(one)) * shift * weights
    return Spectrum(first, stride, window, blocks, terms, error)


def _turns(frequencies: NDArray[np.uint64], step: int, window: int) -> NDArray[Any]:
    """exp(2 pi i k step / L). The product may wrap around 2^64, which L divides."""
    cells = frequencies * np.uint64(step % window) & np.uint64(window - 1)
    return np.asarray(np.exp(cells.astype(np.float64) * (2j * pi / window)))
