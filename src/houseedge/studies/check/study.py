"""The request for a check, and its run."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from houseedge.amounts import plain
from houseedge.analysis.analysis import analyze
from houseedge.analysis.bet import Bet, one_bet
from houseedge.claims.claim import Claim, read_claim
from houseedge.claims.comparison import compare
from houseedge.claims.expected import Sums
from houseedge.claims.matching import Match
from houseedge.claims.mistakes import Shoes, diagnosis
from houseedge.claims.written import Written, has_decimal_comma, read_cell
from houseedge.errors import HouseEdgeError, InputError, LimitError, Place, quote
from houseedge.figures import series
from houseedge.options import Group, Upload, Values, group, option, upload
from houseedge.progress import Progress
from houseedge.studies.check.view import Check, check_view
from houseedge.studies.study import Study

MAX_ROWS = 300

_BET = one_bet(envy=True)
_DECKS = (8, 6, "inf", 1, 2, 4, 5, 7, 10, 12)  # the likeliest first


def _shoes(values: Values) -> Shoes:
    def bets() -> Iterator[tuple[str, Bet]]:
        for decks in _DECKS:
            words = "an infinite shoe" if decks == "inf" else f"another number of decks, {decks}"
            with suppress(HouseEdgeError):  # a game with no shoe, or a shoe too small
                yield words, _BET.value({**values, "decks": decks})

    return bets


def _edge(typed: object, place: Place) -> Written:
    text = plain(typed, place)
    return read_cell(text, "house edge", place, has_decimal_comma(text))


@dataclass(frozen=True)
class CheckRequest:
    """A bet, and what someone says of it."""

    bet: Bet = group(_BET)
    shoes: Shoes = group(Group(list, _shoes))
    claim: Upload | None = option(
        None,
        upload,
        "A table (.csv or .xlsx) with any of: outcome, ways, probability, pays, return.",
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


def run(request: CheckRequest, progress: Progress) -> Check:
    """Each claimed figure against the exact one and, if any differs, the likely cause."""
    bet, claim = request.bet, Claim()
    if request.claim:
        claim = read_claim(request.claim, bet.wager.name, bet.wager.paytable, bet.setting)
    sums = Sums.of(bet.wager, analyze(bet, progress))
    if claim.lines and max(len(sums.entries), len(claim.lines)) > MAX_ROWS:
        cause = f"a table of over {MAX_ROWS} rows passes the limit."
        raise LimitError(cause, claim.lines[0].place, "Check its $edge alone.")
    if request.edge:
        claim.overall.append(("house edge", request.edge))
    matched, causes = diagnosis(bet, request.shoes, sums, claim, progress)
    reading = compare(claim, matched, sums)
    if request.claim and len(reading.figures) == bool(request.edge):
        cause = "there is no figure to compare under this table's header. Add the rows."
        raise InputError(cause, Place(request.claim.origin))
    why = causes if reading.differences else []
    return Check(sums.analysis, reading.figures, why, reading.notes, _gaps(claim, matched, sums))


def _gaps(claim: Claim, matched: Sequence[Match], sums: Sums) -> list[str]:
    listed = {key for match in matched for key in match.keys}
    left = (entry for key, entry in sums.entries.items() if key not in listed)
    absent = [quote(entry.name) for entry in left if entry.probability or entry.envy]
    gaps = [f"the claim has no row for {series(absent, 'or')}."] if absent and matched else []
    lacked = [f"the {label}" for label, _ in claim.overall if sums.overall(label) is None]
    if unread := list(dict.fromkeys([*claim.unread, *lacked])):
        gaps.append(f"not compared: {series(unread)}.")
    return gaps


STUDY = Study(CheckRequest, run, lambda _, found: check_view(found))
