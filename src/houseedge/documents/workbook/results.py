"""The figures that follow from a wager's events: its edges and its spread."""

from collections.abc import Callable
from fractions import Fraction
from math import sqrt
from typing import NamedTuple

from houseedge.display import formula
from houseedge.display.formula import Formula, number, plain
from houseedge.display.sheet import Sheet
from houseedge.documents.analyzed import Analyzed
from houseedge.documents.workbook.events import Events, checked, write_exact
from houseedge.documents.workbook.inputs import Cells
from houseedge.documents.workbook.jackpot import JackpotFormulas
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

    jackpot = JackpotFormulas(sheet, found, events, cells)
    chances, nets, envies = jackpot.write_own_results()

    def chance_of(criterion: str, test: Callable[[Fraction], bool]) -> Formula:
        """The chance of such a result, among those that are not envy."""
        last = len(events.nets)
        matches = [test(net.value) for net in nets[:last]]
        return formula.total_if(formula.span(nets[:last]), criterion, chances[:last], matches)

    total = own
    if envy := jackpot.envy():
        total += line(
            "Return from envy of the other players", envy, analysis.envy or Fraction(), "decimal"
        )
    per = (
        "first unit"
        if wager.raises
        else "flat unit"
        if analysis.house_edge_combined is not None
        else "bet made"
    )
    edge = line(
        f"House edge per {per} (pushes counted)", -total, analysis.house_edge, "percent bold"
    )
    line("Return to player", _ONE - edge, 1 - analysis.house_edge)
    if analysis.house_edge_resolved is not None:
        resolved = chance_of('"<>0"', bool)
        resolved = resolved + formula.total(envies) if envies else resolved
        label = "House edge per bet resolved (pushes left out)"
        line(label, edge / resolved, analysis.house_edge_resolved)
    on_bet = edge * (_ONE + cells["fee"]) if wager.fee else edge
    if wager.fee:
        line("House edge on the bet alone, without its fee", on_bet, analysis.house_edge_on_bet)
    if source.mean_staked:
        staked = sheet.line("Mean staked, bet and odds", source.mean_staked, "decimal")
        label = "House edge combined, on bet and odds together"
        line(label, edge / staked, analysis.house_edge_combined)
    if events.stakes:
        staked = formula.sum_of_products(events.chances, events.stakes)
        staked = sheet.line("Mean units staked", staked, "decimal")
        combined = on_bet / (staked + cells["fee"] if wager.fee else staked)
        line("House edge combined, on all that is staked", combined, analysis.house_edge_combined)
    if mean := found.mean_rounds:
        rounds = line(f"Mean {round}s per bet", source.mean_rounds or plain(mean), mean, "decimal")
        sheet.line(f"House edge per {round}", edge / rounds, "percent")
    if offered := analysis.offered:
        ways = events.total_ways
        chance = ways / source.deals if ways and source.deals else source.offered
        line("Chance that the bet is offered", chance or plain(offered), offered, "chance")
    wins = chance_of('">0"', lambda net: net > 0)
    hits = line("Hit frequency (a net win, pushes counted)", wins, analysis.hit_frequency)
    mean_net = edge if envies else own
    spread = formula.sum_of_products(chances, nets, nets) - mean_net * mean_net
    variance = line("Variance", spread, analysis.variance, "decimal")
    sheet.text(0, "Standard deviation")
    write_deviation(sheet, 1, variance)
    sheet.down()
    if uncapped := analysis.max_bet_uncapped:
        sheet.line("Largest bet that no cap touches (a value)", plain(uncapped), "decimal")
    jackpot.write_meters(edge)
    sheet.text(0, "Exact house edge at the pays exported", "quiet")
    write_exact(sheet, 1, edge, scale=Fraction(1), columns=4)
    sheet.down()
    jackpot.write_by_players()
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
