"""The request for the catalogue, and its run."""

from dataclasses import dataclass

from houseedge import catalogue
from houseedge.analysis.analysis import Analysis, analyze
from houseedge.analysis.bet import Bet, bare_table_options
from houseedge.analysis.sale_options import PAYTABLE
from houseedge.analysis.shared_tally import shared_tallies
from houseedge.display.result import Results
from houseedge.display.view import View
from houseedge.errors import HouseEdgeError, InputError, Notice, Place, quote, suggest
from houseedge.games.registry import GAMES, catalogue_wager, check_used
from houseedge.options import Group, Option, Values, group, one_of, option
from houseedge.progress import Progress
from houseedge.studies.study import Study
from houseedge.studies.wagers.view import (
    ListedStrategy,
    ListedWager,
    catalogue_view,
    strategies_view,
)
from houseedge.wager.model import Wager
from houseedge.wager.paytable_keys import ALL
from houseedge.wager.pricing import each_paytable

Unfit = list[tuple[Wager, HouseEdgeError]]
Listed = tuple[list[tuple[Bet, Analysis]], list[Notice]]

_GAME = Option(
    "game",
    one_of([*GAMES, catalogue.STRATEGIES], "a game"),
    help="Only this game's wagers; or the word strategies.",
    metavar="GAME",
    positional=True,
)
_PAYTABLE = PAYTABLE._replace(help="Every pay table, or those of this name; else each first one.")


def _bets(values: Values) -> tuple[list[Bet], Unfit] | None:
    if _GAME.value(values) == catalogue.STRATEGIES:
        for each in (*bare_table_options(GAMES.values()), _PAYTABLE):
            if each.is_set(values):
                raise InputError("this is for a list of wagers. Leave it out.", each.place)
        return None
    games = [GAMES[_GAME.value(values)]] if _GAME.is_given(values) else GAMES.values()
    check_used(values, games)
    wagers = [catalogue_wager(each) for game in games for each in catalogue.ids(game.name)]
    if name := _PAYTABLE.value(values):
        wagers = [each for wager in wagers for each in each_paytable(wager)]
        if name != ALL:
            known = dict.fromkeys(each.paytable for each in wagers if each.paytable)
            wagers = [each for each in wagers if each.paytable.lower() == name.lower()]
            if not wagers:
                cause = f"no wager here has a pay table {quote(name)}."
                raise InputError(f"{cause} {suggest(name, [*known, ALL])}", _PAYTABLE.place)
    bets, unfit = [], []
    for wager in wagers:
        try:
            bets.append(Bet(wager, GAMES[wager.game].table(values, wager.keys)))
        except HouseEdgeError as error:
            unfit.append((wager, error))
    return bets, unfit


@dataclass(frozen=True)
class WagersRequest:
    """The catalogue's wagers at their tables, and their order. With none, its strategies."""

    bets: tuple[list[Bet], Unfit] | None = group(
        Group(lambda: [_GAME, *bare_table_options(GAMES.values()), _PAYTABLE], _bets)
    )
    sort: str = option(
        "id", one_of(("id", "edge"), "an order"), "By id, or lowest edge first.", metavar="id|edge"
    )


def run(request: WagersRequest, progress: Progress) -> Listed | None:
    """Each bet with its analysis. One that does not fit the table is left out, with a warning."""
    if request.bets is None:
        if request.sort != "id":
            cause = 'strategies are listed by id. The "strategy" command compares their edges.'
            raise InputError(cause, Place.option("sort"))
        return None
    bets, unfit = request.bets[0], [*request.bets[1]]
    entries, tallies = [], shared_tallies(bets, progress)
    for done, bet in enumerate(bets):
        progress("Analysing", done, len(bets))
        try:
            entries.append((bet, analyze(bet, dealt=tallies[done])))
        except HouseEdgeError as error:
            unfit.append((bet.wager, error))
    for wager, why in unfit:
        if not any(bet.wager.game == wager.game for bet, _ in entries):
            raise why  # what fits none of a game's wagers is the table's fault
    if request.sort == "edge":
        entries.sort(key=lambda entry: entry[1].house_edge)
    return entries, [Notice(f"left out, since {why.cause}", wager.place) for wager, why in unfit]


def view(_: WagersRequest, found: Listed | None) -> View:
    """The wagers that were found, or the strategies."""
    return strategies_view() if found is None else catalogue_view(*found)


STUDY = Study(
    WagersRequest,
    run,
    view,
    Results[ListedWager],
    result_with={f"game={catalogue.STRATEGIES}": Results[ListedStrategy]},
)
