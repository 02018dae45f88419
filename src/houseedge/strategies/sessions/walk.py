"""A session in floating point: the chance of each state at each profit, moved on until it ends.

Only sums and products of chances are taken, so nothing cancels. A chance is rounded at most four
times for each push that the whole walk makes, which bounds its relative error. What is let go as
`TINY` is added up, and bounds the rest.
"""

from fractions import Fraction
from math import log

import numpy as np

from houseedge.approximate import ROUNDING, Estimate, bounded_chance
from houseedge.bankroll.walks.distribution import Distribution
from houseedge.errors import LimitError
from houseedge.progress import Progress
from houseedge.strategies.sessions import kernels
from houseedge.strategies.sessions.chain import FINEST_BET, ArrayBuilder, SessionChain
from houseedge.strategies.sessions.kernels import BETS, DROPPED, PUSHES, ROUNDS, WORK
from houseedge.strategies.sessions.plan import REASONS, SessionResults, never_stops

MAX_TURNS = 20_000
MAX_CELLS = 3 * 10**7  # states times profits; each takes up to 24 bytes
MAX_WORK = 10**11  # cells moved

_BUDGET = 10**8  # cells moved between looks at the progress
_ENDED = 2  # the layer of the sessions that are over


class Walk:
    """The chance of each state and profit, in three layers: two take turns as now and later."""

    def __init__(self, turns: SessionChain, progress: Progress) -> None:
        self._turns, self._tabler, self._progress = turns, ArrayBuilder(turns, True), progress
        self._mass, self._origin = np.zeros((3, 2, 1)), 0
        self._windows = np.zeros((3, 2, 2), np.int64)
        self._mass[0, 1, 0] = self._windows[0, 1, 1] = 1
        self._sums, self._misses = np.zeros(WORK + 1), np.zeros((2**16, 2), np.int64)
        self._tables, self._stage = self._tabler.tables(), 0
        self._falls: list[float] = []
        self._checked = 0  # how many turns were known when they were last checked for a stall
        self._make_room(1)

    def ends(self) -> SessionResults:
        """Play every stage, end what is still going on, and play out the bets that are up."""
        stages, sums = self._turns.outing.stages, self._sums
        for self._stage in range(1 + (stages or 0)):
            now = self._stage % 2
            self._empty((now, 1 - now, _ENDED), is_over=self._stage == stages)
            if not self._windows[1 - now, :, 1].any():
                break
        counted = sums.tolist()
        self._empty((_ENDED, 1, 0), is_over=False)
        (cells,) = np.nonzero(chances := self._mass[0, 0])
        relative, missing = (
            (4 * sums[PUSHES] + len(chances)) * ROUNDING,
            float(sums[DROPPED]) * 1.01,
        )

        def mean(value: float) -> Estimate:
            # What was let go had its rounds still to play: the most that the plan allows or,
            # with no limit in rounds, taken as a thousand times as many as an average session.
            return Estimate(float(value), float(value * relative + missing * ahead))

        ahead = 1000 * (1 + counted[ROUNDS] + sums[BETS]) + 100 * (stages or 0)
        results = Distribution(
            cells - self._origin, chances[cells], mean(sums[BETS]), {}, None, relative, missing
        )
        reasons = {
            reason: bounded_chance(counted[n], relative, missing)
            for n, reason in enumerate(REASONS)
            if n
        }
        return SessionResults(results, Fraction(self._tabler.unit), reasons, mean(counted[ROUNDS]))

    def _empty(self, layers: tuple[int, int, int], is_over: bool) -> None:
        """Move all the chance out of the first layer."""
        while True:
            self._check_work(layers[0])
            bounds = self._origin, self._tabler.reach, _BUDGET
            status, missed = kernels.sweep(
                self._mass,
                self._windows,
                layers,
                tuple(self._tables),  # type: ignore[arg-type]
                bounds,
                is_over,
                self._spare,
                self._sums,
                self._misses,
            )
            if status == kernels.EMPTY:
                return
            if status == kernels.MISSED:
                self._learn(missed)
            elif status == kernels.NARROW:
                self._make_room(1)
            elif not is_over and self._checked < len(self._turns.found):
                self._checked = len(self._turns.found)
                if self._turns.can_stall():
                    raise never_stops()

    def _learn(self, missed: int) -> None:
        factor = self._tabler.learn(self._misses[:missed], self._progress, MAX_TURNS)
        self._tables = self._tabler.tables()
        if factor > 1 or len(self._turns.states) > self._mass.shape[1]:
            self._make_room(factor)

    def _extent(self) -> tuple[int, int]:
        held = self._windows[self._windows[:, :, 0] < self._windows[:, :, 1]]
        return (int(held.min()), int(held.max())) if len(held) else (self._origin, self._origin + 1)

    def _make_room(self, factor: int) -> None:
        """Lay the chance out afresh, with room to spread, and `factor` cells for each one now."""
        (start, stop), states = self._extent(), len(self._turns.states)
        needed = (stop - start) * factor + 2 * self._tabler.reach
        if needed * states > MAX_CELLS:
            cause = f"its {states:,} states, each at {needed:,} amounts of money, pass the limit"
            raise self._tabler.too_large(f"{cause} of {MAX_CELLS:,} in all.")
        margin = self._tabler.reach + needed // 8 + 32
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
        """Refuse at the limit, or at a tenth of it if the rest is sure to take far more."""
        (_, goal, stages, _), work, falls = self._turns.outing, self._sums[WORK], self._falls
        self._progress("Playing the session", self._stage if stages else int(work), stages)
        if len(falls) < 2 and work > MAX_WORK / 20 * (1 + len(falls)):
            # How far the chance still going has fallen towards none, at a twentieth and a tenth.
            going = max(1 - self._sums[1 : len(REASONS)].sum(), kernels.TINY)
            falls.append(log(going) / log(kernels.TINY))
            # Past half way the end is near, and `going` is mostly rounding.
            if len(falls) == 2 and layer != _ENDED and falls[1] < 1 / 2:
                # The share of the work done, at the latest rate, were that to grow eightfold.
                done = 8 * 2 * (falls[1] - falls[0])
                work /= max(done, (self._stage + 1) / stages if stages else 1e-9)
        if work <= MAX_WORK:
            return
        cause = f"it passes the limit of {MAX_WORK:.0e} steps of work."
        if goal or stages or self._turns.bet_parts > FINEST_BET:
            raise self._tabler.too_large(cause)
        fix = "Give a $goal or a number of $rolls or $hands, or add $simulate for an estimate."
        raise LimitError(f"with no goal, this session is long or may never stop: {cause}", fix=fix)
