"""A wager at a table, and the options that describe one."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from houseedge.analysis.sale_options import (
    PAYS,
    PAYTABLE,
    PLAYERS,
    SALE_OPTIONS,
    on_terms,
    terms_in_words,
    under_paytables,
    with_pays,
)
from houseedge.errors import InputError, Place, quote
from houseedge.figures import series
from houseedge.games.game import Game, Needs
from houseedge.games.registry import (
    GAMES,
    catalogue_wager,
    check_used,
    games_with,
    read_wager,
    table_options,
)
from houseedge.games.tally import Tally
from houseedge.options import Group, Option, Values, listed, upload
from houseedge.progress import Progress, silent
from houseedge.wager.logic import Node
from houseedge.wager.model import Wager
from houseedge.wager.pays import parse_money
from houseedge.wager.pricing import at_meters
from houseedge.wager.settlement import Settlement


class Bet(NamedTuple):
    """A wager at a table of its game."""

    wager: Wager
    table: Any
    money: Fraction | None = None  # the size of the bet, where one is given

    @property
    def game(self) -> Game[Any]:
        """The game that the wager is played in."""
        return GAMES[self.wager.game]

    @property
    def setting(self) -> str:
        """All that the figures assume, in a few words."""
        return " · ".join([self.game.setting(self.table, self.wager), *terms_in_words(self.wager)])

    def tally(self, more: Sequence[Node] = (), progress: Progress = silent) -> Tally:
        """The answers to its settlement's questions and then these, among the bets made."""
        settlement = Settlement(self.wager)
        dealt = self.game.tally(self.table, [*settlement.questions, *more], settlement, progress)
        return among_offered(settlement, dealt)[0]


def among_offered(settlement: Settlement, dealt: Tally) -> tuple[Tally, Fraction]:
    """The tally of only the rounds on which the bet exists, and the chance of such a round."""
    wager = settlement.wager
    if not wager.offered.text:
        return dealt, Fraction(1)
    kept = {each: chance for each, chance in dealt.chances.items() if settlement.is_offered(each)}
    offered = sum(kept.values(), Fraction())
    if not offered:
        cause = f"{quote(wager.offered.text)} can never happen here, so the bet is never made."
        has_point = any(each.name == "point" for each in GAMES[wager.game].table_options)
        fix = "For a bet made with a point on, give $point." if has_point else ""
        raise InputError(f"{cause} Give a condition that can.", wager.offered_at, fix)
    ways = dealt.total_ways and int(dealt.total_ways * offered)
    chances = {each: chance / offered for each, chance in kept.items()}
    return dealt._replace(chances=chances, total_ways=ways), offered


class SeveralPaytablesError(InputError):
    """All pay tables were asked for, and the study takes one at a time."""

    def __init__(self, names: Sequence[str]) -> None:
        cause = f"this takes one pay table at a time. Choose {series(names, 'or')}."
        super().__init__(cause, PAYTABLE.place)
        self.names = names

    def __reduce__(self) -> tuple[type[InputError], tuple[Any, ...]]:
        return InputError, self.args


def _wager(typed: object, place: Place) -> Wager:
    return read_wager(*upload(typed, place))


WAGER = Option(
    "wager",
    _wager,
    help="A catalogue id, or a wager file's path.",
    metavar="WAGER",
    required=True,
    positional=True,
    file="wager",
)

MONEY = Option("bet", parse_money, None, "Each bet, in money.", "Each bet", "AMOUNT")


def as_sold(
    wagers: Sequence[Wager],
    values: Values,
    needs: Needs | None = None,
    money: Option = MONEY,
) -> list[Wager]:
    """The wagers under the pay tables and on the terms that the options give."""
    for wager in wagers:
        if needs:
            needs(GAMES[wager.game]).load(wager.place)
    check_used(values, [GAMES[game] for game in dict.fromkeys(wager.game for wager in wagers)])
    pays, chosen = PAYS.value(values), under_paytables(wagers, values)
    paying = [wager if pays is None else with_pays(wager, pays) for wager in chosen]
    return on_terms(paying, values, money)


def for_one_player(
    wagers: Sequence[Wager],
    values: Values,
    needs: Needs | None = None,
    money: Option = MONEY,
    envy: bool = False,
) -> list[Wager]:
    """The wagers as sold side by side at one table, which has one pay table for each.

    Envy comes from other players' results, so it is refused unless the study says it takes it.
    """
    sold = as_sold(wagers, values, needs, money)
    if len(sold) > len(wagers):
        raise SeveralPaytablesError([*dict.fromkeys(n for each in wagers for n in each.paytables)])
    if not envy and any(wager.has_envy for wager in sold):
        cause = "envy comes from the other players' results, and this follows one player's."
        raise InputError(f"{cause} Leave this out: the analysis alone counts envy.", PLAYERS.place)
    if not envy and any(each.seats > 1 for wager in sold for each in wager.outcomes):
        cause = "a prize goes to one of the seats, and this follows a player who has it to himself."
        raise InputError(f"{cause} Leave this out: the analysis alone counts seats.", PLAYERS.place)
    return sold


def one_bet(needs: Needs | None = None, money: Option = MONEY, envy: bool = False) -> Group:
    """A wager and its table, in a game that has this capability."""

    def read(values: Values) -> Bet:
        (wager,) = for_one_player([WAGER.value(values)], values, needs, money, envy)
        return Bet(wager, GAMES[wager.game].table(values, wager.keys), wager.sale.bet)

    return Group(
        lambda: [WAGER, *table_options(games_with(needs)), PAYS, money, *SALE_OPTIONS], read
    )


def many_bets(compared: bool, otherwise: Sequence[str] = ()) -> Group:
    """Several wagers, or else these catalogue ids; if `compared`, each at several tables.

    With neither, they are one player's choices, rather than a list to take one by one.
    """
    sold = as_sold if compared or otherwise else for_one_player
    wagers = WAGER._replace(
        read=lambda typed, place: [_wager(each, place) for each in listed(typed)],
        repeats=True,
        required=not otherwise,
    )

    def read(values: Values) -> list[Bet]:
        named = wagers.value(values) or list(map(catalogue_wager, otherwise))
        if not named:
            raise InputError(f"this list is empty. {WAGER.help}", WAGER.place)
        players = PLAYERS.value(values) if compared else None
        offered = sold(named, {**values, PLAYERS.name: players[0]} if players else values)
        return [
            Bet(wager, table, wager.sale.bet)
            for each in offered
            for wager in (
                [at_meters(each, {}, n) for n in players] if players and each.jackpot else [each]
            )
            for game in [GAMES[wager.game]]
            for table in (
                game.tables(values, wager.keys) if compared else [game.table(values, wager.keys)]
            )
        ]

    return Group(lambda: [wagers, *table_options(GAMES.values()), PAYS, MONEY, *SALE_OPTIONS], read)


def bare_table_options(games: Iterable[Game[Any]]) -> list[Option]:
    """The options of these games' tables that mean something without a wager."""
    return [each for each in table_options(games) if not each.with_key]
