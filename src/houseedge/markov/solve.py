"""The exact chance of each ending of a bet's chain, and its mean rounds, in one forward pass.

The strongly connected components are taken in topological order. All the chance that will ever
enter a component is then known, so `linear` can find its visits, and those give the chance that
leaves by each exit. A component keeps its numbers over one denominator, and no fraction is reduced
until the end.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from math import log10

import numpy as np
from flint import fmpq, fmpz, fmpz_mat

from houseedge.errors import InputError, LimitError
from houseedge.markov.graph import components
from houseedge.markov.linear import Visits, fundamental_matrix, solve_visits
from houseedge.markov.states import Chain
from houseedge.progress import Progress, silent
from houseedge.wager.settlement import Answers

MAX_COMPONENT = 2_000
MAX_DIGITS = 200_000
MAX_WORK = 3 * 10**10  # states times the digits that they carry

_SMALL = 24  # up to this size, components with the same transitions share one inverse
_MEAN = 0  # the mean rounds are added up under this key, beside the endings, which are negative

_Inside = tuple[tuple[int, int, int], ...]  # the transitions within one component
_Flow = tuple[fmpz, dict[int, fmpz]]  # a denominator, and numerators by state or ending


@dataclass(frozen=True, slots=True)
class Solution:
    """The chance of each set of answers that can end the bet, and how long it lasts."""

    chances: dict[Answers, Fraction]
    mean_rounds: Fraction


class _Exits:
    """The distinct targets of each state, with their ways. Its ways to itself are in `stays`."""

    def __init__(self, chain: Chain) -> None:
        size, width = chain.targets.shape
        order = np.argsort(chain.targets, axis=1)
        targets = np.take_along_axis(chain.targets, order, axis=1)
        ways = chain.events.ways[chain.rows[:, None], order]
        stays = targets == np.arange(size)[:, None]
        self.stays: list[int] = (ways * stays).sum(axis=1).tolist()
        starts = np.flatnonzero(np.diff(targets, axis=1, prepend=size))
        leaving = ~stays.ravel()[starts]
        # Views yield plain integers without a list of them all being held.
        summed = np.add.reduceat(ways.ravel(), starts)[leaving]
        self._ways: Sequence[int] = summed.tolist() if summed.dtype == object else summed.data
        self._targets: Sequence[int] = targets.ravel()[starts[leaving]].data
        self._ends = np.searchsorted(starts[leaving], np.arange(size + 1) * width).tolist()

    def targets(self, state: int) -> Iterable[int]:
        """The other states and the endings that a state leads to."""
        return self._targets[self._ends[state] : self._ends[state + 1]]

    def of(self, state: int) -> Iterable[tuple[int, int]]:
        """Each of a state's targets, with its ways."""
        span = slice(self._ends[state], self._ends[state + 1])
        return zip(self._targets[span], self._ways[span])  # noqa: B905


def solve(chain: Chain, progress: Progress = silent) -> Solution:
    """Follow a new bet's chance through the chain until all of it is settled."""
    exits = _Exits(chain)
    order, component_of = _ordered_components(chain, exits, progress)
    total = chain.events.total_ways
    rounds = [chain.events.rounds[row] for row in chain.rows.tolist()]
    inflows: list[list[_Flow]] = [[] for _ in order]
    for state, share in chain.starts.items():
        inflows[component_of[state]].append(
            (fmpz(sum(chain.starts.values())), {state: fmpz(share)})
        )
    inverses: dict[_Inside, tuple[fmpz_mat, fmpz]] = {}
    settled: list[_Flow] = []
    for done, (states, inside) in enumerate(reversed(order)):
        here = len(order) - 1 - done
        if done % 64 == 0 or len(states) > _SMALL:
            progress("Solving", done, len(order))
        denominator, inflow = _add_flows(inflows.pop())
        if len(states) == 1:
            visits, divisor = [inflow[states[0]]], fmpz(total - exits.stays[states[0]])
        else:
            waiting = partial(progress, "Solving", done, len(order))
            arriving = [inflow.get(state, 0) for state in states]
            visits, divisor = _visits(arriving, inside, total, inverses, waiting)
        denominator *= divisor
        ended = {_MEAN: fmpz()}
        outflows = {-1: ended}
        for state, visit in zip(states, visits, strict=True):
            ended[_MEAN] += visit * rounds[state]
            for target, count in exits.of(state):
                there = -1 if target < 0 else component_of[target]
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
            settled[-8:], batches = [_add_flows(settled[-8:])], batches // 8
    denominator, sums = _add_flows(settled)
    exact = {key: fmpq(numerator, denominator) for key, numerator in sums.items()}
    shares = {key: Fraction(int(share.p), int(share.q)) for key, share in exact.items()}
    mean_rounds = shares.pop(_MEAN)
    return Solution({chain.endings[~key]: share for key, share in shares.items()}, mean_rounds)


def check_ends(chain: Chain, progress: Progress = silent) -> None:
    """Refuse a bet that can stay up for ever, or that `solve` would find too costly."""
    _ordered_components(chain, _Exits(chain), progress)


def _add_flows(flows: Sequence[_Flow]) -> _Flow:
    """The sum of some flows, over their least common denominator."""
    if len(flows) == 1:
        return flows[0]
    common = flows[0][0]
    for denominator, _ in flows[1:]:
        if denominator != common:
            common = common.lcm(denominator)
    sums: dict[int, fmpz] = {}
    for denominator, flow in flows:
        scale = common // denominator
        for key, numerator in flow.items():
            sums[key] = sums[key] + numerator * scale if key in sums else numerator * scale
    return common, sums


def _visits(
    inflow: list[fmpz | int],
    inside: _Inside,
    total: int,
    inverses: dict[_Inside, tuple[fmpz_mat, fmpz]],
    waiting: Callable[[], None],
) -> Visits:
    """The visits to the states of one component, in the form that `linear` gives them."""
    size = len(inflow)
    if size > _SMALL:
        return solve_visits(inflow, inside, total, waiting)
    if inside not in inverses:
        inverses[inside] = fundamental_matrix(size, inside, total)
    inverse, divisor = inverses[inside]
    return (inverse * fmpz_mat(size, 1, inflow)).entries(), divisor


def _ordered_components(
    chain: Chain, exits: _Exits, progress: Progress
) -> tuple[list[tuple[list[int], _Inside]], list[int]]:
    """The components in reverse topological order, and the index of each state's component.

    It refuses a bet that can stay up for ever, or whose fractions would be too long.
    """
    rows, total = chain.rows.tolist(), chain.events.total_ways
    order: list[tuple[list[int], _Inside]] = []
    component_of = [0] * len(rows)
    shapes: dict[_Inside, _Inside] = {}
    path_digits: list[float] = []  # by component, the most digits that a path onward can add
    distinct_digits = work = 0.0
    for states in components(len(rows), exits.targets, chain.starts):
        here = len(order)
        if here % 256 == 0:
            progress("Ordering states", here, None)
        if len(states) > MAX_COMPONENT:
            raise LimitError(
                f"{len(states):,} of the bet's states can all lead to each other, and the limit is "
                f"{MAX_COMPONENT:,}. Use fewer or shorter streaks."
            )
        states.sort(key=rows.__getitem__)
        indices = {state: index for index, state in enumerate(states)}
        within, beyond, ways_inside = [], 0.0, 0
        for state, index in indices.items():
            component_of[state] = here
            within.append((index, index, exits.stays[state]))
            ways_inside += exits.stays[state]
            for target, count in exits.of(state):
                if target in indices:
                    within.append((index, indices[target], count))
                    ways_inside += count
                elif target >= 0 and path_digits[component_of[target]] > beyond:
                    beyond = path_digits[component_of[target]]
        if ways_inside == total * len(states):
            raise InputError(
                f"the bet can stay up for ever: after some {chain.model.word}s, no outcome can "
                "match any more. Add an outcome that always comes in the end, such as "
                f'when = "{chain.model.sure_end}".'
            )
        inside, digits = tuple(sorted(within)), len(states) * log10(total)
        # Denominators multiply along a path, and each new shape of component brings new factors.
        distinct_digits += 0 if inside in shapes else digits
        path_digits.append(beyond + digits)
        work += len(states) * path_digits[-1] + len(states) ** 2 * path_digits[-1] / 2
        if distinct_digits > MAX_DIGITS or path_digits[-1] > MAX_DIGITS or work > MAX_WORK:
            raise _too_long(max(distinct_digits, path_digits[-1]), chain.model.fewer_ways)
        order.append((states, shapes.setdefault(inside, inside)))
    return order, component_of


def _too_long(digits: float, fewer_ways: str) -> LimitError:
    fix = f"Count to lower numbers, count fewer things, or {fewer_ways}."
    if digits > MAX_DIGITS:
        cause = f"the exact fractions are estimated to pass the limit of {MAX_DIGITS:,} digits."
    else:
        cause = (
            f"so many states, with fractions of about {digits:,.0f} digits, pass the work limit."
        )
    return LimitError(f"{cause} {fix}")
