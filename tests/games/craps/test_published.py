"""Published and hand-derived craps figures.

S is Sanderson Smith's essay on craps, and E is Ethier and Hoppe (arXiv 0906.1545). Figures with no
name rest on an independent recount.
"""

import json
import sys
from fractions import Fraction as F

import pytest
from published import rounds_to
from wagers import wager_text

from houseedge import analyze, catalogue, chance

WAYS = {total: 6 - abs(7 - total) for total in range(2, 13)}
POINTS = (4, 5, 6, 8, 9, 10)


def test_line_matches_smith():
    assert chance("craps", "won") == F(8, 36)
    five = wager_text("craps", ("won and point == 5", 1), ("won or lost", "lose"))
    assert analyze(five).hit_frequency == F(4, 36) * F(4, 10)
    assert analyze("craps/pass").hit_frequency == F(244, 495)
    win, lose, push = (row.probability for row in analyze("craps/dont-pass").outcomes)
    assert rounds_to(win, "0.479293") and rounds_to(lose, "0.492929")
    assert rounds_to(win / (1 - push), "0.492987") and rounds_to(lose / (1 - push), "0.507013")


def test_textbook_exercise():
    assert chance("craps", "won", rules="textbook") == F(2, 9)
    assert chance("craps", "lost", rules="textbook") == F(1, 12)
    assert chance("craps", "won or lost", rules="textbook", point=4) == F(1, 4)
    assert [chance("craps", f"total == {total}") * 36 for total in WAYS] == list(WAYS.values())


@pytest.mark.parametrize("wager_id", ["craps/pass", "craps/come"])
def test_pass_under_other_rules(wager_id):
    assert analyze(wager_id, rules="textbook").hit_frequency == F(6887, 13860)
    assert analyze(wager_id, rules="crapless").hit_frequency == F(6557, 13860)


def long_hand(rolls):
    return wager_text("craps", (f"rolls >= {rolls}", 1), ("seven_out", "lose"))


def test_shooters_hand_matches_ethier_and_hoppe(run, tmp_path):
    assert analyze(wager_text("craps", ("seven_out", "lose"))).mean_rolls == F(1671, 196)
    assert round(1 / analyze(long_hand(154)).hit_frequency) == 5_590_264_072
    (tmp_path / "hand.toml").write_text(long_hand(154), encoding="utf-8")
    shown = run("analyze", "hand.toml").out
    assert "1 in 5,590,264,072" in shown
    assert max(map(len, shown.splitlines())) < 100
    assert max(map(len, run("analyze", "hand.toml", "--exact").out.split())) > 90


def test_fractions_past_pythons_printing_limit(run, tmp_path):
    limit = sys.get_int_max_str_digits()
    analysis = analyze(long_hand(3000))
    # Ways to survive n rolls, by where the shooter then stands.
    ways = {0: 1} | dict.fromkeys(POINTS, 0)
    for _ in range(2999):
        made = 12 * ways[0] + sum(WAYS[p] * ways[p] for p in POINTS)
        ways = {0: made} | {p: WAYS[p] * ways[0] + (30 - WAYS[p]) * ways[p] for p in POINTS}
    assert analysis.hit_frequency == F(sum(ways.values()), 36**2999)
    assert len(repr(analysis)) > 4300 and len(repr(analysis.house_edge)) > 4300
    assert len(str(analysis.outcomes[0].return_)) > 4300 and "1 in " in str(analysis)
    (tmp_path / "hand.toml").write_text(long_hand(3000), encoding="utf-8")
    (data,) = json.loads(run("analyze", "hand.toml", "--format", "json").out)
    bottom = data["hit_frequency"]["exact"].partition("/")[2]
    assert int(bottom[-30:]) == analysis.hit_frequency.denominator % 10**30
    assert sys.get_int_max_str_digits() == limit


def race(total, pays, fee=0):
    """The edge of a total before 7, on bet plus fee."""
    wins = F(WAYS[total], WAYS[total] + 6)
    return (fee + (1 - wins) - wins * pays) / (1 + fee)


def one_roll(ways, pays):
    return 1 - F(ways * (pays + 1), 36)


def sisters():
    for n in POINTS:
        ways, true = WAYS[n], F(6, WAYS[n])
        yield f"place-{n}", {3: F(1, 15), 4: F(1, 25), 5: F(1, 66)}[ways]
        laid = {3: F(5, 11), 4: F(5, 8), 5: F(4, 5)}[ways]
        yield f"place-to-lose-{n}", (ways - 6 * laid) / (ways + 6)
        yield f"buy-{n}", F(1, 21)
        yield f"buy-{n}-on-win", race(n, true - F(1, 20))
        yield f"lay-{n}", 1 / (20 * true + 1)
        if n % 2 == 0:
            yield f"hard-{n}", F(1, 9) if ways == 3 else F(1, 11)


EDGES = dict(sisters()) | {
    "pass": F(7, 495),
    "come": F(7, 495),
    "dont-pass": F(3, 220),
    "dont-come": F(3, 220),
    "buy-4-on-win": F(1, 60),
    "lay-4": F(1, 41),
    "big-6": race(6, 1),
    "big-8": race(8, 1),
    "field": F(1, 18),
    "field-triple-12": F(1, 36),
    "any-seven": F(1, 6),
    "any-craps": one_roll(4, 7),
    "two": one_roll(1, 30),
    "twelve": one_roll(1, 30),
    "three": one_roll(2, 15),
    "eleven": one_roll(2, 15),
    "hop-easy": one_roll(2, 15),
    "hop-hard": one_roll(1, 30),
    "c-and-e": (one_roll(4, 7) + one_roll(2, 15)) / 2,
    "horn": F(1, 8),
    "world": F(2, 15),
    "repeater-2": F(9, 49),
    "repeater-12": F(9, 49),
    "small": 1 - 35 * F(20049, 760760),
    "tall": 1 - 35 * F(20049, 760760),
    "all": 1 - 176 * F(126538525259, 24067258815600),
}
PERCENTS = {"fire": "20.7628", "replay": "24.806442", "small": "7.7613", "all": "7.4644"}


# The progressive has tests of its own in tests/catalogue/.
@pytest.mark.parametrize("wager_id", [i for i in catalogue.ids("craps") if "progressive" not in i])
def test_catalogue_edges(wager_id):
    name, analysis = wager_id.removeprefix("craps/"), analyze(wager_id)
    if name in PERCENTS:
        assert rounds_to(100 * analysis.house_edge, PERCENTS[name])
    if name not in ("fire", "replay"):
        assert analysis.house_edge == EDGES[name]
    assert sum(row.probability for row in analysis.outcomes) == 1
    assert analysis.warnings == ()


def test_each_kind_of_edge():
    line = analyze("craps/pass")
    assert (line.mean_rolls, line.house_edge_per_roll) == (F(557, 165), F(7, 1671))
    assert analyze("craps/dont-pass").house_edge_resolved == F(27, 1925)
    assert analyze("craps/place-6").house_edge_per_roll == F(1, 216)
    assert analyze("craps/buy-4").house_edge_on_bet == F(1, 20)


def test_fire_pays_once_and_counts_a_point_once():
    *prizes, _ = analyze("craps/fire").outcomes
    published = [".008798178440", ".001639933139", ".000162434749"]
    assert all(rounds_to(r.probability, p) for r, p in zip(prizes, published, strict=True))
    # With only 3s and 4s the points are 6 and 8, however often they are made.
    assert analyze("craps/fire", dice=[0, 0, 1, 1, 0, 0]).hit_frequency == 0


def test_come_out_seven_ends_small_but_not_the_hand():
    small = catalogue.text("craps/small")
    assert analyze(small).hit_frequency == F(20049, 760760)
    assert analyze(small.replace('"total == 7"', '"seven_out"')).hit_frequency > F(20049, 760760)
    assert (
        analyze(wager_text("craps", ("seven_out and rolls == 1", 1), (None, "lose"))).hit_frequency
        == 0
    )


@pytest.mark.parametrize(
    ("wager_id", "odds", "edge"),
    [
        ("craps/pass", 1, "0.8485"),
        ("craps/pass", 2, "0.6061"),
        ("craps/pass", "3-4-5", "0.3743"),
        ("craps/pass", 10, "0.1845"),
        ("craps/pass", 100, "0.0209"),
        ("craps/dont-pass", "3-4-5", "0.2727"),
        ("craps/dont-come", "3-4-5", "0.2727"),
    ],
)
def test_combined_edge(wager_id, odds, edge):
    analysis = analyze(wager_id, odds=odds)
    assert rounds_to(100 * analysis.house_edge_combined, edge)
    assert analysis.house_edge == analyze(wager_id).house_edge


def test_deviation_with_345_odds():
    assert rounds_to(analyze("craps/pass", odds="3-4-5").variance ** 0.5, "4.915632")
