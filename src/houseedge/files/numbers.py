"""Numbers as they stand in a table's cells, with currencies, grouped digits and units."""

import re
from collections.abc import Sequence
from decimal import Decimal
from functools import lru_cache
from itertools import pairwise

CURRENCY = re.compile(r"(?i)(hk|us|nt|[acs])?\$|[€£¥₱]|\b(usd|hkd|eur|gbp|mop)\b")
_PLAIN = re.compile(r"[-+]?([0-9]{1,30}\.?[0-9]{0,30}|\.[0-9]{1,30})([eE][-+]?[0-9]{1,2})?")
_SIGNS = {"usd": "us$", "hkd": "hk$", "eur": "€", "gbp": "£"}
_UNITS = {
    r"\b(x ?100|hundreds)\b": "100",
    r"(?<![\d,])(1,?)?000'?s?\b|thousands?|[( ]k\)|\$k\b": "1000",
    r"[万萬]|\b(x ?10,?000|10,?000s)\b": "10000",
    r"millions?|[( ]m[mn]?\)|\$m[mn]?\b": "1000000",
    r"\b(cents|pence)\b": "0.01",
}
# A table's limit is no unit, as in "min 1000", "1000 max" or "100 to 1000".
_BOUND = r"\b(min(imum)?|max(imum)?|limit|over|under|up to)\b"
_MONEY = r"\$?[1-9][\d,]*( ?(k|m|thousand|million)\b| ?[万萬])?"
_LIMIT = re.compile(
    rf"{_MONEY} ?(to|-|–) ?{_MONEY}|{_BOUND}( bet)?[ .:=]*{_MONEY}|{_MONEY} ?{_BOUND}"
)


@lru_cache(maxsize=2**16)
def is_number(cell: str) -> bool:
    """Whether a cell looks like a number, and not like a name or a note."""
    number = r"[-−+(]*[.,]?\d[\d.,'’ /]*([eE][-+]?\d+)? ?[%)*]*"
    return len(cell) <= 100 and bool(re.fullmatch(number, CURRENCY.sub("", cell).strip()))


def is_serial(cells: Sequence[str]) -> bool:
    """Whether the cells count up by one, as the numbers of rows do."""
    numbers = [int(cell) for cell in cells if re.fullmatch(r"[0-9]{1,9}", cell)]
    return len(numbers) > 2 and all(a + 1 == b for a, b in pairwise(numbers))


def digits(cell: str) -> str:
    """The cell's number with a decimal point, and without its currency or the marks that group its
    thousands.
    """
    text = re.sub(r"(?<=\d)[ '’](?=\d{3}\b)", "", CURRENCY.sub("", cell).strip())
    if re.fullmatch(r"[-+]?(\d+|\d{1,3}(\.\d{3})+),\d\d?", text):
        return text.replace(".", "").replace(",", ".")
    return text.replace(",", "") if re.fullmatch(r"[-+]?[1-9]\d*(,\d{3})+(\.\d*)?", text) else text


@lru_cache(maxsize=2**16)
def values(*cells: str) -> tuple[float | None, ...]:
    """Close enough to test a sum. A cell that is no number gives None."""
    return tuple(float(x) if _PLAIN.fullmatch(x) else None for x in map(digits, cells))


@lru_cache(maxsize=2**16)
def is_split(left: str, right: str) -> bool:
    """Whether two cells could be one number, cut at the comma before its last three digits."""
    return bool(re.fullmatch(r"\D*[1-9]\d{0,2},\d{3}(\.\d+)?", f"{left},{right}"))


def in_unit(cell: str, heading: str) -> str:
    """The number in plain digits, in the unit of its heading. Other text is left to be refused.

    >>> in_unit("€1.234,50", "Amount"), in_unit("2.5", "Amount (000s)")
    ('1234.5', '2500')
    """
    if not _PLAIN.fullmatch(text := digits(cell)):
        return cell
    return f"{(Decimal(text) * unit_of(heading)).normalize():f}"


@lru_cache(maxsize=256)
def unit_of(heading: str) -> Decimal:
    """What a 1 is worth under this heading."""
    text = _LIMIT.sub("", heading.lower().replace("×", "x"))
    return Decimal(next((unit for words, unit in _UNITS.items() if re.search(words, text)), 1))


def currency_of(cell: str) -> str:
    """The sign of the cell's currency, or "" if it has none."""
    sign = found[0].lower() if (found := CURRENCY.search(cell)) else ""
    return _SIGNS.get(sign, sign)
