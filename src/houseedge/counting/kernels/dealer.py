"""Shuffling a block of shoes and dealing them out, hand by hand.

Where a hand starts depends on the hand before, so one shoe alone would keep the processor waiting.
The shoes of a block are dealt side by side instead: the first hand of each, then the second.
"""

from typing import NamedTuple

import numpy as np

from houseedge.compiling import compiled
from houseedge.counting.kernels.evaluate import Workspace, evaluate
from houseedge.counting.kernels.lanes import BLOCK, blocks, low_span
from houseedge.counting.kernels.layout import CountTables
from houseedge.counting.kernels.shuffle import shuffle
from houseedge.counting.kernels.tiles import Tiles
from houseedge.wager.arrays import Array

_SPARE = 8  # blank cards behind a shoe, for one that is finished while others in its block go on


class DealtShoes(NamedTuple):
    """What was dealt. Each lane is one shoe. Hands are numbered from 1; row 0 is the shuffle."""

    cards: Array  # by lane, in the order dealt
    pairs: Array  # by lane: each card and the next
    marks: Array  # by hand and lane: the mark before the hand
    spans: Array  # by hand: the fewest and the most cards out before it, in any lane
    nets: Array  # by hand and lane: the result of a bet
    returns: Array  # the same way: the expected result, given the cards seen


def blank_record(counts: Array) -> DealtShoes:
    """A block of unshuffled shoes with these counts, and room for all their hands."""
    pack = np.repeat(np.arange(len(counts), dtype=np.uint8), counts)
    cards = np.zeros((BLOCK, len(pack) + _SPARE), np.uint8)
    cards[:, : len(pack)] = pack
    rows = len(pack) // 4 + 3
    marks, spans = blocks(rows, dtype=np.int64), np.zeros((rows, 2), np.int32)
    return DealtShoes(cards, np.zeros_like(cards), marks, spans, blocks(rows), blocks(rows))


@compiled
def shoe_size(record: DealtShoes) -> int:
    """The cards in each shoe before the burn."""
    return int(record.cards.shape[1]) - _SPARE


@compiled
def shuffle_block(record: DealtShoes, state: Array) -> None:
    """Shuffle every shoe of the block in place."""
    for lane in range(BLOCK):
        shuffle(record.cards[lane, :-_SPARE], state)


@compiled
def deal_block(
    layout: CountTables, record: DealtShoes, shoes: int, cut: int, after_cut: int
) -> int:
    """Deal the first `shoes` lanes to the cut card, and return the most hands in any.

    A hand is played if there were at least `cut` cards in the shoe `after_cut` hands before it
    started. Rows past a shoe's last hand hold nothing of use.
    """
    size, kinds = shoe_size(record), np.uint8(len(layout.counts))
    cards, pairs = record.cards.flat, record.pairs.flat
    for n in range(np.uint64(record.cards.size - 1)):
        pairs[n] = cards[n] * kinds + cards[n + np.uint64(1)]
    for lane in range(BLOCK):
        record.marks[0, lane] = 0 if lane < shoes else size
        record.marks[1, lane] = layout.burns[record.cards[lane, 0]] if lane < shoes else size

    hand = 0
    while True:
        row = hand + 1 - after_cut
        record.spans[row, 0], record.spans[row, 1] = low_span(record.marks, row)
        if record.spans[row, 0] > size - cut:
            return hand
        hand += 1
        _deal_hand(layout, record, np.uint64(hand), np.uint32(size))


@compiled
def _deal_hand(layout: CountTables, record: DealtShoes, hand: np.uint64, size: np.uint32) -> None:
    for lane in range(BLOCK):
        mark, pairs = record.marks[hand, lane], record.pairs[lane]
        at = min(np.uint32(mark), size)
        player, banker = pairs[at], pairs[at + np.uint64(2)]
        ending = layout.openings[player, banker] + pairs[at + np.uint64(4)]
        mark += layout.pair_marks[player] + layout.pair_marks[banker] + layout.ending_marks[ending]
        record.marks[hand + np.uint64(1), lane] = mark
        record.nets[hand, lane] = layout.nets[ending]


@compiled
def appraise_block(
    layout: CountTables,
    tiles: Tiles,
    record: DealtShoes,
    workspace: Workspace,
    hands: int,
    cut: int,
    after_cut: int,
) -> None:
    """Find the return before each hand, on the cards not yet seen.

    Those include the burnt cards: to someone who has not seen them, each is as likely to come next.
    """
    last = shoe_size(record) - cut
    for lane in range(BLOCK):
        for kind in range(tiles.kinds):
            workspace.counts[kind, lane] = layout.counts[kind]
        workspace.counts[record.cards[lane, 0], lane] -= 1
    for hand in range(1, hands + 1):
        evaluate(tiles, workspace, record.returns, hand)
        if hand == hands:
            break
        for lane in range(BLOCK):
            start, end = np.int32(record.marks[hand, lane]), np.int32(record.marks[hand + 1, lane])
            if (start if after_cut else end) <= last:
                cards = record.cards[lane, np.uint64(start) :]
                for n in range(6):  # always six, so that there is no branch to guess
                    workspace.counts[cards[n], lane] -= n < end - start
