"""A craps bet as a few states, and what each of the 36 cells does in each.

The engine's chain merges rolls and skips idle ones to be fast. This one keeps them, to be read.
"""

from collections.abc import Callable, Sequence
from fractions import Fraction
from graphlib import CycleError, TopologicalSorter
from itertools import product
from typing import NamedTuple

import numpy as np

from houseedge.games.craps.table import CrapsTable
from houseedge.games.craps.tally import starts
from houseedge.games.craps.vocabulary import roll_facts
from houseedge.markov.counters import to_state
from houseedge.wager.arrays import Evaluator
from houseedge.wager.logic import Node
from houseedge.wager.model import Wager
from houseedge.wager.settlement import Answers

MAX_STATES = 52  # the largest matrix that every version of Excel inverts
CELLS = tuple(product(range(1, 7), repeat=2))

_MAX_UNMERGED = 500

Target = int | None  # a state; ~n for event n; None for a cell that these dice never roll


class State(NamedTuple):
    """All that a bet remembers, and where each cell takes it."""

    meaning: str
    share: Fraction  # of new bets
    targets: tuple[Target, ...]  # by cell


class SmallChain(NamedTuple):
    """A bet's states."""

    states: Sequence[State]
    has_loops: bool  # if not, no roll leads to an earlier state


def small_chain(
    wager: Wager,
    table: CrapsTable,
    settles: Node,
    questions: Sequence[Node],
    event_of: Callable[[Answers], int],
) -> SmallChain | None:
    """The bet's chain; None if it has too many states."""
    roots, counters = to_state([settles, *questions])
    step = Evaluator([*roots, *(counter.after for counter in counters)])
    shares = starts(wager, table)
    fresh = tuple(int(counter.before.low) for counter in counters)
    found = [(point, *fresh) for point in shares]  # a state is the point, then each counter
    numbers = {state: n for n, state in enumerate(found)}
    paths: list[tuple[int, ...]] = [()] * len(found)
    rows: list[list[Target]] = []
    for n, (point, *values) in enumerate(found):
        if len(found) > _MAX_UNMERGED:
            return None
        facts = roll_facts(table.rules, [(point, min(cell), max(cell)) for cell in CELLS])
        facts |= {c.before.name: np.array([v]) for c, v in zip(counters, values, strict=True)}
        results = [np.broadcast_to(result, 36).tolist() for result in step(facts)]
        rows.append([])
        for (a, b), following, ends, *rest in zip(
            CELLS, facts["next point"].tolist(), *results, strict=True
        ):
            state = (following, *map(int, rest[len(questions) :]))
            if not table.dice.cell_ways(a, b):
                rows[n].append(None)
            elif ends:
                rows[n].append(~event_of(tuple(map(int, rest[: len(questions)]))))
            else:
                if numbers.setdefault(state, len(found)) == len(found):
                    found.append(state)
                    paths.append((*paths[n], a + b))
                rows[n].append(numbers[state])
    classes = _classes(rows)
    if max(classes) >= MAX_STATES:
        return None
    share_of = [Fraction(share, sum(shares.values())) for share in shares.values()]
    states = []
    for each in range(max(classes) + 1):
        members = [n for n, its in enumerate(classes) if its == each]
        meaning = _meaning(paths[members[0]], {found[n][0] for n in members})
        share = sum((share_of[n] for n in members if n < len(share_of)), Fraction())
        states.append(State(meaning, share, _renumbered(rows[members[0]], classes)))
    return _in_order(states)


def _renumbered(targets: Sequence[Target], numbers: Sequence[int]) -> tuple[Target, ...]:
    return tuple(t if t is None or t < 0 else numbers[t] for t in targets)


def _classes(rows: Sequence[Sequence[Target]]) -> list[int]:
    """The same number for states that no run of rolls can tell apart."""
    classes = [0] * len(rows)
    while True:
        seen: dict[object, int] = {}
        finer = [seen.setdefault(_renumbered(row, classes), len(seen)) for row in rows]
        if finer == classes:
            return classes
        classes = finer


def _meaning(path: Sequence[int], points: set[int]) -> str:
    """By the shortest run of totals that leads to the state."""
    how = f"As after {', '.join(map(str, path))}" if path else "A new bet"
    if len(points) > 1:
        return how
    (point,) = points
    return f"{how}; point {point}" if point else f"{how}; come-out"


def _in_order(states: Sequence[State]) -> SmallChain:
    onward = [{t for t in state.targets if t is not None and t >= 0} for state in states]
    sources = {
        n: [m for m, ends in enumerate(onward) if n in ends and m != n] for n in range(len(states))
    }
    try:
        order = list(TopologicalSorter(sources).static_order())
    except CycleError:
        return SmallChain(states, has_loops=True)
    numbers = [order.index(n) for n in range(len(states))]
    moved = [
        State(states[n].meaning, states[n].share, _renumbered(states[n].targets, numbers))
        for n in order
    ]
    return SmallChain(moved, has_loops=False)
