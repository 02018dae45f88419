"""The exact ways of each answer to some questions about a deal.

The order of dealing does not change a deal's ways, so the cards whose suits are read go first. A
shape says how many of them each suit has. Suits share no cards, so within a shape the ways are the
product of each suit's ways to hold its ranks. Then come the cards read by rank alone, and last
those that are not read, which are only a factor.

Slots that the questions treat alike hold a multiset. Suits that the questions treat alike, and of
which the shoe has the same stock, are counted in one of their orders. That leaves 134,459 of the
311,875,200 deals of five cards from one deck.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import groupby
from math import factorial, perm, prod

import numpy as np

from houseedge.cards import draws
from houseedge.cards.card import VALUES, Detail
from houseedge.cards.card_names import detail_read, slot_facts
from houseedge.cards.draws import MAX_WORK, Draws
from houseedge.cards.symmetry import can_swap, can_swap_suits, classes, told_apart
from houseedge.errors import LimitError
from houseedge.games.cards.table import CardsTable, slots_of
from houseedge.memory import remembered
from houseedge.progress import Progress
from houseedge.wager import logic
from houseedge.wager.arrays import Array, Evaluator, Packer
from houseedge.wager.logic import Node
from houseedge.wager.settlement import Answers

_Holding = tuple[int, ...]  # how many cards one suit has in each set of like slots

_RANKS, _VALUES = np.arange(1, 14, dtype=np.int8), np.array(VALUES, np.int8)
_PER_SHAPE = 20_000  # deals that cost as much as starting on a shape


@remembered
def tally(
    questions: tuple[Node, ...], table: CardsTable, *, progress: Progress
) -> Mapping[Answers, int]:
    """The answers that can occur. Their ways add up to `shoe.deals(deal)`."""
    table.shoe.require(detail_read(questions))
    answers, packer = Evaluator(questions), Packer.of(questions)
    deals = _Deals(questions, table)
    steps = answers.size + (300 if deals.integer is np.int64 else 3000)
    if (work := (deals.size + len(deals.shapes) * _PER_SHAPE) * steps) > MAX_WORK:
        raise LimitError(
            f"the conditions tell apart about {deals.size:,} kinds of deal, which would take "
            f'{work:.1e} steps; the limit is {MAX_WORK:.1e}. Read "cards" in place of single '
            "cards, or read the suits of fewer."
        )
    found: Counter[Answers] = Counter()
    done = 0
    for facts, ways in deals.chunks(steps):
        progress("Counting deals", done, max(done, deals.size))
        draws.add_ways(found, packer, answers(facts), ways)
        done += len(ways)
    return {each: ways * deals.unread_ways for each, ways in found.items()}


class _Deals:
    """The deals that some questions tell apart. Where only colours are read, a suit is a colour."""

    def __init__(self, questions: tuple[Node, ...], table: CardsTable) -> None:
        shoe, read = table.shoe, logic.facts_read(questions)
        self._read, self._infinite = read, shoe.infinite
        self.integer = np.int64 if shoe.deals(table.deal) < 2**63 else object
        alike = classes(
            (slot for slot in slots_of(table.deal) if any(n.startswith(slot) for n in read)),
            lambda a, b: can_swap(questions, slot_facts(a).values(), slot_facts(b).values()),
        )
        self._suited = [each for each in alike if {f"{each[0]}.suit", f"{each[0]}.color"} & read]
        self._plain = [each for each in alike if each not in self._suited]
        seen = sum(map(len, alike))
        unread = table.deal - seen
        self.unread_ways = shoe.size**unread if shoe.infinite else perm(shoe.size - seen, unread)

        self._stock = stock = _stock(questions, table)
        self._suits = classes(
            range(len(stock)),
            lambda a, b: (stock[a] == stock[b]).all() and can_swap_suits(questions, a, b),
        )
        self.shapes = self._shapes()
        cards, ranks = int(np.count_nonzero(stock)), int(stock.any(axis=0).sum())
        suited = prod(draws.multisets(cards, len(each)) for each in self._suited)
        plain = prod(draws.multisets(ranks, len(each)) for each in self._plain)
        orders = prod(factorial(len(each)) for each in self._suits)
        self.size = max(1, suited // orders) * plain  # an estimate

    def _shapes(self) -> Counter[tuple[tuple[_Holding, ...], ...]]:
        """The sorted holdings of each set of like suits, and the patterns of suits behind each."""
        suits = len(self._stock)
        one = Draws(np.arange(suits)[None], np.ones(suits, np.int64))
        sizes = [len(each) for each in self._suited]
        patterns = draws.together([draws.unordered(one, size) for size in (0, *sizes)])
        shapes: Counter[tuple[tuple[_Holding, ...], ...]] = Counter()
        for pattern, ways in zip(patterns.kinds.T.tolist(), patterns.ways.tolist(), strict=True):
            rest = iter(pattern)
            parts = [[next(rest) for _ in range(size)] for size in sizes]
            held = [tuple(part.count(suit) for part in parts) for suit in range(suits)]
            shapes[tuple(tuple(sorted(held[n] for n in each)) for each in self._suits)] += ways
        return shapes

    def chunks(self, steps: int) -> Iterator[tuple[dict[str, Array], Array]]:
        """The facts of some deals, and their ways."""
        by_rank = self._stock.sum(axis=0)
        plain = [draws.unordered(self._any_of(by_rank), len(each)) for each in self._plain]
        held = cache(self._held)
        for shape, patterns in self.shapes.items():
            parts = []
            suit_of: dict[str, int] = {}
            waiting = [iter(each) for each in self._suited]
            for suits, holdings in zip(self._suits, shape, strict=True):
                for holding, same in groupby(holdings):
                    parts.append(draws.unordered(held(suits[0], holding), len(list(same))))
                for suit, holding in zip(suits, holdings, strict=True):
                    for slots, size in zip(waiting, holding, strict=True):
                        suit_of |= {next(slots): suit for _ in range(size)}
            for chunk in draws.in_chunks([*parts, *plain], steps):
                ways = self._dealt(chunk, by_rank, len(suit_of)) * patterns
                yield self._facts(suit_of, chunk.kinds), ways

    def _any_of(self, stock: Array) -> Draws:
        kinds = np.flatnonzero(stock).astype(np.int8)
        return Draws(kinds[None], np.ones(len(kinds), self.integer))

    def _held(self, suit: int, holding: _Holding) -> Draws:
        """The ranks that one suit can have in its slots."""
        one = self._any_of(self._stock[suit])
        ranks = draws.together([draws.unordered(one, size) for size in (0, *holding)])
        ways = self._dealt(ranks, self._stock[suit], 0)
        return Draws(ranks.kinds, ways).at(np.flatnonzero(ways))

    def _dealt(self, ranks: Draws, stock: Array, first: int) -> Array:
        """The ways, times the cards left for each slot from this one on.

        A factor falls below 0 only after another has been 0.
        """
        ways = ranks.ways
        for n, kinds in enumerate(ranks.kinds[first:], first):
            gone = 0 if self._infinite else (ranks.kinds[:n] == kinds).sum(axis=0, dtype=np.int8)
            ways = ways * (stock.take(kinds) - gone)
        return ways

    def _facts(self, suit_of: Mapping[str, int], ranks: Array) -> dict[str, Array]:
        facts, per_color = {}, len(self._stock) // 2
        slots = [*suit_of, *(slot for each in self._plain for slot in each)]
        for slot, kinds in zip(slots, ranks, strict=True):
            facts[f"{slot}.rank"] = kinds + 1
            if f"{slot}.value" in self._read:
                facts[f"{slot}.value"] = _VALUES.take(kinds)
        for slot, suit in suit_of.items():
            facts[f"{slot}.suit"] = np.array([suit], np.int8)
            facts[f"{slot}.color"] = np.array([suit // per_color], np.int8)
        return facts


def _stock(questions: Sequence[Node], table: CardsTable) -> Array:
    """The shoe by suit and rank. Ranks that the questions treat alike are pooled under one."""
    shoe, detail = table.shoe, detail_read(questions)
    cards = np.array(shoe.cards).T if detail == Detail.SUIT else np.array([shoe.by_kind(detail)])
    if detail == Detail.SUIT and not any(n.endswith(".suit") for n in logic.facts_read(questions)):
        cards = cards.reshape(2, 2, -1).sum(axis=1)
    if any(_compares_ranks(node) for node in logic.walk(questions)):
        return cards  # as most wagers do, and no closer look is needed
    facts = {
        f"{slot}.{part}": by_kind[: cards.shape[1]]
        for slot in slots_of(table.deal)
        for part, by_kind in (("rank", _RANKS), ("value", _VALUES))
    }
    stock = np.zeros_like(cards)
    np.add.at(stock.T, told_apart(questions, facts), cards.T)
    return stock


def _compares_ranks(node: Node) -> bool:
    return node.op == "eq" and all(arg.name.endswith(".rank") for arg in node.args)
