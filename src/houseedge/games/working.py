"""The capability to show how a figure was found, as a teacher would set it out."""

from collections.abc import Sequence
from typing import Any, Protocol

from houseedge.display.blocks import Block
from houseedge.progress import Progress
from houseedge.wager.logic import Node
from houseedge.wager.model import Wager


class Working(Protocol):
    """A game's own steps. The study adds the sum that ends them."""

    def ways(self, table: Any) -> list[Block]:
        """In how many ways one round can fall."""

    def wager(self, wager: Wager, table: Any, progress: Progress) -> list[Block]:
        """From those ways to the chances of a wager's outcomes."""

    def chance(self, questions: Sequence[Node], table: Any) -> list[Block]:
        """The ways that count. The last two questions are what is given, and that with the rest."""
