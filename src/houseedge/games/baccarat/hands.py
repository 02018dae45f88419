"""Every hand, as columns of arrays, with cards told apart only as far as asked.

A card here is a kind: its place in RANKS, where T stands for all ten-valued cards in a slot whose
rank is not read. Where suits are told apart too, each suit adds 13.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations_with_replacement, product

import numpy as np

from houseedge.cards.card import TEN, VALUES
from houseedge.cards.draws import CHUNK
from houseedge.games.baccarat.rules import DrawingRules
from houseedge.games.baccarat.vocabulary import SLOTS
from houseedge.progress import Progress, silent
from houseedge.wager.arrays import Array, Evaluator, Packer

BY_VALUE = range(TEN + 1)
DRAWS = ((False, False), (False, True), (True, False), (True, True))  # by Player, by Banker

_KINDS = np.arange(52, dtype=np.int8)
_VALUE_OF = np.array(VALUES * 4, np.int8)
PARTS = {"value": _VALUE_OF, "rank": _KINDS % 13 + 1, "suit": _KINDS // 13, "color": _KINDS // 26}


@dataclass(frozen=True, slots=True)
class Hands:
    """Many hands, one to a row."""

    kinds: Mapping[str, Array]  # by slot
    results: Mapping[str, Array]  # each side's total, initial and drew, by the fact's name
    orders: Array  # the orders of the opening pairs that a row stands for: 1, 2 or 4

    def __len__(self) -> int:
        return len(self.orders)

    def facts(self, names: Iterable[str], rows: Array | slice = slice(None)) -> dict[str, Array]:
        """The named facts of the hands in these rows."""
        facts = {}
        for name in names:
            slot, _, part = name.partition(".")
            if name in self.results:
                facts[name] = self.results[name][rows]
            else:
                facts[name] = PARTS[part].take(self.kinds[slot][rows])
        return facts

    def packed(self, tests: Evaluator, packer: Packer, progress: Progress = silent) -> list[Array]:
        """Each hand's results of some tests, in the packer's words."""
        size, names = len(self), [fact.name for fact in tests.facts]
        words = packer.blank(size)
        step = max(1024, min(CHUNK, 2**27 // (tests.size + 1)))
        for start in range(0, size, step):
            progress("Settling hands", start, size)
            rows = slice(start, min(size, start + step))
            parts = packer.pack(tests(self.facts(names, rows)), rows.stop - start)
            for word, part in zip(words, parts, strict=True):
                word[rows] = part
        return words


def all_hands(rules: DrawingRules) -> Hands:
    """The 302,500 hands by value: 1 to 9 and then ten, each opening pair ascending."""
    return deal(rules, dict.fromkeys(SLOTS, BY_VALUE), unordered=(True, True))


def deal(
    rules: DrawingRules,
    kinds: Mapping[str, Sequence[int]],
    unordered: tuple[bool, bool],
    draws: tuple[bool, bool] | None = None,
) -> Hands:
    """The hands made of these kinds in each slot, and only those with these `draws`.

    A side that is `unordered` has each opening pair once. With `draws`, a slot that the hand does
    not use may be left out of `kinds`. With no fifth card, only the opening totals mean anything.
    """
    player_pairs = _pairs(kinds["p1"], kinds["p2"], unordered[0])
    banker_pairs = _pairs(kinds["b1"], kinds["b2"], unordered[1])
    fifths, sixths = (np.array(kinds.get(slot, [TEN]), np.int8) for slot in SLOTS[4:])
    player = _VALUE_OF[player_pairs].sum(axis=0, dtype=np.int8) % 10
    banker = _VALUE_OF[banker_pairs].sum(axis=0, dtype=np.int8) % 10

    # Five cards decide who draws, so choose among those before adding the sixth.
    grid = np.ix_(player, banker, _VALUE_OF[fifths])
    player_drew, banker_drew = (table[grid] for table in drawing_tables(rules))
    wanted = np.ones_like(player_drew)
    if draws is not None:
        wanted = (player_drew == draws[0]) & (banker_drew == draws[1])
    p, b, f = np.nonzero(wanted)
    player_drew, banker_drew, fifth = player_drew[wanted], banker_drew[wanted], _VALUE_OF[fifths[f]]
    third = np.where(player_drew[:, None], _VALUE_OF[sixths], fifth[:, None])
    banker_total = (banker[b][:, None] + third * banker_drew[:, None]) % 10

    def for_each_sixth(column: Array) -> Array:
        return np.repeat(column, len(sixths))

    dealt = [*map(for_each_sixth, [*player_pairs[:, p], *banker_pairs[:, b], fifths[f]])]
    dealt.append(np.tile(sixths, len(f)))
    orders = _orders(player_pairs, unordered[0])[p] * _orders(banker_pairs, unordered[1])[b]
    return Hands(
        {slot: column for slot, column in zip(SLOTS, dealt, strict=True) if slot in kinds},
        {
            "player.initial": for_each_sixth(player[p]),
            "banker.initial": for_each_sixth(banker[b]),
            "player.drew": for_each_sixth(player_drew),
            "banker.drew": for_each_sixth(banker_drew),
            "player.total": for_each_sixth((player[p] + fifth * player_drew) % 10),
            "banker.total": banker_total.ravel(),
        },
        for_each_sixth(orders),
    )


@lru_cache(maxsize=8)
def drawing_tables(rules: DrawingRules) -> tuple[Array, Array]:
    """Whether Player and Banker draw, by their two-card totals and the fifth card's value."""
    cells = list(product(range(10), repeat=3))
    player = np.array([rules.player_takes(p, b) for p, b, _ in cells])
    banker = np.array([rules.banker_takes(*cell) for cell in cells])
    return player.reshape(10, 10, 10), banker.reshape(10, 10, 10)


def _pairs(firsts: Sequence[int], seconds: Sequence[int], unordered: bool) -> Array:
    pairs = combinations_with_replacement(firsts, 2) if unordered else product(firsts, seconds)
    return np.array(list(pairs), np.int8).T


def _orders(pairs: Array, unordered: bool) -> Array:
    return np.where(unordered & (pairs[0] != pairs[1]), np.int8(2), np.int8(1))
