"""The sheet on which a reader can try a wager of their own against the hands."""

from fractions import Fraction

from xlsxwriter.utility import xl_col_to_name

from houseedge.display import formula
from houseedge.display.formula import Formula, number, reference
from houseedge.display.sheet import Book, Sheet
from houseedge.games.baccarat.sheets.ways import HandColumns
from houseedge.games.baccarat.table import BaccaratTable

NAME = "Your wager"

_OWN_ROWS = 10


def write_own(book: Book, table: BaccaratTable, hands: HandColumns) -> None:
    """Write an empty table of events, with instructions."""
    total = hands.total
    sheet = Sheet(book, NAME, [46, len(f"{table.shoe.total_ways:,}") + 3, 14, 14, 14])
    sheet.title("Your wager", f"As exported: baccarat · {table.setting}")
    sheet.header(["Event", hands.shoe.title, "Probability", "Pays (to 1)", "Return"])
    whole = reference(sheet.row + _OWN_ROWS + 1, 1, total.value).fixed()
    ways: list[Formula] = []
    chances, returns = [], []
    for n in range(_OWN_ROWS + 1):
        if n < _OWN_ROWS:
            for column, style in ((0, "input"), (1, "input count"), (3, "input")):
                sheet.text(column, "", style)
            count, pay = (reference(sheet.row, column, Fraction()) for column in (1, 3))
        else:
            sheet.text(0, "Anything else")
            count = sheet.put(1, total - formula.total(ways), "count")
            pay = sheet.put(3, number(-1), "input")
        ways.append(count)
        chances.append(sheet.put(2, count / whole, "chance"))
        returns.append(sheet.put(4, chances[-1] * pay, "decimal"))
        sheet.down()
    sheet.text(0, "Total", "total")
    sheet.put(1, formula.total(ways), "total count")
    sheet.put(2, formula.total(chances), "total chance")
    sheet.text(3, "", "total")
    total_return = sheet.put(4, formula.total(returns), "total decimal")
    sheet.down(2)
    sheet.text(0, "House edge per bet made (pushes counted)", "bold")
    sheet.put(1, -total_return, "percent bold")
    sheet.down()
    sheet.heading("How to use it")
    sheet.note(
        "Give each event that wins or pushes a row: its name, its pay (40 for 40 to 1, 0 for a "
        "push), and a SUMIFS that adds column L of the hands that match. Banker winning with a "
        "three-card 7 is:"
    )
    sheet.text(0, '=SUMIFS(Hands!L:L,Hands!H:H,7,Hands!J:J,1,Hands!K:K,"B")', "code indent")
    sheet.down()
    sheet.note(
        'For a range, use a criterion such as ">=8". For "or", add two SUMIFS. No hand may be in '
        "two of them, or in two events: it would count twice. Each side's first two cards are "
        "listed in one order only, so ask of both cards alike. Tens and pictures are 0."
    )
    sheet.heading("The columns of the hands")
    hints = {8: " (1 or 0)", 9: " (1 or 0)", 10: " (P, B or T)"}
    for n, each in enumerate(hands.columns):
        sheet.text(0, f"{xl_col_to_name(n)}: {each.title}{hints.get(n, '')}")
        sheet.down()
