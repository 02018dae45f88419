"""The chance of each way that a craps bet can end, from its absorbing Markov chain."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache, partial

from houseedge.errors import InputError
from houseedge.games.craps.dice import Dice
from houseedge.games.craps.odds import odds_questions, odds_rows
from houseedge.games.craps.rules import CrapsRules
from houseedge.games.craps.table import CrapsTable, Odds
from houseedge.games.craps.vocabulary import POINT_FACTS, roll_facts
from houseedge.markov.events import Event, RoundModel, WaysByPhase
from houseedge.markov.merge import merge
from houseedge.markov.solve import Solution, solve
from houseedge.markov.states import Chain, explore_wager
from houseedge.memory import remembered
from houseedge.progress import Progress, silent
from houseedge.wager.arrays import Array, Evaluator
from houseedge.wager.logic import Node
from houseedge.wager.model import Wager
from houseedge.wager.rows import Row
from houseedge.wager.settlement import Settlement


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


@dataclass(frozen=True, slots=True)
class Backed:
    """A line bet with odds behind it, and its results with those odds."""

    ends: Node  # whether a roll settles it
    questions: Sequence[Node]  # what is asked on that roll
    rows: list[Row]
    mean_staked: Fraction


def starts(wager: Wager, table: CrapsTable) -> dict[int, int]:
    """The points that the bet may be made on (0 is a come-out), each with its weight."""
    if table.point or wager.keys["made"] != "point":
        return {table.point or 0: 1}
    points = {point: ways for point in table.rules.points if (ways := table.dice.ways(point))}
    if table.point == 0 or not points:
        cause = "this bet is made while a point is on, and none is."
        raise InputError(f'{cause} Give a point, or remove made = "point".', wager.place)
    return points


def chain_of(
    wager: Wager,
    settles: Node,
    questions: Sequence[Node],
    table: CrapsTable,
    progress: Progress = silent,
) -> Chain:
    """The bet's states, and where each roll takes them."""
    roll = one_roll(table.rules, table.dice)
    return explore_wager(wager, settles, questions, roll, starts(wager, table), progress)


def tally(
    wager: Wager,
    settles: Node,
    questions: Sequence[Node],
    table: CrapsTable,
    progress: Progress = silent,
) -> Solution:
    """The chance of each set of answers on the first roll where `settles` holds."""
    begins = tuple(starts(wager, table).items())
    return _solved(
        settles, tuple(questions), replace(table, odds=None), begins, wager=wager, progress=progress
    )


@remembered
def _solved(
    settles: Node,
    questions: Sequence[Node],
    table: CrapsTable,
    begins: object,
    *,
    wager: Wager,
    progress: Progress,
) -> Solution:
    """Solves a bet's chain.

    `begins` is unused here, but is part of the key by which the solution is remembered.
    """
    return solve(merge(chain_of(wager, settles, questions, table, progress)), progress)


def with_odds(
    settlement: Settlement, table: CrapsTable, odds: Odds, progress: Progress = silent
) -> Backed:
    """The bet with these odds behind it. A wager that is not a line bet is refused."""
    wager = settlement.wager
    if not wager.keys["odds"]:
        fix = 'Leave out $odds or, for a line bet of your own, add odds = "take" or odds = "lay".'
        raise InputError("this wager cannot take odds.", wager.place, fix)
    for put in (True, False) if 0 not in starts(wager, table) else (False,):
        ends, more = odds_questions(settlement.settles, put)
        questions = [*settlement.questions, *more]
        solution = tally(wager, ends, questions, table, progress)
        if result := odds_rows(settlement, solution.chances, table, odds):
            return Backed(ends, questions, *result)
    side = (
        "wins on its point and loses on 7"
        if wager.keys["odds"] == "take"
        else "wins on 7 and loses on its point"
    )
    raise InputError(
        f'this wager cannot take odds. With odds = "{wager.keys["odds"]}" it must be a line bet '
        f"that, from its second roll, {side}, and that nothing else settles.",
        wager.place,
    )
