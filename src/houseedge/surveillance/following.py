"""Whether a patron's bets follow a wager's edge from hand to hand, as a counter's do.

Each hand's cards move the edge up or down, and on average not at all. A counter bets more after
cards that moved it up. So each hand gets a weight: the bets over the next few hands, less half of
those over the last few. The statistic adds up the weights times the moves. Any weights that depend
on the bets alone make a valid test. These favor runs of large bets late in the shoe, where a
counter has his edge, over single bets, which may be cover.

A patron who ignores the cards may still follow the results, and results say a little about cards.
A Dragon 7 uses few eights and nines, so a move is compared only with those of hands that had the
same result. A Dragon 7 also suggests that the earlier moves were up, so each move has its
regression on the later results taken out. If the moves are then shuffled among like hands, the
statistic has a known mean, variance and skew. Its tail is that of a gamma distribution with those.
"""

from math import erfc, sqrt

import numpy as np

from houseedge.approximate import Estimate
from houseedge.bankroll.walks.distribution import Floats
from houseedge.wager.arrays import Array, group

_FADING = 0.88 ** np.arange(30)  # how much a bet counts, by its distance in hands
_RUN = np.ones(3)  # a bet counts by the square of the mean rank of so many hands around it
_PAST = 0.5  # more favors a counter with no cover, and less one with much
_CLIP = 3.0  # standard deviations; a few wild moves late in a shoe must not decide the test
_BAND = 26  # cards; the moves grow as a shoe runs down, so each half deck has its own scale
_LEAST_P = 1e-12  # no approximation can be trusted further out


class EdgeMoves:
    """How each hand of a log moved one wager's edge. The hands are in order of shoe and hand."""

    def __init__(
        self, returns: Floats, unseen: Array, shoes: Array, results: Array, surprises: Floats
    ) -> None:
        """A hand's `surprise` is its result less the mean, over the variance, for one unit bet."""
        self.shoes, known = shoes, np.r_[shoes[1:] == shoes[:-1], False]
        self._depths = known / np.sqrt(unseen)
        moves = np.r_[np.diff(returns), 0] * unseen * known
        bands = (unseen // _BAND).astype(np.intp)
        # Each band borrows a few hands' worth of the whole log's scale, in case it has few.
        overall = float(moves @ moves) / max(1, int(np.count_nonzero(known)))
        squares = (np.bincount(bands, moves**2) + 10 * overall) / (np.bincount(bands, known) + 10)
        scales, so_far = np.sqrt(squares[bands] + 1e-18), np.cumsum(surprises)
        later = so_far[np.searchsorted(shoes, shoes, "right") - 1] - so_far
        moves = (moves / scales).clip(-_CLIP, _CLIP) - later * scales / unseen
        self._kinds = kinds = group([np.where(known, results + 1, 0)])[0]
        self._sizes = sizes = np.bincount(kinds).astype(np.float64)
        self._moves = moves - (np.bincount(kinds, moves) / sizes)[kinds]
        squares, cubes = (np.bincount(kinds, self._moves**power) for power in (2, 3))
        self._variances = squares / (sizes - 1).clip(1)
        self._skews = cubes * sizes / ((sizes - 1) * (sizes - 2)).clip(1)

    def p_value(self, hands: Array, amounts: Floats) -> Estimate | None:
        """How often bets that ignore the cards follow the edge so well. None if they never vary.

        `hands` are all the hands of some shoes, and `amounts` is what was bet on each.
        """
        if not len(hands) or amounts.min() == amounts.max():
            return None
        ordered = np.sort(amounts)
        ranks = np.searchsorted(ordered, amounts) + np.searchsorted(ordered, amounts, "right")
        weights = (
            _weights((ranks - ranks.min()) / len(ranks), self.shoes[hands]) * self._depths[hands]
        )
        kinds, sizes = self._kinds[hands], self._sizes
        first, second, third = (np.bincount(kinds, weights**n, len(sizes)) for n in (1, 2, 3))
        variance = float((second - first**2 / sizes) @ self._variances)
        if variance < 1e-15:
            return None
        score = float(weights @ self._moves[hands]) / sqrt(variance)
        cubes = third - 3 * second * first / sizes + 2 * first**3 / sizes**2
        # A skew to the left would make the patron look worse, so it is not relied on.
        p = max(_upper_tail(score, max(0, float(cubes @ self._skews) / variance**1.5)), _LEAST_P)
        return Estimate(p, min(p, 1 - p) / 2)


def _weights(ranks: Floats, shoes: Array) -> Floats:
    """The shoes are laid out with gaps between them, so that none reaches into the next."""
    reach = len(_FADING)
    places = np.arange(len(ranks)) + reach * np.cumsum(np.r_[True, shoes[1:] != shoes[:-1]])
    values, is_hand = np.zeros((2, int(places[-1]) + reach + 1))
    values[places], is_hand[places] = ranks, 1
    near = np.convolve(values, _RUN, "same")[places] / np.convolve(is_hand, _RUN, "same")[places]
    runs = ranks * near**2
    values[places] = runs - runs.mean()

    def ahead(series: Floats) -> Floats:
        return np.asarray(np.correlate(series, _FADING)[places + 1])

    def behind(series: Floats) -> Floats:
        return np.asarray(np.convolve(series, _FADING)[places])

    return ahead(values) - _PAST * ahead(is_hand) * behind(values) / behind(is_hand)


def _upper_tail(score: float, skew: float) -> float:
    """The tail of a standardized gamma distribution, by Wilson and Hilferty's cube root.

    >>> round(_upper_tail(1.6449, 0), 3), round(_upper_tail(2, 2), 3)  # normal, and exponential
    (0.05, 0.048)
    """
    if skew > 1e-6:
        score = 6 / skew * (float(np.cbrt(1 + skew * score / 2)) - 1) + skew / 6
    return erfc(score / sqrt(2)) / 2
