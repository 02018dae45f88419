"""Any game's shoes, shuffled and dealt out as a list of rounds.

A seed deals the same shoes here as in `dealer`, however closely the cards are told apart.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from houseedge.cards.card import TEN
from houseedge.cards.dealing import Dealing
from houseedge.compiling import Kernel
from houseedge.counting.exact.kinds import first_cards, value_kinds
from houseedge.counting.kernels.lanes import BLOCK
from houseedge.counting.kernels.shuffle import shuffle
from houseedge.wager.arrays import Array

_ROUNDS = 2**14  # at a time, about, so that they stay in the processor's cache


class Pack(NamedTuple):
    """A shoe and how it is dealt, as plain data."""

    counts: Array  # by kind
    values: Array  # the same way: the kind's place in the tables by value
    cards: Array  # and one card of the kind
    slots: int
    deciding: int  # the cards whose values set a round's length
    lengths: Array  # by those values, as the digits of a number
    turned: int  # cards shown before the first round: 0 or 1
    burns: Array  # by the value of the first card
    after_cut: int  # rounds after the one in which the cut card comes out: 0 or 1


class Rounds(NamedTuple):
    """Each round of some shoes, in order."""

    shoe: Array  # counted from 0
    before: Array  # the cards out as it started or, with a round after the cut, as the last did
    left: Array  # the cards not yet seen, of which the burnt ones are some
    unseen: Array  # by round and kind
    cards: Array  # by round and slot


def pack(dealing: Dealing, counts: Sequence[int], after_cut: int = 1) -> Pack:
    """A shoe with these counts by kind, and its dealing, as the kernel takes them."""
    cards, burns = first_cards(len(counts)), dealing.burns
    return Pack(
        np.array(counts, np.int64),
        value_kinds(cards).astype(np.int64),
        cards.copy(),
        len(dealing.slots),
        dealing.lengths.ndim,
        dealing.lengths.astype(np.int8).ravel(),
        int(burns is not None),
        np.zeros(TEN + 1, np.int64) if burns is None else burns.astype(np.int64),
        after_cut,
    )


def deal_rounds(pack: Pack, cut: int, state: Array, shoes: int) -> Iterator[Rounds]:
    """The rounds of so many shoes, a few shoes at a time. Each list overwrites the last."""
    kinds = len(pack.counts)
    lanes = np.tile(np.repeat(np.arange(kinds, dtype=np.uint8), pack.counts), (BLOCK, 1))
    most = lanes.shape[1] // int(pack.lengths.min())
    step = max(1, _ROUNDS // most)
    shoe, before, left = np.zeros((3, size := step * most), np.int64)
    unseen, cards = np.zeros((size, kinds), np.int64), np.zeros((size, pack.slots), np.int8)
    room = Rounds(shoe, before, left, unseen, cards)
    for first in range(0, shoes, step):
        dealt = _deal(pack, cut, state, lanes, first, min(step, shoes - first), room)
        yield Rounds(*(column[:dealt] for column in room))


@Kernel
def _deal(
    pack: Pack, cut: int, state: Array, lanes: Array, first: int, shoes: int, room: Rounds
) -> int:
    size, kinds, unseen, n = lanes.shape[1], len(pack.counts), room.unseen, 0
    for shoe in range(shoes):
        cards = lanes[(first + shoe) % BLOCK]
        shuffle(cards, state)
        burnt = pack.burns[pack.values[cards[0]]]
        at, before, shown, last = pack.turned + burnt, 0, 0, pack.turned
        counts = pack.counts
        while before <= size - cut:
            for kind in range(kinds):
                unseen[n, kind] = counts[kind]
            for place in range(shown, last):
                unseen[n, cards[place]] -= 1
            room.shoe[n], room.before[n], room.left[n] = shoe, before, size - at + burnt
            values = 0
            for slot in range(pack.deciding):
                values = values * (TEN + 1) + pack.values[cards[at + slot]]
            for slot in range(pack.slots):
                room.cards[n, slot] = pack.cards[cards[at + slot]]
            shown, last = at, at + pack.lengths[values]
            before, at, counts, n = at if pack.after_cut else last, last, unseen[n], n + 1
    return n
