"""Lumping a chain: states that have the same ways into every class of states become one state.

Each pass hashes a state's class with the classes that it leads to, which splits the classes until
none splits. An exact check then accepts them, so a hash collision costs only the saving in time.
"""

from dataclasses import replace

import numpy as np

from houseedge.markov.states import Chain, batches
from houseedge.wager.arrays import Array

_PASSES = 64  # merging only saves time, so it is given up after this many passes
_PRIME = 2**61 - 1  # longer ways are hashed by their remainder


def merge(chain: Chain) -> Chain:
    """The lumped chain, or the same chain if lumping would save little."""
    size = len(chain.rows)
    means = chain.events.rounds
    rounds = np.array([means.index(mean) for mean in means])[chain.rows]  # equal if the means are
    ways = chain.events.ways.take(chain.rows, 0)
    weights = (ways % _PRIME if ways.dtype == object else ways).astype(np.uint64)
    # Endings go last and reversed, where a negative target finds them.
    hashes = _mix(np.concatenate([rounds, np.arange(len(chain.endings)) + 100]).astype(np.uint64))
    targets, classes = chain.targets.astype(np.intp), 0
    for _ in range(_PASSES):
        hashes[:size] = _mix(
            _mix(hashes[:size]) + np.einsum("ij,ij->i", hashes.take(targets), weights)
        )
        before, classes = classes, 1 + int(np.count_nonzero(np.diff(np.sort(hashes[:size]))))
        if classes == before or classes > 0.9 * size:
            break
    if classes != before:
        return chain
    _, examples, class_of = np.unique(hashes[:size], return_index=True, return_inverse=True)
    relabel = np.concatenate([class_of, np.arange(-len(chain.endings), 0)]).astype(np.int32)
    merged, example_of = relabel.take(targets), examples[class_of]
    if (rounds != rounds[example_of]).any() or not _is_lumpable(merged, ways, example_of):
        return chain
    starts: dict[int, int] = {}
    for state, share in chain.starts.items():
        starts[int(class_of[state])] = starts.get(int(class_of[state]), 0) + share
    return replace(chain, rows=chain.rows[examples], targets=merged[examples], starts=starts)


def _mix(hashes: Array) -> Array:
    """A 64-bit hash of each number."""
    hashes = (hashes + np.uint64(1)) * np.uint64(0x9E3779B97F4A7C15)
    hashes = (hashes ^ (hashes >> np.uint64(32))) * np.uint64(0xD6E8FEB86659FD93)
    mixed: Array = hashes ^ (hashes >> np.uint64(32))
    return mixed


def _is_lumpable(targets: Array, ways: Array, example_of: Array) -> bool:
    """Whether each state has the same ways to every target as the example of its class."""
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
