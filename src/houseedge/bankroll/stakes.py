"""One wager at any size of bet, as a random walk between ruin and the goal."""

from fractions import Fraction
from typing import NamedTuple

from houseedge.analysis.analysis import analyze
from houseedge.analysis.bet import Bet
from houseedge.bankroll.plan import Plan
from houseedge.bankroll.walks.walk import Walk
from houseedge.errors import InputError, Place
from houseedge.figures import amount
from houseedge.progress import Progress
from houseedge.wager.pricing import at_bet
from houseedge.wager.settlement import raise_of

_ALMOST_NEVER = Fraction(1, 10**30)


class SizedBet(NamedTuple):
    """A bet of some size."""

    money: Fraction
    cover: Fraction  # the money that it needs: the bet, its fee, and the most odds or raises
    walk: Walk  # it has no barriers


class BetSizes:
    """Prices a wager at any size. Only a cap, chips or a prize in money need a new analysis."""

    def __init__(self, bet: Bet, progress: Progress) -> None:
        self._bet, self._progress = bet, progress
        self.analysis = analyze(bet, progress)

    def of(self, money: Fraction) -> SizedBet:
        """The wager at this size of bet, with the walk that it makes."""
        wager, analysis = self._bet.wager, self.analysis
        has_prize = any(outcome.felt.prize for outcome in wager.outcomes)
        if money != wager.sale.bet and (wager.sale.chip or wager.sale.max_payout or has_prize):
            wager = at_bet(wager, money)
            analysis = analyze(Bet(wager, self._bet.table, money), self._progress)
        staked = money * (1 + wager.fee)
        walk = Walk.of(analysis, staked)
        raises = max(raise_of(row.combination or ()) for row in analysis.outcomes)
        return SizedBet(money, max(staked + money * raises, -walk.steps[0] * walk.unit), walk)

    def largest(self, least: SizedBet, bankroll: Fraction) -> SizedBet:
        """The largest bet that the bankroll covers, in whole chips if any. It must cover `least`.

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


def check_cover(stake: SizedBet, bankroll: Fraction | None) -> None:
    """Refuse a first bet that the bankroll cannot cover."""
    if bankroll is not None and stake.cover > bankroll:
        needs = f" needs {amount(stake.cover)} with its fee, odds or raises, which"
        raise InputError(
            f"a bet of {amount(stake.money)}{needs if stake.cover > stake.money else ''} is "
            f"above the bankroll of {amount(bankroll)}. Bet less, or bring more.",
            Place.option("bet"),
        )


def stopped(stake: SizedBet, plan: Plan) -> Walk:
    """The stake's walk, between the plan's ruin and its goal."""
    _, cover, free = stake
    if plan.bankroll is None:
        return free
    check_cover(stake, plan.bankroll)
    if plan.bets is None and 1 - free.push < _ALMOST_NEVER:
        how = "can never end: the bet always pushes"
        how = how if free.push == 1 else "all but never ends: under 1 bet in 10^30 is decided"
        raise InputError(f"this session {how}.", fix="Give a number of $bets.")
    wanted = None if plan.goal is None else plan.goal - plan.bankroll
    return free.between(plan.bankroll - cover, wanted, plan.bets)
