"""The bets and the meters at which to test a wager's protection, where the user gives none.

A player who picks his hands wins the mean of max(0, the return of the bet in money). Under a cap,
that return is a straight line in the bet between the sizes at which one more pay meets the cap. So
his win is convex between those sizes, and is greatest at one of them.
"""

from dataclasses import replace
from fractions import Fraction
from math import ceil, floor, lcm

from houseedge.analysis.analysis import analyze
from houseedge.analysis.bet import Bet
from houseedge.progress import Progress
from houseedge.wager.pricing import at_bet, priced
from houseedge.wager.sale import Basis, Sale

_CENT = Fraction(1, 100)
_MOST_BETS = 16  # of more sizes than this, an even spread is tried


def at_money(bet: Bet, money: Fraction) -> Bet:
    """The bet for this much money, unless it is a jackpot's fixed bet."""
    return bet if bet.wager.jackpot else Bet(at_bet(bet.wager, money), bet.table, money)


def bets_to_try(bet: Bet, usual: Fraction, progress: Progress) -> list[Fraction]:
    """The sizes among which the worst for the house lies, in rising order.

    There are none where the size makes no difference to one unit's result, or none is worst: a
    jackpot's bet is fixed, and a prize in money is better for the player the less he bets.
    """
    wager, cap, chip = bet.wager, bet.wager.sale.max_payout, bet.wager.sale.chip
    if wager.jackpot or not (cap or chip) or any(each.felt.prize for each in wager.outcomes):
        return []
    on_the_felt = Bet(priced(replace(wager, sale=Sale())), bet.table)
    rows = analyze(on_the_felt, progress).outcomes
    pays = sorted({row.pays for row in rows if row.probability and row.pays > 0})
    # A multiple of this bet is paid in whole chips, so that no win is rounded down.
    unrounded = chip * lcm(*(pay.denominator for pay in pays)) if chip else _CENT
    if not cap:
        size = ceil(usual / unrounded) * unrounded
        return [] if size == usual else [size]
    least = chip or _CENT
    sizes = sorted(
        {max(least, cap / pay // step * step) for pay in pays for step in (least, unrounded)}
    )
    return sizes[:: ceil(len(sizes) / _MOST_BETS) or 1]


def at_high_meters(bet: Bet, progress: Progress) -> Bet:
    """The bet with each meter that the user did not give at its mean in the long run.

    A meter has no highest amount, and its seed flatters the house. Where the file does not say
    how the first meter grows, that one is put at the most that leaves the house an edge.
    """
    jackpot = bet.wager.jackpot
    if not jackpot or all(meter.basis != "seed" for meter in jackpot.meters):
        return bet
    means = {each.name: each.mean_meter for each in analyze(bet, progress).meters}
    for name, mean in means.items():
        bet = _raised(bet, name, mean, "mean")
    if unknown := [name for name, mean in means.items() if mean is None]:
        figures = next(each for each in analyze(bet, progress).meters if each.name == unknown[0])
        bet = _raised(bet, figures.name, figures.break_even_meter, "break-even")
    return bet


def _raised(bet: Bet, name: str, money: Fraction | None, basis: Basis) -> Bet:
    """The bet with this meter raised to a whole amount, if it stands lower and at its seed."""
    jackpot = bet.wager.jackpot
    assert jackpot
    meters = tuple(
        meter._replace(amount=Fraction(floor(money)), basis=basis)
        if meter.name == name and meter.basis == "seed" and money and floor(money) > meter.amount
        else meter
        for meter in jackpot.meters
    )
    return bet._replace(wager=priced(replace(bet.wager, jackpot=jackpot._replace(meters=meters))))
