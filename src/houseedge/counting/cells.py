"""A count without dealing: each depth and running count is a cell, whose figures are calculated.

A figure for a whole shoe is the sum over its cells, each weighted by the chance that a hand starts
at that depth. That takes the unseen cards there for a random part of the shoe. They are not quite:
cards that make long hands leave fewer places for a hand to start, by the share that they stretch
the mean hand. That is corrected to first order. The part of the stretch that the running count
shows tilts a cell's chance, and the rest moves its return by their covariance.
"""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property

import numpy as np

from houseedge.counting.exact.circuit import without_each
from houseedge.counting.exact.depths import Depths
from houseedge.counting.exact.polynomial import Polynomial
from houseedge.counting.exact.starts import Starts, starts
from houseedge.counting.ramp import reaches
from houseedge.counting.scope import Countable
from houseedge.counting.tags import starting_count
from houseedge.wager.arrays import Array


def whole_shoe(countable: Countable, cuts: Sequence[int]) -> Starts:
    """Every depth of the shoe at which a hand can start."""
    return starts(countable.dealing, countable.counts, cuts, countable.style.after_cut)


def one_depth(countable: Countable, depth: int) -> Starts:
    """The depths of a shoe in which just one hand is bet, with this many cards unseen."""
    return Starts(np.array([depth]), np.ones((1, 1)), np.zeros(len(countable.counts)))


class Cells:
    """The cells of one count. Its tables are by depth and running count."""

    def __init__(
        self, countable: Countable, tags: Sequence[int], starts: Starts, exact: bool = False
    ) -> None:
        counts, self.starts = countable.counts, starts
        self._counts, self._tags = counts, np.array(tags, np.int64)
        self._depths = Depths(counts, tags, starts.depths.tolist(), exact, countable.progress)
        self._seen = int(self._tags @ counts) - self._depths.sums
        self.running = self._seen + (starting_count(tags, counts, countable.shoe.decks) or 0)
        self.unseen = starts.depths[:, None]
        self.divisor = countable.style.divisor(self.unseen)
        self.chances = self._depths.chances()

    def between(self, true_counts: Sequence[Fraction]) -> list[Array]:
        """The cells below the first of these true counts, and those from each up to the next."""
        none = np.zeros(self.running.shape, np.int64)
        place = sum((reaches(each, self.running, self.divisor) for each in true_counts), none)
        return [place == n for n in range(len(true_counts) + 1)]

    def means(self, polynomial: Polynomial) -> Array:
        """Each cell's chance, times the polynomial's mean in it."""
        return self._depths.means(polynomial, self.chances)

    def with_corrections(self, polynomial: Polynomial | None = None) -> Array:
        """The corrected means, or with no polynomial the chances; and the corrections alone."""
        means = self.chances if polynomial is None else self.means(polynomial)
        corrections = -self._tilts * means
        if polynomial is not None:
            full, *others = without_each(polynomial, self._counts)
            effects = np.array([0 if x is None else x - (full or 0) for x in others], np.float64)
            hidden = self._covariance(self.starts.stretches - self._slope * self._tags, effects)
            corrections -= hidden * self.chances * self._is_later
        return np.array([means + corrections, corrections])

    @cached_property
    def _slope(self) -> float:
        """The regression slope of a card's stretch on its tag."""
        spread = self._covariance(self._tags, self._tags)
        return self._covariance(self.starts.stretches, self._tags) / spread if spread else 0

    @cached_property
    def _tilts(self) -> Array:
        cards = np.maximum(1, sum(self._counts) - self.unseen)
        above = self._seen / cards - np.average(self._tags, weights=self._counts)
        tilts: Array = self._slope * above * self._is_later
        return tilts

    @property
    def _is_later(self) -> Array:
        """Whether a hand comes after the first, which is dealt whatever the cards."""
        later: Array = self.unseen < self.unseen.max()
        return later

    def _covariance(self, first: Array, second: Array) -> float:
        return float(np.cov(first, second, ddof=0, fweights=self._counts)[0, 1])
