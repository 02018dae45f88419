"""The capability to show how a figure was found, as a teacher would set it out."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from houseedge.display.blocks import Block, Grid
from houseedge.progress import Progress
from houseedge.wager.logic import TRUE, Node
from houseedge.wager.model import Wager


class Working(Protocol):
    """A game's own steps. The study adds the sum that ends them."""

    def ways(self, table: Any) -> list[Block]:
        """Says in how many ways one round can fall."""

    def wager(self, wager: Wager, table: Any, progress: Progress) -> list[Block]:
        """The steps from those ways to the chances of a wager's outcomes."""

    def chance(self, questions: Sequence[Node], table: Any) -> list[Block]:
        """The ways that count. The last two questions are what is given, and that with the rest."""


@dataclass(frozen=True)
class PlainWorking(Working):
    """All from one sentence, which says in how many ways a round falls at a table."""

    sentence: Callable[[Any], str]
    tried: str = "tried"  # what is done with each of those ways

    def ways(self, table: Any) -> list[Block]:
        return [self.sentence(table)]

    def wager(self, wager: Wager, table: Any, progress: Progress) -> list[Block]:
        conditions = [[outcome.name, outcome.when.text or "always"] for outcome in wager.outcomes]
        order = "Every outcome that matches pays" if wager.adds else "The first that matches pays"
        if wager.has_best_play:
            order = f"At each choice, the one with the best mean result is kept. {order}"
        if any(outcome.also for outcome in wager.outcomes):
            order += ', and so does each that matches and has "also"'
        struck = (
            " Each win is then split by the chances of its multipliers." if wager.multiplier else ""
        )
        return [
            f"Each is {self.tried} against the outcomes. {order}.{struck}",
            Grid(["Outcome", "Condition"], conditions, words=(0, 1)),
        ]

    def chance(self, questions: Sequence[Node], table: Any) -> list[Block]:
        among = "them all" if questions[-2] is TRUE else "those that meet the given condition"
        return [f"{self.sentence(table)} The chance is the share that count, among {among}."]
