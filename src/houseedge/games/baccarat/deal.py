"""One baccarat hand, dealt a card at a time, and what the wager makes of it."""

import random
from collections import Counter
from collections.abc import Sequence

import numpy as np

from houseedge.cards.card import TEN, Card
from houseedge.cards.shoe import Shoe
from houseedge.display.charts import tone
from houseedge.errors import InputError
from houseedge.games.baccarat.play import PlayedHand, play_hand
from houseedge.games.baccarat.table import BaccaratTable
from houseedge.games.baccarat.vocabulary import SLOTS, detail_read, given_draws
from houseedge.games.board import fate, on_first_round
from houseedge.games.deal import ANY, NEXT, WINNER, Deal, Held
from houseedge.wager import logic
from houseedge.wager.arrays import Evaluator
from houseedge.wager.logic import Node
from houseedge.wager.settlement import PaidBy, Settlement

_ORDER = (0, 2, 1, 3, 4, 5)  # the cards leave the shoe to Player and Banker in turn
_OPENING = ("Player's first", "Banker's first", "Player's second", "Banker's second")
_BATCH, _BATCHES = 250, 80


def deal(
    cards: list[Card], wanted: Card | str, settlement: Settlement | None, table: BaccaratTable
) -> Deal:
    """The hand after one more card, or a whole hand that wins."""
    table.shoe.require(detail_read(_questions(settlement)))
    left = _left(table.shoe, cards := cards[:6])
    if wanted == WINNER and settlement:
        cards = _winner(settlement, table)
    elif wanted == ANY and len(cards) < 6:
        cards += random.choices(list(left), list(left.values()))
    elif isinstance(wanted, Card) and len(cards) < 6:
        cards.append(_draw(left, wanted))
    return _so_far(cards, settlement, table)


def _questions(settlement: Settlement | None) -> list[Node]:
    """The wager's on its first hand, and last whether that hand settles it."""
    if settlement is None:
        return []
    settles = settlement.settles if "spans" in settlement.wager.keys else logic.TRUE
    return [on_first_round(node) for node in (*settlement.questions, settles)]


def _left(shoe: Shoe, dealt: Sequence[Card]) -> Counter[Card]:
    """The cards still in the shoe, named as closely as it knows them."""
    left = Counter(shoe.by_card())
    for card in dealt:
        if not left[card]:
            raise InputError(f"this shoe has no {card} left. Start a new hand.", NEXT)
        left[card] -= not shoe.infinite
    return +left


def _draw(left: Counter[Card], wanted: Card) -> Card:
    fitting = [c for c in left if c.rank == wanted.rank or (c.rank is None and not wanted.value)]
    if wanted.suit is not None:
        if any(card.suit is None for card in left):
            raise InputError("this shoe's suits are not known. Choose any suit.", NEXT)
        fitting = [card for card in fitting if card.suit == wanted.suit]
    if not fitting:
        raise InputError(f"this shoe has no {wanted} left. Choose another card.", NEXT)
    return random.choices(fitting, [left[card] for card in fitting])[0]


def _winner(settlement: Settlement, table: BaccaratTable) -> list[Card]:
    pile = list(_left(table.shoe, []).elements())
    for _ in range(_BATCHES):
        take = random.choices if table.shoe.infinite else random.sample
        hands = [take(pile, k=6) for _ in range(_BATCH)]
        for hand, paid_by in zip(hands, _settle(hands, settlement, table), strict=True):
            if paid_by is not None and settlement.pays(paid_by) > 0:
                return hand
    cause = f"none of {_BATCH * _BATCHES:,} hands dealt at random won."
    raise InputError(f"{cause} Choose the cards yourself.", NEXT)


def _slots(cards: Sequence[Card]) -> list[Card]:
    """In the order of SLOTS. A card not yet dealt stands in as a ten, and is never shown."""
    return [cards[n] if n < len(cards) else Card(None) for n in _ORDER]


def _play(cards: Sequence[Card], table: BaccaratTable) -> PlayedHand:
    return play_hand([card.value for card in _slots(cards)], table.shoe, table.rules)


def _settle(
    hands: Sequence[Sequence[Card]], settlement: Settlement, table: BaccaratTable
) -> list[PaidBy | None]:
    """None where the bet stays up, or is not offered."""
    rows = [_facts(_slots(hand), _play(hand, table)) for hand in hands]
    facts = {name: np.array([row[name] for row in rows], np.int8) for name in rows[0]}
    answers = Evaluator(_questions(settlement))(facts)
    columns = [np.broadcast_to(column, len(hands)).astype(int).tolist() for column in answers]
    return [
        settlement.paid_by(row) if row[-1] and settlement.is_offered(row) else None
        for row in zip(*columns, strict=True)
    ]


def _facts(slots: Sequence[Card], played: PlayedHand) -> dict[str, int]:
    facts = {}
    for side, values in (("player", played.player), ("banker", played.banker)):
        facts[f"{side}.total"], facts[f"{side}.initial"] = sum(values) % 10, sum(values[:2]) % 10
        facts[f"{side}.drew"] = len(values) == 3
    for slot, card in zip(SLOTS, slots, strict=True):
        facts[f"{slot}.value"] = card.value
        facts[f"{slot}.rank"] = (TEN if card.rank is None else card.rank) + 1
        facts[f"{slot}.suit"], facts[f"{slot}.color"] = card.suit or 0, (card.suit or 0) // 2
    return facts


def _takers(played: PlayedHand, settlement: Settlement | None) -> list[str]:
    """Who gets each card, through the last one that the hand uses or the wager reads."""
    drew = len(played.player) == 3, len(played.banker) == 3
    takers = ["Player", "Banker"] * 2
    takers += [side for side, did in zip(("Player", "Banker"), drew, strict=True) if did]
    read = logic.facts_read(given_draws(_questions(settlement), drew))
    last = max((n for n in (5, 6) if any(name.startswith(f"card{n}") for name in read)), default=0)
    return takers + ["Unused"] * (last - len(takers))


def _so_far(cards: list[Card], settlement: Settlement | None, table: BaccaratTable) -> Deal:
    played = _play(cards, table)
    takers = _takers(played, settlement)
    cards, waiting = cards[: len(takers)], takers[len(cards) :]
    sides = {}
    for side in ("Player", "Banker", "Unused"):
        held = [card for card, taker in zip(cards, takers, strict=False) if taker == side]
        if side != "Unused":
            sides[side] = Held(held, str(sum(card.value for card in held) % 10) if held else "", 3)
        elif held:
            sides[side] = Held(held)
    decided = 0 if "Player" in waiting or len(cards) < 4 else 1 if "Banker" in waiting else 2
    so_far = Deal(cards, sides, played.reasons[:decided])
    if len(cards) < 4:
        return so_far._replace(next=f"{_OPENING[len(cards)]} card")
    if waiting:
        unused = "an unused card, which the wager reads"
        return so_far._replace(
            next=unused if waiting[0] == "Unused" else f"{waiting[0]}'s third card"
        )
    winner = {"P": "Player wins", "B": "Banker wins", "T": "A tie"}[played.winner]
    low, high = sorted((played.player_total, played.banker_total))
    verdict = f"{winner}, {high} to {low}."
    if settlement is None:
        return so_far._replace(verdict=verdict)
    (paid_by,) = _settle([cards], settlement, table)
    if paid_by is None:
        why = "is not offered on this hand" if settlement.wager.offered.text else "stays up"
        return so_far._replace(verdict=f"{verdict} The bet {why}.")
    wager = settlement.wager
    names = " + ".join(wager.full_name(wager.outcomes[n]) for n in paid_by)
    verdict += f" The bet {fate(settlement, paid_by)}{f': {names}' if names else ''}."
    return so_far._replace(verdict=verdict, tone=tone(settlement.pays(paid_by)))
