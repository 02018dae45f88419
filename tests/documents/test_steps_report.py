"""The report for a game in steps, and its simulator, which shares no code with the engine."""

import random
from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from documents.test_lab_report import exported
from documents.test_simulation import analyzed_of
from games.cards.steps.test_random_games import GAMES, bet_on, random_game

from houseedge import catalogue
from houseedge.cards.card import Card, parse_cards
from houseedge.cards.poker import poker_value
from houseedge.display.blocks import Grid
from houseedge.documents.analyzed import analyzed
from houseedge.documents.report.terms import Rules, terms
from houseedge.documents.report.trial import simulate
from houseedge.errors import InputError
from houseedge.games.registry import catalogue_wager
from houseedge.games.simulation.hands import HeldCards, poker_of
from houseedge.progress import silent


def test_casino_war_has_its_steps_in_words_and_a_game_played_out(run):
    text, _ = exported("cards/casino-war", omit="protection, decks", trials=5_000)
    for part in (
        "1 Deal 1 card to Player and 1 card to Dealer.",
        "only if Player's first card and Dealer's first card have the same rank.",
        "chooses “surrender” (which ends the deal) or “war” (which adds 1 × the first bet)",
        "The player chooses “war”. Player gets",
        "If none matches, all that is staked is lost.",
        "each dealt step by step from the full shoe, with the best play",
        "The counts agree",
        "That is per first bet, with the best play.",
    ):
        assert part in text


def test_the_best_play_is_in_words(run):
    text, _ = exported("cards/red-dog", omit="protection, decks")
    rules = text.partition("follow the first rule that applies")[2][:120]
    assert "raise" in rules.lower() and "7" in rules  # on a spread of 7 or more, as published


def test_a_loop_is_said(run):
    text, _ = exported("cards/andar-bahar-andar", omit="protection, decks")
    assert "1 card to Bahar, and go on so until Andar's last card and Joker's first card" in text


def test_it_finds_the_chances_of_casino_war():
    # Of 311 cards, 23 tie with the first, and half of the rest are lower. War is always best.
    trial = simulate(analyzed_of(catalogue_wager("cards/casino-war"), {}), 1, 62_200)
    assert trial.observed[0] == pytest.approx(200 * 144, abs=500)


def test_it_agrees_on_the_catalogue_and_notices_another_play():
    wagers = [catalogue_wager(name) for name in catalogue.ids() if name.startswith("cards")]
    for wager in (each for each in wagers if "step" in each.keys and each.name != "Let It Ride"):
        assert simulate(analyzed_of(wager, {}), 1, 3_000).agrees, wager.name
    found = analyzed_of(catalogue_wager("cards/red-dog"), {})
    timid = catalogue.text("cards/red-dog").replace("sees =", 'play = { raise = "false" }\nsees =')
    never_raising = analyzed_of(timid, {})
    assert simulate(never_raising, 1, 3_000).agrees
    rows = never_raising.analysis.outcomes
    assert not simulate(
        found._replace(analysis=replace(found.analysis, outcomes=rows)), 1, 3_000
    ).agrees


def test_poker_hands_are_in_the_textbook_order():
    for hands in (
        ("A K J", "2 2 3", "2h 3h 5h", "A 2 3", "2 3 4", "Q K A", "2 2 2", "Ah 2h 3h"),
        ("A K Q J 9", "2 2", "3 3 2 2", "2 2 2 4 3", "A 2 3 4 5", "7h 5h 4h 3h 2h", "2 2 2 3 3"),
    ):
        values = [poker_of(parse_cards(hand)) for hand in hands]
        assert values == sorted(set(values))


@pytest.mark.parametrize("size", [1, 2, 3, 4, 5, 7, 9])
def test_both_programs_give_a_poker_hand_the_same_number(size):
    # The best play is told a seen hand's number, so the order alone is not enough.
    dice, deck = random.Random(size), list(product([0, 1, 2, 3, 4, 9, 10, 11, 12], range(4)))
    hands = [
        dice.choices(dice.sample(deck, 12) if n % 2 else deck[::4], k=size) for n in range(600)
    ]
    rows = np.array([[4 * rank + 4 + suit for rank, suit in hand] for hand in hands], np.int8).T
    expected = [poker_value([Card(*card) for card in hand]) for hand in hands]
    assert HeldCards(rows).part("poker").tolist() == expected


@pytest.mark.parametrize("seed", range(GAMES // 4))
def test_it_agrees_on_a_random_game_whose_steps_can_all_be_said(seed):
    text, shoe = random_game(seed)
    bet = bet_on(text, shoe)
    try:
        (found,) = analyzed([bet], silent)
    except InputError as error:
        assert "shoe" in error.cause
        return
    assert simulate(found, 1, 4_000).agrees, text
    grids = [block for block in terms(bet, Rules(bet)) if isinstance(block, Grid)]
    assert len(grids[0].rows) == text.count("[[step]]")
