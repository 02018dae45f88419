"""Seeded random strategies, against a plain dealer that shares no code with houseedge."""

import random
from fractions import Fraction as F

import pytest
from boxman import LINES, ONE_ROLL, Boxman

import houseedge as he
from houseedge.markov import long_run as averages
from houseedge.strategies.sessions import exact, simulate

KEYS = ("ruin", "reach_goal", "stopped", "out_of_bets", "ahead")
KEYS += ("expected_result", "expected_rolls", "expected_bets")


def random_strategy(seed, sees_money):
    pick = random.Random(seed).choice
    amounts = [5, 6, "[5, 12, 0][step]", "10 if step == 1 else 5"]
    whens = [True, "not comeout", "point != 6", "step < 2", "new_shooter or up(b0, 8) == 0"]
    changes = ["(step + 1) % 3", "min(step + 1, 2)", 0, "2 if abs(net) > 6 else 1"]
    if sees_money:
        amounts += ["bankroll // 20 * 5", "max(5, 5 - profit)"]
        whens += ["profit < 6", "bankroll * 2 >= 55 or profit == -5", "abs(profit) % 10 < 5"]
    bets = []
    for n, kinds in enumerate([["pass", "dont-pass"], [*LINES], [*ONE_ROLL]]):
        kind = pick(kinds)
        bet = {"name": f"b{n}", "wager": f"craps/{kind}", "amount": pick(amounts) if n else 5}
        bet |= {"when": pick(whens) if n else True}
        bet |= {pick(["on_win", "on_loss", "on_push"]): {"step": pick(changes)}}
        if kind in LINES:
            bet |= {"odds": pick([0, 1, "2 if own in [6, 8] else step"])}
            bet |= {"odds_working": pick([True, False])} if pick([0, 1]) else {}
            bet |= {"most": pick([1, 2]) if sees_money or bet["amount"] in (5, 6) else 1}
        if "dont" in kind:
            bet |= {"take_down": pick([False, "own in [6, 8]", "step == 2"])}
        bets.append(bet)
    rules = [{"when": "seven_out", "set": {"step": 0}}]
    rules += [{"when": pick(["total == 5", "up(b0) > 0 and total > 10"]), "set": {"step": 1}}]
    stops = {"stop": pick(["profit <= -15", "step == 2 and profit > 0"])}
    short = {"short": pick(["skip", "skip", "stop"])}
    return {"game": "craps", **stops, **short, "memory": {"step": 0}, "bet": bets, "after": rules}


def is_close(figure, truth):
    if figure["exact"] is not None:
        return F(figure["exact"]) == truth
    if "standard_error" in figure:
        return abs(figure["decimal"] - truth) <= 4.5 * figure["standard_error"] + 3e-4
    return abs(F(figure["decimal"]) - truth) <= figure["error"] < 1e-7


@pytest.mark.parametrize("seed", range(5))
def test_the_long_run(seed, monkeypatch):
    strategy = random_strategy(seed, sees_money=False)
    loss, action, most = Boxman(strategy).long_run()
    found = he.strategy(strategy).to_dict()
    assert found["loss_per_roll"]["decimal"] == pytest.approx(loss, abs=1e-9)
    assert found["action_per_roll"]["decimal"] == pytest.approx(action, abs=1e-9)
    assert F(found["most_at_risk"]["exact"]) == most
    if seed < 2:
        monkeypatch.setattr(averages, "MAX_EXACT_WORK", 0)
        rough = he.strategy(strategy).to_dict()
        for key in ("loss_per_roll", "action_per_roll", "house_edge", "loss_per_shooter"):
            assert rough[key]["exact"] is None
            assert is_close(rough[key], F(found[key]["exact"]))


@pytest.mark.parametrize("seed", range(8, 12))
def test_the_loss_is_each_bets_action_times_its_edge(seed):
    strategy = random_strategy(seed, sees_money=False)
    for bet in strategy["bet"]:
        bet.pop("take_down", None)  # which gives up the better part of a Don't bet
    found = he.strategy(strategy).to_dict()
    edges = {bet["name"]: he.analyze(bet["wager"]).house_edge for bet in strategy["bet"]}
    losses = [F(b["action_per_roll"]["exact"]) * edges.get(b["name"], 0) for b in found["bets"]]
    assert F(found["loss_per_roll"]["exact"]) == sum(losses) > 0


@pytest.mark.parametrize("seed", range(7, 13))
def test_a_session_in_fractions_in_floats_and_simulated(seed, monkeypatch):
    strategy = random_strategy(seed, sees_money=True)
    figures, results = Boxman(strategy, bankroll=32, goal=50).session(rolls=3)
    plan = {"bankroll": 32, "goal": 50, "rolls": 3}
    found = [
        he.session(strategy, **plan),
        he.session(strategy, **plan, simulate=True, sessions=9000),
    ]
    monkeypatch.setattr(exact, "MAX_PLACES", 0)
    found.append(he.session(strategy, **plan))
    for each in (result.to_dict() for result in found):
        assert [key for key in KEYS if not is_close(each[key], figures[key])] == []
    shown = {row["result"]: row["probability"] for row in found[-1].to_dict()["distribution"]}
    assert shown == pytest.approx({float(x): float(p) for x, p in results.items()}, abs=1e-12)


@pytest.mark.parametrize("plan", [{"shooters": 2, "goal": 30}, {"goal": 30}])
def test_the_three_ways_agree_where_no_count_of_rolls_ends_it(plan, monkeypatch):
    bets = [{"wager": "craps/pass", "amount": 5, "odds": "2 if own == 4 else 0"}]
    strategy = {"game": "craps", "bet": [*bets, {"wager": "craps/come", "amount": 5}]}
    truth = he.session(strategy, bankroll=15, **plan).to_dict()
    monkeypatch.setattr(exact, "MAX_PLACES", 0)
    for more in ({}, {"simulate": True, "sessions": 20_000}):
        found = he.session(strategy, bankroll=15, **plan, **more).to_dict()
        for key in ("ruin", "reach_goal", "expected_result", "expected_rolls", "expected_bets"):
            assert found[key]["exact"] is None
            assert is_close(found[key], F(truth[key]["exact"]))


def test_a_seed_fixes_a_simulation_on_any_cores_and_with_any_room(monkeypatch):
    def simulated(seed):
        plan = {"bankroll": 100, "rolls": 12, "simulate": True, "sessions": 2000, "seed": seed}
        return he.session("strategies/press-and-collect", **plan).to_dict()["distribution"]

    first = simulated(5)
    monkeypatch.setattr(simulate, "cores", lambda: 3)
    monkeypatch.setattr(simulate, "MAX_ROWS_KEPT", 10)
    assert simulated(5) == first != simulated(6)
