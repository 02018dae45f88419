"""Programs and files written for the released commit f270d6a still give the same results.

f270d6a.json was recorded by running that commit. A later release may add keys, but changes none.
To keep the record small, and to let sentences for people be reworded, it has three shorthands:

- "..." stands for any value that is not empty: a sentence, a list of them, or a very long fraction.
- "...?" stands for any value at all: the release had no warning or note there.
- {"length": n, "sample": {index: item}} stands for a long list.
"""

import base64
import inspect
import json
import shlex
from fractions import Fraction
from pathlib import Path

import pytest
from web.bench import ask, client, serving

import houseedge as he
from houseedge.catalogue import strategy_ids

RELEASED = json.loads(Path(__file__).with_name("f270d6a.json").read_text(encoding="utf-8"))


@pytest.fixture(autouse=True)
def stored_files(run):
    for name, text in RELEASED["files"].items():
        Path(name).write_text(text, encoding="utf-8")
    for name, content in RELEASED["bytes"].items():
        Path(name).write_bytes(base64.b64decode(content))


def check_kept(old, new, where, error=0.0):
    """Compare JSON with JSON, or recorded attributes with the object that has them."""
    if old in ("...", "...?"):
        assert new or old == "...?", where
    elif isinstance(old, dict) and old.keys() == {"length", "sample"}:
        if isinstance(new[0], dict) and "id" in new[0]:  # the catalogue may have grown
            new = [each for each in new if each["id"] in (*RELEASED["edges"], *strategy_ids())]
        assert len(new) == old["length"], where
        for index, item in old["sample"].items():
            check_kept(item, new[int(index)], f"{where}/{index}")
    elif isinstance(old, dict):
        for key, was in old.items():
            now = new[key] if isinstance(new, dict) else getattr(new, key)
            if key == "error" and was:  # a bound on rounding depends on the order of the sums
                assert 0 <= now <= max(10 * was, 1e-9), f"{where}/error"
            else:
                check_kept(was, now, f"{where}/{key}", key == "decimal" and old.get("error"))
    elif isinstance(old, list):
        assert len(new) == len(old), where
        for index, (was, now) in enumerate(zip(old, new, strict=True)):
            check_kept(was, now, f"{where}/{index}")
    elif isinstance(old, float):  # another processor may round a kernel's last bits otherwise
        assert new == pytest.approx(old, rel=1e-8, abs=max(2 * (error or 0), 1e-10)), where
    else:
        assert (repr(new) if isinstance(new, Fraction) else new) == old, where


def call(source):
    return eval(source, {name: getattr(he, name) for name in he.__all__})


@pytest.mark.parametrize("command", RELEASED["flags"])
def test_flags_are_still_taken(run, command):
    # Help is printed only if the rest of the line parses, so this holds for unlisted flags too.
    flags = [*RELEASED["flags"][command], "--no-such-flag"]
    assert [f for f in flags if run(command, "--help", f, "1").status] == ["--no-such-flag"]


def test_catalogue_ids_keep_their_edges(run):
    listed = {each["id"]: each["house_edge"] for each in run("list", "--format", "json").json}
    edges = {wager: edge["exact"] or edge["decimal"] for wager, edge in listed.items()}
    check_kept(RELEASED["edges"], edges, "list")


@pytest.mark.parametrize("line", RELEASED["json"])
def test_json_keeps_its_keys_and_values(run, line):
    done = run(*shlex.split(line), "--format", "json")
    assert done.status == RELEASED["status"].get(line, 0), done.err
    check_kept(RELEASED["json"][line], json.loads(done.out), line)


def test_strategy_ids_still_open():
    for strategy in RELEASED["strategies"]:
        assert "[[bet]]" in str(he.show(strategy))


@pytest.mark.parametrize("name", RELEASED["functions"])
def test_functions_take_the_same_arguments(name):
    released, signature = RELEASED["functions"][name], inspect.signature(getattr(he, name))
    positional = released["positional"]
    bound = signature.bind(*positional, **dict.fromkeys(released["keywords"]))
    assert [bound.arguments[each] for each in positional] == positional
    signature.bind(**dict.fromkeys(positional))
    signature.bind(*released["required"])


@pytest.mark.parametrize("source", RELEASED["attributes"])
def test_an_analysis_keeps_its_attributes(source):
    analysis = call(source)
    assert isinstance(analysis, he.Analysis)
    check_kept(RELEASED["attributes"][source], analysis, source)


@pytest.mark.parametrize("source", RELEASED["calls"])
def test_a_result_keeps_its_class_and_methods(source):
    released, result = RELEASED["calls"][source], call(source)
    assert isinstance(result, getattr(he, released["class"]))
    check_kept(released["json"], result.to_dict(), source)
    if released["columns"]:
        assert set(released["columns"]) <= set(map(str, result.to_frame().columns))
    assert isinstance(result.warnings, tuple)
    assert str(result) and result._repr_html_() and callable(result.plot)


def test_the_other_public_names():
    assert he.chance("craps", "won or lost", point=4) == Fraction(1, 4)
    shoes = [[128] + [32] * 9, [31, 8, 7, 9, 9, 10, 9, 11, 3, 4]]
    check_kept(RELEASED["shoes"], he.edges("baccarat/dragon-7", shoes).tolist(), "edges")
    assert he.session("craps/pass", bankroll=5, bets=6).plot().axes
    assert isinstance(he.__version__, str)
    with pytest.raises(he.HouseEdgeError, match="bankrol"):
        he.session("craps/pass", bankrol=20)


def test_the_workbench_keeps_its_routes():
    with serving("--no-browser") as (_, address):
        with client(address) as connection:
            assert connection.get("/").headers["content-type"].startswith("text/html")
        for job in RELEASED["jobs"]:
            answer = ask(address, job["job"], **job["request"])
            assert set(job["keys"]) <= set(answer.get("result", ())), (job, answer)
            assert all(figure in json.dumps(answer) for figure in job["figures"]), (job, answer)
