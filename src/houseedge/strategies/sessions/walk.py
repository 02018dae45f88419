"""A session in floating point: the chance of each state and profit is propagated until it ends.

Chances are only added and multiplied, so nothing cancels. A chance is rounded at most four times
for each array addition that the whole walk makes, which bounds its relative error. Negligible
chances are dropped and added up, and their total bounds the rest of the error of any probability.

Two things here are heuristics. `_rounds_left` is part of the error of a mean, and `_projected_work`
decides when to give up early. Each says why it is reasonable, and what follows if it is wrong.
"""

from fractions import Fraction
from math import log

import numpy as np

from houseedge.approximate import ROUNDING, Estimate, bounded_chance
from houseedge.bankroll.walks.distribution import Distribution
from houseedge.errors import LimitError
from houseedge.markov.loops import by_cell
from houseedge.progress import Progress
from houseedge.strategies.sessions import kernels
from houseedge.strategies.sessions.chain import FINEST_BET, ArrayBuilder, SessionChain
from houseedge.strategies.sessions.kernels import ADDITIONS, BETS, DROPPED, ROUNDS, WORK
from houseedge.strategies.sessions.plan import REASONS, SessionResults, never_stops

MAX_ROWS = 20_000
MAX_CELLS = 3 * 10**7  # states times profits; each takes up to 24 bytes
MAX_WORK = 10**11  # cells moved

_BUDGET = 10**8  # the cells that are moved between reports of progress
_ENDED = 2  # the layer of the sessions that are over


class SessionWalk:
    """Holds the chance of each state and profit, in three layers.

    Two of them alternate as the present stage and the next, and the third has the ended sessions.
    """

    def __init__(self, chain: SessionChain, progress: Progress) -> None:
        self._chain, self._builder, self._progress = chain, ArrayBuilder(chain, True), progress
        self._mass, self._origin = np.zeros((3, 2, 1)), 0
        self._windows = np.zeros((3, 2, 2), np.int64)
        self._mass[0, 1, 0] = self._windows[0, 1, 1] = 1
        self._sums, self._missing_rows = np.zeros(WORK + 1), np.zeros((2**16, 2), np.int64)
        self._arrays, self._stage = self._builder.arrays(), 0
        self._decays: list[float] = []  # the measurements of `_projected_work`
        self._checked = 0  # the number of rows at the last check for endless play
        self._make_room(1)

    def results(self) -> SessionResults:
        """Play every stage, end what is still going on, and play out the bets that are up."""
        stages, sums = self._chain.plan.stages, self._sums
        for self._stage in range(1 + (stages or 0)):
            now = self._stage % 2
            self._empty((now, 1 - now, _ENDED), is_over=self._stage == stages)
            if not self._windows[1 - now, :, 1].any():
                break
        counted = sums.tolist()
        self._empty((_ENDED, 1, 0), is_over=False)
        cells = np.flatnonzero(chances := self._mass[0, 0]).astype(np.int64)
        relative = (4 * sums[ADDITIONS] + len(chances)) * ROUNDING
        missing = float(sums[DROPPED]) * 1.01

        def mean(value: float) -> Estimate:
            return Estimate(float(value), float(value * relative + missing * rounds_left))

        rounds_left = _rounds_left(counted[ROUNDS], sums[BETS], stages)
        results = Distribution(
            cells - self._origin, chances[cells], mean(sums[BETS]), {}, None, relative, missing
        )
        reasons = {
            reason: bounded_chance(counted[n], relative, missing)
            for n, reason in enumerate(REASONS)
            if n
        }
        return SessionResults(results, Fraction(self._builder.unit), reasons, mean(counted[ROUNDS]))

    def _empty(self, layers: tuple[int, int, int], is_over: bool) -> None:
        """Move all the chance out of the first layer."""
        while True:
            self._check_work(layers[0])
            bounds = self._origin, self._builder.reach, _BUDGET
            status, missed = kernels.sweep(
                self._mass,
                by_cell(self._windows),
                layers,
                tuple(map(by_cell, self._arrays)),
                bounds,
                is_over,
                self._spare,
                by_cell(self._sums),
                self._missing_rows,
            )
            if status == kernels.EMPTIED:
                return
            if status == kernels.ROWS_MISSING:
                self._learn(missed)
            elif status == kernels.NEEDS_ROOM:
                self._make_room(1)
            elif not is_over and self._checked < len(self._chain.rows):
                self._checked = len(self._chain.rows)
                if self._chain.can_stall():
                    raise never_stops()

    def _learn(self, missed: int) -> None:
        factor = self._builder.learn(self._missing_rows[:missed], self._progress, MAX_ROWS)
        self._arrays = self._builder.arrays()
        if factor > 1 or len(self._chain.states) > self._mass.shape[1]:
            self._make_room(factor)

    def _extent(self) -> tuple[int, int]:
        """The range of cells that hold any chance."""
        held = self._windows[self._windows[:, :, 0] < self._windows[:, :, 1]]
        return (int(held.min()), int(held.max())) if len(held) else (self._origin, self._origin + 1)

    def _make_room(self, factor: int) -> None:
        """Copy the chances into larger arrays, with `factor` cells for each present cell."""
        (start, stop), states = self._extent(), len(self._chain.states)
        needed = (stop - start) * factor + 2 * self._builder.reach
        if needed * states > MAX_CELLS:
            cause = f"its {states:,} states, each at {needed:,} amounts of money, pass the limit"
            raise self._builder.too_large(f"{cause} of {MAX_CELLS:,} in all.")
        margin = self._builder.reach + needed // 8 + 32
        mass = np.zeros((3, states + states // 2 + 8, (stop - start) * factor + 2 * margin))
        windows = np.zeros((*mass.shape[:2], 2), np.int64)
        for layer, state in np.argwhere(self._windows[:, :, 0] < self._windows[:, :, 1]).tolist():
            low, high = self._windows[layer, state].tolist()
            first, last = ((cell - start) * factor + margin for cell in (low, high - 1))
            mass[layer, state, first : last + 1 : factor] = self._mass[layer, state, low:high]
            windows[layer, state] = first, last + 1
        self._mass, self._windows, self._spare = mass, windows, np.zeros(mass.shape[2])
        self._origin = (self._origin - start) * factor + margin

    def _check_work(self, layer: int) -> None:
        """Report progress, and refuse a session that passes the limit on work or is about to."""
        _, goal, stages, _ = self._chain.plan
        done = self._stage if stages else int(self._sums[WORK])
        self._progress("Playing the session", done, stages)
        if self._projected_work(layer) <= MAX_WORK:
            return
        cause = f"it passes the limit of {MAX_WORK:.0e} steps of work."
        if goal or stages or self._chain.bet_denominator > FINEST_BET:
            raise self._builder.too_large(cause)
        fix = "Give a $goal or a number of $rolls or $hands, or add $simulate for an estimate."
        raise LimitError(f"with no goal, this session is long or may never stop: {cause}", fix=fix)

    def _projected_work(self, layer: int) -> float:
        """The work done so far or, once, at a tenth of the limit, a low estimate of all the work.

        The aim is to refuse a hopeless session ten times sooner. The walk ends when the chance that
        is still in play becomes negligible. In an absorbing chain that chance comes to decay
        geometrically, so its logarithm falls in a straight line. The slope is measured between a
        twentieth and a tenth of the limit. Decay starts slowly, while the chance spreads towards
        ruin and the goal, so the slope is taken to become eight times as steep. That factor is a
        choice, not a bound. A plan with a number of stages ends no later than its last stage.

        A wrong estimate can refuse a session that would have fitted. It never changes a figure.
        """
        work, decays, stages = float(self._sums[WORK]), self._decays, self._chain.plan.stages
        if len(decays) == 2 or work <= MAX_WORK / 20 * (1 + len(decays)):
            return work
        in_play = max(1 - self._sums[1 : len(REASONS)].sum(), kernels.NEGLIGIBLE)
        decays.append(log(in_play) / log(kernels.NEGLIGIBLE))  # 0 at the start, and 1 at the end
        # Past half way the end is near, and `in_play` is mostly rounding error.
        if len(decays) < 2 or layer == _ENDED or decays[1] >= 1 / 2:
            return work
        share_done = 8 * 2 * (decays[1] - decays[0])  # the measurement spans half of the work
        return work / max(share_done, (self._stage + 1) / stages if stages else 1e-9)


def _rounds_left(mean_rounds: float, mean_bets: float, stages: int | None) -> float:
    """An allowance for the rounds, and the bets, that a dropped session still had to play.

    The mean rounds and bets lack what the dropped chance would have added. That is the dropped
    chance times the mean length of the rest of such a session, which is unknown because the session
    was not followed. So it is taken as 1,000 average sessions, plus 100 rounds or bets for each
    stage. For flat bets between two barriers, no position has a mean length that much above the
    start's unless the start is about 1,000 times nearer to one barrier than to the other.

    This is no proof, and a strategy could be written to break it. But each dropped chance is below
    10^-19, and only the error that is reported for these two means depends on the allowance.
    """
    return 1000 * (1 + mean_rounds + mean_bets) + 100 * (stages or 0)
