"""Algorithms on the graph of a chain, whose states are numbered from 0.

A negative target is an ending. It leads nowhere, and no two endings are alike.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import Generic, TypeVar

from houseedge.progress import Progress, silent

_State = TypeVar("_State", bound=Hashable)


class Reachable(Generic[_State]):
    """A breadth-first search. A loop over it also visits the states that are numbered on the way.

    >>> search = Reachable([1])
    >>> [search.number(2 * state % 7) for state in search], search.states
    ([1, 2, 0], [1, 2, 4])
    """

    def __init__(self, starts: Iterable[_State]) -> None:
        self.states: list[_State] = []
        self._numbers: dict[_State, int] = {}
        for state in starts:
            self.number(state)

    def number(self, state: _State) -> int:
        """The state's index in `states`. A new state is added at the end."""
        number = self._numbers.setdefault(state, len(self.states))
        if number == len(self.states):
            self.states.append(state)
        return number

    def __iter__(self) -> Iterator[_State]:
        return iter(self.states)

    def __len__(self) -> int:
        return len(self.states)


def equivalent_states(
    labels: Sequence[Hashable], targets: Sequence[Sequence[int]], progress: Progress = silent
) -> list[int]:
    """For each state, the first state that no run of events can tell from it.

    Event e leads from state s to `targets[s][e]`. States with different labels are never alike.
    This is Moore's algorithm: classes are split by where they lead, until no class splits.

    >>> equivalent_states("aaa", [[1, -1], [2, -1], [2, -1]])
    [0, 0, 0]
    >>> equivalent_states("aaa", [[1, -1], [2, -1], [2, -2]])
    [0, 1, 2]
    """
    classes = 0
    while True:
        progress("Merging states", classes, None)
        first_with: dict[Hashable, int] = {}
        firsts = [first_with.setdefault(label, state) for state, label in enumerate(labels)]
        if len(first_with) in (classes, len(firsts)):
            return firsts
        classes = len(first_with)
        labels = [
            (first, *[target if target < 0 else firsts[target] for target in row])
            for first, row in zip(firsts, targets, strict=True)
        ]


def components(
    size: int, targets: Callable[[int], Iterable[int]], starts: Iterable[int]
) -> Iterator[list[int]]:
    """The strongly connected components: the sets of states that all lead to each other.

    This is Tarjan's algorithm without recursion. A component comes after all those it leads to.
    """
    index = [0] * size  # the order in which the states are found, from 1
    lowlink = [0] * size  # the lowest index of an open state that each state is known to reach
    closed, found = size + 1, 0
    open_states: list[int] = []
    for start in starts:
        path = [] if index[start] else [(start, iter(targets(start)))]
        while path:
            state, onward = path[-1]
            if not index[state]:
                found += 1
                index[state] = lowlink[state] = found
                open_states.append(state)
            for target in onward:
                if target < 0:
                    continue
                if not index[target]:
                    path.append((target, iter(targets(target))))
                    break
                if index[target] < lowlink[state]:
                    lowlink[state] = index[target]
            else:
                path.pop()
                if lowlink[state] == index[state]:
                    component = [open_states.pop()]
                    while component[-1] != state:
                        component.append(open_states.pop())
                    for member in component:
                        index[member] = closed
                    yield component
                elif lowlink[state] < lowlink[path[-1][0]]:
                    lowlink[path[-1][0]] = lowlink[state]
