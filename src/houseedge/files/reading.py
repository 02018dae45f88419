"""What was read from each table file of a request, and the columns that the user chose."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from houseedge.errors import quote
from houseedge.figures import counted, series

_MOST_NAMED = 8  # runs of rows in a sentence; the JSON has them all


class LeftOut(NamedTuple):
    """Rows, a column or a sheet that was not used."""

    part: str  # "row", "column" or "sheet"
    which: list[int] | str  # the rows' numbers, or a name
    reason: str  # it follows "left out", as in "as a sum"

    def __str__(self) -> str:
        if isinstance(self.which, str):
            return f"{self.part} {quote(self.which)} left out {self.reason}"
        runs = [
            [n for _, n in run] for _, run in groupby(enumerate(self.which), lambda x: x[1] - x[0])
        ]
        named = [f"{run[0]} to {run[-1]}" if run[1:] else str(run[0]) for run in runs[:_MOST_NAMED]]
        if more := sum(map(len, runs[_MOST_NAMED:])):
            named.append(f"{more:,} more")
        return f"{'rows' if self.which[1:] else 'row'} {series(named)} left out {self.reason}"


class Reading(NamedTuple):
    """What was made of one file."""

    file: str
    sheet: str
    rows: int  # that were used
    found: str  # such as "20 bets, 3,000 staked"
    columns: Mapping[str, str]  # the heading of each that was used
    left_out: list[LeftOut]

    def __str__(self) -> str:
        sheet = f", sheet {quote(self.sheet)}" if self.sheet else ""
        renamed = [
            f"{name} from {quote(heading)}"
            for name, heading in self.columns.items()
            if heading.lower() != name
        ]
        used = ", ".join(filter(None, [counted(self.rows, "row"), self.found]))
        parts = [used, ", ".join(renamed), *map(str, self.left_out)]
        return f"Read {self.file}{sheet}: {'; '.join(filter(None, parts))}."


@dataclass
class Readings:
    """The tables of one request. Its options are read in many places, and all report here."""

    chosen: Mapping[str, str] = field(default_factory=dict)  # a heading or a number, by column
    known: set[str] = field(default_factory=set)  # the columns that the tables can have
    done: list[Reading] = field(default_factory=list)

    @contextmanager
    def in_use(self) -> Iterator[None]:
        """Tables that are read within this take these choices, and are recorded here."""
        token = _CURRENT.set(self)
        try:
            yield
        finally:
            _CURRENT.reset(token)


_CURRENT: ContextVar[Readings] = ContextVar("readings")


def current_readings() -> Readings:
    """Outside a request, nothing is chosen and nothing is kept."""
    return _CURRENT.get(Readings())
