"""A fair shuffle: Fisher and Yates's, on NumPy's SFC64 stream.

The generator's step is spelt out here because a call to NumPy's would cost more than the swap.
"""

import numpy as np

from houseedge.compiling import compiled
from houseedge.wager.arrays import Array

_ONE, _HALF, _LOW = np.uint64(1), np.uint64(32), np.uint64(2**32 - 1)


def generator(seed: int, *stream: int) -> Array:
    """The four words of a generator's state. Each `stream` of a seed is independent."""
    sequence = np.random.SeedSequence(seed, spawn_key=stream)
    return np.array(np.random.SFC64(sequence).state["state"]["state"], np.uint64)


@compiled
def shuffle(cards: Array, state: Array) -> None:
    """Shuffle the cards in place, and move the generator's state on."""
    a, b, c, counter = state[0], state[1], state[2], state[3]
    left = np.uint64(len(cards))
    while left > _ONE:
        word = a + b + counter
        a, b = b ^ (b >> np.uint64(11)), c + (c << np.uint64(3))
        c = (c << np.uint64(24) | c >> np.uint64(40)) + word
        counter += _ONE

        # Each half of the word picks a card, by Lemire's multiply and shift.
        fewer = left - _ONE
        first, second = (word >> _HALF) * left, (word & _LOW) * fewer
        if _is_biased(first, left) or _is_biased(second, fewer):
            continue
        first, second, left = first >> _HALF, second >> _HALF, fewer - _ONE
        cards[fewer], cards[first] = cards[first], cards[fewer]
        cards[left], cards[second] = cards[second], cards[left]
    state[0], state[1], state[2], state[3] = a, b, c, counter


@compiled
def _is_biased(product: np.uint64, choices: np.uint64) -> np.bool_:
    """Whether this is one of the few draws that would make some choices likelier than others."""
    return product & _LOW < choices and product & _LOW < (_LOW + _ONE) % choices
