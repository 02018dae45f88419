"""What is refused, with its place and a way forward, and what is only warned of."""

from pathlib import Path

import pytest

import houseedge as he
from houseedge import catalogue
from houseedge.commands.registry import load_study
from houseedge.options import Upload
from houseedge.strategies import long_run
from houseedge.strategies.sessions import exact, walk

TOP = 'game = "craps"\n[memory]\nx = 10\n[[bet]]\nname = "line"\n'
PASS = TOP + 'wager = "craps/pass"\n'
FIELD = TOP + 'wager = "craps/field"\n'


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        (PASS + 'amount = "x"\non_loss = { x = "2 * x" }', 3, '"x" grows without bound'),
        (PASS + 'amount = "x"\non_loss = { x = "x / 2" }', 3, "table limit"),
        (PASS + "amount = -5", 7, "cannot be negative"),
        (PASS + 'amount = "x"\non_loss = { x = "x - 4" }', 7, "comes to -2 when x is -2"),
        (PASS + 'amount = "ten"', 7, '"ten" is not a craps name'),
        (PASS + 'amount = "comeout"', 7, "true-or-false test"),
        (PASS + "amount = true", 7, "must be a number"),
        (PASS + "amount = nan", 7, "not a number"),
        (PASS + 'amount = "[1, 2][x]"', 7, "positions 0 to 1"),
        (PASS + 'amount = "5 / (x - 10)"', 7, "division by zero"),
        (PASS + 'amount = "bankroll"', 7, "only in a session"),
        (PASS + 'amount = "net"', 7, "only on_win"),
        (PASS + 'amount = "total"', 7, "not known yet"),
        (PASS + 'amount = "times(won)"', 7, "[memory]"),
        (PASS + 'amount = "up(lien)"', 7, 'Did you mean "line"'),
        (PASS + 'amount = "up(line, 7)"', 7, "never a point"),
        (PASS + "amount = 5\non_win = { y = 1 }", 8, "not in [memory]"),
        (PASS + 'amount = 5\ntake_down = "own == 6"', 8, "only a Don't bet"),
        (PASS + 'amount = 5\nodds = "own - 5"', 8, "cannot be negative"),
        (PASS + 'amount = 5\nstop = "x > 1"', 8, "Move it to the top"),
        *((PASS + f'amount = 5\nodds = "{x}"', 8, '"3-4-5"') for x in ("10-5-2", "5/4/3", "345x")),
        (PASS + 'amount = "min(x, 1,000)"', 7, "write 1000"),
        (PASS + 'amount = "$5 + x"', 7, "sign"),
        (PASS + 'amount = "x ** 2"', 7, "+ - * / //"),
        (PASS, 4, "amount = 10"),
        (FIELD + "amount = 5\nodds = 2", 8, "takes no odds"),
        (FIELD + "amount = 5\nmost = 2", 8, "only one is up"),
        (FIELD + 'amount = "up(line, 6)"', 7, "only a line bet"),
        (TOP + 'wager = "baccarat/tie"\namount = 5', 6, "is a baccarat wager"),
        (TOP + 'wager = "craps/pas"\namount = 5', 6, 'Did you mean "craps/pass"'),
        (TOP + 'wager = "mine.toml"\namount = 5', 6, "the strategy itself"),
        (TOP + 'wager = "strategies/inside"\namount = 5', 6, "is a strategy"),
        (PASS + "amount = 5\nmeter = 9", 8, "a jackpot's meter"),
        (TOP + 'wager = "craps/bonus-craps-progressive"\namount = 1\nmeter = 9', 7, "bet of 5"),
    ],
)
def test_a_faulty_file(text, line, words, run):
    Path("mine.toml").write_text(text, encoding="utf-8")
    refusal = run("strategy", "mine.toml").refusal
    assert refusal.startswith(f"mine.toml:{line}: ") and words in refusal


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("strategy craps/pass", "a wager, not a strategy"),
        ("analyze ID", "a strategy, not a wager"),
        ("strategy iron-cros", '"strategies/iron-cross"'),
        ("strategy ID --decks 6", "not craps"),
        ("strategy ID --bankroll 50", "Add --replay"),
        ("strategy ID --chip 25", "less than one chip"),
        ("strategy strategies/pass-with-odds --rules crapless", "3-4-5 sets no odds"),
        ("strategy ID --replay 3-7", '"3-7" is not a roll'),
        ("strategy ID --replay 3,4", "one roll or two"),
        ("strategy ID --replay 6-6 --dice 1,1,1,1,1,0", "cannot happen"),
        ("strategy ID --replay 4;total>5", 'roll 2, "total>5", does not say enough'),
        ("session ID --bankroll 50", "nothing says when to stop"),
        ("session ID --bankroll 50 --goal 50", "not above the bankroll"),
        ("session ID --bankroll 50 --bets 5", "Give --rolls"),
        ("session ID --hands 5", "craps has no hands"),
        ("session ID --rolls 5 --shooters 5", "not both"),
        ("session ID --rolls 5 --seed 5", "Add --simulate"),
        ("session ID --rolls 5 --odds 2", "this is for a wager"),
        ("session strategies/paroli --shooters 5 --dice 1,1,1,0,0,0", "never seven out"),
        ("session ID craps/pass --rolls 5", "only strategies"),
        ("session craps/pass --rolls 5", "--bets"),
        ("session strategies/paroli --bankroll 5 --rolls 5", "does not cover"),
        ("list strategies --decks 6", "Leave it out"),
        ("show ID --pays 3", "Leave it out"),
    ],
)
def test_a_faulty_command(line, words, run):
    assert words in run(*line.replace("ID", "strategies/iron-cross").split()).refusal


def test_a_misspelt_strategy_is_not_taken_for_a_wager():
    with pytest.raises(he.HouseEdgeError, match='Did you mean "bet"'):
        he.session('game = "craps"\n[[bets]]\nwager = "craps/pass"\namount = 5', rolls=5)


def test_a_session_that_can_never_stop(monkeypatch):
    quits = FIELD + 'amount = 5\nwhen = "profit < 10"'
    for places in (exact.MAX_PLACES, 0):
        monkeypatch.setattr(exact, "MAX_PLACES", places)
        monkeypatch.setattr(walk, "_BUDGET", 10**5)
        with pytest.raises(he.HouseEdgeError, match="go on for ever"):
            he.session(quits, bankroll=20, goal=100)
    with pytest.raises(he.HouseEdgeError, match="might never stop"):
        he.session('stop = "profit > 50"\n' + PASS + "amount = 5")


def test_a_stop_loss_need_not_end_a_session_that_the_player_is_winning(monkeypatch):
    monkeypatch.setattr(walk, "MAX_WORK", 10**9)
    monkeypatch.setattr(walk, "_BUDGET", 10**6)
    text, work = 'stop = "profit <= -50"\n' + PASS + "amount = 10", []
    study = load_study("session")
    request = study.read({"wager": Upload(text, "file"), "bankroll": 100, "sevens": "1/8"})
    with pytest.raises(he.HouseEdgeError, match=r"may never stop.*goal"):
        study.run(request, lambda stage, done, total: work.append(done))
    assert max(work) < walk.MAX_WORK / 5


def test_too_many_states_name_the_memory_that_counts_on(monkeypatch):
    monkeypatch.setattr(long_run, "MAX_STATES", 300)
    with pytest.raises(he.HouseEdgeError, match='"x" grows without bound'):
        he.strategy(FIELD.replace("field", "two") + 'amount = "x"\non_loss = { x = "x + 1" }')
    monkeypatch.setattr(long_run, "MAX_STATES", 50)
    with pytest.raises(he.HouseEdgeError, match=r"limit of 50 states.*simulate"):
        he.strategy("strategies/three-point-molly")


@pytest.mark.parametrize("limit", ["MAX_ROWS", "MAX_CELLS", "MAX_WORK"])
def test_past_a_limit_simulation_is_offered_and_not_used(limit, monkeypatch):
    monkeypatch.setattr(exact, "MAX_PLACES", 0)
    monkeypatch.setattr(walk, limit, 5)
    with pytest.raises(he.HouseEdgeError, match=r"too large.*Add `simulate`"):
        he.session("strategies/iron-cross", bankroll=500, shooters=10)


@pytest.mark.parametrize(
    ("command", "values", "stage"),
    [
        ("strategy", {}, "Finding states"),
        ("session", {"rolls": 10**5}, "Playing the session"),
        ("session", {"rolls": 10**5, "simulate": True}, "Simulating"),
    ],
)
def test_long_work_can_be_stopped(command, values, stage):
    study, calls = load_study(command), []
    file = Upload(catalogue.text("strategies/iron-cross"), "file")

    def progress(now, done, total):
        calls.append(now)
        if calls.count(stage) == 3:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        study.run(study.read({"strategy": file, "wager": file, **values}), progress)


def test_what_may_be_a_slip_is_a_warning():
    idle = PASS + 'amount = 5\nwhen = "x > 10"'
    assert "never bets" in he.strategy(idle).warnings[0]
    assert "never bets" in he.session(idle, rolls=3).warnings[0]
    assert "always 0" in he.strategy(FIELD + 'amount = 5\nwhen = "up(line) == 0"').warnings[0]
    for options in ({}, {"replay": "7"}):
        assert "works on the come-out" in str(he.strategy(FIELD + "amount = 5", **options))
    assert "write 1500" in he.strategy(PASS + 'amount = "min(x, 1,500)"').warnings[0]
    assert "write 1500" in he.strategy(PASS + 'amount = 5\nwhen = "x < 1.500"').warnings[0]
    assert not he.strategy(PASS + 'amount = "min(x, 1, 500)"\nodds = "1/2"').warnings
    counts, at_once = he.session(
        'stop = "up(line) == 0"\n' + FIELD + "amount = 5", rolls=1
    ).warnings
    assert "always 0" in counts and "holds before any bet" in at_once


def test_a_wager_is_found_beside_its_strategy_but_never_from_the_page(run):
    Path("folder").mkdir()
    Path("folder/own.toml").write_text(catalogue.text("craps/field"), encoding="utf-8")
    text = TOP + "wager = “own.toml”\namount = 18"
    Path("folder/mine.toml").write_text(text.replace("\n", "\r\n"), "utf-16")
    (found,) = run("strategy", "folder/mine.toml", "--format", "json").json
    assert found["loss_per_roll"]["exact"] == "1"
    with pytest.raises(he.HouseEdgeError, match="No file can be read"):
        load_study("strategy").read({"strategy": Upload(text, "folder/mine.toml")})


def test_the_catalogue_lists_and_shows_strategies_apart_from_wagers(run):
    listed = run("list", "strategies", "--format", "json").json
    assert [each["id"] for each in listed] == list(catalogue.strategy_ids())
    assert all(each["source"] and each["id"] not in catalogue.ids() for each in listed)
    assert run("show", "strategies/paroli").out == catalogue.text("strategies/paroli")
