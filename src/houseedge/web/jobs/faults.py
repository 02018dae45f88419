"""Errors and warnings, each with the field of the page that it is about."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from houseedge.commands.registry import load_study
from houseedge.errors import HouseEdgeError, Notice, Place, printable
from houseedge.options import Upload
from houseedge.web.jobs.ask import ORIGIN, Ask
from houseedge.web.jobs.fields import MENU_OF, ON_SCREEN, SIZE, spelt

_HEADER = re.compile(r"(?<!\w)\[\[?(outcome|part|part\.outcome|jackpot|define)\]\]?")
_FILE_SYNTAX = re.compile(rf"{_HEADER.pattern}|\w = |\b(this|that|a) line\b(?! bet)")
# Advice that names a command, with what to say on the page instead.
_COMMANDS = {
    r'Give it to "strategy".*': "Open it under Play, in Strategies.",
    r"give (its file|the wager) beside the log": f"open it and tick “{ON_SCREEN.label}”",
    r"\banalyze alone\b": "Outcomes alone",
}


def fault(error: HouseEdgeError, ask: Ask) -> dict[str, object]:
    """An error for the page: it calls options by their labels, and names the field at fault."""
    options = load_study(ask.command).options
    labels = {each.name: each.label for each in options if each.label}
    if "usual-bet" not in ask.values:
        labels["bet"] = SIZE
    explanation = error.explanation(lambda name: f"“{labels.get(name, name.replace('_', ' '))}”")
    place = error.place or Place(ORIGIN)
    if not place.is_option and f"{place.origin}_text" in ask.values:  # a box that holds a file
        found = _located(explanation, replace(place, origin=ORIGIN))
        return found | {"field": f"--{place.origin}_text"}
    for advice, on_the_page in _COMMANDS.items():
        explanation = re.sub(advice, on_the_page, explanation)
    found = _located(explanation, place)
    if place.origin == ORIGIN and not place.is_option:
        found["inRows"] = _for_rows(str(found["message"]))
    if "field" not in found:
        with suppress(HouseEdgeError):  # the request itself is at fault
            for name, value in ask.given(options).items():
                if isinstance(value, Upload) and value.origin == place.origin:
                    found["field"] = f"--{spelt(MENU_OF.get(name, name))}"
    return found


def _for_rows(message: str) -> str:
    """The message less any advice on the file's syntax, which a user of the rows never sees.

    >>> _for_rows('There are no outcomes. Add [[outcome]], with its "when" and "pays".')
    'There are no outcomes.'
    """
    cause, *advice = re.split(r"(?<=[.?]) (?=[A-Z])", message)
    kept = [cause, *(sentence for sentence in advice if not _FILE_SYNTAX.search(sentence))]
    return _HEADER.sub(r"\1", " ".join(kept))


def warnings(texts: Iterable[str]) -> list[dict[str, object]]:
    """Each warning once, with the field that the page should put it beside."""
    return [
        _located(each.cause, each.place)
        if isinstance(each, Notice)
        else _located(each, Place(ORIGIN))
        for each in dict.fromkeys(texts)
    ]


def _located(cause: str, place: Place) -> dict[str, object]:
    """A message with its `field`: a file's key, like "outcome/0/when", or an option's flag."""
    is_word = cause.partition(" ")[0].rstrip(",").isalpha()  # and not a name such as p1.value
    message = printable(cause[:1].upper() + cause[1:] if is_word else cause)
    if place.is_option:
        field = f"--{spelt(MENU_OF.get(place.origin, place.origin))}"
        return {"message": message, "field": field, "span": place.span}
    if place.origin == "strategy" and place.line:  # the one in the box, which has no file's name
        return {"message": f"Line {place.line} of the strategy: {message}"}
    if place.origin != ORIGIN:
        return {"message": printable(f"{place}: {cause}")}
    field = "/".join(map(str, place.key)).lower()
    return {"message": message, "field": field, "span": place.span, "line": place.line}
