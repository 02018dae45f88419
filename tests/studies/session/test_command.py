"""The `session` command, against formulas and sums that share nothing with it."""

from fractions import Fraction
from itertools import accumulate
from math import comb
from pathlib import Path

import pytest
from published import rounds_to
from wagers import wager_text

WIN, LOSE = Fraction(244, 495), Fraction(251, 495)  # Pass, by Smith
# Banker's results, by the Wizard of Odds.
BANKER = {
    Fraction(19, 20): Fraction(2292252566437888, 4998398275503360),
    -1: Fraction(2230518282592256, 4998398275503360),
    0: Fraction(475627426473216, 4998398275503360),
}
# Pass with double odds: the come-out, then each pair of points made and missed.
WITH_ODDS = {1: Fraction(8, 36), -1: Fraction(4, 36), -3: Fraction(196, 495)} | {
    1 + Fraction(2 * 6, ways): Fraction(2 * ways, 36) * Fraction(ways, ways + 6)
    for ways in (3, 4, 5)
}


def exact(number):
    return Fraction(number["exact"])


def session(run, wager, *words):
    return run("session", wager, *words, "--format", "json").json


@pytest.mark.parametrize(
    ("start", "goal", "printed"), [(20, 40, "0.362231"), (60, 100, "0.280033")]
)
def test_pass_follows_the_gamblers_ruin_formula(run, start, goal, printed):
    found = session(run, "craps/pass", "--bankroll", start, "--goal", goal)
    chance = (1 - (LOSE / WIN) ** start) / (1 - (LOSE / WIN) ** goal)
    assert rounds_to(chance, printed)
    assert exact(found["reach_goal"]) == exact(found["ahead"]) == 1 - exact(found["ruin"]) == chance
    assert exact(found["expected_result"]) == goal * chance - start
    assert exact(found["expected_bets"]) == (start - goal * chance) / (LOSE - WIN)


@pytest.mark.parametrize(
    ("wager", "words", "results", "cover"),
    [
        ("baccarat/banker", [], BANKER, 1),
        ("craps/place-6", [], {Fraction(7, 6): Fraction(5, 11), -1: Fraction(6, 11)}, 1),
        (
            "craps/buy-4",
            [],
            {Fraction(39, 20): Fraction(1, 3), Fraction(-21, 20): Fraction(2, 3)},
            Fraction(21, 20),
        ),
        ("craps/pass", ["--odds", 2], WITH_ODDS, 3),
    ],
)
def test_a_short_session_is_the_sum_of_its_paths(run, wager, words, results, cover):
    def paths(held, chance, made):
        if made == 5 or held < 10 * cover or held >= 72:
            yield held, chance, made
            return
        for net, p in results.items():
            yield from paths(held + 10 * net, chance * p, made + 1)

    ends = list(paths(41, Fraction(1), 0))
    found = session(run, wager, *words, "--bankroll", 41, "--bet", 10, "--goal", 72, "--bets", 5)
    assert exact(found["ruin"]) == sum(p for held, p, _ in ends if held < 10 * cover) > 0
    assert exact(found["reach_goal"]) == sum(p for held, p, _ in ends if held >= 72) > 0
    assert exact(found["ahead"]) == sum(p for held, p, _ in ends if held > 41)
    assert exact(found["expected_bets"]) == sum(p * made for _, p, made in ends)
    assert exact(found["expected_result"]) == sum(p * (held - 41) for held, p, _ in ends)


def test_being_ahead_and_the_casinos_bands_are_binomial(run):
    found = session(run, "craps/pass", "--bet", 5, "--bets", 2000)
    ways = [comb(2000, k) * 244**k * 251 ** (2000 - k) for k in range(2001)]
    ahead = found["ahead"]
    assert ahead["exact"] is None
    assert (
        abs(Fraction(ahead["decimal"]) - Fraction(sum(ways[1001:]), 495**2000))
        <= ahead["error"]
        < 1e-9
    )
    assert exact(found["table_win"]["expected"]) == 10_000 * (LOSE - WIN)
    below = list(accumulate(ways))
    for percent, band in found["table_win"]["bands"].items():
        tails = 100 - int(percent), 100 + int(percent)
        few, many = (
            next(k for k, n in enumerate(below) if 200 * n >= t * below[-1]) for t in tails
        )
        assert (exact(band["low"]), exact(band["high"])) == (10_000 - 10 * many, 10_000 - 10 * few)
    assert list(found["table_win"]["bands"]) == ["95", "99"]


def test_one_bet_is_best_on_pass_and_worst_on_a_long_shot(run):
    words = "--bankroll", 20, "--goal", 40
    assert exact(session(run, "craps/pass", *words)["all_in"]["reach_goal"]) == WIN
    assert "One bet reaches the goal more often" in run("session", "craps/pass", *words).out
    assert "Small bets reach the goal more" in run("session", "baccarat/dragon-7", *words).out
    # Any one win in the first 20 bets reaches the goal.
    dragon = Fraction(112_633_011_329_024, 4_998_398_275_503_360)
    assert exact(session(run, "baccarat/dragon-7", *words)["reach_goal"]) == 1 - (1 - dragon) ** 20


@pytest.mark.parametrize(
    "words", [["--bankroll", 20, "--goal", 40], ["--bets", 1], ["--bets", 300]]
)
def test_the_plot_has_both_charts_and_replaces_no_file_unasked(run, words):
    command = "session", "baccarat/banker", *words, "--plot", "risk.svg"
    assert run(*command).status == 0
    drawn = Path("risk.svg").read_text(encoding="utf-8")
    assert "The chance to be ahead" in drawn and "The result at the end" in drawn
    assert "--force" in run(*command).refusal


@pytest.mark.parametrize(
    ("pay", "words", "cause"),
    [
        (1, ["--bankroll", 20], "nothing says when to stop"),
        (1, ["--goal", 20], "Add --bankroll"),
        (1, ["--bankroll", 20, "--goal", 20], "not above the bankroll"),
        (1, ["--bankroll", 20, "--bet", 21, "--bets", 5], "above the bankroll"),
        (1, ["--bankroll", 0, "--bets", 5], "above 0"),
        (1, ["--bets", 0], "whole number"),
        ("push", ["--bankroll", 20, "--goal", 40], "can never end"),
        (0.9537, ["--bankroll", 1000, "--goal", 2000], "10,000 steps"),
        (0.9537, ["--bankroll", 100_000, "--bets", 10**8], "passes the limit"),
    ],
)
def test_bad_input_is_refused(run, pay, words, cause):
    rest = "push" if pay == "push" else "lose"
    Path("bet.toml").write_text(
        wager_text("craps", ("total % 2 == 0", pay), (None, rest)), encoding="utf-8"
    )
    assert cause in run("session", "bet.toml", *words).refusal
