"""The exact ways of each answer to some questions about a hand.

Values alone decide who draws, so each hand by value splits into hands by rank, and each of those
into patterns of suits, with none lost or met twice. A card is split only if a question reads that
much of it: otherwise its pieces would all give one answer, and their ways add up to its own.

For each of the four ways the draws can go, the questions are cut into tests of rank and tests of
suit, and the answers depend on the cards through those tests alone. A hand with a pattern has the
hand's ways times the pattern's ways in the hand's case (see `ways`). So hands that pass the same
rank tests merge, as do patterns that pass the same suit tests. Only the grid of merged hands by
merged patterns is evaluated in full.

Two common cases take less. Questions about the first four cards alone need no draw to be played.
Questions about the totals alone share one list of hands, in which equal totals are already merged.
"""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from houseedge.cards.card import Detail
from houseedge.cards.draws import CHUNK, add_ways
from houseedge.cards.draws import MAX_WORK as MAX_WORK
from houseedge.cards.shoe import Shoe
from houseedge.cards.symmetry import told_apart
from houseedge.errors import LimitError
from houseedge.games.baccarat.hands import DRAWS, PARTS, Hands, deal
from houseedge.games.baccarat.rules import DrawingRules
from houseedge.games.baccarat.vocabulary import SLOTS, detail_read, given_draws, unordered_sides
from houseedge.games.baccarat.ways import Suits, hand_ways, integer_type
from houseedge.memory import remembered
from houseedge.progress import Progress, silent
from houseedge.wager import logic
from houseedge.wager.arrays import Array, Evaluator, Packer, distinct, group
from houseedge.wager.logic import Node
from houseedge.wager.settlement import Answers

_STAGE = "Counting hands"
_SUITS = {part: PARTS[part][::13] for part in ("suit", "color")}
_PRODUCTS = 2**20  # at a time

_Kinds = tuple[tuple[str, tuple[int, ...]], ...]  # of card, in each slot
_Sides = tuple[bool, bool]  # Player's and Banker's


def tally(
    questions: Sequence[Node], shoe: Shoe, rules: DrawingRules, progress: Progress = silent
) -> dict[Answers, int]:
    """The answers that can occur. Their ways add up to `shoe.total_ways`."""
    shoe.require(detail_read(questions))
    grids, read = [], logic.facts_read(questions)
    is_opening = all(name.partition(".")[0] in SLOTS[:4] or "initial" in name for name in read)
    for draws in [None] if is_opening else DRAWS:
        progress(_STAGE, 0, None)
        grids.append(_Grid(questions, shoe, rules, draws))
    work, done = sum(grid.work for grid in grids), 0
    _check_work(work, sum(grid.cells for grid in grids))
    ways: Counter[Answers] = Counter()
    for grid in grids:
        for share in grid.count(ways):
            progress(_STAGE, done + int(share * grid.work), work)
        done += grid.work
    return dict(ways)


def _check_work(work: int, cells: int) -> None:
    if work > MAX_WORK:
        raise LimitError(
            f"the conditions tell apart about {cells:,} kinds of hand, which would take "
            f"{work:.1e} steps; the limit is {MAX_WORK:.1e}. Read fewer cards, read .value for "
            ".rank or .color for .suit, or use a shoe of at most 27 decks with fewer cards removed."
        )


def _side(fact: Node) -> str:
    return "suit" if fact.name.endswith((".suit", ".color")) else "rank"


def _ranked(numbers: Array) -> tuple[Array, Array]:
    """Each number's place among the distinct ones, and those in order."""
    places, examples = group([numbers])
    return places, numbers[examples]


def _deal(rules: DrawingRules, kinds: _Kinds, unordered: _Sides, draws: _Sides | None) -> Hands:
    return deal(rules, dict(kinds), unordered, draws)


_remembered_deal = remembered(_deal)  # hands by value are few, and serve the next condition too


@remembered
def _by_totals(
    rules: DrawingRules, kinds: _Kinds, draws: _Sides | None, shoe: Shoe
) -> tuple[Hands, Array]:
    """One hand for each set of totals, with the ways of all the hands that have them."""
    hands = deal(rules, dict(kinds), (True, True), draws)
    totals, ways = [*hands.results.values()], hand_ways(hands, shoe)
    alike, examples = group(Packer([(0, 9)] * len(totals)).pack(totals, len(hands)))
    merged = np.zeros(len(examples), ways.dtype)
    np.add.at(merged, alike, ways)
    return Hands({}, hands.facts(hands.results, examples), hands.orders[examples]), merged


class _Grid:
    """The hands with one pattern of draws: merged hands by merged patterns of suits.

    With no `draws`, a hand is its first four cards, and any two may follow them.
    """

    def __init__(
        self, questions: Sequence[Node], shoe: Shoe, rules: DrawingRules, draws: _Sides | None
    ) -> None:
        questions = given_draws(questions, draws) if draws else tuple(questions)
        read = logic.facts_read(questions)
        suited = [slot for slot in SLOTS if {f"{slot}.suit", f"{slot}.color"} & read]
        ranked = [slot for slot in SLOTS if f"{slot}.rank" in read]
        if ranked:
            ranked += suited  # they are dealt first, so later cards depend on their ranks
        slots_read = {name.partition(".")[0] for name in read} & {*SLOTS}
        kinds = {
            slot: tuple(np.flatnonzero(shoe.by_kind(Detail(slot in ranked))).tolist())
            for n, slot in enumerate(SLOTS)
            if n < 4 + sum(draws or ()) or slot in slots_read
        }
        if slots_read:
            dealer = _deal if ranked else _remembered_deal
            self._hands = dealer(rules, tuple(kinds.items()), unordered_sides(questions), draws)
            ways = hand_ways(self._hands, shoe, ranked, suited)
        else:
            self._hands, ways = _by_totals(rules, tuple(kinds.items()), draws, shoe)
        by_suit = {f"{slot}.{part}": _SUITS[part] for slot in SLOTS for part in _SUITS}
        stand_ins = told_apart(questions, by_suit) if suited else np.zeros(4, np.intp)
        self._suits = Suits(shoe, suited, bool(ranked), stand_ins)

        mixed, pieces = logic.separate(questions, _side)
        self._answers, self._packer = Evaluator(mixed), Packer.of(mixed)
        self._rank_names = [fact.name for fact in pieces.get("rank", {})]
        self._rank_tests = Evaluator(list(pieces.get("rank", {}).values()))
        self._merge_patterns(pieces.get("suit", {}))
        self._merge_hands(ways)

        self.cells = len(self._rows) * len(self._pattern_starts)
        per_count = 50 if integer_type(shoe) is np.int64 else 600
        self.work = (
            self.cells * (self._answers.size + 2 * per_count)
            + int(self._products.sum()) * per_count // 2
        )

    def _merge_patterns(self, tests: dict[Node, Node]) -> None:
        results = Evaluator(list(tests.values()))(self._suits.facts())
        groups, examples = group(Packer.of(list(tests)).pack(results, self._suits.patterns))
        self._pattern_order = np.argsort(groups, kind="stable")
        self._pattern_starts = np.searchsorted(groups[self._pattern_order], range(len(examples)))
        self._suit_facts = {
            fact.name: result[None, examples] for fact, result in zip(tests, results, strict=True)
        }

    def _rank_results(self, rows: Array) -> list[Array]:
        return self._rank_tests(self._hands.facts([f.name for f in self._rank_tests.facts], rows))

    def _merge_hands(self, ways: Array) -> None:
        """Keep one hand of each kind, in order of the sum that gives its patterns' ways."""
        size, packer = len(self._hands), Packer.of(self._rank_tests.roots)
        # Merging is itself work, and is done before the whole can be estimated.
        _check_work(size * (self._rank_tests.size + 2000 * len(packer.sizes)) * 10, size)
        alike, examples = group(self._hands.packed(self._rank_tests, packer))
        firsts = alike.astype(np.int64, copy=False) * self._suits.cases
        places, keys = _ranked(firsts + self._suits.case(self._hands))
        merged = np.zeros(len(keys), ways.dtype)
        np.add.at(merged, places, ways)
        keys, merged = keys[merged != 0], merged[merged != 0]
        alike, cases = np.divmod(keys, self._suits.cases)

        # Either sum the cases of each kind of hand, or find each case once for all that have it.
        case_of, cases = _ranked(cases)
        each_case = np.arange(len(cases), dtype=np.int64) * self._suits.cases + cases
        by_kind, by_case = self._suits.products(keys), self._suits.products(each_case)
        ones = np.ones_like(merged)
        if by_kind.sum() <= by_case.sum():
            self._keys, self._key_ways, self._products = keys, merged, by_kind
            self._sum_of = distinct(alike)
            self._rows, self._ways = examples[self._sum_of], ones[: len(self._sum_of)]
        else:
            self._keys, self._key_ways, self._products = each_case, ones[: len(cases)], by_case
            order = np.argsort(case_of, kind="stable")
            self._sum_of = case_of[order]
            self._rows, self._ways = examples[alike[order]], merged[order]

    def count(self, ways: Counter[Answers]) -> Iterator[float]:
        """Add to `ways`, yielding the share done. A long sum is taken in parts."""
        step = max(1, min(CHUNK, 2**27 // self._answers.size) // len(self._pattern_starts))
        firsts = np.flatnonzero(np.diff(self._products.cumsum() // _PRODUCTS, prepend=-1))
        for part in map(slice, firsts, [*firsts[1:], len(self._keys)]):
            sums = distinct(self._keys[part] // self._suits.cases)
            by_pattern = self._suits.ways(self._keys[part], self._key_ways[part])
            in_order = by_pattern.take(self._pattern_order, axis=1)
            suit_ways = np.add.reduceat(in_order, self._pattern_starts, axis=1)
            first, end = np.searchsorted(self._sum_of, [sums[0], sums[-1] + 1])
            for start in range(first, end, step):
                rows = slice(start, min(end, start + step))
                cell_ways = suit_ways[np.searchsorted(sums, self._sum_of[rows])]
                self._add(self._rows[rows], cell_ways * self._ways[rows, None], ways)
                yield rows.stop / len(self._rows)

    def _add(self, rows: Array, cell_ways: Array, ways: Counter[Answers]) -> None:
        results = zip(self._rank_names, self._rank_results(rows), strict=True)
        facts = {name: result[:, None] for name, result in results} | self._suit_facts
        add_ways(ways, self._packer, self._answers(facts), cell_ways)
