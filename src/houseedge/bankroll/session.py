"""The figures of a session of flat bets: ruin, the goal, the result and the length."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import ceil, expm1, log1p

from houseedge.analysis.analysis import Analysis
from houseedge.analysis.bet import Bet
from houseedge.approximate import Estimate, Figure, added, scaled
from houseedge.bankroll.plan import Plan, Rebate
from houseedge.bankroll.stakes import BetSizes, SizedBet, stopped
from houseedge.bankroll.walks import methods
from houseedge.bankroll.walks.distribution import Distribution, ResultBar, bars, percentiles
from houseedge.bankroll.walks.walk import Walk
from houseedge.bankroll.walks.work import MAX_WORK, WorkMeter
from houseedge.errors import about
from houseedge.figures import Exact
from houseedge.progress import Progress, silent

RANGES = (95, 99)  # the percent of sessions that each band of the table's win holds
ROUND_MARKS = tuple(n * 10**zeros for zeros in range(10) for n in (1, 2, 5))

_EVERY_BET = 1000  # the chance to be ahead is found after each bet to here, then at ROUND_MARKS
_HORIZON = 10_000  # how far that goes when the plan sets no number of bets


@dataclass(frozen=True, slots=True)
class AllIn:
    """The largest bet that the bankroll covers, with its fee and odds. A push is bet again."""

    bet: Fraction
    reach_goal: Figure


@dataclass(frozen=True, slots=True)
class WinRange:
    """The table's win is in this band `percent` of the time. No tail has over half the rest."""

    percent: int
    low: Figure
    high: Figure


@dataclass(frozen=True, slots=True)
class Session:
    """The figures of a session, in the plan's money. A result is the change in the bankroll."""

    analysis: Analysis
    plan: Plan
    cover: Fraction  # what the next bet needs: the bet, its fee and the largest odds
    ruin: Figure
    reach_goal: Figure | None  # None without a goal
    out_of_bets: Figure | None  # neither ruin nor the goal; None unless bets and money are limited
    ahead: Figure
    expected_bets: Figure
    expected_result: Figure  # the only figure that includes any rebate
    rebate: Rebate | None
    expected_rebate: Figure | None
    result: Fraction | None  # a result that the user asked about
    at_least: Figure | None  # the chance of that result or a better one
    percentiles: Mapping[int, Figure]
    all_in: AllIn | None  # None without a goal
    ahead_after: Mapping[int, Figure]  # the chance after so many bets; empty if they are unlimited
    ahead_unstopped: Mapping[int, Figure]  # the same for a player whom nothing stops
    table_win: Fraction | None  # the casino's mean win, if all of the plan's bets are made
    win_ranges: tuple[WinRange, ...]  # empty without a table win, or past the limit on work
    bars: tuple[ResultBar, ...]


def session(
    bet: Bet,
    plan: Plan,
    progress: Progress = silent,
    rebate: Rebate | None = None,
    result: Fraction | None = None,
) -> Session:
    """The risk of making this bet again and again, by this plan."""
    sizes, bets = BetSizes(bet, progress), plan.bets
    _, cover, free = stake = sizes.of(plan.bet)
    with about(bet.wager.place):
        walk = stopped(stake, plan)
        meter = WorkMeter(progress, "Playing the session")
        if bets is None:
            ending = methods.to_the_end(walk, meter)
        else:
            ending = methods.for_bets(walk, bets, _marks(bets, walk.is_free), meter)
        if ending is None:
            raise methods.too_large(walk, (free.unit / plan.bet).denominator, bets)
        meter = WorkMeter(progress, "Playing without a stop")
        unstopped, whole = _unstopped(free, bets, ending if walk.is_free else None, meter)
    reached = Fraction() if walk.goal is None else ending.chance(walk.goal, None)
    made = Fraction(bets) if bets and walk.is_free else ending.bets
    won = scaled(made, free.mean * free.unit)  # Wald's identity
    lowest = (bets or 0) * walk.steps[0] if walk.floor is None else walk.floor + walk.steps[0]
    given_back = rebate.expected(ending, free.unit, lowest) if rebate else None
    ahead = ending.chance(1, None) if walk.steps[-1] > 0 else Fraction()
    return Session(
        analysis=sizes.analysis,
        plan=plan,
        cover=cover,
        ruin=Fraction() if walk.floor is None else ending.chance(None, walk.floor),
        reach_goal=None if plan.goal is None else reached,
        out_of_bets=ending.chance(walk.floor, walk.goal) if bets and plan.bankroll else None,
        ahead=ahead,
        expected_bets=made,
        expected_result=won if given_back is None else added(won, given_back),
        rebate=rebate,
        expected_rebate=given_back,
        result=result,
        at_least=None if result is None else ending.chance(ceil(result / free.unit), None),
        percentiles=percentiles(ending, free.unit),
        all_in=_all_in(sizes, stake, plan),
        ahead_after=unstopped if walk.is_free else ending.ahead_after,
        ahead_unstopped=unstopped,
        table_win=Exact(-bets * free.mean * free.unit) if bets else None,
        win_ranges=tuple(_win_range(whole, percent, free.unit) for percent in RANGES)
        if whole
        else (),
        bars=bars(walk, ending),
    )


def _marks(bets: int, only_round: bool) -> dict[int, None]:
    """The numbers of bets after which the chance to be ahead is wanted, as an ordered set."""
    early = () if only_round else range(1, _EVERY_BET)
    return dict.fromkeys(sorted(n for n in (*early, *ROUND_MARKS, bets) if n <= bets))


def _unstopped(
    free: Walk, bets: int | None, whole: Distribution | None, meter: WorkMeter
) -> tuple[dict[int, Figure], Distribution | None]:
    """For a player whom nothing stops, the chance to be ahead at each mark, and the final results.

    `whole` is those results if they are known already. What passes the limit on work is left out.
    """
    last = bets or _HORIZON
    if whole is None:
        limit = MAX_WORK / (1 if bets else 50)
        whole = methods.for_bets(free, last, _marks(last, True), meter, limit)
    ahead = dict(whole.ahead_after) if whole else {}
    # The shorter runs come last, since they are more often exact.
    for stop in sorted({min(last, n) for n in (_EVERY_BET, 100, 10)}, reverse=True):
        if early := methods.for_bets(free, stop, _marks(stop, False), meter, MAX_WORK / 100):
            ahead |= early.ahead_after
    return dict(sorted(ahead.items())), whole if bets else None


def _win_range(ending: Distribution, percent: int, unit: Fraction) -> WinRange:
    tail = Fraction(100 - percent, 200)
    worst, best = ending.percentiles([tail, 1 - tail])
    return WinRange(percent, scaled(best, -unit), scaled(worst, -unit))


def _all_in(sizes: BetSizes, flat: SizedBet, plan: Plan) -> AllIn | None:
    if plan.bankroll is None or plan.goal is None:
        return None
    money, _, walk = sizes.largest(flat, plan.bankroll)
    moves, wanted = zip(walk.steps, walk.chances, strict=True), plan.goal - plan.bankroll
    wins = sum((chance for step, chance in moves if step * walk.unit >= wanted), Fraction())
    chance: Figure = Exact(wins / (1 - walk.push)) if wins else wins
    if plan.bets and wins and walk.push:
        chance = scaled(_ever_decided(walk.push, plan.bets), wins / (1 - walk.push))
    return AllIn(money, chance)


def _ever_decided(push: Fraction, bets: int) -> Figure:
    """The chance that at least one of these bets is not a push."""
    if bets * push.denominator.bit_length() <= 4000:
        return 1 - push**bets
    # The result is concave in `decided`, so rounding that changes it by no larger a share.
    decided = min(float(1 - push), 1 - 2.0**-53)
    value = -expm1(bets * log1p(-decided))
    return Estimate(value, 1e-14 * value + 1e-290)
