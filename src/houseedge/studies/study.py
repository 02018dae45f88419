"""A study: a request, a run and a view. Every front end asks for one in the same way."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from houseedge.amounts import parse_number
from houseedge.display.table_files import COLUMNS, takes_tables
from houseedge.display.view import View
from houseedge.games.game import Needs
from houseedge.options import Option, Values, options_of, read_request, switch
from houseedge.progress import Progress
from houseedge.wager.pays import parse_money, unsigned

Request = TypeVar("Request")
Found = TypeVar("Found")

# Options that several studies have.
EXPLAIN = Option("explain", switch, False, "Show the working.")
BANKROLL = Option(
    "bankroll", parse_money, None, "The money at the start.", "Bankroll", "AMOUNT", "no limit"
)
GOAL = Option(
    "goal", parse_money, None, "Stop on holding this much or more.", "Stop at", "AMOUNT", "no goal"
)
RESULT = Option(
    "result",
    lambda typed, place: parse_number(unsigned(typed, place), place),
    help="A player's win, or loss if negative: could it be luck?",
    label="The player's result",
    metavar="AMOUNT",
    blank="none",
)


@dataclass(frozen=True)
class Study(Generic[Request, Found]):
    """One command. The terminal, the Python function and the page are all built from this.

    `result` is the class of the view's `data`, or `Results[...]` of one if that is always a list.
    """

    request: type[Request]
    run: Callable[[Request, Progress], Found]
    view: Callable[[Request, Found], View]
    result: Any
    needs: Needs | None = None  # the capability that the wager's game must have
    has_charts: bool = False
    # Makes the file that the request's own option "output" names.
    product: Callable[[Request, Found], bytes] | None = None
    saved_by: str = "output"  # the option that saves the view in a file, if any does
    # Other results, by the option that asks for each: "depth", or "game=strategies" for one value.
    result_with: Mapping[str, Any] = field(default_factory=dict)
    several: tuple[str, ...] = ()  # the options for which a list gives a result for each item

    @property
    def options(self) -> list[Option]:
        """The options of its request, and `--columns` if one of them is a table file."""
        own = options_of(self.request)
        return [*own, COLUMNS] if takes_tables(own) else own

    def read(self, values: Values) -> Request:
        """Its request, from values in which every file is already content."""
        return read_request(self.request, values)
