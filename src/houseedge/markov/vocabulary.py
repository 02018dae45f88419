"""The counters that a game can lend to the condition language: times, streak and first."""

from math import inf

from houseedge.wager import logic
from houseedge.wager.logic import FALSE, TRUE, Node, number
from houseedge.wager.vocabulary import NUMBER, TEST, Function, Gloss, Term

ROUNDS = logic.call("times", TRUE, 1, inf)  # the rounds so far, including this one
FIRST_ROUND = logic.at_most(ROUNDS, number(1))


def first(node: Node) -> Node:
    """A node's value on the first round, when each counter has seen just that round."""
    while counters := [each for each in logic.walk([node]) if each.op == "call"]:
        (node,) = logic.substitute([node], {counter: counter.args[0] for counter in counters})
    return logic.call("first", node, node.low, node.high)


def count_of_rounds(word: str) -> dict[str, Term]:
    """The name that counts a game's rounds: `rolls`, if its word for one is "roll"."""
    meaning = f"{word}s since the bet was made, with this one"
    return {f"{word}s": Term(NUMBER, ROUNDS, gloss=Gloss(meaning, f"the number of {word}s so far"))}


def _counter(name: str, meaning: str, english: str) -> Function:
    def build(term: Term) -> Term:
        test = logic.all_of(term.present, term.node)
        if test.constant is not None:
            return Term(NUMBER, ROUNDS if test is TRUE else FALSE)
        return Term(NUMBER, logic.call(name, test, 0, inf))

    return Function(build, (TEST,), gloss=Gloss(meaning, english))


def counters(word: str) -> dict[str, Function]:
    """The three counters, for a game with this word for a round."""
    return {
        "times": _counter(
            "times",
            f"how many of the bet's {word}s met a test",
            f"the number of {word}s so far on which {{}}",
        ),
        "streak": _counter(
            "streak",
            f"how many {word}s in a row met a test",
            f"the number of {word}s in a row, up to this one, on which {{}}",
        ),
        "first": Function(
            lambda term: Term(term.kind, first(term.node), first(term.present)),
            (NUMBER, TEST),
            FIRST_ROUND,
            Gloss(f"a value on the bet's first {word}", f"{{}} on the bet's first {word}"),
        ),
    }
