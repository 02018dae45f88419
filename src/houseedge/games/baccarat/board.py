"""The map of final totals: Player's down, and Banker's across."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction

from houseedge.games.baccarat.table import BaccaratTable
from houseedge.games.baccarat.vocabulary import TOTALS
from houseedge.games.board import HOLDS, MIXED, NEVER, Board, Square, mixed_square, share_square
from houseedge.games.tally import Engine
from houseedge.progress import Progress
from houseedge.wager.logic import Node
from houseedge.wager.settlement import Answers, Settlement

Totals = tuple[int, int]

_NOT_OFFERED = Square("never", ["The bet is not offered on these hands."])


class TotalsMap:
    """Baccarat's board."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def wager(self, settlement: Settlement, table: BaccaratTable, progress: Progress) -> Board:
        """The wager's results, by the totals of the hand that settles the bet."""
        among = "of bets end here" if table.spans else "of all hands"
        tallies = _by_totals(self._engine, settlement.questions, table, settlement, progress)
        squares = {}
        for totals, tally in tallies.items():
            bets = {answers: p for answers, p in tally.items() if settlement.is_offered(answers)}
            squares[totals] = mixed_square(settlement, bets, among) if bets else _NOT_OFFERED
        caption = "A lit square shows its highest pay. Point at any square to see what it holds."
        return _board(squares, MIXED, caption)

    def chance(self, questions: Sequence[Node], table: BaccaratTable, progress: Progress) -> Board:
        """Where the condition holds, by the totals of the next hand."""
        tallies = _by_totals(self._engine, questions, table, None, progress)
        return _board({at: share_square(each) for at, each in tallies.items()}, HOLDS)


def _by_totals(
    engine: Engine,
    questions: Sequence[Node],
    table: BaccaratTable,
    until: Settlement | None,
    progress: Progress,
) -> dict[Totals, dict[Answers, Fraction]]:
    tallies: dict[Totals, dict[Answers, Fraction]] = defaultdict(dict)
    found = engine.tally(table, (*questions, *TOTALS), until, progress)
    for answers, chance in found.chances.items():
        tallies[answers[-2], answers[-1]][answers[:-2]] = chance
    return tallies


def _board(squares: Mapping[Totals, Square], legend: Mapping[str, str], caption: str = "") -> Board:
    rows = [
        [squares.get((p, b), NEVER)._replace(title=f"Player {p}, Banker {b}") for b in range(10)]
        for p in range(10)
    ]
    return Board("Player's total", "Banker's total", 0, rows, legend, caption)
