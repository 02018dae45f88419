"""A session of flat bets: its figures, what each one means, and its charts."""

from collections.abc import Mapping

from houseedge.approximate import Estimate, Figure, ends
from houseedge.bankroll.session import ROUND_MARKS, Session
from houseedge.bankroll.wording import (
    WinBand,
    by_percentile,
    luck,
    percentiles_grid,
    rebate_keys,
    rebate_note,
    result_text,
    results_chart,
)
from houseedge.display.blocks import Block, Grid, Heading
from houseedge.display.charts import Chart, Line, Plot
from houseedge.display.precision import (
    chance_text,
    figure_blocks,
    figure_records,
    mean_text,
    money_text,
)
from houseedge.display.view import Sections, View
from houseedge.figures import amount, counted, money
from houseedge.studies.session.result import (
    AheadAfter,
    OneLargeBet,
    SessionResult,
    TableWin,
)

_KEYS = ("ruin", "reach_goal", "ahead", "expected_bets", "expected_result")
_LATER_KEYS = ("out_of_bets", "expected_rebate", "at_least")  # the last rows of the CSV


def session_view(session: Session) -> View:
    """The view of flat bets on one wager."""
    records = figure_records(_named(session))
    return View(_sections(session), _result(session), records, session.analysis.warnings)


def _result(session: Session) -> SessionResult:
    plan, all_in, analysis = session.plan, session.all_in, session.analysis
    bands = {
        str(band.percent): WinBand(low=band.low, high=band.high) for band in session.win_ranges
    }
    win = session.table_win
    return SessionResult(
        wager=analysis.wager,
        game=analysis.game,
        setting=analysis.setting,
        bankroll=plan.bankroll,
        bet=plan.bet,
        goal=plan.goal,
        bets=plan.bets,
        cover=session.cover,
        **rebate_keys(session.rebate),
        result=session.result,
        **{key: getattr(session, key) for key in _KEYS + _LATER_KEYS},
        percentiles=by_percentile(session.percentiles),
        all_in=OneLargeBet(bet=all_in.bet, reach_goal=all_in.reach_goal) if all_in else None,
        ahead_after=[
            AheadAfter(
                bets=n, session=session.ahead_after.get(n), unstopped=session.ahead_unstopped.get(n)
            )
            for n in _listed(session)
        ],
        table_win=None if win is None else TableWin(expected=win, bands=bands or None),
        warnings=analysis.warnings,
    )


def _listed(session: Session) -> list[int]:
    known = {*session.ahead_after, *session.ahead_unstopped}
    return sorted(known & {*ROUND_MARKS, session.plan.bets})


def _named(session: Session) -> dict[str, Figure | None]:
    named = {key: getattr(session, key) for key in _KEYS}
    named |= {f"percentile_{share}": x for share, x in session.percentiles.items()}
    named["all_in_reach_goal"] = session.all_in and session.all_in.reach_goal
    named["table_win"] = session.table_win
    for band in session.win_ranges:
        named |= {f"table_win_{band.percent}_{end}": getattr(band, end) for end in ("low", "high")}
    for n in _listed(session):
        named[f"ahead_after_{n}"] = session.ahead_after.get(n)
        named[f"unstopped_ahead_after_{n}"] = session.ahead_unstopped.get(n)
    return named | {key: getattr(session, key) for key in _LATER_KEYS}


def _plan_text(session: Session) -> str:
    plan = session.plan
    parts = [f"bankroll {amount(plan.bankroll)}" if plan.bankroll else "no limit to the bankroll"]
    parts.append(f"bet {amount(plan.bet)}")
    parts += [f"goal {amount(plan.goal)}"] if plan.goal else []
    parts += (
        [f"{'at most ' if plan.bankroll else ''}{counted(plan.bets, 'bet')}"] if plan.bets else []
    )
    return ", ".join(parts)


def _sections(session: Session) -> Sections:
    seen = "" if session.result is None else result_text(session.result)
    chances = {
        _ruin_label(session): session.plan.bankroll and session.ruin,
        "Reaches the goal": session.reach_goal,
        "Runs out of bets": session.out_of_bets,
        "Ahead at the end": session.ahead,
        f"A result of {seen}": session.at_least,
    }
    means = {
        "Expected result": session.expected_result,
        "Expected rebate": session.expected_rebate,
        "Expected number of bets": session.expected_bets,
    }
    if session.at_least is not None:
        answer = f"{seen} {chance_text(session.at_least)}"
    elif session.rebate:
        answer = f"expected result {mean_text(session.expected_result)}"
    elif session.reach_goal is not None:
        answer = f"reaches the goal {chance_text(session.reach_goal)}"
    elif session.plan.bankroll:
        ruin = (
            "ruin" if session.cover == session.plan.bet else f"ruin (under {money(session.cover)})"
        )
        answer = f"{ruin} {chance_text(session.ruin)}"
    else:
        answer = f"ahead {chance_text(session.ahead)}"
    return {
        "heading": [Heading(session.analysis.title, answer)],
        "figures": figure_blocks(_plan_text(session), chances, means),
        "luck": luck(session.result, session.at_least),
        "rebate": rebate_note(session.rebate),
        "charts": _charts(session),
        "rules": _rules(session),
        "percentiles": [percentiles_grid(session.percentiles)],
        "all in": _all_in(session),
        "ahead": _ahead_grid(session),
        "casino": _casino(session),
    }


def _ruin_label(session: Session) -> str:
    if session.cover == session.plan.bet:
        return "Ruin (cannot cover the next bet)"
    return f"Ruin (holding less than {money(session.cover)}, {_needs(session)})"


def _needs(session: Session) -> str:
    extra = "fee" if session.analysis.house_edge_combined is None else "largest odds"
    extra = "largest raises" if session.analysis.mean_stake else extra
    return "the bet" if session.cover == session.plan.bet else f"the bet and its {extra}"


def _rules(session: Session) -> list[Block]:
    plan, cover = session.plan, money(session.cover)
    if plan.bankroll is None:
        return []
    text = f"Ruin is holding less than {cover}, {_needs(session)}; the player keeps what is left."
    return [f"{text} A win that passes the goal is kept in full." if plan.goal else text]


def _all_in(session: Session) -> list[Block]:
    if session.all_in is None or session.reach_goal is None or session.analysis.meters:
        return []
    bold, timid = session.all_in.reach_goal, session.reach_goal
    (bold_low, bold_high), (timid_low, timid_high) = ends(bold), ends(timid)
    if bold_low > timid_high:
        verdict = "One bet reaches the goal more often."
    elif timid_low > bold_high:
        verdict = "Small bets reach the goal more often."
    else:
        within = isinstance(bold, Estimate) or isinstance(timid, Estimate)
        verdict = f"Both reach the goal equally often{', to within the error' if within else ''}."
    if bold == 0:
        verdict += " No win of the one bet is large enough."
    elif any(row.probability and not row.net for row in session.analysis.outcomes):
        verdict += " If it pushes, the one bet is made again."
    rows = [
        [f"Everything at once: one bet of {money_text(session.all_in.bet)}", chance_text(bold)],
        [f"Bets of {amount(session.plan.bet)}", chance_text(timid)],
    ]
    return [Grid(["Staking", "Reaches the goal"], rows), verdict]


def _ahead_grid(session: Session) -> list[Block]:
    columns: dict[str, Mapping[int, Figure]] = {"Ahead, never stopping": session.ahead_unstopped}
    if session.ahead_after and session.ahead_after != session.ahead_unstopped:
        columns = {"Ahead in this session": session.ahead_after, **columns}
    listed = _listed(session)
    shown = [n for n in listed if len(listed) < 8 or str(n)[0] == "1" or n == listed[-1]]
    rows = [
        [f"{n:,}", *(chance_text(column[n]) if n in column else "" for column in columns.values())]
        for n in shown
    ]
    return [Grid(["After bets", *columns], rows, words=())] if rows else []


def _casino(session: Session) -> list[Block]:
    if session.table_win is None or session.plan.bets is None:
        return []
    before = ", before any rebate" if session.rebate else ""
    mean = (
        f"Over {counted(session.plan.bets, 'bet')} of {amount(session.plan.bet)}, whoever makes "
        f"them, the casino expects to win {mean_text(session.table_win)}{before}."
    )
    if not session.win_ranges:
        return [f"{mean} The bands of that win pass the limit of work; they need fewer bets."]
    rows = [
        [f"{band.percent}% band", money_text(band.low), money_text(band.high)]
        for band in session.win_ranges
    ]
    return [
        Grid(["The table's win", "From", "To"], rows),
        f"{mean} By luck alone, the win is below the 95% band at most 1 time in 40, and below the "
        "99% band at most 1 time in 200.",
    ]


def _charts(session: Session) -> list[Chart]:
    """The results, and the chance to be ahead if any such chance is known."""
    lines = [Line("Never stopping", "push", _points(session.ahead_unstopped))]
    if session.ahead_after != session.ahead_unstopped:
        lines.append(Line("In this session", "total", _points(session.ahead_after)))
    lines = [line for line in lines if line.points]
    ahead = Plot("The chance to be ahead", "Bets made", lines, in_percent=True, is_log=True)
    results = results_chart(session.bars, session.result)
    return [results, ahead] if lines else [results]


def _points(chances: Mapping[int, Figure]) -> list[tuple[float, float]]:
    return [(bets, float(chance)) for bets, chance in chances.items()]
