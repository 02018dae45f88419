"""Cards dealt from the top of a freshly shuffled shoe: all at once, or in a wager's steps.

Of a step, only the text that its file wrote is read. Where a choice is left to the best play, the
simulator is a player who follows that play: it shows what he sees, and is told what to do.
"""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import cache
from itertools import cycle
from typing import TYPE_CHECKING, Any

import numpy as np

from houseedge.cards.card import Card, parse_cards
from houseedge.cards.shoe import Shoe
from houseedge.errors import LimitError, Place
from houseedge.games.cards.table import CardsTable
from houseedge.games.simulation.cards import CARD_WORDS, NO_CARD, card_reading, cards_of, fill
from houseedge.games.simulation.hands import PRINTED, HeldCards, poker_of
from houseedge.games.simulation.judge import Evaluated, Judge, Names, either
from houseedge.games.simulation.record import Array
from houseedge.games.simulation.simulator import Chooser, Random, SimulatedRound, Simulator
from houseedge.wager import syntax

if TYPE_CHECKING:
    from houseedge.games.cards.steps.model import Step

# In an example of steps, a card is this times its hand's place, plus the card. A choice is -1 less
# its place among all the game's choices, and 0 is nothing.
HAND = 2 * PRINTED

_OF_A_DEAL = ("of_a_kind", "pairs", "of_a_suit", "in_a_row", "suited_in_a_row", "flush", "straight")
_NOT_DEALT = NO_CARD - 1
_CHOICE_STEPS = 20_000  # to look up the best choice for one bet, in the judge's steps


class CardsSimulator(Simulator[CardsTable]):
    def _prepared(self, tree: ast.expr) -> ast.expr:
        prepared: ast.expr = _PokerHands().visit(tree)
        return prepared

    def choice_steps(self) -> int:
        each = self._table.steps.each if self._table.steps else ()
        return _CHOICE_STEPS * sum(step.is_solved for step in each)

    def _round(self, before: Array, number: int, random: Random) -> SimulatedRound:
        shoe, steps, bets = self._table.shoe, self._table.steps, before.shape[1]
        if not steps:
            dealt = cards_of(shoe)[
                fill(np.full((self._table.deal, bets), NO_CARD), 0, shoe, random)
            ]
            held = HeldCards(dealt).reading()
            cards = {f"c{n}": card_reading(card) for n, card in enumerate(dealt, 1)}
            poker = {name: held.parts[name] for name in _OF_A_DEAL}
            names = {**CARD_WORDS, **cards, **poker, "cards": Evaluated(items=[*cards.values()])}
            return SimulatedRound(dealt, names, before)

        @cache
        def tree(text: str) -> ast.expr:
            return self._prepared(syntax.parse(text, self._wager.place)[0])

        def read(text: str, names: Names) -> Evaluated:
            return Judge(names, self._defines).value(tree(text))

        game = _Game(steps.hands, _Shoes(shoe, bets, random, self._each_round), read, self._choose)
        for step in steps.each:
            game.run(step)
        return SimulatedRound(np.array(game.events, np.int16), game.names, before, game.raises)


class _PokerHands(ast.NodeTransformer):
    """Puts its worth in place of each poker('Q 3 2')."""

    def visit_Call(self, call: ast.Call) -> Any:
        match call:
            case ast.Call(ast.Name(name), [ast.Constant(str(text))]) if name.lower() == "poker":
                return ast.Constant(poker_of(parse_cards(text.replace("-", " "))))
        return self.generic_visit(call)


class _Shoes:
    """A shoe for each bet, with the places in it that have been dealt."""

    def __init__(
        self, shoe: Shoe, bets: int, random: Random, each_card: Callable[[], None]
    ) -> None:
        self._shoe, self._random, self._each_card = shoe, random, each_card
        self._cards, self._out, self.bets = cards_of(shoe), np.zeros((0, bets), np.int32), bets

    def draw(self, where: Array, place: Place) -> Array:
        """The next card, where this holds."""
        self._each_card()
        size = self._shoe.size
        if len(self._out) >= size and ((self._out[:, where] >= 0).sum(axis=0) >= size).any():
            raise LimitError("some of its deals outlast the shoe.", place)
        gaps = np.where(where, NO_CARD, _NOT_DEALT).astype(np.int32)
        out = np.vstack([self._out[:0] if self._shoe.infinite else self._out, gaps])
        self._out = fill(out, len(out) - 1, self._shoe, self._random)
        card: Array = self._cards[np.maximum(self._out[-1], 0)]
        return card


class _Game:
    """Many games side by side, as far as their steps have run."""

    def __init__(
        self,
        hands: Sequence[str],
        shoes: _Shoes,
        read: Callable[[str, Names], Evaluated],
        choose: Chooser | None,
    ) -> None:
        self._shoes, self._read, self._choose, bets = shoes, read, choose, shoes.bets
        self._hands = {hand: HeldCards.empty(bets) for hand in hands}
        self._playing, self._choices = np.ones(bets, np.bool_), 0
        # Each step with a choice so far, with what it showed and what was chosen, or -1.
        self._asked: list[tuple[Step, list[Evaluated], Array]] = []
        self.names = CARD_WORDS | {hand: held.reading() for hand, held in self._hands.items()}
        self.events: list[Array] = []
        self.raises: list[tuple[Fraction, Array]] = []

    def _holds(self, text: str) -> Any:
        return self._read(text, self.names).holds

    def run(self, step: Step) -> None:
        """One step, for the bets on which it runs."""
        runs = self._playing & self._holds(step.when or "true")
        for hand, card in step.start:
            self._give(hand, PRINTED + 4 * ((card.rank or 0) + 1) + (card.suit or 0), runs)
        turns, dealing = [hand for hand, cards in step.deal for _ in range(cards)], runs
        for hand in cycle(turns) if step.until else turns:
            if not dealing.any():
                break
            self._give(hand, self._shoes.draw(dealing, step.place), dealing)
            dealing = dealing & ~self._holds(step.until or "false")
        for name, text in step.let:
            value, old = self._read(text, self.names), self.names.get(name)
            keeps_old = not (value.parts or runs.all())
            value = either(runs, value, old) if old and keeps_old else value.only_if(runs)
            is_test = np.asarray(value.value).dtype == bool  # one that was never made is false
            self.names[name] = Evaluated(value.holds) if is_test else value
        if step.choose:
            self._decide(step, runs)

    def _give(self, hand: str, card: Any, where: Array) -> None:
        self._hands[hand] = self._hands[hand].with_card(card, where)
        self.names[hand] = self._hands[hand].reading()
        self.events.append(where * (HAND * list(self._hands).index(hand) + np.int16(card)))

    def _decide(self, step: Step, runs: Array) -> None:
        names, chosen = [name for name, _ in step.choose], np.full(len(runs), -1, np.int64)
        self._asked.append((step, [self._read(text, self.names) for text in step.sees], chosen))
        if step.play:
            tests = [np.broadcast_to(self._holds(text), len(runs)) for _, text in step.play]
            otherwise = next(n for n, name in enumerate(names) if name not in dict(step.play))
            fixed = np.select(tests, [names.index(name) for name, _ in step.play], otherwise)
            chosen[runs] = fixed[runs]
        else:
            chosen[runs] = [names.index(name) for name in self._best(np.flatnonzero(runs))]
        for n, (name, units) in enumerate(step.choose):
            self.names[name] = Evaluated(chosen == n)
            self.raises.append((units, chosen == n))
            self._playing = self._playing & ~((chosen == n) & (name in step.ends))
        self.events.append(runs * (-1 - self._choices - chosen))
        self._choices += len(names)

    def _best(self, bets: Array) -> Iterator[str]:
        """What the best play does at the last step that asked, in each of these bets."""
        assert self._choose
        size, now = self._shoes.bets, self._asked[-1][0]
        asked = [
            (step, [_sightings(each, bets, size) for each in shown], chosen[bets].tolist())
            for step, shown, chosen in self._asked
        ]
        for n in range(len(bets)):
            met = [each for each in asked if each[0] is now or each[2][n] >= 0]
            sights = {step.position: tuple(x[n] for x in shown) for step, shown, _ in met}
            taken = {step.position: step.choose[chosen[n]][0] for step, _, chosen in met[:-1]}
            yield self._choose(sights, taken)


def _sightings(seen: Evaluated, bets: Array, size: int) -> list[Any]:
    """For each of these bets, a hand's cards, a card or a number, or None if it is missing."""
    if isinstance(seen.hand, HeldCards):
        return [
            tuple(map(_card, filter(None, hand))) for hand in seen.hand.rows[:, bets].T.tolist()
        ]
    values = seen.parts["code"].value if seen.parts else seen.value
    pairs = zip(
        *(np.broadcast_to(x, size)[bets].tolist() for x in (values, seen.present)), strict=True
    )
    return [(_card(x) if seen.parts else x) if is_there else None for x, is_there in pairs]


@cache
def _card(code: int) -> Card | str:
    """A card from outside the shoe is given as text."""
    card = Card(code % PRINTED // 4 - 1, code % 4)
    return str(card) if code >= PRINTED else card
