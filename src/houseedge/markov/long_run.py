"""The long run of a chain that starts in state 0: its share of rounds in each state, and the
average of rewards that depend on the state. The chain need not be irreducible or aperiodic.
"""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from heapq import heapify, heappop, heappush

import numpy as np
from flint import fmpq

from houseedge.approximate import ROUNDING, Estimate, Figure
from houseedge.errors import LimitError
from houseedge.progress import Progress

MAX_EXACT_WORK = 3 * 10**6  # operations on short fractions; a few seconds
MAX_WORK = 2 * 10**9  # operations on floats
TOLERANCE = 1e-11  # iteration stops at this error, as a share of a reward's largest size

Ways = Sequence[Mapping[int, int]]  # for each state, its ways to each state that it leads to


def averages(
    ways: Ways, rewards: Sequence[Sequence[Fraction | int]], total: int, progress: Progress
) -> list[Figure]:
    """The long-run average of each column of rewards, which is exact if the chain is small.

    Each state's ways add up to `total`, and its rewards are given multiplied by `total`.
    """
    shares = exact_shares(ways, total, progress, MAX_EXACT_WORK)
    if shares is None:
        return list(_iterated(ways, rewards, total, progress))
    sums = [fmpq()] * len(rewards[0])
    for state, share in shares.items():
        progress("Adding up", state, None)
        for column, reward in enumerate(rewards[state]):
            if reward:
                sums[column] += share * fmpq(reward.numerator, reward.denominator * total)
    return [Fraction(int(each.p), int(each.q)) for each in sums]


def exact_shares(ways: Ways, total: int, progress: Progress, limit: int) -> dict[int, fmpq] | None:
    """Each state's share of the rounds in the long run, or None if that takes over `limit` work.

    This is state elimination. One state at a time is removed, and the transitions into it are
    redirected to where it led. The state that makes the fewest new transitions goes first. A state
    that leads only to itself is kept: it is the last of a closed class, which is never left. An
    extra state before state 0 ends up with the chance of entering each class. Back-substitution
    then recovers the visits to each removed state, for each visit to the kept state of its class.
    """
    start = len(ways)
    onward = [{to: fmpq(n, total) for to, n in row.items()} for row in ways] + [{0: fmpq(1)}]
    sources: list[set[int]] = [set() for _ in ways]
    for state, row in enumerate(onward):
        for target in row:
            sources[target].add(state)

    def cost(state: int) -> int:
        return len(sources[state]) * len(onward[state])

    heapify(waiting := [(cost(state), -state) for state in range(start)])
    removed: list[tuple[int, dict[int, fmpq]]] = []
    work = 0
    while waiting:
        expected, state = heappop(waiting)
        row = onward[state := -state]
        if cost(state) > expected:
            heappush(waiting, (cost(state), -state))
            continue
        if row.keys() == {state}:
            continue
        progress("Solving", len(removed), start)
        work += cost(state) * (1 + max(p.height_bits() for p in row.values()) // 200)
        if work + cost(state) * len(waiting) // 4 > limit:
            return None
        leaves = 1 - row.pop(state, fmpq())
        arrivals = {each: onward[each].pop(state) / leaves for each in sources[state] - {state}}
        for source, chance in arrivals.items():
            for target, further in row.items():
                onward[source][target] = onward[source].get(target, 0) + chance * further
        for target in row:
            sources[target].discard(state)
            sources[target].update(arrivals)
        removed.append((state, arrivals))
    # A recurrent state is entered only from its own class, or from transient states, whose share of
    # the long run is 0. So any one recurrent source tells which class a state is in.
    visits = {kept: fmpq(1) for kept in onward[start]}
    class_of = {kept: kept for kept in onward[start]}
    rounds = dict(visits)
    for state, arrivals in reversed(removed):
        if visited := [source for source in arrivals if source in visits]:
            progress("Solving", len(visits), None)
            visits[state] = sum((visits[each] * arrivals[each] for each in visited), fmpq())
            class_of[state] = class_of[visited[0]]
            rounds[class_of[state]] += visits[state]
    scales = {kept: chance / rounds[kept] for kept, chance in onward[start].items()}
    return {state: count * scales[class_of[state]] for state, count in visits.items()}


def _iterated(
    ways: Ways, rewards: Sequence[Sequence[Fraction | int]], total: int, progress: Progress
) -> list[Estimate]:
    """The averages in floating point, by value iteration.

    Replacing each state's reward by its mean one round later does not change the long-run average.
    Nor does a mix of the two, which also damps a periodic chain. The average lies between the least
    and the greatest reward, and those two close in as the chain forgets where it began.
    """
    width = max(map(len, ways))
    targets, chances = np.zeros((len(ways), width), np.intp), np.zeros((len(ways), 1, width))
    for state, row in enumerate(ways):
        targets[state, : len(row)] = list(row)
        chances[state, 0, : len(row)] = [n / total for n in row.values()]
    values = np.array([[float(reward / total) for reward in row] for row in rewards])
    size = abs(values).max(0)
    for rounds in range(1, 2 + MAX_WORK // (values.size * width)):
        progress("Averaging", rounds, None)
        values = values / 8 + (chances @ values[targets])[:, 0] * (7 / 8)
        low, high = values.min(0), values.max(0)
        if (high - low <= TOLERANCE * size).all():
            break
    if (high - low > 1e-6 * size).any():
        raise LimitError(
            f"its {len(ways):,} states are too many for fractions, and their averages converge too "
            "slowly in floating point. Use a lower table limit, or play a session."
        )
    errors = (high - low) / 2 + size * rounds * (width + 6) * ROUNDING
    return list(map(Estimate, ((low + high) / 2).tolist(), errors.tolist()))
