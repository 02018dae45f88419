"""The menus that spell a cards condition, and the wager that a newcomer starts from."""

from houseedge.games.cards.table import slots_of
from houseedge.games.cards.vocabulary import vocabulary
from houseedge.games.phrases import (
    Menus,
    Phrases,
    Verbs,
    card_counts,
    card_verbs,
    number_verbs,
    truth_verbs,
)
from houseedge.games.tally import Keys

# Each poker hand, with the fewest cards that can make it.
_HANDS = (
    (2, "a pair or better, by rank", "of_a_kind >= 2"),
    (4, "two pairs", "pairs >= 2"),
    (3, "three of a kind", "of_a_kind == 3"),
    (2, "a straight", "straight"),
    (2, "a flush", "flush"),
    (5, "a full house", "(of_a_kind == 3 and pairs >= 2)"),
    (4, "four of a kind", "of_a_kind == 4"),
    (2, "a straight flush", "(straight and flush)"),
    (2, "one colour", "distinct(c.color for c in cards) == 1"),
)
_COMPARISONS = {"ranks above": ">", "ranks below": "<", "has the rank of": "=="}

_PAIR = """\
deal = 2
decks = 6

[[outcome]]
when = "c1.rank == c2.rank"
pays = "11 to 1"
"""


def _menus(keys: Keys) -> Menus:
    deal = keys.get("deal", 2)
    cards = {card: vocabulary(deal).names[card].gloss.english for card in slots_of(deal)}
    each = {name.capitalize(): _one_card(card, cards) for card, name in cards.items()}
    if deal == 1:
        return {"Each card": each}
    hands = {name: code for fewest, name, code in _HANDS if deal >= fewest}
    sizes = range(1, deal + 1)
    return {
        "The deal": {
            "The cards": truth_verbs(hands, "make", "do not make"),
            "The most cards of one rank": number_verbs("of_a_kind", sizes),
            "The most cards of one suit": number_verbs("of_a_suit", sizes),
            "The longest run of ranks": number_verbs("in_a_row", sizes),
        },
        "Each card": each,
        "Among all the cards": card_counts(deal),
    }


def _one_card(card: str, cards: dict[str, str]) -> Verbs:
    """What it is, and how it stands to each other card. An ace is the lowest rank."""
    others = {name: other for other, name in cards.items() if other != card}
    against = {
        verb: {name: f"{card}.rank {sign} {other}.rank" for name, other in others.items()}
        for verb, sign in _COMPARISONS.items()
    }
    against["has the suit of"] = {name: f"{card}.suit == {c}.suit" for name, c in others.items()}
    return card_verbs(card) | (against if others else {})


PHRASES = Phrases(
    _menus,
    {
        "condition": "c1.rank == A",
        "given": "c1.color == red",
        "before": "c1.rank == K",
        "sees": "c1.rank",
        "replay": "c1.rank == A; c1.rank == K",
    },
    _PAIR,
)
