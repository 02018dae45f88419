"""The 36 rolls: the first die down, and the second across."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import product

from houseedge.display.charts import tone
from houseedge.games.board import (
    HOLDS,
    MIXED,
    NEVER,
    Board,
    Square,
    mixed_square,
    on_first_round,
    settled_by,
    share_square,
)
from houseedge.games.craps.one_roll import cells
from houseedge.games.craps.table import CrapsTable
from houseedge.games.craps.tally import starts, tally
from houseedge.games.craps.vocabulary import HIGH, LOW
from houseedge.progress import Progress
from houseedge.wager.logic import Node
from houseedge.wager.settlement import Answers, Settlement

Faces = tuple[int, int]

_FACES = range(1, 7)
_FIRST = {"win": "Wins", "lose": "Loses", "push": "Pushes", "blank": "Stays up"}


class Rolls:
    """The board of craps."""

    def wager(self, settlement: Settlement, table: CrapsTable, progress: Progress) -> Board:
        """The first roll; or the last, for a bet such as Fire that no first roll can win."""
        point = next(iter(starts(settlement.wager, table)))
        questions = [on_first_round(node) for node in (*settlement.questions, settlement.settles)]
        squares = {}
        for roll in cells(questions, replace(table, point=point)):
            if roll.ways and not settlement.is_offered(roll.answers):
                squares[roll.dice] = Square("never", ["The bet is not offered on this roll."])
            elif roll.ways and roll.answers[-1]:
                paid_by = settlement.matched(roll.answers)
                notes = [settled_by(settlement, paid_by)]
                squares[roll.dice] = Square(tone(settlement.pays(paid_by)), notes)
            elif roll.ways:
                squares[roll.dice] = Square("blank", ["The bet stays up."])
        can_win = any(square.tone == "win" for square in squares.values())
        if not can_win and not settlement.wager.offered.text:  # such a bet has only one roll
            return _last_roll(settlement, table, progress)
        when = f"with the point on {point}" if point else "a come-out"
        legend = _FIRST | ({"never": "Not offered"} if settlement.wager.offered.text else {})
        return _board(squares, legend, f"The bet's first roll, {when}.")

    def chance(self, questions: Sequence[Node], table: CrapsTable, progress: Progress) -> Board:
        """The chances on the next roll."""
        rolls = cells(questions, table)
        return _board({r.dice: share_square({r.answers: Fraction(r.ways)}) for r in rolls}, HOLDS)


BOARD = Rolls()


def _last_roll(settlement: Settlement, table: CrapsTable, progress: Progress) -> Board:
    questions = [*settlement.questions, LOW, HIGH]
    solution = tally(settlement.wager, settlement.settles, questions, table, progress)
    tallies: dict[Faces, dict[Answers, Fraction]] = defaultdict(dict)
    for answers, chance in solution.chances.items():
        low, high = answers[-2:]
        for dice in (low, high), (high, low):
            # No condition can tell the dice apart, so a pair's chance splits by each cell's ways.
            if share := Fraction(table.dice.cell_ways(*dice), table.dice.pair_ways(*dice)):
                tallies[dice][answers] = chance * share
    squares = {
        (a, b): mixed_square(settlement, tallies[a, b], "of bets end on this roll")
        if (a, b) in tallies
        else Square("never", ["This roll never ends the bet."])
        for a, b in product(_FACES, _FACES)
        if table.dice.cell_ways(a, b)
    }
    caption = "No first roll wins, so this shows the roll that ends the bet."
    return _board(squares, MIXED | {"never": "Never ends it"}, caption)


def _board(squares: Mapping[Faces, Square], legend: Mapping[str, str], caption: str = "") -> Board:
    rows = [
        [squares.get((a, b), NEVER)._replace(title=f"{a} and {b}", text=str(a + b)) for b in _FACES]
        for a in _FACES
    ]
    return Board("First die", "Second die", 1, rows, legend, caption)
