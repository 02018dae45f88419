"""The catalogue's card wagers. Published ways count sets of cards, and ours their orders too."""

from fractions import Fraction as F
from math import factorial

import pytest
from published import rounds_to

from houseedge import analyze, catalogue

# The edge in percent, and the ways of the first outcomes.
WIZARD_OF_ODDS = {
    ("dragon", None): ("3.7349", [39_936, 6_448]),
    ("tiger", None): ("3.7349", [39_936, 6_448]),
    ("dragon-tiger-tie", "A"): ("32.7711", [6_448]),
    ("dragon-tiger-tie", "B"): ("17.83", []),
    ("dragon-tiger-tie", "C"): ("10.36", []),
    ("dragon-tiger-suited-tie", None): ("13.98", [1_456]),
    ("dragon-big", None): ("7.6923", []),
    ("dragon-small", None): ("7.6923", []),
    ("21-plus-3", "A"): ("3.2386", [1_040, 10_368, 25_272, 155_520, 292_896]),
    ("perfect-pairs", "A"): ("4.0964", [1_456, 1_664, 3_328]),
    ("perfect-pairs", "B"): ("3.3735", []),
    ("perfect-pairs", "C"): ("7.9518", []),
    ("perfect-pairs", "D"): ("2.1687", []),
}
# One card of 13 ranks or two colors: its chance, times what a win returns.
BY_HAND = {
    "dragon-odd": 1 - F(7, 13) * F("1.75"),
    "dragon-even": 1 - F(6, 13) * F("2.05"),
    "dragon-red": 1 - F(1, 2) * F("1.9"),
}


@pytest.mark.parametrize(("name", "paytable"), WIZARD_OF_ODDS)
def test_catalogue_matches_wizard_of_odds(name, paytable):
    percent, sets = WIZARD_OF_ODDS[name, paytable]
    analysis = analyze(f"cards/{name}", paytable=paytable)
    orders = factorial(3 if name == "21-plus-3" else 2)
    assert rounds_to(100 * analysis.house_edge, percent)
    assert [row.ways for row in analysis.outcomes[: len(sets)]] == [orders * n for n in sets]
    assert analysis.warnings == ()


@pytest.mark.parametrize(
    ("decks", "percent"), [(1, "13.30"), (2, "7.26"), (4, "4.24"), (6, "3.24"), (8, "2.74")]
)
def test_21_plus_3_by_decks_matches_wizard_of_odds(decks, percent):
    assert rounds_to(100 * analyze("cards/21-plus-3", decks=decks).house_edge, percent)


@pytest.mark.parametrize(
    ("paytable", "pays"), [("B", (100, 35, 33, 10, 5)), ("C", (100, 40, 30, 10, 5))]
)
def test_21_plus_3_from_the_ways_of_wizard_of_odds(paytable, pays):
    _, sets = WIZARD_OF_ODDS["21-plus-3", "A"]
    returned = sum((pay + 1) * n for pay, n in zip(pays, sets, strict=True))
    assert analyze("cards/21-plus-3", paytable=paytable).house_edge == 1 - F(returned, 5_013_320)


@pytest.mark.parametrize(
    ("paytable", "percent"),
    [("A", "2.32"), ("B", "7.28"), ("C", "5.57"), ("D", "5.39"), ("E", "4.49")],
)
def test_pair_plus_matches_grochowski(paytable, percent):
    analysis = analyze("cards/pair-plus", paytable=paytable)
    assert rounds_to(100 * analysis.house_edge, percent)
    sets = [52, 720, 1_096, 3_744, 16_440]  # from three of a kind down
    assert [row.ways for row in analysis.outcomes[-5:]] == [6 * n for n in sets]
    assert analysis.warnings == ()


@pytest.mark.parametrize("name", BY_HAND)
def test_bets_on_one_card_by_hand(name):
    assert analyze(f"cards/{name}").house_edge == BY_HAND[name]


def test_dragon_and_tiger_back_opposite_cards():
    # Their chances are the same from any shoe, so only a known card tells them apart.
    assert analyze("cards/dragon", given="c1.rank == K and c2.rank == A").house_edge == -1
    assert analyze("cards/tiger", given="c1.rank == K and c2.rank == A").house_edge == 1


def test_no_card_wager_is_left_out():
    tested = {*(name for name, _ in WIZARD_OF_ODDS), *BY_HAND, "pair-plus"}
    # These are in steps/test_published.py.
    tested |= {"casino-war", "red-dog", "three-card-poker", "let-it-ride", "buster-blackjack"}
    tested |= {"andar-bahar-andar", "andar-bahar-bahar", "lucky-ladies", "royal-match"}
    tested |= {"7-up-baccarat-player", "7-up-baccarat-banker"}
    assert set(catalogue.ids("cards")) == {f"cards/{name}" for name in tested}
