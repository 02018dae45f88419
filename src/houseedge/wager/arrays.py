"""Evaluating nodes on whole arrays of hands or rolls, and grouping those that come out alike."""

from collections.abc import Callable, Mapping, Sequence
from functools import reduce
from operator import attrgetter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from houseedge.wager.logic import MAX_VALUE, Node, walk

Array = NDArray[Any]

# By the whole bytes that a value fills, apart from its sign.
_WIDTHS = (np.int8, np.int16, np.int32, np.int32, np.int64, np.int64, np.int64, np.int64)


def _unless_zero(operation: np.ufunc) -> Callable[[Array, Array], Array]:
    return lambda a, b: operation(a, b + (b == 0)) * (b != 0)


_OPERATIONS: dict[str, Callable[..., Any]] = {
    "and": np.logical_and,
    "or": np.logical_or,
    "not": np.logical_not,
    "eq": np.equal,
    "le": np.less_equal,
    "add": np.add,
    "mul": np.multiply,
    "div": _unless_zero(np.floor_divide),
    "mod": _unless_zero(np.remainder),
    "abs": np.abs,
    "min": np.minimum,
    "max": np.maximum,
    # A wrapped difference wraps back when added, and this is far faster than np.where.
    "if": lambda test, yes, no: no + test * (yes - no),
}


def _looked_up(function: Callable[[int], int], values: Array) -> Array:
    """The least value is set apart, since it is often nearly all of them."""
    if not values.size:
        return values
    least = values.min()
    found, others = np.full(values.shape, function(int(least)), np.int64), values != least
    keys = np.sort(wanted := values[others])
    keys = np.concatenate([keys[:1], keys[1:][keys[1:] != keys[:-1]]])
    results = np.array([function(key) for key in keys.tolist()], np.int64)
    found[others] = results[np.searchsorted(keys, wanted)]
    return found


def _width(node: Node) -> type[np.generic]:
    """A type that holds the node and its arguments, so that no result wraps around."""
    if node.op in ("and", "or", "not"):
        return np.bool_
    reach = max(-node.low, node.high)
    for arg in node.args:
        reach = max(reach, -arg.low, arg.high)
    return _WIDTHS[int(reach).bit_length() // 8]


def narrow(values: Array, fact: Node) -> Array:
    """A fact's values in the smallest type that holds them."""
    return values.astype(_width(fact))


class Evaluator:
    """Computes some nodes from arrays of their facts, which may broadcast against each other."""

    def __init__(self, roots: Sequence[Node]) -> None:
        self.roots = tuple(roots)
        order = walk(roots)
        self.size = len(order)
        self.facts = [node for node in order if node.op == "fact"]
        self._numbers = {n: np.array([n.low], _width(n)) for n in order if n.op == "number"}
        last_use = {arg: node for node in order for arg in node.args if arg not in self.roots}
        self._steps = [
            (node, _width(node), {arg for arg in node.args if last_use.get(arg) is node})
            for node in order
            if node.args
        ]

    def __call__(self, facts: Mapping[str, Array]) -> list[Array]:
        values: dict[Node, Array] = {node: facts[node.name] for node in self.facts} | self._numbers
        for node, width, spent in self._steps:
            args = [values[arg].astype(width, copy=False) for arg in node.args]
            if node.op == "lookup":
                values[node] = _looked_up(node.function, *args)
            elif len(args) > 2 and node.op != "if":
                values[node] = reduce(_OPERATIONS[node.op], sorted(args, key=attrgetter("size")))
            else:
                values[node] = _OPERATIONS[node.op](*args)
            for arg in spent:
                del values[arg]
        return [values[root] for root in self.roots]


class Packer:
    """Packs columns of known ranges into as few integers as will hold them."""

    def __init__(self, ranges: Sequence[tuple[float, float]]) -> None:
        self._fields: list[tuple[int, int, int, int]] = []  # word, stride, low, size
        self.sizes = [1]
        for low, high in ranges:
            size = int(high - low + 1)
            if self.sizes[-1] > 1 and self.sizes[-1] * size > MAX_VALUE:
                self.sizes.append(1)
            self._fields.append((len(self.sizes) - 1, self.sizes[-1], int(low), size))
            self.sizes[-1] *= size

    @classmethod
    def of(cls, nodes: Sequence[Node]) -> "Packer":
        """A packer for the values of these nodes."""
        return cls([(node.low, node.high) for node in nodes])

    def blank(self, shape: int | tuple[int, ...]) -> list[Array]:
        """Words of this shape, all 0."""
        return [np.zeros(shape, np.int32 if size < 2**31 else np.int64) for size in self.sizes]

    def pack(self, columns: Sequence[Array], shape: int | tuple[int, ...]) -> list[Array]:
        """The columns, which broadcast to `shape`, as words."""
        words = self.blank(shape)
        for (word, stride, low, size), column in zip(self._fields, columns, strict=True):
            if size == 1:
                continue
            above = column.astype(np.int64) - low if low else column
            words[word] += above.astype(words[word].dtype, copy=False) * stride
        return words

    def unpack(self, words: Sequence[Any]) -> tuple[Any, ...]:
        """The columns that these words hold."""
        return tuple(words[word] // stride % size + low for word, stride, low, size in self._fields)


def group(words: Sequence[Array]) -> tuple[Array, Array]:
    """Number the distinct rows of some flat columns, in order of the first column.

    Returns each row's group, and one row of each group.

    >>> [part.tolist() for part in group([np.array([7, 3, 7])])]
    [[1, 0, 1], [1, 2]]
    """
    groups, count = _rank(words[0])
    for word in words[1:]:
        ranks, size = _rank(word)
        groups, count = _rank(groups.astype(np.int64, copy=False) * size + ranks)
    examples = np.zeros(count, np.intp)
    examples[groups] = np.arange(len(groups))
    return groups, examples


def _rank(word: Array) -> tuple[Array, int]:
    top = int(word.max(initial=0))
    if top > 8 * len(word) + 1024:
        values, ranks = np.unique(word, return_inverse=True)
        return ranks, len(values)
    seen = np.zeros(top + 1, np.bool_)
    seen[word] = True
    values = np.flatnonzero(seen)
    places = np.empty(top + 1, np.int32)  # up to 8 for each row, so they are kept small
    places[values] = np.arange(len(values))
    return places[word].astype(np.intp), len(values)


def distinct(numbers: Array) -> Array:
    """The different values, in order. `np.unique` would load NumPy's masked arrays, which is slow.

    >>> distinct(np.array([7, 3, 7])).tolist()
    [3, 7]
    """
    return numbers[group([numbers])[1]]
