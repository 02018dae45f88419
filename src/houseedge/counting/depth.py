"""A count at one depth, exactly: the unseen cards are a random part of the shoe."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from houseedge.counting import bands
from houseedge.counting.attack import Attack
from houseedge.counting.calculation import with_triggers
from houseedge.counting.cells import Cells, one_depth
from houseedge.counting.results import TagSearch
from houseedge.counting.scope import Countable
from houseedge.errors import InputError, Place
from houseedge.wager.arrays import Array


class DepthBand(NamedTuple):
    """The hands with a true count from `low` to just under `high`. An end that is None is open."""

    low: Fraction | None
    high: Fraction | None
    chance: Fraction
    advantage: Fraction


@dataclass(frozen=True, slots=True)
class AtDepth:
    """What a count wins on the next hand."""

    attack: Attack
    depth: int
    win_per_hand: Fraction  # a hand that is not bet counts 0
    bet_frequency: Fraction
    advantage: Fraction | None  # on each unit bet
    by_true_count: tuple[DepthBand, ...]
    search: TagSearch | None = None


def check_depth(depth: int, countable: Countable) -> None:
    """Refuse a depth at which no hand can be dealt."""
    least, most = len(countable.dealing.slots), countable.shoe.size
    if not least <= depth <= most:
        needs = f"a {countable.bet.game.round} can need {least} cards"
        cause = needs if depth < least else f"the shoe has only {most:,} cards"
        fix = f"Give {least} to {most:,}."
        raise InputError(
            f"{cause}, so {depth:,} cannot be left unseen. {fix}", Place.option("depth")
        )


def at_depth(attack: Attack, depth: int) -> AtDepth:
    """The figures of a count on one wager."""
    countable = attack.first
    attack = with_triggers(attack, start := one_depth(countable, depth))
    (target,), ramp = attack.targets, attack.targets[0].ramp or ()
    cells = Cells(countable, target.tags, start, exact=True)

    @cache
    def mean(figures: tuple[Fraction, ...]) -> Array:
        return cells.means(countable.polynomial(figures))

    made = cells.chances if all(countable.offered) else mean(countable.offered)
    bets = staked = win = Fraction()
    for step, own in zip(ramp, cells.between([x.true_count for x in ramp])[1:], strict=True):
        bets, staked = bets + made[own].sum(), staked + made[own].sum() * step.units
        win += mean(countable.nets(step.units))[own].sum() * step.units
    shown = bands.to_show(attack)
    rows = tuple(
        DepthBand(*shown.limits(n), chance, mean(countable.nets())[own].sum() / chance)
        for n, own in enumerate(cells.between(shown.boundaries))
        if (chance := made[own].sum())
    )
    return AtDepth(attack, depth, win, bets, win / staked if staked else None, rows)
