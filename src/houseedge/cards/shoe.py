"""The cards left to deal, known as closely as they were named."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from math import perm

from houseedge.cards.card import RANKS, TEN, VALUES, Card, Detail
from houseedge.errors import InputError, LimitError, Place, shorten
from houseedge.figures import counted

MAX_DECKS = 1000
MAX_CARDS = 52 * MAX_DECKS


@dataclass(frozen=True, slots=True)
class Shoe:
    """The cards that are left, counted at each level of detail.

    A level is None once a card is named more vaguely.
    """

    values: tuple[int, ...]  # 0 to 9; tens and pictures are 0
    ranks: tuple[int, ...] | None  # A to K
    cards: tuple[tuple[int, ...], ...] | None  # by rank, then suit
    infinite: bool = False  # each card is put back; the counts are proportions
    name: str = field(default="", compare=False)
    vaguest: str = field(default="", compare=False)  # the card that cost the most detail
    decks: int | None = field(default=None, compare=False)  # before any removal, if that is known
    vague_at: Place | None = field(default=None, compare=False)  # where `vaguest` was named

    @staticmethod
    def of(decks: int | None) -> Shoe:
        """A full shoe; None is the infinite one."""
        each = decks or 1
        name = "infinite decks" if decks is None else counted(decks, "deck")
        cards = ((each,) * 4,) * 13
        values = (16 * each,) + (4 * each,) * 9
        return Shoe(values, (4 * each,) * 13, cards, decks is None, name, decks=decks)

    @staticmethod
    def holding(counts: Mapping[Card, int], name: str, place: Place | None = None) -> Shoe:
        size = sum(counts.values())
        if size > MAX_CARDS:
            cause = f"the shoe has {size:,} cards, and the limit is {MAX_CARDS:,}."
            raise LimitError(f"{cause} Check the counts.", place)
        empty = Shoe((0,) * 10, (0,) * 13, ((0,) * 4,) * 13)
        return empty._changed(counts, name, place)

    @property
    def size(self) -> int:
        return sum(self.values)

    @property
    def total_ways(self) -> int:
        """Ways to deal six cards in order.

        >>> Shoe.of(8).total_ways
        4998398275503360
        """
        return self.deals(6)

    def deals(self, cards: int) -> int:
        """Ways to deal so many cards in order."""
        return int(self.size**cards) if self.infinite else perm(self.size, cards)

    def without(self, cards: Iterable[Card], place: Place | None = None) -> Shoe:
        removed = list(cards)
        if not removed:
            return self
        if self.infinite:
            cause = "cards cannot be removed from an infinite shoe. Give a number of decks."
            raise InputError(cause, place)
        listed = " ".join(map(str, removed))
        less = listed if len(listed) <= 30 else f"{len(removed):,} cards"
        changes = {card: -count for card, count in Counter(removed).items()}
        return self._changed(changes, f"{self.name} less {less}", place)

    def require(self, detail: Detail, place: Place | None = None) -> None:
        """Refuse a shoe that is known more vaguely than a condition reads it."""
        if detail == Detail.SUIT and self.cards is None:
            lacking, fix = "suit", "with its suit, like Kh or 5s"
        elif detail == Detail.RANK and self.ranks is None:
            lacking, fix = "rank", "by its rank: T, J, Q or K"
        else:
            return
        raise InputError(
            f"the conditions read {lacking}s, but the shoe ({shorten(self.name, 60)}) names the "
            f"card {self.vaguest} without its {lacking}. Give each card {fix}.",
            self.vague_at or place,
        )

    def _changed(self, changes: Mapping[Card, int], name: str, place: Place | None) -> Shoe:
        values, ranks = list(self.values), list(self.ranks or ())
        cards, vaguest = [list(suits) for suits in self.cards or ()], self.vaguest
        vague_at = self.vague_at
        # Exact cards first, while the counts that they are checked against still stand.
        for card, change in sorted(changes.items(), key=lambda item: -item[0].detail):
            if not change:
                continue
            if (cards and card.suit is None) or (ranks and card.rank is None):
                cards, ranks, vaguest = [], ranks if card.rank is not None else [], str(card)
                vague_at = place
            if cards and card.rank is not None and card.suit is not None:
                _change(cards[card.rank], card.suit, change, str(card), place)
            if ranks and card.rank is not None:
                _change(ranks, card.rank, change, RANKS[card.rank], place)
            _change(values, card.value, change, str(card), place)
        by_card = tuple(map(tuple, cards)) or None
        counts = tuple(values), tuple(ranks) or None, by_card
        return Shoe(*counts, False, name, vaguest, self.decks, vague_at)

    def by_card(self) -> dict[Card, int]:
        """The counts, with the cards named as closely as they are known."""
        if self.cards:
            return {
                Card(rank, suit): count
                for rank, suits in enumerate(self.cards)
                for suit, count in enumerate(suits)
            }
        if self.ranks:
            return {Card(rank): count for rank, count in enumerate(self.ranks)}
        return {card: self.values[card.value] for card in map(Card, [*range(TEN), None])}

    def by_kind(self, detail: Detail) -> tuple[int, ...]:
        """Counts in the order of RANKS: 13 of them, or 10 with all ten-valued cards as T."""
        if detail == Detail.VALUE:
            return tuple(self.values[value] for value in VALUES[: TEN + 1])
        self.require(Detail.RANK)
        return self.ranks or ()


def _change(counts: list[int], at: int, change: int, card: str, place: Place | None) -> None:
    if counts[at] + change < 0:
        cause = f"cannot remove {-change:,} of the card {card}: the shoe has {counts[at]:,}."
        raise InputError(f"{cause} Remove fewer, or use more decks.", place)
    counts[at] += change
