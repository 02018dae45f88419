"""The sections on the simulation: its results beside the exact ones, and examples from it."""

from fractions import Fraction
from math import sqrt
from typing import NamedTuple

from houseedge.display.blocks import Block, Grid, Heading
from houseedge.documents.analyzed import Analyzed, Rack
from houseedge.documents.report.framing import STAKE, words_of
from houseedge.documents.report.trial import Trial, simulate
from houseedge.errors import HouseEdgeError
from houseedge.figures import fixed, money, percent
from houseedge.progress import Progress
from houseedge.wager.rows import Row

_FEWEST = 10  # expected, for a count's standard error to mean much


class Simulation(NamedTuple):
    """The section, with the chosen pay table's trial if there could be one."""

    blocks: list[Block]
    trial: Trial | None
    warnings: list[str]


def simulation(rack: Rack, seed: int, trials: int | None, progress: Progress) -> Simulation:
    """Each pay table is played: the chosen one is shown in full, and the others in a line each."""
    heading, place = Heading("Simulation"), rack[0].bet.wager.place
    try:
        first, *others = played = [simulate(each, seed, trials, progress) for each in rack]
    except HouseEdgeError as error:
        blocks: list[Block] = [heading, f"This wager was not simulated: {error.cause}"]
        return Simulation(blocks, None, [f"{error} The report has no simulation of it."])
    blocks = [heading, *_in_full(rack[0], first)]
    if others:
        header = ["Pay table", "Simulated edge", "Standard error", "Exact edge", "The counts"]
        rows = [
            [each.bet.wager.paytable, *_said(each, trial)]
            for each, trial in zip(rack, played, strict=True)
        ]
        blocks += ["Each pay table was played in the same way.", Grid(header, rows)]
    warning = (
        f"{place}: the simulation disagrees with the exact analysis. Try another seed; if it still "
        "does, report it as a fault in houseedge."
    )
    return Simulation(blocks, first, [] if all(trial.agrees for trial in played) else [warning])


def _said(found: Analyzed, trial: Trial) -> list[str]:
    """The simulated edge, its error, the exact edge without envy, and whether the counts agree."""
    exact = found.analysis.house_edge + (found.analysis.envy or 0)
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
    if analysis.envy is not None:
        said.append("Both edges leave envy out.")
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
    bet = "bet" if found.analysis.house_edge_combined is None else "flat bet"
    intro = f"Each came up in the simulation. The result is on a {bet} of {money(stake)}{after}."
    titles = [*words.example_titles, "The wager"]
    rows = [[*words.example(example), _result(row, stake * (1 + fee))] for row, example in shown]
    cards = (0,) if len(titles) > 2 else ()  # they keep their lines, beside the story
    grid = Grid(titles, rows, words=tuple(range(len(cards), len(titles))), ids=cards)
    return [Heading("Worked examples"), intro, grid]


def _result(row: Row, staked: Fraction) -> str:
    won = row.net * staked
    result = f"{'wins' if won > 0 else 'loses'} {money(abs(won))}" if won else "pushes"
    return f"{row.name}: {result}."
