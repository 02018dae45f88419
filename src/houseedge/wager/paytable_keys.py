"""Reading `pays = { A = 40, B = "41 for 1", C = "skip" }`: several pay tables in one file."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import TypeVar

from houseedge.errors import InputError, LimitError, Place, quote
from houseedge.figures import series
from houseedge.files.toml import Section
from houseedge.wager.model import Outcome
from houseedge.wager.pays import Pay, parse_prize

ALL = "all"
MAX_PAYTABLES = 50
MAX_NAME = 40

Term = tuple[Section, str]  # a table of the file, and a key that may differ by pay table
_Value = TypeVar("_Value")


def read_paytables(outcomes: Sequence[Section], terms: Iterable[Term] = ()) -> tuple[str, ...]:
    """The pay tables' names, in the order of the first pay, or else term, that names them."""
    for table, key in (*((outcome, "pays") for outcome in outcomes), *terms):
        if isinstance(table.values.get(key), dict):
            return tuple(_by_name(table, key))
    return ()


def read_pays(table: Section, paytables: Sequence[str]) -> tuple[Pay | None, ...]:
    """An outcome's pay in each pay table, or in the only one; None where it is skipped."""
    pays = by_paytable(table, "pays", paytables, parse_prize)
    if not any(pays):
        cause = "every pay table skips this outcome. Give it a pay, or remove it."
        raise InputError(cause, table.place("pays"))
    return pays


def by_paytable(
    table: Section, key: str, paytables: Sequence[str], read: Callable[[object, Place], _Value]
) -> tuple[_Value | None, ...]:
    """A key's value in each pay table, or in the only one; None where it is skipped or absent."""

    def value(typed: object, place: Place) -> _Value | None:
        is_skipped = isinstance(typed, str) and typed.strip().lower() == "skip"
        return None if is_skipped else read(typed, place)

    typed, place = table.values.get(key, "skip"), table.place(key)
    if not isinstance(typed, dict):
        return (value(typed, place),) * (len(paytables) or 1)
    written = _by_name(table, key)
    own = {name.lower(): each for name, each in written.items()}
    if own.keys() != {name.lower() for name in paytables}:
        first, absent = "the wager has", f"has no {key}"
        if key == "pays":
            first, absent = (
                "the first outcome with several pays names",
                "does not offer the outcome",
            )
        raise InputError(
            f"this names {_listed(list(written))}, but {first} {_listed(paytables)}. Name the "
            f'same ones in each, with "skip" where a table {absent}.',
            place,
        )
    return tuple(
        value(own[name.lower()], replace(place, key=(*place.key, name))) for name in paytables
    )


def check_paytables(outcomes: Sequence[Outcome], paytables: Sequence[str]) -> None:
    """Refuse a pay table that skips all of these, which are a wager's or one part's."""
    for column, name in enumerate(paytables):
        if not any(outcome.pays[column] for outcome in outcomes):
            cause = f"pay table {quote(name)} skips every outcome here. Give it a pay."
            raise InputError(cause, outcomes[0].place)


def paytable_name(typed: str, place: Place) -> str:
    """A name that a pay table may have."""
    name = " ".join(typed.split())
    if name.lower() in ("", ALL) or len(name) > MAX_NAME:
        cause = f"a pay table cannot be called {quote(name)}."
        raise InputError(f'{cause} Use 1 to {MAX_NAME} characters, other than "{ALL}".', place)
    return name


def _by_name(table: Section, key: str) -> dict[str, object]:
    typed, place = table.values[key], table.place(key)
    if not typed:
        raise InputError("this names no pay table. Write it like { A = 40, B = 35 }.", place)
    if len(typed) > MAX_PAYTABLES:
        cause = f"this passes the limit of {MAX_PAYTABLES} pay tables. Split the file."
        raise LimitError(cause, place)
    pays = {paytable_name(name, place): pay for name, pay in typed.items()}
    if len({name.lower() for name in pays}) < len(typed):
        raise InputError("a pay table is named twice here. Name each once.", place)
    return pays


def _listed(names: Sequence[str]) -> str:
    return f"pay table{'s' if len(names) > 1 else ''} {series(names)}"
