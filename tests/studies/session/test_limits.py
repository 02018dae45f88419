"""One large bet on its own terms, and long questions that get an answer or true advice."""

from fractions import Fraction

import numpy as np
import pytest

import houseedge as he
from houseedge.bankroll.walks.work import WorkMeter
from houseedge.errors import LimitError
from houseedge.markov import sparse
from houseedge.progress import silent


@pytest.mark.parametrize(
    ("wager", "options", "bet", "chance"),
    [
        # 98 and a fee of 2 win 49 less that fee, when one of six 7s comes before three 4s.
        ("craps/lay-4", {"bet": 40, "chip": 1, "goal": 147}, 98, Fraction(2, 3)),
        ("craps/lay-4", {"bet": 40, "chip": 1, "goal": 148}, 98, 0),
        # A bet of 5 is paid 5 in whole chips, but one of 100 is paid 116.
        ("craps/place-6", {"bet": 5, "chip": 1, "goal": 216}, 100, Fraction(5, 11)),
        ("craps/place-6", {"bet": 6, "chip": 1, "goal": "216.5"}, 100, 0),
        # The cap does not touch a bet of 1, and cuts the win of 100.
        ("craps/pass", {"max_payout": 50, "goal": 200}, 100, 0),
        ("craps/pass", {"max_payout": 50, "goal": 150}, 100, Fraction(244, 495)),
        ("craps/pass", {"bet": 30, "chip": 30, "goal": 200}, 90, 0),
    ],
)
def test_one_large_bet_is_paid_at_its_own_size(wager, options, bet, chance):
    found = he.session(wager, bankroll=100, **options).to_dict()["all_in"]
    assert (Fraction(found["bet"]["exact"]), Fraction(found["reach_goal"]["exact"])) == (
        bet,
        chance,
    )


def test_a_jackpot_has_no_larger_bet():
    outcome = {"when": "total == 12", "pays": "100% of jackpot"}
    wager = {"game": "craps", "jackpot": {"bet": 5, "seed": 100}, "outcome": [outcome]}
    found = he.session(wager, bankroll=100, goal=300)
    assert found.to_dict()["all_in"]["bet"]["exact"] == "5"
    assert found.to_dict()["all_in"]["reach_goal"]["exact"] == "0"
    assert "Everything at once" not in str(found)


@pytest.mark.parametrize("size", [50, 700])
@pytest.mark.parametrize("steps", [(-1, 1), (-7, -1, 0, 3), (-2, 1, 9), (-3, -1), (2, 5)])
def test_elimination_agrees_with_a_dense_solve(size, steps):
    random, matrix = np.random.default_rng(1), np.zeros((size, size))
    for row in range(size):
        for step, chance in zip(steps, random.dirichlet([20] * len(steps)), strict=True):
            if 0 <= row + step < size:
                matrix[row, row + step] = chance
    given, walk = random.random(size), sparse.SparseMatrix(*np.nonzero(matrix), matrix[matrix > 0])
    solved = walk.solve(given, np.zeros(size), WorkMeter(silent, ""))
    assert solved == pytest.approx(np.linalg.solve(np.eye(size) - matrix, given), rel=1e-9)


def test_best_play_that_cannot_settle_in_time_is_refused_early():
    with pytest.raises(LimitError, match=r"20,000,000,000 operations.*larger `bet`"):
        he.best("baccarat/banker", bankroll=2000, goal=4000, max_bet=50)


def betting(amount, wager="craps/pass"):
    return {"game": wager.split("/")[0], "bet": [{"wager": wager, "amount": amount}]}


@pytest.mark.parametrize(
    ("share", "options"),
    [(2, {}), (10, {}), (100, {}), (10, {"chip": 1}), (10, {"simulate": True, "sessions": 1000})],
)
def test_bets_in_ever_smaller_fractions_are_not_sent_to_a_simulation(share, options):
    with pytest.raises(LimitError, match="bankroll // 10") as refusal:
        he.session(betting(f"bankroll / {share}"), bankroll=101, rolls=200, **options)
    assert "Add `simulate`" not in str(refusal.value)


def test_the_advice_to_round_the_bets_works():
    found = he.session(betting("bankroll // 10"), bankroll=100, rolls=20).to_dict()
    assert found["out_of_bets"]["decimal"] == pytest.approx(1)  # 20 losses leave more than 10


@pytest.mark.parametrize("amount", ["bankroll", "bankroll * bankroll / (bankroll + 1) / 1000"])
def test_a_bet_that_outgrows_every_number_is_refused(amount):
    with pytest.raises(LimitError, match="a bet has grown past the limit"):
        he.strategy(betting(amount), bankroll=100, replay="3-4 " * 1100)


def test_a_bet_may_ride_for_hundreds_of_rolls():
    found = he.strategy(betting("bankroll"), bankroll=100, replay="3-4 " * 900).to_dict()
    assert Fraction(found["profit"]["exact"]) == 100 * (2**900 - 1)


def test_a_logs_chance_is_never_shown_without_its_assumption(tmp_path):
    log = tmp_path / "play.csv"
    log.write_text("wager,amount,bets\nBanker,300,70\nDragon 7,25,70\n", encoding="utf-8")
    found = he.audit(log, result=5000)
    text = " ".join(str(found).split())
    assert text.index("if the bets are independent") < text.index("Wager")
    assert text.index("win and lose together") < text.index("Luck alone")
    assert "independent" in found.to_dict()["notes"][0]
