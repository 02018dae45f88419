"""Each figure of a claim beside what it should be.

A claim does not say whether its pays and returns include the stake, nor always what its ways are
out of. Each column is read in the one way, for all its rows, that agrees most.
"""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import partial, reduce
from typing import NamedTuple

from houseedge.claims.claim import Claim
from houseedge.claims.expected import Sums, Unit
from houseedge.claims.matching import Match
from houseedge.claims.written import COLUMNS, Written
from houseedge.figures import amount

TOTAL, OVERALL = "Total", "The wager"

Agrees = Callable[[str, Written, Fraction], bool]  # from a column, a figure and the exact one


class Compared(NamedTuple):
    """One figure."""

    outcome: str
    column: str
    claimed: Written
    exact: Fraction
    agrees: bool
    row: str | None = None  # the claim's name for it; None for a total, or the whole wager

    @property
    def is_row(self) -> bool:
        """Whether it is about some outcomes, and not about them all."""
        return self.row is not None


class Reading(NamedTuple):
    """Figures compared, with what was assumed in reading them."""

    figures: list[Compared]
    notes: list[str]

    @property
    def differences(self) -> list[Compared]:
        """The figures that do not agree."""
        return [each for each in self.figures if not each.agrees]


def as_rounded(column: str, claimed: Written, exact: Fraction) -> bool:
    """The fair test: the exact figure rounds to the claimed one."""
    return claimed.allows(exact)


def compare(
    claim: Claim, matches: Sequence[Match], sums: Sums, agrees: Agrees = as_rounded
) -> Reading:
    """The claim against these sums."""
    figures, notes = [], []
    for column in COLUMNS:
        readings = _Column(column, claim, matches, sums, agrees).readings()
        best = min(readings, key=_misses)
        figures += best.figures
        notes += best.notes if best.figures else []
    for label, written in claim.overall:
        if (exact := sums.overall(label)) is not None:
            claimed = _as_meant(label, written, exact)
            figures.append(Compared(OVERALL, label, claimed, exact, agrees(label, claimed, exact)))
    return Reading(figures, notes)


def _as_meant(label: str, written: Written, exact: Fraction) -> Written:
    """An edge or the like with no percent sign is a percentage or a share, whichever is nearer."""
    if "%" in written.text or not label.startswith(("house edge", "return", "hit")):
        return written
    return min(written.in_percent, written, key=lambda each: abs(each.value - exact))


def _misses(reading: Reading) -> tuple[bool, int]:
    """A reading that fits a total and no row is no reading."""
    fits_a_row = any(each.agrees and each.is_row for each in reading.figures)
    has_rows = any(each.is_row for each in reading.figures)
    return (False, len(reading.differences)) if fits_a_row or not has_rows else (True, 0)


class _Column(NamedTuple):
    name: str
    claim: Claim
    matches: Sequence[Match]
    sums: Sums
    agrees: Agrees

    def readings(self) -> Iterator[Reading]:
        """The plainest comes first, and so wins a tie."""
        sums = self.sums
        if self.name == "probability":
            yield Reading(self._summed(sums.chance), [])
        elif self.name == "ways":
            yield from map(self._ways, self._totals())
        elif self.name == "pays":
            yield from (Reading(self._pays(unit), _in_words("pays", unit)) for unit in sums.units)
        else:
            for unit in sums.units:
                returns = self._summed(partial(sums.returned, unit=unit))
                yield Reading(returns, _in_words("returns", unit))

    def _totals(self) -> list[Fraction]:
        """What the ways may be out of. One row says nothing of that, since any total fits it."""
        rows = [line.figures["ways"] for line in self.claim.lines if "ways" in line.figures]
        totals = [Fraction(self.sums.total_ways or 0)]
        if "ways" in self.claim.total:
            totals.append(self.claim.total["ways"].value)
        listed = self.sums.chance(key for match in self.matches for key in match.keys)
        if len(self.matches) > 1 and listed:
            totals.append(Fraction(round(sum(row.value for row in rows) / listed)))
        return [total for total in totals if total > 0] or [Fraction(self._least_total())]

    def _least_total(self) -> int:
        return max(each.probability.denominator for each in self.sums.entries.values())

    def _ways(self, total: Fraction) -> Reading:
        is_own = total == self.sums.total_ways
        is_rate = not is_own and total > 1 and str(total).rstrip("0") == "1"  # as in per million

        def exact(keys: Sequence[object]) -> Fraction:
            ways = self.sums.chance(keys) * total
            return Fraction(round(ways)) if is_rate else ways

        note = f"Its ways are read as out of {round(total):,}."
        return Reading(self._summed(exact), [] if is_own else [note])

    def _compared(self, match: Match | None, claimed: Written, exact: Fraction) -> Compared:
        agrees = self.agrees(self.name, claimed, exact)
        if match is None:
            return Compared(TOTAL, self.name, claimed, exact, agrees)
        row = " + ".join(line.name for line in match.lines)
        outcome = " + ".join(filter(None, (self.sums.entry(key).name for key in match.keys)))
        return Compared(outcome or row, self.name, claimed, exact, agrees, row)

    def _summed(self, exact: Callable[[Sequence[object]], Fraction]) -> list[Compared]:
        figures = []
        for match in self.matches:
            cells = [line.figures[self.name] for line in match.lines if self.name in line.figures]
            if cells:
                claimed = reduce(Written.plus, cells)
                figures.append(self._compared(match, claimed, exact(match.keys)))
        if claimed_total := self.claim.total.get(self.name):
            # A table of the wins alone may total them, or the whole wager.
            listed = [key for match in self.matches for key in match.keys]
            totals = [
                self._compared(None, claimed_total, exact(keys))
                for keys in (list(self.sums.entries), listed)
            ]
            figures.append(max(totals, key=lambda total: total.agrees))
        return figures

    def _pays(self, unit: Unit) -> list[Compared]:
        sums = self.sums
        return [
            self._compared(match, pay, sums.pay(sums.entry(match.keys[0]), pay, unit))
            for match in self.matches
            for line in match.lines
            if (pay := line.figures.get("pays"))
        ]


def _in_words(figures: str, unit: Unit) -> list[str]:
    words = ["including the stake"] if unit.stake else []
    words += [f"money on a bet of {amount(unit.bet)}"] if unit.bet != 1 else []
    return [f"Its {figures} are read as {', '.join(reversed(words))}."] if words else []
