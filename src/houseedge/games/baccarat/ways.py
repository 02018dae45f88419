"""The ways to deal given cards: for each in turn, how many like it are left.

The order of dealing does not change the product, so the cards whose suits are read go first, then
those whose ranks are read, and last those that count only by value. In that order, each earlier
card is known well enough to say whether it is like the present one. And no later factor reads a
suit, so the product splits in two: `Suits` for the suited cards, and `hand_ways` for the rest.

Slots that the hand leaves unused take any card, so every count is out of the ways to deal six. A
factor falls below 0 only after another has been 0, so a hand that the shoe cannot deal has no ways.
"""

from collections.abc import Collection, Sequence
from math import perm, prod

import numpy as np

from houseedge.cards.card import TEN, Detail
from houseedge.cards.shoe import Shoe
from houseedge.games.baccarat.hands import Hands
from houseedge.wager.arrays import Array, distinct, group


def integer_type(shoe: Shoe) -> type:
    """The type that holds every count.

    No count passes the total, so 64 bits do up to 27 decks, and Python's integers do the rest.
    """
    return np.int64 if shoe.total_ways < 2**63 else object


def hand_ways(
    hands: Hands, shoe: Shoe, ranked: Collection[str] = (), suited: Collection[str] = ()
) -> Array:
    """Each hand's ways, apart from the factor that `Suits` finds for the suited slots."""
    slots = sorted(hands.kinds, key=lambda slot: (slot not in suited, slot not in ranked))
    unseen = 6 - len(slots)
    spare = shoe.size**unseen if shoe.infinite else perm(shoe.size - len(slots), unseen)
    ways: Array = hands.orders.astype(integer_type(shoe)) * spare
    ranks = [hands.kinds[slot] for slot in slots]
    values = [np.minimum(kinds, TEN) for kinds in ranks]
    for n, slot in enumerate(slots[len(suited) :], len(suited)):
        detail, kinds = (Detail.RANK, ranks) if slot in ranked else (Detail.VALUE, values)
        left = np.array(shoe.by_kind(detail), np.int32).take(kinds[n])
        if not shoe.infinite:
            left -= sum((earlier == kinds[n] for earlier in kinds[:n]), np.int8(0))
        ways *= left
    return ways


class Suits:
    """The ways of every pattern of suits in some slots, given the ranks there.

    They depend only on which slots share a rank and on each rank's stock of suits: the hand's case.
    In a full shoe all ranks have one stock, so 203 cases cover every six ranks. In a depleted one
    nearly every hand is a case of its own, and it is cheaper to sum many of them at once.

    A case has a digit for each slot, and that slot's factor reads no other digit. So hands whose
    later digits agree share the later factors, and are added together before those are applied.
    The patterns grow with each slot, while the hands left to multiply become fewer.
    """

    def __init__(self, shoe: Shoe, slots: Sequence[str], by_rank: bool, stand_ins: Array) -> None:
        """`stand_ins` has, for each suit, the one that is counted in its place."""
        self.slots = tuple(slots)
        self._suits = distinct(stand_ins).astype(np.int8)
        stock = np.array(shoe.cards or np.zeros((13, 4)), np.int32)
        if not by_rank:
            stock[TEN] = stock[TEN:].sum(axis=0)
        pooled = stock @ (stand_ins[:, None] == self._suits)
        self._stock_of, examples = group(list(pooled.T))
        stocks = pooled[examples]
        self.patterns: int = len(self._suits) ** len(slots)
        # For each slot: the copies left, by its digit, its suit and the pattern of earlier suits.
        self._left = []
        for n in range(len(slots)):
            left = stocks[:, :, None] - self._dealt_before(n)[:, None] * (not shoe.infinite)
            self._left.append(left.reshape(-1, *left.shape[2:]).astype(integer_type(shoe)))
        self.cases = prod(map(len, self._left))

    def facts(self) -> dict[str, Array]:
        """Each slot's suit and colour in every pattern."""
        facts = {}
        for slot, choice in zip(self.slots, self._patterns(len(self.slots)), strict=True):
            facts[f"{slot}.suit"] = self._suits[choice]
            facts[f"{slot}.color"] = self._suits[choice] // 2
        return facts

    def case(self, hands: Hands) -> Array:
        """A number for each hand, equal for hands whose patterns have the same ways."""
        kinds = [hands.kinds[slot] for slot in self.slots]
        cases, stocks = np.zeros(len(hands), np.int64), int(self._stock_of.max()) + 1
        for n in reversed(range(len(kinds))):
            sharing = np.zeros(len(hands), np.int16)  # the earlier slots of this rank, as bits
            for earlier in range(n):
                sharing += (kinds[earlier] == kinds[n]) * np.int16(stocks << earlier)
            cases = cases * len(self._left[n]) + (sharing + self._stock_of.take(kinds[n]))
        return cases

    def products(self, keys: Array) -> Array:
        """How many products `ways` makes for each of these keys."""
        products = np.ones(len(keys), np.int64)
        for left in self._left:
            products += (np.diff(keys, prepend=-1) != 0) * left[0].size
            keys = keys // len(left)
        return products

    def ways(self, keys: Array, ways: Array) -> Array:
        """For each sum, its ways by pattern. A key is `sum * cases + case`, and the keys ascend."""
        ways = ways[:, None]
        for left in self._left:
            keys, digits = np.divmod(keys, len(left))
            starts = np.flatnonzero(np.diff(keys, prepend=-1))
            lengths = np.diff(starts, append=len(keys))
            sums = np.empty((len(starts), *left.shape[1:]), ways.dtype)
            for length in distinct(lengths):  # runs of one length make a block
                runs = np.flatnonzero(lengths == length)
                rows = starts[runs, None] + np.arange(length)
                sums[runs] = np.einsum("rhp,rhsp->rsp", ways[rows], left[digits[rows]])
            keys, ways = keys[starts], sums.reshape(len(starts), -1)
        return ways

    def _patterns(self, slots: int) -> Array:
        """Suits by slot and pattern; the last slot changes slowest."""
        choices = len(self._suits)
        return np.indices((choices,) * slots, np.int8).reshape(slots, choices**slots)[::-1]

    def _dealt_before(self, n: int) -> Array:
        """Copies of slot n's card already out, by the earlier slots of its rank, and by pattern."""
        patterns = self._patterns(n + 1)
        shares_rank = (np.arange(2**n)[:, None] >> np.arange(n)) & 1
        dealt: Array = shares_rank @ (patterns[:n] == patterns[n])
        return dealt.reshape(2**n, len(self._suits), -1)
