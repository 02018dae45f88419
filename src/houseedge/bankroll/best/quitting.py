"""The win and the loss at which a player with a rebate does best to quit.

This is an optimal stopping problem. Each bet costs its edge, and a share r of a loss comes back on
stopping. So at each result x the player chooses between stopping and betting.

Only a finite range of results needs searching. Let θ > 0 make the mean of e^(θ × step) at most 1.
Then h(x) = a + c e^(θx) is a supermartingale for any c ≥ 0: no way of playing raises its mean. The
player's payoff is at most max(x, (1 - r) x). Wherever such an h lies above that bound and touches
the payoff, it is best to stop. There is such an h at every win of (1 + (1 - r) ln(1 - r) / r) / θ
or more, and at every loss that earns the rebate and is (-ln(1 - r) / r - 1) / θ or more.
"""

from dataclasses import dataclass, replace
from fractions import Fraction
from math import ceil, inf, log1p

import numpy as np

from houseedge.analysis.analysis import Analysis
from houseedge.analysis.bet import Bet
from houseedge.approximate import Figure, added, ends, scaled
from houseedge.bankroll.best.policy import MAX_POSITIONS, STOP, Choice, Decisions, best_policy
from houseedge.bankroll.plan import Rebate
from houseedge.bankroll.stakes import BetSizes, check_cover
from houseedge.bankroll.walks import methods
from houseedge.bankroll.walks.distribution import Distribution, ResultBar, bars, percentiles
from houseedge.bankroll.walks.walk import Walk
from houseedge.bankroll.walks.work import WorkMeter
from houseedge.errors import InputError, LimitError, Place, about
from houseedge.progress import Progress

_LARGER = "Give a larger $bet, a smaller $bankroll, or a $chip to round the pays to."


@dataclass(frozen=True, slots=True)
class BestQuit:
    """When to quit, in money, and how that fares. If it is best not to play, both limits are 0."""

    analysis: Analysis
    bankroll: Fraction | None
    bet: Fraction
    rebate: Rebate
    quit_win: Fraction  # quit on being this far ahead, or further
    quit_loss: Fraction
    ruin: Figure  # the chance of being unable to cover the next bet
    ahead: Figure  # the chance of quitting at the win
    expected_bets: Figure
    expected_rebate: Figure
    expected_result: Figure  # with the rebate
    shortfall: float  # no rule for quitting beats the expected result by more than this
    percentiles: dict[int, Figure]
    bars: tuple[ResultBar, ...]


def best_quit(
    bet: Bet, money: Fraction, bankroll: Fraction | None, rebate: Rebate, progress: Progress
) -> BestQuit:
    """When to stop making flat bets of this size, so as to win most with the rebate."""
    sizes, meter = BetSizes(bet, progress), WorkMeter(progress, "Finding when to quit", _LARGER)
    stake = sizes.of(money)
    free, unit = stake.walk, stake.walk.unit
    check_cover(stake, bankroll)
    if free.mean >= 0:
        cause = "the house has no edge on this wager, so it is never best to quit."
        raise InputError(cause, Place.option("best"), "Give a $goal in place of the $rebate.")
    ruin_below = None if bankroll is None else ceil((stake.cover - bankroll) / unit)
    with about(bet.wager.place):
        low, high, most = _limits(free, rebate, ruin_below, meter)
        walk = replace(free, floor=1 - low, goal=high)
        ending = methods.to_the_end(walk, meter) if high else _NO_PLAY
        if ending is None:
            raise LimitError("this session passes the limit on work.", fix=_LARGER)
    given_back = rebate.expected(ending, unit, 1 - low + free.steps[0])
    result = added(scaled(ending.bets, free.mean * unit), given_back)
    return BestQuit(
        analysis=sizes.analysis,
        bankroll=bankroll,
        bet=money,
        rebate=rebate,
        quit_win=high * unit,
        quit_loss=low * unit,
        ruin=Fraction() if ruin_below is None else ending.chance(None, ruin_below),
        ahead=ending.chance(1, None),
        expected_bets=ending.bets,
        expected_rebate=given_back,
        expected_result=result,
        shortfall=float(Fraction(most) * unit - ends(result)[0]),
        percentiles=percentiles(ending, unit),
        bars=bars(free, ending),
    )


_NO_PLAY = Distribution(np.zeros(1, int), np.ones(1, object), Fraction(), total=1)


def _limits(
    free: Walk, rebate: Rebate, ruin_below: int | None, meter: WorkMeter
) -> tuple[int, int, float]:
    """The nearest loss and win at which to stop, and the most that play can be worth, in steps."""
    if free.steps[-1] <= 0 or not rebate.share:
        return 0, 0, 0.0
    moving, share, earns = free.without_pushes(), float(rebate.share), rebate.highest(free.unit)
    theta, log_kept = _adjustment_coefficient(moving), log1p(-share) if share < 1 else -inf
    win = (1 + (1 - share) * log_kept / share if share < 1 else 1) / theta
    loss = max((-log_kept / share - 1) / theta, -earns)
    if ruin_below is None and loss == inf:
        cause = "with all of a loss given back, there is no loss at which to quit."
        raise InputError(cause, Place.option("rebate"), "Add a $bankroll.")
    # The player bets only while the loss is at most `depth`.
    depth = ceil(min(1.001 * loss + 1, inf if ruin_below is None else -ruin_below))
    start = depth - moving.steps[0]
    size = start + ceil(1.001 * win + 1)
    if size > MAX_POSITIONS:
        cause = f"there are {size:,} results to compare, and the limit is {MAX_POSITIONS:,}."
        raise LimitError(cause, fix=_LARGER)
    results = np.arange(size) - start
    choice = Choice(start - depth, moving.steps, moving.floats, float(moving.mean))
    decisions = Decisions(np.where(results <= earns, -share * results, 0), 0.0, [choice])
    policy, most = best_policy(decisions, np.where(results >= -depth, 0, STOP), meter)
    stops = np.append(results[policy == STOP], size - start)
    return -int(stops[stops <= 0].max()), int(stops[stops >= 0].min()), float(most[start])


def _adjustment_coefficient(walk: Walk) -> float:
    """The largest θ for which the mean of e^(θ × step) is at most 1, by bisection."""
    steps, chances = np.array(walk.steps, float), np.array(walk.floats)
    low, high = 0.0, 700 / steps[-1]
    for _ in range(200):
        middle = (low + high) / 2
        low, high = (middle, high) if chances @ np.expm1(middle * steps) < 0 else (low, middle)
    return max(low, 1e-30)
