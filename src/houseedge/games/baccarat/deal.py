"""One baccarat hand, dealt a card at a time."""

from collections.abc import Sequence
from itertools import product

from houseedge.cards.card import Card
from houseedge.games.baccarat.play import PlayedHand, play_hand
from houseedge.games.baccarat.table import BaccaratTable
from houseedge.games.baccarat.vocabulary import SLOTS, detail_read, given_draws
from houseedge.games.deal import Round, ShoeDealer, Side, card_facts
from houseedge.wager import logic
from houseedge.wager.settlement import Settlement

_ORDER = (0, 2, 1, 3, 4, 5)  # the cards leave the shoe to Player and Banker in turn
_OPENING = ("Player's first", "Banker's first", "Player's second", "Banker's second")
_UNUSED = "Unused"


class BaccaratDealer(ShoeDealer):
    """Deals through the last card that the hand uses or the wager reads."""

    most = len(SLOTS)

    def __init__(self, table: BaccaratTable, settlement: Settlement | None) -> None:
        super().__init__(table, settlement)
        questions = settlement.questions if settlement else ()
        table.shoe.require(detail_read(questions))
        self.puts_cards_back = table.replace
        # By whether Player and Banker draw, who gets each card.
        self._takers: dict[tuple[bool, bool], list[str]] = {}
        for player, banker in product((False, True), repeat=2):
            takers = ["Player", "Banker"] * 2 + ["Player"] * player + ["Banker"] * banker
            read = () if table.spans else logic.facts_read(given_draws(questions, (player, banker)))
            last = max((int(name[4]) for name in read if name.startswith("card")), default=0)
            self._takers[player, banker] = takers + [_UNUSED] * (last - len(takers))

    def play(self, pieces: Sequence[str], earlier: Sequence[Round]) -> Round:
        cards = [self.cards[piece] for piece in pieces]
        # A card that is still to come stands in as a ten, and is never shown.
        slots = [cards[n] if n < len(cards) else Card(None) for n in _ORDER]
        played = play_hand([card.value for card in slots], self.table.shoe, self.table.rules)
        takers = self._takers[len(played.player) == 3, len(played.banker) == 3]
        waiting = takers[len(cards) :]
        decided = 0 if "Player" in waiting or len(cards) < 4 else 1 if "Banker" in waiting else 2
        so_far = Round(pieces[: len(takers)], _sides(cards, takers), "", played.reasons[:decided])
        if len(cards) < 4:
            return so_far._replace(next=f"{_OPENING[len(cards)]} card")
        if waiting and waiting[0] == _UNUSED:
            return so_far._replace(next="an unused card, which the wager reads")
        if waiting:
            return so_far._replace(next=f"{waiting[0]}'s third card")
        winner = {"P": "Player wins", "B": "Banker wins", "T": "A tie"}[played.winner]
        low, high = sorted((played.player_total, played.banker_total))
        facts = card_facts(SLOTS, slots) | _hand_facts(played)
        return so_far._replace(result=f"{winner}, {high} to {low}.", facts=facts)


def _sides(cards: Sequence[Card], takers: Sequence[str]) -> dict[str, Side]:
    sides = {}
    for side in ("Player", "Banker", _UNUSED):
        held = [card for card, taker in zip(cards, takers, strict=False) if taker == side]
        if side != _UNUSED:
            sides[side] = Side(held, str(sum(card.value for card in held) % 10) if held else "", 3)
        elif held:
            sides[side] = Side(held)
    return sides


def _hand_facts(played: PlayedHand) -> dict[str, int]:
    facts = {}
    for side, values in (("player", played.player), ("banker", played.banker)):
        facts[f"{side}.total"], facts[f"{side}.initial"] = sum(values) % 10, sum(values[:2]) % 10
        facts[f"{side}.drew"] = len(values) == 3
    return facts
