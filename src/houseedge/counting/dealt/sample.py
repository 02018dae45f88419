"""The exact chances of a wager's outcomes before each hand of some dealt shoes.

They do not depend on the pays, so one sample scores perfect play on any number of pay tables.
"""

from typing import NamedTuple

import numpy as np

from houseedge.analysis.bet import Bet
from houseedge.counting.attack import check_cut
from houseedge.counting.dealt.chunks import SCORING
from houseedge.counting.kernels.means import formula
from houseedge.counting.kernels.rounds import deal_rounds, pack
from houseedge.counting.kernels.shuffle import generator
from houseedge.counting.scope import Countable
from houseedge.progress import Progress
from houseedge.wager.arrays import Array
from houseedge.wager.settlement import PaidBy


class Sample(NamedTuple):
    """The chances before each hand.

    A hand's chances add up to the chance that the bet exists on it.
    """

    paid_by: list[PaidBy]
    chances: Array  # by hand and way to be paid
    shoe: Array  # by hand, counted from 0; a standard error must be taken over shoes


def sample_chances(bet: Bet, shoes: int, cut: int, seed: int, progress: Progress) -> Sample:
    """The chances before each hand of the first shoes that `count` deals from this seed."""
    countable = Countable(bet, progress=progress)
    check_cut(cut, countable)
    settle, kinds = countable.settlement, len(countable.counts)
    paid = [settle.results(x) if settle.is_offered(x) else {} for x in countable.payoffs.answers]
    ways = list(dict.fromkeys(way for each in paid for way in each))
    shares = ([each.get(way, False) for each in paid] for way in ways)
    formulas = [formula(countable.polynomial(each), kinds) for each in shares]
    cards, done, chances, numbers = pack(countable.dealing, countable.counts), 0, [], []
    for rounds in deal_rounds(cards, cut, generator(seed, SCORING, 0), shoes):
        progress("Dealing shoes", done, shoes)
        chances.append(np.column_stack([each.means(rounds.unseen) for each in formulas]))
        numbers.append(done + rounds.shoe)
        done = int(numbers[-1][-1]) + 1
    return Sample(ways, np.concatenate(chances), np.concatenate(numbers))
