"""The catalogue's dice wagers: published figures, and a throw-by-throw count."""

from fractions import Fraction as F
from itertools import product

import pytest
from published import rounds_to

from houseedge import analyze, catalogue

THROWS = list(product(range(1, 7), repeat=3))
PLACES = ("Atlantic-City", "Macau", "Australia")
TOTALS = {4: (60, 50, 62), 5: (30, 18, 31), 6: (17, 14, 18), 7: (12,), 8: (8,), 9: (6,), 10: (6,)}
# id -> whether a throw wins, and the pay in each of the places.
SIC_BO = {
    "small": (lambda dice: sum(dice) < 11 and min(dice) < max(dice), (1,)),
    "big": (lambda dice: sum(dice) > 10 and min(dice) < max(dice), (1,)),
    "odd": (lambda dice: sum(dice) % 2 and min(dice) < max(dice), (1,)),
    "even": (lambda dice: not sum(dice) % 2 and min(dice) < max(dice), (1,)),
    "double": (lambda dice: dice.count(1) > 1, (10, 8)),
    "triple": (lambda dice: dice == (1, 1, 1), (180, 150)),
    "any-triple": (lambda dice: min(dice) == max(dice), (30, 24)),
    "combination": (lambda dice: 1 in dice and 2 in dice, (5,)),
} | {f"total-{n}": (lambda dice, n=n: sum(dice) == n, TOTALS[min(n, 21 - n)]) for n in range(4, 18)}


@pytest.mark.parametrize(
    ("name", "paytable", "percent"),
    [
        ("small", None, "2.78"),
        ("big", None, "2.78"),
        ("total-4", "Macau", "29.17"),
        ("total-4", "Atlantic-City", "15.28"),
        ("total-17", "Australia", "12.5"),
        ("total-5", "Macau", "47.22"),
        ("total-16", "Atlantic-City", "13.89"),
        ("total-16", "Australia", "11.11"),
        ("total-6", "Macau", "30.56"),
    ],
)
def test_sic_bo_matches_wizard_of_odds(name, paytable, percent):
    assert rounds_to(100 * analyze(f"dice/sic-bo-{name}", paytable=paytable).house_edge, percent)


@pytest.mark.parametrize("name", SIC_BO)
def test_sic_bo_throw_by_throw(name):
    wins, pays = SIC_BO[name]
    ways = sum(1 for dice in THROWS if wins(dice))
    for place, pay in zip(PLACES if len(pays) > 1 else [None], pays, strict=False):
        analysis = analyze(f"dice/sic-bo-{name}", paytable=place)
        assert [row.ways for row in analysis.outcomes] == [ways, 216 - ways]
        assert analysis.house_edge == 1 - F((pay + 1) * ways, 216)
        assert analysis.warnings == ()


def test_sic_bo_single_number_by_hand():
    analysis = analyze("dice/sic-bo-single")
    assert [row.ways for row in analysis.outcomes] == [1, 3 * 5, 3 * 5 * 5, 5**3]
    assert analysis.house_edge == F(17, 216)


def test_roulette_by_hand():
    analysis = analyze("dice/roulette-red")
    assert [row.ways for row in analysis.outcomes] == [18, 20]
    assert rounds_to(100 * analysis.house_edge, "5.26")
    single_zero = catalogue.text("dice/roulette-red").replace("0, 0,", "0,")
    assert analyze(single_zero).house_edge == F(1, 37)


def test_no_dice_wager_is_left_out():
    tested = {"dice/roulette-red", *(f"dice/sic-bo-{name}" for name in [*SIC_BO, "single"])}
    assert set(catalogue.ids("dice")) == tested | {"dice/hazard"}  # which has a test of its own
