"""Names, paths and dicts to the content of files. The page never comes through here."""

import os
from collections.abc import Iterable, Mapping
from fractions import Fraction
from numbers import Integral
from typing import Any, TypeGuard, cast

from houseedge import catalogue
from houseedge.amounts import too_long
from houseedge.errors import InputError, Place
from houseedge.files.text import read_bytes
from houseedge.options import Option, Upload, Values, listed

_MAX_DEPTH = 10
_LARGEST = 10**600  # far past any number that is read, and short enough for Python to print


class _OnDisk(Upload):
    """A file that may name others, as a strategy names its wagers."""

    def beside(self, name: str) -> Upload | None:
        """The file at this path from its folder, if there is one."""
        path = os.path.join(os.path.dirname(self.origin), name)
        return Upload(read_bytes(path, "wager"), path) if os.path.isfile(path) else None


def with_files(options: Iterable[Option], values: Values) -> Values:
    """The values, with each file that they name read."""
    values = {name: _ordinary(each, Place.option(name)) for name, each in values.items()}
    read = dict(values)
    for option in options:
        if option.file == "action" and option.is_given(values):
            read[option.name] = _action(option._replace(file="wager"), values[option.name])
        elif option.file and option.is_given(values):
            typed = values[option.name]
            read[option.name] = _files(option, typed) if option.repeats else _file(option, typed)
        elif option.or_file and _is_path(typed := values.get(option.name)):
            read[option.name] = Upload(read_bytes(typed, option.or_file), os.fsdecode(typed))
    return read


def _is_path(typed: object) -> TypeGuard[str | os.PathLike[str]]:
    if not isinstance(typed, str):
        return isinstance(typed, os.PathLike)
    return os.path.isfile(typed) or typed.lower().endswith(
        (".csv", ".tsv", ".txt", ".xlsx", ".ods")
    )


def _ordinary(value: Any, place: Place, depth: int = 0) -> Any:
    """A value from Python, with nothing in it that cannot be looped over or printed."""
    if depth > _MAX_DEPTH:
        raise InputError("this is nested more deeply than any file. Check it.", place)
    if isinstance(value, Iterable) and getattr(value, "ndim", None) == 0:
        value = cast(Any, value)[()]  # a NumPy array of one number claims to be iterable
    if isinstance(value, int | Fraction) and max(map(abs, value.as_integer_ratio())) > _LARGEST:
        raise too_long(place)
    if isinstance(value, Mapping):
        pairs = value.items()
        return {_ordinary(k, place, depth + 1): _ordinary(x, place, depth + 1) for k, x in pairs}
    if type(value) in (list, tuple, set):
        return type(value)(_ordinary(each, place, depth + 1) for each in value)
    return value


def _files(option: Option, typed: object) -> list[object]:
    files = [_file(option, each) for each in listed(typed)]
    paths = [os.path.realpath(each.origin) for each in files if isinstance(each, Upload)]
    if not option.positional and len(set(paths)) < len(paths):
        raise InputError(f"one {option.file} is named twice. Give each once.", option.place)
    return files


def _action(option: Option, typed: object) -> list[object]:
    """A table's action: files, and pairs of a wager's file and its amount, as in "mine.toml=25"."""
    if isinstance(typed, Mapping) and not typed.keys() & {"game", "bet", "outcome"}:
        typed = list(typed.items())
    items: list[object] = []
    for each in listed(typed):
        if isinstance(each, str) and "=" in each and "\n" not in each and not os.path.exists(each):
            each = [part.strip() for part in each.rsplit("=", 1)]
        is_pair = isinstance(each, list | tuple) and len(each) == 2
        items.append((_file(option, each[0]), each[1]) if is_pair else _file(option, each))
    return items


def _file(option: Option, typed: object) -> object:
    """What is neither a path nor a file's text is left for the option to read."""
    if isinstance(typed, Mapping) and option.file != "shoe":
        import tomlkit

        return _OnDisk(tomlkit.dumps(_as_toml(typed)), option.name)
    if not isinstance(typed, str | os.PathLike):
        return typed
    name = os.fsdecode(typed)
    word, exists = name.strip().lower(), os.path.exists(name)
    if "\n" in name:
        return _OnDisk(name, option.name)
    # A plain word that is no file stays a name, so that a misspelt one gets a suggestion.
    if option.choices and (word in option.choices or (name.isalnum() and not exists)):
        return name
    if option.file in ("wager", "strategy"):
        if word in catalogue.ids() + catalogue.strategy_ids() and (typed == word or not exists):
            return Upload(catalogue.text(word), word)
        if not exists:
            fix = catalogue.hint(name, option.file == "strategy")
            fix = "Check the path." if name.endswith(".toml") else fix
            cause = f"there is no such {option.file} file or catalogue id."
            raise InputError(f"{cause} {fix}", Place(name))
    return _OnDisk(read_bytes(name, option.file), name)


def _as_toml(value: object) -> Any:
    """The value in the types that TOML has. A fraction becomes text, which is read back exactly."""
    if isinstance(value, Mapping):
        pairs = ((str(key), each) for key, each in value.items() if each is not None)
        return {key: _as_toml(each) for key, each in pairs}
    if isinstance(value, list | tuple | set | range):
        return [_as_toml(each) for each in value]
    if isinstance(value, bool | float):
        return value
    return int(value) if isinstance(value, Integral) else str(value)
