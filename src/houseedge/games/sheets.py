"""The capability to derive a wager's chances in a workbook, from sheets of the game's own."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any, Generic, NamedTuple

from houseedge.display.formula import Formula, plain
from houseedge.display.sheet import Book
from houseedge.games.tally import AnyTable
from houseedge.progress import Progress
from houseedge.wager.model import Wager
from houseedge.wager.rows import Row


class Sought(NamedTuple):
    """The events whose chances a wager's sheet needs."""

    wager: Wager
    table: Any
    rows: Sequence[Row]  # among the rounds on which the bet exists
    offered: Fraction  # the chance of such a round
    sheet: str


class Chances(NamedTuple):
    """A formula for each event: its ways if there is a `total`, and else its probability."""

    note: str
    cells: Sequence[Formula | None]  # None takes the ways that the events above leave
    total: Formula | None = None
    title: str = "Ways"
    counted: Sequence[str] = ()  # each formula in words
    mean_rounds: Formula | None = None
    mean_staked: Fraction | None = None  # with odds


class Sheets(Generic[AnyTable]):
    """A game's part of one workbook. This one adds no sheet, and so serves any game."""

    names: tuple[str, ...] = ()  # of its sheets, which no wager's sheet may take
    lists_hands = False  # unless the workbook is a summary

    def __init__(self, book: Book, table: AnyTable, summary: bool, progress: Progress) -> None:
        self._book, self._table, self._summary, self._progress = book, table, summary, progress

    def chances(self, sought: Sought) -> Chances:
        """A formula for each event."""
        rows, note = sought.rows, "are values from the exact engine. The rest is live."
        if rows[0].ways is None:
            return Chances(f"The probabilities {note}", [plain(row.probability) for row in rows])
        ways = [row.ways or 0 for row in rows]
        return Chances(f"The ways {note}", list(map(plain, ways)), plain(sum(ways)))

    def finish(self) -> None:
        """Write the sheets that depend on all the wagers."""

    def filled(self, workbook: bytes) -> bytes:
        """The closed file, with any rows that are too many to write cell by cell."""
        return workbook
