"""A game in steps: each step as its file wrote it, with its conditions compiled to nodes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from houseedge.cards.card import Card
from houseedge.errors import Place
from houseedge.wager.condition import Site
from houseedge.wager.logic import FALSE, TRUE, Node
from houseedge.wager.vocabulary import Term, Vocabulary

# A hand, a card, or a number or a test; None if it is missing. A card of `start` is given as text.
Sighting = Sequence[Card | str] | Card | int | None


class ShownEntry(NamedTuple):
    """One entry of a step's `sees`.

    A card is coded as its number plus 1, or as 0 if it is missing. `values` has one such code for a
    card, and one for each position of a hand. For a number or a test it has two nodes: whether the
    value exists, and the value.
    """

    text: str
    term: Term
    values: tuple[Node, ...]
    slots: tuple[str, ...] = ()  # of the cards that a hand always starts with; "" for a printed one

    @property
    def is_cards(self) -> bool:
        """Whether it is a hand or a card."""
        return self.term.hand is not None or self.term.kind == "card"


@dataclass(frozen=True, slots=True)
class Step:
    """One [[step]]. Its keys act in the order of these fields, and its names are in lower case.

    A text is as it was typed, or blank if the key was left out.
    """

    position: int  # from 0
    place: Place = field(compare=False)
    when: str = ""
    start: tuple[tuple[str, Card], ...] = ()  # each card from outside the shoe, with its hand
    deal: tuple[tuple[str, int], ...] = ()  # each hand, with how many cards it gets in a row
    until: str = ""
    let: tuple[tuple[str, str], ...] = ()
    sees: tuple[str, ...] = ()
    choose: tuple[tuple[str, Fraction], ...] = ()  # each choice, with the units that it adds
    ends: tuple[str, ...] = ()
    # The first of these choices whose condition holds is taken, or else the first that is not here.
    play: tuple[tuple[str, str], ...] = ()

    runs: Node = TRUE  # its `when` holds, and no choice has ended the game
    stops: Node = FALSE  # a loop's `until`
    chosen: Node = FALSE  # a position in `choose`; 0 where the step does not run
    shown: tuple[ShownEntry, ...] = field(default=(), compare=False)
    seen: tuple[Node, ...] = ()  # all the values of `shown`, each 0 where the step does not run
    # The file's own numbers and tests as they stand at a choice, in which to describe the play.
    named: Mapping[str, Term] = field(default_factory=dict, compare=False)

    @property
    def turns(self) -> list[str]:
        """The hand that gets each card of its deal."""
        return [hand for hand, cards in self.deal for _ in range(cards)]

    @property
    def is_solved(self) -> bool:
        """Whether it has a choice that is left to the best play."""
        return bool(self.choose) and not self.play

    def slots(self, hand: str) -> list[str]:
        """The names of the cards that it deals to a hand, unless it is a loop."""
        return [f"{self.position} {hand} {n}" for n in range(dict(self.deal)[hand])]


@dataclass(frozen=True, slots=True)
class Steps:
    """A whole game. A wager has it as `keys["step"]`, and its table as `steps`."""

    each: tuple[Step, ...]
    vocabulary: Vocabulary = field(compare=False)  # the names once the last step is over
    hazards: tuple[Site, ...] = field(compare=False)
    unsuited: Mapping[str, Place] = field(compare=False)  # the suits that no `start` gave

    @property
    def hands(self) -> list[str]:
        """The hands' names, in the order in which they first get a card."""
        return [*dict.fromkeys(hand for step in self.each for hand, _ in (*step.start, *step.deal))]

    @property
    def choices(self) -> list[Step]:
        """The steps at which the bettor chooses."""
        return [step for step in self.each if step.choose]

    @property
    def nodes(self) -> list[Node]:
        """Every value that the steps themselves read."""
        shown = (x for step in self.each for entry in step.shown for x in entry.values)
        own = (x for step in self.each for x in (step.runs, step.stops, step.chosen))
        return [*own, *shown, *(site.node for site in self.hazards)]

    @property
    def has_loop(self) -> bool:
        """Whether some step deals until a condition holds."""
        return any(step.until for step in self.each)

    @property
    def most_cards(self) -> int:
        """The cards that the steps take if they all run, with one for each loop."""
        return sum(1 if step.until else len(step.turns) for step in self.each)
