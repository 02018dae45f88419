"""The capability to read a game's rounds from a log of play, and to check them."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple, Protocol

from houseedge.files.cells import FilledRow
from houseedge.files.table import TableFile, TableKind
from houseedge.wager.arrays import Array
from houseedge.wager.logic import Node

# What a row says of its round, in parts such as the cards and the winner. None is not said.
LoggedDeal = tuple[Hashable, ...]


class OutcomeFit(NamedTuple):
    """How often each outcome came, its chance, and how often a fair game strays so far."""

    names: Sequence[str]
    counts: Sequence[int]
    chances: Sequence[Fraction]
    p_value: float


class RecordedRounds(NamedTuple):
    """A log's rounds, in arrays with a row for each."""

    facts: Mapping[str, Array]  # what conditions read
    can_answer: Callable[[Sequence[Node]], Array]  # whether the log says enough for these questions
    outcomes: Array  # what everyone at the table saw, as a small number; -1 if it is not logged
    faults: Sequence[tuple[int, str]]  # the rounds that break the rules, each with the cause
    fit: OutcomeFit | None
    cards: Array | None = None  # by round and place, as rank * 4 + suit; -1 if none was dealt
    details: Array | None = None  # the `Detail` to which each of those is named


class RoundsLog(Protocol):
    """A game's columns in a log of play."""

    layout: TableKind

    def reader(self, table: TableFile) -> Callable[[FilledRow], LoggedDeal] | None:
        """What reads a row's round, or None if the table's columns give none.

        It first takes out of the table any of its columns that hold something else.
        """

    def rounds(self, deals: Sequence[LoggedDeal | None], table: Any) -> RecordedRounds:
        """These rounds, as they were played at this table."""
