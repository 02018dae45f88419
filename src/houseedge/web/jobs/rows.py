"""A wager file as the page's rows, and back, keeping whatever the rows do not show.

A row has its pay in the first pay table as `pays`, and in the rest as `others`, blank if the same.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import chain, zip_longest
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from houseedge.errors import InputError, LimitError, Place
from houseedge.files.toml import read_toml
from houseedge.games.registry import GAMES
from houseedge.wager.file import MAX_OUTCOMES
from houseedge.wager.paytable_keys import paytable_name
from houseedge.web.jobs import cells
from houseedge.web.jobs.ask import ORIGIN, Ask
from houseedge.web.jobs.fields import FILE_KEYS
from houseedge.web.jobs.layout import in_layout_of, spread
from houseedge.web.jobs.stanza import Stanza, stanzas

# The tables that become rows, in the order that a new file has them.
_SHOWN = ("jackpot", "multiplier", "step", "define", "outcome")
_PART = ("name", "stake")
_OUTCOME = ("name", "when", "pays", *(key.name for key in FILE_KEYS["outcome"]))
_JACKPOT = tuple(key.name for key in FILE_KEYS["jackpot"])
_STEP = ("when", "start", "deal", "until", "let", "choose", "sees", "ends", "play")
_MULTIPLIER = ("among", "struck", "times")
_PAIRS = ("start", "deal", "let", "choose", "play", "struck", "times")  # of a step or a multiplier
_LISTS = ("sees", "ends")


def _top_keys() -> list[str]:
    own = (key for game in GAMES.values() for key in game.wager_keys if key.label)
    return ["name", "game", *(key.name for key in (*FILE_KEYS["words"], *FILE_KEYS["terms"], *own))]


def to_form(text: str) -> dict[str, Any] | None:
    """The file as rows, each `from` one stanza; or None if rows would lose part of the file."""
    with suppress(InputError, LimitError, TOMLKitError):
        form = _form(spread(text))
        if _filled_in(_written(spread(text), Ask(form))) == _filled_in(text):
            return form
    return None


def _filled_in(text: str) -> object:
    """A file's values, less the blank ones, which the rows leave out."""

    def kept(value: object) -> object:
        if isinstance(value, Mapping):
            return {k.lower(): kept(v) for k, v in value.items() if v not in ("", {})}
        return [kept(each) for each in value] if isinstance(value, list) else value

    return kept(read_toml(text, ORIGIN)[0].values)


def _form(file: Sequence[Stanza]) -> dict[str, Any]:
    def row(n: int, keys: Sequence[str]) -> dict[str, Any]:
        values = file[n].values()
        strays = [{"name": k, "value": v} for k, v in file[n].strays(keys).items()]
        return {"from": str(n), "strays": strays, **{key: values.get(key, "") for key in keys}}

    def in_cells(row: dict[str, Any]) -> dict[str, Any]:
        pairs = {key: cells.in_pairs(row[key]) for key in _PAIRS if key in row}
        return row | pairs | {key: cells.in_list(row[key]) for key in _LISTS if key in row}

    lists = ("defines", "parts", "rows", "jackpots", "steps", "multipliers", "unshown")
    form: dict[str, Any] = row(0, _top_keys()) | {name: [] for name in lists}
    for n, stanza in enumerate(file[1:], 1):
        if stanza.kind == "define":
            form["defines"] = [
                {"from": k, "name": k, "when": v} for k, v in stanza.values().items()
            ]
        elif _group(stanza) == "jackpot":
            meter = stanza.header.partition("]")[0].partition(".")[2].strip(" \"'")
            form["jackpots"].append(row(n, _JACKPOT) | {"name": meter})
        elif stanza.kind == "step":
            form["steps"].append(in_cells(row(n, _STEP)))
        elif stanza.kind == "multiplier":
            form["multipliers"].append(in_cells(row(n, _MULTIPLIER)))
        elif stanza.kind == "part":
            form["parts"].append(row(n, _PART) | {"rows": []})
        elif stanza.kind == ("part.outcome" if form["parts"] else "outcome"):
            (form["parts"][-1] if form["parts"] else form)["rows"].append(row(n, _OUTCOME))
        elif _group(stanza) not in _SHOWN:
            form["unshown"].append(stanza.header.partition("#")[0].strip())
    priced = [
        *(each for part in (form, *form["parts"]) for each in part["rows"]),
        *form["jackpots"],
    ]
    tables = (cells.table_in(each.get(key, "")) for key in cells.OTHERS_OF for each in priced)
    names = list(next(filter(None, tables), ()))
    for each in priced:
        each |= cells.in_columns(each, names)
    return form | {"paytables": [{"name": name} for name in names]}


def _group(stanza: Stanza) -> str:
    """The stanza's group, such as "outcome". A group's stanzas are written together."""
    name = stanza.kind.partition(".")[0]
    return "outcome" if name == "part" else name


def from_form(text: str, form: Ask) -> str:
    """The file that the rows now describe. `text` is the file that they were read from."""
    old = spread(text)
    written, unedited = _written(old, form), _form(old)
    if written == _written(old, Ask(unedited)):
        return text
    has_own_layout = old != stanzas(text)
    if has_own_layout and _order(form) == _order(Ask(unedited)):
        return in_layout_of(text, written)
    return written


def _order(form: Ask) -> list[str]:
    """The stanza that each row came from."""
    parts = (form, *form.parts("parts"))
    rows = [row for part in parts for row in (part, *part.parts("rows"))]
    return [row.text("from") for row in (*rows, *form.parts("steps"))]


def _written(old: Sequence[Stanza], form: Ask) -> str:
    parts = (form, *form.parts("parts"))
    rows = [row for each in parts for row in each.parts("rows")]
    if len(rows) + len(parts) + len(form.parts("steps")) > 3 * MAX_OUTCOMES:
        raise LimitError(f"the wager passes the limit of {MAX_OUTCOMES} outcomes.", Place(ORIGIN))
    try:
        groups = _groups(old, form, rows)
        for stanza in (each for each in old[1:] if _group(each) not in _SHOWN):
            groups.setdefault(_group(stanza), []).append(stanza)
        # A group stays where the file has it, and a new one goes just above the outcomes.
        order = [*dict.fromkeys([*map(_group, old[1:]), "outcome"])]
        at = order.index("outcome")
        order[at:at] = [name for name in _SHOWN if name not in order]
        new = [stanza for name in order for stanza in groups[name]]
        texts = map(str, [old[0].filled(form, _top_keys(), _needed(old[0], form)), *new])
        asides = [each.aside.strip() for each in old]
        asides[-1:-1] = [""] * (len(new) + 1 - len(old))  # the file's closing comments stay last
        return "\n\n".join(filter(None, chain(*zip_longest(texts, asides)))) + "\n"
    except (TOMLKitError, UnicodeError):
        raise InputError("the rows cannot be written. Edit the file text.", Place(ORIGIN)) from None


def _needed(top: Stanza, form: Ask) -> list[str]:
    """The keys that stay when they are cleared, so that the error is shown at their field."""
    game = GAMES.get(form.text("game").strip().lower())
    keys = game.wager_keys if game and not form.parts("steps") else ()
    return [key.name for key in keys if key.required and key.name in top.values()]


def _groups(old: Sequence[Stanza], form: Ask, rows: Sequence[Ask]) -> dict[str, list[Stanza]]:
    """The stanzas that the form's rows make, by the name of their group."""
    by_source = {str(n): stanza for n, stanza in enumerate(old) if n}
    paytables = cells.names_of(form.parts("paytables"), ("paytable",), "a pay table")
    for name in paytables:
        paytable_name(name, Place(ORIGIN, key=("paytable",)))
    jackpots = form.parts("jackpots")
    others = (row.texts(key) for row in (*rows, *jackpots) for key in cells.OTHERS_OF.values())
    are_alike = not any(map(str.strip, chain(*others)))  # so one row must name the pay tables

    def table(row: Ask, header: str, keys: Sequence[str], *place: str | int) -> Stanza:
        stanza = by_source.get(row.text("from"), Stanza()).under(header)
        spelt = {}
        for key in keys:
            was = stanza.values().get(key, "")
            if key in cells.OTHERS_OF:
                must_name = are_alike and key == "pays" and row == rows[0]
                spelt[key] = cells.from_columns(row, key, paytables, was, must_name)
            elif key in _PAIRS:
                spelt[key] = cells.from_pairs(row.parts(key), (*place, key), was)
            elif key in _LISTS:
                spelt[key] = cells.from_list(row.text(key), was)
        return stanza.filled(row, keys, ("pays", "stake"), **spelt)

    outcomes = [table(row, "[[outcome]]", _OUTCOME) for row in form.parts("rows")]
    for part in form.parts("parts"):
        outcomes.append(table(part, "[[part]]", _PART))
        outcomes += [table(row, "[[part.outcome]]", _OUTCOME) for row in part.parts("rows")]
    meters = cells.names_of(jackpots, ("jackpot",), "a meter")
    headers = (f"[jackpot.{tomlkit.key(x).as_string()}]" if x else "[jackpot]" for x in meters)
    defines = next((each for each in old if each.kind == "define"), Stanza(header="[define]\n"))
    defines = _defines(defines, form.parts("defines"))
    return {
        "jackpot": [table(*each, _JACKPOT) for each in zip(jackpots, headers, strict=True)],
        "multiplier": [
            table(row, "[multiplier]", _MULTIPLIER, "multiplier")
            for row in form.parts("multipliers")[:1]
        ],
        "step": [
            table(row, "[[step]]", _STEP, "step", n) for n, row in enumerate(form.parts("steps"))
        ],
        "define": [defines] if (defines.lead + defines.body).strip() else [],
        "outcome": outcomes,
    }


def _defines(stanza: Stanza, rows: Sequence[Ask]) -> Stanza:
    changes = dict.fromkeys(stanza.values(), ("", ""))
    names = cells.names_of(rows, ("define",), "defined")
    for n, (row, name) in enumerate(zip(rows, names, strict=True)):
        changes[row.text("from") or f"new {n}"] = name, row.text("when")
    return stanza.edited(changes)
