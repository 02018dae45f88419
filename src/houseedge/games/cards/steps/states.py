"""Many positions in a game at once, and the three things done to them: deal, pool and merge."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from houseedge.cards.draws import Draws
from houseedge.wager.arrays import Array, Evaluator, Packer, group
from houseedge.wager.logic import Node

DEALT = "dealt"  # the one value that every state has: the cards that have left the shoe

_CELLS = 2**19  # states times draws, at a time


def rows_alike(columns: Sequence[Array], shape: int | tuple[int, ...]) -> tuple[Array, Array]:
    """Each cell's group, where cells are alike in all these columns, and one cell of each group."""
    ranges = [(int(each.min(initial=0)), int(each.max(initial=0))) for each in columns]
    return group([word.ravel() for word in Packer(ranges).pack(columns, shape)])


def sums(groups: Array, size: int, ways: Array) -> Array:
    """The total of the ways in each group."""
    totals = np.zeros(size, ways.dtype)
    np.add.at(totals, groups, ways)
    return totals


class States(NamedTuple):
    """A state is what later conditions will read, and the cards that are left."""

    values: Mapping[str, Array]
    left: Array  # a row for each kind of card; it has none once no more cards will be dealt
    ways: Array  # to deal its cards in order

    def at(self, rows: Array | slice) -> "States":
        """These states alone."""
        values = {name: column[rows] for name, column in self.values.items()}
        return States(values, self.left[:, rows], self.ways[rows])

    def column(self, node: Node) -> Array:
        """The value of a node in each state."""
        return np.broadcast_to(Evaluator([node])(self.values)[0], self.ways.shape)

    def keeping(self, nodes: Mapping[str, Node], given: Mapping[str, int] = {}) -> "States":
        """The states with these values in place of their own, and some more facts to read."""
        facts = {**self.values, **{name: np.array([n], np.int8) for name, n in given.items()}}
        found = Evaluator(list(nodes.values()))(facts)
        columns = (np.broadcast_to(each, self.ways.shape) for each in found)
        values = dict(zip(nodes, columns, strict=True))
        return self._replace(values={**values, DEALT: self.values[DEALT]})

    def without_shoe(self) -> "States":
        """The states once it no longer matters which cards are left."""
        return self._replace(left=self.left[:0])

    def merged(self) -> "States":
        """Each different state once."""
        groups, examples = rows_alike([*self.values.values(), *self.left], len(self.ways))
        return self.at(examples)._replace(ways=sums(groups, len(examples), self.ways))

    def pooled(self, stand_ins: Array) -> "States":
        """With each kind of card counted as its stand-in, which is by kind and then by state."""
        left, states = np.zeros_like(self.left), np.arange(len(self.ways))
        for stand_in, cards in zip(stand_ins, self.left, strict=True):
            left[stand_in, states] += cards
        return self._replace(left=left)

    def dealt(
        self,
        draws: Draws,
        facts: Mapping[str, Array],
        evaluate: Evaluator,
        names: Sequence[str],
        is_infinite: bool,
        keeps_shoe: bool,
    ) -> Iterator["States"]:
        """Each state after each draw that it has the cards for, some at a time.

        `facts` are by draw, and `evaluate` gives the new values, which have these `names`.
        """
        kinds = draws.kinds.astype(np.intp)
        gone = [(kinds[:n] == row).sum(axis=0) * (not is_infinite) for n, row in enumerate(kinds)]
        size = max(1, _CELLS // len(draws.ways))
        for start in range(0, len(self.ways), size):
            some = self.at(slice(start, start + size))
            ways = _ways(some.left, kinds, gone, draws.ways)
            own = {name: column[:, None] for name, column in some.values.items()}
            found = [np.atleast_2d(each) for each in evaluate({**own, **facts})]
            if keeps_shoe:
                cells = np.flatnonzero(ways)
                counts = ways.ravel()[cells].astype(np.int64)
            else:  # the draws that leave a state with the same values are one
                varied = [each for each in found if each.shape[1] > 1]
                groups, cells = rows_alike([*varied, np.arange(len(ways))[:, None]], ways.shape)
                counts = sums(groups, len(cells), ways.ravel()).astype(np.int64)
                cells, counts = cells[counts != 0], counts[counts != 0]
            rows, columns = np.divmod(cells, ways.shape[1])
            left = some.left[:, rows] if keeps_shoe else some.left[:0, rows]
            for row in kinds if keeps_shoe and not is_infinite else ():
                left[row[columns], np.arange(len(rows))] -= 1
            picked = (np.broadcast_to(each, ways.shape)[rows, columns] for each in found)
            values = dict(zip(names, picked, strict=True))
            values[DEALT] = some.values[DEALT][rows] + np.int16(len(kinds))
            yield States(values, left, some.ways[rows] * counts)


def _ways(left: Array, kinds: Array, gone: Sequence[Array], orders: Array) -> Array:
    """By state and draw. A factor falls below 0 only after another has been 0."""
    most = int(left.max(initial=0)) ** len(kinds) * int(orders.sum(dtype=np.int64))
    integer = np.int32 if most < 2**31 else np.int64
    cards = np.ascontiguousarray(left.T)
    ways: Array = orders.astype(integer)[None, :]
    for row, taken in zip(kinds, gone, strict=True):
        ways = ways * (cards.take(row, axis=1) - taken.astype(cards.dtype))
    return ways


def joined(parts: Sequence[States]) -> States:
    """All the states of some parts that have the same values."""
    values = {name: np.concatenate([x.values[name] for x in parts]) for name in parts[0].values}
    left = np.concatenate([each.left for each in parts], axis=1)
    return States(values, left, np.concatenate([each.ways for each in parts]))
