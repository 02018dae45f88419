"""Which of the wager's outcomes each row of a claim is about.

Names are tried first, then pays and chances, since people name and split outcomes as they like.
Each figure is still compared with an exact one, so all that a wrong match can pass is right
figures under the wrong name; the view shows both names.
"""

import re
from collections.abc import Callable, Sequence
from difflib import SequenceMatcher
from fractions import Fraction
from functools import lru_cache, partial
from typing import NamedTuple

from houseedge.claims.claim import Claim, Line
from houseedge.claims.expected import Entry, Sums, Unit
from houseedge.claims.headers import plain_name
from houseedge.claims.written import Written
from houseedge.errors import InputError, quote
from houseedge.figures import series

_REST = r"\b(los[est]\w*|others?|otherwise|else|rest|no win|nothing|none|miss)\b"


class Match(NamedTuple):
    """Rows of the claim, and the outcomes that together they stand for."""

    lines: list[Line]
    keys: list[object]


def matches(claim: Claim, sums: Sums) -> list[Match]:
    """Every row of the claim is in one match, or the claim is refused."""
    pairing = _Pairing(claim, sums)
    pairing.pair(lambda line, entry: float(plain_name(line.name) == plain_name(entry.name)))
    pairing.pair_short_names()
    pairing.pair(lambda line, entry: pairing.likeness(line, entry, Fraction(1, 200), True))
    pairing.pair_if_only_pays_differ()
    pairing.pool_by_pay()
    pairing.pair(lambda line, entry: pairing.likeness(line, entry, Fraction(1, 3), False))
    pairing.pair(lambda line, entry: max(0, _spelling(line.name, entry.name) - 0.6))
    pairing.pool_the_rest()
    return sorted(pairing.found, key=lambda match: match.lines[0].place.line or 0)


@lru_cache(maxsize=4096)
def _words(name: str) -> frozenset[str]:
    return frozenset(word.removesuffix("s") for word in plain_name(name).split())


def _gap(claimed: Written, exact: Fraction) -> Fraction:
    """How far apart they are beyond rounding, as a share of the larger."""
    beyond = abs(claimed.value - exact) - claimed.slack
    return beyond / max(abs(claimed.value), abs(exact)) if beyond > 0 else Fraction()


@lru_cache(maxsize=4096)
def _spelling(a: str, b: str) -> float:
    return SequenceMatcher(None, plain_name(a)[:99], plain_name(b)[:99]).ratio()


class _Pairing:
    def __init__(self, claim: Claim, sums: Sums) -> None:
        self._lines, self._sums, self._left = list(claim.lines), sums, dict(sums.entries)
        self.found: list[Match] = []
        ways = [line.figures["ways"].value for line in claim.lines if "ways" in line.figures]
        own = sum(ways) if len(ways) > 1 else sums.total_ways
        self._total = claim.total["ways"].value if "ways" in claim.total else own
        self._pay_unit = self._unit("pays", sums.pay)
        self._return_unit = self._unit("return", lambda entry, _, unit: entry.returned(unit))

    def _unit(self, column: str, exact: Callable[[Entry, Written, Unit], Fraction]) -> Unit:
        """That in which most of a column's first figures fit some outcome."""
        cells = [line.figures[column] for line in self._lines if column in line.figures][:20]
        entries = self._sums.entries.values()
        return max(
            self._sums.units,
            key=lambda unit: sum(any(x.allows(exact(e, x, unit)) for e in entries) for x in cells),
        )

    def _chance(self, line: Line) -> Fraction | None:
        if "probability" in line.figures:
            return line.figures["probability"].value
        has_ways = "ways" in line.figures and self._total
        return line.figures["ways"].value / (self._total or 1) if has_ways else None

    def _pays_alike(self, line: Line, entry: Entry) -> bool:
        """A row with no pay may still say by its name that it loses or pushes."""
        if pay := line.figures.get("pays"):
            return pay.allows(self._sums.pay(entry, pay, self._pay_unit))
        returned, chance = line.figures.get("return"), self._chance(line)
        if entry.share or entry.envy:
            return "envy" in plain_name(line.name) and bool(entry.envy)
        if returned and chance and returned.value < 0:
            net = returned.value / chance / self._return_unit.bet
            return abs(net - entry.net) < Fraction(1, 100)
        words = _REST if entry.pays == -1 else r"\bpush"
        return entry.pays in (-1, 0) and bool(re.search(words, plain_name(line.name)))

    def likeness(self, line: Line, entry: Entry, within: Fraction, needs_pay: bool) -> float:
        """Above 0 if the chances are this close, or else the returns."""
        is_alike = self._pays_alike(line, entry)
        if needs_pay and "pays" in line.figures and not is_alike:
            return 0
        chance, returned = self._chance(line), line.figures.get("return")
        if chance is not None:
            written = line.figures.get("probability", Written("", chance))
            gap = _gap(written, entry.probability)
        elif returned:
            gap = _gap(returned, entry.returned(self._return_unit))
        else:
            return float(is_alike)
        return (
            0
            if gap > within
            else float(1 - gap) + is_alike + _spelling(line.name, entry.name) / 1000
        )

    def pair(self, merit: Callable[[Line, Entry], float]) -> None:
        """Match one row to one outcome wherever the merit is above 0, the best first."""
        merits = [
            (merit(line, entry), line, key)
            for line in self._lines
            for key, entry in self._left.items()
        ]
        for score, line, key in sorted(merits, key=lambda each: -each[0]):
            if score > 0 and key in self._left and line in self._lines:
                self._take([line], [key])

    def pair_short_names(self) -> None:
        """Such as "Banker" for "Banker wins", or two rows of chances alone could change places."""
        lines = [line for line in self._lines if not re.search(_REST, plain_name(line.name))]
        for line in lines:
            words = _words(line.name)
            keys = [key for key, each in self._sums.entries.items() if words <= _words(each.name)]
            if words and len(keys) == 1 and not {"pays", "return"} & line.figures.keys():
                name = _words(self._sums.entries[keys[0]].name)
                if keys[0] in self._left and sum(_words(each.name) <= name for each in lines) == 1:
                    self._take([line], keys)

    def pair_if_only_pays_differ(self) -> None:
        """Where rows and outcomes are as many and their chances agree, none is split or joined."""
        merit = partial(self.likeness, within=Fraction(1, 10_000), needs_pay=False)
        entries = [entry for entry in self._left.values() if entry.probability]
        if len(entries) == len(self._lines) and all(
            self._chance(line) and any(merit(line, entry) for entry in entries)
            for line in self._lines
        ):
            self.pair(merit)

    def _take(self, lines: Sequence[Line], keys: Sequence[object]) -> None:
        self.found.append(Match(list(lines), list(keys)))
        self._lines = [line for line in self._lines if line not in lines]
        self._left = {key: entry for key, entry in self._left.items() if key not in keys}

    def pool_by_pay(self) -> None:
        """Rows and outcomes of one pay, if they are not as many, are compared by their sums."""
        for entry in list(self._left.values()):
            keys = [key for key, other in self._left.items() if other.pays_as(entry)]
            lines = [line for line in self._lines if self._pays_alike(line, entry)]
            if keys and lines and (len(keys) != len(lines) or len(keys) == 1):
                self._take(lines, keys)

    def pool_the_rest(self) -> None:
        """What is left joins a match of its pay: a row always, an outcome if it fills a gap."""
        for line in self._lines:
            alike = (m for m in self.found if self._pays_alike(line, self._sums.entries[m.keys[0]]))
            if match := next(alike, None):
                match.lines.append(line)
            elif len(self._lines) == len(self._left) == 1 and self.found:
                self._take([line], list(self._left))
            else:
                names = [quote(entry.name) for entry in self._left.values()][:12]
                fix = f"Name it {series(names, 'or')}." if names else "Each outcome has its row."
                row = quote(line.name) if line.name else "this row"
                raise InputError(f"{row} matches no outcome of the wager. {fix}", line.place)
        for key, entry in self._left.items():
            for match in self.found:
                claimed = sum(self._chance(line) or 0 for line in match.lines)
                gap = claimed - self._sums.chance(match.keys)
                if self._sums.entries[match.keys[0]].pays_as(entry) and (
                    gap > entry.probability * Fraction(2, 3) > 0
                ):
                    match.keys.append(key)
                    break
