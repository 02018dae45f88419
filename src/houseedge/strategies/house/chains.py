"""Each bet of a table as a Markov chain in arrays, and the chain of several bets together.

Bets that do not read each other are followed one at a time, so the dealer meets only the sum of
their states. Their product, which is far larger, is then found with arrays.

Each phase of a game has its own events. They are all cut at the same places into slots, so that one
slot has one chance, whatever the state, and moves every bet.
"""

from bisect import bisect_left
from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from houseedge.bankroll.walks.distribution import Floats
from houseedge.bankroll.walks.walk import common_unit
from houseedge.errors import LimitError
from houseedge.markov.graph import Reachable
from houseedge.progress import Progress
from houseedge.strategies.dealer import StrategyDealer, closed
from houseedge.strategies.house.action import HouseLayout
from houseedge.strategies.language import is_up, up
from houseedge.strategies.long_run import MAX_MOVES, MAX_STATES, too_many_states
from houseedge.strategies.money import Money

MAX_CELLS = 3_000_000  # states times slots

Indices = NDArray[np.intp]


class RoundChain(NamedTuple):
    """From state s, slot k leads to `targets[s, k]` and wins `won[s, k]`. Play starts in state 0.

    When the period ends, play goes on from `closed[s]`, where no more bets are made.
    """

    targets: Indices
    won: Floats  # whole numbers of the table's unit
    closed: Indices


class TableChains(NamedTuple):
    """A chain for each bet."""

    ways: list[int]  # of each slot
    unit: Fraction
    bets: list[RoundChain]
    staked: list[Floats]  # for each state of each chain, a round's mean action and commission

    @property
    def chances(self) -> Floats:
        """The chance of each slot."""
        total = sum(self.ways)
        return np.array([ways / total for ways in self.ways])


class _Followed(NamedTuple):
    targets: list[list[int]]
    amounts: list[list[list[tuple[Money, Money, Money]]]]  # by state, slot and bet
    closed: list[int]


def table_chains(layout: HouseLayout, progress: Progress) -> TableChains:
    """The chain of each of the table's bets."""
    totals = {phase: list(accumulate(ways)) for phase, ways in layout.ways.items()}
    cuts = sorted({cut for row in totals.values() for cut in row})
    events = {phase: [bisect_left(row, cut) for cut in cuts] for phase, row in totals.items()}
    ways, count = [b - a for a, b in pairwise([0, *cuts])], len(layout.chains)
    if _are_linked(layout):
        found = [_follow(layout, None, events, progress)] * count
    else:
        found = [_follow(layout, bet, events, progress) for bet in range(count)]
    amounts = [[[x[bet] for x in row] for row in each.amounts] for bet, each in enumerate(found)]
    wins = {won for rows in amounts for row in rows for won, _, _ in row}
    unit = common_unit(map(Fraction, wins))
    if max(max(wins), -min(wins)) > unit * 2**40:
        cause = "the money moves in steps that are too small beside the bets. Round the amounts."
        raise LimitError(cause, layout.setup.strategy.place)
    chains = TableChains(ways, unit, [], [])
    for each, rows in zip(found, amounts, strict=True):
        money = np.array(rows, np.float64)
        targets, ends = np.array(each.targets, np.intp), np.array(each.closed, np.intp)
        chains.bets.append(RoundChain(targets, np.rint(money[..., 0] / float(unit)), ends))
        chains.staked.append(chains.chances @ money[..., 1:])
    return chains


def _are_linked(layout: HouseLayout) -> bool:
    """Whether one bet can change how another is made."""
    strategy = layout.setup.strategy
    return bool(strategy.memory) or any(
        is_up(fact) and fact not in {up(bet, own) for own in (None, *layout.events)}
        for bet, spot in enumerate(strategy.spots)
        for formula in (spot.when, spot.amount, spot.odds, spot.take_down)
        for fact in (formula.reads if formula else ())
    )


def _follow(
    layout: HouseLayout, only: int | None, events: dict[int, list[int]], progress: Progress
) -> _Followed:
    dealer = StrategyDealer(layout, in_session=False, only=only)
    states, found = Reachable([dealer.start]), _Followed([], [], [])
    for state in states:
        progress("Finding states", len(found.closed), None)
        (_, stakes), slots = dealer.place_bets(state, 0), events[state.phase]
        moves = [dealer.settle(state, stakes, event, 0) for event in range(slots[-1] + 1)]
        targets = [states.number(after) for after, _, _ in moves]
        amounts = [layout.amounts(results, n) for n, (_, _, results) in enumerate(moves)]
        found.targets.append([targets[event] for event in slots])
        found.amounts.append([amounts[event] for event in slots])
        found.closed.append(states.number(closed(state)))
        if len(states) > MAX_STATES or len(states) * len(slots) > MAX_MOVES:
            raise too_many_states(dealer, [each for each in states if each.memory is not None])
    return found


def together(first: RoundChain, second: RoundChain) -> tuple[RoundChain, Indices, Indices] | None:
    """The chain of both, and the state of each in each of its states. None if it is too large."""
    size = np.int64(len(second.closed))

    def onward(pairs: NDArray[np.int64]) -> tuple[NDArray[np.int64], Indices, Indices]:
        left, right = (pairs // size).astype(np.intp), (pairs % size).astype(np.intp)
        moves = [np.c_[c.targets[n], c.closed[n]] for c, n in ((first, left), (second, right))]
        return moves[0].astype(np.int64) * size + moves[1], left, right

    known = new = np.zeros(1, np.int64)
    while len(new):
        reached = _distinct(onward(new)[0])
        new = reached[known[np.searchsorted(known, reached) % len(known)] != reached]
        known = np.sort(np.concatenate([known, new]))
        if len(known) * first.targets.shape[1] > MAX_CELLS:
            return None
    moves, left, right = onward(known)
    numbers = np.searchsorted(known, moves)
    won = first.won[left] + second.won[right]
    return RoundChain(numbers[:, :-1].copy(), won, numbers[:, -1].copy()), left, right


def _distinct(numbers: NDArray[np.int64]) -> NDArray[np.int64]:
    ordered = np.sort(numbers, axis=None)
    return ordered[np.r_[True, ordered[1:] != ordered[:-1]]]


def merged(chains: Sequence[RoundChain]) -> list[RoundChain]:
    """The same bets in as few chains as the limit on their size allows."""
    parts: list[RoundChain] = []
    for chain in sorted(chains, key=lambda each: len(each.closed)):
        if parts and (both := together(parts[-1], chain)):
            parts[-1] = both[0]
        else:
            parts.append(chain)
    return parts
