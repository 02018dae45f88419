"""Craps in a workbook: each event's chance is solved from the 36 cells."""

from functools import cached_property

from houseedge.display.formula import Formula
from houseedge.games.craps.sheets.dice_sheet import DICE, write_dice
from houseedge.games.craps.sheets.working import solve, write_working
from houseedge.games.craps.table import CrapsTable
from houseedge.games.craps.tally import with_odds
from houseedge.games.sheets import Chances, Sheets, Sought
from houseedge.wager.settlement import Settlement

_TOO_LARGE = (
    "This bet's chain of states is too large for a spreadsheet to solve well. Its probabilities "
    "and mean rolls are values from the exact engine. The rest is live."
)


class CrapsSheets(Sheets[CrapsTable]):
    names = (DICE,)

    @cached_property
    def _cells(self) -> list[Formula]:
        return write_dice(self._book, self._table)

    def chances(self, sought: Sought) -> Chances:
        wager, table, rows, _, name = sought
        cells = self._cells
        backed = with_odds(Settlement(wager), table, table.odds) if table.odds else None
        if solved := solve(wager, rows, table, backed):
            name = self._book.free_name(f"{name[:23]} working")
            title = f"{wager.name}: the working", f"craps · {table.setting}"
            found = write_working(self._book, name, title, solved, cells)
        else:
            found = super().chances(sought)._replace(note=_TOO_LARGE)
        return found._replace(mean_staked=backed.mean_staked if backed else None)
