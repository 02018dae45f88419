"""The long run of a strategy: what it stakes and loses on average, with no limit on money."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from houseedge.approximate import ROUNDING, Estimate, Figure, ends
from houseedge.errors import LimitError, Notice, about
from houseedge.markov.graph import Reachable
from houseedge.markov.long_run import averages
from houseedge.progress import Progress
from houseedge.strategies.dealer import StrategyDealer, StrategyState
from houseedge.strategies.layout import Setup, TableLayout
from houseedge.strategies.money import Money

MAX_STATES = 30_000
MAX_MOVES = 2_000_000  # states times events times the stakes that are up
MANY_VALUES = 20  # a memory variable that has this many, and still gains more, is named in errors

NEVER_BETS = 'this strategy never bets. Check each "when" and "amount".'


class BetShare(NamedTuple):
    """What one bet, or the odds behind it, adds to a round in the long run."""

    name: str
    wager: str
    action: Figure
    loss: Figure


class LongRun(NamedTuple):
    """A strategy's averages for one round, and the most that it ever has on the table."""

    setup: Setup
    states: int
    action: Figure
    loss: Figure
    seven_outs: Figure
    most_at_risk: Fraction
    shares: Sequence[BetShare]
    warnings: Sequence[str]


def long_run(setup: Setup, progress: Progress) -> LongRun:
    """What the strategy stakes and loses on an average round."""
    layout, spots = TableLayout(setup, progress), setup.strategy.spots
    dealer = StrategyDealer(layout, in_session=False)
    total, weights = layout.total_ways, layout.ways
    states = Reachable([dealer.start])
    ways: list[Counter[int]] = []
    # Each state has a row of amounts: seven-outs, the total action and the total loss, and then for
    # each spot the action and loss of its flat bet and of its odds.
    amounts: list[list[Money]] = []
    at_risk: Money = 0
    moves, made = 0, set()
    for state in states:
        progress("Finding states", len(ways), None)
        _, stakes = dealer.place_bets(state, 0)
        at_risk = max(at_risk, sum(layout.most_staked(s.bet, s.amount) + s.odds for s in stakes))
        made |= {stake.bet for stake in stakes}
        ways.append(Counter())
        row: list[Money] = [0] * (3 + 4 * len(spots))
        amounts.append(row)
        for event, weight in enumerate(weights[state.phase]):
            after, _, results = dealer.settle(state, stakes, event, 0)
            ways[-1][states.number(after)] += weight
            row[0] += weight * layout.is_seven_out(state.phase, event)
            for stake, flat, odds in results:
                staked = layout.cost(stake.bet, stake.amount), -flat, stake.odds, -odds
                for column, money in enumerate(staked, 3 + 4 * stake.bet):
                    row[column] += weight * money
        row[1:3] = sum(row[3::2]), sum(row[4::2])
        moves += len(weights[state.phase]) * (1 + len(stakes))
        if len(states) > MAX_STATES or moves > MAX_MOVES:
            raise too_many_states(dealer, states.states)
    with about(setup.strategy.place):
        seven_outs, action, loss, *columns = averages(ways, amounts, total, progress)
    shares = []
    for n, spot in enumerate(spots):
        shares.append(BetShare(spot.name, spot.wager.name, *columns[4 * n : 4 * n + 2]))
        if spot.odds or spot.named_odds:
            shares.append(BetShare(f"{spot.name} odds", "Odds", *columns[4 * n + 2 : 4 * n + 4]))
    idle = [
        Notice("this bet is never made.", s.place) for n, s in enumerate(spots) if n not in made
    ]
    if not made:
        idle = [Notice(NEVER_BETS, setup.strategy.place)]
    elif ends(action)[0] <= 0:
        idle.append(Notice("sooner or later it stops betting for good.", setup.strategy.place))
    warnings = [*layout.warnings, *idle]
    return LongRun(
        setup, len(states), action, loss, seven_outs, Fraction(at_risk), shares, warnings
    )


def too_many_states(dealer: StrategyDealer, states: Sequence[StrategyState]) -> LimitError:
    """The error for too many states. It names the memory variable to blame, if there is one."""
    memories = zip(*(state.memory or () for state in states), strict=True)
    counts = [(len(set(each)), len(set(each[: len(each) // 2]))) for each in memories]
    growing = ((now, n) for n, (now, earlier) in enumerate(counts) if now > earlier)
    values, position = max(growing, default=(0, 0))
    if values >= MANY_VALUES:
        return dealer.unbounded(position)
    return LimitError(
        f"this strategy passes the limit of {MAX_STATES:,} states, or of fewer with many bets up. "
        "Keep fewer numbers in [memory] or fewer bets up, or simulate a session.",
        dealer.strategy.place,
    )


def ratio(top: Figure, bottom: Figure) -> Figure | None:
    """One figure divided by another that is not negative, or None if the divisor could be 0."""
    if ends(bottom)[0] <= 0:
        return None
    if isinstance(top, Fraction) and isinstance(bottom, Fraction):
        return top / bottom
    corners = [a / b for a in ends(top) for b in ends(bottom)]
    value = float((min(corners) + max(corners)) / 2)
    return Estimate(value, float(max(corners) - min(corners)) / 2 * 1.01 + abs(value) * ROUNDING)
