"""The long run of each strategy, with what each bet adds, and several side by side."""

from collections.abc import Sequence
from typing import Any

from houseedge.approximate import Estimate, Figure, as_data
from houseedge.display.blocks import Block, Cell, Grid, Heading
from houseedge.display.charts import Bar, Bars, Chart, tone
from houseedge.display.view import View
from houseedge.figures import counted, fixed, is_readable, percent
from houseedge.strategies.long_run import LongRun, ratio
from houseedge.strategies.wording import assumptions, money, value


def long_runs_view(runs: Sequence[LongRun]) -> View:
    """One strategy leads with its bets; several lead with a comparison."""
    sections: dict[str, list[Block | Chart]] = {}
    if len(runs) > 1:
        sections["comparison"] = [Heading("Strategies in the long run"), _comparison(runs)]
    for n, run in enumerate(runs, 1):
        sections[f"strategy {n}"] = [*_blocks(run)]
    losses = [(run.setup.strategy.name, run.loss) for run in runs]
    losses = losses if len(runs) > 1 else [(each.name, each.loss) for each in runs[0].shares]
    bars = [Bar(name, value(loss), _mean(loss), tone(-value(loss))) for name, loss in losses]
    sections["chart"] = [Bars(f"Loss per {_round(runs)}", bars)]
    header = ("strategy", "bet", f"action_per_{_round(runs)}", f"loss_per_{_round(runs)}")
    records: list[Sequence[Cell]] = [(*header, "house_edge", "error")]
    for run in runs:
        rows = [(each.name, each.action, each.loss) for each in run.shares]
        for name, action, loss in [*rows, ("Total", run.action, run.loss)]:
            figures = [action, loss, ratio(loss, action)]
            cells = [None if each is None else value(each) for each in figures]
            records.append((run.setup.strategy.name, name, *cells, _error(figures)))
    warnings = [warning for run in runs for warning in run.warnings]
    return View(sections, list(map(_data, runs)), records, warnings)


def _round(runs: Sequence[LongRun]) -> str:
    word, *others = {run.setup.strategy.game.round for run in runs}
    return "round" if others else word


def _mean(figure: Figure | None) -> str:
    return "" if figure is None else fixed(value(figure), 4)


def _edge(loss: Figure, action: Figure) -> str:
    edge = ratio(loss, action)
    return "" if edge is None else percent(value(edge))


def _error(figures: Sequence[Figure | None]) -> float:
    return max((each.error for each in figures if isinstance(each, Estimate)), default=0)


def _comparison(runs: Sequence[LongRun]) -> Grid:
    return Grid.of(
        {
            "Strategy": [run.setup.strategy.name for run in runs],
            f"Action per {_round(runs)}": [_mean(run.action) for run in runs],
            f"Loss per {_round(runs)}": [_mean(run.loss) for run in runs],
            "House edge": [_edge(run.loss, run.action) for run in runs],
            "Loss per shooter": [_mean(ratio(run.loss, run.seven_outs)) for run in runs],
            "Most at risk": [money(run.most_at_risk) for run in runs],
        }
    )


def _blocks(run: LongRun) -> list[Block]:
    strategy, edge = run.setup.strategy, ratio(run.loss, run.action)
    word, per_shooter = strategy.game.round, ratio(run.loss, run.seven_outs)
    rows = [[s.name, _mean(s.action), _mean(s.loss), _edge(s.loss, s.action)] for s in run.shares]
    total = ["Total", _mean(run.action), _mean(run.loss), _edge(run.loss, run.action)]
    figures = [["Loss per shooter", _mean(per_shooter)]] if per_shooter is not None else []
    figures.append(["Most on the table at once", money(run.most_at_risk)])
    if isinstance(run.loss, Estimate):
        error = _error([run.loss, run.action, edge, per_shooter])
        method = f"These are in floating point; the totals are within {error * 1.1:.1e}."
    elif is_readable(run.loss):
        method = f"The loss per {word} is exactly {run.loss}."
    else:
        method = "The figures are exact before rounding."
    notes = [f"It has {counted(run.states, 'state')}, and money never runs short.", method]
    notes += ['"stop" applies only in a session.'] if strategy.stop else []
    return [
        Heading(run.setup.title, f"house edge {total[-1]}" if total[-1] else "no action"),
        Grid(["Bet", f"Action per {word}", f"Loss per {word}", "House edge"], rows, total),
        Grid([], figures),
        " ".join([*notes, *assumptions(run.setup)]),
    ]


def _data(run: LongRun) -> dict[str, Any]:
    strategy, word = run.setup.strategy, run.setup.strategy.game.round

    def figures(action: Figure, loss: Figure) -> dict[str, object]:
        return {
            f"loss_per_{word}": as_data(loss),
            f"action_per_{word}": as_data(action),
            "house_edge": as_data(ratio(loss, action)),
        }

    per_shooter = {"loss_per_shooter": as_data(ratio(run.loss, run.seven_outs))}
    return {
        "strategy": strategy.name,
        "game": strategy.game.name,
        "setting": run.setup.setting,
        **figures(run.action, run.loss),
        **(per_shooter if strategy.game.flow.load().phase else {}),
        "most_at_risk": run.most_at_risk,
        "states": run.states,
        "bets": [
            {"name": s.name, "wager": s.wager, **figures(s.action, s.loss)} for s in run.shares
        ],
        "notes": assumptions(run.setup),
        "warnings": list(dict.fromkeys(run.warnings)),
    }
