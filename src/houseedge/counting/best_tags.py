"""The balanced tags of a level that win most, by their calculated win at their best trigger.

There are too many to calculate them all. The search starts with those that follow the effects of
removal best, and then tries the nearest neighbours of the leader until none of them beats it. A
flush gains from a surplus of any suit, which no effect shows, so counts of suits are tried as well.
"""

from dataclasses import replace
from itertools import combinations_with_replacement

import numpy as np

from houseedge.cards.card import RANKS, SUITS, Detail
from houseedge.counting.attack import Attack, Target
from houseedge.counting.calculation import best_ramp
from houseedge.counting.cells import Cells
from houseedge.counting.exact.starts import Starts
from houseedge.counting.ramp import Ramp
from houseedge.counting.results import TagSearch
from houseedge.counting.suggestion import well_correlated
from houseedge.counting.tags import weights_of
from houseedge.errors import InputError, Place

_FIRST, _NEIGHBOURS, _MOST = 40, 40, 240  # sets of tags to calculate


def with_best_tags(attack: Attack, level: int, starts: Starts) -> tuple[Attack, TagSearch]:
    """The attack with the best tags and trigger for each wager, as if that wager were bet alone."""
    targets, tried = zip(*(_best(attack, x, level, starts) for x in attack.targets), strict=True)
    return replace(attack, targets=targets, is_counted=True), TagSearch(level, sum(tried))


def _best(attack: Attack, target: Target, level: int, starts: Starts) -> tuple[Target, int]:
    countable, effects = target.countable, list(target.effects.effects.values())
    by_suit = _by_suit(level) if countable.detail == Detail.SUIT else []
    sets = np.array([*by_suit, *well_correlated(effects, level, by_rank=True)[:-1]], np.int64)
    if not len(sets):
        cause = f"no balanced tags from -{level} to {level} follow {target.effects.wager}."
        fix = (
            "Try a higher $level."
            if any(target.tags)
            else "Every card has the same effect: use $perfect."
        )
        raise InputError(cause, Place.option("level" if any(target.tags) else "best_tags"), fix)
    found: dict[int, tuple[float, Ramp]] = {}
    waiting = list(range(min(len(by_suit) + _FIRST, len(sets))))
    while waiting and len(found) < _MOST:
        for n in waiting:
            countable.progress("Trying tags", len(found), None)
            found[n] = best_ramp(attack, target, Cells(countable, sets[n].tolist(), starts))
        # Of tags that win the same, the first is the smallest or the best correlated.
        leader = max(found, key=lambda n: (float(f"{found[n][0]:.10g}"), -n))
        distances = (sets - sets[leader]) ** 2 @ np.sqrt(weights_of(len(effects)))
        nearest = np.argsort(distances, kind="stable")[: _NEIGHBOURS + 1].tolist()
        waiting = [n for n in nearest if n not in found]
    return replace(target.with_tags(sets[leader].tolist()), ramp=found[leader][1]), len(found)


def _by_suit(level: int) -> list[list[int]]:
    """The balanced counts of suits alone, each in one order of the suits."""
    every = combinations_with_replacement(range(-level, level + 1), len(SUITS))
    return [list(tags) * len(RANKS) for tags in every if any(tags) and not sum(tags)]
