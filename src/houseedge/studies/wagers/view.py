"""The catalogue with its edges."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from houseedge import catalogue
from houseedge.analysis.analysis import Analysis
from houseedge.analysis.bet import Bet
from houseedge.display.blocks import Block, Grid, Heading
from houseedge.display.result import JsonObject, records_of
from houseedge.display.view import View
from houseedge.figures import optional_percent, percent, series
from houseedge.games.registry import GAMES
from houseedge.options import Upload


class ListedWager(JsonObject):
    """A wager in the catalogue."""

    id: str
    wager: str
    game: str
    description: str
    source: str
    house_edge: Fraction
    house_edge_resolved: Fraction | None
    house_edge_per_roll: Fraction | None
    hit_frequency: Fraction
    paytable: str | None
    setting: str


class ListedStrategy(JsonObject):
    """A strategy in the catalogue."""

    id: str
    strategy: str
    game: str
    description: str
    source: str


def catalogue_view(entries: Sequence[tuple[Bet, Analysis]], warnings: Sequence[str] = ()) -> View:
    """The catalogue's wagers, each with its edges."""
    columns = {
        "Id": [bet.wager.origin for bet, _ in entries],
        "Wager": [bet.wager.name for bet, _ in entries],
        "Pay table": [bet.wager.paytable if bet.wager.is_chosen else "" for bet, _ in entries],
        "Per bet": [percent(each.house_edge) for _, each in entries],
        "Resolved": [optional_percent(each.house_edge_resolved) for _, each in entries],
        "Per roll": [optional_percent(each.house_edge_per_roll) for _, each in entries],
    }
    games = dict.fromkeys(bet.game for bet, _ in entries)
    # Where the wager's file says what is thrown or dealt, the game has no one table to name.
    varied = [game.name for game in games if any(key.required for key in game.wager_keys)]
    tables = Counter((bet.wager.game, bet.table.setting) for bet, _ in entries)
    usual = {game: setting for (game, setting), _ in reversed(tables.most_common())}
    settings = [f"{game}, {usual[game]}" for game in GAMES if game in usual and game not in varied]
    sections: dict[str, list[Block]] = {
        "heading": [Heading(" · ".join(["House edges", *settings]))],
        "wagers": [Grid.of(columns, words=(1,), ids=(0,))],
        "notes": ['The edge per bet counts pushes as bets; "Resolved" leaves them out.'],
    }
    if varied:
        sections["notes"].append(
            f"In {series(varied)}, each wager's file says what is in play, where no option does."
        )
    if any(analysis.meters for _, analysis in entries):
        sections["notes"].append("A jackpot is at its seed or, if it has none, at 0.")
    listed = [
        ListedWager(
            id=wager.origin,
            wager=wager.name,
            game=wager.game,
            description=wager.description,
            source=wager.source,
            house_edge=analysis.house_edge,
            house_edge_resolved=analysis.house_edge_resolved,
            house_edge_per_roll=analysis.house_edge_per_roll,
            hit_frequency=analysis.hit_frequency,
            paytable=analysis.paytable,
            setting=analysis.setting,
        )
        for (wager, *_), analysis in entries
    ]
    return View(sections, listed, records_of(listed), warnings)


def strategies_view() -> View:
    """The catalogue's strategies."""
    from houseedge.strategies.file import read_strategy  # a list of wagers does not wait for this

    listed = [
        ListedStrategy(
            id=name,
            strategy=each.name,
            game=each.game.name,
            description=each.description,
            source=each.source,
        )
        for name in catalogue.strategy_ids()
        for each in [read_strategy(Upload(catalogue.text(name), name))]
    ]
    rows = [(each.id, each.game, each.description) for each in listed]
    blocks: list[Block] = [
        Heading("Strategies"),
        Grid(["Id", "Game", "What it bets"], rows, words=(2,), ids=(0, 1)),
        'The "strategy" and "session" commands take these ids, and "show" prints a file to edit.',
    ]
    return View({"strategies": blocks}, listed, records_of(listed))
