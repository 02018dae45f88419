"""The options that set a shoe, for any game that is dealt from one."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar

from houseedge.amounts import parse_whole
from houseedge.cards.card import Card, parse_card, parse_cards
from houseedge.cards.shoe import MAX_CARDS, MAX_DECKS, Shoe
from houseedge.errors import InputError, Place
from houseedge.figures import counted
from houseedge.options import Option, Values, listed, upload, words

_Each = TypeVar("_Each")
_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven")


def read_decks(typed: object, place: Place) -> list[int | None]:
    """One number or a list of them, with None for the infinite shoe."""
    numbers: list[object] = []
    for each in dict.fromkeys(map(str, listed(typed))):
        numbers += [each] if each.strip() == f"{MAX_DECKS:,}" else words(each) or [""]
    return [
        None if str(n).lower() in ("inf", "infinite", "∞") else parse_whole(n, place, 1, MAX_DECKS)
        for n in numbers or [""]
    ]


def _shoe(typed: object, place: Place) -> Shoe:
    if not isinstance(typed, Mapping):
        from houseedge.cards.shoe_file import parse_shoe

        return parse_shoe(*upload(typed, place))
    counts: Counter[Card] = Counter()
    for name, count in typed.items():
        if (card := parse_card(str(name), place)) in counts:
            raise InputError(f"the card {card} is listed twice. Give each once.", place)
        counts[card] = parse_whole(count, place, 0, MAX_CARDS)
    return Shoe.holding(counts, f"a shoe of {counts.total():,} cards", place)


def read_cards(typed: object, place: Place) -> list[Card]:
    """Reads single cards, in text or in a list."""
    return parse_cards(" ".join(map(str, listed(typed))), place)


DECKS = Option(
    "decks",
    read_decks,
    help="decks in the shoe; analyze takes a list.",
    label="Decks",
    metavar="N|inf",
    accepts="int | Literal['inf']",
    choices={str(n): str(n) for n in (1, 2, 4, 6, 8, 10, 12)} | {"inf": "Infinite"},
    repeats=True,
)
SHOE = Option(
    "shoe",
    _shoe,
    help="a table of card and count (.csv or .xlsx).",
    label="Shoe file",
    metavar="FILE",
    file="shoe",
)
REMOVE = Option(
    "remove",
    read_cards,
    help="cards already out.",
    label="Cards removed",
    metavar="CARDS",
    blank="none",
    example="5 5 K Qh",
    accepts="str | int",
    repeats=True,
)


def shoes(values: Values, decks: int | None, least: int, out: Iterable[Card] = ()) -> list[Shoe]:
    """A shoe for each number of decks asked for, or of these decks, less the cards that are out.

    Each must keep the `least` cards that a round can need.
    """
    if SHOE.is_given(values) and DECKS.is_given(values):
        raise InputError("a shoe file sets the cards already. Leave one out.", DECKS.place)
    own, need = SHOE.value(values), _NUMBERS[least]
    if own and own.size < least:
        cause = f"the shoe has {counted(own.size, 'card')}, and a hand can need {need}."
        raise InputError(f"{cause} Add more.", SHOE.place)
    full = [own] if own else [Shoe.of(n) for n in DECKS.value(values) or [decks]]
    removed = [*(REMOVE.value(values) or ()), *out]
    place = REMOVE.place if REMOVE.is_given(values) else None
    left = [shoe.without(removed, place) for shoe in full]
    if (short := least - min(shoe.size for shoe in left)) > 0:
        cause = f"removing {removed[-short]} leaves fewer than {need} cards, and a hand can need"
        raise InputError(f"{cause} {need}. Remove fewer.", place)
    return left


def only(found: Sequence[_Each], place: Place = DECKS.place) -> _Each:
    """The one table or number of decks, where several cannot be compared."""
    if len(found) > 1:
        raise InputError("this is for one shoe. Give one number.", place)
    return found[0]
