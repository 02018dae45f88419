"""A run's chunks on a Dask cluster. Dask deals again whatever a lost worker held."""

import logging
import re
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version
from typing import Any

from houseedge.compiling import EDITION
from houseedge.counting.dealt.chunks import Chunks, ChunkSums
from houseedge.errors import InputError, Place, quote, shorten
from houseedge.progress import Progress
from houseedge.wager.arrays import Array

CONNECT_SECONDS = 10
WORKER_SECONDS = 120  # that a cluster may go without a worker

_PLACE = Place.option("scheduler")
_ADDRESS = re.compile(r"(?:(?:tcp|tls)://)?(?:[\w.-]+|\[[0-9a-fA-F:.]+\]):([0-9]{1,5})")
_CHUNKS_A_TASK = 8
_AHEAD = 3  # tasks in hand for each of the cluster's threads
_BUILD = f"houseedge {version('houseedge')} ({EDITION})"


@contextmanager
def connected(address: str) -> Iterator[Any]:
    """A client of the scheduler at this address."""
    found = _ADDRESS.fullmatch(address)
    if not found or not 0 < int(found[1]) < 2**16:
        cause = f"{quote(address)} is not a scheduler's address."
        raise InputError(f"{cause} Write it like tcp://127.0.0.1:8786.", _PLACE)
    try:
        from distributed import Client
    except ImportError:
        cause = 'this needs Dask. Install it with: pip install "houseedge[dask]"'
        raise InputError(cause, _PLACE) from None
    # Dask logs a traceback for each fault that is reported here in one line.
    silenced = logging.root.manager.disable
    logging.disable()
    try:
        try:
            client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
        except Exception as error:
            raise InputError(
                f"cannot reach a Dask scheduler at {address} ({_brief(error)}). Start one with "
                '"dask scheduler", or check the address.',
                _PLACE,
            ) from None
        with client:
            yield client
    finally:
        logging.disable(silenced)


def on_cluster(run: Chunks, client: Any, progress: Progress) -> ChunkSums:
    """Deal them on the client's workers."""
    with _reported():
        # As a task's result, not scattered data, the run can be made again if its worker is lost.
        shared = client.submit(_stamped, run, _BUILD, pure=False)
    waiting: deque[Any] = deque()
    starts, done = iter(run.numbers[::_CHUNKS_A_TASK]), 0
    alone_since = time.monotonic()
    while done < run.shoes:
        with _reported():
            threads = sum(client.nthreads().values())
            while len(waiting) < _AHEAD * max(1, threads) and (n := next(starts, None)) is not None:
                chunks = run.numbers[n : n + _CHUNKS_A_TASK]
                waiting.append(client.submit(_deal, shared, chunks, pure=False))
            results = _result(waiting[0])
        if threads:
            alone_since = time.monotonic()
        elif time.monotonic() - alone_since > WORKER_SECONDS:
            raise InputError(
                f"the cluster has had no workers for {WORKER_SECONDS} seconds. Start one with "
                '"dask worker ADDRESS".',
                _PLACE,
            )
        if results is None:
            progress("Dealing shoes" if threads else "Waiting for a worker", done, run.shoes)
            continue
        waiting.popleft()
        done += sum(shoes for shoes, _ in results)
        yield from results


def _result(task: Any) -> list[tuple[int, Array]] | None:
    """None if it is not ready yet, so that the caller can look up from the wait."""
    try:
        results: list[tuple[int, Array]] = task.result(timeout=0.25)
    except TimeoutError:
        return None
    return results


@contextmanager
def _reported() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        raise InputError(
            f"the cluster failed ({_brief(error)}). Check that it is running, with "
            f"{_BUILD} on the scheduler and every worker.",
            _PLACE,
        ) from None


def _brief(error: Exception) -> str:
    return shorten(" ".join(str(error).split()).rstrip(".") or type(error).__name__, 160)


def _stamped(run: Chunks, build: str) -> tuple[Chunks, str]:
    return run, build


def _deal(shared: tuple[Chunks, str], chunks: range) -> list[tuple[int, Array]]:
    run, build = shared
    if build != _BUILD:  # another build might deal other shoes from the same seed
        raise RuntimeError(f"a worker has {_BUILD}")
    return [run.deal(chunk) for chunk in chunks]
