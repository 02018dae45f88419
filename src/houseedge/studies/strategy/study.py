"""The request for a strategy's long run or replay, and its run."""

from dataclasses import dataclass
from fractions import Fraction

from houseedge.display.view import View
from houseedge.errors import InputError, Place
from houseedge.options import Group, Option, Upload, Values, group, listed, option, upload
from houseedge.progress import Progress
from houseedge.strategies.layout import Setup, read_setups, setup_options
from houseedge.strategies.long_run import long_run
from houseedge.strategies.replay import read_rounds, replay
from houseedge.studies.strategy.replay_view import ReplayResult, replays_view
from houseedge.studies.strategy.view import LongRunResult, long_runs_view
from houseedge.studies.study import Study
from houseedge.wager.pays import parse_money

STRATEGY = Option(
    "strategy",
    lambda typed, place: [upload(each, place) for each in listed(typed)],
    help="A catalogue id, such as strategies/iron-cross, or a strategy file's path.",
    metavar="FILE",
    repeats=True,
    required=True,
    positional=True,
    file="strategy",
)


def _setups(values: Values) -> list[Setup]:
    if files := STRATEGY.value(values):
        return read_setups(files, values)
    raise InputError(f"this list is empty. {STRATEGY.help}", STRATEGY.place)


@dataclass(frozen=True)
class StrategyRequest:
    """Strategies at their tables, and any rounds to replay."""

    setups: list[Setup] = group(Group(lambda: [STRATEGY, *setup_options()], _setups))
    replay: list[str] | Upload | None = option(
        None,
        read_rounds,
        "Show the bets and the money on these rolls or hands, or on a log of them.",
        label="Rolls or hands to replay",
        metavar="ROLLS|FILE",
        or_file="log",
        example="3-4 6-6 2-2",
        accepts="File | Sequence[object]",
    )
    bankroll: Fraction | None = option(
        None,
        parse_money,
        "The money at the start of a replay.",
        label="Bankroll for the replay",
        metavar="AMOUNT",
        blank="no limit",
    )


def run(request: StrategyRequest, progress: Progress) -> View:
    """The replay of each strategy or, with nothing to replay, its long run."""
    setups, rounds, bankroll = request.setups, request.replay, request.bankroll
    if rounds:
        return replays_view([replay(setup, rounds, bankroll, progress) for setup in setups])
    if bankroll:
        fix = "Add $replay, or ask for a session."
        raise InputError("the long run has no limit on money.", Place.option("bankroll"), fix)
    return long_runs_view([long_run(setup, progress) for setup in setups])


STUDY = Study(
    StrategyRequest,
    run,
    lambda _, view: view,
    LongRunResult,
    has_charts=True,
    result_with={"replay": ReplayResult},
    several=("strategy",),
)
