"""A session as a random walk on whole numbers, so that no pay is ever rounded."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from math import ceil, gcd, lcm, log

import numpy as np

from houseedge.analysis.analysis import Analysis

NEGLIGIBLE = 1e-24  # a chance this small is dropped, and added to the error


@dataclass(frozen=True, slots=True)
class Walk:
    """A walk that starts at 0, and goes on while `floor` <= position < `goal`.

    Those two are its barriers, and None means that there is no barrier on that side.
    """

    steps: tuple[int, ...]  # in rising order
    chances: tuple[Fraction, ...]
    unit: Fraction  # the money in a step of 1
    floor: int | None = None
    goal: int | None = None

    @staticmethod
    def of(analysis: Analysis, staked: Fraction) -> "Walk":
        """The walk of a bet. `staked` is the money on one unit of its analysis, with any fee."""
        walk = Walk.of_results((row.net, row.probability) for row in analysis.outcomes)
        return replace(walk, unit=walk.unit * staked)

    @staticmethod
    def of_results(results: Iterable[tuple[Fraction | int, Fraction]]) -> "Walk":
        """The walk whose step is one of these amounts, each with its chance."""
        chances: dict[Fraction, Fraction] = defaultdict(Fraction)
        for net, chance in results:
            if chance:
                chances[Fraction(net)] += chance
        nets = sorted(chances)
        unit = common_unit(nets)
        steps = tuple(int(net / unit) for net in nets)
        return Walk(steps, tuple(chances[net] for net in nets), unit)

    def between(self, spare: Fraction, wanted: Fraction | None, bets: int | None) -> "Walk":
        """The same walk, stopped by losing more than `spare` or by winning `wanted`.

        A barrier that cannot be reached in `bets` is left out.
        """
        floor, goal = ceil(-spare / self.unit), None if wanted is None else ceil(wanted / self.unit)
        falls = self.steps[0] < 0 and (bets is None or bets * self.steps[0] < floor)
        rises = self.steps[-1] > 0 and (bets is None or bets * self.steps[-1] >= (goal or 0))
        return replace(self, floor=floor if falls else None, goal=goal if rises else None)

    @property
    def is_free(self) -> bool:
        """Whether no barrier can stop it."""
        return self.floor is None and self.goal is None

    @property
    def mean(self) -> Fraction:
        """The mean step."""
        return sum((s * p for s, p in zip(self.steps, self.chances, strict=True)), Fraction())

    @property
    def variance(self) -> Fraction:
        """The variance of a step."""
        moves = zip(self.steps, self.chances, strict=True)
        return sum((step**2 * chance for step, chance in moves), -(self.mean**2))

    @property
    def push(self) -> Fraction:
        """The chance of a step of 0."""
        return self.chances[self.steps.index(0)] if 0 in self.steps else Fraction()

    @property
    def stride(self) -> int:
        """The distance between the positions that the walk can have after any number of bets."""
        return gcd(*(step - self.steps[0] for step in self.steps)) or 1

    @property
    def denominator(self) -> int:
        """The least common denominator of the chances."""
        return lcm(*(chance.denominator for chance in self.chances))

    @property
    def floats(self) -> list[float]:
        """The chances, in floating point."""
        return [float(chance) for chance in self.chances]

    def in_steps_of(self, unit: Fraction) -> "Walk":
        """The same walk with no barriers, in steps of a unit that divides its own."""
        return Walk(tuple(int(step * self.unit / unit) for step in self.steps), self.chances, unit)

    def without_pushes(self) -> "Walk":
        """The same walk, counting only the bets that move it."""
        moving = 1 - self.push
        moves = {s: p / moving for s, p in zip(self.steps, self.chances, strict=True) if s}
        return replace(self, steps=tuple(moves), chances=tuple(moves.values()))

    def width(self, bets: int, whole: bool = False) -> float:
        """About how wide the range of positions still in play is. It is below 0 if none is.

        Unless `whole`, negligible chances are left out, by Chernoff's bound. This is used only
        to estimate work.
        """
        low, high = float(bets * self.steps[0]), float(bets * self.steps[-1])
        if not whole:
            low, high = max(low, -self._reach(bets, -1)), min(high, self._reach(bets, 1))
        low = low if self.floor is None else max(low, self.floor)
        return (high if self.goal is None else min(high, self.goal)) - low

    def _reach(self, bets: int, way: int) -> float:
        """How far the walk gets, up (1) or down (-1), with more than a negligible chance."""
        steps = way * np.array(self.steps, dtype=float)
        logs = np.array([log(p.numerator) - log(p.denominator) for p in self.chances])
        tilts = np.geomspace(1e-5 / max(1, np.abs(steps).max()), 100, 120)
        growth = np.logaddexp.reduce(logs + np.outer(tilts, steps), axis=1)
        return float(np.min((bets * growth - log(NEGLIGIBLE)) / tilts))


def common_unit(amounts: Iterable[Fraction]) -> Fraction:
    """The largest amount of which all of these are whole multiples.

    >>> common_unit([Fraction(19, 20), Fraction(-1)])
    Fraction(1, 20)
    """
    tops, bottoms = zip(*(each.as_integer_ratio() for each in amounts), strict=True)
    return Fraction(gcd(*tops) or 1, lcm(*bottoms))


def divide_up(top: int, bottom: int) -> int:
    """`top / bottom`, rounded up."""
    return -(-top // bottom)
