"""Opening a wager's file, and writing the rows back to it."""

from contextlib import suppress
from typing import Any
from zlib import crc32

from houseedge.errors import HouseEdgeError
from houseedge.files.text import decode
from houseedge.files.toml import read_toml
from houseedge.games.registry import GAMES, read_wager
from houseedge.wager.wording import Wording, wordings
from houseedge.web.jobs.ask import ORIGIN, Ask
from houseedge.web.jobs.fields import keys_at_table
from houseedge.web.jobs.rows import from_form, to_form

NEW_NAME = "My wager"


def read(ask: Ask) -> dict[str, object]:
    """Open a file, a catalogue id or text as clean TOML and rows. The headline reports faults."""
    file = ask.upload("file")
    opened = _described(decode(file.content, file.origin) if file else ask.wager_text())
    form = to_form(opened["text"])
    if form and (moved := _from_table(opened["game"], ask.part("table"))):
        return read(Ask({"text": from_form(opened["text"], Ask(form | moved))}))
    return opened | {"id": ask.text("id"), "form": form}


def _from_table(game: str, table: Ask) -> dict[str, str]:
    """An older link may set at the table what only the file sets now, such as a deal's decks."""
    shared = keys_at_table(GAMES[game]) if game in GAMES else ()
    return {name: table.text(name) for name in shared if table.option(name)}


def write(ask: Ask) -> dict[str, object]:
    """The rows as a file, with the comments of the text that they were read from."""
    text = from_form(ask.text("text"), ask.part("form"))
    return _described(text) | {"text": text}


def _described(text: str) -> dict[str, Any]:
    """The text as clean TOML, the keys that decide the page's fields, and the author's words."""
    found: dict[str, Any] = {"text": text}
    with suppress(HouseEdgeError):  # which the headline reports
        top, found["text"] = read_toml(text, ORIGIN)
        game = str(top.values.get("game", "")).strip().lower()
        own = [key.name for key in GAMES[game].wager_keys] if game in GAMES else []
        keys = {name: _plain(top.values[name]) for name in own if name in top}
        found |= {"game": game, "keys": keys}
        if "step" in keys:  # whose conditions may use these names
            keys["define"] = _plain(top.values.get("define", {}))
        if "jackpot" in top:
            keys["jackpot"] = True
        parts = (top, *top.sections("part"))
        pays = (each.values.get("pays") for part in parts for each in part.sections("outcome"))
        if paytables := next((list(each) for each in pays if isinstance(each, dict)), []):
            keys["paytables"] = paytables
        wager = read_wager(text, ORIGIN)
        if wager.paytables:  # which may differ only in the jackpot's terms
            keys.setdefault("paytables", list(wager.paytables))
        written = wordings(wager)
        found["wordings"] = [_wording(each) for each in written if each.text != NEW_NAME]
    return found


def _wording(wording: Wording) -> dict[str, object]:
    """Some words of the author's, with a `key` that stays the same when their row is moved."""
    place = wording.place
    return {
        "key": f"{crc32(repr((place.key[-3::2], wording.text)).encode()):x}",
        "field": "/".join(map(str, place.key)),
        "line": place.line,
        "text": wording.text,
        "conditions": sorted(f"{each % 2**32:x}" for each in wording.conditions),
        "pays": sorted([*(f"{each:x}" for each in wording.pays), *wording.quoted]),
    }


def _plain(value: object) -> object:
    """A TOML value in the types that JSON can hold."""
    if isinstance(value, list):
        return list(map(_plain, value))
    if isinstance(value, dict):
        return {name: _plain(each) for name, each in value.items()}
    return value if isinstance(value, int) else str(value)
