"""Each method against sums that share nothing with it. Every error bound must hold the truth."""

from collections import Counter
from fractions import Fraction
from functools import partial
from itertools import accumulate
from math import comb, lcm
from unittest.mock import patch

import pytest
from flint import fmpq, fmpq_mat
from hypothesis import assume, given
from hypothesis import strategies as st

from houseedge.approximate import Estimate, ends
from houseedge.bankroll.walks import dense, doubling, sparse, unlimited
from houseedge.bankroll.walks.walk import Walk
from houseedge.bankroll.walks.work import WorkMeter
from houseedge.progress import silent

SHARES = [Fraction(n, 200) for n in (1, 10, 50, 100, 150, 199)]
STEPS = st.integers(-7, 12)
MARKS = st.sets(st.integers(1, 150), max_size=3)
METHODS = {
    "exact": partial(sparse.ending, exact=True),
    "sparse": partial(sparse.ending, exact=False),
    "dense": dense.ending,
    "doubling": doubling.ending,
}


def effort():
    return WorkMeter(silent, "")


def holds(figure, truth, closely=1e-9):
    low, high = ends(figure)
    return low <= truth <= high and high - low <= closely * max(1, abs(truth))


@st.composite
def walks(draw, steps=STEPS):
    moves = sorted(draw(st.sets(steps, min_size=1, max_size=4)))
    ways = [draw(st.sampled_from([1, 2, 3, 7, 50, 10**9])) for _ in moves]
    return Walk(tuple(moves), tuple(Fraction(n, sum(ways)) for n in ways), Fraction(1))


def paths(walk, bets, position=0, chance=Fraction(1), made=0):
    """Every path, one at a time: where it ends, its chance and its length."""
    ruined = walk.floor is not None and position < walk.floor
    if made == bets or ruined or (walk.goal is not None and position >= walk.goal):
        yield position, chance, made
        return
    for step, p in zip(walk.steps, walk.chances, strict=True):
        yield from paths(walk, bets, position + step, chance * p, made + 1)


def check(ending, walk, results, length, closely=1e-9):
    for low, high in [(None, walk.floor or 0), (walk.goal or 2, None), (1, None), (-3, 4)]:
        inside = (p for x, p in results.items() if (low or x) <= x and (high is None or x < high))
        assert holds(ending.chance(low, high), sum(inside), closely)
    assert holds(ending.bets, length, closely)
    spots = sorted(results)
    below = list(accumulate(results[spot] for spot in spots))
    for share, found in zip(SHARES, ending.percentiles(SHARES), strict=True):
        truth = next(spot for spot, p in zip(spots, below, strict=True) if p >= share)
        is_close = any(abs(p - share) < closely for p in below)
        assert holds(found, truth, float("inf") if is_close else 0)


@pytest.mark.parametrize("method", METHODS)
@given(data=st.data(), bets=st.integers(1, 6))
def test_equals_a_path_by_path_sum(method, data, bets):
    sizes = [1, 1, 39, 10**30] if method != "doubling" else [1, 39]
    walk, size = data.draw(walks()), data.draw(st.sampled_from(sizes))
    walk = Walk(tuple(step * size + (size > 1) for step in walk.steps), walk.chances, walk.unit)
    if method != "doubling":
        spare, wanted = data.draw(st.integers(0, 20)), data.draw(st.none() | st.integers(1, 20))
        walk = walk.between(Fraction(spare * size), wanted and Fraction(wanted * size), bets)
    results, length = Counter(), 0
    for position, chance, made in paths(walk, bets):
        results[position] += chance
        length += chance * made
    ending = METHODS[method](walk, bets, range(1, bets + 1), effort())
    check(ending, walk, results, length, 0 if method == "exact" else 1e-9)
    for mark, ahead in ending.ahead_after.items():
        assert holds(ahead, sum(p for position, p, _ in paths(walk, mark) if position > 0))


@pytest.mark.parametrize("method", ["sparse", "dense"])
@given(walks(st.integers(-3, 4)), st.integers(0, 25), st.none() | st.integers(1, 25))
def test_bounds_hold_when_tails_are_trimmed(method, walk, spare, wanted):
    """Long enough that floats drop chances. The exact method is proved path by path above."""
    walk = walk.between(Fraction(spare), wanted and Fraction(wanted), 120)
    exact = METHODS["exact"](walk, 120, [70], effort())
    chances = (Fraction(weight, exact.total) for weight in exact.weights)
    results = dict(zip(exact.positions, chances, strict=True))
    ending = METHODS[method](walk, 120, [70], effort())
    check(ending, walk, results, exact.bets)
    assert holds(ending.ahead_after[70], exact.ahead_after[70])


@given(
    walks(st.integers(-3, 4)), st.none() | st.integers(0, 40), st.none() | st.integers(1, 40), MARKS
)
def test_leaps_agree_with_exact_single_bets(walk, spare, wanted, marks):
    walk = walk.between(Fraction(10**6 if spare is None else spare), wanted, 150)
    exact = METHODS["exact"](walk, 150, marks, effort())
    chances = (Fraction(weight, exact.total) for weight in exact.weights)
    with patch.object(dense, "_LEAP", 5):
        ending = dense.ending(walk, 150, marks, effort())
    check(ending, walk, dict(zip(exact.positions, chances, strict=True)), exact.bets)
    assert all(holds(ending.ahead_after[mark], exact.ahead_after[mark]) for mark in marks)


def test_a_long_session_in_leaps_obeys_the_reflection_principle():
    """A fair walk reaches -a within n steps as often as it ends below -a or at -a and below."""
    bets, depth = 20_000, 150
    walk = Walk((-1, 1), (Fraction(1, 2),) * 2, Fraction(1), floor=1 - depth)
    most_wins = (bets - depth) // 2
    row = [1]
    for wins in range(most_wins):
        row.append(row[-1] * (bets - wins) // (wins + 1))
    ruin = dense.ending(walk, bets, [], effort()).chance(None, walk.floor)
    assert holds(ruin, Fraction(2 * sum(row) - row[-1], 2**bets), 1e-10)


@pytest.mark.parametrize("method", ["sparse", "dense", "doubling"])
def test_being_ahead_on_pass_is_the_binomial(method):
    walk, bets = Walk((-1, 1), (Fraction(251, 495), Fraction(244, 495)), Fraction(1)), 1501
    ways = sum(comb(bets, k) * 244**k * 251 ** (bets - k) for k in range(bets // 2 + 1, bets + 1))
    ahead = METHODS[method](walk, bets, [], effort()).chance(1, None)
    assert isinstance(ahead, Estimate)
    assert holds(ahead, Fraction(ways, 495**bets), 1e-11)


def absorbed(walk):
    """The textbook way: invert I - Q in full."""
    states = range(walk.floor or 0, walk.goal or 1)
    moves = dict(zip(walk.steps, walk.chances, strict=True))
    scale = lcm(*(p.denominator for p in walk.chances))
    matrix = [[int(scale * ((a == b) - moves.get(b - a, 0))) for b in states] for a in states]
    inverse = fmpq_mat(matrix).inv() * fmpq(scale)
    visits = [Fraction(str(inverse[states.index(0), n])) for n in range(len(states))]
    results = Counter()
    for state, visit in zip(states, visits, strict=True):
        for step, p in moves.items():
            if state + step not in states and visit:
                results[state + step] += visit * p
    return results, sum(visits)


@given(walks(st.integers(-9, 12) | st.just(10**25)), st.integers(0, 20), st.integers(1, 20))
def test_unlimited_play_equals_the_full_inverse(walk, spare, wanted):
    assume(walk.steps != (0,))
    walk = walk.between(Fraction(spare), Fraction(wanted), None)
    results, length = absorbed(walk)
    check(unlimited.exact_ending(walk, effort()), walk, results, length, 0)
    check(unlimited.ending(walk, effort()), walk, results, length)


def test_the_bound_holds_for_a_long_fair_game():
    """The worst case for rounding. From a of b units, a fair game lasts a × (b - a) bets."""
    walk = Walk((-1, 1), (Fraction(1, 2),) * 2, Fraction(1), floor=-2999, goal=7000)
    ending = unlimited.ending(walk, effort())
    assert holds(ending.chance(7000, None), Fraction(3, 10), 1e-7)
    assert holds(ending.bets, 3000 * 7000, 1e-6)


def test_a_percentile_in_doubt_says_so():
    walk = Walk((-1, 1), (Fraction(1, 2),) * 2, Fraction(1))
    (median,) = dense.ending(walk, 101, [], effort()).percentiles([Fraction(1, 2)])
    assert (median, median.error) == (0, pytest.approx(1))
