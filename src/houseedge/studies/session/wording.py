"""Figures for people and for programs, each with how far it can be off."""

from collections.abc import Mapping, Sequence
from decimal import ROUND_UP, Context
from fractions import Fraction

from houseedge import figures
from houseedge.approximate import Estimate, Figure, ends
from houseedge.bankroll.plan import Rebate
from houseedge.display.blocks import Block, Cell, Grid
from houseedge.figures import amount, fixed, percent, signed

Named = Mapping[str, Figure | None]  # a figure that is None is left out


def figures_grid(title: str, chances: Named, means: Named) -> Grid:
    """Chances and then means, each with its error."""
    rows = [
        [label, text(figure), error_text(figure, text is chance_text)]
        for named, text in ((chances, chance_text), (means, mean_text))
        for label, figure in named.items()
        if figure is not None
    ]
    return Grid([title[:1].upper() + title[1:], "Value", "Error at most"], rows)


def percentiles_grid(percentiles: Mapping[int, Figure]) -> Grid:
    """The results, side by side."""
    header = ["Percentile", *(f"{share}%" for share in percentiles)]
    return Grid(header, [["Result", *map(money_text, percentiles.values())]])


def figure_records(named: Named) -> list[Sequence[Cell]]:
    """For CSV: a row for each figure."""
    rows = (
        (name, x, x.error) if isinstance(x, Estimate) else (name, x, 0)
        for name, x in named.items()
        if x is not None
    )
    return [("figure", "value", "error"), *rows]


def rebate_data(rebate: Rebate | None) -> dict[str, object]:
    """For JSON: the rebate as it was given."""
    return {"rebate": rebate and rebate.share, "rebate_from": rebate and rebate.least_loss}


def rebate_note(rebate: Rebate | None) -> list[Block]:
    """Which figures a rebate enters, if there is one."""
    if rebate is None:
        return []
    return [f"The expected result includes {rebate}. All other results are before the rebate."]


def result_text(result: Fraction) -> str:
    """The event whose chance is `at_least`."""
    return f"{signed(amount(result))} or better"


def luck(result: Fraction | None, at_least: Figure | None) -> list[Block]:
    """What the chance of a result says about the player, if one was given."""
    if result is None or at_least is None:
        return []
    (low, high), seen = ends(at_least), f"a result of {result_text(result)}"
    if not high:
        return [f"These bets cannot give {seen}. Check the bets and the result."]
    if low >= Fraction(1, 20):
        return [f"Luck alone often gives {seen}, so it is no sign of an advantage."]
    is_close = high - low <= high / 100
    rarity = f"about 1 in {rounded_up(1 / high, 3)}"
    if not is_close:
        rarity = f"at most 1 in {10 ** (len(str(int(1 / high))) - 1):,}"
    return [
        f"Luck alone gives {seen} to {rarity} of the players who bet like this. Weigh that "
        "against how many were watched: it is not the chance that this one was merely lucky."
    ]


def chance_text(figure: Figure) -> str:
    """Never 0% or 100% for what is merely close to it."""
    low, high = ends(figure)
    middle, least = (low + high) / 2, Fraction(1, 10**6)
    if 0 < middle < 10 * least and high - low < middle / 1000:
        return figures.one_in(middle) if low == high else f"1 in {rounded_up(1 / middle, 3)}"
    if 0 < high < least:
        return "under 0.0001%"
    return "over 99.9999%" if 1 - least < low < 1 else percent(middle)


def mean_text(figure: Figure) -> str:
    """To four places."""
    return fixed(figure, 4)


def money_text(figure: Figure) -> str:
    """An amount, with its error if it has one."""
    if isinstance(figure, Estimate):
        return f"{fixed(figure, 2)} ± {rounded_up(Fraction(figure.error), 2)}"
    return amount(figure) if (figure * 10**4).denominator == 1 else fixed(figure, 4)


def error_text(figure: Figure, is_chance: bool) -> str:
    """How far off it can be."""
    if isinstance(figure, Fraction):
        return "exact"
    error = Fraction(figure.error)
    return f"{rounded_up(100 * error, 1)}%" if is_chance else rounded_up(error, 1)


def rounded_up(number: Fraction, digits: int) -> str:
    """Rounded up, so that a bound stays one.

    >>> rounded_up(Fraction(101, 10**14), 1), rounded_up(Fraction(1234567), 3)
    ('2e-12', '1,240,000')
    """
    rounded = Context(prec=digits, rounding=ROUND_UP).divide(*number.as_integer_ratio())
    return f"{rounded:,f}" if -4 < rounded.adjusted() < 15 else f"{rounded:e}"
