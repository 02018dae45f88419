"""The states of a game as arrays, and how they are dealt to, pooled and merged."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from houseedge.cards.draws import Draws
from houseedge.wager.arrays import Array, Evaluator, Packer, group
from houseedge.wager.logic import Node

DEALT = "dealt"  # the one value that every state has: the cards that have left the shoe

_CELLS = 2**18  # states times draws, at a time


def rows_alike(columns: Sequence[Array], shape: int | tuple[int, ...]) -> tuple[Array, Array]:
    """Groups the rows that agree in every column. Returns each row's group, and a row of each."""
    ranges = [(int(each.min(initial=0)), int(each.max(initial=0))) for each in columns]
    return group([word.ravel() for word in Packer(ranges).pack(columns, shape)])


def sums(groups: Array, size: int, ways: Array) -> Array:
    """The total of the ways in each group."""
    totals = np.zeros(size, ways.dtype)
    np.add.at(totals, groups, ways)
    return totals


class States(NamedTuple):
    """Many states. Each has the values that later conditions will read, and the cards left."""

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
        """The states with these nodes as their only values. `given` adds facts for the nodes."""
        facts = {**self.values, **{name: np.array([n], np.int8) for name, n in given.items()}}
        found = Evaluator(list(nodes.values()))(facts)
        columns = (np.broadcast_to(each, self.ways.shape) for each in found)
        values = dict(zip(nodes, columns, strict=True))
        return self._replace(values={**values, DEALT: self.values[DEALT]})

    def without_shoe(self) -> "States":
        """The states once it no longer matters which cards are left."""
        return self._replace(left=self.left[:0])

    def merged(self) -> "States":
        """The states with equal ones merged, and their ways added up."""
        groups, examples = rows_alike([*self.values.values(), *self.left], len(self.ways))
        return self.at(examples)._replace(ways=sums(groups, len(examples), self.ways))

    def pooled(self, stand_ins: Array) -> "States":
        """The states with each kind of card left counted as `stand_ins[kind, state]`."""
        left, states = np.zeros_like(self.left), np.arange(len(self.ways))
        for stand_in, cards in zip(stand_ins, self.left, strict=True):
            left[stand_in, states] += cards
        return self._replace(left=left)

    def dealt(self, deal: "NextCards", keeps_shoe: bool) -> Iterator["States"]:
        """Each state after each draw that its cards allow, in batches."""
        kinds, size = deal.draws.kinds.astype(np.intp), max(1, _CELLS // len(deal.starts))
        for start in range(0, len(self.ways), size):
            some = self.at(slice(start, start + size))
            ways = _ways(some.left, deal)
            found = [np.atleast_2d(x) for x in deal.evaluate({**some.values, **deal.facts})]
            if keeps_shoe:
                cells = np.flatnonzero(ways)
                counts = ways.ravel()[cells]
            else:  # the draws that leave a state with the same values are one
                varied = [each for each in found if len(each) > 1]
                groups, cells = rows_alike([*varied, np.arange(len(some.ways))], ways.shape)
                counts = sums(groups, len(cells), ways.ravel())
                cells, counts = cells[counts != 0], counts[counts != 0]
            drawn, rows = np.divmod(cells, len(some.ways))
            left = some.left[:, rows] if keeps_shoe else some.left[:0, rows]
            for row in kinds if keeps_shoe and not deal.puts_back else ():
                left[row[drawn], np.arange(len(rows))] -= 1
            picked = (np.broadcast_to(each, ways.shape)[drawn, rows] for each in found)
            values = dict(zip(deal.names, picked, strict=True))
            values[DEALT] = some.values[DEALT][rows] + np.int16(len(kinds))
            yield States(values, left, some.ways[rows] * counts)


class NextCards(NamedTuple):
    """The draws of one deal, in groups that later conditions cannot tell apart."""

    draws: Draws
    starts: Array  # where each group begins; if the shoe is kept, each draw is a group of its own
    facts: Mapping[str, Array]  # a row for each group
    evaluate: Evaluator  # gives a state's values after the deal
    names: Sequence[str]
    puts_back: bool  # the shoe is infinite


def _ways(left: Array, deal: NextCards) -> Array:
    """The ways of each group of draws from each state. A factor is below 0 only after a 0."""
    kinds, orders = deal.draws
    most = int(left.max(initial=0)) ** len(kinds) * int(orders.max())
    integer = np.min_scalar_type(-min(most, 2**62) - 1)
    gone = [(kinds[:n] == row).sum(axis=0) * (not deal.puts_back) for n, row in enumerate(kinds)]
    found, size = [], max(1, 4 * _CELLS // len(orders))
    for start in range(0, left.shape[1], size):
        cards, ways = left[:, start : start + size].astype(integer), orders.astype(integer)[:, None]
        for row, taken in zip(kinds, gone, strict=True):
            ways = ways * (cards[row] - taken.astype(integer)[:, None])
        is_each = len(deal.starts) == len(orders)
        found.append(ways if is_each else np.add.reduceat(ways, deal.starts, 0, np.int64))
    return np.concatenate(found, axis=1, dtype=np.int64)


def joined(parts: Sequence[States]) -> States:
    """These batches of states as one. Their values must have the same names."""
    values = {name: np.concatenate([x.values[name] for x in parts]) for name in parts[0].values}
    left = np.concatenate([each.left for each in parts], axis=1)
    return States(values, left, np.concatenate([each.ways for each in parts]))
