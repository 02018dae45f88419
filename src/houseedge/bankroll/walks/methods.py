"""Choosing the method for a session of flat bets. The folder's docstring has the table."""

from collections.abc import Callable, Collection
from functools import partial

from houseedge.bankroll.walks import dense, doubling, sparse, unlimited
from houseedge.bankroll.walks.distribution import Distribution
from houseedge.bankroll.walks.walk import Walk
from houseedge.bankroll.walks.work import MAX_BITS, MAX_CELLS, MAX_WORK, WorkMeter
from houseedge.errors import LimitError

_CHEAP = 250_000_000  # the work that is worth spending to have fractions


def for_bets(
    walk: Walk, bets: int, marks: Collection[int], meter: WorkMeter, limit: float = MAX_WORK
) -> Distribution | None:
    """The results of at most `bets`, and the chance to be ahead at each mark.

    It is None if every method would pass the `limit` on work.
    """
    is_short = bets * (walk.denominator.bit_length() - 1) <= MAX_BITS and bets <= MAX_BITS
    if is_short and sparse.work(walk, bets, exact=True) <= _CHEAP:
        return sparse.ending(walk, bets, marks, meter, exact=True)
    return in_floats(walk, bets, marks, meter, limit)


def in_floats(
    walk: Walk, bets: int, marks: Collection[int], meter: WorkMeter, limit: float = MAX_WORK
) -> Distribution | None:
    """The distribution that `for_bets` gives, in floating point by the quickest method."""
    methods: list[tuple[float, Callable[[Walk, int, Collection[int], WorkMeter], Distribution]]] = [
        (dense.work(walk, bets), dense.ending),
        (doubling.work(walk, bets, marks), doubling.ending),
        (sparse.work(walk, bets, exact=False), partial(sparse.ending, exact=False)),
    ]
    work, method = min(methods, key=lambda method: method[0])
    return method(walk, bets, marks, meter) if work <= limit else None


def to_the_end(walk: Walk, meter: WorkMeter) -> Distribution | None:
    """The results of playing until ruin or the goal, or None if that passes the limit on work."""
    if unlimited.bits(walk) <= MAX_BITS and unlimited.work(walk, exact=True) <= 4 * _CHEAP:
        return unlimited.exact_ending(walk, meter)
    return unlimited.ending(walk, meter) if unlimited.work(walk, exact=False) <= MAX_WORK else None


def too_large(walk: Walk, steps_a_bet: int, bets: int | None) -> LimitError:
    """The error for a session that no method can work out within the limits."""
    cause = f"this session passes the limit of {MAX_WORK:,} operations or {MAX_CELLS:,} results"
    fine = f"its pays make {steps_a_bet:,} steps of each unit bet, and " if steps_a_bet > 1 else ""
    if bets is None:
        extent = f"there are {unlimited.size(walk):,} steps from ruin to the goal"
        fix = "Bet more, lower the goal, or give a number of $bets"
    else:
        widest = max(walk.width(bets), min(walk.steps[-1] - walk.steps[0], walk.width(1, True)))
        extent = f"{bets:,} bets spread over about {float(f'{max(widest, 1):.2g}'):,.0f} steps"
        fix = "Give fewer $bets" if walk.is_free else "Give fewer $bets, or a nearer $goal"
    rounder = " Rounder pays also help." if steps_a_bet > 100 else ""
    return LimitError(f"{cause}: {fine}{extent}.", fix=f"{fix}.{rounder}")
