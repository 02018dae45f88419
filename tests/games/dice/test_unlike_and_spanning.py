"""Dice that differ from each other, and bets over several throws."""

import random
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

import houseedge as he
from houseedge import catalogue

SICHERMAN = [[1, 2, 2, 3, 3, 4], [1, 3, 4, 5, 6, 8]]
WHENS = ["total % 3 == 0", "d1 > d2", "max(dice) == 4", "d2 == d3", "d3 < 0", "len(dice) > d1"]


def test_sichermans_dice_have_the_totals_of_ordinary_ones():
    for total in range(2, 13):
        chance = he.chance("dice", f"total == {total}", faces=SICHERMAN)
        assert chance == Fraction(6 - abs(total - 7), 36)


def test_unlike_dice_may_be_typed_in_brackets(run):
    typed = run("chance", "dice", "d1 == d2", "--faces", "[1,2,2,3,3,4], [1,3,4,5,6,8]")
    assert "1/9 = " in typed.out  # 1-1, 3-3 twice and 4-4


@pytest.mark.parametrize("seed", range(20))
def test_random_dice_agree_with_every_throw(seed):
    pick = random.Random(seed)
    kinds = [[pick.randint(-2, 6) for _ in range(pick.randint(1, 5))] for _ in range(2)]
    faces, whens = [pick.choice(kinds) for _ in range(pick.randint(3, 4))], pick.sample(WHENS, 2)
    ways = Counter()
    for dice in product(*faces):
        names = {"dice": dice, "total": sum(dice), "d1": dice[0], "d2": dice[1], "d3": dice[2]}
        ways[next((when for when in whens if eval(when, names)), "Anything else")] += 1
    outcomes = [{"when": when, "pays": 1} for when in whens]
    found = he.analyze({"game": "dice", "faces": faces, "outcome": outcomes})
    assert {row.name: row.ways for row in found.outcomes if row.ways} == ways


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"dice": 3, "faces": SICHERMAN}, "the faces of 2 dice, but 3"),
        ({"faces": [[1, 2], 6]}, "for every die"),
        ({"faces": [[1, 2], []]}, "no faces"),
        ({"faces": [[1, 2]] * 7}, "limit of 6"),
        ({"faces": "[1, 2] 3 [4, 5]"}, "in brackets"),
        ({"dice": 1, "spans": "rolls"}, "throws"),
    ],
)
def test_faulty_dice_are_refused(keys, cause):
    with pytest.raises(he.HouseEdgeError, match=cause):
        he.analyze({"game": "dice", "outcome": [{"when": "d1 == 1", "pays": 1}], **keys})


def spanning(dice, *outcomes):
    listed = [{"when": when, "pays": pays} for when, pays in outcomes]
    return {"game": "dice", "dice": dice, "spans": "throws", "outcome": listed}


def test_de_meres_two_bets():
    six = he.analyze(spanning(1, ("d1 == 6", 1), ("throws == 4", "lose")))
    double_six = he.analyze(spanning(2, ("total == 12", 1), ("throws == 24", "lose")))
    assert six.hit_frequency == 1 - Fraction(5, 6) ** 4
    assert six.mean_rolls == sum(Fraction(5, 6) ** n for n in range(4))
    assert double_six.hit_frequency == 1 - Fraction(35, 36) ** 24


def test_two_sixes_running_take_42_throws():
    assert he.analyze(spanning(1, ("streak(d1 == 6) == 2", 1))).mean_rolls == 6 + 36


def test_a_bet_that_may_never_end_is_refused():
    with pytest.raises(he.HouseEdgeError, match="for ever"):
        he.analyze(spanning(1, ("first(d1) == 1", 1)))


@pytest.mark.parametrize(("main", "published"), [(5, None), (6, "2.34%"), (7, "1.41%")])
def test_hazard(main, published):
    ways = {total: 6 - abs(total - 7) for total in range(2, 13)}
    nicks = {5: [5], 6: [6, 12], 7: [7, 11]}[main]
    chances = [total for total in range(4, 11) if total != main]
    wins = sum(ways[x] for x in nicks) + sum(
        Fraction(ways[x] ** 2, ways[x] + ways[main]) for x in chances
    )
    edge = he.analyze(
        catalogue.text("dice/hazard").replace("main = 7", f"main = {main}")
    ).house_edge
    assert edge == 1 - 2 * wins / 36
    assert published in (None, f"{edge:.2%}")  # horsewithnoname.com


def test_a_strategy_follows_a_bet_over_its_throws():
    flat = {"game": "dice", "bet": [{"wager": "dice/hazard", "amount": 1}]}
    assert he.strategy(flat).house_edge == Fraction(7, 495)
