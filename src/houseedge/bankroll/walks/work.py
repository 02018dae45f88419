"""Estimating, reporting and limiting work. Its unit is one multiplication in an array."""

from collections.abc import Callable
from itertools import pairwise

from houseedge.errors import LimitError
from houseedge.progress import Progress

MAX_WORK = 60_000_000_000
MAX_CELLS = 4_000_000  # results held at once
MAX_BITS = 13_000  # in a fraction; a longer one passes the 4,300 digits that Python will read

_REPORT_EVERY = 20_000_000


def over_bets(one_bet: Callable[[int], float], bets: int) -> float:
    """About the sum of `one_bet` from 1 to `bets`."""
    stops = sorted({0, bets, *(bets >> n for n in range(1, 30, 2)), bets * 3 // 4})
    return sum((stop - start) * one_bet((start + stop + 1) // 2) for start, stop in pairwise(stops))


class WorkMeter:
    """Counts the work as it is done, and reports progress.

    Too much work is refused beforehand, from an estimate. This stops any that was underestimated.
    """

    def __init__(self, progress: Progress, stage: str, fix: str = "Give fewer $bets.") -> None:
        self._progress, self._stage, self._fix = progress, stage, fix
        self._spent = self._reported = 0

    def spend(self, work: int, done: int, total: int | None) -> None:
        """Count some work, report now and then, and refuse far past the limit."""
        self._spent += work
        if self._spent - self._reported > _REPORT_EVERY or not self._reported:
            self._reported = self._spent
            self._progress(self._stage, done, total)
            if self._spent > 3 * MAX_WORK:
                raise self.refusal(f"this session passes the limit of {MAX_WORK:,} operations.")

    def refusal(self, cause: str) -> LimitError:
        """The error for work past a limit, with the advice that fits this question."""
        return LimitError(cause, fix=self._fix)
