"""A polynomial's mean when the unseen cards are a random part of the shoe, joint with their tags.

Let x mark an unseen card and y its tag, so that the n cards tagged t give (1 + u)^n with u = x y^t.
A term's hand must be among the unseen cards. If it holds m of those n, they give u^m (1 + u)^(n-m)
instead. The product over the tags, times the hand's ways in the full shoe and summed over the
terms, has as its coefficient of x^depth y^sum the total of the polynomial's ways over every set of
unseen cards of that size and that sum of tags. It is found in integers, or in floating point.
"""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from math import comb, gcd, perm

import numpy as np

from houseedge.counting.exact.payoffs import as_number, ascending
from houseedge.counting.exact.polynomial import Polynomial
from houseedge.errors import LimitError
from houseedge.progress import Progress
from houseedge.wager.arrays import Array, group

MAX_CARDS = 900  # their sets number 2^900, and a float holds 2^1023
# Multiply-adds, which take some seconds in floating point or in long integers.
_MAX_WORK = {False: 3 * 10**9, True: 2 * 10**8}
_MAX_CELLS = 3_000_000  # in a table, of which a dozen are held at once
_MAX_TAGS = 13  # different ones; hands then have up to 50,388 sets of them
_SPLIT = 2**21  # terms at a time, once split by their tags
_STAGE = "Calculating"


class Depths:
    """A count at some depths. Its tables are by depth and by the sum of the unseen cards' tags."""

    def __init__(
        self,
        counts: Sequence[int],
        tags: Sequence[int],
        depths: Sequence[int],
        exact: bool,
        progress: Progress,
    ) -> None:
        self._counts, self._depths = np.array(counts, np.int64), tuple(depths)
        self._type, self._progress = object if exact else np.float64, progress
        # Measured from their median the tags make the narrowest tables, and one of them is 0.
        base = int(np.sort(np.repeat(tags, counts))[sum(counts) // 2])
        held = {tag - base for tag, count in zip(tags, counts, strict=True) if count}
        unit = gcd(*held) or 1
        levels = sorted(held, key=lambda tag: (-abs(tag), tag))
        self._tags = [tag // unit for tag in levels]
        self._tagged = np.equal.outer(np.array(tags) - base, levels)  # by kind and tag
        self._sizes: list[int] = (self._counts @ self._tagged).tolist()
        self._check(exact)
        reach = [size * tag for size, tag in zip(self._sizes, self._tags, strict=True)]
        sums = np.arange(sum(min(0, n) for n in reach), sum(max(0, n) for n in reach) + 1)
        self.sums: Array = unit * sums.astype(np.int64) + base * np.array(depths, np.int64)[:, None]

    def _check(self, exact: bool) -> None:
        fix = (
            "Leave out $depth, $calculate and $best_tags, and give $trigger: shoes are then dealt."
        )
        if (size := sum(self._sizes)) > MAX_CARDS:
            cause = f"the shoe has {size:,} cards, and a calculation takes {MAX_CARDS} at most."
            raise LimitError(cause, fix=fix)
        rows, width, work = 1, 1, 0
        for size, tag in zip(self._sizes[:-1], self._tags, strict=False):
            work += size * rows * width
            rows, width = min(rows + size, max(self._depths) + 1), width + size * abs(tag)
        cells = width * max(rows, len(self._depths))
        if work > _MAX_WORK[exact] or cells > _MAX_CELLS or len(self._tags) > _MAX_TAGS:
            cause = "these tags are too large, or too many of them differ, for a calculation."
            raise LimitError(cause, fix=f"Give smaller $tags. Or: {fix}")

    def chances(self) -> Array:
        """The chance of each sum of the unseen cards' tags."""
        none = np.zeros((len(self._tags), 1), np.int64)
        return self._shares(none, np.ones(1, self._type), 0, 1)

    def means(self, polynomial: Polynomial, chances: Array) -> Array:
        """The chance of each sum of tags, times the polynomial's mean when the unseen cards have
        that sum.
        """
        floor = polynomial.floor if self._type is object else float(polynomial.floor)
        if not len(polynomial.coefficients):
            return chances * floor
        scale = polynomial.scale if self._type is object else 1
        held, ways = self._by_tags(polynomial)
        if not len(ways):  # the shoe has none of the cards that beat the worst result
            return chances * floor
        return chances * floor + self._shares(held, ways, polynomial.degree, scale)

    def _by_tags(self, polynomial: Polynomial) -> tuple[Array, Array]:
        """The cards of each tag in a hand, and the sum of coefficient times ways of such hands."""
        stock = polynomial.members(len(self._counts)) @ (self._tagged * self._counts[:, None])
        coefficients = polynomial.coefficients if self._type is object else _floats(polynomial)
        step = max(1, _SPLIT // int((stock > 0).sum(axis=1).max()) ** polynomial.degree)
        parts = []
        for start in range(0, len(coefficients), step):
            self._progress(_STAGE, start, len(coefficients))
            piles, ways = polynomial.piles[:, start : start + step], coefficients[start:][:step]
            tags = np.zeros((0, len(ways)), np.int8)
            for n in range(polynomial.degree):
                term, tag = np.nonzero(stock[piles[n]])
                piles, tags = piles[:, term], np.vstack([tags[:, term], tag.astype(np.int8)])
                taken = polynomial.takes_from(piles[:n], piles[n]) & (tags[:n] == tags[n])
                left = np.maximum(0, stock[piles[n], tag] - taken.sum(axis=0))
                ways = ways[term] * left.astype(self._type)
            parts.append(self._summed(np.array(ascending(list(tags))), ways))
        tags, ways = self._summed(*(np.concatenate(x, axis=-1) for x in zip(*parts, strict=True)))
        return np.array([(tags == n).sum(axis=0) for n in range(len(self._tags))]), ways

    def _summed(self, tags: Array, ways: Array) -> tuple[Array, Array]:
        groups, examples = group([as_number(list(tags), len(self._tags))])
        sums = np.zeros(len(examples), self._type)
        np.add.at(sums, groups, ways)
        return tags[:, examples], sums

    def _shares(self, held: Array, ways: Array, degree: int, scale: int) -> Array:
        """The coefficients of the sum above, over the sets of each depth and their deals."""
        # A hand takes `degree` cards of a tag at most, so the others multiply every term alike.
        own = [min(size, degree) for size in self._sizes]
        table, rows = ways[:, None, None], max(self._depths) + 1
        for n, (most, tag) in enumerate(zip(own, self._tags, strict=True)):
            later, examples = group([as_number([0 * held[n], *held[n + 1 :]], degree + 1)])
            grown = self._room(table, len(examples), most, tag, rows)
            for taken in range(most + 1):
                some = np.flatnonzero(held[n] == taken)
                _add_product(grown, later[some], table[some], most, taken, tag)
            table, held = grown, held[:, examples]
        rest = [size - most for size, most in zip(self._sizes, own, strict=True)]
        for most, tag in zip(rest[:-1], self._tags, strict=False):
            self._progress(_STAGE, 0, None)
            grown = self._room(table, 1, most, tag, rows)
            _add_product(grown, slice(None), table, most, 0, tag)
            table = grown
        # The last tag is 0, so its cards move only the depth.
        last = _last_tag(rest[-1], sum(self._sizes), self._depths, degree, self._type)
        found: Array = last[:, : table.shape[1]] @ table.sum(axis=0)
        return found if scale == 1 else found / scale

    def _room(self, table: Array, sums: int, cards: int, tag: int, rows: int) -> Array:
        shape = sums, min(rows, table.shape[1] + cards), table.shape[2] + cards * abs(tag)
        return np.zeros(shape, self._type)


def _add_product(
    to: Array, at: Array | slice, table: Array, cards: int, taken: int, tag: int
) -> None:
    """Add the tables times u^taken (1 + u)^(cards - taken). Columns start at the lowest sum."""
    for chosen, ways in enumerate(_binomials(cards - taken)[: max(0, to.shape[1] - taken)], taken):
        part = table[:, : to.shape[1] - chosen]
        column = chosen * tag - cards * min(0, tag)
        cells = at, slice(chosen, chosen + part.shape[1]), slice(column, column + part.shape[2])
        to[cells] += part * (ways if to.dtype == object else float(ways))


@lru_cache(maxsize=32)
def _last_tag(cards: int, size: int, depths: tuple[int, ...], degree: int, kind: type) -> Array:
    """The ways to add the rest of the unseen cards from these, as a share of all, by depth and by
    the cards chosen so far.
    """
    choices: Array = np.array([*_binomials(cards), 0], kind)
    more = np.subtract.outer(depths, range(max(depths) + 1))
    shares = [Fraction(1, _binomials(size)[n] * perm(n, degree)) for n in depths]
    found: Array = choices[np.where((more < 0) | (more > cards), -1, more)]
    found *= np.array(shares, kind)[:, None]
    return found


@lru_cache(maxsize=256)
def _binomials(cards: int) -> list[int]:
    return [comb(cards, n) for n in range(cards + 1)]


@lru_cache(maxsize=16)
def _floats(polynomial: Polynomial) -> Array:
    return np.array([number / polynomial.scale for number in polynomial.coefficients])
