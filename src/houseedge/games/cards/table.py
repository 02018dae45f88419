"""A card table: a shoe, and how many cards are dealt from it."""

from dataclasses import dataclass

from houseedge.cards.shoe import Shoe
from houseedge.figures import counted

MAX_DEAL = 7


def slots_of(deal: int) -> list[str]:
    """The name of each card, in the order dealt."""
    return [f"c{n}" for n in range(1, deal + 1)]


@dataclass(frozen=True, slots=True)
class CardsTable:
    """The shoe holds at least `deal` cards."""

    shoe: Shoe
    deal: int

    @property
    def total_ways(self) -> int | None:
        """Ordered deals, unless the shoe is infinite."""
        return None if self.shoe.infinite else self.shoe.deals(self.deal)

    @property
    def setting(self) -> str:
        """The table in words, such as "3 cards from 6 decks"."""
        return f"{counted(self.deal, 'card')} from {self.shoe.name}"
