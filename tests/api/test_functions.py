"""Every command from Python."""

import dataclasses
import inspect
import pickle
from fractions import Fraction
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import houseedge as he
from houseedge.commands.perform import all_options
from houseedge.commands.registry import FOLDERS, load_study

DRAGON = "baccarat/dragon-7"
WINS = Fraction(112_633_011_329_024, 4_998_398_275_503_360)  # Jacobson, eight decks
LOG = Path(__file__).with_name("bets.csv")
CALLS = {
    "analyze": ([[DRAGON, "craps/pass"]], {"remove": 6}, f"{DRAGON} craps/pass --remove 6"),
    "chance": (["craps", "hard"], {}, "craps hard"),
    "hand": ([[1, 4, 2, 4, 2, 7]], {}, "1 4 2 4 2 7"),
    "list": (["craps"], {"sort": "edge"}, "craps --sort edge"),
    "show": ([DRAGON], {"pays": 35}, f"{DRAGON} --pays 35"),
    "export": (["craps/pass", "a.xlsx"], {"force": True}, "craps/pass -o a.xlsx --force"),
    "eor": ([DRAGON], {"tags": {4: -1, "8": 1}}, f"{DRAGON} --tags 4=-1,8=1"),
    "count": ([DRAGON], {"trigger": 4, "shoes": 200}, f"{DRAGON} --trigger 4 --shoes 200"),
    "design": ([DRAGON], {"edge": (4, 8)}, f"{DRAGON} --edge 4..8"),
    "best": (["craps/pass"], {"bankroll": 5, "goal": 9}, "craps/pass --bankroll 5 --goal 9"),
    "audit": ([LOG], {"result": 20}, f"{LOG} --result 20"),
    "table": ([{DRAGON: 25}], {"hands": 9}, f"{DRAGON}=25 --hands 9"),
    "check": ([DRAGON], {"edge": "7.61%"}, f"{DRAGON} --edge 7.61%"),
    "peek": ([DRAGON], {"sees": "b1.value"}, f"{DRAGON} --sees b1.value"),
    "strategy": ([["strategies/inside"]], {"chip": 1}, "strategies/inside --chip 1"),
    "session": (["craps/pass"], {"bankroll": 5, "goal": 9}, "craps/pass --bankroll 5 --goal 9"),
}


def function(command):
    return getattr(he, "wagers" if command == "list" else command)


@pytest.mark.parametrize("command", FOLDERS)
def test_a_function_gives_what_its_command_does(command, run):
    given, options, line = CALLS[command]
    result, printed = function(command)(*given, **options), run(command, *line.split())
    data = run(command, *line.split(), "--format", "json").json
    if command == "chance":
        assert result == Fraction(data["probability"]["exact"]) == Fraction(1, 6)
        return
    assert result.to_dict() == data
    assert f"{result}\n" == printed.out
    assert len(result.to_frame()) > 0
    assert result._repr_html_().startswith("<div")
    if load_study(command).has_charts:
        assert result.plot().axes
    else:
        with pytest.raises(he.HouseEdgeError, match="no chart"):
            result.plot()


@pytest.mark.parametrize("command", FOLDERS)
def test_a_wrong_type_names_its_argument(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    given, options, _ = CALLS[command]
    bound = inspect.signature(function(command)).bind(*given, **options).arguments
    for option in all_options(load_study(command)):
        for wrong in (object(), [[object()]], 1j):
            with pytest.raises(he.HouseEdgeError, match=f"`{option.name}`"):
                function(command)(**bound | {option.name: wrong})
    with pytest.raises(he.HouseEdgeError, match=r'`fromat`.*"format"'):
        function(command)(*given, **options, fromat="csv")


def test_an_analysis_is_one_item_of_the_json(run):
    analysis = he.analyze("craps/pass")
    assert [analysis.to_dict()] == run("analyze", "craps/pass", "--format", "json").json
    assert analysis.to_frame()["probability"].tolist() == [244 / 495, 251 / 495]
    assert f"{analysis.house_edge:.2%} {analysis.house_edge:>6}" == "1.41%  7/495"
    assert f"{analysis.outcomes[0].pays:.1f} {he.chance('craps', 'hard'):.20f}" == (
        "1.0 0.16666666666666666667"
    )
    with pytest.raises(dataclasses.FrozenInstanceError):
        analysis.house_edge = 0


def test_an_analysis_with_warnings_survives_a_pickle():
    analysis = he.analyze(DRAGON, pays=50)
    again = pickle.loads(pickle.dumps(analysis))
    assert again == analysis
    assert "the player has the advantage" in again.warnings[0]
    assert str(dataclasses.replace(analysis, wager="Mine")).startswith("Mine · baccarat")


@pytest.mark.parametrize(
    "pays",
    [
        35,
        [35],
        "36 for 1",
        {"banker wins with a three-card 7": "35 to 1"},
        "Banker wins with a three-card 7=35",
    ],
)
def test_other_pays(pays):
    assert he.analyze(DRAGON, pays=pays).house_edge == 1 - 36 * WINS


@pytest.mark.parametrize(
    ("pays", "cause"), [([1, 2, 3], "1 prize, and this lists 3"), ({"Seven": 1}, "not an outcome")]
)
def test_other_pays_must_fit(pays, cause):
    with pytest.raises(he.HouseEdgeError, match=cause):
        he.analyze(DRAGON, pays=pays)


def test_other_pays_leave_the_authors_words_and_warn_of_any_that_give_the_old_pay():
    assert 'description = "Banker wins with a three-card 7."' in str(he.show(DRAGON, pays=35))
    tie = {"game": "baccarat", "source": "Pays 9 for 1", "outcome": [{"when": "tie", "pays": 8}]}
    (warning,) = he.analyze(tie, pays=7).warnings
    assert "this source still gives the old pay of 8 to 1" in warning


def test_a_wager_a_shoe_and_rules_as_dicts():
    tie = {"game": "baccarat", "outcome": [{"when": "tie", "pays": Fraction(7, 3)}]}
    # Of five nines and an eight, the eight is among the first four cards two times in three.
    assert he.analyze(tie, shoe={9: 5, "8": np.int64(1)}).house_edge == Fraction(2, 3) - Fraction(
        7, 9
    )
    assert he.chance("craps", "lost", rules={"craps": [2, 3]}) == Fraction(3, 36)


def test_one_condition_before_another():
    assert he.chance("craps", "total == 8 and hard", before="total in (7, 8) and not hard") == (
        Fraction(1, 11)
    )
    assert he.chance("craps", "won", before="lost") == Fraction(244, 495)
    assert he.chance("craps", "times(total == 6) == 2", before="total == 7") == Fraction(25, 121)
    banker, player = 2_292_252_566_437_888, 2_230_518_282_592_256
    assert he.chance("baccarat", "banker.wins", before="player.wins") == Fraction(
        banker, banker + player
    )


def test_edges_takes_columns_labelled_by_card():
    counts = dict(zip("A23456789T", [32] * 7 + [8, 20, 128], strict=True))
    exact = float(he.analyze(DRAGON, shoe=counts | {"T": 128}).house_edge)
    frame = pd.DataFrame([counts])
    by_position = pd.DataFrame([[128, *[32] * 7, 8, 20]])
    for shoes in (frame, frame[frame.columns[::-1]], frame.to_dict("list"), by_position):
        assert he.edges(DRAGON, shoes) == pytest.approx([exact], abs=1e-12)
    with pytest.raises(he.HouseEdgeError, match="`shoes`: the columns are for 2 3"):
        he.edges(DRAGON, frame.drop(columns="A"))


def test_files_are_written_as_the_options_say(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    he.analyze(DRAGON, output="a.csv", plot=Path("a.svg"))
    assert Path("a.csv").read_bytes().startswith(b"\xef\xbb\xbfwager,")
    with pytest.raises(he.HouseEdgeError, match="Add `force`"):
        he.analyze(DRAGON, plot="a.svg")
