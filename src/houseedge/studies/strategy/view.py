"""The long run of each strategy, with what each bet adds, and several side by side."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from houseedge.approximate import Estimate, Figure, scaled
from houseedge.display.blocks import Block, Cell, Grid, Heading
from houseedge.display.charts import Bar, Bars, Chart, tone
from houseedge.display.precision import largest_error, mean_text
from houseedge.display.result import JsonObject, Result
from houseedge.display.view import View
from houseedge.figures import counted, is_readable, money, percent
from houseedge.strategies.long_run import LongRun, ratio
from houseedge.strategies.wording import assumptions


class Rates(JsonObject):
    """The mean action and loss on each round. Only the keys for the game's own round are set."""

    loss_per_roll: Figure | None = None
    action_per_roll: Figure | None = None
    loss_per_hand: Figure | None = None
    action_per_hand: Figure | None = None
    loss_per_throw: Figure | None = None
    action_per_throw: Figure | None = None
    loss_per_deal: Figure | None = None
    action_per_deal: Figure | None = None
    house_edge: Figure | None  # the loss over the action; None if there is no action


class BetRates(Rates):
    """What one of the strategy's bets adds."""

    name: str
    wager: str


class LongRunResult(Result, Rates):
    """What a strategy loses in the long run, with no limit on money."""

    strategy: str
    game: str
    setting: str
    loss_per_shooter: Figure | None = None
    most_at_risk: Fraction  # the most on the table at once
    states: int
    bets: Sequence[BetRates]
    notes: Sequence[str]


def long_runs_view(runs: Sequence[LongRun]) -> View:
    """One strategy leads with its bets; several lead with a comparison."""
    sections: dict[str, list[Block | Chart]] = {}
    if len(runs) > 1:
        sections["comparison"] = [Heading("Strategies in the long run"), _comparison(runs)]
    for n, run in enumerate(runs, 1):
        sections[f"strategy {n}"] = [*_blocks(run)]
    losses = [(run.setup.strategy.name, run.loss) for run in runs]
    losses = losses if len(runs) > 1 else [(each.name, each.loss) for each in runs[0].shares]
    bars = [Bar(name, loss, _per_100(loss), tone(-loss)) for name, loss in losses]
    sections["chart"] = [Bars(f"Loss per 100 {_round(runs)}s", bars)]
    header = ("strategy", "bet", f"action_per_{_round(runs)}", f"loss_per_{_round(runs)}")
    records: list[Sequence[Cell]] = [(*header, "house_edge", "error")]
    for run in runs:
        rows = [(each.name, each.action, each.loss) for each in run.shares]
        for name, action, loss in [*rows, ("Total", run.action, run.loss)]:
            figures = [action, loss, ratio(loss, action)]
            records.append((run.setup.strategy.name, name, *figures, largest_error(figures)))
    warnings = [warning for run in runs for warning in run.warnings]
    return View(sections, list(map(_result, runs)), records, warnings)


def _round(runs: Sequence[LongRun]) -> str:
    word, *others = {run.setup.strategy.game.round for run in runs}
    return "round" if others else word


def _mean(figure: Figure | None) -> str:
    return "" if figure is None else mean_text(figure)


def _per_100(figure: Figure) -> str:
    """The loss on one round is often a few cents, which two decimals would hide."""
    return mean_text(scaled(figure, Fraction(100)))


def _edge(loss: Figure, action: Figure) -> str:
    edge = ratio(loss, action)
    return "" if edge is None else percent(edge)


def _comparison(runs: Sequence[LongRun]) -> Grid:
    return Grid.of(
        {
            "Strategy": [run.setup.strategy.name for run in runs],
            f"Action per 100 {_round(runs)}s": [_per_100(run.action) for run in runs],
            f"Loss per 100 {_round(runs)}s": [_per_100(run.loss) for run in runs],
            "House edge": [_edge(run.loss, run.action) for run in runs],
            "Loss per shooter": [_mean(ratio(run.loss, run.seven_outs)) for run in runs],
            "Most at risk": [money(run.most_at_risk) for run in runs],
        }
    )


def _blocks(run: LongRun) -> list[Block]:
    strategy, edge = run.setup.strategy, ratio(run.loss, run.action)
    word, per_shooter = strategy.game.round, ratio(run.loss, run.seven_outs)
    rows = [
        [s.name, _per_100(s.action), _per_100(s.loss), _edge(s.loss, s.action)] for s in run.shares
    ]
    total = ["Total", _per_100(run.action), _per_100(run.loss), _edge(run.loss, run.action)]
    figures = [["Loss per shooter", _mean(per_shooter)]] if per_shooter is not None else []
    figures.append(["Most on the table at once", money(run.most_at_risk)])
    if isinstance(run.loss, Estimate):
        error = largest_error([run.loss, run.action, edge, per_shooter])
        within = f"within {error * 1.1:.1e}" if error >= 1e-7 else "good to the last digit shown"
        method = f"These are in floating point; the totals are {within}."
    elif is_readable(run.loss):
        method = f"The loss per {word} is exactly {run.loss}."
    else:
        method = "The figures are exact before rounding."
    notes = [f"It has {counted(run.states, 'state')}, and money never runs short.", method]
    notes += ['"stop" applies only in a session.'] if strategy.stop else []
    return [
        Heading(run.setup.title, f"house edge {total[-1]}" if total[-1] else "no action"),
        Grid(
            ["Bet", f"Action per 100 {word}s", f"Loss per 100 {word}s", "House edge"], rows, total
        ),
        Grid([], figures),
        " ".join([*notes, *assumptions(run.setup)]),
    ]


def _result(run: LongRun) -> LongRunResult:
    strategy, word = run.setup.strategy, run.setup.strategy.game.round

    def rates(action: Figure, loss: Figure) -> dict[str, Any]:
        edge = ratio(loss, action)
        return {f"loss_per_{word}": loss, f"action_per_{word}": action, "house_edge": edge}

    totals = rates(run.action, run.loss)
    if strategy.game.flow.load().phase:
        totals["loss_per_shooter"] = ratio(run.loss, run.seven_outs)
    return LongRunResult(
        strategy=strategy.name,
        game=strategy.game.name,
        setting=run.setup.setting,
        **totals,
        most_at_risk=run.most_at_risk,
        states=run.states,
        bets=[BetRates(name=s.name, wager=s.wager, **rates(s.action, s.loss)) for s in run.shares],
        notes=assumptions(run.setup),
        warnings=list(dict.fromkeys(run.warnings)),
    )
