"""The pays that a prize may take, and which of them are worth trying."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import ceil, floor

from houseedge.amounts import MAX_DIGITS
from houseedge.errors import InputError, LimitError, Place
from houseedge.paytables.criteria import Criteria
from houseedge.paytables.draft import Draft, Tier
from houseedge.paytables.sale import cap_of

MAX_RUNGS = 5000  # for one prize, unless only those near a few marks matter

_HUNDREDS = (100, 125, 150, 175, 200, 250, 300, 350, 400, 450, 500, 600, 700, 750, 800, 900)
ROUND = (
    *range(1, 21),
    *(25, 30, 35, 40, 45, 50, 60, 70, 75, 80, 90),
    *(number * 10**zeros for zeros in range(MAX_DIGITS - 2) for number in _HUNDREDS),
)

Rungs = list[list[Fraction]]  # for each prize, its pays from the lowest up


@dataclass(frozen=True, slots=True)
class Ladder:
    """The draft's own pay, and each of `numbers` × `step` as the felt would print it."""

    prize: Tier
    numbers: Sequence[int]
    step: Fraction

    def pay(self, number: int) -> Fraction:
        """The net pay of the rung with this number."""
        return number * self.step - self.prize.for_one

    def above(self, pay: Fraction) -> Fraction | None:
        """The lowest rung above this pay, if there is one."""
        n = self._up_to(self.numbers, pay)
        return min((x for x in self._with_own(self.numbers[n : n + 1]) if x > pay), default=None)

    def highest(self, cap: Fraction, under: Fraction | None) -> Fraction | None:
        """The highest rung that is at most `cap`, and below `under`."""
        n = self._up_to(self.numbers, cap)
        if under is not None:
            n = min(n, self._below(self.numbers, under))
        rungs = self._with_own(self.numbers[:n][-1:])
        return max((x for x in rungs if x <= cap and (under is None or x < under)), default=None)

    def between(self, low: Fraction, high: Fraction) -> list[Fraction]:
        """The rungs from `low` to `high`, rising."""
        numbers = self._numbers(low, high)
        if (count := self._up_to(numbers, high)) > MAX_RUNGS:
            raise LimitError(
                f"a prize could take {count:,} pays, past the limit of {MAX_RUNGS:,}.",
                Place.option("step"),
                "Give a larger step or a $max_pay, or $keep the rarest prize.",
            )
        return sorted(x for x in self._with_own(numbers) if low <= x <= high)

    def near(
        self, marks: Iterable[Fraction], count: int, low: Fraction, high: Fraction
    ) -> list[Fraction]:
        """The rungs from `low` to `high` that are within `count` of any mark."""
        numbers = self._numbers(low, high)
        spots = [self._below(numbers, mark) for mark in marks]
        close = (number for n in spots for number in numbers[max(0, n - count) : n + count + 1])
        return sorted(x for x in self._with_own(close) if low <= x <= high)

    def _numbers(self, low: Fraction, high: Fraction) -> Sequence[int]:
        start = self._below(self.numbers, low)
        return self.numbers[start : self._up_to(self.numbers, high)]

    def _up_to(self, numbers: Sequence[int], pay: Fraction) -> int:
        return _at_most(numbers, floor((pay + self.prize.for_one) / self.step))

    def _below(self, numbers: Sequence[int], pay: Fraction) -> int:
        return _at_most(numbers, ceil((pay + self.prize.for_one) / self.step) - 1)

    def _with_own(self, numbers: Iterable[int]) -> set[Fraction]:
        return {self.prize.pay, *map(self.pay, numbers)}


def _at_most(numbers: Sequence[int], most: int) -> int:
    """How many are no larger. In a browser, `len` and `bisect` fail on a range of billions.

    >>> _at_most(range(3, 10**14), 10**12), _at_most((1, 5, 9), 5)
    (999999999998, 2)
    """
    if isinstance(numbers, range):
        return max(0, min(most + 1, numbers.stop) - numbers.start)
    return bisect_right(numbers, most)


def step_of(draft: Draft, criteria: Criteria) -> Fraction | None:
    """The spacing of the ladder, or None for the round numbers."""
    alone = sum(not prize.kept for prize in draft.prizes) == 1
    return criteria.step or (Fraction(1) if alone else None)


class Ladders:
    """Every prize's ladder, within the order of the prizes and the cap."""

    def __init__(self, draft: Draft, criteria: Criteria) -> None:
        self._draft, self._criteria = draft, criteria
        step = step_of(draft, criteria)
        # No rung may have more digits than a wager file can hold, "for 1" or not.
        numbers = range(1, (10**MAX_DIGITS - 1) // step.numerator + 1) if step else ROUND
        self._ladders = [
            Ladder(prize, () if prize.kept else numbers, step or Fraction(1))
            for prize in draft.prizes
        ]
        self._last = self._last_rung()
        self.lowest = self._lowest()
        self.highest = self._highest(None)

    def _last_rung(self) -> Fraction | None:
        """Pays past a maximum payout are all paid alike, so the ladder ends at the first to reach
        it, or at the draft's top pay if that is higher."""
        cap, top = cap_of(self._draft.wager), self._ladders[0]
        if cap is None:
            return None
        first = cap if top.highest(cap, None) == cap else top.above(cap)
        return max(first or cap, top.prize.pay)

    def _lowest(self) -> list[Fraction]:
        """The table that pays least. The draft is on the ladder, so there is one."""
        pays = [Fraction()]
        for ladder in reversed(self._ladders):
            pays.append(ladder.above(pays[-1]) or ladder.prize.pay)
        lowest, cap = pays[:0:-1], self._criteria.max_pay
        if cap is not None and (least := self._draft.exposure(lowest)) > cap:
            raise InputError(
                f"no table stays within this cap: with the prizes in order, and those kept as they "
                f"are, some result pays at least {least} to 1. Raise the cap, or keep less.",
                Place.option("max_pay"),
            )
        return lowest

    def _highest(self, spare: Fraction | None) -> list[Fraction]:
        """The most that each prize can pay, if they may add `spare` to the lowest table."""
        draft, cap = self._draft, self._criteria.max_pay
        caps = [cap or max(Fraction(10**MAX_DIGITS), pay) for pay in draft.pays]
        caps = [min(each, self._last or each) for each in caps]
        for stack in draft.stacks if cap else ():
            room = (cap or 0) - sum(self.lowest[i] * times for i, times in stack.items())
            for i, times in stack.items():
                caps[i] = min(caps[i], self.lowest[i] + Fraction(room) / times)
        pays: list[Fraction] = []
        chip = draft.sale.chip / draft.sale.bet if draft.sale.chip and draft.sale.bet else 0
        for ladder, least, most, weight in zip(
            self._ladders, self.lowest, caps, draft.weights, strict=True
        ):
            top = most
            if spare is not None and draft.win(most) > (win := draft.win(least) + spare / weight):
                top = min(most, win + chip)  # a pay is less than one chip above its win
            pays.append(ladder.highest(top, pays[-1] if pays else None) or least)
        return pays

    def rungs(self, low: Fraction, high: Fraction) -> Rungs | None:
        """All the pays that matter to tables that pay from `low` to `high`; None if none do."""
        draft = self._draft
        if high < draft.paid(self.lowest):
            return None
        highest = self._highest(high - draft.paid(self.lowest))
        spare = draft.paid(highest) - low
        free = [i for i, prize in enumerate(draft.prizes) if not prize.kept]
        rungs = []
        for i, (ladder, most) in enumerate(zip(self._ladders, highest, strict=True)):
            least = max(self.lowest[i], draft.win(most) - spare / draft.weights[i])
            if free == [i] and draft.is_linear and not self._criteria.seeks_counter:
                # A lone long shot may have billions of rungs. Each order's best lie by a mark.
                marks = least, most, ladder.prize.pay, self._of_least_variance(i)
                rungs.append(ladder.near(marks, self._criteria.limit, least, most))
            else:
                rungs.append(ladder.between(least, most))
        return rungs if all(rungs) else None

    def _of_least_variance(self, i: int) -> Fraction:
        """The pay of one prize at which the variance, a parabola, is lowest."""
        pays = self._draft.pays
        left, middle, right = (
            self._draft.scaled_variance((*pays[:i], Fraction(pay), *pays[i + 1 :]))
            for pay in (-1, 0, 1)
        )
        bend = left + right - 2 * middle
        return (left - right) / (2 * bend) if bend else pays[i]
