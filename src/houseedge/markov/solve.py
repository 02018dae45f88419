"""The exact chance of each ending and the mean rounds, in one forward pass.

Chance flows into a component as b. With W the total ways of a round and M the ways between its
states, y (W - M) = b gives the visits to each state over W, and an exit with w ways carries y w.
Each component keeps its numbers over one denominator, so nothing is reduced until the end.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from math import log10
from typing import cast

from flint import fmpq, fmpq_mat, fmpz, fmpz_mat

from houseedge.errors import InputError, LimitError
from houseedge.markov.graph import Moves, components
from houseedge.markov.linear import Inside, Solved, matrix_of, solve_system
from houseedge.markov.states import Chain
from houseedge.progress import Progress, silent
from houseedge.wager.settlement import Answers

MAX_COMPONENT = 2_000
MAX_DIGITS = 200_000
MAX_WORK = 3 * 10**10  # states times the digits that they carry

_SMALL = 24  # a component up to this size is inverted once for all those like it
_MEAN = 0  # among the endings, which are negative, the key of the mean rounds

_Flow = tuple[fmpz, dict[int, fmpz]]  # a denominator, and numerators by state or ending


@dataclass(frozen=True, slots=True)
class Solution:
    """The chance of each set of answers that can end the bet, and how long it lasts."""

    chances: dict[Answers, Fraction]
    mean_rounds: Fraction


def solve(chain: Chain, progress: Progress = silent) -> Solution:
    """Follow a new bet's chance through the chain until all of it is settled."""
    moves = Moves(chain)
    order, home = _plan(chain, moves, progress)
    total = chain.events.total_ways
    rounds = [chain.events.rounds[row] for row in chain.rows.tolist()]
    inflows: list[list[_Flow]] = [[] for _ in order]
    for state, share in chain.starts.items():
        inflows[home[state]].append((fmpz(sum(chain.starts.values())), {state: fmpz(share)}))
    inverses: dict[Inside, tuple[fmpz_mat, fmpz]] = {}
    settled: list[_Flow] = []
    for done, (states, inside) in enumerate(reversed(order)):
        here = len(order) - 1 - done
        if done % 64 == 0 or len(states) > _SMALL:
            progress("Solving", done, len(order))
        denominator, inflow = _gather(inflows.pop())
        if len(states) == 1:
            visits, divisor = [inflow[states[0]]], fmpz(total - moves.stays[states[0]])
        else:
            waiting = partial(progress, "Solving", done, len(order))
            arriving = [inflow.get(state, 0) for state in states]
            visits, divisor = _visits(arriving, inside, total, inverses, waiting)
        denominator *= divisor
        ended = {_MEAN: fmpz()}
        outflows = {-1: ended}
        for state, visit in zip(states, visits, strict=True):
            ended[_MEAN] += visit * rounds[state]
            for target, count in moves.of(state):
                there = -1 if target < 0 else home[target]
                if there == here:
                    continue
                if there in outflows:
                    flow = outflows[there]
                    flow[target] = flow[target] + visit * count if target in flow else visit * count
                else:
                    outflows[there] = {target: visit * count}
        settled.append((denominator, outflows.pop(-1)))
        for there, flow in outflows.items():
            inflows[there].append((denominator, flow))
        # Add up in a tree, so that few sums involve the longest numbers.
        batches = done + 1
        while batches % 8 == 0:
            settled[-8:], batches = [_gather(settled[-8:])], batches // 8
    denominator, sums = _gather(settled)
    exact = {key: fmpq(top, denominator) for key, top in sums.items()}
    shares = {key: Fraction(int(share.p), int(share.q)) for key, share in exact.items()}
    mean_rounds = shares.pop(_MEAN)
    return Solution({chain.endings[~key]: share for key, share in shares.items()}, mean_rounds)


def check_ends(chain: Chain, progress: Progress = silent) -> None:
    """Refuse a bet that can stay up for ever, or that `solve` would find too costly."""
    _plan(chain, Moves(chain), progress)


def _gather(flows: Sequence[_Flow]) -> _Flow:
    if len(flows) == 1:
        return flows[0]
    common = flows[0][0]
    for denominator, _ in flows[1:]:
        if denominator != common:
            common = common.lcm(denominator)
    sums: dict[int, fmpz] = {}
    for denominator, flow in flows:
        scale = common // denominator
        for key, top in flow.items():
            sums[key] = sums[key] + top * scale if key in sums else top * scale
    return common, sums


def _visits(
    inflow: list[fmpz | int],
    inside: Inside,
    total: int,
    inverses: dict[Inside, tuple[fmpz_mat, fmpz]],
    waiting: Callable[[], None],
) -> Solved:
    """Solve y (W - M) = b, as numerators and a denominator."""
    size = len(inflow)
    if size > _SMALL:
        return solve_system(inflow, inside, total, waiting)
    if inside not in inverses:
        inverses[inside] = cast(fmpq_mat, matrix_of(size, inside, total).inv()).numer_denom()
    inverse, divisor = inverses[inside]
    return (inverse * fmpz_mat(size, 1, inflow)).entries(), divisor


def _plan(
    chain: Chain, moves: Moves, progress: Progress
) -> tuple[list[tuple[list[int], Inside]], list[int]]:
    """The components, last first, and each state's. Refuses what is endless or too costly."""
    rows, total = chain.rows.tolist(), chain.events.total_ways
    order: list[tuple[list[int], Inside]] = []
    home = [0] * len(rows)
    shapes: dict[Inside, Inside] = {}
    depths: list[float] = []  # digits gained along the longest way on from each component
    breadth = work = 0.0
    for states in components(moves, chain.starts):
        here = len(order)
        if here % 256 == 0:
            progress("Ordering states", here, None)
        if len(states) > MAX_COMPONENT:
            raise LimitError(
                f"{len(states):,} of the bet's states can all lead to each other, and the limit is "
                f"{MAX_COMPONENT:,}. Use fewer or shorter streaks."
            )
        states.sort(key=rows.__getitem__)
        places = {state: place for place, state in enumerate(states)}
        within, beyond, kept = [], 0.0, 0
        for state, place in places.items():
            home[state] = here
            within.append((place, place, moves.stays[state]))
            kept += moves.stays[state]
            for target, count in moves.of(state):
                if target in places:
                    within.append((place, places[target], count))
                    kept += count
                elif target >= 0 and depths[home[target]] > beyond:
                    beyond = depths[home[target]]
        if kept == total * len(states):
            raise InputError(
                f"the bet can stay up for ever: after some {chain.round.word}s, no outcome can "
                "match any more. Add an outcome that always comes in the end, such as "
                f'when = "{chain.round.sure_end}".'
            )
        inside, digits = tuple(sorted(within)), len(states) * log10(total)
        # Denominators multiply along a path, and each unlike component brings new factors.
        breadth += 0 if inside in shapes else digits
        depths.append(beyond + digits)
        work += len(states) * depths[-1] + len(states) ** 2 * depths[-1] / 2
        if breadth > MAX_DIGITS or depths[-1] > MAX_DIGITS or work > MAX_WORK:
            raise _too_long(max(breadth, depths[-1]), chain.round.fewer_ways)
        order.append((states, shapes.setdefault(inside, inside)))
    return order, home


def _too_long(digits: float, fewer_ways: str) -> LimitError:
    fix = f"Count to lower numbers, count fewer things, or {fewer_ways}."
    if digits > MAX_DIGITS:
        cause = f"the exact fractions are estimated to pass the limit of {MAX_DIGITS:,} digits."
    else:
        cause = (
            f"so many states, with fractions of about {digits:,.0f} digits, pass the work limit."
        )
    return LimitError(f"{cause} {fix}")
