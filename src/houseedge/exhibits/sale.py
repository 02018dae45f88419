"""The sections for a wager as it is sold: the rack card, the size of the bet, and the jackpot."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction

from houseedge import figures
from houseedge.analysis.analysis import Analysis
from houseedge.analysis.jackpot import MeterFigures
from houseedge.display.blocks import Block, Grid, Heading
from houseedge.display.charts import Bar, Bars, Chart, Line, Plot, tone
from houseedge.figures import amount, fixed, money, percent
from houseedge.games.registry import GAMES
from houseedge.wager.jackpot_keys import MAIN


def largest_bet(number: Fraction) -> str:
    """Rounded down, since a cent more would pass the cap."""
    return money(Fraction(number * 100 // 1, 100)) if number * 100 >= 1 else figures.exactly(number)


def meter_name(name: str) -> str:
    """A meter's name, as it follows "the"."""
    return "meter" if name == MAIN else f"{name} meter"


def between_awards(analysis: Analysis) -> str:
    """What is counted between awards: the game's rounds if each has one bet, and otherwise bets."""
    is_each_round = not (analysis.mean_rolls or analysis.mean_hands or analysis.offered)
    return f"{GAMES[analysis.game].round}s" if is_each_round else "bets"


def _hands(number: Fraction) -> str:
    return fixed(number, 0 if number >= 1000 else 2)


_RACK_FIGURES: dict[str, tuple[str, Callable[[Fraction], str]]] = {
    "House edge": ("house_edge", percent),
    "Return to player": ("house_edge", lambda edge: percent(1 - edge)),
    "Edge with pushes left out": ("house_edge_resolved", percent),
    "Edge in the long run": ("house_edge_long_run", percent),
    "Hit frequency": ("hit_frequency", percent),
    "Standard deviation": ("variance", lambda variance: figures.root(variance, 4)),
    "Largest bet that no cap touches": ("max_bet_uncapped", largest_bet),
    "Break-even meter": ("break_even_meter", money),
}


def rack_card(analyses: Sequence[Analysis]) -> list[Block | Chart]:
    """One wager's pay tables side by side, each with its figures, and a chart of their edges."""
    first, names = analyses[0], [each.paytable or "" for each in analyses]
    pays = [
        [lines[0][0], *(pay or "-" for _, pay in lines)]
        for lines in zip(*(each.rack for each in analyses), strict=True)
    ]
    rows = _figure_rows(analyses, _RACK_FIGURES)
    edges = [each.house_edge for each in analyses]
    bars = [Bar(name, x, percent(x, 2), tone(-x)) for name, x in zip(names, edges, strict=True)]
    low, high = percent(min(edges)), percent(max(edges))
    answer = f"house edge {low}" if low == high else f"house edge {low} to {high}"
    skips = ["A dash is an outcome that the pay table does not offer."]
    return [
        Heading(f"{first.wager} · {first.game} · {rack_setting(first)}", answer),
        Grid(["Pay table", *names], [*pays, [""] * (1 + len(names)), *rows]),
        *(skips if any("-" in row[1:] for row in pays) else []),
        Bars("House edge by pay table", bars),
    ]


def rack_setting(analysis: Analysis) -> str:
    """The analysis's setting, without its pay table."""
    return analysis.setting.replace(f" · pay table {analysis.paytable}", "", 1)


_BY_PLAYERS: dict[str, tuple[str, Callable[[Fraction], str]]] = {
    "House edge": ("house_edge", percent),
    "Edge at the seed": ("house_edge_at_seed", percent),
    "Edge in the long run": ("house_edge_long_run", percent),
    "Return from envy": ("envy", percent),
    "Hit frequency": ("hit_frequency", percent),
    "Standard deviation": ("variance", lambda variance: figures.root(variance, 4)),
    "Break-even meter": ("break_even_meter", money),
    "Mean meter": ("mean_meter", money),
}


def players_card(analyses: Sequence[Analysis]) -> list[Block | Chart]:
    """One wager at one table, with its numbers of players side by side."""
    first = analyses[0]
    setting = " · ".join(filter(None, [first.wager, first.game, setting_for_any_players(first)]))
    header = ["Players", *(f"{each.players:,}" for each in analyses)]
    return [Heading(setting), Grid(header, _figure_rows(analyses, _BY_PLAYERS))]


def setting_for_any_players(analysis: Analysis) -> str:
    """The analysis's setting, without its number of players."""
    return analysis.setting.removesuffix(f" · {figures.counted(analysis.players or 1, 'player')}")


def _figure_rows(
    analyses: Sequence[Analysis], lines: Mapping[str, tuple[str, Callable[[Fraction], str]]]
) -> list[list[str]]:
    """A row for each figure that some analysis has, unless it only repeats the house edge."""
    rows = []
    for label, (key, shown) in lines.items():
        numbers = [getattr(each, key) for each in analyses]
        is_repeat = key != "house_edge" and numbers == [each.house_edge for each in analyses]
        if any(number is not None for number in numbers) and not is_repeat:
            rows.append([label, *("" if number is None else shown(number) for number in numbers)])
    return rows


def by_bet_section(analysis: Analysis) -> list[Block | Chart]:
    """The edge by size of bet, where a cap or the chips make it vary."""
    sizes, uncapped = analysis.by_bet, analysis.max_bet_uncapped
    if not sizes:
        return []
    line = Line("House edge", "lose", [(float(bet), float(edge)) for bet, edge in sizes])
    mark = (float(uncapped), f"The cap starts at {largest_bet(uncapped)}") if uncapped else None
    return [
        Heading("By size of bet"),
        Grid(["Bet", "House edge"], [[amount(x), percent(edge)] for x, edge in sizes], words=()),
        Plot("House edge by size of bet", "Bet", [line], in_percent=True, is_log=True, mark=mark),
    ]


def jackpot_section(analysis: Analysis) -> list[Block | Chart]:
    """The edges, each meter's figures, and a chart of the edge against each meter."""
    meters = analysis.meters
    if not meters:
        return []
    edges = {
        "House edge at the seed": analysis.house_edge_at_seed,
        f"House edge at the present meter{'s' if len(meters) > 1 else ''}": analysis.house_edge,
        "House edge in the long run": analysis.house_edge_long_run,
    }
    bets = between_awards(analysis)
    lines: dict[str, tuple[str, Callable[[Fraction], str]]] = {
        "Meter": ("meter", money),
        "Seed": ("seed", money),
        "Contribution": ("contribution", lambda share: f"{amount(share * 100)}%"),
        "Reserve": ("reserve", lambda share: f"{amount(share * 100)}%"),
        "Break-even meter": ("break_even_meter", money),
        "Mean meter": ("mean_meter", money),
        "Mean meter just after a 100% award": ("mean_restart", money),
        f"Mean {bets} between awards": ("hands_between_awards", _hands),
        f"Mean {bets} between 100% awards": ("hands_between_resets", _hands),
    }
    if all(meter.hands_between_awards == meter.hands_between_resets for meter in meters):
        lines.popitem()
    rows = [
        [label, *("" if x is None else shown(x) for x in numbers)]
        for label, (key, shown) in lines.items()
        for numbers in [[getattr(meter, key) for meter in meters]]
        if any(x is not None for x in numbers)
    ]
    return [
        Heading("The jackpot"),
        Grid([], [[label, percent(edge)] for label, edge in edges.items() if edge is not None]),
        Grid(["", *(meter.name for meter in meters)] if len(meters) > 1 else [], rows),
        *_jackpot_notes(analysis),
        *(_meter_chart(analysis, meter) for meter in meters),
    ]


def _jackpot_notes(analysis: Analysis) -> list[str]:
    notes, meters = [], analysis.meters
    if not any(meter.meter for meter in meters):
        notes.append("With nothing on the meter, the edge is that of the fixed prizes alone.")
    if analysis.house_edge_long_run is None:
        notes.append("The long run needs the seed and the contribution, and the file lacks one.")
    else:
        notes.append("The long run counts every contribution and every seed as paid out.")
    if any(meter.reserve for meter in meters):
        notes.append(
            "The reserve joins the seed after a 100% award. The long run and the mean meter "
            "include it, and the edge at the seed does not."
        )
    if analysis.best_play:
        notes.append("The figures at other meters keep the play that is best at the present one.")
    if len(meters) > 1:
        notes.append("Each meter breaks even with the others as they are now.")
    return notes


def _meter_chart(analysis: Analysis, meter: MeterFigures) -> Plot:
    even, name = meter.break_even_meter, meter_name(meter.name)
    far = max(even or 0, meter.meter, meter.mean_meter or 0, Fraction(1)) * Fraction(5, 4)

    def at(x: Fraction) -> tuple[float, float]:
        return float(x), float(analysis.house_edge - meter.return_per_meter * (x - meter.meter))

    lines = [
        Line("House edge", "lose", [at(Fraction()), at(far)]),
        Line(f"Now, {money(meter.meter)}", "total", [at(meter.meter)]),
    ]
    mark = None if even is None else (float(even), f"Break-even, {money(even)}")
    return Plot(f"House edge against the {name}", "Meter", lines, in_percent=True, mark=mark)
