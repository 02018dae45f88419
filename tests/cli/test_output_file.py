"""`-o FILE` holds what the command would have printed."""

import codecs
import json
from pathlib import Path

import pytest
from wagers import wager_text

LINES = [
    "analyze craps/pass -o",
    "chance craps hard -o",
    "hand 1 4 2 4 2 7 -o",
    "list baccarat --decks 1 -o",
    "eor baccarat/dragon-7 -o",
    "count baccarat/dragon-7 --shoes 50 --trigger 4 -o",
    "session craps/pass --bets 3 -o",
    "design baccarat/dragon-7 --edge 4..9 --tables",
]


def files():
    return sorted(path.name for path in Path().iterdir())


@pytest.mark.parametrize("line", LINES)
def test_every_command_writes_its_result_and_replaces_only_by_force(run, line):
    *words, option = line.split()
    Path("out.csv").write_text("mine", encoding="utf-8")
    assert "--force" in run(*words, option, "out.csv").refusal
    assert Path("out.csv").read_text(encoding="utf-8") == "mine"
    assert "no file to replace" in run(*words, "--force").refusal
    done = run(*words, option, "out.csv", "--force")
    assert (done.status, done.out, files()) == (0, "Wrote out.csv\n", ["out.csv"])
    assert Path("out.csv").read_text("utf-8") == "\ufeff" + run(*words, "--format", "csv").out


@pytest.mark.parametrize(
    ("name", "style"),
    [
        ("a.json", "json"),
        ("A.CSV", "csv"),
        ("a.md", "markdown"),
        ("a.txt", "table"),
        ("a", "table"),
    ],
)
def test_the_suffix_chooses_the_format_and_only_csv_has_a_mark(run, name, style):
    Path("w.toml").write_text(wager_text("baccarat", ("tie", 8, "和局")), encoding="utf-8")
    run("analyze", "w.toml", "--output", name)
    assert Path(name).read_text("utf-8-sig") == run("analyze", "w.toml", "--format", style).out
    assert Path(name).read_bytes().startswith(codecs.BOM_UTF8) == (style == "csv")


def test_format_overrules_the_suffix(run):
    run("chance", "craps", "total == 7", "-o", "a.csv", "--format", "json")
    assert json.loads(Path("a.csv").read_text(encoding="utf-8"))["probability"]["exact"] == "1/6"


def test_show_writes_the_wager_file(run):
    assert run("show", "craps/horn", "-o", "mine.toml").status == 0
    assert "12.5000%" in run("analyze", "mine.toml").out
    assert "--force" in run("show", "craps/pass", "-o", "mine.toml").refusal
    run("show", "craps/pass", "-o", "mine.toml", "--force")
    assert Path("mine.toml").read_text("utf-8") == run("show", "craps/pass").out


@pytest.mark.parametrize("name", ["best.toml", "best.csv", "best"])
def test_design_writes_a_wager_file_whatever_its_name(run, name):
    done = run("design", "baccarat/dragon-7", "--edge", "5..6", "-o", name, "--format", "json")
    assert done.json[0]["pays"][0]["exact"] == "41" and "41 to 1" in run("analyze", name).out
    assert ("not the list of tables" in done.err) == (name == "best.csv")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("analyze craps/pass -o none/a.csv", "folder does not exist"),
        ("analyze craps/pass -o a.xlsx", "export"),
        ("session craps/pass --bets 3 --plot a.png -o a.png", "--plot"),
        ("hand 1 1 1 1 -o a.csv", "another card"),
        ("design baccarat/dragon-7 --edge 5..6 -o a --tables ./a", "--tables: "),
        ("count baccarat/dragon-7 --shoes 1,000,000,000,000 -o none/a.csv", "folder"),
    ],
)
def test_a_refusal_leaves_no_file(run, line, cause):
    assert cause in run(*line.split()).refusal and not files()
