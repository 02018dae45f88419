"""Figures with their errors, from the means of what a shoe gives."""

from collections.abc import Callable
from dataclasses import dataclass
from math import sqrt
from typing import Any, NamedTuple

import numpy as np

from houseedge.approximate import Estimate
from houseedge.counting.attack import Attack, stake_of
from houseedge.wager.arrays import Array


class PerShoe(NamedTuple):
    """What one way of betting gets from a shoe."""

    hands: Any
    bets: Any  # the hands that were bet
    staked: Any  # units on the counted wagers
    win: Any
    result: Any  # as dealt, where `win` may be the sum of the exact edges
    square: Any  # of that


class Means(NamedTuple):
    """The means of `PerShoe`, and the covariance of their errors."""

    of: PerShoe
    covariance: Array
    simulated: bool = False

    @staticmethod
    def over_shoes(products: Array) -> "Means":
        """The sample means and their covariance, from the sums over shoes of the products of 1 and
        the figures, two at a time.

        Hands in one shoe are not independent, but shoes are.
        """
        shoes, means = products[0, 0], products[0, 1:] / products[0, 0]
        scatter = products[1:, 1:] / shoes - np.outer(means, means)
        return Means(PerShoe(*means.tolist()), scatter / (shoes - 1), simulated=True)

    def estimate(self, figure: Callable[[PerShoe], Any]) -> Estimate:
        """Estimates a function of the means by the delta method.

        A complex step in each mean gives the slope.
        """
        steps = np.array(self.of)[:, None] + 1e-100j * np.eye(len(self.of))
        slopes = np.imag(figure(PerShoe(*steps))) * 1e100
        error = sqrt(max(0, slopes @ self.covariance @ slopes))
        return Estimate(figure(self.of), error, self.simulated)


@dataclass(frozen=True, slots=True)
class Winnings:
    """What one way of betting wins, in shoes that are dealt to one cut card."""

    cut: int
    hands: float  # a shoe
    bets: float
    bet_frequency: Estimate
    advantage: Estimate | None  # the player's, on each unit bet; None if there were no bets
    units_per_shoe: Estimate
    units_per_100_hands: Estimate


def winnings_of(means: Means, cut: int) -> Winnings:
    """The figures that follow from these means."""
    return Winnings(
        cut,
        means.of.hands,
        means.of.bets,
        means.estimate(lambda x: x.bets / x.hands),
        means.estimate(lambda x: x.win / x.staked) if means.of.staked else None,
        means.estimate(lambda x: x.win),
        means.estimate(lambda x: 100 * x.win / x.hands),
    )


class Risk(NamedTuple):
    """The counter's risk, for each hand dealt.

    A figure that needs a win, or a bankroll, may be None.
    """

    win_per_hand: Estimate
    standard_deviation: Estimate
    n0: Estimate | None  # the hands until the mean win is one standard deviation
    score: Estimate | None  # the win per 100 hands, with 10,000 and bets of the best size for it
    risk_of_ruin: Estimate | None  # in endless play, as for a Brownian motion with that drift


def risk_of(means: Means, attack: Attack) -> Risk:
    """The risk that follows from these means."""

    def variance(shoe: PerShoe) -> Any:
        return shoe.square - shoe.result**2

    win, none = means.estimate(lambda x: x.win / x.hands), Estimate(0, 0, means.simulated)
    varies, wins = variance(means.of) > 1e-12 * means.of.square, means.of.win > 0
    deviation = means.estimate(lambda x: np.sqrt(variance(x) / x.hands)) if varies else none
    bankroll = float((attack.bankroll or 0) / stake_of(attack.first.bet))
    can_lose = attack.main or any(min(x.countable.nets()) < 0 for x in attack.targets)
    if not (varies and wins and can_lose):
        ruin = Estimate(float(not wins and (varies or means.of.win < 0)), 0, means.simulated)
        return Risk(win, deviation, None, None, ruin if bankroll else None)
    return Risk(
        win,
        deviation,
        means.estimate(lambda x: variance(x) * x.hands / x.win**2),
        means.estimate(lambda x: 10**6 * x.win**2 / (variance(x) * x.hands)),
        means.estimate(lambda x: np.exp(-2 * bankroll * x.win / variance(x))) if bankroll else None,
    )
