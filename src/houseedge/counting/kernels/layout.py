"""A wager and a count as look-up tables, for a game that deals two pairs and up to two more cards.

Openings (the first four cards) that end alike whatever follows share one row, so the tables stay
small: Dragon 7's million hands fit in under a hundred rows.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from houseedge.cards.dealing import Dealing
from houseedge.counting.exact.kinds import first_cards, value_kinds
from houseedge.counting.exact.payoffs import Payoffs
from houseedge.memory import remembered
from houseedge.wager.arrays import Array, group


class CountTables(NamedTuple):
    """A wager and a count as look-up tables. A pair of cards is `first * kinds + second`.

    A mark is the running count times 2^32 plus the cards out, so one addition moves both.
    """

    counts: Array  # the full shoe, by kind
    burns: Array  # by the card turned up: the mark after the burn
    pair_marks: Array  # by pair: what it adds to the mark
    openings: Array  # by Player's pair and Banker's; add the last pair to get an ending
    ending_marks: Array  # by ending: what its third cards add to the mark
    nets: Array  # by ending


def layout(
    dealing: Dealing,
    payoffs: Payoffs,
    nets: Array,
    counts: Sequence[int],
    tags: Sequence[int],
    start: int,
) -> CountTables:
    """The tables for a shoe whose running count is `start` before the burn."""
    assert dealing.burns is not None
    kinds = len(counts)
    rows, results, draws = _endings(dealing, payoffs, kinds)
    marks = (np.array(tags, np.int64) << 32) + 1
    first, second = np.repeat(marks, kinds), np.tile(marks, kinds)
    return CountTables(
        np.array(counts, np.int64),
        (start << 32) + marks + dealing.burns[value_kinds(first_cards(kinds))],
        first + second,
        (rows * kinds**2).astype(np.uint32),
        (first * (draws > 0) + second * (draws > 1)).ravel(),
        nets[results.ravel()],
    )


@remembered
def _endings(dealing: Dealing, payoffs: Payoffs, kinds: int) -> tuple[Array, Array, Array]:
    """Each opening's row; and by row and last pair, the result and the cards drawn."""
    cards = np.ix_(*[first_cards(kinds)] * 6)
    lengths = dealing.lengths[tuple(map(value_kinds, cards[: dealing.lengths.ndim]))]
    endings = payoffs.results(cards) * 3 + (lengths - 4).astype(np.int32)
    endings = np.broadcast_to(endings, [kinds] * 6).reshape(-1, kinds**2)
    known: dict[bytes, int] = {}
    rows = np.array([known.setdefault(ending.tobytes(), len(known)) for ending in endings])
    distinct = endings[group([rows])[1]]
    return rows.reshape(kinds**2, -1), distinct // 3, distinct % 3
