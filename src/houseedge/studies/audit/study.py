"""An audit: the request, what luck gives to the bets in a log, and where the result stands."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import sqrt

from houseedge.analysis.bet import MONEY, WAGER, one_bet
from houseedge.approximate import Figure
from houseedge.bankroll.plan import REBATE, Rebate
from houseedge.bankroll.wording import (
    by_percentile,
    luck,
    percentiles_grid,
    rebate_keys,
    rebate_note,
    result_text,
    results_chart,
)
from houseedge.display.blocks import Grid, Heading
from houseedge.display.precision import (
    chance_text,
    figure_blocks,
    figure_records,
)
from houseedge.display.result import JsonObject, Result
from houseedge.display.view import Sections, View
from houseedge.figures import amount, counted, fixed, money
from houseedge.options import Group, Option, group, upload
from houseedge.progress import Progress
from houseedge.studies.study import RESULT, Study
from houseedge.surveillance.logged import LoggedSession, WagerTotal, logged_session
from houseedge.surveillance.logged_bets import BetLog, read_log

_KEYS = ("at_least", "ahead", "expected_result", "expected_rebate")
_ASSUMED = (
    "These chances take each bet to be independent of the rest, on a hand or roll of its own, and "
    "its size to be fixed beforehand. Bets on the same hand, as when several players back one "
    "side, win and lose together: luck then gives a large win or loss far more often than this."
)
_LOG = Option(
    "log",
    upload,
    help="The bets really made: a table (.csv or .xlsx) of wager, amount and bets.",
    label="Log of bets",
    metavar="LOG",
    required=True,
    positional=True,
    file="log",
)
_WAGER = WAGER._replace(
    help="A wager that the log's rows name, or the wager of rows that name none.", required=False
)


def _log_options() -> list[Option]:
    """The log gives the size of each bet, so there is no option for that."""
    return [_LOG, _WAGER, *(each for each in one_bet().options() if each not in (WAGER, MONEY))]


@dataclass(frozen=True)
class AuditRequest:
    """A log of bets at their tables, and what the player won."""

    log: BetLog = group(Group(_log_options, lambda values: read_log(_LOG.value(values), values)))
    result: Fraction | None = group(RESULT)
    rebate: Rebate | None = group(REBATE)


class LoggedWager(JsonObject):
    """The log's bets on one wager."""

    wager: str
    game: str
    setting: str
    bets: int
    action: Fraction
    expected_result: Fraction


class AuditResult(Result):
    """What luck gives to the bets in a log."""

    log: Sequence[LoggedWager]
    bets: int
    action: Fraction  # all the money that was bet
    rebate: Fraction | None
    rebate_from: Fraction | None
    result: Fraction | None  # the one that was asked about
    at_least: Figure | None  # the chance of that result or a better one
    ahead: Figure
    expected_result: Figure  # with any rebate
    expected_rebate: Figure | None
    variance: Fraction
    standard_deviation: float
    percentiles: Mapping[str, Figure]
    notes: Sequence[str]


def run(request: AuditRequest, progress: Progress) -> LoggedSession:
    """The chance of each result of the log's bets."""
    return logged_session(request.log, request.rebate, request.result, progress)


def view(_: AuditRequest, found: LoggedSession) -> View:
    """The bets by wager, and then the figures."""
    bets = sum(each.bets for each in found.wagers)
    action = sum((each.action for each in found.wagers), Fraction())
    deviation, named = sqrt(found.variance), {key: getattr(found, key) for key in _KEYS}
    warnings = [*found.log.warnings, *(w for each in found.wagers for w in each.analysis.warnings)]
    seen = "ahead" if found.result is None else result_text(found.result)
    answer = chance_text(found.ahead if found.at_least is None else found.at_least)
    answer += " if the bets are independent"
    chances = {f"A result of {seen}": found.at_least, "Ahead at the end": found.ahead}
    means = {"Expected result": found.expected_result, "Expected rebate": found.expected_rebate}
    header = ["Wager", "Bets", "Size", "Action", "Expected result"]
    mean = sum(each.expected_result for each in found.wagers)
    total = ["Total", f"{bets:,}", "", money(action), fixed(mean, 2)]
    chart = results_chart(found.bars, found.result)
    sections: Sections = {
        "heading": [Heading(f"{found.log.name} · {counted(bets, 'bet')}", f"{seen} {answer}")],
        "bets": [Grid(header, [_row(each) for each in found.wagers], total)],
        "figures": [*figure_blocks("If the bets are independent", chances, means), _ASSUMED],
        "luck": luck(found.result, found.at_least),
        "rebate": rebate_note(found.rebate),
        "charts": [chart],
        "percentiles": [percentiles_grid(found.percentiles)],
        "rules": [f"The standard deviation is {fixed(deviation, 2)}."],
    }
    result = AuditResult(
        log=[
            LoggedWager(
                wager=each.analysis.wager,
                game=each.analysis.game,
                setting=each.analysis.setting,
                bets=each.bets,
                action=each.action,
                expected_result=each.expected_result,
            )
            for each in found.wagers
        ],
        bets=bets,
        action=action,
        **rebate_keys(found.rebate),
        result=found.result,
        **named,
        variance=found.variance,
        standard_deviation=deviation,
        percentiles=by_percentile(found.percentiles),
        notes=[_ASSUMED],
        warnings=warnings,
    )
    named |= {f"percentile_{share}": x for share, x in found.percentiles.items()}
    records = figure_records(named | {"variance": found.variance})
    return View(sections, result, records, warnings, [_ASSUMED])


def _row(each: WagerTotal) -> list[str]:
    sizes = " to ".join(dict.fromkeys(map(amount, (each.least, each.most))))
    figures = [f"{each.bets:,}", sizes, money(each.action), fixed(each.expected_result, 2)]
    return [each.analysis.title, *figures]


STUDY = Study(AuditRequest, run, view, AuditResult, has_charts=True)
