"""Flat bets with few results and no barrier, by how often each result comes.

The count of the rarest step is binomial. Given that, so is the count of the next among the bets
that are left, and so on. Listing these counts does not depend on the sizes of the steps, so it
serves odd amounts, whose results are too finely spaced for any other method.
"""

from fractions import Fraction
from math import ceil, fsum, lgamma, log, log1p, sqrt

import numpy as np

from houseedge.approximate import ROUNDING
from houseedge.bankroll.walks.distribution import Distribution
from houseedge.bankroll.walks.walk import Walk

MAX_BETS = 20_000
_MAX_CELLS = 1_000_000
_DROPPED = 1e-18  # a smaller chance is left out


def multinomial(walk: Walk, bets: int) -> Distribution | None:
    """Where a free walk is after `bets`, or None if there are too many counts to list.

    >>> coin = Walk((-1, 1), (Fraction(1, 2), Fraction(1, 2)), Fraction(1))
    >>> round(multinomial(coin, 4).chance(1, None), 9)
    0.3125
    """
    if bets > MAX_BETS or bets * max(-walk.steps[0], walk.steps[-1]) >= 2**62:
        return None
    *rarer, (_, commonest) = sorted(zip(walk.chances, walk.steps, strict=True))
    factorials = np.array([lgamma(n + 1) for n in range(bets + 1)])  # their logarithms
    left, positions = np.full(1, bets, np.intp), np.zeros(1, np.int64)
    chances, rest = np.ones(1), Fraction(1)
    for chance, step in rarer:
        mean, share = float(bets * chance), float(chance / rest)
        reach = 9 * sqrt(mean) + 15
        counts = np.arange(max(0, ceil(mean - reach)), min(bets, ceil(mean + reach)) + 1)
        if len(counts) * len(left) > _MAX_CELLS or not share:
            return None
        rows, columns = np.nonzero(left[:, None] >= counts)
        count, others = counts[columns], left[rows] - counts[columns]
        ways = factorials[left[rows]] - factorials[count] - factorials[others]
        chances = chances[rows] * np.exp(ways + count * log(share) + others * log1p(-share))
        kept = chances > _DROPPED
        positions = (positions[rows] + count.astype(np.int64) * step)[kept]
        left, chances, rest = others[kept], chances[kept], rest - chance
    positions += left.astype(np.int64) * commonest
    order = np.argsort(positions)
    # A logarithm is rounded by a share of its size, which becomes a share of the chance.
    relative = len(walk.steps) * (20 * factorials[-1] + 500) * ROUNDING
    missing = abs(1 - fsum(chances.tolist())) + 2 * relative
    return Distribution(
        positions[order], chances[order], Fraction(bets), {}, None, relative, missing
    )
