"""A hand in the condition language, as nodes over facts that never change once a step is over.

A hand is a row of pieces. A `Slot` is one card, which is there if its step ran. A `Run` is all the
cards that one loop gave the hand. A run's facts are its length, the cards at some positions, and
folds: the sum or the largest of some value over its cards. So a loop need remember no more than
the conditions read.

In a list, one item stands for all the cards of a run, and its presence is a marker. The function
that takes the list finds the marker, and folds the item over the run.

A fact's name starts with its step's position and its hand, as in "2 dealer at0.rank".
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial
from itertools import count
from typing import NamedTuple

from houseedge.cards import poker
from houseedge.cards.card import RANKS, SUITS, VALUES, Card, parse_cards
from houseedge.cards.card_names import card_name, slot_facts
from houseedge.cards.symmetry import ORDER_FREE
from houseedge.errors import InputError, LimitError
from houseedge.wager import lists, logic
from houseedge.wager.logic import FALSE, TRUE, Node, fact, number
from houseedge.wager.vocabulary import LIST, NUMBER, TEST, TEXT, Function, Gloss, Term

MAX_RUN = 500  # cards in one loop
MAX_POSITION = 60
MARKER = ".present"
DECK = len(RANKS) * len(SUITS)

Parts = Mapping[str, Node]  # a card's value, rank, suit and color, and "card", which is all of them

_tags = count()
_ACE_IS_14 = {"A": 'in ".high" an ace is 14, and A is 1. Write 14, or compare ".rank" with A.'}

_NO_POKER_HAND = dict.fromkeys(
    ["A", "J", "Q", "K", *map(str, range(1, 15))],
    "a .poker is a whole hand, not a rank. Compare it with one, like poker('Q') for queen high.",
)


def card_facts(owner: str) -> dict[str, Node]:
    """The facts of one card. The fact "card" is its number, which is what the bettor is shown."""
    return {**slot_facts(owner), "card": fact(f"{owner}.card", 0, DECK - 1)}


def parts_of(card: int) -> dict[str, int]:
    """The parts of a card, where the cards of a deck are numbered by rank and then by suit."""
    rank, suit = divmod(card, len(SUITS))
    return {"value": VALUES[rank], "rank": rank + 1, "suit": suit, "color": suit // 2, "card": card}


def number_of(card: Card) -> int:
    """A card's number. With no suit it is taken for a heart, and with no rank for a ten."""
    return (RANKS.index("T") if card.rank is None else card.rank) * len(SUITS) + (card.suit or 0)


def step_of(name: str) -> int:
    """The position of the step that gives the fact of this name."""
    return int(name.partition(" ")[0])


class Slot(NamedTuple):
    """One card of a hand."""

    parts: Parts
    present: Node

    @property
    def length(self) -> Node:
        return self.present

    def at(self, position: int) -> "Slot":
        return self if position in (0, -1) else Slot(self.parts, FALSE)

    def folded(self, how: str, each: Callable[[Parts], Node]) -> Node:
        return logic.choose(self.present, each(self.parts), FALSE)


class Run(NamedTuple):
    """The cards that one loop gives one hand."""

    name: str

    @property
    def length(self) -> Node:
        return fact(f"{self.name} length", 0, MAX_RUN)

    @property
    def each(self) -> Parts:
        """The present card, inside a fold over the run."""
        return card_facts(f"{self.name} each")

    def at(self, position: int) -> Slot:
        needed = number(position + 1 if position >= 0 else -position)
        return Slot(card_facts(f"{self.name} at{position}"), logic.at_most(needed, self.length))

    def folded(self, how: str, each: Callable[[Parts], Node]) -> Node:
        """The "sum" of a value over its cards, or the "max" of one that is never negative."""
        value = each(self.each)
        if set(self.each.values()).isdisjoint(logic.walk([value])):
            cards = self.length if how == "sum" else logic.at_most(TRUE, self.length)
            return logic.multiply(value, cards)
        cards_at_most = MAX_RUN if how == "sum" else 1
        low, high = min(0, value.low) * cards_at_most, max(0, value.high) * cards_at_most
        return logic.fold(f"{self.name} {how}", value, low, high)


def _over_runs(how: str, node: Node) -> Node:
    """Folds a node over each run whose marker it reads. It must be 0 for a missing card."""
    for marker in [each for each in logic.walk([node]) if each.name.endswith(MARKER)]:
        owner = marker.name.removesuffix(MARKER)
        run, own = Run(owner.rpartition(" ")[0]), card_facts(owner)

        def at_card(
            parts: Parts, node: Node = node, marker: Node = marker, own: Parts = own
        ) -> Node:
            swaps = {marker: TRUE, **{own[part]: value for part, value in parts.items()}}
            return logic.substitute([node], swaps)[0]

        read = logic.facts_read([node])
        others = {name for name in read if not name.startswith(f"{owner}.")}
        if all(step_of(name) < step_of(owner) and "#" not in name for name in others):
            node = run.folded(how, at_card)
        else:
            node = _by_kind(run, how, at_card, [p for p in own if own[p].name in read])
    return node


def _by_kind(run: Run, how: str, each: Callable[[Parts], Node], read: Sequence[str]) -> Node:
    """Folds a value that reads later cards too. The loop then counts each kind of card."""
    terms = []
    for values in dict.fromkeys(tuple(parts_of(n)[part] for part in read) for n in range(DECK)):
        kind = dict(zip(read, map(number, values), strict=True))
        is_kind = logic.all_of(*(logic.equal(run.each[part], kind[part]) for part in read))
        terms.append(logic.multiply(run.folded(how, lambda _: is_kind), each(kind)))  # noqa: B023
    return logic.add(*terms) if how == "sum" else logic.greatest(*terms)


def _card(slot: Slot) -> Term:
    card, rank = card_name(dict(slot.parts), "the card", slot.present), slot.parts["rank"]
    high = Term(
        NUMBER,
        logic.choose(logic.equal(rank, TRUE), number(14), rank),
        mistakes=_ACE_IS_14,
        gloss=Gloss("the rank, with the ace as 14", "the ace-high rank of {}"),
    )
    return replace(card, node=slot.parts["card"], fields={**card.fields, "high": high})


# name -> its meaning, its English, and for a test the English of its opposite
_FIELDS = {
    "baccarat_total": Gloss("the total at baccarat, 0 to 9", "the baccarat total of {}"),
    "blackjack_total": Gloss("the total at blackjack", "the blackjack total of {}"),
    "soft": Gloss("an ace counts 11", "{} is soft", "{} is not soft"),
    "poker": Gloss("a number that orders poker hands", "the poker hand of {}"),
    "of_a_kind": Gloss("the most cards of one rank", "the most cards of one rank in {}"),
    "pairs": Gloss("ranks held twice or more", "the number of ranks held twice or more in {}"),
    "of_a_suit": Gloss("the most cards of one suit", "the most cards of one suit in {}"),
    "in_a_row": Gloss("the longest run of ranks", "the length of the longest run in {}"),
    "suited_in_a_row": Gloss(
        "the longest run in one suit", "the length of the longest run of one suit in {}"
    ),
    "flush": Gloss("all the cards have one suit", "{} is a flush", "{} is no flush"),
    "straight": Gloss("all the ranks are in a row", "{} is a straight", "{} is no straight"),
}


class DealtHand(Mapping[str, Term]):
    """A hand as it stands at some step. As a mapping it is its parts, each built when asked for."""

    def __init__(self, pieces: Sequence[Slot | Run] = ()) -> None:
        self.pieces = tuple(pieces)

    def term(self, name: str = "the hand") -> Term:
        """What its name stands for."""
        gloss = Gloss("a hand: a list of cards", name)
        return Term(LIST, fields=self, items=self.cards(), gloss=gloss, hand=self)

    def cards(self) -> tuple[Term, ...]:
        def item(run: Run) -> Slot:
            owner = f"{run.name} #{next(_tags)}"
            return Slot(card_facts(owner), fact(owner + MARKER))

        return tuple(_card(item(each) if isinstance(each, Run) else each) for each in self.pieces)

    def joined(self, other: Term) -> Term:
        if isinstance(other.hand, DealtHand):
            more = other.hand.pieces
        elif other.kind == "card":
            parts = {name: part.node for name, part in other.fields.items() if name != "high"}
            more = (Slot({**parts, "card": other.node}, other.present),)
        else:
            raise InputError(f"only a hand or a card can be added to a hand, not a {other.kind}.")
        if len(self.pieces) + len(more) > 4 * MAX_POSITION:
            raise LimitError(f"this hand passes the limit of {4 * MAX_POSITION} cards.")
        both = DealtHand((*self.pieces, *more)).term()
        return replace(both, present=other.present) if other.hand else both

    def at(self, position: int) -> Term:
        if not -MAX_POSITION <= position < MAX_POSITION:
            raise LimitError(f"a position must be within {MAX_POSITION} cards of either end.")
        depth, passed, found = position if position >= 0 else ~position, FALSE, []
        for piece in self.pieces if position >= 0 else reversed(self.pieces):
            for own in range(depth + 1 if isinstance(piece, Run) else 1):
                parts, present = piece.at(own if position >= 0 else ~own)
                is_it = logic.all_of(present, logic.equal(passed, number(depth - own)))
                if is_it is not FALSE:
                    found.append(Slot(parts, is_it))
            passed = logic.add(passed, piece.length)
        parts = found[-1].parts if found else {x: number(n) for x, n in parts_of(0).items()}
        for slot in found[-2::-1]:
            parts = {x: logic.choose(slot.present, slot.parts[x], parts[x]) for x in parts}
        return _card(Slot(parts, logic.at_most(number(depth + 1), passed)))

    def __iter__(self) -> Iterator[str]:
        return iter(_FIELDS)

    def __len__(self) -> int:
        return len(_FIELDS)

    def __getitem__(self, name: str) -> Term:
        gloss = _FIELDS[name]
        term = Term(TEST if gloss.opposite else NUMBER, getattr(self, name), gloss=gloss)
        is_poker = name == "poker"
        return replace(term, says=poker.poker_text, mistakes=_NO_POKER_HAND) if is_poker else term

    def _sum(self, each: Callable[[Parts], Node]) -> Node:
        return logic.add(*(piece.folded("sum", each) for piece in self.pieces))

    @cached_property
    def length(self) -> Node:
        return logic.add(*(piece.length for piece in self.pieces))

    @cached_property
    def baccarat_total(self) -> Node:
        return logic.remainder(self._sum(lambda card: card["value"]), number(10))

    @cached_property
    def _hard_total(self) -> Node:
        return self._sum(lambda card: logic.lookup(_points, card["value"], 1, 10))

    @cached_property
    def soft(self) -> Node:
        aces = (x.folded("max", lambda card: logic.equal(card["value"], TRUE)) for x in self.pieces)
        return logic.all_of(logic.any_of(*aces), logic.at_most(self._hard_total, number(11)))

    @cached_property
    def blackjack_total(self) -> Node:
        return logic.add(self._hard_total, logic.multiply(self.soft, number(10)))

    def _word(self, suit: int | None = None) -> Node:
        """The count of each rank in the hand or in one suit of it, packed as in `cards.poker`."""

        def word(card: Parts) -> Node:
            own = logic.lookup(poker.rank_word, card["rank"], 1, poker.rank_word(len(RANKS)))
            return own if suit is None else logic.multiply(own, _is_suit(suit, card))

        is_large = logic.below(number(poker.MAX_HELD), self.length)
        return logic.add(self._sum(word), logic.multiply(is_large, number(poker.TOO_MANY)))

    @cached_property
    def _suits(self) -> list[Node]:
        return [self._sum(partial(_is_suit, suit)) for suit in range(len(SUITS))]

    @cached_property
    def poker(self) -> Node:
        needed = logic.choose(logic.equal(self.length, number(3)), number(3), number(5))
        flushes = (
            logic.multiply(logic.at_most(needed, held), self._word(suit))
            for suit, held in enumerate(self._suits)
        )
        return logic.greatest(
            logic.lookup(poker.unsuited_value, self._word(), 0, poker.MAX_POKER),
            *(logic.lookup(poker.flush_value, word, 0, poker.MAX_POKER) for word in flushes),
        )

    @cached_property
    def of_a_kind(self) -> Node:
        return logic.lookup(poker.of_a_kind, self._word(), 0, poker.MAX_HELD)

    @cached_property
    def pairs(self) -> Node:
        return logic.lookup(poker.pairs, self._word(), 0, poker.MAX_HELD // 2)

    @cached_property
    def of_a_suit(self) -> Node:
        return logic.greatest(*self._suits)

    @cached_property
    def in_a_row(self) -> Node:
        return logic.lookup(poker.in_a_row, self._word(), 0, len(RANKS))

    @cached_property
    def suited_in_a_row(self) -> Node:
        words = map(self._word, range(len(SUITS)))
        return logic.greatest(*(logic.lookup(poker.in_a_row, x, 0, len(RANKS)) for x in words))

    @cached_property
    def flush(self) -> Node:
        return self._is_all(self.of_a_suit)

    @cached_property
    def straight(self) -> Node:
        return self._is_all(self.in_a_row)

    def _is_all(self, cards: Node) -> Node:
        return logic.all_of(logic.at_most(TRUE, self.length), logic.equal(cards, self.length))


def _points(value: int) -> int:
    return value or 10


def _is_suit(suit: int, card: Parts) -> Node:
    return logic.equal(card["suit"], number(suit))


def _is_there(item: Term) -> Node:
    return _over_runs("max", item.present)


def _total(item: Term) -> Term:
    return Term(NUMBER, _over_runs("sum", lists.total([item]).node))


def _some(item: Term) -> Term:
    return Term(TEST, _over_runs("max", lists.some([item]).node))


def _every(item: Term) -> Term:
    return Term(TEST, logic.negate(_some(replace(item, node=logic.negate(item.node))).node))


def _extreme(sign: int, item: Term) -> Term:
    """The highest of an item's values, or with a sign of -1 the lowest."""
    far, way = number(int(item.node.low if sign > 0 else item.node.high)), number(sign)
    beyond = logic.greatest(FALSE, logic.multiply(way, logic.subtract(item.node, far)))
    best = _over_runs("max", logic.multiply(item.present, beyond))
    return replace(item, node=logic.add(far, logic.multiply(way, best)), present=_is_there(item))


def _stands_for_many(item: Term) -> bool:
    return any(name.endswith(MARKER) for name in logic.facts_read([item.present, item.node]))


def _of_list(name: str, reduced: Callable[[Term], Term], listed: Term) -> Term:
    items = [reduced(item) if _stands_for_many(item) else item for item in listed.items]
    return lists.FUNCTIONS[name][0](items)


def _length(listed: Term) -> Term:
    return Term(NUMBER, logic.add(*(_over_runs("sum", item.present) for item in listed.items)))


def _distinct(listed: Term) -> Term:
    if not any(map(_stands_for_many, listed.items)):
        return ORDER_FREE["distinct"].build(listed)
    codes = [
        logic.add(logic.multiply(x.fields["rank"].node, number(4)), x.fields["suit"].node)
        if x.identity
        else x.node
        for x in listed.items
    ]
    values = range(int(min(x.low for x in codes)), int(max(x.high for x in codes)) + 1)
    if len(values) > DECK:
        raise LimitError(f"over a loop's cards, this can tell apart only {DECK} values in a row.")

    def is_held(value: int) -> Node:
        tests = (logic.equal(code, number(value)) for code in codes)
        return logic.any_of(
            *(
                _some(Term(TEST, test, x.present)).node
                for test, x in zip(tests, listed.items, strict=True)
            )
        )

    return Term(NUMBER, logic.add(*map(is_held, values)))


def _poker_hand(text: Term) -> Term:
    cards = parse_cards(text.spelling.replace("-", " "))
    if not cards or any(card.rank is None for card in cards):
        raise InputError("name each card of the hand by its rank, as in poker('Q 3 2').")
    return Term(NUMBER, number(poker.poker_value(cards)), says=poker.poker_text)


FUNCTIONS = {
    "len": Function(_length, (LIST,)),
    "distinct": Function(_distinct, (LIST,)),
    **{
        name: Function(partial(_of_list, name, reduced), (LIST,))
        for name, reduced in (
            ("count", _total),
            ("sum", _total),
            ("any", _some),
            ("all", _every),
            ("max", partial(_extreme, 1)),
            ("min", partial(_extreme, -1)),
        )
    },
    "poker": Function(
        _poker_hand, (TEXT,), gloss=Gloss("a poker hand, like 'Q 3 2'", "the poker hand {}")
    ),
}
