"""An analysis reduced to what a claim can state, so that a mistaken one is as easy to make."""

from collections import Counter
from collections.abc import Iterable, Mapping
from fractions import Fraction
from math import sqrt
from typing import NamedTuple

from houseedge.analysis.analysis import ENVY, Analysis
from houseedge.claims.written import Written
from houseedge.wager.model import Wager

_NONE, _ONE = Fraction(), Fraction(1)


class Unit(NamedTuple):
    """What a column's plain numbers count."""

    stake: int = 0  # 1 if they include it
    bet: Fraction = _ONE  # its size, if they are money


class Entry(NamedTuple):
    """One outcome. The defaults are those of one that the pay table does not offer."""

    name: str = ""
    probability: Fraction = _NONE
    pays: Fraction = -_ONE  # before any fee
    net: Fraction = -_ONE
    is_for_one: bool = False  # its pay is written with the stake in it
    share: Fraction = _NONE  # of a meter
    envy: Fraction = _NONE  # a return that comes from the other players, and has no chance

    def returned(self, unit: Unit) -> Fraction:
        """What it adds to the return."""
        return (self.probability * (self.net + unit.stake) + self.envy) * unit.bet

    def pays_as(self, other: "Entry") -> bool:
        """Whether they pay alike. A share of an empty meter is still no plain loss."""
        return (self.pays, self.share, self.envy) == (other.pays, other.share, other.envy)


class Sums(NamedTuple):
    """The entries by a key that the same outcome has at another table too."""

    entries: Mapping[object, Entry]
    total_ways: int | None
    bet: Fraction
    analysis: Analysis  # for the figures that its rows do not give

    @staticmethod
    def of(wager: Wager, analysis: Analysis) -> "Sums":
        """Those of a wager's exact analysis."""
        entries: dict[object, Entry] = {}
        met: Counter[str] = Counter()
        for row in analysis.outcomes:
            met[row.name] += 1
            prize = next((wager.outcomes[n].felt.prize for n in row.combination or ()), None)
            entries[row.name, met[row.name]] = Entry(
                *(row.name, row.probability, row.pays, row.net),
                is_for_one=bool(prize) or " for " in row.pays_text,
                share=prize.size if prize and prize.meter else _NONE,
            )
        if analysis.envy:
            entries[ENVY] = Entry(ENVY, envy=analysis.envy)
        return Sums(entries, analysis.total_ways, wager.sale.bet or _ONE, analysis)

    @property
    def units(self) -> list[Unit]:
        """The plainest first."""
        return [Unit(stake, bet) for bet in dict.fromkeys((_ONE, self.bet)) for stake in (0, 1)]

    def entry(self, key: object) -> Entry:
        """The key may come from another pay table, and be skipped in this one."""
        return self.entries.get(key, Entry())

    def chance(self, keys: Iterable[object]) -> Fraction:
        """That of any of these outcomes."""
        return sum((entry.probability for entry in map(self.entry, keys)), _NONE)

    def returned(self, keys: Iterable[object], unit: Unit) -> Fraction:
        """What these outcomes add to the return."""
        return sum((entry.returned(unit) for entry in map(self.entry, keys)), _NONE)

    def pay(self, entry: Entry, claimed: Written, unit: Unit) -> Fraction:
        """An outcome's pay, in the form that the claim gives it."""
        if claimed.form == "share" or (entry.share and "%" in claimed.text):
            return entry.share
        if claimed.form == "money":
            prize = (entry.pays + 1) * self.bet
            is_prize = entry.is_for_one and claimed.allows(prize)  # as the felt prints it
            return prize if is_prize else (entry.pays + unit.stake) * self.bet
        return entry.pays if claimed.form == "odds" else (entry.pays + unit.stake) * unit.bet

    def overall(self, label: str) -> Fraction | None:
        """A figure about the whole wager, if it has that one."""
        entries, mean = self.entries.values(), self.returned(self.entries, Unit())
        own = mean - self.entry(ENVY).envy
        variance = sum((each.probability * each.net**2 for each in entries), _NONE) - own**2
        resolved = sum((each.probability for each in entries if each.net), _NONE)
        figures = {
            "house edge": -mean,
            "house edge resolved": -mean / (resolved or 1),
            "return to player": 1 + mean,
            "hit frequency": sum((each.probability for each in entries if each.net > 0), _NONE),
            "variance": variance,
            "standard deviation": Fraction(sqrt(max(variance, _NONE))),
        }
        return (
            figures[label] if label in figures else getattr(self.analysis, label.replace(" ", "_"))
        )
