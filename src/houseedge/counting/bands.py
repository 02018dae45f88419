"""The rows of a count's two tables: bands of true counts, and places for the cut card."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import count
from math import sqrt

from houseedge.counting.attack import Attack, Target
from houseedge.counting.scope import Countable

_SHOWN, _SEARCHED = 16, 512  # bands
_STRAYS = 5  # standard deviations of a running count, each way, that are searched


@dataclass(frozen=True, slots=True)
class Bands:
    """Bands of one width, half of them below `middle`. The first and last are open."""

    number: int
    middle: Fraction
    width: int

    def start(self, band: int) -> Fraction:
        """The band's lowest true count."""
        return self.middle + (band - self.number // 2) * self.width

    @property
    def boundaries(self) -> list[Fraction]:
        """The true counts between the bands."""
        return [self.start(band) for band in range(1, self.number)]

    def limits(self, band: int) -> tuple[Fraction | None, Fraction | None]:
        """The true counts at which this band and the next one start, with None for an open end."""
        return (
            self.start(band) if band else None,
            self.start(band + 1) if band + 1 < self.number else None,
        )


NONE = Bands(1, Fraction(), 1)  # where there is no count, or more than one


def to_search(target: Target) -> Bands:
    """Bands for finding a trigger: every whole count, or a coarser scale for large tags."""
    countable = target.countable
    if not countable.style.running:
        return Bands(_SEARCHED, Fraction(), _round_up(_typical(target) / 4))
    # Unbalanced tags carry a running count from its start to a known end.
    drift = sum(tag * n for tag, n in zip(target.tags, countable.counts, strict=True))
    width = _round_up((abs(drift) + 2 * _STRAYS * _spread(target)) / _SEARCHED)
    return Bands(_SEARCHED, Fraction(((target.start or 0) + drift // 2) // width * width), width)


def to_show(attack: Attack) -> Bands:
    """Bands around the trigger, wide enough to reach back to zero if they are true counts."""
    target, *others = attack.targets
    if others or not attack.is_counted:
        return NONE
    middle = target.trigger or Fraction()
    if attack.style.running:
        return Bands(_SHOWN, middle, _round_up(_spread(target) / 5))
    width = max(_typical(target) / 2, abs(float(middle)) / (_SHOWN // 2 - 1))
    return Bands(_SHOWN, middle, _round_up(width))


def _typical(target: Target) -> float:
    tags, counts = target.tags, target.countable.counts
    return sqrt(sum(n * tag**2 for tag, n in zip(tags, counts, strict=True)) / sum(counts))


def _spread(target: Target) -> float:
    """About the standard deviation of the running count at its widest, halfway down the shoe."""
    return _typical(target) * sqrt(target.countable.shoe.size) / 2


def _round_up(number: float) -> int:
    """
    >>> [_round_up(number) for number in (0, 1.5, 3, 11)]
    [1, 2, 5, 20]
    """
    steps = (step * int(10**power) for power in count() for step in (1, 2, 5))
    return next(step for step in steps if step >= number)


def cuts(cut: int, countable: Countable) -> list[int]:
    """The cut card asked for, and the round places for it that deal less of the shoe."""
    size, burnt = countable.shoe.size, countable.dealing.most_burnt
    half_decks = [26 * n * max(1, size // 416) for n in (1, 2, 3, 4, 6, 8, 12)]
    places = [20, 26, 39, 52, 78] if size <= 104 else half_decks
    return [cut, *(place for place in places if cut < place <= size - max(1, burnt))]
