"""One craps roll, thrown a die at a time, and what it does to the point."""

from collections.abc import Sequence

from houseedge.games.craps.table import CrapsTable
from houseedge.games.craps.tally import starts
from houseedge.games.craps.vocabulary import roll_facts
from houseedge.games.deal import Dealer, Labels, Round, Side, draw_face
from houseedge.wager.settlement import Settlement

_FACES = range(1, 7)


class CrapsDealer(Dealer):
    """Throws the dice one at a time. The table keeps its point from roll to roll."""

    labels = Labels("Roll the dice", "Roll", "Roll until it wins")
    most, choices, throws_together = 2, tuple(map(str, _FACES)), True

    def __init__(self, table: CrapsTable, settlement: Settlement | None) -> None:
        super().__init__(table, settlement)
        self._point = next(iter(starts(settlement.wager, table))) if settlement else table.point
        # A shooter's control ties the dice together, so the second's weights follow the first.
        self._second = {a: {b: table.dice.cell_ways(a, b) for b in _FACES} for a in _FACES}
        self._first = {a: sum(ways.values()) for a, ways in self._second.items()}

    def draw(self, wanted: str, earlier: Sequence[Round], so_far: Sequence[str]) -> str:
        return draw_face(wanted, self._second[int(so_far[0])] if so_far else self._first)

    def play(self, pieces: Sequence[str], earlier: Sequence[Round]) -> Round:
        dice = [int(piece) for piece in pieces[:2]]
        point = earlier[-1].facts["next point"] if earlier else self._point or 0
        reasons = [f"The point is {point}." if point else "This is a come-out roll."]
        if self.table.odds:
            reasons.append("This follows the flat bet, without the odds behind it.")
        if len(dice) < 2:
            wanted = "the second die" if dice else "the first die"
            return Round(pieces, {"The dice": Side(dice, "", 2)}, wanted, reasons)
        cell = roll_facts(self.table.rules, [(point, min(dice), max(dice))])
        facts = {name: int(values[0]) for name, values in cell.items()}
        result = f"{dice[0]} and {dice[1]} make {sum(dice)}{_effect(facts)}."
        sides = {"The dice": Side(dice, str(sum(dice)), 2)}
        return Round(pieces[:2], sides, "", reasons, result, facts)


def _effect(facts: dict[str, int]) -> str:
    if facts["point"]:
        return ", the point" if facts["won"] else ": seven out" if facts["lost"] else ""
    return ", a natural" if facts["won"] else ": craps" if facts["lost"] else ", the new point"
