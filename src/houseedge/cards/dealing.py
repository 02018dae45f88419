"""How a game takes its cards from the shoe: all that counting needs to know of the game."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Protocol

from houseedge.cards.card import Card, Detail
from houseedge.progress import Progress
from houseedge.wager.arrays import Array
from houseedge.wager.logic import Node
from houseedge.wager.settlement import Settlement


@dataclass(frozen=True, slots=True, eq=False)
class Dealing:
    """How one round takes its cards.

    Its tables are by value, with 0 for an ace and 9 for a ten or picture.

    Each slot gives the facts `SLOT.value`, `.rank`, `.suit` and `.color`. Any other fact, such as
    a hand's total, must follow from the values alone.
    """

    slots: tuple[str, ...]  # the next cards of the shoe, as many as a round can take
    alike: tuple[tuple[str, ...], ...]  # slots whose order no other fact reads
    lengths: Array  # the cards that a round takes, by the values of its first few
    burns: Array | None = None  # the cards burnt unseen, by the one turned up; None burns nothing
    needs: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # each other fact's slots
    derive: Callable[[Mapping[str, Array]], Mapping[str, Array]] = dict  # those, from their values

    @property
    def most_burnt(self) -> int:
        """The most cards that can go before the first round."""
        return 0 if self.burns is None else 1 + int(self.burns.max())

    @property
    def is_paired(self) -> bool:
        """Whether a round is two pairs and up to two more cards, as the tuned kernels deal."""
        return len(self.slots) == 6 and self.burns is not None and int(self.lengths.min()) >= 4


class OwnRules(Protocol):
    """A wager that brings its own rules for dealing, and perhaps choices, as a counter sees it."""

    detail: Detail
    notes: list[str]  # what every figure for another shoe assumes
    burns_the_rest: bool  # the `Dealing` gives a round all its slots, even where it needs fewer

    def questions(self, progress: Progress) -> tuple[Node, ...]:
        """The wager's questions, about the slots of the `Dealing`."""

    def returns(self, cards: Sequence[Card], progress: Progress) -> Iterator[Fraction | None]:
        """The return from the shoe, and then from the shoe less one of each of these cards."""


class Counting(Protocol):
    """What a count needs to know of a game that is dealt from its table's `shoe`."""

    main_wager: str | None  # the catalogue id of the bet that a side bet usually needs

    def dealing(self, table: Any) -> Dealing:
        """How a round is dealt at this table."""

    def own_rules(self, table: Any, settlement: Settlement) -> OwnRules | None:
        """The wager's own rules, if it has any."""
        return None
