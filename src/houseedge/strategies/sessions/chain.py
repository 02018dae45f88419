"""All that a round can do from a state, worked out once for each span of profits that is met."""

from array import array
from collections import defaultdict
from fractions import Fraction
from math import gcd, inf, lcm
from typing import NamedTuple

import numpy as np

from houseedge.errors import LimitError
from houseedge.progress import Progress
from houseedge.strategies.dealer import DONE, StrategyDealer, StrategyState, closed
from houseedge.strategies.money import LinearAmount, Money, ProfitRange, int_if_whole
from houseedge.strategies.sessions.plan import (
    OVER,
    REASONS,
    SessionPlan,
    never_stops,
)
from houseedge.wager.arrays import Array

MAX_STEP = 2**38  # units of money; times the most rounds that are played, it fits 64 bits
FINEST_BET = 1000  # bets that need more parts than this to one unit of money are not real ones


class Move(NamedTuple):
    """One way on from a turn."""

    target: int
    won: Money
    ends_stage: bool
    bets: int  # how many it settles


class ChainRow(NamedTuple):
    """A state, over a span of profits. It ends the session for a `reason`, or has moves."""

    state: int
    span: ProfitRange
    reason: int
    moves: dict[Move, int]  # with their ways


class SessionChain:
    """The states and turns found so far. State 0 is `DONE`, and a session starts in state 1."""

    def __init__(self, dealer: StrategyDealer, outing: SessionPlan) -> None:
        self.dealer, self.outing = dealer, outing
        self.states: list[StrategyState] = []
        self.closing: list[int] = []  # by state, the same table with the session over
        self.found: list[ChainRow] = []
        self.unit = Fraction()  # the greatest common divisor of all that is won or lost
        self.bet_parts = 1  # the least common denominator of the bets made
        self._numbers: dict[StrategyState, int] = {}
        self._by_state: dict[int, list[ChainRow]] = defaultdict(list)
        self.number(DONE), self.number(dealer.start)

    def number(self, state: StrategyState) -> int:
        """The state's place in `states`."""
        if state not in self._numbers:
            over = len(self.states) if state.memory is None else self.number(closed(state))
            self._numbers[state] = len(self.states)
            self.states.append(state)
            self.closing.append(over)
        return self._numbers[state]

    def at(self, number: int, profit: Money) -> ChainRow:
        """The turn of this state that holds this profit."""
        return self._known(number, profit) or self.learn(number, profit)

    def _known(self, number: int, profit: Money) -> ChainRow | None:
        return next((t for t in reversed(self._by_state[number]) if t.span.holds(profit)), None)

    def can_stall(self) -> bool:
        """Whether, at some profit that was met, rounds can go on for ever with no money moving."""
        moving: set[tuple[int, Money]] = set()
        for first in self.found:
            profit, reached, seen = first.span.at, [first.state], {first.state}
            for state in reached:
                turn = first if state == first.state else self._known(state, profit)
                if not turn or turn.reason or (state, profit) in moving:
                    break
                if any(move.won or move.ends_stage for move in turn.moves):
                    break
                reached += (new := {move.target for move in turn.moves} - seen)
                seen |= new
            else:
                return True
            moving.add((first.state, profit))
        return False

    def learn(self, number: int, profit: Money) -> ChainRow:
        """Work out a turn that is not yet known."""
        dealer, state, span = self.dealer, self.states[number], ProfitRange(profit)
        layout, sliding = dealer.layout, LinearAmount(profit, 1, span)
        reason, stakes = dealer.place_bets(state, sliding)
        self.bet_parts = lcm(self.bet_parts, *(stake.amount.denominator for stake in stakes))
        turn = ChainRow(number, span, REASONS.index(reason) if number else OVER, defaultdict(int))
        for event, ways in enumerate(() if turn.reason else layout.ways[state.phase]):
            after, won, results = dealer.settle(state, stakes, event, sliding)
            ends_stage = self.outing.stages is not None and state.memory is not None
            if ends_stage and self.outing.by_shooter:
                ends_stage = bool(layout.events[state.phase][event].answers[layout.flow.ends_turn])
            turn.moves[Move(self.number(after), int_if_whole(won), ends_stage, len(results))] += (
                ways
            )
        for won in {move.won for move in turn.moves}:
            top, bottom = self.unit.as_integer_ratio()
            self.unit = Fraction(gcd(top, won.numerator), lcm(bottom, won.denominator))
        self._by_state[number].append(turn)
        self.found.append(turn)
        return turn


class ChainArrays(NamedTuple):
    """The turns as a kernel reads them, with money in units. A state's are in order of profit."""

    firsts: Array  # by state, its first row of `turns`
    closing: Array
    turns: Array  # the lowest profit, the highest, the reason, the first move, and the last + 1
    stays: Array  # by turn, the mean rounds that a move stands for
    moves: Array  # the target, the money won, whether it ends the stage, and the bets settled
    chances: Array


class ArrayBuilder:
    """Keeps the arrays up to date. `skips_idle` sums out the rounds that change nothing."""

    def __init__(self, turns: SessionChain, skips_idle: bool) -> None:
        self.turns, self._skips_idle = turns, skips_idle
        self._clear()

    def _clear(self) -> None:
        self.unit = int_if_whole(self.turns.unit) or 1
        self.reach = 0  # the most units that one move wins or loses
        self._turns, self._moves = array("q"), array("q")
        self._stays, self._chances = array("d"), array("d")

    def learn(self, misses: Array, progress: Progress, limit: float = inf) -> int:
        """Learn each state at each position, if need be. Returns what to multiply positions by."""
        turns, unit, had_unit = self.turns, self.unit, bool(self.turns.unit)
        known, highest = -1, 0
        for state, position in np.unique(misses, axis=0).tolist():
            if state != known or position > highest:
                progress("Finding states", len(turns.found), None)
                if len(turns.found) >= limit:
                    raise self.too_large(f"it passes the limit of {limit:,} states.")
                turn = turns.learn(state, int_if_whole(position * unit))
                known, highest = state, turn.span.in_units(unit)[1]
        if turns.unit not in (0, unit):
            self._clear()
        factor = unit // self.unit if had_unit else 1
        if factor > MAX_STEP:
            raise self.too_fine()
        return int(factor)

    def too_large(self, cause: str) -> LimitError:
        """The refusal of a session past a limit. It advises a simulation only if that can help."""
        if self.turns.bet_parts > FINEST_BET:
            return self.too_fine()
        return LimitError(
            f"this session is too large to work out: {cause}",
            fix="Add $simulate for an estimate, or play a shorter session, or round the wins to a "
            "$chip.",
        )

    def too_fine(self) -> LimitError:
        """The refusal of money that takes too many values, even for a simulation."""
        if self.turns.bet_parts > FINEST_BET:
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

    def tables(self) -> ChainArrays:
        """Those of all the turns found."""
        total = self.turns.dealer.layout.total_ways
        for state, span, reason, moves in self.turns.found[len(self._stays) :]:
            idle = Move(state, 0, False, 0) if self._skips_idle else None
            busy = total - sum(ways for move, ways in moves.items() if move == idle)
            if not busy:
                raise never_stops()
            first = len(self._chances)
            for move, ways in moves.items():
                if move != idle:
                    step = int(move.won // self.unit)
                    self.reach = max(self.reach, abs(step))
                    if self.reach > MAX_STEP:
                        raise self.too_fine()
                    self._moves.extend((move.target, step, move.ends_stage, move.bets))
                    self._chances.append(ways / busy)
            self._turns.extend(
                (state, *span.in_units(self.unit), reason, first, len(self._chances))
            )
            self._stays.append(total / busy)
        rows = np.array(self._turns).reshape(-1, 6)
        order = np.lexsort((rows[:, 1], rows[:, 0]))
        return ChainArrays(
            np.searchsorted(rows[order, 0], np.arange(len(self.turns.states) + 1)),
            np.array(self.turns.closing, np.int64),
            np.ascontiguousarray(rows[order, 1:]),
            np.array(self._stays)[order],
            np.array(self._moves).reshape(-1, 4),
            np.array(self._chances),
        )
