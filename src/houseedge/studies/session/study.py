"""The request for a session, and which of its questions that asks."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING

from houseedge.amounts import parse_number
from houseedge.analysis.bet import MONEY, WAGER, Bet, one_bet
from houseedge.bankroll.best.quitting import BestQuit, best_quit
from houseedge.bankroll.best.sizing import BestSizes, best_sizes
from houseedge.bankroll.plan import MAX_BETS, REBATE, Plan, Rebate
from houseedge.bankroll.session import Session, session
from houseedge.display.view import View
from houseedge.errors import InputError, Place
from houseedge.options import Group, Option, Values, group, listed, option, switch, upload, whole
from houseedge.progress import Progress
from houseedge.strategies.kind import is_strategy
from houseedge.strategies.sessions.plan import LENGTH, SIMULATION, Length, Sampling
from houseedge.studies.session.best_view import quit_view, sizes_view
from houseedge.studies.session.log_view import log_view
from houseedge.studies.session.view import session_view
from houseedge.studies.study import Study
from houseedge.surveillance.logged import LoggedSession, logged_session
from houseedge.surveillance.logged_bets import BetLog, read_log
from houseedge.wager.pays import parse_money, unsigned

if TYPE_CHECKING:  # what plays a strategy is loaded only for one
    from houseedge.strategies.layout import Setup
    from houseedge.strategies.sessions.session import StrategySessions

Found = Session | BestSizes | BestQuit | LoggedSession

_FOR_A_WAGER = "this is for a wager; a strategy's file says what it bets."
_FLAT = MONEY._replace(default=1, help="The flat bet. A fee or odds come on top.")
_ONE_BET = one_bet(money=_FLAT)
_LOG = Option(
    "log",
    upload,
    help="The bets really made: a table of wager, amount and bets.",
    label="Log of bets",
    metavar="FILE",
    file="log",
)


_FILES = WAGER._replace(
    help="A wager, or strategies to compare: catalogue ids or paths. A log may do without.",
    metavar="FILE",
    repeats=True,
    required=False,
)


def _played_options() -> list[Option]:
    return [*(_FILES if each is WAGER else each for each in _ONE_BET.options()), _LOG]


def _played(values: Values) -> "Bet | BetLog | list[Setup]":
    given = listed(values[WAGER.name]) if WAGER.is_given(values) else []
    files = [upload(each, WAGER.place) for each in given]
    if files and all(map(is_strategy, files)):
        from houseedge.strategies.layout import read_setups, setup_options

        used = [each.name for each in (WAGER, *setup_options())]
        unused = (each for each in _played_options() if each.name not in used)
        _refuse_any(unused, values, _FOR_A_WAGER)
        return read_setups(files, values)
    if len(files) > 1:
        cause = "only strategies are set side by side. Give one wager, or put each in a strategy."
        raise InputError(cause, WAGER.place)
    _refuse_any(LENGTH.options(), values, "this is for a strategy.", "Give a number of $bets.")
    _refuse_any(SIMULATION.options(), values, "this is for a strategy.")
    values = {**values, WAGER.name: files[0] if files else None}
    if _LOG.is_given(values):
        _refuse_any([_FLAT], values, "the log gives the size of each bet.")
        return read_log(_LOG.value(values), values)
    if not files:
        raise InputError(f"this is missing. {WAGER.help}", WAGER.place, "Or give a $log of bets.")
    bet: Bet = _ONE_BET.value(values)
    return bet


def _refuse_any(
    options: Iterable[Option], values: Values, cause: str, fix: str = "Leave this out."
) -> None:
    for each in options:
        if each.is_given(values) and values[each.name] is not False:
            raise InputError(cause, each.place, fix)


@dataclass(frozen=True)
class SessionRequest:
    """What is bet, the money for it, when to stop, and what is asked about it."""

    played: "Bet | BetLog | list[Setup]" = group(Group(_played_options, _played))
    bankroll: Fraction | None = option(
        None, parse_money, "The money at the start.", label="Bankroll", blank="no limit"
    )
    goal: Fraction | None = option(
        None, parse_money, "Stop on holding this much or more.", label="Stop at", blank="no goal"
    )
    bets: int | None = option(
        None,
        whole(1, MAX_BETS),
        "Stop after this many, pushes included.",
        label="Most bets",
        blank="no limit",
    )
    length: Length | None = group(LENGTH)
    simulation: Sampling | None = group(SIMULATION)
    best: bool = option(
        False,
        switch,
        "Size each bet to reach the goal most often; with a rebate, find when to quit.",
        label="Find the best play",
    )
    max_bet: Fraction | None = option(
        None,
        parse_money,
        "The table's limit, for the best play.",
        label="Table limit",
        metavar="AMOUNT",
        blank="no limit",
    )
    rebate: Rebate | None = group(REBATE)
    result: Fraction | None = option(
        None,
        lambda typed, place: parse_number(unsigned(typed, place), place),
        "A player's win, or loss if negative: could it be luck?",
        label="The player's result",
        metavar="AMOUNT",
        blank="none",
    )


def run(request: SessionRequest, progress: Progress) -> "Found | StrategySessions":
    """The answer to the question that these options ask."""
    played, rebate = request.played, request.rebate
    if isinstance(played, list):
        from houseedge.strategies.sessions.session import (
            SessionQuestion,
            play_sessions,
            session_plan,
        )

        if request.bets:
            raise InputError(
                _FOR_A_WAGER, Place.option("bets"), "Give $rolls, $shooters or $hands."
            )
        _refuse(request, _FOR_A_WAGER, "best", "max_bet")
        outing = session_plan(played, request.bankroll, request.goal, request.length)
        return play_sessions(
            played, SessionQuestion(outing, rebate, request.result, request.simulation), progress
        )
    if isinstance(played, BetLog):
        unused = "bankroll", "goal", "bets", "best", "max_bet"
        _refuse(request, "the log says what was bet, and when play stopped.", *unused)
        return logged_session(played, rebate, request.result, progress)
    money = played.money or Fraction(1)
    if not request.best:
        if request.max_bet:
            cause = "flat bets need no table limit."
            raise InputError(cause, Place.option("max_bet"), "Add $best, or leave this out.")
        plan = Plan(request.bankroll, money, request.goal, request.bets)
        return session(played, plan, progress, rebate, request.result)
    _refuse(request, "the best play goes on for as long as it takes.", "bets")
    _refuse(request, "a result is weighed against the bets made, not the best play.", "result")
    if rebate:
        _refuse(request, "with a rebate, the best play finds the win at which to quit.", "goal")
        _refuse(request, "with a rebate, the best play makes flat bets.", "max_bet")
        return best_quit(played, money, request.bankroll, rebate, progress)
    if not request.goal:
        fix = "Give a $goal to reach, or a $rebate to make the most of."
        raise InputError("nothing says what would be best.", Place.option("best"), fix)
    return best_sizes(
        played, Plan(request.bankroll, money, request.goal), request.max_bet, progress
    )


def _refuse(request: SessionRequest, cause: str, *names: str) -> None:
    for name in names:
        if (given := getattr(request, name)) is not None and given is not False:
            raise InputError(f"{cause} Leave this out.", Place.option(name))


def view(_: SessionRequest, found: "Found | StrategySessions") -> View:
    """Each kind of answer has its own."""
    match found:
        case BestSizes():
            return sizes_view(found)
        case BestQuit():
            return quit_view(found)
        case LoggedSession():
            return log_view(found)
        case Session():
            return session_view(found)
    from houseedge.studies.session.strategy_view import risks_view

    return risks_view(*found)


STUDY = Study(SessionRequest, run, view, has_charts=True)
