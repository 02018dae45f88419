"""The request for a check, and its run."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from houseedge.amounts import plain
from houseedge.analysis.bet import Bet, one_bet
from houseedge.claims.claim import Claim, Written, has_decimal_comma, read_cell
from houseedge.claims.mistakes import OtherTables
from houseedge.claims.reader import read_claim
from houseedge.claims.verdict import Verdict, judge
from houseedge.errors import HouseEdgeError, InputError, Place
from houseedge.options import Group, Upload, Values, group, option, upload
from houseedge.progress import Progress
from houseedge.studies.check.view import CheckResult, check_view
from houseedge.studies.study import Study

_BET = one_bet(envy=True)
# The tables that a claim may have been worked out for, the likeliest first.
_OTHER_TABLES = (
    *(("decks", n, f"another number of decks, {n}") for n in (8, 6)),
    ("decks", "inf", "an infinite shoe"),
    *(("decks", n, f"another number of decks, {n}") for n in (1, 2, 4, 5, 7, 10, 12)),
    *(("odds", n, f"a bet with {n}× odds") for n in ("3-4-5", 1, 2, 3, 5, 10, 20, 100)),
)


def _other_tables(values: Values) -> OtherTables:
    def bets() -> Iterator[tuple[str, Bet]]:
        for name, value, words in _OTHER_TABLES:
            with suppress(HouseEdgeError):  # the game lacks the option, or the shoe is too small
                yield words, _BET.value({**values, name: value})

    return bets


def _edge(typed: object, place: Place) -> Written:
    text = plain(typed, place)
    return read_cell(text, "house edge", place, has_decimal_comma(text))


@dataclass(frozen=True)
class CheckRequest:
    """A bet, and what someone says of it."""

    bet: Bet = group(_BET)
    other_tables: OtherTables = group(Group(list, _other_tables))
    claim: Upload | None = option(
        None,
        upload,
        "A table (.csv or .xlsx) with any of: outcome, ways, observed, probability, pays, return.",
        label="The claimed table",
        metavar="CLAIM",
        positional=True,
        file="claim",
    )
    edge: Written | None = option(
        None,
        _edge,
        "The claimed edge.",
        label="The claimed edge",
        metavar="PERCENT",
        example="7.61%",
    )

    def __post_init__(self) -> None:
        if self.claim is None and self.edge is None:
            raise InputError("there is nothing to check.", fix="Give $claim, $edge, or both.")


def run(request: CheckRequest, progress: Progress) -> Verdict:
    """Read the claim and judge it."""
    claim = read_claim(request.claim, request.bet) if request.claim else Claim()
    if request.edge:
        claim.overall.append(("house edge", request.edge))
    verdict = judge(claim, request.bet, request.other_tables, progress)
    if request.claim and len(verdict.figures) == bool(request.edge):
        cause = "there is no figure to compare under this table's header. Add the rows."
        raise InputError(cause, Place(request.claim.origin))
    return verdict


STUDY = Study(CheckRequest, run, lambda _, found: check_view(found), CheckResult)
