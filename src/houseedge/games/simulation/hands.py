"""Hands of real cards, one for each bet in play, with their totals and their worth at poker."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from houseedge.cards.card import Card
from houseedge.games.simulation.cards import card_reading
from houseedge.games.simulation.judge import Evaluated
from houseedge.games.simulation.record import Array

PRINTED = 64  # added to a card that comes from outside the shoe
_ACE = 14
_PARTS = (
    *("baccarat_total", "blackjack_total", "soft", "poker", "of_a_kind", "pairs", "of_a_suit"),
    *("in_a_row", "suited_in_a_row", "flush", "straight"),
)
# From the lowest up. With three cards, a straight beats a flush and three of a kind beats both.
_ORDER = (
    *("high card", "pair", "flush of three", "straight of three", "two pair", "three of a kind"),
    *("straight", "flush", "full house", "four of a kind", "straight flush", "five of a kind"),
)


class HeldCards:
    """A row for each position, with 0 where a hand has no card. It never changes."""

    def __init__(self, rows: Array) -> None:
        self.rows, self._bets = rows, np.arange(rows.shape[1])
        self.length = (rows > 0).sum(axis=0)

    @staticmethod
    def empty(bets: int) -> HeldCards:
        """Hands with no cards."""
        return HeldCards(np.zeros((1, bets), np.int8))

    def reading(self) -> Evaluated:
        """What the hand's name stands for."""
        return Evaluated(parts=_Parts(self), items=_Items(self), hand=self)

    def with_card(self, card: Any, where: Any) -> HeldCards:
        """The hands with one more card, where this holds."""
        rows = np.pad(self.rows, ((0, 1), (0, 0)))
        rows[self.length, self._bets] = np.where(where, card, 0)
        return HeldCards(rows if rows[-1].any() else rows[:-1])

    def at(self, position: int) -> Evaluated:
        """The card at this position, which counts from the end if it is negative."""
        place = np.broadcast_to(
            position if position >= 0 else self.length + position, self.length.shape
        )
        is_there = (place >= 0) & (place < self.length)
        code = self.rows[np.where(is_there, place, 0), self._bets]
        card = card_reading(code % PRINTED, is_there)
        return Evaluated(card.value, is_there, {**card.parts, "code": Evaluated(code)})

    def joined(self, other: Evaluated) -> Evaluated:
        """The hand with another hand's cards, or with one card."""
        held = self
        for card in other.items if other.hand else [other]:
            held = held.with_card(card.parts["code"].value, card.present)
        return held.reading()

    @cached_property
    def _counts(self) -> Array:
        """By rank, suit and bet. The ace is rank 14 alone."""
        counts = np.zeros((_ACE + 1, 4, len(self._bets)), np.int16)
        for card in self.rows % PRINTED:
            counts[np.where(card // 4 == 1, _ACE, card // 4), card % 4, self._bets] += card > 0
        return counts

    def part(self, name: str) -> Any:
        """One of `_PARTS`."""
        ranks = self.rows % PRINTED // 4
        hard = np.minimum(ranks, 10).sum(axis=0)
        is_soft = (ranks == 1).any(axis=0) & (hard <= 11)
        match name:
            case "baccarat_total":
                return (ranks * (ranks < 10)).sum(axis=0) % 10
            case "blackjack_total":
                return hard + 10 * is_soft
            case "soft":
                return is_soft
            case "poker":
                return _poker(self._counts, self.length)
            case "of_a_kind":
                return self._counts.sum(axis=1).max(axis=0)
            case "pairs":
                return (self._counts.sum(axis=1) >= 2).sum(axis=0)
            case "of_a_suit":
                return self._counts.sum(axis=0).max(axis=0)
            case "in_a_row":
                return np.minimum(_runs(self._counts.sum(axis=1)).max(axis=0), 13)
            case "suited_in_a_row":
                return np.minimum(_runs(self._counts).max(axis=(0, 1)), 13)
        longest = self.part("of_a_suit" if name == "flush" else "in_a_row")
        return (self.length > 0) & (longest == self.length)


class _Parts(Mapping[str, Evaluated]):
    """A hand's parts, each worked out when it is first read."""

    def __init__(self, held: HeldCards) -> None:
        self._held, self._known = held, dict[str, Evaluated]()

    def __getitem__(self, name: str) -> Evaluated:
        if name not in self._known:
            self._known[name] = Evaluated(self._held.part(name))
        return self._known[name]

    def __iter__(self) -> Iterator[str]:
        return iter(_PARTS)

    def __len__(self) -> int:
        return len(_PARTS)


class _Items(Sequence[Evaluated]):
    """A hand's cards, read only if a condition goes through them."""

    def __init__(self, held: HeldCards) -> None:
        self._held = held

    @cached_property
    def _cards(self) -> list[Evaluated]:
        return list(map(self._held.at, range(len(self))))

    def __getitem__(self, index: Any) -> Any:
        return self._cards[index]

    def __len__(self) -> int:
        return len(self._held.rows)


def poker_of(cards: Sequence[Card]) -> int:
    """The worth of a hand that a condition names. A card with no suit helps no flush."""
    counts = np.zeros((_ACE + 1, 5, 1), np.int16)
    for card in cards:
        counts[card.rank + 1 if card.rank else _ACE, 4 if card.suit is None else card.suit] += 1
    return int(_poker(counts, np.array([len(cards)]))[0])


def _runs(counts: Array) -> Array:
    """For each rank, how many in a row end there. An ace is rank 1 as well."""
    runs = np.zeros(counts.shape, np.int8)
    for rank in range(1, _ACE + 1):
        runs[rank] = (runs[rank - 1] + 1) * (counts[_ACE if rank == 1 else rank] > 0)
    return runs


def _poker(counts: Array, length: Array) -> Array:
    """The kind of hand, and then its ranks from the most telling down, a hexadecimal digit each."""
    by_rank, is_three = counts.sum(axis=1), length == 3
    needed = np.where(is_three, 3, 5)

    def worth(kind: Any, ranks: Array) -> Array:
        return np.where(ranks > 0, kind * 16**5 + ranks, 0)

    def either(three: str, five: str) -> Array:
        return np.where(is_three, _ORDER.index(three), _ORDER.index(five))

    ranks, (first, second, *_) = _best_five(by_rank, by_sets=True)
    kinds = {
        "five of a kind": first == 5,
        "four of a kind": first == 4,
        "full house": (first == 3) & (second == 2),
        "three of a kind": first == 3,
        "two pair": second == 2,
        "pair": first == 2,
    }
    best = worth(np.select([*kinds.values()], [*map(_ORDER.index, kinds)]), ranks)
    best = np.maximum(
        best, worth(either("straight of three", "straight"), _straight(by_rank, needed))
    )
    for suit in range(4):
        own = counts[:, suit] * (counts[:, suit].sum(axis=0) >= needed)
        flush = worth(either("flush of three", "flush"), _best_five(own, by_sets=False)[0])
        in_order = worth(_ORDER.index("straight flush"), _straight(own, needed))
        best = np.maximum(best, np.maximum(flush, in_order))
    return best


def _best_five(counts: Array, by_sets: bool) -> tuple[Array, list[Array]]:
    """The digits of the five highest cards, or of the largest sets first, and each set's size."""
    left, bets = counts.astype(np.int16), np.arange(counts.shape[1])
    digits, room, sizes = np.zeros(len(bets), np.int64), np.full(len(bets), 5, np.int16), []
    for _ in range(5):
        usable = np.minimum(left, room)
        rank = _ACE - (usable if by_sets else usable > 0)[::-1].argmax(axis=0)
        size = usable[rank, bets]
        for copy in range(5):
            digits = np.where(copy < size, digits * 16 + rank, digits)
        left[rank, bets], room = 0, room - size
        sizes.append(size)
    return digits << 4 * room.astype(np.int64), sizes


def _straight(counts: Array, needed: Array) -> Array:
    """The digits of the highest run of so many ranks, or 0."""
    top = ((_runs(counts) >= needed) * np.arange(_ACE + 1)[:, None]).max(axis=0).astype(np.int64)
    digits: Array = sum(np.where(n < needed, top - n, 0) * 16 ** (4 - n) for n in range(5)) * (
        top > 0
    )
    return digits
