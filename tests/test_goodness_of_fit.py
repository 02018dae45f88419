"""The test of fit, against printed tables, hand sums and every possible sample."""

from fractions import Fraction
from itertools import product
from math import comb, factorial, prod

import pytest

from houseedge.goodness_of_fit import binomial_p_value, chi_square_tail, fit_p_value


@pytest.mark.parametrize(
    ("degrees", "statistic", "tail"),
    [
        (1, 3.841, 0.05),
        (2, 9.210, 0.01),
        (5, 20.515, 0.001),
        (10, 23.209, 0.01),
        (99, 123.225, 0.05),
    ],
)
def test_the_textbook_critical_values_of_chi_square(degrees, statistic, tail):
    assert chi_square_tail(statistic, degrees) == pytest.approx(tail, rel=1e-3)


def test_a_binomial_tail_is_the_sum_of_its_terms():
    chance = Fraction(1, 6)
    terms = [comb(300, n) * chance**n * (1 - chance) ** (300 - n) for n in range(301)]
    assert binomial_p_value(30, 300, chance) == pytest.approx(2 * sum(terms[:31]))
    assert binomial_p_value(80, 300, chance) == pytest.approx(2 * sum(terms[80:]))


def test_one_jackpot_is_unlikely_only_as_far_as_its_chance_says():
    # Chi-square would give 98 and p = 4e-23. One or more hits come 1 - exp(-0.01) of the time.
    rare = Fraction(1, 100_000)
    assert fit_p_value([1, 999], [rare, 1 - rare]) == pytest.approx(2 * 0.00995, rel=1e-3)


def test_what_cannot_happen_never_fits():
    chances = [Fraction(0), Fraction(1, 2), Fraction(1, 2)]
    assert (fit_p_value([1, 50, 50], chances), fit_p_value([0, 50, 50], chances)) == (0, 1)


@pytest.mark.parametrize("trials", [8, 40])
def test_sound_counts_fail_about_as_rarely_as_the_level_or_less(trials):
    chances = [Fraction(1, 50), Fraction(19, 50), Fraction(3, 5)]
    failing = 0
    for a, b in product(range(trials + 1), repeat=2):
        counts = [a, b, trials - a - b]
        if counts[2] >= 0 and fit_p_value(counts, chances) < 0.05:
            shares = (p**n / factorial(n) for p, n in zip(chances, counts, strict=True))
            failing += factorial(trials) * prod(shares)
    assert 0 < failing < 0.05
