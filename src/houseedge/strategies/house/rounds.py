"""A table whose rounds are all alike, since each settles every bet and none is remembered.

The bets of one round are added up first, so that they offset or join each other as they do on the
felt. The period is then a sum of independent rounds, which is a walk with no barrier.
"""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction

from houseedge.bankroll.walks import methods
from houseedge.bankroll.walks.distribution import Distribution
from houseedge.bankroll.walks.multinomial import multinomial
from houseedge.bankroll.walks.spectrum import MAX_WORK, Spectrum, spectrum
from houseedge.bankroll.walks.walk import Walk
from houseedge.bankroll.walks.work import WorkMeter
from houseedge.figures import Exact
from houseedge.markov.graph import Reachable
from houseedge.progress import Progress
from houseedge.strategies.dealer import StrategyDealer
from houseedge.strategies.house.action import HouseLayout
from houseedge.strategies.house.results import BetTotals, Calculated
from houseedge.strategies.money import Money

_MAX_LISTING = 5 * 10**9  # the work of a method that lists every result
_MAX_ERROR = 0.02  # of a chance; with more, a figure is left out
_FEW_RESULTS = 5
_FEW_ROUNDS = 8  # a search, which adds up many tables, can afford fractions only for so few

# The ways to each result of a round. A result holds each bet's win, action and commission.
RoundWays = Counter[tuple[tuple[Money, Money, Money], ...]]


def one_round(layout: HouseLayout) -> RoundWays | None:
    """What any round does, or None if that depends on the rounds before it."""
    dealer = StrategyDealer(layout, in_session=False)
    states, first = Reachable([dealer.start]), None
    for state in states:
        if state.stakes or state.memory != dealer.start.memory:
            return None
        ways, (_, stakes) = RoundWays(), dealer.place_bets(state, 0)
        for event, weight in enumerate(layout.ways[state.phase]):
            after, _, results = dealer.settle(state, stakes, event, 0)
            ways[tuple(layout.amounts(results, event))] += weight
            states.number(after)
        if ways != (first := first or ways):
            return None
    return first


class AlikeRounds:
    """The `TablePlay` of independent rounds that all have the same distribution."""

    def __init__(self, ways: RoundWays, rounds: int, progress: Progress) -> None:
        self._rounds, self._progress, total = rounds, progress, ways.total()
        self._meter = WorkMeter(progress, "Adding up the rounds", "Give a shorter period.")
        self._events = [
            (Fraction(n, total), Fraction(sum(won for won, _, _ in bets)), bets)
            for bets, n in ways.items()
        ]
        self._walk = walk = Walk.of_results((won, chance) for chance, won, _ in self._events)
        self._mean, self._variance = walk.mean * walk.unit, walk.variance * walk.unit**2
        self.rates: tuple[float, float] | None = self.moments(1)
        self.best_round: Fraction | None = walk.steps[-1] * walk.unit
        self.bets = [self._totals(bet) for bet in range(len(self._events[0][2]))]

    def _totals(self, bet: int) -> BetTotals:
        result, action, commission = (
            Exact(self._rounds * sum(chance * bets[bet][n] for chance, _, bets in self._events))
            for n in range(3)
        )
        covariance = sum(p * bets[bet][0] * (won - self._mean) for p, won, bets in self._events)
        return BetTotals(result, action, commission, float(self._rounds * covariance))

    def moments(self, rounds: int) -> tuple[float, float]:
        return float(rounds * self._mean), float(rounds * self._variance)

    def results(self) -> Calculated | None:
        walk, rounds, meter = self._walk, self._rounds, self._meter
        ending = (
            methods.for_bets(walk, rounds, (), meter, limit=0)  # only fractions, if they are cheap
            or self._summed(walk, rounds, MAX_WORK)
            or methods.in_floats(walk, rounds, (), meter, _MAX_LISTING)
            or _truncated(walk, rounds, 2**19, _MAX_ERROR)
        )
        return Calculated(ending, walk.unit) if ending else None

    def quickly(self, rounds: int) -> Calculated | None:
        walk = self._walk
        ending = self._summed(walk, rounds) or _truncated(walk, rounds, 2**15, _MAX_ERROR / 10)
        return Calculated(ending, walk.unit) if ending else None

    def varying(self, bet: int) -> Callable[[Fraction | None], Calculated | None]:
        def results(multiple: Fraction | None) -> Calculated | None:
            walk = Walk.of_results(
                (bets[bet][0] if multiple is None else won + (multiple - 1) * bets[bet][0], chance)
                for chance, won, bets in self._events
            )
            rounds, is_short = self._rounds, self._rounds <= _FEW_ROUNDS
            ending = (
                (methods.for_bets(walk, rounds, (), self._meter, limit=0) if is_short else None)
                or self._summed(walk, rounds)
                or _truncated(walk, rounds, 2**16, _MAX_ERROR)
            )
            return Calculated(ending, walk.unit) if ending else None

        return results

    def _summed(
        self, walk: Walk, rounds: int, limit: int = MAX_WORK // 20
    ) -> Distribution | Spectrum | None:
        """By the two methods whose work does not grow with the number of possible results."""
        self._progress("Adding up the rounds", 0, None)
        listed = multinomial(walk, rounds) if len(walk.steps) <= _FEW_RESULTS else None
        return listed or spectrum(walk, rounds, limit)


def _truncated(walk: Walk, rounds: int, frequencies: int, error: float) -> Spectrum | None:
    """The characteristic function cut off at these frequencies, if its error is within `error`."""
    affordable = 1 << max(0, (MAX_WORK // (4 * len(walk.steps))).bit_length() - 1)
    found = spectrum(walk, rounds, highest=min(frequencies, affordable))
    return found if found and found.error <= error else None
