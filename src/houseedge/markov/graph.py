"""A chain's moves, and its strongly connected components: states that lead to each other."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from houseedge.markov.states import Chain


class Moves:
    """Each state's distinct targets and their ways, with its ways of staying put kept apart."""

    def __init__(self, chain: Chain) -> None:
        size, width = chain.targets.shape
        order = np.argsort(chain.targets, axis=1)
        targets = np.take_along_axis(chain.targets, order, axis=1)
        ways = chain.events.ways[chain.rows[:, None], order]
        stays = targets == np.arange(size)[:, None]
        self.stays: list[int] = (ways * stays).sum(axis=1).tolist()
        starts = np.flatnonzero(np.diff(targets, axis=1, prepend=size))
        leaving = ~stays.ravel()[starts]
        # Views yield plain integers without a list of them all being held.
        summed = np.add.reduceat(ways.ravel(), starts)[leaving]
        self._ways: Sequence[int] = summed.tolist() if summed.dtype == object else summed.data
        self._targets: Sequence[int] = targets.ravel()[starts[leaving]].data
        self._ends = np.searchsorted(starts[leaving], np.arange(size + 1) * width).tolist()

    def targets(self, state: int) -> Iterable[int]:
        """Where a state leads, itself aside."""
        return self._targets[self._ends[state] : self._ends[state + 1]]

    def of(self, state: int) -> Iterable[tuple[int, int]]:
        """Each of a state's targets, with its ways."""
        span = slice(self._ends[state], self._ends[state + 1])
        return zip(self._targets[span], self._ways[span])  # noqa: B905


def components(moves: Moves, starts: Iterable[int]) -> Iterator[list[int]]:
    """Tarjan's method without recursion. A component comes after all those that it leads to."""
    size = len(moves.stays)
    visit, reach = [0] * size, [0] * size  # the order found; the earliest open state reachable
    closed, found = size + 1, 0
    open_states: list[int] = []
    for start in starts:
        path = [] if visit[start] else [(start, iter(moves.targets(start)))]
        while path:
            state, onward = path[-1]
            if not visit[state]:
                found += 1
                visit[state] = reach[state] = found
                open_states.append(state)
            for target in onward:
                if target < 0:
                    continue
                if not visit[target]:
                    path.append((target, iter(moves.targets(target))))
                    break
                if visit[target] < reach[state]:
                    reach[state] = visit[target]
            else:
                path.pop()
                if reach[state] == visit[state]:
                    component = [open_states.pop()]
                    while component[-1] != state:
                        component.append(open_states.pop())
                    for member in component:
                        visit[member] = closed
                    yield component
                elif reach[state] < reach[path[-1][0]]:
                    reach[path[-1][0]] = reach[state]
