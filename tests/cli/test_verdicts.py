"""Figures and verdicts say what a reader takes them to say."""

from fractions import Fraction
from pathlib import Path

import pytest
from wagers import wager_text


def test_the_top_prize_is_the_largest_result(run):
    lines = ("hard", 1.5), ("total == 11", 2), ("total == 4", 1), (None, "lose")
    Path("w.toml").write_text(wager_text("craps", *lines, top='combine = "add"'), encoding="utf-8")
    words = "design", "w.toml", "--edge", "0..10", "--sort", "top-prize", "--format", "json"
    tops = []
    for table in run(*words).json:
        hard, yo, four, _ = (Fraction(pay["exact"]) for pay in table["pays"])
        tops.append(Fraction(table["top_prize"]["exact"]))
        assert tops[-1] == max(hard + four, yo)  # a hard 4 wins two prizes
    assert len(tops) > 1 and tops == sorted(tops, reverse=True)


def test_the_top_prize_of_a_wager_in_parts_is_net_of_the_parts_that_lose(run):
    (table,) = run(
        "design", "craps/horn", "--edge", "12..13", "--limit", 1, "--format", "json"
    ).json
    assert table["top_prize"]["exact"] == "27/4"  # (30 - 3) / 4


@pytest.mark.parametrize(
    ("bet", "answer"),
    [
        # Jacobson's count wins about 0.75 units per 100 hands.
        (1, "This count wins next to nothing at this bet."),
        (5, "A counter beats this wager, but barely."),
        (25, "A counter beats this wager."),
    ],
)
def test_the_verdict_is_graded_by_money(run, bet, answer):
    found = run("count", "baccarat/dragon-7", "--bet", bet, "--shoes", 2000, "--format", "json")
    assert found.json["verdict"].startswith(answer)


def test_a_weak_count_does_not_speak_for_all_counters(run):
    # 21+3 is beaten by its flushes, which tags for ranks cannot follow.
    found = run("count", "cards/21-plus-3", "--shoes", 4000, "--format", "json")
    assert found.json["verdict"].startswith("This count barely beats this wager, but a stronger")


def test_a_cent_a_shoe_does_not_beat_banker(run):
    found = run("count", "baccarat/banker", "--perfect", "--shoes", 20_000, "--format", "json")
    assert found.json["verdict"].startswith("Perfect play wins next to nothing")


@pytest.mark.parametrize(
    ("when", "tags"),
    [
        # The smallest balanced tags that take only two values.
        ("p1.value == 7", dict.fromkeys("A2345689T", 1) | {"7": -12}),
        ("p1.value == 0", dict.fromkeys("A23456789", 4) | {"T": -9}),
        ("p1.value in (8, 9)", None),
    ],
)
def test_equal_effects_get_equal_tags(run, when, tags):
    Path("w.toml").write_text(wager_text("baccarat", (when, 1)), encoding="utf-8")
    found = run("eor", "w.toml", "--format", "json").json
    pairs = {(each["effect"]["exact"], found["tags"][each["card"]]) for each in found["effects"]}
    assert len(pairs) == 2 and found["betting_correlation"]["decimal"] == pytest.approx(1)
    assert tags in (None, found["tags"]) and not found["warnings"]


def test_the_line_for_ruin_says_what_is_too_little(run):
    words = "session", "craps/pass", "--bet", 15, "--bankroll", 300, "--bets", 10
    shown = run(*words, "--odds", "3-4-5").out  # 15, and 5 × 15 behind a 6 or an 8
    assert "Ruin (holding less than 90, the bet and its largest odds)" in shown
    assert "ruin (under 90)" in shown.splitlines()[0]
    assert "Ruin (cannot cover the next bet)" in run(*words).out
