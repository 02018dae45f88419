"""The figures that follow from a wager's events: its edges, its spread and its jackpot's."""

from fractions import Fraction
from math import sqrt
from typing import NamedTuple

from houseedge.display import formula
from houseedge.display.formula import Formula, added, number, plain
from houseedge.display.sheet import Sheet
from houseedge.documents.analyzed import Analyzed
from houseedge.documents.workbook.events import Events, checked, write_exact
from houseedge.documents.workbook.inputs import Cells, meter_name
from houseedge.documents.workbook.pay_table import sharers
from houseedge.games.sheets.game_sheets import Chances

_ONE = number(1)


class ResultCells(NamedTuple):
    """References to the figures that other sheets repeat."""

    house_edge: Formula
    hit_frequency: Formula
    variance: Formula
    check: Formula | None  # None if the counts are values


def write_results(
    sheet: Sheet, found: Analyzed, source: Chances, events: Events, cells: Cells
) -> ResultCells:
    """Write each figure beside its name, and check it against the exact one."""
    (wager, *_), analysis = found
    round, own = found.bet.game.round, events.total_return

    def line(
        label: str, result: Formula, exact: Fraction | None, style: str = "percent"
    ) -> Formula:
        return sheet.line(label, checked(result, exact), style)

    def chance_of(criterion: str, matches: list[bool]) -> Formula:
        return formula.total_if(formula.span(events.nets), criterion, events.chances, matches)

    total = own
    if envy := _envy(found, events, cells):
        total += line(
            "Return from envy of the other players", envy, analysis.envy or Fraction(), "decimal"
        )
    per = "flat unit" if analysis.house_edge_combined is not None else "bet made"
    edge = line(
        f"House edge per {per} (pushes counted)", -total, analysis.house_edge, "percent bold"
    )
    line("Return to player", _ONE - edge, 1 - analysis.house_edge)
    if analysis.house_edge_resolved is not None:
        resolved = edge / chance_of('"<>0"', [net.value != 0 for net in events.nets])
        line(
            "House edge per bet resolved (pushes left out)", resolved, analysis.house_edge_resolved
        )
    if wager.fee:
        alone = edge * (_ONE + cells["fee"])
        line("House edge on the bet alone, without its fee", alone, analysis.house_edge_on_bet)
    if source.mean_staked:
        staked = sheet.line("Mean staked, bet and odds", source.mean_staked, "decimal")
        label = "House edge combined, on bet and odds together"
        line(label, edge / staked, analysis.house_edge_combined)
    if mean := found.mean_rounds:
        rounds = line(f"Mean {round}s per bet", source.mean_rounds or plain(mean), mean, "decimal")
        sheet.line(f"House edge per {round}", edge / rounds, "percent")
    if offered := analysis.offered:
        ways = events.total_ways
        chance = ways / source.deals if ways and source.deals else source.offered
        line("Chance that the bet is offered", chance or plain(offered), offered, "chance")
    wins = chance_of('">0"', [net.value > 0 for net in events.nets])
    hits = line("Hit frequency (a net win, pushes counted)", wins, analysis.hit_frequency)
    spread = formula.sum_of_products(events.chances, events.nets, events.nets) - own * own
    variance = line("Variance", spread, analysis.variance, "decimal")
    sheet.text(0, "Standard deviation")
    write_deviation(sheet, 1, variance)
    sheet.down()
    if uncapped := analysis.max_bet_uncapped:
        sheet.line("Largest bet that no cap touches (a value)", plain(uncapped), "decimal")
    _write_jackpot(sheet, found, events, cells, edge)
    sheet.text(0, "Exact house edge at the pays exported", "quiet")
    write_exact(sheet, 1, edge, scale=Fraction(1), columns=4)
    sheet.down()
    return ResultCells(edge, hits, variance, _write_checks(sheet, source, events))


def _write_checks(sheet: Sheet, source: Chances, events: Events) -> Formula | None:
    """Show that the proof misses no round and counts none twice. Returns 1 if so, and else 0."""
    if not source.proof:
        return None
    sheet.heading("Checks")
    if source.deals and events.total_ways:
        found, title = events.total_ways, source.title.lower()
        if source.not_offered:
            found += sheet.line(f"The {title} with no bet offered", source.not_offered, "count")
        found = sheet.line("The cases add up to", found, "count")
        expected = sheet.line("All the deals or throws, counted directly", source.deals, "count")
    else:
        found = sheet.line(
            "The chances of all the endings add up to", events.total_chance, "chance"
        )
        expected = _ONE
    ratio = checked(found / expected, Fraction(1))
    agree = Formula(f"IF(ABS({ratio.text}-1)<1E-10,1,0)", Fraction(1))
    return sheet.line("Nothing is missed or counted twice", agree, "verdict")


def write_deviation(
    sheet: Sheet, column: int, variance: Formula, style: str = "", row: int | None = None
) -> None:
    """Write the square root of a variance."""
    # Rounding can take a variance of 0 just below it.
    root = Formula(f"SQRT(MAX(0,{variance.text}))", Fraction(sqrt(variance.value)))
    sheet.put(column, root, f"decimal {style}", row)


def _envy(found: Analyzed, events: Events, cells: Cells) -> Formula | None:
    outcomes = found.bet.wager.outcomes
    terms = [
        chance * cells["envy", outcomes[n].position]
        for row, chance in zip(found.analysis.outcomes, events.chances, strict=True)
        for n in row.paid_by
        if outcomes[n].envy
    ]
    return (cells["players"] - _ONE) * added(terms) / cells["bet"] if terms else None


def _write_jackpot(
    sheet: Sheet, found: Analyzed, events: Events, cells: Cells, edge: Formula
) -> None:
    """The same sums as in `analysis.jackpot`, which gives their argument."""
    (wager, *_), analysis = found
    together, at_seed, long_run = sharers(wager, cells), edge, edge
    for meter in analysis.meters:
        name, now = meter_name(meter.name), cells["meter", meter.name]
        awards = [
            (chance, cells["pay", wager.paytable, wager.outcomes[n].position])
            for row, chance in zip(analysis.outcomes, events.chances, strict=True)
            for n in row.paid_by
            if wager.outcomes[n].felt.meter == meter.name
        ]
        mean_share = added(chance * share for chance, share in awards)
        mean_share = sheet.line(f"Mean share of the {name} that a bet wins", mean_share, "chance")
        slope = mean_share / (together * cells["bet"])
        even = now + edge / slope
        if meter.break_even_meter is None:
            sheet.line(f"Break-even {name} (below 0, the player is ahead at any)", even, "money")
        else:
            sheet.line(f"Break-even {name}", checked(even, meter.break_even_meter), "money")
        between = together / (cells["players"] * added(chance for chance, _ in awards))
        unit = "bet" if found.mean_rounds else found.bet.game.round
        label = f"Mean {unit}s between awards of the {name}"
        sheet.line(label, checked(between, meter.hands_between_awards), "money")
        if meter.seed is not None:
            at_seed -= slope * (cells["seed", meter.name] - now)
        if meter.mean_meter is not None:
            emptied = added(chance * formula.whole_part(share) for chance, share in awards)
            paid_in = together * cells["contribution", meter.name] * cells["bet"]
            mean = (paid_in + cells["seed", meter.name] * emptied) / mean_share
            mean = sheet.line(f"Mean {name}", checked(mean, meter.mean_meter), "money")
            long_run -= slope * (mean - now)
    for label, result, exact in (
        ("House edge at the seed", at_seed, analysis.house_edge_at_seed),
        ("House edge in the long run", long_run, analysis.house_edge_long_run),
    ):
        if exact is not None:
            sheet.line(label, checked(result, exact), "percent")
