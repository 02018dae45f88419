"""One hand as the chain sees it: its events from the full shoe, and the cards behind each.

A card that no test depends on is unseen, so it changes no later chance. Where the tests read only
some of the first four cards, and not who draws or wins, a hand is therefore just those cards.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import gcd

import numpy as np

from houseedge.cards import draws
from houseedge.cards.card import RANKS, TEN
from houseedge.cards.card_names import slot_facts
from houseedge.cards.draws import Draws
from houseedge.cards.symmetry import can_swap, classes, told_apart
from houseedge.games.baccarat.hands import DRAWS, PARTS, Hands, deal
from houseedge.games.baccarat.table import BaccaratTable
from houseedge.games.baccarat.tally import tally
from houseedge.games.baccarat.vocabulary import (
    INITIAL_BY_CARDS,
    SLOTS,
    given_draws,
    unordered_sides,
)
from houseedge.markov.events import WaysByPhase
from houseedge.markov.finite_shoe import CardSets
from houseedge.progress import Progress
from houseedge.wager import logic
from houseedge.wager.arrays import Array, Evaluator, Packer, group
from houseedge.wager.logic import FALSE, Node
from houseedge.wager.settlement import Answers


class OneHand:
    """One hand as a round of a Markov chain.

    The chain says what it tests by calling `ways`, which must come before any other method.
    """

    def __init__(self, table: BaccaratTable, progress: Progress) -> None:
        self._table, self._progress = table, progress
        self._tests: tuple[Node, ...] = ()
        self._events: dict[Answers, int] = {}  # each one's column in the chain
        self.slots: Sequence[str] = SLOTS  # the cards that the tests depend on

    def ways(self, tests: Sequence[Node]) -> WaysByPhase:
        """The ways of each event from the full shoe."""
        self._tests = (FALSE, *tests)  # an event starts with the next phase, which is always 0
        found = tally(self._tests, self._table.shoe, self._table.rules, self._progress)
        self._events = {answers: column for column, answers in enumerate(found)}
        by_cards = logic.substitute(self._tests, INITIAL_BY_CARDS)
        read = {name.partition(".")[0] for name in logic.facts_read(by_cards)}
        if read <= set(SLOTS[:4]):
            self._tests, self.slots = by_cards, sorted(read)
        common = gcd(*found.values())
        return {0: {event: ways // common for event, ways in found.items()}}

    def stock(self) -> Counter[int]:
        """The shoe, by the kinds of card that the tests or the drawing rules tell apart."""
        tests = [test for drew in DRAWS for test in given_draws(self._tests, drew)]
        facts = {f"{slot}.{part}": by_kind for slot in SLOTS for part, by_kind in PARTS.items()}
        stand_ins = told_apart(tests, facts).tolist()
        kinds: dict[tuple[int, int], int] = {}
        stock: Counter[int] = Counter()
        for card, count in self._table.shoe.by_card().items():
            kind = (TEN if card.rank is None else card.rank) + len(RANKS) * (card.suit or 0)
            value = card.value if self.slots == SLOTS else 0
            stock[kinds.setdefault((value, stand_ins[kind]), kind)] += count
        return +stock

    def orders(self, kinds: Sequence[int], sets: CardSets) -> Array:
        """The number of orders of each set of cards that make each event."""
        orders = np.zeros((len(self._events), len(sets.keys)), np.int64)
        strides = np.zeros(len(PARTS["value"]), sets.strides.dtype)
        strides[kinds] = sets.strides
        tests, packer = Evaluator(self._tests), Packer.of(self._tests)
        for done, hands in enumerate(self._hands(kinds)):
            self._progress("Sorting hands", done, None)
            found, places = sets.find(np.sum([strides[k] for k in hands.kinds.values()], axis=0))
            words = [word[found] for word in hands.packed(tests, packer)]
            groups, examples = group(words)
            answers = (packer.unpack([int(word[each]) for word in words]) for each in examples)
            events = np.array([self._events[each] for each in answers], np.intp)[groups]
            cells = events * len(sets.keys) + places
            np.add.at(orders.ravel(), cells, hands.orders[found].astype(np.int64))
        return orders

    def _hands(self, kinds: Sequence[int]) -> Iterator[Hands]:
        if self.slots == SLOTS:
            for sixth in kinds:
                slots = {**dict.fromkeys(SLOTS, kinds), "card6": [sixth]}
                yield deal(self._table.rules, slots, unordered_sides(self._tests))
            return
        alike = classes(
            self.slots,
            lambda a, b: can_swap(self._tests, slot_facts(a).values(), slot_facts(b).values()),
        )
        card = Draws(np.array([kinds], np.int8), np.ones(len(kinds), np.int64))
        in_order = [slot for each in alike for slot in each]
        for chunk in draws.in_chunks([draws.unordered(card, len(each)) for each in alike], 1):
            yield Hands(dict(zip(in_order, chunk.kinds, strict=True)), {}, chunk.ways)
