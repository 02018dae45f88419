"""A set of hands as a few SUMIFS that do not overlap.

One SUMIFS picks a box: some allowed values in each of some columns. The boxes are fitted to the
very hands that a condition matches, so they hold however the condition was worded.
"""

import json
from collections.abc import Collection, Mapping, Sequence
from itertools import product

import numpy as np

from houseedge.display.formula import Formula
from houseedge.games.baccarat.sheets.hand_table import HandColumn
from houseedge.wager.arrays import Array, Packer, group

# Past these, a helper column reads better.
MAX_BOXES = 5
MAX_CRITERIA = 18

Test = tuple[HandColumn, int | str | Formula]  # a column and its criterion, which may be a cell

_MANY, _SAMPLE = 30_000, 1_500  # kinds of hand
_BITS = (1 << np.arange(10)).astype(np.int16)


class Fitter:
    """Fits boxes on columns of digits. A box has a set of values, as bits, for each column."""

    def __init__(
        self, columns: Sequence[HandColumn], limits: Mapping[HandColumn, Collection[int]]
    ) -> None:
        """The columns that read best come first. `limits` has each n of the wager's "at most n"."""
        self._columns, self._limits = list(columns), limits
        values = [column.values for column in columns]
        words = Packer([(0, 9)] * len(values)).pack(values, len(values[0]))
        self._group_of, self._examples = group(words)
        # A row for each column, and an entry for each kind of hand.
        self._bits = np.array([_BITS[column[self._examples]] for column in values])
        self._whole = np.bitwise_or.reduce(self._bits, axis=1)

    def fit(self, hands: Array) -> list[list[Test]] | None:
        """Boxes that hold each of these hands once, and no other; None if it takes too many."""
        wanted = hands[self._examples]
        if not wanted.any():
            return None if hands.any() else []
        # The first cut matters most, so try several.
        starts = [[wanted], *map(list, self._halves(wanted)[: 1 + _MANY // len(wanted)][:12])]
        fits = (self._cover(parts, MAX_BOXES) for parts in starts)
        boxes = min(
            ([self._loosened(box) for box in self._joined(fit)] for fit in fits if fit),
            key=lambda boxes: sum(2 + len(self._tests(box)) ** 1.5 for box in boxes),
            default=[],
        )
        times = sum((self._inside(box) for box in boxes), np.zeros(len(wanted), np.int8))
        tests = [self._tests(box) for box in boxes]
        is_exact = (times[self._group_of] == hands).all()
        return tests if is_exact and sum(map(len, tests)) <= MAX_CRITERIA else None

    def _tests(self, box: Array) -> list[Test]:
        return [
            (column, criterion)
            for column, bits, whole in zip(self._columns, box, self._whole, strict=True)
            for criterion in criteria(int(bits), int(whole), column.words)
        ]

    def _inside(self, box: Array) -> Array:
        inside: Array = (self._bits & box[:, None]).all(axis=0)
        return inside

    def _cover(self, parts: Sequence[Array], allowed: int) -> list[Array] | None:
        boxes: list[Array] = []
        waiting = list(parts)
        while waiting:
            if len(boxes) + len(waiting) > allowed:
                return None
            wanted = waiting.pop(0)
            box = _around(self._bits.compress(wanted, axis=1))
            if (self._inside(box) == wanted).all():
                boxes.append(box)
            else:
                waiting[:0] = self._halves(wanted)[0]
        return boxes

    def _halves(self, wanted: Array) -> list[tuple[Array, Array]]:
        """Ways to cut some hands in two. The first leaves the fewest others in the two boxes."""
        box = _around(self._bits.compress(wanted, axis=1))
        # Any cut is correct, so a sample will do for ranking them.
        ours, strays = (self._sample(each) for each in (wanted, self._inside(box) & ~wanted))

        def strays_after(cut: tuple[int, int]) -> int:
            side = ours[cut[0]] & cut[1] != 0
            halves = (_around(ours * half) for half in (side, ~side))
            return sum(int((strays & half[:, None]).all(axis=0).sum()) for half in halves)

        cuts = dict.fromkeys(
            (n, min(chosen, bits ^ chosen, key=lambda half: half & -half))
            for n, bits in enumerate(box.tolist())
            for bit in _BITS.tolist()
            for chosen in (bits & bit, bits & (bit - 1))
            if chosen not in (0, bits)
        )
        sides = (self._bits[n] & chosen != 0 for n, chosen in sorted(cuts, key=strays_after))
        return [(wanted & side, wanted & ~side) for side in sides]

    def _sample(self, kinds: Array) -> Array:
        places = np.flatnonzero(kinds)
        step = 1 + len(places) // _SAMPLE if len(kinds) > _MANY else 1
        return self._bits.take(places[::step], axis=1)

    def _joined(self, boxes: list[Array]) -> list[Array]:
        """Join two boxes wherever one says the same in no more criteria than either."""
        for n, one in enumerate(boxes):
            for m, other in enumerate(boxes[:n]):
                if (self._inside(one | other) != self._inside(one) | self._inside(other)).any():
                    continue
                sizes = [len(self._tests(self._loosened(box))) for box in (one | other, one, other)]
                if sizes[0] <= max(sizes[1:]) + 1:
                    rest = [*boxes[:m], one | other, *boxes[m + 1 : n], *boxes[n + 1 :]]
                    return self._joined(rest)
        return boxes

    def _loosened(self, box: Array) -> Array:
        """The same hands by the fewest criteria, and by the wager's own where there is a choice."""
        box = box.copy()
        for dropping, n in product((True, False), reversed(range(len(box)))):
            tight, whole = int(box[n]), int(self._whole[n])
            box[n] = whole
            free = whole & ~int(np.bitwise_or.reduce(self._bits[n, self._inside(box)])) | tight
            if dropping or not tight & (tight - 1):
                box[n] = whole if free == whole else tight
                continue
            below = [(2 << limit) - 1 for limit in self._limits.get(self._columns[n], ())]
            own = [whole & bits for each in below for bits in (each, ~each)]
            choices = [bits for bits in own if bits & tight == tight and bits | free == free]
            box[n] = min([*choices, tight, free], key=lambda bits: len(criteria(bits, whole)))
        return box


def _around(bits: Array) -> Array:
    box: Array = np.bitwise_or.reduce(bits, axis=1)
    return box


def criteria(bits: int, whole: int, words: str = "") -> list[int | str]:
    """What picks some of a column's values, given as bits.

    >>> [criteria(bits, 0b1111111111) for bits in (0b10000000, 0b1100000000, 0b10111)]
    [[7], ['>=8'], ['<=4', '<>3']]
    """
    allowed, others = ([v for v in range(10) if some >> v & 1] for some in (bits, whole & ~bits))
    low, high = allowed[0], allowed[-1]
    if not others:
        return []
    if low == high:
        return [words[low] if words else low]
    if len(others) == 1:
        return [f"<>{words[others[0]] if words else others[0]}"]
    ends = {f">={low}": others[0] < low, f"<={high}": others[-1] > high}
    needed = [end for end, is_needed in ends.items() if is_needed]
    return [*needed, *(f"<>{value}" for value in others if low < value < high)]


def sumifs(tests: Sequence[Test], letters: Mapping[HandColumn, str]) -> str:
    """The formula that adds the ways of the hands that pass these tests."""
    pairs = []
    for column, criterion in tests:
        text = criterion.text if isinstance(criterion, Formula) else json.dumps(criterion)
        pairs.append(f"Hands!{letters[column]}:{letters[column]},{text}")
    return f"SUMIFS(Hands!L:L,{','.join(pairs)})" if pairs else "SUM(Hands!L:L)"


def in_words(tests: Sequence[Test]) -> str:
    """The same tests, for a reader."""

    def said(criterion: object) -> str:
        sign = {">=": "≥", "<=": "≤", "<>": "≠"}.get(str(criterion)[:2])
        return f"{sign} {str(criterion)[2:]}" if sign else f"= {criterion}"

    return ", ".join(f"{column.title} {said(test)}" for column, test in tests) or "Every hand"
