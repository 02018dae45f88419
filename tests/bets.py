"""Tables and bets from options as they are typed."""

from houseedge.analysis.bet import Bet
from houseedge.errors import Place
from houseedge.games.registry import GAMES
from houseedge.wager.condition import Compiler


def table_of(game, **options):
    return GAMES[game].table(options, {})


def bet_of(wager, **options):
    return Bet(wager, GAMES[wager.game].table(options, wager.keys))


def bets_of(wagers, **options):
    return [bet_of(wager, **options) for wager in wagers]


def condition_of(game, text):
    return Compiler(GAMES[game].vocabulary({})).condition(Place("condition", value=text))
