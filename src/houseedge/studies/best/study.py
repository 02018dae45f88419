"""The request for the best play, and its run."""

from dataclasses import dataclass
from fractions import Fraction

from houseedge.analysis.bet import MONEY, Bet, one_bet
from houseedge.bankroll.best.quitting import BestQuit, best_quit
from houseedge.bankroll.best.sizing import BestSizes, best_sizes
from houseedge.bankroll.plan import REBATE, Plan, Rebate
from houseedge.display.view import View
from houseedge.errors import InputError, Place
from houseedge.options import group, option
from houseedge.progress import Progress
from houseedge.studies.best.view import GoalResult, RebateResult, goal_view, rebate_view
from houseedge.studies.study import BANKROLL, GOAL, Study
from houseedge.wager.pays import parse_money

_BET = MONEY._replace(
    default=1, help="For a goal, each bet is a multiple of this; for a rebate, each bet is this."
)


@dataclass(frozen=True)
class BestRequest:
    """A bet, the money for it, and the goal or the rebate to play for."""

    bet: Bet = group(one_bet(money=_BET))
    bankroll: Fraction | None = group(BANKROLL)
    goal: Fraction | None = group(GOAL._replace(help="The bankroll to reach."))
    max_bet: Fraction | None = option(
        None,
        parse_money,
        "The table's limit, for a goal.",
        label="Table limit",
        metavar="AMOUNT",
        blank="no limit",
    )
    rebate: Rebate | None = group(REBATE)

    def __post_init__(self) -> None:
        if not (self.goal or self.rebate):
            fix = "Give a $goal to reach, or a $rebate to make the most of."
            raise InputError("nothing says what would be best.", fix=fix)
        if self.rebate and (self.goal or self.max_bet):
            cause = "with a rebate, the best play makes flat bets and finds when to quit."
            place = Place.option("goal" if self.goal else "max_bet")
            raise InputError(f"{cause} Leave this out.", place)


def run(request: BestRequest, progress: Progress) -> BestSizes | BestQuit:
    """When to quit, for a rebate; how much to bet, for a goal."""
    bet, money = request.bet, request.bet.money or Fraction(1)
    if request.rebate:
        return best_quit(bet, money, request.bankroll, request.rebate, progress)
    return best_sizes(bet, Plan(request.bankroll, money, request.goal), request.max_bet, progress)


def view(_: BestRequest, found: BestSizes | BestQuit) -> View:
    """The view of either answer."""
    return rebate_view(found) if isinstance(found, BestQuit) else goal_view(found)


STUDY = Study(
    BestRequest, run, view, GoalResult, has_charts=True, result_with={"rebate": RebateResult}
)
