"""The catalogue's games in steps, against published tables and derivations by hand."""

from fractions import Fraction as F
from math import comb

import pytest
from published import rounds_to

from houseedge import analyze


def ways(wager, **options):
    return {row.name: row.ways for row in analyze(f"cards/{wager}", **options).outcomes}


@pytest.mark.parametrize(("side", "edge"), [("player", "2.593"), ("banker", "2.579")])
def test_7_up_baccarat_matches_888casino(side, edge):
    assert rounds_to(100 * analyze(f"cards/7-up-baccarat-{side}").house_edge, edge)


def test_7_up_baccarat_with_six_decks_matches_wizard_of_odds():
    assert ways("7-up-baccarat-player", decks=6) == {
        "Player wins with 7": 561_338_904_384,
        "Player wins": 818_970_471_360,
        "Tie": 308_245_281_984,
        "Anything else": 1_174_211_488_512,
    }


def test_buster_blackjack_matches_wizard_of_odds_and_discount_gambling():
    found = analyze("cards/buster-blackjack")
    assert rounds_to(100 * found.house_edge, "6.2143")
    seven_to_three = ("0.000214444", "0.00263760", "0.0204726", "0.0893918", "0.173032")
    for row, published in zip(found.outcomes[1:], seven_to_three, strict=False):
        assert rounds_to(row.probability, published)


@pytest.mark.parametrize("decks", [1, 2])
def test_andar_bahar_by_hand(decks):
    # The first match is at place n when the other matches are all among the later places.
    cards, matches = 52 * decks - 1, 4 * decks - 1
    odd = sum(comb(cards - n, matches - 1) for n in range(1, cards, 2))
    first = F(odd, comb(cards, matches))
    assert decks > 1 or rounds_to(100 * first, "51.500600")
    assert analyze("cards/andar-bahar-andar", decks=decks).house_edge == 1 - first * F(19, 10)
    assert analyze("cards/andar-bahar-bahar", decks=decks).house_edge == 2 * first - 1


def test_casino_war_by_hand():
    tie = F(23, 311)
    again = F(22 * 21 + 12 * 24 * 23, 310 * 309)
    war = again + (1 - again) / 2 * (1 - 2)
    assert analyze("cards/casino-war").house_edge == -tie * war
    assert rounds_to(-100 * tie * war, "2.877134")
    # The Wizard of Macau's figure, with the bonus for a second tie.
    assert rounds_to(100 * analyze("cards/casino-war", paytable="B").house_edge, "2.33")


@pytest.mark.parametrize(("decks", "edge"), [(1, "3.155354"), (8, "2.750892")])
def test_red_dog_by_hand(decks, edge):
    each, cards = 4 * decks, 52 * decks
    mean = 11 * F(13 * comb(each, 3), comb(cards, 3))
    for spread in range(1, 12):
        wins = F(spread * each, cards - 2)
        result = wins * {1: 5, 2: 4, 3: 2}.get(spread, 1) - (1 - wins)
        mean += F((12 - spread) * each**2, comb(cards, 2)) * max(result, 2 * result)
    assert analyze("cards/red-dog", decks=decks).house_edge == -mean
    assert rounds_to(-100 * mean, edge)


def test_three_card_poker():
    found = analyze("cards/three-card-poker")
    assert rounds_to(100 * found.house_edge, "3.3730")
    # Below Q-6-4 are the sets of ranks from 2 to a jack, less 8 straights, and 8 sets with a
    # queen (Q-3-2 to Q-6-3), each in 60 ways that are no flush.
    assert found.outcomes[0].probability == F((comb(10, 3) - 8 + 8) * 60, comb(52, 3))


def test_let_it_ride():
    found = analyze("cards/let-it-ride")
    assert rounds_to(100 * found.house_edge, "3.505679")
    hands = {"Royal flush": 4, "Straight flush": 36, "Four of a kind": 624, "Full house": 3744}
    hands |= {"Flush": 5108, "Straight": 10200, "Three of a kind": 54912, "Two pair": 123552}
    for name, count in hands.items():
        rows = [row for row in found.outcomes if row.name.partition(",")[0] == name]
        assert sum(row.ways for row in rows) == count * 120


def test_lucky_ladies_by_hand():
    ladies, blackjack = comb(6, 2), F(24 * 94, comb(310, 2))
    matched, suited = 15 * comb(6, 2), 4 * (comb(4, 2) + 1) * 36
    twenties = comb(96, 2) + 24 * 24
    back = ladies * (126 + 875 * blackjack) + 20 * matched + 10 * suited
    back += 5 * (twenties - ladies - matched - suited)
    assert analyze("cards/lucky-ladies").house_edge == 1 - back / comb(312, 2)
    assert rounds_to(100 - 100 * back / comb(312, 2), "24.7089")


def test_royal_match_by_hand():
    royal = 4 * 6 * 6
    back = 26 * royal + F(7, 2) * (4 * comb(78, 2) - royal)
    assert analyze("cards/royal-match").house_edge == 1 - back / comb(312, 2)
    assert rounds_to(100 - 100 * back / comb(312, 2), "6.6658")
