"""The ways to give a table's action and period, and what is refused."""

from fractions import Fraction
from pathlib import Path

import pytest

import houseedge as he

TIE = "baccarat/tie=25"
MINE = 'name = "Mine"\ngame = "baccarat"\n[[outcome]]\nwhen = "tie"\npays = 8\n'
RISK = "--hands 100 --reserve 1000 --risk 1%"


def test_every_way_to_give_the_action_agrees(run):
    Path("a=b.toml").write_text(MINE, encoding="utf-8")
    strategy = {"game": "baccarat", "bet": [{"wager": "a=b.toml", "amount": 1000}]}
    typed = run("table", "a=b.toml=$1,000", "--hours", "2.5", "--pace", 4, "--format", "json").json
    for action in ("a=b.toml=1000", {Path("a=b.toml"): 1000}, [(MINE, 1000)], strategy):
        assert he.table(action, hands=10).to_dict()["bands"] == typed["bands"]
    assert typed["action"] == {"exact": "10000", "decimal": 10000}


def test_odds_go_behind_the_line_bets_alone():
    found = he.table(["craps/pass=10", "craps/field=5"], odds="3-4-5", rolls=10)
    assert [bet.name for bet in found.bets] == ["Pass with odds", "Field"]
    assert found.worst_round == 70 + 5  # a point of 4 is made


def test_a_cap_applies_to_each_bet():
    found = he.table([TIE, TIE], hands=1, max_payout=100)
    assert found.worst_round == Fraction(200)


def test_a_stop_is_not_passed_over_in_silence():
    bets = [{"wager": "baccarat/tie", "amount": 1}]
    found = he.table({"game": "baccarat", "stop": "profit > 5", "bet": bets}, hands=9)
    assert "whole period" in found.warnings[0]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (f"{TIE} craps/pass=5 --hands 9", "craps/pass: Pass is a craps wager, and Tie is a bacc"),
        ("cards/dragon=5 cards/pair-plus=5 --hands 9", "cards/pair-plus: this bet is on 3 cards"),
        ("cards/three-card-poker=5 cards/pair-plus=5 --hands 9", "with the same first [[step]]"),
        ("baccarat/bankr=5 --hands 9", 'Did you mean "baccarat/banker"?'),
        ("baccarat/tie --hands 9", '"baccarat/tie" has no amount'),
        ("baccarat/tie=-5 --hands 9", 'baccarat/tie: "-5" will not do'),
        ("strategies/inside=5 --rolls 9", "a strategy has its own amounts"),
        ("strategies/inside craps/pass=5 --rolls 9", "holds all of a table's action"),
        ("strategies/inside --odds 2 --rolls 9", "--odds: a strategy sets this"),
        ("craps/field=5 --odds 2 --rolls 9", "--odds: none of these wagers takes odds"),
        ("craps/bonus-craps-progressive=5 " * 2 + "--rolls 9", "share its prizes"),
        ("craps/come=5 --rolls 1", "no bet is made in this period"),
        (TIE, "the period is missing"),
        (f"{TIE} --rolls 9", "--rolls: baccarat has no rolls"),
        (f"{TIE} --hours 8", "Add --pace"),
        (f"{TIE} --hands 9 --hours 8 --pace 60", "not both"),
        (f"{TIE} --hours 1,000,000 --pace 10,000", "a period has 1 to 1,000,000,000"),
        (f"{TIE} --hands 9 --rolling 1.1", "with the percent sign"),
        (f"{TIE} --hands 9 --reserve 100", "Add --risk"),
        (f"{TIE} --hands 9 --limit tie", "Add --reserve"),
        (f"{TIE} {RISK} --limit baccarat/player", '--limit: "baccarat/player" is not one of'),
        (f"{TIE} {TIE} {RISK} --limit baccarat/tie", "Choose from: Tie, Tie (bet 2)"),
        (f"{TIE} {RISK} --max-payout 100", "does not grow with the stakes"),
        (f"{TIE} baccarat/player=900 {RISK} --limit tie", "--limit: no amount of Tie keeps"),
        ("craps/pass=5 --rolls 9 --reserve 9 --risk 0.001% --limit pass", "1,000,000 periods"),
    ],
)
def test_bad_input_gets_its_cause_and_place(run, words, message):
    assert message in run("table", *words.split()).refusal
