"""The request for an audit, and its run."""

from dataclasses import dataclass
from fractions import Fraction

from houseedge.analysis.bet import MONEY, WAGER, one_bet
from houseedge.bankroll.plan import REBATE, Rebate
from houseedge.display.view import View
from houseedge.errors import InputError, Place
from houseedge.options import Group, Option, Values, group, upload
from houseedge.progress import Progress
from houseedge.studies.audit.result import AuditResult
from houseedge.studies.audit.view import audit_view
from houseedge.studies.study import RESULT, Study
from houseedge.surveillance.audit import Audit, audit
from houseedge.surveillance.logged_bets import BetLog, read_log

_LOG = Option(
    "log",
    upload,
    help="The play: a table (.csv or .xlsx) of wager and amount, with any of shoe, hand, patron, "
    "the cards and win.",
    label="Log of play",
    metavar="LOG",
    required=True,
    positional=True,
    file="log",
)
_WAGERS = WAGER._replace(
    help="Wagers of your own that the log's rows name, or the one wager of rows that name none.",
    required=False,
    repeats=True,
)
_RESULT = RESULT._replace(help="The players' win, or loss if negative, where the log gives none.")


def _log_options() -> list[Option]:
    """The log gives the size of each bet, so there is no option for that."""
    return [_LOG, _WAGERS, *(each for each in one_bet().options() if each not in (WAGER, MONEY))]


def _log(values: Values) -> BetLog:
    """No option sets "only_bets". The released `session --log` does."""
    return read_log(_LOG.value(values), values, bool(values.get("only_bets")))


@dataclass(frozen=True)
class AuditRequest:
    """A log of bets at their tables, and what was won where it does not say."""

    log: BetLog = group(Group(_log_options, _log))
    result: Fraction | None = group(_RESULT)
    rebate: Rebate | None = group(REBATE)

    def __post_init__(self) -> None:
        for name in ("result", "rebate") if not self.log.bets else ():
            if getattr(self, name) is not None:
                raise InputError("the log has no bets. Leave this out.", Place.option(name))


def run(request: AuditRequest, progress: Progress) -> Audit:
    """The luck, the skill and the errors in the log."""
    return audit(request.log, request.rebate, request.result, progress)


def view(request: AuditRequest, found: Audit) -> View:
    """The findings, as a memo would give them."""
    return audit_view(found, request.rebate)


STUDY = Study(AuditRequest, run, view, AuditResult, has_charts=True)
