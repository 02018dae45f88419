"""The table that a claim is compared with: the exact analysis, or one with a mistake in it."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from math import lcm, sqrt
from typing import NamedTuple

from houseedge.analysis.analysis import ENVY, Analysis
from houseedge.claims.claim import Written
from houseedge.wager.model import Wager

_ZERO, _ONE = Fraction(), Fraction(1)

Key = tuple[str, int]  # an outcome's name, and how many of that name come before it


class PayUnit(NamedTuple):
    """What the plain numbers in a column of pays or returns count."""

    stake: int = 0  # 1 if they include the stake
    bet: Fraction = _ONE  # the size of the bet, if they are money


class ReferenceRow(NamedTuple):
    """One outcome. The defaults are those of one that the pay table does not offer."""

    name: str = ""
    probability: Fraction = _ZERO
    pays: Fraction = -_ONE  # before any fee
    net: Fraction = -_ONE
    is_for_one: bool = False  # its pay is written with the stake in it
    share: Fraction = _ZERO  # of a meter
    envy: Fraction = _ZERO  # a return that comes from the other players, and has no probability
    condition: str = ""
    is_catch_all: bool = False

    @property
    def result(self) -> str:
        """Whether it is a "win", a "push" or a "lose". A share of an empty meter is a win."""
        if self.pays > 0 or self.share or self.envy:
            return "win"
        return "lose" if self.pays else "push"

    def returned(self, unit: PayUnit) -> Fraction:
        """What it adds to the return."""
        return (self.probability * (self.net + unit.stake) + self.envy) * unit.bet

    def pays_as(self, other: "ReferenceRow") -> bool:
        """Whether the two pay alike."""
        return (self.pays, self.share, self.envy) == (other.pays, other.share, other.envy)


class Reference(NamedTuple):
    """Rows by a key that the same outcome has with another shoe or pay table too."""

    rows: Mapping[Key, ReferenceRow]
    total_ways: int | None
    bet: Fraction
    analysis: Analysis  # for the figures that the rows do not give

    @staticmethod
    def of(wager: Wager, analysis: Analysis) -> "Reference":
        """The table of a wager's exact analysis."""
        rows: dict[Key, ReferenceRow] = {}
        seen: Counter[str] = Counter()
        for row in analysis.outcomes:
            outcomes = [wager.outcomes[n] for n in row.combination or ()]
            prize = outcomes[0].felt.prize if outcomes else None
            is_catch_all = all(each.is_catch_all or each.when.text == "true" for each in outcomes)
            rows[row.name, seen[row.name]] = ReferenceRow(
                *(row.name, row.probability, row.pays, row.net),
                is_for_one=bool(prize) or " for " in row.pays_text,
                share=prize.size if prize and prize.meter else _ZERO,
                condition=outcomes[0].when.text if len(outcomes) == 1 else "",
                is_catch_all=is_catch_all and row.combination is not None,
            )
            seen[row.name] += 1
        if analysis.envy is not None:
            rows[ENVY, 0] = ReferenceRow(ENVY, envy=analysis.envy)
        return Reference(rows, analysis.total_ways, wager.sale.bet or _ONE, analysis)

    def with_rows(self, change: Callable[[ReferenceRow], ReferenceRow]) -> "Reference":
        """The same table with each row changed."""
        return self._replace(rows={key: change(row) for key, row in self.rows.items()})

    def with_chances(self, chances: Mapping[Key, Fraction]) -> "Reference":
        """The same table with other probabilities for some outcomes."""
        changed = {key: self.row(key)._replace(probability=p) for key, p in chances.items()}
        return self._replace(rows={**self.rows, **changed})

    @property
    def units(self) -> list[PayUnit]:
        """The ways in which pays and returns may be written, the plainest first."""
        bets = dict.fromkeys((_ONE, self.bet))
        return [PayUnit(stake, bet) for bet in bets for stake in (0, 1)]

    @property
    def least_ways(self) -> int:
        """The smallest total on which every outcome has a whole number of ways."""
        return lcm(*(row.probability.denominator for row in self.rows.values()))

    @property
    def natural_ways(self) -> int:
        """A multiple of every usual total of ways. In craps one such total is the 36 rolls."""
        return self.total_ways or lcm(self.least_ways, 36)

    def row(self, key: Key) -> ReferenceRow:
        """An outcome's row. The key may come from another pay table, and be skipped in this one."""
        return self.rows.get(key, ReferenceRow())

    def chance(self, keys: Iterable[Key]) -> Fraction:
        """The probability of any of these outcomes."""
        return sum((self.row(key).probability for key in keys), _ZERO)

    def returned(self, keys: Iterable[Key], unit: PayUnit) -> Fraction:
        """What these outcomes add to the return."""
        return sum((self.row(key).returned(unit) for key in keys), _ZERO)

    def pay(self, row: ReferenceRow, claimed: Written, unit: PayUnit) -> Fraction:
        """An outcome's pay, in the form that the claim gives it."""
        if claimed.form == "share" or (row.share and "%" in claimed.text):
            return row.share
        if claimed.form == "money":
            prize = (row.pays + 1) * self.bet
            is_prize = row.is_for_one and claimed.allows(prize)  # as the felt prints it
            return prize if is_prize else (row.pays + unit.stake) * self.bet
        return row.pays if claimed.form == "odds" else (row.pays + unit.stake) * unit.bet

    def overall(self, label: str) -> Fraction | None:
        """A figure about the whole wager, or None if the wager has no such figure."""
        rows, mean = self.rows.values(), self.returned(self.rows, PayUnit())
        own = mean - self.row((ENVY, 0)).envy
        variance = sum((row.probability * row.net**2 for row in rows), _ZERO) - own**2
        resolved = sum((row.probability for row in rows if row.net), _ZERO)
        figures = {
            "house edge": -mean,
            "house edge resolved": -mean / (resolved or 1),
            "expected value": mean,
            "return to player": 1 + mean,
            "hit frequency": sum((row.probability for row in rows if row.net > 0), _ZERO),
            "variance": variance,
            "standard deviation": Fraction(sqrt(max(variance, _ZERO))),
        }
        if any(row.seats > 1 for row in self.analysis.outcomes):  # a row is then a mean over seats
            for each in ("house edge resolved", "hit frequency", "variance"):
                del figures[each]
            figures["standard deviation"] = Fraction(sqrt(self.analysis.variance))
        if label in figures:
            return figures[label]
        figure: Fraction | None = getattr(self.analysis, label.replace(" ", "_"))
        return figure
