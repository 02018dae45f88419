"""The condition language as a strategy has it: with money, a memory, and the bets that are up."""

import ast
import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from functools import cache

from houseedge.amounts import AMOUNT, parse_amount
from houseedge.errors import InputError, LimitError, Notice, Place, quote, suggest
from houseedge.files.toml import Section
from houseedge.games.flow import Flow
from houseedge.strategies.expression import Expression
from houseedge.wager import logic, syntax
from houseedge.wager.condition import Compiler, Condition, Scope, Site
from houseedge.wager.lists import FUNCTIONS
from houseedge.wager.logic import TRUE, Node
from houseedge.wager.pays import thousands_doubt, unsigned
from houseedge.wager.vocabulary import NUMBER, TEST, Term, Vocabulary

# These facts have names that start with "the ", which no game's facts do.
BANKROLL, PROFIT, NET = (logic.money(f"the {name}") for name in ("bankroll", "profit", "net"))
OWN, NEW_SHOOTER = logic.fact("the own", 0, 12), logic.fact("the new_shooter")
MAX_STAKES = 100

_POINTS = (0, *range(2, 7), *range(8, 13))
_NAMED = r"(?i)(\bup\( *)([a-z](?:[\w' -]{0,200}\w)?)"
_GROUPED = r"(?<![\w.])[1-9][0-9]{0,2}(?:,[0-9]{3})+(?![0-9])"  # as in min(bet, 1,500)
_SEEN_BY = {
    NET: '"net" is what a stake won, so only on_win, on_loss and on_push see it.',
    OWN: '"own" is a line bet\'s point, so only its odds, take_down and on_ rules see it.',
}


@cache
def up(bet: int, point: int | None = None) -> Node:
    """How many of the bet at this position are up, or how many with this point of their own."""
    return logic.fact(f"the bet {bet} on {point}", 0, MAX_STAKES)


def is_up(node: Node) -> bool:
    """Whether the node is a count that `up` made."""
    return node.name.startswith("the bet ")


def remembered(name: str) -> Node:
    """The fact that stands for a variable of the [memory]."""
    return logic.money(f"the memory {name}")


def _is_of_round(fact: Node) -> bool:
    return not fact.name.startswith("the ")


class StrategyCompiler(Compiler):
    """Compiles a strategy's expressions. `bets` says of each name whether it is a line bet."""

    arithmetic = Compiler.arithmetic | {ast.Div: logic.ratio}

    def __init__(
        self,
        words: Vocabulary,
        flow: Flow,
        bets: Sequence[tuple[str, bool]],
        memory: Collection[str],
        defines: Mapping[str, Place],
    ) -> None:
        self._flow, self._bets = flow, bets
        self.reads: dict[Node, Place] = {}  # each fact or question, and where it is first read
        self.doubts: list[str] = []
        # A counter runs from when a bet is made, so it means nothing to a strategy.
        names = {name: term for name, term in words.names.items() if term.node.op != "call"}
        functions = {name: each for name, each in words.functions.items() if name in FUNCTIONS}
        counters = {*words.names, *words.functions} - {*names, *functions}
        names |= {"bankroll": Term(NUMBER, BANKROLL), "profit": Term(NUMBER, PROFIT)}
        names["net"] = Term(NUMBER, NET)
        if flow.phase:
            names |= {"own": Term(NUMBER, OWN), "new_shooter": Term(TEST, NEW_SHOOTER)}
        hints = dict.fromkeys(counters, "A strategy keeps its counts in [memory].")
        hints |= {name: f"To count that bet, write up({name})." for name, _ in bets}
        vocabulary = replace(
            words,
            names=names | {name: Term(NUMBER, remembered(name)) for name in memory},
            words={word: term for word, term in words.words.items() if word not in memory},
            functions=functions,
            hints={**words.hints, **hints},
            later=frozenset(defines),
        )
        super().__init__(vocabulary, defines)

    def test(self, table: Section, key: str, *sees: Node, after: bool = False) -> Expression | None:
        """The condition under this key, if there is one.

        It may read NET or OWN only if it `sees` them, and a round's result only `after` the round.
        """
        if key not in table:
            return None
        value = table.values[key]
        typed = str(value) if isinstance(value, bool) else table.text(key) and value
        place = replace(table.place(key), value=typed or "")
        return self._expression(self.condition(place), place, sees, after)

    def amount(self, table: Section, key: str, *sees: Node, after: bool = False) -> Expression:
        """The amount under this key, which is a number or an expression."""
        value, place = table.values[key], table.place(key)
        if isinstance(value, bool) or not isinstance(value, str | int | Decimal):
            cause = f'{quote(key)} must be a number, like 10, or an expression, like "2 * unit".'
            raise InputError(cause, place)
        if not isinstance(value, str) or (
            len(value) < 50 and AMOUNT.fullmatch(unsigned(value, place))
        ):
            number = exact_node(parse_amount(unsigned(value, place), place))
            self._check_decimal_point(place)
            return self._expression(Condition("", number), place, sees, after)
        return self._expression(self._compile(place, self._amount), place, sees, after)

    def _parse(self, place: Place) -> tuple[ast.expr, str]:
        # A bet may be named "pass" or "place-6", which Python would not read as one name.
        named = re.sub(_NAMED, lambda call: call[1] + _as_name(call[2]), place.value)
        self._check_decimal_point(place)
        if grouped := re.search(_GROUPED, named):
            whole, where = grouped[0].replace(",", ""), place.at(*grouped.span())
            cause = f"a comma divides two numbers here. If {grouped[0]} is one, write {whole}."
            if ",0" in grouped[0]:
                raise InputError(cause, where)
            self.doubts.append(Notice(f"{cause} If not, put a space after the comma.", where))
        if sign := re.search(r"[$€£¥]", named):
            raise InputError("leave this sign out of an expression.", place.at(*sign.span()))
        return syntax.parse(named, place, decimals=True)

    def _check_decimal_point(self, place: Place) -> None:
        if doubt := thousands_doubt(place.value[:100]):
            self.doubts.append(Notice(doubt, place))

    def _expression(
        self, read: Condition, place: Place, sees: Sequence[Node], after: bool
    ) -> Expression:
        expression = Expression(
            [read.test], lambda x: after and _is_of_round(x), place, read.hazards
        )
        for node in expression.reads:
            if node in _SEEN_BY and node not in sees:
                raise InputError(_SEEN_BY[node], place)
            if not after and _is_of_round(node) and node is not self._flow.phase:
                raise InputError(
                    "this is read before the bets are made, and asks about a result that is not "
                    "known yet. Keep the last result in [memory], with an [[after]] rule.",
                    place,
                )
            self.reads.setdefault(node, place)
        return expression

    def _amount(self, tree: ast.expr, scope: Scope) -> Node:
        term = self._term(tree, scope)
        if term.kind != NUMBER:
            fix = 'Write it like "1 if ... else 0".' if term.kind == TEST else "Give a number."
            raise InputError(f"{scope.source(tree)} is a {term.kind}. {fix}", scope.at(tree))
        if term.present is not TRUE:
            cause = "this can be missing, as a card that is not drawn is. Say what it is then."
            self._hazards.append(Site(logic.negate(term.present), scope.at(tree), cause))
        return term.node

    def _dispatch(self, tree: ast.expr, scope: Scope) -> Term:
        match tree:
            case ast.Constant(value=float()):
                typed = scope.line[slice(*syntax.span(tree, scope.line))]
                return Term(NUMBER, exact_node(parse_amount(typed, scope.at(tree))))
            case ast.Call(func=ast.Name(id=name)) if name.lower() == "up":
                return Term(NUMBER, self._up(tree, scope))
        return super()._dispatch(tree, scope)

    def _up(self, tree: ast.Call, scope: Scope) -> Node:
        match tree.args:
            case [ast.Name(id=name) | ast.Constant(value=str(name)) as typed, *more] if (
                len(more) < 2 and not tree.keywords
            ):
                names = [_as_name(known) for known, _ in self._bets]
            case _:
                cause = "up() takes a bet's name, and perhaps a point: up(come) or up(come, 6)."
                raise InputError(cause, scope.at(tree))
        if names.count(_as_name(name)) != 1:
            fix = suggest(name, [known for known, _ in self._bets])
            raise InputError(f"no one bet is named {quote(name.lower())}. {fix}", scope.at(typed))
        bet = names.index(_as_name(name))
        if not more:
            return up(bet)
        if not self._bets[bet][1]:
            cause = f"only a line bet has a point of its own. Write up({name.lower()})."
            raise InputError(cause, scope.at(tree))
        point = self._number(more[0], scope).node
        if point.constant not in (None, *_POINTS):
            raise InputError(f"{point.constant} is never a point.", scope.at(more[0]))
        self._spend(len(_POINTS), scope)
        on = ((logic.equal(point, logic.number(n)), up(bet, n)) for n in _POINTS)
        return logic.add(*(logic.multiply(test, count) for test, count in on))


def _as_name(name: str) -> str:
    """A bet's name as an identifier. It keeps its length, so errors point at the right place."""
    return re.sub(r"\W", "_", name).capitalize()


def exact_node(number: Fraction) -> Node:
    """A number as an expression holds it."""
    if max(abs(number.numerator), number.denominator) > logic.MAX_VALUE:
        raise LimitError("this number has too many digits. Use a shorter one.")
    top, bottom = map(logic.number, number.as_integer_ratio())
    return top if bottom is TRUE else logic.ratio(top, bottom)
