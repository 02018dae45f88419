"""The command line as a user meets it."""

import csv
import io
import os
import subprocess
import sys
from pathlib import Path

import pytest
from wagers import wager_text

import houseedge
from houseedge.commands.registry import FOLDERS


def words(text):
    return " ".join(text.split())


def test_json_of_a_baccarat_wager(run):
    (data,) = run("analyze", "baccarat/dragon-7", "--format", "json").json
    assert (data["wager"], data["game"]) == ("Dragon 7", "baccarat")
    assert data["total_ways"] == "4998398275503360"
    win, lose = data["outcomes"]
    assert list(win) == ["name", "ways", "probability", "pays", "return"]
    assert win["ways"] == "112633011329024"  # Jacobson
    assert (win["pays"], lose["pays"]["exact"]) == ({"exact": "40", "decimal": 40.0}, "-1")
    assert data["house_edge"]["decimal"] == pytest.approx(0.07611334, abs=5e-9)
    assert {"house_edge_resolved", "hit_frequency", "variance"} < set(data)
    assert not {"mean_rolls", "house_edge_combined"} & set(data)


def test_json_of_a_craps_wager(run):
    (data,) = run("analyze", "craps/pass", "--odds", "2x", "--format", "json").json
    assert (data["total_ways"], data["outcomes"][0]["ways"]) == (None, None)
    keys = ("house_edge", "mean_rolls", "house_edge_per_roll", "house_edge_combined")
    assert [data[key]["exact"] for key in keys] == ["7/495", "557/165", "7/1671", "1/165"]


def test_csv_has_a_total_row_with_the_edges(run):
    rows = list(csv.DictReader(io.StringIO(run("analyze", "baccarat/tie", "--format", "csv").out)))
    assert [row["outcome"] for row in rows] == ["Tie", "Anything else", "Total"]
    assert [rows[0]["ways"], rows[2]["ways"]] == ["475627426473216", "4998398275503360"]
    assert float(rows[2]["house_edge"]) == pytest.approx(0.14359629, abs=5e-9)


def test_several_wagers_and_shoes_end_side_by_side(run):
    arguments = ("analyze", "baccarat/player-pair", "craps/pass", "--decks", "6,8")
    summary = words(run(*arguments).out.partition("Side by side")[2])
    # 1 - 12 × 23/311 and 1 - 12 × 31/415
    assert "Player Pair 6 decks 11.2540%" in summary and "Player Pair 8 decks 10.3614%" in summary
    assert "Pass standard rules 1.4141%" in summary
    assert len(run(*arguments, "--format", "json").json) == 3
    for decks, settings in (("1,000", ["1,000 decks"]), ("8,100", ["8 decks", "100 decks"])):
        found = run("analyze", "baccarat/tie", "--decks", decks, "--format", "json").json
        assert [each["setting"] for each in found] == settings


def test_hand_matches_jacobson(run):
    assert run("hand", *"142427", "--format", "json").json == {
        "player_total": 7,
        "banker_total": 6,
        "player_drew": True,
        "banker_drew": False,
        "winner": "P",
        "ways": "4030726144",
    }
    shown = words(run("hand", *"142427", "--explain").out)
    assert "2048 × 1984 × 31 × 32 = 4,030,726,144" in shown
    assert "Player has 5 and draws 2" in shown and "on 6 Banker draws against 6 or 7" in shown
    assert run("hand", *"KKKKKK", "--decks", "inf", "--format", "json").json["ways"] is None


def test_working_matches_smith(run):
    shown = words(run("analyze", "craps/pass", "--explain").out)
    assert "6 7 8 9 10 11 12 Total 2 3 4" in shown
    assert "5 goes on 4/36 4/10 2/45 4.44%" in shown and "Total 1 244/495" in shown
    shown = words(run("analyze", "craps/dont-pass").out)
    assert "With pushes left out, the bet wins 0.492987 and loses 0.507013" in shown


def test_working_is_derived_from_a_users_own_file(run):
    Path("own.toml").write_text(
        wager_text("craps", ("won and hard", 9), ("won or lost", "lose")), encoding="utf-8"
    )
    shown = words(run("analyze", "own.toml", "--explain").out)
    # 2 × (3/36 × 1/9 + 5/36 × 1/11)
    assert "4 goes on 3/36 1/9 1/108" in shown and "Total 1 13/297" in shown


def test_chance_lists_the_dice_that_count(run):
    shown = words(run("chance", "craps", "lost", "--rules", "textbook", "--explain").out)
    assert "1/12" in shown and "2 (1,1) 1 3 (1,2) (2,1) 2 All 3" in shown
    assert run("chance", "craps", "hard", "--given", "total == 8", "--format", "json").json == {
        "probability": {"exact": "1/5", "decimal": 0.2},
        "ways": "1",
        "total_ways": "5",
    }


def test_list_ranks_by_edge_and_show_gives_a_file_that_works(run):
    listed = run("list", "craps", "--sort", "edge", "--format", "json").json
    edges = [entry["house_edge"]["decimal"] for entry in listed]
    assert edges == sorted(edges) and listed[0]["house_edge"]["exact"] == "3/220"
    assert all(entry["description"] for entry in listed)
    assert all(entry["source"] for entry in run("list", "baccarat", "--format", "json").json)
    Path("mine.toml").write_text(run("show", "craps/horn").out, encoding="utf-8")
    assert "12.5000%" in run("analyze", "mine.toml").out


def test_warnings_go_to_standard_error(run):
    Path("rich.toml").write_text(wager_text("baccarat", ("tie", 10)), encoding="utf-8")
    result = run("analyze", "rich.toml", "--format", "json")
    assert result.json and result.err.startswith("warning: rich.toml: the player has the advantage")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["analyze", "nothing.toml"], "nothing.toml: there is no such wager file"),
        (["analyze", "dragon7"], 'Did you mean "baccarat/dragon-7"'),
        (["analyze", "."], "folder"),
        (["analyze", "picture.png"], "binary"),
        (["analyze", "baccarat/tie", "--decks", "0"], "--decks: "),
        (["analyze", "baccarat/tie", "--decks", "-8"], "--decks: "),
        (["analyze", "baccarat/tie", "--shoe", "none.csv"], "no such shoe file"),
        (["analyze", "baccarat/tie", "--rules", "crapless"], "baccarat rules"),
        (["analyze", "craps/pass", "--rules", "craples"], 'Did you mean "crapless"'),
        (["analyze", "craps/pass", "--decks", "6"], "for baccarat"),
        (["analyze", "craps/pass", "--point", "7"], "not a point"),
        (["analyze", "craps/pass", "--odds", "lots"], "not odds"),
        (["analyze", "craps/pass", "--dice", "1,1,1"], "six weights"),
        (["chance", "baccarat", "tie", "--given", "margin > 9"], "--given: "),
        (["chance", "roulette", "tie"], "not a game"),
        (["hand", "1", "2", "3"], "six cards"),
        (["hand", *"12345X"], "not a card"),
    ],
)
def test_bad_input(arguments, cause, run):
    Path("picture.png").write_bytes(b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR\xff")
    assert cause in run(*arguments).refusal


def test_version_and_help(run):
    assert run("--version").out == f"houseedge {houseedge.__version__}\n"
    for name in [*FOLDERS, "serve"]:
        assert f"  houseedge {name}" in run(name, "--help").out.partition("Example")[2]


def test_analyze_loads_no_heavy_library_and_survives_a_plain_locale(tmp_path):
    path = tmp_path / "zhuang.toml"
    path.write_text(wager_text("baccarat", ("tie", 8, "和局")), encoding="utf-8")
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "houseedge", "analyze", path],
        capture_output=True,
        check=True,
        env=os.environ | {"PYTHONIOENCODING": "cp1252"},
    )
    loaded = {line.split("|")[-1].strip() for line in done.stderr.decode().splitlines()}
    assert "numpy" in loaded and "和局" in done.stdout.decode()
    heavy = {"numba", "matplotlib", "xlsxwriter", "openpyxl", "typst", "starlette", "flint"}
    assert not heavy & loaded


@pytest.mark.parametrize(
    "line",
    [
        "analyze baccarat/tie --decks 800%",
        "analyze craps/pass --odds 200%",
        "count baccarat/tie --bet 5%",
        "design baccarat/tie --edge 4..6 --max-pay 900%",
        "session craps/pass --bets 9 --bankroll 500%",
    ],
)
def test_a_percent_sign_on_a_plain_number_is_refused(run, line):
    *_, option, typed = words = line.split()
    assert run(*words).refusal.startswith(f'{option}: "{typed}" is')
