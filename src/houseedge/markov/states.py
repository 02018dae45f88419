"""The states that a bet can pass through, and where each event leads from each.

A state is the table's phase and the values of the bet's counters. They are packed into one or more
integers, so that NumPy can step from many states at once and recognise those already found.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from houseedge.errors import LimitError
from houseedge.markov.counters import MAX_CAP, MAX_UNCAPPED, Counter, to_state
from houseedge.markov.events import EventTable, RoundModel, may_hold, tabulate
from houseedge.progress import Progress, silent
from houseedge.wager import logic
from houseedge.wager.arrays import Array, Evaluator, Packer, group, narrow
from houseedge.wager.logic import Node
from houseedge.wager.model import Wager
from houseedge.wager.settlement import Answers, check_variety

MAX_STATES = 600_000
MAX_TRANSITIONS = 25 * MAX_STATES  # states times events
MAX_DEPTH = MAX_CAP + 10  # levels of the search
MAX_WORK = 4 * 10**10  # steps on one byte each

_BATCH = 2**17  # transitions at a time
_FEW_STATES = 2**15
_SIMPLIFY = "Count fewer things, or count them to lower numbers."

_Found = tuple[list[Array], Array, Array]  # the states' columns, their targets, the first states


class _UnboundedCounterError(LimitError):
    """A counter grows too large to follow. `counter` lets the caller find its place."""

    counter: Node


@dataclass(frozen=True, slots=True)
class Chain:
    """From state s, event e has `events.ways[rows[s], e]` ways and leads to `targets[s, e]`.

    A negative target t settles the bet, with the answers `endings[~t]`.
    """

    model: RoundModel
    events: EventTable
    rows: Array
    targets: Array
    starts: Mapping[int, int]  # the weight of each state in which a new bet can start
    endings: Sequence[Answers]


def explore(
    settles: Node,
    questions: Sequence[Node],
    model: RoundModel,
    starts: Mapping[int, int],
    progress: Progress = silent,
) -> Chain:
    """The chain of a bet. `starts` has the weight of each phase in which it can be made."""
    roots, counters = to_state([settles, *questions])
    own = {counter.before for counter in counters}
    counted = [c.call.args[0] if c.call.name == "times" else logic.TRUE for c in counters]
    mixed, pieces = logic.separate(
        [*roots, *(counter.after for counter in counters), *_of_one_round(counted)],
        lambda fact: None if fact in own else "round",
    )
    tests = pieces.get("round", {})
    stepping, changing = mixed[: len(mixed) - len(counters)], mixed[len(mixed) - len(counters) :]
    busy = may_hold([mixed[0], *changing], tests)
    table = tabulate(model.ways(list(tests.values())), list(tests), busy, starts)
    stepper = _Stepper(table, stepping, counters)
    first = stepper.first_states(list(starts))
    is_small = len(first) == 1 and stepper.packer.sizes[0] <= _FEW_STATES
    if is_small and stepper.work < 10_000 and all(counter.cap is None for counter in counters):
        states, targets, numbers = _all_at_once(stepper, first[0])
    else:
        states, targets, numbers = _Search(stepper, model.word).run(first, progress)
    shares: dict[int, int] = {}
    for state, weight in zip(numbers.tolist(), starts.values(), strict=True):
        shares[state] = shares.get(state, 0) + weight
    return Chain(model, table, states[0], targets, shares, stepper.mark_endings(states, targets))


def explore_wager(
    wager: Wager,
    settles: Node,
    questions: Sequence[Node],
    model: RoundModel,
    starts: Mapping[int, int],
    progress: Progress = silent,
) -> Chain:
    """Explores a wager's states as `explore` does, but a refusal points at the counter."""
    try:
        return explore(settles, questions, model, starts, progress)
    except _UnboundedCounterError as error:
        sites = (site for outcome in wager.outcomes for site in outcome.when.counters)
        place = next((site.place for site in sites if site.node is error.counter), None)
        raise LimitError(error.cause, place) from None
    except OverflowError:
        cause = "arithmetic on the counters could pass the limit of 10^18. Use smaller numbers."
        raise LimitError(cause) from None


def _of_one_round(tests: Sequence[Node]) -> list[Node]:
    """The tests, with each one that reads a counter replaced by true."""
    return [
        logic.TRUE if any(node.op == "call" for node in logic.walk([test])) else test
        for test in tests
    ]


def batches(states: int, events: int) -> Iterator[slice]:
    """Slices of the states, each with few enough transitions to hold at once."""
    size = max(1, _BATCH // events)
    return (slice(start, start + size) for start in range(0, states, size))


class _Stepper:
    """Works out one round from many states at once, by the conditions and the counters' rules."""

    def __init__(
        self, events: EventTable, roots: Sequence[Node], counters: Sequence[Counter]
    ) -> None:
        """`roots` are whether the bet settles, the questions, and each counter's next value."""
        self.events, self.counters = events, counters
        questions = roots[1 : len(roots) - len(counters)]
        self._onward = Evaluator([roots[0], *roots[len(roots) - len(counters) :]])
        self._answers, self._answer_packer = Evaluator(questions), Packer.of(questions)
        ranges = [(counter.before.low, counter.before.high) for counter in counters]
        self.packer = Packer([(0, len(events.phases) - 1), *ranges])
        self.work = events.ways.shape[1] * (self._onward.size + self._answers.size)  # per state

    def first_states(self, phases: Sequence[int]) -> list[Array]:
        """The packed state of a new bet in each of these phases."""
        known = self.events.phases
        rows = np.array([known.index(phase) if phase in known else 0 for phase in phases])
        lowest = [np.full(1, counter.before.low) for counter in self.counters]
        return self.packer.pack([rows, *lowest], len(rows))

    def unpack(self, words: Sequence[Array]) -> list[Array]:
        """Packed states as columns: the phase's row, and then each counter."""
        rows, *values = self.packer.unpack([word.astype(np.int64) for word in words])
        return [rows, *(narrow(v, c.before) for v, c in zip(values, self.counters, strict=True))]

    def onward(self, states: Sequence[Array]) -> tuple[Array, list[Array]]:
        """For each state and event, whether the bet stays up, and its next state, packed."""
        shape = self.events.ways.shape[1], len(states[0])
        settles, *after = self._onward(self._facts(states, self._onward))
        words = self.packer.pack([self.events.next_row.T.take(states[0], axis=1), *after], shape)
        return np.broadcast_to(settles == 0, shape).T, [word.T for word in words]

    def mark_endings(self, states: Sequence[Array], targets: Array) -> list[Answers]:
        """List the endings, and set each negative target to ~n, where n is its ending's index."""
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
        """The facts by event and then state, since NumPy is far faster with the long side last."""
        rows, *values = states
        facts = {c.before.name: v for c, v in zip(self.counters, values, strict=True)}
        one_row = len(self.events.phases) == 1
        for fact in evaluator.facts:
            if fact.name not in facts:
                table = self.events.facts[fact.name].T
                facts[fact.name] = table if one_row else table.take(rows, axis=1)
        return facts


def _all_at_once(stepper: _Stepper, first: Array) -> _Found:
    """Where few states could exist, step from them all and then keep those that are reached."""
    size = stepper.packer.sizes[0]
    states = stepper.unpack([np.arange(size)])
    goes_on, (words,) = stepper.onward(states)
    targets = np.ascontiguousarray(np.where(goes_on, words, -1))
    # The extra last place stands for every settled bet, so that -1 can index it.
    reached = np.zeros(size + 1, np.bool_)
    reached[-1], level = True, first
    while len(level):
        reached[level] = True
        onward = np.zeros(size + 1, np.bool_)
        onward[targets.take(level, 0)] = True
        level = np.flatnonzero(onward > reached)
    kept = np.flatnonzero(reached[:-1])
    numbers = np.full(size + 1, -1, np.int32)
    numbers[kept] = np.arange(len(kept))
    return [column[kept] for column in states], numbers.take(targets.take(kept, 0)), numbers[first]


class _Search:
    """A breadth-first search that takes a whole level of states at a time."""

    def __init__(self, stepper: _Stepper, word: str) -> None:
        self._stepper, self._word = stepper, word
        self._width = stepper.events.ways.shape[1]
        self._numbers: dict[object, int] = {}
        self._waiting: list[list[Array]] = []

    def run(self, first: Sequence[Array], progress: Progress) -> _Found:
        first_numbers = self._number(first)
        levels: list[list[Array]] = []
        targets = []
        while self._waiting:
            if len(levels) == MAX_DEPTH:
                cause = f"the counters run for over {MAX_CAP:,} {self._word}s."
                raise LimitError(f"{cause} {_SIMPLIFY}")
            levels.append(_join(self._waiting))
            self._waiting = []
            for batch in batches(len(levels[-1][0]), self._width):
                progress("Finding states", len(self._numbers), None)
                goes_on, words = self._stepper.onward([column[batch] for column in levels[-1]])
                targets.append(np.full(goes_on.shape, -1, np.int32))
                targets[-1][goes_on] = self._number([word[goes_on] for word in words])
        return _join(levels), np.concatenate(targets), first_numbers

    def _number(self, words: Sequence[Array]) -> Array:
        """The number of each packed state. New states join the next level."""
        groups, examples = group(words)
        words = [word[examples] for word in words]
        lists = [word.tolist() for word in words]
        keys = lists[0] if len(lists) == 1 else zip(*lists, strict=True)
        known, before = self._numbers, len(self._numbers)
        numbers = np.array([known.setdefault(key, len(known)) for key in keys], np.int32)
        if len(known) > before:
            self._waiting.append(self._stepper.unpack([word[numbers >= before] for word in words]))
            self._check_limits(self._waiting[-1][1:])
        return numbers[groups]

    def _check_limits(self, values: Sequence[Array]) -> None:
        states = len(self._numbers)
        most = min(MAX_STATES, MAX_TRANSITIONS // self._width, MAX_WORK // self._stepper.work)
        too_many = states > most
        for counter, value in zip(self._stepper.counters, values, strict=True):
            if counter.cap is not None and (too_many or value.max() > MAX_UNCAPPED):
                raise _unbounded(counter, self._word)
        if states > MAX_STATES:
            raise LimitError(f"the bet passes the limit of {MAX_STATES:,} states. {_SIMPLIFY}")
        if too_many:
            cause = f"at {states:,} states, conditions this long pass the limit on work."
            raise LimitError(f"{cause} {_SIMPLIFY}")


def _join(batches: Sequence[Sequence[Array]]) -> list[Array]:
    return [np.concatenate(parts) for parts in zip(*batches, strict=True)]


def _unbounded(counter: Counter, word: str) -> _UnboundedCounterError:
    if counter.cap == float("inf"):
        error = _UnboundedCounterError(
            "this counter has no bound that can be proved, so the bet has endless states. Compare "
            f'it with a number, cap it with min(..., 10), or settle the bet by "{word}s == 20".'
        )
    else:
        error = _UnboundedCounterError(
            f"this counter passes the limit of {MAX_CAP:,}. Use a lower number."
        )
    error.counter = counter.call
    return error
