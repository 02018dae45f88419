"""A jackpot's meter, run from award to award as a table's controller would run it."""

from collections.abc import Mapping
from fractions import Fraction
from math import log1p, sqrt
from typing import NamedTuple

import numpy as np

from houseedge.wager.sale import Meter

_RESETS, _FEWEST_RESETS = 20_000, 2_000  # awards of the whole meter, to expect in a run
_MOST_AWARDS = 500_000
_BATCHES = 100


class MeterRun(NamedTuple):
    """What a meter held when awards were made from it."""

    awards: int
    mean: float
    standard_error: float  # from batches that each hold many resets


def run_meter(
    meter: Meter, staked: Fraction, shares: Mapping[Fraction, Fraction], seed: int
) -> MeterRun | None:
    """`shares` has each award's chance on one result, on which so much money is `staked`.

    There is no run if the meter's terms are not known, or if it is too seldom emptied.
    """
    chance = sum(shares.values())
    if meter.seed is None or meter.contribution is None or not shares.get(Fraction(1)):
        return None
    emptying = shares[Fraction(1)] / chance
    awards = min(_MOST_AWARDS, int(_RESETS / emptying)) // _BATCHES * _BATCHES
    if awards * emptying < _FEWEST_RESETS or chance < 1e-100:
        return None
    random = np.random.default_rng(seed)
    rate = -log1p(-float(chance)) if float(chance) < 1 else np.inf
    waits = 1 + np.floor(random.exponential(size=awards) / rate)  # results up to the next award
    won = random.choice(
        [*map(float, shares)], awards, p=[float(p / chance) for p in shares.values()]
    )
    start, to_meter, to_reserve = (
        float(each)
        for each in (meter.seed, staked * meter.contribution, staked * (meter.reserve or 0))
    )
    amount, reserve, held = start, 0.0, []
    for wait, share in zip(waits.tolist(), won.tolist(), strict=True):
        amount, reserve = amount + wait * to_meter, reserve + wait * to_reserve
        held.append(amount)
        amount, reserve = (start + reserve, 0) if share == 1 else (amount * (1 - share), reserve)
    means = np.reshape(held, (_BATCHES, -1)).mean(axis=1)
    return MeterRun(awards, float(means.mean()), float(means.std(ddof=1)) / sqrt(_BATCHES))
