"""Conditions in English."""

import ast
import re
from contextlib import suppress

import pytest
from documents import samples
from grammar import BaccaratWriter, CrapsWriter, conditions
from hypothesis import given

from houseedge.documents.report.wording import ConditionWording, NoWordsError
from houseedge.games.registry import GAMES

GLOSSARY = GAMES["baccarat"].vocabulary({}).glossary() | GAMES["craps"].vocabulary({}).glossary()


def said(text, **defines):
    trees = {name: ast.parse(each, mode="eval").body for name, each in defines.items()}
    return ConditionWording(GLOSSARY, trees).sentence(ast.parse(text, mode="eval").body)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("not (tie or margin > 3)", "It is not so that (the hands tie or the margin between"),
        ("hard and (won or lost)", "Both dice are alike and (the Pass line wins or the Pass line"),
        ("hard and won or lost", "Either both dice are alike and the Pass line wins; or the Pass"),
        ("not total == 7 and hard", "(It is not so that the total is 7) and both dice are alike."),
        ("sum(c.rank == K for c in cards) == 3", "Exactly 3 of the cards dealt are kings."),
        ("sum(c.value for c in cards) == 3", "The sum of the values of the cards dealt is 3."),
        ("total not in [7, 11]", "The total is not 7 or 11."),
        ("4 <= total <= 10", "The total is from 4 to 10."),
        ("total % 2 == 1", "The total is odd."),
        ("(low + 1) * high == 6", "(The lower die plus 1) times the higher die is 6."),
        ("streak(won) >= 2", "The number of rolls in a row, up to this one, on which the Pass"),
        ("len(banker.cards) == 3", "Banker has exactly 3 cards."),
        ("len(cards) > 4", "More than 4 cards are dealt."),
        ("p1.rank == A", "Player's first card is an ace."),
        ("p1.rank == 11", "Player's first card is a jack."),
        ("p1.value == 1", "The value of Player's first card is 1."),
        ("p1.rank < Q", "The rank of Player's first card is below queen."),
        ("p2.suit == p1.suit", "Player's first two cards have the same suit."),
        ("p1.rank != b1.rank", "Player's first card and Banker's first card differ in rank."),
        ("p1.rank == p3.rank", "Player's first card and Player's third card have the same rank."),
        ("all(c.color == red for c in cards)", "All of the cards dealt are red."),
        ("not all(c.suit != clubs for c in cards)", "Not all of the cards dealt are not clubs."),
        ("not any(c.rank in [8, K] for c in cards)", "None of the cards dealt is an 8 or a king."),
        (
            "any(c.value >= 7 for c in [b1, b2])",
            "At least one of Banker's first two cards has a va",
        ),
        ("count(c.rank == 9 for c in cards) < 2", "Fewer than 2 of the cards dealt are 9s."),
        (
            "len([c for c in cards if c.value == 0]) == 0",
            "None of the cards dealt has a value of 0",
        ),
        (
            "distinct(c.suit for c in [p1, p2, b1, b2]) == 1",
            "Player's and Banker's first two cards are all of one suit.",
        ),
        (
            "distinct(c.rank for c in cards) <= 2",
            "The cards dealt include at most 2 different ranks.",
        ),
        ("distinct(cards) == 4", "The cards dealt include exactly 4 different ones."),
        (
            "min(p1.value, p2.value) > 3",
            "The lower of the value of Player's first card and the value of Player's second card",
        ),
        ("p1 == b1", "Player's first card is the same as Banker's first card."),
        ("all(c.rank != K for c in cards)", "Each of the cards dealt is not a king."),
        ("any(c.high > 11 for c in cards)", "At least one of the cards dealt has an ace-high rank"),
        (
            "max(c.rank for c in cards if c.color == red) == 5",
            "The highest rank among those of the cards dealt that are red is 5.",
        ),
    ],
)
def test_conditions_in_words(text, words):
    assert said(text).startswith(words)


def test_a_short_name_is_replaced_by_its_meaning_and_a_long_one_is_quoted():
    words = said("suited and both_drew", suited="b1.suit == b2.suit", both_drew="tie and hard")
    assert words == "Banker's first two cards have the same suit and “both drew”."


@pytest.mark.parametrize(
    "text",
    [
        "max(count(c.rank == d.rank for d in cards) for c in cards) == 3",
        "any(c.value + 1 == c.rank for c in cards)",
        "all(times(total == n) > 0 for n in [4, 5])",
        "player.pair == banker.pair",
        "player.pair + banker.pair == 1",
    ],
)
def test_a_condition_that_nobody_would_say_has_no_words(text):
    with pytest.raises(NoWordsError):
        said(text)


@given(conditions(BaccaratWriter) | conditions(CrapsWriter) | conditions(samples.ValueWriter))
def test_no_condition_leaves_code_in_its_words(text):
    with suppress(NoWordsError):
        assert not re.search(r"[=<>\[*%“]|\w\(|\.\w", said(text))
