"""Timing for the benchmarks. Each figure is a ratio to a baseline from the same run."""

import compileall
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import houseedge

HOUSEEDGE = str(Path(sys.executable).with_name("houseedge"))
IMPORT_NUMPY = [sys.executable, "-c", "import numpy"]


@dataclass(frozen=True)
class Cold:
    seconds: float
    megabytes: float
    ratio: float  # to `python -c "import numpy"`


def once(command: list[str]) -> tuple[float, float]:
    """A fresh process's seconds and peak megabytes."""
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - start
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise SystemExit(f"{command} ended with status {process.returncode}")
    return seconds, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def cold(*words: str, repeats: int = 5, program: str = HOUSEEDGE) -> Cold:
    """The median of a command, run in turn with the baseline so that both feel any load."""
    # An install from a wheel has its bytecode, as NumPy's does; an editable one may not.
    compileall.compile_dir(Path(houseedge.__file__).parent, quiet=1)
    baseline, runs = [], []
    for _ in range(repeats):
        baseline += [once(IMPORT_NUMPY)[0] for _ in range(2)]
        runs.append(once([program, *words]))
    seconds = statistics.median(taken for taken, _ in runs)
    return Cold(seconds, max(peak for _, peak in runs), seconds / statistics.median(baseline))


def best(
    *works: Callable[[], object], rounds: int = 7, clock: Callable[[], float] = time.process_time
) -> list[float]:
    """The best seconds of each, run in turn, after a first round that warms them up."""
    times: list[list[float]] = [[] for _ in works]
    for _ in range(1 + rounds):
        for work, taken in zip(works, times, strict=True):
            start = clock()
            work()
            taken.append(clock() - start)
    return [min(taken[1:]) for taken in times]


def report(work: str, measured: str, target: str, met: bool) -> None:
    """One row of a table; docs/performance.md keeps its first two columns."""
    print(f"| {work} | {measured} | {target} | {'met' if met else 'missed'} |", flush=True)


def report_cold(work: str, run: Cold, times: float, megabytes: int | None = None) -> None:
    measured = f"{run.ratio:.1f}× ({run.seconds:.2f} s), {run.megabytes:.0f} MB"
    target = f"{times}×" + (f", {megabytes:,} MB" if megabytes else "")
    report(work, measured, target, run.ratio <= times and run.megabytes < (megabytes or 1e9))
