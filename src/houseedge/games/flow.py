"""How a game runs on from round to round, which is what a strategy needs to know of it."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from houseedge.errors import Place
from houseedge.games.tally import Engine, Keys
from houseedge.options import Values
from houseedge.progress import Progress
from houseedge.wager.logic import FALSE, Node, walk
from houseedge.wager.model import Wager


class Event(NamedTuple):
    """The rounds from one phase that give the same answers."""

    chance: Fraction
    next_phase: int
    answers: Mapping[Node, int]


class Line(NamedTuple):
    """What makes a line bet: it gets a point of its own, and odds can go behind it."""

    is_put: bool  # its point is the table's when it is made
    point: Node  # otherwise this, on its first round
    odds_win: Node  # on the round that settles it
    odds: Mapping[int, tuple[Fraction, Fraction]]  # by point, what single odds stake and win


class Flow:
    """The general case: rounds are independent, and each settles every bet."""

    phase: Node | None = None  # the fact that the table remembers between rounds; 0 at first
    ends_turn: Node = FALSE  # the round ends one player's turn, as a seven-out ends a shooter's
    example = "a condition for each, with ; between them"  # of a replay

    def table(self, game: Engine, values: Values, keys: Keys) -> Any:
        """The table at which a wager with these keys is played round after round."""
        return game.table(values, keys)

    def alone(self, table: Any, wager: Wager) -> Any:
        """That table as one bet on this wager meets it."""
        return table

    def events(
        self, game: Engine, table: Any, questions: Sequence[Node], progress: Progress
    ) -> dict[int, list[Event]]:
        """By phase, all that the next round can bring."""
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

    def may_make(self, wager: Wager, phase: int) -> bool:
        """Whether a bet that is not removable may be made in this phase."""
        return True

    def side(self, wager: Wager) -> str | None:
        """For a line bet, whether its odds are "take" or "lay"."""
        return None

    def odds_work(self, wager: Wager) -> bool:
        """Whether a line bet's odds work on a come-out, unless the player says otherwise."""
        return False

    def named_odds(self, typed: Place) -> Any:
        """The odds that a sign at the table would name so, if any."""
        return None

    def line(self, wager: Wager, table: Any, odds: Any, progress: Progress) -> Line | None:
        """A line bet's terms at this table, where it takes any `named_odds` that are given."""
        return None

    def spelt_out(self, word: str) -> str | None:
        """The condition that a word of a replay is short for, if it is short for any."""
        return None
