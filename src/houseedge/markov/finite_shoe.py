"""A chain whose rounds come from one finite shoe, so that the cards dealt stay out.

Every round is taken to use the same number of cards. Those that it does not need are never seen,
so burning them changes no chance. The ways of a run of rounds depend only on the set of all its
cards. So a state keeps, for each set, how many orders of its kinds lead there, and an event has the
same for one round. Inclusion and exclusion turns the two into the ways of that event.

With n cards of a kind, there are (n)_a = n (n - 1) ... ways to deal a of them, and (n)_(a+b) to
deal a and then b. Deal the two lots as if each had the full shoe, and take away, by inclusion and
exclusion, the deals in which they share some j cards:

    (n)_(a+b) = sum over j of (-1)^j (n)_j j! * [C(a, j) (n - j)_(a-j)] * [C(b, j) (n - j)_(b-j)]

Each bracket reads one lot only, and kinds multiply. So two long lists of sets are each turned into
their `overlaps` alone, and no set of one list need ever be paired with a set of the other.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import accumulate
from math import comb, factorial, perm, prod
from operator import mul

import numpy as np
from flint import fmpz_mat

from houseedge.errors import LimitError
from houseedge.figures import counted
from houseedge.markov.solve import Solution
from houseedge.markov.states import Chain
from houseedge.progress import Progress
from houseedge.wager.arrays import Array
from houseedge.wager.settlement import Answers

MAX_SETS = 700_000  # three hands by value need 646,646
MAX_WORK = 10**9  # steps of about 30 nanoseconds

REPLACE = "Add $replace to deal each {word} from the full shoe, or use infinite decks."

_STAGE = "Dealing later hands"


def count_sets(stock: Sequence[int], most: int) -> list[int]:
    """How many sets of each size up to `most` this stock has.

    >>> count_sets([2, 1], 3)
    [1, 2, 2, 1]
    """
    by_size = [1] + [0] * most
    for cards in stock:
        below = [0, *accumulate(by_size)]
        by_size = [below[size + 1] - below[max(0, size - cards)] for size in range(most + 1)]
    return by_size


class CardSets:
    """Every set of at most `most` cards, in order of its key: the sum of its cards' strides.

    A key is a number with one digit for each kind. A round adds `per_round` cards to a set, and the
    bases are large enough that adding two keys never carries, up to sets of `largest` cards.
    """

    def __init__(self, stock: Sequence[int], most: int, per_round: int, largest: int) -> None:
        self.stock, self.per_round = stock, per_round
        bases = [min(cards + per_round, largest) + 1 for cards in stock]
        *strides, limit = 1, *accumulate(bases, mul)
        self.strides = np.array(strides, np.int64 if limit < 2**63 else object)
        keys, sizes = np.zeros(1, self.strides.dtype), np.zeros(1, np.int16)
        copies = np.zeros((1, len(stock)), np.int16)  # by set and kind
        for kind, (cards, stride) in enumerate(zip(stock, strides, strict=True)):
            room = [np.flatnonzero(sizes <= most - n) for n in range(min(cards, most) + 1)]
            added = np.repeat(np.arange(len(room), dtype=np.int16), list(map(len, room)))
            rows = np.concatenate(room)
            keys = keys[rows] + added.astype(keys.dtype) * stride
            sizes, copies = sizes[rows] + added, copies[rows]
            copies[:, kind] = added
        self.keys, self._sizes, self._copies = keys, sizes, np.ascontiguousarray(copies.T)

    def find(self, keys: Array) -> tuple[Array, Array]:
        """Which of these keys are sets that the stock has, and the indices of those."""
        places = np.searchsorted(self.keys, keys)
        found = self.keys.take(places, mode="clip") == keys
        return found, places[found]

    @cached_property
    def _moves(self) -> list[list[tuple[Array, Array, Array]]]:
        """For each kind and each number of its cards left out: the sets before and after, and the
        bracket of the formula above.
        """
        moves, shared = [], np.zeros(len(self.keys), np.int16)
        for n, stride, copies in zip(self.stock, self.strides, self._copies, strict=True):
            top, of_kind = int(copies.max()), []
            shared += copies
            for out in range(1, top + 1):
                # No more cards can be shared than one round has.
                rows = np.flatnonzero((copies >= out) & (shared - out <= self.per_round))
                brackets = [comb(j + out, j) * perm(n - j, out) for j in range(top - out + 1)]
                smaller = np.searchsorted(self.keys, self.keys[rows] - out * stride)
                of_kind.append((rows, smaller, np.array(brackets, object)[copies[rows] - out]))
            moves.append(of_kind)
        return moves

    def overlaps(self, orders: Array) -> Array:
        """For each set j that could be shared, the sum over all sets of orders times bracket."""
        sums = orders.astype(object)
        for of_kind in self._moves:
            moved = [(smaller, sums[rows] * brackets) for rows, smaller, brackets in of_kind]
            for smaller, terms in moved:
                sums[smaller] += terms
        return sums[self._sizes <= self.per_round]

    def signs(self) -> Array:
        """For each set j, the factor in front of the brackets."""
        signs = np.ones(len(self.keys), object)
        for n, copies in zip(self.stock, self._copies, strict=True):
            factors = [(-1) ** j * perm(n, j) * factorial(j) for j in range(copies.max() + 1)]
            signs[copies > 0] *= np.array(factors, object)[copies[copies > 0]]
        return signs


def states_by_round(chain: Chain, most: int) -> list[list[int]] | None:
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


def solve_finite_shoe(
    chain: Chain,
    rounds: Sequence[Sequence[int]],
    stock: Sequence[int],
    per_round: int,
    orders_of: Callable[[CardSets], Array],
    progress: Progress,
) -> Solution:
    """The chance of each ending, and the mean rounds, with the cards that are dealt left out.

    `stock` has the number of cards of each kind. `orders_of` gives, for each event and each set of
    one round's cards, how many orders of the set's kinds make the event.
    """
    largest = per_round * max(1, len(rounds) - 1)
    _check_limits(chain, rounds, stock, per_round, largest)
    one = CardSets(stock, per_round, per_round, largest)
    events, signs = orders_of(one), one.signs()
    by_event = []
    for event in events:
        progress(_STAGE, 0, len(rounds))
        by_event.append((one.overlaps(event) * signs).tolist())
    second = fmpz_mat(by_event).transpose()

    # A count of orders is at most the number of all sequences of that many kinds.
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
    """Add to `sums` the orders of each set of one lot followed by each set of the other.

    It yields often, so that the caller can report progress.
    """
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
    by_size, word = count_sets(stock, largest), chain.model.word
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
