"""What one round can bring, from each phase of the table.

A phase is what the table remembers between rounds, such as a craps point. Rounds that the
conditions cannot tell apart are one event. Where a bet waits through whole phases, as Fire waits
for each point to be decided, those rounds are summed out and the phases drop out of the state.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import gcd

import numpy as np
from flint import fmpq_mat, fmpz_mat

from houseedge.wager import logic
from houseedge.wager.arrays import Array, Evaluator, narrow
from houseedge.wager.logic import Node

Event = tuple[int, ...]  # the next phase, then the value of each test of the round
WaysByPhase = Mapping[int, Mapping[Event, int]]


@dataclass(frozen=True, slots=True)
class Round:
    """All that the chain knows of a game.

    `ways` is given some tests of one round. Its ways are above 0, may be of any size, and have the
    same sum in every phase. It may give just one phase if the tests do not depend on the phase.
    """

    ways: Callable[[Sequence[Node]], WaysByPhase]
    word: str  # for messages, as are the next two: "roll"
    sure_end: str  # a condition that always comes in the end
    fewer_ways: str  # how to make the ways smaller


@dataclass(frozen=True, slots=True)
class Events:
    """Tables with a row for each phase and a column for each event, padded with no ways."""

    phases: tuple[int, ...]
    ways: Array  # of Python's integers, where a sum could overflow 64 bits
    total_ways: int  # of each row
    rounds: tuple[int, ...]  # from each phase, the mean rounds to an event, times `total_ways`
    next_row: Array
    facts: Mapping[str, Array]


def tabulate(
    by_phase: WaysByPhase, facts: Sequence[Node], busy: Node, starts: Iterable[int]
) -> Events:
    """The events as tables of `facts`, one for each test. Only `busy` rounds change anything."""
    total = sum(next(iter(by_phase.values())).values())
    rounds = dict.fromkeys(by_phase, total)
    if len(by_phase) > 1 and busy.constant is None:
        events = list({event for row in by_phase.values() for event in row})
        columns = zip(facts, np.array(events).T[1:], strict=True)
        (matters,) = Evaluator([busy])({fact.name: column for fact, column in columns})
        live = {event for event, counts in zip(events, matters.tolist(), strict=True) if counts}
        kept = sorted({event[0] for event in live} | set(starts))
        if len(kept) < len(by_phase) and (skipped := _skip_idle(by_phase, live, kept, total)):
            by_phase, total, rounds = skipped

    row_of = {phase: row for row, phase in enumerate(by_phase)}
    width = max(map(len, by_phase.values()))
    rows = [
        [*row.items(), *[(next(iter(row)), 0)] * (width - len(row))] for row in by_phase.values()
    ]
    table = np.array([[(row_of[e[0]], *e[1:]) for e, _ in row] for row in rows], np.int64)
    return Events(
        tuple(by_phase),
        np.array([[ways for _, ways in row] for row in rows], object if total >> 62 else np.int64),
        total,
        tuple(rounds[phase] for phase in by_phase),
        table[:, :, 0].astype(np.min_scalar_type(len(rows))),
        {fact.name: narrow(table[:, :, n], fact) for n, fact in enumerate(facts, 1)},
    )


def _skip_idle(
    by_phase: WaysByPhase, live: set[Event], kept: Sequence[int], total: int
) -> tuple[WaysByPhase, int, dict[int, int]] | None:
    """The ways of the next live event from each kept phase; None if there may be no next.

    With I the idle ways between phases, (total - I)^-1 gives the visits to each phase over total.
    """
    phases = list(by_phase)
    matrix = [[total * (a == b) for b in phases] for a in phases]
    for row, phase in zip(matrix, phases, strict=True):
        for event, ways in by_phase[phase].items():
            if event not in live:
                row[phases.index(event[0])] -= ways
    if not fmpz_mat(matrix).det():
        return None
    numerators, denominator = fmpq_mat(matrix).inv().numer_denom()
    visits = {phase: [int(n) for n in numerators.tolist()[phases.index(phase)]] for phase in kept}
    common = gcd(int(denominator), *(n for row in visits.values() for n in row))
    skipped: dict[int, Counter[Event]] = {phase: Counter() for phase in kept}
    for phase in kept:
        for via, count in zip(phases, visits[phase], strict=True):
            for event, ways in by_phase[via].items():
                if count and event in live:
                    skipped[phase][event] += count // common * ways
    rounds = {phase: sum(visits[phase]) // common * total for phase in kept}
    return skipped, int(denominator) // common, rounds


def may_hold(nodes: Sequence[Node], round_tests: Mapping[Node, Node]) -> Node:
    """A test of the round alone that is true whenever any of these nodes could be."""
    loose: dict[Node, Node] = {}
    for node in logic.walk(nodes):
        if node.op in ("and", "or"):
            loose[node] = logic.rebuild(node, [loose[arg] for arg in node.args])
        else:
            loose[node] = node if node in round_tests or node is logic.FALSE else logic.TRUE
    return logic.any_of(*(loose[node] for node in nodes))
