"""The mean visits to the states of an absorbing Markov chain, exactly, by dense linear algebra.

Let W be the total ways of a round, M the ways between the states, and b the chance that arrives at
each state from outside. The solution y of y (W - M) = b is the mean visits to each state, divided
by W. So an exit that has w ways is taken with chance y w.

FLINT holds the interpreter until it returns, so neither Ctrl-C nor another thread is heard. A long
solve therefore runs this file as a process of its own, which can be killed. In a browser the page
ends the whole worker instead.
"""

import os
import pickle
import sys
from collections.abc import Callable, Sequence
from typing import cast

from flint import fmpq_mat, fmpz, fmpz_mat

from houseedge.installed import is_installed

Transitions = Sequence[tuple[int, int, int]]  # the source, the target and the ways of each
Visits = tuple[list[fmpz], fmpz]  # numerators, and their denominator

# This many steps take about half a second, which is several times the cost of a process.
_LONG = 2 * 10**9


def fundamental_matrix(size: int, transitions: Transitions, total: int) -> tuple[fmpz_mat, fmpz]:
    """The inverse of W - M, transposed, as numerators and a denominator. Column s is y from s.

    It raises ZeroDivisionError if the chain can stay among these states for ever.
    """
    return cast(fmpq_mat, _matrix(size, transitions, total).inv()).numer_denom()


def solve_visits(
    arrivals: Sequence[fmpz | int],
    transitions: Transitions,
    total: int,
    waiting: Callable[[], None] | None = None,
) -> Visits:
    """Solve y (W - M) = b. Any `waiting` is called during a long solve, and may raise to stop it.

    A fair coin is tossed until it shows heads. That takes 2 tosses on average, so y is 1:

    >>> solve_visits([1], [(0, 0, 1)], total=2)
    ([1], 1)
    """
    size = len(arrivals)
    bits = size * total.bit_length() + max(each.bit_length() for each in arrivals)
    # For each bit of the answer, FLINT passes over the matrix and over the answer so far.
    if not (waiting and is_installed()) or bits * size * (size + bits // 200) < _LONG:
        return _solve(arrivals, transitions, total)
    import subprocess  # few solutions are this large, and the others do not wait for these
    from concurrent.futures import ThreadPoolExecutor, wait

    command, pipe = [sys.executable, "-P", __file__], subprocess.PIPE
    paths = os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
    with (
        subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, env=paths) as process,
        ThreadPoolExecutor(1) as thread,
    ):
        try:
            talk = thread.submit(process.communicate, pickle.dumps((arrivals, transitions, total)))
            while not wait([talk], timeout=0.1).done:
                waiting()
        finally:
            process.kill()
    answer, complaint = talk.result()
    if process.returncode:
        raise ChildProcessError(f"the solver stopped early. {complaint.decode(errors='replace')}")
    return cast(Visits, pickle.loads(answer))


def _matrix(size: int, transitions: Transitions, total: int) -> fmpz_mat:
    """The matrix W - M, transposed."""
    matrix = fmpz_mat(size, size)
    for place in range(size):
        matrix[place, place] = total
    for source, target, ways in transitions:
        matrix[target, source] -= ways
    return matrix


def _solve(arrivals: Sequence[fmpz | int], transitions: Transitions, total: int) -> Visits:
    column = fmpz_mat(len(arrivals), 1, list(arrivals))
    solution = _matrix(len(arrivals), transitions, total).solve(column)
    visits, divisor = cast(fmpq_mat, solution).numer_denom()
    return visits.entries(), divisor


if __name__ == "__main__":
    pickle.dump(_solve(*pickle.load(sys.stdin.buffer)), sys.stdout.buffer)
