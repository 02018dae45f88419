"""What stops a counter: the advantage by true count, and the win by the cut card's place."""

from houseedge.counting.results import Count
from houseedge.display.charts import Chart, Column, Line, Plot, Tone, tone
from houseedge.figures import amount

_SPREAD = 2  # standard errors each way


def count_charts(found: Count) -> list[Chart]:
    """Perfect play, or several counts at once, have only the second chart."""
    return [_by_true_count(found), _by_cut(found)] if found.by_true_count else [_by_cut(found)]


def _by_true_count(found: Count) -> Plot:
    starts = [float(band.low) for band in found.by_true_count if band.low is not None]
    width = starts[1] - starts[0]
    columns = [
        Column(start + width / 2, 0.8 * width, x.value, tone(x.value), _SPREAD * x.error)
        for start, band in zip([starts[0] - width, *starts], found.by_true_count, strict=True)
        if (x := band.takings.advantage)
    ]
    trigger = found.attack.targets[0].trigger
    return Plot(
        "The player's advantage",
        "True count (the end bars take all beyond)",
        columns=columns,
        in_percent=True,
        mark=None if trigger is None else (float(trigger), f"Bet from {amount(trigger)}"),
    )


def _by_cut(found: Count) -> Plot:
    players: dict[str, Tone] = {"Perfect play": "total", "Count": "win"}
    lines = [
        Line(
            label,
            players[label],
            [(each.cut, each.units_per_shoe.value) for each in takings],
            [_SPREAD * each.units_per_shoe.error for each in takings],
        )
        for label, takings in zip(
            players, (found.ceiling_by_cut, found.counter_by_cut), strict=True
        )
        if takings
    ]
    note = f"{_SPREAD} standard errors" if found.shoes else f"{_SPREAD} times the error"
    return Plot("Units won a shoe", f"Cards behind the cut card (error bars: {note})", lines)
