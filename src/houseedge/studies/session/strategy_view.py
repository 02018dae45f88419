"""The sessions of one strategy or several, with how far each figure can be off."""

from collections.abc import Sequence
from fractions import Fraction
from math import ceil, log10
from typing import Any

from houseedge.approximate import Estimate, Figure, as_data
from houseedge.display.blocks import Block, Cell, Grid, Heading
from houseedge.display.charts import Chart
from houseedge.display.view import View
from houseedge.figures import amount, counted, percent
from houseedge.strategies.sessions.session import SessionQuestion, StrategySession
from houseedge.strategies.wording import assumptions, money
from houseedge.studies.session import wording
from houseedge.studies.session.strategy_chart import charts
from houseedge.studies.session.wording import chance_text, mean_text

_MEANS = ("expected_result", "expected_rebate", "expected_rolls", "expected_bets")
# What only a flat bet has.
_ABSENT = ("bet", "bets", "cover", "all_in", "table_win")


def risks_view(asked: SessionQuestion, risks: Sequence[StrategySession]) -> View:
    """The data is one object for one strategy, and a list for several."""
    sections: dict[str, Sequence[Block | Chart]] = {}
    if len(risks) > 1:
        heading = Heading(f"Strategies side by side · {_plan(asked, risks[0])}")
        sections["comparison"] = [heading, _comparison(asked, risks)]
    sections["charts"] = charts(risks)
    for n, risk in enumerate(risks, 1):
        sections[f"strategy {n}"] = _blocks(asked, risk)
    if len(risks) == 1:
        sections["charts"] = sections.pop("charts")
    error = "standard_error" if asked.simulation else "error"
    records: list[Sequence[Cell]] = [("strategy", "figure", "value", error)]
    for risk in risks:
        named = {**risk.figures, **{f"percentile_{n}": x for n, x in risk.percentiles.items()}}
        records += [(risk.setup.strategy.name, *row) for row in wording.figure_records(named)[1:]]
    data = [_data(asked, risk) for risk in risks]
    warnings = [warning for risk in risks for warning in risk.warnings]
    return View(sections, data if len(data) > 1 else data[0], records, warnings)


def _stage(asked: SessionQuestion, risk: StrategySession) -> str:
    return "shooter" if asked.plan.by_shooter else risk.setup.strategy.game.round


def _plan(asked: SessionQuestion, risk: StrategySession) -> str:
    bankroll, goal, stages, _ = asked.plan
    parts = [f"bankroll {amount(bankroll)}" if bankroll else "no limit to the bankroll"]
    parts += [f"goal {amount(goal)}"] if goal else []
    parts += [counted(stages, _stage(asked, risk))] if stages else []
    return ", ".join(parts)


def _labelled(asked: SessionQuestion, risk: StrategySession) -> dict[str, tuple[str, Figure]]:
    """By key, each figure that applies, with its label."""
    seen = "" if asked.result is None else wording.result_text(asked.result)
    labels = {
        "ruin": "Ruin" if asked.plan.bankroll else "",
        "reach_goal": "Reaches the goal",
        "stopped": 'Ends by "stop"' if risk.setup.strategy.stop else "",
        "out_of_bets": f"Plays every {_stage(asked, risk)}",
        "ahead": "Ahead at the end",
        "at_least": f"A result of {seen}",
        "expected_result": "Expected result",
        "expected_rebate": "Expected rebate",
        "expected_rolls": f"Expected number of {risk.setup.strategy.game.round}s",
        "expected_bets": "Expected number of bets",
    }
    figures = risk.figures.items()
    return {key: (labels[key], x) for key, x in figures if labels[key] and x is not None}


def _text(key: str, figure: Figure) -> str:
    if key in _MEANS:
        return mean_text(figure)
    if not (isinstance(figure, Estimate) and figure.simulated):
        return chance_text(figure)
    # Down to the first digit of its error, so that the rare does not read as never.
    return percent(figure, max(2, ceil(-log10(100 * figure.error or 1))))


def _comparison(asked: SessionQuestion, risks: Sequence[StrategySession]) -> Grid:
    headers = {"ruin": "Ruin", "reach_goal": "Goal", "stopped": "Stopped", "ahead": "Ahead"}
    shown = [_labelled(asked, risk) for risk in risks]
    columns = {"Strategy": [risk.setup.strategy.name for risk in risks]}
    for key, header in {**headers, "expected_result": "Expected result"}.items():
        columns[header] = [_text(key, each[key][1]) if key in each else "" for each in shown]
    for share in (5, 50, 95):
        columns[f"Result at {share}%"] = [_money(risk.percentiles[share]) for risk in risks]
    return Grid.of(columns)


def _money(figure: Figure) -> str:
    if isinstance(figure, Estimate):
        middle, error = (money(Fraction(f"{x:.6f}")) for x in (figure, figure.error))
        return f"{middle} ± {error}" if figure.error else middle
    return money(figure)


def _blocks(asked: SessionQuestion, risk: StrategySession) -> list[Block]:
    shown, plan = _labelled(asked, risk), _plan(asked, risk)
    key = next(key for key in ("at_least", "reach_goal", "ahead") if key in shown)
    answer = f"{shown[key][0].lower().removesuffix(' at the end')} {_text(key, shown[key][1])}"
    rows = [
        [label, _text(key, x), wording.error_text(x, key not in _MEANS)]
        for key, (label, x) in shown.items()
    ]
    header = [plan.capitalize(), "Value", "Standard error" if asked.simulation else "Error at most"]
    notes = []
    if asked.simulation:
        sessions, seed = asked.simulation
        notes.append(f"Simulated: {sessions:,} sessions, from seed {seed}.")
        answer += ", simulated"
        if any(key not in _MEANS and not float(x) for key, (_, x) in shown.items()):
            notes.append(f"A chance shown as 0 is under 3 in {sessions:,}, at 95% confidence.")
    if asked.plan.bankroll:
        short = "all that it wants" if risk.setup.strategy.stops_when_short else "any bet it wants"
        notes.append(f"Ruin is being unable to cover {short}.")
    if not all(spot.is_removable for spot in risk.setup.strategy.spots):
        notes.append("At the end, odds come down and the bets that cannot are played out.")
    notes += assumptions(risk.setup)
    percentiles = Grid(
        ["Percentile", *(f"{share}%" for share in risk.percentiles)],
        [["Result", *map(_money, risk.percentiles.values())]],
    )
    return [
        Heading(risk.setup.title, answer),
        Grid(header, rows),
        percentiles,
        *wording.rebate_note(asked.rebate),
        *([" ".join(notes)] if notes else []),
    ]


def _data(asked: SessionQuestion, risk: StrategySession) -> dict[str, Any]:
    strategy, outing = risk.setup.strategy, asked.plan
    return {
        "strategy": strategy.name,
        "wager": strategy.name,
        "game": strategy.game.name,
        "setting": risk.setup.setting,
        "bankroll": outing.bankroll,
        "goal": outing.goal,
        f"{_stage(asked, risk)}s": outing.stages,
        **wording.rebate_data(asked.rebate),
        "result": asked.result,
        "simulated": asked.simulation and asked.simulation._asdict(),
        **{key: as_data(figure) for key, figure in risk.figures.items()},
        f"expected_{strategy.game.round}s": as_data(risk.figures["expected_rolls"]),
        "percentiles": {str(share): as_data(x) for share, x in risk.percentiles.items()},
        "distribution": [
            {"result": float(position * risk.ends.unit), "probability": chance}
            for position, chance in zip(
                risk.ends.results.positions.tolist(),
                risk.ends.results.as_floats().tolist(),
                strict=True,
            )
            if chance >= 1e-12
        ],
        **dict.fromkeys(_ABSENT),
        "ahead_after": [],
        "notes": assumptions(risk.setup),
        "warnings": list(dict.fromkeys(risk.warnings)),
    }
