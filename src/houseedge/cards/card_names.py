"""A card in the condition language: its four parts, and the names of ranks, suits and colours."""

from collections.abc import Iterable

from houseedge.cards.card import SUITS, Detail
from houseedge.wager import logic
from houseedge.wager.logic import TRUE, Node, fact, number
from houseedge.wager.vocabulary import NUMBER, Gloss, Term

_PARTS = {
    "value": (NUMBER, 0, 9, "0 to 9; tens and pictures are 0"),
    "rank": (NUMBER, 1, 13, "A, 2 to 10, J, Q or K"),
    "suit": ("suit", 0, 3, "hearts, diamonds, clubs or spades"),
    "color": ("color", 0, 1, "red or black"),
}
_NOT_VALUES = {
    spelling: f"a .value is never {spelling}: tens and pictures count 0. "
    f'Compare ".rank" with {spelling}, or ".value" with 0.'
    for spelling in ("10", "J", "Q", "K")
}
_LETTERED = {"ace": 1, "jack": 11, "queen": 12, "king": 13}

RANK_NAMES = {
    rank[0]: Term(
        NUMBER, number(n), spelling=rank[0].upper(), gloss=Gloss(f"the rank {rank}", rank)
    )
    for rank, n in _LETTERED.items()
}
SUIT_WORDS = {
    word: Term(kind, number(n), gloss=Gloss(f"a {kind}", word))
    for kind, words in (("suit", SUITS), ("color", ("red", "black")))
    for n, word in enumerate(words)
}
RANK_HINTS = {"t": "The rank of a ten is 10."} | {
    rank: f"Write {rank[0].upper()}." for rank in _LETTERED
}


def slot_facts(slot: str) -> dict[str, Node]:
    """Each part of the card in this slot."""
    return {part: fact(f"{slot}.{part}", low, high) for part, (_, low, high, _) in _PARTS.items()}


def detail_read(nodes: Iterable[Node]) -> Detail:
    """How closely these nodes read the cards."""
    parts = {name.partition(".")[2] for name in logic.facts_read(nodes)}
    return Detail.SUIT if parts & {"suit", "color"} else Detail("rank" in parts)


def card_name(
    parts: dict[str, Node], english: str, present: Node = TRUE, meaning: str = ""
) -> Term:
    """A name for the card with these parts."""
    fields = {
        part: Term(
            kind,
            parts[part],
            mistakes=_NOT_VALUES if part == "value" else {},
            gloss=Gloss(values, f"the {part} of {{}}"),
        )
        for part, (kind, _, _, values) in _PARTS.items()
    }
    gloss = Gloss(meaning or english, english)
    return Term("card", present=present, fields=fields, identity=("rank", "suit"), gloss=gloss)
