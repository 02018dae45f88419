"""Whether a claim agrees with the exact analysis and, if it does not, why."""

from collections.abc import Sequence
from typing import NamedTuple

from houseedge.analysis.analysis import Analysis
from houseedge.analysis.bet import Bet
from houseedge.claims.claim import Claim
from houseedge.claims.comparison import SIGNIFICANCE, Compared, Comparison, Fit, compare
from houseedge.claims.matching import Match, match_rows
from houseedge.claims.mistakes import Diagnosis, MistakeFinder, OtherTables
from houseedge.claims.reference import PayUnit, Reference
from houseedge.claims.splits import split_by_name
from houseedge.errors import InputError, LimitError, quote
from houseedge.figures import series
from houseedge.progress import Progress

MAX_ROWS = 300

_SHOW_THE_STAKE = ("house edge", "house edge resolved", "expected value", "return to player")
_MISFIT = "The counts are too far from the exact probabilities to be put down to luck."
_WRONG_PARTS = "Rows that split an outcome have the right sum, but not the right parts."


class Verdict(NamedTuple):
    """What the comparison found."""

    analysis: Analysis
    figures: Sequence[Compared]
    fit: Fit | None
    causes: Sequence[str]
    notes: Sequence[str]  # how the claim was read
    gaps: Sequence[str]  # what was not compared
    is_guess: bool  # its figures agree, but only on a reading that the claim does not confirm
    is_partial: bool  # some of its figures were not compared, or only by their sum


def judge(claim: Claim, bet: Bet, other_tables: OtherTables, progress: Progress) -> Verdict:
    """Each claimed figure against the exact one and, if any differs, the likely cause."""
    finder = MistakeFinder(bet, other_tables, progress)
    exact = finder.exact
    if claim.rows and max(len(exact.rows), len(claim.rows)) > MAX_ROWS:
        cause = f"a table of over {MAX_ROWS} rows passes the limit."
        raise LimitError(cause, claim.rows[0].place, "Check its $edge alone.")
    if claim.may_be_observed and _is_sample(claim, finder):
        claim = claim.as_observed()
    if any("observed" in row.figures for row in claim.rows):
        # Counts fit many a mistake roughly, so none is looked for.
        diagnosis = Diagnosis(match_rows(claim, exact), [], False)
    else:
        diagnosis = finder.diagnose(claim)
    matches, table = split_by_name(diagnosis.matches, exact, bet, progress)
    found = compare(claim, matches, table)
    if found.fit and found.fit.p_value < SIGNIFICANCE:
        causes = [_MISFIT]
    elif found.differences:
        causes = diagnosis.causes or ([_WRONG_PARTS] if diagnosis.is_explained else [])
    else:
        guesses = _guessed_row(matches, table), _guessed_stake(claim, matches, table, found)
        causes = [*filter(None, guesses), *found.doubts, *claim.doubts]
    split = [[quote(row.name) for row in match.rows if row.name] for match in matches]
    sums = [f"Only the sum of {series(names)} is compared." for names in split if len(names) > 1]
    lacked = [f"the {label}" for label, _ in claim.overall if exact.overall(label) is None]
    unread = list(dict.fromkeys([*claim.unread, *lacked]))
    gaps = [*_absent(matches, table), *([f"not compared: {series(unread)}."] if unread else [])]
    return Verdict(
        *(exact.analysis, found.figures, found.fit, causes, [*found.notes, *sums], gaps),
        is_guess=bool(causes) and not found.differences,
        is_partial=bool(unread or sums),
    )


def _is_sample(claim: Claim, finder: MistakeFinder) -> bool:
    """Whether a column such as "Count" holds observed counts, and not exact ways.

    A test of fit would pass ways that are slightly wrong. So they are ways if they are out of the
    wager's own total, or if they are right for this table or for one with a usual mistake. Unless
    their total is a round number or far from any total of ways, they could still be either.
    """
    exact, total = finder.exact, claim.sum_of("ways")
    least, natural = exact.least_ways, exact.natural_ways
    is_own = exact.total_ways and total and total % least == natural % total == 0
    if is_own or total == least or finder.diagnose(claim).is_explained:
        return False
    if total % 100 and (total % least == 0 or least < 2 * total < 4 * natural):
        sample = claim.as_observed()
        if not compare(sample, match_rows(sample, exact), exact).differences:
            cause = "these counts are ambiguous: as exact ways they are wrong, but as observed "
            cause += 'counts they fit. Head the column "Ways" or "Observed".'
            raise InputError(cause, claim.rows[0].place)
    return True


def _guessed_row(matches: Sequence[Match], exact: Reference) -> str:
    """A figure cannot both say which outcome a row is and be checked against it."""
    if not (guesses := [match for match in matches if match.is_guess]):
        return ""
    names = [quote(exact.row(key).name) for match in guesses for key in match.keys][:12]
    return (
        f"The row {quote(guesses[0].rows[0].name)} could be more than one outcome, and only the "
        f"figures that are being checked say which. Name it {series(names, 'or')}."
    )


def _guessed_stake(
    claim: Claim, matches: Sequence[Match], exact: Reference, found: Comparison
) -> str:
    """A 9 for a pay of 8 to 1 agrees only if something else shows that it means 9 for 1.

    A loss that pays 0 shows it, and so does an edge. A win's own return does not, if it is just
    its probability times the 9.
    """
    pays = [
        (pay, exact.row(match.keys[0]), row.figures.get("return"), match.keys)
        for match in matches
        for row in match.rows
        if (pay := row.figures.get("pays")) and pay.form == "number"
    ]
    is_shown = claim.says_for_one or any(x.column in _SHOW_THE_STAKE for x in found.figures)
    for pay, outcome, returned, keys in pays:
        is_shown |= outcome.pays <= 0 or pay.value != outcome.pays + 1
        is_shown |= bool(returned and returned.allows(exact.returned(keys, PayUnit())))
    is_shown |= any(x.column == "return" and x.exact <= 0 for x in found.figures)
    is_shown |= "return" in claim.total
    texts = [pay.text for pay, outcome, *_ in pays if not outcome.is_for_one]
    if is_shown or not texts:
        return ""
    cause = f"The pay {quote(texts[0])} is right only if it includes the stake."
    return f'{cause} Write "{texts[0]} for 1" or "{texts[0]} to 1".'


def _absent(matches: Sequence[Match], exact: Reference) -> list[str]:
    listed = {key for match in matches for key in match.keys}
    left = (row for key, row in exact.rows.items() if key not in listed)
    absent = [quote(row.name) for row in left if row.probability > 0 or row.envy]
    return [f"the claim has no row for {series(absent, 'or')}."] if absent and matches else []
