"""How the player means to play."""

from dataclasses import dataclass
from fractions import Fraction

from houseedge.errors import InputError, Place
from houseedge.figures import amount

MAX_BETS = 10**9


@dataclass(frozen=True, slots=True)
class Plan:
    """The money, the bet, and when to stop."""

    bankroll: Fraction | None  # None never runs out
    bet: Fraction = Fraction(1)  # the flat bet; any fee and odds come on top
    goal: Fraction | None = None  # stop on holding this much or more
    bets: int | None = None  # stop after this many, pushes included

    def __post_init__(self) -> None:
        if self.goal is None and self.bets is None:
            raise InputError(
                "nothing says when to stop.",
                fix="Give $goal, $bets, or both.",
            )
        check_goal(self.bankroll, self.goal)
        if self.bankroll is not None and self.bet > self.bankroll:
            cause = f"a bet of {amount(self.bet)} is above the bankroll of {amount(self.bankroll)}."
            raise InputError(f"{cause} Bet less, or bring more.", Place.option("bet"))


def check_goal(bankroll: Fraction | None, goal: Fraction | None) -> None:
    """Refuse a goal that is not above a bankroll."""
    if goal is None:
        return
    if bankroll is None:
        cause = "a goal is the bankroll to stop at, so it needs one to start from."
        raise InputError(cause, Place.option("goal"), "Add $bankroll.")
    if goal <= bankroll:
        cause = f"a goal of {amount(goal)} is not above the bankroll of {amount(bankroll)}."
        fix = f"Give the total to stop at, such as {amount(bankroll + goal)}."
        raise InputError(f"{cause} {fix}", Place.option("goal"))
