"""Real cards from a shoe. A card is a number: four times its rank, plus its suit."""

from collections.abc import Iterator

import numpy as np

from houseedge.cards.shoe import Shoe
from houseedge.games.simulation.judge import Evaluated
from houseedge.games.simulation.record import Array

NO_CARD = -1  # in a row of places in the shoe

_RANKS = ("A", *map(str, range(2, 11)), "J", "Q", "K")
_WORDS = {"a": 1, "j": 11, "q": 12, "k": 13, "red": 0, "black": 1} | {
    suit: n for n, suit in enumerate(("hearts", "diamonds", "clubs", "spades"))
}
CARD_WORDS = {word: Evaluated(number) for word, number in _WORDS.items()}


def cards_of(shoe: Shoe) -> Array:
    """The card at each place. A rank or suit that the shoe leaves open is not read."""
    return np.array(list(_cards(shoe)), np.int8)


def _cards(shoe: Shoe) -> Iterator[int]:
    for rank in range(1, 14):
        if shoe.cards:
            by_suit = shoe.cards[rank - 1]
        elif shoe.ranks:
            by_suit = (shoe.ranks[rank - 1],)
        else:
            by_suit = (shoe.values[rank % 10] if rank <= 10 else 0,)
        for suit, copies in enumerate(by_suit):
            yield from [4 * rank + suit] * copies


def fill(places: Array, first: int, shoe: Shoe, random: np.random.Generator) -> Array:
    """Give each gap, from this row on, a place drawn from those left: the top of a fair shuffle."""
    for n in range(first, len(places)):
        gaps = np.flatnonzero(places[n] == NO_CARD)
        while len(gaps):
            places[n, gaps] = random.integers(shoe.size, size=len(gaps))
            if shoe.infinite:
                break
            gaps = gaps[(places[:n, gaps] == places[n, gaps]).any(axis=0)]
    return places


def card_reading(card: Array, present: object = np.True_) -> Evaluated:
    """The card, with its parts."""
    rank, suit = card // 4, card % 4
    parts = {"value": rank * (rank < 10), "rank": rank, "suit": suit, "color": suit // 2}
    parts["high"] = rank + 13 * (rank == 1)
    return Evaluated(card, present, {name: Evaluated(part) for name, part in parts.items()})


def face(card: int, shoe: Shoe) -> str:
    """The card as it is printed, with its suit if the shoe tells suits apart."""
    return _RANKS[card // 4 - 1] + ("♥♦♣♠"[card % 4] if shoe.cards else "")
