"""The working of a baccarat figure: the ways to deal six cards, and what is asked of each."""

from houseedge.cards.shoe import Shoe
from houseedge.display.blocks import Block
from houseedge.games.baccarat.table import BaccaratTable
from houseedge.games.plain_working import PlainWorking
from houseedge.progress import Progress
from houseedge.wager.model import Wager


class _Working(PlainWorking):
    def wager(self, wager: Wager, table: BaccaratTable, progress: Progress) -> list[Block]:
        return [*super().wager(wager, table, progress), *([_onward(table)] if table.spans else [])]


WORKING = _Working(lambda table: shoe_sentence(table.shoe), "played by the drawing rules and tried")


def _onward(table: BaccaratTable) -> str:
    source = "the full shoe" if table.is_independent else "the cards that are left"
    return (
        f"While none matches, the bet stays up for another hand, dealt from {source}. An outcome's "
        "chance is the sum, over every run of hands that ends in it, of the product of each hand's "
        "chance."
    )


def shoe_sentence(shoe: Shoe) -> str:
    """In how many ways the six cards can come."""
    if shoe.infinite:
        return "Six cards decide a hand. From an infinite shoe they come in 52⁶ equal ways."
    factors = " × ".join(str(shoe.size - n) for n in range(6))
    return f"Six cards decide a hand, and can come in {factors} = {shoe.total_ways:,} equal ways."
