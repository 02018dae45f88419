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

from houseedge.markov.linear import fundamental_matrix
from houseedge.wager import logic
from houseedge.wager.arrays import Array, Evaluator, narrow
from houseedge.wager.logic import Node

Event = tuple[int, ...]  # the next phase, then the value of each test of the round
WaysByPhase = Mapping[int, Mapping[Event, int]]


@dataclass(frozen=True, slots=True)
class RoundModel:
    """One round of a game, which is all that a chain knows of the game.

    `ways` takes some tests of one round, and gives the ways of each event in each phase. The ways
    are above 0, may be of any size, and have the same sum in every phase. One phase is enough if
    the tests do not depend on the phase. The other fields are words for error messages.
    """

    ways: Callable[[Sequence[Node]], WaysByPhase]
    word: str  # what the game calls a round, such as "roll"
    sure_end: str  # a condition that always comes in the end
    fewer_ways: str  # advice on how to make the numbers of ways smaller


@dataclass(frozen=True, slots=True)
class EventTable:
    """Tables with a row for each phase and a column for each event. Padding has 0 ways."""

    phases: tuple[int, ...]
    ways: Array  # it holds Python's integers if a sum could overflow 64 bits
    total_ways: int  # the sum of each row of `ways`
    rounds: tuple[int, ...]  # from each phase, the mean rounds to an event, times `total_ways`
    next_row: Array
    facts: Mapping[str, Array]


def tabulate(
    by_phase: WaysByPhase, facts: Sequence[Node], busy: Node, starts: Iterable[int]
) -> EventTable:
    """The events as tables, with one of `facts` standing for each test of the round.

    A round on which `busy` is false changes no counter and settles nothing.
    """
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
    return EventTable(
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
    """Sum out the idle rounds, which change nothing but the phase.

    They form an absorbing chain on the phases, which a live event ends. The result has the ways of
    the next live event from each kept phase, the total of those ways, and the mean rounds to that
    event times the total. It is None if a live event may never come.
    """
    phases = list(by_phase)
    idle = [
        (source, phases.index(event[0]), ways)
        for source, phase in enumerate(phases)
        for event, ways in by_phase[phase].items()
        if event not in live
    ]
    try:
        numerators, denominator = fundamental_matrix(len(phases), idle, total)
    except ZeroDivisionError:
        return None
    from_phase = dict(zip(phases, numerators.transpose().tolist(), strict=True))
    visits = {phase: [int(n) for n in from_phase[phase]] for phase in kept}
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
