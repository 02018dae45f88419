"""The capability to play bets with real cards or dice: many side by side, each until it settles.

A game says what comes on a round, and what that is called. An array has a column for each bet.
"""

import ast
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import Any, Generic, NamedTuple

import numpy as np

from houseedge.games.simulation.judge import Evaluated, Judge, Names
from houseedge.games.simulation.multipliers import multipliers
from houseedge.games.simulation.record import Array, Example, Record, as_bytes, kinds, settle
from houseedge.games.tally import AnyTable
from houseedge.wager import syntax
from houseedge.wager.model import Wager
from houseedge.wager.trees import define_trees


class Counters:
    """A condition is read in the same order on every round, so a call is known by its turn."""

    def __init__(self, bets: int) -> None:
        self._bets = bets
        self._before: list[Evaluated] = []
        self._now: list[Evaluated] = []

    def __call__(self, name: str, reading: Evaluated) -> Evaluated:
        before = self._before[len(self._now)] if self._before else None
        if name == "first":
            now = before or reading
        else:
            so_far = before.value if before else np.zeros(self._bets, np.int64)
            now = Evaluated(
                so_far + reading.holds if name == "times" else (so_far + 1) * reading.holds
            )
        self._now.append(now)
        return now

    def keep(self, up: Array) -> None:
        """End the round, and forget all but these bets."""
        self._before = [
            Evaluated(*(part[up] if np.ndim(part) else part for part in (each.value, each.present)))
            for each in self._now
        ]
        self._now = []


Random = np.random.Generator
# The best play: from all that the bettor was shown and chose, each by its step, to his next choice.
Chooser = Callable[[Mapping[int, Sequence[Any]], Mapping[int, str]], str]

_MAX_EXAMPLE = 40  # rounds


class SimulatedRound(NamedTuple):
    """One round of the bets that are up."""

    came: Array  # a row for each card or die
    names: Names
    after: Array  # what the table remembers for the next round
    raises: Sequence[tuple[Fraction, Array]] = ()  # units added to the stake, and where


class Simulator(ABC, Generic[AnyTable]):
    """Plays one wager at one table. It calls `each_round` before it deals or rolls."""

    def __init__(
        self,
        wager: Wager,
        table: AnyTable,
        each_round: Callable[[], None],
        choose: Chooser | None = None,
    ) -> None:
        def parsed(text: str) -> ast.expr:
            return self._prepared(syntax.parse(text, wager.place)[0])

        self._wager, self._table, self._each_round, self._choose = wager, table, each_round, choose
        self._defines = {name: self._prepared(x) for name, x in define_trees(wager).items()}
        conditions = [wager.offered, *(outcome.when for outcome in wager.outcomes)]
        self._trees = [parsed(each.text or "True") for each in conditions]
        lists = (outcome.multiplied_by for outcome in wager.outcomes)
        self._lists = [parsed(each.text) if each else None for each in lists]

    def _prepared(self, tree: ast.expr) -> ast.expr:
        """The expression, with a number for any constant that only this game can read."""
        return tree

    @property
    def stays_up(self) -> bool:
        """Whether a bet goes on to another round while no outcome matches."""
        return False

    def _start(self, bets: int, random: Random) -> Array:
        """What the table remembers as the bets are made, in any number of rows."""
        return np.zeros((0, bets), np.int8)

    @abstractmethod
    def _round(self, before: Array, number: int, random: Random) -> SimulatedRound:
        """Deal or roll for each bet that is up. Its first round is number 1."""

    def _odds_facts(
        self, start: Array, first: Array, number: int, before: Array, came: Array
    ) -> list[Array]:
        """Small numbers that decide what any odds win, from a bet's first round and its last."""
        return []

    def _odds(self, facts: Sequence[int], flat: Fraction) -> Fraction:
        """What the odds win or lose, where the flat bet is paid so much."""
        return Fraction()

    def _judged(self, names: Names, bets: int, counters: Counters | None = None) -> Array:
        """A row that says where the bet is offered, and one for each outcome's condition."""
        judge = Judge(names, self._defines, counters or Counters(bets))
        held = np.array([np.broadcast_to(judge.holds(tree), bets) for tree in self._trees])
        self._steps = judge.steps
        return held

    def _multipliers(self, names: Names, matched: Array, random: Random) -> list[Array]:
        """Each outcome's multiplier where it matches, and otherwise 1; none for a plain wager."""
        if not self._wager.multiplier:
            return []
        judge = Judge(names, self._defines)
        if self._wager.pays_one_outcome:  # only the first match is looked at, so no more are met
            matched = matched & (matched.cumsum(axis=0) == 1)
        lists = [
            judge.value(tree).only_if(where) if tree else None
            for tree, where in zip(self._lists, matched, strict=True)
        ]
        return multipliers(self._wager.multiplier, lists, matched.shape[1], random)

    def steps(self) -> int:
        """The judge's work on one round."""
        random = np.random.default_rng(0)
        self._judged(self._round(self._start(1, random), 1, random).names, 1)
        return self._steps

    def choice_steps(self) -> int:
        """The work of looking up one bet's best choices, in the same unit."""
        return 0

    def play(self, bets: int, random: Random, record: Record) -> None:
        """Offer so many bets, and add those that are made to the record as they settle."""
        before = start = self._start(bets, random)
        live, counters, number = np.arange(bets), Counters(bets), 0
        history: list[tuple[Array, Array]] = []
        while len(live):
            self._each_round()
            number += 1
            came, names, after, raises = self._round(before, number, random)
            if number <= _MAX_EXAMPLE:
                history.append((live, came))
            held = self._judged(names, len(live), counters)
            offered, matched = held[0], held[1:]
            over = offered & matched.any(axis=0) if self.stays_up else offered
            drawn = [each[over] for each in self._multipliers(names, matched, random)]
            added = [(units, where[over]) for units, where in raises if units]
            ended, matched = live[over], matched.T[over]
            facts = self._odds_facts(
                start[:, ended], history[0][1][:, ended], number, before[:, over], came[:, over]
            )
            for n, count in kinds(
                [
                    np.packbits(matched, axis=1),
                    *facts,
                    *map(as_bytes, drawn),
                    *(x for _, x in added),
                ]
            ):
                raised = sum((units for units, where in added if where[n]), Fraction())
                flat = settle(self._wager, matched[n].tolist(), [int(x[n]) for x in drawn], raised)
                odds = self._odds([int(fact[n]) for fact in facts], flat.net)
                result = flat._replace(net=flat.net + odds)
                record.counts[result] += count
                if number <= _MAX_EXAMPLE and result not in record.examples:
                    record.examples[result] = _example(ended[n], start, history)
            up = offered & ~over
            live, before = live[up], after[:, up]
            counters.keep(up)


def _example(bet: int, start: Array, history: Sequence[tuple[Array, Array]]) -> Example:
    rounds = (came[:, np.searchsorted(live, bet)] for live, came in history)
    return tuple(tuple(each.tolist()) for each in (start[:, bet], *rounds))
