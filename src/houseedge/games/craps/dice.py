"""Two dice, each fair or loaded, and a shooter who may claim to control them."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import combinations_with_replacement, product
from math import gcd, lcm
from typing import NamedTuple

from houseedge.errors import InputError, LimitError, Place
from houseedge.games.craps.rules import TOTALS

MAX_WEIGHT = 10**6

Die = tuple[int, ...]  # the weights of the faces 1 to 6, in lowest terms
Roll = tuple[int, ...]  # as logged: the low die and the high die, or only their total


class RollLog(NamedTuple):
    """What a shooter was seen to roll."""

    name: str
    rolls: tuple[tuple[Roll, int], ...]  # each with its count

    @property
    def counts(self) -> tuple[int, ...]:
        """How often each total came, from 2 to 12."""
        return tuple(sum(n for roll, n in self.rolls if sum(roll) == total) for total in TOTALS)

    def share(self, a: int, b: int) -> Fraction:
        """The rolls that fell on this cell. A roll is spread evenly over the cells it could be."""
        seen = dict(self.rolls)
        as_dice = Fraction(seen.get((min(a, b), max(a, b)), 0), 1 if a == b else 2)
        return as_dice + Fraction(seen.get((a + b,), 0), FAIR.ways(a + b))


@dataclass(frozen=True)
class Dice:
    """Two dice.

    Under a shooter's control they are not independent, so ask for the ways of a whole roll.
    """

    first: Die = (1,) * 6
    second: Die = (1,) * 6
    sevens: Fraction | None = None  # the shooter rolls a 7 this often, with fair dice
    log: RollLog | None = None  # or makes each roll as often as here

    @staticmethod
    def weighted(
        first: Sequence[Fraction],
        second: Sequence[Fraction] | None = None,
        place: Place | None = None,
    ) -> "Dice":
        """Dice with these weights. With no second, the two are alike."""
        return Dice(_die(first, place), _die(first if second is None else second, place))

    @cached_property
    def control(self) -> dict[tuple[int, ...], int]:
        """The shooter's weight on each of the 36 cells, in lowest terms; all 1 with no control.

        >>> [Dice(sevens=Fraction(1, 7)).control[3, b] for b in range(1, 7)]
        [6, 6, 6, 5, 6, 6]
        """
        cells = list(product(range(1, 7), repeat=2))
        weights = [Fraction(1)] * len(cells)
        if (sevens := self.sevens) is not None:
            weights = [sevens / 6 if a + b == 7 else (1 - sevens) / 30 for a, b in cells]
        if self.log:
            weights = [self.log.share(a, b) for a, b in cells]
        return dict(zip(cells, _lowest_terms(weights), strict=True))

    @property
    def is_controlled(self) -> bool:
        """Whether the shooter's rolls are set apart from the dice's own weights."""
        return self.sevens is not None or self.log is not None

    @property
    def is_fair(self) -> bool:
        """Whether all 36 cells are equally likely."""
        return {*self.first, *self.second, *self.control.values()} == {1}

    @property
    def distinct(self) -> tuple[Die, ...]:
        """Both dice, or one if they are alike."""
        return (self.first,) if self.first == self.second else (self.first, self.second)

    @property
    def as_typed(self) -> list[str]:
        """Each distinct die's weights, as the option takes them."""
        return [",".join(map(str, die)) for die in self.distinct]

    @property
    def setting(self) -> str:
        """The dice in a few words, or nothing for plain fair dice."""
        if self.log:
            from houseedge.games.craps.fairness import verdict

            return f"totals of {self.log.name} ({verdict(self.log.counts)})"
        if self.sevens is not None:
            return f"sevens {self.sevens}"
        return "" if self.is_fair else f"dice {' and '.join(self.as_typed)}"

    @cached_property
    def total_ways(self) -> int:
        """The ways of all rolls together."""
        return sum(ways for _, _, ways in self.rolls)

    def cell_ways(self, a: int, b: int) -> int:
        """The ways for the first die to show `a` and the second `b`."""
        return self.first[a - 1] * self.second[b - 1] * self.control[a, b]

    def pair_ways(self, a: int, b: int) -> int:
        """The ways to show these two faces, on either die."""
        return self.cell_ways(a, b) + (self.cell_ways(b, a) if a != b else 0)

    @property
    def rolls(self) -> list[tuple[int, int, int]]:
        """The low die, the high die and the ways, for each roll that can come up."""
        return [
            (low, high, ways)
            for low, high in combinations_with_replacement(range(1, 7), 2)
            if (ways := self.pair_ways(low, high))
        ]

    def ways(self, total: int) -> int:
        """The ways to roll this total.

        >>> FAIR.ways(7)
        6
        """
        return sum(ways for low, high, ways in self.rolls if low + high == total)

    def true_odds(self, point: int) -> Fraction | None:
        """What odds on a point pay, to 1; None if the dice cannot show it.

        The house prices the dice, and not the shooter: control would otherwise be worth nothing.

        >>> Dice(sevens=Fraction(1, 7)).true_odds(4)
        Fraction(2, 1)
        """
        dice = Dice(self.first, self.second)
        return Fraction(dice.ways(7), dice.ways(point)) if dice.ways(point) else None


def _die(weights: Sequence[Fraction], place: Place | None) -> Die:
    if len(weights) != 6 or min(weights) < 0 or not any(weights):
        raise InputError(
            "give six weights, for the faces 1 to 6, with none negative and not all 0, "
            'like "1,1,1,1,1,2".',
            place,
        )
    die = _lowest_terms(weights)
    if max(die) > MAX_WEIGHT:
        cause = f"as whole numbers, the weights pass the limit of {MAX_WEIGHT:,}. Round them."
        raise LimitError(cause, place)
    return die


def _lowest_terms(weights: Sequence[Fraction]) -> tuple[int, ...]:
    scale = lcm(*(weight.denominator for weight in weights))
    whole = [int(weight * scale) for weight in weights]
    return tuple(weight // gcd(*whole) for weight in whole)


FAIR = Dice()
