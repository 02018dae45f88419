"""The best choice at each position, by Howard's policy iteration, and a proof that it is best.

A policy's worth is solved for; then each position takes the choice that does best against that
worth; and so on, until none changes.

That is done in floats, so it is done again with a tiny bonus for every choice made. The worth u
that results is checked to be no less than any choice earns against it, rounding included. By
induction on the bets, no way of playing is then worth more than u, even one that remembers.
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
    """A bet that may be made at position `least` or above, from where it cannot pass below 0."""

    least: int
    steps: Sequence[int]
    chances: Sequence[float]
    reward: float = 0.0  # for making it


class Decisions(NamedTuple):
    """At each position the player may stop, or bet. Play ends above the last position."""

    stopping: Floats  # what it is worth to stop at each
    beyond: float  # what it is worth to pass the last
    choices: Sequence[Choice]


def best_policy(
    decisions: Decisions, first: Positions, effort: WorkMeter
) -> tuple[Positions, Floats]:
    """The best choice at each position, and the most that each position can be worth.

    A choice in `first`, the policy to start from, stays unless another is clearly better.
    """
    scale = max(decisions.beyond, float(decisions.stopping.max()), 1.0)
    terms = max(len(choice.steps) for choice in decisions.choices)
    rounding = 4 * (terms + 3) * ROUNDING * scale
    margin = 1e-13 * scale + rounding
    policy, worth, _ = _improved(decisions, first, decisions.stopping, 0, margin, effort)
    _, most, earned = _improved(decisions, policy, worth, 4 * margin, margin, effort)
    if not (earned + rounding <= most).all():
        raise LimitError("this play is too long to prove best.", fix="Give a larger $bet.")
    return policy, most


def _improved(
    decisions: Decisions,
    policy: Positions,
    worth: Floats,
    bonus: float,
    margin: float,
    effort: WorkMeter,
) -> tuple[Positions, Floats, Floats]:
    """The last policy, its worth, and the most that any choice earns against that."""
    for _ in range(_MAX_PASSES):
        moves, given = _equations(decisions, policy)
        worth = moves.solve(given + bonus, worth, effort)
        chosen, earned = _best_against(decisions, worth, effort)
        is_better = earned > given + moves.times(worth) + margin
        if not is_better.any():
            break
        policy = np.where(is_better, chosen, policy)
    return policy, worth, earned


def _equations(decisions: Decisions, policy: Positions) -> tuple[SparseMatrix, Floats]:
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
    decisions: Decisions, worth: Floats, effort: WorkMeter
) -> tuple[Positions, Floats]:
    size = len(worth)
    padded = np.append(worth, np.full(size, decisions.beyond))
    chosen, most = np.full(size, STOP), decisions.stopping.copy()
    for n, (least, steps, chances, reward) in enumerate(decisions.choices):
        effort.spend((len(steps) + 2) * (size - least + _CALL), 0, None)
        earned = np.full(size - least, reward)
        for step, chance in zip(steps, chances, strict=True):
            earned += chance * padded[least + min(step, size) :][: size - least]
        chosen[least:][earned > most[least:]] = n
        np.maximum(most[least:], earned, out=most[least:])
    return chosen, most
