"""The options that `session` has for strategies alone."""

from typing import NamedTuple

from houseedge.bankroll.plan import MAX_BETS
from houseedge.errors import InputError
from houseedge.options import SEED, Group, Option, Values, switch, whole


class Length(NamedTuple):
    """So many rolls, shooters or hands."""

    option: str
    number: int


class Simulation(NamedTuple):
    """How many sessions to play at random, and from what seed."""

    sessions: int
    seed: int


_LENGTHS = tuple(
    Option(
        f"{word}s",
        whole(1, MAX_BETS),
        help=f"A strategy: stop after this many {word}s.",
        label=f"Most {word}s",
        blank="no limit",
    )
    for word in ("roll", "shooter", "hand")
)
_SIMULATE = Option(
    "simulate", switch, False, "A strategy: estimate it by simulation.", "Simulate it"
)
_SESSIONS = Option(
    "sessions", whole(1000, 10**10), 100_000, "How many to simulate.", "Sessions to simulate"
)


def _length(values: Values) -> Length | None:
    given = [each for each in _LENGTHS if each.is_given(values)]
    if len(given) > 1:
        raise InputError("", given[0].place, f"Give this or ${given[1].name}, not both.")
    return Length(given[0].name, given[0].value(values)) if given else None


def _simulation(values: Values) -> Simulation | None:
    if _SIMULATE.value(values):
        return Simulation(_SESSIONS.value(values), SEED.value(values))
    for option in (each for each in (_SESSIONS, SEED) if each.is_given(values)):
        raise InputError("this is for a simulation.", option.place, "Add $simulate.")
    return None


LENGTH = Group(lambda: _LENGTHS, _length)
SIMULATION = Group(lambda: [_SIMULATE, _SESSIONS, SEED], _simulation)
