"""A condition read straight from its syntax tree, for many hands or rolls at once.

The engines compile, simplify and count. This does none of that: it does what the text says. The
text has been checked already, so nothing here looks for faults.
"""

from __future__ import annotations

import ast
import operator
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import reduce
from typing import Any, Protocol

import numpy as np

_YES, _NO = np.True_, np.False_
_OPERATORS: dict[type[ast.AST], Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    # A divisor is 0 only where a guard makes the result unused.
    ast.FloorDiv: lambda a, b: a // np.where(b == 0, 1, b),
    ast.Mod: lambda a, b: a % np.where(b == 0, 1, b),
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}


class Positions(Protocol):
    """What a hand that is dealt in steps can do beyond a list."""

    def at(self, position: int) -> Evaluated: ...

    def joined(self, other: Evaluated) -> Evaluated: ...


@dataclass(frozen=True, slots=True)
class Evaluated:
    """A number, test, card, hand or list, with an entry for each bet in play."""

    value: Any = 0  # of a card, a number that only an identical card has
    present: Any = _YES  # false for a card not drawn, and for what is made from it
    parts: Mapping[str, Evaluated] = field(default_factory=dict)
    items: Sequence[Evaluated] = ()
    hand: Positions | None = None

    @property
    def holds(self) -> Any:
        """Whether a test is present and true."""
        return self.present & self.value

    @property
    def number(self) -> Any:
        """Its value, wide enough for arithmetic."""
        return np.asarray(self.value, np.int64)

    def only_if(self, present: Any) -> Evaluated:
        """The same, but absent wherever this is false."""
        return self if present is _YES else replace(self, present=self.present & present)


Names = Mapping[str, Evaluated]


class Judge:
    """Judges one deal or roll. `counter` answers each times, streak and first, in turn."""

    def __init__(
        self,
        names: Names,
        defines: Mapping[str, ast.expr],
        counter: Callable[[str, Evaluated], Evaluated] | None = None,
    ) -> None:
        known = {"true": Evaluated(_YES), "false": Evaluated(_NO), **names}
        self._names = {name: each for name, each in known.items() if name not in defines}
        self._defines, self._counter = defines, counter
        self.steps = 0

    def holds(self, tree: ast.expr) -> Any:
        """Whether the condition holds, for each bet."""
        return self._read(tree, {}).holds

    def value(self, tree: ast.expr) -> Evaluated:
        """What an expression stands for, for each bet."""
        return self._read(tree, {})

    def _read(self, tree: ast.expr, local: Names) -> Evaluated:
        self.steps += 1
        match tree:
            case ast.Name(id=name):
                return local[name] if name in local else self._named(name)
            case ast.Constant(value=bool(truth)):
                return Evaluated(np.bool_(truth))
            case ast.Constant(value=str(word)):
                return self._named(word.strip())
            case ast.Constant(value=whole):
                return Evaluated(whole)
            case ast.Attribute():
                owner = self._read(tree.value, local)
                return owner.parts[tree.attr.lower()].only_if(owner.present)
            case ast.BoolOp():
                join = operator.and_ if isinstance(tree.op, ast.And) else operator.or_
                return Evaluated(
                    reduce(join, (self._read(each, local).holds for each in tree.values))
                )
            case ast.UnaryOp():
                inner = self._read(tree.operand, local)
                if isinstance(tree.op, ast.Not):
                    return Evaluated(~inner.holds)
                sign = -1 if isinstance(tree.op, ast.USub) else 1
                return Evaluated(sign * inner.number, inner.present)
            case ast.BinOp():
                a, b = self._read(tree.left, local), self._read(tree.right, local)
                if a.hand:
                    return a.hand.joined(b)
                return Evaluated(
                    _OPERATORS[type(tree.op)](a.number, b.number), a.present & b.present
                )
            case ast.Compare():
                sides = [self._read(side, local) for side in (tree.left, *tree.comparators)]
                return Evaluated(
                    reduce(operator.and_, map(self._compare, sides, tree.ops, sides[1:]))
                )
            case ast.IfExp():
                test, yes, no = (self._read(x, local) for x in (tree.test, tree.body, tree.orelse))
                return either(test.holds, yes, no)
            case ast.Subscript():
                listed, position = self._read(tree.value, local), self._read(tree.slice, local)
                if listed.hand:
                    return listed.hand.at(int(position.value))
                chosen, *items = listed.items
                for n, item in enumerate(items, 1):
                    chosen = either(position.number == n, item, chosen)
                return chosen.only_if(position.present)
            case ast.List() | ast.Tuple():
                return Evaluated(items=[self._read(item, local) for item in tree.elts])
            case ast.GeneratorExp() | ast.ListComp():
                return Evaluated(items=list(self._loop(tree.elt, tree.generators, local)))
            case ast.Call(func=ast.Name(id=name)):
                return self._call(name.lower(), [self._read(arg, local) for arg in tree.args])
        raise AssertionError(f"{ast.unparse(tree)} passed the compiler, and is unknown here")

    def _named(self, name: str) -> Evaluated:
        name = name.lower()
        if name not in self._names:
            self._names[name] = self._read(self._defines[name], {})
        return self._names[name]

    def _compare(self, a: Evaluated, op: ast.cmpop, b: Evaluated) -> Any:
        if isinstance(op, ast.In | ast.NotIn):
            result = self._among(a, b.items) == isinstance(op, ast.In)
        elif isinstance(op, ast.Eq | ast.NotEq):
            result = np.equal(a.value, b.value) == isinstance(op, ast.Eq)
        else:
            result = _OPERATORS[type(op)](a.value, b.value)
        return a.present & b.present & result

    def _among(self, reading: Evaluated, items: Sequence[Evaluated]) -> Any:
        self.steps += len(items)
        return reduce(
            operator.or_, (i.present & np.equal(i.value, reading.value) for i in items), _NO
        )

    def _loop(
        self, element: ast.expr, loops: Sequence[ast.comprehension], local: Names
    ) -> Iterator[Evaluated]:
        if not loops:
            yield self._read(element, local)
            return
        source = self._read(loops[0].iter, local)
        for item in source.items:
            inner = {**local, ast.unparse(loops[0].target): replace(item, present=_YES)}
            tests = [self._read(test, inner).holds for test in loops[0].ifs]
            kept = reduce(operator.and_, tests, source.present & item.present)
            for reading in self._loop(element, loops[1:], inner):
                yield reading.only_if(kept)

    def _call(self, name: str, args: Sequence[Evaluated]) -> Evaluated:
        items = args if len(args) > 1 else args[0].items
        match name:
            case "abs":
                return Evaluated(abs(args[0].number), args[0].present)
            case "any":
                return Evaluated(reduce(operator.or_, (item.holds for item in items), _NO))
            case "all":
                return Evaluated(reduce(operator.and_, (~i.present | i.value for i in items), _YES))
            case "sum":
                return Evaluated(sum(item.present * item.number for item in items))
            case "count" if all(np.asarray(item.value).dtype == bool for item in items):
                return Evaluated(_count(item.holds for item in items))
            case "count" | "len":
                return Evaluated(_count(item.present for item in items))
            case "distinct":
                firsts = (i.present & ~self._among(i, items[:n]) for n, i in enumerate(items))
                return Evaluated(_count(firsts))
            case "min" | "max":
                best = Evaluated(0, _NO)
                for item in items:
                    beats = (
                        item.number < best.number if name == "min" else item.number > best.number
                    )
                    taken = item.present & (beats | ~best.present)
                    best = Evaluated(
                        np.where(taken, item.value, best.value), best.present | item.present
                    )
                return best
        assert self._counter
        return self._counter(name, args[0])


def either(test: Any, yes: Evaluated, no: Evaluated) -> Evaluated:
    """One number or test where this holds, and the other elsewhere."""
    return Evaluated(np.where(test, yes.value, no.value), np.where(test, yes.present, no.present))


def _count(tests: Iterator[Any]) -> Any:
    return sum(tests, np.int64(0))
