"""Baccarat in a workbook. A wager's ways come by the first of these that can give them:

- If it reads the ranks, suits or order of the first four cards alone, a small sheet of cases.
- If it reads only values, a SUMIFS over the sheet of all hands by value (`ways`).
- Otherwise, hands by value times the share of them that have some ranks and suits (`patterns`).

A bet over independent hands has a sheet of states, whose steps are counted in the same ways.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cached_property

from houseedge.cards.card import Detail
from houseedge.cards.shoe import Shoe
from houseedge.display.formula import Formula
from houseedge.games.baccarat.report import house_rules
from houseedge.games.baccarat.sheets import hand_sheet, own_wager
from houseedge.games.baccarat.sheets.patterns import pattern_cases
from houseedge.games.baccarat.sheets.ways import HandColumns, summed_ways
from houseedge.games.baccarat.table import BaccaratTable
from houseedge.games.baccarat.tally import tally
from houseedge.games.baccarat.vocabulary import (
    INITIAL_BY_CARDS,
    SLOTS,
    detail_read,
    unordered_sides,
)
from houseedge.games.sheets import NoProofError
from houseedge.games.sheets.cases import Numbering, write_cases
from houseedge.games.sheets.deals import dealt_cases
from houseedge.games.sheets.game_sheets import Chances, Export, Sheets, Sought
from houseedge.games.sheets.rounds import over_rounds
from houseedge.wager import logic
from houseedge.wager.logic import Node
from houseedge.wager.model import Wager
from houseedge.wager.settlement import Answers, Settlement


class BaccaratSheets(Sheets[BaccaratTable]):
    lists_hands = True

    def __init__(self, export: Export, bets: Sequence[tuple[Wager, BaccaratTable]]) -> None:
        super().__init__(export, bets)
        self._table = bets[0][1]  # the others differ only in how long a bet lasts
        self._shoe = export.shoes[self._table.shoe]
        self._shoe.notes["The rules"] = house_rules(self._table.rules, with_table=True)
        self._reads_hands = False
        export.book.free_name(hand_sheet.NAME)
        export.book.free_name(own_wager.NAME)
        if not export.summary:
            self._shoe.by_value |= not all(_opening(Settlement(each).questions) for each, _ in bets)

    @cached_property
    def _hands(self) -> HandColumns:
        return HandColumns(self._table, self._shoe, self.export.progress)

    def unchanged(self, table: BaccaratTable) -> Formula:
        return self._shoe.unchanged

    def chances(self, sought: Sought) -> Chances:
        if sought.table.spans:
            return self._over_hands(sought)
        numbering = Numbering.of_wager(sought)
        return self._ways(sought, numbering)._replace(events=numbering.events(sought))

    def _ways(self, sought: Sought, numbering: Numbering) -> Chances:
        book, progress = self.export.book, self.export.progress
        if opening := _opening(numbering.questions):
            with suppress(NoProofError):
                cases = dealt_cases(numbering, opening, SLOTS, self._shoe, progress)
                return write_cases(book, sought, numbering, cases)
        if self.export.summary:
            raise NoProofError("this workbook was exported without the hands")
        chances = summed_ways(self._hands, sought, numbering) or write_cases(
            book, sought, numbering, pattern_cases(book, self._hands, sought, numbering)
        )
        self._reads_hands = True
        self._shoe.notes["The hands"] = [hand_sheet.METHOD]
        return chances

    def _over_hands(self, sought: Sought) -> Chances:
        if not sought.table.is_independent:
            raise NoProofError("the bet lasts several hands from one shoe")

        def possible(asked: Sequence[Node]) -> Iterable[Answers]:
            return tally(asked, Shoe.of(None), self._table.rules)  # all that any shoe can deal

        step = "one hand, dealt from the full shoe"
        return over_rounds(self.export, sought, possible, self._ways, step, hand_sheet.NAME)

    def finish(self) -> None:
        if self._reads_hands:
            own_wager.write_own(self.export.book, self._table, self._hands)
            self._part = hand_sheet.lay_out_hands(self.export.book, self._hands.columns, self._shoe)

    def filled(self, workbook: bytes) -> bytes:
        if not self._reads_hands:
            return workbook
        return hand_sheet.add_hands(workbook, self._part, self._hands.columns, self.export.progress)


def _opening(questions: Sequence[Node]) -> tuple[Node, ...] | None:
    """The questions in terms of the first four cards, if they suit a small sheet of cases."""
    by_cards = logic.substitute(questions, INITIAL_BY_CARDS)
    if not {name.partition(".")[0] for name in logic.facts_read(by_cards)} <= {*SLOTS[:4]}:
        return None
    is_in_hands = detail_read(by_cards) == Detail.VALUE and all(unordered_sides(by_cards))
    return None if is_in_hands else by_cards
