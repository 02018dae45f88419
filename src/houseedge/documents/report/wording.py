"""A condition in English. The report prints the condition too, and that is what binds.

Only what a person would say is put into words. A loop is said when it asks something simple of each
card or die, as in "at least 2 of Player's cards are spades". For any other, there are no words, and
the author is asked for a rule.
"""

import ast
import re
from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from houseedge.figures import counted, series
from houseedge.games.report import A_HAND
from houseedge.wager.vocabulary import Gloss

_VERBS: dict[type[ast.AST], str] = {
    ast.Eq: "is",
    ast.NotEq: "is not",
    ast.Lt: "is below",
    ast.LtE: "is at most",
    ast.Gt: "is above",
    ast.GtE: "is at least",
    ast.In: "is among",
    ast.NotIn: "is not among",
    ast.Add: "plus",
    ast.Sub: "minus",
    ast.Mult: "times",
    ast.FloorDiv: "divided (rounding down) by",
    ast.Mod: "modulo",
}
_HOW_MANY: dict[type[ast.AST], str] = {
    ast.Eq: "exactly",
    ast.Lt: "fewer than",
    ast.LtE: "at most",
    ast.Gt: "more than",
    ast.GtE: "at least",
}
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh")
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven")
_NTH = re.compile(rf"((?!.* of ).+) ({'|'.join(_ORDINALS)}) (card|die)")
_CARDS = re.compile(r"(\w[\w ]*)'s cards|the cards(?: dealt)?")
_DENIAL = "it is not so that"
_RANKS = {"1": "ace", "11": "jack", "12": "queen", "13": "king"}
_KINDS = ("rank", "suit", "color")
_PARTS = {**{part: part for part in (*_KINDS, "value")}, "high": "ace-high rank"}  # of a card
_NAMED = ("the rank ", "a suit", "a color")  # how the meanings of A, spades and red start
_SAME_OR_NOT = (ast.Eq, ast.NotEq, ast.In, ast.NotIn)
_OF = (ast.Eq, ast.LtE, ast.GtE)  # a card has a value "of" 5, or of at least 5
_EXTREMES = {"min": "lowest", "max": "highest"}


class NoWordsError(Exception):
    """The condition has no plain English."""


class _Loop(NamedTuple):
    """`element for item in items if tests`."""

    element: ast.expr
    item: str
    items: ast.expr
    tests: Sequence[ast.expr]


class ConditionWording:
    """Says conditions in the words of a game's glossary.

    A wager's own name is replaced by what it means if that is short, and is otherwise quoted.
    """

    def __init__(self, glossary: Mapping[str, Gloss], defines: Mapping[str, ast.expr] = {}) -> None:
        self._glossary = {**glossary, **dict.fromkeys(defines, Gloss())}
        self._short = {
            name: tree
            for name, tree in defines.items()
            if not isinstance(tree, ast.BoolOp | ast.IfExp | ast.BinOp)
            and not names_in(tree) & defines.keys()
        }

    def sentence(self, tree: ast.expr) -> str:
        """The condition, with a capital and a full stop."""
        return re.sub(r"^\(*[a-z]", lambda start: start[0].upper(), self.whole(tree)) + "."

    def whole(self, tree: ast.expr) -> str:
        """An expression that ends its sentence, so that its last part can be a list of cases."""
        match tree:
            case ast.BoolOp(ast.Or(), cases) if any(isinstance(x, ast.BoolOp) for x in cases):
                return "either " + "; or ".join(map(self.say, cases))
            case ast.BoolOp(ast.And(), [*first, ast.BoolOp(ast.Or(), cases) as last]) if any(
                isinstance(x, ast.BoolOp) for x in cases
            ):
                return f"{', '.join(map(self._clause, first))}, and {self.whole(last)}"
        return self.items(tree)

    def say(self, tree: ast.expr, holds: bool = True) -> str:
        """An expression within a sentence, or that a test does not hold."""
        tree = self._meant(tree)
        gloss = self._gloss(tree)
        match tree:
            case ast.UnaryOp(op=ast.Not()):
                return self.say(tree.operand, not holds)
            case ast.Name() | ast.Constant() | ast.Attribute() if gloss.english and (
                holds or gloss.opposite
            ):
                owner = self.say(tree.value) if isinstance(tree, ast.Attribute) else ""
                return (gloss.english if holds else gloss.opposite).format(owner)
            case ast.Call(ast.Name(name), [each]) if name.lower() in ("any", "all") and (
                loop := self._loop(each)
            ):
                return self._quantified(name.lower(), loop, holds)
            case ast.Name() if not holds:
                return f"{self.say(tree)} does not hold"
            case _ if not holds:
                return f"{_DENIAL} {self._tight(tree, ast.BoolOp)}"
            case ast.BoolOp():
                word = "and" if isinstance(tree.op, ast.And) else "or"
                return series(list(map(self._clause, tree.values)), word)
            case ast.Compare(ast.Constant(low), [ast.LtE(), ast.LtE()], [x, ast.Constant(high)]):
                return f"{self._operand(x)} is from {low!s} to {high!s}"
            case ast.Compare():
                sides = [self._meant(side) for side in (tree.left, *tree.comparators)]
                return self._alike(sides, tree.ops) or " and ".join(
                    map(self._comparison, sides, tree.ops, sides[1:])
                )
        return self._value(tree)

    def items(self, tree: ast.expr) -> str:
        """An expression as a list, where a hand stands for its cards."""
        hands = self._hands(tree)
        if len(hands) == 1:
            return f"{hands[0]}'s cards"
        return f"the cards of {series(hands)}" if hands else self.say(tree)

    def _hands(self, tree: ast.expr) -> list[str]:
        """The hands that this is, or joins; or none."""
        match tree := self._meant(tree):
            case ast.BinOp(left, ast.Add(), right) if hands := self._hands(left):
                return [*hands, *(self._hands(right) or [self.say(right)])]
        return [gloss.english] if (gloss := self._gloss(tree)).meaning == A_HAND else []

    def _meant(self, tree: ast.expr) -> ast.expr:
        return self._short.get(tree.id.lower(), tree) if isinstance(tree, ast.Name) else tree

    def _gloss(self, tree: ast.expr) -> Gloss:
        match tree:
            case ast.Attribute(attr=part):
                return self._glossary.get(f".{part.lower()}", Gloss())
            case ast.Name(id=word) | ast.Constant(value=str(word) | bool(word)):
                return self._glossary.get(str(word).strip().lower(), Gloss())
        return Gloss()

    def _tight(self, tree: ast.expr, *loose: type[ast.AST]) -> str:
        """In brackets, if it is of a kind that would run into the words around it."""
        said = self.say(tree := self._meant(tree))
        is_chain = isinstance(tree, ast.Compare) and len(tree.ops) > 1 and " and " in said
        return f"({said})" if isinstance(tree, loose) or is_chain else said

    def _clause(self, tree: ast.expr) -> str:
        """One of several tests. A denial is in brackets, or it would seem to cover the next."""
        said = self._tight(tree, ast.BoolOp)
        return f"({said})" if said.startswith(_DENIAL) else said

    def _operand(self, tree: ast.expr, *loose: type[ast.AST]) -> str:
        match self._meant(tree):
            case ast.Call(args=[ast.Name() | ast.Attribute() | ast.Constant()]):
                return self.say(tree)
            case ast.Call(args=[each]) if self._loop(each) or self._hands(each):
                return self.say(tree)
            case ast.Call(args=[ast.Name() | ast.Attribute(), ast.Name() | ast.Attribute()]):
                return self.say(tree)
        return self._tight(tree, ast.BoolOp, ast.Compare, ast.Call, *loose)

    def _quantity(self, tree: ast.expr, *loose: type[ast.AST]) -> str:
        """A side of a sum or a comparison. A test is a clause, which makes no sense there."""
        if self._gloss(self._meant(tree)).opposite:
            raise NoWordsError
        return self._operand(tree, *loose)

    def _alike(self, sides: Sequence[ast.expr], ops: Sequence[ast.cmpop]) -> str:
        """Words for `p1.suit == p2.suit` and its like, or none."""
        cards = [side for side in sides if isinstance(side, ast.Attribute)]
        parts, kinds = {card.attr.lower() for card in cards}, set(map(type, ops))
        if len(cards) < len(sides) or len(parts) > 1 or (part := parts.pop()) not in _PARTS:
            return ""
        owners = self._listed([card.value for card in cards])
        if kinds == {ast.Eq}:
            return f"{owners} have the same {_PARTS[part]}"
        return (
            f"{owners} differ in {_PARTS[part]}" if kinds == {ast.NotEq} and len(ops) == 1 else ""
        )

    def _comparison(self, left: ast.expr, op: ast.cmpop, right: ast.expr) -> str:
        match left, op, right:
            case ast.BinOp(number, ast.Mod(), ast.Constant(2)), ast.Eq(), ast.Constant(0 | 1 as n):
                return f"{self._operand(number, ast.BinOp)} is {'odd' if n else 'even'}"
            case ast.Call(ast.Name(name), [each]), _, ast.Constant(int(n)) if type(
                op
            ) in _HOW_MANY and (said := self._counted(name.lower(), each, _HOW_MANY[type(op)], n)):
                return said
            case ast.Attribute(card, part), _, _ if said := self._kind(part, op, right, False):
                return f"{self.say(card)} {said}"
        return f"{self._quantity(left)} {self._predicate(op, right)}"

    def _predicate(self, op: ast.cmpop, right: ast.expr) -> str:
        match op, self._meant(right):
            case ast.In() | ast.NotIn(), ast.List(items) | ast.Tuple(items):
                choices = series([self._operand(item) for item in items], "or") or "nothing"
                return f"{'is' if isinstance(op, ast.In) else 'is not'} {choices}"
            case ast.In() | ast.NotIn(), _ if self._hands(right):
                return f"{_VERBS[type(op)]} {self.items(right)}"
            case ast.Eq() | ast.NotEq(), ast.Name() | ast.Attribute() if not self._is_fixed(right):
                return f"{_VERBS[type(op)]} the same as {self._quantity(right)}"
        return f"{_VERBS[type(op)]} {self._quantity(right)}"

    def _is_fixed(self, tree: ast.expr) -> bool:
        """Whether it is a constant, or names a rank, a suit or a color."""
        return isinstance(tree, ast.Constant) or self._gloss(tree).meaning.startswith(_NAMED)

    def _kind(self, part: str, op: ast.cmpop, right: ast.expr, plural: bool) -> str:
        """What a card is, as "is a spade" or "are not 8s or 9s"; or no words."""
        part, right = part.lower(), self._meant(right)
        kinds = right.elts if isinstance(right, ast.List | ast.Tuple) else [right]
        is_named = kinds and all(map(self._is_fixed, kinds))
        if part not in _KINDS or not is_named or type(op) not in _SAME_OR_NOT:
            return ""
        nouns = [_RANKS.get(word, word).removesuffix("s") for word in map(self.say, kinds)]
        if part != "color":
            nouns = [f"{noun}s" for noun in nouns] if plural else list(map(_one, nouns))
        denial = "" if isinstance(op, ast.Eq | ast.In) else " not"
        return f"{'are' if plural else 'is'}{denial} {series(nouns, 'or')}"

    def _loop(self, tree: ast.expr) -> _Loop | None:
        tree = self._meant(tree)
        if not isinstance(tree, ast.GeneratorExp | ast.ListComp):
            return None
        loop, *inner = tree.generators
        item = ast.unparse(loop.target).lower()
        # A name that the loop hides would be given its usual words.
        if inner or item in self._short or self._loop(loop.iter):
            raise NoWordsError
        return _Loop(tree.elt, item, loop.iter, loop.ifs)

    def _each(self, test: ast.expr, item: str, plural: bool) -> str:
        """What a test says of a loop's item, as "are spades" or "has a value that is above 5"."""
        match test:
            case ast.BoolOp(op, tests) if not any(isinstance(x, ast.BoolOp) for x in tests):
                word = "and" if isinstance(op, ast.And) else "or"
                return series([self._each(each, item, plural) for each in tests], word)
            case ast.Compare(left, [op], [right]) if item not in names_in(right):
                part, predicate = _part_of(left, item), self._predicate(op, right)
                if not part:
                    return re.sub("^is", "are", predicate) if plural else predicate
                plain = f"of {predicate[3:]}" if type(op) in _OF else f"that {predicate}"
                has = "have" if plural else "has"
                return self._kind(part, op, right, plural) or f"{has} {_one(part)} {plain}"
        raise NoWordsError

    def _among(self, loop: _Loop) -> str:
        """The items that the loop keeps."""
        kept = " and ".join(self._each(test, loop.item, True) for test in loop.tests)
        return f"those of {self.items(loop.items)} that {kept}" if kept else self.items(loop.items)

    def _quantified(self, name: str, loop: _Loop, holds: bool) -> str:
        many = ("none", "at least one") if name == "any" else ("not all", "all")
        test = self._each(loop.element, loop.item, plural=name == "all")
        if name == "all" and holds and " not " in test:  # "all are not" can mean "not all are"
            return f"each of {self._among(loop)} {self._each(loop.element, loop.item, False)}"
        return f"{many[holds]} of {self._among(loop)} {test}"

    def _counted(self, name: str, listed: ast.expr, how: str, number: int) -> str:
        """Words for a count that is compared with a number, or none."""
        loop = self._loop(listed)
        if name == "distinct":
            part = _part_of(loop.element, loop.item) if loop else ""
            items = self._among(loop) if loop else self.items(listed)
            if number == 1 and how in ("exactly", "more than"):
                every = "all" if how == "exactly" else "not all"
                return f"{items} are {every} {f'of one {part}' if part else 'alike'}"
            return f"{items} include {how} {counted(number, 'different ' + (part or 'one'))}"
        if name == "len" and not loop and (whose := _CARDS.fullmatch(self.items(listed))):
            cards = f"{how} {counted(number, 'card')}"
            dealt = f"{cards} {'is' if number == 1 else 'are'} dealt"
            return f"{whose[1]} has {cards}" if whose[1] else dealt
        if not loop or not (asked := _asked(name, loop)):
            return ""
        many = "none" if (how, number) == ("exactly", 0) else f"{how} {number}"
        test = self._each(asked.element, asked.item, plural=number > 1)
        return f"{many} of {self._among(asked)} {test}"

    def _value(self, tree: ast.expr) -> str:
        match tree:
            case ast.Name(id=name):
                return f"“{name.lower().replace('_', ' ')}”"
            case ast.Constant(value=value):
                return str(value)
            case ast.Attribute(attr=part):
                return f"the {part.lower()} of {self.say(tree.value)}"
            case ast.UnaryOp():
                sign = "−" if isinstance(tree.op, ast.USub) else ""
                return sign + self._operand(tree.operand, ast.BinOp)
            case ast.BinOp() if hands := self._hands(tree):
                return f"{series(hands)} together"
            case ast.BinOp():
                left, right = (self._quantity(side, ast.BinOp) for side in (tree.left, tree.right))
                return f"{left} {_VERBS[type(tree.op)]} {right}"
            case ast.IfExp():
                yes, test, no = map(self._operand, (tree.body, tree.test, tree.orelse))
                return f"({yes} if {test}, and otherwise {no})"
            case ast.Subscript(items, ast.Constant(int(n))) if n < len(_ORDINALS):
                return self._nth(_ORDINALS[n], items)
            case ast.Subscript(items, ast.UnaryOp(ast.USub(), ast.Constant(1))):
                return self._nth("last", items)
            case ast.List(items) | ast.Tuple(items):
                return self._listed(items)
            case ast.Call(func=ast.Name(id=name)):
                return self._call(name.lower(), tree.args)
        if loop := self._loop(tree):
            part = _part_of(loop.element, loop.item)
            return f"the {part}s of {self._among(loop)}" if part else self._among(loop)
        raise NoWordsError

    def _nth(self, nth: str, items: ast.expr) -> str:
        hands = self._hands(items)
        return (
            f"{hands[0]}'s {nth} card" if len(hands) == 1 else f"the {nth} of {self.items(items)}"
        )

    def _listed(self, items: Sequence[ast.expr]) -> str:
        """The items, with the first few of one hand together, as "Player's first two cards"."""
        said, runs = [self._operand(item) for item in items], []
        for owner, run in groupby(said, lambda x: (nth := _NTH.fullmatch(x)) and (nth[1], nth[3])):
            words = list(run)
            firsts = owner and [f"{owner[0]} {nth} {owner[1]}" for nth in _ORDINALS[: len(words)]]
            if owner and words[1:] and sorted(words) == sorted(firsts or ()):
                nouns = "dice" if owner[1] == "die" else "cards"
                words = [f"{owner[0]} first {_NUMBERS[len(words) - 1]} {nouns}"]
            runs += words
        return re.sub(r"^(\w+'s) (first \w+ cards) and (\w+'s) \2$", r"\1 and \3 \2", series(runs))

    def _call(self, name: str, args: Sequence[ast.expr]) -> str:
        listed = self._meant(args[0]) if len(args) == 1 else ast.List(list(args))
        if loop := self._loop(listed):
            if asked := _asked(name, loop):
                test = self._each(asked.element, asked.item, plural=True)
                return f"the number of {self._among(asked)} that {test}"
            part = _part_of(loop.element, loop.item)
            if part and name in _EXTREMES:
                return f"the {_EXTREMES[name]} {part} among {self._among(loop)}"
            if part and name == "distinct":
                return f"the number of different {part}s among {self._among(loop)}"
        if name in _EXTREMES and len(args) == 2:
            return f"the {_EXTREMES[name].replace('est', 'er')} of {self.say(listed)}"
        if name == "count" and not isinstance(listed, ast.List | ast.Tuple):
            name = "len"
        english = self._glossary.get(f"{name}(", Gloss()).english or f"the {name} of {{}}"
        is_tight = name == "abs" or english.startswith("{}")
        return english.format(self._operand(listed, ast.BinOp) if is_tight else self.items(listed))

    def quoted(self, tree: ast.expr) -> set[str]:
        """The names in it that are not replaced by their meanings."""
        return names_in(tree) - self._short.keys()


def names_in(tree: ast.expr) -> set[str]:
    """Every name that an expression uses, in lower case."""
    return {node.id.lower() for node in ast.walk(tree) if isinstance(node, ast.Name)}


def _part_of(tree: ast.expr, item: str) -> str:
    """Which part of a loop's item this is, or nothing for the item itself."""
    match tree:
        case ast.Name(name) if name.lower() == item:
            return ""
        case ast.Attribute(ast.Name(name), part) if name.lower() == item and part.lower() in _PARTS:
            return _PARTS[part.lower()]
    raise NoWordsError


def _asked(name: str, loop: _Loop) -> _Loop | None:
    """If this function counts the loop's items, the loop with their test as its element."""
    if name in ("count", "sum") and isinstance(loop.element, ast.Compare | ast.BoolOp):
        return loop
    if name not in ("count", "len"):
        return None
    _part_of(loop.element, loop.item)
    return loop._replace(element=loop.tests[-1], tests=loop.tests[:-1]) if loop.tests else None


def _one(noun: str) -> str:
    return f"an {noun}" if noun.startswith(("ace", "8")) else f"a {noun}"
