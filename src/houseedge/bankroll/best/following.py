"""Where play ends when a policy is followed: as in `unlimited`, by the visits to each position."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from math import fsum, lcm
from typing import Any

import numpy as np

from houseedge.approximate import ROUNDING, Bounded
from houseedge.bankroll.best.policy import STOP
from houseedge.bankroll.walks.ending import Ending, gathered
from houseedge.bankroll.walks.moves import Moves, Positions
from houseedge.bankroll.walks.unlimited import MAX_DOUBT
from houseedge.bankroll.walks.walk import NEGLIGIBLE, Walk
from houseedge.bankroll.walks.work import MAX_BITS, Effort
from houseedge.errors import LimitError
from houseedge.figures import Exact

_MAX_EXACT = 400  # positions: a dense solve in fractions takes about a second

Reached = Mapping[
    int, Walk
]  # the positions that play can reach, less the start, with the bet at each


def follow(
    walks: Sequence[Walk], policy: Positions, start: int, effort: Effort
) -> tuple[Ending, dict[int, float]]:
    """The ending, and the mean bets made at each position reached. Both count from `start`."""
    reached = _reached(walks, policy.tolist(), start)
    bits = sum(walk.denominator.bit_length() for walk in list(reached.values())[: _MAX_EXACT + 1])
    if len(reached) <= _MAX_EXACT and bits <= MAX_BITS:
        return _exactly(reached)
    return _in_floats(reached, effort)


def _reached(walks: Sequence[Walk], policy: list[int], start: int) -> Reached:
    reached, waiting = {}, [start]
    while waiting:
        position = waiting.pop()
        if position < len(policy) and policy[position] != STOP and position not in reached:
            reached[position] = walks[policy[position]]
            waiting += [position + step for step in reached[position].steps]
    return {position - start: reached[position] for position in sorted(reached)}


def _moves(reached: Reached) -> Iterator[tuple[int, int | None, int, Fraction]]:
    """Each move: its row, its target's row if play goes on there, its target and its chance."""
    places = {position: n for n, position in enumerate(reached)}
    for n, (position, walk) in enumerate(reached.items()):
        for step, chance in zip(walk.steps, walk.chances, strict=True):
            yield n, places.get(position + step), position + step, chance


def _exits(weights: Mapping[int, Any], kind: type) -> tuple[Any, Any]:
    return gathered((end, 1, np.array([weight], dtype=kind)) for end, weight in weights.items())


def _exactly(reached: Reached) -> tuple[Ending, dict[int, float]]:
    from flint import fmpq, fmpq_mat

    matrix = fmpq_mat(len(reached), len(reached))
    for n in range(len(reached)):
        matrix[n, n] = 1
    for source, target, _, chance in _moves(reached):
        if target is not None:
            matrix[target, source] -= fmpq(*chance.as_integer_ratio())
    solved = matrix.solve(fmpq_mat([[int(position == 0)] for position in reached]))
    visits = [Fraction(int(each.p), int(each.q)) for each in solved.entries()]
    ends: dict[int, Fraction] = {}
    for source, target, position, chance in _moves(reached):
        if target is None:
            ends[position] = ends.get(position, 0) + visits[source] * chance
    total = lcm(*(chance.denominator for chance in ends.values()))
    weights = {position: int(chance * total) for position, chance in ends.items()}
    ending = Ending(*_exits(weights, object), Exact(sum(visits)), total=total)
    return ending, dict(zip(reached, map(float, visits), strict=True))


def _in_floats(reached: Reached, effort: Effort) -> tuple[Ending, dict[int, float]]:
    every = [
        (source, target, position, float(p)) for source, target, position, p in _moves(reached)
    ]
    inside = [(source, target, p) for source, target, _, p in every if target is not None]
    moves = Moves(*map(np.array, zip(*inside, strict=True)))
    starts, ones = np.array([float(position == 0) for position in reached]), np.ones(len(reached))
    visits = np.maximum(moves.reversed().solve(starts, starts, effort), 0)
    lengths = np.maximum(moves.solve(ones, ones, effort), 0)
    missing = fsum(moves.reversed().misses(starts, visits)) + NEGLIGIBLE
    slip = float(moves.misses(ones, lengths).max())
    if not max(missing, slip) < MAX_DOUBT:
        cause = f"this session is so long that its error would pass the limit of {MAX_DOUBT}."
        raise LimitError(cause, fix="Give a larger $bet.")
    ends: dict[int, list[float]] = {}
    for source, target, position, chance in every:
        if target is None:
            ends.setdefault(position, []).append(visits[source] * chance)
    length = fsum(visits)
    ending = Ending(
        *_exits({position: fsum(parts) for position, parts in ends.items()}, float),
        Bounded(length, missing * float(lengths.max()) / (1 - slip) + ROUNDING * length),
        relative=4 * ROUNDING,
        missing=missing,
    )
    return ending, dict(zip(reached, visits.tolist(), strict=True))
