"""The catalogue as the page lists and searches it."""

from functools import cache

from houseedge import catalogue
from houseedge.analysis.analysis import analyze
from houseedge.analysis.bet import Bet
from houseedge.figures import percent
from houseedge.games.registry import GAMES, catalogue_wager
from houseedge.web.jobs.ask import Ask

# What the floor calls a wager, by how its id starts. A search finds these words too.
_NICKNAMES = {
    "craps/two": "snake eyes, aces",
    "craps/three": "ace deuce, acey deucey",
    "craps/eleven": "yo, yo-leven",
    "craps/twelve": "boxcars, midnight",
    "craps/any-seven": "big red",
    "craps/any-craps": "craps check",
    "craps/c-and-e": "craps and eleven",
    "craps/world": "whirl",
    "craps/all": "all tall small, make 'em all, bonus craps, ATS",
    "craps/tall": "all tall, bonus craps, ATS",
    "craps/small": "all small, bonus craps, ATS",
    "craps/pass": "pass line, front line",
    "craps/dont-pass": "don't pass line, back line",
    "craps/hard-": "hardways, hard ways",
    "craps/hop-": "on the hop, hopping",
    "baccarat/banker-ez": "EZ Baccarat",
    "baccarat/tie": "egalite",
    "cards/21-plus-3": "twenty-one plus three",
    "cards/pair-plus": "three card poker",
    "dice/sic-bo-": "tai sai, dai siu",
}


def entries(ask: Ask) -> dict[str, object]:
    """Every listed wager, with its edge at the standard table."""
    return {"entries": [_entry(wager_id) for wager_id in catalogue.ids()]}


@cache
def _entry(wager_id: str) -> dict[str, str]:
    wager = catalogue_wager(wager_id)
    edge = analyze(Bet(wager, GAMES[wager.game].table({}, wager.keys))).house_edge
    nicknames = (words for start, words in _NICKNAMES.items() if wager_id.startswith(start))
    return {
        "id": wager_id,
        "name": wager.name,
        "game": wager.game,
        "description": wager.description,
        "nicknames": ", ".join(nicknames),
        "edge": percent(edge, 3),
    }
