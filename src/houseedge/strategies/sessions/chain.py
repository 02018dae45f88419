"""The Markov chain of a session, which is built only as far as play reaches.

A session's place is the strategy's state and the profit. A state does the same things over a whole
range of profits, so one row of the chain serves that range.
"""

from array import array
from collections import defaultdict
from fractions import Fraction
from math import gcd, inf, lcm
from typing import NamedTuple

import numpy as np

from houseedge.errors import LimitError
from houseedge.markov.graph import Reachable
from houseedge.progress import Progress
from houseedge.strategies.dealer import DONE, StrategyDealer, StrategyState, closed
from houseedge.strategies.money import LinearAmount, Money, ProfitRange, int_if_whole
from houseedge.strategies.sessions.plan import OUT_OF_STAGES, REASONS, SessionPlan, never_stops
from houseedge.wager.arrays import Array

MAX_STEP = 2**38  # in units of money; this times the most rounds that are played fits 64 bits
FINEST_BET = 1000  # no real bets have a common denominator larger than this


class Transition(NamedTuple):
    """One thing that a round can do."""

    target: int
    won: Money
    ends_stage: bool
    bets: int  # how many it settles


class ChainRow(NamedTuple):
    """A state over a range of profits. It has a `reason` to end the session, or transitions."""

    state: int
    span: ProfitRange
    reason: int
    transitions: dict[Transition, int]  # with their ways


class SessionChain:
    """The states and rows found so far. State 0 is `DONE`, and a session starts in state 1."""

    def __init__(self, dealer: StrategyDealer, plan: SessionPlan) -> None:
        self.dealer, self.plan = dealer, plan
        self._search = Reachable[StrategyState]([])
        self.states = self._search.states
        self.closed_states: list[int] = []  # for each state, the same one with the session over
        self.rows: list[ChainRow] = []
        self.unit = Fraction()  # the greatest common divisor of all that is won or lost
        self.bet_denominator = 1  # the least common denominator of the bets made
        self._by_state: dict[int, list[ChainRow]] = defaultdict(list)
        self.number(DONE), self.number(dealer.start)

    def number(self, state: StrategyState) -> int:
        """The state's index in `states`. A new state is added, and so is its closed form."""
        number = self._search.number(state)
        if number == len(self.closed_states):
            self.closed_states.append(number)
            if state.memory is not None:
                self.closed_states[number] = self.number(closed(state))
        return number

    def at(self, number: int, profit: Money) -> ChainRow:
        """The row of this state that holds this profit."""
        return self._known(number, profit) or self.learn(number, profit)

    def _known(self, number: int, profit: Money) -> ChainRow | None:
        return next((t for t in reversed(self._by_state[number]) if t.span.holds(profit)), None)

    def can_stall(self) -> bool:
        """Whether, at some profit that was met, rounds can go on for ever with no money moving."""
        moving: set[tuple[int, Money]] = set()
        for first in self.rows:
            profit, reached = first.span.at, Reachable([first.state])
            for state in reached:
                row = first if state == first.state else self._known(state, profit)
                if not row or row.reason or (state, profit) in moving:
                    break
                if any(transition.won or transition.ends_stage for transition in row.transitions):
                    break
                for transition in row.transitions:
                    reached.number(transition.target)
            else:
                return True
            moving.add((first.state, profit))
        return False

    def learn(self, number: int, profit: Money) -> ChainRow:
        """Work out a row that is not yet known."""
        dealer, state, span = self.dealer, self.states[number], ProfitRange(profit)
        layout, linear = dealer.layout, LinearAmount(profit, 1, span)
        reason, stakes = dealer.place_bets(state, linear)
        self.bet_denominator = lcm(
            self.bet_denominator, *(stake.amount.denominator for stake in stakes)
        )
        row = ChainRow(
            number, span, REASONS.index(reason) if number else OUT_OF_STAGES, defaultdict(int)
        )
        for event, ways in enumerate(() if row.reason else layout.ways[state.phase]):
            after, won, results = dealer.settle(state, stakes, event, linear)
            ends_stage = self.plan.stages is not None and state.memory is not None
            if ends_stage and self.plan.by_shooter:
                ends_stage = layout.is_seven_out(state.phase, event)
            transition = Transition(self.number(after), int_if_whole(won), ends_stage, len(results))
            row.transitions[transition] += ways
        for won in {transition.won for transition in row.transitions}:
            top, bottom = self.unit.as_integer_ratio()
            self.unit = Fraction(gcd(top, won.numerator), lcm(bottom, won.denominator))
        self._by_state[number].append(row)
        self.rows.append(row)
        return row


class ChainArrays(NamedTuple):
    """The chain as a kernel reads it, with money in units. A state's rows go by rising profit."""

    first_rows: Array  # the index of each state's first row
    closed_states: Array
    rows: Array  # the lowest and highest profit, the reason, and the slice of its transitions
    mean_rounds: Array  # for each row, the mean rounds that one transition takes
    transitions: Array  # the target, the money won, whether it ends the stage, and the bets settled
    chances: Array


class ArrayBuilder:
    """Keeps the arrays up to date. `skips_idle` sums out the rounds that change nothing."""

    def __init__(self, chain: SessionChain, skips_idle: bool) -> None:
        self.chain, self._skips_idle = chain, skips_idle
        self._clear()

    def _clear(self) -> None:
        self.unit = int_if_whole(self.chain.unit) or 1
        self.reach = 0  # the most units that one round wins or loses
        self._rows, self._transitions = array("q"), array("q")
        self._mean_rounds, self._chances = array("d"), array("d")

    def learn(self, missing_rows: Array, progress: Progress, limit: float = inf) -> int:
        """Work out the row for each of these states and positions.

        A new amount may make the unit of money smaller. The result is the factor by which the
        caller must then multiply its positions.
        """
        chain, unit, had_unit = self.chain, self.unit, bool(self.chain.unit)
        known, highest = -1, 0
        for state, position in np.unique(missing_rows, axis=0).tolist():
            if state != known or position > highest:
                progress("Finding states", len(chain.rows), None)
                if len(chain.rows) >= limit:
                    raise self.too_large(f"it passes the limit of {limit:,} states.")
                row = chain.learn(state, int_if_whole(position * unit))
                known, highest = state, row.span.in_units(unit)[1]
        if chain.unit not in (0, unit):
            self._clear()
        factor = unit // self.unit if had_unit else 1
        if factor > MAX_STEP:
            raise self.too_fine()
        return int(factor)

    def too_large(self, cause: str) -> LimitError:
        """The error for a session past a limit. It advises a simulation only if that can help."""
        if self.chain.bet_denominator > FINEST_BET:
            return self.too_fine()
        return LimitError(
            f"this session is too large to work out: {cause}",
            fix="Add $simulate for an estimate, or play a shorter session, or round the wins to a "
            "$chip.",
        )

    def too_fine(self) -> LimitError:
        """The error for money that takes too many values, even for a simulation."""
        if self.chain.bet_denominator > FINEST_BET:
            return LimitError(
                "the bets come to ever smaller fractions, so the money takes too many values to "
                'work out or to simulate. Round them down: write "bankroll // 10" in place of '
                '"bankroll / 10".'
            )
        return LimitError(
            "the money moves in steps that are too small beside the bets. Give the bets a table "
            'limit, or round them, as in "bankroll // 100 * 5".',
            fix="A $chip rounds the wins.",
        )

    def arrays(self) -> ChainArrays:
        """The arrays of all the rows found so far."""
        total = self.chain.dealer.layout.total_ways
        for state, span, reason, transitions in self.chain.rows[len(self._mean_rounds) :]:
            idle = Transition(state, 0, False, 0) if self._skips_idle else None
            busy = total - sum(ways for each, ways in transitions.items() if each == idle)
            if not busy:
                raise never_stops()
            first = len(self._chances)
            for transition, ways in transitions.items():
                if transition != idle:
                    step = int(transition.won // self.unit)
                    self.reach = max(self.reach, abs(step))
                    if self.reach > MAX_STEP:
                        raise self.too_fine()
                    self._transitions.extend(
                        (transition.target, step, transition.ends_stage, transition.bets)
                    )
                    self._chances.append(ways / busy)
            self._rows.extend((state, *span.in_units(self.unit), reason, first, len(self._chances)))
            self._mean_rounds.append(total / busy)
        rows = np.array(self._rows).reshape(-1, 6)
        order = np.lexsort((rows[:, 1], rows[:, 0]))
        return ChainArrays(
            np.searchsorted(rows[order, 0], np.arange(len(self.chain.states) + 1)),
            np.array(self.chain.closed_states, np.int64),
            np.ascontiguousarray(rows[order, 1:]),
            np.array(self._mean_rounds)[order],
            np.array(self._transitions).reshape(-1, 4),
            np.array(self._chances),
        )
