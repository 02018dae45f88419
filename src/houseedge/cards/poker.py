"""Poker hands, ranked from a word that counts their cards of each rank.

The word has a hexadecimal digit for each rank, with the ace lowest. So the word of two hands
together is the sum of their words, and the order of the cards is not in it.

A hand's value is its category, and then its five ranks from the most telling down, again a digit
each. Three cards are ranked as in Three Card Poker, where a straight beats a flush and three of a
kind beats both. Any other number are ranked by their best five.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from houseedge.cards.card import RANKS, SUITS, Card
from houseedge.errors import LimitError

MAX_HELD = 15  # one more of a rank would carry into the next digit
TOO_MANY = 16 ** len(RANKS)  # added to the word of a larger hand

(
    _HIGH_CARD,
    _PAIR,
    _FLUSH_OF_THREE,
    _STRAIGHT_OF_THREE,
    _TWO_PAIR,
    _THREE_OF_A_KIND,
    _STRAIGHT,
    _FLUSH,
    _FULL_HOUSE,
    _FOUR_OF_A_KIND,
    _STRAIGHT_FLUSH,
    _FIVE_OF_A_KIND,
) = range(12)
MAX_POKER = (_FIVE_OF_A_KIND + 1) * 16**5

# By how many the two most frequent ranks give to the best five.
_SETS = {
    (2, 1): _PAIR,
    (2, 2): _TWO_PAIR,
    (3, 1): _THREE_OF_A_KIND,
    (3, 2): _FULL_HOUSE,
    (4, 1): _FOUR_OF_A_KIND,
    (5, 1): _FIVE_OF_A_KIND,
}
_ACE_HIGH = 14


def rank_word(rank: int) -> int:
    """The word of one card, whose rank runs from 1 to 13."""
    return 1 << 4 * (rank - 1)


def _held(word: int) -> dict[int, int]:
    """How many there are of each rank that is held, from the ace, as 14, down."""
    if word >= TOO_MANY:
        raise LimitError(
            f"a hand can pass the limit of {MAX_HELD} cards that are read as poker. Deal it fewer, "
            "or give its loop a sure end."
        )
    counts = ((high, word >> 4 * ((high - 1) % 13) & 15) for high in range(_ACE_HIGH, 1, -1))
    return {high: count for high, count in counts if count}


def _run(held: Iterable[int], length: int) -> list[int]:
    """The highest run of so many ranks, from its top, if there is one. An ace may be 1."""
    ranks = {*held}
    ranks |= {1} if _ACE_HIGH in ranks else set()
    for top in sorted(ranks, reverse=True):
        if ranks.issuperset(run := range(top, top - length, -1)):
            return list(run)
    return []


def _value(category: int, ranks: Sequence[int]) -> int:
    return category << 20 | sum(rank << 4 * (4 - n) for n, rank in enumerate(ranks[:5]))


@lru_cache(maxsize=2**16)
def unsuited_value(word: int) -> int:
    """The value of these ranks if they make no flush."""
    held = _held(word)
    is_three, best, shape = sum(held.values()) == 3, list[int](), list[int]()
    run = _run(held, 3 if is_three else 5)
    while held and (room := 5 - len(best)):
        rank = max(held, key=lambda rank: min(held[rank], room))  # the first is the highest
        shape.append(min(held.pop(rank), room))
        best += [rank] * shape[-1]
    first, second, *_ = *shape, 1, 1
    straight = _value(_STRAIGHT_OF_THREE if is_three else _STRAIGHT, run) if run else 0
    return max(straight, _value(_SETS.get((first, second), _HIGH_CARD), best))


@lru_cache(maxsize=2**16)
def flush_value(word: int) -> int:
    """The value of one suit's cards, which are a whole hand of three, or five or more, or none."""
    held = _held(word)
    ranks = [rank for rank, count in held.items() for _ in range(count)]
    if run := _run(held, 3 if len(ranks) == 3 else 5):
        return _value(_STRAIGHT_FLUSH, run)
    return _value(_FLUSH_OF_THREE if len(ranks) == 3 else _FLUSH, ranks) if ranks else 0


def poker_value(cards: Sequence[Card]) -> int:
    """A number that orders poker hands. A card that names no suit helps no flush.

    >>> from houseedge.cards.card import parse_cards
    >>> hands = ("A A K", "2h 3h 5h", "A 2 3", "2 3 4", "Q K A", "2 2 2", "Ah 2h 3h")
    >>> values = [poker_value(parse_cards(hand)) for hand in hands]
    >>> values == sorted(values)
    True
    """

    def word(some: Iterable[Card]) -> int:
        return sum(rank_word((card.rank or 0) + 1) for card in some)

    suits = [[card for card in cards if card.suit == suit] for suit in range(len(SUITS))]
    flushes = [word(each) for each in suits if len(each) >= (3 if len(cards) == 3 else 5)]
    whole = word(cards) + TOO_MANY * (len(cards) > MAX_HELD)
    return max([unsuited_value(whole), *map(flush_value, flushes)])


def poker_text(value: int) -> str:
    """The hand that has this value.

    >>> from houseedge.cards.card import parse_cards
    >>> [poker_text(poker_value(parse_cards(hand))) for hand in ("4 Q 6", "2h Th 9h")]
    ['Q-6-4', '10-9-2 suited']
    """
    digits = (value >> 4 * n & 15 for n in range(4, -1, -1))
    ranks = "-".join(RANKS[(high - 1) % 13].replace("T", "10") for high in digits if high)
    is_suited = value >> 20 in (_FLUSH_OF_THREE, _FLUSH, _STRAIGHT_FLUSH)
    return f"{ranks} suited" if is_suited else ranks or "no cards"


def of_a_kind(word: int) -> int:
    """The most cards of one rank."""
    return max(_held(word).values(), default=0)


def pairs(word: int) -> int:
    """The number of ranks that are held twice or more."""
    return sum(count > 1 for count in _held(word).values())


@lru_cache(maxsize=2**16)
def in_a_row(word: int) -> int:
    """The length of the longest run of ranks. An ace is at either end, but not at both."""
    held, length = _held(word), 0
    while length < len(held) and _run(held, length + 1):
        length += 1
    return length
