"""Results for people: money to the cent, small errors in a footnote, and prizes as "1 in N"."""

import re

import pytest

import houseedge as he
from houseedge.approximate import Estimate
from houseedge.display.precision import figure_blocks
from houseedge.display.terminal import lines


@pytest.mark.parametrize(
    "words",
    [
        "session craps/place-6 --bankroll 20 --bet 5 --goal 33 --bets 40 --rebate 7%",
        "session baccarat/banker --bet 333 --bets 5,000",
        "best craps/buy-4 --bankroll 20 --goal 33 --bet 3",
        "best craps/place-6 --rebate 20%",
        "session strategies/iron-cross --bankroll 100 --rolls 3",
        "strategy strategies/iron-cross strategies/inside",
    ],
)
def test_no_amount_has_more_than_two_decimals_and_no_tiny_error_is_printed(run, words):
    done = run(*words.split())
    assert done.status == 0
    assert re.findall(r"\d\.\d{3,}(?![\d%])|\de-\d+", done.out) == []


def test_only_an_error_that_could_show_is_printed():
    small, large = Estimate(-12.345, 1e-9), Estimate(0.25, 0.00123)
    grid, note = figure_blocks("plan", {"Ruin": large}, {"Result": small})
    assert grid.rows == [("Ruin", "25.0000%", "0.2%"), ("Result", "-12.35", "")]
    assert note.startswith("Any other error")
    grid, note = figure_blocks("plan", {}, {"Result": small})
    assert (grid.header, note[:9]) == (["Plan", "Value"], "Any error")


def test_a_standard_error_is_always_printed():
    (grid,) = figure_blocks("plan", {"Ruin": Estimate(0.25, 0.0014, simulated=True)}, {})
    assert (grid.header[2], grid.rows) == ("Standard error", [("Ruin", "25.00%", "0.2%")])


def test_analyze_gives_the_return_to_player_and_how_often_each_prize_comes():
    # The Field: 16 rolls in 36 win, of which the 2 and the 12 pay double.
    text = " ".join(str(he.analyze("craps/field")).split())
    assert "Return to player per bet made 94.4444%" in text
    assert "1 in 2.57" in text  # 14 rolls
    assert "1 in 1.80" not in text  # the 20 that lose are no prize


def test_80_columns_keep_the_outcomes_side_by_side():
    shown = [text for text, _ in lines(he.analyze("baccarat/dragon-7")._view.blocks(), 80)]
    assert max(map(len, shown)) <= 80
    assert any("112,633,011,329,024" in text and "40 to 1" in text for text in shown)
    assert any(text.endswith("1 in 44.38") for text in shown)
