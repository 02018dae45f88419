"""The terms on which a counter does best: the size of his bet, and the jackpot's meter."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

import numpy as np

from houseedge.analysis.analysis import analyze
from houseedge.analysis.bet import Bet
from houseedge.analysis.worst import at_money, bets_to_try
from houseedge.counting import limits
from houseedge.counting.attack import Target, WinningMeter, stake_of
from houseedge.counting.calculation import by_trigger
from houseedge.counting.cells import Cells, whole_shoe
from houseedge.counting.results import Count
from houseedge.counting.scope import USUAL, Countable, CountStyle
from houseedge.errors import LimitError, Place
from houseedge.installed import require_installed
from houseedge.progress import Progress
from houseedge.wager.pricing import at_meters

_TRIAL_CARDS = 2_000 * 416  # dealt at each size of bet; the same shoes, so that few will do
_USUAL_TERMS = 10_000  # a wager whose return has more is slower to deal, and gets fewer cards


def worst_bet(
    bets: Sequence[Bet], cut: int, progress: Progress, style: CountStyle = USUAL
) -> Fraction | None:
    """The bet on each wager at which perfect play wins most money; None if no size is worst."""
    usual = Fraction(limits.BET)
    sizes = sorted({size for bet in bets for size in bets_to_try(bet, usual, progress)})
    if len(sizes) < 2:
        return sizes[0] if sizes else None
    fix = "Here, give a $bet."
    require_installed("finding the worst size of bet", Place.option("bet"), fix)
    from houseedge.counting.dealt.simulation import count  # loads Numba

    countables = [Countable(bet, progress=progress) for bet in bets]
    terms = max(_USUAL_TERMS, *(len(each.polynomial().coefficients) for each in countables))
    cards = _TRIAL_CARDS * _USUAL_TERMS // terms
    shoes = max(limits.MIN_SHOES, cards // max(416, countables[0].shoe.size))

    def win(bet: Bet) -> float:
        found = count(bet, perfect=True, cut=cut, shoes=shoes, style=style, progress=progress)
        return found.winnings.units_per_shoe * float(stake_of(bet))

    return max(sizes, key=lambda size: sum(win(at_money(bet, size)) for bet in bets))


def with_winning_meters(found: Count) -> Count:
    """The count, with the amounts on each meter from which it wins."""
    meters = [each for target in found.attack.targets for each in _meters(target, found)]
    return replace(found, attack=replace(found.attack, winning_meters=tuple(meters)))


def _meters(target: Target, found: Count) -> Iterator[WinningMeter]:
    countable, bet = target.countable, target.countable.bet
    for meter in analyze(bet, countable.progress).meters if bet.wager.jackpot else ():
        try:
            amounts = _amounts(target, meter.name, meter.meter, found) if any(target.tags) else ()
        except LimitError:  # the shoe or the tags are too large for a calculation
            amounts = ()
        yield WinningMeter(bet.wager.name, meter.name, amounts, meter.break_even_meter)


def _amounts(target: Target, name: str, now: Fraction, found: Count) -> tuple[float, ...]:
    """The least meters at which flat bets on these tags win each of the `GRADES` per 100 hands.

    With one trigger the win is a straight line in the meter, so two meters give it at all of them.
    The counter takes the trigger that reaches the grade first.
    """
    countable, bet = target.countable, target.countable.bet
    cells = Cells(countable, target.tags, whole_shoe(countable, [found.cut]))
    rise = max(now, stake_of(bet))
    higher = bet._replace(wager=at_meters(bet.wager, {name: now + rise}))
    nets = zip(Countable(higher, countable.detail).nets(), countable.nets(), strict=True)
    gain = countable.polynomial([high - low for high, low in nets])
    _, _, wins = by_trigger(cells, cells.with_corrections(countable.polynomial())[0])
    _, _, gains = by_trigger(cells, cells.with_corrections(gain)[0])
    if not (rising := gains > 0).any():
        return ()
    one = found.winnings.hands / 100 / float(stake_of(bet))  # 1 per 100 hands, in units a shoe
    rises = (np.min((grade * one - wins[rising]) / gains[rising]) for grade in limits.GRADES)
    return tuple(max(0.0, float(now) + float(rise) * float(each)) for each in rises)
