"""The names that a game lends to the condition language."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple, Protocol

from houseedge.errors import Place
from houseedge.wager.logic import FALSE, TRUE, Node

TEST, NUMBER, LIST, TEXT = "true-or-false test", "number", "list", "text"


class Gloss(NamedTuple):
    """A name in plain words. In its English, "{}" is a part's owner or a function's argument."""

    meaning: str = ""  # offered beside the name as one types
    english: str = ""  # the name within a sentence; for a test, that it holds
    opposite: str = ""  # for a test, that it does not hold


_UNSAID = Gloss()


class HandOfCards(Protocol):
    """A list whose length can depend on the deal."""

    def at(self, position: int) -> Term:
        """The card at this position, counted from the end if it is negative."""

    def joined(self, other: Term) -> Term:
        """This hand followed by another, or by one card."""

    def cards(self) -> tuple[Term, ...]:
        """Its items, for a loop variable that no other may be confused with."""


class Raises(NamedTuple):
    """What the bettor's choices add to the first unit of the stake."""

    added: Node  # so many times `unit`
    unit: Fraction
    most: Fraction  # an upper bound on what any play adds
    is_solved: bool  # some choice is left to the best play, so the chances depend on the pays
    idle: tuple[tuple[Node, Place], ...]  # choices that change neither the stake nor a later step
    last_ends: tuple[tuple[Node, Place], ...]  # the last choice, if its step has `ends`


@dataclass(frozen=True, slots=True)
class Term:
    """What an expression stands for: a test, a number, a list, or a game's own kind of thing."""

    kind: str
    node: Node = FALSE
    present: Node = TRUE  # false for a card that was not drawn, and for what is made from it
    fields: Mapping[str, Term] = field(default_factory=dict)
    items: tuple[Term, ...] = ()
    identity: tuple[str, ...] = ()  # the fields that make two of these equal
    spelling: str = ""  # how a constant was written
    mistakes: Mapping[str, str] = field(default_factory=dict)  # spelling -> why not to compare
    gloss: Gloss = _UNSAID
    hand: HandOfCards | None = None
    says: Callable[[int], str] | None = None  # for a number that only stands for something


@dataclass(frozen=True, slots=True)
class Function:
    """A game's function of one argument, which it asks wherever `asked` holds."""

    build: Callable[[Term], Term]
    takes: tuple[str, ...]
    asked: Node = TRUE
    gloss: Gloss = _UNSAID


def number_name(node: Node, meaning: str, english: str = "") -> Term:
    """A name for a number. Its English is its meaning, unless it has its own."""
    return Term(NUMBER, node, gloss=Gloss(meaning, english or meaning))


def truth_name(node: Node, meaning: str, english: str, opposite: str) -> Term:
    """A name for a test, with what to say when it holds and when it does not."""
    return Term(TEST, node, gloss=Gloss(meaning, english, opposite))


# The words that every game has. A function's key ends in its bracket.
_LANGUAGE = {
    "and": Gloss("both must hold", "and"),
    "or": Gloss("either will do", "or"),
    "not": Gloss("the opposite", "it is not so that {}"),
    "true": Gloss("always holds", "always", "never"),
    "false": Gloss("never holds", "never", "always"),
    "abs(": Gloss("a number without its sign", "the size of {}"),
    "len(": Gloss("how many items a list has", "the number of {}"),
    "count(": Gloss("how many pass a test", "the number that hold among {}"),
    "any(": Gloss("at least one passes a test", "at least one holds among {}"),
    "all(": Gloss("every one passes a test", "all hold among {}"),
    "sum(": Gloss("the sum", "the sum of {}"),
    "min(": Gloss("the lowest", "the lowest of {}"),
    "max(": Gloss("the highest", "the highest of {}"),
    "distinct(": Gloss("how many different values", "the number of different values among {}"),
}


@dataclass(frozen=True, slots=True)
class Vocabulary:
    """The names of one game, each with what it stands for and how it is said."""

    game: str
    names: Mapping[str, Term]  # in lower case, as are the other keys
    words: Mapping[str, Term] = field(default_factory=dict)  # names that may also be quoted
    functions: Mapping[str, Function] = field(default_factory=dict)
    hints: Mapping[str, str] = field(default_factory=dict)  # a likely wrong name -> the fix
    later: frozenset[str] = frozenset()  # words that came later, so that a file's own names win
    early: Mapping[str, str] = field(default_factory=dict)  # a name with no value yet -> the cause
    raises: Raises | None = None  # if the bettor has a choice
    doubts: tuple[str, ...] = ()  # warnings about the part of the file that gave these names

    def glossary(self) -> dict[str, Gloss]:
        """Each name ("tie"), part (".wins") and function ("times("), with the language's own."""
        terms = {**self.names, **self.words}
        owners = [each for term in terms.values() for each in (term, *term.items)]
        return {
            **{name: term.gloss for name, term in terms.items()},
            **{f".{name}": part.gloss for each in owners for name, part in each.fields.items()},
            **{f"{name}(": function.gloss for name, function in self.functions.items()},
            **_LANGUAGE,
        }
