"""The list of games, and reading a wager or a table of any of them."""

from collections.abc import Collection, Iterable
from functools import cache
from typing import Any

from houseedge import catalogue
from houseedge.errors import InputError, Place
from houseedge.figures import series
from houseedge.games.baccarat.game import Baccarat
from houseedge.games.cards.game import Cards
from houseedge.games.craps.game import Craps
from houseedge.games.dice.game import PlainDice
from houseedge.games.game import Game, Needs
from houseedge.options import Option, Values, one_of, switch
from houseedge.wager.file import parse_wager
from houseedge.wager.model import Wager

GAMES: dict[str, Game[Any]] = {
    game.name: game for game in (Baccarat(), Craps(), PlainDice(), Cards())
}


def read_game(typed: object, place: Place) -> Game[Any]:
    """The game of this name."""
    return GAMES[str(one_of(GAMES, "a game")(typed, place))]


def read_wager(content: bytes | str, origin: str) -> Wager:
    """The wager in a file."""
    return parse_wager(content, origin, GAMES)


def catalogue_wager(wager_id: str) -> Wager:
    """The catalogue's wager with this id."""
    return read_wager(catalogue.text(wager_id), wager_id)


def games_with(needs: Needs | None) -> list[Game[Any]]:
    """The games that have a capability; with None, all of them."""
    return [game for game in GAMES.values() if needs is None or needs(game)]


def _options(game: Game[Any], bare: bool) -> list[Option]:
    keys = [key._replace(label="") for key in game.key_options]  # the page has its wager's
    return [*game.table_options, *(keys if bare else ())]


def table_options(games: Iterable[Game[Any]], bare: bool = False) -> list[Option]:
    """Each of the games' options once. The games that share a name each read it in their way.

    A question that is `bare` has no wager file, so some of a file's keys are options too.
    """
    return list(_merged_options(tuple(games), bare))


@cache  # every request asks
def _merged_options(games: tuple[Game[Any], ...], bare: bool) -> list[Option]:
    merged: dict[str, Option] = {}
    helps: dict[str, dict[str, list[str]]] = {}
    for game in games:
        for each in _options(game, bare):
            known = merged.setdefault(each.name, each)
            shown = "|".join(dict.fromkeys(f"{known.metavar}|{each.metavar}".split("|")))
            choices = {**known.choices, **each.choices}
            merged[each.name] = known._replace(choices=choices, metavar=shown)
            helps.setdefault(each.name, {}).setdefault(each.help, []).append(game.name)
    return [
        each._replace(
            default=None,
            help=" ".join(f"{series(by).capitalize()}: {text}" for text, by in helps[name].items()),
        )
        for name, each in merged.items()
    ]


def check_used(values: Values, games: Collection[Game[Any]], bare: bool = False) -> None:
    """Refuse a table's option that none of these games would read."""
    for each in table_options(GAMES.values(), bare):
        if not each.is_given(values) or (each.read is switch and values[each.name] is False):
            continue
        owners = [g for g in GAMES.values() if any(o.name == each.name for o in _options(g, bare))]
        if not any(game in owners for game in games):
            own, asked = (series([game.name for game in some], "or") for some in (owners, games))
            raise InputError(f"this option is for {own}, not {asked}. Leave it out.", each.place)
