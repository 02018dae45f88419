"""One wager at any size of bet."""

from fractions import Fraction
from typing import NamedTuple

from houseedge.analysis.analysis import analyze
from houseedge.analysis.bet import Bet
from houseedge.bankroll.walks.walk import Walk
from houseedge.progress import Progress
from houseedge.wager.pricing import at_bet


class SizedBet(NamedTuple):
    """A bet of some size."""

    money: Fraction
    cover: Fraction  # what it needs: the bet, its fee and the largest odds
    walk: Walk  # with nothing to stop it


class BetSizes:
    """Only a cap, chips or a prize in money make what one unit wins depend on the size."""

    def __init__(self, bet: Bet, progress: Progress) -> None:
        self._bet, self._progress = bet, progress
        self.analysis = analyze(bet, progress)

    def of(self, money: Fraction) -> SizedBet:
        """A bet of this much."""
        wager, analysis = self._bet.wager, self.analysis
        has_prize = any(outcome.felt.prize for outcome in wager.outcomes)
        if money != wager.sale.bet and (wager.sale.chip or wager.sale.max_payout or has_prize):
            wager = at_bet(wager, money)
            analysis = analyze(Bet(wager, self._bet.table, money), self._progress)
        staked = money * (1 + wager.fee)
        walk = Walk.of(analysis, staked)
        return SizedBet(money, max(staked, -walk.steps[0] * walk.unit), walk)

    def largest(self, least: SizedBet, bankroll: Fraction) -> SizedBet:
        """The largest bet that the bankroll covers, given one that it does; in whole chips, if any.

        It is priced afresh, because a cap, a prize and a rounded fee do not grow with the bet.
        """
        wager, chip = self._bet.wager, self._bet.wager.sale.chip
        if wager.jackpot:
            return least
        if not chip:
            return self.of(least.money * bankroll / least.cover)
        low, high = 0, bankroll // chip  # by bisection, the most chips that are covered
        while low < high:
            middle = (low + high + 1) // 2
            is_covered = self.of(middle * chip).cover <= bankroll
            low, high = (middle, high) if is_covered else (low, middle - 1)
        return self.of(low * chip) if low * chip > least.money else least
