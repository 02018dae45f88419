"""The sheet of a shoe: its blue cells, and the counts of cards that the cases read from them."""

from fractions import Fraction
from math import prod

from houseedge.cards.card import VALUES, Detail
from houseedge.cards.shoe import Shoe
from houseedge.display import formula
from houseedge.display.formula import Formula, number, reference
from houseedge.display.sheet import Book, Sheet
from houseedge.games.sheets import NoProofError

# The rows are fixed, because other sheets refer to them before this one is written.
_DECKS, _SIZE, _OF_A_RANK, _OF_A_CARD, _UNCHANGED = range(3, 8)
_BY_VALUE = 10  # the row of value 0; the other values follow


def _kinds(value: int, detail: Detail) -> int:
    """How many ranks, or cards of the 52, have this value."""
    return (VALUES.count(value) if detail > Detail.VALUE else 1) * (1, 1, 4)[detail]


class ShoeSheet:
    """Gives references to the counts, and then writes those that were asked for."""

    def __init__(self, book: Book, shoe: Shoe) -> None:
        self.shoe, self._book = shoe, book
        self.name = book.free_name("Shoe")
        self.notes: dict[str, list[str]] = {}  # paragraphs to end with, by heading
        decks = shoe.size // 52
        self.is_full = decks > 0 and shoe.cards == Shoe.of(decks).cards
        self.by_value = not self.is_full  # whether the reader has a count for each value
        self._asked: set[tuple[Detail, bool]] = set()  # and whether it was of one value

    @property
    def title(self) -> str:
        """An infinite shoe has no ways. Its deals are weighed as if each card were put back."""
        return "Weight" if self.shoe.infinite else "Ways"

    @property
    def unchanged(self) -> Formula:
        """A cell that is 1 while the counts are those exported."""
        return self._cell(_UNCHANGED, 1, 1)

    @property
    def counts(self) -> str:
        """The range of the counts by value, from 0 to 9."""
        first, last = (reference(_BY_VALUE + n, 1, Fraction()).fixed() for n in (0, 9))
        return f"'{self.name}'!{formula.span([first, last])}"

    def copies(self, detail: Detail, value: int | None = None) -> Formula:
        """The cards of a value, of one of its ranks or of one rank and suit.

        With no value, the count is one that all ranks share, or all the 52 cards.
        """
        values = range(10) if value is None else [value]
        held = {n for card, n in self._held(detail) if card in values}
        if len(held) > 1:
            raise NoProofError("the shoe lacks particular ranks or suits")
        if value is None:
            self._asked.add((detail, False))
            return self._cell(_OF_A_RANK if detail == Detail.RANK else _OF_A_CARD, 1, *held)
        self.by_value = True
        detail = detail if _kinds(value, detail) > 1 else Detail.VALUE
        self._asked.add((detail, True))
        return self._cell(_BY_VALUE + value, 1 + detail, *held)

    def left(self, cards: Formula, dealt: int) -> Formula:
        """What remains of these cards once so many of them are out."""
        return cards - number(dealt) if dealt and not self.shoe.infinite else cards

    def deals(self, cards: int, dealt: int = 0) -> Formula:
        """The ways to deal so many cards in order, once some others are out."""
        size = self._cell(_SIZE, 1, self.shoe.size)
        return prod((self.left(size, dealt + n) for n in range(cards)), start=number(1))

    def _held(self, detail: Detail) -> list[tuple[int, int]]:
        """The value and the count of each kind of card."""
        if detail == Detail.VALUE:
            return list(enumerate(self.shoe.values))
        if detail == Detail.RANK:
            return list(zip(VALUES, self.shoe.by_kind(detail), strict=True))
        by_rank = zip(VALUES, self.shoe.cards or (), strict=True)
        return [(value, count) for value, suits in by_rank for count in suits]

    def _cell(self, row: int, column: int, value: int) -> Formula:
        return reference(row, column, Fraction(value)).fixed().on(self.name)

    def write(self, is_only: bool) -> None:
        """Write the sheet, once every wager has asked for its counts."""
        shoe, book = self.shoe, self._book
        sheet = Sheet(book, self.name, [46, 16, 16, 16])
        sheet.title("The shoe", f"As exported: {shoe.name}")
        decks = number(shoe.size // 52)
        if self.is_full and not shoe.infinite:
            decks = sheet.line("Decks", decks, "input count").fixed()
            sheet.allow_whole_numbers(_DECKS, 1, least=1)
            if is_only:
                book.workbook.define_name("Decks", f"={decks.on(self.name).text}")
        if self.by_value:
            self._write_by_value(sheet, decks)
        else:
            sheet.row = _SIZE
            sheet.line("Cards in the shoe", number(52) * decks, "count")
            sheet.line("Cards of each rank", number(4) * decks, "count")
            sheet.line("Cards of each rank and suit", decks, "count")
            sheet.line("1 while the shoe is as exported", formula.all_as_now([decks]), "")
        if shoe.infinite:
            sheet.note("An infinite shoe has no ways, so each card is put back into one deck.")
        for heading, paragraphs in self.notes.items():
            sheet.heading(heading)
            for paragraph in paragraphs:
                sheet.note(paragraph)
        sheet.fit_to_page()

    def _write_by_value(self, sheet: Sheet, decks: Formula) -> None:
        sheet.row, counts = _BY_VALUE - 1, []
        titles = {Detail.RANK: "Of each rank", Detail.SUIT: "Of each rank and suit"}
        shown = [detail for detail in titles if (detail, True) in self._asked]
        last = max(shown, default=Detail.VALUE)
        sheet.header(["Value", "Cards", *(title for d, title in titles.items() if d <= last)])
        for value, count in enumerate(self.shoe.values):
            sheet.text(0, {0: "0 (tens and pictures)", 1: "1 (aces)"}.get(value, str(value)))
            cards = number(_kinds(value, Detail.SUIT)) * decks if self.is_full else number(count)
            counts.append(sheet.put(1, cards, "input count"))
            sheet.allow_whole_numbers(sheet.row, 1, least=0)
            for detail in shown:
                if not count % (kinds := _kinds(value, detail)):
                    each = counts[-1] / number(kinds)
                    test = f"MOD({counts[-1].text},{kinds})=0"
                    sheet.put(1 + detail, formula.only_if(test, each), "count")
            sheet.down()
        sheet.down()
        if self._asked - {(Detail.VALUE, True)}:
            sheet.note(
                "Wagers that read ranks or suits take each value's cards to be spread evenly over "
                "them. Those that read a count of each rank, or of each rank and suit, from the "
                "top of this sheet need the same of every value. They show #N/A where that fails."
            )
        end, sheet.row = sheet.row, _SIZE
        size = sheet.line("Cards in the shoe", formula.total(counts), "count")
        others, ten = formula.span(counts[1:]), counts[0].text
        is_even = f"MIN({others})=MAX({others}),{ten}=4*{counts[1].text}"
        for detail, label, kinds in (
            (Detail.RANK, "Cards of each rank", 13),
            (Detail.SUIT, "Cards of each rank and suit", 52),
        ):
            if (detail, False) in self._asked:
                test = f"AND({is_even},MOD({size.text},{kinds})=0)"
                sheet.line(label, formula.only_if(test, size / number(kinds)), "count")
            else:
                sheet.hide_row()
        sheet.line("1 while the shoe is as exported", formula.all_as_now(counts), "")
        sheet.row = end


class Shoes:
    """The shoes of a workbook. Each has one sheet, whichever games are dealt from it."""

    def __init__(self, book: Book) -> None:
        self._book = book
        self._sheets: dict[Shoe, ShoeSheet] = {}

    def __getitem__(self, shoe: Shoe) -> ShoeSheet:
        if shoe not in self._sheets:
            self._sheets[shoe] = ShoeSheet(self._book, shoe)
        return self._sheets[shoe]

    def write(self) -> None:
        """Write their sheets. The name `Decks` is defined only if it cannot be mistaken."""
        for sheet in self._sheets.values():
            sheet.write(is_only=len(self._sheets) == 1)
