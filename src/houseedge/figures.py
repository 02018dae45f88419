"""Exact numbers as text. Rounding happens here, once, and never through a float."""

import sys
from collections.abc import Sequence
from decimal import Context, Decimal
from fractions import Fraction
from math import isqrt

_PRINTABLE_BITS = 2000  # below the lowest limit that Python allows on printing integers


def digits(number: int) -> str:
    """An integer of any length; `str` stops at 4,300 digits."""
    return str(number) if number.bit_length() < _PRINTABLE_BITS else f"{Decimal(number):f}"


def fraction(number: Fraction) -> str:
    """A fraction in full, or a whole number.

    >>> fraction(Fraction(7, 495)), fraction(Fraction(40))
    ('7/495', '40')
    """
    top = digits(number.numerator)
    return top if number.denominator == 1 else f"{top}/{digits(number.denominator)}"


def is_readable(number: Fraction) -> bool:
    """Whether the fraction fits in a sentence. A longer one is printed only on request."""
    return max(abs(number.numerator), number.denominator) < 10**24


def is_short(number: Fraction) -> bool:
    """Whether the fraction fits in a table's column."""
    return number.denominator < 10**10


def fixed(number: Fraction | float, places: int = 6) -> str:
    """Rounded half away from zero, as a spreadsheet does.

    >>> fixed(Fraction(-1, 8), 2), fixed(Fraction(12345), 1)
    ('-0.13', '12,345.0')
    """
    top, bottom = number.as_integer_ratio()
    whole, part = divmod((2 * abs(top) * 10**places + bottom) // (2 * bottom), 10**places)
    sign = "-" if top < 0 and (whole or part) else ""
    return f"{sign}{whole:,}" + (f".{part:0{places}}" if places else "")


def amount(number: Fraction) -> str:
    """The number as a person would type it.

    >>> [amount(Fraction(text)) for text in ("1000", "19/20", "7/6")]
    ['1,000', '0.95', '7/6']
    """
    if (number * 10**22).denominator != 1:
        return fraction(number)
    return fixed(number, 22).rstrip("0").rstrip(".")


def percent(number: Fraction | float, places: int = 4) -> str:
    """A share as a percentage.

    >>> percent(Fraction(7, 495))
    '1.4141%'
    """
    return fixed(number * 100, places) + "%"


def signed(figure: str) -> str:
    """The figure with a plus sign, if it is above 0.

    >>> signed("1.5%"), signed("0.00%"), signed("-2")
    ('+1.5%', '0.00%', '-2')
    """
    return figure if figure.startswith("-") or not figure.strip("0.%") else f"+{figure}"


def counted(number: int, noun: str) -> str:
    """A number with its noun, in the singular or the plural.

    >>> counted(1, "deck"), counted(1000, "bet")
    ('1 deck', '1,000 bets')
    """
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"


def is_tiny(probability: Fraction) -> bool:
    """Whether six places would show under two of its digits."""
    return 0 < probability < Fraction(1, 100_000)


def chance(probability: Fraction) -> str:
    """Six places, or "1 in N" where those would show under two digits.

    >>> chance(Fraction(1, 4)), chance(Fraction(1, 5_000_000))
    ('0.250000', '1 in 5,000,000')
    """
    return one_in(probability) if is_tiny(probability) else fixed(probability)


def exactly(number: Fraction) -> str:
    """The fraction if it is short, and else a decimal."""
    if is_short(number):
        return str(number)
    return chance(number) if number > 0 else fixed(number)


def one_in(probability: Fraction) -> str:
    """A chance as "1 in N".

    >>> one_in(Fraction(2, 9)), one_in(Fraction(3, 10**40))
    ('1 in 4.50', '1 in 3.3333e+39')
    """
    trials = 1 / probability
    if trials >= 10**18:
        top, bottom = trials.as_integer_ratio()
        return f"1 in {Context(prec=5).divide(top // bottom, 1):.4e}"
    return f"1 in {fixed(trials, 0 if trials >= 1000 or trials.denominator == 1 else 2)}"


def root(number: Fraction, places: int = 6) -> str:
    """A square root, such as the standard deviation from a variance.

    >>> root(Fraction(2), 4)
    '1.4142'
    """
    scale = 10 ** (places + 1)
    return fixed(Fraction(isqrt(number.numerator * scale**2 // number.denominator), scale), places)


def series(items: Sequence[object], last: str = "and") -> str:
    """A list in English, with its conjunction.

    >>> series([4, 5, 6], "or")
    '4, 5 or 6'
    """
    words = [str(item) for item in items]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


class Exact(Fraction):
    """A fraction that prints at any length, and takes a format such as ".2%" before Python 3.12."""

    __slots__ = ()

    def __repr__(self) -> str:
        return f"Fraction({digits(self.numerator)}, {digits(self.denominator)})"

    def __str__(self) -> str:
        return fraction(self)

    def __format__(self, spec: str) -> str:
        if not spec.endswith(tuple("eEfFgG%")):
            return format(str(self), spec)
        if sys.version_info >= (3, 12):
            return super().__format__(spec)
        return format(Context(prec=100).divide(self.numerator, self.denominator), spec)


def optional_percent(number: Fraction | None) -> str:
    """A percentage, or a blank for a figure that does not apply."""
    return "" if number is None else percent(number)


def money(number: Fraction | float) -> str:
    """An amount of money to the cent, or with no decimals if it is whole.

    >>> money(Fraction(1200)), money(Fraction(19, 2)), money(-1742437.0398)
    ('1,200', '9.50', '-1,742,437.04')
    """
    return fixed(number, 0 if number == int(number) else 2)
