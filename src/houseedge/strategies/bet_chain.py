"""The course of one stake: the steps that it can stand at, and where each round takes it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from houseedge.errors import LimitError
from houseedge.games.flow import Event, Flow, Line
from houseedge.markov.counters import to_state
from houseedge.progress import Progress
from houseedge.strategies.expression import Expression
from houseedge.strategies.model import Spot
from houseedge.wager import logic
from houseedge.wager.settlement import PaidBy, Settlement

MAX_STEPS = 30_000

_Step = tuple[int, int, tuple[int, ...]]  # the table's phase, the bet's own point, its counters


class BetEnding(NamedTuple):
    """How a stake is settled."""

    paid_by: PaidBy | None  # None on a round where the bet is not offered
    odds_win: bool


class BetChain(NamedTuple):
    """From step s, its phase's event e leads to `onward[s][e]`: a step, or `~n` for ending n."""

    first: Mapping[int, int]  # by each phase in which the bet may be made
    own: Sequence[int]  # by step; 0 with no point of its own
    onward: Sequence[Sequence[int]]
    endings: Sequence[BetEnding]


class BetChainBuilder:
    """Finds a bet's course, once its game has answered its `questions`."""

    def __init__(self, spot: Spot, flow: Flow, line: Line | None) -> None:
        self._spot, self._flow, self._line = spot, flow, line
        self._settlement = settlement = Settlement(spot.wager)
        settles = settlement.settles if flow.waits(spot.wager) else logic.TRUE
        roots, counters = to_state([settles, *settlement.questions])
        self._counters = [counter.before for counter in counters]
        afters = [counter.after for counter in counters]
        self._formula = Expression([*afters, *roots], lambda x: x not in self._counters, spot.place)
        self.questions = [*self._formula.questions, *([line.point, line.odds_win] if line else [])]

    def course(self, events: Mapping[int, Sequence[Event]], progress: Progress) -> BetChain:
        """Every step that a stake can reach, with those that behave alike made one."""
        spot, line, size = self._spot, self._line, len(self._counters)
        fresh = tuple(int(counter.low) for counter in self._counters)
        phases = [p for p in events if spot.is_removable or self._flow.may_make(spot.wager, p)]
        steps: list[_Step] = [(p, p if line and line.is_put else 0, fresh) for p in phases]
        numbers = {step: n for n, step in enumerate(steps)}
        endings: dict[BetEnding, int] = {}
        onward: list[list[int]] = []
        for phase, own, counts in steps:
            progress("Following the bets", len(onward), None)
            onward.append([])
            counted = dict(zip(self._counters, counts, strict=True))
            for event in events[phase]:
                values = self._formula({**event.answers, **counted})
                if values[size]:
                    ending = self._ending(values[size + 1 :], event)
                    onward[-1].append(~endings.setdefault(ending, len(endings)))
                    continue
                point = own or (event.answers[line.point] if line else 0)
                step = event.next_phase, point, tuple(values[:size])
                if step not in numbers:
                    numbers[step] = len(steps)
                    steps.append(step)
                onward[-1].append(numbers[step])
            if len(steps) > MAX_STEPS:
                cause = f"in a strategy, a bet can have at most {MAX_STEPS:,} states."
                raise LimitError(f"{cause} Analyze this wager on its own.", spot.place)
        same = _alike([step[:2] for step in steps], onward, progress)
        return BetChain(
            {phase: same[n] for n, phase in enumerate(phases)},
            [own for _, own, _ in steps],
            [[to if to < 0 else same[to] for to in row] for row in onward],
            list(endings),
        )

    def _ending(self, answers: Sequence[int], event: Event) -> BetEnding:
        is_offered = self._settlement.is_offered(answers)
        odds_win = bool(self._line and event.answers[self._line.odds_win])
        return BetEnding(self._settlement.paid_by(answers) if is_offered else None, odds_win)


def _alike(
    marks: Sequence[object], onward: Sequence[Sequence[int]], progress: Progress
) -> list[int]:
    """For each step, the first that no run of events can tell from it: Moore's method."""
    classes = 0
    while True:
        progress("Following the bets", classes, None)
        firsts: dict[object, int] = {}
        same = [firsts.setdefault(mark, n) for n, mark in enumerate(marks)]
        if len(firsts) in (classes, len(same)):
            return same
        classes = len(firsts)
        marks = [
            (first, *[to if to < 0 else same[to] for to in row])
            for first, row in zip(same, onward, strict=True)
        ]
