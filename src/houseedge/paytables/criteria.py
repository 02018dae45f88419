"""What the inventor asks of a pay table."""

import re
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from houseedge.amounts import parse_amount, parse_number, parse_positive, plain
from houseedge.errors import InputError, LimitError, Place, quote
from houseedge.options import listed
from houseedge.wager.pays import parse_pay

MAX_TABLES = 1000
MAX_STEP_PARTS = 10**6
SORTS = {
    "change": "the least change from the draft",
    "variance": "the lowest variance",
    "top-prize": "the largest top prize",
    "counter": "the least that perfect play wins",
}


class ShoeSample(NamedTuple):
    """The sample that perfect play is scored on."""

    number: int
    cut: int
    seed: int


@dataclass(frozen=True, slots=True)
class Criteria:
    """The range of edges, the limits on the pays, and what makes a table the best."""

    low: Fraction  # the house edge as a share of the stake; both ends count
    high: Fraction
    max_pay: Fraction | None = None
    keep: tuple[str, ...] = ()
    sort: str = "change"
    limit: int = 10
    step: Fraction | None = None  # every multiple of this, in place of the round numbers
    shoes: ShoeSample | None = None  # if a counter's win is wanted
    max_counter: Fraction | None = None  # in units for each 100 hands

    @property
    def seeks_counter(self) -> bool:
        """Whether a counter's win decides which tables are listed."""
        return self.sort == "counter" or self.max_counter is not None


def read_step(typed: object, place: Place) -> Fraction:
    """Reads the distance between pays."""
    step = parse_positive(typed, place)
    if step.denominator > MAX_STEP_PARTS:
        cause = f"this step passes the limit of {MAX_STEP_PARTS:,} parts to a unit."
        raise LimitError(f"{cause} Give one like 1, 0.05 or 1/6.", place)
    return step


def read_pay(typed: object, place: Place) -> Fraction:
    """Reads a win, written as any pay is."""
    pay = parse_pay(typed, place).net
    if pay <= 0:
        raise InputError(f"{quote(typed)} will not do. Give a number above 0.", place)
    return pay


def read_units(typed: object, place: Place) -> Fraction:
    """Reads a counter's win."""
    units = parse_number(typed, place)
    if units < 0:
        raise InputError(f"{quote(typed)} will not do. Give 0 or more, such as 0.2.", place)
    return units


def read_edges(given: object, place: Place) -> tuple[Fraction, Fraction]:
    """Reads a range in percent, as text or as a pair.

    >>> read_edges("4..6.5%", Place.option("edge"))[1]
    Fraction(13, 200)
    """
    typed = "..".join(plain(end, place) for end in listed(given))
    ends = re.split(r"\.{2,}", typed)
    if len(ends) != 2 or "..." in typed or not all(end.strip() for end in ends):
        cause = f"{quote(typed)} is not a range."
        raise InputError(f"{cause} Give the lowest and highest edge in percent, like 4..6.", place)
    low, high = (parse_amount(end.strip().removesuffix("%") + "%", place) for end in ends)
    if low > high:
        fix = quote("..".join(end.strip() for end in reversed(ends)))
        raise InputError(f"{quote(typed)} is an empty range. Put the lower first: {fix}.", place)
    return low, high
