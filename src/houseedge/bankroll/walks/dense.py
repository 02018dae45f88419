"""A given number of flat bets, followed bet by bet over an array of positions, in floating point.

A push changes nothing. So the walk takes only the bets that are decided, which leaves its positions
far apart (39 twentieths for Banker), and the binomial distribution says how many of those there
were. A long walk takes many bets at once wherever nothing needs to be recorded between them.

Chances are only multiplied and added, never subtracted, so a figure that has passed through n
roundings has a relative error of at most n × ROUNDING. If the walk has k steps, the most roundings
that any figure passes through are:

    k + 1 a bet    to move: the step's chance as a float, one product and k - 1 sums
    k + 1 a bet    to be added to a result or a running total; in a leap, to be convolved
    1 a bet        for the remaining products, and 10 more at the end
    `widest`       for one sum over the positions
    12 a count     for the binomial: 5 for each ratio, 6 in the total that divides it, 1 to sum it

Chance that is left out is bounded separately, as `missing`. It is the chance trimmed from the ends
of the array, doubled to cover its own rounding, plus NEGLIGIBLE for underflow and the binomial's
tails. It can change a probability by no more than itself, and the mean number of bets by no more
than itself for each bet.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache
from math import inf, sqrt
from typing import NamedTuple

import numpy as np

from houseedge.approximate import ROUNDING, Estimate, Figure, bounded_chance
from houseedge.bankroll.walks.distribution import Distribution, Floats, Segment, merge_segments
from houseedge.bankroll.walks.walk import NEGLIGIBLE, Walk, divide_up
from houseedge.bankroll.walks.work import MAX_CELLS, WorkMeter, over_bets

_CALL = 6000  # the overhead of calling NumPy for one step, whatever the array's length
_LEAP = 64  # the fewest bets in a leap

_Part = tuple[int, Floats, float]  # a first position, chances a stride apart, and a factor for them


def work(walk: Walk, bets: int) -> float:
    """An estimate of the work, which is infinite if the arrays would be too large."""
    moving, rate = _decided(walk)
    low, high = _likely(bets, rate)
    span, stride = moving.steps[-1] - moving.steps[0], moving.stride
    if walk.floor is not None and walk.goal is not None:
        room = walk.goal - walk.floor
        span = min(span, room)
        moves = zip(moving.steps, moving.chances, strict=True)
        square = sum(min(abs(step), room) ** 2 * float(chance) for step, chance in moves)
        # Between two barriers, play is all but sure to be over after this many steps.
        high = int(min(high, 12 * (room + span) ** 2 / max(square, 1e-9) + 100))
    widest = max(moving.width(max(1, high >> n)) for n in range(0, 30, 2)) + span
    ends = 0 if walk.is_free else sum(min(abs(step), widest) for step in moving.steps)
    cells = (widest / stride + 1) * min(stride, max(1, high - low + 1))
    if cells + min(ends, high * len(moving.steps) * (widest / stride + 1)) > MAX_CELLS:
        return inf

    def one_bet(n: int) -> float:
        width = moving.width(n)
        return len(moving.steps) * ((width + span) / stride + _CALL) if width >= 0 else 0

    return over_bets(one_bet, high)


def ending(walk: Walk, bets: int, marks: Collection[int], meter: WorkMeter) -> Distribution:
    """Where the walk is after at most `bets`, and the chance to be ahead at each mark."""
    moving, rate = _decided(walk)
    fewest, most = _likely(bets, rate)
    exactly = _binomial(bets, rate)  # the chance that just so many bets are decided
    beyond = np.append(np.cumsum(exactly[::-1])[-2::-1], 0.0)  # the chance that more are
    live, results, leaps = _Live(moving), _Results(moving.stride), _Leaps(moving)
    leap_starts = leaps.starts([_likely(mark, rate) for mark in (*marks, bets)])
    played, won, made = 0.0, 0.0, 0
    ahead: list[float] = []  # by the number of decided bets
    while len(live.chances):
        meter.spend(len(moving.steps) * (len(live.chances) + _CALL), made, most)
        if leap_starts and made % leaps.bets == 0 and leap_starts[made // leaps.bets]:
            more_played, more_won = leaps.take(live)
            played, won, made = played + more_played, won + more_won, made + leaps.bets
            ahead += [np.nan] * leaps.bets  # no mark reads these
            continue
        behind = max(0, divide_up(1 - live.first, live.stride))
        in_front = live.chances[behind:].sum()
        ahead.append(won + in_front)
        if made >= fewest:
            results.add(live.first, live.chances * exactly[made - fewest])
        if made == most:
            break
        goes_on = beyond[made - fewest] if made >= fewest else 1.0
        played += goes_on * (in_front + live.chances[:behind].sum())
        for first, stopped in live.bet():
            results.add(first, stopped * goes_on)
            won += stopped.sum() if first > 0 else 0.0
        made += 1
    for first, stopped in leaps.stopped():
        results.add(first, stopped)
    # The sums over a leap's own bets and positions cost less than three more leaps would.
    counted = made + 3 * leaps.bets if leap_starts else made
    roundings = (2 * len(moving.steps) + 3) * counted + live.widest + 12 * len(exactly) + 10
    relative, missing = roundings * ROUNDING, 2 * live.dropped + NEGLIGIBLE
    history = np.array([*ahead, won])

    def ahead_after(mark: int) -> Figure:
        low, high = _likely(mark, rate)
        if low >= len(ahead):
            return bounded_chance(won, relative, missing)
        known = history.take(np.arange(low, high + 1), mode="clip")
        return bounded_chance(_binomial(mark, rate) @ known, relative, missing)

    mean = float(played / float(rate))
    return Distribution(
        *merge_segments(results.segments()),
        bets=Estimate(min(mean, bets), float(mean * relative + missing * bets / float(rate))),
        ahead_after={mark: ahead_after(mark) for mark in marks},
        relative=relative,
        missing=float(missing),
    )


class _Live:
    """The chance of being still in play at `first`, and at each stride above it."""

    def __init__(self, walk: Walk, first: int = 0) -> None:
        self._walk, self.stride = walk, walk.stride
        self._moves = list(zip(walk.steps, walk.floats, strict=True))
        self.first, self.chances = first, np.ones(1)
        self.dropped, self.widest = 0.0, 1
        self._untrimmed = self._trimmed_size = 0

    def in_play(self, down: int, up: int) -> tuple[int, int]:
        """The range of indices from which a move between `down` and `up` passes no barrier."""
        floor, goal, size = self._walk.floor, self._walk.goal, len(self.chances)
        start = 0 if floor is None else divide_up(floor - self.first - down, self.stride)
        stop = size if goal is None else divide_up(goal - self.first - up, self.stride)
        return min(size, max(0, start)), min(size, max(0, stop))

    def bet(self) -> list[tuple[int, Floats]]:
        """Make one bet, and return the chances that passed a barrier, with their first position."""
        old, stopped, staying = self.chances, [], []
        for step, chance in self._moves:
            first, (start, stop) = self.first + step, self.in_play(step, step)
            if start:
                stopped.append((first, old[:start] * chance))
            if stop < len(old):
                stopped.append((first + stop * self.stride, old[stop:] * chance))
            if start < stop:
                staying.append((first + start * self.stride, old[start:stop], chance))
        self.become(staying)
        return stopped

    def become(self, parts: Sequence[_Part]) -> None:
        """Replace the chances by the sum of these parts."""
        self.first = min([first for first, _, _ in parts], default=0)
        last = max([first + len(part) * self.stride for first, part, _ in parts], default=0)
        self.chances = np.zeros((last - self.first) // self.stride)
        for first, part, factor in parts:
            index = (first - self.first) // self.stride
            self.chances[index : index + len(part)] += part * factor
        self._untrimmed += 1
        self.widest = max(self.widest, len(self.chances))
        if self._untrimmed > 32 or len(self.chances) > 1.1 * self._trimmed_size + 100:
            self._trim()

    def _trim(self) -> None:
        held = np.flatnonzero(self.chances > NEGLIGIBLE)
        start, stop = (int(held[0]), int(held[-1]) + 1) if len(held) else (0, 0)
        self.dropped += self.chances[:start].sum() + self.chances[stop:].sum()
        self.first, self.chances = self.first + start * self.stride, self.chances[start:stop]
        self._untrimmed, self._trimmed_size = 0, stop - start


class _Leap(NamedTuple):
    """What the bets of one leap do to a chance of 1 at one position."""

    live: _Live
    stopped: list[tuple[int, Floats]]
    played: float  # the mean bets made
    won: float  # the chance of reaching the goal


class _Leaps:
    """Takes many bets at once, which spares most of the calls to NumPy.

    Where no barrier is within reach, a leap is one convolution. Each position that is nearer to a
    barrier is walked bet by bet just once, and the result is used again in every later leap. The
    same positions come up each time, because a leap is a whole number of strides in bets.
    """

    def __init__(self, walk: Walk) -> None:
        self._walk, self.bets = walk, walk.stride * divide_up(_LEAP, walk.stride)
        self._leap_from = cache(self._walked)
        self._used: dict[int, float] = defaultdict(float)  # the chance that leapt from each edge

    def starts(self, recorded: Sequence[tuple[int, int]]) -> list[bool]:
        """For each multiple of a leap, whether one may start there without entering a range of bets
        that must be recorded. The list is empty where leaps would not save time.
        """
        steps, last = self._walk.steps, max(high for _, high in recorded)
        # With steps that lie further apart, a leap's convolution costs more than its bets would.
        is_narrow = steps[-1] - steps[0] <= len(steps) * self._walk.stride
        if not is_narrow or last < self.bets**2:
            return []
        allowed = np.ones(last // self.bets + 1, np.bool_)
        for low, high in recorded:
            allowed[low // self.bets : high // self.bets + 1] = False
        return allowed.tolist()

    def take(self, live: _Live) -> tuple[float, float]:
        """Move `live` on by one leap. Return the mean bets made, and the chance of the goal."""
        steps, stride, chances = self._walk.steps, live.stride, live.chances
        start, stop = live.in_play(self.bets * min(steps[0], 0), self.bets * max(steps[-1], 0))
        parts: list[_Part] = []
        played = won = 0.0
        if start < stop:
            free, inside = self._leap_from(None).live, float(chances[start:stop].sum())
            moved = np.convolve(chances[start:stop], free.chances)
            parts.append((live.first + start * stride + free.first, moved, 1.0))
            played += inside * self.bets
            live.dropped += inside * free.dropped
        for index in (*range(start), *range(max(start, stop), len(chances))):
            position, chance = live.first + index * stride, chances.item(index)
            leap = self._leap_from(position)
            if len(leap.live.chances):
                parts.append((leap.live.first, leap.live.chances, chance))
            played, won = played + chance * leap.played, won + chance * leap.won
            live.dropped += chance * leap.live.dropped
            self._used[position] += chance
        live.become(parts)
        return played, won

    def stopped(self) -> Iterator[tuple[int, Floats]]:
        """The chances that passed a barrier during any leap, with their first positions."""
        for position, used in self._used.items():
            for first, chances in self._leap_from(position).stopped:
                yield first, chances * used

    def _walked(self, position: int | None) -> _Leap:
        """The leap from this position or, for None, from 0 with no barriers."""
        walk = replace(self._walk, floor=None, goal=None) if position is None else self._walk
        live, stopped, played = _Live(walk, position or 0), [], 0.0
        for _ in range(self.bets):
            played += float(live.chances.sum())
            stopped += live.bet()
        won = sum(float(chances.sum()) for first, chances in stopped if first > 0)
        return _Leap(live, stopped, played, won)


class _Results:
    """Chances by position, in one growing array for each remainder of the stride."""

    def __init__(self, stride: int) -> None:
        self._stride = stride
        self._segments: dict[tuple[int, int], tuple[int, Floats]] = {}

    def add(self, first: int, chances: Floats) -> None:
        """Add chances that start at this position, a stride apart."""
        index, remainder = divmod(first, self._stride)
        # Segments that lie far apart, such as a jackpot's, are kept apart.
        key = remainder, index // (MAX_CELLS // 16)
        start, held = self._segments.get(key) or (index, np.zeros(0))
        before, after = start - index, index + len(chances) - start - len(held)
        if before > 0 or after > 0:
            before, after = (n + len(held) // 4 if n > 0 else 0 for n in (before, after))
            start, held = start - before, np.concatenate([np.zeros(before), held, np.zeros(after)])
            self._segments[key] = start, held
        held[index - start : index - start + len(chances)] += chances

    def segments(self) -> list[Segment]:
        """All the chances that were added."""
        return [
            (start * self._stride + remainder, self._stride, held)
            for (remainder, _), (start, held) in self._segments.items()
        ]


def _decided(walk: Walk) -> tuple[Walk, Fraction]:
    """The walk without its pushes, if that helps, and the share of the bets that are its steps."""
    if 1e-6 < walk.push < 1 - 1e-6:
        return walk.without_pushes(), 1 - walk.push
    return walk, Fraction(1)


def _likely(bets: int, rate: Fraction) -> tuple[int, int]:
    """The fewest and the most of these bets that are likely to be decided.

    By Bernstein's inequality, the count is outside that range with a chance below 2 × e^-60.
    """
    if rate == 1:
        return bets, bets
    mean = bets * float(rate)
    reach = 11 * sqrt(mean * (1 - float(rate))) + 46
    return max(0, int(mean - reach)), min(bets, int(mean + reach) + 1)


def _binomial(bets: int, rate: Fraction) -> Floats:
    """The chance of each likely count, built outwards from the mean so that none overflows."""
    low, high = _likely(bets, rate)
    if low == high:
        return np.ones(1)
    counts, middle = np.arange(low, high, dtype=np.int64), int(bets * float(rate)) - low
    rises = (bets - counts) / (counts + 1) * float(rate / (1 - rate))
    down, up = np.cumprod(1 / rises[:middle][::-1]), np.cumprod(rises[middle:])
    weights = np.concatenate([down[::-1], [1.0], up])
    return np.asarray(weights / weights.sum())
