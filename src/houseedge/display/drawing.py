"""Charts as Matplotlib draws them."""

import io
import re
import threading
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import matplotlib
from matplotlib import font_manager
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.container import Container
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter, StrMethodFormatter

from houseedge.display.charts import Bars, Chart, Plot
from houseedge.errors import printable, quote, shorten

INK, GAIN, LOSS, MUTED = "#1d2b36", "#14705a", "#b3402f", "#8a97a0"

_COLORS = {"win": GAIN, "lose": LOSS, "push": MUTED, "total": INK}
_CJK_FONTS = (
    *("Noto Sans CJK SC", "Noto Sans CJK JP", "Noto Serif CJK JP", "WenQuanYi Zen Hei"),
    *("Microsoft YaHei", "Microsoft JhengHei", "SimSun"),
    *("PingFang SC", "Hiragino Sans GB", "Arial Unicode MS"),
)
_NO_GLYPH = r"Glyph (\d+) .* missing from"

# Matplotlib's settings and Python's warning filters belong to the whole process. Two threads that
# each saved and restored them at once would leave them changed, so charts are drawn one at a time.
_drawing = threading.RLock()


class _NotebookFigure(Figure):
    """A notebook draws a plain figure only once pyplot has been used."""

    def _repr_png_(self) -> bytes:
        file = io.BytesIO()
        self.savefig(file, format="png")
        return file.getvalue()


@contextmanager
def _styled(width: float, height: float) -> Iterator[Figure]:
    """A figure to draw inside the block. No text in it is read as mathematics."""
    installed = {font.name for font in font_manager.fontManager.ttflist}
    with _drawing, matplotlib.rc_context():
        settings = matplotlib.rcParams
        settings["font.family"] = ["DejaVu Sans", *(f for f in _CJK_FONTS if f in installed)]
        settings["text.parse_math"] = settings["text.usetex"] = False
        settings["axes.spines.top"] = settings["axes.spines.right"] = False
        settings["axes.grid"] = settings["axes.axisbelow"] = True
        settings["grid.color"], settings["axes.edgecolor"] = "#e3e7ea", MUTED
        settings["legend.frameon"] = False
        yield _NotebookFigure(figsize=(width, height), layout="constrained")


def figure_of(title: str, charts: Sequence[Chart]) -> Figure:
    """The charts side by side."""
    rows = max(len(chart.bars) if isinstance(chart, Bars) else 12 for chart in charts)
    with _styled(1.5 + 5 * len(charts), max(2.7, 1.3 + 0.26 * rows)) as figure:
        if title:
            figure.suptitle(
                shorten(printable(title), 55 * len(charts)), color=INK, fontweight="bold"
            )
        for n, chart in enumerate(charts, 1):
            axes = figure.add_subplot(1, len(charts), n)
            axes.set_title(chart.title)
            if isinstance(chart, Bars):
                _bars(axes, chart)
            else:
                _plot(axes, chart)
    return figure


def save(title: str, charts: Sequence[Chart], path: Path) -> list[str]:
    """Write a picture, in the format of its suffix. Warns of characters that no font has."""
    with _drawing, warnings.catch_warnings(record=True) as caught:
        warnings.filterwarnings("always", _NO_GLYPH)
        figure_of(title, charts).savefig(path, dpi=150)
    glyphs = (re.match(_NO_GLYPH, str(warning.message)) for warning in caught)
    missing = "".join(dict.fromkeys(chr(int(glyph[1])) for glyph in glyphs if glyph))
    if not missing:
        return []
    return [
        f"no font for charts has {quote(missing)}, so the chart shows boxes there. Install one "
        "that does, such as Noto CJK for Chinese, and delete the font list in "
        f"{matplotlib.get_cachedir()}."
    ]


def _bars(axes: Axes, chart: Bars) -> None:
    bars, places = chart.bars, range(len(chart.bars))
    drawn = axes.barh(
        places,
        [float(bar.end - bar.start) for bar in bars],
        0.62,
        [float(bar.start) for bar in bars],
        color=[_COLORS[bar.tone] for bar in bars],
    )
    axes.bar_label(drawn, [bar.text for bar in bars], padding=3, fontsize=8)
    axes.set_yticks(places, [shorten(printable(bar.label), 38) for bar in bars], fontsize=9)
    axes.set_xticks([])
    axes.invert_yaxis()
    axes.axvline(0, color=MUTED, linewidth=0.8)
    axes.use_sticky_edges = False
    axes.margins(x=0.25)
    axes.grid(visible=False)
    axes.spines["bottom"].set_visible(False)


def _plot(axes: Axes, chart: Plot) -> None:
    # Left to find its own entries, a legend would drop any whose name starts with an underscore.
    legend: list[tuple[Artist | Container, str]] = []
    for n, line in enumerate(chart.lines):
        xs, ys = zip(*line.points, strict=True)
        style = ".-" if len(xs) <= 30 else "-"
        color = _COLORS[line.tone]
        if sum(other.tone == line.tone for other in chart.lines) > 1:
            color = f"C{n}"  # the legend must tell them apart
        drawn = axes.errorbar(xs, ys, line.errors or None, fmt=style, color=color)
        legend.append((drawn, printable(line.label)))
    for column in chart.columns:
        color, error = _COLORS[column.tone], column.error or None
        axes.bar(column.at, column.height, column.width, color=color, yerr=error, ecolor=INK)
        if column.note:
            side = "left" if column is chart.columns[0] else "right"
            spot = column.at, column.height
            axes.annotate(column.note, spot, (0, 4), textcoords="offset points", ha=side)
    if chart.mark:
        legend.append((axes.axvline(chart.mark[0], color=INK, linestyle="--"), chart.mark[1]))
    if named := [(drawn, label) for drawn, label in legend if label]:
        axes.legend(*zip(*named, strict=True))
    axes.axhline(0, color=MUTED, linewidth=1)
    axes.margins(y=0.12)
    axes.set(xlabel=chart.across, xscale="log" if chart.is_log else "linear")
    axes.xaxis.set_major_formatter(StrMethodFormatter("{x:,.10g}"))
    axes.tick_params(axis="x", which="minor", labelbottom=False)
    if chart.in_percent:
        axes.yaxis.set_major_formatter(PercentFormatter(1))
