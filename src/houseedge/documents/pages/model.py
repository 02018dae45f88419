"""What a document is made of: a view's blocks and charts, and a few shapes that only pages have."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from houseedge.display.blocks import Block, Grid
from houseedge.display.charts import Chart
from houseedge.version import __version__

MAKER = f"houseedge {__version__}"


class Chapter(NamedTuple):
    """A title, which starts a new page unless nothing comes before it."""

    title: str
    subtitle: str = ""


class Headlines(NamedTuple):
    """The figures that the reader came for."""

    figures: Sequence[tuple[str, str]]  # a label and its figure


class Contents(NamedTuple):
    """A new page that lists the chapters and, if there are few, their headings."""

    depth: int  # 1 for the chapters alone


class Signatures(NamedTuple):
    """Lines on which each person signs and dates the document."""

    people: Sequence[tuple[str, str]]  # a role, and a name or a blank


class RackCard(NamedTuple):
    """A framed card for the players, to be cut out."""

    title: str
    above: Sequence[str]
    pays: Grid
    below: Sequence[str]


class Charts(NamedTuple):
    """One chart, or two side by side."""

    charts: Sequence[Chart]


Shape = Chapter | Headlines | Contents | Signatures | RackCard
Piece = Block | Chart | Shape


class Document(NamedTuple):
    """All that a writer needs. Any text in it may be a user's, and is never read as markup."""

    kind: str  # such as "Mathematical analysis", which heads the first page
    title: str  # for the file's properties
    footer: str
    pieces: Sequence[Piece]
    credits: Sequence[tuple[str, str]] = ()  # a label and its words, under the kind
    author: str = ""
    files: Mapping[str, bytes] = {}  # by name. Only a PDF can have them attached.


def paired(pieces: Iterable[Piece]) -> list[Block | Shape | Charts]:
    """The pieces, with charts that follow each other set two to a row."""
    rows: list[Block | Shape | Charts] = []
    for _, run in groupby(pieces, lambda piece: isinstance(piece, Chart)):
        some = list(run)
        charts = [piece for piece in some if isinstance(piece, Chart)]
        rows += [piece for piece in some if not isinstance(piece, Chart)]
        rows += [Charts(charts[n : n + 2]) for n in range(0, len(charts), 2)]
    return rows
