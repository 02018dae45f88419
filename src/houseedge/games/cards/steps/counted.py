"""A game in steps for a card counter, who keeps the play that is best for the starting shoe.

Each card that the steps deal becomes one of the next cards of the shoe, and each choice becomes a
function of what is seen. The game is then an ordinary deal.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cache, partial
from itertools import accumulate
from operator import mul

import numpy as np

from houseedge.cards.card import SUITS, TEN, VALUES, Card, Detail
from houseedge.cards.card_names import detail_read, slot_facts
from houseedge.cards.dealing import Dealing
from houseedge.cards.shoe import Shoe
from houseedge.errors import LimitError
from houseedge.games.cards.steps.hands import Parts, Run, Slot, card_facts, number_of, parts_of
from houseedge.games.cards.steps.model import Steps
from houseedge.games.cards.steps.play import Play
from houseedge.memory import remembered
from houseedge.progress import Progress, silent
from houseedge.wager import logic
from houseedge.wager.arrays import Evaluator
from houseedge.wager.logic import TRUE, Node, number
from houseedge.wager.settlement import Answers, Settlement

MAX_SLOTS = 7
_MOST_LOOKUPS = 5_000_000  # sights times orders of the suits; the best choice is looked up for each
_KEPT = "the bettor keeps the play that is best for the starting shoe, whatever has been dealt."


def _places(steps: Steps) -> tuple[dict[str, dict[str, Node]], Node | None]:
    """Which of the shoe's next cards fills each slot, and how many cards a round takes.

    A count can follow that number only if the cards' values alone decide it. Otherwise it is None,
    and each slot has a card of its own, as if the cards that a round does not need were burnt.
    """
    deals = [step for step in steps.each if step.deal]
    read = logic.facts_read(step.runs for step in deals)
    is_by_values = all(name.endswith(".value") for name in read)
    places, swaps, taken = dict[str, dict[str, Node]](), dict[Node, Node](), logic.FALSE
    for step in deals:
        (runs,) = logic.substitute([step.runs], swaps) if is_by_values else (TRUE,)
        for slot in (slot for hand, _ in step.deal for slot in step.slots(hand)):
            card = slot_facts(f"c{int(taken.high) + 1}")
            for n in range(int(taken.low), int(taken.high)):
                is_next, other = logic.equal(taken, number(n)), slot_facts(f"c{n + 1}")
                card = {part: logic.choose(is_next, other[part], card[part]) for part in card}
            places[slot], taken = card, logic.add(taken, runs)
            swaps[card_facts(slot)["value"]] = card["value"]
    return places, taken if is_by_values else None


@remembered
def dealing_of(steps: Steps) -> Dealing:
    """How a round takes its cards. It means nothing for steps that a count refuses."""
    slots = tuple(f"c{n + 1}" for n in range(min(steps.most_cards, MAX_SLOTS)))
    taken = None if steps.has_loop or steps.most_cards > MAX_SLOTS else _places(steps)[1]
    if taken is None or taken.constant:
        return Dealing(slots, (slots,), np.array(len(slots)))
    deciding = max(int(name[1]) for name in logic.facts_read([taken]))
    values = np.ix_(*[np.array(VALUES[: TEN + 1], np.int8)] * deciding)
    (lengths,) = Evaluator([taken])({f"c{n}.value": x for n, x in enumerate(values, 1)})
    return Dealing(slots, (slots,), np.broadcast_to(lengths, [TEN + 1] * deciding).astype(np.int8))


class CountedSteps:
    """One wager's questions and returns, with the play held fixed."""

    def __init__(self, steps: Steps, shoe: Shoe, settlement: Settlement) -> None:
        self._steps, self._shoe, self._settlement = steps, shoe, settlement
        self.detail = detail_read([*settlement.questions, *steps.nodes])
        self.notes = [_KEPT] if settlement.wager.has_best_play else []
        self.burns_the_rest = _places(steps)[1] is None
        self._questions: tuple[Node, ...] = ()

    def _play(self, more: Sequence[Node], progress: Progress) -> Play:
        asked = [*self._settlement.questions, *more]
        return Play(self._steps, self._shoe, asked, self._settlement, progress=progress)

    def questions(self, progress: Progress) -> tuple[Node, ...]:
        """The wager's questions, about the next cards of the shoe."""
        steps = self._steps
        if steps.has_loop:
            raise LimitError('a count cannot follow "until". The effects of removal can.')
        if steps.most_cards > (4 if self.notes and self.detail == Detail.SUIT else MAX_SLOTS):
            raise LimitError(
                f"a count can follow {MAX_SLOTS} cards, or 4 if there is a choice and suits are "
                "read, and this deals more. The effects of removal have no such limit."
            )
        self._questions = self._questions or self._as_one_deal(self._play((), progress))
        return self._questions

    def _as_one_deal(self, play: Play) -> tuple[Node, ...]:
        swaps: dict[Node, Node] = {}
        for slot, new in _places(self._steps)[0].items():
            rank = new["rank"] if self.detail else logic.lookup(_rank_of, new["value"], 1, 10)
            suit = new["suit"] if self.detail == Detail.SUIT else logic.FALSE
            new["card"] = logic.add(logic.multiply(rank, number(4)), suit, number(-4))
            swaps |= {old: new[part] for part, old in card_facts(slot).items()}
        history: list[Node] = []
        for step in self._steps.choices:
            history += logic.substitute([step.runs, *step.seen], swaps)
            if step.is_solved:
                ranges = [(int(x.low), int(x.high - x.low) + 1) for x in history]
                strides = [*accumulate((size for _, size in ranges), mul, initial=1)]
                cards = len({name.partition(".")[0] for name in logic.facts_read(history)})
                sights = min(strides[-1], len(play.plan.cards) ** cards)
                if strides[-1] > logic.MAX_VALUE or sights * len(play.plan.seen_as) > _MOST_LOOKUPS:
                    raise LimitError("the bettor sees too much for a count to follow his play.")
                digits = (logic.subtract(x, number(int(x.low))) for x in history)
                code = logic.add(*map(logic.multiply, digits, map(number, strides)))
                best = partial(_best, play, step.position, [*zip(strides, ranges, strict=False)])
                chosen = logic.lookup(cache(best), code, 0, len(step.choose) - 1)
                swaps[step.chosen] = logic.multiply(history[-1 - len(step.seen)], chosen)
            history += logic.substitute([step.chosen], swaps)
        return logic.substitute(self._settlement.questions, swaps)

    def returns(self, cards: Sequence[Card], progress: Progress) -> Iterator[Fraction | None]:
        """The return from the shoe, and then from the shoe less one of each of these cards.

        A deal that takes u of the n such cards, and d of all N, is (n - u) / n × N / (N - d) times
        as likely without one. So each tally is of the whole shoe, and the play stays as it is.
        """
        settlement, size, pieces = self._settlement, self._shoe.size, list[Slot | Run]()
        for step in self._steps.each:
            for hand, _ in step.deal:
                slots = [Slot(card_facts(slot), step.runs) for slot in step.slots(hand)]
                pieces += [Run(f"{step.position} {hand}")] if step.until else slots
        play, read = self._play((), progress), ("value", "rank", "card")[self.detail]
        stock: Counter[int] = Counter()
        for card, copies in self._shoe.by_card().items():
            stock[parts_of(number_of(card))[read]] += copies

        def alike(card: Card) -> frozenset[int]:
            """Cards that differ only in suits that are alike have one effect."""
            renamed = (each[number_of(card) + 1] - 1 for each in play.plan.seen_as)
            return frozenset(parts_of(n)[read] for n in renamed)

        def is_among(kinds: frozenset[int], card: Parts) -> Node:
            if read != "card":
                return logic.any_of(*(logic.equal(card[read], number(n)) for n in kinds))
            suits = [logic.equal(card["suit"], number(n % 4)) for n in kinds]
            is_suit = TRUE if len(kinds) == len(SUITS) else logic.any_of(*suits)
            return logic.all_of(logic.equal(card["rank"], number(min(kinds) // 4 + 1)), is_suit)

        def mean(chances: Mapping[Answers, Fraction]) -> Fraction | None:
            bets = {x: chance for x, chance in chances.items() if settlement.is_offered(x)}
            won = sum((chance * settlement.mean_net(x) for x, chance in bets.items()), Fraction())
            return won / made if (made := sum(bets.values())) else None

        @cache
        def without_one(kinds: frozenset[int]) -> Fraction | None:
            used = logic.add(*(x.folded("sum", partial(is_among, kinds)) for x in pieces))
            tally = self._play([used, logic.add(*(x.length for x in pieces))], silent).chances
            if any(answers[-1] == size for answers in tally):
                raise LimitError("the steps can take the whole shoe, so it cannot spare a card.")
            held = sum(stock[kind] for kind in kinds)
            return mean({x: p * Fraction(held - x[-2], size - x[-1]) for x, p in tally.items()})

        yield mean(play.chances)
        for n, card in enumerate(cards):
            progress("Removing cards", n, len(cards))
            yield without_one(alike(card))


def _rank_of(value: int) -> int:
    return value or TEN + 1


def _best(play: Play, step: int, fields: Sequence[tuple[int, tuple[int, int]]], code: int) -> int:
    """The best choice for a packed history, or the first choice if the shoe cannot give it."""
    return play.best_at(step, [code // at % size + low for at, (low, size) in fields]) or 0
