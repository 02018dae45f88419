"""What the views of a strategy say alike."""

from houseedge.figures import amount, series
from houseedge.strategies.layout import Setup


def assumptions(setup: Setup) -> list[str]:
    """What a reader of the file might not expect, in a sentence for each."""
    strategy, flow = setup.strategy, setup.strategy.game.flow.load()
    notes = [
        f"The jackpot of {spot.name} stands still at {series([amount(x.amount) for x in meters])}."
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
