"""From a strategy and an outing to the risk of a session."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import ceil, sqrt
from typing import NamedTuple

from houseedge.approximate import Estimate, Figure, added, scaled
from houseedge.bankroll.plan import Rebate, check_goal
from houseedge.bankroll.session import PERCENTILES
from houseedge.bankroll.walks.distribution import Distribution
from houseedge.errors import InputError, Notice, Place, about
from houseedge.figures import amount
from houseedge.progress import Progress
from houseedge.strategies.dealer import StrategyDealer
from houseedge.strategies.layout import Setup, TableLayout
from houseedge.strategies.long_run import NEVER_BETS
from houseedge.strategies.sessions.chain import SessionChain
from houseedge.strategies.sessions.exact import exact_ends
from houseedge.strategies.sessions.plan import Length, Sampling, SessionPlan, SessionResults


class SessionQuestion(NamedTuple):
    """The outing that each strategy is taken on, and what is wanted of it."""

    plan: SessionPlan
    rebate: Rebate | None
    result: Fraction | None  # whose chance, or a better one's, is wanted
    simulation: Sampling | None


class StrategySession(NamedTuple):
    """One strategy's session. `figures` go by their keys in JSON; None does not apply."""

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
    """The outing, if it gives each of these strategies an end."""
    check_goal(bankroll, goal)
    for strategy in (setup.strategy for setup in setups):
        game = strategy.game
        fitting = [f"{game.round}s"] if game.round in ("roll", "hand") else ["rolls", "hands"]
        fitting += ["shooters"] if game.flow.load().phase else []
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
    return StrategySessions(asked, [_risk(setup, asked, progress) for setup in setups])


def _risk(setup: Setup, asked: SessionQuestion, progress: Progress) -> StrategySession:
    outing, layout = asked.plan, TableLayout(setup, progress)
    turns = SessionChain(StrategyDealer(layout, True, outing.bankroll, outing.goal), outing)
    events = (event for row in layout.events.values() for event in row)
    if outing.by_shooter and not any(event.answers[layout.flow.ends_turn] for event in events):
        fix = "Give a number of $rolls."
        raise InputError("these dice never seven out.", Place.option("shooters"), fix)
    at_once, _ = turns.dealer.place_bets(turns.dealer.start, 0)
    if at_once == "ruin":
        cause = f"{amount(outing.bankroll or Fraction())} does not cover the first bets of"
        raise InputError(f"{cause} {setup.strategy.name}. Bring more.", Place.option("bankroll"))
    with about(setup.strategy.place):
        ends = _ends(turns, asked, progress)
    results, unit = ends.results, ends.unit
    if at_once and setup.strategy.stop:
        layout.warnings.append(Notice("this holds before any bet.", setup.strategy.stop.place))
    elif not float(results.bets):
        layout.warnings.append(Notice(NEVER_BETS, setup.strategy.place))
    money = _Sample(results, unit) if ends.sessions else _Whole(results, unit)
    rebate, reasons = asked.rebate, ends.reasons
    rounds = ends.rounds
    may_end_early = outing.bankroll or setup.strategy.stop
    if outing.stages and not (outing.by_shooter or may_end_early):
        rounds = Fraction(outing.stages)
    figures = {
        "ruin": reasons["ruin"] if outing.bankroll else Fraction(),
        "reach_goal": reasons["reach_goal"] if outing.goal else None,
        "stopped": reasons["stopped"] if setup.strategy.stop else Fraction(),
        "out_of_bets": reasons["out_of_bets"] if outing.stages and may_end_early else None,
        "ahead": money.at_least(1),
        "at_least": None if asked.result is None else money.at_least(ceil(asked.result / unit)),
        "expected_result": money.mean(1, rebate),
        "expected_rebate": money.mean(0, rebate) if rebate else None,
        "expected_rolls": rounds,
        "expected_bets": results.bets,
    }
    percentiles = {share: money.percentile(Fraction(share, 100)) for share in PERCENTILES}
    return StrategySession(setup, ends, figures, percentiles, layout.warnings)


def _ends(turns: SessionChain, asked: SessionQuestion, progress: Progress) -> SessionResults:
    """Numba is loaded only for what needs it."""
    if asked.simulation:
        from houseedge.strategies.sessions.simulate import simulate

        return simulate(turns, *asked.simulation, progress)
    if exact := exact_ends(turns, progress):
        return exact
    from houseedge.strategies.sessions.walk import Walk

    return Walk(turns, progress).ends()


class _Whole:
    """The figures of a distribution that is known whole."""

    def __init__(self, results: Distribution, unit: Fraction) -> None:
        self._results, self._unit = results, unit

    def at_least(self, position: int) -> Figure:
        return self._results.chance(position, None)

    def percentile(self, share: Fraction) -> Figure:
        return scaled(self._results.percentiles([share])[0], self._unit)

    def mean(self, times: int, rebate: Rebate | None) -> Figure:
        """Of so many times the result, with any rebate."""
        # What was let go is taken to end within ten times the furthest result that was followed.
        reach = 10 * int(abs(self._results.positions).max())
        mean = scaled(self._results.mean(None, reach), times * self._unit)
        if not rebate:
            return mean
        back = rebate.expected(self._results, self._unit, -reach)
        return added(mean, back)


class _Sample(_Whole):
    """The same from a sample, each with its standard error."""

    def _average(self, values: Sequence[float]) -> Estimate:
        from houseedge.strategies.sessions.simulate import sampled

        pairs = list(zip(values, self._results.weights.tolist(), strict=True))
        total, squares = (sum(n * value**power for value, n in pairs) for power in (1, 2))
        return sampled(total, squares, self._results.total or 0)

    def at_least(self, position: int) -> Figure:
        return self._average([each >= position for each in self._results.positions])

    def percentile(self, share: Fraction) -> Figure:
        doubt = Fraction(sqrt(share * (1 - share) / (self._results.total or 1)))
        shares = (share - doubt, share, share + doubt)
        low, middle, high = (float(x) * self._unit for x in self._results.percentiles(shares))
        return Estimate(middle, (high - low) / 2, simulated=True)

    def mean(self, times: int, rebate: Rebate | None) -> Figure:
        share, highest = (rebate.share, rebate.highest(self._unit)) if rebate else (0, 0)
        kept = (x * (times - share if x <= highest else times) for x in self._results.positions)
        return self._average([float(each * self._unit) for each in kept])
