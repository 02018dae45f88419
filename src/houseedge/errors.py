"""What went wrong, where, and how to fix it."""

from __future__ import annotations

import unicodedata
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from string import Template

_EXCERPT = 100  # characters of a long line shown around the fault


@dataclass(frozen=True, slots=True)
class Place:
    """A spot in a user's input: an option, or a file's line and within it a key's value."""

    origin: str
    line: int | None = None
    text: str = ""  # the line as typed
    key: tuple[str | int, ...] = ()  # such as ("outcome", 0, "when")
    value: str = ""
    span: tuple[int, int] | None = None  # characters of the value
    is_option: bool = False

    @staticmethod
    def option(name: str, value: str = "") -> Place:
        """An option, by its name in Python. Each front end spells it in its own way."""
        return Place(name, value=value, is_option=True)

    def at(self, start: int, end: int) -> Place:
        """The place of just these characters of the value."""
        return replace(self, span=(start, end))

    def __str__(self) -> str:
        return self.origin if self.line is None else f"{self.origin}:{self.line}"

    def excerpt(self) -> list[str]:
        """The line at fault, with carets under the span."""
        if self.span is None:
            return [printable(shorten(self.text.strip(), _EXCERPT))] if self.text.strip() else []
        start, end = self.span
        text = self.text.strip()
        shift = text.find(self.value, text.find("=") + 1) if self.value else -1
        if shift < 0:
            shift = -(self.value.rfind("\n", 0, start) + 1)
            text = self.value[-shift:].partition("\n")[0]
        start, end = start + shift, end + shift
        skip = max(0, start - _EXCERPT // 2) if len(text) > _EXCERPT else 0
        text = text[skip : skip + _EXCERPT]
        before, marked = printable(text[: start - skip]), printable(text[start - skip : end - skip])
        return [printable(text), " " * _width(before) + "^" * max(1, _width(marked))]


class HouseEdgeError(Exception):
    """Anything that houseedge refuses. The message gives the place, the cause and the fix.

    `fix` is for advice that names options, as in "Add $force". It never holds a user's text.
    """

    def __init__(self, cause: str, place: Place | None = None, fix: str = "") -> None:
        super().__init__(cause, place, fix)
        self.cause = cause
        self.place = place
        self.fix = fix

    def explanation(self, spell: Callable[[str], str]) -> str:
        """The cause and the fix, with each option as `spell` names it."""
        fix = Template(self.fix)
        spelt = fix.substitute({name: spell(name) for name in fix.get_identifiers()})
        return printable(f"{self.cause} {spelt}".strip())

    def message(self, spell: Callable[[str], str]) -> str:
        """The place and the explanation, and then the line at fault."""
        if self.place is None:
            return self.explanation(spell)
        where = spell(self.place.origin) if self.place.is_option else printable(str(self.place))
        return "\n    ".join([f"{where}: {self.explanation(spell)}", *self.place.excerpt()])

    def __str__(self) -> str:
        return self.message("`{}`".format)


class InputError(HouseEdgeError):
    """The input is wrong or ambiguous."""


class LimitError(HouseEdgeError):
    """The input makes sense, but passes a stated limit."""


class Notice(str):
    """A warning about a place. As text, it starts with that place."""

    cause: str
    place: Place

    def __new__(cls, cause: str, place: Place) -> Notice:
        notice = super().__new__(cls, f"{place}: {cause}")
        notice.cause, notice.place = cause, place
        return notice

    def __reduce__(self) -> tuple[type[Notice], tuple[str, Place]]:
        return Notice, (self.cause, self.place)


@contextmanager
def about(place: Place) -> Iterator[None]:
    """Give this place to any error that has no closer one."""
    try:
        yield
    except HouseEdgeError as error:
        raise type(error)(error.cause, error.place or place, error.fix) from None


def nearest(word: str, known: Iterable[str]) -> str | None:
    """The known word that was most likely meant."""
    import difflib

    by_lower = {name.lower(): name for name in known}
    matches = difflib.get_close_matches(word[:80].lower(), by_lower, n=1, cutoff=0.6)
    return by_lower[matches[0]] if matches else None


def suggest(word: str, known: Iterable[str]) -> str:
    """A sentence with the nearest known word or, failing that, all of them.

    >>> suggest("bankr", ["player", "banker"])
    'Did you mean "banker"?'
    """
    names = list(known)
    match = nearest(word, names)
    return f'Did you mean "{match}"?' if match else f"Choose from: {', '.join(names)}."


def quote(text: object) -> str:
    """A user's text in quotes, cut short if it would swamp the message."""
    try:
        return f'"{shorten(str(text), 60)}"'
    except ValueError:  # Python will not print a number of over 4,300 digits
        return "this value"


def shorten(text: str, length: int) -> str:
    """Cut short with dots, if it is longer than this."""
    return text if len(text) <= length else text[: length - 3] + "..."


def printable(text: str) -> str:
    r"""Text that cannot move a terminal's cursor or turn a line around.

    >>> printable("a\x1b[2J\nb")
    'a\\x1b[2J b'
    """
    if text.isprintable():
        return text
    return "".join(_visible(character) for character in text)


def _visible(character: str) -> str:
    if character.isspace():
        return " "
    turns_text = "\u202a" <= character <= "\u202e" or "\u2066" <= character <= "\u2069"
    if turns_text or character in "\ufffe\uffff" or unicodedata.category(character) in ("Cc", "Cs"):
        return character.encode("unicode_escape").decode()
    return character


def _width(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(character) in "WF" else 1 for character in text)
