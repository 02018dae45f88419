"""Blocks as Markdown and HTML, with users' text kept as text."""

import html
import re
from collections.abc import Sequence

from houseedge.display.blocks import Block, Grid, Heading, Listing
from houseedge.errors import printable


def as_markdown(blocks: Sequence[Block]) -> str:
    """The blocks as Markdown, with tables as GitHub writes them."""
    return "\n\n".join(map(_markdown, blocks))


def _escape(text: str) -> str:
    plain = re.sub(r"[\\`*_\[\]|#~$@]|:(?=//)|(?<=www)\.", r"\\\g<0>", printable(text))
    return html.escape(plain, quote=False)


def _markdown(block: Block) -> str:
    if isinstance(block, Heading):
        answer = f"\n\n**{_escape(block.answer)}**" if block.answer else ""
        return f"## {_escape(block.title)}{answer}"
    if isinstance(block, Listing):
        return "\n".join(f"    {line}" for line in block.lines)
    if isinstance(block, str):
        return re.sub(r"^(\d*)([-+.)=])(?=\s|$)", r"\1\\\2", _escape(block))
    columns = range(len(block.header or block.rows[0]))
    lines = [
        [_escape(cell) for cell in block.header] or ["" for _ in columns],
        [":--" if block.side(n) == "left" else "--:" for n in columns],
        *([_escape(cell) for cell in row] for row in block.rows),
        [cell and f"**{_escape(cell)}**" for cell in block.total],
    ]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines if line)


def as_html(blocks: Sequence[Block]) -> str:
    """The classes keep a notebook from reading a name between dollar signs as mathematics."""
    return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(map(_html, blocks))}</div>'


def _html(block: Block) -> str:
    if isinstance(block, Heading):
        return f"<p><strong>{_text(block.title)}<br>{_text(block.answer)}</strong></p>"
    if isinstance(block, Listing):
        return "<pre>" + "\n".join(map(_text, block.lines)) + "</pre>"
    if isinstance(block, str):
        return f"<p>{_text(block)}</p>"
    body = "".join(_row(block, row, "td") for row in block.rows)
    head, foot = _row(block, block.header, "th"), _row(block, block.total, "th")
    return f"<table><thead>{head}</thead><tbody>{body}</tbody><tfoot>{foot}</tfoot></table>"


def _row(grid: Grid, cells: Sequence[str], tag: str) -> str:
    tagged = (
        f'<{tag} style="text-align:{grid.side(n)}">{_text(cell)}</{tag}>'
        for n, cell in enumerate(cells)
    )
    return f"<tr>{''.join(tagged)}</tr>" if cells else ""


def _text(text: str) -> str:
    return html.escape(printable(text))
