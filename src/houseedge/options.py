"""An option, declared once for the terminal, Python and the page; and a request made of them.

A request is a frozen dataclass whose fields are each an `option` or a `group`.
"""

import os
import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from houseedge.amounts import parse_whole
from houseedge.errors import InputError, Place, quote, suggest

Reader = Callable[[Any, Place], object]  # from a value as typed, or as Python has it
Values = Mapping[str, Any]  # by option, as given; None is not given
Request = TypeVar("Request")


class Upload(NamedTuple):
    """A file's content. Nothing below the front ends ever sees a path."""

    content: bytes | str
    origin: str


class Option(NamedTuple):
    """What to ask for, and how to read the answer."""

    name: str  # as Python spells it
    read: Reader
    default: object = None  # as it would be typed
    help: str = ""
    label: str = ""  # on the page, which does not offer an option without one
    metavar: str = "N"
    blank: str = ""  # the word for leaving it out, such as "none"; typing it does the same
    example: str = ""
    choices: Mapping[str, str] = {}  # values to offer, with their labels
    repeats: bool = False  # the terminal gathers its values in a list
    required: bool = False
    positional: bool = False
    file: str = ""  # the kind of file that a path here names; the reader gets an `Upload`
    or_file: str = ""  # the kind of file that the text may name instead
    with_key: str = ""  # it applies only to a wager whose file has this key
    hidden: bool = False  # it is still taken, but help does not list it
    accepts: str = ""  # the Python type of one value, where `api.functions` cannot tell it

    @property
    def place(self) -> Place:
        """The place that an error in its value names."""
        return Place.option(self.name)

    def is_given(self, values: Values) -> bool:
        """Whether the values hold anything for this option."""
        typed = values.get(self.name)
        is_blank = self.blank and isinstance(typed, str) and typed.strip().lower() == self.blank
        return typed is not None and not is_blank

    def is_set(self, values: Values) -> bool:
        """Whether it is given, and is not merely a switch that is off."""
        return self.is_given(values) and values[self.name] is not False

    def value(self, values: Values) -> Any:
        """Its value, read and checked; or its default."""
        if self.is_given(values):
            return self.read(values[self.name], self.place)
        if self.required:
            raise InputError(f"this is missing. {self.help}", self.place)
        return None if self.default is None else self.read(self.default, self.place)


class Group(NamedTuple):
    """Options that are read together into one value, such as a wager at its table."""

    options: Callable[[], Iterable[Option]]
    value: Callable[[Values], Any]


def option(default: object, read: Reader, help: str, name: str = "", **details: Any) -> Any:
    """A field of a request. The option takes the field's name, unless it is given another."""
    return field(metadata={"source": Option(name, read, default, help, **details)})


def group(source: Group | Option) -> Any:
    """A field of a request, from options that are declared elsewhere."""
    return field(metadata={"source": source})


def _sources(request: Any) -> dict[str, Option | Group]:
    sources = {each.name: each.metadata["source"] for each in fields(request)}
    return {
        name: source._replace(name=source.name or name) if isinstance(source, Option) else source
        for name, source in sources.items()
    }


def options_of(request: type) -> list[Option]:
    """Every option of a request, in order."""
    return [
        each
        for source in _sources(request).values()
        for each in ([source] if isinstance(source, Option) else source.options())
    ]


def read_request(request: Callable[..., Request], values: Values) -> Request:
    """The request that these values make. Values for other options are passed over."""
    return request(**{name: source.value(values) for name, source in _sources(request).items()})


@dataclass(frozen=True)
class Whole:
    """Reads a whole number within these limits."""

    least: int
    most: int

    def __call__(self, typed: object, place: Place) -> int:
        return parse_whole(typed, place, self.least, self.most)


@dataclass(frozen=True)
class OneOf:
    """Reads one of these words, in any case. `kind` is what it should be, such as "an order"."""

    choices: Collection[str]
    kind: str

    def __call__(self, typed: object, place: Place) -> str:
        word = re.sub("[ _]", "-", text(typed, place).strip().lower())
        if word not in self.choices:
            hint = suggest(word, self.choices)
            raise InputError(f"{quote(typed)} is not {self.kind}. {hint}", place)
        return word


whole, one_of = Whole, OneOf  # as a declaration spells them, beside the other readers


def switch(typed: object, place: Place) -> bool:
    """Reads an option that is on or off."""
    if not isinstance(typed, bool):
        raise InputError(f"{quote(typed)} is neither True nor False.", place)
    return typed


def text(typed: object, place: Place) -> str:
    """Reads a piece of text."""
    if not isinstance(typed, str):
        raise InputError(f"give this as text, not as {type(typed).__name__}.", place)
    return typed


def texts(typed: object, place: Place) -> tuple[str, ...]:
    """Reads one piece of text or several, and drops any that is repeated."""
    return tuple(dict.fromkeys(text(each, place) for each in listed(typed)))


def file_name(typed: object, place: Place) -> Path:
    """Reads the name of a file to write."""
    if not isinstance(typed, str | os.PathLike):
        raise InputError(f"give this as text or a path, not as {type(typed).__name__}.", place)
    name = os.fsdecode(typed)
    try:
        os.stat(name)
    except ValueError:  # a null byte, or a character that the system cannot encode
        raise InputError(f"no file can have the name {quote(name)}.", place) from None
    except OSError:
        pass  # a file to be written need not exist, and saving it reports any other fault
    return Path(name)


def upload(typed: object, place: Place) -> Upload:
    """Reads a file."""
    if not isinstance(typed, Upload):
        raise InputError(f"give this as text or a path, not as {type(typed).__name__}.", place)
    return typed


def listed(typed: object) -> Sequence[Any]:
    """The values of an option that repeats, whether one was given or several."""
    if isinstance(typed, Iterable) and not isinstance(typed, str | bytes | Mapping | Upload):
        return list(typed)
    return [typed]


def words(typed: object) -> Sequence[object]:
    """The items of a list, or of text that spaces, commas or semicolons divide."""
    return re.findall(r"[^\s,;]+", typed) if isinstance(typed, str) else listed(typed)


SEED = Option("seed", whole(0, 10**15 - 1), 1, "Picks the shuffles or the rolls.")
