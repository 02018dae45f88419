"""What some questions cannot tell apart, so that it need be counted only once.

Equal expressions are one node. So if a swap of facts gives back the very same questions, it changes
no answer. A symmetry that does not show in this way is missed, which costs only time.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from math import lcm
from typing import TypeVar

from houseedge.wager import lists, logic
from houseedge.wager.arrays import Array, Evaluator, Packer, group
from houseedge.wager.logic import Node, number
from houseedge.wager.vocabulary import LIST, NUMBER, Function, Term

Thing = TypeVar("Thing")

_SHORT = 12  # the longest list whose order `distinct` hides; the lcm below grows fast


def classes(things: Iterable[Thing], alike: Callable[[Thing, Thing], bool]) -> list[list[Thing]]:
    """The things, with each put beside the first that it is like."""
    found: list[list[Thing]] = []
    for thing in things:
        if home := next((each for each in found if alike(each[0], thing)), None):
            home.append(thing)
        else:
            found.append([thing])
    return found


def can_swap(questions: tuple[Node, ...], these: Iterable[Node], those: Iterable[Node]) -> bool:
    """Whether the questions stay as they are when these nodes change places with those."""
    swaps = dict(zip(these, those, strict=True))
    return logic.substitute(questions, swaps | {b: a for a, b in swaps.items()}) == questions


def can_swap_suits(questions: tuple[Node, ...], a: int, b: int) -> bool:
    """Whether two suits may change names. So they may if suits are only ever tested for equality,
    with each other or with a named suit, and the tests for these two can change places.
    """
    nodes = logic.walk(questions)
    suits = {node for node in nodes if node.name.endswith(".suit")}
    colors = {node for node in nodes if node.name.endswith(".color")}
    if suits and colors and a // 2 != b // 2:
        return False
    facts = suits or colors
    is_plain = facts.isdisjoint(questions) and all(
        node.op == "eq" and all(arg in facts or arg.constant is not None for arg in node.args)
        for node in nodes
        if not facts.isdisjoint(node.args)
    )
    these, those = ([logic.equal(fact, logic.number(n)) for fact in facts] for n in (a, b))
    return is_plain and ({*these, *those}.isdisjoint(nodes) or can_swap(questions, these, those))


def told_apart(questions: Sequence[Node], facts: Mapping[str, Array]) -> Array:
    """For each kind of face or card, one kind that stands for all those that answer as it does.

    `facts` has each slot's facts by kind. The answers depend on a slot only through the pieces
    that read it alone, so kinds that agree in every such piece are alike.
    """
    _, by_slot = logic.separate(
        questions, lambda fact: fact.name.partition(".")[0] if fact.name in facts else None
    )
    pieces = [piece for each in by_slot.values() for piece in each.values()]
    kinds = len(next(iter(facts.values())))
    groups, examples = group(Packer.of(pieces).pack(Evaluator(pieces)(facts), kinds))
    stand_ins: Array = examples[groups]
    return stand_ins


def copies(items: Sequence[Term]) -> list[Node]:
    """For each item, how many of those present equal it."""
    return [
        logic.add(*(logic.all_of(other.present, lists.same(item, other)) for other in items))
        for item in items
    ]


def _distinct(listed: Term) -> Term:
    """The number of different items.

    Each of k equal items counts 1/k, where the language's own function counts the first of them.
    """
    items = listed.items
    if len(items) > _SHORT:
        return lists.distinct(items)
    whole = number(lcm(*range(1, len(items) + 1)))
    shares = (
        logic.multiply(item.present, logic.divide(whole, alike))
        for item, alike in zip(items, copies(items), strict=True)
    )
    return Term(NUMBER, logic.divide(logic.add(*shares), whole))


# The one function of lists whose usual form depends on their order, in a form that does not.
ORDER_FREE = {"distinct": Function(_distinct, (LIST,))}
