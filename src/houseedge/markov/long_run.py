"""The long-run average, from the first state, of amounts that each state of a chain brings."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from heapq import heapify, heappop, heappush

import numpy as np
from flint import fmpq

from houseedge.approximate import ROUNDING, Bounded, Figure
from houseedge.errors import LimitError
from houseedge.progress import Progress

MAX_EXACT_WORK = 3 * 10**6  # operations on short fractions; a few seconds
MAX_WORK = 2 * 10**9  # operations on floats
CLOSE = 1e-11  # of an amount's largest size

Ways = Sequence[Mapping[int, int]]  # from each state, to each that it leads to


def averages(
    ways: Ways, amounts: Sequence[Sequence[Fraction | int]], total: int, progress: Progress
) -> list[Figure]:
    """Exact if the chain is small. A state's ways, which weigh its amounts, add up to `total`."""
    shares = exact_shares(ways, total, progress, MAX_EXACT_WORK)
    if shares is None:
        return list(_bounded(ways, amounts, total, progress))
    sums = [fmpq()] * len(amounts[0])
    for state, share in shares.items():
        progress("Adding up", state, None)
        for column, money in enumerate(amounts[state]):
            if money:
                sums[column] += share * fmpq(money.numerator, money.denominator * total)
    return [Fraction(int(each.p), int(each.q)) for each in sums]


def exact_shares(ways: Ways, total: int, progress: Progress, limit: int) -> dict[int, fmpq] | None:
    """Each state's share of the rounds, or None if that is too much work.

    States are taken out one by one, cheapest first, and what led to one is sent on to where it
    led. One that leads only to itself stands for a set of states that is never left, and stays.
    A state's visits are then those of the states that led to it as it went, times their chances.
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
    gone: list[tuple[int, dict[int, fmpq]]] = []
    work = 0
    while waiting:
        expected, state = heappop(waiting)
        row = onward[state := -state]
        if cost(state) > expected:
            heappush(waiting, (cost(state), -state))
            continue
        if row.keys() == {state}:
            continue
        progress("Solving", len(gone), start)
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
        gone.append((state, arrivals))
    # Only the states of its own set lead to a state and are themselves visited for ever.
    visits, home = {kept: fmpq(1) for kept in onward[start]}, {kept: kept for kept in onward[start]}
    rounds = dict(visits)
    for state, arrivals in reversed(gone):
        if visited := [source for source in arrivals if source in visits]:
            progress("Solving", len(visits), None)
            visits[state] = sum((visits[each] * arrivals[each] for each in visited), fmpq())
            home[state] = home[visited[0]]
            rounds[home[state]] += visits[state]
    scales = {kept: chance / rounds[kept] for kept, chance in onward[start].items()}
    return {state: count * scales[home[state]] for state, count in visits.items()}


def _bounded(
    ways: Ways, amounts: Sequence[Sequence[Fraction | int]], total: int, progress: Progress
) -> list[Bounded]:
    """Replacing each state's amount by its mean a round later leaves the long-run average as it is.

    So does a mix of the two, which cannot swing for ever. An average lies between the least and the
    most of what is averaged, and those close in as the chain forgets where it began.
    """
    width = max(map(len, ways))
    targets, chances = np.zeros((len(ways), width), np.intp), np.zeros((len(ways), 1, width))
    for state, row in enumerate(ways):
        targets[state, : len(row)] = list(row)
        chances[state, 0, : len(row)] = [n / total for n in row.values()]
    values = np.array([[float(money / total) for money in row] for row in amounts])
    size = abs(values).max(0)
    for rounds in range(1, 2 + MAX_WORK // (values.size * width)):
        progress("Averaging", rounds, None)
        values = values / 8 + (chances @ values[targets])[:, 0] * (7 / 8)
        low, high = values.min(0), values.max(0)
        if (high - low <= CLOSE * size).all():
            break
    if (high - low > 1e-6 * size).any():
        raise LimitError(
            f"its {len(ways):,} states are too many for fractions, and forget their past too "
            "slowly for floating point. Use a lower table limit, or play a session."
        )
    errors = (high - low) / 2 + size * rounds * (width + 6) * ROUNDING
    return list(map(Bounded, ((low + high) / 2).tolist(), errors.tolist()))
