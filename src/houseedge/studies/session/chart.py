"""A session in two charts: the chance to be ahead as bets pile up, and the results."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import pairwise

from houseedge.approximate import Figure
from houseedge.bankroll.session import Session
from houseedge.bankroll.walks.distribution import ResultBar
from houseedge.display.charts import Chart, Column, Line, Plot, tone
from houseedge.figures import percent


def session_charts(session: Session) -> list[Chart]:
    """The results, and the chance to be ahead if any such chance is known."""
    lines = [Line("Never stopping", "push", _points(session.ahead_unstopped))]
    if session.ahead_after != session.ahead_unstopped:
        lines.append(Line("In this session", "total", _points(session.ahead_after)))
    lines = [line for line in lines if line.points]
    ahead = Plot("The chance to be ahead", "Bets made", lines, in_percent=True, is_log=True)
    results = results_chart(session.bars, session.result)
    return [results, ahead] if lines else [results]


def _points(chances: Mapping[int, Figure]) -> list[tuple[float, float]]:
    return [(bets, float(chance)) for bets, chance in chances.items()]


def results_chart(bars: Sequence[ResultBar], result: Fraction | None = None) -> Plot:
    """Ruin and the goal can dwarf the other bars, so they are cut short and labelled."""
    shown = [bar for bar in bars if bar.kind == "played" or bar.chance >= 5e-7]
    played = [bar for bar in shown if bar.kind == "played"]
    spots = {
        bar: {"ruin": bar.high, "goal": bar.low}.get(bar.kind, (bar.low + bar.high) / 2)
        for bar in shown
    }
    extent = max(spots.values()) - min(spots.values()) or 1
    gaps = [spots[right] - spots[left] for left, right in pairwise(played)]
    width = max(0.85 * min([*gaps, extent / 12]), extent / 300)
    top = 1.6 * max(bar.chance for bar in played or shown)
    columns = []
    for bar, spot in spots.items():
        if bar.kind == "played":
            columns.append(Column(spot, width, bar.chance, tone(spot)))
            continue
        cut = " (bar cut short)" if bar.chance > top else ""
        note = f"{bar.kind.capitalize()} {percent(bar.chance, 2)}{cut}"
        columns.append(Column(spot, width, min(bar.chance, top), "total", note=note))
    mark = None if result is None else (float(result), "the player's result")
    return Plot("The result at the end", "Won or lost", (), columns, in_percent=True, mark=mark)
