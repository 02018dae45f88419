"""The options that name a count's wagers, and the main bet beside them."""

from fractions import Fraction

from houseedge import catalogue
from houseedge.analysis.bet import MONEY, WAGER, Bet, for_one_player, one_bet
from houseedge.counting import limits
from houseedge.counting.scope import sized
from houseedge.errors import InputError, LimitError, Place
from houseedge.games.game import has_shoe
from houseedge.games.registry import GAMES, catalogue_wager, games_with
from houseedge.options import Group, Option, Values, listed
from houseedge.wager.model import Wager

_MONEY = MONEY._replace(default=limits.BET)  # until the worst bet is known
_ASKED = MONEY._replace(
    help=f"Each bet, in money; by default the worst for the house, or else {limits.BET}.",
    blank="the worst",
)
_GAMES = tuple(f"{game.name}/" for game in games_with(has_shoe))


def _main(typed: object, place: Place) -> object:
    """A name is a catalogue id; a path has become its content by now."""
    return (
        catalogue_wager(typed.strip().lower())
        if isinstance(typed, str)
        else WAGER.read(typed, place)
    )


def _wagers(typed: object, place: Place) -> list[object]:
    if not 0 < len(given := listed(typed)) <= limits.MAX_WAGERS:
        raise LimitError(f"give 1 to {limits.MAX_WAGERS} wagers.", place)
    return [WAGER.read(each, place) for each in given]


def _bets(values: Values) -> list[Bet]:
    values = {**values, MONEY.name: values[MONEY.name] if _ASKED.is_given(values) else None}
    sold = for_one_player(_WAGERS.value(values), values, has_shoe, _MONEY)
    return [Bet(each, GAMES[each.game].table(values, each.keys), each.sale.bet) for each in sold]


_WAGERS = WAGER._replace(read=_wagers, repeats=True)
BETS = Group(lambda: [_WAGERS, *list(one_bet(has_shoe, _ASKED).options())[1:]], _bets)
IS_BET_GIVEN = Group(list, _ASKED.is_given)
MAIN = Option(
    "main",
    _main,
    help="That bet's wager; in baccarat, Banker by default.",
    label="Main bet's wager",
    metavar="WAGER",
    blank="the usual",
    choices={name: name for name in catalogue.ids() if name.startswith(_GAMES)},
    file="main wager",
)


def main_bet(bet: Bet, named: Wager | None, money: Fraction) -> Bet:
    """So much money on the named wager, or else on the game's usual one, at this bet's table."""
    usual, place = bet.game.counting.load().main_wager, Place.option("main_bet")
    wager = named or (catalogue_wager(usual) if usual else None)
    if wager is None:
        raise InputError("this game has no usual main bet.", place, "Name one with $main.")
    first = bet.wager
    if wager.game != first.game or wager.keys != first.keys or wager.offered.text:
        cause = f"{wager.name} is not a bet on every hand that {first.name} is dealt."
        raise InputError(f"{cause} Name another.", Place.option("main"))
    wager = sized(wager, money, place, first.sale.chip)
    return Bet(wager, bet.table, money)
