"""The chance of a condition: on the next round, or before another condition holds."""

import json
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from houseedge.errors import HouseEdgeError, InputError, Place, quote
from houseedge.figures import Exact
from houseedge.games.game import Game
from houseedge.games.registry import read_wager
from houseedge.games.tally import Keys
from houseedge.progress import Progress
from houseedge.wager.condition import Condition
from houseedge.wager.logic import Node, walk
from houseedge.wager.settlement import Answers, Settlement, chance_questions, check_hazard


class Chance(NamedTuple):
    """The answer to a question. With a given condition, `total_ways` counts that one."""

    question: str
    probability: Fraction
    ways: int | None = None
    total_ways: int | None = None
    questions: Sequence[Node] = ()  # those that were put to one round


def on_next_round(
    game: Game[Any], table: Any, asked: Condition, given: Condition, progress: Progress
) -> Chance:
    """The chance that `asked` holds, among the rounds on which `given` does."""
    for condition in (asked, given):
        _check_one_round(condition, game.round)
    hazards, questions = chance_questions(asked, given)
    tally = game.tally(table, questions, None, progress)
    check_hazard(hazards, min(hazard for hazard, _, _ in tally.chances))
    among, both = (_share(tally.chances, column) for column in (1, 2))
    if not among:
        cause = f"{quote(given.text)} can never happen here, so nothing follows from it."
        raise InputError(f"{cause} Give a condition that can.", Place.option("given"))
    ways, total = (tally.total_ways and int(share * tally.total_ways) for share in (both, among))
    question = f"{asked.text}, given {given.text}" if given.text else asked.text
    return Chance(question, Exact(both / among), ways, total, questions)


def _share(chances: Mapping[Answers, Fraction], column: int) -> Fraction:
    return sum((chance for answers, chance in chances.items() if answers[column]), Fraction())


def _check_one_round(condition: Condition, round: str) -> None:
    nodes = walk([condition.test, *(site.node for site in condition.hazards)])
    if any(node.op == "call" for node in nodes):
        raise InputError(
            f"{quote(condition.text)} counts over several {round}s, and this is about one {round}.",
            condition.counters[0].place if condition.counters else None,
            "Say with $before what would end the count.",
        )


def before(
    game: Game[Any], table: Any, keys: Keys, asked: Condition, rival: Condition, progress: Progress
) -> Chance:
    """The chance that `asked` holds before `rival` does. If both hold at once, neither is first.

    It is priced as a wager that the rival loses and the condition wins. Where a bet lasts one round
    only, the rounds are alike, so the first round to decide it is like any round that does.
    """
    place = Place.option("before")
    outcomes = (
        f"[[outcome]]\nwhen = {json.dumps(each.text, ensure_ascii=False)}\npays = {pay}\n"
        for each, pay in ((rival, -1), (asked, 1))
    )
    top = {"game": game.name, **keys}
    lines = [f"{name} = {json.dumps(value)}\n" for name, value in top.items()]
    try:
        bet = Settlement(read_wager("".join([*lines, *outcomes]), "before"))
        chances = bet.chances(game.tally(table, bet.questions, bet, progress).chances)
    except HouseEdgeError as error:
        raise type(error)(error.cause, place, error.fix) from None
    loses, wins = (chances.get((n,), Fraction()) for n in (0, 1))
    if not wins + loses:
        raise InputError("neither condition can happen here. Give one that can.", place)
    return Chance(f"{asked.text}, before {rival.text}", Exact(wins / (wins + loses)))
