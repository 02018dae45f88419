"""A shooter who claims control: the price of the claim, and the test of a log of rolls."""

from fractions import Fraction
from math import comb
from pathlib import Path

import numpy as np
import pytest

import houseedge as he
from houseedge.games.craps import fairness

WAYS = {total: 6 - abs(total - 7) for total in range(2, 13)}
SEVENTH = {total: Fraction(ways, 35) for total, ways in WAYS.items()} | {7: Fraction(1, 7)}
ROLLS = [7, 4, 11, 6, 6, 2, 8, 7, 5, 9, 10, 12, 3, 8, 7]
DICE = [(max(1, total - 6), total - max(1, total - 6)) for total in ROLLS]


def pass_edge(chances, odds=0):
    """By the come-out roll. Odds pay as for fair dice."""
    won = chances[7] + chances[11] - chances[2] - chances[3] - chances[12]
    for point in (4, 5, 6, 8, 9, 10):
        made = chances[point] / (chances[point] + chances[7])
        pays = 1 + Fraction(odds * 6, WAYS[point])
        won += chances[point] * (made * pays - (1 - made) * (1 + odds))
    return -won


@pytest.mark.parametrize("typed", ["1/7", "1 in 7", "1:7", Fraction(1, 7)])
def test_fewer_sevens_scale_the_other_rolls_evenly(typed):
    assert he.analyze("craps/pass", sevens=typed).house_edge == pass_edge(SEVENTH)
    assert he.chance("craps", "hard and total == 8", sevens=typed) == Fraction(1, 35)


def test_the_house_pays_odds_as_for_fair_dice():
    found = he.analyze("craps/pass", sevens="1/7", odds=10)
    assert found.house_edge == pass_edge(SEVENTH, 10) < pass_edge(SEVENTH)
    assert he.analyze("craps/pass", sevens="1/6", odds=10).house_edge == Fraction(7, 495)


def test_a_log_sets_the_chance_of_each_total():
    chances = {total: Fraction(ROLLS.count(total), len(ROLLS)) for total in WAYS}
    assert he.analyze("craps/pass", totals=ROLLS, odds=2).house_edge == pass_edge(chances, 2)
    assert he.chance("craps", "hard and total == 6", totals=ROLLS) == chances[6] / 5


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(map(str, ROLLS)),
        "\ufeffTotal\r\n" + "\r\n".join(map(str, ROLLS)),
        "Friday night\n7 4 11 6 6 2 8 7\n5, 9, 10, 12, 3, 8, 7\n",
        " ".join(f"{a}-{b}" for a, b in DICE),
        "\n".join(f"{a},{b}" for a, b in DICE),
        "\n".join(f"{n}\t{total}" for n, total in enumerate(ROLLS, 1)),
        "Roll;Total;Note\n" + "".join(f"{n};{total};ok\n" for n, total in enumerate(ROLLS, 1)),
        "Roll,Die 1,Die 2\n" + "".join(f"{n},{a},{b}\n" for n, (a, b) in enumerate(DICE, 1)),
        "Total,Count\n" + "".join(f"{t},{ROLLS.count(t)}\n" for t in WAYS) + "Total,15\n",
        "".join(f"{t},{ROLLS.count(t)}\n" for t in WAYS),
    ],
)
def test_a_log_as_people_keep_one(tmp_path, text):
    (tmp_path / "rolls.csv").write_text(text, "utf-8")
    found = he.analyze("craps/pass", totals=tmp_path / "rolls.csv")
    assert found.house_edge == he.analyze("craps/pass", totals=ROLLS).house_edge
    assert "15 rolls, 3 sevens" in found.setting


@pytest.mark.parametrize("sevens", [0, 35, 50, 51, 70, 300])
def test_the_sevens_are_tested_by_the_binomial(sevens):
    tail = range(sevens + 1) if sevens < 50 else range(sevens, 301)
    chance = Fraction(sum(comb(300, n) * 5 ** (300 - n) for n in tail), 6**300)
    assert fairness.sevens_p_value(sevens, 300) == pytest.approx(min(1, 2 * chance), 1e-9, 0)


def test_the_totals_are_tested_by_chi_square():
    # 110 twos and 90 twelves where 100 of each are due make a statistic of 2; 30 off, of 18.
    for off, statistic in ((10, 2), (30, 18)):
        counts = [100 * ways + off * ((t == 2) - (t == 12)) for t, ways in WAYS.items()]
        above = np.linspace(statistic, 200, 200_001)
        tail = np.trapezoid(above**4 * np.exp(-above / 2) / 768, above)  # the density, 10 degrees
        assert fairness.totals_p_value(counts) == pytest.approx(tail, 1e-6)


def test_fair_dice_are_seldom_accused_and_a_real_shooter_is_found():
    random = np.random.default_rng(1)

    def accused(chances, rolls, logs):
        tallies = random.multinomial(rolls, [float(p) for p in chances], logs).tolist()
        return sum("differs" in fairness.verdict(counts) for counts in tallies) / logs

    assert 0.02 < accused([ways / 36 for ways in WAYS.values()], 400, 1000) < 0.06
    assert accused(SEVENTH.values(), 6000, 50) > 0.9


@pytest.mark.parametrize(
    ("text", "words", "cause"),
    [
        ("", "--sevens 7", "such as 1/7"),
        ("", "--sevens 0", "between 0 and 1"),
        ("", "--sevens 1/7 --dice 1,1,1,1,1,2", "Leave one out"),
        ("", "--totals rolls.csv", "no rolls"),
        ("7\n13\n4", "--totals rolls.csv", 'rolls.csv:2: "13" is not a roll'),
        ("7\n4-Mar\n4", "--totals rolls.csv", "is a date"),
        ("3,4\n2,5\n3,3", "--totals rolls.csv", "cannot tell"),
        ("total,count\n7,5\n8,4\ntotal,10", "--totals rolls.csv", "add up to 9"),
        ("total,count\n7,5\n#DIV/0!,4", "--totals rolls.csv", 'rolls.csv:3: "#DIV/0!" under'),
        ("total,seen\n" + "".join(f"{t},9\n" for t in WAYS), "--totals rolls.csv", "a tally"),
        ("total,count\n7,1,500", "--totals rolls.csv", "without commas"),
    ],
)
def test_bad_input_is_refused(run, text, words, cause):
    Path("rolls.csv").write_text(text, encoding="utf-8")
    assert cause in run("analyze", "craps/pass", *words.split()).refusal
