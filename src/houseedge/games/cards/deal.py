"""One deal, made a card at a time."""

from collections.abc import Sequence

from houseedge.cards.card_names import detail_read
from houseedge.games.cards.table import CardsTable, slots_of
from houseedge.games.deal import Round, ShoeDealer, Side, card_facts
from houseedge.wager.settlement import Settlement


class CardsDealer(ShoeDealer):
    """Deals the table's number of cards in a row."""

    def __init__(self, table: CardsTable, settlement: Settlement | None) -> None:
        super().__init__(table, settlement)
        table.shoe.require(detail_read(settlement.questions if settlement else ()))
        self.most = table.deal

    def play(self, pieces: Sequence[str], earlier: Sequence[Round]) -> Round:
        pieces = pieces[: self.most]
        cards = [self.cards[piece] for piece in pieces]
        sides = {"The cards": Side(cards, "", self.most)}
        if len(cards) < self.most:
            return Round(pieces, sides, f"card {len(cards) + 1}")
        facts = card_facts(slots_of(self.most), cards)
        return Round(pieces, sides, result=f"The deal is {' '.join(pieces)}.", facts=facts)
