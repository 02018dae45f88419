"""Sessions played at random, where there are too many states to follow them all."""

from collections import Counter
from fractions import Fraction
from functools import partial
from math import sqrt

import numpy as np

from houseedge.approximate import Estimate
from houseedge.bankroll.walks.distribution import Distribution
from houseedge.errors import LimitError
from houseedge.progress import Progress
from houseedge.strategies.sessions import kernels
from houseedge.strategies.sessions.chain import MAX_STEP, ArrayBuilder, ChainArrays, SessionChain
from houseedge.strategies.sessions.kernels import PLAYED, POSITION, REASON, SEED, SETTLED, STATE
from houseedge.strategies.sessions.plan import REASONS, SessionResults
from houseedge.threads import cores, in_order
from houseedge.wager.arrays import Array

MAX_ROUNDS = 10**7  # of one session
MAX_ROWS_KEPT = 200_000  # past this the rows are forgotten, and worked out again when needed

_BATCH = 2**16  # sessions
_BUDGET = 4 * 10**6  # the rounds that a thread plays between reports of progress


def simulate(chain: SessionChain, count: int, seed: int, progress: Progress) -> SessionResults:
    """How `count` sessions ended. A seed gives the same results on any number of cores."""
    builder, seeds = ArrayBuilder(chain, skips_idle=False), np.random.default_rng(seed)
    results: Counter[Fraction] = Counter()
    reasons, sums = np.zeros(len(REASONS), np.int64), np.zeros((2, 2))
    for done in range(0, count, _BATCH):
        sessions = np.zeros((min(_BATCH, count - done), SEED + 1), np.int64)
        sessions[:, STATE] = 1
        sessions[:, SEED] = seeds.integers(-(2**63), 2**63, len(sessions))
        over: list[Array] = []
        while len(sessions):
            progress("Simulating", done + sum(map(len, over)), count)
            builder = _play_on(builder, sessions, progress)
            over.append(sessions[sessions[:, STATE] == 0])
            sessions = sessions[sessions[:, STATE] != 0]
            for position, n in Counter(over[-1][:, POSITION].tolist()).items():
                results[Fraction(position * builder.unit)] += n
        ended = np.concatenate(over)
        reasons += np.bincount(ended[:, REASON], minlength=len(REASONS))
        counts = ended[:, [PLAYED, SETTLED]].astype(float)
        sums += [counts.sum(0), (counts**2).sum(0)]
    rounds, bets = (sampled(total, squares, count) for total, squares in sums.T.tolist())
    unit, profits = Fraction(builder.unit), sorted(results)
    positions = np.array([int(profit / unit) for profit in profits], object)
    weights = np.array([results[each] for each in profits], np.int64)
    ending = Distribution(positions, weights, bets, total=count)
    shares = {each: sampled(n, n, count) for each, n in zip(REASONS, reasons.tolist(), strict=True)}
    return SessionResults(ending, unit, shares, rounds, count)


def sampled(total: float, squares: float, count: int) -> Estimate:
    """A mean with its standard error, from the sum of `count` values and that of their squares."""
    mean = total / count
    return Estimate(mean, sqrt(max(squares / count - mean**2, 0) / (count - 1)), simulated=True)


def _play_on(builder: ArrayBuilder, sessions: Array, progress: Progress) -> ArrayBuilder:
    """Play for a while, and then work out the rows that the sessions are waiting for."""
    jobs, stages = cores() if len(sessions) > 1000 else 1, builder.chain.plan.stages
    play = partial(_play, builder.arrays(), stages or -1)
    missing_rows = np.concatenate(list(in_order(play, np.array_split(sessions, jobs), jobs)))
    if sessions[:, PLAYED].max() > MAX_ROUNDS:
        raise LimitError(
            f"a session has passed the limit of {MAX_ROUNDS:,} rounds, and may never stop.",
            fix="Give fewer $rolls or $hands, or check the strategy with a replay.",
        )
    if len(builder.chain.rows) > MAX_ROWS_KEPT:
        old, chain = builder.chain, SessionChain(builder.chain.dealer, builder.chain.plan)
        sessions[:, STATE] = [chain.number(old.states[n]) for n in sessions[:, STATE].tolist()]
        chain.unit, chain.bet_denominator = old.unit, old.bet_denominator
        builder = ArrayBuilder(chain, skips_idle=False)
    factor = builder.learn(sessions[missing_rows][:, [STATE, POSITION]], progress)
    if int(abs(sessions[:, POSITION]).max()) * factor > MAX_STEP * 2**20:
        raise builder.too_fine()
    sessions[:, POSITION] *= factor
    return builder


def _play(arrays: ChainArrays, stages: int, sessions: Array) -> Array:
    missing_rows = np.zeros(len(sessions), np.bool_)
    kernels.play(sessions, tuple(arrays), stages, _BUDGET, missing_rows)  # type: ignore[arg-type]
    return missing_rows
