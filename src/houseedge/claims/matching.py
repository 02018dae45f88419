"""Which of the wager's outcomes each row of a claim is about.

A row's name comes first, and its figures choose only among the outcomes that the name allows: by
its pay, then by what the other rows leave, and last by its probability or return. Rows and
outcomes that are split or joined differently are compared by their sums.
"""

from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import permutations
from typing import NamedTuple

from houseedge.claims.claim import Claim, ClaimRow, Written
from houseedge.claims.names import Basis, OutcomeNames, plain_name, words_of
from houseedge.claims.reference import Key, PayUnit, Reference, ReferenceRow
from houseedge.errors import InputError, quote
from houseedge.figures import series

# How far a row's figure may be from an outcome's, as a share of the larger, for them to be paired.
_CLOSE, _NEAR = Fraction(1, 200), Fraction(1, 3)


class Match(NamedTuple):
    """Rows of the claim, and the outcomes that together they stand for."""

    rows: list[ClaimRow]
    keys: list[Key]
    is_guess: bool = False  # only the figures that are being checked tie them together


def match_rows(claim: Claim, reference: Reference) -> list[Match]:
    """Put every row of the claim in one match, or refuse the claim."""
    return sorted(_Matcher(claim, reference).run(), key=lambda m: m.rows[0].place.line or 0)


def _gap(claimed: Written, exact: Fraction) -> Fraction:
    """How far apart they are beyond rounding, as a share of the larger."""
    beyond = abs(claimed.value - exact) - claimed.slack
    return beyond / max(abs(claimed.value), abs(exact)) if beyond > 0 else Fraction()


class _Matcher:
    """Rows are known by their position in the claim."""

    def __init__(self, claim: Claim, reference: Reference) -> None:
        self._rows, self._reference, self._outcomes = claim.rows, reference, reference.rows
        self._pay_unit = self._unit("pays", reference.pay)
        self._return_unit = self._unit("return", lambda outcome, _, unit: outcome.returned(unit))
        self._chances = [claim.chance_of(row, reference.total_ways) for row in claim.rows]
        names = OutcomeNames(reference)
        self._meanings = [names.meaning(row.name) for row in claim.rows]
        self._open = {n: self._by_pay(n, each.keys) for n, each in enumerate(self._meanings)}
        self._placed: dict[int, list[Key]] = {}
        self._guessed = self._interchangeable()

    def run(self) -> list[Match]:
        self._release_weaker_names()
        self._eliminate()
        self._pair(_CLOSE)
        self._join_alike()
        self._pair(_NEAR)
        for n in list(self._open):
            self._place_leftover(n)
        return self._filled(self._groups(self._placed))

    def _unit(
        self, column: str, exact: Callable[[ReferenceRow, Written, PayUnit], Fraction]
    ) -> PayUnit:
        """The unit in which most of a column's first figures fit some outcome."""
        cells = [row.figures[column] for row in self._rows if column in row.figures][:20]
        outcomes = self._outcomes.values()
        return max(
            self._reference.units,
            key=lambda unit: sum(any(x.allows(exact(o, x, unit)) for o in outcomes) for x in cells),
        )

    def _pays_alike(self, n: int, key: Key) -> bool:
        """Whether the row gives the outcome's pay, or its return and probability imply it."""
        figures, outcome, unit = self._rows[n].figures, self._outcomes[key], self._return_unit
        if pay := figures.get("pays"):
            return pay.allows(self._reference.pay(outcome, pay, self._pay_unit))
        returned, chance = figures.get("return"), self._chances[n]
        if not returned or outcome.envy:
            return False
        each = (outcome.net + unit.stake) * unit.bet
        if not chance:
            return returned.value * each > 0 or returned.value == each
        slack = returned.slack + abs(each) * (chance.slack + chance.value * _CLOSE)
        return abs(returned.value - chance.value * each) <= slack

    def _by_pay(self, n: int, keys: Sequence[Key]) -> list[Key]:
        """The outcomes among these that pay as the row does.

        If none does, the row's pay is wrong, and all are kept.
        """
        return [key for key in keys if self._pays_alike(n, key)] or list(keys)

    def _interchangeable(self) -> set[int]:
        """The wins, or the losses, whose names could be each other's, for all that is known.

        Their pays cannot vouch for them, since the two pays may be swapped as well.
        """
        loose = [
            (n, plain_name(self._rows[n].name), set(keys), set(self._meanings[n].keys))
            for n, keys in self._open.items()
            if keys != self._meanings[n].keys and words_of(self._rows[n].name)
        ]
        return {
            n
            for (n, name, keys, allowed), (_, other, theirs, open_to) in permutations(loose, 2)
            if name != other and not keys & theirs and keys <= open_to and theirs <= allowed
            if len({self._outcomes[key].result for key in keys | theirs}) == 1
        }

    def _release_weaker_names(self) -> None:
        """Beside a row for the Dragon 7, a losing "Banker wins" means the other Banker wins."""
        named = (n for n, each in enumerate(self._meanings) if each.basis)
        taken = {key for n in named for key in self._open[n] if self._pays_alike(n, key)}
        for n, keys in self._open.items():
            is_loose = self._meanings[n].basis is Basis.SOME_WORDS and taken.issuperset(keys)
            words = words_of(self._rows[n].name)
            if is_loose and not any(
                self._pays_alike(n, k) or words_of(k[0]) <= words for k in keys
            ):
                rest = (key for key, outcome in self._outcomes.items() if outcome.is_catch_all)
                self._open[n] = [key for key in rest if self._pays_alike(n, key)] or keys

    def _free(self, n: int) -> list[Key]:
        """The outcomes that the row can mean, and that no other row has taken."""
        taken = {key for keys in self._placed.values() for key in keys}
        return [key for key in self._open[n] if key not in taken]

    def _place(self, n: int, keys: Sequence[Key]) -> None:
        self._placed[n] = list(keys)
        del self._open[n]

    def _eliminate(self) -> None:
        """Place each row that has one outcome, and then each that the others leave with one."""
        for n in [n for n, keys in self._open.items() if len(keys) == 1]:
            self._place(n, self._open[n])
        while True:
            free = {n: self._free(n) for n in self._open}
            # Two rows that are left with one outcome may be its parts, which is settled later.
            wanted = [key for keys in free.values() if len(keys) == 1 for key in keys]
            alone = [n for n, keys in free.items() if len(keys) == 1 == wanted.count(keys[0])]
            alone = [n for n in alone if self._placed and self._is_whole(n, free[n][0])]
            if not alone:
                return
            for n in alone:
                self._place(n, free[n])

    def _is_whole(self, n: int, key: Key) -> bool:
        """Whether a row is all of the one outcome left to it, and not a part of another."""
        return len(self._open) == 1 or self._distance(n, key) <= _NEAR

    def _distance(self, n: int, key: Key) -> Fraction:
        outcome, returned = self._outcomes[key], self._rows[n].figures.get("return")
        if chance := self._chances[n]:
            return _gap(chance, outcome.probability)
        if returned:
            return _gap(returned, outcome.returned(self._return_unit))
        return Fraction(not self._pays_alike(n, key))

    def _pair(self, within: Fraction) -> None:
        """Pair rows with outcomes whose figures are this close, the closest first.

        A lone "Win" or "Other" means all that it can, so its figure may not pick one of them.
        """
        free = {n: self._free(n) for n in self._open}
        pairs = sorted(
            (self._distance(n, key), n, key)
            for n, keys in free.items()
            if self._meanings[n].basis is not Basis.RESULT or [*free.values()].count(keys) > 1
            for key in keys
        )
        for distance, n, key in pairs:
            if distance <= within and n in self._open and key in self._free(n):
                if self._is_guess(n, free):
                    self._guessed.add(n)
                self._place(n, [key])

    def _is_guess(self, n: int, free: dict[int, list[Key]]) -> bool:
        """Whether the row could be under the wrong name. Rows of one name, or none, cannot."""
        names = [self._rows[m].name for m in free if free[m] == free[n]]
        if len(free[n]) == 1 or not any(names) or (len(names) > 1 and len(set(names)) == 1):
            return False
        return not all(self._pays_alike(n, key) for key in free[n])

    def _join_alike(self) -> None:
        """Compare by their sums the rows and outcomes that are split or joined differently."""
        free = {n: self._free(n) for n in self._open}
        known = {
            n: keys
            for n, keys in free.items()
            if keys and (self._meanings[n].basis or self._pays_alike(n, keys[0]))
        }
        for rows, keys in self._groups(known):
            first = self._outcomes[keys[0]]
            is_alike = all(first.pays_as(self._outcomes[key]) for key in keys)
            is_named = len(rows) == 1 and self._meanings[rows[0]].basis
            is_near = all(any(self._distance(n, key) <= _NEAR for key in keys) for n in rows)
            if is_named or (is_alike and not (len(rows) == len(keys) and is_near)):
                for n in rows:
                    self._place(n, keys)

    def _place_leftover(self, n: int) -> None:
        """A row that is left is part of an outcome that has a row already, or it is refused."""
        keys, free = self._open[n], self._free(n)
        alike = [key for key in keys if self._pays_alike(n, key)]
        rest = [key for key in keys if self._outcomes[key].is_catch_all]
        if len(free) == len(self._open) == 1 and self._placed:
            self._place(n, free)
        elif alike or (keys and self._meanings[n].basis):
            self._place(n, [key for key in rest if key in alike or not alike] or alike or keys)
        else:
            taken = {key for keys in self._placed.values() for key in keys}
            left = [quote(each.name) for key, each in self._outcomes.items() if key not in taken]
            fix = f"Name it {series(left[:12], 'or')}." if left else "Each outcome has its row."
            row = self._rows[n]
            name = quote(row.name) if row.name else "this row"
            raise InputError(f"{name} matches no outcome of the wager. {fix}", row.place)

    def _groups(self, wanted: dict[int, list[Key]]) -> list[tuple[list[int], list[Key]]]:
        """The rows that share any outcome, with all of their outcomes."""
        groups: list[tuple[set[int], set[Key]]] = []
        for n, own in wanted.items():
            rows, keys = {n}, set(own)
            for group in [group for group in groups if group[1] & keys]:
                groups.remove(group)
                rows, keys = rows | group[0], keys | group[1]
            groups.append((rows, keys))
        return [(sorted(rows), [k for k in self._outcomes if k in keys]) for rows, keys in groups]

    def _filled(self, groups: list[tuple[list[int], list[Key]]]) -> list[Match]:
        """An outcome with no row joins rows of its pay that have too much probability."""
        taken = {key for _, keys in groups for key in keys}
        for key, outcome in self._outcomes.items():
            for rows, keys in groups if key not in taken else ():
                claimed = sum(chance.value for n in rows if (chance := self._chances[n]))
                excess = claimed - self._reference.chance(keys)
                is_alike = self._outcomes[keys[0]].pays_as(outcome)
                is_exact = all(self._meanings[n].basis is Basis.SAME_WORDS for n in rows)
                is_open = not is_exact or self._outcomes[keys[0]].is_catch_all
                if is_alike and is_open and excess > outcome.probability * (1 - _NEAR) > 0:
                    keys.append(key)
                    break
        return [
            Match([self._rows[n] for n in rows], keys, bool(self._guessed.intersection(rows)))
            for rows, keys in groups
        ]
