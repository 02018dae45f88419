"""The best play: how much to bet for a goal, or when to quit with a rebate."""

from dataclasses import fields
from fractions import Fraction

from houseedge.analysis.analysis import Analysis
from houseedge.approximate import as_data
from houseedge.bankroll.best.quitting import BestQuit
from houseedge.bankroll.best.sizing import BestSizes, SizingResult
from houseedge.display.blocks import Block, Grid, Heading
from houseedge.display.charts import Column, Plot
from houseedge.display.view import Records, Sections, View
from houseedge.figures import amount, percent
from houseedge.studies.session import wording
from houseedge.studies.session.chart import results_chart
from houseedge.studies.session.wording import chance_text, mean_text, rounded_up

_STAKING_KEYS = [each.name for each in fields(SizingResult)]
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


def sizes_view(found: BestSizes) -> View:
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
        f"Ruin (holding less than {amount(found.cover)})": best.ruin,
        "Reaches the goal": best.reach_goal,
    }
    means = {"Expected result": best.expected_result, "Expected number of bets": best.expected_bets}
    sections: Sections = {
        "heading": [
            Heading(found.analysis.title, f"reaches the goal {chance_text(best.reach_goal)}")
        ],
        "figures": [wording.figures_grid(asked, chances, means)],
        "stakings": [
            Grid(["SizingResult", "Reaches the goal", "Expected bets", "Expected result"], rows),
            f"Bets are multiples of {amount(plan.bet)}, {limit}. No way of sizing them beats best "
            f"play by more than {rounded_up(100 * Fraction(found.shortfall), 1)}%. Bold play bets "
            "just enough for any win to reach the goal, or else as much as it can.",
        ],
        "charts": [_policy_chart(found), results_chart(found.bars)],
        "policy": _policy_blocks(found),
    }
    named = {key: getattr(best, key) for key in _STAKING_KEYS}
    data = {
        **_about(found.analysis, plan.bankroll, plan.bet),
        "goal": plan.goal,
        "max_bet": found.max_bet,
        "cover": found.cover,
        **{key: as_data(figure) for key, figure in named.items()},
        "shortfall": found.shortfall,
        "percentiles": {str(share): as_data(x) for share, x in found.percentiles.items()},
        **{
            name: way and {key: as_data(getattr(way, key)) for key in _STAKING_KEYS}
            for name, way in (("bold", found.bold), ("flat", found.flat))
        },
        "policy": [{"bankroll": held, "bet": bet} for held, bet in found.policy.items()],
    }
    named["bold_reach_goal"] = found.bold.reach_goal
    named["flat_reach_goal"] = found.flat and found.flat.reach_goal
    named |= {f"bet_with_{amount(held).replace(',', '')}": x for held, x in found.policy.items()}
    frame: Records = [("bankroll", "bet"), *found.policy.items()]
    records = wording.figure_records(named)
    return View(sections, data, records, found.analysis.warnings, frame=frame)


def _about(analysis: Analysis, bankroll: Fraction | None, bet: Fraction) -> dict[str, object]:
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
            " to ".join(dict.fromkeys(map(amount, (each[0], each[-1])))),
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
    """At evenly spaced bankrolls, each a whole number of bets from the start."""
    start, bet = found.plan.bankroll or Fraction(), found.plan.bet
    apart = bet * ((found.plan.goal or 0) // bet // _COLUMNS + 1)
    columns = [
        Column(float(held), 0.85 * float(apart), float(size), "push")
        for held, size in found.policy.items()
        if (held - start) % apart == 0
    ]
    return Plot("How much to bet", "Holding", columns=columns, mark=(float(start), "the start"))


def quit_view(found: BestQuit) -> View:
    """The win and the loss at which to quit, and what the rebate is then worth."""
    named = {key: getattr(found, key) for key in _QUIT_KEYS}
    data = {
        **_about(found.analysis, found.bankroll, found.bet),
        **wording.rebate_data(found.rebate),
        **{key: as_data(figure) for key, figure in named.items()},
        "shortfall": found.shortfall,
        "percentiles": {str(share): as_data(x) for share, x in found.percentiles.items()},
    }
    sections = _quit_sections(found) if found.quit_win else _no_play_sections(found)
    return View(sections, data, wording.figure_records(named), found.analysis.warnings)


def _quit_sections(found: BestQuit) -> Sections:
    win, loss = amount(found.quit_win), amount(found.quit_loss)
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
        "figures": [wording.figures_grid(f"{held}bet {amount(found.bet)}", chances, means)],
        "verdict": [
            f"With {found.rebate}, quit on winning {win} or more, or on losing {loss} or more. "
            f"Each such visit is worth {mean_text(found.expected_result)} to the player, and costs "
            "the house as much. No other rule for quitting gains more than "
            f"{rounded_up(Fraction(found.shortfall), 1)} on that."
        ],
        "rebate": wording.rebate_note(found.rebate),
        "charts": [results_chart(found.bars)],
        "percentiles": [wording.percentiles_grid(found.percentiles)],
    }


def _no_play_sections(found: BestQuit) -> Sections:
    verdict = (
        f"With {found.rebate}, no run of bets of {amount(found.bet)} makes up for the house edge "
        f"of {percent(found.analysis.house_edge)}. The player does best to make none."
    )
    return {"heading": [Heading(found.analysis.title, "do not play")], "verdict": [verdict]}
