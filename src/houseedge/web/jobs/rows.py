"""A wager file as the page's rows, and back, keeping whatever the rows do not show.

A row has its pay in the first pay table as `pays`, and in the rest as `others`, blank if the same.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import chain, zip_longest
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from houseedge.errors import InputError, LimitError, Place, quote
from houseedge.files.toml import read_toml
from houseedge.games.registry import GAMES
from houseedge.wager.file import MAX_OUTCOMES
from houseedge.wager.paytable_keys import paytable_name
from houseedge.web.jobs.ask import ORIGIN, Ask
from houseedge.web.jobs.fields import FILE_KEYS
from houseedge.web.jobs.layout import in_layout_of, spread
from houseedge.web.jobs.stanza import Stanza, item_for, stanzas

_SHOWN = ("outcome", "part", "define", "jackpot")  # the tables that become rows
_PART = ("name", "stake")
_OUTCOME = ("name", "when", "pays", *(key.name for key in FILE_KEYS["outcome"]))
_JACKPOT = tuple(key.name for key in FILE_KEYS["jackpot"])


def _top_keys() -> list[str]:
    own = (key for game in GAMES.values() for key in game.wager_keys if key.label)
    return ["name", "game", *(key.name for key in (*FILE_KEYS["words"], *FILE_KEYS["terms"], *own))]


def to_form(text: str) -> dict[str, Any] | None:
    """The rows, each with the stanza that it is `from`; None if rows cannot stand for the text."""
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

    form: dict[str, Any] = row(0, _top_keys()) | {
        "defines": [],
        "parts": [],
        "rows": [],
        "jackpots": [],
        "unshown": [each.header.partition("#")[0].strip() for each in _unshown(file)],
    }
    names: list[str] = []
    for n, stanza in enumerate(file):
        if stanza.kind == "define":
            form["defines"] = [
                {"from": k, "name": k, "when": v} for k, v in stanza.values().items()
            ]
        elif stanza.kind.partition(".")[0] == "jackpot":
            meter = stanza.header.partition("]")[0].partition(".")[2].strip(" \"'")
            form["jackpots"].append(row(n, _JACKPOT) | {"name": meter})
        elif stanza.kind == "part":
            form["parts"].append(row(n, _PART) | {"rows": []})
        elif stanza.kind == ("part.outcome" if form["parts"] else "outcome"):
            outcome = row(n, _OUTCOME)
            if columns := _columns(outcome["pays"]):
                names = names or list(columns)
                outcome["pays"], *outcome["others"] = (columns.get(name, "") for name in names)
            (form["parts"][-1] if form["parts"] else form)["rows"].append(outcome)
    return form | {"paytables": [{"name": name} for name in names]}


def _unshown(file: Sequence[Stanza]) -> list[Stanza]:
    """The tables that the rows have no fields for. They stay in the file as they are."""
    return [each for each in file[1:] if each.kind.partition(".")[0] not in _SHOWN]


def _columns(pays: str) -> dict[str, str]:
    """Each pay table's pay, if the value is a table of them."""
    with suppress(TOMLKitError):
        if pays.startswith("{"):
            table: Any = tomlkit.value(pays)
            return {name: str(pay) for name, pay in table.items()}
    return {}


def _pays(row: Ask, names: Sequence[str], was: str, must_name: bool) -> str:
    """The row's pay as the file spells it. One row at least must name the pay tables."""
    first, others = row.text("pays"), row.texts("others")
    if not names or not (must_name or any(map(str.strip, others)) or _columns(was)):
        return first
    pays = (pay if pay.strip() else first for pay in [first, *others, *([""] * len(names))])
    columns = dict(zip(names, pays, strict=False))
    if list(columns.items()) == list(_columns(was).items()):
        return was
    cells = (
        f"{tomlkit.key(name).as_string()} = {item_for('pays', pay).as_string()}"
        for name, pay in columns.items()
    )
    return f"{{ {', '.join(cells)} }}"


def _names(rows: Sequence[Ask], key: str, kind: str) -> list[str]:
    """Two of one name would make no file at all, so they are refused here."""
    names = [row.text("name").strip() for row in rows]
    for n, name in enumerate(names):
        if name.lower() in map(str.lower, names[:n]):
            cause = f"{quote(name)} is {kind} twice." if name else "two of these have no name."
            raise InputError(f"{cause} Rename one.", Place(ORIGIN, key=(key, name.lower())))
    return names


def from_form(text: str, form: Ask) -> str:
    """`text` is the file that the rows were first read from."""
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
    return [row.text("from") for part in parts for row in (part, *part.parts("rows"))]


def _written(old: Sequence[Stanza], form: Ask) -> str:
    parts = form.parts("parts")
    by_source = {str(n): stanza for n, stanza in enumerate(old) if n}
    rows = [row for each in (form, *parts) for row in each.parts("rows")]
    if len(rows) + len(parts) > 3 * MAX_OUTCOMES:
        raise LimitError(f"the wager passes the limit of {MAX_OUTCOMES} outcomes.", Place(ORIGIN))
    paytables = _names(form.parts("paytables"), "paytable", "a pay table")
    for name in paytables:
        paytable_name(name, Place(ORIGIN, key=("paytable",)))
    are_alike = not any(pay.strip() for row in rows for pay in row.texts("others"))

    def source(row: Ask, header: str) -> Stanza:
        return by_source.get(row.text("from"), Stanza()).under(header)

    def outcome(row: Ask, header: str) -> Stanza:
        stanza = source(row, header)
        was = stanza.values().get("pays", "")
        pays = _pays(row, paytables, was, are_alike and row == rows[0])
        return stanza.filled(row, _OUTCOME, pays=pays)

    try:
        new = [outcome(row, "[[outcome]]") for row in form.parts("rows")]
        for part in parts:
            new.append(source(part, "[[part]]").filled(part, _PART, stake=part.text("stake")))
            new += [outcome(row, "[[part.outcome]]") for row in part.parts("rows")]
        kinds, jackpots = [each.kind for each in old], form.parts("jackpots")
        tables = [
            source(
                row, f"[jackpot.{tomlkit.key(name).as_string()}]" if name else "[jackpot]"
            ).filled(row, _JACKPOT)
            for row, name in zip(jackpots, _names(jackpots, "jackpot", "a meter"), strict=True)
        ]
        at = kinds.index("define") if "define" in kinds else 0
        defines = _defines(old[at] if at else Stanza(header="[define]\n"), form.parts("defines"))
        if (defines.lead + defines.body).strip():
            tables.insert(0 if at == 1 else len(tables), defines)
        tables += _unshown(old)
        has_rows = [kind.partition(".")[0] in ("outcome", "part") for kind in kinds[1:]]
        were_last = has_rows and has_rows[0] and not has_rows[-1]
        new = [*new, *tables] if were_last else [*tables, *new]
        game = GAMES.get(form.text("game").strip().lower())
        own = game.wager_keys if game and "step" not in kinds else ()  # steps say what is dealt
        needed = {k.name: form.text(k.name) for k in own if k.required}
        texts = map(str, [old[0].filled(form, _top_keys(), **needed), *new])
        asides = [each.aside.strip() for each in old]
        asides[-1:-1] = [""] * (len(new) + 1 - len(old))  # the file's closing comments stay last
        return "\n\n".join(filter(None, chain(*zip_longest(texts, asides)))) + "\n"
    except (TOMLKitError, UnicodeError):
        raise InputError("the rows cannot be written. Edit the file text.", Place(ORIGIN)) from None


def _defines(stanza: Stanza, rows: Sequence[Ask]) -> Stanza:
    changes = dict.fromkeys(stanza.values(), ("", ""))
    for n, (row, name) in enumerate(zip(rows, _names(rows, "define", "defined"), strict=True)):
        changes[row.text("from") or f"new {n}"] = name, row.text("when")
    return stanza.edited(changes)
