"""One probability: the request, and the answer in each of its forms."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from houseedge import figures
from houseedge.analysis.chance import Chance, before, on_next_round
from houseedge.display.blocks import Grid, Heading
from houseedge.display.data import count
from houseedge.display.result import Result
from houseedge.display.view import View
from houseedge.errors import InputError, Place
from houseedge.games.game import Game
from houseedge.games.registry import GAMES, check_used, read_game, table_options
from houseedge.games.tally import Keys
from houseedge.options import Group, Option, Values, group, option, text, texts
from houseedge.progress import Progress
from houseedge.studies.study import EXPLAIN, Study
from houseedge.wager.condition import ALWAYS, Compiler, Condition

GAME = Option(
    "game",
    read_game,
    None,
    "The game.",
    metavar="GAME",
    required=True,
    positional=True,
    accepts="str",
)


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
        "What is asked about, in quotes.",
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


class ChanceResult(Result):
    """A probability. The Python function returns the fraction alone."""

    probability: Fraction
    ways: int | None  # None where the game counts no ways
    total_ways: int | None  # of the given condition, if there is one


def run(request: ChanceRequest, progress: Progress) -> Chance:
    """The chance that was asked for."""
    game, table = request.game, request.table
    asked = request.compiled("condition", request.condition)
    if request.before is not None:
        rival = request.compiled("before", request.before)
        if request.given or request.explain:
            fix = f"Leave out {'$given' if request.given else '$explain'}."
            raise InputError("this asks about a run of play.", Place.option("before"), fix)
        return before(game, table, request.keys, asked, rival, progress)
    each = [request.compiled("given", text) for text in request.given] or [ALWAYS]
    joined = " and ".join(f"({one.text})" for one in each)
    given = each[0] if len(each) == 1 else request.compiled("given", joined)
    return on_next_round(game, table, asked, given, progress)


def view(request: ChanceRequest, chance: Chance) -> View:
    """The chance as a decimal, a fraction, odds and ways."""
    game, table, probability = request.game, request.table, chance.probability
    rows = [["Probability", figures.fixed(probability, 10)], ["Exactly", str(probability)]]
    if probability:
        rows.append(["That is", figures.one_in(probability)])
    if chance.ways is not None:
        rows += [["Ways", f"{chance.ways:,}"], ["Out of", f"{chance.total_ways:,}"]]
    answer = figures.chance(probability)
    if 1 < probability.denominator < 10**6:
        answer = f"{probability} = {answer}"
    return View(
        {
            "heading": [Heading(f"{chance.question} · {game.name} · {table.setting}", answer)],
            "figures": [Grid([], rows)],
            "notes": [] if request.before is None else [_before_note(game)],
            "working": game.working.load().chance(chance.questions, table)
            if request.explain
            else [],
        },
        ChanceResult(
            probability=probability, ways=count(chance.ways), total_ways=count(chance.total_ways)
        ),
        [("probability", "ways", "total_ways"), (probability, chance.ways, chance.total_ways)],
    )


def _before_note(game: Game[Any]) -> str:
    note = f"If both hold on the same {game.round}, the first condition has not come before."
    if game.counting:
        note += f" Each {game.round} comes from a full shoe: the cards dealt are put back."
    return note


STUDY = Study(ChanceRequest, run, view, ChanceResult)
