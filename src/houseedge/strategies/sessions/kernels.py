"""The two compiled loops of a session: moving chance along, and playing sessions at random.

Each reads `Tables`, and comes back when it meets a state at a profit that has no turn yet.
"""

import numpy as np

from houseedge.compiling import Kernel, compiled
from houseedge.wager.arrays import Array

TINY = 1e-19  # less chance than this, at the edge of a state's profits, is let go and counted
EMPTY, MISSED, NARROW, TIRED = range(4)  # why a sweep came back
ROUNDS, BETS, DROPPED, PUSHES, WORK = 0, 5, 6, 7, 8  # in `sums`; 1 to 4 are the reasons
STATE, POSITION, STAGES, PLAYED, SETTLED, REASON, SEED = range(7)  # of a simulated session
_OVER = 4


@compiled
def _push(source: Array, chance: float, target: Array) -> None:
    for n in range(len(source)):
        target[n] += chance * source[n]


@compiled
def _widen(window: Array, start: int, stop: int) -> None:
    is_empty = window[0] >= window[1]
    window[0] = start if is_empty else min(window[0], start)
    window[1] = stop if is_empty else max(window[1], stop)


@Kernel
def sweep(
    mass: Array,
    windows: Array,
    layers: tuple[int, int, int],
    tables: tuple[Array, Array, Array, Array, Array, Array],
    bounds: tuple[int, int, int],
    is_over: bool,
    spare: Array,
    sums: Array,
    misses: Array,
) -> tuple[int, int]:
    """Move all the chance out of one layer of `mass[layer, state, origin + profit]`.

    A move that ends the stage puts it in the second layer, and the session's end in the third.
    Any other leaves it in the first, to be moved again: within a stage, order does not matter.
    `windows` bound what is held. Returns why it came back, and how many `misses` it noted.
    """
    firsts, closing, turns, stays, moves, chances = tables
    (now, later, ended), (origin, reach, budget) = layers, bounds
    missed, last_work = 0, sums[WORK] + budget
    while True:
        is_empty = True
        sums[WORK] += len(closing)
        for state in range(len(closing)):
            start, stop = windows[now, state, 0], windows[now, state, 1]
            if start >= stop:
                continue
            is_empty, row = False, mass[now, state]
            if start < reach or stop + reach > len(row):
                return NARROW, 0
            while start < stop and (row[start] < TINY or row[stop - 1] < TINY):
                edge = start if row[start] < TINY else stop - 1
                start, stop = (start + 1, stop) if edge == start else (start, stop - 1)
                sums[DROPPED] += row[edge]
                row[edge] = 0
            windows[now, state, 1] = 0
            turn = firsts[state]
            while start < stop:
                while turn < firsts[state + 1] and turns[turn, 1] + origin < start:
                    turn += 1
                if turn == firsts[state + 1] or turns[turn, 0] + origin > start:
                    if row[start] >= TINY:
                        _widen(windows[now, state], start, start + 1)
                        if missed < len(misses):
                            misses[missed, 0], misses[missed, 1] = state, start - origin
                            missed += 1
                    else:
                        sums[DROPPED] += row[start]
                        row[start] = 0
                    start += 1
                    continue
                end = min(stop, turns[turn, 1] + origin + 1)
                held, taken, total = row[start:end], spare[: end - start], 0.0
                for n in range(len(held)):
                    taken[n], held[n] = held[n], 0
                    total += taken[n]
                reason = turns[turn, 2] or (_OVER if is_over else 0)
                if reason and total:
                    _push(taken, 1.0, mass[ended, closing[state], start:end])
                    _widen(windows[ended, closing[state]], start, end)
                    sums[reason] += total
                elif total:
                    sums[ROUNDS] += total * stays[turn]
                    for move in range(turns[turn, 3], turns[turn, 4]):
                        target, step = moves[move, 0], moves[move, 1]
                        layer = later if moves[move, 2] else now
                        _push(taken, chances[move], mass[layer, target, start + step : end + step])
                        _widen(windows[layer, target], start + step, end + step)
                        sums[BETS] += total * chances[move] * moves[move, 3]
                pushes = 1 if reason else 1 + turns[turn, 4] - turns[turn, 3]
                sums[PUSHES] += pushes
                sums[WORK] += pushes * (end - start + 60)  # starting one costs as much as 60 cells
                start = end
        if is_empty or missed or sums[WORK] > last_work:
            return EMPTY if is_empty else MISSED if missed else TIRED, missed


@Kernel
def play(
    sessions: Array,
    tables: tuple[Array, Array, Array, Array, Array, Array],
    stages: int,
    budget: int,
    misses: Array,
) -> None:
    """Play each session on until it is in state 0, or is marked in `misses`, or `budget` is spent.

    Each has a SplitMix64 stream of its own, so its rounds do not depend on who plays it, or when.
    """
    firsts, closing, turns, _, moves, chances = tables
    for n in range(len(sessions)):
        session = sessions[n]
        state, position, seed = session[STATE], session[POSITION], np.uint64(session[SEED])
        while state and budget:
            turn, beyond = firsts[state], firsts[state + 1]
            while beyond - turn > 1:
                middle = (turn + beyond) // 2
                turn, beyond = (middle, beyond) if turns[middle, 0] <= position else (turn, middle)
            if turn == beyond or not turns[turn, 0] <= position <= turns[turn, 1]:
                misses[n] = True
                break
            if not session[REASON]:
                session[REASON] = turns[turn, 2] or (_OVER if session[STAGES] == stages else 0)
                if session[REASON]:
                    state = closing[state]
                    continue
                session[PLAYED] += 1
            seed += np.uint64(0x9E3779B97F4A7C15)
            word = (seed ^ (seed >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
            word = (word ^ (word >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
            left = np.int64((word ^ (word >> np.uint64(31))) >> np.uint64(11)) * 2.0**-53
            move = turns[turn, 3]
            for passed in range(move, turns[turn, 4] - 1):
                left -= chances[passed]
                move += left >= 0
            state, position, budget = moves[move, 0], position + moves[move, 1], budget - 1
            session[STAGES] += moves[move, 2]
            session[SETTLED] += moves[move, 3]
        session[STATE], session[POSITION], session[SEED] = state, position, np.int64(seed)
