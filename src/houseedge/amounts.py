"""Numbers as people type them, read exactly."""

import re
from decimal import Decimal
from fractions import Fraction

from houseedge.errors import InputError, LimitError, Place, quote

MAX_DIGITS = 15  # before the point
MAX_PLACES = 20
NUMERAL = r"(?:[0-9][0-9,]*+(?:\.[0-9]*+)?|\.[0-9]++)"
AMOUNT = re.compile(rf"([-+]?) ?({NUMERAL})(?: ?/ ?({NUMERAL}))?")

_DASHES = str.maketrans("−–—‑：", "----:")


def parse_amount(typed: object, place: Place | None = None) -> Fraction:
    """A number exactly as typed.

    >>> [str(parse_amount(text)) for text in ("0.95", "1,000", "1/30", "2.5%")]
    ['19/20', '1000', '1/30', '1/40']
    """
    text = plain(typed, place)
    found = AMOUNT.fullmatch(text.removesuffix("%").strip())
    if not found:
        raise InputError(f"{quote(text)} is not a number. Write it like 20, 0.5 or 1/4.", place)
    top, bottom = _unsigned(found[2], place), _unsigned(found[3] or "1", place)
    if not bottom:
        raise InputError(f"{quote(text)} is a division by zero. Change the divisor.", place)
    return top / bottom / (100 if text.endswith("%") else 1) * (-1 if found[1] == "-" else 1)


def parse_number(typed: object, place: Place) -> Fraction:
    """An amount that is no share of anything, so that a percent sign must be a slip."""
    if plain(typed, place).endswith("%"):
        raise InputError(f"{quote(typed)} is a percentage. Give a plain number.", place)
    return parse_amount(typed, place)


def parse_positive(typed: object, place: Place) -> Fraction:
    """A number above 0, such as a bet."""
    number = parse_number(typed, place)
    if number <= 0:
        raise InputError(f"{quote(typed)} will not do. Give a number above 0.", place)
    return number


def parse_whole(typed: object, place: Place, least: int, most: int) -> int:
    """A whole number within these limits.

    >>> parse_whole("1,000", Place.option("shoes"), 1, 10**9)
    1000
    """
    wanted = f"Give a whole number from {least:,} to {most:,}."
    try:
        number = parse_number(typed, place)
    except InputError:
        raise InputError(f"{quote(typed)} is not a number. {wanted}", place) from None
    if number > most:
        raise LimitError(f"{quote(typed)} passes the limit. {wanted}", place)
    if number < least or number.denominator != 1:
        raise InputError(f"{quote(typed)} will not do. {wanted}", place)
    return int(number)


def plain(typed: object, place: Place | None) -> str:
    """A value as lower-case text, with ordinary dashes and single spaces."""
    if isinstance(typed, float):
        typed = Decimal(repr(float(typed)))
    if isinstance(typed, Decimal) and typed.is_finite():
        if not -MAX_PLACES <= typed.adjusted() < MAX_DIGITS:
            raise too_long(place)
        return f"{typed:f}"
    if isinstance(typed, int) and abs(typed) >= 10**MAX_DIGITS:
        raise too_long(place)
    if isinstance(typed, list | dict):
        raise InputError("this must be a single value, not a list or table.", place)
    text = " ".join(str(typed).lower().translate(_DASHES).split())
    if len(text) > 100:
        raise too_long(place)
    return text


def _unsigned(text: str, place: Place | None) -> Fraction:
    whole, _, part = text.partition(".")
    if "," in whole and not re.fullmatch(r"[1-9][0-9]*(,[0-9]{3})+", whole):
        raise InputError(
            f"the comma in {quote(text)} is ambiguous. Use a point for decimals (1.5), and a "
            "comma only before three digits (1,500).",
            place,
        )
    whole = whole.replace(",", "")
    if len(whole) > MAX_DIGITS or len(part) > MAX_PLACES:
        raise too_long(place)
    return Fraction(int(whole + part), 10 ** len(part))


def too_long(place: Place | None) -> LimitError:
    """The refusal of a number with too many digits."""
    return LimitError(
        f"this number passes the limit of {MAX_DIGITS} digits before the point and {MAX_PLACES} "
        "after it. Use a shorter one.",
        place,
    )
