"""Solving one large system exactly, in a way that can be stopped.

FLINT holds the interpreter until it returns, so neither Ctrl-C nor another thread is heard. A long
solve therefore runs this file as a process of its own, which can be killed.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from typing import cast

from flint import fmpq_mat, fmpz, fmpz_mat

Inside = tuple[tuple[int, int, int], ...]  # from, to and ways, by place in the component
Solved = tuple[list[fmpz], fmpz]  # numerators, and their denominator

_LONG = 2 * 10**9  # steps; about half a second, which is several times the cost of a process


def matrix_of(size: int, inside: Inside, total: int) -> fmpz_mat:
    """W - M, transposed."""
    matrix = fmpz_mat(size, size)
    for place in range(size):
        matrix[place, place] = total
    for source, target, ways in inside:
        matrix[target, source] -= ways
    return matrix


def solve_system(
    inflow: Sequence[fmpz | int], inside: Inside, total: int, waiting: Callable[[], None]
) -> Solved:
    """Solve y (W - M) = b. `waiting` is called during a long solve, and may raise to cancel it."""
    size = len(inflow)
    bits = size * total.bit_length() + max(flow.bit_length() for flow in inflow)
    # For each bit of the answer, FLINT passes over the matrix and over the answer so far.
    if bits * size * (size + bits // 200) < _LONG:
        return _solve(inflow, inside, total)
    command, pipe = [sys.executable, "-P", __file__], subprocess.PIPE
    paths = os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
    with (
        subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, env=paths) as process,
        ThreadPoolExecutor(1) as thread,
    ):
        try:
            talk = thread.submit(process.communicate, pickle.dumps((inflow, inside, total)))
            while not wait([talk], timeout=0.1).done:
                waiting()
        finally:
            process.kill()
    answer, complaint = talk.result()
    if process.returncode:
        raise ChildProcessError(f"the solver stopped early. {complaint.decode(errors='replace')}")
    return cast(Solved, pickle.loads(answer))


def _solve(inflow: Sequence[fmpz | int], inside: Inside, total: int) -> Solved:
    column = fmpz_mat(len(inflow), 1, list(inflow))
    solution = matrix_of(len(inflow), inside, total).solve(column)
    visits, divisor = cast(fmpq_mat, solution).numer_denom()
    return visits.entries(), divisor


if __name__ == "__main__":
    pickle.dump(_solve(*pickle.load(sys.stdin.buffer)), sys.stdout.buffer)
