"""The sum of several groups of flat bets, each on its own wager and of its own size.

Each group's results come from `methods`, and are convolved into a running total. A small total is
kept in fractions. A large one is an array of floats, which are only multiplied and added, so that
each step adds a known relative error. Where odd amounts would make that array too long, results
are rounded down to a coarser grid, and the most that this can take off the total is its `slack`.
"""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from math import comb, prod
from typing import NamedTuple

import numpy as np

from houseedge.approximate import ROUNDING, Figure, between, ends
from houseedge.bankroll.walks import doubling, methods
from houseedge.bankroll.walks.distribution import Distribution, Floats, merge_segments
from houseedge.bankroll.walks.walk import NEGLIGIBLE, Walk, common_unit, divide_up
from houseedge.bankroll.walks.work import MAX_BITS, WorkMeter
from houseedge.errors import LimitError

_MAX_PAIRS = 200_000  # the pairs of results that may be multiplied in fractions
_MAX_CELLS = 2**21
_WORK = 12_000_000_000  # for all the convolutions; the grid is as fine as this allows
_DIRECT = 1500  # a group with more results than this is quicker by one long multiplication

FlatBets = tuple[Walk, int]  # a bet, and how many times it was made


class SumOfBets(NamedTuple):
    """The distribution of a sum. The true result is at its position, or at most `slack` above."""

    ending: Distribution
    unit: Fraction
    slack: int = 0

    def at_least(self, position: int) -> Figure:
        """The chance that the true result is at this position or above."""
        surely = self.ending.chance(position, None)
        if not self.slack:
            return surely
        return between(ends(surely)[0], ends(self.ending.chance(position - self.slack, None))[1])

    def widened(self, figure: Figure) -> Figure:
        """A mean or a percentile of the ending, in money, as it holds for the true result."""
        low, high = ends(figure)
        return between(low, high + self.slack * self.unit) if self.slack else figure


def sum_of(groups: Sequence[FlatBets], meter: WorkMeter) -> SumOfBets:
    """The distribution of the result of all these bets, if each is independent of the rest."""
    unit = common_unit(walk.unit for walk, _ in groups)
    is_exact = is_small(groups, unit)
    method, known, parts = methods.for_bets if is_exact else methods.in_floats, {}, []
    for walk, bets in groups:
        alike = walk.steps, walk.chances, bets  # groups that differ only in size share results
        if alike not in known:
            known[alike] = method(walk, bets, (), meter)
        if (ending := known[alike]) is None:
            cause = f"{bets:,} bets of one size pass the limit on work. Use a shorter log."
            raise LimitError(cause)
        parts.append((ending, int(walk.unit / unit)))
    if all(ending.total for ending, _ in parts):
        return SumOfBets(_exactly(parts), unit)
    return _in_floats(parts, unit, meter)


def is_small(groups: Sequence[FlatBets], unit: Fraction) -> bool:
    """Whether their sum is quickly found in fractions."""
    if sum(bets * walk.denominator.bit_length() for walk, bets in groups) > MAX_BITS:
        return False
    results, span, pairs = 1, 0, 0
    for walk, bets in groups:
        width = bets * (walk.steps[-1] - walk.steps[0])
        own = min(comb(bets + len(walk.steps) - 1, bets), width // walk.stride + 1)
        pairs, span = pairs + results * own, span + int(width * walk.unit / unit)
        results = min(results * own, span + 1)
    return pairs <= _MAX_PAIRS


def _exactly(parts: Sequence[tuple[Distribution, int]]) -> Distribution:
    ways = {0: 1}
    for ending, scale in parts:
        summed: dict[int, int] = defaultdict(int)
        for step, weight in zip(ending.positions.tolist(), ending.weights.tolist(), strict=True):
            for position, before in ways.items():
                summed[position + step * scale] += before * weight
        ways = summed
    positions, weights = (
        np.array(each, object) for each in zip(*sorted(ways.items()), strict=True)
    )
    return Distribution(
        positions, weights, Fraction(), total=prod(each.total or 1 for each, _ in parts)
    )


def _in_floats(
    parts: Sequence[tuple[Distribution, int]], unit: Fraction, meter: WorkMeter
) -> SumOfBets:
    def span(part: tuple[Distribution, int]) -> int:
        return int(part[0].positions[-1] - part[0].positions[0]) * part[1]

    passes = sum(min(len(ending.positions), _DIRECT) for ending, _ in parts)
    most = min(_MAX_CELLS, _WORK // passes)
    chances, first, grid, slack, relative, missing = np.ones(1), 0, 1, 0, 0.0, 0.0
    for done, (ending, scale) in enumerate(sorted(parts, key=span)):
        coarser = divide_up((len(chances) - 1) * grid + span((ending, scale)) + 1, most * grid)
        if coarser > 1:
            cells = np.arange(len(chances)) // min(coarser, len(chances))
            slack += (min(coarser, len(chances)) - 1) * grid
            relative += min(coarser, len(chances)) * ROUNDING
            chances, grid = np.bincount(cells, chances).astype(float), grid * coarser
        steps = ending.positions.astype(object) * scale
        first, offsets = first + steps[0], steps - steps[0]
        group = np.bincount((offsets // grid).astype(int), ending.as_floats()).astype(float)
        meter.spend(min(len(steps), _DIRECT) * len(chances), done, len(parts))
        chances, lost = _convolved(chances, group)
        held = np.flatnonzero(chances > NEGLIGIBLE)
        missing += ending.missing + lost + len(chances) * NEGLIGIBLE
        chances, first = chances[held[0] : held[-1] + 1], first + int(held[0]) * grid
        slack += max(offsets % grid)
        relative += ending.relative + (2 * len(steps) + 4) * ROUNDING
    results = merge_segments([(first, grid, chances)])
    return SumOfBets(
        Distribution(*results, Fraction(), {}, None, 1.01 * relative, 1.01 * missing), unit, slack
    )


def _convolved(chances: Floats, group: Floats) -> tuple[Floats, float]:
    """The convolution, and a bound on the chance that was lost by rounding down."""
    held = np.flatnonzero(group).tolist()
    if len(held) > _DIRECT:
        left, right = ((each * 2.0**doubling.BITS).astype(np.uint64) for each in (chances, group))
        both = doubling.convolved(left, right) / 2.0**doubling.BITS
        return both, 2 * (len(both) + 1) / 2.0**doubling.BITS
    both = np.zeros(len(chances) + len(group) - 1)
    for step in held:
        both[step : step + len(chances)] += group[step] * chances
    return both, 0.0
