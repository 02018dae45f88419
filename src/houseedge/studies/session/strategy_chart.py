"""The results of sessions: one strategy's as bars, and any number as lines on one chart."""

from collections.abc import Sequence
from math import ceil

import numpy as np

from houseedge.display.charts import Chart, Column, Line, Plot, tone
from houseedge.strategies.sessions.session import StrategySession
from houseedge.wager.arrays import Array

_UNSEEN = 1e-3  # of the chance, at each end
_BARS, _STEPS = 60, 300


def charts(risks: Sequence[StrategySession]) -> list[Chart]:
    """For each result, the chance to do at least as well; for one strategy, its bars too."""
    lines = [Line(risk.setup.strategy.name, "total", _or_better(risk)) for risk in risks]
    curves = Plot("The chance of this result or better", "Won or lost", lines, in_percent=True)
    return [curves] if len(risks) > 1 else [_bars(risks[0]), curves]


def _seen(risk: StrategySession) -> tuple[Array, Array, Array]:
    """Without the far tails: each position, its chance, and that of it or a higher one."""
    chances = risk.ends.results.as_floats()
    better = np.cumsum(chances[::-1])[::-1]
    kept = (better >= _UNSEEN) & (better - chances <= 1 - _UNSEEN)
    return risk.ends.results.positions[kept].astype(float), chances[kept], better[kept]


def _or_better(risk: StrategySession) -> list[tuple[float, float]]:
    """A stair, which drops just past each result. Of many drops, the small ones are joined."""
    positions, chances, better = _seen(risk)
    shown = chances >= 1 / _STEPS
    shown[:: ceil(len(shown) / _STEPS)] = shown[-1] = True
    drops = zip(
        positions[shown] * float(risk.ends.unit), better[shown], chances[shown], strict=True
    )
    return [(float(x), float(y)) for x, top, drop in drops for y in (top, top - drop)]


def _bars(risk: StrategySession) -> Plot:
    (positions, chances, _), unit = _seen(risk), float(risk.ends.unit)
    # A bar holds a whole number of units, and none holds both a win and a loss.
    width = ceil((positions[-1] - positions[0] + 1) / _BARS)
    bars, members = np.unique((positions - 1) // width, return_inverse=True)
    middles = (bars * width + (width + 1) / 2) * unit
    columns = [
        Column(middle, 0.85 * width * unit, height, tone(middle))
        for middle, height in zip(
            middles.tolist(), np.bincount(members, chances).tolist(), strict=True
        )
    ]
    return Plot("The result at the end", "Won or lost", columns=columns, in_percent=True)
