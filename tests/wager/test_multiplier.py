"""Random multipliers, against a brute force that strikes every set of numbers in turn."""

import random
from collections import defaultdict
from fractions import Fraction
from itertools import combinations, permutations, product
from math import comb, prod

import pytest
import tomlkit

import houseedge as he

LIGHTNING = {
    "among": 52,
    "struck": {"1": 40, "2": 30, "3": 15, "4": 10, "5": 5},
    "times": {"2": 50, "3": 25, "4": 12, "5": 8, "8": 5},
}
SMALL = {"among": 4, "struck": {"0": 1, "1": 2, "3": 1}, "times": {"2": 2, "5": 1}}


def strikes(multiplier):
    """Each way to strike the numbers from 1 up, as a multiplier by number, with its chance."""
    struck, times = multiplier["struck"], multiplier["times"]
    for count, weight in ((int(key), weight) for key, weight in struck.items()):
        chance = Fraction(weight, sum(struck.values()) * comb(multiplier["among"], count))
        for numbers in combinations(range(1, multiplier["among"] + 1), count):
            for drawn in product(times, repeat=count):
                share = prod(Fraction(times[each], sum(times.values())) for each in drawn)
                yield dict(zip(numbers, map(int, drawn), strict=True)), chance * share


def by_net(analysis):
    found = defaultdict(Fraction)
    for row in (row for row in analysis.outcomes if row.probability):
        found[row.net] += row.probability
    return found


def dice_wager(*outcomes, **keys):
    listed = [{"when": when, "pays": pays, "multiplied_by": by} for when, pays, by in outcomes]
    return {"game": "dice", "dice": 3, "faces": 4, "multiplier": SMALL, "outcome": listed, **keys}


def nets_by_force(outcomes, adds=False, cap=None):
    found = defaultdict(Fraction)
    for dice, (struck, chance) in product(product(range(1, 5), repeat=3), strikes(SMALL)):
        names = {"d1": dice[0], "d2": dice[1], "d3": dice[2], "dice": dice, "total": sum(dice)}
        wins = [
            pays * prod(struck.get(x, 1) for x in eval(by, names)) if pays > 0 else pays
            for when, pays, by in outcomes
            if eval(when, names)
        ]
        net = -1 if not wins else sum(wins) if adds else wins[0]
        found[min(net, cap or net)] += chance / 64
    return found


WHENS = ["total >= 9", "d1 == d2", "d3 == 1", "max(dice) < 4", "total % 2 == 0"]
LISTS = ["dice", "[d1]", "[d2, d3]", "[d for d in dice if d > 2]", "[4, 4, d1]", "[min(dice)]"]


@pytest.mark.parametrize("seed", range(12))
def test_random_wagers_agree_with_a_brute_force(seed):
    pick = random.Random(seed)
    outcomes = [(when, pick.randint(1, 9), pick.choice(LISTS)) for when in pick.sample(WHENS, 3)]
    adds, cap = seed % 2 == 1, 30 if seed % 3 == 0 else None
    wager = dice_wager(*outcomes, combine="add" if adds else "first")
    found = he.analyze(wager, **({"bet": 1, "max_payout": cap} if cap else {}))
    assert by_net(found) == nets_by_force(outcomes, adds, cap)


def test_a_loss_is_never_multiplied():
    outcomes = [("total < 6", -0.5, "dice"), ("total > 9", 2, "dice")]
    assert by_net(he.analyze(dice_wager(*outcomes))) == nets_by_force(outcomes)


def test_a_pair_multiplied_by_both_cards():
    # By hand: of the 31 cards that pair the first, 7 are the same card and 24 are another suit.
    mean, square = Fraction(303, 100), Fraction(1137, 100)  # of a struck card's multiplier
    one, both = Fraction(210, 100 * 52), Fraction(370, 100 * 52 * 51)  # E[K]/52, E[K(K-1)]/(52·51)
    same = 1 + one * (square - 1)
    unlike = 1 + 2 * one * (mean - 1) + both * (mean - 1) ** 2
    outcome = {"when": "c1.rank == c2.rank", "pays": 9, "multiplied_by": "cards"}
    wager = {"game": "cards", "deal": 2, "decks": 8, "multiplier": LIGHTNING, "outcome": [outcome]}
    found = he.analyze(wager)
    assert found.house_edge == (384 - 9 * (7 * same + 24 * unlike)) / 415
    assert f"{found.house_edge:.6%}" == "10.110547%"
    assert found.total_ways is None and found.outcomes[1].name.endswith(" ×2")


def test_baccarat_counts_only_the_cards_that_were_drawn():
    # Ace and 9 alone: a Player of two aces draws, unless Banker has the natural 8 of two nines.
    multiplier = {"among": 13, "struck": {"1": 1}, "times": {"3": 1}}
    outcome = {"when": "player.drew", "pays": 1, "multiplied_by": "[c.rank for c in player.cards]"}
    wager = {"game": "baccarat", "multiplier": multiplier, "outcome": [outcome]}
    expected = defaultdict(Fraction)
    for p1, p2, b1, b2, third, _ in permutations([1] * 4 + [9] * 3, 6):
        draws = (p1 + p2) % 10 <= 5 and (b1 + b2) % 10 < 8
        for struck in range(1, 14):
            net = 3 ** [p1, p2, third].count(struck) if draws else -1
            expected[net] += Fraction(1, 5040 * 13)
    assert by_net(he.analyze(wager, shoe={"A": 4, "9": 3})) == expected


def test_a_one_roll_bet_in_craps():
    # Each total of 11 is struck 1 time in 11, so it wins (15 × 10 + 150) / 11 on average.
    outcomes = [{"when": "total == 11", "pays": 15, "multiplied_by": "total"}, {"pays": "lose"}]
    multiplier = {"among": 11, "struck": 1, "times": 10}
    found = he.analyze(
        {"game": "craps", "multiplier": multiplier, "outcome": outcomes}, explain=True
    )
    assert found.house_edge == (34 - 2 * Fraction(300, 11)) / 36


FIRST, SECOND = ("d1 >= 3", 1, "[d1]"), ("total >= 9", 2, "dice")


def test_bets_on_one_round_share_what_is_struck():
    bets = [
        {"name": name, "wager": tomlkit.dumps(dice_wager(each)), "amount": 1}
        for name, each in (("a", FIRST), ("b", SECOND))
    ]
    expected = defaultdict(Fraction)
    for dice, (struck, chance) in product(product(range(1, 5), repeat=3), strikes(SMALL)):
        a = struck.get(dice[0], 1) if dice[0] >= 3 else -1
        b = 2 * prod(struck.get(x, 1) for x in dice) if sum(dice) >= 9 else -1
        expected[a + b] += chance / 64
    found = he.session({"game": "dice", "bet": bets}, hands=1).distribution
    assert {x.result: x.probability for x in found} == pytest.approx(dict(expected))


def test_design_peek_and_session_follow_the_multiplier():
    wager = dice_wager(SECOND)

    def edge(pay):
        return -sum(net * p for net, p in nets_by_force([("total >= 9", pay, "dice")]).items())

    (table,) = he.design(wager, edge=(float(edge(1)) * 100 - 1, float(edge(1)) * 100 + 1))
    assert (table.pays, table.house_edge, table.top_prize) == ((1,), edge(1), 125)
    assert he.peek(wager, sees="d1", must_bet=True).advantage == -edge(2)
    assert he.session(wager, bets=3).expected_result == -3 * edge(2)


def test_effects_of_removal_are_differences_of_analyses():
    outcome = {"when": "c1.rank > 9", "pays": 2, "multiplied_by": "cards"}
    wager = {"game": "cards", "deal": 2, "decks": 2, "multiplier": LIGHTNING, "outcome": [outcome]}
    effect = next(each.effect for each in he.eor(wager).effects if each.card == "Kh")
    assert effect == he.analyze(wager).house_edge - he.analyze(wager, remove="Kh").house_edge
    with pytest.raises(he.HouseEdgeError, match="cannot give the risk"):
        he.count(wager, bankroll=1000, shoes=10)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"multiplier": {**SMALL, "times": {"2": 0, "3": 0}}}, "the weights are all 0"),
        ({"multiplier": {**SMALL, "times": {"2": -1, "3": 4}}}, "below 0"),
        ({"multiplier": {**SMALL, "times": {"1": {"5": 3}}}}, "whole numbers"),
        ({"multiplier": {**SMALL, "times": [2, 3]}}, "with its weight"),
        ({"multiplier": {**SMALL, "struck": {"5": 1}}}, "4"),
        ({"multiplier": {"among": 4, "struck": 1}}, 'no "times"'),
        ({"multiplier": {**SMALL, "among": 2, "struck": 1}}, "3 different items"),
        ({"outcome": [{"when": "d1 == 1", "pays": 1}]}, "multiplies nothing"),
        ({"outcome": [{"pays": 1, "multiplied_by": "d1 == 1"}]}, "must list cards or numbers"),
    ],
)
def test_a_faulty_multiplier_is_refused(change, cause):
    with pytest.raises(he.HouseEdgeError, match=cause):
        he.analyze(dice_wager(SECOND) | change)


def test_a_bet_that_can_stay_up_has_no_multiplier():
    outcomes = [{"when": "total == 6", "pays": 1, "multiplied_by": "total"}]
    with pytest.raises(he.HouseEdgeError, match="can stay up"):
        he.analyze({"game": "craps", "multiplier": SMALL, "outcome": outcomes})


def test_a_replay_does_not_guess_what_was_struck():
    flat = {"game": "dice", "bet": [{"wager": tomlkit.dumps(dice_wager(FIRST)), "amount": 1}]}
    assert he.strategy(flat, replay="1-2-3").profit == -1
    with pytest.raises(he.HouseEdgeError, match="multiplied at random"):
        he.strategy(flat, replay="4-2-3")
