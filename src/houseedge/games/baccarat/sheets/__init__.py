"""Baccarat in a workbook: each event's ways are summed from a sheet of all the hands."""

from functools import cached_property

from houseedge.games.baccarat.sheets import hand_sheet, shoe_sheet
from houseedge.games.baccarat.sheets.ways import WaysCounter, as_values
from houseedge.games.baccarat.table import BaccaratTable
from houseedge.games.sheets import Chances, Sheets, Sought


class BaccaratSheets(Sheets[BaccaratTable]):
    names, lists_hands = (shoe_sheet.SHOE, shoe_sheet.OWN, hand_sheet.NAME), True

    @cached_property
    def _counter(self) -> WaysCounter:
        return WaysCounter(self._table, self._progress)

    def chances(self, sought: Sought) -> Chances:
        if sought.table.spans:
            values = super().chances(sought)
            return values._replace(note=f"This bet can last several hands. {values.note}")
        if self._summary:
            return as_values(sought, "This workbook was exported without the hands.")
        return self._counter.count(sought)

    def finish(self) -> None:
        if self._summary:
            shoe_sheet.write_shoe(self._book, self._table, None)
            return
        shoe_sheet.write_own(self._book, self._table, self._counter.columns, self._counter.total)
        shoe_sheet.write_shoe(self._book, self._table, self._counter.total)
        self._part = hand_sheet.lay_out_hands(self._book, self._counter.columns)

    def filled(self, workbook: bytes) -> bytes:
        if self._summary:
            return workbook
        return hand_sheet.add_hands(workbook, self._part, self._counter.columns, self._progress)
