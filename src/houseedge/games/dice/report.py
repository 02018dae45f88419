"""Plain dice in words: the report's sentences, and the working of a figure."""

from houseedge.figures import counted, series
from houseedge.games.dice.table import DiceTable, Faces
from houseedge.games.report import Words
from houseedge.games.simulation.record import Example
from houseedge.games.working import PlainWorking


class DiceWords(Words[DiceTable]):
    example_titles = ("The throw",)

    def method(self) -> str:
        if self.table.spans:
            return (
                "Every throw, taken in order, is equally likely. What the conditions remember from "
                "throw to throw makes a Markov chain, which is solved in whole numbers."
            )
        return (
            "Dice are counted in full. Every throw, taken in order, is equally likely, and is "
            "tried against the wager's outcomes. An outcome's probability is its ways over the "
            "total."
        )

    def terms(self) -> list[str]:
        each = self.table.each
        if len(set(each)) > 1:
            marks = (f"{slot} has {_faces(faces)}" for slot, faces in self.table.slots.items())
            dice = f"{len(each)} dice: {'; '.join(marks)}"
        else:
            thrown = f"{len(each)} dice, each" if each[1:] else "one die, or one spin of a wheel,"
            dice = f"{thrown} with {_faces(each[0])}"
        if self.table.spans:
            return [f"The bet stays up until an outcome matches. Each throw is of {dice}."]
        return [f"The bet is settled on one throw of {dice}."]

    def simulated(self) -> str:
        return "each on throws of its own" if self.table.spans else "each on a throw of its own"

    def example(self, example: Example) -> list[str]:
        told = (f"{series(x)}, which total {sum(x)}" if x[1:] else str(x[0]) for x in example[1:])
        return ["; then ".join(told) + "."]


def _faces(faces: Faces) -> str:
    is_run = len(faces) > 2 and faces == tuple(range(faces[0], faces[0] + len(faces)))
    marked = f"{faces[0]} to {faces[-1]}" if is_run else series(faces)
    return f"{counted(len(faces), 'equally likely face')} marked {marked}"


def _sentence(table: DiceTable) -> str:
    factors = " × ".join(f"{len(faces):,}" for faces in table.each)
    product = f"{factors} = {table.total_ways:,}" if table.dice > 1 else factors
    lasts = " The bet stays up until an outcome matches." if table.spans else ""
    return f"A throw of {table.setting} can fall in {product} equal ways.{lasts}"


WORKING = PlainWorking(_sentence)
