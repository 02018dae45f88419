"""The request for a table's win and risk, and its run."""

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from houseedge.amounts import parse_amount, parse_number, parse_positive, plain
from houseedge.bankroll.plan import MAX_BETS
from houseedge.display.view import View
from houseedge.errors import InputError, LimitError, Place, quote
from houseedge.figures import amount
from houseedge.options import SEED, Group, Option, Values, group, option, text, whole
from houseedge.progress import Progress
from houseedge.strategies.house.action import TABLE_ACTION
from houseedge.strategies.house.figures import TableFigures, TableQuestion, table_figures
from houseedge.strategies.house.limits import Reserve
from houseedge.strategies.layout import Setup
from houseedge.studies.study import Study
from houseedge.studies.table.result import TableResult
from houseedge.studies.table.view import table_view
from houseedge.wager.pays import parse_money, unsigned


def _share(typed: object, place: Place) -> Fraction:
    """Reads 1%, 0.01 or 1/100. A bare 0.5 may mean half of one percent, so it is refused."""
    share, is_percent = parse_amount(typed, place), plain(typed, place).endswith("%")
    if not 0 <= share < Fraction(1, 2) or (share > Fraction(1, 4) and not is_percent):
        cause = f"{quote(typed)} will not do. Give a share under 50%, with the percent sign."
        raise InputError(cause, place)
    return share


_HANDS, _ROLLS = (
    Option(
        f"{word}s",
        whole(1, MAX_BETS),
        help=f"The period, in {word}s.",
        label=f"{word.capitalize()}s",
    )
    for word in ("hand", "roll")
)
_HOURS = Option("hours", parse_positive, None, "The period, in hours of play.", "Hours", "H")
_PACE = Option("pace", parse_positive, None, "Hands or rolls in an hour.", "Rounds an hour")
_RESERVE = Option(
    "reserve",
    parse_money,
    help="The loss that the house can bear at the period's end. It gives the limit on the stakes.",
    label="Reserve",
    metavar="AMOUNT",
    blank="none",
)
_RISK = Option(
    "risk",
    _share,
    help="How often the loss may pass the reserve.",
    label="Risk of passing the reserve",
    metavar="SHARE",
    example="1%",
)
_LIMIT = Option(
    "limit",
    text,
    help="With a reserve, vary this wager alone: its id, file or name.",
    label="Find the limit of this wager",
    metavar="WAGER",
)


class Period(NamedTuple):
    """A number of rounds, with the option that gave it."""

    rounds: int
    given_by: Option


def _period(values: Values) -> Period:
    given = [each for each in (_HANDS, _ROLLS, _HOURS) if each.is_given(values)]
    if len(given) > 1:
        raise InputError("", given[0].place, f"Give this or ${given[1].name}, not both.")
    if _PACE.is_given(values) != (_HOURS in given):
        lacking, place = ("pace", _HOURS.place) if _HOURS in given else ("hours", _PACE.place)
        raise InputError("hours and a pace set the period together.", place, f"Add ${lacking}.")
    if not given:
        raise InputError("the period is missing.", fix="Give $hands, $rolls, or $hours and $pace.")
    if given[0] is not _HOURS:
        return Period(given[0].value(values), given[0])
    rounds = _HOURS.value(values) * _PACE.value(values)
    if not 1 <= rounds <= MAX_BETS:
        cause = f"this comes to {amount(rounds)} rounds, and a period has 1 to {MAX_BETS:,}."
        raise (LimitError if rounds > 1 else InputError)(cause, _HOURS.place)
    return Period(int(rounds), _HOURS)


def _reserve(values: Values) -> Reserve | None:
    given = [each for each in (_RESERVE, _RISK, _LIMIT) if each.is_given(values)]
    if not given:
        return None
    for each in (each for each in (_RESERVE, _RISK) if each not in given):
        raise InputError(
            "a limit needs a reserve and a risk.", given[0].place, f"Add ${each.name}."
        )
    if (risk := _RISK.value(values)) < Fraction(1, 10**6):
        raise LimitError("this is too small to work out. Give 0.0001% or more.", _RISK.place)
    return Reserve(_RESERVE.value(values), risk, _LIMIT.value(values))


@dataclass(frozen=True)
class TableRequest:
    """The bets at a table, a period, and what the house wants to know of it."""

    setup: Setup = group(TABLE_ACTION)
    period: Period = group(Group(lambda: [_HANDS, _ROLLS, _HOURS, _PACE], _period))
    win: Fraction | None = option(
        None,
        lambda typed, place: parse_number(unsigned(typed, place), place),
        "What the house really won, or lost if negative: how rare is so little?",
        label="The actual win",
        metavar="AMOUNT",
        blank="none",
    )
    drop: Fraction | None = option(
        None, parse_money, "The money bought in, for the hold.", label="Drop", metavar="AMOUNT"
    )
    rolling: Fraction | None = option(
        None,
        _share,
        "Commission on each losing stake, as with non-negotiable chips.",
        label="Rolling commission",
        metavar="SHARE",
        blank="none",
        example="1.1%",
    )
    reserve: Reserve | None = group(Group(lambda: [_RESERVE, _RISK, _LIMIT], _reserve))
    periods: int | None = option(
        None,
        whole(1000, 10**7),
        "How many periods to simulate, if the table is too large to work out.",
        label="Periods to simulate",
    )
    seed: int = group(SEED)

    def __post_init__(self) -> None:
        game, given_by = self.setup.strategy.game, self.period.given_by
        own = f"{game.round}s"
        if own in (_HANDS.name, _ROLLS.name) and given_by.name not in (own, _HOURS.name):
            cause = f"{game.name} has no {given_by.name}."
            raise InputError(cause, given_by.place, f"Give a number of ${own}.")

    @property
    def question(self) -> TableQuestion:
        """All that the figures depend on."""
        rounds, rolling = self.period.rounds, self.rolling or Fraction()
        return TableQuestion(
            self.setup, rounds, rolling, self.win, self.reserve, self.periods, self.seed
        )


def run(request: TableRequest, progress: Progress) -> TableFigures:
    """The house's figures for the period."""
    return table_figures(request.question, progress)


def view(request: TableRequest, found: TableFigures) -> View:
    """The figures, as a memo would give them."""
    return table_view(request.question, request.drop, found)


STUDY = Study(TableRequest, run, view, TableResult, has_charts=True)
