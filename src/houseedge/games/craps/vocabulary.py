"""The craps names, in terms of the facts of one roll and three kinds of counter."""

from collections.abc import Iterable

import numpy as np

from houseedge.games.craps.rules import CrapsRules
from houseedge.markov.vocabulary import count_of_rounds, counters
from houseedge.wager import logic
from houseedge.wager.arrays import Array
from houseedge.wager.logic import FALSE, fact, number
from houseedge.wager.model import Wager
from houseedge.wager.vocabulary import Vocabulary, number_name, truth_name

TOTAL, LOW, HIGH = fact("total", 2, 12), fact("low", 1, 6), fact("high", 1, 6)
POINT = fact("point", 0, 12)
COMEOUT = logic.equal(POINT, FALSE)
SEVEN = logic.equal(TOTAL, number(7))
POINT_FACTS = frozenset({"point", "won", "lost"})


def reads_the_point(wager: Wager) -> bool:
    """Whether it matters to this wager if a point is on. The Field and Place bets do not care."""
    tests = [wager.offered.test, *(outcome.when.test for outcome in wager.outcomes)]
    return bool(logic.facts_read(tests) & POINT_FACTS)


def roll_facts(rules: CrapsRules, cells: Iterable[tuple[int, int, int]]) -> dict[str, Array]:
    """The facts of each cell: a point, a low die and a high die."""
    names = ("point", "low", "high", "total", "natural", "craps", "won", "lost", "next point")
    rows = [
        (point, low, high, total, total in rules.naturals, total in rules.craps, *result)
        for point, low, high in cells
        for total, result in [(low + high, rules.result(point, low + high))]
    ]
    return dict(zip(names, np.array(rows, np.int8).T, strict=True))


VOCABULARY = Vocabulary(
    "craps",
    {
        "total": number_name(TOTAL, "the sum of the dice", "the total"),
        "low": number_name(LOW, "the lower die"),
        "high": number_name(HIGH, "the higher die"),
        "hard": truth_name(
            logic.equal(LOW, HIGH), "both dice alike", "both dice are alike", "the dice differ"
        ),
        "point": number_name(POINT, "the point before this roll; 0 if none", "the point"),
        "comeout": truth_name(COMEOUT, "no point is on", "it is a come-out roll", "a point is on"),
        "won": truth_name(
            fact("won"),
            "this roll wins for Pass",
            "the Pass line wins",
            "the Pass line does not win",
        ),
        "lost": truth_name(
            fact("lost"),
            "this roll loses for Pass",
            "the Pass line loses",
            "the Pass line does not lose",
        ),
        "seven_out": truth_name(
            logic.all_of(SEVEN, logic.negate(COMEOUT)),
            "a 7 while a point is on",
            "the shooter sevens out",
            "the shooter does not seven out",
        ),
        "natural": truth_name(
            fact("natural"),
            "a total that wins on a come-out",
            "the total is a natural",
            "the total is not a natural",
        ),
        "craps": truth_name(
            fact("craps"),
            "a total that loses on a come-out",
            "the total is craps",
            "the total is not craps",
        ),
        **count_of_rounds("roll"),
    },
    functions=counters("roll"),
    hints={"die1": "The dice are low and high.", "die2": "The dice are low and high."},
)
