"""From a draft wager and the inventor's criteria to the best pay tables."""

from dataclasses import dataclass, replace
from fractions import Fraction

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
