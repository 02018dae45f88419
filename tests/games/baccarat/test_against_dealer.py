"""The engine against a card-by-card dealer, on small and lopsided shoes."""

import random
from collections import Counter
from dataclasses import replace
from math import perm

import dealer
import pytest
from bets import condition_of
from grammar import BaccaratWriter, conditions
from hypothesis import given, settings
from hypothesis import strategies as st

from houseedge.cards.card import parse_card
from houseedge.cards.shoe import Shoe
from houseedge.games.baccarat.play import play_hand
from houseedge.games.baccarat.rules import STANDARD, parse_rules
from houseedge.games.baccarat.tally import tally

DECK = [rank + suit for rank in "A23456789TJQK" for suit in "hdcs"]
CLOSE_KIN = ["Kh", "Ks", "Qh", "Th", "Td", "7h", "7c", "3d", "3s", "Ah", "4c"]


@st.composite
def shoes(draw):
    """Six cards that may all differ, or many copies of a few."""
    cards = st.sampled_from(draw(st.sampled_from([DECK, CLOSE_KIN])))
    if draw(st.booleans()):
        return Counter(draw(st.lists(cards, min_size=6, max_size=6)))
    counts = st.sampled_from([1, 2, 3, 5, 40, 5000])
    found = Counter(draw(st.dictionaries(cards, counts, min_size=3, max_size=3)))
    found[min(found)] += max(0, 6 - found.total())
    return found


def shoe_of(counts):
    return Shoe.holding({parse_card(name): count for name, count in counts.items()}, "test")


def counted(texts, shoe, rules=STANDARD):
    return tally([condition_of("baccarat", text).test for text in texts], shoe, rules)


@settings(max_examples=5 * settings().max_examples)
@given(st.lists(conditions(BaccaratWriter), min_size=1, max_size=3), shoes())
def test_random_conditions(texts, counts):
    found = counted(texts, shoe_of(counts))
    assert found == dealer.ways_of(texts, counts)
    assert sum(found.values()) == perm(counts.total(), 6)


@given(
    conditions(BaccaratWriter, depth=2), st.sets(st.sampled_from(CLOSE_KIN), min_size=2, max_size=3)
)
def test_infinite_shoe_puts_each_card_back(text, cards):
    counts = {name: n + 3 for n, name in enumerate(sorted(cards))}
    shoe = replace(shoe_of(counts), infinite=True)
    assert counted([text], shoe) == dealer.ways_of([text], counts, put_back=True)


RESULTS = ["player.wins", "tie", "player.drew", "banker.drew", "margin > 3", "banker.total == 7"]


@given(st.lists(st.sampled_from(DECK), min_size=6, max_size=6))
def test_results_by_value(cards):
    assert counted(RESULTS, shoe_of(Counter(cards))) == dealer.ways_of(RESULTS, Counter(cards))


@pytest.mark.parametrize(
    "text",
    [
        "tie and len(cards) == 6 and distinct(c.color for c in cards) == 1",
        "count(c.rank == 7 and c.suit == hearts for c in cards) >= 3 and banker.wins",
        "distinct(cards) < len(cards) - 1",
        "sum(c.rank for c in cards if c.suit == p1.suit) > 20",
        "any(a == b for a in player.cards for b in banker.cards)",
        "player.pair and b1.suit == hearts and card6.value == 0",
        "p1.suit == b2.suit and card5.value == 0",
    ],
)
def test_ranks_and_suits_mixed_with_the_result(text):
    counts = {"7h": 5, "7c": 1, "Kh": 4, "Qs": 3}
    found = counted([text], shoe_of(counts))
    assert found == dealer.ways_of([text], counts)
    assert len(found) == 2


def test_house_rules_change_the_drawing_table():
    rules = parse_rules(
        "player_draws = [0, 1, 2, 3, 4]\nbanker_draws = [0, 1, 2, 3, 4, 5, 6]\n"
        "[banker_draws_against]\n3 = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]\n",
        "house.toml",
    )
    counts = {"2h": 2, "3h": 3, "8h": 1, "Kh": 2}
    expected = dealer.ways_of(
        RESULTS,
        counts,
        player_draws=lambda total: total <= 4,
        banker_draws=lambda total, third: (
            total <= 6 if third is None else total == 3 or dealer.banker_draws(total, third)
        ),
    )
    assert counted(RESULTS, shoe_of(counts), rules) == expected != dealer.ways_of(RESULTS, counts)


def test_one_hand_plays_as_the_dealer_plays_it():
    rng = random.Random(1)
    for _ in range(3000):
        six = [dealer.card(rng.choice(DECK)) for _ in range(6)]
        names, ours = (
            dealer.play(six),
            play_hand([card.value for card in six], Shoe.of(8), STANDARD),
        )
        assert list(ours.player) == [card.value for card in names["player"].cards]
        assert list(ours.banker) == [card.value for card in names["banker"].cards]


@pytest.mark.parametrize(
    ("premise", "conclusion"),
    [
        # Banker draws on 0 to 5 when Player stands.
        ("player.initial in [6, 7] and not banker.natural", "banker.drew == (banker.initial <= 5)"),
        # A ten as Player's third card counts 0: it is a card, and Banker draws on 0 to 3.
        (
            "p3.rank >= 10",
            "banker.drew == (banker.initial <= 3) and player.total == player.initial",
        ),
        # A natural on either side stops both.
        ("player.natural or banker.natural", "len(cards) == 4"),
    ],
)
def test_classic_drawing_errors(premise, conclusion):
    counts = {"Th": 3, "3h": 2, "6h": 2, "2h": 1}
    for found in (
        counted([premise, conclusion], Shoe.of(8)),
        dealer.ways_of([premise, conclusion], counts),
    ):
        assert found[True, True] > 0
        assert (True, False) not in found
