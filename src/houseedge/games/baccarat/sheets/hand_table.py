"""The 302,500 hands in the trade's twelve columns, A to L."""

import io
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from houseedge.games.baccarat.hands import Hands, all_hands
from houseedge.games.baccarat.table import BaccaratTable
from houseedge.games.baccarat.ways import hand_ways
from houseedge.progress import Progress, silent
from houseedge.wager.arrays import Array

# The engine's name for what columns A to J hold, and their titles.
FACTS = {
    "p1.value": "Player card 1",
    "p2.value": "Player card 2",
    "b1.value": "Banker card 1",
    "b2.value": "Banker card 2",
    "card5.value": "Fifth card",
    "card6.value": "Sixth card",
    "player.total": "Player total",
    "banker.total": "Banker total",
    "player.drew": "Player drew",
    "banker.drew": "Banker drew",
}

_BLOCK = 5_500


@dataclass(frozen=True, slots=True, eq=False)
class HandColumn:
    """A value for each hand."""

    title: str
    values: Array
    words: str = ""  # if given, a value is a place in these letters
    formula: str = ""  # as it stands in row 2, if the column is live


@dataclass(frozen=True, slots=True, eq=False)
class HandTable:
    """The columns that every wager may use."""

    hands: Hands
    facts: dict[str, HandColumn]
    winner: HandColumn
    ways: HandColumn

    @staticmethod
    def of(table: BaccaratTable) -> "HandTable":
        """Those of this shoe and these rules."""
        hands = all_hands(table.rules)
        values = hands.facts(FACTS)
        facts = {
            name: HandColumn(title, values[name].astype(np.int8)) for name, title in FACTS.items()
        }
        lead = np.sign(facts["player.total"].values - facts["banker.total"].values)
        ways = HandColumn(ways_title(table), hand_ways(hands, table.shoe))
        return HandTable(hands, facts, HandColumn("Winner", lead + 1, "BTP"), ways)

    @property
    def columns(self) -> list[HandColumn]:
        """A to L."""
        return [*self.facts.values(), self.winner, self.ways]


def ways_title(table: BaccaratTable) -> str:
    """An infinite shoe has no ways. Its hands are weighed as if from one deck, cards put back."""
    return "Weight" if table.shoe.infinite else "Ways"


def blocks(columns: Sequence[HandColumn], progress: Progress) -> Iterator[list[tuple[object, ...]]]:
    """The rows, some thousands at a time."""
    size = len(columns[0].values)
    for start in range(0, size, _BLOCK):
        progress("Writing hands", start, size)
        parts = ((column.words, column.values[start : start + _BLOCK]) for column in columns)
        cells = (np.array(list(words))[part] if words else part for words, part in parts)
        yield list(zip(*(part.tolist() for part in cells), strict=True))


def hands_csv(table: BaccaratTable, progress: Progress = silent) -> bytes:
    """The hands as a CSV file, with every digit."""
    columns, file = HandTable.of(table).columns, io.StringIO()
    file.write(",".join(column.title for column in columns) + "\n")
    line = ",".join(["%s"] * len(columns)) + "\n"
    for block in blocks(columns, progress):
        file.write("".join([line % row for row in block]))
    return file.getvalue().encode()
