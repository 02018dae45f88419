"""A formula's text and its exact value, built together so that they cannot drift apart.

The value is stored with the formula, and is what gets checked against the engine.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from math import prod

from xlsxwriter.utility import xl_rowcol_to_cell

SUM, PRODUCT, ATOM = range(3)  # how tightly an expression binds


@dataclass(frozen=True, slots=True)
class Formula:
    """An expression as a spreadsheet writes it, with its exact value.

    >>> edge = -(Formula("B2", Fraction(1, 4)) + number(1)) / number(Fraction(7, 6))
    >>> edge.text, edge.value
    ('-(B2+1)/(7/6)', Fraction(-15, 14))
    """

    text: str
    value: Fraction
    binds: int = ATOM
    is_plain: bool = False  # a number to be written as a value

    def _tight(self, binds: int) -> str:
        return self.text if self.binds >= binds else f"({self.text})"

    def __add__(self, other: Formula) -> Formula:
        text = f"{self.text}{'' if other.text.startswith('-') else '+'}{other.text}"
        return Formula(text, self.value + other.value, SUM)

    def __sub__(self, other: Formula) -> Formula:
        return Formula(f"{self.text}-{other._tight(PRODUCT)}", self.value - other.value, SUM)

    def __mul__(self, other: Formula) -> Formula:
        if "1" in (self.text, other.text):
            return other if self.text == "1" else self
        text = f"{self._tight(PRODUCT)}*{other._tight(PRODUCT)}"
        return Formula(text, self.value * other.value, PRODUCT)

    def __truediv__(self, other: Formula) -> Formula:
        if other.text == "1":
            return self
        text = f"{self._tight(PRODUCT)}/{other._tight(ATOM)}"
        return Formula(text, self.value / other.value, PRODUCT)

    def __neg__(self) -> Formula:
        return Formula(f"-{self._tight(PRODUCT)}", -self.value, SUM if self.is_plain else PRODUCT)

    def fixed(self) -> Formula:
        """A reference that stays put when its formula is copied."""
        letters = self.text.rstrip("0123456789")
        return replace(self, text=f"${letters}${self.text[len(letters) :]}")

    def on(self, sheet: str) -> Formula:
        """A reference as another sheet writes it."""
        return replace(self, text=f"'{sheet}'!{self.text}")


def number(value: Fraction | int) -> Formula:
    """A constant. A short fraction with no decimal form, such as 7/6, stays a fraction."""
    exact = Fraction(value)
    if 10**9 % exact.denominator and max(abs(exact.numerator), exact.denominator) < 10**9:
        return Formula(str(exact), exact, PRODUCT)
    return plain(exact)


def plain(value: Fraction | int) -> Formula:
    """A value from the engine, which the sheet does not derive."""
    text = str(value) if value.denominator == 1 else repr(float(value)).upper()
    return Formula(text, Fraction(value), SUM if value < 0 else ATOM, is_plain=True)


def reference(row: int, column: int, value: Fraction) -> Formula:
    """The address of a cell that holds this value."""
    return Formula(xl_rowcol_to_cell(row, column), value)


def added(terms: Iterable[Formula]) -> Formula:
    """The terms, with plus signs between."""
    first, *rest = terms
    return sum(rest, first)


def rounded(result: Formula) -> Formula:
    """A pay made of several terms, rounded so that no push counts as a tiny win or loss.

    No bet loses more than its stake, so terms that cancel are at most 1 in size, and each errs by
    about 1E-16. The exact value is kept, since the rounding moves no figure that is shown.
    """
    return Formula(f"ROUND({result.text},14)", result.value)


def unless_zero(test: Formula, result: Formula) -> Formula:
    """The result, or 0 if the test is 0."""
    return Formula(f"IF({test.text}=0,0,{result.text})", result.value if test.value else Fraction())


def if_above_zero(test: Formula, yes: Formula, no: Formula) -> Formula:
    """An IF that chooses between two results by whether a third is above zero."""
    return Formula(f"IF({test.text}>0,{yes.text},{no.text})", (yes if test.value > 0 else no).value)


def only_if(test: str, result: Formula) -> Formula:
    """The result while a test holds, as it does now, and otherwise the error #N/A."""
    return Formula(f"IF({test},{result.text},NA())", result.value)


def all_as_now(cells: Sequence[Formula]) -> Formula:
    """1 while each cell keeps its present value, and otherwise 0. Over 100 must be in a column."""
    values = [number(cell.value).text for cell in cells]
    tests = ",".join(f"{cell.text}={value}" for cell, value in zip(cells, values, strict=True))
    if len(cells) > 100:
        tests = f"SUMXMY2({span(cells)},{{{';'.join(values)}}})=0"
    return Formula(f"IF(AND({tests}),1,0)", Fraction(1))


def share(part: Formula, whole: Formula) -> Formula:
    """The part over the whole, or 0 where there is nothing to share."""
    divisor = replace(whole, value=whole.value or Fraction(1))
    return if_above_zero(whole, part / divisor, number(0))


def least(a: Formula, b: Formula) -> Formula:
    """The smaller of two results."""
    return Formula(f"MIN({a.text},{b.text})", min(a.value, b.value))


def greatest(a: Formula, b: Formula) -> Formula:
    """The larger of two results."""
    return Formula(f"MAX({a.text},{b.text})", max(a.value, b.value))


def whole_part(result: Formula) -> Formula:
    """Rounded down. It is first rounded to 7 places, or 7 chips could be 6.999... and so 6."""
    return Formula(f"INT(ROUND({result.text},7))", Fraction(result.value // 1))


def span(cells: Sequence[Formula]) -> str:
    """The range of some neighbouring cells."""
    return f"{cells[0].text}:{cells[-1].text}"


def total(cells: Sequence[Formula]) -> Formula:
    """The sum of some neighbouring cells."""
    return Formula(f"SUM({span(cells)})", sum((cell.value for cell in cells), Fraction()))


def product(cells: Sequence[Formula]) -> Formula:
    """The product of some neighbouring cells."""
    value = Fraction(prod(cell.value for cell in cells))
    return Formula(f"PRODUCT({span(cells)})", value) if len(cells) > 1 else cells[0]


def total_if(
    keys: str, criterion: str, cells: Sequence[Formula], matches: Iterable[bool]
) -> Formula:
    """The sum of the cells whose key meets the criterion, which `matches` says of each."""
    values = (cell.value for cell, match in zip(cells, matches, strict=True) if match)
    return Formula(f"SUMIF({keys},{criterion},{span(cells)})", sum(values, Fraction()))


def sum_of_products(*ranges: Sequence[Formula]) -> Formula:
    """The ranges multiplied cell by cell, and added up."""
    rows = zip(*ranges, strict=True)
    value = Fraction(sum(prod(cell.value for cell in cells) for cells in rows))
    return Formula(f"SUMPRODUCT({','.join(map(span, ranges))})", value)
