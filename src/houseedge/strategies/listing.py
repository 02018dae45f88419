"""Strategies as `list` and `show` print them."""

from houseedge import catalogue
from houseedge.display.blocks import Block, Grid, Heading, Listing
from houseedge.display.view import View
from houseedge.options import Upload
from houseedge.strategies.file import read_strategy

_KEYS = ("id", "strategy", "game", "description", "source")


def strategies_view() -> View:
    """The catalogue's strategies."""
    rows = [
        (name, each.name, each.game.name, each.description, each.source)
        for name in catalogue.strategy_ids()
        for each in [read_strategy(Upload(catalogue.text(name), name))]
    ]
    shown = [(name, game, description) for name, _, game, description, _ in rows]
    blocks: list[Block] = [
        Heading("Strategies"),
        Grid(["Id", "Game", "What it bets"], shown, words=(2,), ids=(0, 1)),
        'The "strategy" and "session" commands take these ids, and "show" prints a file to edit.',
    ]
    data = [dict(zip(_KEYS, row, strict=True)) for row in rows]
    return View({"strategies": blocks}, data, [_KEYS, *rows])


def file_view(file: Upload) -> View:
    """A strategy's text for people and for JSON, and its bets as a table."""
    strategy = read_strategy(file)
    rows = [(spot.name, spot.wager.name, spot.amount.place.value) for spot in strategy.spots]
    return View(
        {"text": [Listing(strategy.text)]},
        {"strategy": strategy.name, "game": strategy.game.name, "text": strategy.text},
        [("bet", "wager", "amount"), *rows],
    )
