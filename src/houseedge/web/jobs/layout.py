"""The other ways that TOML can spell a wager: inline tables, dotted keys and sub-tables.

The rows edit a file that has a header for each part and outcome, and a line for each key. Any
other file is first spread out like that. It keeps its own layout for as long as only values change.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT, Array, InlineTable, Item, Table

from houseedge.web.jobs.fields import FILE_KEYS
from houseedge.web.jobs.stanza import Stanza, stanzas

# By a stanza's kind, its keys that get a header of their own.
_HEADED = {
    "": ("part", "outcome", "define", "jackpot", "step", "multiplier"),
    "part": ("outcome",),
}
_STRING_OR_COMMENT = re.compile(r'''"""[\s\S]*?"""|"(?:\\.|[^"\\])*"|'[^']*'|(#.*)''')


@lru_cache(maxsize=4)  # every edit asks again
def spread(text: str) -> Sequence[Stanza]:
    """The file's stanzas in the standard layout, with all its comments."""
    found: list[Stanza] = []
    for stanza in stanzas(text):
        owner, _, key = stanza.kind.rpartition(".")
        if owner and found[-1].kind == owner and not _gets_header(owner, key, stanza.values()):
            values = _inline([tomlkit.parse(stanza.body)])
            line = f"{_comments(str(stanza))}{key} = {values}\n"
            body = found[-1].body + found[-1].aside.lstrip("\n") + line
            found[-1] = replace(found[-1], body=body, aside=stanza.aside)
        else:
            found += _spread(stanza)
    return found


def _gets_header(kind: str, name: str, keys: Iterable[object]) -> bool:
    """A jackpot's tables are its meters, but for a term that has a value for each pay table."""
    if kind != "jackpot":
        return name.lower() in _HEADED.get(kind, ())
    terms = [key.name for key in FILE_KEYS["jackpot"]]
    return name.lower() not in terms or all(str(key).lower() in terms for key in keys)


def _spread(stanza: Stanza) -> Iterator[Stanza]:
    lines: list[str] = []
    tables: dict[str, list[Any]] = {}  # the pieces of each key that needs a header or braces
    comments: dict[str, str] = {}
    at: dict[str, int] = {}
    document = tomlkit.parse(stanza.body)

    def gets_header(name: str) -> bool:
        return _gets_header(stanza.kind, name, document.unwrap()[name])

    for key, item in document.body:
        line = item.as_string() if key is None else tomlkit.document().append(key, item).as_string()
        if key and (isinstance(item, Table) or (_holds_tables(item) and gets_header(key.key))):
            tables.setdefault(key.key, []).append(item)
            comments[key.key] = comments.get(key.key, "") + _comments(line)
            at.setdefault(key.key, len(lines))
            line = ""
        lines.append(line)
    for name in (name for name in tables if not gets_header(name)):
        spelt = tomlkit.key(name).as_string()
        lines[at[name]] = f"{comments[name]}{spelt} = {_inline(tables[name])}\n"
    yield replace(stanza, body="".join(lines)) if tables else stanza
    for name in filter(gets_header, tables):
        path = ".".join(filter(None, (stanza.kind, tomlkit.key(name).as_string())))
        is_list = isinstance(tables[name][0], Array)
        for n, pieces in enumerate([[t] for t in tables[name][0]] if is_list else [tables[name]]):
            header = f"[[{path.lower()}]]\n" if is_list else f"[{path}]\n"
            body = "".join(f"{pair}\n" for pair in _pairs(pieces))
            yield from _spread(Stanza("" if n else comments[name], header, body))


def _holds_tables(item: Item) -> bool:
    items = list(item) if isinstance(item, Array) else [item]
    return all(isinstance(each, InlineTable) for each in items)


def _comments(text: str) -> str:
    return "".join(f"{comment}\n" for comment in _STRING_OR_COMMENT.findall(text) if comment)


def _pairs(pieces: Sequence[Any]) -> list[str]:
    """Each `key = value` of a table that may be in several pieces, as dotted keys leave it."""
    pairs = []
    for piece in pieces:
        for key, item in (piece.value if isinstance(piece, Item) else piece).body:
            if key is not None:
                name = tomlkit.key(key.key).as_string()
                if isinstance(item, Table):
                    pairs += [f"{name}.{pair}" for pair in _pairs([item])]
                else:
                    pairs.append(f"{name} = {item.as_string().strip()}")
    return pairs


def _inline(pieces: Sequence[Any]) -> str:
    return f"{{ {', '.join(_pairs(pieces))} }}"


def in_layout_of(original: str, edited: str) -> str:
    """The original file with the values of the edited one or, if keys differ, the edited one."""
    with suppress(TOMLKitError, ValueError):
        document, wanted = tomlkit.parse(original), tomlkit.parse(edited)
        _copy_values(wanted, document)
        text = tomlkit.dumps(document)
        if tomlkit.parse(text).unwrap() == wanted.unwrap():
            return text
    return edited


def _copy_values(source: Any, target: Any) -> None:
    is_list = isinstance(source, AoT)
    if len(source) != len(target) or not (is_list or source.keys() == target.keys()):
        raise ValueError("the keys differ")
    for key in range(len(source)) if is_list else source:
        new, old = source[key], target[key]
        if isinstance(new, Mapping | AoT) and isinstance(old, Mapping | list):
            _copy_values(new, old)
        elif new != old:
            target[key] = new
