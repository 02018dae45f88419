"""The states that a bet can pass through, and where each event leads."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from houseedge.errors import LimitError
from houseedge.markov.counters import MAX_CAP, MAX_UNCAPPED, Counter, to_state
from houseedge.markov.events import Events, Round, may_hold, tabulate
from houseedge.markov.step import Step, batches
from houseedge.progress import Progress, silent
from houseedge.wager import logic
from houseedge.wager.arrays import Array, group
from houseedge.wager.logic import Node
from houseedge.wager.model import Wager
from houseedge.wager.settlement import Answers

MAX_STATES = 600_000
MAX_MOVES = 25 * MAX_STATES  # states times events
MAX_WAVES = MAX_CAP + 10
MAX_WORK = 4 * 10**10  # steps on one byte each

_FEW_STATES = 2**15
_SIMPLIFY = "Count fewer things, or count them to lower numbers."

_Found = tuple[list[Array], Array, Array]  # the states' columns, their targets, the first states


class RunawayError(LimitError):
    """A counter outran what can be followed. `counter` lets the caller find its place."""

    counter: Node


@dataclass(frozen=True, slots=True)
class Chain:
    """From state s, event e has `events.ways[rows[s], e]` ways and leads to `targets[s, e]`.

    A negative target t settles the bet, with the answers `endings[~t]`.
    """

    round: Round
    events: Events
    rows: Array
    targets: Array
    starts: Mapping[int, int]  # a state, and its share of new bets
    endings: Sequence[Answers]


def explore(
    settles: Node,
    questions: Sequence[Node],
    each_round: Round,
    starts: Mapping[int, int],
    progress: Progress = silent,
) -> Chain:
    """The chain of a bet made in each phase in `starts` with the weight given."""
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
    table = tabulate(each_round.ways(list(tests.values())), list(tests), busy, starts)
    step = Step(table, stepping, counters)
    first = step.first_states(list(starts))
    is_small = len(first) == 1 and step.packer.sizes[0] <= _FEW_STATES
    if is_small and step.work < 10_000 and all(counter.cap is None for counter in counters):
        states, targets, numbers = _all_at_once(step, first[0])
    else:
        states, targets, numbers = _Search(step, each_round.word).run(first, progress)
    shares: dict[int, int] = {}
    for state, weight in zip(numbers.tolist(), starts.values(), strict=True):
        shares[state] = shares.get(state, 0) + weight
    return Chain(each_round, table, states[0], targets, shares, step.mark_endings(states, targets))


def explore_wager(
    wager: Wager,
    settles: Node,
    questions: Sequence[Node],
    each_round: Round,
    starts: Mapping[int, int],
    progress: Progress = silent,
) -> Chain:
    """`explore`, with a refusal that points at the wager's counter."""
    try:
        return explore(settles, questions, each_round, starts, progress)
    except RunawayError as error:
        sites = (site for outcome in wager.outcomes for site in outcome.when.counters)
        place = next((site.place for site in sites if site.node is error.counter), None)
        raise LimitError(error.cause, place) from None
    except OverflowError:
        cause = "arithmetic on the counters could pass the limit of 10^18. Use smaller numbers."
        raise LimitError(cause) from None


def _of_one_round(tests: Sequence[Node]) -> list[Node]:
    """The tests, with true for each that reads a counter."""
    return [
        logic.TRUE if any(node.op == "call" for node in logic.walk([test])) else test
        for test in tests
    ]


def _all_at_once(step: Step, first: Array) -> _Found:
    """Where few states could exist, step from them all and then keep those that are reached."""
    size = step.packer.sizes[0]
    states = step.unpack([np.arange(size)])
    goes_on, (words,) = step.onward(states)
    targets = np.ascontiguousarray(np.where(goes_on, words, -1))
    # The extra last place stands for every settled bet, so that -1 can index it.
    reached = np.zeros(size + 1, np.bool_)
    reached[-1], wave = True, first
    while len(wave):
        reached[wave] = True
        onward = np.zeros(size + 1, np.bool_)
        onward[targets.take(wave, 0)] = True
        wave = np.flatnonzero(onward > reached)
    kept = np.flatnonzero(reached[:-1])
    numbers = np.full(size + 1, -1, np.int32)
    numbers[kept] = np.arange(len(kept))
    return [column[kept] for column in states], numbers.take(targets.take(kept, 0)), numbers[first]


class _Search:
    """Finds states outwards from the first, a whole wave of them at a time."""

    def __init__(self, step: Step, word: str) -> None:
        self._step, self._word = step, word
        self._width = step.events.ways.shape[1]
        self._numbers: dict[object, int] = {}
        self._waiting: list[list[Array]] = []

    def run(self, first: Sequence[Array], progress: Progress) -> _Found:
        first_numbers = self._number(first)
        waves: list[list[Array]] = []
        targets = []
        while self._waiting:
            if len(waves) == MAX_WAVES:
                cause = f"the counters run for over {MAX_CAP:,} {self._word}s."
                raise LimitError(f"{cause} {_SIMPLIFY}")
            waves.append(_join(self._waiting))
            self._waiting = []
            for batch in batches(len(waves[-1][0]), self._width):
                progress("Finding states", len(self._numbers), None)
                goes_on, words = self._step.onward([column[batch] for column in waves[-1]])
                targets.append(np.full(goes_on.shape, -1, np.int32))
                targets[-1][goes_on] = self._number([word[goes_on] for word in words])
        return _join(waves), np.concatenate(targets), first_numbers

    def _number(self, words: Sequence[Array]) -> Array:
        """Each packed state's number. New states join the next wave."""
        groups, examples = group(words)
        words = [word[examples] for word in words]
        lists = [word.tolist() for word in words]
        keys = lists[0] if len(lists) == 1 else zip(*lists, strict=True)
        known, before = self._numbers, len(self._numbers)
        numbers = np.array([known.setdefault(key, len(known)) for key in keys], np.int32)
        if len(known) > before:
            self._waiting.append(self._step.unpack([word[numbers >= before] for word in words]))
            self._check_limits(self._waiting[-1][1:])
        return numbers[groups]

    def _check_limits(self, values: Sequence[Array]) -> None:
        states = len(self._numbers)
        most = min(MAX_STATES, MAX_MOVES // self._width, MAX_WORK // self._step.work)
        too_many = states > most
        for counter, value in zip(self._step.counters, values, strict=True):
            if counter.cap is not None and (too_many or value.max() > MAX_UNCAPPED):
                raise _runaway(counter, self._word)
        if states > MAX_STATES:
            raise LimitError(f"the bet passes the limit of {MAX_STATES:,} states. {_SIMPLIFY}")
        if too_many:
            cause = f"at {states:,} states, conditions this long pass the limit on work."
            raise LimitError(f"{cause} {_SIMPLIFY}")


def _join(batches: Sequence[Sequence[Array]]) -> list[Array]:
    return [np.concatenate(parts) for parts in zip(*batches, strict=True)]


def _runaway(counter: Counter, word: str) -> RunawayError:
    if counter.cap == float("inf"):
        error = RunawayError(
            "this counter has no bound that can be proved, so the bet has endless states. Compare "
            f'it with a number, cap it with min(..., 10), or settle the bet by "{word}s == 20".'
        )
    else:
        error = RunawayError(f"this counter passes the limit of {MAX_CAP:,}. Use a lower number.")
    error.counter = counter.call
    return error
