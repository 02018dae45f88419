"""Counters as part of a state: each becomes a bounded number, with a rule for its next value.

To keep the states finite, a counter stops at a cap. This is why the cap changes no answer.

A `_Need` says which values of a node are alike. Two values are alike if they have the same
remainder by its period, and are equal, or both at most `low`, or both at least `high`. If there is
no window between `low` and `high`, the remainder alone decides.

A question needs its exact value. Each rule in `_passed_down` gives an argument a need under which
alike values give alike results, whatever the other arguments are within their ranges. A node that
is read twice takes the finer of both needs. So, changing one argument at a time from the counters
upwards, alike counts give the same answers.

Alike counts from `high` up stay alike when 1 is added, or when a streak goes back to 0. So a
counter may stop at `high`, or circle through one period from there, for the whole life of the bet.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import inf, lcm

from houseedge.wager import logic
from houseedge.wager.logic import FALSE, TRUE, Node, number

MAX_CAP = 20_000
# A counter with no safe cap is followed this far, in case the bet always settles sooner.
MAX_UNCAPPED = 200


@dataclass(frozen=True, slots=True)
class Counter:
    """One number in the state, and the rule that gives its next value."""

    call: Node  # the call of times, streak or first in the conditions
    before: Node  # a fact: its value before the round, which starts at its lowest
    after: Node  # its value after the round
    cap: float | None = None  # the cap that it needs, set only if that is above MAX_CAP


def to_state(questions: Sequence[Node]) -> tuple[tuple[Node, ...], list[Counter]]:
    """Rewrite the questions in terms of one round and of the counters' values before it."""
    needed = _needs(questions)
    counters: list[Counter] = []
    started = logic.fact("started")
    new: dict[Node, Node] = {}
    for node in logic.walk(questions):
        args = [new[arg] for arg in node.args]
        if node.op != "call":
            new[node] = logic.rebuild(node, args)
            continue
        name, need = f"counter {len(counters)}", needed[node]
        if node.name == "first":
            before = logic.fact(name, node.low, node.high)
            counters.append(Counter(node, before, logic.choose(started, before, args[0])))
        else:
            cap = max(0, need.high) if need.has_window else 0
            counters.append(_capped(node, name, args[0], cap, need.period))
        new[node] = counters[-1].after
    if any(counter.call.name == "first" for counter in counters):
        counters.append(Counter(started, started, TRUE))
    return tuple(new[question] for question in questions), counters


def _capped(call: Node, name: str, test: Node, cap: float, period: int) -> Counter:
    """A count or streak of `test` that stops at `cap`, or circles through `period` from there."""
    # The count of rounds is never 0 when it is read, and the needs rely on that.
    top = max(cap, call.low) + period - 1
    uncapped = top > MAX_CAP
    last = MAX_UNCAPPED + 1 if uncapped else int(top)
    before = logic.fact(name, 0, last)
    raised = logic.add(before, test)
    if period > 1 and not uncapped:
        past = logic.below(number(last), raised)
        raised = logic.choose(past, number(last + 1 - period), raised)
    after = logic.least(raised, number(last))
    if call.name == "streak":
        after = logic.choose(test, after, FALSE)
    return Counter(call, before, after, top if uncapped else None)


@dataclass(frozen=True, slots=True)
class _Need:
    """Which values of a node must be told apart."""

    low: float = inf  # all values up to `low` are alike, as are all from `high`
    high: float = -inf
    period: int = 1

    @property
    def has_window(self) -> bool:
        """Whether the size of a value matters, and not only its remainder."""
        return self.low < self.high

    def __or__(self, other: "_Need") -> "_Need":
        windows = [need for need in (self, other) if need.has_window]
        low = min((need.low for need in windows), default=inf)
        high = max((need.high for need in windows), default=-inf)
        return _Need(low, high, lcm(self.period, other.period))


_EXACT = _Need(-inf, inf)


def _needs(questions: Sequence[Node]) -> dict[Node, _Need]:
    """What is needed of each counter. A `high` of infinity means that no cap is safe."""
    order = logic.walk(questions)
    found = dict.fromkeys(questions, _EXACT)
    counting: set[Node] = set()
    for node in order:
        if node.op == "call" or not counting.isdisjoint(node.args):
            counting.add(node)
    for node in reversed(order):
        if node in counting:
            for arg, need in _passed_down(node, found[node]):
                found[arg] = found[arg] | need if arg in found else need
    return {node: found[node] for node in order if node.op == "call"}


def _passed_down(node: Node, need: _Need) -> Iterator[tuple[Node, _Need]]:
    """What is needed of each argument of a node, given what is needed of the node."""
    args = node.args
    if node.op == "le":  # past the other side's range, a comparison has one result
        a, b = args
        yield from ((a, _Need(b.low, b.high + 1)), (b, _Need(a.low - 1, a.high)))
    elif node.op == "eq":
        yield from ((a, _Need(b.low - 1, b.high + 1)) for a, b in (args, args[::-1]))
    elif node.op == "if":
        yield from ((args[0], _EXACT), (args[1], need), (args[2], need))
    elif node.op == "add":  # the window moves by the most and the least that the rest can add
        for n, arg in enumerate(args):
            if arg.high - arg.low <= 1 or not need.has_window:
                yield arg, _EXACT if arg.high - arg.low <= 1 else need
            else:
                others = args[:n] + args[n + 1 :]
                low, high = sum(o.low for o in others), sum(o.high for o in others)
                yield arg, _Need(need.low - high, need.high - low, need.period)
    elif node.op == "mul":
        yield from ((a, _factor(need, b)) for a, b in (args, args[::-1]))
    elif node.op == "div" and args[1].low > 0 and args[1].constant:
        # A quotient's remainder by p is fixed by the dividend's remainder by p times the divisor.
        by = args[1].constant
        period = need.period * by if need.period > 1 else 1
        yield args[0], _Need(need.low * by, need.high * by, period)
    elif node.op == "mod" and args[1].high - args[1].low <= 12:
        divisors = range(int(args[1].low), int(args[1].high) + 1)
        yield from ((args[0], _Need(period=lcm(*filter(None, divisors)))), (args[1], _EXACT))
    elif node.op == "abs" and need.period == 1:
        yield args[0], _Need(-need.high, need.high)
    elif node.op in ("min", "max"):
        # The pick is made by size, so remainders alone will not do. Values past the result's own
        # range are alike, since none of them is picked.
        window = need if need.period == 1 else _EXACT
        ceiling, floor = node.high + (node.op == "max"), node.low - (node.op == "min")
        yield from ((a, _Need(max(window.low, floor), min(window.high, ceiling))) for a in args)
    else:
        yield from ((arg, _EXACT) for arg in args)


def _factor(need: _Need, other: Node) -> _Need:
    """What is needed of one factor of a product."""
    if not need.has_window:
        return need
    if other.constant:
        by = other.constant
        low, high = (need.low, need.high) if by > 0 else (-need.high, -need.low)
        return _Need(_floor(low, abs(by)), -_floor(-high, abs(by)), need.period)
    # Any other factor is 0, or leaves the product at least as far from 0.
    if other.low >= 0:
        return _Need(min(need.low, 0), max(need.high, 0), need.period)
    reach = max(-need.low, need.high)
    return _Need(-reach, reach, need.period)


def _floor(value: float, by: int) -> float:
    return value if abs(value) == inf else value // by
