import subprocess
import sys
from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from studies.count.cases import DRAGON_TAGS, RANK_WAGERS, VALUE_WAGERS

import houseedge
from houseedge.counting.suggestion import best_balanced

DRAGON = "baccarat/dragon-7"
JACOBSON = {
    "A": 0.000498,
    "2": -0.000896,
    "3": -0.001076,
    "4": -0.002680,
    "5": -0.002635,
    "6": -0.003242,
    "7": -0.003584,
    "8": 0.005378,
    "9": 0.004785,
    "T": 0.000863,
}


def eor(run, *words):
    return run("eor", *words, "--format", "json").json


def test_dragon_7_has_jacobsons_effects_tags_and_correlation(run):
    found = eor(run, DRAGON)
    assert {e["card"]: round(e["effect"]["decimal"], 6) for e in found["effects"]} == JACOBSON
    assert list(found["tags"].values()) == [0, 0, 0, -1, -1, -1, -1, 2, 2, 0]
    assert round(found["betting_correlation"]["decimal"], 3) == 0.964
    assert round(found["house_edge"]["decimal"] * 100, 6) == 7.611334


@pytest.mark.parametrize(
    ("text", "cards"),
    [(VALUE_WAGERS["parts"], "A23456789T"), (RANK_WAGERS["pictures in order"], "A23456789TJQK")],
)
def test_each_effect_is_the_change_in_the_analysis(run, tmp_path, text, cards):
    (tmp_path / "w.toml").write_text(text, encoding="utf-8")
    found = eor(run, "w.toml", "--decks", 1, "--remove", "5 K")

    def edge(card=""):
        return houseedge.analyze(text, decks=1, remove=f"5 K {card}").house_edge

    effects = {each["card"]: Fraction(each["effect"]["exact"]) for each in found["effects"]}
    assert list(effects.items()) == [(card, edge() - edge(card)) for card in cards]


def test_the_correlation_weighs_all_13_ranks_and_centres_unbalanced_tags(run):
    result = run("eor", DRAGON, "--tags", "8=2, 10=1;ace = +1 7=-3", "--format", "json")
    tags = [1, 0, 0, 0, 0, 0, -3, 2, 0, 1, 1, 1, 1]
    expected = np.corrcoef(tags, [*JACOBSON.values(), *[JACOBSON["T"]] * 3])[0, 1]
    assert result.json["betting_correlation"]["decimal"] == pytest.approx(expected, abs=1e-4)
    assert "not balanced: a deck adds up to +16" in result.err


def test_tags_the_wrong_way_round_correlate_negatively(run):
    found = eor(run, DRAGON, "--tags", "4=1,5=1,6=1,7=1,8=-2,9=-2")
    assert round(found["betting_correlation"]["decimal"], 3) == -0.964


@pytest.mark.parametrize("seed", range(5))
def test_no_balanced_tags_of_its_level_beat_the_suggestion(seed):
    weights = np.array([1] * 9 + [4])
    effects = np.random.default_rng(seed).integers(-1000, 1000, 10)
    every = np.array(list(product((-1, 0, 1), repeat=10)))
    balanced = every[(every @ weights == 0) & every.any(axis=1)]

    def merit(tags):
        return tags @ (effects * weights) / np.sqrt(tags**2 @ weights)

    found = np.array(best_balanced([Fraction(int(effect)) for effect in effects], 1))
    assert found @ weights == 0
    assert merit(found) == pytest.approx(merit(balanced).max())


def test_no_tags_follow_a_pair(run):
    # By symmetry all 13 effects are equal, and together they must come to nothing.
    found = eor(run, "baccarat/player-pair")
    assert [each["effect"]["exact"] for each in found["effects"]] == ["0"] * 13
    assert (set(found["tags"].values()), found["betting_correlation"]) == ({0}, None)
    assert "no tags can follow" in run("eor", "baccarat/player-pair").out


def test_a_card_that_is_gone_has_no_effect(run):
    found = eor(run, DRAGON, "--decks", 1, "--remove", "8 8 8 8")
    assert (found["effects"][7], found["tags"]["8"]) == ({"card": "8", "effect": None}, 0)


def test_tens_can_be_tagged_together_or_apart(run):
    assert eor(run, DRAGON, "--tags", "T=1,J=1,Q=1,K=1,9=-4")["tags"]["T"] == 1
    apart = eor(run, "baccarat/player-pair", "--tags", "T=1,K=-1")["tags"]
    together = eor(run, "baccarat/player-pair", "--tags", "0=1,A=-4")["tags"]
    assert [[tags[rank] for rank in "TJQK"] for tags in (apart, together)] == [
        [1, 0, 0, -1],
        [1, 1, 1, 1],
    ]


def test_csv_has_a_row_for_each_card(run):
    rows = run("eor", DRAGON, "--tags", DRAGON_TAGS, "--format", "csv").out.splitlines()
    assert rows[0] == "card,effect,tag,house_edge,betting_correlation"
    assert len(rows) == 11
    assert rows[8].startswith("8,0.00537")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["craps/pass"], "craps has no memory"),
        ([DRAGON, "--decks", "inf"], "infinite shoe"),
        (["baccarat/player-pair", "--remove", "0"], "without its rank"),
        ([DRAGON, "--tags", "0,0,0,-1,-1"], "Name each card"),
        ([DRAGON, "--tags", ""], "no tags"),
        ([DRAGON, "--tags", "11=1"], "not a card"),
        ([DRAGON, "--tags", "8h=1"], "has a suit"),
        ([DRAGON, "--tags", "8=0.5"], "not a whole number"),
        ([DRAGON, "--tags", "8=" + "9" * 5000], "passes the limit"),
        ([DRAGON, "--tags", "A=1,1=2"], "two tags"),
        ([DRAGON, "--tags", "T=1,K=2"], "share one tag"),
        ([DRAGON, "--tags", "K=1"], "share one tag"),
    ],
)
def test_bad_input_is_refused(run, words, cause):
    assert cause in run("eor", *words).refusal


def test_a_shoe_of_six_cards_has_none_to_spare(run, tmp_path):
    (tmp_path / "shoe.csv").write_text("card,count\n9,6\n", encoding="utf-8")
    assert "at least seven" in run("eor", DRAGON, "--shoe", "shoe.csv").refusal


@pytest.mark.parametrize("command", ["analyze", "eor"])
def test_exact_commands_load_no_compiler(command):
    words = [sys.executable, "-X", "importtime", "-m", "houseedge", command, DRAGON]
    loaded = subprocess.run(words, capture_output=True, encoding="utf-8", check=True).stderr
    assert "numpy" in loaded
    assert not any(name in loaded for name in ("numba", "matplotlib", "distributed"))
