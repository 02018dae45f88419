"""Merging the states that behave alike: those with the same ways into each merged state."""

from dataclasses import replace

import numpy as np

from houseedge.markov.states import Chain
from houseedge.markov.step import batches
from houseedge.wager.arrays import Array

_PASSES = 64  # merging only saves time, so a slow one is given up
_PRIME = 2**61 - 1  # longer ways are hashed by their remainder


def merge(chain: Chain) -> Chain:
    """Hashing proposes the classes and an exact check accepts them, so a collision is safe."""
    size = len(chain.rows)
    means = chain.events.rounds
    rounds = np.array([means.index(mean) for mean in means])[chain.rows]  # equal if the means are
    ways = chain.events.ways.take(chain.rows, 0)
    hashed = (ways % _PRIME if ways.dtype == object else ways).astype(np.uint64)
    # Endings go last and reversed, where a negative target finds them.
    marks = _mix(np.concatenate([rounds, np.arange(len(chain.endings)) + 100]).astype(np.uint64))
    targets, classes = chain.targets.astype(np.intp), 0
    for _ in range(_PASSES):
        marks[:size] = _mix(_mix(marks[:size]) + np.einsum("ij,ij->i", marks.take(targets), hashed))
        before, classes = classes, 1 + int(np.count_nonzero(np.diff(np.sort(marks[:size]))))
        if classes == before or classes > 0.9 * size:
            break
    if classes != before:
        return chain
    _, examples, class_of = np.unique(marks[:size], return_index=True, return_inverse=True)
    relabel = np.concatenate([class_of, np.arange(-len(chain.endings), 0)]).astype(np.int32)
    merged, example_of = relabel.take(targets), examples[class_of]
    if (rounds != rounds[example_of]).any() or not _alike(merged, ways, example_of):
        return chain
    starts: dict[int, int] = {}
    for state, share in chain.starts.items():
        starts[int(class_of[state])] = starts.get(int(class_of[state]), 0) + share
    return replace(chain, rows=chain.rows[examples], targets=merged[examples], starts=starts)


def _mix(marks: Array) -> Array:
    marks = (marks + np.uint64(1)) * np.uint64(0x9E3779B97F4A7C15)
    marks = (marks ^ (marks >> np.uint64(32))) * np.uint64(0xD6E8FEB86659FD93)
    mixed: Array = marks ^ (marks >> np.uint64(32))
    return mixed


def _alike(targets: Array, ways: Array, example_of: Array) -> bool:
    """Whether each state's ways, less its example's, come to 0 for every target."""
    others = np.flatnonzero(example_of != np.arange(len(targets)))
    for batch in batches(len(others), targets.shape[1]):
        states = others[batch]
        examples = example_of[states]
        both = np.concatenate([targets.take(states, 0), targets.take(examples, 0)], axis=1)
        order = np.argsort(both, axis=1)
        order += np.arange(0, both.size, both.shape[1])[:, None]
        signed = np.concatenate([ways.take(states, 0), -ways.take(examples, 0)], axis=1)
        # Each row comes to 0, so one running total serves them all.
        balance, ordered = signed.take(order.ravel()).cumsum(), both.take(order.ravel())
        if ((balance[:-1] != 0) & (ordered[:-1] != ordered[1:])).any():
            return False
    return True
