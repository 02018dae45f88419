"""A count's run: by dealing shoes, by calculation, or at one depth."""

from dataclasses import replace
from fractions import Fraction

from houseedge.analysis.bet import Bet
from houseedge.analysis.worst import at_high_meters, at_money
from houseedge.counting import limits
from houseedge.counting.attack import check_cut, plan
from houseedge.counting.best_tags import with_best_tags
from houseedge.counting.calculation import calculate
from houseedge.counting.cells import one_depth, whole_shoe
from houseedge.counting.depth import AtDepth, at_depth, check_depth
from houseedge.counting.results import Count
from houseedge.counting.scope import Countable
from houseedge.counting.worst import with_winning_meters, worst_bet
from houseedge.display.view import View
from houseedge.games.game import has_shoe
from houseedge.installed import is_installed
from houseedge.progress import Progress
from houseedge.studies.count.request import CountRequest
from houseedge.studies.count.result import CountResult, DepthResult
from houseedge.studies.count.view import count_view, depth_view
from houseedge.studies.study import Study


def run(request: CountRequest, progress: Progress) -> Count | AtDepth:
    """The count or, after Ctrl-C, the estimate so far."""
    request = request if is_installed() else request.for_browser()
    depth, cut, search = request.depth, request.cut, None
    if depth is None:
        check_cut(cut, Countable(request.bet, style=request.style), can_stop=True)
    else:
        check_depth(depth, Countable(request.bet))
    bets, is_bet_worst = _at_worst(request, progress) if depth is None else (request.bets, False)
    attack = replace(
        plan(
            bets,
            request.each_tags(),
            request.ramps(),
            request.perfect,
            request.main_at_table(),
            progress,
            request.style,
        ),
        every_hand=request.every_hand,
        bankroll=request.bankroll,
        asks_risk=bool(request.ramp or request.bankroll),
        is_bet_worst=is_bet_worst,
    )
    if request.best_tags:
        starts = one_depth(attack.first, depth) if depth else whole_shoe(attack.first, [cut])
        attack, search = with_best_tags(attack, request.level or limits.LEVEL, starts)
    if depth or request.calculate:
        attack.require_count()
        if depth:
            return replace(at_depth(attack, depth), search=search)
        return with_winning_meters(replace(calculate(attack, cut), search=search))
    if search and len(attack.targets) == 1:
        search = search._replace(calculated=calculate(attack, cut).winnings)

    from houseedge.counting.dealt import simulation  # loads Numba

    try:
        found = simulation.simulate(
            attack,
            cut=cut,
            shoes=request.shoes_to_deal,
            seed=request.seed,
            dealt=request.dealt,
            jobs=request.jobs,
            scheduler=request.scheduler,
            progress=progress,
        )
    except simulation.Interrupted as stop:
        return replace(stop.so_far, search=search)
    return with_winning_meters(replace(found, search=search))


def _at_worst(request: CountRequest, progress: Progress) -> tuple[list[Bet], bool]:
    """The bets on the terms that are worst for the house, and whether their size was chosen."""
    bets = [at_high_meters(bet, progress) for bet in request.bets]
    money = None if request.is_bet_given else worst_bet(bets, request.cut, progress, request.style)
    if money is None:
        return bets, False
    # The top of a ramp is the worst bet, in a unit of whole chips or cents.
    top = max((step.units for ramp in request.ramps() for step in ramp or ()), default=1)
    least = request.bet.wager.sale.chip or Fraction(1, 100)
    if any(bet.wager.sale.max_payout for bet in bets):
        money = max(least, money / top // least * least)
    return [at_money(bet, money) for bet in bets], True


def view(request: CountRequest, found: Count | AtDepth) -> View:
    """The count, with a warning if it was stopped early."""
    if isinstance(found, AtDepth):
        return depth_view(found)
    shown = count_view(found, found.attack.first.bet.money or Fraction(limits.BET))
    if not found.interrupted:
        return shown
    stop = f"stopped after {found.shoes:,} of {request.shoes_to_deal:,} shoes"
    return shown._replace(warnings=[*shown.warnings, f"{stop}; this is the estimate so far."])


STUDY = Study(
    CountRequest,
    run,
    view,
    CountResult,
    has_shoe,
    has_charts=True,
    result_with={"depth": DepthResult},
)
