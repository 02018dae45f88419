"""All that the page builds itself from: the games, their tables and words, and the studies."""

import tomllib
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from houseedge import catalogue
from houseedge.errors import HouseEdgeError
from houseedge.files.text import MAX_BYTES
from houseedge.games.game import Game
from houseedge.games.phrases import Menus, Phrases
from houseedge.games.registry import GAMES
from houseedge.wager.vocabulary import Vocabulary
from houseedge.web.jobs.ask import Ask
from houseedge.web.jobs.fields import FILE_KEYS, key_fields, keys_at_table, spelt
from houseedge.web.jobs.files import NEW_NAME
from houseedge.web.jobs.forms import report_form, study_form, table_form
from houseedge.web.jobs.strategies import presets
from houseedge.web.tabs import FIRST_WAGER, GROUPS, tabs

_LOG_BYTES = 1_400_000  # in base 64, it leaves a request room for the wager


def language(ask: Ask) -> dict[str, object]:
    """The games, forms and tabs that the page is built from. It asks once, as it loads."""
    return {
        "games": {name: _game(game) for name, game in GAMES.items()},
        "studies": [study_form(command, tab) for command, tab in tabs().items()],
        "keys": {name: key_fields(options) for name, options in FILE_KEYS.items()},
        "report": report_form(),
        "first": FIRST_WAGER,
        "groups": GROUPS,
        "outdated": "",  # the second release had this key; nothing now goes before old words
        "file_bytes": MAX_BYTES,
        "log_bytes": _LOG_BYTES,
    }


def dialect(ask: Ask) -> dict[str, object]:
    """What depends on the wager's keys and the table: the words, the menus and the choices left.

    Keys that cannot be read are refused, so that the page keeps its last words during an edit.
    """
    game, wager_keys = ask.game(), ask.keys()
    typed = ask.given(game.table_options)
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
        "words": dict(_words(game.vocabulary(wager_keys))),
        "menus": _menus(_phrases(game).menus(wager_keys)),
        "staysUp": game.stays_up(wager_keys),
        "choices": {name: allowed for name, allowed in choices.items() if len(allowed) > 1},
    }


def _game(game: Game[Any]) -> dict[str, object]:
    from houseedge.documents.workbook.book import sheets_of  # slow, and `dialect` does without

    phrases = _phrases(game)
    required = "".join(f"{key.name} = {key.default}\n" for key in game.key_options)
    top = f'name = "{NEW_NAME}"\ngame = "{game.name}"\n'
    main = [*(key.name for key in game.key_options), *keys_at_table(game)]
    return {
        "label": game.name.capitalize(),
        "round": game.round,
        "stepsReplace": phrases.steps_replace,
        "table": table_form(game),
        "terms": key_fields([*FILE_KEYS["terms"], *game.wager_keys], main),
        "blank": f"{top}{phrases.starter or required}",
        "blankInSteps": phrases.in_steps and f"{top}{phrases.in_steps}",
        "deal": game.dealer.load().labels._asdict() if game.dealer else None,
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
        "menus": _menus(phrases.menus({})),
    }


def _phrases(game: Game[Any]) -> Phrases:
    return game.phrases.load() if game.phrases else Phrases()


def _menus(menus: Menus) -> list[dict[str, object]]:
    """The condition builder's menus, as lists: a browser would reorder an object's numeric keys."""
    return [
        {
            "group": group,
            "label": subject,
            "verbs": [{"label": verb, "choices": list(c.items())} for verb, c in verbs.items()],
        }
        for group, subjects in menus.items()
        for subject, verbs in subjects.items()
    ]


def _words(vocabulary: Vocabulary) -> Iterator[tuple[str, str]]:
    glossary = vocabulary.glossary()
    for word, gloss in glossary.items():
        term = vocabulary.names.get(word)
        for part in term.fields if term else ():
            yield f"{word}.{part}", glossary[f".{part}"].meaning
        if not word.startswith("."):
            yield (term and term.spelling) or word, gloss.meaning
