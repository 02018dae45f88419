"""A given number of flat bets, followed over only the positions that occur, exactly or in floats.

The work does not depend on how far apart the positions are, so this suits short sessions with very
fine pays. In floating point the error is bounded as in `dense`.
"""

from collections import defaultdict
from collections.abc import Collection
from fractions import Fraction
from math import comb, inf, log, prod, sqrt
from typing import Any

import numpy as np

from houseedge.approximate import ROUNDING, Estimate, Figure, bounded_chance
from houseedge.bankroll.walks.distribution import Distribution
from houseedge.bankroll.walks.walk import NEGLIGIBLE, Walk
from houseedge.bankroll.walks.work import WorkMeter, over_bets
from houseedge.figures import Exact

_ENTRY = 400  # the work of one entry in a dictionary


def work(walk: Walk, bets: int, exact: bool) -> float:
    """An estimate of the work that `ending` would take."""
    kinds, bits = len(walk.steps), walk.denominator.bit_length()

    def one_bet(n: int) -> float:
        width = walk.width(n, whole=exact)
        mixes = comb(n + kinds - 1, n) if exact else _likely_mixes(walk, n)
        states = min(mixes, width / walk.stride + 1) if width >= 0 else 0
        length = 1 + n * bits * (1 + bits / 60) / 2500 if exact else 1
        return (states + 2) * kinds * _ENTRY * length

    return over_bets(one_bet, bets)


def _likely_mixes(walk: Walk, bets: int) -> int:
    """About how many ways the bets can be shared among the steps, without negligible ones."""
    means = [max(bets * float(chance), 1e-300) for chance in sorted(walk.chances)[:-1]]
    counts = (min(bets, int(20 * sqrt(m) + 55 / max(3, 3 - log(m)))) + 1 for m in means)
    return min(prod(counts), comb(bets + len(means), len(means)))


def ending(
    walk: Walk, bets: int, marks: Collection[int], meter: WorkMeter, exact: bool
) -> Distribution:
    """Where the walk is after at most `bets`, and the chance to be ahead at each mark.

    Exact weights are out of the walk's denominator to the power of `bets`.
    """
    scale = walk.denominator if exact else 1
    total = rest = scale**bets
    weights: list[Any] = [int(p * scale) if exact else float(p) for p in walk.chances]
    moves = list(zip(walk.steps, weights, strict=True))
    floor = -inf if walk.floor is None else walk.floor
    goal = inf if walk.goal is None else walk.goal
    live: dict[int, Any] = {0: 1}
    ended: dict[int, Any] = defaultdict(int)
    played, won, dropped, ahead, widest, made = 0, 0, NEGLIGIBLE, {}, 0, 0
    while live and made < bets:
        meter.spend((len(live) + 2) * len(moves) * _ENTRY, made, bets)
        played += rest * sum(live.values())
        moved: dict[int, Any] = defaultdict(int)
        for step, chance in moves:
            for position, weight in live.items():
                moved[position + step] += weight * chance
        live, rest, made, widest = {}, rest // scale, made + 1, max(widest, len(moved))
        reached = 0
        for position, weight in moved.items():
            if not floor <= position < goal:
                ended[position] += weight * rest
                reached += weight if position > 0 else 0
            elif exact or weight > NEGLIGIBLE:
                live[position] = weight
            else:
                dropped += weight
        won += reached * rest
        if made in marks:
            ahead[made] = won + rest * sum(w for position, w in live.items() if position > 0)
    ended |= live
    relative = ((len(moves) + 3) * made + widest + 4) * ROUNDING
    missing = 2 * dropped

    def chance_of(weight: Any) -> Figure:
        if exact:
            return Exact(Fraction(weight, total))
        return bounded_chance(weight, relative, missing)

    positions = sorted(ended)
    return Distribution(
        np.array(positions, dtype=object),
        np.array([ended[position] for position in positions], dtype=object if exact else float),
        chance_of(played) if exact else Estimate(played, played * relative + missing * bets),
        {mark: chance_of(ahead.get(mark, won)) for mark in marks},
        total if exact else None,
        relative,
        missing,
    )
