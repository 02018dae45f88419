"""A session in fractions, if it can be in few enough places.

Let each session that ends be followed by a new one, which makes a renewal process. In its long run,
the visits to a place, divided by the visits to the end, are the mean visits of one session. So the
state elimination that finds a strategy's long run solves a session too.
"""

from collections import Counter, defaultdict
from fractions import Fraction
from math import lcm

import numpy as np

from houseedge.bankroll.walks.distribution import Distribution
from houseedge.markov.graph import Reachable
from houseedge.markov.long_run import exact_shares
from houseedge.progress import Progress
from houseedge.strategies.money import Money
from houseedge.strategies.sessions.chain import SessionChain
from houseedge.strategies.sessions.plan import OUT_OF_STAGES, REASONS, SessionResults, never_stops

MAX_PLACES = 2500
MAX_WORK = 10**5

_Place = tuple[int, Money, int]  # a state, the profit, and the stages played


def solve_exactly(chain: SessionChain, progress: Progress) -> SessionResults | None:
    """How the session ends, or None if it is too large for fractions."""
    total, stages = chain.dealer.layout.total_ways, chain.plan.stages
    search = Reachable[_Place]([(1, 0, 0)])
    places = search.states
    ways: list[Counter[int]] = []
    reasons, bets = [], []
    for state, profit, played in search:
        progress("Finding states", len(ways), None)
        row = chain.at(state, profit)
        reasons.append(row.reason or (OUT_OF_STAGES if played == stages else 0))
        onward: list[tuple[_Place, int]] = [((chain.closed_states[state], profit, 0), total)]
        if not state:
            onward = [(places[0], total)]
        elif not reasons[-1]:
            onward = [
                ((transition.target, profit + transition.won, played + transition.ends_stage), n)
                for transition, n in row.transitions.items()
            ]
        settled = sum(each.bets * n for each, n in row.transitions.items())
        bets.append(0 if reasons[-1] else settled)
        ways.append(Counter())
        for place, n in onward:
            ways[-1][search.number(place)] += n
        if len(places) > MAX_PLACES:
            return None
    shares = exact_shares(ways, total, progress, MAX_WORK)
    if shares is None:
        return None
    sessions = sum(share for n, share in shares.items() if not places[n][0])
    if not sessions:
        raise never_stops()
    results: dict[Money, Fraction] = {}
    ended: dict[int, Fraction] = defaultdict(Fraction)  # by reason; under 0, the rounds played
    made = Fraction()
    for n, share in shares.items():
        (state, profit, _), visits = places[n], share / sessions
        mean = Fraction(int(visits.p), int(visits.q))
        made += mean * bets[n] / total
        if not state:
            results[profit] = mean
        elif chain.states[state].memory is not None:
            ended[reasons[n]] += mean
    unit, profits = chain.unit or Fraction(1), sorted(results)
    whole = lcm(*(chance.denominator for chance in results.values()))
    positions = np.array([int(profit / unit) for profit in profits], object)
    weights = np.array([int(results[profit] * whole) for profit in profits], object)
    by_reason = {reason: ended[n] for n, reason in enumerate(REASONS) if n}
    return SessionResults(
        Distribution(positions, weights, made, total=whole), unit, by_reason, ended[0]
    )
