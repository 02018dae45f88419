"""Play that follows a policy, so that the size of the bet depends on the position.

As in `unlimited`, the mean visits to each position give the results and the session's length, and
residuals bound the error. Here the steps differ between positions, so a general solver is needed.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import fsum, lcm
from typing import Any, NamedTuple

import numpy as np

from houseedge.approximate import ROUNDING
from houseedge.bankroll.walks.distribution import Distribution, merge_segments
from houseedge.bankroll.walks.unlimited import checked_length
from houseedge.bankroll.walks.walk import Walk
from houseedge.bankroll.walks.work import MAX_BITS, WorkMeter
from houseedge.figures import Exact
from houseedge.markov.graph import Reachable
from houseedge.markov.sparse import SparseMatrix

_MAX_EXACT = 400  # positions; a dense solve in fractions takes about a second


class _Chain(NamedTuple):
    """The positions at which a bet is made, in rising order. A row is an index among them."""

    positions: Sequence[int]
    transitions: Sequence[tuple[int, int, Fraction]]  # a row, the row that it leads to, the chance
    exits: Mapping[int, Sequence[tuple[int, Fraction]]]  # by final position, rows and chances


def follow(policy: Mapping[int, Walk], meter: WorkMeter) -> tuple[Distribution, dict[int, float]]:
    """Where play ends, and the mean number of bets made at each position that it can reach.

    `policy` has the bet to make at each position. Play starts at 0, and stops where there is none.
    """
    search = Reachable([0])
    for position in search:
        for step in policy[position].steps:
            if position + step in policy:
                search.number(position + step)
    rows = {position: row for row, position in enumerate(sorted(search))}
    transitions, exits = [], defaultdict(list)
    for position, row in rows.items():
        for step, chance in zip(policy[position].steps, policy[position].chances, strict=True):
            if position + step in rows:
                transitions.append((row, rows[position + step], chance))
            else:
                exits[position + step].append((row, chance))
    chain = _Chain(list(rows), transitions, exits)
    if len(rows) <= _MAX_EXACT:
        denominators = [policy[position].denominator for position in rows]
        if sum(each.bit_length() for each in denominators) <= MAX_BITS:
            return _exactly(chain, lcm(*denominators))
    return _in_floats(chain, meter)


def _exactly(chain: _Chain, total: int) -> tuple[Distribution, dict[int, float]]:
    """Follows the chain in fractions, each chance being a number of ways out of `total`."""
    from houseedge.markov.linear import solve_visits

    ways = [(source, target, int(p * total)) for source, target, p in chain.transitions]
    solved, divisor = solve_visits([int(each == 0) for each in chain.positions], ways, total)
    numerators, denominator = [int(each) for each in solved], int(divisor)
    weights = {
        end: sum(numerators[row] * int(p * total) for row, p in sources)
        for end, sources in chain.exits.items()
    }
    bets = Exact(Fraction(sum(numerators) * total, denominator))
    visits = [each * total / denominator for each in numerators]
    ending = Distribution(*_arrays(weights, object), bets, total=denominator)
    return ending, dict(zip(chain.positions, visits, strict=True))


def _in_floats(chain: _Chain, meter: WorkMeter) -> tuple[Distribution, dict[int, float]]:
    sources, targets, chances = zip(*chain.transitions, strict=True)
    matrix = SparseMatrix(np.array(sources), np.array(targets), np.array(chances, dtype=float))
    starts = np.array([float(each == 0) for each in chain.positions])
    ones = np.ones(len(starts))
    visits = np.maximum(matrix.transposed().solve(starts, starts, meter), 0)
    lengths = np.maximum(matrix.solve(ones, ones, meter), 0)
    missing, bets = checked_length(
        visits,
        matrix.transposed().residuals(starts, visits),
        lengths,
        matrix.residuals(ones, lengths),
        "Give a larger $bet.",
    )
    weights = {
        end: fsum(visits[row] * float(p) for row, p in each) for end, each in chain.exits.items()
    }
    ending = Distribution(*_arrays(weights, float), bets, relative=4 * ROUNDING, missing=missing)
    return ending, dict(zip(chain.positions, visits.tolist(), strict=True))


def _arrays(weights: Mapping[int, Any], dtype: type) -> tuple[Any, Any]:
    return merge_segments((end, 1, np.array([weight], dtype)) for end, weight in weights.items())
