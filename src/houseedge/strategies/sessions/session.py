"""The figures of a strategy's session: ruin, the goal, the result and the length."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import ceil, sqrt
from typing import NamedTuple

from houseedge.approximate import Estimate, Figure, added, scaled
from houseedge.bankroll.plan import Rebate, check_goal
from houseedge.bankroll.walks.distribution import PERCENTILES, Distribution
from houseedge.errors import InputError, Notice, Place, about
from houseedge.figures import amount
from houseedge.installed import require_installed
from houseedge.progress import Progress
from houseedge.strategies.dealer import StrategyDealer
from houseedge.strategies.layout import Setup, TableLayout
from houseedge.strategies.long_run import NEVER_BETS
from houseedge.strategies.sessions.chain import SessionChain
from houseedge.strategies.sessions.exact import solve_exactly
from houseedge.strategies.sessions.plan import Length, Sampling, SessionPlan, SessionResults


class SessionQuestion(NamedTuple):
    """The plan that each strategy is played by, and what else is wanted."""

    plan: SessionPlan
    rebate: Rebate | None
    result: Fraction | None  # the chance of this result or a better one is wanted
    simulation: Sampling | None


class StrategySession(NamedTuple):
    """One strategy's session. `figures` has their JSON keys, and None where one does not apply."""

    setup: Setup
    ends: SessionResults
    figures: Mapping[str, Figure | None]
    percentiles: Mapping[int, Figure]
    warnings: Sequence[str]


class StrategySessions(NamedTuple):
    """What was asked, and the answer for each strategy."""

    asked: SessionQuestion
    each: Sequence[StrategySession]


def session_plan(
    setups: Sequence[Setup], bankroll: Fraction | None, goal: Fraction | None, length: Length | None
) -> SessionPlan:
    """The plan, once it is known to bring each of these strategies to an end."""
    check_goal(bankroll, goal)
    for strategy in (setup.strategy for setup in setups):
        game = strategy.game
        fitting = [f"{game.round}s"] if game.round in ("roll", "hand") else ["rolls", "hands"]
        fitting += ["shooters"] if game.flow.load().line_bets else []
        number = "a number of " + " or ".join(f"${name}" for name in fitting)
        if length and length.option not in fitting:
            cause = f"{game.name} has no {length.option}."
            raise InputError(cause, Place.option(length.option), f"Give {number}.")
        if not (length or goal or strategy.stop):
            raise InputError("nothing says when to stop.", fix=f"Give a $goal, {number}, or both.")
        if not (length or bankroll):
            cause = "with no limit on money, this session might never stop."
            raise InputError(cause, strategy.place, f"Give a $bankroll, or {number}.")
    if not length:
        return SessionPlan(bankroll, goal, None, False)
    return SessionPlan(bankroll, goal, length.number, length.option == "shooters")


def play_sessions(
    setups: Sequence[Setup], asked: SessionQuestion, progress: Progress
) -> StrategySessions:
    """How a session of each strategy ends."""
    return StrategySessions(asked, [_session(setup, asked, progress) for setup in setups])


def _session(setup: Setup, asked: SessionQuestion, progress: Progress) -> StrategySession:
    plan, layout = asked.plan, TableLayout(setup, progress)
    chain = SessionChain(StrategyDealer(layout, True, plan.bankroll, plan.goal), plan)
    events = ((phase, n) for phase, row in layout.events.items() for n in range(len(row)))
    if plan.by_shooter and not any(layout.is_seven_out(*event) for event in events):
        fix = "Give a number of $rolls."
        raise InputError("these dice never seven out.", Place.option("shooters"), fix)
    at_once, _ = chain.dealer.place_bets(chain.dealer.start, 0)
    if at_once == "ruin":
        cause = f"{amount(plan.bankroll or Fraction())} does not cover the first bets of"
        raise InputError(f"{cause} {setup.strategy.name}. Bring more.", Place.option("bankroll"))
    with about(setup.strategy.place):
        ends = _solve(chain, asked, progress)
    results, unit = ends.results, ends.unit
    if at_once and setup.strategy.stop:
        layout.warnings.append(Notice("this holds before any bet.", setup.strategy.stop.place))
    elif not float(results.bets):
        layout.warnings.append(Notice(NEVER_BETS, setup.strategy.place))
    money = _Sampled(results, unit) if ends.sessions else _Calculated(results, unit)
    rebate, reasons = asked.rebate, ends.reasons
    rounds = ends.rounds
    may_end_early = plan.bankroll or setup.strategy.stop
    if plan.stages and not (plan.by_shooter or may_end_early):
        rounds = Fraction(plan.stages)
    figures = {
        "ruin": reasons["ruin"] if plan.bankroll else Fraction(),
        "reach_goal": reasons["reach_goal"] if plan.goal else None,
        "stopped": reasons["stopped"] if setup.strategy.stop else Fraction(),
        "out_of_bets": reasons["out_of_bets"] if plan.stages and may_end_early else None,
        "ahead": money.at_least(1),
        "at_least": None if asked.result is None else money.at_least(ceil(asked.result / unit)),
        "expected_result": money.mean(1, rebate),
        "expected_rebate": money.mean(0, rebate) if rebate else None,
        "expected_rolls": rounds,
        "expected_bets": results.bets,
    }
    percentiles = {share: money.percentile(Fraction(share, 100)) for share in PERCENTILES}
    return StrategySession(setup, ends, figures, percentiles, layout.warnings)


def _solve(chain: SessionChain, asked: SessionQuestion, progress: Progress) -> SessionResults:
    """The results, by the method that suits. Numba is imported only if that method needs it."""
    if asked.simulation:
        require_installed("simulating sessions", Place.option("simulate"))
        from houseedge.strategies.sessions.simulate import simulate

        return simulate(chain, *asked.simulation, progress)
    if exact := solve_exactly(chain, progress):
        return exact
    from houseedge.strategies.sessions.walk import SessionWalk

    return SessionWalk(chain, progress).results()


class _Calculated:
    """The figures of a distribution that was calculated."""

    def __init__(self, results: Distribution, unit: Fraction) -> None:
        self._results, self._unit = results, unit

    def at_least(self, position: int) -> Figure:
        return self._results.chance(position, None)

    def percentile(self, share: Fraction) -> Figure:
        return scaled(self._results.percentiles([share])[0], self._unit)

    def mean(self, times: int, rebate: Rebate | None) -> Figure:
        """The mean of `times` the result plus any rebate."""
        # This is an allowance, not a bound: a session that was dropped as negligible is taken to
        # end within ten times the furthest result that was followed.
        reach = 10 * int(abs(self._results.positions).max())
        mean = scaled(self._results.mean(None, reach), times * self._unit)
        if not rebate:
            return mean
        back = rebate.expected(self._results, self._unit, -reach)
        return added(mean, back)


class _Sampled(_Calculated):
    """A session's figures from a sample, each with its standard error."""

    def _average(self, values: Sequence[float]) -> Estimate:
        from houseedge.strategies.sessions.simulate import sampled

        pairs = list(zip(values, self._results.weights.tolist(), strict=True))
        total, squares = (sum(n * value**power for value, n in pairs) for power in (1, 2))
        return sampled(total, squares, self._results.total or 0)

    def at_least(self, position: int) -> Figure:
        return self._average([each >= position for each in self._results.positions])

    def percentile(self, share: Fraction) -> Figure:
        deviation = Fraction(sqrt(share * (1 - share) / (self._results.total or 1)))
        shares = (share - deviation, share, share + deviation)
        low, middle, high = (float(x) * self._unit for x in self._results.percentiles(shares))
        return Estimate(middle, (high - low) / 2, simulated=True)

    def mean(self, times: int, rebate: Rebate | None) -> Figure:
        share, highest = (rebate.share, rebate.highest(self._unit)) if rebate else (0, 0)
        kept = (x * (times - share if x <= highest else times) for x in self._results.positions)
        return self._average([float(each * self._unit) for each in kept])
