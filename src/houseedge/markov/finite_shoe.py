"""A chain whose rounds come from one finite shoe, so that the cards dealt stay out.

Every round is taken to use the same number of cards. Those that it does not need are never seen,
so burning them changes no chance. The ways of a run of rounds depend only on the set of all its
cards. So a state keeps, for each set, how many orders of its kinds lead there, and an event has the
same for one round. `card_sets` turns the two into the ways of that event from that state.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import accumulate
from math import perm, prod

import numpy as np
from flint import fmpz_mat

from houseedge.errors import LimitError
from houseedge.figures import counted
from houseedge.markov.card_sets import CardSets, count_sets
from houseedge.markov.solve import Solution
from houseedge.markov.states import Chain
from houseedge.progress import Progress
from houseedge.wager.arrays import Array
from houseedge.wager.settlement import Answers

MAX_SETS = 700_000  # three hands by value need 646,646
MAX_WORK = 10**9  # steps of about 30 nanoseconds

REPLACE = "Add $replace to deal each {word} from the full shoe, or use infinite decks."

_STAGE = "Dealing on"


def rounds_of(chain: Chain, most: int) -> list[list[int]] | None:
    """The states that a bet can be in before each round; None if it can last over `most`."""
    rounds: list[list[int]] = []
    states = np.array(list(chain.starts))
    while len(states):
        if len(rounds) == most:
            return None
        rounds.append(states.tolist())
        states = np.unique(chain.targets[states])
        states = states[states >= 0]
    return rounds


def solve_dealt_out(
    chain: Chain,
    rounds: Sequence[Sequence[int]],
    stock: Sequence[int],
    per_round: int,
    orders_of: Callable[[CardSets], Array],
    progress: Progress,
) -> Solution:
    """`orders_of` gives, by event and set, the orders of one round's kinds that make the event."""
    largest = per_round * max(1, len(rounds) - 1)
    _check_limits(chain, rounds, stock, per_round, largest)
    one = CardSets(stock, per_round, per_round, largest)
    events, signs = orders_of(one), one.signs()
    by_event = []
    for event in events:
        progress(_STAGE, 0, len(rounds))
        by_event.append((one.overlaps(event) * signs).tolist())
    second = fmpz_mat(by_event).transpose()

    # No count of orders passes that of all the rows of so many kinds.
    integer = np.int64 if len(stock) ** largest < 2**63 else object
    sets, reached = one, {rounds[0][0]: (one.keys == 0).astype(integer)}
    chances: dict[Answers, Fraction] = defaultdict(Fraction)
    mean_rounds = Fraction()
    for played, states in enumerate(rounds, 1):
        total = perm(sum(stock), per_round * played)
        grows = 1 < played < len(rounds)
        larger = CardSets(stock, per_round * played, per_round, largest) if grows else sets
        onward: dict[int, Array] = {}
        for state in states:
            progress(_STAGE, played - 1, len(rounds))
            orders, targets = reached.pop(state), chain.targets[state]
            ways = (fmpz_mat([sets.overlaps(orders).tolist()]) * second).entries()
            mean_rounds += Fraction(int(sum(ways)), total)
            for target in np.unique(targets).tolist():
                leading = np.flatnonzero(targets == target)
                if target >= 0:
                    sums = onward.setdefault(target, np.zeros(len(larger.keys), integer))
                    lots = (sets, orders), (one, events[leading].sum(axis=0).astype(integer))
                    for _ in _add_products(sums, larger, *lots):
                        progress(_STAGE, played - 1, len(rounds))
                elif ending := int(sum(ways[event] for event in leading)):
                    chances[chain.endings[~target]] += Fraction(ending, total)
        sets, reached = larger, onward
    return Solution(dict(chances), mean_rounds)


def _add_products(sums: Array, sets: CardSets, *lots: tuple[CardSets, Array]) -> Iterator[None]:
    """Add the orders of each set of one lot followed by each of the other, yielding as it goes."""
    held = [(among.keys[orders != 0], orders[orders != 0]) for among, orders in lots]
    few, (keys, orders) = sorted(held, key=lambda lot: len(lot[0]))
    for key, count in zip(*few, strict=True):
        found, places = sets.find(keys + key)
        sums[places] += orders[found] * count
        yield


def _check_limits(
    chain: Chain,
    rounds: Sequence[Sequence[int]],
    stock: Sequence[int],
    per_round: int,
    largest: int,
) -> None:
    by_size, word = count_sets(stock, largest), chain.round.word
    up_to = list(accumulate(by_size))
    events, small = chain.targets.shape[1], up_to[per_round]
    work = 30 * events * small  # an overlap costs about 30 steps for each set
    is_wide = prod(min(cards + per_round, largest) + 1 for cards in stock) >= 2**63
    per_product = 30 if is_wide else 5 if len(stock) ** largest >= 2**63 else 1  # past 64 bits
    for played, states in enumerate(rounds):
        out = per_round * played
        onward = sum(len({t for t in chain.targets[s].tolist() if t >= 0}) for s in states)
        work += len(states) * (30 * up_to[max(out, per_round)] + events * small // 4)
        if played:
            work += onward * (by_size[out] * per_product + 500) * by_size[per_round]
    if up_to[-1] > MAX_SETS or work > MAX_WORK:
        raise LimitError(
            f"the bet can last {counted(len(rounds), word)} and tells apart {len(stock)} kinds of "
            "card. With the cards dealt left out, that passes the limit on work.",
            fix=REPLACE.format(word=word),
        )
