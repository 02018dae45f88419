"""The tables to search, with floats that stand in for them.

Floats only rule tables out, and always with room for their rounding. Fractions rule them in.

A table in range has a gain of at most 1. That is a sum of one share for each of n prizes, none of
them negative, so its float is off by less than 2n × 2^-53. The window is wider than that at each
end. A share above 2 is stored as 2, which is out of range all the same.
"""

from bisect import bisect_left, bisect_right
from copy import copy
from fractions import Fraction
from itertools import pairwise
from math import gcd, lcm

import numpy as np
from numpy.typing import NDArray

from houseedge.paytables.counter import Floats, PerfectPlay
from houseedge.paytables.draft import Draft, Pays
from houseedge.paytables.ladder import Rungs

Picks = NDArray[np.int16]  # a row for each table, and in it the rung of each prize


class Space:
    """The pay tables to search.

    A table's gain is what it pays above the lowest rungs, as a share of `span`, from 0 to 1.
    """

    def __init__(
        self, draft: Draft, rungs: Rungs, low: Fraction, high: Fraction, cap: Fraction | None
    ) -> None:
        self.draft, self.rungs, self._cap = draft, rungs, cap
        self.least = draft.paid([pays[0] for pays in rungs])
        self._counter: tuple[PerfectPlay, float] | None = None
        wins = [draft.wins(pays) for pays in rungs]
        rises = [[win - each[0] for win in each] for each in wins]
        parts = lcm(*(rise.denominator for each in rises for rise in each))
        whole = [[int(rise * parts) for rise in each] for each in rises]
        weighted = list(zip(draft.weights, whole, strict=True))

        # Tables differ by multiples of a grain, so the ends of the range move in to meet it.
        grain = gcd(*(weight * gcd(*each) for weight, each in weighted)) or 1
        most = sum(weight * each[-1] for weight, each in weighted)
        bottom = max(0, -((self.least - low) * parts // grain) * grain)
        top = min(most, (high - self.least) * parts // grain * grain)
        self.is_empty = bottom > top
        span = max(top, grain)
        self.low, self.high = low, high
        self.span, self.grain = Fraction(span, parts), grain / span
        self.rounding = (len(rungs) + 4) * 2.0**-51
        self.window = min(bottom, span) / span - self.rounding, max(top, 0) / span + self.rounding
        self.gains = [
            np.array([min(weight * rise, 2 * span) / span for rise in each])
            for weight, each in weighted
        ]
        self.values = [np.array(pays, dtype=float) for pays in rungs]
        self.wins = [np.array(each, dtype=float) for each in wins]

        # For each rung, how many rungs of the next prize down, or up, keep the order.
        self.under = [np.array([bisect_left(b, x) for x in a]) for a, b in pairwise(rungs)]
        self.over = [np.array([len(a) - bisect_right(a, x) for x in b]) for a, b in pairwise(rungs)]
        stacks = np.array(
            [[stack[i] for i in range(len(rungs))] for stack in draft.stacks if cap], dtype=float
        ).reshape(-1, len(rungs))
        self._loose_cap = float(cap or 0) * (1 + self.rounding)
        self._stacks = stacks[stacks @ [pays[-1] for pays in self.values] > float(cap or 0) * 0.99]

    def holding_counter(self, play: PerfectPlay, most: float) -> "Space":
        """This space, narrowed to the tables from which perfect play wins at most this."""
        space = copy(self)
        space._counter = play, most
        return space

    def pays(self, picks: Picks) -> Pays:
        """The exact pays of one table's picks."""
        return tuple(pays[pick] for pays, pick in zip(self.rungs, picks.tolist(), strict=True))

    def holds(self, pays: Pays) -> bool:
        """Whether a table is in range and within the limits, exactly."""
        return (
            self.low <= self.draft.paid(pays) <= self.high
            and (self._cap is None or self.draft.exposure(pays) <= self._cap)
            and (self._counter is None or self._counter[0].is_within(pays, self._counter[1]))
        )

    def may_hold(self, picks: Picks) -> NDArray[np.bool_]:
        """Whether each whole table may be within the limits.

        It is false only if one is surely passed.
        """
        fits = self.within_cap(picks)
        if self._counter:
            play, most = self._counter
            fits &= play.least(self.matrix(picks)) <= most
        return fits

    def gain(self, pays: Pays) -> float:
        """A table's gain, as a float."""
        return float((self.draft.paid(pays) - self.least) / self.span)

    def matrix(self, picks: Picks, first: int = 0) -> Floats:
        """Wins as floats. The picks start at prize `first`; the others are at their lowest."""
        pays = np.tile([wins[0] for wins in self.wins], (len(picks), 1))
        for i, column in enumerate(picks.T, first):
            pays[:, i] = self.wins[i][column]
        return pays

    def within_cap(self, picks: Picks, first: int = 0) -> NDArray[np.bool_]:
        """Whether each table may be within the cap.

        It is false only where the cap is surely passed, even with the unset prizes at their lowest.
        """
        fits = np.ones(len(picks), dtype=bool)
        if len(self._stacks):
            pays = self.matrix(picks, first)
            for stack in self._stacks:
                fits &= pays @ stack <= self._loose_cap
        return fits
