"""The functions' types: the stub is current, mypy reads it rightly, and results keep to it."""

import dataclasses
import inspect
import pickle
import re
import subprocess
import sys
import types
import typing
from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import comb
from pathlib import Path

import pytest

import houseedge as he
from houseedge.api import stub
from houseedge.commands.registry import FUNCTIONS
from houseedge.display.result import JsonObject

DRAGON, CROSS = "baccarat/dragon-7", "strategies/iron-cross"
LOG = "wager,amount,bets\ncraps/pass,10,4\n"

# mypy must accept every line but those marked with the code of an error.
PROGRAM = """
from fractions import Fraction
from pathlib import Path
from typing import assert_type

import houseedge as he

assert_type(he.analyze("craps/pass", odds="3-4-5").house_edge, Fraction)
assert_type(he.analyze(Path("a.toml"), paytable="B", decks=6, pays={"Tie": 9}), he.Analysis)
assert_type(he.analyze(["a", "b"], paytable="all", decks=[6, "inf"])[0].house_edge, Fraction)
assert_type(he.session("craps/pass", bankroll=20, goal="1,000").ruin, Fraction | he.Estimate)
assert_type(he.session(["a", "b"], rolls=10)[0].distribution[0].probability, float)
assert_type(he.session("craps/pass", bankroll=20, goal=40, best=True), he.Result)
assert_type(he.best("craps/pass", bankroll=20, goal=40).policy[0].bet, Fraction)
assert_type(he.best("craps/pass", rebate="10%").quit_win, Fraction)
assert_type(he.audit("log.csv", result=-50).action, Fraction)
assert_type(he.count("a", tags={"4": -1}, ramp={4: 1}).units_per_shoe.error, float)
assert_type(he.count("a", depth=52).win_per_hand, Fraction)
assert_type(he.design("a", edge=(4, 8))[0].house_edge, Fraction)
assert_type(he.strategy("a", replay="3-4").profit, Fraction)
assert_type(he.check("a", edge="7.61%").agrees, bool)
assert_type(he.chance("craps", "hard"), Fraction)
assert_type([each.id for each in he.wagers("craps")], list[str])
assert_type(he.wagers("strategies")[0].strategy, str)
he.export(["a", "b"], "a.pdf", date="today").to_dict()
he.edges("a", [[32] * 10], paytable="B").mean()

he.session("craps/pass", bankrol=20)  # call-overload
he.session("craps/pass", bets="many")  # call-overload
he.hand("1 4 2 4", odds=2)  # call-arg
he.design("a")  # call-arg
he.analyze("a", paytable="all").house_edge  # union-attr
he.analyze("a", decks=[6, 8]).house_edge  # union-attr
he.analyze(["a"]).house_edge  # attr-defined
he.eor("a", paytable="all").house_edge  # attr-defined
he.best("craps/pass", rebate="10%").policy  # attr-defined
he.session("craps/pass", bets=10).ruin = Fraction()  # misc
he.analyse("craps/pass")  # attr-defined
"""

CALLS = [
    ("hand", "1 4 2 4 2 7", {}),
    ("wagers", "dice", {}),
    ("wagers", "strategies", {}),
    ("show", DRAGON, {}),
    ("show", CROSS, {}),
    ("eor", DRAGON, {}),
    ("eor", "baccarat/lucky-8-banker", {"paytable": "all"}),
    ("count", DRAGON, {"calculate": True, "ramp": "4=1,6=2", "bankroll": 10_000, "decks": 2}),
    ("count", DRAGON, {"depth": 20, "trigger": 4, "decks": 1}),
    ("design", DRAGON, {"edge": "4..8"}),
    ("session", "craps/pass", {"bankroll": 5, "goal": 9, "bets": 20, "rebate": "10%", "result": 1}),
    ("session", CROSS, {"bankroll": 50, "rolls": 2}),
    ("session", ["strategies/follow-the-shoe"], {"hands": 2}),
    ("best", "craps/pass", {"bankroll": 5, "goal": 9}),
    ("best", "craps/pass", {"rebate": "20%"}),
    ("audit", LOG, {"result": 20}),
    ("table", {DRAGON: 25}, {"hands": 9, "win": 0, "reserve": 9000, "risk": "1%", "limit": DRAGON}),
    ("strategy", CROSS, {}),
    ("strategy", ["strategies/follow-the-shoe"], {}),
    ("strategy", CROSS, {"replay": "2-2 3-3 3-4", "bankroll": 25}),
    ("check", DRAGON, {"claim": "outcome,probability\nBanker wins with a three-card 7,0.0225\n"}),
    ("peek", "craps/pass", {"sees": "high"}),
]


def test_the_stub_is_current():
    assert stub.PATH.read_text(encoding="utf-8") == stub.stub(), "run python -m houseedge.api.stub"


def test_mypy_accepts_right_calls_and_rejects_wrong_ones(tmp_path):
    program = tmp_path / "program.py"
    program.write_text(PROGRAM, encoding="utf-8")
    # From the project's folder, so that it shares the cache of the project's own check.
    command = [sys.executable, "-m", "mypy", str(program), str(stub.PATH.parent)]
    said = subprocess.run(
        command, cwd=Path(__file__).parents[2], capture_output=True, encoding="utf-8"
    ).stdout
    errors = {int(n): code for n, code in re.findall(r"program.py:(\d+): error.*\[(\S+)\]", said)}
    lines = enumerate(PROGRAM.splitlines(), 1)
    assert errors == {n: line.partition("# ")[2] for n, line in lines if "# " in line}, said


@pytest.mark.parametrize("name", [*FUNCTIONS, "edges"])
def test_every_parameter_is_named_and_typed(name):
    function = getattr(he, name)
    parameters = inspect.signature(function).parameters
    assert {*typing.get_type_hints(function)} == {*parameters, "return"}
    assert not any(each.kind is each.VAR_KEYWORD for each in parameters.values())
    assert pickle.loads(pickle.dumps(function)) is function  # as a process pool needs


def fits(value, kind):
    origin, inner = typing.get_origin(kind), typing.get_args(kind)
    if origin in (types.UnionType, typing.Union):
        return any(fits(value, each) for each in inner)
    if origin is Sequence:
        return isinstance(value, tuple) and all(fits(each, inner[0]) for each in value)
    if origin is Mapping:
        return all(fits(key, inner[0]) and fits(each, inner[1]) for key, each in value.items())
    return kind is typing.Any or isinstance(value, (int, float) if kind is float else kind)


def check_same(value, data):
    """The attributes are the JSON's keys, with its values, and each has its declared type."""
    if isinstance(value, JsonObject):
        declared = {n: x for n, x in typing.get_type_hints(type(value)).items() if n[0] != "_"}
        for name, kind in declared.items():
            assert fits(getattr(value, name), kind), (type(value), name)
        for key, each in data.items():
            (name,) = {key, f"{key}_"} & declared.keys() or pytest.fail(f"{key} is not declared")
            check_same(getattr(value, name), each)
    elif isinstance(value, he.Estimate):
        assert data == {"exact": None, "decimal": value, value.error_key: value.error}
    elif isinstance(value, Fraction):
        assert Fraction(data["exact"]) == value
    elif isinstance(value, tuple):
        for each, item in zip(value, data, strict=True):
            check_same(each, item)
    elif isinstance(value, Mapping):
        check_same(tuple(value[key] for key in data), data.values())
    else:
        assert data in (value, str(value))  # JSON has a count of ways as text


@pytest.mark.parametrize(("name", "first", "options"), CALLS)
def test_a_result_has_its_json_as_attributes(name, first, options):
    result = getattr(he, name)(first, **options)
    assert isinstance(result, he.Result)
    data = result.to_dict()
    if isinstance(result, he.Results):
        check_same(tuple(result), data if isinstance(data, list) else [data])
    else:
        check_same(result, data)
    assert pickle.loads(pickle.dumps(result)).to_dict() == data
    with pytest.raises(dataclasses.FrozenInstanceError):
        result.warnings = ()


def test_an_exact_figure_is_a_fraction_and_any_other_knows_its_error():
    assert he.session("craps/pass", bankroll=1, goal=2).reach_goal == Fraction(244, 495)
    ahead = he.session("craps/pass", bets=2001).ahead
    wins = sum(comb(2001, n) * 244**n * 251 ** (2001 - n) for n in range(1001, 2002))
    assert isinstance(ahead, float) and not ahead.simulated
    assert abs(Fraction(ahead) - Fraction(wins, 495**2001)) <= ahead.error < 1e-9
    with pytest.raises(dataclasses.FrozenInstanceError):
        ahead.error = 0


def test_several_analyses_are_a_sequence_of_them():
    tables = he.analyze("craps/fire", paytable="all")
    assert [each.paytable for each in tables] == ["A", "B", "C", "D"]
    assert all(isinstance(each, he.Analysis) for each in tables)
    assert [each.to_dict() for each in tables] == tables.to_dict()
    assert str(tables[1]).startswith("Fire Bet · craps · standard rules · pay table B")
    shoes = he.analyze([DRAGON, "baccarat/tie"], shoe="card,count\n9,5\n8,1\n")
    assert [each.to_dict() for each in shoes] == shoes.to_dict()
    assert shoes[1].read[0].rows == 2


def test_one_of_several_results_has_its_own_json_but_no_frame():
    tables = he.design(DRAGON, edge=(4, 8))
    assert tables[0].to_dict() == tables.to_dict()[0]
    assert str(tables[0]).startswith("DesignResult(pays=(Fraction(")
    with pytest.raises(he.HouseEdgeError, match="one of several"):
        tables[0].to_frame()


def test_a_function_loads_no_other_study():
    code = "import sys, houseedge; houseedge.analyze('craps/field'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], encoding="utf-8")
    assert {*re.findall(r"houseedge\.studies\.(\w+)\.study", loaded)} == {"analyze"}
    assert not {"numba", "matplotlib", "xlsxwriter", "rich", "click"} & {*loaded.split()}
