"""A dice table: the faces of each die, and whether a bet lasts for more than one throw."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import prod
from typing import Any

from houseedge.figures import series

MAX_DICE = 6

Faces = tuple[int, ...]  # equally likely; a number may be on several


@dataclass(frozen=True, slots=True)
class DiceTable:
    """Fair dice, which need not be alike."""

    each: tuple[Faces, ...]
    spans: bool = False  # a bet stays up while no outcome matches

    @staticmethod
    def of(keys: Mapping[str, Any]) -> "DiceTable":
        """The table of a wager with these keys: `dice`, `faces` and perhaps `spans`."""
        faces = keys["faces"]
        each = faces if isinstance(faces[0], tuple) else (faces,) * keys["dice"]
        return DiceTable(each, "spans" in keys)

    @property
    def dice(self) -> int:
        """How many dice are thrown."""
        return len(self.each)

    @property
    def slots(self) -> dict[str, Faces]:
        """The faces of each die, by its name."""
        return {f"d{n}": faces for n, faces in enumerate(self.each, 1)}

    @property
    def numbers(self) -> list[int]:
        """Every number that is on some die, from the lowest."""
        return sorted({number for faces in self.each for number in faces})

    @property
    def total_ways(self) -> int:
        """The number of different throws, with the dice in order."""
        return prod(map(len, self.each))

    @property
    def setting(self) -> str:
        """The table in words, such as "3 dice with 6 faces"."""
        if len(set(self.each)) > 1:
            return f"{self.dice} dice: {series([f'one {_marks(faces)}' for faces in self.each])}"
        return f"{'1 die' if self.dice == 1 else f'{self.dice} dice'} {_marks(self.each[0])}"


def _marks(faces: Faces) -> str:
    size = len(faces)
    if size > 1 and (size > 10 or faces == tuple(range(1, size + 1))):
        return f"with {size:,} faces"
    return f"marked {' '.join(map(str, faces))}"
