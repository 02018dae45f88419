"""A strategy, as its file describes it."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from houseedge.errors import Place
from houseedge.games.game import Game
from houseedge.strategies.expression import Formula
from houseedge.strategies.money import Money
from houseedge.wager.logic import Node
from houseedge.wager.model import Wager

Change = Sequence[tuple[int, Formula]]  # positions in the memory, and their new values


class Spot(NamedTuple):
    """A [[bet]]: a wager, with when and how much to bet on it."""

    name: str
    wager: Wager
    place: Place
    is_removable: bool
    amount: Formula
    when: Formula | None
    most: int
    odds: Formula | None  # the multiple, unless the game has a name for it
    named_odds: Any
    odds_working: bool  # on a come-out
    take_down: Formula | None
    changes: Mapping[int, Change]  # by the sign of what a stake won


class After(NamedTuple):
    """A rule that is read after each round."""

    when: Formula | None
    change: Change


class Strategy(NamedTuple):
    """All that a strategy's file says."""

    name: str
    game: Game[Any]
    description: str
    source: str
    memory: Mapping[str, Money]  # the first values
    memory_places: Sequence[Place]
    spots: Sequence[Spot]
    afters: Sequence[After]
    stop: Formula | None
    stops_when_short: bool
    questions: Sequence[Node]  # what its rules ask about a round
    reads: Mapping[Node, Place]  # all that is read other than by `stop`, and where
    text: str
    place: Place
    doubts: Sequence[str]
