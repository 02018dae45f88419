"""Plain cards in words: the report's sentences, and the working of a figure."""

from collections.abc import Mapping
from dataclasses import replace

from houseedge.display.blocks import Block
from houseedge.figures import counted
from houseedge.games.cards.table import CardsTable
from houseedge.games.report import Words, full_shoes, part_read, shoe_blocks
from houseedge.games.simulation.cards import face
from houseedge.games.simulation.record import Example
from houseedge.games.working import PlainWorking


class CardsWords(Words[CardsTable]):
    example_titles = ("The deal",)

    def rules(self) -> list[Block]:
        deck = (
            "A deck has 52 cards, with no joker. A card's rank runs from the ace, 1, to the king, "
            "13, and in a run the ace is high or low. The player makes no decision."
        )
        return [deck, *shoe_blocks(self.table.shoe)]

    def method(self) -> str:
        return (
            "Cards are counted in full. Every deal, taken in order, is equally likely, and is "
            "tried "
            "against the wager's outcomes; deals that the wager cannot tell apart are counted "
            "together. An outcome's probability is its ways over the total."
        )

    def terms(self) -> list[str]:
        cards = counted(self.table.deal, "card")
        return [f"The bet is settled on one deal of {cards} from {self.table.shoe.name}."]

    def simulated(self) -> str:
        return "each on a deal from the full shoe"

    def example(self, example: Example) -> list[str]:
        return [" ".join(face(card, self.table.shoe) for card in example[1])]

    def sights(self) -> Mapping[str, str]:
        cards = {"c1": "the first card"}
        cards.setdefault(f"c{self.table.deal}", "the last card")
        return {words: name + part_read(self.wager) for name, words in cards.items()}

    def usual_cut(self) -> int | None:
        # A quarter of the shoe, as in blackjack. A single deck must leave room for two deals.
        return max(self.table.shoe.size // 4, 2 * self.table.deal)

    def counted_deal(self) -> list[str]:
        return [
            "Only the cards that this wager needs are dealt. If a main game takes more, a shoe has "
            "fewer deals, so go by the win per 100."
        ]

    def by_decks(self) -> Mapping[str, CardsTable]:
        shoes = full_shoes(self.table.shoe)
        return {label: replace(self.table, shoe=shoe) for label, shoe in shoes.items()}


def _sentence(table: CardsTable) -> str:
    shoe, deal = table.shoe, table.deal
    factors = " × ".join(f"{shoe.size - (0 if shoe.infinite else n):,}" for n in range(deal))
    product = f"{factors} = {shoe.deals(deal):,}" if deal > 1 else factors
    return f"A deal of {counted(deal, 'card')} from {shoe.name} can come in {product} equal ways."


WORKING = PlainWorking(_sentence)
