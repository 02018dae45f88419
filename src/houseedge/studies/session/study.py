"""The request for a session, and its run."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING

from houseedge.analysis.bet import MONEY, WAGER, Bet, one_bet
from houseedge.bankroll.plan import MAX_BETS, REBATE, Plan, Rebate
from houseedge.bankroll.session import Session, session
from houseedge.display.view import View
from houseedge.errors import InputError
from houseedge.options import Group, Option, Values, group, listed, upload, whole
from houseedge.progress import Progress
from houseedge.strategies.kind import is_strategy
from houseedge.strategies.sessions.plan import LENGTH, SIMULATION, Length, Sampling
from houseedge.studies.session.result import SessionResult
from houseedge.studies.session.view import session_view
from houseedge.studies.study import BANKROLL, GOAL, RESULT, Study

if TYPE_CHECKING:  # what plays a strategy is loaded only for one
    from houseedge.strategies.layout import Setup
    from houseedge.strategies.sessions.session import StrategySessions

_FOR_A_WAGER = "this is for a wager; a strategy's file says what it bets."
_ONE_BET = one_bet(money=MONEY._replace(default=1, help="The flat bet. A fee or odds come on top."))
_FILES = WAGER._replace(
    help="A wager, or strategies to compare: catalogue ids or paths.",
    metavar="FILE",
    repeats=True,
    required=False,  # since the released "session --log" names none
)
_BETS = Option(
    "bets",
    whole(1, MAX_BETS),
    help="A wager: stop after this many bets, pushes included.",
    label="Most bets",
    blank="no limit",
)


def _played_options() -> list[Option]:
    return [_FILES if each is WAGER else each for each in _ONE_BET.options()]


def _played(values: Values) -> "Bet | list[Setup]":
    """One wager at its table, or else some strategies at theirs."""
    given = listed(values[WAGER.name]) if WAGER.is_given(values) else []
    files = [upload(each, WAGER.place) for each in given]
    if files and all(map(is_strategy, files)):
        from houseedge.strategies.layout import read_setups, setup_options

        used = [each.name for each in (WAGER, *setup_options())]
        _refuse((x for x in _played_options() if x.name not in used), values, _FOR_A_WAGER)
        _refuse([_BETS], values, _FOR_A_WAGER, "Give $rolls, $shooters or $hands.")
        return read_setups(files, values)
    if len(files) > 1:
        cause = "only strategies are set side by side. Give one wager, or put each in a strategy."
        raise InputError(cause, WAGER.place)
    _refuse(LENGTH.options(), values, "this is for a strategy.", "Give a number of $bets.")
    _refuse(SIMULATION.options(), values, "this is for a strategy.")
    bet: Bet = _ONE_BET.value({**values, WAGER.name: files[0] if files else None})
    return bet


def _refuse(
    options: Iterable[Option], values: Values, cause: str, fix: str = "Leave this out."
) -> None:
    for each in options:
        if each.is_set(values):
            raise InputError(cause, each.place, fix)


@dataclass(frozen=True)
class SessionRequest:
    """What is bet, the money for it, and when to stop."""

    played: "Bet | list[Setup]" = group(Group(_played_options, _played))
    bankroll: Fraction | None = group(BANKROLL)
    goal: Fraction | None = group(GOAL)
    bets: int | None = group(_BETS)
    length: Length | None = group(LENGTH)
    simulation: Sampling | None = group(SIMULATION)
    rebate: Rebate | None = group(REBATE)
    result: Fraction | None = group(RESULT)


def run(request: SessionRequest, progress: Progress) -> "Session | StrategySessions":
    """The session of a flat bet, or of each strategy."""
    played, rebate = request.played, request.rebate
    if isinstance(played, Bet):
        plan = Plan(request.bankroll, played.money or Fraction(1), request.goal, request.bets)
        return session(played, plan, progress, rebate, request.result)
    from houseedge.strategies.sessions.session import SessionQuestion, play_sessions, session_plan

    stops = session_plan(played, request.bankroll, request.goal, request.length)
    question = SessionQuestion(stops, rebate, request.result, request.simulation)
    return play_sessions(played, question, progress)


def view(_: SessionRequest, found: "Session | StrategySessions") -> View:
    """The view of either kind of session."""
    if isinstance(found, Session):
        return session_view(found)
    from houseedge.studies.session.strategy_view import sessions_view

    return sessions_view(*found)


STUDY = Study(SessionRequest, run, view, SessionResult, has_charts=True, several=("wager",))
