"""What a session of a strategy is asked, and what each way of working it out gives back."""

from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from houseedge.approximate import Figure
from houseedge.bankroll.walks.distribution import Ending
from houseedge.errors import InputError

# Why a session ends. A kernel knows each by its position, and 0 as going on.
REASONS = ("", "reach_goal", "stopped", "ruin", "out_of_bets")
OVER = REASONS.index("out_of_bets")


class Outing(NamedTuple):
    """The money, and when to stop. A stage is a round or, `by_shooter`, a shooter's turn."""

    bankroll: Fraction | None
    goal: Fraction | None
    stages: int | None
    by_shooter: bool


class Ends(NamedTuple):
    """How sessions end. A position of the `results` is so many `unit`s of money."""

    results: Ending
    unit: Fraction
    reasons: Mapping[str, Figure]
    rounds: Figure
    sessions: int = 0  # how many were simulated, if any were


def never_stops() -> InputError:
    """The refusal of a session that has some chance to go on for ever."""
    return InputError(
        "this session can go on for ever: it stops betting, or its bets cancel out.",
        fix="Give a number of $rolls or $hands, or check the strategy with a replay.",
    )
