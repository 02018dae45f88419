"""The bettor's best play as a study shows it. It is worked out when it is first read."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple, Protocol, TypeVar

from houseedge.wager.settlement import Answers

_Item = TypeVar("_Item")


class Deferred(Sequence[_Item]):
    """A list that is built when it is first read, since it can be long and is seldom needed."""

    def __init__(self, make: Callable[[], Iterable[_Item]]) -> None:
        self._make = make

    @cached_property
    def _items(self) -> tuple[_Item, ...]:
        return tuple(self._make())

    def __getitem__(self, index: Any) -> Any:
        return self._items[index]

    def __len__(self) -> int:
        return len(self._items)

    def __eq__(self, other: object) -> bool:
        return self._items == other

    def __hash__(self) -> int:
        return len(self)

    def __repr__(self) -> str:
        return repr(self._items) if len(self) < 20 else f"<{len(self):,} items>"

    def __reduce__(self) -> tuple[Any, ...]:
        return tuple, (self._items,)


class PlayCase(NamedTuple):
    """One situation that the bettor can face, with his best choice in it."""

    sees: str
    choice: str
    probability: Fraction  # that a game comes to this
    returns: Mapping[str, Fraction]  # the mean net result of the game, after each choice


class PlayAtStep(NamedTuple):
    """The best play at one choice, in the cases that the best play before it leads to."""

    step: int  # from 1
    rules: Sequence[str]  # the first that applies is followed
    cases: Sequence[PlayCase]


class BestChoices(Protocol):
    """The play that a tally assumes, where the bettor has choices."""

    possible: Sequence[Answers]  # the answers that can occur under any play

    def described(self) -> Sequence[PlayAtStep]:
        """The play at each step that leaves the choice to the bettor."""
