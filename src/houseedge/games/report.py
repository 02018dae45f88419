"""The capability to put a game into words, for a report."""

from collections.abc import Callable, Mapping, Sequence
from typing import Generic

from houseedge.cards.card import RANKS, Detail
from houseedge.cards.card_names import detail_read
from houseedge.cards.shoe import Shoe
from houseedge.display.blocks import Block, Grid
from houseedge.games.simulation.record import Example
from houseedge.games.simulation.simulator import Chooser
from houseedge.games.tally import AnyTable
from houseedge.progress import Progress
from houseedge.wager.logic import Node
from houseedge.wager.model import Wager
from houseedge.wager.vocabulary import Gloss

A_HAND = "a hand of cards"  # the meaning of a name that is said as "Player's cards"


class Words(Generic[AnyTable]):
    """What a report says of one wager at its table. These words are true of any game."""

    example_titles: tuple[str, ...] = ("What came",)

    def __init__(self, wager: Wager, table: AnyTable) -> None:
        self.wager, self.table = wager, table

    def rules(self) -> list[Block]:
        """The house rules."""
        return []

    def method(self) -> str:
        """How the exact chances are found."""
        return "Every result of the game is tried against the wager's outcomes, at its chance."

    def terms(self) -> list[str]:
        """When the bet is made and settled, and any other term that the game adds."""
        return []

    def own_names(self) -> Mapping[str, Gloss]:
        """How to say the names that this wager's file gives to its hands and values."""
        return {}

    def deal(self, say: Callable[[str], str]) -> list[Block]:
        """The wager's own way of dealing. `say` words an expression."""
        return []

    def chooser(self, progress: Progress) -> Chooser | None:
        """The best play, for the simulator to follow, if any choice is left to it."""
        return None

    def simulated(self) -> str:
        """How the simulator plays each bet."""
        return "each played until it settled"

    def example(self, example: Example) -> list[str]:
        """What the simulator saw, in a cell for each of the `example_titles`."""
        return ["; ".join(" ".join(map(str, came)) for came in example[1:])]

    def by_decks(self) -> Mapping[str, AnyTable]:
        """The same table with other shoes, by their number of decks."""
        return {}

    def sights(self) -> Mapping[str, str]:
        """Each card that might be seen before the bet, with the expression for what it tells."""
        return {}

    def usual_cut(self) -> int | None:
        """The cards behind the cut card, unless the shoe is dealt as deep as baccarat's."""
        return None

    def counted_deal(self) -> list[str]:
        """How the shoes that a counter is dealt differ from the table's."""
        return []

    def controlled(self) -> tuple[str, AnyTable] | None:
        """A player who claims to sway the result, and the table if that were true."""
        return None

    def working(self, progress: Progress) -> list[Block]:
        """A step between the rules and the chances that is worth showing, under its heading."""
        return []


def full_shoes(own: Shoe) -> dict[str, Shoe]:
    """The usual shoes and this one's own, each full, by their number of decks."""
    numbers = sorted({1, 2, 4, 6, 8, own.decks or 1})
    return {f"{decks:,}": Shoe.of(decks) for decks in numbers} | {"Infinite": Shoe.of(None)}


def shoe_blocks(shoe: Shoe) -> list[Block]:
    """What the shoe holds, unless that is full decks."""
    if shoe.infinite or shoe == Shoe.of(shoe.size // 52):
        return []
    counts = shoe.by_kind(Detail.RANK if shoe.ranks else Detail.VALUE)
    columns = {rank: [f"{count:,}"] for rank, count in zip(RANKS, counts, strict=False)}
    grid = Grid.of({"Card": ["Number"], **columns}, words=(), ids=(0,))
    tens = "" if shoe.ranks else ", where T is any ten or picture"
    return [f"The shoe holds {shoe.size:,} cards{tens}:", grid]


def part_read(wager: Wager, more: Sequence[Node] = ()) -> str:
    """What to put after a card's name, to see as much of it as the wager reads."""
    detail = detail_read(
        [wager.offered.test, *more, *(outcome.when.test for outcome in wager.outcomes)]
    )
    return {Detail.VALUE: ".value", Detail.RANK: ".rank", Detail.SUIT: ""}[detail]
