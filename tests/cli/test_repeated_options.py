"""An option that is given twice combines, or is refused. Its first value is never dropped."""

import re
from fractions import Fraction
from pathlib import Path

import pytest

import houseedge

DRAGON = "baccarat/dragon-7"
JSON = ("--format", "json")
LINES = {
    "analyze": [DRAGON],
    "chance": ["baccarat", "tie"],
    "hand": list("142427"),
    "list": [],
    "show": [DRAGON],
    "export": [DRAGON, "-o", "one"],
    "eor": [DRAGON],
    "count": [DRAGON],
    "design": [DRAGON, "--edge", "one"],
    "session": [DRAGON],
    "serve": [],
}
COMBINED = {
    "--meter",
    "--remove",
    "--played",
    "--given",
    "--tags",
    "--keep",
    "--dice",
    "--pays",
    "--decks",
    "--players",
    "--omit",
}
LOG = "hand,p1,p2,p3,b1,b2,b3,winner\n1,8,Q,,4,4,,T\n2,9,K,,5,2,,P\n"
TAKE_CARDS = [
    f"analyze {DRAGON}",
    "chance baccarat tie",
    "hand 4 5 0 0",
    f"eor {DRAGON}",
    f"design {DRAGON} --edge 4..9",
    f"session {DRAGON} --bets 3",
]


@pytest.mark.parametrize("command", LINES)
def test_every_other_option_refuses_two_values(run, command):
    options = set(re.findall(r"^  (?:-\w, )?(--[\w-]+) \S", run(command, "--help").out, re.M))
    options -= COMBINED
    assert options
    for option in options:
        refusal = run(command, *LINES[command], option, "one", f"{option}=two").refusal
        assert refusal.startswith(f"{option}: ") and '"one" and "two"' in refusal


@pytest.mark.parametrize("line", TAKE_CARDS[1:])
def test_only_analyze_compares_shoes(run, line):
    assert "--decks: this is for one shoe" in run(*line.split(), "--decks=6", "--decks=8").refusal


def test_a_short_name_is_the_same_option(run):
    assert "--output: " in run("show", DRAGON, "-o", "a.toml", "--output", "b.toml").refusal
    assert not list(Path().iterdir())


def test_the_same_value_or_switch_twice_is_harmless(run):
    once = ("craps/pass", "--odds", "2", "--exact", *JSON)
    assert run("analyze", *once, *once[1:]).json == run("analyze", *once).json


def test_removed_cards_add_up(run):
    assert "6.5704%" in run("analyze", DRAGON, "--remove", "8 8 9", "--remove", "4 5").out
    words = "chance", "baccarat", "p1.value == 5", "--remove", "5,5", "--remove", "5,5", *JSON
    assert run(*words).json["probability"]["exact"] == "7/103"  # 28 of 412


@pytest.mark.parametrize("line", TAKE_CARDS)
def test_logs_and_removed_cards_add_up_in_every_command(run, line):
    Path("a.csv").write_text(LOG, encoding="utf-8")
    Path("b.csv").write_text(LOG, encoding="utf-8")
    words, logged = [*line.split(), "--format", "csv"], "8 Q 4 4 9 K 5 2"
    whole = run(*words, "--remove", f"{logged} {logged} 7 8")
    parts = run(*words, "--played", "a.csv", "--remove", 7, "--played", "b.csv", "--remove", 8)
    assert (parts.status, parts.out) == (0, whole.out) and whole.out != run(*words).out


def test_export_takes_a_log(run):
    Path("a.csv").write_text(LOG, encoding="utf-8")
    words = "export", DRAGON, "--summary", "-o", "a.xlsx", "--decks", 1, "--remove", "4 4 4"
    assert "cannot remove 5 of the card 4" in run(*words, "--played", "a.csv").refusal


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ([DRAGON, "--played", "a.csv", "--played", "./a.csv"], "named twice"),
        ([DRAGON, "--played", "none.csv"], "none.csv: "),
        ([DRAGON, "--played", "a.csv", "--decks", "inf"], "--played: "),
        (["craps/pass", "--played", "a.csv"], "--played: this option is for baccarat"),
        (["craps/pass", *["--dice", "1,1,1,1,1,2"] * 3], "two dice, not 3"),
        (["craps/pass", "--dice", "1,1,1", "--dice", "1,1,1"], "six weights"),
    ],
)
def test_refusals(run, words, cause):
    Path("a.csv").write_text(LOG, encoding="utf-8")
    assert cause in run("analyze", *words).refusal


def test_all_that_is_given_holds(run):
    words = "chance", "baccarat", "player.wins", "--given", "p1.value == 9"
    assert "0.422894" in run(*words, "--given", "b1.value == 9").out
    # That leaves the three ways to roll 4.
    given = "--given", "total == 2 or total == 4 or total == 12", "--given", "2 < total < 12"
    assert run("chance", "craps", "hard", *given, *JSON).json["probability"]["exact"] == "1/3"
    assert "never happen" in run(*words, "--given", "p1.value == 8").refusal
    assert "--given" in run(*words, "--given", "tie) or (tie").refusal


def test_dice_twice_are_unlike(run):
    words = "analyze", "craps/pass", "--dice", "1,1,1,1,1,1", "--dice", "0,1,1,1,1,0", *JSON
    assert run(*words).json[0]["hit_frequency"]["exact"] == "271/504"


def test_decks_make_a_list_in_analyze(run):
    found = run("analyze", DRAGON, "--decks", "6,8", "--decks", "1,000", *JSON).json
    assert [each["setting"] for each in found] == ["6 decks", "8 decks", "1,000 decks"]


@pytest.mark.parametrize("words", [["eor"], ["count", "--shoes", 50, "--trigger", 4]])
def test_tags_add_up(run, words):
    tags = run(*words, DRAGON, "--tags", "4=-1", "--tags", "8=1", *JSON).json["tags"]
    assert {card: tag for card, tag in tags.items() if tag} == {"4": -1, "8": 1}
    assert "4 has two tags" in run(*words, DRAGON, "--tags", "4=-1", "--tags", "4=1").refusal


def test_kept_prizes_add_up(run):
    words = "design", "baccarat/lucky-6", "--edge", "4..6"
    first, second = (prize["name"] for prize in run(*words, *JSON).json[0]["prizes"])
    assert "every prize is kept" in run(*words, "--keep", first, "--keep", second).refusal


def test_python_takes_the_same(tmp_path):
    (log := tmp_path / "a.csv").write_text(LOG, encoding="utf-8")
    assert houseedge.chance("baccarat", "p1.value == 4", played=log) == Fraction(30, 408)
    logged = houseedge.analyze(DRAGON, played=[str(log)])
    assert logged.house_edge == houseedge.analyze(DRAGON, remove="8 Q 4 4 9 K 5 2").house_edge
    assert houseedge.chance("craps", "hard", given=["total > 3", "total < 5"]) == Fraction(1, 3)
    unlike = houseedge.analyze("craps/pass", dice=[[1] * 6, "0,1,1,1,1,0"])
    assert unlike.hit_frequency == Fraction(271, 504)
