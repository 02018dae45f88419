"""Blocks as a terminal shows them. A narrow one wraps names, never digits."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from rich.cells import cell_len

from houseedge.display.blocks import Block, Grid, Heading, Listing
from houseedge.errors import printable

PIPE_WIDTH = 200  # a file or a pipe has no width of its own

_PROSE_WIDTH = 100
_NARROWEST_WORDS = 12
_GAP = 3

_Line = tuple[str, bool]  # its text, and whether it is bold


def lines(blocks: Sequence[Block], width: int) -> Iterator[_Line]:
    """Each line, and whether it is bold."""
    for n, block in enumerate(blocks):
        if n:
            yield "", False
        if isinstance(block, Heading):
            grids = [each for each in blocks[n + 1 : n + 2] if isinstance(each, Grid)]
            yield from _heading(block, max(map(_width, grids), default=0), width)
        elif isinstance(block, Grid):
            yield from _grid(block, width)
        elif isinstance(block, Listing):
            yield from ((line, False) for line in block.lines)
        else:
            yield from ((line, False) for line in _wrapped(block, min(width, _PROSE_WIDTH)))


def as_text(blocks: Sequence[Block]) -> str:
    """The blocks as plain text, as a file or a pipe gets them."""
    return "\n".join(text for text, _ in lines(blocks, PIPE_WIDTH))


def _wrapped(text: str, width: int) -> list[str]:
    if cell_len(text := printable(text)) <= width:
        return [text]
    from rich.console import Console  # slow to load, and most results wrap nothing
    from rich.text import Text

    return [line.plain.rstrip() for line in Text(text).wrap(Console(), width, overflow="fold")]


def _heading(heading: Heading, span: int, width: int) -> Iterator[_Line]:
    title, answer = printable(heading.title), printable(heading.answer)
    used = cell_len(title) + cell_len(answer)
    if answer and used + _GAP <= width:
        yield title + " " * max(_GAP, min(span, width) - used) + answer, True
    else:
        yield from (
            (line, True) for text in (title, answer) for line in _wrapped(text, width) if line
        )


def _rows(grid: Grid) -> list[list[str]]:
    return [list(map(printable, row)) for row in (grid.header, *grid.rows, grid.total) if row]


def _widths(grid: Grid) -> list[int]:
    return [max(map(cell_len, column)) for column in zip(*_rows(grid), strict=True)]


def _width(grid: Grid) -> int:
    return sum(width + _GAP for width in _widths(grid)) - _GAP + 1


def _fitted(grid: Grid, width: int) -> list[int] | None:
    """The columns' widths once the words are wrapped to fit, or None if they cannot be."""
    widths = _widths(grid)
    for _ in range(_width(grid) - width):
        widest = max(grid.words, key=widths.__getitem__, default=None)
        if widest is None or widths[widest] <= _NARROWEST_WORDS:
            return None
        widths[widest] -= 1
    return widths


def _split(grid: Grid) -> list[Grid]:
    """Two tables: this one without its last column, and that column beside the names."""
    last = len(grid.header) - 1
    rest = Grid(grid.header[:last], [row[:last] for row in grid.rows], grid.total[:last])
    rest = rest._replace(words=tuple(n for n in grid.words if n < last), ids=grid.ids)
    header, *rows = [[row[0], row[last]] for row in (grid.header, *grid.rows) if row[last]]
    return [rest, Grid(header, rows)] if rows else [rest]


def _grid(grid: Grid, width: int) -> Iterator[_Line]:
    widths = _fitted(grid, width)
    if widths is not None:
        yield from _side_by_side(grid, widths)
    elif grid.can_split and all(_fitted(part, width) for part in _split(grid)):
        yield from lines(_split(grid), width)
    else:
        yield from _stacked(grid, width)


def _side_by_side(grid: Grid, widths: list[int]) -> Iterator[_Line]:
    rows = _rows(grid)
    for n, row in enumerate(rows):
        is_bold = bool((n == 0 and grid.header) or (n == len(rows) - 1 and grid.total))
        for texts in zip_longest(*map(_wrapped, row, widths), fillvalue=""):
            cells = (_padded(text, widths[m], grid.side(m)) for m, text in enumerate(texts))
            yield f" {(' ' * _GAP).join(cells)}".rstrip(), is_bold


def _padded(text: str, width: int, side: str) -> str:
    room = " " * (width - cell_len(text))
    return text + room if side == "left" else room + text


def _stacked(grid: Grid, width: int) -> Iterator[_Line]:
    """Each figure on a line of its own, where the columns cannot fit side by side."""
    for name, *cells in _rows(grid)[1 if grid.header else 0 :]:
        yield from ((line, True) for line in _wrapped(name, width))
        for label, cell in zip(grid.header[1:] or [""] * len(cells), cells, strict=True):
            if cell:
                text = f"  {printable(label)}"
                fits = cell_len(f"{text} {cell}") <= width
                yield f"{text} {cell}" if fits else f"{text}\n{cell}", False
