"""From a draft wager and the inventor's criteria to the best pay tables."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import islice

from houseedge.analysis.analysis import Analysis, analyze
from houseedge.analysis.bet import Bet
from houseedge.approximate import Estimate
from houseedge.errors import about
from houseedge.figures import Exact
from houseedge.paytables.counter import PerfectPlay
from houseedge.paytables.criteria import Criteria
from houseedge.paytables.draft import Draft, Pays
from houseedge.paytables.finder import Finder
from houseedge.paytables.ladder import step_of
from houseedge.paytables.sale import cap_of, within_terms
from houseedge.paytables.search import Tries
from houseedge.progress import Progress, silent
from houseedge.wager.model import Wager
from houseedge.wager.pays import Pay
from houseedge.wager.pricing import priced
from houseedge.wager.rewrite import in_style
from houseedge.wager.rows import rows_of
from houseedge.wager.settlement import Settlement

_PLAYS = 4  # the most searches for a wager with choices, each under another play


@dataclass(frozen=True, slots=True)
class PayTable:
    """One set of pays, with its figures."""

    pays: tuple[Pay, ...]  # on the felt, one for each of the wager's outcomes
    house_edge: Fraction
    hit_frequency: Fraction
    variance: Fraction
    top_prize: Fraction
    change: Fraction  # 1 is the draft
    counter: Estimate | None  # if it was asked for


@dataclass(frozen=True, slots=True)
class Price:
    """What one winning outcome of the draft costs the house."""

    outcome: int  # its place in `Wager.outcomes`
    name: str
    pay: Pay
    kept: bool
    unit_cost: Fraction  # the edge given up by paying one more; 0 if it cannot happen
    break_even: Fraction | None  # its pay at an edge of 0, if a pay above 0 gets there


@dataclass(frozen=True, slots=True)
class Design:
    """What a search found."""

    wager: Wager
    analysis: Analysis  # of the draft
    criteria: Criteria
    step: Fraction | None  # of the ladder; None for the round numbers
    draft: PayTable
    prices: tuple[Price, ...]
    tables: tuple[PayTable, ...]  # best first
    below: PayTable | None  # if no table fits: the nearest with a lower edge, if there is one
    above: PayTable | None
    safest: PayTable | None  # if all in range give a counter too much: the one that gives least


def design(bet: Bet, criteria: Criteria, progress: Progress = silent) -> Design:
    """The pay tables that best meet the criteria."""
    wager, analysis = bet.wager, analyze(bet, progress)
    with about(wager.place):
        criteria, tries = within_terms(wager, analysis, criteria), Tries(progress)
        draft = _draft(bet, analysis, criteria, progress)
        if wager.has_best_play:
            return _with_choices(bet, analysis, draft, criteria, tries, progress)
        finder = Finder(draft, criteria, tries)
        play = criteria.shoes and PerfectPlay(bet, draft, criteria.shoes, progress, tries.spend)
        low, high = draft.paid_at(criteria.high), draft.paid_at(criteria.low)
        best: list[Pays] = []
        safest = below = above = None
        if space := finder.space(low, high):
            if play and criteria.seeks_counter:
                best, safest = finder.best_against(space, play)
            else:
                best = finder.best(space)
        if not best and not safest:
            below, above = finder.nearest(high, 1), finder.nearest(low, -1)
        return Design(
            wager=wager,
            analysis=analysis,
            criteria=criteria,
            step=step_of(draft, criteria),
            draft=_as_sold(draft, analysis, play),
            prices=_prices(draft),
            tables=tuple(_table(draft, pays, play) for pays in best),
            below=_table(draft, below, play) if below else None,
            above=_table(draft, above, play) if above else None,
            safest=_table(draft, safest, play) if safest else None,
        )


def _with_choices(
    bet: Bet, analysis: Analysis, draft: Draft, criteria: Criteria, tries: Tries, progress: Progress
) -> Design:
    """The design of a wager whose best play moves with its pays.

    A search holds one play fixed, which makes the edge linear. The play is then solved afresh for
    each table found, and only those still in range are kept. The next search holds the play of the
    first table that fell out.
    """
    wager, held, settlement = bet.wager, draft, Settlement(bet.wager)
    solved: dict[Pays, tuple[PayTable, Draft]] = {}

    def solve(pays: Pays) -> PayTable:
        if pays not in solved:
            progress("Solving the play of each table", len(solved), None)
            # The outcomes that this pay table skips stay listed, so the same questions are asked.
            listed = list(wager.listed)
            for each, felt in zip(wager.outcomes, _table(draft, pays, None).pays, strict=True):
                listed[each.position] = replace(each, pays=(felt,) * len(each.pays))
            played = bet._replace(wager=priced(replace(wager, listed=tuple(listed)))).tally()
            rows = rows_of(settlement, settlement.chances(played.chances), None)
            own = Draft(wager, replace(analysis, outcomes=tuple(rows)), criteria.keep, draft.prizes)
            solved[pays] = _table(own, pays, None), own
        return solved[pays][0]

    def fits(table: PayTable) -> bool:
        return criteria.low <= table.house_edge <= criteria.high

    for _ in range(_PLAYS):
        finder = Finder(held, replace(criteria, limit=2 * criteria.limit), tries)
        low, high = held.paid_at(criteria.high), held.paid_at(criteria.low)
        found = finder.best(space) if (space := finder.space(low, high)) else []
        tried = found or [*filter(None, [finder.nearest(high, 1), finder.nearest(low, -1)])]
        fitting = [*islice(filter(fits, map(solve, tried)), criteria.limit)]
        missed = [pays for pays in tried if pays in solved and not fits(solve(pays))]
        if len(fitting) == criteria.limit or not missed or solved[missed[0]][1] is held:
            break
        held = solved[missed[0]][1]
    orders: dict[str, Callable[[PayTable], Fraction]] = {
        "variance": lambda table: table.variance,
        "top-prize": lambda table: -table.top_prize,
    }
    tables = sorted((table for table, _ in solved.values()), key=lambda table: table.change)
    best = sorted(filter(fits, tables), key=orders.get(criteria.sort, lambda table: table.change))
    by_edge = [] if best else sorted(tables, key=lambda table: table.house_edge)
    return Design(
        wager=wager,
        analysis=analysis,
        criteria=criteria,
        step=step_of(draft, criteria),
        draft=_table(draft, draft.pays, None),
        prices=tuple(replace(price, break_even=None) for price in _prices(draft)),
        tables=tuple(best[: criteria.limit]),
        below=next((x for x in reversed(by_edge) if x.house_edge < criteria.low), None),
        above=next((x for x in by_edge if x.house_edge > criteria.high), None),
        safest=None,
    )


def _draft(bet: Bet, analysis: Analysis, criteria: Criteria, progress: Progress) -> Draft:
    """The draft to search from.

    Where prizes add, only tables below the cap are searched, so its sums leave the cap out.
    """
    wager = bet.wager
    if wager.adds and cap_of(wager):
        uncapped = priced(replace(wager, sale=wager.sale._replace(max_payout=None)))
        analysis = analyze(bet._replace(wager=uncapped), progress)
    return Draft(wager, analysis, criteria.keep)


def _as_sold(draft: Draft, analysis: Analysis, play: PerfectPlay | None) -> PayTable:
    """The draft's own table. It alone may have prizes that add up to more than the cap."""
    table, cap = _table(draft, draft.pays, play), cap_of(draft.wager)
    if cap is None or table.top_prize <= cap:
        return table
    return PayTable(
        table.pays,
        analysis.house_edge,
        analysis.hit_frequency,
        analysis.variance,
        cap,
        table.change,
        None,
    )


def _table(draft: Draft, pays: Pays, play: PerfectPlay | None) -> PayTable:
    new = {n: pay for prize, pay in zip(draft.prizes, pays, strict=True) for n in prize.outcomes}
    return PayTable(
        pays=tuple(
            in_style(new.get(n, outcome.felt.net), outcome.felt)
            for n, outcome in enumerate(draft.wager.outcomes)
        ),
        house_edge=Exact(draft.edge(pays)),
        hit_frequency=Exact(draft.hit_frequency(pays)),
        variance=Exact(draft.scaled_variance(pays) / draft.scale**2),
        top_prize=draft.top_prize(pays),
        change=draft.change(pays),
        counter=play.estimate(pays) if play else None,
    )


def _prices(draft: Draft) -> tuple[Price, ...]:
    kept = {n for prize in draft.prizes if prize.kept for n in prize.outcomes}
    prices, edge, cap = [], draft.edge(draft.pays), cap_of(draft.wager)
    for n, outcome in enumerate(draft.wager.outcomes):
        if (pay := outcome.felt).net > 0 and not pay.meter:
            cost, name = Exact(draft.unit_costs[n]), draft.wager.full_name(outcome)
            even = Exact(draft.win(pay.net) + edge / cost) if cost else Fraction()
            is_payable = 0 < even <= (cap or even)
            prices.append(Price(n, name, pay, n in kept, cost, even if is_payable else None))
    return tuple(prices)
