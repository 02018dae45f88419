"""A session's results, gathered into bars for a chart."""

from dataclasses import dataclass
from math import gcd
from typing import Literal

import numpy as np

from houseedge.bankroll.walks.distribution import Ending
from houseedge.bankroll.walks.walk import Walk, divide_up

_BARS = 80
_UNSEEN = 1e-4  # of the chance, at each end


@dataclass(frozen=True, slots=True)
class ResultBar:
    """The chance of ending with a result in one range."""

    kind: Literal["ruin", "played", "goal"]
    low: float  # the results that it holds, in money, both ends included
    high: float
    chance: float


def bars(walk: Walk, ending: Ending) -> tuple[ResultBar, ...]:
    """One bar for ruin, one for the goal, and bars of equal width between, less the far tails."""
    chances, unit = ending.as_floats(), float(walk.unit)
    found = []
    if walk.floor is not None:
        found += _one("ruin", ending, ending.span(None, walk.floor), unit)
    played = ending.span(walk.floor, walk.goal)
    below = np.cumsum(chances[played])
    if len(below) and below[-1] > _UNSEEN:
        start, stop = np.searchsorted(below, np.array([_UNSEEN, 1 - _UNSEEN]) * below[-1])
        positions = ending.positions[played][start : stop + 1]
        offsets = positions - positions[0]
        # A bar holds a whole number of the results that can occur, or the chart would flicker.
        grain = gcd(*np.unique(np.diff(positions)).tolist()) or 1
        width = divide_up(int(offsets[-1]) // grain + 1, _BARS) * grain
        sums = np.bincount((offsets // width).astype(int), chances[played][start : stop + 1])
        for n in np.flatnonzero(sums).tolist():
            low = int(positions[0]) + n * width
            found.append(
                ResultBar("played", low * unit, (low + width - grain) * unit, float(sums[n]))
            )
    if walk.goal is not None:
        found += _one("goal", ending, ending.span(walk.goal, None), unit)
    return tuple(found)


def _one(
    kind: Literal["ruin", "goal"], ending: Ending, span: slice, unit: float
) -> list[ResultBar]:
    positions, chance = ending.positions[span], float(ending.as_floats()[span].sum())
    if not len(positions):
        return []
    return [ResultBar(kind, int(positions[0]) * unit, int(positions[-1]) * unit, chance)]
