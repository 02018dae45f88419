"""What times, streak and first have seen, for each bet that is up."""

import numpy as np

from houseedge.games.simulation.judge import Evaluated
from houseedge.games.simulation.record import Array


class Counters:
    """A condition is read in the same order on every round, so a call is known by its turn."""

    def __init__(self, bets: int) -> None:
        self._bets = bets
        self._before: list[Evaluated] = []
        self._now: list[Evaluated] = []

    def __call__(self, name: str, reading: Evaluated) -> Evaluated:
        before = self._before[len(self._now)] if self._before else None
        if name == "first":
            now = before or reading
        else:
            so_far = before.value if before else np.zeros(self._bets, np.int64)
            now = Evaluated(
                so_far + reading.holds if name == "times" else (so_far + 1) * reading.holds
            )
        self._now.append(now)
        return now

    def keep(self, up: Array) -> None:
        """End the round, and forget all but these bets."""
        self._before = [
            Evaluated(*(part[up] if np.ndim(part) else part for part in (each.value, each.present)))
            for each in self._now
        ]
        self._now = []
