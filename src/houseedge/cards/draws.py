"""Every way that some dice or cards can fall, with those that fall alike counted once."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import reduce
from math import comb
from typing import NamedTuple

import numpy as np

from houseedge.wager.arrays import Array, Packer, group
from houseedge.wager.settlement import Answers, check_variety

MAX_WORK = 3 * 10**11  # steps on one byte each; about a minute
CHUNK = 2**17  # cells at a time, so that the work stays in the processor's cache


class Draws(NamedTuple):
    """Ways to fill some slots: `kinds` has a row for each slot and a column for each draw."""

    kinds: Array
    ways: Array

    def at(self, columns: Array | slice) -> "Draws":
        """The draws at these positions alone."""
        return Draws(self.kinds[:, columns], self.ways[columns])


def multisets(kinds: int, size: int) -> int:
    """How many unordered draws of this size there are.

    >>> multisets(6, 3)
    56
    """
    return comb(kinds + size - 1, size)


def unordered(one: Draws, times: int) -> Draws:
    """So many independent draws, each multiset once, with the ways of all its orders.

    >>> pairs = unordered(Draws(np.array([[1, 2]]), np.array([1, 5])), 2)
    >>> pairs.kinds.T.tolist(), pairs.ways.tolist()
    ([[1, 1], [1, 2], [2, 2]], [1, 10, 25])
    """
    if times == 1:
        return one
    kinds, ways = np.zeros((0, 1), one.kinds.dtype), np.ones(1, one.ways.dtype)
    last, run, orders = np.zeros(1, np.intp), np.zeros(1, np.int8), np.ones(1, np.int32)
    for size in range(1, times + 1):
        # Each multiset is in ascending order, and grows by any draw from its last one up.
        choices = len(one.ways) - last
        added = np.arange(choices.sum()) - np.repeat(np.cumsum(choices) - len(one.ways), choices)
        run = np.repeat(run, choices) * (added == np.repeat(last, choices)) + np.int8(1)
        orders, last = np.repeat(orders, choices) * size // run, added
        kinds = np.concatenate([np.repeat(kinds, choices, axis=1), one.kinds[:, added]])
        ways = np.repeat(ways, choices) * one.ways[added]
    return Draws(kinds, ways * orders)


def together(parts: Sequence[Draws]) -> Draws:
    """Each draw of each part with each of the others. The slots are in the parts' order."""
    return reduce(_paired, parts)


def _paired(first: Draws, second: Draws) -> Draws:
    kinds = np.repeat(first.kinds, len(second.ways), axis=1), np.tile(second.kinds, len(first.ways))
    return Draws(np.concatenate(kinds), np.multiply.outer(first.ways, second.ways).ravel())


def in_chunks(parts: Sequence[Draws], steps: int) -> Iterator[Draws]:
    """`together`, a little at a time, for work of so many steps on each draw."""
    *firsts, last = parts
    most = max(1024, min(CHUNK, 2**27 // steps))
    for start in range(0, len(last.ways), most):
        tail = last.at(slice(start, start + most))
        if not firsts:
            yield tail
            continue
        step = most // len(tail.ways)
        for head in in_chunks(firsts, steps):
            for n in range(0, len(head.ways), step):
                yield _paired(head.at(slice(n, n + step)), tail)


def add_ways(
    found: Counter[Answers], packer: Packer, answers: Sequence[Array], ways: Array
) -> None:
    """Add each cell's ways to those of its answers, which broadcast to the shape of `ways`."""
    words = [word.ravel() for word in packer.pack(answers, ways.shape)]
    if packer.sizes[0] <= 4096 and len(words) == 1:
        groups, codes = words[0], [np.arange(packer.sizes[0])]
    else:
        groups, examples = group(words)
        codes = [word[examples] for word in words]
    sums = np.zeros(len(codes[0]), ways.dtype)
    np.add.at(sums, groups, ways.ravel())
    met = np.flatnonzero(sums)
    check_variety(len(met))
    columns = packer.unpack([code[met].astype(np.int64) for code in codes])
    rows = zip(*(column.tolist() for column in columns), strict=True)
    for row, count in zip(rows, sums[met].tolist(), strict=True):
        found[row] += count
    check_variety(len(found))
