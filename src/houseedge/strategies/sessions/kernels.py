"""The two compiled loops of a session: propagating chances, and playing sessions at random.

Each reads `chain.ChainArrays`, and returns when it meets a state at a profit that has no row yet.
"""

import numpy as np

from houseedge.installed import CALL_IN_CELLS
from houseedge.markov.loops import add_scaled, inner, kernel, take
from houseedge.wager.arrays import Array

NEGLIGIBLE = 1e-19  # a smaller chance at the edge of a state's profits is dropped, and counted
EMPTIED, ROWS_MISSING, NEEDS_ROOM, BUDGET_SPENT = range(4)  # why `sweep` returned
ROUNDS, BETS, DROPPED, ADDITIONS, WORK = 0, 5, 6, 7, 8  # indices of `sums`; 1 to 4 are reasons
STATE, POSITION, STAGES, PLAYED, SETTLED, REASON, SEED = range(7)  # a simulated session's fields
_OUT_OF_STAGES = 4  # as in `plan`; Numba's cache would not see a change in another file
_OVERHEAD = 60 + CALL_IN_CELLS  # of each addition, in cells


@inner
def _widen(windows: Array, layer: int, state: int, start: int, stop: int) -> None:
    low, high = windows[layer, state, 0], windows[layer, state, 1]
    if low >= high or start < low:
        windows[layer, state, 0] = start
    if low >= high or stop > high:
        windows[layer, state, 1] = stop


@kernel
def sweep(
    mass: Array,
    windows: Array,
    layers: tuple[int, int, int],
    arrays: tuple[Array, Array, Array, Array, Array, Array],
    bounds: tuple[int, int, int],
    is_over: bool,
    spare: Array,
    sums: Array,
    missing_rows: Array,
) -> tuple[int, int]:
    """Move all the chance out of one layer of `mass[layer, state, origin + profit]`.

    A transition that ends the stage puts its chance in the second layer, and the end of the session
    puts it in the third. Any other leaves it in the first, to be moved again, since order does not
    matter within a stage. `windows` has the range of profits that hold any chance, for each layer
    and state. It returns why it stopped, and how many missing rows it listed.
    """
    first_rows, closed_states, rows, mean_rounds, moves, chances = arrays
    (now, later, ended), (origin, reach, budget) = layers, bounds
    missed, last_work = 0, sums[WORK] + budget
    while True:
        is_empty = True
        sums[WORK] += len(closed_states)
        for state in range(len(closed_states)):
            start, stop = windows[now, state, 0], windows[now, state, 1]
            if start >= stop:
                continue
            is_empty, cells = False, mass[now, state]
            if start < reach or stop + reach > len(cells):
                return NEEDS_ROOM, 0
            while start < stop and (cells[start] < NEGLIGIBLE or cells[stop - 1] < NEGLIGIBLE):
                edge = start if cells[start] < NEGLIGIBLE else stop - 1
                start, stop = (start + 1, stop) if edge == start else (start, stop - 1)
                sums[DROPPED] += cells[edge]
                cells[edge] = 0
            windows[now, state, 1] = 0
            row = first_rows[state]
            while start < stop:
                while row < first_rows[state + 1] and rows[row, 1] + origin < start:
                    row += 1
                if row == first_rows[state + 1] or rows[row, 0] + origin > start:
                    if cells[start] >= NEGLIGIBLE:
                        _widen(windows, now, state, start, start + 1)
                        if missed < len(missing_rows):
                            missing_rows[missed, 0], missing_rows[missed, 1] = state, start - origin
                            missed += 1
                    else:
                        sums[DROPPED] += cells[start]
                        cells[start] = 0
                    start += 1
                    continue
                end = min(stop, rows[row, 1] + origin + 1)
                taken = spare[: end - start]
                total = take(cells[start:end], taken)
                reason = rows[row, 2] or (_OUT_OF_STAGES if is_over else 0)
                if reason and total:
                    add_scaled(taken, 1.0, mass[ended, closed_states[state], start:end])
                    _widen(windows, ended, closed_states[state], start, end)
                    sums[reason] += total
                elif total:
                    sums[ROUNDS] += total * mean_rounds[row]
                    for move in range(rows[row, 3], rows[row, 4]):
                        target, step = moves[move, 0], moves[move, 1]
                        layer = later if moves[move, 2] else now
                        add_scaled(
                            taken, chances[move], mass[layer, target, start + step : end + step]
                        )
                        _widen(windows, layer, target, start + step, end + step)
                        sums[BETS] += total * chances[move] * moves[move, 3]
                additions = 1 if reason else 1 + rows[row, 4] - rows[row, 3]
                sums[ADDITIONS] += additions
                sums[WORK] += additions * (end - start + _OVERHEAD)
                start = end
        if is_empty or missed or sums[WORK] > last_work:
            return EMPTIED if is_empty else ROWS_MISSING if missed else BUDGET_SPENT, missed


@kernel
def play(
    sessions: Array,
    arrays: tuple[Array, Array, Array, Array, Array, Array],
    stages: int,
    budget: int,
    missing_rows: Array,
) -> None:
    """Play each session until it reaches state 0 or a missing row, or `budget` rounds are spent.

    Each has a SplitMix64 stream of its own, so its rounds do not depend on the thread or the time.
    """
    first_rows, closed_states, rows, _, moves, chances = arrays
    for n in range(len(sessions)):
        session = sessions[n]
        state, position, seed = session[STATE], session[POSITION], np.uint64(session[SEED])
        while state and budget:
            row, beyond = first_rows[state], first_rows[state + 1]
            while beyond - row > 1:
                middle = (row + beyond) // 2
                row, beyond = (middle, beyond) if rows[middle, 0] <= position else (row, middle)
            if row == beyond or not rows[row, 0] <= position <= rows[row, 1]:
                missing_rows[n] = True
                break
            if not session[REASON]:
                is_over = session[STAGES] == stages
                session[REASON] = rows[row, 2] or (_OUT_OF_STAGES if is_over else 0)
                if session[REASON]:
                    state = closed_states[state]
                    continue
                session[PLAYED] += 1
            seed += np.uint64(0x9E3779B97F4A7C15)
            word = (seed ^ (seed >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
            word = (word ^ (word >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
            left = np.int64((word ^ (word >> np.uint64(31))) >> np.uint64(11)) * 2.0**-53
            move = rows[row, 3]
            for passed in range(move, rows[row, 4] - 1):
                left -= chances[passed]
                move += left >= 0
            state, position, budget = moves[move, 0], position + moves[move, 1], budget - 1
            session[STAGES] += moves[move, 2]
            session[SETTLED] += moves[move, 3]
        session[STATE], session[POSITION], session[SEED] = state, position, np.int64(seed)
