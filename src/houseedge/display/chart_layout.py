"""Charts laid out for the page and the documents. Places are shares of the chart, from 0 to 1."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import count
from math import ceil, floor, log10

from houseedge.display.charts import Bars, Chart, Plot
from houseedge.errors import printable

Scale = tuple[list[float], Callable[[float], float]]  # the ticks, and where any value stands
_STEPS, _LOG_STEPS = 5, 8  # the most that span the values on a scale
_ROUNDING = 1e-9  # of a step: a value that passes a tick by no more than this is on it


def laid_out(chart: Chart) -> dict[str, object]:
    """All that is needed to draw a chart, as JSON can hold it."""
    return _bars(chart) if isinstance(chart, Bars) else _plot(chart)


def _bars(chart: Bars) -> dict[str, object]:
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


def _plot(chart: Plot) -> dict[str, object]:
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


def _ticks(low: float, high: float) -> list[float]:
    """Round numbers, 1, 2 or 5 times a power of ten apart, that reach past both ends.

    >>> _ticks(-0.12, 0.33), _ticks(0, 5)
    ([-0.2, -0.1, 0.0, 0.1, 0.2, 0.3, 0.4], [0.0, 1.0, 2.0, 3.0, 4.0, 5.0])
    """
    least = (Fraction(high) - Fraction(low)) / _STEPS
    powers = count(floor(log10(least.numerator) - log10(least.denominator)))
    steps = (digit * Fraction(10) ** power for power in powers for digit in (1, 2, 5))
    step = next(step for step in steps if least / step <= 1 + _ROUNDING)
    first, last = floor(Fraction(low) / step + _ROUNDING), ceil(Fraction(high) / step - _ROUNDING)
    return [float(n * step) for n in range(first, last + 1)]


def _log_ticks(low: float, high: float) -> list[float]:
    """The ticks of a logarithmic axis, which are powers of ten.

    >>> _log_ticks(5, 2000)
    [1.0, 10.0, 100.0, 1000.0]
    """
    first, last = floor(log10(low)), floor(log10(high))
    return [10.0**power for power in range(first, last + 1, 1 + (last - first) // _LOG_STEPS)]


def _up(values: Sequence[float]) -> Scale:
    """The vertical scale, from a round tick at or below the values to one at or above them."""
    ticks = _ticks(min(values), max(values) if any(values) else 1)
    return ticks, lambda value: round((value - ticks[0]) / (ticks[-1] - ticks[0]), 4)


def _across(values: Sequence[float], is_log: bool) -> Scale:
    """The horizontal scale, from the lowest value to the highest."""
    low = min(values)
    high = max(values) if max(values) > low else low + max(1, abs(low))
    place: Callable[[float], float] = log10 if is_log else float
    round_ticks = _log_ticks(low, high) if is_log else _ticks(low, high)
    ticks = [tick for tick in round_ticks if low <= tick <= high] or [low, high]
    return ticks, lambda value: round((place(value) - place(low)) / (place(high) - place(low)), 4)
