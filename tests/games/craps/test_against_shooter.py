"""The solver against a roll-by-roll sum that has no caps."""

from fractions import Fraction

import pytest
import shooter
from grammar import CrapsWriter, conditions
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from wagers import wager_text

from houseedge import HouseEdgeError, analyze
from houseedge.markov import states as chain

# Few faces keep the sum short. Each pair of dice can roll a 7 and a point.
DICE = [
    (1, 0, 2, 2, 0, 0),
    (0, 0, 1, 1, 0, 0),
    (0, 2, 0, 1, 3, 0),
    (2, 0, 0, 1, 0, 2),
    (0, 1, 3, 3, 0, 0),
]
RULES = {
    "standard": {},
    "textbook": {"craps": (2, 3)},
    "crapless": {"naturals": (7,), "craps": ()},
}
TABLES = st.tuples(
    st.sampled_from(DICE), st.sampled_from([0, 0, 4, 6]), st.sampled_from(list(RULES))
)


def solved(texts, dice, point=0, rules="standard"):
    wager = wager_text("craps", *((text, 1) for text in texts))
    return analyze(wager, dice=dice, point=point, rules=rules)


def chances(analysis):
    return [row.probability for row in analysis.outcomes]


@settings(max_examples=5 * settings().max_examples)
@given(st.lists(conditions(CrapsWriter), min_size=1, max_size=2), TABLES, st.integers(2, 6))
def test_bets_that_end_by_a_given_roll_match_exactly(texts, table, last):
    dice, point, rules = table
    # Held back to the last roll, a condition sees its counters well past their caps.
    texts = [f"rolls == {last} and ({texts[0]})", *texts[1:], f"rolls == {last}"]
    expected, mean_rolls, left = shooter.follow(texts, dice, last, point, **RULES[rules])
    analysis = solved(texts, *table)
    assert (chances(analysis), analysis.mean_rolls, 0) == (expected, mean_rolls, left)


@given(
    conditions(CrapsWriter, depth=2), TABLES, st.sampled_from(["seven_out", "total == 7", "lost"])
)
def test_open_ended_bets_lie_within_the_sum_and_what_it_left(text, table, end):
    dice, point, rules = table
    texts = [f"{end} and ({text})", end]
    try:
        analysis = solved(texts, *table)
    except HouseEdgeError as error:
        assume("no bound" not in str(error) and "limit" not in str(error))
        raise
    floor = Fraction(1, 4000)
    expected, _, left = shooter.follow(texts, dice, 20, point, floor=floor, **RULES[rules])
    for ours, low in zip(chances(analysis), expected, strict=True):
        assert low <= ours <= low + left


@pytest.mark.parametrize(
    "text",
    [
        "times(hard) + 2 * times(total == 7) >= 5",
        "3 - times(hard) < 1",
        "times(hard) * times(total == 6) == 4",
        "times(hard) // 2 == 1",
        "times(hard) // 2 % 2 == 1",
        "rolls % 3 == 1 and times(hard) % 2 == 0",
        "times(hard) % 3 == 1 and times(hard) >= 2",
        "streak(hard) % 2 == 1",
        "abs(times(hard) - 3) <= 1",
        "min(times(hard), times(total == 7)) >= 2",
        "max(times(hard), 3) > min(times(total == 7), 4)",
        "times(hard) > low",
        "times(hard) * (low - 3) >= 2",
        "times(times(hard) >= 2) == 3",
        "streak(total == first(total)) >= 2",
        "max(times(total == n) for n in [6, 8] if times(total == n) > 1) == 3",
    ],
)
@pytest.mark.parametrize("few_states", [0, chain._FEW_STATES], ids=["searched", "all at once"])
def test_a_cap_never_changes_an_answer(text, few_states, monkeypatch):
    monkeypatch.setattr(chain, "_FEW_STATES", few_states)
    dice, last = (0, 0, 2 + bool(few_states), 1, 0, 0), 10
    texts = [f"rolls == {last} and ({text})", f"rolls == {last}"]
    assert chances(solved(texts, dice)) == shooter.follow(texts, dice, last)[0]
    # With no last roll to lean on, the cap has to be proved.
    texts = [f"total == 8 and ({text})", "total == 8"]
    (low, _), _, left = shooter.follow(texts, (0, 0, 1, 2, 0, 0), 18)
    assert low <= chances(solved(texts, (0, 0, 1, 2, 0, 0)))[0] <= low + left < low + 1e-4
