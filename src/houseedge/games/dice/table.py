"""A dice table: how many dice are thrown, and what is on their faces."""

from dataclasses import dataclass

MAX_DICE = 6


@dataclass(frozen=True, slots=True)
class DiceTable:
    """Fair dice, all alike."""

    dice: int
    faces: tuple[int, ...]  # a number may be on several

    @property
    def slots(self) -> list[str]:
        """The name of each die."""
        return [f"d{n}" for n in range(1, self.dice + 1)]

    @property
    def total_ways(self) -> int:
        """The number of different throws, with the dice in order."""
        return int(len(self.faces) ** self.dice)

    @property
    def setting(self) -> str:
        """The table in words, such as "3 dice with 6 faces"."""
        dice, size = "1 die" if self.dice == 1 else f"{self.dice} dice", len(self.faces)
        if size > 1 and (size > 10 or self.faces == tuple(range(1, size + 1))):
            return f"{dice} with {size:,} faces"
        return f"{dice} marked {' '.join(map(str, self.faces))}"
