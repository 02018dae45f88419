"""Plain dice in words: the report's sentences, and the working of a figure."""

from houseedge.figures import counted, series
from houseedge.games.dice.table import DiceTable
from houseedge.games.report import Words
from houseedge.games.simulation.record import Example
from houseedge.games.working import PlainWorking


class DiceWords(Words[DiceTable]):
    example_titles = ("The throw",)

    def method(self) -> str:
        return (
            "Dice are counted in full. Every throw, taken in order, is equally likely, and is "
            "tried against the wager's outcomes. An outcome's probability is its ways over the "
            "total."
        )

    def terms(self) -> list[str]:
        faces, size = self.table.faces, len(self.table.faces)
        is_run = size > 2 and faces == tuple(range(faces[0], faces[0] + size))
        marked = f"{faces[0]} to {faces[-1]}" if is_run else series(faces)
        thrown = (
            "one die, or one spin of a wheel,"
            if self.table.dice == 1
            else f"{self.table.dice} dice, each"
        )
        return [
            f"The bet is settled on one throw of {thrown} with "
            f"{counted(size, 'equally likely face')} "
            f"marked {marked}."
        ]

    def simulated(self) -> str:
        return "each on a throw of its own"

    def example(self, example: Example) -> list[str]:
        _, dice = example
        return [f"{series(dice)}, which total {sum(dice)}." if len(dice) > 1 else f"{dice[0]}."]


def _sentence(table: DiceTable) -> str:
    factors = " × ".join([f"{len(table.faces):,}"] * table.dice)
    product = f"{factors} = {table.total_ways:,}" if table.dice > 1 else factors
    return f"A throw of {table.setting} can fall in {product} equal ways."


WORKING = PlainWorking(_sentence)
