"""Whether a claim agrees with the exact analysis and, if it does not, why."""

from collections.abc import Sequence
from math import lcm
from typing import NamedTuple

from houseedge.analysis.analysis import Analysis
from houseedge.analysis.bet import Bet
from houseedge.claims.claim import Claim
from houseedge.claims.comparison import SIGNIFICANCE, Compared, Fit, compare
from houseedge.claims.matching import Match, match_rows
from houseedge.claims.mistakes import Diagnosis, MistakeFinder, OtherTables
from houseedge.claims.reference import Reference
from houseedge.errors import InputError, LimitError, quote
from houseedge.figures import series
from houseedge.progress import Progress

MAX_ROWS = 300

_MISFIT = "The counts are too far from the exact probabilities to be put down to luck."


class Verdict(NamedTuple):
    """What the comparison found."""

    analysis: Analysis
    figures: Sequence[Compared]
    fit: Fit | None
    causes: Sequence[str]
    notes: Sequence[str]  # how the claim was read
    gaps: Sequence[str]  # what was not compared
    is_guess: bool  # its figures agree, but only on a reading that the claim does not confirm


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
    matches, found = diagnosis.matches, compare(claim, diagnosis.matches, exact)
    causes = diagnosis.causes if found.differences else []
    if found.fit and found.fit.p_value < SIGNIFICANCE:
        causes = [_MISFIT]
    guess = ""
    if not found.differences:
        guess = _guessed_row(matches, exact) or _guessed_stake(claim, matches, exact)
    notes, gaps = [*found.notes, *_matching_notes(matches)], _gaps(claim, matches, exact)
    causes = [guess] if guess else causes
    return Verdict(exact.analysis, found.figures, found.fit, causes, notes, gaps, bool(guess))


def _is_sample(claim: Claim, finder: MistakeFinder) -> bool:
    """Whether a column such as "Count" holds observed counts, and not exact ways.

    A test of fit would pass ways that are slightly wrong. So they are ways if they are out of the
    wager's own total, or if they are right for this table or for one with a usual mistake.
    """
    exact, total = finder.exact, claim.sum_of("ways")
    least = lcm(*(row.probability.denominator for row in exact.rows.values()))
    if total in (exact.total_ways, least) or finder.diagnose(claim).is_explained:
        return False
    if total % least == 0 and total % 100:  # such as the 1,980 ways that books give the Pass line
        sample = claim.as_observed()
        if not compare(sample, match_rows(sample, exact), exact).differences:
            cause = "these counts are ambiguous: as exact ways they are wrong, but as observed "
            cause += 'counts they fit. Head the column "Ways" or "Observed".'
            raise InputError(cause, claim.rows[0].place)
    return True


def _guessed_row(matches: Sequence[Match], exact: Reference) -> str:
    """A probability cannot both say which outcome a row is and be checked against it."""
    if not (guesses := [match for match in matches if match.is_guess]):
        return ""
    names = [quote(exact.row(key).name) for match in guesses for key in match.keys][:12]
    return (
        f"The row {quote(guesses[0].rows[0].name)} could be more than one outcome, and it has no "
        f"pay or return to tell them apart. Name it {series(names, 'or')}."
    )


def _guessed_stake(claim: Claim, matches: Sequence[Match], exact: Reference) -> str:
    """A 9 for a pay of 8 to 1 agrees only if something else shows that it means 9 for 1."""
    has_returns = any("return" in row.figures for row in claim.rows) or "return" in claim.total
    if claim.says_for_one or has_returns or claim.overall:
        return ""
    pays = [
        (pay, exact.row(match.keys[0]))
        for match in matches
        for row in match.rows
        if (pay := row.figures.get("pays")) and pay.form == "number"
    ]
    if pays and all(x.pays > 0 and not x.is_for_one and pay.value == x.pays + 1 for pay, x in pays):
        text = pays[0][0].text
        cause = f"The pay {quote(text)} is right only if it includes the stake."
        return f'{cause} Write "{text} for 1" or "{text} to 1".'
    return ""


def _matching_notes(matches: Sequence[Match]) -> list[str]:
    split = [[quote(row.name) for row in match.rows if row.name] for match in matches]
    return [f"Only the sum of {series(x)} is compared." for x in split if len(x) > 1]


def _gaps(claim: Claim, matches: Sequence[Match], exact: Reference) -> list[str]:
    listed = {key for match in matches for key in match.keys}
    left = (row for key, row in exact.rows.items() if key not in listed)
    absent = [quote(row.name) for row in left if row.probability or row.envy]
    gaps = [f"the claim has no row for {series(absent, 'or')}."] if absent and matches else []
    lacked = [f"the {label}" for label, _ in claim.overall if exact.overall(label) is None]
    if unread := list(dict.fromkeys([*claim.unread, *lacked])):
        gaps.append(f"not compared: {series(unread)}.")
    return gaps
