"""One game played out on given cards, for a person to follow."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import cycle

from houseedge.cards.card import SUITS, Card
from houseedge.games.cards.steps.hands import DECK, number_of, parts_of
from houseedge.games.cards.steps.model import ShownEntry, Sighting, Step, Steps
from houseedge.wager.logic import OPERATIONS, Node
from houseedge.wager.settlement import check_hazard, first_hazard

# Like `Play.choice`, or None to wait for a person.
Chooser = Callable[[Mapping[int, Sequence[Sighting]], Mapping[int, str]], str | None]


class PlayedOut:
    """A game played until it is over, or until it needs a card or a choice that is not given."""

    def __init__(self, steps: Steps, cards: Iterable[Card], choose: Chooser) -> None:
        self.hands: dict[str, list[Card]] = {hand: [] for hand in steps.hands}
        self.ran: list[Step] = []
        self.choices: dict[int, str] = {}  # by the position of the step
        self.needs_card = ""  # the hand that is waiting for a card
        self.needs_choice: Step | None = None
        self._dealt: dict[str, list[Card]] = defaultdict(list)  # by step and hand
        self._chosen: dict[str, int] = {}
        shoe, sights = iter(cards), dict[int, Sequence[Sighting]]()
        for step in steps.each:
            if not self.answers([step.runs])[0]:
                continue
            self.ran.append(step)
            for hand, printed in step.start:
                self.hands[hand].append(printed)
            for hand in cycle(step.turns) if step.until else step.turns:
                if (card := next(shoe, None)) is None:
                    self.needs_card = hand
                    return
                self.hands[hand].append(card)
                self._dealt[f"{step.position} {hand}"].append(card)
                if self.answers([step.stops])[0]:
                    break
            if step.choose:
                sights[step.position], names = [*map(self._sight, step.shown)], [*dict(step.choose)]
                fixed = names[self.answers([step.chosen])[0]] if step.play else None
                if (name := fixed or choose(sights, self.choices)) is None:
                    self.needs_choice = step
                    return
                self.choices[step.position] = name
                self._chosen[f"{step.position} choice"] = names.index(name)
        check_hazard(steps.hazards, self.answers([first_hazard(steps.hazards)])[0])

    def answers(self, questions: Iterable[Node]) -> tuple[int, ...]:
        """The value of each node, on the cards so far."""
        known: dict[Node, int] = {}
        return tuple(self._value(question, None, known) for question in questions)

    def _sight(self, shown: ShownEntry) -> Sighting:
        values = self.answers(shown.values)
        if not shown.is_cards:
            return values[1] if values[0] else None
        cards = [Card(*divmod((face - 1) % DECK, len(SUITS))) for face in values if face]
        return [str(x) if face > DECK else x for x, face in zip(cards, values, strict=False)]

    def _value(self, node: Node, each: Card | None, known: dict[Node, int]) -> int:
        """The value of a node. Inside a fold over a loop's cards, `each` is the present card."""
        if node.constant is not None:
            return node.constant
        if node not in known:
            if node.op == "fact":
                known[node] = self._fact(node, each)
            elif node.op == "fold":
                run, _, how = node.name.rpartition(" ")
                values = [self._value(node.args[0], card, {}) for card in self._dealt[run]]
                known[node] = sum(values) if how == "sum" else max(values, default=0)
            else:
                operation = node.function if node.op == "lookup" else OPERATIONS[node.op]
                known[node] = int(operation(*(self._value(x, each, known) for x in node.args)))
        return known[node]

    def _fact(self, fact: Node, each: Card | None) -> int:
        owner, _, part = fact.name.partition(".")
        run, _, which = owner.rpartition(" ")
        cards = self._dealt[run]
        if not part:
            return len(cards) if which == "length" else self._chosen.get(owner, 0)
        if which != "each":
            position = int(which.removeprefix("at"))
            each = cards[position] if -len(cards) <= position < len(cards) else None
        return parts_of(number_of(each) if each else 0)[part]
