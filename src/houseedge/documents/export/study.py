"""The request for a document, and its run."""

import re
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Any

from houseedge import catalogue
from houseedge.analysis.bet import MONEY, WAGER, Bet, many_bets
from houseedge.analysis.sale_options import PAYS, PAYTABLE, PLAYERS, SALE_OPTIONS
from houseedge.cards.shoe import MAX_CARDS
from houseedge.display.blocks import Listing
from houseedge.display.result import Result
from houseedge.display.view import View
from houseedge.documents.analyzed import MAX_TRIALS, MIN_TRIALS, Credits, Exported
from houseedge.documents.pages.writing import SUFFIXES, check_writer
from houseedge.documents.report.scope import NAMES, ReportScope, section_names
from houseedge.documents.workbook.book import sheets_of, workbook
from houseedge.errors import InputError, LimitError, Place, printable
from houseedge.options import SEED, Group, Values, file_name, group, option, switch, text, whole
from houseedge.progress import Progress
from houseedge.studies.study import Study
from houseedge.wager.paytable_keys import ALL

_KINDS = ".xlsx for a workbook, .pdf or .docx for a report, or .csv for the baccarat hands alone"
_MAX_PLAYER_ROWS = 20
_MAX_CREDIT = 200  # characters
_BETS = many_bets(compared=False, otherwise=catalogue.COMMON)


def _players(values: Values) -> list[int]:
    """The numbers of players, if there are several to set side by side."""
    players = PLAYERS.value(values) or []
    if len(players) > _MAX_PLAYER_ROWS:
        raise LimitError(f"a report compares at most {_MAX_PLAYER_ROWS} of these.", PLAYERS.place)
    return players if len(players) > 1 else []


def _bets(values: Values) -> Any:
    """A document holds every pay table and number of players, so these only say which is first."""
    if players := _players(values):
        values = {**values, PLAYERS.name: players[0]}
    if PAYTABLE.value(values) != ALL:
        return _BETS.value(values)
    if PAYS.is_given(values):
        raise InputError("these change one pay table.", PAYS.place, "Name it in $paytable.")
    return _BETS.value({**values, PAYTABLE.name: None})


def _settings(values: Values) -> Values:
    """The options that were given, but for the wagers and the file to write."""
    names = [each.name for each in STUDY.options if each.is_set(values)]
    return {name: values[name] for name in names if name not in ("wager", "output")}


def _credit(typed: object, place: Place) -> str:
    words = printable(" ".join(text(typed, place).split()))
    if len(words) > _MAX_CREDIT:
        raise LimitError(f"this passes the limit of {_MAX_CREDIT} characters. Shorten it.", place)
    return words


def _date(typed: object, place: Place) -> str:
    """Any words will do, but what is written as an ISO date must be one."""
    words = f"{typed:%Y-%m-%d}" if isinstance(typed, date) else _credit(typed, place)
    if parts := re.fullmatch(r"(\d{4})-(\d\d?)-(\d\d?)", words):
        try:
            date(*map(int, parts.groups()))
        except ValueError:
            raise InputError(f"there is no day {words}. Write it year-month-day.", place) from None
    return date.today().isoformat() if words.lower() == "today" else words


@dataclass(frozen=True)
class ExportRequest:
    """The bets, and the document to make of them."""

    bets: list[Bet] = group(Group(_BETS.options, _bets))
    given: Values = group(Group(list, _settings))
    are_named: bool = group(Group(list, WAGER.is_given))
    players: list[int] = group(Group(list, _players))
    output: Path = option(None, file_name, f"Ends in {_KINDS}.", metavar="FILE", required=True)
    summary: bool = option(False, switch, "Workbook: leave out the 302,500 hands.")
    seed: int | None = group(SEED._replace(default=None, help="Report: the simulations' seed."))
    trials: int | None = option(
        None, whole(MIN_TRIALS, MAX_TRIALS), "Report: bets to simulate.", blank="a million"
    )
    cut: int | None = option(
        None,
        whole(0, MAX_CARDS),
        "Report: cards behind the cut card; by default 14 in baccarat, or else a quarter.",
        label="Cards behind the cut",
        blank="the usual",
    )
    omit: frozenset[str] | None = option(
        None,
        section_names,
        f"Report: sections to leave out, of {', '.join(NAMES)}.",
        label="Leave out",
        metavar="SECTION",
        example="counting, rack-card",
        repeats=True,
        accepts="str",
    )
    author: str = option(
        "", _credit, "Who prepared it.", label="Author", metavar="NAME", accepts="str"
    )
    client: str = option("", _credit, "For whom.", label="Client", metavar="NAME", accepts="str")
    date: str = option(
        "",
        _date,
        "The date to print, or today.",
        label="Date",
        metavar="DATE",
        accepts="str | datetime.date",
    )
    revision: str = option(
        "",
        lambda typed, place: _credit(str(typed) if type(typed) is int else typed, place),
        "The revision to print; a report's is 1 by default.",
        label="Revision",
        metavar="NAME",
        accepts="str | int",
    )

    def __post_init__(self) -> None:
        kind, place = self.output.suffix.lower(), Place(str(self.output))
        if kind not in (".xlsx", *SUFFIXES, ".csv"):
            raise InputError(f"cannot tell what to write. End the name in {_KINDS}.", place)
        check_writer(kind, place)
        if kind == ".csv" and self.are_named:
            cause = "a .csv file holds the hands alone, which no wager changes. Name no wager, or"
            raise InputError(f"{cause} use analyze for a wager's table as CSV.", place)
        has_hands = (sheets_of(bet.game).lists_hands for bet in self.bets)
        if self.summary and not (kind == ".xlsx" and any(has_hands)):
            cause = "this option is for a workbook with a sheet of hands. Leave it out."
            raise InputError(cause, Place.option("summary"))
        for name in (*Credits._fields, *(each.name for each in (PAYS, MONEY, *SALE_OPTIONS))):
            if name in self.given and kind == ".csv":
                cause = "this option is for a workbook or a report. Leave it out."
                raise InputError(cause, Place.option(name))
        for name in ("seed", "trials", "cut", "omit"):
            if getattr(self, name) is not None and kind not in SUFFIXES:
                cause = "this option is for a .pdf or .docx report. Leave it out."
                raise InputError(cause, Place.option(name))
        if self.players and kind not in SUFFIXES:
            cause = "a workbook has cells of its own for several numbers of players. Give one."
            raise InputError(cause, PLAYERS.place)
        if self.cut is not None:
            self._check_cut(self.cut)

    def _check_cut(self, cut: int) -> None:
        from houseedge.counting.attack import check_cut
        from houseedge.counting.scope import Countable

        dealt = [bet for bet in self.bets if bet.game.counting]
        if not dealt or "counting" in (self.omit or ()):
            cause = "this report counts no cards. Leave this out."
            raise InputError(cause, Place.option("cut"))
        for bet in (bet for bet in dealt if not bet.game.stays_up(bet.wager.keys)):
            check_cut(cut, Countable(bet))


class ExportResult(Result):
    """The document that was written."""

    file: str


def run(request: ExportRequest, progress: Progress) -> Exported:
    """The document that the name's suffix asks for."""
    kind, bets = request.output.suffix.lower(), request.bets
    if kind == ".csv":
        return Exported(bets[0].game.hands_csv.load()(bets[0].table, progress))
    credits = Credits(request.author, request.client, request.date, request.revision)
    if kind == ".xlsx":
        return workbook(bets, summary=request.summary, credits=credits, progress=progress)
    from houseedge.documents.report.report import report  # a workbook needs none of it

    # The wagers' attached files hold any other pays already.
    given = {name: typed for name, typed in request.given.items() if name != PAYS.name}
    seed = SEED.value(request.given)
    scope = ReportScope(
        seed, request.trials, request.cut, request.players, request.omit or frozenset()
    )
    return report(bets, scope, suffix=kind, given=given, credits=credits, progress=progress)


def view(request: ExportRequest, made: Exported) -> View:
    """What was written."""
    name, warnings = str(request.output), list(dict.fromkeys(made.warnings))
    return View(
        {"file": [Listing(f"Wrote {printable(name)}")]},
        ExportResult(file=name, warnings=warnings),
        [("file",), (name,)],
        warnings,
    )


STUDY = Study(
    ExportRequest, run, view, ExportResult, product=lambda _, made: made.content, saved_by=""
)
