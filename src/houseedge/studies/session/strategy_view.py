"""The sessions of one strategy or several: their figures side by side, and their charts."""

from collections.abc import Sequence
from math import ceil
from typing import Any

import numpy as np

from houseedge.approximate import Figure
from houseedge.bankroll.wording import (
    by_percentile,
    percentiles_grid,
    rebate_keys,
    rebate_note,
    result_text,
)
from houseedge.display.blocks import Block, Cell, Grid, Heading
from houseedge.display.charts import Chart, Column, Line, Plot, tone
from houseedge.display.precision import (
    chance_text,
    figure_blocks,
    figure_records,
    mean_text,
    money_text,
)
from houseedge.display.view import View
from houseedge.figures import amount, counted
from houseedge.strategies.sessions.session import SessionQuestion, StrategySession
from houseedge.strategies.wording import assumptions
from houseedge.studies.session.result import ResultChance, SessionResult, Simulated
from houseedge.wager.arrays import Array

_MEANS = ("expected_result", "expected_rebate", "expected_rolls", "expected_bets")
_TAIL = 1e-3  # of the chance, which a chart leaves out at each end
_BARS, _STEPS = 60, 300


def sessions_view(asked: SessionQuestion, sessions: Sequence[StrategySession]) -> View:
    """The view of their sessions. Its JSON is one object for one strategy, and else a list."""
    sections: dict[str, Sequence[Block | Chart]] = {}
    if len(sessions) > 1:
        heading = Heading(f"Strategies side by side · {_plan(asked, sessions[0])}")
        sections["comparison"] = [heading, _comparison(asked, sessions)]
    sections["charts"] = _charts(sessions)
    for n, session in enumerate(sessions, 1):
        sections[f"strategy {n}"] = _blocks(asked, session)
    if len(sessions) == 1:
        sections["charts"] = sections.pop("charts")
    error = "standard_error" if asked.simulation else "error"
    records: list[Sequence[Cell]] = [("strategy", "figure", "value", error)]
    for session in sessions:
        named = {
            **session.figures,
            **{f"percentile_{n}": x for n, x in session.percentiles.items()},
        }
        records += [(session.setup.strategy.name, *row) for row in figure_records(named)[1:]]
    data = [_result(asked, session) for session in sessions]
    warnings = [warning for session in sessions for warning in session.warnings]
    return View(sections, data if len(data) > 1 else data[0], records, warnings)


def _stage(asked: SessionQuestion, session: StrategySession) -> str:
    return "shooter" if asked.plan.by_shooter else session.setup.strategy.game.round


def _plan(asked: SessionQuestion, session: StrategySession) -> str:
    bankroll, goal, stages, _ = asked.plan
    parts = [f"bankroll {amount(bankroll)}" if bankroll else "no limit to the bankroll"]
    parts += [f"goal {amount(goal)}"] if goal else []
    parts += [counted(stages, _stage(asked, session))] if stages else []
    return ", ".join(parts)


def _labelled(asked: SessionQuestion, session: StrategySession) -> dict[str, tuple[str, Figure]]:
    """Each figure that applies, with its label, by its JSON key."""
    seen = "" if asked.result is None else result_text(asked.result)
    labels = {
        "ruin": "Ruin" if asked.plan.bankroll else "",
        "reach_goal": "Reaches the goal",
        "stopped": 'Ends by "stop"' if session.setup.strategy.stop else "",
        "out_of_bets": f"Plays every {_stage(asked, session)}",
        "ahead": "Ahead at the end",
        "at_least": f"A result of {seen}",
        "expected_result": "Expected result",
        "expected_rebate": "Expected rebate",
        "expected_rolls": f"Expected number of {session.setup.strategy.game.round}s",
        "expected_bets": "Expected number of bets",
    }
    figures = session.figures.items()
    return {key: (labels[key], x) for key, x in figures if labels[key] and x is not None}


def _text(key: str, figure: Figure) -> str:
    return mean_text(figure) if key in _MEANS else chance_text(figure)


def _comparison(asked: SessionQuestion, sessions: Sequence[StrategySession]) -> Grid:
    headers = {"ruin": "Ruin", "reach_goal": "Goal", "stopped": "Stopped", "ahead": "Ahead"}
    shown = [_labelled(asked, session) for session in sessions]
    columns = {"Strategy": [session.setup.strategy.name for session in sessions]}
    for key, header in {**headers, "expected_result": "Expected result"}.items():
        columns[header] = [_text(key, each[key][1]) if key in each else "" for each in shown]
    for share in (5, 50, 95):
        columns[f"Result at {share}%"] = [
            money_text(session.percentiles[share]) for session in sessions
        ]
    return Grid.of(columns)


def _blocks(asked: SessionQuestion, session: StrategySession) -> list[Block]:
    shown, plan = _labelled(asked, session), _plan(asked, session)
    key = next(key for key in ("at_least", "reach_goal", "ahead") if key in shown)
    answer = f"{shown[key][0].lower().removesuffix(' at the end')} {_text(key, shown[key][1])}"
    chances = {label: x for key, (label, x) in shown.items() if key not in _MEANS}
    means = {label: x for key, (label, x) in shown.items() if key in _MEANS}
    notes = []
    if asked.simulation:
        number, seed = asked.simulation
        notes.append(f"Simulated: {number:,} sessions, from seed {seed}.")
        answer += ", simulated"
        if any(key not in _MEANS and not float(x) for key, (_, x) in shown.items()):
            notes.append(f"A chance shown as 0 is under 3 in {number:,}, at 95% confidence.")
    if asked.plan.bankroll:
        short = (
            "all that it wants" if session.setup.strategy.stops_when_short else "any bet it wants"
        )
        notes.append(f"Ruin is being unable to cover {short}.")
    if not all(spot.is_removable for spot in session.setup.strategy.spots):
        notes.append("At the end, odds come down and the bets that cannot are played out.")
    notes += assumptions(session.setup)
    return [
        Heading(session.setup.title, answer),
        *figure_blocks(plan, chances, means),
        percentiles_grid(session.percentiles),
        *rebate_note(asked.rebate),
        *([" ".join(notes)] if notes else []),
    ]


def _result(asked: SessionQuestion, session: StrategySession) -> SessionResult:
    strategy, plan, results = session.setup.strategy, asked.plan, session.ends.results
    figures: dict[str, Any] = {
        f"{_stage(asked, session)}s": plan.stages,
        **session.figures,
        f"expected_{strategy.game.round}s": session.figures["expected_rolls"],
    }
    chances = zip(results.positions.tolist(), results.as_floats().tolist(), strict=True)
    return SessionResult(
        strategy=strategy.name,
        wager=strategy.name,
        game=strategy.game.name,
        setting=session.setup.setting,
        bankroll=plan.bankroll,
        goal=plan.goal,
        **rebate_keys(asked.rebate),
        result=asked.result,
        simulated=Simulated(**asked.simulation._asdict()) if asked.simulation else None,
        **figures,
        percentiles=by_percentile(session.percentiles),
        distribution=[
            ResultChance(result=float(position * session.ends.unit), probability=chance)
            for position, chance in chances
            if chance >= 1e-12
        ],
        bet=None,
        bets=None,
        cover=None,
        all_in=None,
        table_win=None,
        ahead_after=(),
        notes=assumptions(session.setup),
        warnings=list(dict.fromkeys(session.warnings)),
    )


def _charts(sessions: Sequence[StrategySession]) -> list[Chart]:
    """For each result, the chance to do at least as well; for one strategy, its bars too."""
    lines = [
        Line(session.setup.strategy.name, "total", _or_better(session)) for session in sessions
    ]
    curves = Plot("The chance of this result or better", "Won or lost", lines, in_percent=True)
    return [curves] if len(sessions) > 1 else [_bars(sessions[0]), curves]


def _without_tails(session: StrategySession) -> tuple[Array, Array, Array]:
    """Each position, its chance, and the chance of it or a higher one. Far tails are left out."""
    chances = session.ends.results.as_floats()
    better = np.cumsum(chances[::-1])[::-1]
    kept = (better >= _TAIL) & (better - chances <= 1 - _TAIL)
    return session.ends.results.positions[kept].astype(float), chances[kept], better[kept]


def _or_better(session: StrategySession) -> list[tuple[float, float]]:
    """A stair, which drops just past each result. Of many drops, the small ones are joined."""
    positions, chances, better = _without_tails(session)
    shown = chances >= 1 / _STEPS
    shown[:: ceil(len(shown) / _STEPS)] = shown[-1] = True
    drops = zip(
        positions[shown] * float(session.ends.unit), better[shown], chances[shown], strict=True
    )
    return [(float(x), float(y)) for x, top, drop in drops for y in (top, top - drop)]


def _bars(session: StrategySession) -> Plot:
    (positions, chances, _), unit = _without_tails(session), float(session.ends.unit)
    # A bar holds a whole number of units, and none holds both a win and a loss.
    width = ceil((positions[-1] - positions[0] + 1) / _BARS)
    bars, members = np.unique((positions - 1) // width, return_inverse=True)
    middles = (bars * width + (width + 1) / 2) * unit
    columns = [
        Column(middle, 0.85 * width * unit, height, tone(middle))
        for middle, height in zip(
            middles.tolist(), np.bincount(members, chances).tolist(), strict=True
        )
    ]
    return Plot("The result at the end", "Won or lost", columns=columns, in_percent=True)
