"""The sheet of the dice and the rules."""

from collections.abc import Sequence

from houseedge.display import formula
from houseedge.display.formula import Formula, number, plain
from houseedge.display.sheet import Book, Sheet
from houseedge.games.craps.report import house_rules
from houseedge.games.craps.rules import TOTALS
from houseedge.games.craps.sheets.chain import CELLS
from houseedge.games.craps.table import CrapsTable

DICE = "Dice"


def write_dice(book: Book, table: CrapsTable) -> list[Formula]:
    """Write the sheet, and return references to the chance of each cell."""
    sheet = Sheet(book, DICE, [20, *[16] * 6])
    sheet.title("The dice and the rules", f"craps · {table.setting}")
    faces = [str(face) for face in range(1, 7)]
    sheet.header(["Face", *faces])
    dice, weights = table.dice.distinct, []
    labels = ["Weight"] if len(dice) == 1 else ["Weight, first die", "Weight, second die"]
    for label, die in zip(labels, dice, strict=True):
        sheet.text(0, label)
        weights.append([sheet.put(n, number(w), "count") for n, w in enumerate(die, 1)])
        sheet.down()
    first, second = weights[0], weights[-1]

    def grid(heading: str, cells: Sequence[Formula], style: str) -> list[Formula]:
        sheet.heading(heading)
        sheet.header(["First \\ second die", *faces])
        written = []
        for (a, b), cell in zip(CELLS, cells, strict=True):
            sheet.text(0, str(a), "bold")
            written.append(sheet.put(b, cell, style))
            if b == 6:
                sheet.down()
        return written

    totals = grid("The 36 cells: totals", [plain(a + b) for a, b in CELLS], "")
    products = [first[a - 1].fixed() * second[b - 1].fixed() for a, b in CELLS]
    factors = "the two weights"
    if table.dice.is_controlled:
        own = [number(table.dice.control[cell]) for cell in CELLS]
        control = grid("The shooter's weight on each cell", own, "count")
        products = [cell * weight for cell, weight in zip(products, control, strict=True)]
        factors = "the two weights and the shooter's"
    ways = grid(f"Their ways: {factors} multiplied", products, "count")
    chances = grid("Their chances", [cell / formula.total(ways) for cell in ways], "chance")
    sheet.heading("By total")
    sheet.header(["Total", "Ways", "Chance"])
    for total in TOTALS:
        key = sheet.put(0, number(total), "indent")
        matches = [cell.value == total for cell in totals]
        for column, (cells, style) in enumerate(((ways, "count"), (chances, "chance")), 1):
            sheet.put(
                column, formula.total_if(formula.span(totals), key.text, cells, matches), style
            )
        sheet.down()
    sheet.heading("The rules")
    for rule in house_rules(table):
        sheet.note(rule)
    return [chance.on(DICE) for chance in chances]
