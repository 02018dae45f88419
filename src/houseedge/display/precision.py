"""Figures that may not be exact, for people: rounded, with any error large enough to see."""

from collections.abc import Iterable, Mapping, Sequence
from decimal import ROUND_UP, Context
from fractions import Fraction
from math import ceil, log10

from houseedge.approximate import Estimate, Figure, ends
from houseedge.display.blocks import Block, Cell, Grid
from houseedge.figures import fixed, money, one_in, percent

Named = Mapping[str, Figure | None]  # a figure that is None is left out

# A bound is negligible if it is under a tenth of the last digit shown.
_NEGLIGIBLE_CHANCE, _NEGLIGIBLE_AMOUNT = 1e-7, 1e-3


def chance_text(figure: Figure) -> str:
    """A percentage, which is never 0% or 100% for what is merely close to it."""
    if isinstance(figure, Estimate) and figure.simulated:
        # Down to the first digit of its error, so that the rare does not read as never.
        return percent(figure, max(2, ceil(-log10(100 * figure.error or 1))))
    low, high = ends(figure)
    middle, least = (low + high) / 2, Fraction(1, 10**6)
    if 0 < middle < 10 * least and high - low < middle / 1000:
        return one_in(middle) if low == high else f"1 in {rounded_up(1 / middle, 3)}"
    if 0 < high < least:
        return "under 0.0001%"
    return "over 99.9999%" if 1 - least < low < 1 else percent(middle)


def mean_text(figure: Figure) -> str:
    """An expected amount of money, or number of bets, to two decimals."""
    return fixed(figure, 2)


def money_text(figure: Figure) -> str:
    """An amount, with its error if that could show in the cents.

    >>> money_text(Estimate(12.5, 1e-9)), money_text(Estimate(12.5, 0.501))
    ('12.50', '12.50 ± 0.51')
    """
    if isinstance(figure, Estimate) and figure.error >= _NEGLIGIBLE_AMOUNT:
        return f"{money(figure)} ± {money(_cents_up(figure.error))}"
    return money(figure)


def figure_blocks(title: str, chances: Named, means: Named) -> list[Block]:
    """A table of chances and then means. Errors have a column only if some are large enough to see.

    >>> figure_blocks("Plan", {"Ruin": Estimate(0.25, 7e-14)}, {})[0].rows
    [('Ruin', '25.0000%')]
    >>> figure_blocks("Plan", {"Ruin": Estimate(0.25, 7e-6)}, {})[0].rows
    [('Ruin', '25.0000%', '0.0007%')]
    """
    rows = [
        (label, x, is_chance)
        for named, is_chance in ((chances, True), (means, False))
        for label, x in named.items()
        if x is not None
    ]
    estimates = [x for _, x, _ in rows if isinstance(x, Estimate)]
    errors = [_error_text(x, is_chance) for _, x, is_chance in rows]
    columns = {
        title[:1].upper() + title[1:]: [label for label, _, _ in rows],
        "Value": [chance_text(x) if is_chance else mean_text(x) for _, x, is_chance in rows],
        "Standard error" if any(x.simulated for x in estimates) else "Error at most": errors,
    }
    if not estimates:
        return [Grid.of(columns), "These figures are exact before rounding."]
    if any(x.simulated for x in estimates) or all(errors):
        return [Grid.of(columns)]
    which = "Any other error" if any(errors) else "Any error"
    return [
        Grid.of(columns),
        f"{which} from floating point is under a tenth of the last digit shown.",
    ]


def _error_text(figure: Figure, is_chance: bool) -> str:
    """Blank for a figure that is exact, or whose bound is negligible."""
    if not isinstance(figure, Estimate):
        return ""
    negligible = _NEGLIGIBLE_CHANCE if is_chance else _NEGLIGIBLE_AMOUNT
    if figure.error < negligible and not figure.simulated:
        return ""
    if is_chance:
        return f"{rounded_up(100 * Fraction(figure.error), 1)}%"
    return fixed(_cents_up(figure.error), 2)


def _cents_up(error: float) -> Fraction:
    return Fraction(ceil(100 * error), 100)


def largest_error(figures: Iterable[Figure | None]) -> float:
    """The largest of their errors, which is 0 if all are exact."""
    return max((each.error for each in figures if isinstance(each, Estimate)), default=0)


def figure_records(named: Named) -> list[Sequence[Cell]]:
    """The rows of a CSV file: one for each figure, with its error."""
    rows = ((name, x, largest_error([x])) for name, x in named.items() if x is not None)
    return [("figure", "value", "error"), *rows]


def rounded_up(number: Fraction, digits: int) -> str:
    """The number to this many significant digits, rounded up so that a bound stays a bound.

    >>> rounded_up(Fraction(101, 10**14), 1), rounded_up(Fraction(1234567), 3)
    ('2e-12', '1,240,000')
    """
    rounded = Context(prec=digits, rounding=ROUND_UP).divide(*number.as_integer_ratio())
    return f"{rounded:,f}" if -7 < rounded.adjusted() < 15 else f"{rounded:e}"
