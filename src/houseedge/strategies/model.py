"""A strategy, as its file describes it."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from houseedge.errors import Place
from houseedge.games.game import Game
from houseedge.games.line_bets import NamedOdds
from houseedge.strategies.expression import Expression
from houseedge.strategies.money import Money
from houseedge.wager.logic import Node
from houseedge.wager.model import Wager

Assignments = Sequence[tuple[int, Expression]]  # each variable's index, and its new value


class Spot(NamedTuple):
    """A betting spot, which is one [[bet]] of the file: a wager, and when and how much to bet."""

    name: str
    wager: Wager
    place: Place
    is_removable: bool  # it remembers nothing, so it is made afresh for each round
    amount: Expression
    when: Expression | None
    most: int  # how many stakes may be up at once
    odds: Expression | None  # the multiple of the flat bet, unless `named_odds` gives it
    named_odds: NamedOdds | None
    odds_working: bool  # whether the odds work on a come-out roll
    take_down: Expression | None
    changes: Mapping[int, Assignments]  # after a win (1), a loss (-1) and a push (0)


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
    memory: Mapping[str, Money]  # the first value of each variable
    memory_places: Sequence[Place]
    spots: Sequence[Spot]
    afters: Sequence[AfterRule]
    stop: Expression | None
    stops_when_short: bool  # if not, a bet that the bankroll cannot cover is skipped
    questions: Sequence[Node]  # what its rules ask about a round
    reads: Mapping[Node, Place]  # each fact that is read outside `stop`, and where
    text: str
    place: Place
    doubts: Sequence[str]  # warnings about text that may not mean what was intended
