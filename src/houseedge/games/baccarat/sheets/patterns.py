"""The cases of a wager that reads the ranks, suits or order of cards, and also how the hand ends.

Values alone decide who draws, and the sheet of hands has only values. Given the values of a hand,
each of its cards is a random one of its value. So some ranks and suits have the ways

    hands by value × for each card read: (such cards left) / (cards of its value left).

That share, and the event, depend on a hand through just two things. One is the results of the
wager's tests of values: the hand's code. The other is which of the cards read are tens and which
share a value: its pattern. Each has a helper column, and one SUMIFS adds up the hands that agree in
both. Those that split into the same cases are then pooled into a group.
"""

from collections.abc import Sequence
from fractions import Fraction
from itertools import product
from typing import NamedTuple

import numpy as np

from houseedge.cards.card import RANKS, TEN, VALUES, Detail
from houseedge.cards.card_names import slot_facts
from houseedge.cards.draws import Draws
from houseedge.display import formula
from houseedge.display.formula import Formula, number
from houseedge.display.sheet import Book
from houseedge.errors import shorten
from houseedge.games.baccarat.hands import DRAWS
from houseedge.games.baccarat.sheets.hand_sheet import NAME
from houseedge.games.baccarat.sheets.hand_table import HandColumn
from houseedge.games.baccarat.sheets.row_formula import row_formula
from houseedge.games.baccarat.sheets.sumifs import Test
from houseedge.games.baccarat.sheets.ways import (
    CELLS,
    HandColumns,
    helper_note,
    in_each_order,
    packed,
)
from houseedge.games.baccarat.vocabulary import (
    BANKER_DREW,
    PLAYER_DREW,
    SLOTS,
    detail_read,
    given_draws,
)
from houseedge.games.sheets import NoProofError, deals
from houseedge.games.sheets.cases import Case, Cases, Numbering, check_cases
from houseedge.games.sheets.deals import Like
from houseedge.games.sheets.game_sheets import Sought
from houseedge.games.sheets.shoe import ShoeSheet
from houseedge.wager import logic
from houseedge.wager.arrays import Array, Evaluator, group
from houseedge.wager.logic import Node

MAX_SUMS = 2_000  # a spreadsheet reads all the hands for each

_TOO_MANY = f"the wager tells apart over {MAX_SUMS:,} kinds of hand by value"
_VALUE = "value"

_Split = list[Case]  # the shares into which some hands split, without the hands' own ways


class _Tests:
    """The questions about a hand whose draws are known, with their tests of values cut out."""

    def __init__(self, questions: Sequence[Node], draws: tuple[bool, bool]) -> None:
        self._mixed, pieces = logic.separate(given_draws(questions, draws), _side)
        self._of_values = pieces.pop(_VALUE, {})
        self._of_ranks = {fact: piece for each in pieces.values() for fact, piece in each.items()}
        # A rank below ten is its value. Where two ranks are only matched, the pattern tells that.
        used = {*self._mixed}
        for node in logic.walk(self._mixed):
            args = [self._of_ranks.get(arg, node) for arg in node.args]
            if node.op != "eq" or any(arg.op != "fact" for arg in args):
                used.update(node.args)
        as_values = {slot_facts(slot)["rank"]: slot_facts(slot)["value"] for slot in SLOTS}
        of_ranks = [piece for fact, piece in self._of_ranks.items() if fact in used]
        self.code = packed([*self._of_values.values(), *logic.substitute(of_ranks, as_values)])
        self._evaluator = Evaluator(list(self._of_values.values()))

    def left_to_ask(self, hands: HandColumns, row: int) -> tuple[Node, ...]:
        """The questions that remain about the ranks and suits of this hand."""
        facts = {f.name: hands.facts[f.name].values[row : row + 1] for f in self._evaluator.facts}
        results = (logic.number(int(result[0])) for result in self._evaluator(facts))
        known = dict(zip(self._of_values, results, strict=True))
        return logic.substitute(self._mixed, known | self._of_ranks)


def _side(fact: Node) -> str | None:
    slot, _, part = fact.name.partition(".")
    return {"rank": slot, "suit": None, "color": None}.get(part, _VALUE)


class _Kind(NamedTuple):
    """The hands with one code and one pattern."""

    tests: list[tuple[HandColumn, int]]
    example: int  # a row of the hands
    ways: int
    group: int


def pattern_cases(book: Book, hands: HandColumns, sought: Sought, numbering: Numbering) -> Cases:
    """Write the sheet of patterns, and return the cases that rest on it."""
    orders, title = in_each_order(numbering.questions), shorten(sought.wager.name, 30)
    code, asked = _codes(hands, [question for each in orders for question in each], title)
    slots = {each: deals.slots_read(questions, SLOTS) for each, questions in asked.items()}
    pattern = _patterns(hands, code, slots, title)
    kind_of, examples = group([code.values, pattern.values])
    if len(examples) > MAX_SUMS:
        raise NoProofError(_TOO_MANY)
    # The first hand of each kind is its example: it has the lowest cards, and reads best.
    examples[kind_of[::-1]] = np.arange(len(kind_of))[::-1]
    ways = np.zeros(len(examples), hands.ways.dtype)
    np.add.at(ways, kind_of, hands.ways)

    groups: dict[object, tuple[int, _Split]] = {}
    kinds = []
    for each, questions in asked.items():
        places = np.flatnonzero(code.values[examples] == each)
        splits = _splits(hands, numbering, questions, list(orders.values()), examples[places])
        for place, split in zip(places.tolist(), splits, strict=True):
            row = int(examples[place])
            tests = [(code, each), (pattern, int(pattern.values[row]))]
            pooled, _ = groups.setdefault(_key(split), (len(groups) + 1, split))
            kinds.append(_Kind(tests[: 2 if slots[each] else 1], row, int(ways[place]), pooled))
    check_cases(sum(len(split) for _, split in groups.values()))

    sheet, sums = _write_kinds(book, hands, sought, kinds)
    rows = [
        Case([f"Group {n}", *case.words], [sums[n], *case.factors], case.event)
        for n, split in groups.values()
        for case in split
    ]
    method = (
        f"A row is a share of a group of hands, which the sheet “{sheet}” adds up by value. It is "
        "the share that has ranks and suits like the example's: the number of such choices times, "
        "for each card in turn, its chance among the cards of its value that are left. A row with "
        "no example is the whole group."
    )
    factors = ["Hands by value", "Share in this order", "Choices of ranks", "Choices of suits"]
    factors += [f"Chance of {slot}" for slot in SLOTS]
    words = ["Hands", "Order", "Example", "Ranks", "Suits"]
    return Cases(method, words, factors, rows, hands.shoe.deals(6), hands.shoe.title)


def _codes(
    hands: HandColumns, questions: Sequence[Node], title: str
) -> tuple[HandColumn, dict[int, tuple[Node, ...]]]:
    """The column of codes, and for each code the questions that it leaves open."""
    try:
        by_draws = {draws: _Tests(questions, draws) for draws in DRAWS}
        neither, banker, player, both = (tests.code for tests in by_draws.values())
        node = logic.choose(
            PLAYER_DREW,
            logic.choose(BANKER_DREW, both, player),
            logic.choose(BANKER_DREW, banker, neither),
        )
        draws = [each for each in (BANKER_DREW, PLAYER_DREW) if each in logic.walk(questions)]
        node = packed([*draws, node])
    except OverflowError:
        raise NoProofError(_TOO_MANY) from None
    (values,), text = hands.evaluate([node]), row_formula(node, CELLS)
    codes, examples, places = np.unique(values, return_index=True, return_inverse=True)
    if len(codes) > MAX_SUMS:
        raise NoProofError(_TOO_MANY)
    column = HandColumn(
        f"{title} code", (values if text else places).astype(np.int32), "", text or ""
    )
    asked = {}
    for row in examples.tolist():
        drew = (hands.facts[each.name].values[row] for each in (PLAYER_DREW, BANKER_DREW))
        tests = by_draws[bool(next(drew)), bool(next(drew))]
        asked[int(column.values[row])] = tests.left_to_ask(hands, row)
    return column, asked


def _patterns(
    hands: HandColumns, code: HandColumn, slots: dict[int, list[str]], title: str
) -> HandColumn:
    """The column of patterns, of just the cards that a hand's code leaves to be read."""
    codes: dict[tuple[str, ...], list[Node]] = {}
    for each, read in slots.items():
        is_it = logic.equal(logic.fact("code", 0, max(slots)), logic.number(each))
        codes.setdefault(tuple(read), []).append(is_it)
    commonest, *others = sorted(codes, key=lambda read: -len(codes[read]))
    node = _pattern(commonest)
    for other in others:
        node = logic.choose(logic.any_of(*codes[other]), _pattern(other), node)
    # The codes will take the next free column.
    text = row_formula(node, CELLS | {"code": f"{hands.next_letter}2"})
    (values,) = hands.evaluate([node], code=code.values)
    return HandColumn(f"{title} pattern", values.astype(np.int32), formula=text or "")


def _pattern(slots: Sequence[str]) -> Node:
    """A digit for each card: 0 for a ten, and else the place of the first card of its value."""
    values, terms = [slot_facts(slot)["value"] for slot in slots], []
    for n, value in enumerate(values):
        digit = logic.number(n + 1)
        for earlier in reversed(range(n)):
            digit = logic.choose(
                logic.equal(value, values[earlier]), logic.number(earlier + 1), digit
            )
        digit = logic.choose(logic.equal(value, logic.FALSE), logic.FALSE, digit)
        terms.append(logic.multiply(logic.number(10 ** (len(values) - 1 - n)), digit))
    return logic.add(*terms)


def _splits(
    hands: HandColumns,
    numbering: Numbering,
    questions: Sequence[Node],
    orders: Sequence[str],
    rows: Array,
) -> list[_Split]:
    """How each of these hands splits by rank and suit. `questions` has those of each order."""
    slots, by_suit = deals.slots_read(questions, SLOTS), detail_read(questions) == Detail.SUIT
    by_rank = any(name.endswith(".rank") for name in logic.facts_read(questions))
    tens = range(TEN, len(RANKS) if by_rank else TEN + 1)
    choices = [
        list(product(*(tens if kind == TEN else [kind] for kind in kinds)))
        for kinds in ([int(hands.table.hands.kinds[slot][row]) for slot in slots] for row in rows)
    ]
    flat = [each for own in choices for each in own]
    ranks = np.array(flat, np.int8).reshape(len(flat), len(slots)).T
    suits, size = deals.suit_choices(len(slots), by_suit), len(numbering.questions)
    deals.check_deals(len(flat) * suits.shape[1])
    by_order = [
        deals.settle(numbering, questions[n : n + size], slots, ranks, suits, hands.progress)
        for n in range(0, len(questions), size)
    ]
    if all((events == by_order[0]).all() for events in by_order):
        by_order, orders = by_order[:1], [""]
    stock_of, splits, start = [int(rank >= TEN) for rank in range(len(RANKS))], [], 0
    for own in choices:
        part, start = slice(start, start + len(own)), start + len(own)
        split, share = [], number(Fraction(1, len(by_order)))
        for order, events in zip(orders, by_order, strict=True):
            order = order or ("As listed" if len(orders) > 1 else "")
            if events[part].min() == events[part].max():
                whole = [share, *[None] * (2 + len(SLOTS))]
                split.append(Case([order, "", "", ""], whole, int(events[start - 1, 0])))
                continue
            these = Draws(ranks[:, part], np.ones(len(own), np.int64))
            for like in deals.merge(these, suits, events[part], stock_of):
                example, *words = deals.describe(like, RANKS, by_suit)
                chances = _chances(like, slots, hands.shoe, by_rank, by_suit)
                factors = [share, number(len(like.ranks)), number(len(like.suits)), *chances]
                split.append(
                    Case([order, f"{' '.join(slots)}: {example}", *words], factors, like.event)
                )
        splits.append(split)
    return splits


def _chances(
    like: Like, slots: Sequence[str], shoe: ShoeSheet, by_rank: bool, by_suit: bool
) -> list[Formula | None]:
    """For each of the six cards that is read, its chance among those of its value that are left."""
    values, chances = [VALUES[rank] for rank in like.ranks[0]], {}
    for n, (slot, value, out) in enumerate(zip(slots, values, like.copies_out, strict=True)):
        if by_suit:
            # An example stands for other values too, so this needs a shoe with as many of each.
            of_value = shoe.copies(Detail.RANK) * number(1 if value else 4)
            copies = shoe.copies(Detail.SUIT) * number(1 if value or by_rank else 4)
        elif not value:
            of_value, copies = shoe.copies(Detail.VALUE, 0), shoe.copies(Detail.RANK, 0)
        else:
            continue
        chances[slot] = formula.share(
            shoe.left(copies, out), shoe.left(of_value, values[:n].count(value))
        )
    return [chances.get(slot) for slot in SLOTS]


def _key(split: _Split) -> object:
    """Equal for splits that have the same shares in any shoe."""
    return tuple(
        sorted(
            (case.event, *sorted(factor.text for factor in case.factors if factor))
            for case in split
        )
    )


def _write_kinds(
    book: Book, hands: HandColumns, sought: Sought, kinds: Sequence[_Kind]
) -> tuple[str, dict[int, Formula]]:
    """Write the sheet of patterns. Returns its name, and the ways of each group."""
    columns = dict.fromkeys(column for kind in kinds for column, _ in kind.tests)
    purposes = (
        "has a code for the results of the wager's tests of values",
        "has the pattern of the cards whose ranks or suits then matter, with a digit for each: 0 "
        "for a ten, and otherwise the place of the first of them that has its value",
    )
    notes = [helper_note(hands, *each) for each in zip(columns, purposes, strict=False)]
    sheet = sought.add_sheet(book, "patterns", [10, 14, 14, 12, 10, 10, 10, 24])
    sheet.note(
        f"Each row adds up some of the sheet “{NAME}”. {' '.join(notes)} Rows whose ranks and "
        "suits split in the same way are in one group."
    )
    sheet.down()
    sheet.repeat_row()
    titles = ["Group", "Example: Player", "Example: Banker", "Next cards", "Totals"]
    sheet.header([*titles, "Code", "Pattern", hands.shoe.title], words=range(5))
    numbers, cells = [], []
    for kind in sorted(kinds, key=lambda kind: (kind.group, kind.example)):
        numbers.append(sheet.put(0, number(kind.group), "indent"))
        for column, words in enumerate(_example(hands, kind.example), 1):
            sheet.text(column, words, "indent")
        tests: list[Test] = [
            (column, sheet.put(n, number(value))) for n, (column, value) in enumerate(kind.tests, 5)
        ]
        cells.append(sheet.put(7, hands.sum_of(tests, kind.ways), "count"))
        sheet.down()
    sheet.total_row({7: formula.total(cells)}, "count", 8)
    sheet.fit_to_page()
    ranges = ",".join(f"'{sheet.name}'!{formula.span(each)}" for each in (cells, numbers))
    sums = dict.fromkeys((kind.group for kind in kinds), 0)
    for kind in kinds:
        sums[kind.group] += kind.ways
    return sheet.name, {n: Formula(f"SUMIFS({ranges},{n})", Fraction(sums[n])) for n in sums}


def _example(hands: HandColumns, row: int) -> list[str]:
    """A hand's cards for Player and for Banker, those left unused, and its totals."""
    p1, p2, b1, b2, *rest, player, banker, player_drew, banker_drew = (
        int(column.values[row]) for column in hands.table.facts.values()
    )
    sides = [[p1, p2], [b1, b2]]
    for side, drew in zip(sides, (player_drew, banker_drew), strict=True):
        side += [rest.pop(0)] if drew else []
    return [*(" ".join(map(str, cards)) for cards in (*sides, rest)), f"{player} to {banker}"]
