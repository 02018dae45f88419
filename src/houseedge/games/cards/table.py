"""A card table: a shoe, and how many cards are dealt from it."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from houseedge.cards.shoe import Shoe
from houseedge.figures import counted
from houseedge.games.tally import Keys
from houseedge.wager.logic import Node
from houseedge.wager.settlement import Settlement

if TYPE_CHECKING:
    from houseedge.games.cards.steps.model import Steps

MAX_DEAL = 7


def steps_of(keys: Keys) -> Steps | None:
    """The steps of a wager with these keys, if it is dealt in steps."""
    return keys.get("step")


def slots_of(deal: int) -> list[str]:
    """The name of each card, in the order dealt."""
    return [f"c{n}" for n in range(1, deal + 1)]


@dataclass(frozen=True, slots=True)
class CardsTable:
    """A shoe, and the deal or the steps that take cards from it. It holds `deal` cards or more."""

    shoe: Shoe
    deal: int  # with steps: the most that they take, or the shoe's size if that is less
    steps: Steps | None = None
    bettor: Settlement | None = None  # the bet that the choices serve, if not the one asked about
    known: tuple[Node, ...] = ()  # what he knows before he bets

    @property
    def total_ways(self) -> int | None:
        """Ordered deals, unless the shoe is infinite or a loop deals from it."""
        is_open = self.shoe.infinite or (self.steps and self.steps.has_loop)
        return None if is_open else self.shoe.deals(self.deal)

    @property
    def setting(self) -> str:
        """The table in words, such as "3 cards from 6 decks"."""
        return (
            self.shoe.name if self.steps else f"{counted(self.deal, 'card')} from {self.shoe.name}"
        )
