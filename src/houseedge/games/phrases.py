"""The capability to build a condition from menus: a subject, a verb and a choice."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

Verbs = dict[str, dict[str, str]]  # verb -> choice -> the condition that they spell

_COMPARISONS = {"is": "==", "is not": "!=", "is at least": ">=", "is at most": "<="}


class Phrases(NamedTuple):
    """What a newcomer is offered in place of the language."""

    menus: Mapping[str, Mapping[str, Verbs]]  # by group, and then by subject
    examples: Mapping[str, str] = {}  # a condition for each option that takes one
    starter: str = ""  # the outcomes that a new wager starts with, as file text


def number_verbs(code: str, values: Iterable[int]) -> Verbs:
    """Each way to compare a number with one of these values."""
    numbers = list(values)
    return {
        verb: {str(n): f"{code} {sign} {n}" for n in numbers} for verb, sign in _COMPARISONS.items()
    }


def truth_verbs(choices: Mapping[str, str], yes: str = "is", no: str = "is not") -> Verbs:
    """Each of these tests, and its opposite."""
    return {yes: dict(choices), no: {label: f"not {code}" for label, code in choices.items()}}
