"""The working that explains a craps figure: the 36 ways, and what follows each first roll."""

from collections.abc import Sequence
from fractions import Fraction

from houseedge import figures
from houseedge.display.blocks import Block, Grid
from houseedge.errors import LimitError
from houseedge.figures import exactly, percent
from houseedge.games.craps.dice import Dice
from houseedge.games.craps.one_roll import Cell, FirstRoll, cells, first_rolls
from houseedge.games.craps.rules import TOTALS
from houseedge.games.craps.table import CrapsTable
from houseedge.games.craps.vocabulary import reads_the_point
from houseedge.games.working import Working
from houseedge.progress import Progress
from houseedge.wager.logic import Node
from houseedge.wager.model import Wager

_FACES = range(1, 7)


class CrapsWorking(Working):
    def ways(self, table: CrapsTable) -> list[Block]:
        return _dice_blocks(table.dice)

    def wager(self, wager: Wager, table: CrapsTable, progress: Progress) -> list[Block]:
        try:
            return first_roll_blocks(first_rolls(wager, table, progress), wager, table)
        except LimitError:
            return ["The bet has too many states to be set out by its first roll."]

    def chance(self, questions: Sequence[Node], table: CrapsTable) -> list[Block]:
        return _roll_blocks(cells(questions, table))


def _dice_blocks(dice: Dice) -> list[Block]:
    cells = "Two dice fall in 36 equal ways. Each cell holds the total."
    if dice.is_controlled:
        cells = "Each cell holds the total. The shooter's control sets the weight of each cell."
    elif not dice.is_fair:
        cells = "Each cell holds the total. Its ways are the product of its faces' weights."
    if dice.first != dice.second:
        down, across = dice.as_typed
        cells += f" The first die ({down}) runs down, and the second ({across}) across."
    return [
        cells,
        Grid(["Die", *map(str, _FACES)], [[str(a), *(str(a + b) for b in _FACES)] for a in _FACES]),
        Grid(["Total", *map(str, TOTALS)], [["Ways", *(f"{dice.ways(t):,}" for t in TOTALS)]]),
    ]


def first_roll_blocks(rolls: Sequence[FirstRoll], wager: Wager, table: CrapsTable) -> list[Block]:
    """A row for each first roll: the chance to roll it, the chance to win then, the product."""
    dice = table.dice
    wins, pushes, loses = (
        sum((roll.chance * getattr(roll, result) for roll in rolls), Fraction())
        for result in ("wins", "pushes", "loses")
    )
    rows = [
        [
            str(roll.total),
            _result_in_words(roll),
            exactly(roll.chance) if wager.offered.text else f"{roll.ways}/{dice.total_ways}",
            _chance_to_win(roll, dice),
            exactly(roll.chance * roll.wins),
            percent(roll.chance * roll.wins, 2),
        ]
        for roll in rolls
    ]
    is_comeout = not table.point and wager.keys["made"] != "point" and reads_the_point(wager)
    first = "Come-out" if is_comeout else "First roll"
    results = {"wins": wins, "loses": loses} | ({"pushes": pushes} if pushes else {})
    said = [f"{name} {_fraction_and_decimal(chance)}" for name, chance in results.items()]
    return [
        Grid(
            [first, "The bet", "To roll it", "Then to win", "Product", "Percent"],
            rows,
            ["Total", "", "1", "", exactly(wins), percent(wins, 2)],
            words=(0, 1),
        ),
        f"So the {'flat bet' if table.odds else 'bet'} {figures.series(said)}.",
    ]


def _result_in_words(roll: FirstRoll) -> str:
    if not roll.settles:
        return "goes on"
    sure = {"wins": roll.wins, "pushes": roll.pushes, "loses": roll.loses}
    return next((name for name, chance in sure.items() if chance == 1), "settles")


def _chance_to_win(roll: FirstRoll, dice: Dice) -> str:
    """The chance to win after this roll. A race between it and 7 stays in ways: 4/10, not 2/5."""
    race = roll.ways + dice.ways(7)
    if not roll.settles and roll.total != 7 and roll.wins * race in (roll.ways, dice.ways(7)):
        return f"{roll.wins * race}/{race}"
    return exactly(roll.wins)


def _fraction_and_decimal(chance: Fraction) -> str:
    short = chance.denominator > 1 and figures.is_short(chance)
    return f"{chance} = {figures.chance(chance)}" if short else exactly(chance)


def _roll_blocks(cells: Sequence[Cell]) -> list[Block]:
    """The pairs of dice that count, by total.

    A cell's last two answers are whether the given condition holds, and whether both conditions do.
    """
    given = [cell for cell in cells if cell.answers[-2] and cell.ways]
    hits = [cell for cell in given if cell.answers[-1]]
    is_narrowed = any(cell.ways and not cell.answers[-2] for cell in cells)
    rows = []
    for total in sorted({sum(cell.dice) for cell in hits}):
        made = [cell for cell in hits if sum(cell.dice) == total]
        rows.append([str(total), _pairs(made), f"{_ways(made):,}"])
    among = f"the given condition leaves {_pairs(given)}, with" if is_narrowed else "two dice have"
    return [
        Grid(["Total", "Dice that count", "Ways"], rows, ["All", "", f"{_ways(hits):,}"], (0, 1)),
        f"In all, {among} {_ways(given):,} ways. So the chance is {_ways(hits)}/{_ways(given)}.",
    ]


def _pairs(cells: Sequence[Cell]) -> str:
    return " ".join(f"({cell.dice[0]},{cell.dice[1]})" for cell in cells)


def _ways(cells: Sequence[Cell]) -> int:
    return sum(cell.ways for cell in cells)
