"""Evaluating a strategy's expressions for one state at a time, in exact numbers."""

import operator
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import Any

from houseedge.errors import InputError, Place
from houseedge.strategies.money import as_constant
from houseedge.wager import logic
from houseedge.wager.condition import Site
from houseedge.wager.logic import Node

Known = Mapping[Node, Any]  # facts, and the answers to questions about the round


def _dividing(operation: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    """Division by 0 gives 0 here. A hazard reports it, if the result is really used."""
    return lambda a, b: operation(a, divisor) if (divisor := as_constant(b)) else 0


_OPERATIONS: dict[str, Callable[..., Any]] = {
    **logic.OPERATIONS,
    "div": _dividing(operator.floordiv),
    "mod": _dividing(lambda a, b: a - a // b * b),
    "ratio": _dividing(lambda a, b: a * (1 / Fraction(b))),
}


class Expression:
    """Some nodes, ready to evaluate. It remembers its results.

    The parts that read only the round are cut out as `questions`, for the game to answer.
    """

    def __init__(
        self,
        roots: Sequence[Node],
        is_of_round: Callable[[Node], bool],
        place: Place,
        hazards: Sequence[Site] = (),
    ) -> None:
        self.place, self._hazards = place, hazards
        mixed, pieces = logic.separate(
            [*(site.node for site in hazards), *roots],
            lambda fact: "round" if is_of_round(fact) else None,
        )
        stand_ins, order = pieces.get("round", {}), logic.walk(mixed)
        facts = [node for node in order if node.op == "fact"]
        numbers = [node for node in order if node.op == "number"]
        steps = [node for node in order if node.args]
        slot = {node: n for n, node in enumerate([*facts, *numbers, *steps])}
        self.questions = list(stand_ins.values())
        self.reads = [stand_ins.get(fact, fact) for fact in facts]
        self._numbers = [node.constant for node in numbers]
        self._steps = [(_OPERATIONS[node.op], [slot[arg] for arg in node.args]) for node in steps]
        self._roots = [slot[root] for root in mixed]
        self._seen: dict[tuple[Any, ...], list[Any]] = {}

    def __call__(self, known: Known) -> list[Any]:
        """The value of each root."""
        inputs = tuple([known[node] for node in self.reads])
        try:
            return self._seen[inputs]
        except TypeError:  # a LinearAmount has no hash, since it must take part in every comparison
            return self._evaluate(inputs)
        except KeyError:
            return self._seen.setdefault(inputs, self._evaluate(inputs))

    def _evaluate(self, inputs: Sequence[Any]) -> list[Any]:
        values = [*inputs, *self._numbers]
        for operation, slots in self._steps:
            values.append(operation(*[values[slot] for slot in slots]))
        results = [values[slot] for slot in self._roots]
        for site, happens in zip(self._hazards, results, strict=False):
            if happens:
                raise InputError(site.cause, site.place)
        return results[len(self._hazards) :]
