"""Plain dice in a workbook: each wager has a sheet of cases, which reads the faces' weights."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from math import prod

import numpy as np

from houseedge.cards import draws
from houseedge.cards.draws import Draws
from houseedge.display import formula
from houseedge.display.formula import Formula, number, reference
from houseedge.display.sheet import Book, Sheet
from houseedge.figures import series
from houseedge.games.dice.table import DiceTable, Faces
from houseedge.games.dice.tally import alike_dice, tally
from houseedge.games.sheets.cases import Case, Cases, Numbering, check_cases, write_cases
from houseedge.games.sheets.game_sheets import Chances, Export, Sheets, Sought
from houseedge.games.sheets.rounds import over_rounds
from houseedge.wager.arrays import Evaluator
from houseedge.wager.logic import Node
from houseedge.wager.model import Wager
from houseedge.wager.settlement import Answers

_TOTAL, _UNCHANGED, _FIRST_FACE = 3, 4, 7  # rows of the sheet of faces


class _Faces:
    """The sheet of one kind of die. Its rows are fixed, so cases can refer to it beforehand."""

    def __init__(self, book: Book, faces: Sequence[int]) -> None:
        self.name, self._weights = book.free_name("Faces"), sorted(Counter(faces).items())
        self.weights = {
            face: self._cell(row, weight)
            for row, (face, weight) in enumerate(self._weights, _FIRST_FACE)
        }
        self.total, self.unchanged = self._cell(_TOTAL, len(faces)), self._cell(_UNCHANGED, 1)

    def _cell(self, row: int, value: int) -> Formula:
        return reference(row, 1, Fraction(value)).fixed().on(self.name)

    def write(self, book: Book) -> None:
        sheet, cells = Sheet(book, self.name, [36, 16]), []
        sheet.title("The faces of a die", "A face's chance is its weight over the total.")
        sheet.row = _FIRST_FACE - 1
        sheet.header(["Face", "Weight"])
        for face, weight in self._weights:
            sheet.put(0, number(face), "indent")
            cells.append(sheet.put(1, number(weight), "input"))
            sheet.down()
        sheet.fit_to_page()
        sheet.row = _TOTAL
        sheet.line("Total weight", formula.total(cells), "")
        sheet.line("1 while the weights are as exported", formula.all_as_now(cells), "")


class DiceSheets(Sheets[DiceTable]):
    def __init__(self, export: Export, bets: Sequence[tuple[Wager, DiceTable]]) -> None:
        super().__init__(export, bets)
        kinds = dict.fromkeys(faces for _, table in bets for faces in table.each)
        self._faces = {faces: _Faces(export.book, faces) for faces in kinds}

    def chances(self, sought: Sought) -> Chances:
        if sought.table.spans:

            def possible(asked: Sequence[Node]) -> Iterable[Answers]:
                return tally(tuple(asked), sought.table, progress=self.export.progress)

            return over_rounds(self.export, sought, possible, self._ways, "one throw")
        numbering = Numbering.of_wager(sought)
        return self._ways(sought, numbering)._replace(events=numbering.events(sought))

    def _ways(self, sought: Sought, numbering: Numbering) -> Chances:
        cases = _cases(numbering, sought.table, self._faces)
        return write_cases(self.export.book, sought, numbering, cases)

    def unchanged(self, table: DiceTable) -> Formula:
        return prod((self._faces[x].unchanged for x in dict.fromkeys(table.each)), start=number(1))

    def finish(self) -> None:
        for faces in self._faces.values():
            faces.write(self.export.book)


def _cases(numbering: Numbering, table: DiceTable, sheets: Mapping[Faces, _Faces]) -> Cases:
    """A case for each throw. Dice that the conditions treat alike are listed in one order."""
    questions, dice = numbering.questions, {x: sheets[faces] for x, faces in table.slots.items()}
    evaluator = Evaluator(questions)
    facts = {fact.name for fact in evaluator.facts}
    alike = alike_dice(questions, table, [x for x in dice if {x, "total"} & facts] or ["d1"])
    read = [slot for each in alike for slot in each]
    groups = [(list(dice[each[0]].weights), len(each)) for each in alike]
    check_cases(prod(draws.multisets(len(numbers), size) for numbers, size in groups))
    throws = draws.together(
        [
            draws.unordered(Draws(np.array([numbers]), np.ones(len(numbers), np.int64)), size)
            for numbers, size in groups
        ]
    )
    answers = evaluator(
        {"total": throws.kinds.sum(axis=0), **dict(zip(read, throws.kinds, strict=True))}
    )
    events = numbering.of_each(answers, throws.ways.shape).tolist()
    others = prod((die.total for slot, die in dice.items() if slot not in read), start=number(1))
    rows = [
        Case(
            [" ".join(map(str, throw)), str(sum(throw)) if "total" in facts and throw[1:] else ""],
            [
                number(orders),
                *(dice[x].weights[face] for x, face in zip(read, throw, strict=True)),
                others,
            ],
            event,
        )
        for throw, orders, event in zip(
            throws.kinds.T.tolist(), throws.ways.tolist(), events, strict=True
        )
    ]
    named = series([*dict.fromkeys(f"the sheet “{die.name}”" for die in dice.values())])
    method = (
        "A row is a throw, with the other orders of it that the wager cannot tell apart. Its ways "
        f"are its orders times the weight of each face, from {named}."
    )
    factors = ["Orders", *(f"Weight of {slot}" for slot in read), "Any faces for the rest"]
    every_throw = prod((die.total for die in dice.values()), start=number(1))
    return Cases(method, [f"Throw: {' '.join(read)}", "Total"], factors, rows, every_throw)
