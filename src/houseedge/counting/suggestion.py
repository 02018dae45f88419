"""How well tags follow the effects of removal, and balanced tags that follow them best."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from math import copysign, sqrt

import numpy as np

from houseedge.cards.card import RANKS
from houseedge.counting.tags import weights_of

GOOD_ENOUGH = 0.95  # a suggestion takes no larger tags once its correlation is this high
MAX_LEVEL = 12  # nor any beyond this, which balances one rank against twelve that are alike
_KEPT = 4000  # part-made sets of tags, at each step of `well_correlated`


def correlation(tags: Sequence[int], effects: Sequence[Fraction | None]) -> float | None:
    """The betting correlation: Pearson's, over the ranks or cards that the shoe holds.

    It is None if the tags or the effects do not vary.
    """
    cards = zip(tags, effects, weights_of(len(tags)), strict=True)
    points = [(tag, effect) for tag, effect, n in cards if effect is not None for _ in range(n)]
    xs, ys = zip(*points, strict=True)

    def spread(a: Sequence[Fraction], b: Sequence[Fraction]) -> Fraction:
        return Fraction(len(a) * sum(x * y for x, y in zip(a, b, strict=True)) - sum(a) * sum(b))

    both, each = spread(xs, ys), spread(xs, xs) * spread(ys, ys)
    return copysign(sqrt(both**2 / each), both) if each else None


def suggest_tags(effects: Sequence[Fraction | None]) -> list[int]:
    """The best balanced tags of the lowest level that is good enough; zeros if none can help."""
    best, highest = [0] * len(effects), 0.0
    if len(set(effects) - {None}) == 1:
        return best
    for level in range(1, MAX_LEVEL + 1):
        # For 52 cards the exhaustive table would be 16 times as large.
        is_suited = len(effects) > len(RANKS)
        tags = well_correlated(effects, level)[0] if is_suited else best_balanced(effects, level)
        found = correlation(tags, effects) or 0.0
        if found > highest:
            best, highest = tags, found
        if highest >= GOOD_ENOUGH:
            break
    return best


def best_balanced(effects: Sequence[Fraction | None], level: int) -> list[int]:
    """The best correlated of the balanced tags from -level to level that tag equal effects alike.

    With the tags' sum at zero and their sum of squares fixed, the correlation rises with the sum of
    tag times effect. So the best of that is kept for each pair of sums, one effect after another.
    """
    weights: Counter[Fraction] = Counter()
    for effect, ranks in zip(effects, weights_of(len(effects)), strict=True):
        if effect is not None:
            weights[effect] += ranks
    largest = max(map(abs, weights)) or Fraction(1)
    reach = len(RANKS) * level
    best = np.full((2 * reach + 1, reach * level + 1), -np.inf)
    best[reach, 0] = 0
    choices = {}
    for effect, ranks in weights.items():
        before, gain = best, ranks * float(effect / largest)
        choices[effect] = np.zeros(best.shape, np.int8)
        for tag in sorted(range(-level, level + 1), key=abs):
            # Nothing that can be reached lies near enough to an edge to roll over it.
            tried = np.roll(before, (ranks * tag, ranks * tag**2), (0, 1)) + tag * gain
            choices[effect][tried > best] = tag
            best = np.maximum(best, tried)
    scores = best[reach] / np.sqrt(np.arange(best.shape[1]).clip(1))
    total, squares, tags = reach, int(np.argmax(scores.round(12))), {}
    for effect, ranks in reversed(weights.items()):
        tag = tags[effect] = int(choices[effect][total, squares])
        total, squares = total - ranks * tag, squares - ranks * tag**2
    return [0 if effect is None else tags[effect] for effect in effects]


def well_correlated(
    effects: Sequence[Fraction | None], level: int, by_rank: bool = False
) -> list[list[int]]:
    """Many such balanced tags, the best correlated first, and last of all zeros.

    With `by_rank`, different ranks may have different tags though their effects are equal. Tags are
    given to one group of cards after another. Only the part-made sets that would correlate best, if
    the other cards shared what it takes to balance them, go on to the next.
    """
    suits = max(1, len(effects) // len(RANKS))
    groups = [(effect, n // suits if by_rank else 0) for n, effect in enumerate(effects)]
    weights: Counter[tuple[Fraction, int]] = Counter()
    for (effect, rank), weight in zip(groups, weights_of(len(effects)), strict=True):
        if effect is not None:
            weights[effect, rank] += weight
    lightest, largest = min(weights.values()), max(abs(x) for x, _ in weights) or Fraction(1)
    # A group of many cards is the hardest to balance, so it goes early.
    order = sorted(weights, key=lambda x: (weights[x] == lightest, -abs(x[0]), weights[x], x))
    cards = np.array([weights[group] for group in order])
    gains = cards * np.array([float(effect / largest) for effect, _ in order])
    gains -= cards * gains.sum() / cards.sum()
    choices, sets = np.arange(-level, level + 1), np.zeros((1, 0), np.int64)
    for n in range(1, len(order) + 1):
        sets = np.column_stack([np.repeat(sets, len(choices), axis=0), np.tile(choices, len(sets))])
        sets = sets[abs(sets @ cards[:n]) <= level * cards[n:].sum()]
        if n > 1 and (order[n - 1][0], cards[n - 1]) == (order[n - 2][0], cards[n - 2]):
            sets = sets[sets[:, -1] <= sets[:, -2]]  # like groups take their tags in one order
        share = -(sets @ cards[:n]) / max(1, cards[n:].sum())
        squares = sets**2 @ cards[:n] + share**2 * cards[n:].sum()
        scores = (sets @ gains[:n] + share * gains[n:].sum()) / np.sqrt(squares.clip(1e-9))
        sets = sets[np.lexsort([squares, -scores.round(12)])[:_KEPT]]
    places = [len(order) if x is None else order.index((x, rank)) for x, rank in groups]
    found: list[list[int]] = np.pad(sets[sets @ gains > 1e-12], (0, 1))[:, places].tolist()
    return found
