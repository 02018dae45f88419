"""Each result says what it read from a table file, and `--columns` overrules the headings."""

import base64
from fractions import Fraction
from pathlib import Path

import pytest

import houseedge as he
from houseedge.web.jobs.ask import Ask
from houseedge.web.jobs.studies import any_study

SIDES = "pick,paid,stake\nplayer,0,100\nplayer,0,100\ntie,0,100\nbanker,0,100\nTotal,0,400\n"
SHOE = "Pit 3\ncard,count,dealt\nA,32,2\nK,32,6\n"


def test_columns_overrule_the_headings(run):
    Path("log.csv").write_text(SIDES, encoding="utf-8")
    words = "session", "baccarat/banker", "--log", "log.csv", "--result", 800
    assert '"pick" is ambiguous: is it the wager, or the winner' in run(*words).refusal
    found = run(*words, "--columns", "wager=pick", "--format", "json").json
    # Tie must win its 800, and the three other bets must not lose on balance.
    banker, player, tie = 0.458597423, 0.446246609, 0.095155968
    nets = {100: player, 0: tie, -100: banker}, {95: banker, 0: tie, -100: player}
    rest = sum(
        p * q * r
        for a, p in nets[0].items()
        for b, q in nets[0].items()
        for c, r in nets[1].items()
        if a + b + c >= 0
    )
    assert found["at_least"]["decimal"] == pytest.approx(tie * rest)
    assert found["read"] == [
        {
            "file": "log.csv",
            "sheet": None,
            "rows": 4,
            "found": "4 bets, 400 staked",
            "columns": {"wager": "pick", "amount": "stake"},
            "left_out": [
                {"rows": [6], "reason": "as a sum"},
                {"column": "paid", "reason": "as not needed"},
            ],
        }
    ]


@pytest.mark.parametrize("columns", ["count=dealt", "Count = 3", {"count": 3}])
def test_a_shoe_from_python(columns):
    found = he.analyze("baccarat/player-pair", shoe=SHOE, columns=columns)
    assert found.hit_frequency == Fraction(2 * 1 + 6 * 5, 8 * 7)
    assert found.read[0].found == "8 cards"
    assert "row 1 left out as a title" in " ".join(str(found).split())


def test_columns_by_number_need_no_header():
    found = he.session(log="3,Tie,1\n5,Tie,2\n", columns="wager=2, amount=1")
    assert found.read[0].found == "2 bets, 8 staked"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"columns": "count=dealt"}, "no table file is given"),
        ({"shoe": SHOE, "columns": "count=delt"}, 'no column is headed "delt". Did you mean'),
        ({"shoe": SHOE, "columns": "count=3, wager=1"}, 'no use for "wager"'),
        ({"shoe": SHOE, "columns": "count"}, "with its own heading or number"),
        ({"shoe": SHOE, "columns": "count=2, card=2"}, "with its own heading or number"),
    ],
)
def test_columns_that_cannot_be_used(options, cause):
    with pytest.raises(he.HouseEdgeError, match=cause):
        he.analyze("baccarat/tie", **options)


def test_a_log_of_rolls_replays_as_its_rolls_do(run):
    Path("rolls.csv").write_text("die1,die2\n2,2\n3,3\n5,1\n4,3\n", encoding="utf-8")
    words = "strategy", "strategies/press-and-collect", "--replay"
    logged, typed = (
        run(*words, x, "--format", "json").json for x in ("rolls.csv", "2-2 3-3 1-5 3-4")
    )
    assert logged[0]["replay"] == typed[0]["replay"]
    assert "profit +9" in run(*words, "rolls.csv").out
    Path("rolls.csv").write_text("total,count\n7,3\n", encoding="utf-8")
    assert "a tally does not give the order" in run(*words, "rolls.csv").refusal
    assert "no such log file" in run(*words, "missing.csv").refusal


@pytest.mark.parametrize(
    ("wager", "log", "profit"),
    [
        ("player", None, "-1"),  # two wins, three losses and a tie
        ("player", "Shoe 4\nPBBPT\nB", "-1"),
        ("player", "hand,winner\n1,P\n2,Player\n3,T", "+2"),
        ("player", "player total,banker total\n7,5\n0,8\n3,9", "-1"),
        ("dragon-7", "player,banker\n8h 8h 9c,Kc 2s 5d\n9c Kc,7d Kd", "+39"),
        ("player-pair", "player,banker\n4h 4c,Kc 9s\nKc Qc 9d,Kd 7c", "+10"),
    ],
)
def test_a_log_of_hands_replays(tmp_path, wager, log, profit):
    (tmp_path / "log").write_text(log or "", encoding="utf-8")
    strategy = f'game = "baccarat"\n[[bet]]\nwager = "baccarat/{wager}"\namount = 1\n'
    found = he.strategy(strategy, replay=tmp_path / "log" if log else "PBBPT b")
    assert str(found).splitlines()[0].endswith(f"profit {profit}")


def test_the_page_shows_what_was_read_and_takes_columns():
    log = base64.b64encode(SIDES.encode()).decode()
    values = {"id": "baccarat/banker", "log": log, "log_name": "log.csv", "columns": "wager=pick"}
    answer = any_study(Ask(values, command="audit"))
    assert "Read log.csv: 4 rows, 4 bets, 400 staked" in str(answer["blocks"])
