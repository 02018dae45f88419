"""The request for one probability, and its run."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from houseedge.errors import HouseEdgeError, InputError, Place, quote
from houseedge.figures import Exact
from houseedge.games.game import Game
from houseedge.games.registry import GAMES, check_used, read_game, read_wager, table_options
from houseedge.games.tally import Keys
from houseedge.options import Group, Option, Values, group, option, text, texts
from houseedge.progress import Progress
from houseedge.studies.chance.view import Chance, chance_view
from houseedge.studies.study import EXPLAIN, Study
from houseedge.wager.condition import ALWAYS, Compiler, Condition
from houseedge.wager.logic import walk
from houseedge.wager.settlement import Answers, Settlement, chance_questions, check_hazard

GAME = Option("game", read_game, None, "The game.", metavar="GAME", required=True, positional=True)


def _keys(values: Values) -> Keys:
    check_used(values, [GAME.value(values)], bare=True)
    game: Game[Any] = GAME.value(values)
    return game.bare_keys(values)


def _table(values: Values) -> object:
    return GAME.value(values).table(values, _keys(values))


def _table_options() -> list[Option]:
    return [each for each in table_options(GAMES.values(), bare=True) if not each.with_key]


@dataclass(frozen=True)
class ChanceRequest:
    """A question about the next round at a table."""

    game: Game[Any] = group(GAME)
    condition: str = option(
        None,
        text,
        "In quotes.",
        label="The chance that",
        metavar="CONDITION",
        required=True,
        positional=True,
    )
    given: tuple[str, ...] = option(
        (), texts, "What is known to happen.", label="Given that", metavar="CONDITION", repeats=True
    )
    before: str | None = option(
        None,
        text,
        "Play on until either holds: does the condition come first?",
        label="Before",
        metavar="CONDITION",
    )
    table: Any = group(Group(_table_options, _table))
    keys: Keys = group(Group(tuple, _keys))
    explain: bool = group(EXPLAIN)

    def compiled(self, name: str, text: str) -> Condition:
        """The text of one of these options, as a condition."""
        return Compiler(self.game.vocabulary(self.keys)).condition(Place.option(name, text))


def run(request: ChanceRequest, progress: Progress) -> Chance:
    """The chance that was asked for."""
    asked = request.compiled("condition", request.condition)
    if request.before is not None:
        return _race(request, asked, request.compiled("before", request.before), progress)
    each = [request.compiled("given", text) for text in request.given] or [ALWAYS]
    joined = " and ".join(f"({one.text})" for one in each)
    given = each[0] if len(each) == 1 else request.compiled("given", joined)
    for condition in (asked, given):
        _check_one_round(condition, request.game.round)
    hazards, questions = chance_questions(asked, given)
    tally = request.game.tally(request.table, questions, None, progress)
    check_hazard(hazards, min(hazard for hazard, _, _ in tally.chances))
    among, both = (_share(tally.chances, column) for column in (1, 2))
    if not among:
        cause = f"{quote(given.text)} can never happen here, so nothing follows from it."
        raise InputError(f"{cause} Give a condition that can.", Place.option("given"))
    ways, total = (tally.total_ways and int(share * tally.total_ways) for share in (both, among))
    return Chance(
        f"{asked.text}, given {given.text}" if given.text else asked.text,
        f"{request.game.name} · {request.table.setting}",
        Exact(both / among),
        ways,
        total,
        questions,
        request.game.working.load().chance(questions, request.table) if request.explain else [],
    )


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


def _race(request: ChanceRequest, asked: Condition, rival: Condition, progress: Progress) -> Chance:
    """A bet that the rival loses and the condition wins. If both hold at once, neither is first.

    Where a bet lasts one round only, the rounds are alike, so the first to decide it is like any
    that does.
    """
    game, place = request.game, Place.option("before")
    if request.given or request.explain:
        other = "$given" if request.given else "$explain"
        raise InputError("this asks about a run of play.", place, f"Leave out {other}.")
    outcomes = (
        f"[[outcome]]\nwhen = {json.dumps(each.text, ensure_ascii=False)}\npays = {pay}\n"
        for each, pay in ((rival, -1), (asked, 1))
    )
    keys = {"game": game.name, **request.keys}
    lines = [f"{name} = {json.dumps(value)}\n" for name, value in keys.items()]
    try:
        bet = Settlement(read_wager("".join([*lines, *outcomes]), "before"))
        chances = bet.chances(game.tally(request.table, bet.questions, bet, progress).chances)
    except HouseEdgeError as error:
        raise type(error)(error.cause, place, error.fix) from None
    loses, wins = (chances.get((n,), Fraction()) for n in (0, 1))
    if not wins + loses:
        raise InputError("neither condition can happen here. Give one that can.", place)
    setting = f"{game.name} · {request.table.setting}"
    note = f"If both hold on the same {game.round}, the first condition has not come before."
    if game.counting:
        note += f" Each {game.round} comes from a full shoe: the cards dealt are put back."
    question = f"{asked.text}, before {rival.text}"
    return Chance(question, setting, Exact(wins / (wins + loses)), notes=[note])


STUDY = Study(ChanceRequest, run, lambda _, found: chance_view(found))
