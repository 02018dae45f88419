"""What each patron's bets were worth on the shoes that he played, and whether they followed."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from houseedge.approximate import Estimate
from houseedge.bankroll.walks.distribution import Floats
from houseedge.cards.card import Detail
from houseedge.games.recorded import RecordedRounds
from houseedge.progress import Progress
from houseedge.surveillance.following import EdgeMoves
from houseedge.surveillance.logged_bets import BetLog
from houseedge.surveillance.pricing import price, unseen_cards
from houseedge.surveillance.together import RoundBets
from houseedge.wager.arrays import Array

_ROUNDING = 1e-11  # of a price, as a share of the stake; an allowance


class WagerSkill(NamedTuple):
    """A patron's priced bets on one wager."""

    name: str
    hands: int  # that were priced, in the shoes that he played
    bets: int
    action: float
    edge: float  # the player's, on a full shoe
    gain: float  # what the shoes added to the expected result
    p_value: Estimate | None  # None if the bets never vary


class BetsOnShoes(NamedTuple):
    """For a chart: the hands of a patron's shoes, with a wager's edge and his bets on it."""

    shoes: Array
    edges: Floats
    amounts: Floats


class PatronSkill(NamedTuple):
    """What the shoes say of one patron. With no hand priced, they say nothing."""

    hands: int
    bets: int  # that were priced
    expected_result: Estimate | None  # a bet that is not priced counts as on a full shoe
    counting: Estimate | None  # it allows for the number of wagers that were tested
    wagers: Sequence[WagerSkill]  # the one whose bets follow the shoe best is first
    first: BetsOnShoes | None  # of that wager
    untested: Sequence[str] = ()  # the wagers on which none of his bets was priced


class ShoeStudy:
    """Prices every wager on every hand, once for all the patrons."""

    def __init__(
        self,
        log: BetLog,
        bets: RoundBets,
        rounds: RecordedRounds | None,
        nets: Sequence[Array],
        progress: Progress,
    ) -> None:
        self._log, self._bets = log, bets
        self._shoes = shoes = np.array([each.shoe for each in log.parsed.rounds], np.intp)
        known = unseen_cards(log, rounds, Detail.VALUE).rounds
        self._hands = np.bincount(shoes[known], minlength=len(log.parsed.shoes)).astype(np.int64)
        self._priced, self.unpriced = price(log, bets, rounds, progress) if len(known) else ([], [])
        self._money = np.array([float(size.money) for size in log.sizes])[log.size] * log.made
        self._means = np.array(bets.means, np.float64)[log.size] * log.made
        self._gains, self._places = np.zeros(len(log.line)), np.full(len(log.line), -1, np.intp)
        self._moves = []
        for each in self._priced:
            assert rounds  # which gave the prices
            analysis, won = bets.analyses[each.wager], nets[each.wager][each.rounds]
            results = 3 * rounds.outcomes[each.rounds].astype(np.intp) + (won > 0) + (won >= 0)
            surprises = np.nan_to_num(won + float(analysis.house_edge))
            surprises /= float(analysis.variance or 1)
            hands = each.returns, each.unseen, shoes[each.rounds], results, surprises
            self._moves.append(EdgeMoves(*hands))
            places = np.zeros(len(shoes), np.intp)
            places[each.rounds] = np.arange(len(each.rounds))
            self._gains[each.entries] = each.gains
            self._places[each.entries] = places[log.round[each.entries]]
        self._watched = defaultdict(list)
        for patron, shoe in log.parsed.watched:
            self._watched[patron].append(shoe)

    def skill(self, patron: int, entries: Array, on_full_shoe: Fraction) -> PatronSkill:
        """A patron plays the shoes in which he is named, and every shoe of a log of his own."""
        log, played = self._log, np.full(len(self._hands), len(self._log.parsed.patrons) == 1)
        played[self._shoes[log.round[entries]]] = played[self._watched[patron]] = True
        tested = []
        for priced, moves in zip(self._priced, self._moves, strict=True):
            own = entries[(log.wager[entries] == priced.wager) & (self._places[entries] >= 0)]
            if len(own):
                hands = np.flatnonzero(played[moves.shoes])
                places = np.searchsorted(hands, self._places[own])
                amounts = np.bincount(places, self._money[own], len(hands)).astype(np.float64)
                analysis = self._bets.analyses[priced.wager]
                action = float(amounts.sum())
                found = WagerSkill(
                    analysis.wager,
                    len(hands),
                    int(log.made[own].sum()),
                    action,
                    float(self._means[own].sum()) / action,
                    float(self._gains[own].sum()),
                    moves.p_value(hands, amounts),
                )
                tested.append(
                    (found, BetsOnShoes(moves.shoes[hands], priced.returns[hands], amounts))
                )
        if not tested:
            return PatronSkill(0, 0, None, None, (), None)
        tested.sort(key=lambda each: (each[0].p_value or 2, -each[0].action))
        wagers = [found for found, _ in tested]
        p_values = [each.p_value for each in wagers if each.p_value is not None]
        p = min(1.0, len(p_values) * p_values[0]) if p_values else 1.0
        worth = float(on_full_shoe) + sum(each.gain for each in wagers)
        bet_on, priced_on = log.wager[entries], log.wager[entries[self._places[entries] >= 0]]
        return PatronSkill(
            int(self._hands[played].sum()),
            sum(each.bets for each in wagers),
            Estimate(worth, _ROUNDING * (abs(worth) + sum(each.action for each in wagers))),
            Estimate(p, min(p, 1 - p) / 2),
            wagers,
            tested[0][1],
            [
                self._bets.analyses[n].wager
                for n in sorted({*bet_on.tolist()} - {*priced_on.tolist()})
            ],
        )
