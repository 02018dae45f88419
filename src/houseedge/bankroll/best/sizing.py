"""The size of each bet that reaches a goal most often, beside flat and bold play."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from math import ceil, floor

import numpy as np

from houseedge.analysis.analysis import Analysis
from houseedge.analysis.bet import Bet
from houseedge.approximate import Figure, ends, scaled
from houseedge.bankroll.best.policy import MAX_POSITIONS, STOP, Choice, Decisions, best_policy
from houseedge.bankroll.plan import Plan
from houseedge.bankroll.stakes import BetSizes, SizedBet, stopped
from houseedge.bankroll.walks import methods
from houseedge.bankroll.walks.distribution import Distribution, ResultBar, bars, percentiles
from houseedge.bankroll.walks.following import follow
from houseedge.bankroll.walks.walk import Walk, common_unit
from houseedge.bankroll.walks.work import WorkMeter
from houseedge.errors import InputError, LimitError, Place, about
from houseedge.figures import amount
from houseedge.markov.sparse import Positions
from houseedge.progress import Progress

MAX_SIZES = 10_000
_MAX_PASS = 2_000_000_000  # operations to try every size at every bankroll once
_COARSER = "Give a larger $bet, or a $chip to round the pays to."


@dataclass(frozen=True, slots=True)
class SizingResult:
    """How one way of sizing the bets fares."""

    reach_goal: Figure
    ruin: Figure
    ahead: Figure
    expected_bets: Figure
    expected_result: Figure


@dataclass(frozen=True, slots=True)
class BestSizes:
    """The best sizes of bet, in money, and how they fare. The plan's bet is the least allowed."""

    analysis: Analysis
    plan: Plan
    max_bet: Fraction | None
    cover: Fraction  # what the least bet needs
    best: SizingResult
    bold: SizingResult
    flat: SizingResult | None  # None if it passes the limit on work
    shortfall: float  # no way of betting reaches the goal more often by more than this
    policy: dict[Fraction, Fraction]  # the bet to make, by bankroll
    visits: dict[Fraction, float]  # the mean bets made at each bankroll that best play can reach
    percentiles: dict[int, Figure]
    bars: tuple[ResultBar, ...]


def best_sizes(bet: Bet, plan: Plan, max_bet: Fraction | None, progress: Progress) -> BestSizes:
    """The best multiple of the plan's bet to make at each bankroll, up to the table's limit."""
    assert plan.bankroll and plan.goal
    if bet.wager.jackpot:
        cause = f"{bet.wager.name} is a fixed bet, so there is no size to choose. Leave this out."
        raise InputError(cause, Place.option("best"))
    bankroll, prices = plan.bankroll, BetSizes(bet, progress)
    with about(bet.wager.place):
        least = prices.of(plan.bet)
        flat_walk = stopped(least, plan)
        stakes = _allowed(prices, plan.bet, plan.goal, max_bet)
        unit = common_unit(stake.walk.unit for stake in stakes)
        start = floor(bankroll / unit)
        size = start + ceil((plan.goal - bankroll) / unit)
        _check_size(size, stakes, unit)
        walks = [stake.walk.in_steps_of(unit) for stake in stakes]
        choices = [
            Choice(start + ceil((stake.cover - bankroll) / unit), moving.steps, moving.floats)
            for stake, moving in zip(stakes, map(Walk.without_pushes, walks), strict=True)
        ]
        bold, meter = _bold(choices, size), WorkMeter(progress, "Sizing the bets", _COARSER)
        policy, most = best_policy(Decisions(np.zeros(size), 1.0, choices), bold, meter)
        ending, visits = follow(_bets_by_position(policy, walks, start), meter)
        bold_ending = ending
        if (policy != bold).any():
            bold_ending, _ = follow(_bets_by_position(bold, walks, start), meter)
    bounds = replace(walks[0], floor=choices[0].least - start, goal=size - start)
    reach = max(start, size + max(walk.steps[-1] for walk in walks))
    best, flat = _result(ending, bounds, reach), None
    with suppress(LimitError):
        if flat_ending := methods.to_the_end(flat_walk, WorkMeter(progress, "Playing flat bets")):
            flat = _result(flat_ending, flat_walk, reach)
    return BestSizes(
        analysis=prices.analysis,
        plan=plan,
        max_bet=max_bet,
        cover=least.cover,
        best=best,
        bold=_result(bold_ending, bounds, reach),
        flat=flat,
        shortfall=float(Fraction(min(1.0, float(most[start]))) - ends(best.reach_goal)[0]),
        policy={
            bankroll + (position - start) * unit: stakes[n].money
            for position, n in enumerate(policy.tolist())
            if n != STOP
        },
        visits={bankroll + position * unit: mean for position, mean in visits.items()},
        percentiles=percentiles(ending, unit),
        bars=bars(bounds, ending),
    )


def _allowed(
    prices: BetSizes, least: Fraction, goal: Fraction, max_bet: Fraction | None
) -> list[SizedBet]:
    """Each bet that the table takes and that a bankroll short of the goal could cover."""
    if max_bet is not None and max_bet < least:
        cause = f"a limit of {amount(max_bet)} is below the least bet, {amount(least)}."
        raise InputError(cause, Place.option("max_bet"), "Raise it, or lower $bet.")
    sizes = floor(min(goal, max_bet or goal) / least)
    if sizes > MAX_SIZES:
        cause = f"there are {sizes:,} sizes of bet to choose from, and the limit is {MAX_SIZES:,}."
        raise LimitError(cause, fix="Give a larger $bet, or a $max_bet.")
    stakes = (prices.of(n * least) for n in range(1, sizes + 1))
    return [stake for stake in stakes if stake.cover < goal and stake.walk.push < 1]


def _check_size(size: int, stakes: Sequence[SizedBet], unit: Fraction) -> None:
    extent = f"the bankroll can stand at {size:,} amounts, {amount(unit)} apart"
    if size > MAX_POSITIONS:
        cause = f"{extent}, and the limit is {MAX_POSITIONS:,}."
        raise LimitError(cause, fix=_COARSER)
    if size * sum(len(stake.walk.steps) for stake in stakes) > _MAX_PASS:
        cause = f"{extent}. Trying {len(stakes):,} bets at each passes the limit of {_MAX_PASS:,}."
        raise LimitError(cause, fix="Give a larger $bet, or a lower $max_bet.")


def _bold(choices: Sequence[Choice], size: int) -> Positions:
    """Bold play: the least bet with which any win reaches the goal, or else the largest bet."""
    wins = [min((step for step in choice.steps if step > 0), default=0) for choice in choices]
    gains = np.maximum.accumulate([min(win, size) for win in wins])
    positions = np.arange(size)
    covered = np.searchsorted([choice.least for choice in choices], positions, side="right") - 1
    enough = np.searchsorted(gains, np.minimum(size - positions, gains[-1]))
    return np.asarray(np.minimum(covered, enough))  # this is -1, STOP, if no bet is covered


def _bets_by_position(policy: Positions, walks: Sequence[Walk], start: int) -> dict[int, Walk]:
    """The policy's bet at each position, counted from `start`."""
    return {position - start: walks[n] for position, n in enumerate(policy.tolist()) if n != STOP}


def _result(ending: Distribution, walk: Walk, reach: int) -> SizingResult:
    return SizingResult(
        reach_goal=Fraction() if walk.goal is None else ending.chance(walk.goal, None),
        ruin=Fraction() if walk.floor is None else ending.chance(None, walk.floor),
        ahead=ending.chance(1, None),
        expected_bets=ending.bets,
        expected_result=scaled(ending.mean(None, reach), walk.unit),
    )
