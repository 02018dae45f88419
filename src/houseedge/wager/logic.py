"""Conditions as a graph of whole-number operations, with true as 1 and false as 0.

Equal expressions are one object, so comparing two is `is`. Each node knows its range, which
folds constants, picks an integer width that cannot wrap, and bounds a counter. Only a strategy has
nodes that need not be whole, `money` and `ratio`, and no engine is asked about those.
"""

from __future__ import annotations

import operator
import threading
import zlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from math import inf
from operator import attrgetter
from weakref import WeakValueDictionary

MAX_VALUE = 10**18


class Node:
    """`op` applied to `args`. A "fact" is an input by `name`; a "call" is a game's function."""

    __slots__ = (
        "__weakref__",
        "args",
        "constant",
        "function",
        "high",
        "low",
        "name",
        "op",
        "sort_key",
        "whole",
    )
    op: str
    args: tuple[Node, ...]
    name: str
    low: float  # a whole number or an infinity, as is `high`
    high: float
    sort_key: int  # the same in every run; gives `a + b` and `b + a` one order of arguments
    constant: int | None  # the value of a plain number
    whole: bool  # it reads no money and no ratio
    function: Callable[[int], int]  # only a "lookup" has one

    def __repr__(self) -> str:
        if not self.args:
            return self.name or str(self.low)
        return f"{self.name or self.op}({', '.join(map(repr, self.args))})"


_nodes: WeakValueDictionary[tuple[object, ...], Node] = WeakValueDictionary()
_lock = threading.Lock()


def _node(
    op: str, args: tuple[Node, ...], low: float, high: float, name: str = "", whole: bool = True
) -> Node:
    if low == high and args:
        return number(int(low))
    key = (op, args, name, low, high, whole)
    node = _nodes.get(key)
    if node is not None:
        return node
    if MAX_VALUE < high < inf or -inf < low < -MAX_VALUE:
        raise OverflowError
    node = Node()
    node.op, node.args, node.name, node.low, node.high = op, args, name, low, high
    node.constant = int(low) if op == "number" else None
    node.whole = whole and all(arg.whole for arg in args)
    # Not `hash`, which differs in a browser. A link holds these keys, and may be opened in either.
    node.sort_key = zlib.crc32(f"{op}{name} {float(low)} {[x.sort_key for x in args]}".encode())
    with _lock:
        return _nodes.setdefault(key, node)


def number(value: int) -> Node:
    """A whole number."""
    return _node("number", (), value, value)


FALSE, TRUE = number(0), number(1)


def fact(name: str, low: float = 0, high: float = 1) -> Node:
    """An input that a game supplies, from `low` to `high`."""
    return _node("fact", (), low, high, name)


def money(name: str) -> Node:
    """An input that can be any fraction."""
    return _node("fact", (), -inf, inf, name, whole=False)


def ratio(a: Node, b: Node) -> Node:
    """Exactly `a / b`, and 0 where b is 0."""
    return _node("ratio", (a, b), -inf, inf, whole=False)


def call(name: str, arg: Node, low: float, high: float) -> Node:
    """A game's function of `arg`, such as a counter."""
    return _node("call", (arg,), low, high, name)


def fold(name: str, each: Node, low: float, high: float) -> Node:
    """The sum or the largest of a value over some cards whose number is not known yet."""
    return _node("fold", (each,), low, high, name)


def lookup(function: Callable[[int], int], arg: Node, low: float, high: float) -> Node:
    """Any function of one whole number. It is called once for each value that occurs."""
    if arg.constant is not None or low == high:
        return number(int(low) if arg.constant is None else function(arg.constant))
    # The node keeps the function alive, so no other function can come to have this name.
    node = _node("lookup", (arg,), low, high, f"function {id(function)}")
    node.function = function
    return node


def _flat(op: str, args: Iterable[Node]) -> list[Node]:
    return [inner for arg in args for inner in (arg.args if arg.op == op else (arg,))]


def _ordered(args: Iterable[Node]) -> tuple[Node, ...]:
    return tuple(sorted(args, key=attrgetter("sort_key")))


def _junction(op: str, args: Iterable[Node], neutral: Node, decisive: Node) -> Node:
    tests = set(_flat(op, args)) - {neutral}
    if decisive in tests:
        return decisive
    if len(tests) < 2:
        return tests.pop() if tests else neutral
    return _node(op, _ordered(tests), 0, 1)


def all_of(*tests: Node) -> Node:
    """Whether every test holds."""
    return _junction("and", tests, TRUE, FALSE)


def any_of(*tests: Node) -> Node:
    """Whether any test holds."""
    return _junction("or", tests, FALSE, TRUE)


def negate(test: Node) -> Node:
    """Whether the test fails."""
    if test.op == "not":
        return test.args[0]
    return _node("not", (test,), 1 - test.high, 1 - test.low)


def equal(a: Node, b: Node) -> Node:
    """`a == b`."""
    if a is b or a.high < b.low or b.high < a.low:
        return TRUE if a is b else FALSE
    return _node("eq", _ordered((a, b)), 0, 1)


def at_most(a: Node, b: Node) -> Node:
    """`a <= b`."""
    if a is b:
        return TRUE
    return _node("le", (a, b), int(a.high <= b.low), int(a.low <= b.high))


def below(a: Node, b: Node) -> Node:
    """`a < b`."""
    if a.constant is not None and b.whole:
        return at_most(number(a.constant + 1), b)
    if b.constant is not None and a.whole:
        return at_most(a, number(b.constant - 1))
    return negate(at_most(b, a))


def add(*terms: Node) -> Node:
    """The sum of the terms."""
    # Only a short sum is opened up, or a sum of sums of sums could double at each step.
    flat = [
        inner
        for term in terms
        for inner in (_flat("add", [term]) if len(term.args) < 9 else [term])
    ]
    constant = sum(term.constant or 0 for term in flat)
    flat = [term for term in flat if term.constant is None]
    if constant or not flat:
        flat.append(number(constant))
    if len(flat) == 1:
        return flat[0]
    return _node("add", _ordered(flat), sum(t.low for t in flat), sum(t.high for t in flat))


def subtract(a: Node, b: Node) -> Node:
    """`a - b`."""
    return add(a, multiply(number(-1), b))


def multiply(a: Node, b: Node) -> Node:
    """`a * b`."""
    if TRUE in (a, b):
        return b if a is TRUE else a
    corners = [x * y if x and y else 0 for x in (a.low, a.high) for y in (b.low, b.high)]
    return _node("mul", _ordered((a, b)), min(corners), max(corners))


def divide(a: Node, b: Node) -> Node:
    """Python's `a // b`, and 0 where b is 0; the compiler makes that case an error."""
    if b is FALSE:
        return FALSE
    if b.constant is not None:
        ends = [x * b.low if abs(x) == inf else x // b.low for x in (a.low, a.high)]
        return _node("div", (a, b), min(ends), max(ends))
    reach = max(-a.low, a.high) if a.whole and b.whole else inf
    return _node("div", (a, b), 0 if a.low >= 0 and b.low >= 0 else -reach, reach)


def remainder(a: Node, b: Node) -> Node:
    """Python's `a % b`, and 0 where b is 0."""
    if a.constant is not None and b.constant is not None:
        return number(a.constant % (b.constant or 1))
    gap = int(a.whole and b.whole)  # between the largest remainder and the divisor
    return _node("mod", (a, b), min(0, b.low + gap), max(0, b.high - gap))


def absolute(a: Node) -> Node:
    """`abs(a)`."""
    if a.low >= 0:
        return a
    return _node("abs", (a,), max(0, -a.high), max(-a.low, a.high))


def _extreme(op: str, pick: Callable[[Iterable[float]], float], args: Iterable[Node]) -> Node:
    flat = _ordered(set(_flat(op, args)))
    if len(flat) == 1:
        return flat[0]
    return _node(op, flat, pick(arg.low for arg in flat), pick(arg.high for arg in flat))


def least(*args: Node) -> Node:
    """The smallest of the arguments."""
    return _extreme("min", min, args)


def greatest(*args: Node) -> Node:
    """The largest of the arguments."""
    return _extreme("max", max, args)


def choose(test: Node, yes: Node, no: Node) -> Node:
    """`yes if test else no`."""
    if test.constant is not None or yes is no:
        return yes if test.constant else no
    return _node("if", (test, yes, no), min(yes.low, no.low), max(yes.high, no.high))


def first_true(tests: Sequence[Node]) -> Node:
    """The position of the first test that holds, or their number if none does."""
    position = number(len(tests))
    for n in reversed(range(len(tests))):
        position = choose(tests[n], number(n), position)
    return position


# What each operation does to plain numbers. A division by 0 gives 0; a hazard reports it.
OPERATIONS: dict[str, Callable[..., int]] = {
    "and": lambda *tests: all(tests),
    "or": lambda *tests: any(tests),
    "not": operator.not_,
    "eq": operator.eq,
    "le": operator.le,
    "add": lambda *terms: sum(terms),
    "mul": operator.mul,
    "div": lambda a, b: b and a // b,
    "mod": lambda a, b: b and a % b,
    "abs": abs,
    "min": min,
    "max": max,
    "if": lambda test, yes, no: yes if test else no,
}

_BUILDERS: dict[str, Callable[..., Node]] = {
    "and": all_of,
    "or": any_of,
    "not": negate,
    "eq": equal,
    "le": at_most,
    "add": add,
    "mul": multiply,
    "div": divide,
    "mod": remainder,
    "ratio": ratio,
    "abs": absolute,
    "min": least,
    "max": greatest,
    "if": choose,
}


def rebuild(node: Node, args: Sequence[Node]) -> Node:
    """The same operation on other arguments."""
    if tuple(args) == node.args:
        return node
    if node.op in ("call", "fold"):
        return _node(node.op, tuple(args), node.low, node.high, node.name)
    if node.op == "lookup":
        return lookup(node.function, args[0], node.low, node.high)
    return _BUILDERS[node.op](*args)


def walk(roots: Iterable[Node]) -> list[Node]:
    """Every node under the roots, once, each after its arguments."""
    seen: dict[Node, None] = {}
    path: list[Node] = []
    waiting = [iter(roots)]  # the roots, then the arguments of each node on the path
    while waiting:
        for node in waiting[-1]:
            if node not in seen:
                if node.args:
                    path.append(node)
                    waiting.append(reversed(node.args))
                    break
                seen[node] = None
        else:
            waiting.pop()
            if path:
                seen[path.pop()] = None
    return list(seen)


def facts_read(roots: Iterable[Node]) -> set[str]:
    """The names of the facts under the roots."""
    return {node.name for node in walk(roots) if node.op == "fact"}


def substitute(roots: Sequence[Node], swaps: Mapping[Node, Node]) -> tuple[Node, ...]:
    """The roots with some nodes replaced, and simplified afresh."""
    new: dict[Node, Node] = {}
    for node in walk(roots):
        new[node] = swaps.get(node) or rebuild(node, [new[arg] for arg in node.args])
    return tuple(new[root] for root in roots)


def separate(
    roots: Sequence[Node], side_of: Callable[[Node], str | None]
) -> tuple[tuple[Node, ...], dict[str, dict[Node, Node]]]:
    """Cut out the largest pieces that read facts of one side only.

    Returns the roots with a new fact in place of each piece, and by side each such fact's piece.
    A fact whose side is None stays where it is. Pieces can then be tabulated apart: tests of rank
    and tests of suit, or tests of one roll and tests of the counters.
    """
    pieces: dict[str, dict[Node, Node]] = {}
    sides: dict[Node, str | None] = {}  # "" for a constant, None for a node that mixes sides
    new: dict[Node, Node] = {}

    def cut(piece: Node, side: str) -> Node:
        if piece.constant is not None:
            return piece
        known = pieces.setdefault(side, {})
        return known.setdefault(piece, fact(f"{side} {len(known)}", piece.low, piece.high))

    def stand_in(node: Node) -> Node:
        side = sides[node]
        return new[node] if side is None else cut(node, side)

    for node in walk(roots):
        read = {side_of(node)} if node.op == "fact" else {sides[arg] for arg in node.args} - {""}
        sides[node] = None if len(read) > 1 or not node.whole else read.pop() if read else ""
        if sides[node] is None and node.op in ("and", "or", "add", "min", "max"):
            args = [stand_in(arg) for arg in node.args if not sides[arg]]
            for side in sorted(filter(None, {sides[arg] for arg in node.args})):
                args.append(cut(rebuild(node, [a for a in node.args if sides[a] == side]), side))
            new[node] = rebuild(node, args)
        elif sides[node] is None:
            new[node] = rebuild(node, [stand_in(arg) for arg in node.args])
    mixed = tuple(stand_in(root) for root in roots)
    return mixed, {side: {v: k for k, v in known.items()} for side, known in pieces.items()}
