"""Baccarat dealt with real cards: each bet starts on a freshly shuffled shoe."""

import numpy as np

from houseedge.errors import LimitError
from houseedge.games.baccarat.rules import NATURAL, DrawingRules
from houseedge.games.baccarat.table import BaccaratTable
from houseedge.games.simulation.cards import CARD_WORDS, NO_CARD, card_reading, cards_of, fill
from houseedge.games.simulation.judge import Evaluated, Names
from houseedge.games.simulation.record import Array
from houseedge.games.simulation.simulator import Random, SimulatedRound, Simulator


class BaccaratSimulator(Simulator[BaccaratTable]):
    """Between hands the table remembers the cards that are out, and then the next two, if seen."""

    @property
    def stays_up(self) -> bool:
        return self._table.spans

    def _start(self, bets: int, random: Random) -> Array:
        return np.full((2, bets), NO_CARD, np.int32)

    def _round(self, before: Array, number: int, random: Random) -> SimulatedRound:
        shoe, bets = self._table.shoe, before.shape[1]
        if ((before[:-2] != NO_CARD).sum(axis=0) > shoe.size - 6).any():
            raise LimitError("some of its bets outlast the shoe.", self._wager.place)
        places = np.vstack([before, np.full((4, bets), NO_CARD, np.int32)])
        places = fill(places, len(before) - 2, shoe, random)
        cards = cards_of(shoe)[places[-6:]]
        names = {**_names(cards, self._table.rules), "hands": Evaluated(number)}
        if not self.stays_up or self._table.is_independent:
            return SimulatedRound(cards, names, self._start(bets, random))
        draws = names["p3"].present.astype(int) + names["b3"].present
        fifth, sixth = places[-2:]
        used = np.where([draws > 0, draws > 1], [fifth, sixth], NO_CARD)
        spare = np.choose(draws, [fifth, sixth, NO_CARD]), np.where(draws, NO_CARD, sixth)
        return SimulatedRound(cards, names, np.vstack([places[:-2], used, *spare]))


def _names(cards: Array, rules: DrawingRules) -> Names:
    ranks = cards // 4
    values = ranks * (ranks < 10)
    initials = (values[0] + values[1]) % 10, (values[2] + values[3]) % 10
    no_natural = (initials[0] < NATURAL) & (initials[1] < NATURAL)
    player_drew = no_natural & np.isin(initials[0], list(rules.player_draws))
    against = np.zeros((10, 10), bool)
    for total, thirds in enumerate(rules.banker_draws_against):
        against[total, list(thirds)] = True
    alone = np.isin(initials[1], list(rules.banker_draws))
    banker_drew = no_natural & np.where(player_drew, against[initials[1], values[4]], alone)

    p1, p2, b1, b2, card5, card6 = map(card_reading, cards)
    p3 = card_reading(cards[4], player_drew)
    b3 = card_reading(np.where(player_drew, cards[5], cards[4]), banker_drew)
    hands = (p1, p2, p3), (b1, b2, b3)
    totals = [sum(card.parts["value"].value * card.present for card in hand) % 10 for hand in hands]
    names = dict(CARD_WORDS)
    for n, (side, hand) in enumerate(zip(("player", "banker"), hands, strict=True)):
        parts = {
            "total": Evaluated(totals[n]),
            "initial": Evaluated(initials[n]),
            "drew": Evaluated(hand[2].present),
            "natural": Evaluated(initials[n] >= NATURAL),
            "wins": Evaluated(totals[n] > totals[1 - n]),
            "pair": Evaluated(ranks[2 * n] == ranks[2 * n + 1]),
            "cards": Evaluated(items=hand),
        }
        names[side] = Evaluated(parts=parts)
        names |= {f"{side[0]}{place}": card for place, card in enumerate(hand, 1)}
    return names | {
        "card5": card5,
        "card6": card6,
        "cards": Evaluated(items=(p1, p2, b1, b2, p3, b3)),
        "tie": Evaluated(totals[0] == totals[1]),
        "margin": Evaluated(abs(totals[0] - totals[1])),
    }
