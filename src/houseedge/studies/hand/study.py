"""The request to play one hand out. Its game both plays it and words it."""

from dataclasses import dataclass
from typing import Any

from houseedge.cards.card import Card
from houseedge.cards.shoe_options import read_cards
from houseedge.display.data import count
from houseedge.display.result import Result
from houseedge.display.view import View
from houseedge.games.registry import games_with, table_options
from houseedge.options import Group, group, option
from houseedge.progress import Progress
from houseedge.studies.study import EXPLAIN, Study

(_GAME,) = games_with(lambda game: game.hand)


@dataclass(frozen=True)
class HandRequest:
    """Cards in the order dealt, and their table."""

    cards: list[Card] = option(
        None,
        read_cards,
        "Player's two, Banker's two, then any others dealt.",
        metavar="CARD",
        required=True,
        positional=True,
        accepts="str | int",
        repeats=True,
    )
    table: Any = group(Group(lambda: table_options([_GAME]), lambda given: _GAME.table(given, {})))
    explain: bool = group(EXPLAIN)


class HandResult(Result):
    """A baccarat hand, played out."""

    player_total: int
    banker_total: int
    player_drew: bool
    banker_drew: bool
    winner: str  # "P", "B" or "T"
    ways: int | None  # None for an infinite shoe


def run(request: HandRequest, progress: Progress) -> View:
    """The hand, played out."""
    return _GAME.hand.load()(request.cards, request.table, request.explain)


def view(_: HandRequest, played: View) -> View:
    """The game's own view. Its one row for CSV holds the keys of the result."""
    keys: dict[Any, Any] = dict(zip(*played.records, strict=True))
    keys["ways"] = count(keys["ways"])
    return played._replace(data=HandResult(**keys))


STUDY = Study(HandRequest, run, view, HandResult, needs=lambda game: game.hand)
