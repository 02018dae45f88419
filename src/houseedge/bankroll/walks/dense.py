"""Bet by bet over an array of positions, in floats.

Pushes move nobody. So the walk takes only the bets that are decided, which leaves its positions
far apart (39 twentieths for Banker), and the binomial says how many of those there were.

Chances are only multiplied and added, never subtracted, so a figure that has passed through n
roundings is right to n × ROUNDING of itself. With k steps, the most that any passes through is:

    k + 1 a bet      moving: the step's chance as a float, one product and k - 1 sums
    k + 1 a bet      being added to a result or a running total
    `widest`         one sum over the positions
    12 a count       the binomial: 5 for each ratio, 6 in the total that divides it, 1 to sum it

One more a bet, and 10, cover the odd products. What is left out is bounded apart, as `missing`: the
chance trimmed from the ends, doubled to cover its own rounding, and NEGLIGIBLE for underflow and
for the binomial's tails. Chance that is left out can move a probability by no more than itself,
and the mean number of bets by no more than itself for each bet.
"""

from collections.abc import Collection
from fractions import Fraction
from math import inf, sqrt

import numpy as np

from houseedge.approximate import ROUNDING, Bounded, Figure, bounded_chance
from houseedge.bankroll.walks.ending import Ending, Floats, Stretch, gathered
from houseedge.bankroll.walks.walk import NEGLIGIBLE, Walk, divide_up
from houseedge.bankroll.walks.work import MAX_CELLS, Effort, over_bets

_CALL = 6000  # the work of calling NumPy for one step, whatever the array's length


def work(walk: Walk, bets: int) -> float:
    """About the work that `ending` would take; infinite if it would hold too many cells."""
    moving, rate = _decided(walk)
    low, high = _likely(bets, rate)
    span, stride = moving.steps[-1] - moving.steps[0], moving.stride
    if walk.floor is not None and walk.goal is not None:
        room = walk.goal - walk.floor
        span = min(span, room)
        moves = zip(moving.steps, moving.chances, strict=True)
        square = sum(min(abs(step), room) ** 2 * float(chance) for step, chance in moves)
        high = int(min(high, 12 * (room + span) ** 2 / max(square, 1e-9) + 100))  # by diffusion
    widest = max(moving.width(max(1, high >> n)) for n in range(0, 30, 2)) + span
    ends = 0 if walk.is_free else sum(min(abs(step), widest) for step in moving.steps)
    cells = (widest / stride + 1) * min(stride, max(1, high - low + 1))
    if cells + min(ends, high * len(moving.steps) * (widest / stride + 1)) > MAX_CELLS:
        return inf

    def one_bet(n: int) -> float:
        width = moving.width(n)
        return len(moving.steps) * ((width + span) / stride + _CALL) if width >= 0 else 0

    return over_bets(one_bet, high)


def ending(walk: Walk, bets: int, marks: Collection[int], effort: Effort) -> Ending:
    """Where the walk is after at most `bets`, and the chance to be ahead at each mark."""
    moving, rate = _decided(walk)
    fewest, most = _likely(bets, rate)
    exactly = _binomial(bets, rate)
    beyond = np.append(np.cumsum(exactly[::-1])[-2::-1], 0.0)
    live, results = _Live(moving), _Results(moving.stride)
    played, won, ahead, made = 0.0, 0.0, [], 0
    while len(live.chances):
        effort.spend(len(moving.steps) * (len(live.chances) + _CALL), made, most)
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
    roundings = (2 * len(moving.steps) + 3) * made + live.widest + 12 * len(exactly) + 10
    relative, missing = roundings * ROUNDING, 2 * live.dropped + NEGLIGIBLE
    history = np.array([*ahead, won])

    def ahead_after(mark: int) -> Figure:
        low, high = _likely(mark, rate)
        if low >= len(ahead):
            return bounded_chance(won, relative, missing)
        known = history.take(np.arange(low, high + 1), mode="clip")
        return bounded_chance(_binomial(mark, rate) @ known, relative, missing)

    mean = float(played / float(rate))
    return Ending(
        *gathered(results.stretches()),
        bets=Bounded(min(mean, bets), float(mean * relative + missing * bets / float(rate))),
        ahead_after={mark: ahead_after(mark) for mark in marks},
        relative=relative,
        missing=float(missing),
    )


class _Live:
    """The chance of being still in play at `first`, and at each stride above it."""

    def __init__(self, walk: Walk) -> None:
        self._walk, self.stride = walk, walk.stride
        self._moves = [(s, float(p)) for s, p in zip(walk.steps, walk.chances, strict=True)]
        self.first, self.chances = 0, np.ones(1)
        self.dropped, self.widest = 0.0, 1
        self._untrimmed = self._trimmed_size = 0

    def bet(self) -> list[tuple[int, Floats]]:
        """Moves on by one bet, and returns the stretches that it stopped."""
        floor, goal, stride = self._walk.floor, self._walk.goal, self.stride
        old, size = self.chances, len(self.chances)
        stopped, staying = [], []
        for step, chance in self._moves:
            first = self.first + step
            start = 0 if floor is None else min(size, max(0, divide_up(floor - first, stride)))
            stop = size if goal is None else min(size, max(0, divide_up(goal - first, stride)))
            if start:
                stopped.append((first, old[:start] * chance))
            if stop < size:
                stopped.append((first + stop * stride, old[stop:] * chance))
            if start < stop:
                staying.append((first + start * stride, old[start:stop], chance))
        self.first = min((first for first, _, _ in staying), default=0)
        spots = [
            ((first - self.first) // stride, stretch, chance) for first, stretch, chance in staying
        ]
        self.chances = np.zeros(max((spot + len(stretch) for spot, stretch, _ in spots), default=0))
        for spot, stretch, chance in spots:
            self.chances[spot : spot + len(stretch)] += stretch * chance
        self._untrimmed += 1
        self.widest = max(self.widest, len(self.chances))
        if self._untrimmed > 32 or len(self.chances) > 1.1 * self._trimmed_size + 100:
            self._trim()
        return stopped

    def _trim(self) -> None:
        held = np.flatnonzero(self.chances > NEGLIGIBLE)
        start, stop = (int(held[0]), int(held[-1]) + 1) if len(held) else (0, 0)
        self.dropped += self.chances[:start].sum() + self.chances[stop:].sum()
        self.first, self.chances = self.first + start * self.stride, self.chances[start:stop]
        self._untrimmed, self._trimmed_size = 0, stop - start


class _Results:
    """Chances by position, in one growing array for each remainder of the stride."""

    def __init__(self, stride: int) -> None:
        self._stride = stride
        self._stretches: dict[tuple[int, int], tuple[int, Floats]] = {}

    def add(self, first: int, chances: Floats) -> None:
        """Adds chances that start at this position, a stride apart."""
        spot, remainder = divmod(first, self._stride)
        # Stretches that lie far apart, such as a jackpot's, are kept apart.
        key = remainder, spot // (MAX_CELLS // 16)
        start, held = self._stretches.get(key) or (spot, np.zeros(0))
        before, after = start - spot, spot + len(chances) - start - len(held)
        if before > 0 or after > 0:
            before, after = (n + len(held) // 4 if n > 0 else 0 for n in (before, after))
            start, held = start - before, np.concatenate([np.zeros(before), held, np.zeros(after)])
            self._stretches[key] = start, held
        held[spot - start : spot - start + len(chances)] += chances

    def stretches(self) -> list[Stretch]:
        """All that was added."""
        return [
            (start * self._stride + remainder, self._stride, held)
            for (remainder, _), (start, held) in self._stretches.items()
        ]


def _decided(walk: Walk) -> tuple[Walk, Fraction]:
    """The walk to take, and the share of the bets that are its steps."""
    if 1e-6 < walk.push < 1 - 1e-6:
        return walk.without_pushes(), 1 - walk.push
    return walk, Fraction(1)


def _likely(bets: int, rate: Fraction) -> tuple[int, int]:
    """By Bernstein's inequality, the count is outside these with a chance below 2 × e^-60."""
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
    counts, middle = np.arange(low, high), int(bets * float(rate)) - low
    rises = (bets - counts) / (counts + 1) * float(rate / (1 - rate))
    down, up = np.cumprod(1 / rises[:middle][::-1]), np.cumprod(rises[middle:])
    weights = np.concatenate([down[::-1], [1.0], up])
    return np.asarray(weights / weights.sum())
