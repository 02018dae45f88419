"""A study: a request, a run and a view. Every front end asks for one in the same way."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from houseedge.display.view import View
from houseedge.games.game import Needs
from houseedge.options import Option, Values, options_of, read_request, switch
from houseedge.progress import Progress

Request = TypeVar("Request")
Found = TypeVar("Found")

EXPLAIN = Option("explain", switch, False, "Show the working.")


@dataclass(frozen=True)
class Study(Generic[Request, Found]):
    """A study with a `product` has an option named "output", for the file that it makes."""

    request: type[Request]
    run: Callable[[Request, Progress], Found]
    view: Callable[[Request, Found], View]
    needs: Needs | None = None  # of the wager's game
    has_charts: bool = False
    product: Callable[[Request, Found], bytes] | None = None
    saved_by: str = "output"  # the option that saves the view in a file, if any does

    @property
    def options(self) -> list[Option]:
        """Those of its request."""
        return options_of(self.request)

    def read(self, values: Values) -> Request:
        """Its request, from values in which every file is already content."""
        return read_request(self.request, values)
