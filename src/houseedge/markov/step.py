"""One event from many states at once. A state is a phase's row and the counters, packed."""

from collections.abc import Iterator, Sequence

import numpy as np

from houseedge.markov.counters import Counter
from houseedge.markov.events import Events
from houseedge.wager.arrays import Array, Evaluator, Packer, group, narrow
from houseedge.wager.logic import Node
from houseedge.wager.settlement import Answers, check_variety

_BATCH = 2**17  # moves at a time


def batches(states: int, events: int) -> Iterator[slice]:
    """The states in runs whose moves are few enough to hold at once."""
    size = max(1, _BATCH // events)
    return (slice(start, start + size) for start in range(0, states, size))


class Step:
    """The conditions and the counters' rules, ready to be put to many states."""

    def __init__(self, events: Events, roots: Sequence[Node], counters: Sequence[Counter]) -> None:
        """`roots` are whether the bet settles, the questions, and each counter's next value."""
        self.events, self.counters = events, counters
        questions = roots[1 : len(roots) - len(counters)]
        self._onward = Evaluator([roots[0], *roots[len(roots) - len(counters) :]])
        self._answers, self._answer_packer = Evaluator(questions), Packer.of(questions)
        ranges = [(counter.before.low, counter.before.high) for counter in counters]
        self.packer = Packer([(0, len(events.phases) - 1), *ranges])
        self.work = events.ways.shape[1] * (self._onward.size + self._answers.size)  # of one state

    def first_states(self, phases: Sequence[int]) -> list[Array]:
        """The packed state of a new bet in each of these phases."""
        known = self.events.phases
        rows = np.array([known.index(phase) if phase in known else 0 for phase in phases])
        lowest = [np.full(1, counter.before.low) for counter in self.counters]
        return self.packer.pack([rows, *lowest], len(rows))

    def unpack(self, words: Sequence[Array]) -> list[Array]:
        """Columns: the phase's row, then each counter."""
        rows, *values = self.packer.unpack([word.astype(np.int64) for word in words])
        return [rows, *(narrow(v, c.before) for v, c in zip(values, self.counters, strict=True))]

    def onward(self, states: Sequence[Array]) -> tuple[Array, list[Array]]:
        """By state and event: whether the bet stays up, and the next state, packed."""
        shape = self.events.ways.shape[1], len(states[0])
        settles, *after = self._onward(self._facts(states, self._onward))
        words = self.packer.pack([self.events.next_row.T.take(states[0], axis=1), *after], shape)
        return np.broadcast_to(settles == 0, shape).T, [word.T for word in words]

    def mark_endings(self, states: Sequence[Array], targets: Array) -> list[Answers]:
        """Replace each negative target by the complement of its ending's place in the result."""
        endings: dict[Answers, int] = {}
        packer = self._answer_packer
        for batch in batches(*targets.shape):
            block = targets[batch].T
            facts = self._facts([column[batch] for column in states], self._answers)
            settled = block < 0
            words = [word[settled] for word in packer.pack(self._answers(facts), block.shape)]
            groups, examples = group(words)
            check_variety(max(len(examples), len(endings)))
            found = zip(*(word[examples].tolist() for word in words), strict=True)
            places = [endings.setdefault(packer.unpack(each), len(endings)) for each in found]
            block[settled] = ~np.array(places, np.int32)[groups]
        return list(endings)

    def _facts(self, states: Sequence[Array], evaluator: Evaluator) -> dict[str, Array]:
        """By event and then state: NumPy is far faster with the long side last."""
        rows, *values = states
        facts = {c.before.name: v for c, v in zip(self.counters, values, strict=True)}
        one_row = len(self.events.phases) == 1
        for fact in evaluator.facts:
            if fact.name not in facts:
                table = self.events.facts[fact.name].T
                facts[fact.name] = table if one_row else table.take(rows, axis=1)
        return facts
