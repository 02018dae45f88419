"""`session --best` and `session --log` are `best` and `audit`, and help has only the new ones."""

import re
from pathlib import Path

import pytest

import houseedge as he

GOAL = "craps/pass --bankroll 4 --goal 9 --max-bet 3"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (f"session {GOAL} --best", f"best {GOAL}"),
        ("session craps/field --rebate 20% --best", "best craps/field --rebate 20%"),
        ("session --log log.csv --result 20", "audit log.csv --result 20"),
        ("session craps/fire --log log.csv --paytable B", "audit log.csv craps/fire --paytable B"),
    ],
)
def test_a_released_flag_gives_the_new_command(run, old, new):
    Path("log.csv").write_text("wager,amount,bets\nPass,10,4\nFire Bet,1,2\n", encoding="utf-8")
    assert run(*old.split(), "--format", "json").json == run(*new.split(), "--format", "json").json


def test_a_released_keyword_gives_the_new_result():
    old = he.session(["craps/pass"], bankroll=1, goal=2, best=True)
    assert old.to_dict() == he.best("craps/pass", bankroll=1, goal=2).to_dict()
    assert old.to_dict()["reach_goal"]["exact"] == "244/495"


@pytest.mark.parametrize(
    ("words", "refusal"),
    [
        (f"session {GOAL}", '--max-bet: flat bets need no table limit. Use the "best" command'),
        (f"session {GOAL} --best --bets 5", "--bets: the best play has no use for this"),
        (f"session craps/field {GOAL} --best", "--best: this takes one wager"),
        (f"session {GOAL} --best --result 0", "--result: the best play has no use for this"),
        ("session --log log.csv --bet 5", "--bet: the log says what was bet"),
        ("session --log log.csv --bankroll 50", "--bankroll: the log says what was bet"),
        ("best craps/pass", "nothing says what would be best"),
        ("best craps/pass --goal 5 --rebate 10%", "--goal: with a rebate"),
        ("best strategies/martingale --bankroll 5 --goal 9", "strategy"),
    ],
)
def test_what_does_not_go_together_is_refused(run, words, refusal):
    Path("log.csv").write_text("wager,amount\nPass,10\n", encoding="utf-8")
    assert refusal in run(*words.split()).refusal


def test_help_is_grouped_and_leaves_the_released_flags_out(run):
    _, *parts = re.split(r"(?m)^(Options|The [a-z ]+):$", run("session", "--help").out)
    groups = {
        name: re.findall(r"(?m)^  (?:-\w, )?(--\S+)", text)
        for name, text in zip(parts[::2], parts[1::2], strict=True)
    }
    assert list(groups) == ["Options", "The table", "The terms of sale", "The output"]
    assert [flags[0] for flags in groups.values()] == ["--bet", "--decks", "--pays", "--plot"]
    assert not {"--best", "--log", "--max-bet"} & {
        flag for each in groups.values() for flag in each
    }
    assert "max_bet" not in he.session.__doc__
