"""Many flat bets with no barrier, from the characteristic function of one.

The result of n bets lies in a window of L positions, but for a negligible chance. Its discrete
Fourier transform there is f(k)^n, where f is the transform of one bet; for bets of several kinds it
is the product of theirs. The chance of any range of results is a sum over the frequencies k. For
large n nearly every term is negligible. So only the others are kept, and the work does not grow
with the window, however fine the pays are.

They are found by bisection. |f| changes with the angle no faster than the mean distance of a step
from the commonest step, so its value in the middle of a block can rule the whole block out.

Where even that is too much work, as for a few rounds of odd amounts, the frequencies above some H
are left out. With Vaaler's weights on the rest, a chance is then wrong by at most the sum of the
sizes of the terms over H + 1, which is Vaaler's inequality.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from math import ceil, gcd, log, pi, sqrt
from operator import mul
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from houseedge.approximate import ROUNDING, Estimate, Figure
from houseedge.bankroll.walks.distribution import Floats
from houseedge.bankroll.walks.walk import NEGLIGIBLE, Walk, divide_up

MAX_WORK = 12_000_000  # frequencies times steps
MAX_STEP = 2**60
_MAX_WINDOW = 2**63
_TABLED = 2**18
_USUAL = 200  # frequencies; so many for each step are not counted as work
_TELLING = 200  # groups; the most bet are enough to rule out a block
_CHUNK = 2**14  # groups times frequencies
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


class BetGroups(NamedTuple):
    """Groups of flat bets whose results have the same chances, but not the same sizes."""

    steps: NDArray[np.int64]  # by group and result
    chances: Floats  # by result
    bets: NDArray[np.int64]  # by group


def spectrum(
    walk: Walk, bets: int, limit: int = MAX_WORK, highest: int = _MAX_WINDOW
) -> Spectrum | None:
    """The results of so many bets, or None if finding the frequencies passes the limit on work."""
    if max(-walk.steps[0], walk.steps[-1]) >= MAX_STEP:
        return None
    one = np.array([walk.steps], np.int64), np.array(walk.floats), np.array([bets], np.int64)
    return joint_spectrum([BetGroups(*one)], limit, highest)


def joint_spectrum(
    groups: Sequence[BetGroups], limit: int = MAX_WORK, highest: int = _MAX_WINDOW
) -> Spectrum | None:
    """Like `spectrum`, for the sum of all these bets. `highest` is H, and is a power of 2."""
    centre, moves = 0, []
    for steps, chances, bets in sorted(groups, key=lambda each: -each.bets.sum()):
        order, usual = np.argsort(-bets), steps[:, chances.argmax()]
        centre += _total(usual, bets)
        moves.append(BetGroups((steps - usual[:, None])[order], chances, bets[order]))
    stride = gcd(*(int(np.gcd.reduce(each.steps, axis=None)) for each in moves)) or 1
    moves = [each._replace(steps=each.steps // stride) for each in moves]
    below, above = _reach(moves, -1), _reach(moves, 1)
    window = 1 << max(1, below + above).bit_length()
    found = window <= _MAX_WINDOW and _frequencies(moves, window, min(window // 2, highest), limit)
    if not found:
        return None
    frequencies, transform, roughness = found
    # A frequency stands for its mirror image too, unless it is its own.
    half = pi * frequencies.astype(np.float64) / window
    weights = np.where(frequencies == window // 2, 1, 2) / (2j * window * np.sin(half))
    left_out = 0.0
    if highest < window // 2:
        share = frequencies.astype(np.float64) / (highest + 1)
        weights = (pi * share * (1 - share) / np.tan(pi * share) + share) / (1j * window * half)
        left_out = (1 + 2 * float(abs(transform).sum())) / (highest + 1)
    terms = transform * weights * _turns(frequencies, below, window) * np.exp(1j * half)
    rounding = 2 * ROUNDING * float(abs(terms) @ (roughness + 100))
    error = left_out + rounding + _CUTOFF * (3 + log(window)) + 4 * NEGLIGIBLE + 4 * ROUNDING
    return Spectrum(centre - below * stride, stride, window, frequencies, terms, error)


def _total(steps: NDArray[np.int64], bets: NDArray[np.int64]) -> int:
    return sum(map(mul, steps.tolist(), bets.tolist()))  # in Python's integers, which never wrap


def _reach(moves: Sequence[BetGroups], way: int) -> int:
    """How far the sum gets, up (1) or down (-1), but for a negligible chance (Chernoff's bound)."""
    furthest = sum(_total((way * each.steps).max(1), each.bets) for each in moves)
    sides = [(way * steps.astype(np.float64), chances, bets) for steps, chances, bets in moves]
    deviation = sqrt(sum(bets @ (x**2 @ p - (x @ p) ** 2).clip(0) for x, p, bets in sides)) or 1
    scale = max(deviation, *(x.max() for x, _, _ in sides))
    tilts, growth = np.geomspace(1 / scale, 40 / deviation, 16), np.zeros(16)
    for steps, chances, bets in sides:
        logs = np.log(chances.clip(1e-300)) + tilts[:, None, None] * steps
        growth += np.logaddexp.reduce(logs, axis=2) @ bets
    return max(0, min(furthest, ceil(np.min((growth - log(NEGLIGIBLE)) / tilts)) + 1))


def _frequencies(
    moves: Sequence[BetGroups], window: int, width: int, limit: int
) -> tuple[NDArray[np.uint64], NDArray[Any], Floats] | None:
    """The frequencies up to `width` that matter, the transform at each, and its relative error."""
    slopes = [abs(each.steps) @ each.chances * (2 * pi / window) for each in moves]
    limit += _USUAL * sum(each.steps.size for each in moves)
    blocks: NDArray[np.uint64] = np.ones(1, np.uint64)  # the first frequency of each
    # No wider block could be ruled out, and it costs little to start with a few hundred.
    while width > 1 and (slopes[0][0] * width >= 2 or len(blocks) < 256):
        if len(blocks) * moves[0].steps.shape[1] > limit:
            return None
        blocks, width = np.concatenate([blocks, blocks + np.uint64(width // 2)]), width // 2
    while True:
        bound, logs, roughness = np.zeros((3, len(blocks)))
        logs, used = logs.astype(np.complex128), 0
        for (steps, chances, bets), slope in zip(moves, slopes, strict=True):
            done = 0
            while done < len(bets) and len(blocks) and (width == 1 or used < _TELLING):
                some = slice(done, done := done + max(1, _CHUNK // len(blocks)))
                used += len(bets[some])
                if (limit := limit - steps[some].size * len(blocks)) < 0:
                    return None
                middles = blocks + np.uint64(width // 2)
                one = np.zeros((len(bets[some]), len(blocks)), np.complex128)
                for column, chance in zip(steps[some].T, chances.tolist(), strict=True):
                    one += chance * _turns(middles, column[:, None].astype(np.uint64), window)
                sizes = abs(one).clip(1e-200)
                most = sizes + slope[some, None] * (width // 2) + len(chances) * 4 * ROUNDING
                bound += bets[some] @ np.log(most.clip(max=1))
                if width == 1:
                    logs += bets[some] @ np.log(sizes) + 1j * (bets[some] @ np.angle(one))
                    roughness += bets[some] @ ((len(chances) + 30) / sizes)
                kept = bound >= log(_CUTOFF)
                blocks, bound = blocks[kept], bound[kept]
                logs, roughness = logs[kept], roughness[kept]
        if width == 1:
            return blocks, np.exp(logs), roughness
        blocks, width = np.concatenate([blocks, blocks + np.uint64(width // 2)]), width // 2


def _turns(frequencies: NDArray[np.uint64], step: Any, window: int) -> NDArray[Any]:
    """exp(2 pi i k step / L). The product may wrap around 2^64, which L divides."""
    step = np.uint64(step % window) if isinstance(step, int) else step
    cells = frequencies * step & np.uint64(window - 1)
    if window <= _TABLED:
        return np.asarray(_circle(window).take(cells.astype(np.intp)))
    return np.asarray(np.exp(cells.astype(np.float64) * (2j * pi / window)))


@cache
def _circle(window: int) -> NDArray[Any]:
    """Looking a turn up is ten times as fast as working it out."""
    return np.asarray(np.exp(np.arange(window, dtype=np.float64) * (2j * pi / window)))
