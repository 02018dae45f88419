"""How a game goes from one round to the next, which is what a strategy needs to know of it."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from houseedge.errors import InputError, Place
from houseedge.games.line_bets import LineBets
from houseedge.games.tally import Engine, Keys
from houseedge.options import Upload, Values
from houseedge.progress import Progress
from houseedge.wager.logic import Node, walk
from houseedge.wager.model import Wager


class Event(NamedTuple):
    """All the rounds from one phase that give the same answers and lead to the same phase."""

    chance: Fraction
    next_phase: int
    answers: Mapping[Node, int]


class Flow:
    """The general case, in which rounds are independent and each settles every bet."""

    phase: Node | None = None  # the one number that the table remembers between rounds; 0 at first
    line_bets: LineBets | None = None  # only for a game that has them
    example = "a condition for each, with ; between them"  # how to type the rounds of a replay

    def table(self, game: Engine, values: Values, keys: Keys) -> Any:
        """The table at which a wager with these keys is played round after round."""
        return game.table(values, keys)

    def alone(self, table: Any, wager: Wager) -> Any:
        """The table at which a single bet on this wager is analyzed."""
        return table

    def events(
        self, game: Engine, table: Any, questions: Sequence[Node], progress: Progress
    ) -> dict[int, list[Event]]:
        """The events that the next round can bring, in each phase."""
        chances = game.tally(table, questions, None, progress).chances.items()
        return {0: [Event(p, 0, dict(zip(questions, each, strict=True))) for each, p in chances]}

    def waits(self, wager: Wager) -> bool:
        """Whether the bet stays up while no outcome matches."""
        return False

    def is_removable(self, wager: Wager) -> bool:
        """Whether the bet remembers nothing, so that it can come down before any round."""
        return not any(
            node.op == "call" for node in walk(each.when.test for each in wager.outcomes)
        )

    def spelt_out(self, word: str) -> str | None:
        """The condition that a word of a replay is short for, if it is short for any."""
        return None

    def logged(self, log: Upload) -> list[tuple[str, Sequence[str]]]:
        """Each round of a log: its name, and conditions that describe it ever more closely."""
        raise InputError(f"this game has no logs. Give {self.example}.", Place(log.origin))
