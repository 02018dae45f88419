"""All that the page builds itself from: the games, their tables and words, and the studies."""

import tomllib
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from houseedge import catalogue
from houseedge.documents.workbook.book import sheets_of
from houseedge.errors import HouseEdgeError
from houseedge.files.text import MAX_BYTES
from houseedge.games.game import Game
from houseedge.games.phrases import Phrases
from houseedge.games.registry import GAMES
from houseedge.wager.rewrite import OUTDATED
from houseedge.wager.vocabulary import Vocabulary
from houseedge.web.jobs import keys
from houseedge.web.jobs.ask import Ask
from houseedge.web.jobs.fields import spelt
from houseedge.web.jobs.forms import own_fields, study_form, table_form
from houseedge.web.jobs.strategies import presets
from houseedge.web.tabs import FIRST_WAGER, tabs


def language(ask: Ask) -> dict[str, object]:
    """Asked once, as the page loads."""
    return {
        "games": {name: _game(game) for name, game in GAMES.items()},
        "studies": [study_form(command, tab) for command, tab in tabs().items()],
        "keys": {name: keys.key_fields(options) for name, options in keys.STANZAS.items()},
        "report": list(own_fields("export").values()),
        "first": FIRST_WAGER,
        "outdated": OUTDATED,
        "file_bytes": MAX_BYTES,
    }


def dialect(ask: Ask) -> dict[str, object]:
    """What hangs on the wager's keys and the table's menus: the words, and the choices left."""
    game, wager_keys = ask.game(), ask.keys()
    vocabulary, typed = game.vocabulary(wager_keys), ask.given(game.table_options)
    earlier: dict[str, object] = {}
    choices = {}
    for option in (each for each in game.table_options if each.choices):
        allowed = choices[spelt(option.name)] = [""]
        for choice in option.choices:
            with suppress(HouseEdgeError):
                game.table(earlier | {option.name: choice}, wager_keys)
                allowed.append(choice)
        if typed.get(option.name) in allowed or option.file:
            earlier[option.name] = typed.get(option.name)
    return {
        "words": dict(_words(vocabulary)),
        "staysUp": game.stays_up(wager_keys),
        "choices": {name: allowed for name, allowed in choices.items() if len(allowed) > 1},
    }


def _game(game: Game[Any]) -> dict[str, object]:
    phrases = game.phrases.load() if game.phrases else Phrases({})
    terms = [
        each for each in keys.STANZAS["terms"] if each.name != "offered" or not game.stays_up({})
    ]
    required = "".join(f"{key.name} = {key.default}\n" for key in game.key_options)
    return {
        "label": game.name.capitalize(),
        "round": game.round,
        "table": table_form(game),
        "terms": keys.key_fields([*terms, *game.wager_keys], game.key_options),
        "blank": f'name = "My wager"\ngame = "{game.name}"\n{required}\n{phrases.starter}',
        "can": {
            "board": bool(game.board),
            "deal": bool(game.dealer),
            "summary": sheets_of(game).lists_hands,
            "working": bool(game.working),
        },
        "wagers": [
            {"id": each, "name": tomllib.loads(catalogue.text(each))["name"]}
            for each in catalogue.ids(game.name)
        ],
        "strategies": presets(game),
        "examples": phrases.examples,
        "words": dict(_words(game.vocabulary({}))),
        # In lists, since a browser sorts an object's numeric keys to the front.
        "menus": [
            {
                "group": group,
                "label": subject,
                "verbs": [{"label": verb, "choices": list(c.items())} for verb, c in verbs.items()],
            }
            for group, subjects in phrases.menus.items()
            for subject, verbs in subjects.items()
        ],
    }


def _words(vocabulary: Vocabulary) -> Iterator[tuple[str, str]]:
    glossary = vocabulary.glossary()
    for word, gloss in glossary.items():
        term = vocabulary.names.get(word)
        for part in term.fields if term else ():
            yield f"{word}.{part}", glossary[f".{part}"].meaning
        if not word.startswith("."):
            yield (term and term.spelling) or word, gloss.meaning
