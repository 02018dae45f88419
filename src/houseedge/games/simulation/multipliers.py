"""Random multipliers, drawn afresh for every round."""

from collections.abc import Sequence

import numpy as np

from houseedge.games.simulation.judge import Evaluated
from houseedge.games.simulation.record import Array
from houseedge.wager.multiplier import Multiplier, Weights


def multipliers(
    terms: Multiplier, lists: Sequence[Evaluated | None], bets: int, random: np.random.Generator
) -> list[Array]:
    """For each of these lists of cards or numbers, the product of its items' multipliers.

    Whether an item was struck is drawn when it is first met, as from a bag that holds a token for
    each item, of which so many are marked. An item that is met again keeps what it drew.
    """
    marked, tokens = _drawn(terms.struck, bets, random), np.full(bets, terms.among, np.int64)
    met: list[tuple[Evaluated, Array]] = []
    products = []
    for listed in lists:
        items = [each.only_if(listed.present) for each in listed.items] if listed else []
        items = [listed] if listed and not items else items
        fits = terms.times[-1][0] ** len(items) < 2**63
        product = np.ones(bets, np.int64 if fits else object)
        for item in items:
            times, is_new = np.ones(bets, np.int64), np.broadcast_to(item.present, bets)
            for other, its_times in met:
                is_same = item.present & other.present & np.equal(item.value, other.value)
                times, is_new = np.where(is_same, its_times, times), is_new & ~is_same
            is_struck = is_new & (random.random(bets) * tokens < marked)
            times = np.where(is_struck, _drawn(terms.times, bets, random), times)
            marked, tokens = marked - is_struck, tokens - is_new
            met.append((item, times))
            product = product * times.astype(product.dtype)
        products.append(product)
    return products


def _drawn(weights: Weights, bets: int, random: np.random.Generator) -> Array:
    numbers = np.array([number for number, _ in weights], np.int64)
    return random.choice(numbers, bets, p=[float(chance) for _, chance in weights])
