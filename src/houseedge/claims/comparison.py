"""Each figure of a claim beside what it should be.

A claim does not say whether its pays and returns include the stake, nor always what its ways are
out of. Each column is read in the one way, for all its rows, that agrees most, and a note says
which. Observed counts cannot be exact, so they get a test of fit.
"""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from houseedge.claims.claim import CHANCES, COLUMNS, Claim, Written, column_sum
from houseedge.claims.matching import Match
from houseedge.claims.reference import Key, PayUnit, Reference
from houseedge.errors import InputError
from houseedge.figures import amount
from houseedge.goodness_of_fit import fit_p_value

TOTAL, OVERALL = "Total", "The wager"
SIGNIFICANCE = 0.01  # observed counts differ if their p-value is below this

Agrees = Callable[[str, Written, Fraction], bool]  # given a column, a figure and the exact one


class Compared(NamedTuple):
    """A claimed figure and the exact one."""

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


class Fit(NamedTuple):
    """The test of fit of observed counts."""

    trials: int
    p_value: float


class Comparison(NamedTuple):
    """The figures compared, with notes on what was assumed in reading them."""

    figures: list[Compared]
    notes: list[str]
    fit: Fit | None = None
    doubts: Sequence[str] = ()  # what was assumed that nothing in the claim confirms

    @property
    def differences(self) -> list[Compared]:
        """The figures that do not agree."""
        return [each for each in self.figures if not each.agrees]


def as_rounded(column: str, claimed: Written, exact: Fraction) -> bool:
    """The usual test: the exact figure rounds to the claimed one."""
    return claimed.allows(exact)


def compare(
    claim: Claim, matches: Sequence[Match], reference: Reference, agrees: Agrees = as_rounded
) -> Comparison:
    """Every figure of the claim against the reference."""
    figures, notes, fit, doubts = _observed(claim, matches, reference)
    # Beside observed counts, the other figures may be the theory's or the sample's own.
    sample = [_as_sampled(matches, reference, fit.trials)] if fit else []
    given = {*claim.total, *(column for row in claim.rows for column in row.figures)}
    for column in [*(x for x in COLUMNS if x in given and x != "observed"), OVERALL]:
        readings = [
            reading._replace(notes=[*reading.notes, _of_sample(column)]) if is_sample else reading
            for is_sample, table in enumerate([reference, *sample])
            for reading in _Column(column, claim, matches, table, agrees).readings()
        ]
        best = min(
            readings, key=lambda each: _misses(each, each is readings[0] or column == "ways")
        )
        figures += best.figures
        notes += best.notes if best.figures else []
        doubts = [*doubts, *best.doubts]
    return Comparison(figures, notes, fit, doubts)


def _of_sample(column: str) -> str:
    what = "figures for the whole wager are" if column == OVERALL else f"{column} column is"
    return f"Its {what} compared with what its own counts give."


def _misses(reading: Comparison, is_plain: bool) -> tuple[bool, int]:
    """How badly a reading fits. It must fit a row to count, and most rows if it is not plain."""
    rows = [each.agrees for each in reading.figures if each.is_row]
    counts = not rows or sum(rows) > (0 if is_plain else len(rows) / 2)
    return (False, len(reading.differences)) if counts else (True, 0)


def _names(match: Match, reference: Reference) -> tuple[str, str]:
    """The wager's name for a match, and the claim's."""
    row = " + ".join(row.name for row in match.rows)
    return " + ".join(filter(None, (reference.row(key).name for key in match.keys))) or row, row


def _observed(claim: Claim, matches: Sequence[Match], reference: Reference) -> Comparison:
    """Counts against their expected values. Without a total, they are all the trials there were."""
    counted = [(match, count) for match in matches if (count := column_sum(match.rows, "observed"))]
    if not counted:
        return Comparison([], [])
    place = counted[0][0].rows[0].place
    counts = [int(count.value) for _, count in counted]
    chances = [reference.chance(match.keys) for match, _ in counted]
    total = claim.total.get("observed")
    trials, listed = int(total.value) if total else sum(counts), sum(chances, Fraction())
    if trials < sum(counts) or (trials > sum(counts) and listed == 1):
        cause = f"the counts add up to {sum(counts):,}, but their total is {trials:,}."
        raise InputError(f"{cause} Correct one of them.", place)
    if trials > sum(counts):
        counts, chances = [*counts, trials - sum(counts)], [*chances, 1 - listed]
    elif listed and not total:
        chances = [chance / listed for chance in chances]
    elif listed < 1:
        counts, chances = [*counts, 0], [*chances, 1 - listed]
    if len(counts) < 2 or not trials:
        cause = "these counts cannot be tested. Give a count for each outcome, or their total."
        raise InputError(cause, place)
    fit = Fit(trials, fit_p_value(counts, chances))
    # If the counts do not fit, the rows to blame are those that do not fit when taken alone.
    alone = [
        fit_p_value([n, trials - n], [p, 1 - p]) for n, p in zip(counts, chances, strict=True)
    ][: len(counted)]
    blamed = max(SIGNIFICANCE, min(alone)) if fit.p_value < SIGNIFICANCE else -1
    figures = [
        Compared(outcome, "observed", count, chance * trials, p_value > blamed, row)
        for (match, count), chance, p_value in zip(counted, chances, alone, strict=False)
        for outcome, row in [_names(match, reference)]
    ]
    return Comparison(figures, [], fit)


def _as_sampled(matches: Sequence[Match], reference: Reference, trials: int) -> Reference:
    """The table with the observed frequencies for its probabilities."""
    chances = {
        key: count.value / trials * reference.chance([key]) / (reference.chance(match.keys) or 1)
        for match in matches
        if (count := column_sum(match.rows, "observed"))
        for key in match.keys
    }
    return reference.with_chances(chances)


class _Column(NamedTuple):
    name: str
    claim: Claim
    matches: Sequence[Match]
    reference: Reference
    agrees: Agrees

    def readings(self) -> Iterator[Comparison]:
        """The ways to read the column. The plainest comes first, and so wins a tie."""
        reference = self.reference
        if self.name == OVERALL:
            yield Comparison(list(self._overall()), [])
        elif self.name in CHANCES:
            yield Comparison(self._summed(reference.chance), [])
        elif self.name == "ways":
            yield from map(self._ways, self._totals())
        elif self.name == "pays":
            for unit in reference.units:
                yield Comparison(list(self._pays(unit)), _unit_note("pays", unit))
        else:
            for unit in reference.units:
                returns = self._summed(partial(reference.returned, unit=unit))
                yield Comparison(returns, _unit_note("returns", unit))

    def _overall(self) -> Iterator[Compared]:
        """An edge or the like with no percent sign is a percentage or a share, as is nearer."""
        for label, claimed in self.claim.overall:
            if (exact := self.reference.overall(label)) is None:
                continue
            is_share = label.startswith(("house edge", "return", "hit", "expected"))
            if is_share and "%" not in claimed.text:
                is_percent = abs(claimed.in_percent.value - exact) <= abs(claimed.value - exact)
                if is_percent:
                    claimed = claimed.in_percent
                elif claimed.slack == Fraction(1, 2):  # a return of "1" is 100%, not 50% to 150%
                    claimed = claimed._replace(slack=claimed.in_percent.slack)
            if label == "max bet uncapped" and claimed.value <= exact:  # a limit is rounded down
                claimed = claimed._replace(slack=2 * claimed.slack)
            yield Compared(OVERALL, label, claimed, exact, self.agrees(label, claimed, exact))

    def _totals(self) -> list[Fraction]:
        """What the ways may be out of. One row says nothing of that, since any total fits it."""
        reference = self.reference
        totals = [Fraction(reference.total_ways or 0)]
        if "ways" in self.claim.total:
            totals.append(self.claim.total["ways"].value)
        counted = [
            (match, ways) for match in self.matches if (ways := column_sum(match.rows, "ways"))
        ]
        listed = reference.chance(key for match, _ in counted for key in match.keys)
        if len(counted) > 1 and listed:
            totals.append(Fraction(round(sum(ways.value for _, ways in counted) / listed)))
        return [total for total in totals if total > 0] or [Fraction(reference.least_ways)]

    def _ways(self, total: Fraction) -> Comparison:
        reference, is_own = self.reference, total == self.reference.total_ways
        is_rate = not is_own and total >= 1000 and str(total).rstrip("0") == "1"  # as per million

        def exact(keys: Sequence[Key]) -> Fraction:
            ways = reference.chance(keys) * total
            return Fraction(round(ways)) if is_rate else ways

        # Some of the outcomes fit a total of their own even if all their ways are, say, doubled.
        is_partial = reference.chance(key for match in self.matches for key in match.keys) < 1
        is_stated = "ways" in self.claim.total and self.claim.total["ways"].value == total
        has_chances = any(row.figures.keys() & {*CHANCES, "return"} for row in self.claim.rows)
        is_odd = reference.natural_ways % total and not (is_rate or is_stated or has_chances)
        doubt = (
            f"The ways are right only if they are out of {round(total):,}. Add a row for the rest."
        )
        notes = [] if is_own else [f"Its ways are read as out of {round(total):,}."]
        return Comparison(
            self._summed(exact), notes, None, [doubt] if is_partial and is_odd else []
        )

    def _compared(self, match: Match | None, claimed: Written, exact: Fraction) -> Compared:
        outcome, row = _names(match, self.reference) if match else (TOTAL, None)
        agrees = self.agrees(self.name, claimed, exact)
        return Compared(outcome, self.name, claimed, exact, agrees, row)

    def _summed(self, exact: Callable[[Sequence[Key]], Fraction]) -> list[Compared]:
        figures = [
            self._compared(match, claimed, exact(match.keys))
            for match in self.matches
            if (claimed := column_sum(match.rows, self.name))
        ]
        if claimed_total := self.claim.total.get(self.name):
            # A table of the wins alone may total them, or the whole wager.
            listed = [key for match in self.matches for key in match.keys]
            totals = [
                self._compared(None, claimed_total, exact(keys))
                for keys in (list(self.reference.rows), [] if self.claim.total_is_whole else listed)
                if keys
            ]
            figures.append(max(totals, key=lambda total: total.agrees))
        return figures

    def _pays(self, unit: PayUnit) -> Iterator[Compared]:
        """A row that stands for several outcomes must give the pay of each."""
        reference = self.reference
        for match in self.matches:
            for pay in (row.figures["pays"] for row in match.rows if "pays" in row.figures):
                pays = (reference.pay(reference.row(key), pay, unit) for key in match.keys)
                each = (self._compared(match, _unrounded(pay, exact), exact) for exact in pays)
                yield min(each, key=lambda figure: figure.agrees)


def _unrounded(pay: Written, exact: Fraction) -> Written:
    """A pay of 7/6 has to be rounded, as to 1.17. But 1.2 is 6 to 5, and 0.9 is not 0.95."""
    is_rounded = (exact * 100).denominator > 1 and pay.slack <= Fraction(1, 200)
    return pay if is_rounded else pay._replace(slack=pay.slack / 10**6)


def _unit_note(figures: str, unit: PayUnit) -> list[str]:
    words = [f"money on a bet of {amount(unit.bet)}"] if unit.bet != 1 else []
    words += ["including the stake"] if unit.stake else []
    return [f"Its {figures} are read as {', '.join(words)}."] if words else []
