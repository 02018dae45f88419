"""The best tables in a space, found by meeting in the middle.

Each round builds the most promising halves from both ends and joins those whose gains add up to
the range. Once `limit` tables are in hand, the last sets a ceiling: a table that scores more ranks
after it (see `ranking`), and so after any that replaces it. A half's bound is at most the score of
any table made from it (see `halves`).

So a table that belongs in the answer can be missed only if one of its halves found no room. The
search ends when every such half has a bound above the ceiling, and the answer is then that of
trying every table. Otherwise the next round keeps more halves.
"""

from bisect import insort
from math import inf

import numpy as np

from houseedge.errors import LimitError
from houseedge.paytables.counter import Floats
from houseedge.paytables.draft import Pays
from houseedge.paytables.halves import Builder, Halves, pairs
from houseedge.paytables.ranking import Key, Ranking
from houseedge.paytables.space import Picks, Space
from houseedge.progress import Progress

MAX_TRIES = 400_000_000  # halves and pairs of halves
FIRST_WIDTH = 128

_MAX_PICKS = 40_000_000  # halves × prizes held at once
_EXACT_TRIES = 200  # a prize checked in fractions takes as long as this many tries in floats
_HEADS = 4096


class Tries:
    """Counts the work of one design, reports it, and stops it at the limit."""

    def __init__(self, progress: Progress) -> None:
        self._progress, self._made = progress, 0

    def spend(self, tries: int) -> None:
        """Count some tries, and refuse the search once they pass the limit."""
        self._made += tries
        if self._made > MAX_TRIES:
            raise _too_many()
        self._progress("Searching pay tables", self._made, None)


def _too_many() -> LimitError:
    return LimitError(
        f"a complete search would pass the limit of {MAX_TRIES:,} tries.",
        fix="Try another $edge or a larger $step, pin some prizes with $keep, or lower $limit.",
    )


class Search:
    """One search for the first `limit` tables of a ranking."""

    def __init__(self, space: Space, ranking: Ranking, limit: int, tries: Tries) -> None:
        self._space, self._ranking, self._limit, self._tries = space, ranking, limit, tries
        self._found: list[tuple[Key, Pays]] = []
        self._seen: set[bytes] = set()
        self._ceiling = inf
        self._split = _middle(space)

    def best(self) -> list[Pays]:
        """The tables, best first; fewer than the limit if no more are in range."""
        if self._space.is_empty:
            return []
        width, builders = FIRST_WIDTH, self._builders()
        while True:
            (heads, head_cut), (tails, tail_cut) = (
                builder.build(width, self._ceiling, self._window(), self._tries.spend)
                for builder in builders
            )
            self._join(heads, tails)
            cut = min(head_cut, tail_cut)
            if cut == inf or cut > self._ceiling:
                return [pays for _, pays in self._found]
            widest = _MAX_PICKS // len(self._space.rungs)
            if width >= widest:
                raise _too_many()
            width = min(width * 8, widest)
            if self._found and self._ranking.around:
                self._ranking = self._ranking.around(self._found[0][1])
                builders = self._builders()

    def _builders(self) -> list[Builder]:
        depths = self._split, len(self._space.rungs) - self._split
        return [
            Builder(self._space, self._ranking, upward, depth)
            for upward, depth in zip((False, True), depths, strict=True)
        ]

    def _window(self) -> tuple[float, float]:
        low, high = self._space.window
        reach = self._ceiling + 2 * self._space.rounding
        if self._ranking.slope > 0:
            return low, min(high, reach)
        return (max(low, -reach) if self._ranking.slope else low), high

    def _join(self, heads: Halves, tails: Halves) -> None:
        """Joins the two halves. The most promising heads go first, to lower the ceiling early."""
        space, split = self._space, self._split
        heads, tails = heads[np.argsort(heads.bound)], tails[np.argsort(tails.gain)]
        start, size = 0, 16
        while start < len(heads) and heads.bound[start] <= self._ceiling:
            if start < _HEADS:
                tails = tails[tails.bound <= self._ceiling]
            some = heads[start + np.argsort(-heads.gain[start : start + size])]
            start, size = start + size, min(2 * size, 16 * _HEADS)
            low, high = self._window()
            firsts = np.searchsorted(tails.gain, low - some.gain, side="left")
            lasts = np.searchsorted(tails.gain, high - some.gain, side="right")
            for head, offset in pairs(np.maximum(lasts - firsts, 0)):
                self._tries.spend(len(head))
                tail = firsts[head] + offset
                scores = some.cost[head] + tails.cost[tail]
                scores += self._ranking.closing(some.gain[head] + tails.gain[tail])
                fits = scores <= self._ceiling
                head, tail, scores = head[fits], tail[fits], scores[fits]
                if split < len(space.rungs):
                    fits = tails.picks[tail, 0] < space.under[split - 1][some.picks[head, -1]]
                    head, tail, scores = head[fits], tail[fits], scores[fits]
                self._judge(np.hstack([some.picks[head], tails.picks[tail]]), scores)

    def _judge(self, picks: Picks, scores: Floats) -> None:
        """Checks, in fractions, each table that the floats could not rule out."""
        space, ranking = self._space, self._ranking
        fits = space.may_hold(picks)
        picks = picks[fits]
        scores = ranking.floor(picks) if ranking.floor else scores[fits]
        for n in np.argsort(scores):
            if scores[n] > self._ceiling:
                return
            if (name := picks[n].tobytes()) in self._seen:
                continue
            self._seen.add(name)
            if ranking.floor and ranking.floor(picks[n : n + 1])[0] > self._ceiling:
                continue  # a floor may rise as tables are judged
            self._tries.spend(_EXACT_TRIES * len(space.rungs))
            if space.holds(pays := space.pays(picks[n])):
                insort(self._found, (ranking.key(pays), pays))
                del self._found[self._limit :]
                if len(self._found) == self._limit:
                    self._ceiling = ranking.ceiling(self._found[-1][1])


def _middle(space: Space) -> int:
    """How many prizes the upper half takes, so that the halves are about equally many."""
    sizes = np.cumsum([np.log(len(pays)) for pays in space.rungs])
    return 1 + int(np.argmin(np.maximum(sizes, sizes[-1] - sizes)))
