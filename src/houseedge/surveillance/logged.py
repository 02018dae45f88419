"""The results that luck gives to the bets in a log."""

from dataclasses import dataclass, replace
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from houseedge.analysis.analysis import Analysis
from houseedge.approximate import Figure, added, between, ends
from houseedge.bankroll.plan import Rebate
from houseedge.bankroll.stakes import BetSizes
from houseedge.bankroll.walks.distribution import ResultBar, bars, percentiles
from houseedge.bankroll.walks.summing import FlatBets, SumOfBets, sum_of
from houseedge.bankroll.walks.work import WorkMeter
from houseedge.figures import Exact
from houseedge.progress import Progress
from houseedge.surveillance.logged_bets import BetLog


class WagerTotal(NamedTuple):
    """All the log's bets on one wager."""

    analysis: Analysis
    bets: int
    least: Fraction
    most: Fraction
    action: Fraction  # their sizes added up
    expected_result: Fraction


@dataclass(frozen=True, slots=True)
class LoggedSession:
    """Amounts are the log's money."""

    log: BetLog
    wagers: list[WagerTotal]
    variance: Fraction
    ahead: Figure
    expected_result: Figure  # with any rebate; no other figure has it
    rebate: Rebate | None
    expected_rebate: Figure | None
    result: Fraction | None  # the player's
    at_least: Figure | None  # the chance of that result or a better one
    percentiles: dict[int, Figure]
    bars: tuple[ResultBar, ...]


def logged_session(
    log: BetLog, rebate: Rebate | None, result: Fraction | None, progress: Progress
) -> LoggedSession:
    """The spread of the result, taking the bets as fixed beforehand and independent."""
    groups: list[FlatBets] = []
    wagers = []
    for bet, made in log.bets:
        priced = BetSizes(bet, progress)
        own = [(priced.of(money).walk, bets) for money, bets in made.items()]
        action = Exact(sum(money * bets for money, bets in made.items()))
        mean = Exact(sum(bets * walk.mean * walk.unit for walk, bets in own))
        wagers.append(WagerTotal(priced.analysis, made.total(), min(made), max(made), action, mean))
        groups += own
    total = sum_of(groups, WorkMeter(progress, "Adding up the bets", "Use a shorter $log."))
    lowest, highest = (
        int(sum(bets * walk.steps[end] * walk.unit for walk, bets in groups) / total.unit)
        for end in (0, -1)
    )

    def at_least(position: int) -> Figure:
        is_open = lowest < position <= highest
        return total.at_least(position) if is_open else Fraction(position <= lowest)

    won = Exact(sum(each.expected_result for each in wagers))
    given_back = _expected_rebate(rebate, total, lowest) if rebate else None
    return LoggedSession(
        log=log,
        wagers=wagers,
        variance=Exact(sum(bets * walk.variance * walk.unit**2 for walk, bets in groups)),
        ahead=at_least(1),
        expected_result=won if given_back is None else added(won, given_back),
        rebate=rebate,
        expected_rebate=given_back,
        result=result,
        at_least=None if result is None else at_least(ceil(result / total.unit)),
        percentiles={n: total.widened(x) for n, x in percentiles(total.ending, total.unit).items()},
        bars=bars(groups[0][0].in_steps_of(total.unit), total.ending),
    )


def _expected_rebate(rebate: Rebate, total: SumOfBets, lowest: int) -> Figure:
    """A better result never earns more, so the truth lies between the two ends of the slack."""
    most = rebate.expected(total.ending, total.unit, lowest - total.slack)
    if not total.slack:
        return most
    least = rebate.expected(
        replace(total.ending, positions=total.ending.positions + total.slack), total.unit, lowest
    )
    return between(ends(least)[0], ends(most)[1])
