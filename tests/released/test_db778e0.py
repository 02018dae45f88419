"""What the released commit db778e0 printed, it still prints. A later release may add to it."""

import csv
import io
import json
import re
import shlex
from pathlib import Path

import pytest

RELEASED = json.loads(Path(__file__).with_name("db778e0.json").read_text(encoding="utf-8"))
FIGURE = re.compile(r"-?\d+(?:[,./]\d+)*%?")
ERROR_BOUND = re.compile(r"\de-\d+%?")  # one that small is now a footnote
REWORDED = {"verdict"}  # a sentence for people, since graded by money


@pytest.fixture
def ask(run):
    for name, text in RELEASED["files"].items():
        Path(name).write_text(text, encoding="utf-8")
    return lambda line, *more: run(*shlex.split(line), *more)


def check_kept(old, new, where):
    if isinstance(old, dict):
        for key in old.keys() - REWORDED:
            check_kept(old[key], new[key], f"{where}/{key}")
    elif isinstance(old, list):
        for n, (was, now) in enumerate(zip(old, new, strict=True)):
            check_kept(was, now, f"{where}/{n}")
    elif isinstance(old, float):  # another processor may round a kernel's last bits otherwise
        assert new == pytest.approx(old, rel=1e-8, abs=1e-12), where
    elif "/warnings/" in where:  # the cause stays; the advice after it may be reworded
        assert new.startswith(old.partition(". ")[0]), where
    else:
        assert new == old, where


@pytest.mark.parametrize("command", RELEASED["flags"])
def test_flags_are_still_taken(run, command):
    # Help is printed only if the rest of the line parses, so this holds for unlisted flags too.
    assert [f for f in RELEASED["flags"][command] if run(command, "--help", f, "1").status] == []


def test_catalogue_ids_keep_their_edges(run):
    edges = {
        each["id"]: each["house_edge"]["exact"] for each in run("list", "--format", "json").json
    }
    check_kept(RELEASED["edges"], edges, "list")


@pytest.mark.parametrize("line", RELEASED["json"])
def test_json_keeps_its_keys_and_values(ask, line):
    check_kept(RELEASED["json"][line], ask(line, "--format", "json").json, line)


@pytest.mark.parametrize("line", RELEASED["csv"])
def test_csv_keeps_its_cells_in_place(ask, line):
    texts = RELEASED["csv"][line], ask(line, "--format", "csv").out
    old, new = (list(csv.reader(io.StringIO(text))) for text in texts)
    assert [row[: len(old[0])] for row in new[: len(old)]] == old


@pytest.mark.parametrize("line", RELEASED["text"])
def test_tables_keep_their_figures(ask, line):
    """Each is still printed, in the same order. Only an amount may be rounded, and to the cent."""
    printed = iter(FIGURE.findall(ask(line).out))
    released = FIGURE.findall(ERROR_BOUND.sub("", RELEASED["text"][line]))
    assert [old for old in released if not any(is_same(old, new) for new in printed)] == []


def is_same(old, new):
    if new != old and re.fullmatch(r"-?[\d,]+\.\d{4}", old) and re.fullmatch(r".*\.\d\d", new):
        return abs(float(old.replace(",", "")) - float(new.replace(",", ""))) <= 0.00505
    return new == old
