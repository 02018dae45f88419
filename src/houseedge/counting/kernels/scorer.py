"""What each way of betting won on the shoes dealt.

A line is one way of betting: a count or perfect play to one cut card, or every hand in one band of
true counts. Each shoe gives a line its hands, bets and win. Their sums and the sums of their
products are kept, which is all that a standard error over shoes needs.
"""

from typing import Any, NamedTuple

import numpy as np

from houseedge.compiling import Kernel, compiled
from houseedge.counting.kernels.dealer import (
    DealtShoes,
    appraise_block,
    blank_record,
    deal_block,
    shoe_size,
    shuffle_block,
)
from houseedge.counting.kernels.evaluate import Workspace, workspace_for
from houseedge.counting.kernels.lanes import (
    BLOCK,
    WIDTH,
    blocks,
    broadcast,
    if_at_least,
    load,
    load_halves,
    multiply_add,
    store,
)
from houseedge.counting.kernels.layout import CountTables
from houseedge.counting.kernels.tiles import Tiles
from houseedge.wager.arrays import Array

MOMENTS = 9  # hands, bets, win; their squares; hands × bets, hands × win, bets × win
WORTH_A_BET = 1e-12  # a smaller advantage may be a fair bet and some rounding


class Scoring(NamedTuple):
    """How the hands are bet and scored.

    The second band starts at a true count of `lowest / per`, and each is `width / per` wide. The
    first and last are open. All three are whole, so a count on a boundary is placed exactly.
    """

    cuts: Array  # rising; the shoes are dealt to the first
    bands: int
    lowest: float
    width: float
    per: float
    trigger_band: int  # the counter bets in this band and above
    appraised: bool  # exact returns are found, and perfect play is scored
    dealt: bool  # a bet scores its result, not its return
    after_cut: int  # hands after the one in which the cut card comes out: 0 or 1
    running: bool  # the bands are of running counts


class _Sums(NamedTuple):
    bands: Array  # by hand and lane
    band_hands: Array  # by band and lane; the band after the last takes hands that are not played
    band_wins: Array
    hands: Array  # one row: each shoe's hands
    counter: Array  # by cut, moment and lane
    perfect: Array
    by_band: Array


def score(layout: CountTables, tiles: Tiles, scoring: Scoring, state: Array, shoes: int) -> Array:
    """Deal shoes. The moments, by line: the count at each cut, perfect play at each, the bands."""
    record, cuts = blank_record(layout.counts), len(scoring.cuts)
    moments = blocks(2 * cuts + scoring.bands, MOMENTS)
    bands = blocks(len(record.marks), dtype=np.int32)
    by_band = blocks(scoring.bands + 1, dtype=np.int32), blocks(scoring.bands + 1)
    lines = moments[:cuts], moments[cuts : 2 * cuts], moments[2 * cuts :]
    sums = _Sums(bands, *by_band, blocks(1), *lines)
    _play(layout, tiles, scoring, record, sums, workspace_for(tiles), state, shoes)
    totals: Array = moments.sum(axis=2)
    return totals


@Kernel
def _play(
    layout: CountTables,
    tiles: Tiles,
    scoring: Scoring,
    record: DealtShoes,
    sums: _Sums,
    workspace: Workspace,
    state: Array,
    shoes: int,
) -> None:
    cut, scores = scoring.cuts[0], record.nets if scoring.dealt else record.returns
    for first in range(0, shoes, BLOCK):
        shuffle_block(record, state)
        hands = deal_block(layout, record, shoes - first, cut, scoring.after_cut)
        if scoring.appraised:
            appraise_block(layout, tiles, record, workspace, hands, cut, scoring.after_cut)
            _score_cuts(scoring, record, record.returns, WORTH_A_BET, scores, sums, sums.perfect)
        _follow_count(scoring, record, sums.bands, hands)
        _score_cuts(scoring, record, sums.bands, scoring.trigger_band, scores, sums, sums.counter)
        _score_bands(scoring, sums, scores, hands)


@compiled
def _follow_count(scoring: Scoring, record: DealtShoes, bands: Array, hands: int) -> None:
    """Place each hand in its band of true counts."""
    size, zero, top = shoe_size(record), broadcast(0), broadcast(scoring.bands - 1)
    last, bottom = broadcast(size - scoring.cuts[0]), broadcast(scoring.lowest - scoring.width)
    for lane in range(0, BLOCK, WIDTH):
        # The cards burnt face down are out, but unseen.
        never_seen = load_halves(record.marks, 1, lane)[0] - broadcast(1)
        for hand in range(1, hands + 1):
            out, running = load_halves(record.marks, hand, lane)
            before = load_halves(record.marks, hand - scoring.after_cut, lane)[0]
            unseen = broadcast(52) if scoring.running else broadcast(size) - out + never_seen
            above = broadcast(52 * scoring.per) * running - bottom * unseen
            band = above / (broadcast(scoring.width) * unseen)
            band = if_at_least(band, top, top, if_at_least(band, zero, band, zero))
            store(bands, hand, lane, if_at_least(last, before, band, broadcast(scoring.bands)))


@compiled
def _score_cuts(
    scoring: Scoring,
    record: DealtShoes,
    signals: Array,
    threshold: float,
    scores: Array,
    sums: _Sums,
    lines: Array,
) -> None:
    """Bet each hand whose signal reaches the threshold.

    The cuts go from the shallowest to the deepest, so that what they share is summed once.
    """
    zero, one, after = broadcast(0), broadcast(1), scoring.after_cut
    for lane in range(0, BLOCK, WIDTH):
        shared, first = (zero, zero, zero), 1
        for n in range(len(scoring.cuts) - 1, -1, -1):
            last = shoe_size(record) - scoring.cuts[n]
            (hands, bets, win), hand = shared, first
            while record.spans[hand - after, 0] <= last:
                before = load_halves(record.marks, hand - after, lane)[0]
                played = if_at_least(broadcast(last), before, one, zero)
                bet = if_at_least(load(signals, hand, lane), broadcast(threshold), played, zero)
                hands, bets = hands + played, bets + bet
                win = multiply_add(bet, load(scores, hand, lane), win)
                if record.spans[hand - after, 1] <= last:
                    shared, first = (hands, bets, win), hand + 1
                hand += 1
            _add_shoes(lines[n], lane, hands, bets, win)
            store(sums.hands, 0, lane, hands)  # the deepest cut's stays, for the bands


@compiled
def _score_bands(scoring: Scoring, sums: _Sums, scores: Array, hands: int) -> None:
    for hand in range(1, hands + 1):
        for lane in range(BLOCK):
            band = np.uint32(sums.bands[hand, lane])
            sums.band_hands[band, lane] += 1
            sums.band_wins[band, lane] += scores[hand, lane]
    for lane in range(0, BLOCK, WIDTH):
        played = load(sums.hands, 0, lane)
        for n in range(scoring.bands):
            bets, win = load(sums.band_hands, n, lane), load(sums.band_wins, n, lane)
            _add_shoes(sums.by_band[n], lane, played, bets, win)
            store(sums.band_hands, n, lane, broadcast(0))
            store(sums.band_wins, n, lane, broadcast(0))


@compiled
def _add_shoes(line: Array, lane: int, hands: Any, bets: Any, win: Any) -> None:
    squares = hands * hands, bets * bets, win * win
    for n, term in enumerate((hands, bets, win, *squares, hands * bets, hands * win, bets * win)):
        store(line, n, lane, load(line, n, lane) + term)
