"""Half-built tables: the large prizes set from the top down, or the small from the bottom up.

A half is dropped for one of four reasons, each of which holds for every table that completes it:

1. The least and the most that the other prizes can gain, kept in order, both miss the range.
2. It passes the cap with the other prizes at their lowest.
3. Its bound is above the ceiling. The bound is its cost, plus the least that the other prizes and
   `closing` can add. That least is found with gains rounded down to buckets, so a table's true gain
   lies in an interval one bucket long for each prize. `closing` is concave, so it is lowest at an
   end of that interval. Rounding thus admits more tables, never fewer, and the bound is a true one.
4. There is no room for it. The lowest bound of these is the `cut`, which the search must clear.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from math import inf

import numpy as np
from numpy.typing import NDArray

from houseedge.paytables.counter import Floats
from houseedge.paytables.ranking import Ranking
from houseedge.paytables.space import Picks, Space

Indexes = NDArray[np.intp]

_CELLS = 1_500_000  # in the tables of bounds, over all rungs
_BATCH = 1 << 16


@dataclass(frozen=True, slots=True)
class Halves:
    """Half-built tables, one to a row, with the gain and the cost of the prizes set so far."""

    picks: Picks
    gain: Floats
    cost: Floats
    bound: Floats  # no table that starts this way scores less

    def __getitem__(self, which: Indexes | NDArray[np.bool_]) -> "Halves":
        return Halves(self.picks[which], self.gain[which], self.cost[which], self.bound[which])

    def __len__(self) -> int:
        return len(self.gain)


class Builder:
    """Sets one prize after another. Rungs are listed so that those still allowed come first."""

    def __init__(self, space: Space, ranking: Ranking, upward: bool, depth: int) -> None:
        self._space, self._upward, self._depth = space, upward, depth
        way = -1 if upward else 1
        self._gains = [gains[::way] for gains in space.gains[::way]]
        self._costs = [costs[::way] for costs in ranking.costs[::way]]
        links = [over[::-1] for over in space.over[::-1]] if upward else space.under
        self._allowed = [*links, np.ones(len(self._gains[-1]), dtype=np.intp)]
        self._buckets = min(max(_CELLS // sum(map(len, self._gains)), 16), 4096)
        self._look_ahead(ranking)

    def _look_ahead(self, ranking: Ranking) -> None:
        """From the last prize back: the least and most that the rest can gain, and the least that
        it can cost to end in range. The last is a knapsack over gains rounded down to buckets."""
        buckets, size = self._buckets, len(self._gains)
        low, high = self._space.window
        starts = (np.arange(buckets + 2) - 0.01) / buckets
        ends = starts + (size + 1.02) / buckets  # each prize may have lost a bucket in rounding
        closing = np.minimum(
            ranking.closing(np.maximum(starts, low)), ranking.closing(np.minimum(ends, high))
        )
        rest = np.full((2, buckets + 2), inf)
        rest[1] = np.where((ends >= low) & (starts <= high), closing, inf)
        least, most = np.array([inf, 0]), np.array([-inf, 0])
        self._ahead: dict[int, tuple[Floats, Floats, Floats]] = {}
        for i in reversed(range(size)):
            allowed, gains = self._allowed[i], self._gains[i]
            if i < self._depth:
                self._ahead[i] = least[allowed], most[allowed], rest
            least = np.minimum.accumulate([inf, *(gains + least[allowed])])
            most = np.maximum.accumulate([-inf, *(gains + most[allowed])])
            after, rest = rest, np.full((len(gains) + 1, buckets + 2), inf)
            for rung, shift in enumerate((gains * buckets).astype(int).tolist()):
                tail = after[allowed[rung], shift:]
                rest[rung + 1, : len(tail)] = tail + self._costs[i][rung]
                np.minimum(rest[rung], rest[rung + 1], out=rest[rung + 1])

    def build(
        self, width: int, ceiling: float, window: tuple[float, float], spend: Callable[[int], None]
    ) -> tuple[Halves, float]:
        """The `width` most promising halves, and the lowest bound of any that was left out."""
        halves = Halves(np.zeros((1, 0), np.int16), np.zeros(1), np.zeros(1), np.full(1, -inf))
        cut = inf
        for i in range(self._depth):
            counts = self._allowed[i - 1][halves.picks[:, -1]] if i else [len(self._gains[0])]
            batches = [_none(i + 1)]
            for parents, rungs in pairs(np.asarray(counts)):
                spend(len(parents))
                batches.append(self._extend(i, halves, parents, rungs, min(ceiling, cut), window))
                if sum(map(len, batches)) > 2 * width:
                    best, cut = _best(batches, width, cut)
                    batches = [best]
            halves, cut = _best(batches, width, cut)
        return Halves(self._as_listed(halves.picks), halves.gain, halves.cost, halves.bound), cut

    def _extend(
        self,
        i: int,
        halves: Halves,
        parents: Indexes,
        rungs: Indexes,
        ceiling: float,
        window: tuple[float, float],
    ) -> Halves:
        least, most, rest = self._ahead[i]
        gain = halves.gain[parents] + self._gains[i][rungs]
        fits = (gain + least[rungs] <= window[1]) & (gain + most[rungs] >= window[0])
        parents, rungs, gain = parents[fits], rungs[fits], gain[fits]
        cost = halves.cost[parents] + self._costs[i][rungs]
        bound = cost + rest[self._allowed[i][rungs], (gain * self._buckets).astype(np.intp)]
        fits = (bound <= ceiling) & (bound < inf)
        picks = np.column_stack([halves.picks[parents[fits]], rungs[fits].astype(np.int16)])
        grown = Halves(picks, gain[fits], cost[fits], bound[fits])
        if not self._space.draft.stacks:
            return grown
        first = len(self._gains) - i - 1 if self._upward else 0
        return grown[self._space.within_cap(self._as_listed(picks), first)]

    def _as_listed(self, picks: Picks) -> Picks:
        """Picks as the space lists them: the largest prize first, and its lowest rung 0."""
        if not self._upward:
            return picks
        tops = np.array([len(gains) - 1 for gains in self._gains[: picks.shape[1]]], np.int16)
        return (tops - picks)[:, ::-1]


def pairs(counts: Indexes) -> Iterator[tuple[Indexes, Indexes]]:
    """Each (i, j) with j < counts[i], a batch at a time.

    >>> [(i.tolist(), j.tolist()) for i, j in pairs(np.array([2, 0, 1]))]
    [([0, 0, 2], [0, 1, 0])]
    """
    ends, start = np.cumsum(counts, dtype=np.int64), 0
    while start < len(counts):
        done = ends[start] - counts[start]
        stop = max(start + 1, int(np.searchsorted(ends, done + _BATCH, side="right")))
        owners = np.repeat(np.arange(start, stop), counts[start:stop])
        yield (
            owners,
            np.arange(len(owners)) - (ends[owners] - counts[owners] - done).astype(np.intp),
        )
        start = stop


def _none(prizes: int) -> Halves:
    return Halves(np.zeros((0, prizes), np.int16), np.zeros(0), np.zeros(0), np.zeros(0))


def _best(batches: list[Halves], width: int, cut: float) -> tuple[Halves, float]:
    halves = Halves(
        np.concatenate([batch.picks for batch in batches]),
        np.concatenate([batch.gain for batch in batches]),
        np.concatenate([batch.cost for batch in batches]),
        np.concatenate([batch.bound for batch in batches]),
    )
    if len(halves) <= width:
        return halves, cut
    order = np.argpartition(halves.bound, width)
    return halves[order[:width]], min(cut, float(halves.bound[order[width]]))
