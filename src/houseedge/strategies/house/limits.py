"""The stakes that a reserve can bear: of all the bets together, or of one beside the others.

The reserve is passed no more often than the risk when the players' result at the percentile
1 - risk is within it. For all the bets, that percentile is in proportion to the stakes. For one bet
it falls while the bet offsets the others, and then rises. So the amounts that will do are one
range: a search for the lowest point finds one of them, and bisection finds the two ends.
"""

from collections.abc import Callable
from fractions import Fraction
from functools import cache
from pathlib import PurePath
from typing import NamedTuple

from houseedge.approximate import Estimate, Figure
from houseedge.display.precision import largest_error
from houseedge.errors import InputError, LimitError, Place, quote, suggest
from houseedge.figures import amount, money, percent
from houseedge.strategies.house.results import PeriodResults, Sampled
from houseedge.strategies.layout import Setup
from houseedge.strategies.long_run import ratio
from houseedge.strategies.model import Spot

_LIMIT, _RESERVE = Place.option("limit"), Place.option("reserve")
_LARGEST = 10**10  # an amount that is safe here is taken to have no limit
_LEAST_SEEN = 10  # the simulated periods that must be expected to pass the reserve


class Reserve(NamedTuple):
    """The loss at the end of the period may pass this `money` only with a chance of `risk`."""

    money: Fraction
    risk: Fraction
    wager: str | None  # the one to vary, as it was typed


class WagerLimit(NamedTuple):
    """The amounts of one bet that keep the risk. `high` is None if no amount is too much."""

    name: str
    low: Figure
    high: Figure | None


def varied_bet(setup: Setup, reserve: Reserve) -> int | None:
    """The bet that the reserve's wager names. Bets that a limit cannot scale are refused."""
    spots = setup.strategy.spots
    if setup.chip or setup.max_payout:
        cause = "a chip or a maximum payout does not grow with the stakes, so no limit follows."
        raise InputError(cause, _RESERVE, "Leave out $chip and $max_payout, or try other stakes.")
    if reserve.wager is None:
        for spot in filter(has_prize, spots):
            cause = f"the prizes of {spot.name} are money, and do not grow with the stakes."
            raise InputError(cause, _RESERVE, "Vary another wager alone, with $limit.")
        return None
    word = reserve.wager.strip().lower()
    named = [n for n, spot in enumerate(spots) if word == spot.name.lower()]
    origins = [spot.wager.origin.lower() for spot in spots]
    named = named or [n for n, x in enumerate(origins) if word in (x, *_short_names(x))]
    if len(named) != 1:
        known = [spots[n].name for n in named] or [spot.name for spot in spots]
        hint = f"Choose from: {', '.join(known)}." if named else suggest(word, known)
        cause = "is several of the table's bets" if named else "is not one of the table's bets"
        raise InputError(f"{quote(reserve.wager)} {cause}. {hint}", _LIMIT)
    spot = spots[named[0]]
    if has_prize(spot):
        cause = f"the prizes of {spot.name} are money, and do not grow with the stake."
        raise InputError(f"{cause} Vary another wager.", _LIMIT)
    if spot.amount.reads or setup.strategy.memory or not spot.amount({})[0]:
        cause = "this needs a bet of a fixed amount above 0, in a strategy with no [memory]."
        raise InputError(f"{cause} Leave it out, for a multiple of all the stakes.", _LIMIT)
    return named[0]


def _short_names(origin: str) -> tuple[str, str]:
    return PurePath(origin).name, PurePath(origin).stem


def has_prize(spot: Spot) -> bool:
    """Whether it can win an amount of money, which is the same for any stake."""
    return bool(spot.wager.jackpot) or any(each.felt.prize for each in spot.wager.outcomes)


def largest_multiple(results: PeriodResults | None, reserve: Reserve) -> Figure | None:
    """Of all the stakes. It is None if the house loses so rarely that any multiple will do."""
    loss = _checked(results, reserve).percentile(1 - reserve.risk)
    if isinstance(loss, Estimate) and loss.simulated:
        multiple = reserve.money / loss if loss > 0 else None
        return Estimate(multiple, multiple * loss.error / loss, True) if multiple else None
    return ratio(reserve.money, loss)


def _checked(results: PeriodResults | None, reserve: Reserve) -> PeriodResults:
    if results is None:
        cause = "the chance of each result passes the limit on work, so no limit can be found."
        raise LimitError(f"{cause} Give rounder amounts, or a shorter period.", _RESERVE)
    if isinstance(results, Sampled) and len(results.results) * reserve.risk < _LEAST_SEEN:
        needed = f"{-(-_LEAST_SEEN // reserve.risk):,}"
        cause = f"this table is simulated, and so small a risk needs {needed} periods or more."
        raise InputError(cause, Place.option("risk"), "Give that many $periods.")
    return results


def wager_limit(
    spot: Spot, varying: Callable[[Fraction | None], PeriodResults | None], reserve: Reserve
) -> WagerLimit:
    """The range of this bet's amounts: in whole money, or in cents if the bet is under 100."""
    now = Fraction(spot.amount({})[0])
    grain = Fraction(1) if max(now, reserve.money / 100) >= 100 else Fraction(1, 100)

    @cache
    def results(grains: int) -> PeriodResults:
        return _checked(varying(grains * grain / now), reserve)

    def ends(risk: Fraction) -> tuple[int, int | None] | int:
        @cache
        def loss(grains: int) -> float:
            return float(results(grains).percentile(1 - risk))

        def is_safe(grains: int) -> bool:
            return float(results(grains).above(reserve.money)) <= float(risk)

        safe = _safest(loss, is_safe, max(1, int(now / grain)))
        if not is_safe(safe):
            return safe
        low = 0 if is_safe(0) else _last_safe(is_safe, safe, 0)
        if _checked(varying(None), reserve).at_least(Fraction()) < risk:
            return low, None  # the more is bet, the more surely the house wins
        while is_safe(4 * safe + 1):
            if (safe := 4 * safe + 1) * grain > _LARGEST:
                return low, None
        return low, _last_safe(is_safe, safe, 4 * safe + 1)

    found = ends(reserve.risk)
    if isinstance(found, int):
        least = percent(results(found).above(reserve.money), 2)
        raise InputError(
            f"no amount of {spot.name} keeps the risk within {amount(100 * reserve.risk)}%. At "
            f"best, with about {money(found * grain)}, the loss passes the reserve {least} of the "
            "time. Raise the reserve or the risk, or lower the other bets.",
            _LIMIT,
        )
    # An end's error is how far it moves when the risk moves by its own error.
    chances = [results(end).above(reserve.money) for end in found if end is not None]
    doubt, is_simulated = largest_error(chances), isinstance(results(found[0]), Sampled)
    wider = ends(reserve.risk + Fraction(doubt))

    def figure(end: int, moved: int | None) -> Figure:
        if end == moved and not is_simulated:
            return end * grain
        return Estimate(float(end * grain), float(abs(end - (moved or 0)) * grain), is_simulated)

    (low, high), (lower, higher) = found, found if isinstance(wider, int) else wider
    return WagerLimit(spot.name, figure(low, lower), None if high is None else figure(high, higher))


def _safest(loss: Callable[[int], float], is_safe: Callable[[int], bool], start: int) -> int:
    """The first safe amount that a search for the least loss meets, or else the least risky."""
    low, high = 0, start
    while not is_safe(high) and loss(high) < loss(high // 2) and high < 100 * _LARGEST:
        low, high = high // 2, 2 * high
    for each in filter(is_safe, (high, low)):
        return each
    while high - low > max(2, high // 1000):
        left, right = low + (high - low) // 3, high - (high - low) // 3
        for each in filter(is_safe, (left, right)):
            return each
        low, high = (low, right) if loss(left) <= loss(right) else (left, high)
    return min((low, (low + high) // 2, high), key=loss)


def _last_safe(is_safe: Callable[[int], bool], safe: int, unsafe: int) -> int:
    while abs(unsafe - safe) > 1:
        middle = (safe + unsafe) // 2
        safe, unsafe = (middle, unsafe) if is_safe(middle) else (safe, middle)
    return safe
