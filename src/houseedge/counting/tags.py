"""A count's tags: reading them, writing them, and adding them up."""

import re
from collections.abc import Mapping, Sequence
from numbers import Real

from houseedge.cards.card import RANKS, SUITS, TEN, parse_card
from houseedge.errors import InputError, LimitError, Place, quote
from houseedge.options import Option, listed, text, texts

Tags = Mapping[str, int]  # by rank (K), card (Kh), suit (hearts) or color (red)

MAX_TAG = 1000

_PLACE = Place.option("tags")
_EXAMPLE = 'Name each card, like "4=-1,8=2,T=1".'
_TENS = RANKS[TEN:]
_COLORS = {suit: "red" if n < 2 else "black" for n, suit in enumerate(SUITS)}
_SUIT_OF = {suit[0]: suit for suit in SUITS}
_WORDS = {color: color for color in _COLORS.values()} | {
    spelling: suit
    for suit, *signs in zip(SUITS, "♥♦♣♠", "♡♢♧♤", strict=True)
    for spelling in (suit, suit[:-1], suit[0], *signs)
}


def read_tags(given: object, place: Place) -> Tags:
    """Reads tags: a dict by card, text such as "4=-1,8=2", several such, or a list from the ace.

    >>> tags_text(read_tags("0 0 0 -1 -1 -1 -1 2 2 0", _PLACE))
    '4=-1,5=-1,6=-1,7=-1,8=2,9=2'
    """
    if isinstance(given, Mapping):
        given = [f"{card}={n}" for card, n in given.items()]
    items = [str(each) if isinstance(each, Real) else each for each in listed(given)]
    if any("=" in str(each) for each in items):
        items = list(texts(items, place))  # the same text twice is no conflict
    joined = ",".join(text(each, place) for each in items).replace("−", "-").replace("–", "-")
    plain = "=".join(part.strip() for part in joined.split("="))
    entries = re.findall(r"[^\s,;]+", plain)
    if len(entries) > 1 and "=" not in plain:
        return _in_order(entries)
    typed: dict[str, int] = {}
    for entry in entries:
        for name, tag in _entry(entry).items():
            if name in typed:
                raise InputError(f"{name} has two tags. Give each card one.", _PLACE)
            typed[name] = tag
    if not typed:
        raise InputError(f"there are no tags here. {_EXAMPLE}", _PLACE)
    return typed


TAGS = Option(
    "tags",
    read_tags,
    help="The tag of each rank, or card, suit or color; one that is left out counts 0. Or a "
    "plain list of ten tags, from ace to ten.",
    label="Tags",
    metavar="TAGS",
    blank="suggested",
    example="4=-1,8=2,T=1",
    accepts="str | Mapping[Any, Number] | Sequence[int]",
    repeats=True,
)


def _in_order(numbers: Sequence[str]) -> Tags:
    """A plain list, from the ace to the ten or to the king."""
    if len(numbers) not in (TEN + 1, len(RANKS)):
        cause = f"this lists {len(numbers)} tags. List 10 from ace to ten, or 13 from ace to king."
        raise InputError(f"{cause} {_EXAMPLE[:-1]}, to leave some out.", _PLACE)
    numbers = [*numbers, *[numbers[-1]] * (len(RANKS) - len(numbers))]
    return {rank: _tag(x, f"{rank}={x}") for rank, x in zip(RANKS, numbers, strict=True)}


def _entry(entry: str) -> dict[str, int]:
    name, equals, number = entry.partition("=")
    if not (name and equals):
        raise InputError(f"{quote(entry)} is not a card and its tag. {_EXAMPLE}", _PLACE)
    if word := _WORDS.get(name.lower().replace("\ufe0f", "")):
        names: Sequence[str] = [word]
    else:
        card = parse_card(name, _PLACE)
        names = _TENS if card.rank is None else [str(card)]
    return dict.fromkeys(names, _tag(number, entry))


def _tag(number: str, entry: str) -> int:
    if not re.fullmatch(r"[-+]?[0-9]+", number):
        cause = f"the tag in {quote(entry)} is not a whole number."
        raise InputError(f"{cause} Scale the tags until all are, and the trigger too.", _PLACE)
    if len(number) > 20 or abs(int(number)) > MAX_TAG:
        cause = f"the tag in {quote(entry)} passes the limit."
        raise LimitError(f"{cause} Give one from -{MAX_TAG:,} to {MAX_TAG:,}.", _PLACE)
    return int(number)


def tags_by_kind(typed: Tags, cards: Sequence[str]) -> list[int]:
    """A tag for each kind of card that a count tells apart. One that is left out counts 0."""
    if len(cards) > len(RANKS):
        return [_tag_of(typed, card) for card in cards]
    for name in (name for name in typed if len(name) > 1):
        cause = f"{quote(name)} has a suit or a color, and this wager reads neither."
        raise InputError(f"{cause} {_EXAMPLE}", _PLACE)
    pictures = typed.keys() - set(cards)
    if pictures and {typed.get(rank) for rank in _TENS} != {typed[min(pictures)]}:
        raise InputError(
            "this wager reads only values, so tens and pictures share one tag. Give it to T.",
            _PLACE,
        )
    return [typed.get(card, 0) for card in cards]


def _tag_of(typed: Tags, card: str) -> int:
    """A card's own tag comes before its rank's and its suit's, and a suit's before its color's."""
    rank, suit = card[0], _SUIT_OF[card[1]]
    other = suit if suit in typed else _COLORS[suit]
    if card not in typed and rank in typed and typed.get(other, typed[rank]) != typed[rank]:
        cause = f"{card} has two tags, from {rank} and from {other}."
        raise InputError(f'{cause} Give it its own as well, like "{card}=1".', _PLACE)
    return next((typed[name] for name in (card, rank, other) if name in typed), 0)


def tags_text(tags: Tags) -> str:
    """Tags by kind, as briefly as the option takes them.

    >>> tags_text({"A": 0, "4": -1, "8": 2}), tags_text({"9h": 1, "9d": 2, "9c": 1, "9s": 1})
    ('4=-1,8=2', '9=1,9d=2')
    """
    writings = []
    for group_of in (lambda card: card[0], lambda card: _SUIT_OF.get(card[1:], card)):
        entries = []
        for group in dict.fromkeys(map(group_of, tags)):
            own = {card: tag for card, tag in tags.items() if group_of(card) == group}
            usual = max(own.values(), key=list(own.values()).count)
            entries += [f"{group}={usual}"] if usual else []
            entries += [f"{card}={tag}" for card, tag in own.items() if tag != usual]
        writings.append(entries)
    return ",".join(min(writings, key=lambda entries: len("".join(entries))))


def weights_of(kinds: int) -> list[int]:
    """How many of the 13 ranks each kind of card stands for, or 1 each for the 52 cards."""
    return [1] * (kinds - 1) + [max(1, len(RANKS) - kinds + 1)]


def deck_total(tags: Sequence[int]) -> int:
    """What one deck adds to the running count; 0 if the tags are balanced."""
    weights = weights_of(len(tags))
    return 52 // sum(weights) * sum(tag * n for tag, n in zip(tags, weights, strict=True))


def starting_count(tags: Sequence[int], counts: Sequence[int], decks: int | None) -> int | None:
    """The running count once the cards missing from `decks` full decks have been seen.

    Full decks add nothing to balanced tags, so their number need not be known. With other tags it
    must be, unless nothing is missing; if it is not, there is no answer.
    """
    left = sum(tag * count for tag, count in zip(tags, counts, strict=True))
    if decks is None and deck_total(tags):
        is_full = list(counts) == [counts[0] * weight for weight in weights_of(len(counts))]
        return 0 if is_full else None
    return (decks or 0) * deck_total(tags) - left
