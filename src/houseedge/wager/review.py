"""Warnings about a wager that computes, but may not be what its author meant."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from fractions import Fraction

from houseedge.errors import LimitError, Notice, quote
from houseedge.figures import series
from houseedge.wager import logic
from houseedge.wager.logic import Node
from houseedge.wager.model import Outcome, Wager
from houseedge.wager.settlement import Answers, Settlement


class Review:
    """Asks one more question of each part: which is the largest prize that matches?"""

    def __init__(self, settlement: Settlement) -> None:
        self._settlement = settlement
        wager = settlement.wager
        self._prizes = [] if wager.adds else [_prizes(wager, n) for n in range(len(wager.parts))]
        self.questions: tuple[Node, ...] = tuple(
            logic.first_true([wager.outcomes[n].when.test for n in prizes])
            for prizes in self._prizes
        )

    def warnings(
        self, seen: Collection[Answers], ask: Callable[[Sequence[Node]], Iterable[Answers]]
    ) -> Iterator[str]:
        """`seen` answers the settlement's questions and then these; `ask` puts others instead."""
        settlement, outcomes = self._settlement, self._settlement.wager.outcomes
        yield from _misreadings(settlement.wager)
        paid: set[int] = set()
        shortchanged: set[tuple[int, int]] = set()
        for answers in seen:
            paid_by = settlement.matched(answers)
            paid.update(paid_by)
            bests = answers[len(settlement.questions) :]
            for n in paid_by if self._prizes else ():
                prizes, best = self._prizes[outcomes[n].part], bests[outcomes[n].part]
                if best < len(prizes) and 0 < _size(outcomes[n]) < _size(outcomes[prizes[best]]):
                    shortchanged.add((n, prizes[best]))
        if unpaid := [n for n in range(len(outcomes)) if n not in paid]:
            yield from self._unpaid(unpaid, ask)
        for n, larger in sorted(shortchanged):
            if larger in paid:
                yield Notice(
                    f"some results settle at {quote(outcomes[n].name)} "
                    f"({outcomes[n].felt.text}) although they also match the larger prize "
                    f"{quote(outcomes[larger].name)} ({outcomes[larger].felt.text}) further down. "
                    "If the larger should pay, move it up.",
                    outcomes[n].place,
                )

    def _unpaid(
        self, unpaid: Sequence[int], ask: Callable[[Sequence[Node]], Iterable[Answers]]
    ) -> Iterator[str]:
        settlement, outcomes = self._settlement, self._settlement.wager.outcomes
        try:
            seen = list(ask([outcomes[n].when.test for n in unpaid]))
        except LimitError:  # a warning's detail is no reason to withhold the result
            seen = []
        for column, n in enumerate(unpaid, len(settlement.questions)):
            outcome = outcomes[n]
            hiders = {m for answers in seen if answers[column] for m in settlement.matched(answers)}
            names = [
                quote(outcomes[m].name) for m in sorted(hiders) if outcomes[m].part == outcome.part
            ]
            if names:
                why = f"is hidden entirely by {series(names)}. Move it up, or narrow what hides it."
            elif seen:
                why = "can never happen here: its condition is never met while the bet is up."
            else:
                why = "never pays: it cannot happen, or earlier outcomes hide it."
            yield Notice(f"{quote(outcome.name)} {why}", outcome.place)


def _misreadings(wager: Wager) -> Iterator[str]:
    yield from wager.doubts
    for outcome in wager.outcomes:
        if outcome.felt.doubt:
            yield Notice(outcome.felt.doubt, outcome.place)
    if wager.jackpot and wager.jackpot.meters:
        return
    best = max(outcome.felt.net for outcome in wager.outcomes)
    if best <= 0:
        yield Notice(
            "this wager can never win: every outcome loses or pushes. A pay is "
            'the net win, so even money is "1 to 1" or "2 for 1".',
            wager.place,
        )
    elif best <= wager.sale.rounded_fee and not wager.adds:
        yield Notice(
            "this wager can never win: no pay is larger than the fee. "
            'A fee is a share of the bet, such as "5%".',
            wager.place,
        )


def _prizes(wager: Wager, part: int) -> list[int]:
    """A part's prizes, largest first."""
    prizes = [
        n
        for n, outcome in enumerate(wager.outcomes)
        if outcome.part == part and _size(outcome) > 0 and not outcome.is_catch_all
    ]
    return sorted(prizes, key=lambda n: -_size(wager.outcomes[n]))


def _size(outcome: Outcome) -> Fraction:
    """A share of a meter, an added pay and a pay on part of the stake are left out."""
    return (
        Fraction()
        if outcome.felt.meter or outcome.also or outcome.on != "all"
        else outcome.felt.net
    )
