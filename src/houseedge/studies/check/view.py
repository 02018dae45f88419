"""A check: the verdict, its causes, and each figure beside the exact one."""

from collections.abc import Sequence
from fractions import Fraction

from houseedge.claims.comparison import OVERALL, SIGNIFICANCE, Compared, Fit
from houseedge.claims.names import plain_name
from houseedge.claims.verdict import Verdict
from houseedge.display.blocks import Cell, Grid, Heading
from houseedge.display.result import JsonObject, Result
from houseedge.display.view import Sections, View
from houseedge.figures import amount, counted, fixed, one_in, percent, series
from houseedge.wager.pays import Pay

DIFFERS = 1  # the command's status
_MOST_NAMED = 4  # rows in the verdict


class CheckedFigure(JsonObject):
    """A claimed figure beside the exact one."""

    outcome: str
    column: str
    claimed: str  # as it is written
    exact: Fraction  # for an observed count, its expected value
    agrees: bool
    row: str | None  # the claim's name for the outcome


class GoodnessOfFit(JsonObject):
    """How well observed counts fit the exact probabilities."""

    trials: int
    p_value: float


class CheckResult(Result):
    """Whether a claimed analysis agrees with the exact one and, if it does not, why."""

    wager: str
    setting: str
    agrees: bool
    figures: Sequence[CheckedFigure]
    causes: Sequence[str]
    notes: Sequence[str]
    fit: GoodnessOfFit | None = None


def _exact_text(figure: Compared) -> str:
    """The exact figure in the form that the claim uses, with two more digits."""
    claimed, exact = figure.claimed, figure.exact
    is_percent = "%" in claimed.text
    if figure.column == "observed":
        return f"{fixed(exact, 1)} expected"
    if exact > 0 and (figure.column == "one in" or claimed.text.startswith("1 in ")):
        return one_in(exact)
    if claimed.form == "odds":
        return Pay.of(exact).text
    if claimed.form == "share":
        return f"{amount(exact * 100)}% of the meter"
    if figure.column in ("ways", "pays") and (exact * 10**4).denominator == 1 and not is_percent:
        return amount(exact)
    places = next((n for n in range(14) if 2 * claimed.slack >= Fraction(1, 10**n)), 14)
    places = places if claimed.slack else 6
    return percent(exact, places) if is_percent else fixed(exact, places + 2)


def _name(figure: Compared) -> str:
    """The outcome's name and the claim's, so that the reader sees how the row was matched."""
    is_renamed = figure.row and plain_name(figure.row) != plain_name(figure.outcome)
    return f"{figure.outcome} ({figure.row})" if is_renamed else figure.outcome


def _answer(found: Verdict) -> str:
    """The verdict, which names the rows that differ."""
    wrong = [figure for figure in found.figures if not figure.agrees]
    total = counted(len(found.figures), "figure")
    if found.is_guess:
        return "the claim cannot be confirmed"
    if found.is_partial and not wrong:
        return f"the claim agrees in {total}, but not all of it was compared"
    if len(found.figures) == 1:
        return "the claim differs" if wrong else "the claim agrees"
    if not wrong:
        return (
            "the claim agrees, within chance" if found.fit else f"the claim agrees in all {total}"
        )
    names = [
        *dict.fromkeys(f.column if f.outcome == OVERALL else f.row or f.outcome for f in wrong)
    ]
    if len(names) > _MOST_NAMED:
        names[_MOST_NAMED - 1 :] = [f"{len(names) - _MOST_NAMED + 1} more"]
    return f"the claim differs in {len(wrong):,} of {total}: {series(names)}"


def _fit_text(fit: Fit) -> str:
    p = f"p = {fit.p_value:.2g}" if fit.p_value > 1e-300 else "p < 1e-300"
    return (
        f"Test of fit on {counted(fit.trials, 'trial')}: {p}. That is how often sound counts "
        f"would stray this far, and they are said to differ below {SIGNIFICANCE}."
    )


def check_view(found: Verdict) -> View:
    """The sections are "heading", "causes", "figures" and "notes". Differences are shown first."""
    figures = found.figures
    wrong = sum(not figure.agrees for figure in figures)
    rows = [
        [_name(f), f.column, f.claimed.text, _exact_text(f), "" if f.agrees else "DIFFERS"]
        for f in sorted(figures, key=lambda figure: figure.agrees)
    ]
    header = ["Outcome", "Figure", "Claimed", "Exact", ""]
    fit = [_fit_text(found.fit)] if found.fit else []
    sections: Sections = {
        "heading": [Heading(found.analysis.title, _answer(found))],
        "causes": [*found.causes, *fit],
        "figures": [Grid(header, rows, words=(0, 1), ids=(4,), marked=tuple(range(wrong)))],
        "notes": [*found.notes, f"The exact house edge is {percent(found.analysis.house_edge)}."],
    }
    checked = [
        CheckedFigure(
            outcome=f.outcome,
            column=f.column,
            claimed=f.claimed.text,
            exact=f.exact,
            agrees=f.agrees,
            row=f.row,
        )
        for f in figures
    ]
    result = CheckResult(
        wager=found.analysis.wager,
        setting=found.analysis.setting,
        agrees=not (wrong or found.is_guess),
        figures=checked,
        causes=list(found.causes),
        notes=[*found.notes, *found.gaps],
    )
    if found.fit:
        result = result._replace(fit=GoodnessOfFit(**found.fit._asdict()))
    records: list[Sequence[Cell]] = [("outcome", "column", "claimed", "exact", "agrees", "row")]
    records += [(f.outcome, f.column, f.claimed, f.exact, f.agrees, f.row) for f in checked]
    warnings = [*found.analysis.warnings, *found.gaps]
    status = 0 if result.agrees else DIFFERS
    return View(sections, result, records, warnings, [*found.causes, *fit], status=status)
