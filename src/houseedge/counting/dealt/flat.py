"""One unit on one wager that reads no suit: the case that the tuned kernels deal."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial

import numpy as np

from houseedge.cards.card import Detail
from houseedge.counting.attack import Attack
from houseedge.counting.bands import Bands
from houseedge.counting.dealt.chunks import Scorer
from houseedge.counting.kernels.layout import layout
from houseedge.counting.kernels.scorer import Scoring, score
from houseedge.counting.kernels.tiles import tiles
from houseedge.counting.limits import WORTH_A_BET
from houseedge.wager.arrays import Array

# `kernels.scorer.MOMENTS` as products of 1, hands, bets, units staked and win. It has no results.
_SHOES, _NONE = 9, 10
_PRODUCTS = np.pad(
    [[_SHOES, 0, 1, 1, 2], [0, 3, 6, 6, 7], [1, 6, 4, 4, 8], [1, 6, 4, 4, 8], [2, 7, 8, 8, 5]],
    (0, 2),
    constant_values=_NONE,
)


def is_flat(attack: Attack) -> bool:
    """Whether the tuned kernels can deal this attack. They find no risk."""
    first = attack.first
    is_alone = len(attack.targets) == 1 and not (attack.main or attack.asks_risk)
    return (
        is_alone and first.dealing.is_paired and first.detail < Detail.SUIT and all(first.offered)
    )


def flat_scorer(attack: Attack, cuts: Sequence[int], bands: Bands, dealt: bool) -> Scorer:
    """The scorer for a flat bettor, who bets from the middle band up if there is a trigger."""
    first, target, per = attack.first, attack.targets[0], bands.middle.denominator
    nets, start = np.array(first.nets(), np.float64), target.start or 0
    tables = layout(first.dealing, first.payoffs, nets, first.counts, target.tags, start)
    scoring = Scoring(
        np.array(cuts, np.int64),
        bands.number,
        float(bands.start(1) * per),
        float(bands.width * per),
        float(per),
        bands.number // 2 if target.ramp else bands.number,
        not (attack.is_counted and dealt),
        dealt,
        attack.style.after_cut,
        attack.style.running,
    )
    return partial(score, tables, tiles(first.polynomial()), scoring)


def as_products(moments: Array, shoes: int) -> Array:
    """Rearranges the flat scorer's sums into the form that `Means.over_shoes` takes."""
    found: Array = np.column_stack([moments, np.tile([shoes, 0], (len(moments), 1))])[:, _PRODUCTS]
    return found


def best_trigger(searched: Bands, moments: Array) -> Fraction | None:
    """The true count from which bets won most; None if they won from none."""
    bets, wins = (np.cumsum(moments[::-1, n][: searched.number])[::-1] for n in (1, 2))
    # Of triggers that take the same hands, the highest is the one nearest to them.
    band = max(range(1, searched.number), key=lambda n: (wins[n], n))
    return searched.start(band) if wins[band] > WORTH_A_BET * bets[band] else None
