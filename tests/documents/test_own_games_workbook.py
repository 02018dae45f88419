"""Games in steps and random multipliers in a workbook.

Each formula's value is checked against the engine as it is written, so writing one is a test.
"""

from contextlib import suppress
from fractions import Fraction
from pathlib import Path

import pytest
from bets import bet_of
from documents.spreadsheet import line, needs_libreoffice, recalculated, retyped, values
from documents.test_proofs import FIRST, THOROUGH, check, exported, proofs, with_decks
from games.cards.steps.test_random_games import random_game
from wagers import wager_text

import houseedge as he
from houseedge.analysis.analysis import analyze
from houseedge.games.registry import catalogue_wager, read_wager

STRUCK = (
    "[multiplier]\namong = {}\nstruck = {{ 0 = 1, 1 = 3, 2 = 2 }}\ntimes = {{ 2 = 3, 5 = 1 }}\n"
)


def multiplied(game, among, *outcomes, top=""):
    text = f'name = "Own"\ngame = "{game}"\n{top}\n{STRUCK.format(among)}'
    for when, pays, listed in outcomes:
        text += f'[[outcome]]\nwhen = "{when}"\npays = {pays}\n'
        text += f'multiplied_by = "{listed}"\n' if listed else ""
    return text


PAIR = multiplied("cards", 52, ("c1.rank == c2.rank", 9, "cards"), top="deal = 2\ndecks = 1")
ADDED = multiplied(
    "dice",
    6,
    ("d1 > d2", "{ A = 1, B = 2 }", "[d1, d2, d3]"),
    ("total > 12", '{ A = 2, B = "skip" }', "[d3]"),
    top='dice = 3\ncombine = "add"\noffered = "d3 > 1"\nmax_payout = 9\nfee = "5%"',
)
ROLL = multiplied("craps", 11, ("hard", 3, "[total]")) + '[[outcome]]\npays = "lose"'
RAISED = multiplied(
    "cards",
    13,
    ("own[0].rank > own[1].rank + 3", 1, "[own[0].rank]"),
    top='[[step]]\ndeal = { own = 1 }\nchoose = { stay = 0, more = 2 }\nsees = ["own"]\n'
    "[[step]]\ndeal = { own = 1 }",
)


def cards(*names):
    return [catalogue_wager(f"cards/{name}") for name in names]


def test_the_summary_says_which_games_have_too_many_cases():
    proved, large = cards("royal-match", "lucky-ladies"), cards("andar-bahar-andar")
    first, second, third = proofs(exported([*proved, *large]), 3)
    assert first.startswith("Proved") and second.startswith("Proved")
    assert third.endswith("because the wager has over 10,000 cases.")


def test_random_games_are_written_as_the_engine_has_them():
    proved = 0
    for seed in range(300 if THOROUGH else 8):
        wager = read_wager(random_game(seed)[0], "random")
        with suppress(he.HouseEdgeError):
            proved += proofs(exported([wager], decks=2), 1)[0].startswith("Proved")
    assert proved >= 3


def test_multipliers_stay_live_where_the_deals_are_values(run):
    text = multiplied("baccarat", 10, ("tie", 8, "[player.total]"))
    he.export(text, "book.xlsx", summary=True)
    content = Path("book.xlsx").read_bytes()
    assert proofs(content, 1)[0].startswith("Not proved. Values from the exact engine")
    # By hand: 7/6 items of 10 are struck in a round, so the total is one of them 7 times in 60.
    rows = values(content, "Own multipliers")
    assert line(rows, "1 given of 1 struck, and the rest not")[1] == pytest.approx(7 / 60)


@needs_libreoffice
def test_the_shoe_the_weights_and_the_pays_are_live(tmp_path):
    fixed = cards("lucky-ladies", "buster-blackjack", *["7-up-baccarat-banker"] * THOROUGH)
    chosen = cards("casino-war", "red-dog")
    struck = [read_wager(text, "own") for text in (PAIR, ADDED, ROLL, RAISED)]
    sheets = [f"Own{n} multipliers" for n in ("", " 2", " 3", " 4")]
    weights = {(sheet, row, 1): n for sheet in sheets for row, n in ((6, 4), (11, 1))}
    suited = wager_text("cards", ("a.flush", 9)) + "[[step]]\ndeal = { a = 2 }\n"
    suited += "choose = { stay = 0, more = 1 }\nsees = ['a[0].high']"
    books = [
        with_decks(exported(fixed), 2),
        with_decks(exported(chosen), 4),
        retyped(exported(struck), weights),
        retyped(exported(chosen[1:]), {("Red Dog", "Spread of 4 or more", 1): 3}),
        exported(chosen[1:]),
        with_decks(exported([read_wager(suited, "own")]), 2),
    ]
    dealt, played, weighed, repaid, plain, short = recalculated(books, tmp_path)
    check(dealt, fixed, decks=2)
    check(played, chosen, decks=4)  # their plays are the same at four decks
    for wager, row in zip(struck, weighed[FIRST:], strict=False):
        text = wager.text.replace("0 = 1,", "0 = 4,").replace("2 = 3, 5", "2 = 1, 5")
        text = text.replace("5 = 1 ", "5 = 25 ")  # as the sheet has it
        exact = analyze(bet_of(read_wager(text, "own")))
        if not wager.raises:
            figures = exact.house_edge, exact.hit_frequency, exact.variance**0.5
            assert (row[2], *row[4:6]) == pytest.approx(figures, abs=1e-11), wager.text
    for row in (played[FIRST], repaid[FIRST], weighed[FIRST + 3]):
        assert row[7].startswith("The best play may have changed")
    assert not any(plain[FIRST][7:])
    # With that pay he should raise on more spreads, so the play as exported does worse.
    assert (
        repaid[FIRST][2] > he.analyze("cards/red-dog", pays={"Spread of 4 or more": 3}).house_edge
    )
    # One deck has no two cards alike, so that case is missing, and no wrong figure is shown.
    assert short[FIRST][2] == "#N/A"


def test_a_share_of_a_meter_beside_an_added_pay(run):
    text = """name = "Own"\ngame = "cards"\nmax_payout = 20\nstep = [{ deal = { own = 2 } }]
        jackpot = { bet = 5, seed = 90, contribution = "10%", shared = true }
        outcome = [
            { when = "own[0].rank == own[1].rank", pays = "100% of jackpot" },
            { when = "own[0].rank == A", pays = 2, also = true },
        ]"""
    # A pair, 1 deal in 17, returns a third of the meter with no cap. An ace first adds 2.
    edge = 1 - Fraction(30, 5 * 17) - Fraction(2, 13)
    assert he.analyze(text, players=3).house_edge == edge
    he.export(text, "book.xlsx", players=2)
    rows = values(Path("book.xlsx").read_bytes(), "Own")
    assert line(rows, "House edge, with so many")[2] == pytest.approx(edge)
    with pytest.raises(he.HouseEdgeError, match="a prize for one seat is the whole result"):
        he.analyze(text.replace("shared = true", 'shared = "one seat"'))


RAISE_ON_A_PICTURE = """
name = "Own"
game = "cards"
decks = 1
fee = "10%"
step = [{ deal = { hand = 1 } }, { choose = { stand = 0, raise = 3 }, sees = ["hand"] }]
outcome = [{ when = "hand[0].rank > 10", pays = "1/2" }]
"""


def test_the_combined_edge_counts_a_fee_on_the_first_unit_alone(run):
    # In 13 bets he wins 2 three times, loses 1 ten times and pays 1.3, having staked 22 + 1.3.
    combined = Fraction(53, 233)
    assert he.analyze(RAISE_ON_A_PICTURE).house_edge_combined == combined
    he.export(RAISE_ON_A_PICTURE, "own.xlsx")
    rows = values(Path("own.xlsx").read_bytes(), "Own")
    assert line(rows, "House edge combined, on all that is staked")[1] == pytest.approx(combined)
