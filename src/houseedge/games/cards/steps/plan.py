"""The order in which to count a game, and the symmetries that shorten the count.

The order of dealing does not change a deal's ways. So a card that nothing reads is not dealt at
all, cards that are read alike are dealt together as a multiset, and a choice is not made until
some step needs it. If some suits are alike, the first cards are dealt in one order of those suits.
That is safe if the bettor sees no card, or sees those first cards before each choice, because then
no two deals that look alike to him are counted in different orders of the suits.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain, pairwise, permutations, product
from typing import NamedTuple

import numpy as np

from houseedge.cards import draws
from houseedge.cards.card import RANKS, SUITS, TEN, Card, Detail
from houseedge.cards.card_names import detail_read
from houseedge.cards.shoe import Shoe
from houseedge.cards.symmetry import can_swap, can_swap_suits, classes
from houseedge.errors import InputError
from houseedge.games.cards.steps.hands import DECK, MARKER, card_facts
from houseedge.games.cards.steps.model import Step, Steps
from houseedge.wager import logic
from houseedge.wager.arrays import Array
from houseedge.wager.logic import TRUE, Node

_MOST_DRAWS = 25_000  # multisets dealt at once: three cards by suit, or six by rank


class Move(NamedTuple):
    """Some cards of a step that are dealt together, or its loop, or its choice."""

    step: Step
    slots: tuple[str, ...] = ()
    is_choice: bool = False


class CountingPlan:
    """The moves by which a game is counted, and the kinds of card that it tells apart."""

    def __init__(self, steps: Steps, shoe: Shoe, questions: Sequence[Node], plain: bool) -> None:
        """With `plain`, every order of the suits is counted, even if some suits are alike."""
        nodes = [*questions, *(x for s in steps.each for x in (s.runs, s.stops, s.chosen))]
        shown = [each for step in steps.choices for each in step.shown]
        # A hand's first cards are seen in any order that the conditions do not read.
        self._ordered = (*nodes, *(x for each in shown for x in each.values[len(each.slots) :]))
        self._read = logic.facts_read([*self._ordered, *(x for each in shown for x in each.values)])
        _check_facts(steps, self._read)
        self.detail = detail_read(self._ordered)
        shoe.require(self.detail)
        if self.detail == Detail.SUIT:
            self.cards, stock = np.arange(DECK), np.array(shoe.cards).ravel()
        else:
            ranks = len(RANKS) if self.detail == Detail.RANK else TEN + 1
            self.cards, stock = np.arange(ranks) * len(SUITS), np.array(shoe.by_kind(self.detail))
        self.stock = stock.astype(np.min_scalar_type(-shoe.size - 1))
        self.moves = list(self._moves(steps, shoe))
        self._suits = [[suit] for suit in range(len(SUITS))]
        if self.detail == Detail.SUIT and not plain and (first := self._first(steps)):
            self._suits = classes(range(len(SUITS)), self._are_alike)
            if len(self._suits) < len(SUITS):
                self.moves.sort(key=lambda move: move is not first)
        self.unread = logic.add(
            *(
                logic.multiply(step.runs, logic.number(len(step.turns) - self._dealt_in(step)))
                for step in steps.each
                if not step.until
            )
        )

    def _dealt_in(self, step: Step) -> int:
        return sum(len(move.slots) for move in self.moves if move.step is step)

    def _moves(self, steps: Steps, shoe: Shoe) -> Iterator[Move]:
        most = max(
            cards
            for cards in range(1, 8)
            if draws.multisets(len(self.cards), cards) <= _MOST_DRAWS and shoe.size**cards < 2**58
        )
        owners, waiting = {name.partition(".")[0] for name in self._read}, list[Move]()
        for step in steps.each:
            moves = [Move(step)] if step.until else []
            for hand, _ in () if step.until else step.deal:
                read = (slot for slot in step.slots(hand) if slot in owners)
                for alike in classes(read, self._can_swap):
                    moves += [
                        Move(step, (*alike[n : n + most],)) for n in range(0, len(alike), most)
                    ]
            needs = logic.walk([step.runs])
            if moves and (step.until or any(move.step.chosen in needs for move in waiting)):
                yield from waiting
                waiting = []
            # The last cards cost least, since what is left of the shoe is then forgotten.
            yield from sorted(moves, key=lambda move: len(move.slots))
            waiting += [Move(step, is_choice=True)] if step.is_solved else []
        yield from waiting

    def _can_swap(self, a: str, b: str) -> bool:
        return can_swap(self._ordered, card_facts(a).values(), card_facts(b).values())

    def _first(self, steps: Steps) -> Move | None:
        """The move that may go first and be dealt in just one order of the suits, if any may."""
        sure = [move for move in self.moves if move.slots and move.step.runs is TRUE]
        if any(name.endswith(".card") for name in self._read):
            known: set[str] = set()
            for step in steps.choices:
                seen = known | {slot for each in step.shown for slot in each.slots}
                sure = [move for move in sure if not step.is_solved or seen.issuperset(move.slots)]
                known = seen if step.runs is TRUE else known
        return max(sure, key=lambda move: (-move.step.position, len(move.slots)), default=None)

    def _are_alike(self, a: int, b: int) -> bool:
        stock = self.stock.reshape(len(RANKS), len(SUITS))
        return bool((stock[:, a] == stock[:, b]).all()) and _can_swap_suits(self._ordered, a, b)

    @property
    def renamings(self) -> list[Array]:
        """For each order of the suits that are alike, what each card of the deck becomes."""
        old, found = [*chain(*self._suits)], []
        for orders in product(*map(permutations, self._suits)):
            suits = np.array([*chain(*orders)])[np.argsort(old)]
            found.append((np.arange(0, DECK, len(SUITS))[:, None] + suits).ravel())
        return found

    @cached_property
    def seen_as(self) -> list[list[int]]:
        """The `renamings` for the codes of `ShownEntry`, less any detail that is never read."""
        read = self.cards[np.searchsorted(self.cards, np.arange(DECK), side="right") - 1]
        printed = range(DECK + 1, 2 * DECK + 1)
        return [[0, *(read[each] + 1).tolist(), *printed] for each in self.renamings]

    def card(self, number: int) -> Card:
        """The card of this number, named as closely as it is read."""
        rank, suit = divmod(number % DECK, len(SUITS))
        is_any_ten = self.detail == Detail.VALUE and rank == TEN and number < DECK
        return Card(None if is_any_ten else rank, suit if self.detail == Detail.SUIT else None)

    def keeps(self, node: Node) -> bool:
        """Whether a value is the same in all the deals that this plan counts together."""
        slots = (pair for move in self.moves for pair in pairwise(move.slots))
        suits = (pair for alike in self._suits for pair in pairwise(alike))
        return (
            detail_read([node]) <= self.detail
            and all(can_swap((node,), *(card_facts(x).values() for x in pair)) for pair in slots)
            and all(_can_swap_suits((node,), *pair) for pair in suits)
        )

    def in_one_order(self, first: draws.Draws) -> draws.Draws:
        """Of the draws that differ only by a renaming of suits, one with the ways of them all."""
        digits = DECK ** np.arange(len(first.kinds), dtype=np.int64)
        names = [digits @ np.sort(renamed[first.kinds], axis=0) for renamed in self.renamings]
        own, all_names = digits @ first.kinds, np.array(names)
        is_least, fixed = own == all_names.min(axis=0), (all_names == own).sum(axis=0)
        return first._replace(ways=first.ways * (len(names) // fixed)).at(np.flatnonzero(is_least))


def _can_swap_suits(nodes: tuple[Node, ...], a: int, b: int) -> bool:
    parts = {name.partition(".")[2] for name in logic.facts_read(nodes)}
    return (
        can_swap_suits(nodes, a, b) if "suit" in parts else "color" not in parts or a // 2 == b // 2
    )


def _check_facts(steps: Steps, read: set[str]) -> None:
    for name in read & steps.unsuited.keys():
        cause = 'the conditions read the suit of this card. Give it one, like "7h".'
        raise InputError(cause, steps.unsuited[name])
    if any(name.endswith(MARKER) for name in read):
        raise InputError('the cards that "until" deals cannot be listed one by one for this.')
