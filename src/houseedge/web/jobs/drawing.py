"""A view as the page draws it."""

import re
from itertools import groupby

from houseedge.display.blocks import Block, Grid, Heading, Listing
from houseedge.display.chart_layout import laid_out
from houseedge.display.charts import Bars, Chart, Plot
from houseedge.display.view import View
from houseedge.errors import printable

Drawn = dict[str, object]

_ABOUT_JSON = re.compile(r"(?<=\.) [^.]*\bJSON\b[^.]*\bCSV\b[^.]*\.$")


def sections(view: View, *names: str) -> list[Drawn]:
    """The named sections of a view, or all of them. Neighbouring charts stand side by side."""
    drawn: list[Drawn] = []
    for name in names or view.sections:
        parts: list[Drawn] = []
        for are_charts, run in groupby(view.parts(name), lambda part: isinstance(part, Chart)):
            blocks = list(map(block, run))
            is_pair = are_charts and len(blocks) > 1
            parts += [{"kind": "pair", "columns": [[b] for b in blocks]}] if is_pair else blocks
        if name == "verdict":
            parts = [part | {"kind": "verdict"} for part in parts]
        if name == "details":
            parts = [
                {"kind": "fold", "title": "The details, and the charts as tables", "blocks": parts}
            ]
        drawn += parts
    return drawn


def block(item: Block | Chart) -> Drawn:
    """One heading, table, chart or paragraph of a view, as JSON for the page to draw."""
    match item:
        case Heading():
            return {"kind": "heading", **item._asdict()}
        case Grid(header, rows, total, words, ids):
            cells = [list(map(printable, row)) for row in rows]
            return {
                "kind": "grid",
                "header": header,
                "rows": cells,
                "total": total,
                "words": words + ids,
                "marked": item.marked,
            }
        case Bars() | Plot():
            return laid_out(item)
    if isinstance(item, Listing):
        return {"kind": "text", "text": printable(item.text)}
    # A view that shows part of a long table sends its reader to the JSON. The page has a button.
    text = _ABOUT_JSON.sub("", item).strip()
    return {"kind": "text" if text == item.strip() else "abridged", "text": printable(text)}
