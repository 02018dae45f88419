"""Plain cards in a workbook: each wager has a sheet of cases, which reads the sheet of its shoe."""

from collections.abc import Sequence

from houseedge.cards.card import Detail
from houseedge.cards.card_names import detail_read
from houseedge.display.formula import Formula
from houseedge.games.cards.step_cases import step_cases
from houseedge.games.cards.table import CardsTable, slots_of
from houseedge.games.sheets.cases import Numbering, write_cases
from houseedge.games.sheets.deals import dealt_cases
from houseedge.games.sheets.game_sheets import Chances, Export, Sheets, Sought
from houseedge.wager.model import Wager
from houseedge.wager.settlement import Settlement


class CardsSheets(Sheets[CardsTable]):
    def __init__(self, export: Export, bets: Sequence[tuple[Wager, CardsTable]]) -> None:
        super().__init__(export, bets)
        for wager, table in bets:
            reads_values = detail_read(Settlement(wager).questions) == Detail.VALUE
            export.shoes[table.shoe].by_value |= reads_values

    def chances(self, sought: Sought) -> Chances:
        numbering, table, progress = Numbering.of_wager(sought), sought.table, self.export.progress
        shoe = self.export.shoes[table.shoe]
        if table.steps:
            cases = step_cases(sought.wager, table, numbering, shoe, progress)
        else:
            cases = dealt_cases(
                numbering, numbering.questions, slots_of(table.deal), shoe, progress
            )
        chances = write_cases(self.export.book, sought, numbering, cases)
        return chances._replace(events=numbering.events(sought))

    def unchanged(self, table: CardsTable) -> Formula:
        return self.export.shoes[table.shoe].unchanged
