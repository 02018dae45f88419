"""The keys of a table's result. Every figure is from the house's side."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from houseedge.approximate import Figure, scaled
from houseedge.bankroll.wording import WinBand
from houseedge.display.result import JsonObject, Result
from houseedge.strategies.house.figures import TableFigures, TableQuestion


class TableBet(JsonObject):
    """One bet's part in the period, with any odds behind it."""

    name: str
    wager: str
    action: Figure
    expected_win: Figure
    variance_share: float | None  # its covariance with all the bets, over their variance


class NormalBand(JsonObject):
    """A band by the normal approximation."""

    low: float
    high: float


class NormalFigures(JsonObject):
    """What the normal approximation gives for the keys of the same names."""

    losing: float
    at_most: float | None
    bands: Mapping[str, NormalBand]
    rounds_to_be_ahead: int | None


class SimulatedPeriods(JsonObject):
    """How a simulation was run."""

    periods: int
    seed: int


class TableResult(Result):
    """What the house wins and risks at a table, net of any commission."""

    name: str
    game: str
    setting: str
    rounds: int
    action: Figure  # all the stakes that are settled
    expected_win: Figure
    standard_deviation: float
    losing: Figure | None  # the chance of a loss; this and the next are None past the limit on work
    bands: Mapping[str, WinBand] | None  # by "95" and "99"
    worst_round: Fraction | None  # the largest possible loss in one round
    rounds_to_be_ahead: int | None  # 95 times in 100
    bets: Sequence[TableBet]
    win: Fraction | None
    at_most: Figure | None  # the chance of that win or less
    drop: Fraction | None
    hold: Figure | None
    rolling: Fraction | None
    commission: Figure | None
    reserve: Fraction | None
    risk: Fraction | None
    limit: Figure | None  # the largest multiple of all the stakes
    limit_low: Figure | None  # the amounts of the one wager that was varied
    limit_high: Figure | None
    normal: NormalFigures
    simulated: SimulatedPeriods | None
    notes: Sequence[str]


def table_result(
    asked: TableQuestion, drop: Fraction | None, found: TableFigures, notes: Sequence[str]
) -> TableResult:
    """The figures under their keys."""
    strategy, reserve = asked.setup.strategy, asked.reserve
    tails, normal = found.tails, found.normal
    simulated = SimulatedPeriods(periods=found.simulated, seed=asked.seed)
    bands = (
        {str(x.percent): WinBand(low=x.low, high=x.high) for x in tails.bands} if tails else None
    )
    return TableResult(
        name=strategy.name,
        game=strategy.game.name,
        setting=asked.setup.setting,
        rounds=asked.rounds,
        action=found.action,
        expected_win=found.expected_win,
        standard_deviation=found.variance**0.5,
        losing=tails.losing if tails else None,
        bands=bands,
        worst_round=found.worst_round,
        rounds_to_be_ahead=found.rounds_to_be_ahead,
        bets=[TableBet(**bet._asdict()) for bet in found.bets],
        win=asked.win,
        at_most=tails.at_most if tails else None,
        drop=drop,
        hold=scaled(found.expected_win, 1 / drop) if drop else None,
        rolling=asked.rolling or None,
        commission=found.commission if asked.rolling else None,
        reserve=reserve.money if reserve else None,
        risk=reserve.risk if reserve else None,
        limit=found.limit,
        limit_low=found.wager_limit.low if found.wager_limit else None,
        limit_high=found.wager_limit.high if found.wager_limit else None,
        normal=NormalFigures(
            losing=normal.losing,
            at_most=normal.at_most,
            bands={str(n): NormalBand(low=a, high=b) for n, (a, b) in normal.bands.items()},
            rounds_to_be_ahead=normal.rounds_to_be_ahead,
        ),
        simulated=simulated if found.simulated else None,
        notes=notes,
        warnings=found.warnings,
    )
