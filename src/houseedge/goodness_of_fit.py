"""Whether observed counts fit the chances that they should have.

Pearson's chi-square is sound only where each class is expected about five times. So each rarer
class gets an exact binomial test of its own, and chi-square tests how the remaining trials fall
among the common classes. The smallest p-value is multiplied by the number of tests (Bonferroni's
correction), so that sound counts fail no more often than the p-value says.
"""

from collections.abc import Sequence
from fractions import Fraction
from math import erfc, exp, fsum, isqrt, lgamma, log, log1p, sqrt

LEAST_EXPECTED = 5


def fit_p_value(counts: Sequence[int], chances: Sequence[Fraction]) -> float:
    """How often counts with these chances, which add up to 1, would stray at least this far.

    >>> round(fit_p_value([60, 40], [Fraction(1, 2)] * 2), 4)
    0.0455
    """
    trials = sum(counts)
    p_values, common = [], []
    for count, chance in zip(counts, chances, strict=True):
        if trials * chance >= LEAST_EXPECTED:
            common.append((count, chance))
        elif chance or count:
            p_values.append(binomial_p_value(count, trials, chance))
    if len(common) > 1 and (among := sum(count for count, _ in common)):
        scale = among / sum(chance for _, chance in common)
        statistic = sum((count - scale * p) ** 2 / (scale * p) for count, p in common)
        p_values.append(chi_square_tail(float(statistic), len(common) - 1))
    return min(1.0, len(p_values) * min(p_values)) if p_values else 1.0


def binomial_p_value(count: int, trials: int, chance: Fraction) -> float:
    """Twice the chance of so few successes or, if they are more than expected, of so many.

    >>> round(binomial_p_value(0, 4, Fraction(1, 2)), 6)
    0.125
    """
    if not 0 < float(chance) < 1:
        return float(count == round(trials * chance))
    mean = trials * chance
    reach = 16 * isqrt(int(mean * (1 - chance))) + 60  # the terms beyond add nothing to a float
    if count < mean:
        tail = range(max(0, count - reach), count + 1)
    else:
        tail = range(count, min(trials, count + reach) + 1)
    orders, hit, miss = lgamma(trials + 1), log(chance), log1p(-chance)
    logs = (
        orders - lgamma(n + 1) - lgamma(trials - n + 1) + n * hit + (trials - n) * miss
        for n in tail
    )
    return min(1.0, 2 * fsum(map(exp, logs)))


def chi_square_tail(statistic: float, degrees_of_freedom: int) -> float:
    """The chance that chi-square is at least this large.

    It is the upper incomplete gamma function, a finite sum for whole degrees of freedom.

    >>> round(chi_square_tail(18.307, 10), 4)
    0.05
    """
    half, is_odd = statistic / 2, degrees_of_freedom % 2
    if half <= 0:
        return 1.0
    powers = (n + is_odd / 2 for n in range(degrees_of_freedom // 2))
    terms = fsum(exp(power * log(half) - half - lgamma(power + 1)) for power in powers)
    return min(1.0, terms + (erfc(sqrt(half)) if is_odd else 0))
