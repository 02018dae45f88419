"""What a table wins and risks over a period. Every figure here is from the house's side."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import reduce
from math import ceil, erfc, sqrt
from statistics import NormalDist
from typing import NamedTuple

from houseedge.approximate import Estimate, Figure, added, ends, scaled
from houseedge.bankroll.session import RANGES, WinRange
from houseedge.bankroll.walks.distribution import Distribution
from houseedge.errors import InputError, Notice, about
from houseedge.progress import Progress
from houseedge.strategies.house.action import HouseLayout
from houseedge.strategies.house.limits import (
    Reserve,
    WagerLimit,
    has_prize,
    largest_multiple,
    varied_bet,
    wager_limit,
)
from houseedge.strategies.house.results import Calculated, PeriodResults, Sampled, TablePlay
from houseedge.strategies.house.rounds import AlikeRounds, one_round
from houseedge.strategies.layout import Setup

AHEAD = 0.95  # how sure the house wants to be of being ahead
_MAX_AHEAD = 10**10  # rounds; past this only the normal approximation is given
_MARKS = 12


class TableQuestion(NamedTuple):
    """A period at a table, and what else is wanted."""

    setup: Setup
    rounds: int
    rolling: Fraction
    win: Fraction | None  # what the house really won
    reserve: Reserve | None
    periods: int | None  # how many to simulate, if any must be
    seed: int


class BetFigures(NamedTuple):
    """One bet's part in the period."""

    name: str
    wager: str
    action: Figure
    expected_win: Figure
    variance_share: float | None  # below 0 for a bet that offsets the rest; None with no variance


class Tails(NamedTuple):
    """The figures that need the chance of each result."""

    losing: Figure
    at_most: Figure | None
    bands: Sequence[WinRange]


class NormalTails(NamedTuple):
    """The same figures by the normal approximation."""

    losing: float
    at_most: float | None
    bands: dict[int, tuple[float, float]]
    rounds_to_be_ahead: int | None


class BandOverTime(NamedTuple):
    """The expected win and its 95% band, after more and more of the period."""

    points: list[tuple[int, float, float, float]]  # the rounds, the mean, the low and the high
    is_normal: bool


class TableFigures(NamedTuple):
    """All that is found."""

    bets: list[BetFigures]
    action: Figure
    expected_win: Figure
    commission: Figure
    variance: float
    worst_round: Fraction | None
    tails: Tails | None  # None past the limit on work
    normal: NormalTails
    rounds_to_be_ahead: int | None
    over_time: BandOverTime
    limit: Figure | None
    wager_limit: WagerLimit | None
    simulated: int  # how many periods were, if any figure comes from them
    warnings: Sequence[str]


def table_figures(asked: TableQuestion, progress: Progress) -> TableFigures:
    """The figures of a period in which no player runs out of money."""
    setup, strategy, reserve = asked.setup, asked.setup.strategy, asked.reserve
    varied = varied_bet(setup, reserve) if reserve else None
    layout, periods = HouseLayout(setup, asked.rolling, progress), 0
    play: TablePlay
    with about(strategy.place):
        if ways := one_round(layout):
            play = AlikeRounds(ways, asked.rounds, progress)
        else:
            from houseedge.strategies.house.periods import LinkedRounds

            play = linked = LinkedRounds(layout, asked.rounds, asked.periods, asked.seed, progress)
            periods = linked.periods
        if not any(bet.action for bet in play.bets):
            raise InputError(
                "no bet is made in this period. Check the amounts, and when each is bet."
            )
        results = play.results()
    mean, variance = play.moments(asked.rounds)
    limit = of_wager = None
    if reserve and varied is not None:
        of_wager = wager_limit(strategy.spots[varied], play.varying(varied), reserve)
    if reserve and not any(map(has_prize, strategy.spots)):
        limit = largest_multiple(results, reserve)
    bets = [
        BetFigures(
            f"{spot.name} with odds" if spot.odds or spot.named_odds else spot.name,
            spot.wager.name,
            bet.action,
            scaled(bet.result, Fraction(-1)),
            bet.covariance / variance if variance > 0 else None,
        )
        for spot, bet in zip(strategy.spots, play.bets, strict=True)
    ]
    normal = _normal(-mean, sqrt(max(variance, 0)), asked.win, play.rates)
    tails = _tails(results, asked.win) if results else None
    return TableFigures(
        bets=bets,
        action=_total(bet.action for bet in bets),
        expected_win=_exact_win(results) or _total(bet.expected_win for bet in bets),
        commission=_total(bet.commission for bet in play.bets),
        variance=max(variance, 0),
        worst_round=None if play.best_round is None else max(play.best_round, Fraction()),
        tails=tails,
        normal=normal,
        rounds_to_be_ahead=_rounds_to_be_ahead(play, normal.rounds_to_be_ahead),
        over_time=_over_time(play, asked.rounds, tails),
        limit=limit,
        wager_limit=of_wager,
        simulated=periods if isinstance(results, Sampled) or of_wager else 0,
        warnings=[*layout.warnings, *_doubts(setup, bets)],
    )


def _total(figures: Iterable[Figure]) -> Figure:
    return reduce(added, figures)


def _exact_win(results: PeriodResults | None) -> Figure | None:
    """The mean as a fraction, if the chance of each result is one."""
    if isinstance(results, Calculated) and isinstance(results.ending, Distribution):
        return scaled(results.ending.mean(None, 0), -results.unit) if results.ending.total else None
    return None


def _doubts(setup: Setup, bets: Sequence[BetFigures]) -> Iterable[str]:
    strategy = setup.strategy
    if strategy.stop:
        yield Notice(
            "a table plays on for the whole period, so this is not used.", strategy.stop.place
        )
    for spot, bet in zip(strategy.spots, bets, strict=True):
        if ends(bet.action)[0] <= 0:
            yield Notice("this bet is never made in the period.", spot.place)


def _band(results: PeriodResults, percent: int) -> WinRange:
    def house_win(share: Fraction) -> Figure:
        result = results.percentile(share)
        if isinstance(result, Estimate):
            return Estimate(0 - result, result.error, result.simulated)
        return -result

    tail = Fraction(100 - percent, 200)
    return WinRange(percent, house_win(1 - tail), house_win(tail))


def _tails(results: PeriodResults, win: Fraction | None) -> Tails:
    at_most = None if win is None else results.at_least(-win)
    return Tails(results.above(Fraction()), at_most, [_band(results, each) for each in RANGES])


def _normal_band(mean: float, deviation: float, percent: int) -> tuple[float, float]:
    reach = deviation * NormalDist().inv_cdf((100 + percent) / 200)
    return mean - reach, mean + reach


def _normal(
    mean: float, deviation: float, win: Fraction | None, rates: tuple[float, float] | None
) -> NormalTails:
    def at_most(money: float) -> float:
        return erfc((mean - money) / deviation / sqrt(2)) / 2 if deviation else float(mean <= money)

    rounds = None
    if rates and -rates[0] > 1e-9 * sqrt(max(rates[1], 0)):  # any less may be only rounding
        rounds = max(1, ceil(NormalDist().inv_cdf(AHEAD) ** 2 * rates[1] / rates[0] ** 2))
    return NormalTails(
        at_most(0) if deviation else float(mean < 0),
        None if win is None else at_most(float(win)),
        {percent: _normal_band(mean, deviation, percent) for percent in RANGES},
        rounds,
    )


class _UnknownError(Exception):
    """A chance that a search needs passes the limit on work."""


def _rounds_to_be_ahead(play: TablePlay, guess: int | None) -> int | None:
    """About the number of rounds from which the house is ahead 95 times in 100.

    The search comes down from above, because a house that takes long shots is also nearly sure to
    be ahead after one round. The chance wobbles from one round to the next, so three significant
    digits are all that can be meant.
    """

    def is_ahead(rounds: int) -> bool:
        if not (results := play.quickly(rounds)):
            raise _UnknownError
        return results.at_least(Fraction()) <= 1 - AHEAD

    if guess is None or guess > _MAX_AHEAD:
        return None
    try:
        high = 2 * guess
        while not is_ahead(high):
            high *= 2
        while (low := high * 4 // 5) and is_ahead(low):
            high = low
        grain = 10 ** max(0, len(str(low)) - 3)
        low, high = low // grain, -(-high // grain)
        while high - low > 1:
            middle = (low + high) // 2
            low, high = (low, middle) if is_ahead(middle * grain) else (middle, high)
    except _UnknownError:
        return None
    return int(high * grain)


def _over_time(play: TablePlay, rounds: int, tails: Tails | None) -> BandOverTime:
    """The marks are closer at first, where the band bends most."""
    marks = sorted({ceil(rounds * (n / _MARKS) ** 2) for n in range(1, _MARKS + 1)})
    moments = [play.moments(mark) for mark in marks]
    bands: list[tuple[float, float]] = []
    for mark in marks if tails else ():
        if not (results := play.quickly(mark)):
            break
        band = _band(results, RANGES[0])
        bands.append((float(band.low), float(band.high)))
    if is_normal := len(bands) < len(marks):
        bands = [_normal_band(-mean, sqrt(max(x, 0)), RANGES[0]) for mean, x in moments]
    points = [(n, -mean, *band) for n, (mean, _), band in zip(marks, moments, bands, strict=True)]
    return BandOverTime([(0, 0, 0, 0), *points], is_normal)
