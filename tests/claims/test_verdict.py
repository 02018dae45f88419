"""Observed counts, the causes that are named, and how sure the verdict is of them."""

from math import exp
from pathlib import Path

import pytest

import houseedge as he
from houseedge.claims import mistakes

BANKER = "baccarat/banker"
CHANCES = (0.458597422632763, 0.446246609343597, 0.095155968023640)  # the Wizard of Odds


def checked(wager, claim=None, **options):
    return he.check(wager, claim, **options).to_dict()


@pytest.mark.parametrize("heading", ["Count", "Observed", "Frequency", "Hits"])
@pytest.mark.parametrize(
    ("counts", "p", "agrees"),
    [((4601, 4449, 950), 0.95, True), ((47500, 42600, 9900), 9e-37, False)],
)
def test_counts_get_a_test_of_fit(heading, counts, p, agrees):
    found = checked(BANKER, "Outcome,{}\nBanker,{}\nPlayer,{}\nTie,{}".format(heading, *counts))
    means = [sum(counts) * chance for chance in CHANCES]
    pearson = sum((n - mean) ** 2 / mean for n, mean in zip(counts, means, strict=True))
    assert found["fit"]["p_value"] == pytest.approx(exp(-pearson / 2), rel=1e-6, abs=0)
    assert found["fit"]["p_value"] == pytest.approx(p, rel=0.05, abs=0)
    assert found["agrees"] == agrees


@pytest.mark.parametrize(
    ("claim", "agrees"),
    [
        ("Outcome,Count\nSeven,170\nTotal,1000", True),
        ("Outcome,Count\nSeven,230\nTotal,1000", False),
        ("Outcome,Observed,Expected\nSeven,170,166.7\nLose,830,833.3", True),
        ("Outcome,Ways,Count\nSeven,6,170\nLose,30,830", True),
        ("Outcome,Count,Probability\nSeven,170,0.1700\nLose,830,0.8300\nHouse edge,15.0%", True),
        ("Outcome,Count,Probability\nSeven,170,0.1667\nLose,830,0.8333", True),
        ("Outcome,Count,Probability\nSeven,170,0.1800\nLose,830,0.8200", False),
        ("Outcome,Count,Pays\nSeven,170,5\nLose,830,-1", False),
        ("Outcome,Ways\nSeven,170\nLose,830", False),
    ],
)
def test_counts_beside_other_figures(claim, agrees):
    assert checked("craps/any-seven", claim)["agrees"] == agrees


def test_wrong_ways_do_not_pass_as_a_sample():
    assert not checked("craps/pass", "Outcome,Count\nWin,245\nLose,250")["agrees"]
    six_decks = f"Outcome,Count\nPair,{312 * 23}\nLose,{312 * 288}"
    assert "decks, 6" in checked("baccarat/player-pair", six_decks)["causes"][0]
    with pytest.raises(he.HouseEdgeError, match='"Ways" or "Observed"'):
        he.check("craps/pass", "Outcome,Count\nWin,978\nLose,1002")


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("Win,170", "cannot be tested"),
        ("Win,0\nLose,0", "cannot be tested"),
        ("Win,170\nLose,830\nTotal,900", "add up to 1,000"),
        ("Win,17.5\nLose,83", "not a count"),
    ],
)
def test_counts_that_are_refused(rows, cause):
    with pytest.raises(he.HouseEdgeError, match=cause):
        he.check("craps/any-seven", f"Outcome,Observed\n{rows}")


@pytest.mark.parametrize(
    ("wager", "claim", "options", "cause"),
    [
        # At even money Banker has Player's edge, reversed.
        (BANKER, None, {"edge": "-1.2351%"}, "commission is forgotten"),
        (BANKER, "Outcome,Pays,Return\nBanker,1,0.458597\nPlayer,-1,-0.446247", {}, "commission"),
        ("craps/buy-4", "Outcome,Return\nFour,0.666667\nSeven,-0.666667", {}, "commission"),
        ("craps/buy-4-on-win", "Outcome,Pays,Ways\nFour,2,3\nSeven,-1,6", {}, "commission"),
        # 0.95 x 0.458597 - 0.541403
        (BANKER, None, {"edge": "10.5735%"}, "push is counted as a loss"),
        (BANKER, "Outcome,Pays,Chance\nWin,0.95,0.458597\nLose,-1,0.541403", {}, "as a loss"),
        # 7/495 over a mean stake of 34/9, or of 7/3 with double odds.
        ("craps/pass", None, {"edge": "0.374%", "odds": "3-4-5"}, "combined edge"),
        ("craps/pass", None, {"edge": "0.606%"}, "with 2× odds. "),
    ],
)
def test_a_mistake_is_named(wager, claim, options, cause):
    found = checked(wager, claim, **options)
    assert not found["agrees"] and cause in found["causes"][0]


def test_a_cause_from_one_short_figure_is_only_possible():
    assert "only possible" in checked(BANKER, edge="1.17%")["causes"][0]
    assert checked(BANKER, edge="1.16916%")["causes"][0].endswith("not per bet made.")


def test_rows_that_differ_come_first_and_are_named(run):
    Path("claim.csv").write_text(
        "Outcome,Chance\nDragon,0.4627\nTie,0.0777\nTiger,0.4627", encoding="utf-8"
    )
    done = run("check", "cards/dragon", "claim.csv")
    lines = done.out.splitlines()
    assert lines[0].endswith("the claim differs in 1 of 3 figures: Tie")
    first = lines[1 + next(n for n, line in enumerate(lines) if "Claimed" in line)]
    assert first.split()[::4] == ["Tie", "DIFFERS"]


def test_a_slow_wager_is_analyzed_once_and_the_result_says_so(monkeypatch):
    analyses, analyze = [], mistakes.analyze
    monkeypatch.setattr(mistakes, "process_time", lambda: 3.5 * len(analyses))
    monkeypatch.setattr(mistakes, "analyze", lambda *given: analyses.append(1) or analyze(*given))
    assert "not all tried" in checked("cards/dragon", edge="5.123%")["causes"][-1]
    assert len(analyses) == 1
