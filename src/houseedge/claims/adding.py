"""Slips in adding up: totals that do not follow from a claim's own rows."""

from collections.abc import Sequence
from fractions import Fraction
from functools import reduce

from houseedge.claims.claim import Claim
from houseedge.claims.comparison import Reading
from houseedge.claims.expected import Sums
from houseedge.claims.matching import Match
from houseedge.claims.written import Written
from houseedge.figures import amount, fixed

_ROUNDED_ROWS = "A total is the sum of the rounded rows, not of the exact ones."


def slips_in(
    claim: Claim, matched: Sequence[Match], sums: Sums, reading: Reading, is_excel: bool
) -> list[str] | None:
    """The slips in adding up that explain all that differs, or None if they do not."""
    failing, slips = sums_that_fail(claim, matched, sums), []
    for figure in reading.differences:
        is_edge = figure.column in ("house edge", "return to player")
        column = "return" if is_edge else figure.column  # an edge comes from that total
        added = _added(claim, column)
        if figure.is_row or not added:
            return None
        if column in failing:
            slips.append(failing[column])
        elif is_excel and column == "ways":
            continue  # the total has lost the same digits as the rows
        elif figure.claimed.allows(added.value) and not is_edge:
            slips.append(_ROUNDED_ROWS)
        else:
            return None
    return list(dict.fromkeys(slips))


def _added(claim: Claim, column: str) -> Written | None:
    """The sum of a column, if every row has a figure in it."""
    cells = [line.figures[column] for line in claim.lines if column in line.figures]
    return reduce(Written.plus, cells) if cells and len(cells) == len(claim.lines) else None


def sums_that_fail(claim: Claim, matched: Sequence[Match], sums: Sums) -> dict[str, str]:
    """By column, where the claim has a row for all that can happen, and they miss its total."""
    if sums.chance(key for match in matched for key in match.keys) < 1:
        return {}
    slips = {}
    for column, total in {"probability": Written("1", Fraction(1)), **claim.total}.items():
        added = _added(claim, column)
        if added and abs(added.value - total.value) > added.slack + total.slack:
            found = amount(added.value) if column == "ways" else fixed(added.value)
            slips[column] = (
                f"A sum does not add up: the rows of {column} make {found}, not {total.text}."
            )
    return slips
