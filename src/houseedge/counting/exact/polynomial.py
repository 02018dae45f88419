"""A wager's return as a polynomial in the shoe's counts, in exact integers.

The ways to deal some cards depend only on how many there are of each kind: they are a product of
falling factorials of the counts. Hands with the same cards therefore share one term, and

    return = floor + sum(coefficient * ways) / (scale * total ways)

`floor` is the worst result. Measuring from it makes the terms that can only lose vanish, and
without suits it leaves no coefficient negative, so nothing cancels in floating point.

Suits would multiply the terms by 4 for each card. So a hand of ranks is first given the result that
most of its patterns of suits have, and only the other patterns get terms, for their difference.
A factor of a term is thus a *pile*: all the cards of a rank, or those of one suit or color in it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import lcm

import numpy as np

from houseedge.cards.card import SUITS
from houseedge.counting.exact.kinds import first_cards
from houseedge.counting.exact.payoffs import Payoffs, as_number, ascending, check_size, list_hands
from houseedge.memory import remembered
from houseedge.progress import Progress
from houseedge.wager.arrays import Array, group

MAX_TERMS = 600_000  # some seconds to lay out, and then some tens of microseconds a shoe
MAX_SUITED = 10_000_000  # hands with their patterns, before those with the same cards are merged

Part = tuple[Array, Array]  # some terms: their piles, by factor and term, and their coefficients


@dataclass(frozen=True, slots=True, eq=False)
class Polynomial:
    """The terms of the sum above. Each rank has `stride` piles, of which the whole rank is last."""

    ranks: int
    stride: int
    piles: Array  # by factor and term; a term's rise
    coefficients: Array  # by term; Python's integers
    scale: int
    floor: Fraction

    @property
    def degree(self) -> int:
        """The number of cards in each term."""
        return len(self.piles)

    def takes_from(self, earlier: Array, later: Array) -> Array:
        """Whether a card of the earlier pile is one of the later pile's."""
        found: Array = (earlier == later) | (
            earlier - earlier % self.stride + self.stride - 1 == later
        )
        return found

    def members(self, kinds: int) -> Array:
        """1 where a pile holds a kind of card, by pile and kind."""
        ranks, suits = np.divmod(first_cards(kinds).astype(np.int64), len(SUITS))
        first = np.minimum(ranks, self.ranks - 1) * self.stride
        members = np.zeros((self.ranks * self.stride, kinds), np.int64)
        for pile in (suits * (self.stride - 1) // len(SUITS), self.stride - 1):
            members[first + pile, range(kinds)] = 1
        return members


@remembered
def polynomial(table: Payoffs, nets: tuple[Fraction, ...], *, progress: Progress) -> Polynomial:
    """The mean of a figure that has these values, one for each of the table's sets of answers."""
    levels = sorted(set(nets))
    scale, places = lcm(*(net.denominator for net in levels)), {x: n for n, x in enumerate(levels)}
    above = [int((net - levels[0]) * scale) for net in levels]
    amounts = np.array(above, np.int64 if above[-1] < 2**50 else object)  # times 5,040 orders
    grid = np.array([places[net] for net in nets], np.int32)[table.grid]
    stride = table.suits + 1 if table.suited else 1
    parts, found = [], 0
    for part in _parts(table, grid, amounts, stride, progress):
        parts.append(_merged(*part))
        check_size(found := found + len(parts[-1][1]), 5 * MAX_TERMS)
    piles, sums = _merged(*(np.concatenate(each, axis=-1) for each in zip(*parts, strict=True)))
    check_size(len(sums), MAX_TERMS)
    return Polynomial(table.ranks, stride, piles, sums.astype(object), scale, levels[0])


def _parts(
    table: Payoffs, grid: Array, amounts: Array, stride: int, progress: Progress
) -> Iterator[Part]:
    """The terms of the usual patterns, and then those of the others, for each distinct row."""
    hands, orders = list_hands(table.ranks, table.groups)
    orders = orders.astype(np.int64)
    whole = {slot: ranks * np.int8(stride) + np.int8(stride - 1) for slot, ranks in hands.items()}
    lines, line_of = np.unique(grid, axis=0, return_inverse=True)
    line_of, shares = line_of.ravel()[table.rows], np.bincount(table.columns)
    usual = np.array([np.bincount(line, shares).argmax() for line in lines])
    paid = np.flatnonzero(usual[line_of])
    yield np.array([x[paid] for x in whole.values()]), amounts[usual[line_of[paid]]] * orders[paid]

    others = []
    for n in np.flatnonzero((lines != usual[:, None]).any(axis=1)).tolist():
        progress("Following the suits", n, len(lines))
        levels = lines[n][table.columns].reshape([table.suits] * len(table.suited))
        axes = [axis for axis in range(levels.ndim) if np.diff(levels, axis=axis).any()]
        levels = levels[tuple(slice(None) if axis in axes else 0 for axis in range(levels.ndim))]
        slots, own = [table.suited[axis] for axis in axes], np.flatnonzero(line_of == n)
        # The cards whose suits do not matter here can be merged first.
        rest = ascending([piles[own] for slot, piles in whole.items() if slot not in slots])
        piles, repeats = _summed([*(whole[slot][own] for slot in slots), *rest], orders[own])
        patterns = np.array(np.nonzero(levels != usual[n]), np.int8)
        more = amounts[levels[tuple(patterns)]] - amounts[usual[n]]
        others.append((piles, repeats, patterns, more))
    check_size(sum(len(repeats) * len(more) for _, repeats, _, more in others), MAX_SUITED)
    for n, (piles, repeats, patterns, more) in enumerate(others):
        progress("Following the suits", n, len(others))
        split = np.repeat(piles, len(more), axis=1)
        split[: len(patterns)] += np.tile(patterns - np.int8(stride - 1), len(repeats))
        yield split, np.outer(repeats, more).ravel()


def _merged(piles: Array, amounts: Array) -> Part:
    """Terms with the same cards as one."""
    return _summed(ascending(list(piles)), amounts)


def _summed(piles: Sequence[Array], amounts: Array) -> Part:
    groups, examples = group([as_number(piles, 1 + max(int(x.max(initial=0)) for x in piles))])
    sums = np.zeros(len(examples), amounts.dtype)
    np.add.at(sums, groups, amounts)
    kept = np.flatnonzero(sums)
    return np.array([column[examples[kept]] for column in piles]), sums[kept]
