"""The sections on the simulation: its results beside the exact ones, and examples from it."""

from collections import defaultdict
from contextlib import suppress
from fractions import Fraction
from math import sqrt
from typing import NamedTuple

from houseedge.display.blocks import Block, Grid, Heading
from houseedge.documents.analyzed import Analyzed, Rack
from houseedge.documents.report.framing import STAKE, words_of
from houseedge.documents.report.scope import ReportScope
from houseedge.documents.report.trial import Trial, simulate
from houseedge.errors import HouseEdgeError
from houseedge.exhibits.sale import meter_name
from houseedge.figures import fixed, money, percent
from houseedge.games.simulation.meter import run_meter
from houseedge.progress import Progress
from houseedge.wager.rows import Row

_FEWEST = 10  # expected, for a count's standard error to mean much
_METER_ERRORS = 6  # standard errors, which a right mean passes less than once in a million runs


class Simulation(NamedTuple):
    """The section, with the chosen pay table's trial if there could be one."""

    blocks: list[Block]
    trial: Trial | None
    verdict: str  # a sentence for the first page
    warnings: list[str]


def simulation(rack: Rack, scope: ReportScope, progress: Progress) -> Simulation:
    """Each pay table is played: the chosen one is shown in full, and the others in a line each."""
    heading, place = Heading("Simulation"), rack[0].bet.wager.place
    if not scope.has("simulation"):
        with suppress(HouseEdgeError):
            if scope.has("examples"):
                return Simulation([], simulate(rack[0], scope.seed, scope.trials, progress), "", [])
        return Simulation([], None, "", [])
    try:
        first, *others = played = [simulate(x, scope.seed, scope.trials, progress) for x in rack]
    except HouseEdgeError as error:
        blocks: list[Block] = [heading, f"This wager was not simulated: {error.cause}"]
        warning = f"{error} The report has no simulation of it."
        return Simulation(blocks, None, "The wager could not be simulated.", [warning])
    blocks = [heading, *_in_full(rack[0], first)]
    if others:
        header = ["Pay table", "Simulated edge", "Standard error", "Exact edge", "The counts"]
        rows = [
            [each.bet.wager.paytable, *_said(each, trial)]
            for each, trial in zip(rack, played, strict=True)
        ]
        blocks += ["Each pay table was played in the same way.", Grid(header, rows)]
    meters, meters_agree = _meters(rack, scope.seed)
    said = f"A separate simulation of {first.bets:,} bets"
    if meters_agree and all(trial.agrees for trial in played):
        return Simulation([*blocks, *meters], first, f"{said} agrees with the exact figures.", [])
    warning = (
        f"{place}: the simulation disagrees with the exact analysis. Try another seed; if it still "
        "does, report it as a fault in houseedge."
    )
    verdict = f"{said} DOES NOT AGREE with the exact figures."
    return Simulation([*blocks, *meters], first, verdict, [warning])


def _meters(rack: Rack, seed: int) -> tuple[list[Block], bool]:
    """Each meter run with its contributions and its reserve, and whether every mean agrees."""
    rows, all_agree = [], True
    for bet, analysis in rack:
        wager, means = bet.wager, {each.name: each.mean_meter for each in analysis.meters}
        if not wager.jackpot:
            continue
        staked = wager.jackpot.bet * (wager.sale.players if wager.jackpot.shared else 1)
        for meter in wager.jackpot.meters:
            shares: dict[Fraction, Fraction] = defaultdict(Fraction)
            for row in analysis.outcomes:
                for prize in (wager.outcomes[n].felt.prize for n in row.paid_by):
                    if prize and prize.meter == meter.name and row.probability:
                        shares[prize.size] += row.probability
            if not (exact := means.get(meter.name)) or not (
                run := run_meter(meter, staked, shares, seed)
            ):
                continue
            agrees = abs(run.mean - exact) <= _METER_ERRORS * run.standard_error + exact * 1e-9
            table = f", pay table {wager.paytable}" if len(rack) > 1 else ""
            amounts = (fixed(x, 2) for x in (run.mean, run.standard_error, exact))
            name = meter_name(meter.name).capitalize() + table
            rows.append(
                [name, f"{run.awards:,}", *amounts, "agrees" if agrees else "DOES NOT AGREE"]
            )
            all_agree &= agrees
    header = ["", "Awards", "Simulated mean", "Standard error", "Exact mean", "The mean"]
    how = (
        "The meter was then run by itself, with its contributions, its seed and any reserve. The "
        "awards were drawn at their exact chances, and the meter was read just before each."
    )
    return [how, Grid(header, rows)] if rows else [], all_agree


def _plays_envy(found: Analyzed) -> bool:
    """Whether envy comes from the player's own hand, so that a simulation of his bets sees it."""
    return any(row.seats > 1 for row in found.analysis.outcomes)


def _said(found: Analyzed, trial: Trial) -> list[str]:
    """The simulated edge, its error, the exact edge to match, and whether the counts agree."""
    exact = found.analysis.house_edge + (0 if _plays_envy(found) else found.analysis.envy or 0)
    edges = [percent(trial.house_edge, 2), percent(trial.standard_error, 2), percent(exact, 2)]
    return [*edges, "agree" if trial.agrees else "DO NOT AGREE"]


def _in_full(found: Analyzed, trial: Trial) -> list[Block]:
    bet, analysis = found
    offered = analysis.offered or Fraction(1)
    seen = zip(analysis.outcomes, trial.observed, strict=True)
    rows = [_row(row.name, count, row.probability * offered, trial) for row, count in seen]
    how = f"{trial.bets:,} bets, {words_of(bet).simulated()}, with seed {trial.seed}."
    if analysis.offered:
        rows.append(_row("The bet is not offered", trial.unmade, 1 - offered, trial))
        how = (
            f"{trial.bets:,} {bet.game.round}s, with a bet on each that offered one, with seed "
            f"{trial.seed}."
        )
    if trial.strays:
        rows.append(_row("Not in the exact table", trial.strays, Fraction(), trial))
    edge, error, exact, agree = _said(found, trial)
    said = [
        f"The simulated house edge is {edge}, with a standard error of {error}; the exact one is "
        f"{exact}."
    ]
    if trial.unmade == trial.bets:
        said = ["No bet was offered, so there is no simulated edge."]
    if analysis.meters:
        said.append("The meter stands still, and a prize that is seldom won makes the error large.")
    if _plays_envy(found):
        said.append("The counts are the table's. A seat is drawn for each prize that goes to one.")
    elif analysis.envy is not None:
        said.append(f"Both edges leave out envy, which returns {percent(analysis.envy, 2)}.")
    if bet.wager.multiplier:
        said.append("The multipliers were drawn afresh for each bet.")
    total = ["Total", f"{trial.bets:,}", fixed(trial.bets, 1), ""]
    return [
        how,
        Grid(["Outcome", "Observed", "Expected", "Standard errors off"], rows, total),
        " ".join([*said, f"The counts {agree} with the exact analysis."]),
    ]


def _row(name: str, seen: int, chance: Fraction, trial: Trial) -> list[str]:
    expected, errors = chance * trial.bets, ""
    if min(expected, trial.bets - expected) >= _FEWEST:
        errors = fixed((seen - expected) / sqrt(expected * (1 - chance)), 2)
    return [name, f"{seen:,}", fixed(expected, 1), errors]


MAX_EXAMPLES = 8


def examples(found: Analyzed, trial: Trial) -> list[Block]:
    """One for each row that came up, or for the first few and the last."""
    seen = [(r, e) for r, e in zip(found.analysis.outcomes, trial.examples, strict=True) if e]
    shown = seen if len(seen) <= MAX_EXAMPLES else [*seen[: MAX_EXAMPLES - 1], seen[-1]]
    if not shown:
        return []
    words, fee = words_of(found.bet), found.bet.wager.fee
    # With no bet given, no cap has touched the rows, so the example's must be too small for one.
    uncapped = found.analysis.max_bet_uncapped or STAKE
    stake = found.bet.money or (STAKE if uncapped >= STAKE else min(Fraction(1), uncapped))
    after = f", after a fee of {money(stake * fee)}" if fee else ""
    bet = (
        "bet"
        if found.analysis.house_edge_combined is None
        else "first bet"
        if found.bet.wager.raises
        else "flat bet"
    )
    intro = f"Each came up in the simulation. The result is on a {bet} of {money(stake)}{after}."
    titles = [*words.example_titles, "The wager"]
    rows = [[*words.example(example), _result(row, stake * (1 + fee))] for row, example in shown]
    cards = (0,) if len(titles) > 2 else ()  # they keep their lines, beside the story
    grid = Grid(titles, rows, words=tuple(range(len(cards), len(titles))), ids=cards)
    return [Heading("Worked examples"), intro, grid]


def _result(row: Row, staked: Fraction) -> str:
    won = row.winners_net * staked
    result = f"{'wins' if won > 0 else 'loses'} {money(abs(won))}" if won else "pushes"
    return f"{row.name}: {'the seat that is drawn ' if row.seats > 1 else ''}{result}."
