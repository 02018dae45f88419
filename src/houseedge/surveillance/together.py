"""The bets of one round as one bet, since they win and lose on the same cards or dice."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from typing import NamedTuple

import numpy as np

from houseedge.bankroll.stakes import BetSizes
from houseedge.bankroll.walks.walk import Walk, common_unit
from houseedge.errors import InputError, Place
from houseedge.progress import Progress
from houseedge.strategies.house.action import flat_strategy
from houseedge.strategies.layout import Setup, TableLayout
from houseedge.surveillance.logged_bets import BetLog
from houseedge.wager.arrays import Array

Stakes = tuple[tuple[int, int], ...]  # each size of bet on a round, with the players who made it


class JoinedBet(NamedTuple):
    """What some stakes win together, in the log's unit, and in how many ways."""

    steps: tuple[int, ...]
    ways: tuple[int, ...]


class _Events(NamedTuple):
    """What a round can do to some wagers."""

    layout: TableLayout
    spots: dict[int, int]  # each wager's place in the layout
    endings: list[tuple[int, ...]]  # by event and wager
    ways: tuple[int, ...]


class RoundBets:
    """Prices each size of bet in a log, and any of them together.

    Bets on different wagers are joined if each is settled in one round. A bet that stays up is
    joined only with others on its own wager that were made in the same round.
    """

    def __init__(self, log: BetLog, progress: Progress) -> None:
        self._log, self._progress = log, progress
        prices = [BetSizes(bet, progress) for bet in log.bets]
        self.analyses = [each.analysis for each in prices]
        self.walks: list[Walk] = []  # for each size of bet
        for wager, money in log.sizes:
            progress("Pricing the bets", len(self.walks), len(log.sizes))
            self.walks.append(prices[wager].of(money).walk)
        self.unit = common_unit([walk.unit for walk in self.walks] or [Fraction(1)])
        self.means = [walk.mean * walk.unit for walk in self.walks]
        self.is_brief = [  # by wager: whether any one round settles it, with no choice to make
            (analysis.mean_rolls or analysis.mean_hands or 1) == 1
            and bet.game.flow.load().is_removable(bet.wager)
            and not (bet.wager.offered.text or bet.wager.has_best_play)
            for bet, analysis in zip(log.bets, self.analyses, strict=True)
        ]
        self._layouts: dict[int, tuple[TableLayout, list[int]]] = {}
        self._events, self._column = cache(self._events_of), cache(self._column_of)
        self._alone = cache(self._alone_of)
        shapes: dict[object, int] = {}
        # Bets are joined if they share a label. One-round bets do, and others if they pay alike.
        self._labels = [
            0
            if self.is_brief[wager]
            else shapes.setdefault((wager, x.steps, x.chances), len(shapes) + 1)
            for (wager, _), x in zip(log.sizes, self.walks, strict=True)
        ]

    def rounds(self, entries: Array) -> Counter[Stakes]:
        """How often each set of stakes was made, among these entries of the log."""
        log, stakes = self._log, self._log.parsed.stakes
        made: dict[tuple[int, int, int], dict[int, int]] = defaultdict(dict)
        columns = (each[entries].tolist() for each in (log.round, log.size, log.stake))
        for round, size, stake in zip(*columns, strict=True):
            own = made[round, self._labels[size], stakes[stake].bets]
            own[size] = own.get(size, 0) + stakes[stake].players
        counts: Counter[Stakes] = Counter()
        for (_, _, bets), own in made.items():
            counts[tuple(sorted(own.items()))] += bets
        return counts

    def joined(self, stakes: Stakes) -> JoinedBet:
        """The results of these stakes on one round."""
        if len(stakes) == 1 or self._labels[stakes[0][0]]:
            columns = [self._alone(size).steps for size, _ in stakes]
            ways = self._alone(stakes[0][0]).ways
        else:
            wagers = tuple(sorted({self._log.sizes[size].wager for size, _ in stakes}))
            columns = [self._column(size, wagers) for size, _ in stakes]
            ways = self._events(wagers).ways
        times = [[x * n for x in steps] for steps, (_, n) in zip(columns, stakes, strict=True)]
        return JoinedBet(tuple(map(sum, zip(*times, strict=True))), ways)

    def walk(self, bet: JoinedBet) -> Walk:
        """The same bet as a walk."""
        total = sum(bet.ways)
        results = zip(bet.steps, bet.ways, strict=True)
        return Walk.of_results((step * self.unit, Fraction(ways, total)) for step, ways in results)

    def _alone_of(self, size: int) -> JoinedBet:
        walk = self.walks[size]
        total, scale = walk.denominator, int(walk.unit / self.unit)
        ways = tuple(p.numerator * (total // p.denominator) for p in walk.chances)
        return JoinedBet(tuple(step * scale for step in walk.steps), ways)

    def _column_of(self, size: int, wagers: tuple[int, ...]) -> tuple[int, ...]:
        (wager, money), events = self._log.sizes[size], self._events(wagers)
        endings, spot = [each[wagers.index(wager)] for each in events.endings], events.spots[wager]
        won = {n: int(events.layout.won(spot, money, n, 0)[0] / self.unit) for n in set(endings)}
        return tuple(won[ending] for ending in endings)

    def _events_of(self, wagers: tuple[int, ...]) -> _Events:
        layout, known = self._layout(wagers)
        spots = {wager: known.index(wager) for wager in wagers}
        moves = [(chain := layout.chains[n]).targets[chain.starts[0]] for n in spots.values()]
        ways: Counter[tuple[int, ...]] = Counter()
        for event, count in enumerate(layout.ways[0]):
            ways[tuple(~targets[event] for targets in moves)] += count
        return _Events(layout, spots, list(ways), tuple(ways.values()))

    def _layout(self, wagers: Sequence[int]) -> tuple[TableLayout, list[int]]:
        """One layout serves all the log's brief wagers that are played at the same table."""
        log, first = self._log, self._log.bets[wagers[0]]
        for bet in (log.bets[n] for n in wagers if log.bets[n].table != first.table):
            first_one, other = (f"{x.wager.name} ({x.table.setting})" for x in (first, bet))
            cause = f"{first_one} and {other} differ in their cards, dice or steps, so they"
            cause += f" cannot be bet on one {bet.game.round}. Give them different numbers."
            lines = log.line[np.isin(log.wager, wagers)]
            raise InputError(cause, Place(log.parsed.origin, int(lines[0])))
        alike = [n for n, x in enumerate(log.bets) if self.is_brief[n] and x.table == first.table]
        if alike[0] not in self._layouts:
            pairs = [(log.bets[n].wager, log.bets[n].money or Fraction(1)) for n in alike]
            setup = Setup(flat_strategy(pairs, Place(log.parsed.origin)), first.table, None, None)
            self._layouts[alike[0]] = TableLayout(setup, self._progress), alike
        return self._layouts[alike[0]]
