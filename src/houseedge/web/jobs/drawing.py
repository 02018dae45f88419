"""A view as the page draws it. Places are shares of the chart, from 0 to 1."""

import re
from collections.abc import Callable, Sequence
from itertools import groupby
from math import log10

from houseedge.display.blocks import Block, Grid, Heading, Listing
from houseedge.display.charts import Bars, Chart, Plot
from houseedge.display.view import View
from houseedge.errors import printable

Drawn = dict[str, object]
Scale = tuple[list[float], Callable[[float], float]]  # the ticks, and where any value stands

_ABOUT_JSON = re.compile(r"(?<=\.) [^.]*\bJSON\b[^.]*\bCSV\b[^.]*\.$")


def sections(view: View, *names: str) -> list[Drawn]:
    """These sections, or all. Charts that follow each other stand side by side."""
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
    """One part of a view."""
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
        case Bars():
            return _bars(item)
        case Plot():
            return _plot(item)
    if isinstance(item, Listing):
        return {"kind": "text", "text": printable(item.text)}
    # A view that shows part of a long table sends its reader to the JSON. The page has a button.
    text = _ABOUT_JSON.sub("", item).strip()
    return {"kind": "text" if text == item.strip() else "abridged", "text": printable(text)}


def _bars(chart: Bars) -> Drawn:
    ends = [0.0, *(float(end) for bar in chart.bars for end in (bar.start, bar.end))]
    low, width = min(ends), max(ends) - min(ends) or 1
    bars = [
        {
            "label": printable(bar.label),
            "start": (float(min(bar.start, bar.end)) - low) / width,
            "size": abs(float(bar.end - bar.start)) / width,
            "text": bar.text,
            "tone": bar.tone,
        }
        for bar in chart.bars
    ]
    return {"kind": "bars", "title": chart.title, "zero": -low / width, "bars": bars}


def _plot(chart: Plot) -> Drawn:
    corners = [(c.at + side * c.width / 2, c.height) for c in chart.columns for side in (-1, 1)]
    xs, ys = zip(*corners, *(point for line in chart.lines for point in line.points), strict=True)
    x_ticks, x = _across([*xs, chart.mark[0]] if chart.mark else xs, chart.is_log)
    errors = [(c.at, c.height - c.error, c.height + c.error) for c in chart.columns if c.error]
    errors += [
        (at, value - error, value + error)
        for line in chart.lines
        for (at, value), error in zip(line.points, line.errors, strict=False)
    ]
    y_ticks, y = _up([0, *ys, *(end for _, *ends in errors for end in ends)])
    return {
        "kind": "curves",
        "title": chart.title,
        "across": chart.across,
        "x": [{"at": x(tick), "text": f"{tick:,.7g}"} for tick in x_ticks],
        "y": [
            {"at": y(tick), "text": f"{tick * 100:,.7g}%" if chart.in_percent else f"{tick:,.7g}"}
            for tick in y_ticks
        ],
        "lines": [
            {"label": line.label, "tone": tone, "points": [(x(a), y(b)) for a, b in line.points]}
            for line, tone in zip(chart.lines, _tones(chart), strict=True)
        ],
        "columns": [
            {
                "left": x(each.at - each.width / 2),
                "right": x(each.at + each.width / 2),
                "base": y(0),
                "top": y(each.height),
                "tone": each.tone,
                "note": each.note,
            }
            for each in chart.columns
        ],
        "errors": [(x(at), y(low), y(high)) for at, low, high in errors],
        "mark": chart.mark and {"at": x(chart.mark[0]), "text": chart.mark[1]},
    }


def _tones(chart: Plot) -> Sequence[str]:
    """Lines that would share a colour each get their own."""
    tones = [line.tone for line in chart.lines]
    return tones if len(set(tones)) == len(tones) else [f"line-{n % 8}" for n in range(len(tones))]


def _ticks(low: float, high: float, is_log: bool = False) -> list[float]:
    from matplotlib.ticker import LogLocator, MaxNLocator

    locator = LogLocator(numticks=9) if is_log else MaxNLocator(5, steps=[1, 2, 5, 10])
    return [float(tick) + 0.0 for tick in locator.tick_values(low, high)]  # never -0


def _up(values: Sequence[float]) -> Scale:
    """From a round tick at or below the values to one at or above them."""
    ticks = _ticks(min(values), max(values) if any(values) else 1)
    return ticks, lambda value: round((value - ticks[0]) / (ticks[-1] - ticks[0]), 4)


def _across(values: Sequence[float], is_log: bool) -> Scale:
    """From the lowest value to the highest."""
    low = min(values)
    high = max(values) if max(values) > low else low + max(1, abs(low))
    place: Callable[[float], float] = log10 if is_log else float
    ticks = [tick for tick in _ticks(low, high, is_log) if low <= tick <= high] or [low, high]
    return ticks, lambda value: round((place(value) - place(low)) / (place(high) - place(low)), 4)
