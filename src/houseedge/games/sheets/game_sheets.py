"""What the workbook asks of a game: a formula for the chance of each of a wager's events."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any, Generic, NamedTuple

from houseedge.display.formula import Formula, plain
from houseedge.display.sheet import Book, Sheet
from houseedge.games.sheets import NoProofError
from houseedge.games.sheets.shoe import Shoes
from houseedge.games.tally import AnyTable
from houseedge.progress import Progress
from houseedge.wager.model import Wager
from houseedge.wager.rows import Row
from houseedge.wager.settlement import PaidBy


class Export(NamedTuple):
    """The workbook that is being written, and what its games share."""

    book: Book
    summary: bool  # whether the baccarat hands are left out
    progress: Progress
    shoes: Shoes


class Sought(NamedTuple):
    """A wager whose chances are needed, with the rows of its exact analysis."""

    wager: Wager
    table: Any
    rows: Sequence[Row]  # among the rounds on which the bet exists
    offered: Fraction  # the chance of such a round
    mean_rounds: Fraction | None  # if the bet can stay up
    sheet: str  # the name of the wager's own sheet
    setting: str  # the game and its table, in words

    def add_sheet(self, book: Book, subject: str, widths: Sequence[float]) -> Sheet:
        """Start a sheet of this wager's, such as its "cases"."""
        name = book.free_name(f"{self.sheet[: 30 - len(subject)]} {subject}")
        sheet = Sheet(book, name, widths)
        sheet.title(f"{self.wager.name}: the {subject}", f"As exported: {self.setting}")
        return sheet


class SheetEvent(NamedTuple):
    """A row of a wager's sheet.

    These can outnumber the rows of the analysis, because they must serve any table that the reader
    types in: one deck has no suited pair, and with loaded dice the 4 and the 10 pay different odds.
    """

    paid_by: PaidBy
    probability: Fraction  # from the exact engine, at the table exported
    detail: str = ""  # follows the outcome's name
    odds: Formula | None = None  # what the odds behind the bet win, before any cap or chip


class Chances(NamedTuple):
    """A formula for each event: its ways if there is a `total`, and else its probability."""

    note: str  # where the formulas lead, for the wager's sheet
    events: Sequence[SheetEvent]
    cells: Sequence[Formula | None]  # None takes the ways that the events above leave
    total: Formula | None = None  # the ways of the events together
    title: str = "Ways"
    counted: Sequence[str] = ()  # each formula in words
    deals: Formula | None = None  # the ways of all rounds, found without the cases
    not_offered: Formula | None = None  # the ways of the rounds on which there is no bet
    offered: Formula | None = None  # where there are no ways, the chance that there is a bet
    mean_rounds: Formula | None = None
    mean_staked: Formula | None = None  # with odds
    proof: str = ""  # the sheet that derives the cells; they are values if there is none


class Sheets(Generic[AnyTable]):
    """A game's part of one workbook. This one proves nothing, and so serves any game."""

    lists_hands = False  # whether there is a sheet of hands for a summary to leave out

    def __init__(self, export: Export, bets: Sequence[tuple[Wager, AnyTable]]) -> None:
        """`bets` are all of this game's. Take the names of any fixed sheets here."""
        self.export = export

    def chances(self, sought: Sought) -> Chances:
        """Write the wager's proof, or raise `NoProofError` before writing any of it."""
        raise NoProofError("this game has no sheets of its own")

    def values(self, sought: Sought, reason: str) -> Chances:
        """The exact engine's figures, for a wager that has no proof."""
        rows, note = sought.rows, f"Values from the exact engine, because {reason}."
        events = [SheetEvent(row.paid_by, row.probability) for row in rows]
        if rows[0].ways is None:
            return Chances(note, events, [plain(row.probability) for row in rows])
        ways = [row.ways or 0 for row in rows]
        return Chances(note, events, list(map(plain, ways)), plain(sum(ways)))

    def unchanged(self, table: AnyTable) -> Formula | None:
        """A cell that is 1 until the reader changes the table; None if it cannot be changed."""
        return None

    def finish(self) -> None:
        """Write the sheets that depend on all the wagers."""

    def filled(self, workbook: bytes) -> bytes:
        """The closed file, with any rows that are too many to write cell by cell."""
        return workbook
