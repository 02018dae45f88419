"""What the views of a strategy say alike."""

from fractions import Fraction

from houseedge.approximate import Figure
from houseedge.figures import amount, fixed, series
from houseedge.strategies.layout import Setup
from houseedge.strategies.money import Money


def money(number: Money) -> str:
    """In full if it ends, and else to four places.

    >>> money(Fraction(19, 2)), money(Fraction(35, 6))
    ('9.5', '5.8333')
    """
    return amount(Fraction(number)) if (number * 10**6).denominator == 1 else fixed(number, 4)


def value(figure: Figure) -> Fraction | float:
    """A figure without its error."""
    return figure


def assumptions(setup: Setup) -> list[str]:
    """What a reader of the file might not expect, in a sentence for each."""
    strategy, flow = setup.strategy, setup.strategy.game.flow.load()
    notes = [
        f"The jackpot of {spot.name} stands still at {series([money(x.amount) for x in meters])}."
        for spot in strategy.spots
        if spot.wager.jackpot and (meters := spot.wager.jackpot.meters)
    ]
    if strategy.game.counting:
        notes.append(f"Each {strategy.game.round} is dealt from the full shoe.")
    always = [spot.name for spot in strategy.spots if spot.is_removable and not spot.when]
    if always and flow.phase:
        verb = "works" if len(always) == 1 else "work"
        notes.append(f'With no "when", {series(always)} {verb} on the come-out roll too.')
    return notes
