"""The best play, against every policy of small games and against plain value iteration."""

import random
from fractions import Fraction
from itertools import product
from pathlib import Path

import numpy as np
import pytest
from wagers import wager_text

import houseedge as he
from houseedge.bankroll.walks import following

WIN = Fraction(244, 495)  # Pass, by Smith
FIELD = {-1: Fraction(20, 36), 1: Fraction(14, 36), 2: Fraction(2, 36)}


def exact(number):
    return Fraction(number["exact"])


def best(wager, **options):
    return he.best(wager, **options).to_dict()


def policy_of(found):
    return {exact(row["bankroll"]): exact(row["bet"]) for row in found["policy"]}


def reaching(policy, results, goal):
    """The chance of the goal from each whole bankroll, where `results(bet)` is money by chance."""
    matrix, wins = np.eye(goal), np.zeros(goal)
    for held, bet in policy.items():
        for net, chance in results(bet):
            if held + net >= goal:
                wins[int(held)] += chance
            else:
                matrix[int(held), int(held + net)] -= chance
    return np.linalg.solve(matrix, wins)


def iterated(results, goal, sizes):
    """The best chance from each whole bankroll, by value iteration."""
    worth, last = [0.0] * goal, None
    moves = {bet: [(int(net), float(p)) for net, p in results(bet)] for bet in sizes}
    while last is None or max(abs(a - b) for a, b in zip(worth, last, strict=True)) > 1e-14:
        last = worth.copy()
        for held in range(goal):
            for bet in (bet for bet in sizes if bet <= held):
                after = sum(p * (worth[held + n] if held + n < goal else 1) for n, p in moves[bet])
                worth[held] = max(worth[held], after)
    return worth


def field(bet):
    return [(bet * net, chance) for net, chance in FIELD.items()]


@pytest.mark.parametrize(("bankroll", "bet"), [(20, 1), (500, 5), (600, 2)])
def test_with_no_limit_one_bet_is_the_best_way_to_double_on_pass(bankroll, bet):
    found = best("craps/pass", bankroll=bankroll, goal=2 * bankroll, bet=bet)
    assert exact(found["reach_goal"]) == exact(found["bold"]["reach_goal"]) == WIN
    assert policy_of(found)[bankroll] == bankroll
    assert 0 <= found["shortfall"] < 1e-10
    flat = 1 / (1 + ((1 - WIN) / WIN) ** (bankroll // bet))
    assert found["flat"]["reach_goal"]["decimal"] == pytest.approx(float(flat), rel=1e-6)


def test_no_policy_of_a_small_game_is_better():
    policies = product(*(range(1, min(held, 3) + 1) for held in range(1, 8)))
    most = np.max([reaching(dict(enumerate(bets, 1)), field, 8) for bets in policies], axis=0)
    for start in range(1, 8):
        found = best("craps/field", bankroll=start, goal=8, max_bet=3)
        assert found["reach_goal"]["decimal"] == pytest.approx(most[start], abs=1e-13)
        assert exact(found["ruin"]) == 1 - exact(found["reach_goal"])
        # Wald's identity, for bets of 1: the Field loses 1/18 of each.
        flat = found["flat"]
        assert exact(flat["expected_result"]) == -exact(flat["expected_bets"]) / 18
    assert reaching(policy_of(found), field, 8) == pytest.approx(most, abs=1e-13)


@pytest.mark.parametrize("seed", range(8))
def test_random_wagers_agree_with_value_iteration(seed, monkeypatch):
    rng = random.Random(seed)
    if seed % 2:
        monkeypatch.setattr(following, "_MAX_EXACT", 1)
    low, high, goal, limit = rng.randint(1, 3), rng.randint(1, 9), rng.randint(15, 30), seed + 2
    outcomes = ("total < 6", low), ("total == 12", high), ("total == 7", "push"), (None, "lose")

    def results(bet):
        return [(low * bet, 10 / 36), (high * bet, 1 / 36), (0, 6 / 36), (-bet, 19 / 36)]

    start, most = rng.randint(2, goal - 1), iterated(results, goal, range(1, limit + 1))
    found = best(wager_text("craps", *outcomes), bankroll=start, goal=goal, max_bet=limit)
    assert found["reach_goal"]["decimal"] == pytest.approx(most[start], abs=1e-10)
    assert reaching(policy_of(found), results, goal) == pytest.approx(most, abs=1e-10)
    assert found["bold"]["reach_goal"]["decimal"] <= most[start] + 1e-10


def test_under_a_table_limit_bold_play_can_be_beaten():
    def even(bet):
        return [(bet, 1 / 6), (-bet, 5 / 6)]

    wager = wager_text("craps", ("total == 7", 1), (None, "lose"))
    found = best(wager, bankroll=9, goal=20, max_bet=6)
    bold = reaching({held: min(held, 20 - held, 6) for held in range(1, 20)}, even, 20)[9]
    assert found["bold"]["reach_goal"]["decimal"] == pytest.approx(bold, abs=1e-14)
    assert found["reach_goal"]["decimal"] == pytest.approx(iterated(even, 20, range(1, 7))[9])
    assert found["reach_goal"]["decimal"] > bold + 1e-4


def test_with_an_advantage_the_least_bet_is_best():
    found = best("craps/pass", sevens="1/7", bankroll=250, goal=500, max_bet=20)
    # By hand: 7 and 11 win 1/7 + 2/35, and a point of w ways is made w times in w + 5.
    win = Fraction(1, 5) + sum(Fraction(2 * w, 35) * Fraction(w, w + 5) for w in (3, 4, 5))
    chance = found["reach_goal"]
    assert abs(chance["decimal"] - 1 / (1 + ((1 - win) / win) ** 250)) <= chance["error"] < 1e-9
    assert policy_of(found)[250] == 1


def test_each_size_of_bet_has_its_own_chips_and_cap():
    def place_6(bet):
        return [(min(7 * bet // 6, 10), 5 / 11), (-bet, 6 / 11)]

    found = best("craps/place-6", bankroll=14, goal=30, chip=1, max_payout=10)
    most = iterated(place_6, 30, range(1, 30))
    assert found["reach_goal"]["decimal"] == pytest.approx(most[14], abs=1e-11)


@pytest.mark.parametrize(
    ("share", "least", "bankroll"),
    [("20%", 0, None), ("10%", 8, None), ("50%", 0, 6), ("100%", 0, 9), ("10%", 30, None)],
)
def test_quitting_on_pass_beats_every_other_pair_of_limits(share, least, bankroll):
    ratio, rebate = (1 - WIN) / WIN, Fraction(int(share[:-1]), 100)

    def worth(win, loss):
        wins = (1 - ratio**loss) / (1 - ratio ** (win + loss))  # the gambler's ruin
        return wins * win - (1 - wins) * loss * (1 - rebate * (loss >= least))

    pairs = product(range(1, 36), range(1, (bankroll or 35) + 1))
    most, win, loss = max([(0, 0, 0), *((worth(*pair), *pair) for pair in pairs)])
    money = {"bet": 5, "rebate_from": 5 * least, "bankroll": bankroll and 5 * bankroll}
    found = best("craps/pass", rebate=share, **money)
    assert (exact(found["quit_win"]), exact(found["quit_loss"])) == (5 * win, 5 * loss)
    assert exact(found["expected_result"]) == 5 * most
    assert 0 <= found["shortfall"] < 1e-7


@pytest.mark.parametrize(("share", "least"), [(0.3, 0), (0.4, 5)])
def test_quitting_on_the_field_agrees_with_value_iteration(share, least):
    results = np.arange(-80, 81)
    worth = stopping = results - share * results * (results <= -max(least, 1))
    for _ in range(3000):
        betting = sum(float(p) * np.roll(worth, -net) for net, p in FIELD.items())
        worth = np.where(abs(results) < 75, np.maximum(stopping, betting), stopping)
    found = best("craps/field", rebate=share, rebate_from=least)
    assert found["expected_result"]["decimal"] == pytest.approx(worth[80], abs=1e-10)
    assert worth[80] > 0


def test_the_answers_lead_and_are_drawn(run):
    goal = "craps/pass", "--bankroll", 100, "--goal", 200, "--bet", 5, "--max-bet", 25
    assert "Bold play" in run("best", *goal, "--plot", "best.svg").out
    assert "How much to bet" in Path("best.svg").read_text(encoding="utf-8")
    assert "do not play" in run("best", "craps/any-seven", "--rebate", "1%").out


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--bankroll 20", "Give a --goal"),
        ("--goal 20", "Add --bankroll"),
        ("--bankroll 20 --goal 40 --bet 5 --max-bet 4", "below the least bet"),
        ("--bankroll 20 --goal 40 --rebate 10%", "--goal: "),
        ("--bankroll 20 --goal 4000000", "sizes of bet"),
        ("--bankroll 20 --goal 4000000 --max-bet 5", "the limit is 200,000"),
        ("--rebate 100%", "Add a --bankroll"),
        ("--rebate 10% --sevens 1/7", "never best to quit"),
        ("--rebate 10% --bankroll 2 --odds 2", "above the bankroll"),
    ],
)
def test_bad_input_is_refused(run, words, cause):
    assert cause in run("best", "craps/pass", *words.split()).refusal
