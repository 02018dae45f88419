"""When a craps bet may be made, and one-roll bets that exist only on some rolls."""

from fractions import Fraction

import pytest
from wagers import wager_text

import houseedge as he
from houseedge.games.registry import GAMES, catalogue_wager, read_wager
from houseedge.progress import silent
from houseedge.wager.settlement import Settlement

CRAPS = GAMES["craps"]


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("field", "may be made before any roll, and is settled by that roll"),
        ("any-seven", "may be made before any roll, and is settled by that roll"),
        ("place-6", "may be made before any roll, and stays up"),
        ("lay-4", "may be made before any roll, and stays up"),
        ("hard-8", "may be made before any roll, and stays up"),
        ("pass", "is made before a come-out roll"),
        ("fire", "is made before a come-out roll"),
        ("come", "is made while a point is on"),
    ],
)
def test_the_report_says_when_the_bet_is_made(name, said):
    wager = catalogue_wager(f"craps/{name}")
    assert said in CRAPS.words.load()(wager, CRAPS.table({}, wager.keys)).terms()[0]


def test_the_field_may_be_given_a_condition():
    # Of the 30 ways without a 7, two win double, 14 win and 14 lose.
    found = he.analyze("craps/field", given="total != 7", explain=True)
    assert (found.house_edge, found.offered) == (Fraction(-4, 30), Fraction(5, 6))
    assert "wins 8/15" in str(found)
    assert he.analyze("craps/field", given="point == 6", point=6).house_edge == Fraction(1, 18)
    with pytest.raises(he.HouseEdgeError, match="with a point on, give `point`"):
        he.analyze("craps/field", given="not comeout")


def test_a_bet_on_one_hand_may_be_given_a_condition_though_its_file_spans_hands():
    wager = wager_text("baccarat", ("banker.wins", 1), (None, "lose"), top='spans = "hands"')
    plain = wager_text("baccarat", ("banker.wins", 1))
    edges = {he.analyze(each, given="not tie", decks="inf").house_edge for each in (wager, plain)}
    assert len(edges) == 1


def test_the_board_shows_the_rolls_that_do_not_offer_the_bet():
    text = wager_text("craps", ("total == 12", 4), (None, "lose"), top='offered = "hard"')
    wager = read_wager(text, "doubles.toml")
    board = CRAPS.board.load().wager(Settlement(wager), CRAPS.table({}, wager.keys), silent)
    assert repr(board).count("not offered on this roll") == 30
