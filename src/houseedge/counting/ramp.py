"""How many units a counter bets at each true count."""

import re
from collections.abc import Mapping
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from houseedge.amounts import parse_number, parse_positive
from houseedge.counting.limits import MAX_STEPS, MAX_TRIGGER, MAX_UNITS
from houseedge.errors import InputError, LimitError, Place, quote
from houseedge.figures import amount
from houseedge.options import texts
from houseedge.wager.arrays import Array


class BetStep(NamedTuple):
    """From this true count up, bet so many units."""

    true_count: Fraction
    units: Fraction = Fraction(1)


Ramp = tuple[BetStep, ...]  # rising; below the first step there is no bet


def reaches(true_count: Fraction, running: Array, unseen: Array) -> Array:
    """Whether each running count is this true count or more. Integers place a tie exactly."""
    found: Array = running * (52 * true_count.denominator) >= unseen * true_count.numerator
    return found


def read_trigger(typed: object, place: Place) -> Fraction:
    """Reads a true count."""
    trigger = parse_number(typed, place)
    if abs(trigger) > MAX_TRIGGER or trigger.denominator > 1000:
        cause = f"give a true count from -{MAX_TRIGGER:,} to {MAX_TRIGGER:,}"
        raise InputError(f"{cause}, with at most three decimal places.", place)
    return trigger


def read_ramp(typed: object, place: Place) -> Ramp:
    """Reads a ramp: a dict of units by true count, or text such as "4=1,6=2"."""
    pairs = [f"{count}={n}" for count, n in typed.items()] if isinstance(typed, Mapping) else typed
    text = "=".join(part.strip() for part in ",".join(texts(pairs, place)).split("="))
    entries = re.findall(r"[^\s,;]+", text) or [text]
    if len(entries) > MAX_STEPS:
        raise LimitError(f"a ramp has {MAX_STEPS} steps at most. Give fewer.", place)
    ramp = tuple(_step(entry, place) for entry in entries)
    for low, high in pairwise(ramp):
        if high.true_count <= low.true_count or high.units < low.units:
            raise InputError(
                f"this ramp is out of order: {ramp_text([high])} comes after {ramp_text([low])}. "
                "Give rising true counts, with bets that do not fall.",
                place,
            )
    return ramp


def _step(entry: str, place: Place) -> BetStep:
    count, _, units = entry.partition("=")
    if not (count and units):
        cause = f"{quote(entry)} is not a true count and its units."
        raise InputError(f'{cause} Write a ramp like "4=1,6=2,8=4".', place)
    step = BetStep(read_trigger(count, place), parse_positive(units, place))
    if step.units > MAX_UNITS:
        raise LimitError(
            f"{quote(entry)} passes the limit. Bet {MAX_UNITS:,} units at most.", place
        )
    return step


def ramp_text(ramp: Ramp | list[BetStep]) -> str:
    """The ramp as text, in the form that the option takes."""
    return ",".join("=".join(amount(x).replace(",", "") for x in step) for step in ramp)
