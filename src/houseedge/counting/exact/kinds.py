"""The kinds of card that a count tells apart: 10 values, 13 ranks or all 52 cards.

A card is numbered `rank * 4 + suit`. Kinds keep that order, with every ten-valued card last.
"""

import numpy as np

from houseedge.cards.card import RANKS, SUITS, TEN, Card, Detail
from houseedge.cards.shoe import Shoe
from houseedge.wager.arrays import Array

DECK = np.arange(len(RANKS) * len(SUITS), dtype=np.int8)


def kind_names(detail: Detail) -> list[str]:
    """Each kind's name. Among values, T stands for all the ten-valued cards."""
    if detail == Detail.SUIT:
        return [str(Card(*divmod(card, len(SUITS)))) for card in DECK.tolist()]
    return list(RANKS if detail == Detail.RANK else RANKS[: TEN + 1])


def first_cards(kinds: int) -> Array:
    """A card to stand for each kind, where a deck is divided into this many kinds.

    >>> first_cards(10).tolist()
    [0, 4, 8, 12, 16, 20, 24, 28, 32, 36]
    """
    return DECK if kinds == len(DECK) else DECK[:: len(SUITS)][:kinds]


def value_kinds(cards: Array) -> Array:
    """Each card's kind by value: 0 for an ace, and 9 for any ten-valued card."""
    kinds: Array = np.minimum(cards // len(SUITS), TEN)
    return kinds


def counts_of(shoe: Shoe, detail: Detail) -> tuple[int, ...]:
    """How many cards of each kind the shoe holds."""
    if detail == Detail.SUIT:
        return tuple(count for suits in shoe.cards or () for count in suits)
    return shoe.by_kind(detail)
