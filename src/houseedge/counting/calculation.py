"""What a count wins over a whole shoe, and its best trigger, from its cells."""

from dataclasses import replace
from fractions import Fraction
from functools import cache

import numpy as np

from houseedge.counting import bands
from houseedge.counting.attack import Attack, Target, check_cut
from houseedge.counting.cells import Cells, whole_shoe
from houseedge.counting.estimates import Means, PerShoe, risk_of, winnings_of
from houseedge.counting.exact.starts import Starts
from houseedge.counting.limits import WORTH_A_BET
from houseedge.counting.ramp import BetStep, Ramp
from houseedge.counting.results import Count, TrueCounts
from houseedge.wager.arrays import Array

# What the correction leaves falls with the cards seen. So a figure's error is its correction again,
# and each cell's size times this over those cards. That is no proof: docs/performance.md has the
# comparison with long simulations on which it rests.
_ALLOWANCE = 2
_ROUNDING = 1e-12  # all the error that there is, where every round takes as many cards
_VARIANCE_ALLOWANCE = 0.1  # for taking the hands of a shoe to be independent


def by_trigger(cells: Cells, wins: Array) -> tuple[int, Array, Array]:
    """The highest whole true count, and the bets and win a shoe with each trigger from it down."""
    weights = np.broadcast_to(cells.starts.chances[0, :, None], wins.shape)
    met = cells.chances * weights > 0
    true_counts = (52 * cells.running // cells.divisor)[met]
    below = true_counts.max() - true_counts
    bets, won = (np.cumsum(np.bincount(below, (x * weights)[met])) for x in (cells.chances, wins))
    return int(true_counts.max()), bets, won


def best_ramp(attack: Attack, target: Target, cells: Cells) -> tuple[float, Ramp]:
    """The most that one unit wins from a whole true count up, and that trigger if it wins."""
    wins = cells.with_corrections(target.countable.polynomial())[0]
    if attack.main and not attack.every_hand:
        worth = attack.worth(attack.main) / attack.worth(target.countable)
        wins += float(worth) * cells.with_corrections(attack.main.polynomial())[0]
    highest, bets, won = by_trigger(cells, wins)
    # Of triggers that win the same, the highest is the one nearest to the hands.
    best = int(np.argmax(won >= won.max() * (1 - _ROUNDING)))
    if won[best] <= WORTH_A_BET * bets[best]:
        return 0, ()
    return float(won[best]), (BetStep(Fraction(highest - best)),)


def with_triggers(attack: Attack, starts: Starts) -> Attack:
    """The attack with the best trigger for each wager that has none, as if that wager were bet
    alone.
    """

    def chosen(target: Target) -> Target:
        cells = Cells(target.countable, target.tags, starts)
        return replace(target, ramp=best_ramp(attack, target, cells)[1])

    return replace(
        attack, targets=tuple(chosen(x) if x.ramp is None else x for x in attack.targets)
    )


def calculate(attack: Attack, cut: int) -> Count:
    """The figures of a count on one wager, with no shoe dealt."""
    countable = attack.first
    check_cut(cut, countable)
    cuts = bands.cuts(cut, countable)
    starts = whole_shoe(countable, cuts)
    attack = with_triggers(attack, starts)
    (target,) = attack.targets
    cells = Cells(countable, target.tags, starts)
    seen = np.maximum(countable.shoe.size - starts.depths, _ALLOWANCE)
    shares = _ALLOWANCE / seen if countable.dealing.lengths.ndim else _ROUNDING
    chances = cells.with_corrections()

    @cache
    def mean(figures: tuple[Fraction, ...]) -> Array:
        return cells.with_corrections(countable.polynomial(figures))

    def total(table: Array, own: Array) -> Array:
        """Sums a figure, its correction and its allowance over some cells, for each cut card."""
        sums = [*table.sum(axis=2, where=own), abs(table[0]).sum(axis=1, where=own) * shares]
        found: Array = sums @ starts.chances.T
        return found

    def line(*figures: Array) -> list[Means]:
        """The means for each cut card, from the total bets, units staked, win and squared win."""
        return list(map(_means, np.transpose([hands, *figures])))

    made = chances if all(countable.offered) else mean(countable.offered)
    hands, ramp = total(chances, *cells.between([])), target.ramp or ()
    hands[2] = 0  # the stretch moves hands among running counts, and leaves their number
    bets, staked, win, square = np.zeros((4, *hands.shape))
    below, *steps = cells.between([step.true_count for step in ramp])
    for step, own in zip(ramp, steps, strict=True):
        nets, units = countable.nets(step.units), float(step.units)
        bets += total(made, own)
        staked += total(made, own) * units
        win += total(mean(nets), own) * units
        if attack.asks_risk:
            square += total(mean(tuple(net**2 for net in nets)), own) * units**2
    parts = []
    if attack.main:
        worth, own = float(attack.worth(attack.main)), ~below | attack.every_hand
        mains = total(chances, own)
        cost = total(cells.with_corrections(attack.main.polynomial()), own) * worth
        parts = [line(bets, staked, win, square), line(mains, mains * worth, cost, square)]
        win = win + cost

    by_cut, shown, rows = line(bets, staked, win, square), bands.to_show(attack), []
    for n, own in enumerate(cells.between(shown.boundaries)):
        met = total(made, own)
        band, *_ = line(met, met, total(mean(countable.nets()), own), square)
        rows.append(TrueCounts(*shown.limits(n), winnings_of(band, cut)))
    risk = (
        risk_of(by_cut[0], attack)
        if attack.asks_risk and not (attack.main or attack.is_multiplied)
        else None
    )
    by_wager = tuple(winnings_of(part[0], cut) for part in parts)
    return Count(attack, tuple(map(winnings_of, by_cut, cuts)), tuple(rows), by_wager, risk)


def _means(totals: Array) -> Means:
    sums, corrections, allowances = totals
    errors = abs(corrections) + allowances
    hands, bets, staked, win, squares = sums.tolist()
    variance = squares - win**2 / hands
    shoe = PerShoe(hands, bets, staked, win, result=0, square=variance)
    return Means(shoe, np.diag([*errors[:4], 0, _VARIANCE_ALLOWANCE * variance]) ** 2)
