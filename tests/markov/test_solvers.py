"""The shared solvers and the merger, against textbook formulas and brute force."""

import random
from fractions import Fraction
from itertools import product

import numpy as np
import pytest

from houseedge.markov import linear, long_run, toeplitz
from houseedge.markov.graph import equivalent_states
from houseedge.progress import silent


@pytest.mark.parametrize(("win", "lose"), [(244, 251), (3, 1), (1, 1)])
def test_each_solver_gives_the_gamblers_ruin_formula(win, lose):
    """From 4 units, the goal of 11 is reached with chance (1 - r^4) / (1 - r^11), r = q / p."""
    ratio, total = Fraction(lose, win), win + lose
    goal = Fraction(4, 11) if ratio == 1 else (1 - ratio**4) / (1 - ratio**11)

    visits, denominator = toeplitz.exact_visits({-1: lose, 1: win}, 10, 3, lambda done: None)
    assert Fraction(visits[-1] * win, denominator * total) == goal

    chances = {-1: lose / total, 1: win / total}
    (floats,) = toeplitz.float_visits(chances, np.eye(10)[3:4], lambda done: None)
    assert floats[-1] * chances[1] == pytest.approx(float(goal), rel=1e-12)

    steps = [(n, n + 1, win) for n in range(9)] + [(n + 1, n, lose) for n in range(9)]
    visits, denominator = linear.solve_visits([int(n == 3) for n in range(10)], steps, total)
    assert Fraction(int(visits[-1]) * win, int(denominator)) == goal

    number = {money: (money - 4) % 12 for money in range(12)}  # the chain starts in state 0
    ways = [
        {number[money - 1]: lose, number[money + 1]: win} if 0 < money < 11 else {state: total}
        for money, state in sorted(number.items(), key=lambda pair: pair[1])
    ]
    shares = long_run.exact_shares(ways, total, silent, 10**6)
    assert Fraction(str(shares[number[11]])) == goal


@pytest.mark.parametrize("seed", range(20))
def test_states_are_equivalent_when_every_run_of_events_ends_alike(seed):
    pick, size = random.Random(seed), 6
    targets = [[pick.randrange(size), pick.choice([-1, -1, -1, -2, 0])] for _ in range(size)]

    def ending(state, events):
        for played, event in enumerate(events):
            if (state := targets[state][event]) < 0:
                return played, state
        return None

    endings = [[ending(s, run) for run in product((0, 1), repeat=size)] for s in range(size)]
    assert equivalent_states([0] * size, targets) == [endings.index(each) for each in endings]
