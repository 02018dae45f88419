"""One throw, made a die at a time."""

from collections import Counter
from collections.abc import Sequence

from houseedge.games.deal import Dealer, Labels, Round, Side, draw_face
from houseedge.games.dice.table import DiceTable
from houseedge.wager.settlement import Settlement


class DiceDealer(Dealer):
    """Each die is thrown from its own faces."""

    labels = Labels("Throw the dice", "Throw", "Throw a winner")
    throws_together = True

    def __init__(self, table: DiceTable, settlement: Settlement | None) -> None:
        super().__init__(table, settlement)
        self._faces = [Counter(faces) for faces in table.each]
        self.most, self.choices = table.dice, tuple(map(str, table.numbers))

    def draw(self, wanted: str, earlier: Sequence[Round], so_far: Sequence[str]) -> str:
        return draw_face(wanted, self._faces[len(so_far)])

    def play(self, pieces: Sequence[str], earlier: Sequence[Round]) -> Round:
        dice = [int(piece) for piece in pieces[: self.most]]
        if len(dice) < self.most:
            return Round(pieces, {"The dice": Side(dice, "", self.most)}, f"die {len(dice) + 1}")
        total = sum(dice)
        facts = dict(zip(self.table.slots, dice, strict=True), total=total)
        sides = {"The dice": Side(dice, str(total), self.most)}
        return Round(pieces[: self.most], sides, result=f"The total is {total}.", facts=facts)
