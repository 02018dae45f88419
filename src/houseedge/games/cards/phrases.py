"""The menus that spell a cards condition, and the wager that a newcomer starts from."""

import re
from collections.abc import Sequence

from houseedge.games.cards.steps.model import Steps
from houseedge.games.cards.table import slots_of, steps_of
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
_RAISE_OR_FOLD = """\
decks = 6

[[step]]
deal = { player = 1, dealer = 1 }

[[step]]
choose = { fold = 0, raise = 1 }
sees = ["player"]

[[outcome]]
when = "raise and player[0].high > dealer[0].high"
pays = "9 to 10"
"""


def _menus(keys: Keys) -> Menus:
    if steps := steps_of(keys):
        return _step_menus(steps)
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


def _step_menus(steps: Steps) -> Menus:
    """Each hand as a whole, by its totals and by its end cards; and each choice."""
    menus: dict[str, dict[str, Verbs]] = {}
    for hand in steps.hands:
        others = [each for each in steps.hands if each != hand]
        makes = {
            name: re.sub(r"\b(of_a_kind|pairs|straight|flush)\b", rf"{hand}.\1", code)
            for _, name, code in _HANDS
        }
        makes["one colour"] = f"distinct(c.color for c in {hand}) == 1"
        whole = truth_verbs(makes, "makes", "does not make")
        own = {f"{hand}'s hand": whole | _against(hand, others, ".poker")}
        for kind, totals in (("baccarat", range(10)), ("blackjack", range(2, 27))):
            part = f".{kind}_total"
            verbs = number_verbs(hand + part, totals) | _against(hand, others, part)
            own[f"{hand}'s {kind} total"] = verbs
        for end, position in (("first", "[0]"), ("last", "[-1]")):
            verbs = card_verbs(hand + position) | _against(hand, others, f"{position}.high")
            own[f"{hand}'s {end} card"] = verbs
        own[f"{hand}'s number of cards"] = number_verbs(f"len({hand})", range(13))
        menus[f"The hand {hand}"] = own
    if choices := {name: name for step in steps.choices for name, _ in step.choose}:
        menus["The choices"] = {"The bettor": truth_verbs(choices, "chooses", "does not choose")}
    return menus


def _against(hand: str, others: Sequence[str], part: str) -> Verbs:
    """How this part of a hand stands to the same part of each other hand."""
    return {
        verb: {f"{other}'s": f"{hand}{part} {sign} {other}{part}" for other in others}
        for verb, sign in (("beats", ">"), ("loses to", "<"), ("ties with", "=="))
        if others
    }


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
    _RAISE_OR_FOLD,
    steps_replace="deal",
)
