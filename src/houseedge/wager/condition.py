"""A condition's syntax tree to a node, checking each name and type on the way.

Generators are unrolled, and a card that may be missing becomes a plain test of whether it was
drawn. Only the syntax handled here exists: nothing is ever evaluated as Python.
"""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from houseedge.errors import InputError, LimitError, Place, about, quote, suggest
from houseedge.wager import lists, logic, syntax
from houseedge.wager.logic import FALSE, TRUE, Node
from houseedge.wager.vocabulary import LIST, NUMBER, TEST, TEXT, Term, Vocabulary

MAX_STEPS = 40_000

_ARITHMETIC: dict[type[ast.operator], Callable[[Node, Node], Node]] = {
    ast.Add: logic.add,
    ast.Sub: logic.subtract,
    ast.Mult: logic.multiply,
    ast.FloorDiv: logic.divide,
    ast.Mod: logic.remainder,
}
_TRUTHS = {"true": Term(TEST, TRUE), "false": Term(TEST, FALSE)}


@dataclass(frozen=True, slots=True)
class Site:
    """A node, and the text that it came from."""

    node: Node
    place: Place
    cause: str = 'this can be a division by zero. Guard it, as in "x != 0 and y // x == 2".'


@dataclass(frozen=True, slots=True)
class Condition:
    """A compiled condition, with the places that a later error may point at."""

    text: str
    test: Node
    hazards: tuple[Site, ...] = ()  # when each division would be by zero, or a position outside
    counters: tuple[Site, ...] = ()  # each call of a game's function


ALWAYS = Condition("", TRUE)


@dataclass(frozen=True, slots=True)
class Scope:
    """Where a part of a condition stands, and the loop variables that it sees."""

    line: str
    place: Place
    variables: Mapping[str, Term]
    reached: tuple[Node, ...] = ()  # the tests that must hold for this part to be asked at all
    defining: tuple[str, ...] = ()

    def at(self, tree: ast.expr) -> Place:
        return self.place.at(*syntax.span(tree, self.line))

    def source(self, tree: ast.expr) -> str:
        return quote(self.line[slice(*syntax.span(tree, self.line))])

    def when(self, *tests: Node) -> Scope:
        reached = (*self.reached, *tests)
        return Scope(self.line, self.place, self.variables, reached, self.defining)


class Compiler:
    """Compiles the conditions of one file, which share its [define] table and a budget."""

    arithmetic = _ARITHMETIC

    def __init__(self, vocabulary: Vocabulary, defines: Mapping[str, Place] | None = None) -> None:
        self._vocabulary = vocabulary
        self._names = {**_TRUTHS, **vocabulary.words, **vocabulary.names}
        self._functions = ["abs", *{**lists.FUNCTIONS, **vocabulary.functions}]
        self._defines = {}
        self._hazards: list[Site] = []
        self._counters: list[Site] = []
        self._steps = self._depth = 0
        for name, place in (defines or {}).items():
            if name in vocabulary.later:
                self._names.pop(name, None)
            elif name in self._names or name in self._functions:
                raise InputError(f'"{name}" is a name of the language. Choose another.', place)
            self._defines[name] = (*self._parse(place), place)
        # While some names have no value yet, a definition is checked only where it is used.
        for name, (tree, line, place) in () if vocabulary.early else self._defines.items():
            self._term(tree, Scope(line, place, {}, defining=(name,)))

    def condition(self, place: Place) -> Condition:
        """Compile `place.value`."""
        return self._compile(place, self._test)

    def expression(self, place: Place) -> tuple[Term, Condition]:
        """Compile `place.value` to a term of any kind, and the condition that it has a value."""
        terms: list[Term] = []

        def read(tree: ast.expr, scope: Scope) -> Node:
            terms.append(self._term(tree, scope))
            return terms[0].present

        is_present = self._compile(place, read)
        return terms[0], is_present

    def _parse(self, place: Place) -> tuple[ast.expr, str]:
        return syntax.parse(place.value, place)

    def _compile(self, place: Place, read: Callable[[ast.expr, Scope], Node]) -> Condition:
        self._hazards, self._counters = [], []
        tree, line = self._parse(place)
        node = read(tree, Scope(line, place, {}))
        hazards = [replace(site, node=self._for_any(site.node)) for site in self._hazards]
        return Condition(" ".join(line.split()), node, tuple(hazards), tuple(self._counters))

    def _for_any(self, test: Node) -> Node:
        """Whether the test holds for any card, if one item in it stands for many cards."""
        own = self._vocabulary.functions.get("any")
        return own.build(Term(LIST, items=(Term(TEST, test),))).node if own else test

    def _spend(self, steps: int, scope: Scope) -> None:
        self._steps += steps
        if self._steps > MAX_STEPS:
            raise LimitError(
                f"with generators and [define] expanded, the conditions pass the limit of "
                f"{MAX_STEPS:,} terms. Use fewer nested generators, or repeat less.",
                scope.place,
            )

    def _term(self, tree: ast.expr, scope: Scope) -> Term:
        self._spend(1, scope)
        self._depth += 1
        if self._depth > syntax.MAX_DEPTH:
            raise syntax.too_deep(scope.place)
        try:
            return self._dispatch(tree, scope)
        except OverflowError:
            cause = "this arithmetic could pass the limit of 10^18. Use smaller numbers."
            raise LimitError(cause, scope.at(tree)) from None
        except RecursionError:  # hundreds of "for" in one generator
            raise syntax.too_deep(scope.place) from None
        finally:
            self._depth -= 1

    def _dispatch(self, tree: ast.expr, scope: Scope) -> Term:
        match tree:
            case ast.Name():
                return self._name(tree, scope)
            case ast.Constant(value=bool(truth)):
                return Term(TEST, logic.number(int(truth)))
            case ast.Constant(value=int(whole)):
                return Term(NUMBER, logic.number(whole), spelling=str(whole))
            case ast.Constant(value=str(word)):
                return self._word(word, scope.at(tree))
            case ast.Attribute():
                return self._attribute(tree, scope)
            case ast.Compare():
                return self._comparison(tree, scope)
            case ast.BoolOp():
                return self._junction(tree, scope)
            case ast.UnaryOp(op=ast.Not()):
                return Term(TEST, logic.negate(self._test(tree.operand, scope)))
            case ast.UnaryOp():
                term = self._number(tree.operand, scope)
                sign = logic.number(-1 if isinstance(tree.op, ast.USub) else 1)
                return Term(NUMBER, logic.multiply(sign, term.node), term.present)
            case ast.BinOp():
                return self._arithmetic(tree, scope)
            case ast.Call():
                return self._call(tree, scope)
            case ast.IfExp():
                return self._choice(tree, scope)
            case ast.Subscript():
                return self._item(tree, scope)
            case ast.List() | ast.Tuple():
                return self._list([self._term(item, scope) for item in tree.elts], tree, scope)
            case ast.GeneratorExp() | ast.ListComp():
                return self._list(list(self._unroll(tree.elt, tree.generators, scope)), tree, scope)
        raise InputError(
            f"{scope.source(tree)} is not part of the condition language. Use names, whole "
            "numbers, comparisons, and, or, not, if and else, [lists] and generators.",
            scope.at(tree),
        )

    def _test(self, tree: ast.expr, scope: Scope) -> Node:
        term = self._term(tree, scope)
        if term.kind == TEST:
            return logic.all_of(term.present, term.node)
        if term.spelling:
            fix = 'To allow several values, write "x in [7, 11]", not "x == 7 or 11".'
        elif term.kind == LIST:
            fix = 'Join tests with "and" or "or", or wrap a generator in any() or all().'
        elif term.fields:
            fix = f"Test one of its parts: {', '.join('.' + name for name in term.fields)}."
        else:
            fix = 'Compare it with something, using "==" or ">=".'
        cause = f"{scope.source(tree)} is a {term.kind}, not true or false. {fix}"
        raise InputError(cause, scope.at(tree))

    def _number(self, tree: ast.expr, scope: Scope) -> Term:
        term = self._term(tree, scope)
        self._expect(term, (NUMBER, TEST), "arithmetic", tree, scope)
        return term

    def _expect(
        self, term: Term, kinds: Sequence[str], user: str, tree: ast.expr, scope: Scope
    ) -> None:
        if term.kind not in kinds:
            parts = [f".{name}" for name, part in term.fields.items() if part.kind == kinds[0]]
            fix = f"Use {' or '.join(parts)}." if parts else f"Give it a {kinds[0]}."
            cause = f"{user} needs a {kinds[0]}, and {scope.source(tree)} gives a {term.kind}."
            raise InputError(f"{cause} {fix}", scope.at(tree))

    def _name(self, tree: ast.Name, scope: Scope) -> Term:
        name = tree.id.lower()
        if tree.id in scope.variables:
            return scope.variables[tree.id]
        if name in self._names:
            return self._names[name]
        if name in self._vocabulary.early:
            raise InputError(self._vocabulary.early[name], scope.at(tree))
        if name in scope.defining:
            circle = " -> ".join([*scope.defining[scope.defining.index(name) :], name])
            raise InputError(f"[define] is circular: {circle}. Break the circle.", scope.at(tree))
        if name in self._defines:
            body, line, place = self._defines[name]
            return self._term(body, Scope(line, place, {}, scope.reached, (*scope.defining, name)))
        fix = self._vocabulary.hints.get(name) or suggest(
            name, [*scope.variables, *self._defines, *self._names]
        )
        if name in self._functions:
            fix = f"It is a function: write {name}(...)."
        cause = f"{quote(tree.id)} is not a {self._vocabulary.game} name. {fix}"
        raise InputError(cause, scope.at(tree))

    def _word(self, word: str, place: Place) -> Term:
        name, words = word.strip().lower(), self._vocabulary.words
        if name in words:
            return words[name]
        bare = name in self._names or name.isdigit() or not words
        fix = "Write it without quotes." if bare else suggest(name, words)
        raise InputError(f"the text {quote(word)} has no meaning here. {fix}", place)

    def _attribute(self, tree: ast.Attribute, scope: Scope) -> Term:
        owner, name = self._term(tree.value, scope), tree.attr.lower()
        if name not in owner.fields:
            is_needless = not owner.fields or (owner.hand and name == "cards")
            fix = "Remove it." if is_needless else suggest(name, owner.fields)
            end = syntax.span(tree, scope.line)[1]
            place = scope.place.at(end - len(tree.attr), end)
            kind = "hand" if owner.hand else owner.kind
            raise InputError(f"a {kind} has no {quote(tree.attr)}. {fix}", place)
        return _only_if(owner.fields[name], owner.present)

    def _junction(self, tree: ast.BoolOp, scope: Scope) -> Term:
        both, tests = isinstance(tree.op, ast.And), []
        for operand in tree.values:
            tests.append(self._test(operand, scope))
            scope = scope.when(tests[-1] if both else logic.negate(tests[-1]))
        return Term(TEST, logic.all_of(*tests) if both else logic.any_of(*tests))

    def _choice(self, tree: ast.IfExp, scope: Scope) -> Term:
        test = self._test(tree.test, scope)
        yes = self._term(tree.body, scope.when(test))
        no = self._term(tree.orelse, scope.when(logic.negate(test)))
        for term, branch in ((yes, tree.body), (no, tree.orelse)):
            self._expect(term, (NUMBER, TEST), '"if ... else"', branch, scope)
        if yes.kind != no.kind:
            cause = f"this gives a {yes.kind} or a {no.kind}. Make both sides one kind."
            raise InputError(cause, scope.at(tree))
        return lists.either(test, yes, no)

    def _item(self, tree: ast.Subscript, scope: Scope) -> Term:
        listed = self._term(tree.value, scope)
        if listed.hand:
            index = self._number(tree.slice, scope).node.constant
            if index is None:
                cause = "a position in a hand is a plain number, such as 0, or -1 for the last."
                raise InputError(cause, scope.at(tree.slice))
            self._spend(len(listed.items), scope)
            with about(scope.at(tree.slice)):
                return _only_if(listed.hand.at(index), listed.present)
        items = listed.items
        if not items or any(i.kind not in (NUMBER, TEST) or i.present is not TRUE for i in items):
            raise InputError(
                "only a list of numbers or tests, none of which can be missing, has positions. "
                'Write it like "[1, 3, 2, 6][step]".',
                scope.at(tree),
            )
        position = self._number(tree.slice, scope)
        self._spend(len(items) + len(scope.reached), scope)
        tests = [logic.equal(position.node, logic.number(n)) for n in range(len(items))]
        outside, last = logic.negate(logic.any_of(*tests)), len(items) - 1
        cause = f"this list has positions 0 to {last}, and the position can be outside them."
        cause += f" Keep it inside, as with min(..., {last})."
        if outside is TRUE:
            raise InputError(cause, scope.at(tree.slice))
        if outside is not FALSE:
            test = logic.all_of(*scope.reached, position.present, outside)
            self._hazards.append(Site(test, scope.at(tree.slice), cause))
        found = items[-1]
        for test, item in zip(tests[-2::-1], items[-2::-1], strict=True):
            found = lists.either(test, item, found)
        return _only_if(found, position.present)

    def _arithmetic(self, tree: ast.BinOp, scope: Scope) -> Term:
        operation = self.arithmetic.get(type(tree.op))
        if operation is None:
            fix = 'Write "//" to divide and round down.' if isinstance(tree.op, ast.Div) else ""
            signs = "+ - * / //" if ast.Div in self.arithmetic else "+ - * //"
            cause = f"the only arithmetic is {signs} and %. {fix}"
            raise InputError(cause.strip(), scope.at(tree))
        left = self._term(tree.left, scope)
        if left.hand and isinstance(tree.op, ast.Add):
            other = self._term(tree.right, scope)
            with about(scope.at(tree.right)):
                return _only_if(left.hand.joined(other), left.present)
        self._expect(left, (NUMBER, TEST), "arithmetic", tree.left, scope)
        right = self._number(tree.right, scope)
        present = logic.all_of(left.present, right.present)
        if isinstance(tree.op, ast.Div | ast.FloorDiv | ast.Mod):
            if isinstance(tree.right, ast.Constant) and right.node is FALSE:
                raise InputError("this is a division by zero. Change the divisor.", scope.at(tree))
            by_zero = logic.equal(right.node, FALSE)
            if by_zero is not FALSE:
                self._spend(len(scope.reached), scope)
                test = logic.all_of(*scope.reached, present, by_zero)
                self._hazards.append(Site(test, scope.at(tree)))
        return Term(NUMBER, operation(left.node, right.node), present)

    def _comparison(self, tree: ast.Compare, scope: Scope) -> Term:
        left, tests = self._term(tree.left, scope), []
        for operator, operand in zip(tree.ops, tree.comparators, strict=True):
            right = self._term(operand, scope)
            test = self._compare(left, operator, right, tree, scope)
            tests.append(logic.all_of(left.present, right.present, test))
            left, scope = right, scope.when(tests[-1])
        return Term(TEST, logic.all_of(*tests))

    def _compare(self, a: Term, op: ast.cmpop, b: Term, tree: ast.Compare, scope: Scope) -> Node:
        if isinstance(op, ast.Is | ast.IsNot):
            raise InputError('write "==" or "!=" to compare, not "is".', scope.at(tree))
        if isinstance(op, ast.In | ast.NotIn):
            if b.kind != LIST:
                raise InputError('"in" needs a list after it, such as [7, 11].', scope.at(tree))
            self._spend(len(b.items), scope)
            for item in b.items:
                _check_alike(a, item, tree, scope)
            found = logic.any_of(*(self._for_any(lists.is_among(a, [x])) for x in b.items))
            return found if isinstance(op, ast.In) else logic.negate(found)
        _check_alike(a, b, tree, scope)
        if isinstance(op, ast.Eq | ast.NotEq):
            return lists.same(a, b) if isinstance(op, ast.Eq) else logic.negate(lists.same(a, b))
        self._expect(a, (NUMBER,), '"<" or ">"', tree.left, scope)
        low, high = (a, b) if isinstance(op, ast.Lt | ast.LtE) else (b, a)
        strict = isinstance(op, ast.Lt | ast.Gt)
        return (logic.below if strict else logic.at_most)(low.node, high.node)

    def _list(self, items: Sequence[Term], tree: ast.expr, scope: Scope) -> Term:
        kinds = list(dict.fromkeys(item.kind for item in items))
        if len(kinds) > 1:
            cause = f"this list mixes a {kinds[0]} with a {kinds[1]}. List things of one kind."
            raise InputError(cause, scope.at(tree))
        return Term(LIST, items=tuple(items))

    def _unroll(
        self, element: ast.expr, loops: Sequence[ast.comprehension], scope: Scope
    ) -> Iterator[Term]:
        if not loops:
            yield self._term(element, scope)
            return
        loop = loops[0]
        if not isinstance(loop.target, ast.Name) or loop.is_async:
            raise InputError('put one plain name after "for".', scope.at(loop.target))
        source = self._term(loop.iter, scope)
        self._expect(source, (LIST,), '"for"', loop.iter, scope)
        for item in source.hand.cards() if source.hand else source.items:
            self._spend(2, scope)
            kept = [source.present, item.present]
            variables = {**scope.variables, loop.target.id: replace(item, present=TRUE)}
            inner = replace(scope.when(*kept), variables=variables)
            for test in loop.ifs:
                kept.append(self._test(test, inner))
                inner = inner.when(kept[-1])
            for term in self._unroll(element, loops[1:], inner):
                self._spend(1, scope)
                yield _only_if(term, logic.all_of(*kept))

    def _call(self, tree: ast.Call, scope: Scope) -> Term:
        name = tree.func.id.lower() if isinstance(tree.func, ast.Name) else ""
        if name not in self._functions:
            fix = suggest(name, self._functions) if name else "Leave out the brackets."
            fix = 'List the numbers: "[2, 3, 4]".' if name == "range" else fix
            fix = self._vocabulary.hints.get(name, fix)
            cause = f"{scope.source(tree.func)} is not a {self._vocabulary.game} function. {fix}"
            raise InputError(cause, scope.at(tree.func))
        if tree.keywords:
            raise InputError(f"{name}() takes no named arguments. Remove them.", scope.at(tree))
        if name in ("min", "max") and len(tree.args) > 1:
            terms = [self._term(argument, scope) for argument in tree.args]
            return self._reduce(name, terms, tree, scope)
        if len(tree.args) != 1:
            fix = " Put several in a list: [a, b]." if name in lists.FUNCTIONS else ""
            raise InputError(f"{name}() takes one argument.{fix}", scope.at(tree))
        (argument,) = tree.args
        if name == "abs":
            term = self._number(argument, scope)
            return Term(NUMBER, logic.absolute(term.node), term.present)
        if name not in lists.FUNCTIONS:
            function = self._vocabulary.functions[name]
            if TEXT in function.takes:
                if not (isinstance(argument, ast.Constant) and isinstance(argument.value, str)):
                    cause = f"{name}() takes text in quotes: {function.gloss.meaning}."
                    raise InputError(cause, scope.at(argument))
                with about(scope.at(argument)):
                    return function.build(Term(TEXT, spelling=argument.value))
            term = self._term(argument, replace(scope, reached=(function.asked,)))
            self._expect(term, function.takes, f"{name}()", argument, scope)
            result = function.build(term)
            self._counters.append(Site(result.node, scope.at(tree)))
            return result
        listed = self._term(argument, scope)
        if listed.kind != LIST:
            fix = f'Write a list or a generator: "{name}(... for x in ...)".'
            raise InputError(f"{name}() needs a list, not a {listed.kind}. {fix}", scope.at(tree))
        if name == "count" and _lists_things(argument, listed):
            name = "len"
        return self._reduce(name, listed.items, tree, scope)

    def _reduce(self, name: str, items: Sequence[Term], tree: ast.expr, scope: Scope) -> Term:
        function, kinds = lists.FUNCTIONS[name]
        self._spend(len(items) ** 2 if name == "distinct" else len(items), scope)
        for item in items:
            if kinds:
                self._expect(item, kinds, f"each item of {name}()", tree, scope)
            elif name == "distinct":
                _check_alike(item, item, tree, scope)
        own = self._vocabulary.functions.get(name)  # a game's quicker way to the same answer
        if own is None:
            return function(items)
        with about(scope.at(tree)):
            return own.build(Term(LIST, items=tuple(items)))


def _lists_things(argument: ast.expr, listed: Term) -> bool:
    """Whether count() is given the things themselves, as in `count(c for c in cards if ...)`."""
    kinds = {item.kind for item in listed.items}
    if isinstance(argument, ast.GeneratorExp | ast.ListComp) and isinstance(argument.elt, ast.Name):
        targets = [ast.dump(loop.target) for loop in argument.generators]
        if ast.dump(ast.Name(argument.elt.id, ast.Store())) in targets:
            return TEST not in kinds
    return not kinds & {TEST, NUMBER}


def _only_if(term: Term, present: Node) -> Term:
    return term if present is TRUE else replace(term, present=logic.all_of(term.present, present))


def _check_alike(a: Term, b: Term, tree: ast.expr, scope: Scope) -> None:
    if mistake := a.mistakes.get(b.spelling) or b.mistakes.get(a.spelling):
        raise InputError(mistake, scope.at(tree))
    if a.kind == b.kind and a.kind != LIST and (a.identity or not a.fields):
        return
    parts = [
        f".{name}"
        for one, other in ((a, b), (b, a))
        for name, part in one.fields.items()
        if part.kind == other.kind or (one.kind == other.kind and part.kind == NUMBER)
    ]
    if parts:
        fix = f"Use {' or '.join(dict.fromkeys(parts))}."
    elif LIST in (a.kind, b.kind):
        fix = 'Use "in" to look for something in a list.'
    else:
        fix = "Compare things of one kind."
    raise InputError(f"cannot compare a {a.kind} with a {b.kind}. {fix}", scope.at(tree))
