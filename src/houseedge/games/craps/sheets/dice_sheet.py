"""The sheet of the dice, the odds and the rules."""

from collections.abc import Mapping, Sequence
from itertools import product
from typing import NamedTuple, TypeVar

from houseedge.display import formula
from houseedge.display.formula import Formula, number
from houseedge.display.sheet import Book, Sheet
from houseedge.games.craps.report import house_rules
from houseedge.games.craps.rules import TOTALS
from houseedge.games.craps.table import CrapsTable

_FACES = range(1, 7)
_CELLS = tuple(product(_FACES, _FACES))
_Grid = Mapping[tuple[int, int], Formula]  # by the faces of the first and the second die
_Key = TypeVar("_Key")


class DiceCells(NamedTuple):
    """References to the sheet's cells, as another sheet writes them."""

    sheet: str
    cells: _Grid  # the chance of each
    totals: Mapping[int, Formula]  # the chance of each
    multiples: Mapping[int, Formula]  # of the odds, by point
    true_odds: Mapping[int, Formula]  # what they pay, to 1
    unchanged: Formula


def write_dice(book: Book, name: str, table: CrapsTable) -> DiceCells:
    """Write the sheet."""
    sheet = Sheet(book, name, [30, *[13] * 6])
    sheet.title("The dice and the rules", f"As exported: craps · {table.setting}")
    sheet.header(["Face", *map(str, _FACES)])
    dice, weights = table.dice.distinct, []
    labels = ["Weight"] if len(dice) == 1 else ["Weight, first die", "Weight, second die"]
    for label, die in zip(labels, dice, strict=True):
        sheet.text(0, label)
        weights.append([sheet.put(n, number(w), "input").fixed() for n, w in enumerate(die, 1)])
        sheet.down()
    inputs = [cell for die in weights for cell in die]

    totals = _write_grid(sheet, "The 36 cells: totals", [number(a + b) for a, b in _CELLS], "")
    products = [weights[0][a - 1] * weights[-1][b - 1] for a, b in _CELLS]
    ways = of_dice = _write_grid(sheet, "Their ways: the two weights multiplied", products, "")
    if table.dice.is_controlled:
        own = [number(table.dice.control[cell]) for cell in _CELLS]
        control = _write_grid(sheet, "The shooter's weight on each cell", own, "input")
        inputs += control.values()
        products = [ways[cell] * control[cell] for cell in _CELLS]
        ways = _write_grid(sheet, "The cells' ways, times the shooter's weight", products, "")
    shares = [cell / formula.total(list(ways.values())) for cell in ways.values()]
    chances = _write_grid(sheet, "Their chances", shares, "chance")

    def of_total(key: Formula, grid: _Grid) -> Formula:
        matches = [cell.value == key.value for cell in totals.values()]
        keys = formula.span(list(totals.values()))
        return formula.total_if(keys, key.text, list(grid.values()), matches)

    sheet.heading("By total")
    sheet.header(["Total", "Ways of the dice", "Chance"])
    by_dice, by_total = {}, {}
    for total in TOTALS:
        key = sheet.put(0, number(total), "indent")
        by_dice[total] = sheet.put(1, of_total(key, of_dice))
        by_total[total] = sheet.put(2, of_total(key, chances), "chance")
        sheet.down()
    multiples, true_odds = {}, {}
    if table.odds:
        sheet.heading("The odds, which are paid by the ways of the dice")
        sheet.header(["Point", "Multiple", "True odds (to 1)"])
        for point in table.rules.points:
            sheet.put(0, number(point), "indent")
            multiples[point] = sheet.put(1, number(table.odds.on(point)), "input")
            true_odds[point] = sheet.put(2, formula.share(by_dice[7], by_dice[point]))
            sheet.down()
    sheet.down()
    as_now = formula.all_as_now([*inputs, *multiples.values()])
    unchanged = sheet.line("1 while these are as exported", as_now, "")
    sheet.heading("The rules, as exported")
    for rule in house_rules(table):
        sheet.note(rule)
    sheet.fit_to_page()

    def on_sheet(cells: Mapping[_Key, Formula]) -> dict[_Key, Formula]:
        return {key: cell.on(name) for key, cell in cells.items()}

    found = on_sheet(chances), on_sheet(by_total), on_sheet(multiples), on_sheet(true_odds)
    return DiceCells(name, *found, unchanged.on(name))


def _write_grid(sheet: Sheet, heading: str, cells: Sequence[Formula], style: str) -> _Grid:
    sheet.heading(heading)
    sheet.header(["First \\ second die", *map(str, _FACES)])
    written = {}
    for (a, b), cell in zip(_CELLS, cells, strict=True):
        sheet.text(0, str(a), "bold")
        written[a, b] = sheet.put(b, cell, style)
        if b == _FACES[-1]:
            sheet.down()
    return written
