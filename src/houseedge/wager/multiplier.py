"""Random multipliers: some cards or numbers are struck before a round, and multiply a win.

The struck items are drawn uniformly, so it does not matter which items a hand holds. All that
matters is how many different ones it holds, and how often each. An engine is asked for just that
pattern, and the chances of the multipliers follow from it here.

Of N items, K are struck. Any h of the hand's d different items are the struck ones among them with
chance C(N - d, K - h) / C(N, K), and each of those draws its multiplier independently.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from math import comb, prod
from typing import NamedTuple

from houseedge.amounts import parse_amount, parse_whole
from houseedge.errors import InputError, LimitError, Place, quote
from houseedge.files.toml import Section
from houseedge.wager import logic
from houseedge.wager.logic import Node
from houseedge.wager.vocabulary import LIST, NUMBER, TEST, Term

MAX_AMONG = 1_000
MAX_TIMES = 1_000_000
MAX_LISTED = 12
MAX_PRODUCTS = 20_000
_IN_A_DECK = {"card": 52, "suit": 4, "color": 2}

Weights = tuple[tuple[int, Fraction], ...]  # each whole number with its chance, which is above 0
Pattern = tuple[tuple[int, ...], ...]  # for each different item, how often it is in each list


class Multiplier(NamedTuple):
    """A file's [multiplier]: how many items are struck in a round, and what each multiplies by."""

    among: int
    struck: Weights
    times: Weights


class ListedItem(NamedTuple):
    """A card or a number that multiplies a win if it was struck."""

    present: Node  # false for a card that was not drawn
    identity: tuple[Node, ...]  # a card's rank and suit, or the number


class MultipliedBy(NamedTuple):
    """An outcome's `multiplied_by`."""

    text: str
    kind: str  # of its items, such as "card"
    items: tuple[ListedItem, ...]
    place: Place


def multiplied_by(term: Term, text: str, place: Place) -> MultipliedBy:
    """The items that a compiled expression lists. One card or number is a list of one."""
    terms = term.items if term.kind == LIST else (term,)
    if not terms or any(x.kind in (LIST, TEST) or (x.fields and not x.identity) for x in terms):
        cause = 'this must list cards or numbers, like "player.cards" or "[total]".'
        raise InputError(cause, place)
    if len(terms) > MAX_LISTED:
        raise LimitError(f"this passes the limit of {MAX_LISTED} items. List fewer.", place)
    items = (
        ListedItem(
            logic.all_of(term.present, each.present),
            tuple(each.fields[name].node for name in each.identity) or (each.node,),
        )
        for each in terms
    )
    return MultipliedBy(text, terms[0].kind, tuple(items), place)


def read_multiplier(top: Section, lists: Sequence[MultipliedBy]) -> Multiplier | None:
    """The file's [multiplier], for outcomes that are multiplied by these lists."""
    table = top.section("multiplier")
    if "multiplier" not in top:
        if lists:
            fix = 'Add one, with its "among", "struck" and "times".'
            raise InputError("there is no [multiplier].", lists[0].place, fix)
        return None
    table.allow(Multiplier._fields, "[multiplier]")
    for name in (name for name in Multiplier._fields if name not in table):
        raise InputError(f'[multiplier] has no "{name}". Add it.', table.place())
    if not lists:
        fix = 'Give an outcome a line like multiplied_by = "player.cards".'
        raise InputError("this multiplies nothing.", table.place(), fix)
    for other in (each for each in lists if each.kind != lists[0].kind):
        cause = f"this lists {other.kind}s, and an earlier outcome lists {lists[0].kind}s."
        raise InputError(f"{cause} Only one kind of thing can be struck.", other.place)
    among = parse_whole(table.values["among"], table.place("among"), 1, MAX_AMONG)
    return Multiplier(
        among, _weights(table, "struck", 0, among), _weights(table, "times", 1, MAX_TIMES)
    )


def among_doubt(multiplier: Multiplier, listed: MultipliedBy) -> str:
    """A warning if `among` may not be the number of things that the list can hold."""
    first = listed.items[0].identity[0]
    if multiplier.among != (size := _IN_A_DECK.get(listed.kind, multiplier.among)):
        cause = (
            f'{quote(listed.text)} lists {listed.kind}s, of which a deck has {size}, not "among".'
        )
        fix = ' If ranks are struck, list them, as in "[c.rank for c in cards]".'
        return cause + fix if listed.kind == "card" else cause
    if listed.kind == NUMBER and first.high - first.low >= multiplier.among:
        span = f"from {first.low:,.0f} to {first.high:,.0f}"
        return f'{quote(listed.text)} may run {span}, but each is taken to be one of "among".'
    return ""


def _weights(table: Section, name: str, least: int, most: int) -> Weights:
    """A table of whole numbers with their weights. A lone number is certain."""
    typed, place = table.values[name], table.place(name)
    if isinstance(typed, list):
        raise InputError("give each number with its weight, like { 2 = 70, 3 = 30 }.", place)
    weights: dict[int, Fraction] = {}
    for key, weight in (typed if isinstance(typed, dict) else {typed: 1}).items():
        if isinstance(weight, dict):  # TOML reads 1.5 = 10 as a table inside a table
            raise InputError("these must be whole numbers, with no decimal point.", place)
        number = parse_whole(key, place, least, most)
        if number in weights:
            raise InputError(f"{number} is given twice. Give it once.", place)
        weights[number] = parse_amount(weight, place)
        if weights[number] < 0:
            raise InputError(f"the weight of {number} is below 0.", place)
    whole = sum(weights.values())
    if not whole:
        cause = "the weights are all 0." if weights else "there are no weights."
        raise InputError(f"{cause} Write them like {{ 2 = 70, 3 = 30 }}.", place)
    return tuple((number, weight / whole) for number, weight in sorted(weights.items()) if weight)


class Strikes:
    """Asks for the pattern of the items in some lists, and gives their multipliers' chances.

    Each item is coded by how often it is in each list, as the digits of one number. The questions
    are those codes from the largest down, so they do not depend on the order of the cards, and an
    engine can still count the orders together.
    """

    def __init__(self, multiplier: Multiplier, lists: Sequence[MultipliedBy]) -> None:
        self._multiplier, self._place = multiplier, lists[0].place
        self._lists = list(dict.fromkeys(each.items for each in lists))
        self._bases = [len(items) + 1 for items in self._lists]
        if prod(self._bases) > logic.MAX_VALUE:
            cause = "too many different lists can multiply one round's wins. Use fewer."
            raise LimitError(cause, self._place)
        codes = [self._code(item) for items in self._lists for item in items]
        ranks = [logic.add(*(logic.at_most(code, other) for other in codes)) for code in codes]
        self.questions = tuple(
            logic.greatest(
                *(
                    logic.choose(logic.at_most(logic.number(nth), rank), code, logic.FALSE)
                    for code, rank in zip(codes, ranks, strict=True)
                )
            )
            for nth in range(1, len(codes) + 1)
        )

    def _code(self, item: ListedItem) -> Node:
        digits = []
        for n, items in enumerate(self._lists):
            copies = (
                logic.all_of(other.present, *map(logic.equal, item.identity, other.identity))
                for other in items
            )
            digits.append(logic.multiply(logic.number(prod(self._bases[:n])), logic.add(*copies)))
        return logic.choose(item.present, logic.add(*digits), logic.FALSE)

    def chances(
        self, answers: Sequence[int], lists: Sequence[MultipliedBy]
    ) -> Mapping[tuple[int, ...], Fraction]:
        """The joint chances of these lists' multipliers, given the answers to the questions."""
        return _chances(self._multiplier, self.pattern(answers, lists), len(lists))

    def pattern(self, answers: Sequence[int], lists: Sequence[MultipliedBy]) -> Pattern:
        """The different items in these lists, given the answers to the questions."""
        wanted, pattern, n = [self._lists.index(each.items) for each in lists], [], 0
        while n < len(answers) and answers[n]:
            copies = [answers[n] // prod(self._bases[:k]) % x for k, x in enumerate(self._bases)]
            if any(own := tuple(copies[k] for k in wanted)):
                pattern.append(own)
            n += sum(copies)  # each copy of the item has the same code
        if len(pattern) > self._multiplier.among:
            cause = f"this can list {len(pattern)} different items, and only"
            raise InputError(f"{cause} {self._multiplier.among} can be struck.", lists[0].place)
        return tuple(sorted(pattern))


@lru_cache(maxsize=1024)
def _chances(
    multiplier: Multiplier, pattern: Pattern, lists: int
) -> Mapping[tuple[int, ...], Fraction]:
    """The chance of each product of multipliers, list by list, for items in this pattern.

    >>> one_of_six = Multiplier(6, struck=((1, Fraction(1)),), times=((3, Fraction(1)),))
    >>> dict(_chances(one_of_six, ((1,), (2,)), 1))  # a single die, and a pair
    {(1,): Fraction(2, 3), (3,): Fraction(1, 6), (9,): Fraction(1, 6)}
    """
    # By how many of the items so far are struck, and the products: the weight of their multipliers.
    drawn = defaultdict(Fraction, {(0, (1,) * lists): Fraction(1)})
    for copies in pattern:
        for (hits, products), weight in list(drawn.items()):
            for times, chance in multiplier.times if hits < multiplier.struck[-1][0] else ():
                grown = tuple(x * times**n for x, n in zip(products, copies, strict=True))
                drawn[hits + 1, grown] += weight * chance
            if len(drawn) > MAX_PRODUCTS:
                cause = f"the multipliers make more than the limit of {MAX_PRODUCTS:,} products."
                raise LimitError(f'{cause} Use fewer "times", or list fewer items.')
    among, others = multiplier.among, multiplier.among - len(pattern)
    just_these = [
        sum(p * comb(others, k - hits) / comb(among, k) for k, p in multiplier.struck if k >= hits)
        for hits in range(len(pattern) + 1)
    ]
    found: dict[tuple[int, ...], Fraction] = defaultdict(Fraction)
    for (hits, products), weight in drawn.items():
        found[products] += weight * just_these[hits]
    return {products: chance for products, chance in sorted(found.items()) if chance}
