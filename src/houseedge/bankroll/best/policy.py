"""The best choice at each position, by Howard's policy iteration, and a proof that it is best.

The value of a policy at each position is solved for. Each position then takes the choice that does
best against those values. This is repeated until no choice changes.

Floating point cannot prove that, so it is run again with a tiny bonus for every choice made. The
values u that result are checked to be at least what any choice earns against them, with rounding
allowed for. By induction on the number of bets, no way of playing is then worth more than u, even
one that remembers its past.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from houseedge.approximate import ROUNDING
from houseedge.bankroll.walks.distribution import Floats
from houseedge.bankroll.walks.work import WorkMeter
from houseedge.errors import LimitError
from houseedge.markov.sparse import Positions, SparseMatrix

MAX_POSITIONS = 200_000
STOP = -1  # in a policy, where no bet is made

_MAX_PASSES = 200
_CALL = 6000


class Choice(NamedTuple):
    """A bet that may be made at position `least` or above, so that no step can go below 0."""

    least: int
    steps: Sequence[int]
    chances: Sequence[float]
    reward: float = 0.0  # what is earned for making it


class Decisions(NamedTuple):
    """At each position the player may stop, or bet. Play ends above the last position."""

    stopping: Floats  # the value of stopping at each position
    beyond: float  # the value of passing the last position
    choices: Sequence[Choice]


def best_policy(
    decisions: Decisions, first: Positions, meter: WorkMeter
) -> tuple[Positions, Floats]:
    """The best choice at each position, and the most that each position can be worth.

    A choice in `first`, the policy to start from, stays unless another is clearly better.
    """
    scale = max(decisions.beyond, float(decisions.stopping.max()), 1.0)
    terms = max(len(choice.steps) for choice in decisions.choices)
    rounding = 4 * (terms + 3) * ROUNDING * scale
    margin = 1e-13 * scale + rounding
    policy, values, _ = _improved(decisions, first, decisions.stopping, 0, margin, meter)
    _, most, earned = _improved(decisions, policy, values, 4 * margin, margin, meter)
    if not (earned + rounding <= most).all():
        raise LimitError("this play is too long to prove best.", fix="Give a larger $bet.")
    return policy, most


def _improved(
    decisions: Decisions,
    policy: Positions,
    values: Floats,
    bonus: float,
    margin: float,
    meter: WorkMeter,
) -> tuple[Positions, Floats, Floats]:
    """The final policy, its values, and the most that any choice earns against those values."""
    for _ in range(_MAX_PASSES):
        matrix, given = _equations(decisions, policy)
        values = matrix.solve(given + bonus, values, meter)
        chosen, earned = _best_against(decisions, values, meter)
        is_better = earned > given + matrix.times(values) + margin
        if not is_better.any():
            break
        policy = np.where(is_better, chosen, policy)
    return policy, values, earned


def _equations(decisions: Decisions, policy: Positions) -> tuple[SparseMatrix, Floats]:
    """The matrix M and the constants of the policy's equations, values = given + M values."""
    size, given = len(policy), decisions.stopping.copy()
    parts = [SparseMatrix(np.zeros(0, np.int64), np.zeros(0, np.int64), np.zeros(0))]
    order = np.argsort(policy, kind="stable")
    used, starts = np.unique(policy[order], return_index=True)
    for n, rows in zip(used.tolist(), np.split(order, starts[1:]), strict=True):
        if n != STOP:
            choice = decisions.choices[n]
            targets = rows[:, None] + np.array([min(step, size) for step in choice.steps])
            chances = np.array(choice.chances)
            given[rows] = choice.reward + decisions.beyond * ((targets >= size) @ chances)
            row, step = np.nonzero(targets < size)
            parts.append(SparseMatrix(rows[row], targets[row, step], chances[step]))
    return SparseMatrix(*map(np.concatenate, zip(*parts, strict=True))), given


def _best_against(
    decisions: Decisions, values: Floats, meter: WorkMeter
) -> tuple[Positions, Floats]:
    """The best choice at each position if play then has these values, and what it earns."""
    size = len(values)
    padded = np.append(values, np.full(size, decisions.beyond))
    chosen, most = np.full(size, STOP), decisions.stopping.copy()
    for n, (least, steps, chances, reward) in enumerate(decisions.choices):
        meter.spend((len(steps) + 2) * (size - least + _CALL), 0, None)
        earned = np.full(size - least, reward)
        for step, chance in zip(steps, chances, strict=True):
            earned += chance * padded[least + min(step, size) :][: size - least]
        chosen[least:][earned > most[least:]] = n
        np.maximum(most[least:], earned, out=most[least:])
    return chosen, most
