"""The catalogue with its edges."""

from collections import Counter
from collections.abc import Sequence

from houseedge.analysis.analysis import Analysis
from houseedge.analysis.bet import Bet
from houseedge.display.blocks import Block, Cell, Grid, Heading
from houseedge.display.view import View
from houseedge.figures import optional_percent, percent, series
from houseedge.games.registry import GAMES

_FIGURES = ("house_edge", "house_edge_resolved", "house_edge_per_roll", "hit_frequency")


def catalogue_view(entries: Sequence[tuple[Bet, Analysis]], warnings: Sequence[str] = ()) -> View:
    """Each wager's origin is its id."""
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
    data: list[dict[str, Cell]] = [
        {
            "id": wager.origin,
            "wager": wager.name,
            "game": wager.game,
            "description": wager.description,
            "source": wager.source,
            **{key: getattr(analysis, key) for key in _FIGURES},
            "paytable": analysis.paytable,
            "setting": analysis.setting,
        }
        for (wager, *_), analysis in entries
    ]
    return View(
        sections, data, [list(data[0]), *(list(entry.values()) for entry in data)], warnings
    )
