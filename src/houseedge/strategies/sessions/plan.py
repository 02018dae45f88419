"""The plan for a session of a strategy, the options that set it, and the form of its results."""

from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from houseedge.approximate import Figure
from houseedge.bankroll.plan import MAX_BETS
from houseedge.bankroll.walks.distribution import Distribution
from houseedge.errors import InputError
from houseedge.options import SEED, Group, Option, Values, switch, whole

# Why a session ends. A kernel knows each reason by its index, and 0 means that play goes on.
REASONS = ("", "reach_goal", "stopped", "ruin", "out_of_bets")
OUT_OF_STAGES = REASONS.index("out_of_bets")


class SessionPlan(NamedTuple):
    """The money, and when to stop. A stage is a round or, if `by_shooter`, a shooter's turn."""

    bankroll: Fraction | None
    goal: Fraction | None
    stages: int | None
    by_shooter: bool


class SessionResults(NamedTuple):
    """How sessions end. The positions of the `results` are in multiples of `unit` money."""

    results: Distribution
    unit: Fraction
    reasons: Mapping[str, Figure]
    rounds: Figure
    sessions: int = 0  # how many were simulated, if any were


def never_stops() -> InputError:
    """The error for a session that has some chance of going on for ever."""
    return InputError(
        "this session can go on for ever: it stops betting, or its bets cancel out.",
        fix="Give a number of $rolls or $hands, or check the strategy with a replay.",
    )


class Length(NamedTuple):
    """A number of rolls, shooters or hands, with the name of the option that gave it."""

    option: str
    number: int


class Sampling(NamedTuple):
    """How many sessions to play at random, and from what seed."""

    sessions: int
    seed: int


_LENGTHS = tuple(
    Option(
        f"{word}s",
        whole(1, MAX_BETS),
        help=f"For a strategy, stop after this many {word}s.",
        label=f"Most {word}s",
        blank="no limit",
    )
    for word in ("roll", "shooter", "hand")
)
_SIMULATE = Option(
    "simulate", switch, False, "Estimate a strategy's session by simulation.", "Simulate it"
)
_SESSIONS = Option(
    "sessions",
    whole(1000, 10**10),
    100_000,
    "How many sessions to simulate.",
    "Sessions to simulate",
)


def _length(values: Values) -> Length | None:
    given = [each for each in _LENGTHS if each.is_given(values)]
    if len(given) > 1:
        raise InputError("", given[0].place, f"Give this or ${given[1].name}, not both.")
    return Length(given[0].name, given[0].value(values)) if given else None


def _simulation(values: Values) -> Sampling | None:
    if _SIMULATE.value(values):
        return Sampling(_SESSIONS.value(values), SEED.value(values))
    for option in (each for each in (_SESSIONS, SEED) if each.is_given(values)):
        raise InputError("this is for a simulation.", option.place, "Add $simulate.")
    return None


LENGTH = Group(lambda: _LENGTHS, _length)
SIMULATION = Group(lambda: [_SIMULATE, _SESSIONS, SEED], _simulation)
