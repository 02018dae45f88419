"""The states that one stake can be in, and where each event of a round takes it.

Unlike the chain of an analysis, this one keeps every round and every event, because all the bets of
a strategy must move on the same ones.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from houseedge.errors import LimitError
from houseedge.games.flow import Event
from houseedge.games.line_bets import LineBet
from houseedge.markov.counters import to_state
from houseedge.markov.graph import Reachable, equivalent_states
from houseedge.progress import Progress
from houseedge.strategies.expression import Expression
from houseedge.strategies.model import Spot
from houseedge.strategies.struck import multiplier_of
from houseedge.wager import logic
from houseedge.wager.settlement import PaidBy, Settlement, multiplied

MAX_STATES = 30_000

_State = tuple[int, int, tuple[int, ...]]  # the table's phase, the bet's own point, its counters


class BetEnding(NamedTuple):
    """How a stake is settled."""

    paid_by: PaidBy | None  # None on a round where the bet is not offered
    odds_win: bool


class BetChain(NamedTuple):
    """From state s, event e of its phase leads to `targets[s][e]`: a state, or ~n for ending n."""

    starts: Mapping[int, int]  # the first state, for each phase in which the bet may be made
    own_points: Sequence[int]  # the bet's own point in each state, or 0 if it has none
    targets: Sequence[Sequence[int]]
    endings: Sequence[BetEnding]


class BetChainBuilder:
    """Builds a bet's chain, once its game has answered its `questions`."""

    def __init__(self, spot: Spot, waits: bool, line: LineBet | None) -> None:
        """A bet that `waits` stays up while no outcome matches."""
        self._spot, self._line = spot, line
        self._settlement = settlement = Settlement(replace(spot.wager, multiplier=None))
        settles = settlement.settles if waits else logic.TRUE
        roots, counters = to_state([settles, *settlement.questions])
        self._counters = [counter.before for counter in counters]
        afters = [counter.after for counter in counters]
        self._round = Expression([*afters, *roots], lambda x: x not in self._counters, spot.place)
        self.questions = [*self._round.questions, *([line.point, line.odds_win] if line else [])]

    def build(
        self, events: Mapping[int, Sequence[Event]], phases: Sequence[int], progress: Progress
    ) -> BetChain:
        """The chain of a stake that is made in any of these phases, with like states merged."""
        line, size = self._line, len(self._counters)
        fresh = tuple(int(counter.low) for counter in self._counters)
        search = Reachable[_State]((p, p if line and line.is_put else 0, fresh) for p in phases)
        endings: dict[BetEnding, int] = {}
        targets: list[list[int]] = []
        for phase, own, counts in search:
            progress("Following the bets", len(targets), None)
            row, counted = [], dict(zip(self._counters, counts, strict=True))
            for event in events[phase]:
                values = self._round({**event.answers, **counted})
                if values[size]:
                    ending = self._ending(values[size + 1 :], event)
                    row.append(~endings.setdefault(ending, len(endings)))
                else:
                    point = own or (event.answers[line.point] if line else 0)
                    row.append(search.number((event.next_phase, point, tuple(values[:size]))))
            targets.append(row)
            if len(search) > MAX_STATES:
                cause = f"in a strategy, a bet can have at most {MAX_STATES:,} states."
                raise LimitError(f"{cause} Analyze this wager on its own.", self._spot.place)
        same = equivalent_states([state[:2] for state in search], targets, progress)
        return BetChain(
            {phase: same[n] for n, phase in enumerate(phases)},
            [own for _, own, _ in search],
            [[target if target < 0 else same[target] for target in row] for row in targets],
            list(endings),
        )

    def _ending(self, answers: Sequence[int], event: Event) -> BetEnding:
        odds_win = bool(self._line and event.answers[self._line.odds_win])
        if not self._settlement.is_offered(answers):
            return BetEnding(None, odds_win)
        matched = self._settlement.matched(answers)
        lists = self._settlement.lists_that_pay(matched)
        times = [event.answers[multiplier_of(lists[n])] if n in lists else 1 for n in matched]
        return BetEnding(multiplied(matched, times), odds_win)
