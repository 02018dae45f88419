"""What passes between a game and the studies: a table, and the chances of some answers there."""

from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple, Protocol, TypeVar

from houseedge.games.choices import BestChoices
from houseedge.options import Values
from houseedge.progress import Progress
from houseedge.wager.logic import Node
from houseedge.wager.rows import Row
from houseedge.wager.settlement import Answers, Settlement

Keys = Mapping[str, Any]  # the values of a wager file's keys that only its game has


class Table(Protocol):
    """All that the chances depend on, apart from the wager: a shoe, dice, house rules."""

    @property
    def setting(self) -> str:
        """The table in a few words, such as "8 decks"."""


AnyTable = TypeVar("AnyTable", bound=Table)


class Tally(NamedTuple):
    """The chance of each set of answers that can occur."""

    chances: Mapping[Answers, Fraction]
    total_ways: int | None = None  # if the chances are so many equally likely ways
    mean_rounds: Fraction | None = None  # if a bet can stay up for more than one round
    play: BestChoices | None = None

    @property
    def possible(self) -> Collection[Answers]:
        """The answers that can occur, even if only when the bettor chooses badly."""
        return self.play.possible if self.play else self.chances.keys()


class AddedStake(NamedTuple):
    """A wager's results when more money can go behind the bet after it is made."""

    rows: list[Row]  # per unit of the first bet
    mean_staked: Fraction  # the first unit included


class Engine(Protocol):
    """The two things that every game does: set a table, and tally the answers at it."""

    def table(self, values: Values, keys: Keys) -> Any:
        """The table that the options set, for a wager with these keys."""

    def tally(
        self, table: Any, questions: Sequence[Node], until: Settlement | None, progress: Progress
    ) -> Tally:
        """The answers on the round that settles a bet or, with no bet, on the next round."""
