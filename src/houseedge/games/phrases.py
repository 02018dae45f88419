"""The capability to build a condition from menus: a subject, a verb and a choice."""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from houseedge.cards.card import SUITS
from houseedge.games.tally import Keys

Verbs = dict[str, dict[str, str]]  # verb -> choice -> the condition that they spell
Menus = dict[str, dict[str, Verbs]]  # by group, and then by subject

# Each rank as a menu says it, and as a condition spells it.
RANKS = {"an ace": "A", **{f"{'an' if n == 8 else 'a'} {n}": str(n) for n in range(2, 11)}}
RANKS |= {"a jack": "J", "a queen": "Q", "a king": "K"}

_COMPARISONS = {"is": "==", "is not": "!=", "is at least": ">=", "is at most": "<="}


class Phrases(NamedTuple):
    """What a newcomer is offered in place of the language."""

    menus: Callable[[Keys], Menus] = lambda keys: {}  # for a wager with these keys
    examples: Mapping[str, str] = {}  # a condition for each option that takes one
    starter: str = ""  # the file of a new wager, after its name and its game
    in_steps: str = ""  # the same for a wager that is dealt in steps, if the game has those
    steps_replace: str = ""  # the key that such a wager leaves out


def number_verbs(code: str, values: Iterable[int]) -> Verbs:
    """Each way to compare a number with one of these values."""
    numbers = list(values)
    return {
        verb: {str(n): f"{code} {sign} {n}" for n in numbers} for verb, sign in _COMPARISONS.items()
    }


def truth_verbs(choices: Mapping[str, str], yes: str = "is", no: str = "is not") -> Verbs:
    """Each of these tests, and its opposite."""
    return {yes: dict(choices), no: {label: f"not {code}" for label, code in choices.items()}}


def card_verbs(card: str) -> Verbs:
    """The tests of one card that the condition builder offers."""
    return truth_verbs(
        {name: f"{card}.rank == {rank}" for name, rank in RANKS.items()}
        | {"a ten or picture": f"{card}.value == 0"}
        | {color: f"{card}.color == {color}" for color in ("red", "black")}
        | {f"a {suit[:-1]}": f"{card}.suit == {suit}" for suit in SUITS}
    )


def card_counts(most: int) -> dict[str, Verbs]:
    """How many of each rank and colour are among `cards`, of which there are at `most` so many."""
    tests = {f"{name.split()[1]}s": f"c.rank == {rank}" for name, rank in RANKS.items()}
    tests |= {f"{color} cards": f"c.color == {color}" for color in ("red", "black")}
    return {
        f"The number of {name}": number_verbs(f"count({test} for c in cards)", range(most + 1))
        for name, test in tests.items()
    }
