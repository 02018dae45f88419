"""A check: the verdict, its causes, and each figure beside the exact one."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from houseedge.analysis.analysis import Analysis
from houseedge.claims.comparison import Compared
from houseedge.claims.headers import plain_name
from houseedge.display.blocks import Cell, Grid, Heading
from houseedge.display.view import Sections, View
from houseedge.figures import amount, counted, fixed, percent
from houseedge.wager.pays import Pay

DIFFERS = 1  # the command's status


class Check(NamedTuple):
    """What the comparison found."""

    analysis: Analysis
    figures: Sequence[Compared]
    causes: Sequence[str]
    notes: Sequence[str]  # how the claim was read
    gaps: Sequence[str]  # what was not compared


def _exact_text(figure: Compared) -> str:
    """As the claim writes it, with two more digits."""
    claimed, exact = figure.claimed, figure.exact
    is_percent = "%" in claimed.text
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
    """With the claim's own, so that the reader sees how its rows were taken."""
    is_renamed = figure.row and plain_name(figure.row) != plain_name(figure.outcome)
    return f"{figure.outcome} ({figure.row})" if is_renamed else figure.outcome


def check_view(found: Check) -> View:
    """The sections are "heading", "causes", "figures" and "notes"."""
    figures = found.figures
    wrong = sum(not figure.agrees for figure in figures)
    total = counted(len(figures), "figure")
    rows = [
        [_name(f), f.column, f.claimed.text, _exact_text(f), "" if f.agrees else "DIFFERS"]
        for f in figures
    ]
    verdict = f"differs in {wrong:,} of {total}" if wrong else f"agrees in all {total}"
    if len(figures) == 1:
        verdict = "differs" if wrong else "agrees"
    header = ["Outcome", "Figure", "Claimed", "Exact", ""]
    differing = tuple(n for n, figure in enumerate(figures) if not figure.agrees)
    sections: Sections = {
        "heading": [Heading(found.analysis.title, f"the claim {verdict}")],
        "causes": found.causes,
        "figures": [Grid(header, rows, words=(0, 1), ids=(4,), marked=differing)],
        "notes": [*found.notes, f"The exact house edge is {percent(found.analysis.house_edge)}."],
    }
    keys = ("outcome", "column", "claimed", "exact", "agrees", "row")
    records: list[Sequence[Cell]] = [
        (f.outcome, f.column, f.claimed.text, f.exact, f.agrees, f.row) for f in figures
    ]
    data = {
        "wager": found.analysis.wager,
        "setting": found.analysis.setting,
        "agrees": not wrong,
        "figures": [dict(zip(keys, record, strict=True)) for record in records],
        "causes": list(found.causes),
        "notes": [*found.notes, *found.gaps],
    }
    warnings = [*found.analysis.warnings, *found.gaps]
    status = DIFFERS if wrong else 0
    return View(sections, data, [keys, *records], warnings, found.causes, status=status)
