"""The best play at one step, as a few rules that a person could follow, and as a table.

The rules are found greedily, and are exact. Each is a bound on one thing that the bettor knows,
such that all the cases within it, of those that no earlier rule covers, take the same choice.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import partial
from typing import NamedTuple

import numpy as np

from houseedge.cards.card import Detail
from houseedge.cards.card_names import SUIT_WORDS
from houseedge.figures import Exact, series
from houseedge.games.cards.steps.hands import DECK, DealtHand, Slot, card_facts, parts_of
from houseedge.games.cards.steps.model import Step, Steps
from houseedge.games.cards.steps.plan import CountingPlan
from houseedge.games.cards.steps.states import rows_alike, sums
from houseedge.games.choices import Deferred, PlayAtStep, PlayCase
from houseedge.wager import logic
from houseedge.wager.arrays import Array, Evaluator
from houseedge.wager.vocabulary import TEST, Term

_MOST_RULES, _MOST_LISTED, _LEAST_SHARE = 8, 60, 0.25
_SEE_TABLE = "follow the table of cases, in JSON or CSV"
_COUNTS = ("cards of", "ranks in")
_MOST_CASES = 2_000  # more are merged where they hold the same cards in another order
_PARTS = {part: np.array([parts_of(n)[part] for n in range(DECK)], np.int8) for part in parts_of(0)}
# The parts of a hand that may describe a play, by how closely the game reads its cards.
_OF_A_HAND: dict[str, tuple[str, *tuple[Detail, ...]]] = {
    "poker": ("", Detail.RANK, Detail.SUIT),
    "of_a_kind": ("cards of one rank", Detail.RANK, Detail.SUIT),
    "of_a_suit": ("cards of one suit", Detail.SUIT),
    "in_a_row": ("ranks in a row", Detail.RANK, Detail.SUIT),
    "blackjack_total": ("the blackjack total", Detail.VALUE),
    "baccarat_total": ("the baccarat total", Detail.VALUE),
}


class ChoiceCases(NamedTuple):
    """Each case that the bettor can tell apart at one step. All the arrays are by case."""

    step: Step
    known: Sequence[Array]  # what he knew before betting
    history: Sequence[Array]  # as in `Endings`, up to what this step shows
    ways: Array
    total: int
    wins: Array  # by choice too: the sum of the ways times the net results, times `scale`
    scale: int
    best: Array
    is_reached: Array  # by the best play at the earlier steps


class _Known(NamedTuple):
    """One thing that the bettor knows, such as his total, with its value in each case."""

    name: str
    values: Array
    says: Callable[[int], str]
    further: tuple[str, ...] = ()  # the words for above and below, if its values have an order


class _Rule(NamedTuple):
    choice: int
    sentence: str
    covered: Array


class Advice:
    """Describes the cases that the best play reaches."""

    def __init__(self, steps: Steps, decisions: ChoiceCases, plan: CountingPlan) -> None:
        self._of, self._plan, self._detail = decisions, plan, plan.detail
        self._rows = np.flatnonzero(decisions.is_reached)
        self._best, self._names = decisions.best[self._rows], [*dict(decisions.step.choose)]
        self._hands: list[tuple[str, list[Array]]] = []
        self._others: list[_Known] = []
        self._slots: dict[str, Array] = {}
        columns = iter([each[self._rows].astype(np.int64) for each in decisions.history])
        for step in (x for x in steps.choices if x.position <= decisions.step.position):
            asked = next(columns)
            for shown in step.shown:
                values = [next(columns) for _ in shown.values]
                if shown.is_cards:
                    self._hands.append((shown.text, values))
                    self._slots |= zip(shown.slots if asked.all() else (), values, strict=False)
                else:
                    self._others.append(self._named(shown.text, shown.term, *values))
            if step is not decisions.step:
                names = ["not asked", *dict(step.choose)]
                label = f"the choice at step {step.position + 1}"
                self._others.append(_Known(label, asked * (next(columns) + 1), names.__getitem__))
        faces = [face for _, each in self._hands for face in each]
        self._is_one_hand = len(faces) == len(self._slots)  # no card is seen twice, or is missing

    def at_step(self) -> PlayAtStep:
        """The rules and the cases."""
        return PlayAtStep(self._of.step.position + 1, (*self._rules(),), Deferred(self._cases))

    def _named(self, name: str, term: Term, present: Array, values: Array) -> _Known:
        said = {x.node.constant: word for word, x in SUIT_WORDS.items() if x.kind == term.kind}
        said = {0: "false", 1: "true"} if term.kind == TEST else said
        missing = int(values.min(initial=0)) - 1

        def says(value: int) -> str:
            return "missing" if value == missing else said.get(value) or (term.says or str)(value)

        values = np.broadcast_to(np.where(present, values, missing), self._best.shape)
        less = "fewer" if name.startswith(_COUNTS) else "less"
        further = ("better", "worse") if term.says else ("more", less)
        return _Known(name, values, says, further if not said and np.all(present) else ())

    def _known(self) -> Iterator[_Known]:
        """What a rule may be about. The file's own names come first, and so are preferred."""
        named, hands = self._of.step.named.items(), dict(self._hands)
        yield from self._on(self._slots, {x: y for x, y in named if self._plan.keeps(y.node)})
        if self._is_one_hand and len(hands) > 1:
            hands = {"": [*self._slots.values()], **hands}
        for text, faces in hands.items():
            slots, terms = {f"card{n}": face for n, face in enumerate(faces)}, {}
            hand = DealtHand([Slot(card_facts(x), logic.fact(f"{x}.seen")) for x in slots])
            for part, (words, *details) in _OF_A_HAND.items():
                if self._detail in details:
                    owner = text if len(hands) > 1 else ""
                    terms[" in ".join(filter(None, [words, owner]))] = hand[part]
            yield from self._on(slots, terms)
        yield from self._others

    def _on(self, slots: Mapping[str, Array], terms: Mapping[str, Term]) -> Iterator[_Known]:
        """The terms that these cards alone decide. If no suit is read, the cards are unsuited."""
        facts = {f"{slot}.seen": face > 0 for slot, face in slots.items()}
        for n, (slot, face) in enumerate(slots.items()):
            cards = (face - 1 + n % 4 * (self._detail < Detail.SUIT)) % DECK
            facts |= {f"{slot}.{part}": x[cards.astype(np.intp)] for part, x in _PARTS.items()}
        for name, term in terms.items():
            if logic.facts_read(nodes := (term.present, term.node)) <= facts.keys():
                present, values = (x.astype(np.int64) for x in Evaluator(nodes)(facts))
                yield self._named(name, term, present, values)

    def _rules(self) -> list[str]:
        best, known, rules = self._best, list(self._known()), list[_Rule]()
        if not len(best):
            return ["The best play never comes to this choice."]
        left = np.ones(len(best), np.bool_)
        while np.ptp(best[left]) and len(rules) < _MOST_RULES:
            found = [rule for each in known for rule in self._bounds(each, left)]
            merit, rule = max(found, key=lambda each: each[0], default=(0, None))
            if rule is None or merit < _LEAST_SHARE:
                break
            rules.append(rule)
            left = left & ~rule.covered
        usual = int(np.bincount(best[left]).argmax())
        rules += next(filter(None, (self._lists(each, left, usual) for each in known)), [])

        def is_right(some: Sequence[_Rule]) -> bool:
            covers, choices = [x.covered for x in some], [x.choice for x in some]
            return bool((np.select([*covers, True], [*choices, usual]) == best).all())

        for rule in [*rules]:
            fewer = [each for each in rules if each is not rule]
            rules = fewer if is_right(fewer) else rules
        if is_right(rules):
            alone, last = "Always", self._verb(usual)
        else:
            alone, last = "No short rule fits:", _SEE_TABLE
        return [*(x.sentence for x in rules), f"{'Otherwise' if rules else alone} {last}."]

    def _verb(self, choice: int) -> str:
        return self._names[choice].replace("_", " ").strip()

    def _rule(self, choice: int, known: _Known, values: str, covered: Array) -> _Rule:
        verb, words = self._verb(choice), f"if {known.name} is {values}"
        if known.name.startswith(_COUNTS):
            words = f"with {values} {known.name}"
        elif not known.name:  # a poker hand
            words = values if verb in ("play", "fold") else f"with {values}"
        return _Rule(choice, f"{verb.capitalize()} {words}.", covered)

    def _bounds(self, known: _Known, left: Array) -> Iterator[tuple[float, _Rule]]:
        """Each rule on one thing, with the share that it covers of its choice's cases."""
        values, best, found = known.values[left], self._best[left], []
        for sign, further in zip((1, -1), known.further, strict=False):
            other = best != best[(sign * values).argmax()]
            if len(beyond := (sign * values)[sign * values > (sign * values)[other].max()]):
                bound, covered = (
                    known.says(int(sign * beyond.min())),
                    sign * known.values >= beyond.min(),
                )
                found.append(
                    (f"{bound} or {further}" if np.ptp(known.values[covered]) else bound, covered)
                )
        for value in () if known.further else sorted(set(values.tolist())):
            if not np.ptp(best[values == value]):
                found.append((known.says(value), known.values == value))
        for text, covered in found:
            choice = int(best[covered[left]][0])
            share = covered[left].sum() / (best == choice).sum()
            # Of two rules that finish the job, "play Q-6-4 or better" beats "fold Q-6-3 or worse".
            yield share + choice * (share == 1), self._rule(choice, known, text, covered)

    def _lists(self, known: _Known, left: Array, usual: int) -> list[_Rule]:
        """Rules that list the values of one thing for the rarer choices, if a few will do."""
        choices = range(len(self._names))
        listed = [set(known.values[left & (self._best == n)].tolist()) for n in choices]
        values, rules = sum(map(len, listed)), []
        if values == len(set[int]().union(*listed)) <= len(listed[usual]) + _MOST_LISTED:
            for n in (n for n in choices if listed[n] and n != usual):
                words = series([known.says(x) for x in sorted(listed[n], reverse=True)], "or")
                covered = (known.values[:, None] == [*listed[n]]).any(axis=1)
                rules.append(self._rule(n, known, words, covered))
        return rules

    def _cases(self) -> Iterator[PlayCase]:
        cards = ["", *(str(self._plan.card(n)) for n in range(2 * DECK))]
        hands, others = self._hands, self._others
        groups = examples = np.arange(len(self._best))
        if self._is_one_hand and len(hands) > 1 and len(groups) > _MOST_CASES:
            faces = np.array([*self._slots.values()]).astype(np.intp)
            digits = (2 * DECK + 1) ** np.arange(len(faces), dtype=np.int64)
            orders = [np.sort(np.array(each)[faces], axis=0) for each in self._plan.seen_as]
            codes = np.array([digits @ each for each in orders])
            merged, firsts = rows_alike([codes.min(axis=0)], len(groups))
            if len(faces) < 9 and (self._best[firsts][merged] == self._best).all():
                groups, examples, others = merged, firsts, []
                hands = [(" + ".join(dict(hands)), [*np.sort(faces, axis=0)])]
        add = partial(sums, groups, len(examples))
        ways = add(self._of.ways[self._rows]).tolist()
        wins = [add(each[self._rows]).tolist() for each in self._of.wins.T]
        parts = [
            [f"{text} {' '.join(cards[n] for n in row if n) or 'none'}" for row in rows]
            for text, faces in hands
            for rows in [np.array(faces)[:, examples].T.tolist()]
        ]
        parts += [[f"{x.name} {x.says(n)}" for n in x.values[examples].tolist()] for x in others]
        for n, best in enumerate(self._best[examples].tolist()):
            means = (Exact(Fraction(each[n], ways[n] * self._of.scale)) for each in wins)
            seen, chance = "; ".join(x[n] for x in parts), Exact(Fraction(ways[n], self._of.total))
            returns = dict(zip(self._names, means, strict=True))
            yield PlayCase(seen, self._names[best], chance, returns)
