"""What the workbook asks of a game: a formula for the chance of each of a wager's events."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any, Generic, NamedTuple

from houseedge.display.formula import Formula, plain
from houseedge.display.sheet import Book, Sheet
from houseedge.games.sheets import NoProofError
from houseedge.games.sheets.shoe import Shoes
from houseedge.games.tally import AnyTable
from houseedge.progress import Progress
from houseedge.wager.model import Wager
from houseedge.wager.multiplier import Pattern
from houseedge.wager.settlement import Answers, PaidBy, Settlement


class Export(NamedTuple):
    """The workbook that is being written, and what its games share."""

    book: Book
    summary: bool  # whether the baccarat hands are left out
    progress: Progress
    shoes: Shoes


class Unstruck(NamedTuple):
    """How a round ends before its random multipliers are looked at."""

    matched: PaidBy
    pattern: Pattern  # of the items that can multiply its wins


def event_of(settlement: Settlement, answers: Answers) -> PaidBy | Unstruck:
    """What the deal or the throw alone decides, where the bet exists."""
    if settlement.wager.multiplier:
        return Unstruck(settlement.matched(answers), settlement.pattern(answers))
    return settlement.matched(answers)


class Sought(NamedTuple):
    """A wager whose chances are needed, with the exact chances that the formulas must give."""

    wager: Wager
    table: Any
    chances: Mapping[Any, Fraction]  # by `event_of`, among the rounds on which the bet exists
    total_ways: int | None  # of those rounds
    offered: Fraction  # the chance of such a round
    mean_rounds: Fraction | None  # if the bet can stay up
    sheet: str  # the name of the wager's own sheet
    setting: str  # the game and its table, in words

    def add_sheet(self, book: Book, subject: str, widths: Sequence[float]) -> Sheet:
        """Start a sheet of this wager's, such as its "cases"."""
        room = 30 - len(subject)
        stem = self.sheet if len(self.sheet) <= room else self.sheet[: room + 1].rpartition(" ")[0]
        name = book.free_name(f"{stem or self.sheet[:room]} {subject}")
        sheet = Sheet(book, name, widths)
        sheet.title(f"{self.wager.name}: the {subject}", f"As exported: {self.setting}")
        return sheet


class SheetEvent(NamedTuple):
    """A row of a wager's sheet.

    These can outnumber the rows of the analysis, because they must serve any table that the reader
    types in: one deck has no suited pair, and with loaded dice the 4 and the 10 pay different odds.
    """

    paid_by: Any  # as `event_of` gives it; a `PaidBy` by the time that it is written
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
        note, total = f"Values from the exact engine, because {reason}.", sought.total_ways
        events = [SheetEvent(*each) for each in sought.chances.items()]
        cells = [plain(each.probability * (total or 1)) for each in events]
        return Chances(note, events, cells, plain(total) if total else None)

    def unchanged(self, table: AnyTable) -> Formula | None:
        """A cell that is 1 until the reader changes the table; None if it cannot be changed."""
        return None

    def finish(self) -> None:
        """Write the sheets that depend on all the wagers."""

    def filled(self, workbook: bytes) -> bytes:
        """The closed file, with any rows that are too many to write cell by cell."""
        return workbook
