"""Counters as state: each becomes a bounded number, with a rule for its value after a round."""

from collections.abc import Sequence
from dataclasses import dataclass

from houseedge.markov.caps import needs
from houseedge.wager import logic
from houseedge.wager.logic import FALSE, TRUE, Node, number

MAX_CAP = 20_000
# A counter with no safe cap is followed this far, in case the bet always settles sooner.
MAX_UNCAPPED = 200


@dataclass(frozen=True, slots=True)
class Counter:
    """One number in the state, and the rule that moves it on."""

    call: Node  # as it stands in the conditions
    before: Node  # a fact: its value before the round, which starts at its lowest
    after: Node
    cap: float | None = None  # set only if it passes MAX_CAP, or is infinite


def to_state(questions: Sequence[Node]) -> tuple[tuple[Node, ...], list[Counter]]:
    """The questions in terms of one round and the counters before it."""
    needed = needs(questions)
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
            counters.append(_tally(node, name, args[0], cap, need.period))
        new[node] = counters[-1].after
    if any(counter.call.name == "first" for counter in counters):
        counters.append(Counter(started, started, TRUE))
    return tuple(new[question] for question in questions), counters


def _tally(call: Node, name: str, test: Node, cap: float, period: int) -> Counter:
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
