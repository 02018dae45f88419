"""The baccarat names, in terms of the facts that the engine supplies.

The facts are each side's `total`, `initial` and `drew`, and each slot's `value`, `rank`, `suit`
and `color`. The slots are the first six cards out of the shoe, whoever gets them.
"""

from collections.abc import Sequence
from dataclasses import replace

from houseedge.cards.card_names import RANK_HINTS, RANK_NAMES, SUIT_WORDS, card_name, slot_facts
from houseedge.cards.card_names import detail_read as detail_read
from houseedge.cards.symmetry import can_swap
from houseedge.games.baccarat.rules import NATURAL
from houseedge.markov.vocabulary import count_of_rounds, counters
from houseedge.wager import logic
from houseedge.wager.logic import TRUE, Node, fact, number
from houseedge.wager.vocabulary import (
    LIST,
    Gloss,
    Term,
    Vocabulary,
    number_name,
    truth_name,
)

SLOTS = ("p1", "p2", "b1", "b2", "card5", "card6")
PLAYER_DREW, BANKER_DREW = fact("player.drew"), fact("banker.drew")
TOTALS = fact("player.total", 0, 9), fact("banker.total", 0, 9)
INITIAL_BY_CARDS = {
    fact(f"{side}.initial", 0, 9): logic.remainder(
        logic.add(*(slot_facts(slot)["value"] for slot in slots)), number(10)
    )
    for side, slots in (("player", SLOTS[:2]), ("banker", SLOTS[2:4]))
}
CARD_NAMES = {
    f"{side[0].lower()}{n}": f"{side}'s {nth} card"
    for side in ("Player", "Banker")
    for n, nth in enumerate(("first", "second", "third"), 1)
}


def given_draws(questions: Sequence[Node], draws: tuple[bool, bool]) -> tuple[Node, ...]:
    """The questions once it is known whether Player and Banker drew."""
    known = {PLAYER_DREW: number(int(draws[0])), BANKER_DREW: number(int(draws[1]))}
    return logic.substitute(questions, known)


def unordered_sides(questions: tuple[Node, ...]) -> tuple[bool, bool]:
    """Whether swapping Player's first two cards, or Banker's, leaves the questions as they are."""

    player, banker = (
        can_swap(questions, slot_facts(first).values(), slot_facts(second).values())
        for first, second in (("p1", "p2"), ("b1", "b2"))
    )
    return player, banker


def _hand(side: str, other: str, cards: tuple[Term, ...]) -> Term:
    total, initial = fact(f"{side}.total", 0, 9), fact(f"{side}.initial", 0, 9)
    fields = {
        "total": number_name(total, "final total, 0 to 9", "{}'s final total"),
        "initial": number_name(initial, "total of the first two cards", "{}'s two-card total"),
        "drew": truth_name(
            cards[2].present, "took a third card", "{} draws a third card", "{} draws no third card"
        ),
        "natural": truth_name(
            logic.at_most(number(NATURAL), initial),
            "first two cards total 8 or 9",
            "{} has a natural",
            "{} has no natural",
        ),
        "wins": truth_name(
            logic.below(fact(f"{other}.total", 0, 9), total),
            "has the higher total",
            "{} wins",
            "{} does not win",
        ),
        "pair": truth_name(
            logic.equal(*(card.fields["rank"].node for card in cards[:2])),
            "first two cards share a rank",
            "{} opens with a pair",
            "{} does not open with a pair",
        ),
        "cards": Term(
            LIST, items=cards, gloss=Gloss("the hand's two or three cards", "{}'s cards")
        ),
    }
    return Term("hand", fields=fields, gloss=Gloss(f"{side.title()}'s hand", side.title()))


def _names() -> dict[str, Term]:
    cards = {slot: card_name(slot_facts(slot), CARD_NAMES[slot]) for slot in SLOTS[:4]}
    for slot, nth in (("card5", "fifth"), ("card6", "sixth")):
        english = f"the {nth} card out"
        cards[slot] = card_name(
            slot_facts(slot), english, TRUE, f"{english} of the shoe, used or not"
        )
    fifth, sixth = slot_facts("card5"), slot_facts("card6")
    cards["p3"] = card_name(fifth, CARD_NAMES["p3"], PLAYER_DREW)
    next_card = {part: logic.choose(PLAYER_DREW, sixth[part], fifth[part]) for part in fifth}
    cards["b3"] = card_name(next_card, CARD_NAMES["b3"], BANKER_DREW)
    player = _hand("player", "banker", tuple(cards[name] for name in ("p1", "p2", "p3")))
    banker = _hand("banker", "player", tuple(cards[name] for name in ("b1", "b2", "b3")))
    dealt = tuple(cards[name] for name in ("p1", "p2", "b1", "b2", "p3", "b3"))
    return {
        "player": player,
        "banker": banker,
        "tie": truth_name(
            logic.equal(*TOTALS), "the totals are equal", "the hands tie", "the hands do not tie"
        ),
        "margin": number_name(
            logic.absolute(logic.subtract(*TOTALS)),
            "the difference between the totals",
            "the margin between the totals",
        ),
        "cards": Term(
            LIST, items=dealt, gloss=Gloss("all four to six cards dealt", "the cards dealt")
        ),
        **cards,
        **RANK_NAMES,
    }


_COUNTING = frozenset({"hands", *counters("hand")})

VOCABULARY = Vocabulary(
    "baccarat",
    _names(),
    words=SUIT_WORDS,
    hints={
        **RANK_HINTS,
        **dict.fromkeys(_COUNTING, 'It is for a wager that spans several hands (spans = "hands").'),
        **{
            part: f'Say whose: "player.{part}" or "banker.{part}".'
            for part in ("total", "initial", "drew", "natural", "wins", "pair")
        },
    },
)

# A card that one hand leaves unused is the next hand's first, so it has no name of its own there.
_UNUSED = dict.fromkeys(
    SLOTS[4:], "Over several hands, only cards that are used have names: p3, b3."
)
SPANNING = replace(
    VOCABULARY,
    names={
        **{name: term for name, term in VOCABULARY.names.items() if name not in _UNUSED},
        **count_of_rounds("hand"),
    },
    functions=counters("hand"),
    hints={name: hint for name, hint in VOCABULARY.hints.items() if name not in _COUNTING}
    | _UNUSED,
    later=_COUNTING,
)
