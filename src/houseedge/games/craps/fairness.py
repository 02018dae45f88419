"""Whether a log of rolls differs from fair dice.

There are two tests. Dice control is a claim about sevens, so one is the binomial test of their
number, on both sides. The other is Pearson's chi-square over all eleven totals. Each has half of
the 5% of fair logs that may be called unfair, so p is twice the smaller of theirs (Bonferroni).
"""

from collections.abc import Sequence
from fractions import Fraction

from houseedge.figures import counted
from houseedge.games.craps.rules import TOTALS
from houseedge.goodness_of_fit import binomial_p_value, chi_square_tail

_LEVEL = 0.05
_ENOUGH = 180  # rolls: chi-square is trusted once 5 of each total are expected


def verdict(counts: Sequence[int]) -> str:
    """Whether fair dice could have rolled these totals, in a few words.

    >>> verdict([10, 20, 30, 40, 50, 30, 50, 40, 30, 20, 10])
    '330 rolls, 30 sevens; differs from fair dice, p = 0.0002'
    """
    p = p_value(counts)
    finding = "differs from fair dice" if p < _LEVEL else "fair dice could roll this"
    size = "p < 0.0001" if p < 1e-4 else f"p = {p:.4f}" if p < 0.1 else f"p = {p:.2f}"
    tested = "" if sum(counts) >= _ENOUGH else " on sevens alone"
    return (
        f"{counted(sum(counts), 'roll')}, {counted(counts[5], 'seven')}; {finding}, {size}{tested}"
    )


def p_value(counts: Sequence[int]) -> float:
    """How often, at most, fair dice would stray so far."""
    sevens = sevens_p_value(counts[5], sum(counts))
    return sevens if sum(counts) < _ENOUGH else min(1, 2 * sevens, 2 * totals_p_value(counts))


def sevens_p_value(sevens: int, rolls: int) -> float:
    """Twice the chance of so few sevens or, if they are many, of so many."""
    return binomial_p_value(sevens, rolls, Fraction(1, 6))


def totals_p_value(counts: Sequence[int]) -> float:
    """The p-value of Pearson's chi-square over the eleven totals."""
    means = [sum(counts) * (6 - abs(total - 7)) / 36 for total in TOTALS]
    statistic = sum((n - mean) ** 2 / mean for n, mean in zip(counts, means, strict=True))
    return chi_square_tail(statistic, len(means) - 1)
