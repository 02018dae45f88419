"""Wagers that cannot be solved are refused, with the cause."""

from fractions import Fraction as F
from itertools import combinations_with_replacement

import numpy as np
import pytest
from wagers import wager_text

from houseedge import HouseEdgeError, analyze, chance
from houseedge.markov import merge

PAIRS = [pair for pair in combinations_with_replacement(range(1, 7), 2) if sum(pair) != 7]


def all_pairs(pairs):
    return " and ".join(f"times(low == {a} and high == {b}) > 0" for a, b in pairs)


@pytest.mark.parametrize(
    ("when", "options", "cause"),
    [
        ("times(hard) > times(total == 7)", {}, r"(?s)wager:4: this counter has no bound.*\^\^\^"),
        ("times(hard) == rolls - 1", {}, "no bound"),
        ("rolls >= 1000000", {}, "limit of 20,000"),
        (all_pairs(PAIRS), {}, "limit of 600,000 states"),
        ("streak(not hard) > 2100", {}, "2,000"),
        ("rolls >= 19000", {"dice": "999983,999979,999961,1,5,7"}, "digits"),
    ],
    ids=["difference", "rolls", "cap", "states", "component", "digits"],
)
def test_limits(when, options, cause):
    with pytest.raises(HouseEdgeError, match=cause):
        analyze(wager_text("craps", (when, 1), ("seven_out", "lose")), **options)


@pytest.mark.parametrize(
    ("when", "options"),
    [
        ("rolls == 1 and total == 7", {}),
        ("total == 13", {}),
        ("won and comeout and point == 4", {}),
        ("seven_out", {"dice": "1,1,1,0,0,0"}),
        ("seven_out and times(won) >= 0", {"dice": "1,1,1,0,0,0"}),
    ],
)
def test_a_bet_that_can_stay_up_for_ever(when, options):
    with pytest.raises(HouseEdgeError, match="stay up for ever"):
        analyze(wager_text("craps", (when, 1)), **options)


def test_counters_without_a_cap_are_fine_if_the_bet_ends_in_time():
    when = "rolls == 2 and times(hard) > times(total == 7)"
    # A double and no 7 in two rolls: 30^2 rolls without a 7, less 24^2 with no double either.
    found = analyze(wager_text("craps", (when, 1), ("rolls == 2", "lose"))).hit_frequency
    assert found == F(30**2 - 24**2, 36**2)


def test_a_long_streak_is_one_large_component():
    # From a fresh start, 40 doubles in a row come before a 7 with chance x. The run succeeds
    # (p^40), or breaks on a roll that is neither (2/3 against 1/6 for a 7) and starts afresh.
    run = F(1, 6) ** 40
    found = analyze(wager_text("craps", ("streak(hard) == 40", 1), ("total == 7", "lose")))
    assert found.hit_frequency == run / (1 - (1 - run) * F(4, 5))


def test_many_counters_that_do_not_fit_one_word():
    when = " + ".join(f"min(times(rolls == {n} and hard), 1)" for n in range(1, 4))
    idle = f"count(times(total == 7 and rolls == n) > 0 for n in {list(range(1, 70))})"
    found = analyze(
        wager_text(
            "craps", (f"{when} + {idle} == 3 and total != 7", 1), ("total == 7 or rolls == 3", -1)
        )
    )
    assert found.hit_frequency == F(1, 216)


def test_a_hash_collision_cannot_merge_unlike_states(monkeypatch):
    monkeypatch.setattr(merge, "_mix", np.zeros_like)
    wager = wager_text("craps", ("times(total == 3) == 3", 1), ("total == 7", "lose"))
    assert analyze(wager).hit_frequency == F(2, 8) ** 3


def test_chance_asks_what_ends_a_count():
    with pytest.raises(HouseEdgeError, match="what would end the count"):
        chance("craps", "rolls > 2")
