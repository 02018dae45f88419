"""A seeded run of bets, set beside the exact chances."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import repeat
from math import log, sqrt
from typing import NamedTuple

import numpy as np

from houseedge.documents.analyzed import MIN_TRIALS, Analyzed
from houseedge.errors import LimitError
from houseedge.games.simulation.record import Example, Paid, Record
from houseedge.progress import Progress, silent
from houseedge.wager.model import Wager
from houseedge.wager.rows import Row
from houseedge.wager.settlement import raise_of, times_of

TRIALS = 1_000_000
FALSE_ALARM = 1e-6  # a right analysis is called wrong less often than this

_STAGE = "Simulating"
_BUDGET = 3 * 10**9  # steps on one bet each, in a run of the default size
_TABLE_STEPS = 60  # to deal or roll, in the same unit
_MAX_ROUND_STEPS = 4_000_000  # in one batch, where each step costs a call however few bets are up


class Trial(NamedTuple):
    """What a simulation saw."""

    bets: int  # offered or not
    seed: int
    observed: Sequence[int]  # by row of the analysis
    examples: Sequence[Example | None]
    unmade: int  # rounds on which the bet was not offered
    strays: int  # bets that ended in a way that the analysis does not list
    house_edge: float
    standard_error: float  # of that edge, from the exact variance
    agrees: bool


def simulate(found: Analyzed, seed: int, trials: int | None, progress: Progress = silent) -> Trial:
    """Play so many bets or, with no number, a million, or fewer of a wager slow to judge."""
    bet, rounds = found.bet, float(found.mean_rounds or 1)
    done = bets = played = steps = 0

    def each_round() -> None:
        nonlocal played
        played += 1
        progress(_STAGE, done, bets)
        if max(played, 10 * rounds) * (steps + _TABLE_STEPS) > _MAX_ROUND_STEPS:
            cause = f"some of its bets last too many {bet.game.round}s to simulate."
            raise LimitError(cause, bet.wager.place)

    choose = bet.game.words.load()(bet.wager, bet.table).chooser(progress)
    simulator = bet.game.simulator.load(bet.wager.place)(bet.wager, bet.table, each_round, choose)
    steps = simulator.steps()
    affordable = int(_BUDGET / (rounds * (steps + _TABLE_STEPS) + simulator.choice_steps()))
    bets = trials or max(MIN_TRIALS, min(TRIALS, 10 ** (len(str(affordable)) - 1)))
    # Few enough at a time that a long condition's values fit in memory.
    batch = max(MIN_TRIALS, min(125_000, 2**25 // steps))
    random, record = np.random.default_rng(seed), Record()
    while done < bets:
        progress(_STAGE, done, bets)
        size, played = batch if bets - done >= 2 * batch else bets - done, 0
        simulator.play(size, random, record)
        done += size
    return _compare(found, record, bets, seed, random)


def _compare(
    found: Analyzed, record: Record, bets: int, seed: int, random: np.random.Generator
) -> Trial:
    rows, offered = found.analysis.outcomes, found.analysis.offered or Fraction(1)
    endings = [
        Paid((*row.paid_by,), times_of(row.paid_by), raise_of(row.paid_by), row.pays)
        for row in rows
    ]
    observed, made = [record.counts[each] for each in endings], record.counts.total()
    chances = [*(row.probability * offered for row in rows), 1 - offered]
    surprise = max(map(_surprise, [*observed, bets - made], repeat(bets), chances))
    won = sum(_won(found.bet.wager, row, n, random) for n, row in zip(observed, rows, strict=True))
    return Trial(
        bets,
        seed,
        observed,
        list(map(record.examples.get, endings)),
        bets - made,
        made - sum(observed),
        float(-won / (made or 1)),
        sqrt(found.analysis.variance / (made or 1)),
        agrees=sum(observed) == made and surprise < log(2 * len(chances) / FALSE_ALARM),
    )


def _won(wager: Wager, row: Row, times: int, random: np.random.Generator) -> Fraction:
    """What one player gets from a result that came so many times. A seat is drawn for each."""
    if row.seats == 1 or not wager.jackpot:
        return times * row.net
    own = int(random.binomial(times, 1 / row.seats))
    envy = wager.outcomes[row.paid_by[0]].envy / wager.jackpot.bet
    return own * row.winners_net + (times - own) * (envy - 1)


def _surprise(seen: int, bets: int, chance: Fraction) -> float:
    """Chernoff's exponent: a count this far to one side has a chance of at most e to the minus it.

    Unlike a count of standard errors, it holds for a jackpot that is expected less than once.
    """
    total = 0.0
    for count, share in ((seen, chance), (bets - seen, 1 - chance)):
        if count and not share:
            return float("inf")
        if count:
            total += count * (log(count / bets) - log(share.numerator) + log(share.denominator))
    return total
