"""The answers to a wager's questions on any cards that can come out of a shoe.

The questions are cut into tests of rank and tests of suit. Hands of ranks that pass the same tests
share a row, patterns of suits that do share a column, and only that small grid is settled. Cards
that no question reads are left out, and cards whose order none reads are listed in one order.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import combinations_with_replacement
from math import comb, factorial, prod

import numpy as np

from houseedge.cards.card import RANKS, SUITS, TEN, VALUES
from houseedge.cards.dealing import Dealing
from houseedge.errors import LimitError
from houseedge.memory import remembered
from houseedge.progress import Progress
from houseedge.wager import logic
from houseedge.wager.arrays import Array, Evaluator, Packer, group
from houseedge.wager.logic import Node
from houseedge.wager.settlement import Answers, check_variety

MAX_HANDS = 13**6  # six ranks in order; their table takes 20 MB
MAX_WORK = 3 * 10**11  # steps on one byte each; about a minute
MAX_CELLS = 20_000_000  # of the grid

_VALUE_OF = np.array(VALUES, np.int8)


@dataclass(frozen=True, slots=True, eq=False)
class Payoffs:
    """The answers on every hand and pattern of suits.

    A hand has a rank for each slot that is read, and a pattern has a suit for each slot in
    `suited`.

    Slots are named by their places in the round.
    """

    ranks: int  # 13, or 10 if tens and pictures are alike
    suits: int  # 4; or 2 if only colors are read, or 1 if neither is
    groups: tuple[tuple[int, ...], ...]  # the slots read, together where their order is not
    suited: tuple[int, ...]
    rows: Array  # by hand, in the order of `list_hands`
    columns: Array  # by pattern; the first slot changes slowest
    grid: Array  # by row and column: a place in `answers`
    answers: tuple[Answers, ...]

    @property
    def slots(self) -> list[int]:
        """The places in the deal whose cards the conditions read."""
        return [slot for slots in self.groups for slot in slots]

    def results(self, cards: Sequence[Array]) -> Array:
        """The place in `answers` of each round. Its cards are by slot, and may broadcast."""
        hand, held = np.zeros((), np.int32), dict[int, Array]()
        for slots in self.groups:
            held |= dict(zip(slots, ascending([cards[slot] for slot in slots]), strict=True))
            ranks = [np.minimum(held[slot] // len(SUITS), self.ranks - 1) for slot in slots]
            listed = as_number(list(_sets(self.ranks, len(slots))), self.ranks)
            hand = hand * len(listed) + np.searchsorted(listed, as_number(ranks, self.ranks))
        suits = [held[slot] % len(SUITS) * self.suits // len(SUITS) for slot in self.suited]
        found: Array = self.grid[self.rows[hand], self.columns[as_number(suits, self.suits)]]
        return found


def ascending(columns: Sequence[Array]) -> list[Array]:
    """The columns with each row sorted; for so few, far faster than NumPy's sort."""
    found = list(columns)
    for last in range(len(found), 1, -1):
        for n in range(1, last):
            found[n - 1 : n + 1] = (
                pick(*found[n - 1 : n + 1]) for pick in (np.minimum, np.maximum)
            )
    return found


def as_number(digits: Sequence[Array], base: int) -> Array:
    """Each row of these columns, read as a number whose first digit is the highest."""
    number = np.zeros((), np.int64)
    for digit in digits:
        number = number * base + digit
    return number


def _sets(ranks: int, size: int) -> Array:
    return np.array(list(combinations_with_replacement(range(ranks), size)), np.int8).T


def list_hands(ranks: int, groups: Sequence[Sequence[int]]) -> tuple[dict[int, Array], Array]:
    """Every hand's rank by slot, and the number of orders that the hand stands for."""
    columns: dict[int, Array] = {}
    orders = np.ones(1, np.int16)
    for slots in groups:
        sets = _sets(ranks, len(slots))
        copies = [(sets[: n + 1] == sets[n]).sum(axis=0) for n in range(len(slots))]
        own = (factorial(len(slots)) // np.prod(copies, axis=0)).astype(np.int16)
        columns = {slot: np.repeat(column, len(own)) for slot, column in columns.items()}
        columns |= dict(zip(slots, np.tile(sets, len(orders)), strict=True))
        orders = np.outer(orders, own).ravel()
    return columns, orders


@remembered
def payoffs(dealing: Dealing, questions: tuple[Node, ...], *, progress: Progress) -> Payoffs:
    """The answers to these questions on any round."""
    read = logic.facts_read(questions)
    parts = {name.partition(".")[2] for name in read}
    ranks = len(RANKS) if "rank" in parts else TEN + 1
    suits = len(SUITS) if "suit" in parts else 2 if "color" in parts else 1
    groups = _groups(dealing, questions)
    suited = [n for n, slot in enumerate(dealing.slots) if {f"{slot}.suit", f"{slot}.color"} & read]
    size = prod(comb(ranks + len(slots) - 1, len(slots)) for slots in groups)
    check_size(size, MAX_HANDS)
    hands = {dealing.slots[n]: column for n, column in list_hands(ranks, groups)[0].items()}
    patterns = np.indices([suits] * len(suited), np.int8).reshape(-1, suits ** len(suited))

    def of_hands(at: Array) -> dict[str, Array]:
        values = {slot: _VALUE_OF.take(column[at]) for slot, column in hands.items()}
        facts = {f"{slot}.rank": column[at] + 1 for slot, column in hands.items()}
        return {**dealing.derive(values), **facts, **{f"{n}.value": x for n, x in values.items()}}

    def of_patterns(at: Array) -> dict[str, Array]:
        held = {dealing.slots[n]: column for n, column in zip(suited, patterns[:, at], strict=True)}
        colors = {f"{slot}.color": suit // (suits // 2) for slot, suit in held.items()}
        return colors | {f"{slot}.suit": suit for slot, suit in held.items()}

    def side(fact: Node) -> str:
        return "suit" if fact.name.endswith((".suit", ".color")) else "rank"

    mixed, pieces = logic.separate(questions, side)
    rows, by_row = _classes(pieces.get("rank", {}), size, of_hands, progress)
    columns, by_column = _classes(pieces.get("suit", {}), patterns.shape[1], of_patterns, progress)
    height, width = int(rows.max()) + 1, int(columns.max()) + 1
    check_size(height * width, MAX_CELLS)

    def of_cells(at: Array) -> dict[str, Array]:
        facts = {name: results[at // width] for name, results in by_row.items()}
        return facts | {name: results[at % width] for name, results in by_column.items()}

    named = {logic.fact(str(n)): question for n, question in enumerate(mixed)}
    cells, by_result = _classes(named, height * width, of_cells, progress)
    check_variety(int(cells.max()) + 1)
    answers = zip(*(column.astype(np.int64).tolist() for column in by_result.values()), strict=True)
    grid = cells.reshape(height, width)
    return Payoffs(ranks, suits, groups, tuple(suited), rows, columns, grid, tuple(answers))


def _groups(dealing: Dealing, questions: tuple[Node, ...]) -> tuple[tuple[int, ...], ...]:
    """The slots that are read, together where swapping them leaves the questions as they are."""
    facts = {node.name: node for node in logic.walk(questions) if node.op == "fact"}
    read = {slot for name in facts for slot in dealing.needs.get(name, [name.partition(".")[0]])}

    def can_swap(first: str, second: str) -> bool:
        other = {first: second, second: first}
        swaps = {
            node: logic.fact(f"{other[slot]}.{part}", node.low, node.high)
            for name, node in facts.items()
            for slot, _, part in [name.partition(".")]
            if slot in other
        }
        is_alike = any({first, second} <= set(slots) for slots in dealing.alike)
        return is_alike and logic.substitute(questions, swaps) == questions

    groups: list[list[str]] = []
    for slot in [slot for slot in dealing.slots if slot in read] or dealing.slots[:1]:
        if own := next((slots for slots in groups if can_swap(slots[0], slot)), None):
            own.append(slot)
        else:
            groups.append([slot])
    return tuple(tuple(map(dealing.slots.index, slots)) for slots in groups)


def _classes(
    tests: dict[Node, Node],
    size: int,
    facts: Callable[[Array], dict[str, Array]],
    progress: Progress,
) -> tuple[Array, dict[str, Array]]:
    """Number the rows that pass the same tests. Also each test's result by that number."""
    evaluate, packer = Evaluator(list(tests.values())), Packer.of(list(tests.values()))
    if (work := size * (evaluate.size + 2000 * len(packer.sizes))) > MAX_WORK:
        raise LimitError(
            f"settling all {size:,} hands would take {work:.1e} steps; the limit is "
            f"{MAX_WORK:.1e}. Use fewer outcomes, or read .value for .rank."
        )
    words, step = packer.blank(size), max(1024, min(2**17, 2**24 // (evaluate.size + 1)))
    for start in range(0, size, step):
        progress("Settling hands", start, size)
        at = np.arange(start, min(size, start + step))
        results = evaluate(facts(at))
        for word, part in zip(words, packer.pack(results, len(at)), strict=True):
            word[start : start + step] = part
    classes, examples = group(words)
    found = packer.unpack([word[examples].astype(np.int64) for word in words])
    return classes.astype(np.int32), {n.name: x for n, x in zip(tests, found, strict=True)}


def check_size(cases: int, limit: int) -> None:
    """Refuse a wager that reads the cards too closely to be counted."""
    if cases > limit:
        raise LimitError(
            f"to count this wager means telling apart at least {cases:,} sets of cards, and the "
            f"limit is {limit:,}. Read fewer cards, or .value for .rank, or .color for .suit."
        )
