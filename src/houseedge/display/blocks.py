"""A result as plain text in a few shapes. Each format does its own escaping."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any, Literal, NamedTuple

from houseedge.errors import printable


class Heading(NamedTuple):
    """A title, with its answer beside it."""

    title: str
    answer: str = ""  # the figure that the reader came for


class Grid(NamedTuple):
    """A table. The `words` columns may wrap; the others hold figures, which never do."""

    header: Sequence[str]  # empty for a plain list of labels and figures
    rows: Sequence[Sequence[str]]
    total: Sequence[str] = ()
    words: tuple[int, ...] = (0,)
    ids: tuple[int, ...] = ()  # columns that are set left like words, but never wrap
    marked: tuple[int, ...] = ()  # rows that the reader must not miss, which the page colours
    can_split: bool = False  # a narrow terminal may put the last column in a table of its own

    @staticmethod
    def of(columns: Mapping[str, Sequence[str]], **layout: Any) -> "Grid":
        """A grid of these columns, by their headers.

        A column that is blank all the way down is left out.
        """
        kept = {header: cells for header, cells in columns.items() if any(cells)}
        return Grid(list(kept), list(zip(*kept.values(), strict=True)), (), **layout)

    def side(self, column: int) -> Literal["left", "right"]:
        """Whether a column's text is set to the left or to the right."""
        return "left" if column in self.words + self.ids else "right"


class Listing(NamedTuple):
    """A file's text, line for line."""

    text: str

    @property
    def lines(self) -> list[str]:
        """Each line, safe to print."""
        return [printable(line) for line in self.text.rstrip().split("\n")]


Block = Heading | Grid | Listing | str
Cell = str | int | float | Fraction | None
