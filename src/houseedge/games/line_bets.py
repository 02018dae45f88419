"""What a strategy needs to know of a game with line bets, odds and shooters. Only craps has them.

Such a game's `Flow.phase` is its point, and phase 0 is the come-out roll.
"""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any, NamedTuple, Protocol

from houseedge.errors import Place
from houseedge.progress import Progress
from houseedge.wager.logic import Node
from houseedge.wager.model import Wager


class LineBet(NamedTuple):
    """A bet that gets a point of its own, and that odds can go behind."""

    is_put: bool  # whether it takes the table's point when it is made
    point: Node  # if it does not, its point is the value of this on its first roll
    odds_win: Node  # whether the odds win, on the roll that settles the bet
    odds: Mapping[int, tuple[Fraction, Fraction]]  # by point, what single odds stake and win


class NamedOdds(Protocol):
    """Odds as a sign at the table gives them, such as "2x" or "3-4-5"."""

    def on(self, point: int) -> Fraction:
        """The multiple of the flat bet that goes behind this point."""


class LineBets(Protocol):
    """A game's rules for its line bets."""

    seven_out: Node  # whether a roll ends the shooter's turn

    def may_make(self, wager: Wager, point: int) -> bool:
        """Whether a bet that cannot be taken down may be made while this point is on."""

    def side(self, wager: Wager) -> str | None:
        """Whether the wager's odds are "take" or "lay". It is None if the wager has no odds."""

    def odds_work(self, wager: Wager) -> bool:
        """Whether its odds work on a come-out roll, unless the player says otherwise."""

    def named_odds(self, typed: Place) -> NamedOdds | None:
        """The odds that this text names. It is None if the text is an expression."""

    def terms(self, wager: Wager, table: Any, odds: Any, progress: Progress) -> LineBet:
        """The terms of a wager that has a side, at this table and with any `named_odds`."""
