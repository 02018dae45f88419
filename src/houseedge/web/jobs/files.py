"""Picking a wager from the catalogue, opening its file, and writing the rows back."""

from contextlib import suppress
from functools import cache
from typing import Any

from houseedge import catalogue as shelf
from houseedge.analysis.analysis import analyze
from houseedge.analysis.bet import Bet
from houseedge.errors import HouseEdgeError
from houseedge.figures import percent
from houseedge.files.text import decode
from houseedge.files.toml import read_toml
from houseedge.games.registry import GAMES, catalogue_wager
from houseedge.web.jobs.ask import ORIGIN, Ask
from houseedge.web.jobs.rows import from_form, to_form


def catalogue(ask: Ask) -> dict[str, object]:
    """Every listed wager, with its edge at the standard table."""
    return {"entries": [_entry(wager_id) for wager_id in shelf.ids()]}


@cache
def _entry(wager_id: str) -> dict[str, str]:
    wager = catalogue_wager(wager_id)
    edge = analyze(Bet(wager, GAMES[wager.game].table({}, wager.keys))).house_edge
    names = {"id": wager_id, "name": wager.name, "game": wager.game}
    return {**names, "description": wager.description, "edge": percent(edge, 3)}


def read(ask: Ask) -> dict[str, object]:
    """A file, a catalogue id or text, to clean text and rows. Faults in it are left to later."""
    file = ask.upload("file")
    text = decode(file.content, file.origin) if file else ask.wager_text()
    clean = _clean(text)
    return {**clean, "form": to_form(clean["text"])}


def write(ask: Ask) -> dict[str, object]:
    """The rows as a file, with the comments of the text that they were read from."""
    text = from_form(ask.text("text"), ask.part("form"))
    return _clean(text) | {"text": text}


def _clean(text: str) -> dict[str, Any]:
    """The text as clean TOML, with what decides the page's fields."""
    with suppress(HouseEdgeError):
        top, clean = read_toml(text, ORIGIN)
        game = str(top.values.get("game", "")).strip().lower()
        own = [key.name for key in GAMES[game].wager_keys] if game in GAMES else []
        keys = {name: _plain(top.values[name]) for name in own if name in top}
        if "jackpot" in top:
            keys["jackpot"] = True
        parts = (top, *top.sections("part"))
        pays = (each.values.get("pays") for part in parts for each in part.sections("outcome"))
        paytables = next((list(each) for each in pays if isinstance(each, dict)), [])
        keys |= {"paytables": paytables} if paytables else {}
        return {"text": clean, "game": game, "keys": keys}
    return {"text": text}


def _plain(value: object) -> object:
    """As JSON can hold it."""
    if isinstance(value, list):
        return list(map(_plain, value))
    return value if isinstance(value, int) else str(value)
