"""What the player sees, as questions for a game, and the answers as words."""

from collections.abc import Mapping, Sequence
from math import prod
from typing import NamedTuple

from houseedge.errors import InputError, LimitError, Place, quote
from houseedge.markov.vocabulary import first
from houseedge.wager import logic
from houseedge.wager.condition import Compiler, Site
from houseedge.wager.logic import FALSE, TRUE, Node
from houseedge.wager.vocabulary import LIST, TEST, Term, Vocabulary

MAX_CASES = 30_000  # the ranks of four cards make 28,561

Value = int | bool | str | None  # None for a card that is not drawn


class Sight(NamedTuple):
    """One value that the player learns."""

    text: str
    term: Term
    present: Node
    words: Mapping[int | None, str]  # for a value that is no number, such as a suit

    @property
    def questions(self) -> tuple[Node, Node]:
        """Whether it has a value, and the value."""
        return self.present, logic.choose(self.present, self.term.node, FALSE)

    def value(self, is_present: int, answer: int) -> Value:
        """What the answers to its questions mean."""
        if not is_present:
            return None
        if self.term.says:
            return self.term.says(answer)
        return bool(answer) if self.term.kind == TEST else self.words.get(answer, answer)


class Sights(NamedTuple):
    """All that the player learns, in one wager's language."""

    each: Sequence[Sight]
    hazards: Sequence[Site]
    questions: Sequence[Node]  # the first hazard, and then each sight's two


def sights(texts: Sequence[str], vocabulary: Vocabulary, round: str) -> Sights:
    """Compile what is seen. A whole card is its rank and its suit."""
    each: list[Sight] = []
    hazards: list[Site] = []
    for text in texts:
        place = Place.option("sees", text)
        term, known = Compiler(vocabulary).expression(place)
        if any(node.op == "call" for node in logic.walk([term.node, term.present])):
            cause = f"{quote(text)} counts over several {round}s, and only the next can be seen."
            raise InputError(f"{cause} Leave the count out.", place)
        if term.kind == LIST or (term.fields and not term.identity):
            fix = "Give each value in a $sees of its own."
            raise InputError(f"{quote(text)} is a {term.kind}, and not one value.", place, fix)
        parts = {f"{known.text}.{name}": term.fields[name] for name in term.identity}
        for name, part in (parts or {known.text: term}).items():
            words = vocabulary.words.items()
            named = {own.node.constant: word for word, own in words if own.kind == part.kind}
            each.append(Sight(name, part, known.test, named))
        hazards += known.hazards
    _check_cases(each)
    questions = [logic.first_true([site.node for site in hazards])]
    questions += [question for sight in each for question in sight.questions]
    # A game is asked on the round that settles the bet, and the player sees the first.
    if "first" in vocabulary.functions:
        questions = [each if each.constant is not None else first(each) for each in questions]
    return Sights(each, hazards, questions)


def _check_cases(each: Sequence[Sight]) -> None:
    """There are no more cases than the values' ranges allow, nor than the facts' that they read."""
    nodes = [sight.term.node for sight in each]
    facts = [node for node in logic.walk(nodes) if node.op == "fact"]
    cases = min(prod(int(node.high - node.low) + 1 for node in some) for some in (nodes, facts))
    if cases > MAX_CASES:
        raise LimitError(
            f"this can have {cases:,} values, and the limit is {MAX_CASES:,}. See fewer things, or "
            'see a test, such as "... >= 6", for a number.',
            Place.option("sees"),
        )


def may_be_missing(each: Sequence[Sight]) -> list[str]:
    """The sights that read a card which is not always drawn."""
    return [sight.text for sight in each if sight.present is not TRUE]
