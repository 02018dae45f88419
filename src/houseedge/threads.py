"""Work on this machine's cores, with the results in order."""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

from houseedge.installed import is_installed

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")
_AHEAD = 4  # items in hand for each thread


def cores() -> int:
    """The cores that this process may use. A browser gives it one."""
    if not is_installed():
        return 1
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def in_order(
    work: Callable[[_Item], _Result], items: Iterable[_Item], jobs: int
) -> Generator[_Result, None, None]:
    """Maps `work` over the items on threads.

    Only a few items are in hand at once, and no thread outlives the call.

    >>> list(in_order(abs, range(-3, 1), jobs=2))
    [3, 2, 1, 0]
    """
    if jobs == 1 or not is_installed():
        yield from map(work, items)
        return
    pool = ThreadPoolExecutor(jobs)
    waiting: deque[Future[_Result]] = deque()
    try:
        for item in items:
            waiting.append(pool.submit(work, item))
            if len(waiting) > _AHEAD * jobs:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)
