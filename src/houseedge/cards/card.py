"""Cards as people name them: by value (0), by rank (K) or exactly (Kh)."""

import re
from dataclasses import dataclass
from enum import IntEnum

from houseedge.errors import InputError, Place, quote

RANKS = "A23456789TJQK"
SUITS = ("hearts", "diamonds", "clubs", "spades")  # red before black
VALUES = (1, 2, 3, 4, 5, 6, 7, 8, 9, 0, 0, 0, 0)  # by place in RANKS
TEN = RANKS.index("T")

_RANK_WORDS = "ace two three four five six seven eight nine ten jack queen king"
_RANKS = {
    spelling: place
    for place, word in enumerate(_RANK_WORDS.split())
    for spelling in (RANKS[place].lower(), word)
} | {"1": 0, "10": TEN}
_SUITS = {
    spelling: place
    for place, suit in enumerate(SUITS)
    for spelling in (suit, suit[:-1], suit[0], "♥♦♣♠"[place], "♡♢♧♤"[place])
}
_PLURAL = re.compile(rf"^({_RANK_WORDS.replace(' ', '|')})e?s\b|^(10|[0-9atjqk])['’]s\b")
_CARD = re.compile(f"({'|'.join(_RANKS)}) ?(?:of )?({'|'.join(_SUITS)})?")


class Detail(IntEnum):
    """How closely a card is named, or read."""

    VALUE = 0
    RANK = 1
    SUIT = 2


@dataclass(frozen=True, slots=True)
class Card:
    """A card as it was named, which may leave its suit or its rank open."""

    rank: int | None  # its place in RANKS; None for any ten-valued card
    suit: int | None = None

    @property
    def value(self) -> int:
        return 0 if self.rank is None else VALUES[self.rank]

    @property
    def detail(self) -> Detail:
        return Detail((self.rank is not None) + (self.suit is not None))

    def __str__(self) -> str:
        if self.rank is None:
            return "0"
        return RANKS[self.rank] + ("" if self.suit is None else SUITS[self.suit][0])


def read_card(text: str) -> Card | None:
    """
    >>> [str(read_card(text)) for text in ("0", "10", "qH", "Ace of spades", "Aces", "11")]
    ['0', 'T', 'Qh', 'As', 'A', 'None']
    """
    plain = re.sub(r"^(\d+)[.,]0+$", r"\1", " ".join(text.lower().replace("\ufe0f", "").split()))
    plain = _PLURAL.sub(r"\1\2", plain)
    if plain in ("0", "0s"):
        return Card(None)
    found = _CARD.fullmatch(plain)
    return found and Card(_RANKS[found[1]], _SUITS.get(found[2]))


def is_plural(text: str) -> bool:
    """Whether a name is surely plural, as "Kings" and "5's" are. "5s" may be a spade."""
    return bool(_PLURAL.match(text.lower()))


def parse_card(text: str, place: Place | None = None) -> Card:
    """The card that the text names, or a refusal."""
    card = read_card(text)
    if card is None:
        raise InputError(
            f"{quote(text)} is not a card. Write a rank (A, 2 to 10, J, Q, K), a rank and suit "
            "(Kh), or 0 for any ten-valued card.",
            place,
        )
    return card


def parse_cards(text: str, place: Place | None = None) -> list[Card]:
    """Single cards, as they were dealt."""
    words = re.findall(r"[^\s,;]+", text)
    for word in filter(is_plural, words):
        card = parse_card(word, place)
        cause = f"{quote(word)} does not say how many."
        raise InputError(f'{cause} Name each card once, as in "{card} {card}".', place)
    return [parse_card(word, place) for word in words]
