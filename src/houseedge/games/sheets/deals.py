"""The cases of some cards dealt from a shoe, with like deals merged.

Every choice of ranks is tried with every choice of suits, and settled. Two deals are alike if they
fall under one event and their ways are the same product of the cards left. So a case has

    ways = choices of ranks × choices of suits × orders × the cards left for each card in turn.

Cards that the conditions treat alike are listed in one order, and `orders` counts the others.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import product
from math import prod
from typing import NamedTuple

import numpy as np

from houseedge.cards import draws
from houseedge.cards.card import RANKS, TEN, VALUES, Detail
from houseedge.cards.card_names import detail_read, slot_facts
from houseedge.cards.draws import CHUNK, Draws
from houseedge.cards.symmetry import can_swap, classes
from houseedge.display.formula import Formula, number
from houseedge.figures import series
from houseedge.games.sheets import NoProofError
from houseedge.games.sheets.cases import Case, Cases, Numbering, check_cases
from houseedge.games.sheets.shoe import ShoeSheet
from houseedge.progress import Progress
from houseedge.wager import logic
from houseedge.wager.arrays import Array, Evaluator
from houseedge.wager.logic import Node

MAX_DEALS = 30_000_000  # choices of ranks times choices of suits

_SUITS = "♥♦♣♠"
_VALUES = np.array(VALUES, np.int8)
_LISTED = 13  # choices that are named in full

Choice = tuple[int, ...]  # for each card, its place in RANKS or among the suits


class BySuits(NamedTuple):
    """Some choices of suits that are alike, for given ranks."""

    event: int
    suits: tuple[Choice, ...]
    factors: tuple[tuple[int, int], ...]  # of each card, sorted: its stock, and its copies out


class Like(NamedTuple):
    """Deals that are alike. The first choices make the example."""

    event: int
    ranks: Sequence[Choice]
    suits: Sequence[Choice]  # all 0 if suits are not read
    orders: int

    @property
    def copies_out(self) -> list[int]:
        """For each card of the example, how many earlier ones are the same card."""
        cards = list(zip(self.ranks[0], self.suits[0], strict=True))
        return [cards[:n].count(card) for n, card in enumerate(cards)]


def check_deals(count: int) -> None:
    """Give up on a proof that would take too long to sort."""
    if count > MAX_DEALS:
        raise NoProofError(f"the wager tells apart over {MAX_DEALS:,} deals")


@lru_cache(maxsize=16)
def suit_choices(cards: int, by_suit: bool) -> Array:
    """A row for each card, and a column for each way to give the cards suits."""
    choices = list(product(range(4 if by_suit else 1), repeat=cards))
    return np.array(choices, np.int8).reshape(len(choices), cards).T


def settle(
    numbering: Numbering,
    questions: Sequence[Node],
    slots: Sequence[str],
    ranks: Array,
    suits: Array,
    progress: Progress,
) -> Array:
    """The event of each choice of ranks (down) with each choice of suits (across)."""
    evaluator, size, width = Evaluator(questions), ranks.shape[1], suits.shape[1]
    events, step = np.empty((size, width), np.int16), max(1, CHUNK // width)
    for start in range(0, size, step):
        progress("Sorting deals into cases", start, size)
        block, facts = events[start : start + step], {}
        for slot, rank, suit in zip(slots, ranks[:, start : start + step], suits, strict=True):
            facts[f"{slot}.rank"], facts[f"{slot}.value"] = rank[:, None] + 1, _VALUES[rank, None]
            facts[f"{slot}.suit"], facts[f"{slot}.color"] = suit[None], suit[None] // 2
        block[:] = numbering.of_each(evaluator(facts), block.shape)
    return events


def merge(ranks: Draws, suits: Array, events: Array, stock_of: Sequence[int]) -> list[Like]:
    """The like deals among these. Ranks with the same `stock_of` have the same count of cards."""
    # Many choices of ranks split their suits in just the same way, which is worked out once.
    known: dict[object, list[BySuits]] = {}
    found: dict[object, tuple[int, list[BySuits], list[Choice]]] = {}
    for choice, orders, by_suits in zip(
        map(tuple, ranks.kinds.T.tolist()), ranks.ways.tolist(), events, strict=True
    ):
        stocks = tuple(stock_of[rank] for rank in choice)
        key = tuple(map(choice.index, choice)), stocks, by_suits.tobytes()
        if key not in known:
            check_cases(len(found))
            known[key] = _by_suits(choice, stocks, suits, by_suits)
        shape = tuple((each.event, len(each.suits), each.factors) for each in known[key])
        repeats = tuple(sorted(Counter(choice).values()))
        found.setdefault((orders, repeats, shape), (orders, known[key], []))[2].append(choice)
    return [
        Like(each.event, choices, each.suits, orders)
        for orders, split, choices in found.values()
        for each in split
    ]


def _by_suits(ranks: Choice, stocks: Choice, suits: Array, events: Array) -> list[BySuits]:
    out = np.zeros(suits.shape, np.int8)
    for n, rank in enumerate(ranks):
        for earlier in range(n):
            if ranks[earlier] == rank:
                out[n] += suits[earlier] == suits[n]
    factors = np.sort(8 * np.array(stocks, np.int8)[:, None] + out, axis=0)
    keys = events.astype(np.int64)
    for row in factors:
        keys = 128 * keys + row
    split = []
    for key in np.unique(keys):
        places = np.flatnonzero(keys == key)
        product = tuple(divmod(factor, 8) for factor in factors[:, places[0]].tolist())
        choices = tuple(map(tuple, suits[:, places].T.tolist()))
        split.append(BySuits(int(events[places[0]]), choices, product))
    return split


def describe(like: Like, names: Sequence[str], by_suit: bool) -> list[str]:
    """An example, then the choices of ranks and of suits in words. `names` are the ranks'."""
    cards = zip(like.ranks[0], like.suits[0], strict=True)
    example = " ".join(names[rank] + (_SUITS[suit] if by_suit else "") for rank, suit in cards)
    ranks = suits = ""
    if len(like.ranks) > 1:
        ranks = in_brief(["".join(names[rank] for rank in each) for each in like.ranks], _LISTED)
        repeats = sorted((n for n in Counter(like.ranks[0]).values() if n > 1), reverse=True)
        if len(like.ranks[0]) > 1:
            ranks = f"{series(repeats) + ' alike' if repeats else 'All different'}: {ranks}"
    if len(like.suits) > 1:
        used = sorted({len(set(each)) for each in like.suits})
        suits = in_brief(["".join(_SUITS[suit] for suit in each) for each in like.suits], 4)
        if len(like.ranks[0]) > 1:
            suits = f"{series(used, 'or')} suit{'' if used == [1] else 's'}: {suits}"
    return [example, ranks, suits]


def in_brief(choices: Sequence[str], most: int) -> str:
    """The choices in full or, if they are more than `most`, the first few and the last."""
    return ", ".join(choices if len(choices) <= most else [*choices[:3], "…", choices[-1]])


def slots_read(questions: Iterable[Node], slots: Iterable[str]) -> list[str]:
    """The cards that these questions read anything of."""
    read = {name.partition(".")[0] for name in logic.facts_read(questions)}
    return [slot for slot in slots if slot in read]


def dealt_cases(
    numbering: Numbering,
    questions: tuple[Node, ...],
    slots: Sequence[str],
    shoe: ShoeSheet,
    progress: Progress,
) -> Cases:
    """The cases of cards dealt to these slots. The questions read nothing but those cards."""
    alike = classes(
        slots_read(questions, slots) or slots[:1],
        lambda a, b: can_swap(questions, slot_facts(a).values(), slot_facts(b).values()),
    )
    read, detail = [slot for each in alike for slot in each], detail_read(questions)
    by_suit, stocks = detail == Detail.SUIT, _stocks(questions, len(read), shoe)
    names = RANKS if len(stocks) == len(RANKS) else "A234567890" if len(stocks) > 1 else [""]
    suits = suit_choices(len(read), by_suit)
    # A choice of ranks costs about as much to sort as 100 choices of suits.
    choices = prod(draws.multisets(len(stocks), len(each)) for each in alike)
    check_deals(choices * max(100, suits.shape[1]))
    one = Draws(np.arange(len(stocks), dtype=np.int8)[None], np.ones(len(stocks), np.int64))
    ranks = draws.together([draws.unordered(one, len(each)) for each in alike])
    events = settle(numbering, questions, read, ranks.kinds, suits, progress)
    others = shoe.deals(len(slots) - len(read), dealt=len(read))
    rows = []
    for like in merge(ranks, suits, events, [stocks.index(stock) for stock in stocks]):
        cards = zip(like.ranks[0], like.copies_out, strict=True)
        left = [shoe.left(stocks[rank], out) for rank, out in cards]
        counts = map(number, (len(like.ranks), len(like.suits), like.orders))
        words = describe(like, names, by_suit)
        rows.append(Case(words, [*counts, *left, others], like.event))
    check_cases(len(rows))
    method = (
        "A row stands for all the deals like its example: those with the same outcome and the same "
        "cards left at each step. Its ways are the product of its numbers: how many such deals "
        "there are, and then, for each card of the example in turn, the cards like it that are "
        f"left in the shoe. Those come from the sheet “{shoe.name}”."
    )
    factors = ["Choices of ranks", "Choices of suits", "Orders"]
    factors += [*(f"Cards left for {slot}" for slot in read), "Any cards for the rest"]
    words = [f"Example: {' '.join(read)}", "Ranks", "Suits"]
    return Cases(method, words, factors, rows, shoe.deals(len(slots)), shoe.title)


def _stocks(questions: Sequence[Node], cards: int, shoe: ShoeSheet) -> list[Formula]:
    """The copies of each kind of card, in the order of RANKS, and in one suit if suits are read."""
    detail, read = detail_read(questions), logic.facts_read(questions)
    if detail == Detail.VALUE:
        return [shoe.copies(detail, value) for value in VALUES[: TEN + 1]]
    # Ranks with counts of their own make many more cases. For two cards they are still few.
    if not shoe.is_full or (shoe.by_value and detail == Detail.RANK and cards <= 2):
        return [shoe.copies(detail, value) for value in VALUES]
    if any(name.endswith((".rank", ".value")) for name in read):
        return [shoe.copies(detail)] * len(RANKS)
    return [number(len(RANKS)) * shoe.copies(detail)]
