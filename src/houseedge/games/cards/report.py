"""Plain cards in words: the report's sentences, and the working of a figure."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from typing import TYPE_CHECKING, Any

from houseedge.display.blocks import Block, Grid
from houseedge.errors import InputError
from houseedge.figures import amount, counted, series
from houseedge.games.cards.simulator import HAND
from houseedge.games.cards.table import CardsTable
from houseedge.games.report import A_HAND, Words, full_shoes, part_read, shoe_blocks
from houseedge.games.simulation.cards import face
from houseedge.games.simulation.hands import PRINTED
from houseedge.games.simulation.record import Example
from houseedge.games.simulation.simulator import Chooser
from houseedge.games.working import PlainWorking
from houseedge.progress import Progress
from houseedge.wager.settlement import Settlement
from houseedge.wager.vocabulary import Gloss

if TYPE_CHECKING:
    from houseedge.games.cards.steps.model import Step

_MOST_SIGHTS = 3
_CHOOSES = ("chooses", "does not choose")
# A hand is called by a name such as "Player", which is no flush itself.
_OF_A_HAND = {
    f".{part}": Gloss("", f"the hand of {{}} is {kind}", f"the hand of {{}} is not {kind}")
    for part, kind in (("flush", "a flush"), ("straight", "a straight"), ("soft", "soft"))
}
# By what a file must write to use it.
_HAND_RULES = {
    ".high": "In an ace-high rank, the ace is 14.",
    ".baccarat_total": "A baccarat total is the sum's last digit, with tens and pictures as 0.",
    ".blackjack_total": "In a blackjack total, a picture counts 10, and an ace counts 11 unless "
    "that passes 21; the hand is then soft.",
    ".poker": "Poker hands are ranked by their best five cards. Three cards are ranked as in Three "
    "Card Poker, where a straight beats a flush.",
}


class CardsWords(Words[CardsTable]):
    example_titles = ("The deal",)

    def rules(self) -> list[Block]:
        deck = (
            "A deck has 52 cards, with no joker. A card's rank runs from the ace, 1, to the king, "
            "13, and in a run the ace is high or low."
        )
        said = [deck, *([] if self.wager.raises else ["The player makes no decision."])]
        if self.table.steps:
            said += [
                words for name, words in _HAND_RULES.items() if name in self.wager.text.lower()
            ]
        return [" ".join(said), *shoe_blocks(self.table.shoe)]

    def method(self) -> str:
        if not self.table.steps:
            return (
                "Cards are counted in full. Every deal, taken in order, is equally likely, and is "
                "tried against the wager's outcomes; deals that the wager cannot tell apart are "
                "counted together. An outcome's probability is its ways over the total."
            )
        solved = (
            " Each choice is solved by backward induction: from the last to the first, the player "
            "takes the one with the best expected result, given all that he has seen. The "
            "simulation follows that play, so it checks what the play wins, not that it is best."
        )
        return (
            "The steps are followed card by card, over every card that could come; deals that no "
            "later condition tells apart are counted together."
            + (solved if self.wager.has_best_play else "")
        )

    def terms(self) -> list[str]:
        if self.table.steps:
            return [f"The bet is settled on one game, dealt from {self.table.shoe.name}."]
        cards = counted(self.table.deal, "card")
        return [f"The bet is settled on one deal of {cards} from {self.table.shoe.name}."]

    def own_names(self) -> Mapping[str, Gloss]:
        if not (steps := self.table.steps):
            return {}
        choices = (name for step in steps.each for name, _ in step.choose)
        return {
            **_OF_A_HAND,
            **{name: Gloss() for step in steps.each for name, _ in step.let},
            **{hand: Gloss(A_HAND, _titled(hand)) for hand in steps.hands},
            **{
                name: Gloss("", *(f"the player {verb} {_quoted(name)}" for verb in _CHOOSES))
                for name in choices
            },
        }

    def deal(self, say: Callable[[str], str]) -> list[Block]:
        if not (steps := self.table.steps):
            return []
        rows = [
            [str(n), " ".join(_step_sentences(step, say))] for n, step in enumerate(steps.each, 1)
        ]
        return [Grid(["Step", "What happens"], rows, words=(1,), ids=(0,))]

    def chooser(self, progress: Progress) -> Chooser | None:
        if not (self.table.steps and self.wager.has_best_play):
            return None
        from houseedge.games.cards.steps.play import Play

        steps, settlement = self.table.steps, Settlement(self.wager)
        play = Play(steps, self.table.shoe, settlement.questions, settlement, progress=progress)

        def choose(sights: Mapping[int, Sequence[Any]], taken: Mapping[int, str]) -> str:
            try:
                return play.choice(sights, taken)
            except InputError:
                if not self.wager.offered.text:
                    raise
                return steps.each[max(sights)].choose[0][0]  # no bet is offered on this deal

        return choose

    def simulated(self) -> str:
        if self.table.steps:
            how = ", with the best play" if self.wager.has_best_play else ""
            return f"each dealt step by step from the full shoe{how}"
        return "each on a deal from the full shoe"

    def example(self, example: Example) -> list[str]:
        shoe, steps = self.table.shoe, self.table.steps
        if not steps:
            return [" ".join(face(card, shoe) for card in example[1])]
        choices = [name for step in steps.each for name, _ in step.choose]
        said = []
        for is_choice, events in groupby(filter(None, example[1]), lambda event: event < 0):
            if is_choice:
                said += [f"The player chooses {_quoted(choices[~event])}." for event in events]
                continue
            hands: dict[str, list[str]] = {}
            for hand, card in (divmod(event, HAND) for event in events):
                shown = face(card % PRINTED, shoe)
                shown = f"{shown.rstrip('♥♦♣♠')} (printed)" if card >= PRINTED else shown
                hands.setdefault(_titled(steps.hands[hand]), []).append(shown)
            said += [f"{hand} gets {' '.join(cards)}." for hand, cards in hands.items()]
        return [" ".join(said)]

    def sights(self) -> Mapping[str, str]:
        if steps := self.table.steps:
            first = next(step for step in steps.each if step.deal)
            printed = [hand for step in steps.each[: first.position + 1] for hand, _ in step.start]
            part = part_read(
                self.wager, [x for step in steps.each for x in (step.runs, step.stops)]
            )
            return {
                f"the first card dealt to {_titled(hand)}": f"{hand}[{printed.count(hand)}]{part}"
                for hand, _ in first.deal[:_MOST_SIGHTS]
            }
        cards = {"c1": "the first card"}
        cards.setdefault(f"c{self.table.deal}", "the last card")
        return {words: name + part_read(self.wager) for name, words in cards.items()}

    def usual_cut(self) -> int | None:
        # A quarter of the shoe, as in blackjack. A single deck must leave room for two deals.
        return max(self.table.shoe.size // 4, 2 * self.table.deal)

    def counted_deal(self) -> list[str]:
        return [
            "Only the cards that this wager needs are dealt. If a main game takes more, a shoe has "
            "fewer deals, so go by the win per 100."
        ]

    def by_decks(self) -> Mapping[str, CardsTable]:
        shoes = full_shoes(self.table.shoe)
        return {label: replace(self.table, shoe=shoe) for label, shoe in shoes.items()}


def _titled(name: str) -> str:
    return name.replace("_", " ").strip().capitalize() or name


def _quoted(name: str) -> str:
    return f"“{name.replace('_', ' ')}”"


def _step_sentences(step: Step, say: Callable[[str], str]) -> Iterator[str]:
    """What one step does, in the order in which it does it."""
    if step.when:
        yield f"This step is taken only if {say(step.when)}."
    for hand, card in step.start:
        yield f"{_titled(hand)} gets a {card} that is not from the shoe."
    if step.deal:
        cards = series([f"{counted(n, 'card')} to {_titled(hand)}" for hand, n in step.deal])
        again = f", and go on so until {say(step.until)}" if step.until else ""
        yield f"Deal {cards}{again}."
    for name, text in step.let:
        yield f"As the cards now stand, {_quoted(name)} means: {say(text)}."
    if not step.choose:
        return
    choices = [
        _quoted(name)
        + (f" (which adds {amount(units)} × the first bet)" if units else "")
        + (" (which ends the deal)" if name in step.ends else "")
        for name, units in step.choose
    ]
    sees = f" sees {series([*map(say, step.sees)])}, and" if step.sees else ""
    yield f"The player{sees} chooses {series(choices, 'or')}."
    if step.play:
        fixed = [f"{_quoted(name)} if {say(text)}" for name, text in step.play]
        otherwise = next(name for name, _ in step.choose if name not in dict(step.play))
        yield f"These figures take him to choose {'; '.join(fixed)}; and else {_quoted(otherwise)}."


def _sentence(table: CardsTable) -> str:
    shoe, deal = table.shoe, table.deal
    if table.steps and table.steps.has_loop:
        return (
            f"The steps are followed through every deal from {shoe.name}. A deal's chance is the "
            "product, card by card, of the cards of that kind that are left over all that are left."
        )
    factors = " × ".join(f"{shoe.size - (0 if shoe.infinite else n):,}" for n in range(deal))
    product = f"{factors} = {shoe.deals(deal):,}" if deal > 1 else factors
    said = f"A deal of {counted(deal, 'card')} from {shoe.name} can come in {product} equal ways."
    return f"{said} The steps take their cards from the top of it." if table.steps else said


WORKING = PlainWorking(_sentence)
