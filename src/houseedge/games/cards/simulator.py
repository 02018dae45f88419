"""Cards dealt from the top of a freshly shuffled shoe."""

import numpy as np

from houseedge.games.cards.table import CardsTable
from houseedge.games.simulation.cards import CARD_WORDS, NO_CARD, card_reading, cards_of, fill
from houseedge.games.simulation.judge import Evaluated, Names
from houseedge.games.simulation.record import Array
from houseedge.games.simulation.simulator import Random, Round, Simulator


class CardsSimulator(Simulator[CardsTable]):
    def _round(self, before: Array, number: int, random: Random) -> Round:
        shoe, gaps = self._table.shoe, np.full((self._table.deal, before.shape[1]), NO_CARD)
        dealt = cards_of(shoe)[fill(gaps, 0, shoe, random)]
        cards = {f"c{n}": card_reading(card) for n, card in enumerate(dealt, 1)}
        names = {**CARD_WORDS, **cards, "cards": Evaluated(items=[*cards.values()])}
        return Round(dealt, {**names, **_poker_names(dealt)}, before)


def _poker_names(dealt: Array) -> Names:
    held = np.zeros((14, 4, dealt.shape[1]), np.int8)  # by rank, suit and bet
    for card in dealt:
        held[card // 4, card % 4, np.arange(len(card))] += 1
    by_rank, of_a_suit = held.sum(axis=1), held.sum(axis=0).max(axis=0)
    in_a_row = _longest_run(by_rank > 0)
    values = {
        "of_a_kind": by_rank.max(axis=0),
        "pairs": (by_rank >= 2).sum(axis=0),
        "of_a_suit": of_a_suit,
        "in_a_row": in_a_row,
        "suited_in_a_row": _longest_run(held > 0).max(axis=0),
        "flush": of_a_suit == len(dealt),
        "straight": in_a_row == len(dealt),
    }
    return {name: Evaluated(value) for name, value in values.items()}


def _longest_run(is_held: Array) -> Array:
    """Along the ranks, with the ace at both ends."""
    longest = run = np.zeros(is_held.shape[1:], np.int8)
    for rank in (*range(1, 14), 1):
        run = (run + 1) * is_held[rank]
        longest = np.maximum(longest, run)
    return longest
