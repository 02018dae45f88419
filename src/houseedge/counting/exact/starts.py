"""Where in a shoe the rounds start, if each round's length is as in the full shoe."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from houseedge.cards.card import TEN
from houseedge.cards.dealing import Dealing
from houseedge.counting.exact.kinds import first_cards, value_kinds
from houseedge.wager.arrays import Array


class Starts(NamedTuple):
    """The chance that a round is dealt with so many cards unseen."""

    depths: Array
    chances: Array  # by cut card and depth
    stretches: Array  # by kind: rounds of seen cards are longer than usual by the mean of these


def starts(dealing: Dealing, counts: Sequence[int], cuts: Sequence[int], after_cut: int) -> Starts:
    """A round is dealt if it starts with at least `cut` cards in the shoe.

    With a round `after_cut`, it is enough that the round before it did.
    """
    size, values = sum(counts), value_kinds(first_cards(len(counts)))
    stock = np.bincount(values, counts, TEN + 1)
    deals = _deals(stock, dealing.lengths.ndim)
    by_length = np.bincount(dealing.lengths.ravel(), deals.ravel())
    mean = by_length @ np.arange(len(by_length))

    reached = np.zeros(size + len(by_length))  # that a round starts after so many dealt cards
    reached[0] = 1
    for dealt in range(size):
        reached[dealt : dealt + len(by_length)] += reached[dealt] * by_length
    turned = int(dealing.burns is not None)
    burns = np.zeros(TEN + 1, np.int64) if dealing.burns is None else dealing.burns
    out = turned + burns + np.arange(size)[:, None]
    after = [reached[:size] * ((out <= size - cut) @ stock / size) for cut in cuts]
    chances = np.array([np.convolve(each, by_length) if after_cut else each for each in after])
    chances[:, 0] = 1
    kept = np.flatnonzero(chances.any(axis=0))

    # A share more of one value makes rounds longer by its effect in each slot that decides.
    longer, axes = deals * (dealing.lengths / mean - 1), set(range(deals.ndim))
    effects = sum((longer.sum(axis=tuple(axes - {n})) for n in axes), np.zeros(TEN + 1))
    stretches = effects * size / np.maximum(stock, 1)
    return Starts(size - turned - kept, chances[:, kept], stretches[values])


def _deals(stock: Array, cards: int) -> Array:
    """The chance of each order of values."""
    values = np.ix_(*[np.arange(len(stock))] * cards)
    chances = np.ones(())
    for n, value in enumerate(values):
        left = stock[value] - sum(value == earlier for earlier in values[:n])
        chances = chances * np.maximum(left, 0) / (stock.sum() - n)
    return chances
