"""The orders that tables are ranked in: each an exact key, and floats that bound it from below.

The search relies on one thing: if table A ranks before table B, then A's score in floats is at most
`ceiling(B)`. So every cost is rounded down by `_SLACK`, and every ceiling up. A table that scores
above the ceiling of the last one kept can then be dropped unseen. Ties are left to the exact key.
Only `by_return` and `by_counter` drop ties too, where their caller goes on to search among them.
"""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from math import inf, lcm, log, sqrt

import numpy as np

from houseedge.paytables.counter import SLACK, Floats, PerfectPlay
from houseedge.paytables.draft import Payout, Pays
from houseedge.paytables.space import Picks, Space

_SLACK = 1e-13  # relative; well above the rounding of a sum over 200 prizes

Key = tuple[Fraction, ...]


@dataclass(frozen=True, slots=True)
class Ranking:
    """An order of pay tables.

    A table's score is at least the sum of its rungs' `costs`, plus `closing` of its gain.
    """

    key: Callable[[Pays], Key]
    ceiling: Callable[[Pays], float]  # no table that scores more can rank before this one
    costs: list[Floats]
    closing: Callable[[Floats], Floats] = np.zeros_like  # concave
    floor: Callable[[Picks], Floats] | None = None  # a closer bound, for whole tables
    around: Callable[[Pays], "Ranking"] | None = None  # costs that fit better near a table
    slope: int = 0  # if the score is the gain times this, a ceiling narrows the range


def by_change(space: Space) -> Ranking:
    """The least change from the draft first. Its logarithm is a sum over the prizes."""
    draft = space.draft
    costs = [
        np.abs(np.log(values / float(pay))) * (1 - _SLACK) - _SLACK
        for values, pay in zip(space.values, draft.pays, strict=True)
    ]

    def key(pays: Pays) -> Key:
        return draft.change(pays), abs(2 * draft.paid(pays) - space.low - space.high), *pays

    def ceiling(pays: Pays) -> float:
        top, bottom = draft.change(pays).as_integer_ratio()
        return log(top) * (1 + _SLACK) - log(bottom) * (1 - _SLACK)

    return Ranking(key, ceiling, costs)


def by_payout(space: Space, payout: Payout) -> Ranking:
    """What one result pays, most first, and then the least change.

    Its least possible fall costs a `stair`, more than any change, so the sum orders by both.
    """
    change = by_change(space)
    stair = 1 + sum(float(costs.max()) for costs in change.costs)
    falls = [
        [share * (wins[-1] - win) for win in wins]
        for share, wins in zip(payout.shares, map(space.draft.wins, space.rungs), strict=True)
    ]
    if sum(map(any, falls)) == 1:  # only their order matters, and small numbers round less
        ranks = sorted({fall for each in falls for fall in each})
        steps = [[bisect_left(ranks, fall) for fall in each] for each in falls]
    else:
        parts = lcm(*(fall.denominator for each in falls for fall in each))
        steps = [[int(fall * parts) for fall in each] for each in falls]
    downs = [stair * np.array(each, dtype=float) for each in steps]

    def ceiling(pays: Pays) -> float:
        picks = map(bisect_left, space.rungs, pays)
        down = sum(float(each[pick]) for each, pick in zip(downs, picks, strict=True))
        return (down + change.ceiling(pays)) * (1 + _SLACK)

    return Ranking(
        key=lambda pays: (-payout.at(space.draft.wins(pays)), *change.key(pays)),
        ceiling=ceiling,
        costs=[costs + down for costs, down in zip(change.costs, downs, strict=True)],
    )


def by_variance(space: Space, near: Pays | None = None) -> Ranking:
    """Ranks by the least variance.

    Where prizes are won together, the mean square x'Qx has cross terms, and is no plain sum.

    With d = x - near, it is at least its tangent at `near` plus a × Σ Q[i,i] d[i]², where a is the
    lowest eigenvalue of Q scaled to a unit diagonal. With no cross terms a is 1, and that is exact.
    """
    draft, size, change = space.draft, len(space.rungs), by_change(space)
    square, linear = draft.square / draft.scale, np.array([w / draft.scale for w in draft.linear])
    cross, scaled = np.zeros((size, size)), np.eye(size)
    for (i, j), weight in draft.cross.items():
        cross[i, j] = weight / draft.scale
        scaled[i, j] = sqrt(weight**2 / (draft.cross[i, i] * draft.cross[j, j]))
    crossed = len(draft.cross) > size
    bend = max(0.0, float(np.linalg.eigvalsh(scaled)[0]) - 1e-9) if crossed else 1.0
    centre = np.array(draft.wins(near or [pays[0] for pays in space.rungs]), dtype=float)

    def mean_square(pays: Floats) -> Floats:
        curved = ((pays @ cross) * pays).sum(axis=-1)
        magnitude = square + pays @ np.abs(linear) + curved
        return np.asarray(square + pays @ linear + curved - _SLACK * magnitude)

    costs, pull = [], 2 * cross @ centre
    for i, values in enumerate(space.wins):
        move = values - centre[i]
        curved = bend * cross[i, i] * move**2
        rounding = _SLACK * ((abs(linear[i]) + pull[i]) * (values + centre[i]) + curved)
        costs.append((linear[i] + pull[i]) * move + curved - rounding)
    costs[0] += mean_square(centre)
    start, span = float((draft.base + space.least) / draft.scale), float(space.span / draft.scale)

    def closing(gains: Floats) -> Floats:
        return -((start + span * gains) ** 2) - 4 * _SLACK * (abs(start) + span) ** 2

    def floor(picks: Picks) -> Floats:
        gains = np.sum([g[column] for g, column in zip(space.gains, picks.T, strict=True)], axis=0)
        return mean_square(space.matrix(picks)) + closing(gains)

    def ceiling(pays: Pays) -> float:
        top, bottom = draft.scaled_variance(pays).as_integer_ratio()
        return top / (bottom * draft.scale**2) * (1 + _SLACK) + 1e-300

    return Ranking(
        key=lambda pays: (draft.scaled_variance(pays), *change.key(pays)),
        ceiling=ceiling,
        costs=costs,
        closing=closing,
        floor=floor if crossed else None,
        around=(lambda pays: by_variance(space, pays)) if crossed else None,
    )


def by_counter(space: Space, play: PerfectPlay, enough: float, most: float, near: Pays) -> Ranking:
    """What perfect play wins, least first; it settles for any tables that hold that to `enough`.

    Above `most` the order is not kept. The costs are the plane that touches the win at `near`.
    """
    *slopes, constant = play.plane(near).tolist()
    costs = [slope * wins * (1 - SLACK) for slope, wins in zip(slopes, space.wins, strict=True)]
    costs[0] += constant - SLACK * (1 + abs(constant))
    change = by_change(space)
    return Ranking(
        key=lambda pays: (Fraction(play.units(pays)), *change.key(pays)),
        ceiling=lambda pays: -inf if play.units(pays) <= enough else min(play.units(pays), most),
        costs=costs,
        floor=lambda picks: play.least(space.matrix(picks)),
        around=lambda pays: by_counter(space, play, enough, most, pays),
    )


def by_return(space: Space, slope: int) -> Ranking:
    """What pays least (`slope` 1) or most (-1). Where ties are common, it settles for any one."""
    draft = space.draft
    margin = -space.grain / 2 if is_coarse(space) else space.rounding
    return Ranking(
        key=lambda pays: (slope * draft.paid(pays), draft.change(pays), *pays),
        ceiling=lambda pays: slope * space.gain(pays) + margin,
        costs=[np.zeros_like(values) for values in space.values],
        closing=lambda gains: slope * gains - space.rounding,
        slope=slope,
    )


def is_coarse(space: Space) -> bool:
    """Whether floats tell any two different returns apart."""
    return space.grain > 8 * space.rounding
