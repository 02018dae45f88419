"""Craps in a workbook: each wager has a sheet of states, which reads the sheet of the dice."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from houseedge.display.formula import Formula, added, number, share
from houseedge.errors import InputError
from houseedge.games.craps.sheets.dice_sheet import DiceCells, write_dice
from houseedge.games.craps.sheets.steps import CrapsSteps
from houseedge.games.craps.table import CrapsTable
from houseedge.games.craps.tally import starts, tally, with_odds
from houseedge.games.sheets.cases import Numbering
from houseedge.games.sheets.game_sheets import Chances, Export, SheetEvent, Sheets, Sought
from houseedge.games.sheets.states import find_states, write_states
from houseedge.wager.logic import Node
from houseedge.wager.model import Wager
from houseedge.wager.settlement import Answers, PaidBy, Settlement


class _Ending(NamedTuple):
    """How a bet with odds ends."""

    paid_by: PaidBy
    is_off: bool  # whether the odds are returned, as a Come bet's are on a come-out
    point: int  # 0 if it had none, and so no odds
    is_seven: bool

    @property
    def detail(self) -> str:
        return f", with odds {'off ' if self.is_off else ''}on {self.point}" if self.point else ""


class CrapsSheets(Sheets[CrapsTable]):
    def __init__(self, export: Export, bets: Sequence[tuple[Wager, CrapsTable]]) -> None:
        super().__init__(export, bets)
        self._table, self._name = bets[0][1], export.book.free_name("Dice")

    @cached_property
    def _dice(self) -> DiceCells:
        return write_dice(self.export.book, self._name, self._table)

    def unchanged(self, table: CrapsTable) -> Formula:
        return self._dice.unchanged

    def chances(self, sought: Sought) -> Chances:
        wager, table, progress = sought.wager, sought.table, self.export.progress
        exact: dict[_Ending, Fraction] = {}
        if table.odds:
            settles, numbering, exact = _with_odds(sought)
        else:
            settles, numbering = Settlement(wager).settles, Numbering.of_wager(sought)
        points = self._starts(wager, table)
        steps = CrapsSteps(wager, table, settles, numbering.questions, self._dice)
        states = find_states(
            sought, settles, numbering, steps.results, list(points), steps.phases, progress
        )
        if table.odds:
            events = [self._event(wager, each, exact) for each in numbering.numbers]
        else:
            events = numbering.events(sought)
        chances = write_states(
            self.export.book,
            sought,
            states,
            steps.rows(states.kind_of),
            method=steps.method,
            starts=[(f"A new bet on point {n}" if n else "A new bet", points[n]) for n in points],
            events=events,
            names=numbering.names(),
            rounds_per_step=steps.mean_rolls,
        )
        if not table.odds:
            return chances
        endings = zip(chances.cells, numbering.numbers, strict=True)
        odds = (cell * self._stake(wager, end.point) for cell, end in endings if cell and end.point)
        return chances._replace(mean_staked=added([number(1), *odds]))

    def _starts(self, wager: Wager, table: CrapsTable) -> dict[int, Formula]:
        """Each point on which the bet can be made, with its share of new bets."""
        if table.point or wager.keys["made"] != "point":
            return dict.fromkeys(starts(wager, table), number(1))
        chances = {point: self._dice.totals[point] for point in table.rules.points}
        return {point: share(chance, added(chances.values())) for point, chance in chances.items()}

    def _stake(self, wager: Wager, point: int) -> Formula:
        """The odds behind one flat unit. A multiple that is laid is the amount to win."""
        multiple = self._dice.multiples[point]
        return multiple if wager.keys["odds"] == "take" else multiple * self._dice.true_odds[point]

    def _event(self, wager: Wager, ending: _Ending, exact: dict[_Ending, Fraction]) -> SheetEvent:
        paid_by, is_off, point, is_seven = ending
        is_taken, odds = wager.keys["odds"] == "take", None
        if point and not is_off and is_seven == is_taken:
            odds = -self._stake(wager, point)
        elif point and not is_off:
            odds = self._dice.multiples[point]
            odds *= self._dice.true_odds[point] if is_taken else number(1)
        return SheetEvent(paid_by, exact.get(ending, Fraction()), ending.detail, odds)


def _with_odds(sought: Sought) -> tuple[Node, Numbering, dict[_Ending, Fraction]]:
    """When a bet with odds ends, its endings by point, and their exact chances."""
    wager, table, settlement = sought.wager, sought.table, Settlement(sought.wager)
    backed, flat = with_odds(settlement, table, table.odds), Numbering.of_wager(sought)

    def read(answers: Answers) -> _Ending:
        strays, point, is_seven, is_comeout = map(int, answers[-4:])
        if strays or point not in (0, *table.rules.points):
            raise InputError("with other dice, this bet could not take odds.")
        is_off = bool(point and is_comeout and not wager.keys["odds_working"])
        return _Ending(settlement.paid_by(answers), is_off, point, bool(point and is_seven))

    exact: dict[_Ending, Fraction] = defaultdict(Fraction)
    for answers, chance in tally(wager, backed.ends, backed.questions, table).chances.items():
        exact[read(answers)] += chance
    numbering = Numbering(
        backed.questions, read, lambda end: flat.name(end.paid_by) + end.detail, sorted(exact)
    )
    return backed.ends, numbering, exact
