"""One roll, as the chain sees it. The table's phase is its point, or 0 on a come-out."""

from collections.abc import Sequence
from functools import lru_cache, partial

from houseedge.games.craps.dice import Dice
from houseedge.games.craps.rules import CrapsRules
from houseedge.games.craps.vocabulary import POINT_FACTS, roll_facts
from houseedge.markov.events import Event, RoundModel, WaysByPhase
from houseedge.wager.arrays import Array, Evaluator
from houseedge.wager.logic import Node


def one_roll(rules: CrapsRules, dice: Dice) -> RoundModel:
    """What a roll of these dice can bring."""
    return RoundModel(
        partial(_ways, rules, dice), "roll", "seven_out", "give the dice smaller weights"
    )


def _ways(rules: CrapsRules, dice: Dice, tests: Sequence[Node]) -> WaysByPhase:
    evaluator, rolls = Evaluator(tests), dice.rolls
    reads_point = any(fact.name in POINT_FACTS for fact in evaluator.facts)
    points = (0, *rules.points) if reads_point else (0,)
    facts = _facts(rules, dice, points)
    columns = [facts["next point"] * reads_point, *evaluator(facts)]
    events = zip(*(column.tolist() for column in columns), strict=True)
    by_point: dict[int, dict[Event, int]] = {point: {} for point in points}
    for row in by_point.values():
        for (_, _, ways), event in zip(rolls, events):  # noqa: B905
            row[event] = row.get(event, 0) + ways
    return by_point


@lru_cache(maxsize=8)
def _facts(rules: CrapsRules, dice: Dice, points: Sequence[int]) -> dict[str, Array]:
    rolls = dice.rolls
    return roll_facts(rules, [(point, low, high) for point in points for low, high, _ in rolls])
