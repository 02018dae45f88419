"""The names of a deal. The facts are each card's `value`, `rank`, `suit` and `color`."""

from collections.abc import Sequence
from functools import cache

from houseedge.cards.card_names import RANK_HINTS, RANK_NAMES, SUIT_WORDS, card_name, slot_facts
from houseedge.cards.symmetry import ORDER_FREE, copies
from houseedge.figures import series
from houseedge.games.cards.table import MAX_DEAL, slots_of
from houseedge.wager import logic
from houseedge.wager.logic import FALSE, TRUE, Node, number
from houseedge.wager.vocabulary import LIST, Gloss, Term, Vocabulary, number_name, truth_name

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh")
_LOW_TO_HIGH = (*range(1, 14), 1)  # an ace is at either end, but no run goes round the corner


@cache
def vocabulary(deal: int) -> Vocabulary:
    """The names for a deal of so many cards."""
    cards = {
        slot: card_name(slot_facts(slot), f"the {nth} card")
        for slot, nth in zip(slots_of(deal), _ORDINALS, strict=False)
    }
    poker = _poker_names(list(cards.values()))
    dealt = f'With "deal = {deal}", the deal has only {series(list(cards))}.'
    return Vocabulary(
        "cards",
        {
            "cards": Term(LIST, items=(*cards.values(),), gloss=Gloss("all dealt", "the cards")),
            **cards,
            **poker,
            **RANK_NAMES,
        },
        words=SUIT_WORDS,
        functions=ORDER_FREE,
        later=frozenset(poker),
        hints={
            **RANK_HINTS,
            **{f"c{n}": dealt for n in range(MAX_DEAL + 3)},
            "pair": "Write of_a_kind == 2, or c1.rank == c2.rank.",
            **dict.fromkeys(("triple", "trips", "three_of_a_kind"), "Write of_a_kind == 3."),
            **dict.fromkeys(("quads", "four_of_a_kind"), "Write of_a_kind == 4."),
            "two_pair": "Write pairs == 2.",
            "full_house": "Write of_a_kind == 3 and pairs == 2.",
            "suited": "Write flush.",
            "total": "Write sum(c.value for c in cards).",
            **dict.fromkeys(("times", "streak", "first"), "One deal settles a cards wager."),
        },
    )


def _poker_names(cards: Sequence[Term]) -> dict[str, Term]:
    ranks, suits = ([card.fields[part] for card in cards] for part in ("rank", "suit"))
    of_its_rank, size = copies(ranks), number(len(cards))
    of_a_suit = logic.greatest(*copies(suits))
    in_a_row = _longest_run([rank.node for rank in ranks])
    by_suit = [
        [
            logic.multiply(rank.node, logic.equal(suit.node, number(n)))
            for rank, suit in zip(ranks, suits, strict=True)
        ]
        for n in range(4)
    ]
    # A rank that is held k times is met in k of the cards.
    held = [
        logic.divide(logic.add(*(logic.equal(each, number(k)) for each in of_its_rank)), number(k))
        for k in range(2, len(cards) + 1)
    ]
    return {
        "of_a_kind": number_name(logic.greatest(*of_its_rank), "the most cards of one rank"),
        "pairs": number_name(logic.add(*held), "the number of ranks held twice or more"),
        "of_a_suit": number_name(of_a_suit, "the most cards of one suit"),
        "in_a_row": number_name(in_a_row, "the length of the longest run of ranks"),
        "suited_in_a_row": number_name(
            logic.greatest(*map(_longest_run, by_suit)), "the length of the longest run in one suit"
        ),
        "flush": truth_name(
            logic.equal(of_a_suit, size),
            "all the cards have one suit",
            "the cards make a flush",
            "the cards make no flush",
        ),
        "straight": truth_name(
            logic.equal(in_a_row, size),
            "all the ranks are in a row; an ace is high or low",
            "the cards make a straight",
            "the cards make no straight",
        ),
    }


def _longest_run(ranks: Sequence[Node]) -> Node:
    """The most ranks in a row among these, where 0 is no card."""
    runs = [FALSE]
    for rank in _LOW_TO_HIGH:
        is_held = logic.any_of(*(logic.equal(each, number(rank)) for each in ranks))
        runs.append(logic.multiply(is_held, logic.add(runs[-1], TRUE)))
    return logic.least(logic.greatest(*runs), number(len(ranks)))
