"""Runs the searches for the best pay tables, and for the nearest ones if none fits."""

from collections.abc import Callable
from fractions import Fraction
from math import inf

from houseedge.paytables.counter import PerfectPlay
from houseedge.paytables.criteria import Criteria
from houseedge.paytables.draft import Draft, Pays
from houseedge.paytables.ladder import Ladders
from houseedge.paytables.ranking import (
    Key,
    by_change,
    by_counter,
    by_payout,
    by_return,
    by_variance,
    is_coarse,
)
from houseedge.paytables.search import Search, Tries
from houseedge.paytables.space import Space


class Finder:
    """The searches of one design."""

    def __init__(self, draft: Draft, criteria: Criteria, tries: Tries) -> None:
        self._draft, self._criteria, self._tries = draft, criteria, tries
        self._ladders = Ladders(draft, criteria)

    def space(self, low: Fraction, high: Fraction) -> Space | None:
        """The tables that could pay from `low` to `high`, if there are any."""
        rungs = self._ladders.rungs(low, high)
        return Space(self._draft, rungs, low, high, self._criteria.max_pay) if rungs else None

    def best(self, space: Space) -> list[Pays]:
        """The first tables of the space, in the order asked for."""
        if self._criteria.sort == "top-prize":
            return self._by_top_prize(space)
        ranking = by_variance(space) if self._criteria.sort == "variance" else by_change(space)
        return Search(space, ranking, self._criteria.limit, self._tries).best()

    def best_against(self, space: Space, play: PerfectPlay) -> tuple[list[Pays], Pays | None]:
        """The best tables by a counter's win, and the least countable one if none will do.

        One search looks for any table that passes, and one for enough of them. If that finds
        fewer, it has them all.
        """
        criteria, near = self._criteria, self._draft.pays
        most = inf if criteria.max_counter is None else float(criteria.max_counter)
        if most < inf:
            first = Search(space, by_counter(space, play, most, inf, near), 1, self._tries).best()
            if first and play.units(first[0]) > most:
                return [], first[0]
        enough = 0.0 if criteria.sort == "counter" else most
        ranking = by_counter(space, play, enough, most, near)
        least = Search(space, ranking, criteria.limit, self._tries).best()
        if len(least) == criteria.limit and play.units(least[-1]) <= enough:
            return self.best(space.holding_counter(play, enough)), None
        passing = [pays for pays in least if play.units(pays) <= most]
        if criteria.sort != "counter":
            passing.sort(key=self._key(space))
        return passing, None

    def _key(self, space: Space) -> Callable[[Pays], Key]:
        change = by_change(space)
        if self._criteria.sort == "top-prize":
            return lambda pays: (-self._draft.top_prize(pays), *change.key(pays))
        return by_variance(space).key if self._criteria.sort == "variance" else change.key

    def _by_top_prize(self, space: Space) -> list[Pays]:
        """A table that is among the best is also among the best by its own largest result. So
        each result that could be the largest is searched in turn, unless it cannot catch up."""
        draft, limit = self._draft, self._criteria.limit
        highest = draft.wins([rungs[-1] for rungs in space.rungs])
        best: list[Pays] = []
        for payout in sorted(draft.payouts, key=lambda each: -each.at(highest)):
            if len(best) == limit and payout.at(highest) < draft.top_prize(best[-1]):
                break
            found = {*best, *Search(space, by_payout(space, payout), limit, self._tries).best()}
            best = sorted(found, key=self._key(space))[:limit]
        return best

    def nearest(self, end: Fraction, way: int) -> Pays | None:
        """The table that pays next more (`way` 1) or next less (-1) than `end`."""
        draft = self._draft
        least, most = draft.paid(self._ladders.lowest), draft.paid(self._ladders.highest)
        start, last = (max(end, least), most) if way > 0 else (min(end, most), least)
        reach = start / 4096
        while way * (last - start) >= 0:
            space = self.space(*sorted((start, start + way * reach)))
            if space and (found := Search(space, by_return(space, way), 1, self._tries).best()):
                paid = draft.paid(found[0])
                if is_coarse(space) and (ties := self.space(paid, paid)):
                    found = Search(ties, by_change(ties), 1, self._tries).best()
                return found[0]
            start, reach = start + way * reach, reach * 8
        return None
