"""One wager at any size of bet."""

from fractions import Fraction
from typing import NamedTuple

from houseedge.analysis.analysis import analyze
from houseedge.analysis.bet import Bet
from houseedge.bankroll.walks.walk import Walk
from houseedge.progress import Progress
from houseedge.wager.pricing import at_bet


class Stake(NamedTuple):
    """A bet of some size."""

    money: Fraction
    cover: Fraction  # what it needs: the bet, its fee and the largest odds
    walk: Walk  # with nothing to stop it


class Stakes:
    """Only a cap, chips or a prize in money make what one unit wins depend on the size."""

    def __init__(self, bet: Bet, progress: Progress) -> None:
        self._bet, self._progress = bet, progress
        self.analysis = analyze(bet, progress)

    def of(self, money: Fraction) -> Stake:
        """A bet of this much."""
        wager, analysis = self._bet.wager, self.analysis
        has_prize = any(outcome.felt.prize for outcome in wager.outcomes)
        if money != wager.sale.bet and (wager.sale.chip or wager.sale.max_payout or has_prize):
            wager = at_bet(wager, money)
            analysis = analyze(Bet(wager, self._bet.table, money), self._progress)
        staked = money * (1 + wager.fee)
        walk = Walk.of(analysis, staked)
        return Stake(money, max(staked, -walk.steps[0] * walk.unit), walk)
