"""Results for programs: JSON and CSV."""

import csv
import io
import json
from collections.abc import Mapping, Sequence
from fractions import Fraction

from houseedge import figures
from houseedge.approximate import Estimate
from houseedge.display.blocks import Cell
from houseedge.errors import printable


class Ways(int):
    """A count that JSON holds in a string, since many readers round integers above 2^53."""


def count(ways: int | None) -> Ways | None:
    """Marks a count of ways, for JSON."""
    return None if ways is None else Ways(ways)


def as_json(data: object) -> str:
    """The data as JSON.

    A fraction has its exact text and its decimal, and an estimate has its error.

    >>> json.loads(as_json([Fraction(1, 4), Estimate(0.5, 0.01)]))
    [{'exact': '1/4', 'decimal': 0.25}, {'exact': None, 'decimal': 0.5, 'error': 0.01}]
    """
    text = json.dumps(_plain(data), indent=2, ensure_ascii=False, allow_nan=False)
    if text.replace("\n", "").isprintable():
        return text
    return "".join(c if c == "\n" or c.isprintable() else json.dumps(c)[1:-1] for c in text)


def _plain(data: object) -> object:
    """The same data in JSON's own types."""
    if isinstance(data, Estimate):
        return {"exact": None, "decimal": float(data), data.error_key: data.error}
    if isinstance(data, Ways):
        return figures.digits(data)
    if isinstance(data, str | int | float | None):
        return data
    if isinstance(data, Fraction):
        return {"exact": figures.fraction(data), "decimal": float(data)}
    if isinstance(data, Mapping):
        return {key: _plain(each) for key, each in data.items()}
    if hasattr(data, "_asdict"):
        return _plain(data._asdict())
    if isinstance(data, Sequence):
        return list(map(_plain, data))
    raise TypeError(f"{type(data).__name__} has no JSON form")


def as_csv(records: Sequence[Sequence[Cell]]) -> str:
    """The records as CSV.

    A fraction becomes a decimal, and no cell is one that a spreadsheet would run.
    """
    buffer = io.StringIO()
    csv.writer(buffer, lineterminator="\n").writerows(map(_cell, row) for row in records)
    return buffer.getvalue().rstrip("\n")


def _cell(cell: Cell) -> str:
    """One value as a cell of a CSV file.

    >>> _cell("=1+1"), _cell(Fraction(-1, 2))
    ("'=1+1", '-0.5')
    """
    if isinstance(cell, str):
        text = printable(cell)
        # A spreadsheet would run these as formulas.
        return "'" + text if text.lstrip().startswith(tuple("=+-@＝＋－＠")) else text
    if cell is None:
        return ""
    return figures.digits(int(cell)) if cell == int(cell) else repr(float(cell))
