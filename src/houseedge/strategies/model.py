"""A strategy, as its file describes it."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from houseedge.errors import Place
from houseedge.games.game import Game
from houseedge.strategies.expression import Expression
from houseedge.strategies.money import Money
from houseedge.wager.logic import Node
from houseedge.wager.model import Wager

Assignments = Sequence[tuple[int, Expression]]  # positions in the memory, and their new values


class Spot(NamedTuple):
    """A [[bet]]: a wager, with when and how much to bet on it."""

    name: str
    wager: Wager
    place: Place
    is_removable: bool
    amount: Expression
    when: Expression | None
    most: int
    odds: Expression | None  # the multiple, unless the game has a name for it
    named_odds: Any
    odds_working: bool  # on a come-out
    take_down: Expression | None
    changes: Mapping[int, Assignments]  # by the sign of what a stake won


class AfterRule(NamedTuple):
    """A rule that is read after each round."""

    when: Expression | None
    change: Assignments


class Strategy(NamedTuple):
    """All that a strategy's file says."""

    name: str
    game: Game[Any]
    description: str
    source: str
    memory: Mapping[str, Money]  # the first values
    memory_places: Sequence[Place]
    spots: Sequence[Spot]
    afters: Sequence[AfterRule]
    stop: Expression | None
    stops_when_short: bool
    questions: Sequence[Node]  # what its rules ask about a round
    reads: Mapping[Node, Place]  # all that is read other than by `stop`, and where
    text: str
    place: Place
    doubts: Sequence[str]
