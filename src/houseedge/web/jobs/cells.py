"""The values of a wager's file that the page shows in several cells, or without their brackets.

There are three kinds: a value for each pay table, a table of named values such as a step's deal,
and a list of texts. Each keeps the file's spelling for as long as its cells are unchanged.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from houseedge.errors import InputError, Place, quote
from houseedge.web.jobs.ask import ORIGIN, Ask
from houseedge.web.jobs.stanza import item_for, shown

# The keys that may differ by pay table, each with the row's key for the columns after the first.
OTHERS_OF = {"pays": "others"} | {
    key: f"other_{key}" for key in ("envy", "seed", "contribution", "reserve")
}
_EMPTY = "nothing"  # an empty list, which is not the same as no list
_PIECES = re.compile(r""""[^"]*"|'[^']*'|.""", re.DOTALL)


def table_in(value: str) -> dict[str, str]:
    """The names and values of an inline table. Any other value has none."""
    with suppress(TOMLKitError):
        if value.startswith("{"):
            table: Any = tomlkit.value(value)
            return {name: shown(table.value.item(name)) for name in table}
    return {}


def _braces(cells: Iterable[tuple[str, str]], are_words: bool = False) -> str:
    pairs = (
        f"{tomlkit.key(name).as_string()} = {item_for('when' if are_words else '', x).as_string()}"
        for name, x in cells
    )
    return f"{{ {', '.join(pairs)} }}"


def names_of(rows: Sequence[Ask], key: tuple[str | int, ...], kind: str) -> list[str]:
    """The rows' names. Two of one name would make no file at all, so they are refused here."""
    names = [row.text("name").strip() for row in rows]
    for n, name in enumerate(names):
        if name.lower() in map(str.lower, names[:n]):
            cause = f"{quote(name)} is {kind} twice." if name else "two of these have no name."
            raise InputError(f"{cause} Rename one.", Place(ORIGIN, key=(*key, name.lower())))
    return names


def in_columns(row: Mapping[str, Any], paytables: Sequence[str]) -> dict[str, object]:
    """Split each value that differs by pay table into its first cell and a list of the rest."""
    found: dict[str, object] = {}
    for key, others in OTHERS_OF.items():
        if columns := table_in(row.get(key, "")):
            found[key], *found[others] = (columns.get(name, "") for name in paytables)
    return found


def from_columns(row: Ask, key: str, paytables: Sequence[str], was: str, must_name: bool) -> str:
    """Join a key's cells into the file's value. A blank cell repeats the first pay table's."""
    first, others = row.text(key), row.texts(OTHERS_OF[key])
    differs = any(map(str.strip, others))
    if not paytables or not (must_name or differs or (table_in(was) and first.strip())):
        return first
    usual = first if first.strip() or key == "pays" else "skip"
    cells = (each if each.strip() else usual for each in [first, *others, *[""] * len(paytables)])
    columns = list(zip(paytables, cells, strict=False))
    return was if columns == list(table_in(was).items()) else _braces(columns)


def in_pairs(value: str) -> list[dict[str, str]]:
    """A table's names and values. A lone value is a name with a weight of 1.

    >>> in_pairs("{ player = 2 }"), in_pairs("5")
    ([{'name': 'player', 'value': '2'}], [{'name': '5', 'value': '1'}])
    """
    table = table_in(value) or ({value: "1"} if value else {})
    return [{"name": name, "value": each} for name, each in table.items()]


def from_pairs(pairs: Sequence[Ask], key: tuple[str | int, ...], was: str) -> str:
    """The inline table of these pairs, for this key of the file; blank if there are none."""
    if [each.values for each in pairs] == in_pairs(was):
        return was
    cells = zip(names_of(pairs, key, "given"), (each.text("value") for each in pairs), strict=True)
    return _braces(cells, are_words=key[-1] in ("let", "start", "play")) if pairs else ""


def in_list(value: str) -> str:
    """A list of texts, with commas between them and no quotation marks."""
    with suppress(TOMLKitError):
        if value.startswith("["):
            items: Any = tomlkit.value(value)
            return ", ".join(map(str, items)) or _EMPTY
    return value


def from_list(typed: str, was: str) -> str:
    """The list that `in_list` would show so. A comma within brackets does not divide it.

    >>> from_list("player, max(a, b),", "")
    '["player", "max(a, b)"]'
    """
    if typed == in_list(was):
        return was
    if typed.strip().lower() == _EMPTY:
        return "[]"
    items, depth = [""], 0
    for piece in _PIECES.findall(typed):
        depth += (piece in "([") - (piece in ")]")
        if piece == "," and depth <= 0:
            items.append("")
        else:
            items[-1] += piece
    kept = [item.strip() for item in items if item.strip()]
    return tomlkit.item(kept).as_string() if kept else ""
