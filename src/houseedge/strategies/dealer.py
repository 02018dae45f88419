"""One round of a strategy: the bets are read from the top, the round is settled, the rules run.

The long run, a session and a replay all play through this code, so they cannot disagree.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

from houseedge.errors import InputError, LimitError, Notice
from houseedge.figures import amount
from houseedge.strategies.expression import Expression
from houseedge.strategies.language import (
    BANKROLL,
    NET,
    NEW_SHOOTER,
    OWN,
    PROFIT,
    is_up,
    remembered,
    up,
)
from houseedge.strategies.layout import TableLayout
from houseedge.strategies.model import Assignments
from houseedge.strategies.money import LinearAmount, Money, as_constant, int_if_whole
from houseedge.wager.logic import Node

MAX_NUMBER = 10**15  # of a memory variable's numerator or denominator
MAX_BET = 10**280  # so that what it wins still fits a float, for JSON and charts
MAX_BET_BITS = 200_000  # of a bet's denominator


class Stake(NamedTuple):
    """One bet on the table. Stakes sort into the order in which they are settled."""

    bet: int  # the index of its spot
    own: int  # its own point, or 0
    state: int  # in its bet's chain
    amount: Money
    odds: Money = 0  # staked behind it for this round
    odds_win: Money = 0  # what those odds stand to win


Stakes = tuple[Stake, ...]


class StrategyState(NamedTuple):
    """All that the next round depends on, apart from the money."""

    phase: int
    new_shooter: bool
    memory: tuple[Money, ...] | None  # None once the session is over
    stakes: Stakes  # those that cannot come down


class SettledStake(NamedTuple):
    """What a settled stake won."""

    stake: Stake
    flat: Money
    odds: Money


# The session is over, and no bet is left on the table.
DONE = StrategyState(0, False, None, ())


def closed(state: StrategyState) -> StrategyState:
    """The same table once the session is over, with only its bets to play out."""
    return StrategyState(state.phase, False, None, state.stakes) if state.stakes else DONE


class StrategyDealer:
    """Plays a strategy, one round at a time.

    With no `bankroll`, money never runs short. The file's `stop` applies only `in_session`. With
    `only`, no bet but that one is made.
    """

    def __init__(
        self,
        layout: TableLayout,
        in_session: bool,
        bankroll: Money | None = None,
        goal: Money | None = None,
        only: int | None = None,
    ) -> None:
        self.layout, self.strategy = layout, layout.setup.strategy
        self._spots = [each for each in enumerate(self.strategy.spots) if only in (None, each[0])]
        self._bankroll = bankroll and int_if_whole(bankroll)
        self._goal = goal and int_if_whole(goal)
        self._stop = self.strategy.stop if in_session else None
        self._memory = [remembered(name) for name in self.strategy.memory]
        reads = dict.fromkeys(self._stop.reads, self._stop.place) if self._stop else {}
        reads |= self.strategy.reads
        for fact, name in ((BANKROLL, "bankroll"), (PROFIT, "profit")):
            if fact in reads and not in_session:
                cause = f'"{name}" is known only in a session; the long run has no limit on money.'
                raise InputError(cause, reads[fact], "Ask for a session instead.")
        if BANKROLL in reads and bankroll is None:
            raise InputError("this reads the bankroll.", reads[BANKROLL], "Give $bankroll.")
        self._sees_shooter = NEW_SHOOTER in reads
        self._sees_up = any(map(is_up, reads))
        self._paid = lru_cache(2**16)(self._pay)  # many states have the same bets up
        self.start = StrategyState(0, self._sees_shooter, tuple(self.strategy.memory.values()), ())

    def _known(self, state: StrategyState, stakes: Iterable[Stake], profit: Any) -> dict[Node, Any]:
        """The value of each fact that the strategy's expressions may read."""
        known: dict[Any, Any] = defaultdict(
            int, zip(self._memory, state.memory or (), strict=False)
        )
        known[self.layout.flow.phase], known[NEW_SHOOTER] = state.phase, state.new_shooter
        known[PROFIT], known[BANKROLL] = profit, profit + (self._bankroll or 0)
        for stake in stakes if self._sees_up else ():
            _count(known, stake, 1)
        return known

    def place_bets(self, state: StrategyState, profit: Money | LinearAmount) -> tuple[str, Stakes]:
        """The reason that the session ends here, or else "" and all the stakes for this round."""
        if state.memory is None:
            return "", state.stakes
        known, cost = self._known(state, state.stakes, profit), self.layout.cost
        free_money = known[BANKROLL] - sum(cost(stake.bet, stake.amount) for stake in state.stakes)
        if self._goal is not None and free_money >= self._goal:
            return "reach_goal", ()
        if self._stop and self._stop(known)[0]:
            return "stopped", ()
        stakes: list[Stake] = []
        is_short = False
        too_large: list[int] = []  # the bets that even the whole bankroll would not cover

        def covers(money: Money) -> bool:
            nonlocal free_money, is_short
            if self._bankroll is not None and free_money < money:
                is_short = True
                return False
            if money > MAX_BET or money.denominator.bit_length() > MAX_BET_BITS:
                cause = "a bet has grown past the limit of 280 digits before the point, or 60,000"
                fix = 'Give it a table limit and round it, as in "min(bankroll // 1, 5000)".'
                raise LimitError(f"{cause} after it. {fix}", self.strategy.place)
            free_money -= money
            return True

        for bet, spot in self._spots:
            chain, mine = self.layout.chains[bet], []
            for stake in (stake for stake in state.stakes if stake.bet == bet):
                known[OWN] = stake.own
                if spot.take_down and spot.take_down(known)[0]:
                    _count(known, stake, -1)
                    free_money += cost(bet, stake.amount)
                else:
                    mine.append(stake)
            target = chain.starts.get(state.phase)
            if (
                target is not None
                and len(mine) < spot.most
                and (not spot.when or spot.when(known)[0])
            ):
                money = self._not_negative(spot.amount, known, state)
                needed = money and self.layout.most_staked(bet, money)
                if money and covers(needed):
                    mine.append(Stake(bet, chain.own_points[target], target, money))
                    _count(known, mine[-1], 1)
                elif money and self._bankroll and needed > self._bankroll:
                    too_large.append(bet)
            for stake in sorted(mine):
                backed = self._with_odds(stake, known, state)
                stakes.append(backed if backed.odds and covers(backed.odds) else stake)
        if is_short and (self.strategy.stops_when_short or not stakes):
            return "ruin", ()
        for bet in too_large:
            cause = "this bet's stake is above the bankroll, so it is skipped unless wins cover it."
            notice = Notice(cause, self.strategy.spots[bet].place)
            if notice not in self.layout.warnings:
                self.layout.warnings.append(notice)
        return "", tuple(stakes)

    def _with_odds(self, stake: Stake, known: dict[Node, Any], state: StrategyState) -> Stake:
        """The stake with the odds that are wanted behind it, if they work on this round."""
        spot, line = self.strategy.spots[stake.bet], self.layout.lines[stake.bet]
        is_working = stake.own and (state.phase or spot.odds_working)
        if not (line and is_working):
            return stake
        known[OWN] = stake.own
        if spot.odds:
            multiple = self._not_negative(spot.odds, known, state)
        elif spot.named_odds:
            multiple = int_if_whole(spot.named_odds.on(stake.own))
        else:
            return stake
        risks, wins = (
            int_if_whole(stake.amount * multiple * each) for each in line.odds[stake.own]
        )
        return stake._replace(odds=risks, odds_win=wins)

    def _not_negative(
        self, expression: Expression, known: dict[Node, Any], state: StrategyState
    ) -> Money:
        value = as_constant(expression(known)[0])
        if value < 0:
            memory = zip(self.strategy.memory, self._memory, strict=True)
            read = [
                f"{n} is {amount(known[fact])}" for n, fact in memory if fact in expression.reads
            ]
            where = f" when {' and '.join(read)}" if read else ""
            cause = f"this comes to {amount(Fraction(value))}{where}, and cannot be negative."
            raise InputError(f"{cause} Give 0 for no bet, as with max(..., 0).", expression.place)
        return value

    def _pay(
        self, stakes: Stakes, event: int
    ) -> tuple[Stakes, Stakes, Money, Sequence[SettledStake]]:
        """What an event does to these stakes.

        It returns those still up, those of them that cannot come down, the money won, and the
        stakes that were settled.
        """
        layout, spots = self.layout, self.strategy.spots
        still_up, results = [], []
        for stake in stakes:
            bet, chain = stake.bet, layout.chains[stake.bet]
            target = chain.targets[stake.state][event]
            if target >= 0:
                still_up.append(Stake(bet, chain.own_points[target], target, stake.amount))
            elif chain.endings[~target].paid_by is not None:
                odds = stake.odds_win if chain.endings[~target].odds_win else -stake.odds
                results.append(SettledStake(stake, *layout.won(bet, stake.amount, ~target, odds)))
        standing = sorted([stake for stake in still_up if not spots[stake.bet].is_removable])
        won = sum([flat + odds for _, flat, odds in results])
        return tuple(still_up), tuple(standing), won, results

    def settle(
        self, state: StrategyState, stakes: Stakes, event: int, profit: Money | LinearAmount
    ) -> tuple[StrategyState, Money, Sequence[SettledStake]]:
        """The next state, the money won and the settled stakes, after this event of the phase."""
        layout, spots = self.layout, self.strategy.spots
        _, phase, answers = layout.events[state.phase][event]
        still_up, standing, won, results = self._paid(stakes, event)
        memory = state.memory
        if memory is None:
            return closed(StrategyState(phase, False, None, standing)), won, results
        if memory:
            known = self._known(state, still_up, profit + won)
            known.update(answers)
            for stake, flat, odds in results:
                known[NET], known[OWN] = (net := flat + odds), stake.own
                self._change(spots[stake.bet].changes[(net > 0) - (net < 0)], known)
            for when, change in self.strategy.afters:
                if not when or when(known)[0]:
                    self._change(change, known)
            memory = tuple([known[fact] for fact in self._memory])
        new_shooter = self._sees_shooter and layout.is_seven_out(state.phase, event)
        return StrategyState(phase, new_shooter, memory, standing), won, results

    def _change(self, change: Assignments, known: dict[Node, Any]) -> None:
        for position, value in [(n, as_constant(expression(known)[0])) for n, expression in change]:
            if abs(value.numerator) > MAX_NUMBER or value.denominator > MAX_NUMBER:
                raise self.unbounded(position)
            known[self._memory[position]] = value

    def unbounded(self, position: int) -> LimitError:
        """The error for a memory variable that does not stop growing."""
        name = list(self.strategy.memory)[position]
        return LimitError(
            f'"{name}" grows without bound, or takes more values than can be followed. Give it a '
            f'table limit, as in "min(..., 500)", or play a session, which has a bankroll.',
            self.strategy.memory_places[position],
        )


def _count(known: dict[Node, Any], stake: Stake, change: int) -> None:
    """Add to the counts that up() reads."""
    known[up(stake.bet)] += change
    known[up(stake.bet, stake.own)] += change
