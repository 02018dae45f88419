"""A session in fractions, where it can stand in few enough places.

Let each session that ends be followed by a new one. In the long run of that chain, the visits to a
place, over those to the end, are the mean visits of one session.
"""

from collections import Counter, defaultdict
from fractions import Fraction
from math import lcm

import numpy as np

from houseedge.bankroll.walks.distribution import Distribution
from houseedge.markov.long_run import exact_shares
from houseedge.progress import Progress
from houseedge.strategies.money import Money
from houseedge.strategies.sessions.chain import SessionChain
from houseedge.strategies.sessions.plan import OVER, REASONS, SessionResults, never_stops

MAX_PLACES = 2500
MAX_WORK = 10**5

_Place = tuple[int, Money, int]  # a state, the profit, and the stages played


def exact_ends(turns: SessionChain, progress: Progress) -> SessionResults | None:
    """How the session ends, or None if it is too large for fractions."""
    total, stages = turns.dealer.layout.total_ways, turns.outing.stages
    places: list[_Place] = [(1, 0, 0)]
    numbers = {places[0]: 0}
    ways: list[Counter[int]] = []
    reasons, bets = [], []
    for state, profit, played in places:
        progress("Finding states", len(ways), None)
        turn = turns.at(state, profit)
        reasons.append(turn.reason or (OVER if played == stages else 0))
        onward: list[tuple[_Place, int]] = [((turns.closing[state], profit, 0), total)]
        if not state:
            onward = [(places[0], total)]
        elif not reasons[-1]:
            onward = [
                ((move.target, profit + move.won, played + move.ends_stage), n)
                for move, n in turn.moves.items()
            ]
        bets.append(0 if reasons[-1] else sum(move.bets * n for move, n in turn.moves.items()))
        ways.append(Counter())
        for place, n in onward:
            if place not in numbers:
                numbers[place] = len(places)
                places.append(place)
            ways[-1][numbers[place]] += n
        if len(places) > MAX_PLACES:
            return None
    shares = exact_shares(ways, total, progress, MAX_WORK)
    if shares is None:
        return None
    sessions = sum(share for n, share in shares.items() if not places[n][0])
    if not sessions:
        raise never_stops()
    results: dict[Money, Fraction] = {}
    ended: dict[int, Fraction] = defaultdict(Fraction)  # under 0, the rounds played
    made = Fraction()
    for n, share in shares.items():
        (state, profit, _), visits = places[n], share / sessions
        mean = Fraction(int(visits.p), int(visits.q))
        made += mean * bets[n] / total
        if not state:
            results[profit] = mean
        elif turns.states[state].memory is not None:
            ended[reasons[n]] += mean
    unit, profits = turns.unit or Fraction(1), sorted(results)
    whole = lcm(*(chance.denominator for chance in results.values()))
    positions = np.array([int(profit / unit) for profit in profits], object)
    weights = np.array([int(results[profit] * whole) for profit in profits], object)
    by_reason = {reason: ended[n] for n, reason in enumerate(REASONS) if n}
    return SessionResults(
        Distribution(positions, weights, made, total=whole), unit, by_reason, ended[0]
    )
