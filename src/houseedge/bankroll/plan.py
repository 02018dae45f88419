"""The terms of a session: how the player means to play, and any rebate on a loss."""

from dataclasses import dataclass
from fractions import Fraction
from math import floor

from houseedge.amounts import parse_amount, parse_number, plain
from houseedge.approximate import Figure, scaled
from houseedge.bankroll.walks.distribution import Distribution
from houseedge.errors import InputError, Place, quote
from houseedge.figures import amount
from houseedge.options import Group, Option, Values
from houseedge.wager.pays import unsigned

MAX_BETS = 10**9


@dataclass(frozen=True, slots=True)
class Plan:
    """The money, the bet, and when to stop."""

    bankroll: Fraction | None  # None is a bankroll that never runs out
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


@dataclass(frozen=True, slots=True)
class Rebate:
    """The house gives back a share of the whole final loss, if that is at least `least_loss`."""

    share: Fraction
    least_loss: Fraction = Fraction()

    def __str__(self) -> str:
        least = f" on a loss of {amount(self.least_loss)} or more" if self.least_loss else ""
        return f"a rebate of {amount(100 * self.share)}%{least}"

    def highest(self, unit: Fraction) -> int:
        """The highest position that earns the rebate, if a step is worth `unit` in money."""
        return min(-1, floor(-self.least_loss / unit))

    def expected(self, ending: Distribution, unit: Fraction, lowest: int) -> Figure:
        """The mean amount given back, where no session can end below `lowest`."""
        if lowest > self.highest(unit):
            return Fraction()
        return scaled(ending.mean(self.highest(unit) + 1, -lowest), -self.share * unit)


def _share(typed: object, place: Place) -> Fraction:
    """Read 10%, 0.1 or 1/10. A bare 1 may mean 1%, so it is refused."""
    share = parse_amount(typed, place)
    if not 0 <= share <= 1 or (share == 1 and not plain(typed, place).endswith("%")):
        cause = f"{quote(typed)} is not a share of a loss."
        raise InputError(f"{cause} Give 0% to 100%, with the percent sign.", place)
    return share


def _loss(typed: object, place: Place) -> Fraction:
    return abs(parse_number(unsigned(typed, place), place))  # -500 can only mean a loss of 500


_SHARE = Option(
    "rebate",
    _share,
    help="The share of a final loss that is given back.",
    label="Rebate on a loss",
    metavar="SHARE",
    blank="none",
    example="10%",
)
_FROM = Option(
    "rebate_from",
    _loss,
    help="The least loss that earns the rebate.",
    label="Rebate from a loss of",
    metavar="LOSS",
    blank="any",
)


def _rebate(values: Values) -> Rebate | None:
    if _SHARE.is_given(values):
        return Rebate(_SHARE.value(values), _FROM.value(values) or Fraction())
    if _FROM.is_given(values):
        raise InputError("there is no rebate to earn.", _FROM.place, "Add $rebate.")
    return None


REBATE = Group(lambda: [_SHARE, _FROM], _rebate)
