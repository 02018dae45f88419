"""Two dice with different weights, from the solver to each thing that shows or rolls them."""

from fractions import Fraction

import shooter
from documents.spreadsheet import line, values
from grammar import CrapsWriter, conditions
from hypothesis import given
from hypothesis import strategies as st
from wagers import wager_text

from houseedge import chance
from houseedge.analysis.analysis import analyze
from houseedge.analysis.bet import Bet
from houseedge.documents.analyzed import analyzed
from houseedge.documents.report.trial import simulate
from houseedge.documents.workbook.book import workbook
from houseedge.games.craps.board import BOARD
from houseedge.games.craps.dice import Dice
from houseedge.games.craps.report import house_rules
from houseedge.games.craps.table import CrapsTable, Odds
from houseedge.games.registry import catalogue_wager, read_wager
from houseedge.progress import silent
from houseedge.wager.settlement import Settlement

TABLE = CrapsTable(dice=Dice.weighted([1, 1, 1, 1, 1, 1], [0, 1, 1, 1, 1, 0]))
DIE = st.lists(st.sampled_from([0, 0, 1, 2, 5]), min_size=6, max_size=6).filter(any)


def wager(*outcomes):
    return read_wager(wager_text("craps", *outcomes), "test")


def test_pass_with_one_die_that_has_no_1_or_6():
    # Of 24 ways, 3 to 11 have 1, 2, 3, 4, 4, 4, 3, 2, 1.
    by_hand = Fraction(5, 24) + 2 * sum(Fraction(n, 24) * Fraction(n, n + 4) for n in (2, 3, 4))
    analysis = analyze(Bet(catalogue_wager("craps/pass"), TABLE))
    assert analysis.hit_frequency == by_hand == Fraction(271, 504)
    assert "dice 1,1,1,1,1,1 and 0,1,1,1,1,0" in analysis.setting


@given(conditions(CrapsWriter), DIE, DIE, st.integers(1, 4))
def test_random_dice_match_the_roll_by_roll_sum(text, first, second, last):
    texts = [f"rolls == {last} and ({text})", f"rolls == {last}"]
    table = CrapsTable(dice=Dice.weighted(first, second))
    rows = analyze(Bet(wager(*((each, 1) for each in texts)), table)).outcomes
    assert [row.probability for row in rows] == shooter.follow(texts, first, last, second=second)[0]


def test_one_roll():
    assert chance("craps", "hard", dice=["1,1,1,1,1,1", "0,1,1,1,1,0"]) == Fraction(4, 24)
    assert chance("craps", "low == 1", dice=["1,1,1,1,1,1", "0,1,1,1,1,0"]) == Fraction(4, 24)


def test_the_board_gives_a_pair_to_the_cell_that_can_roll_it():
    settlement = Settlement(wager(("rolls == 2 and total == 3", 9), ("rolls == 2", "lose")))
    rows = BOARD.wager(settlement, TABLE, silent).rows
    assert rows[0][1].notes[0].startswith("4.17% of bets")  # 1 in 24
    assert rows[1][0].tone == "never"


def test_the_report_names_both_dice():
    assert "0, 1, 1, 1, 1 and 0 on the second" in house_rules(TABLE)[0]


def test_the_simulation_rolls_each_die_with_its_own_weights():
    table = CrapsTable(
        dice=Dice.weighted([5, 1, 1, 1, 0, 1], [0, 1, 1, 3, 1, 1]), odds=Odds(Fraction(2))
    )
    (bet,) = analyzed([Bet(catalogue_wager("craps/pass"), table)], silent)
    assert simulate(bet, 1, 50_000).agrees


def test_the_workbook_has_a_row_for_each_die():
    content = workbook([Bet(catalogue_wager("craps/pass"), TABLE)]).content
    assert line(values(content, "Dice"), "Weight, second die")[1:] == [0, 1, 1, 1, 1, 0]
    assert (
        line(values(content, "Pass"), "Hit frequency (a net win, pushes counted)")[1] == 271 / 504
    )
