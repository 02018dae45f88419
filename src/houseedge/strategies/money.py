"""Money, and a way to learn over what range of profits a strategy does the same things.

A strategy is played for one profit, which is held as a `LinearAmount`. Every comparison that the
amount takes part in narrows a `ProfitRange` to the profits that would compare the same way. So the
result holds for the whole range, and a session does the work once for each range, not each profit.
"""

from __future__ import annotations

from fractions import Fraction
from math import ceil, floor, inf
from typing import Any

Money = int | Fraction
_UNBOUNDED = 2**62  # stands for an end that a range does not have, in units of money


def int_if_whole(number: Money) -> Money:
    """The number as an int if it is whole, since ints are many times faster than fractions."""
    return number.numerator if number.denominator == 1 else number


class ProfitRange:
    """A range of profits that holds `at`.

    Each end is a profit and a side: 0 if the end is that profit, or 1 or -1 if it is open and lies
    just above or just below.
    """

    def __init__(self, at: Money) -> None:
        self.at = at
        self.low: tuple[Money | float, int] = (-inf, 0)
        self.high: tuple[Money | float, int] = (inf, 0)

    def holds(self, profit: Money) -> bool:
        """Whether the profit lies within it."""
        return self.low <= (profit, 0) <= self.high

    def in_units(self, unit: Money) -> tuple[int, int]:
        """The first and the last multiple of `unit` that it holds."""
        (low, above), (high, below) = self.low, self.high
        first, last = -_UNBOUNDED, _UNBOUNDED
        if not isinstance(low, float):
            first = floor(Fraction(low, unit)) + 1 if above else ceil(Fraction(low, unit))
        if not isinstance(high, float):
            last = ceil(Fraction(high, unit)) - 1 if below else floor(Fraction(high, unit))
        return max(first, -_UNBOUNDED), min(last, _UNBOUNDED)


class LinearAmount:
    """An amount that moves by `slope` for each 1 of profit.

    >>> span = ProfitRange(at=25)
    >>> (LinearAmount(25, 1, span) + 100) // 10, span.in_units(1)
    (12, (20, 29))
    """

    __slots__ = ("slope", "span", "value")

    def __init__(self, value: Money, slope: Money, span: ProfitRange) -> None:
        self.value, self.slope, self.span = value, slope, span

    def _with(self, value: Money, slope: Money) -> Any:
        return LinearAmount(value, slope, self.span) if slope else value

    def __add__(self, other: Any) -> Any:
        if isinstance(other, LinearAmount):
            return self._with(self.value + other.value, self.slope + other.slope)
        return LinearAmount(self.value + other, self.slope, self.span)

    def __mul__(self, other: Any) -> Any:
        factor = as_constant(other)
        return self._with(self.value * factor, self.slope * factor)

    __radd__, __rmul__ = __add__, __mul__

    def __sub__(self, other: Any) -> Any:
        return self + other * -1

    def __floordiv__(self, divisor: Money) -> int:
        ratio = self * (1 / Fraction(divisor))
        whole: int = floor(ratio.value)
        _ = whole <= ratio < whole + 1  # narrows the span
        return whole

    def __abs__(self) -> Any:
        return self if self >= 0 else self * -1

    def __le__(self, other: Any) -> bool:
        if isinstance(other, LinearAmount):
            return bool(self - other <= 0)
        return _is_not_positive(self.value - other, self.slope, self.span)

    def __ge__(self, other: Any) -> bool:
        if isinstance(other, LinearAmount):
            return other <= self
        return _is_not_positive(other - self.value, -self.slope, self.span)

    def __lt__(self, other: Any) -> bool:
        return not self >= other

    def __gt__(self, other: Any) -> bool:
        return not self <= other

    def __eq__(self, other: object) -> bool:
        return self <= other and self >= other


def _is_not_positive(value: Money, slope: Money, span: ProfitRange) -> bool:
    """Whether the amount is at most 0. The range is narrowed to where that answer holds."""
    holds = value <= 0
    root = span.at - (value * slope if abs(slope) == 1 else Fraction(value, slope))
    if holds == (slope > 0):
        span.high = min(span.high, (root, 0 if holds else -1))
    else:
        span.low = max(span.low, (root, 0 if holds else 1))
    return holds


def as_constant(amount: LinearAmount | Money) -> Money:
    """The amount's value. If that depends on the profit, the range shrinks to this one profit."""
    if isinstance(amount, LinearAmount):
        amount.span.low = amount.span.high = (amount.span.at, 0)
        return int_if_whole(amount.value)
    return int_if_whole(amount)
