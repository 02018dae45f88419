"""A run's chunks on a Dask cluster. Dask deals again whatever a lost worker held."""

import asyncio
import logging
import re
import time
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager
from importlib.metadata import version
from itertools import islice
from typing import Any

from houseedge.compiling import edition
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
_POLL_SECONDS = 0.25  # between reports of progress while a result is awaited
_CENSUS_SECONDS = 1  # between counts of the cluster's threads, each of which takes a round trip
_BUILD = f"houseedge {version('houseedge')} ({edition(__name__)})"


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
    """Deals the chunks on the client's workers."""
    with _reported():
        # As a task's result, not scattered data, the run can be made again if its worker is lost.
        shared = client.submit(_stamped, run, _BUILD, pure=False)
    waiting: deque[Future[list[tuple[int, Array]]]] = deque()
    starts, done = iter(run.numbers[::_CHUNKS_A_TASK]), 0
    threads, counted_at, alone_since = 0, 0.0, time.monotonic()
    while done < run.shoes:
        with _reported():
            if not threads or time.monotonic() - counted_at > _CENSUS_SECONDS:
                threads, counted_at = sum(client.nthreads().values()), time.monotonic()
            for n in islice(starts, max(0, _AHEAD * max(1, threads) - len(waiting))):
                chunks = run.numbers[n : n + _CHUNKS_A_TASK]
                task = client.submit(_deal, shared, chunks, pure=False)
                waiting.append(_download(client, task))
            is_ready = wait([waiting[0]], _POLL_SECONDS).done
            results = waiting.popleft().result() if is_ready else []
        if threads:
            alone_since = time.monotonic()
        elif time.monotonic() - alone_since > WORKER_SECONDS:
            raise InputError(
                f"the cluster has had no workers for {WORKER_SECONDS} seconds. Start one with "
                '"dask worker ADDRESS".',
                _PLACE,
            )
        if not is_ready:
            progress("Dealing shoes" if threads else "Waiting for a worker", done, run.shoes)
        done += sum(shoes for shoes, _ in results)
        yield from results


def _download(client: Any, task: Any) -> Future[Any]:
    """Fetch a task's result in the background, as soon as it exists.

    Dask's own `result(timeout=...)` cannot be used to poll: its timeout also covers the download,
    and abandons it, so on a slow link no result would ever arrive.
    """
    fetch = client.gather(task, asynchronous=True)
    return asyncio.run_coroutine_threadsafe(fetch, client.loop.asyncio_loop)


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
