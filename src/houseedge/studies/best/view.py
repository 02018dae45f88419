"""The best play: how much to bet for a goal, or when to quit with a rebate."""

from collections.abc import Mapping, Sequence
from dataclasses import fields
from fractions import Fraction
from typing import Any

from houseedge.analysis.analysis import Analysis
from houseedge.approximate import Figure
from houseedge.bankroll.best.quitting import BestQuit
from houseedge.bankroll.best.sizing import BestSizes, SizingResult
from houseedge.bankroll.wording import (
    by_percentile,
    percentiles_grid,
    rebate_keys,
    rebate_note,
    results_chart,
)
from houseedge.display.blocks import Block, Grid, Heading
from houseedge.display.charts import Column, Plot
from houseedge.display.precision import (
    chance_text,
    figure_blocks,
    figure_records,
    mean_text,
    rounded_up,
)
from houseedge.display.result import JsonObject, Result
from houseedge.display.view import Records, Sections, View
from houseedge.figures import amount, money, percent

_QUIT_KEYS = (
    "quit_win",
    "quit_loss",
    "ruin",
    "ahead",
    "expected_bets",
    "expected_rebate",
    "expected_result",
)
_ROWS = 16  # of the policy, in the table
_COLUMNS = 120  # of the policy, in the chart


class StakingFigures(JsonObject):
    """How one way of sizing the bets does."""

    reach_goal: Figure
    ruin: Figure
    ahead: Figure
    expected_bets: Figure
    expected_result: Figure


class BetAt(JsonObject):
    """The bet to make when holding this much."""

    bankroll: Fraction
    bet: Fraction


class GoalResult(Result, StakingFigures):
    """The bets that reach a goal most often."""

    wager: str
    game: str
    setting: str
    bankroll: Fraction
    bet: Fraction  # every bet is a multiple of this
    goal: Fraction
    max_bet: Fraction | None
    cover: Fraction  # what the least bet needs, with its fee and odds
    shortfall: float  # no other way of sizing the bets adds more than this to `reach_goal`
    percentiles: Mapping[str, Figure]
    bold: StakingFigures
    flat: StakingFigures | None  # None past the limit on work
    policy: Sequence[BetAt]


class RebateResult(Result):
    """The win and the loss at which to quit, so that a rebate is worth most."""

    wager: str
    game: str
    setting: str
    bankroll: Fraction | None
    bet: Fraction
    rebate: Fraction
    rebate_from: Fraction
    quit_win: Fraction  # 0 if it is best not to play
    quit_loss: Fraction
    ruin: Figure
    ahead: Figure
    expected_bets: Figure
    expected_rebate: Figure
    expected_result: Figure  # with the rebate
    shortfall: float  # no other rule for quitting adds more than this to `expected_result`
    percentiles: Mapping[str, Figure]


def _staking(way: SizingResult) -> dict[str, Any]:
    return {each.name: getattr(way, each.name) for each in fields(way)}


def goal_view(found: BestSizes) -> View:
    """Best play beside bold and flat play, and the bet to make at each bankroll."""
    plan, best = found.plan, found.best
    assert plan.bankroll and plan.goal
    limit = f"up to {amount(found.max_bet)}" if found.max_bet else "with no limit"
    asked = f"bankroll {amount(plan.bankroll)}, goal {amount(plan.goal)}, best play"
    ways = {"Best play": best, "Bold play": found.bold, f"Bets of {amount(plan.bet)}": found.flat}
    rows = [
        [
            name,
            chance_text(way.reach_goal),
            mean_text(way.expected_bets),
            mean_text(way.expected_result),
        ]
        if way
        else [name, "past the limit on work", "", ""]
        for name, way in ways.items()
    ]
    chances = {
        f"Ruin (holding less than {money(found.cover)})": best.ruin,
        "Reaches the goal": best.reach_goal,
    }
    means = {"Expected result": best.expected_result, "Expected number of bets": best.expected_bets}
    shortfall = max(100 * Fraction(found.shortfall), Fraction(1, 10**4))  # the last digit shown
    sections: Sections = {
        "heading": [
            Heading(found.analysis.title, f"reaches the goal {chance_text(best.reach_goal)}")
        ],
        "figures": figure_blocks(asked, chances, means),
        "stakings": [
            Grid(["Staking", "Reaches the goal", "Expected bets", "Expected result"], rows),
            f"Bets are multiples of {amount(plan.bet)}, {limit}. No way of sizing them beats best "
            f"play by more than {rounded_up(shortfall, 1)}%. Bold play bets just enough for any "
            "win to reach the goal, or else as much as it can.",
        ],
        "charts": [_policy_chart(found), results_chart(found.bars)],
        "policy": _policy_blocks(found),
    }
    named = _staking(best)
    result = GoalResult(
        **_about(found.analysis, plan.bankroll, plan.bet),
        goal=plan.goal,
        max_bet=found.max_bet,
        cover=found.cover,
        **named,
        shortfall=found.shortfall,
        percentiles=by_percentile(found.percentiles),
        bold=StakingFigures(**_staking(found.bold)),
        flat=StakingFigures(**_staking(found.flat)) if found.flat else None,
        policy=[BetAt(bankroll=held, bet=bet) for held, bet in found.policy.items()],
    )
    named["bold_reach_goal"] = found.bold.reach_goal
    named["flat_reach_goal"] = found.flat and found.flat.reach_goal
    named |= {f"bet_with_{amount(held).replace(',', '')}": x for held, x in found.policy.items()}
    frame: Records = [("bankroll", "bet"), *found.policy.items()]
    records = figure_records(named)
    return View(sections, result, records, found.analysis.warnings, frame=frame)


def _about(analysis: Analysis, bankroll: Fraction | None, bet: Fraction) -> dict[str, Any]:
    return {
        "wager": analysis.wager,
        "game": analysis.game,
        "setting": analysis.setting,
        "warnings": list(analysis.warnings),
        "bankroll": bankroll,
        "bet": bet,
    }


def _policy_blocks(found: BestSizes) -> list[Block]:
    """A row for each stretch of bankrolls with one bet; only the busiest, if they are many."""
    stretches: list[list[Fraction]] = []
    for held in found.visits:
        if not stretches or found.policy[stretches[-1][0]] != found.policy[held]:
            stretches.append([])
        stretches[-1].append(held)

    def busyness(stretch: list[Fraction]) -> tuple[bool, float]:
        return found.plan.bankroll in stretch, sum(found.visits[held] for held in stretch)

    rows = [
        [
            " to ".join(dict.fromkeys(map(money, (each[0], each[-1])))),
            amount(found.policy[each[0]]),
        ]
        for each in sorted(sorted(stretches, key=busyness)[-_ROWS:])
    ]
    which = "that best play can meet"
    if len(stretches) > _ROWS:
        which = "that best play meets most often"
    note = f"These are the bankrolls {which}. The JSON and the CSV have the bet for every one."
    return [Grid(["Holding", "Bet"], rows, words=()), note]


def _policy_chart(found: BestSizes) -> Plot:
    """A chart of the best bet at evenly spaced bankrolls, each a whole number of bets from the
    start.
    """
    start, bet = found.plan.bankroll or Fraction(), found.plan.bet
    apart = bet * ((found.plan.goal or 0) // bet // _COLUMNS + 1)
    columns = [
        Column(float(held), 0.85 * float(apart), float(size), "push")
        for held, size in found.policy.items()
        if (held - start) % apart == 0
    ]
    return Plot("How much to bet", "Holding", columns=columns, mark=(float(start), "the start"))


def rebate_view(found: BestQuit) -> View:
    """The win and the loss at which to quit, and what the rebate is then worth."""
    named = {key: getattr(found, key) for key in _QUIT_KEYS}
    result = RebateResult(
        **_about(found.analysis, found.bankroll, found.bet),
        **rebate_keys(found.rebate),
        **named,
        shortfall=found.shortfall,
        percentiles=by_percentile(found.percentiles),
    )
    sections = _quit_sections(found) if found.quit_win else _no_play_sections(found)
    return View(sections, result, figure_records(named), found.analysis.warnings)


def _quit_sections(found: BestQuit) -> Sections:
    win, loss = money(found.quit_win), money(found.quit_loss)
    held = f"bankroll {amount(found.bankroll)}, " if found.bankroll else ""
    chances = {
        "Quits at the win": found.ahead,
        "Cannot cover the next bet": found.bankroll and found.ruin,
    }
    means = {
        "Expected result": found.expected_result,
        "Expected rebate": found.expected_rebate,
        "Expected number of bets": found.expected_bets,
    }
    return {
        "heading": [Heading(found.analysis.title, f"quit at +{win} or -{loss}")],
        "figures": figure_blocks(f"{held}bet {amount(found.bet)}", chances, means),
        "verdict": [
            f"With {found.rebate}, quit on winning {win} or more, or on losing {loss} or more. "
            f"Each such visit is worth {mean_text(found.expected_result)} to the player, and costs "
            "the house as much. No other rule for quitting gains more than "
            f"{rounded_up(max(Fraction(found.shortfall), Fraction(1, 100)), 1)} on that."
        ],
        "rebate": rebate_note(found.rebate),
        "charts": [results_chart(found.bars)],
        "percentiles": [percentiles_grid(found.percentiles)],
    }


def _no_play_sections(found: BestQuit) -> Sections:
    verdict = (
        f"With {found.rebate}, no run of bets of {amount(found.bet)} makes up for the house edge "
        f"of {percent(found.analysis.house_edge)}. The player does best to make none."
    )
    return {"heading": [Heading(found.analysis.title, "do not play")], "verdict": [verdict]}
