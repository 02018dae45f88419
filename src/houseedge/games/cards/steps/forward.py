"""The exact ways of each answer to some questions, under every way to play a game in steps.

The game is dealt forward, for all deals at once. After each move, every largest piece of a later
condition that reads only the past is evaluated, and the past is then forgotten. So states merge as
soon as nothing later can tell them apart. Before a deal, kinds of card that nothing later can tell
apart in some state are pooled in that state: at Andar Bahar, those that match and those that do
not.
"""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from math import perm
from typing import NamedTuple

import numpy as np

from houseedge.cards import draws
from houseedge.cards.shoe import Shoe
from houseedge.errors import HouseEdgeError, InputError, LimitError, about
from houseedge.games.cards.steps.hands import MAX_RUN, Run, card_facts, parts_of
from houseedge.games.cards.steps.model import Step, Steps
from houseedge.games.cards.steps.plan import CountingPlan
from houseedge.games.cards.steps.states import DEALT, NextCards, States, joined, rows_alike
from houseedge.memory import remembered
from houseedge.progress import Progress
from houseedge.wager import logic
from houseedge.wager.arrays import Array, Evaluator
from houseedge.wager.logic import TRUE, Node

MAX_STATES = 1_000_000  # while cards are still to come
MAX_ENDINGS = 3_000_000  # once none are
MAX_LAST_DEALS = 300_000_000  # states times draws at the last cards; about half a minute
MAX_LOOP_DEALS = 2_000_000  # states times draws, over a whole loop

_MOST_POOLINGS = 200_000  # kinds of card times states that may pool them differently
_SCOUTS, _SCOUT_AFTER = 30, 100_000  # states to send ahead in a loop, after so many deals


class Endings(NamedTuple):
    """Every different end of the game. The ways of those that one play leads to make `total`."""

    answers: Sequence[Array]  # by question
    history: Sequence[Array]  # for each choice in turn: whether it was asked, `seen` and `chosen`
    ways: Array
    total: int
    plan: CountingPlan
    used: Array  # by kind, the cards that were dealt and read, if that was asked for
    stand_ins: Array  # by kind, the kind that it is counted as from the start


@remembered
def endings(
    steps: Steps, shoe: Shoe, questions: tuple[Node, ...], by_cards: bool, *, progress: Progress
) -> Endings:
    """Counts a game. With `by_cards`, endings that took different kinds of card stay apart."""
    return _Count(steps, shoe, questions, by_cards, progress).run()


def _card_by_card(roots: Sequence[Node]) -> tuple[Node, ...]:
    """Rewrites `(a if test else b) == x` as `(a == x) if test else (b == x)`, and likewise `<=`.

    A hand's last card may be from a loop or from before it. Once each is compared by itself, it is
    plain that only the comparison is read, and so the kinds of card can be pooled.
    """

    @cache
    def compared(test: Node) -> Node:
        for n, arg in enumerate(test.args if test.op in ("eq", "le") else ()):
            if arg.op == "if" and any(" at" in name for name in logic.facts_read(arg.args[1:])):
                sides = (
                    logic.rebuild(test, [*test.args[:n], x, *test.args[n + 1 :]])
                    for x in arg.args[1:]
                )
                return logic.choose(arg.args[0], *map(compared, sides))
        return test

    new: dict[Node, Node] = {}
    for node in logic.walk(roots):
        new[node] = compared(logic.rebuild(node, [new[arg] for arg in node.args]))
    return tuple(new[root] for root in roots)


def _grouped(cards: NextCards) -> NextCards:
    """The game's last cards, with the draws grouped where no condition can tell them apart."""
    roots, pieces = logic.separate(
        cards.evaluate.roots, lambda fact: "drawn" if fact.name in cards.facts else None
    )
    own, size = pieces.get("drawn", {}), len(cards.starts)
    found = [np.broadcast_to(x, (size, 1)) for x in Evaluator([*own.values()])(cards.facts)]
    groups, examples = rows_alike(found, (size, 1))
    order = np.argsort(groups)
    return cards._replace(
        draws=cards.draws.at(order),
        starts=np.searchsorted(groups[order], np.arange(len(examples))),
        facts={fact.name: values[examples] for fact, values in zip(own, found, strict=True)},
        evaluate=Evaluator(roots),
    )


class _Count:
    """One forward pass. `_later` holds the conditions to come, as nodes over a state's values."""

    def __init__(
        self,
        steps: Steps,
        shoe: Shoe,
        questions: Sequence[Node],
        by_cards: bool,
        progress: Progress,
    ) -> None:
        self._steps, self._shoe, self._progress = steps, shoe, progress
        self._asked, self._by_cards = len(questions), by_cards
        self._plan = plan = CountingPlan(steps, shoe, questions, by_cards)
        self._parts = {
            part: np.array([parts_of(card)[part] for card in plan.cards.tolist()], np.int8)
            for part in parts_of(0)
        }
        history = [x for step in steps.choices for x in (step.runs, *step.seen, step.chosen)]
        self._wanted = [f"answer {n}" for n in range(len(questions) + len(history))]
        later = dict(zip(self._wanted, (*questions, *history), strict=True))
        later["unread"] = plan.unread
        for n, move in enumerate(plan.moves):
            later[f"runs {n}"] = move.step.runs
            if not (move.slots or move.is_choice):
                later[f"stops {n}"] = move.step.stops
        # A fold becomes a fact of its loop. What it takes from a card is read under that name.
        folds = [node for node in logic.walk(later.values()) if node.op == "fold"]
        swaps = {x: logic.fact(f"{x.name}{n}", x.low, x.high) for n, x in enumerate(folds)}
        later |= {swaps[fold].name: fold.args[0] for fold in folds}
        nodes = logic.substitute([*later.values()], swaps)
        self._later = dict(
            zip(later, _card_by_card(nodes) if steps.has_loop else nodes, strict=True)
        )

    def run(self) -> Endings:
        plan, moves = self._plan, self._plan.moves
        states = States({DEALT: np.zeros(1, np.int16)}, plan.stock[:, None], np.ones(1, np.int64))
        stand_ins = self._stand_ins(states)
        first = states = states.pooled(stand_ins) if self._by_cards else states
        for n, move in enumerate(moves):
            self._done, self._move = n, move
            self._keeps_shoe = self._by_cards or not all(x.is_choice for x in moves[n + 1 :])
            is_in_one_order = n == 0 and len(plan.renamings) > 1
            if not (move.is_choice or is_in_one_order or self._by_cards):
                states = self._pooled(states)
            runs = states.column(self._later.pop(f"runs {n}")) != 0
            running, idle = states.at(runs), states.at(~runs)
            with about(move.step.place):
                if move.slots:
                    states = self._deal(running, idle, is_in_one_order)
                else:
                    states = (self._choose if move.is_choice else self._loop)(running, idle)
            self._check(len(states.ways))
        states, total = self._ended(states if self._by_cards else states.without_shoe())
        columns = [states.values[name] for name in self._wanted]
        used = first.left[: len(states.left)] - states.left
        answers, history = columns[: self._asked], columns[self._asked :]
        return Endings(answers, history, states.ways, total, plan, used, stand_ins[:, 0])

    def _ended(self, states: States) -> tuple[States, int]:
        """The answers, with the ways of each as if every deal took as many cards as the longest."""
        shoe, dealt = self._shoe, states.values[DEALT]
        needed = int((dealt + states.column(self._later["unread"])).max())
        if needed > shoe.size and not shoe.infinite:
            raise self._runs_out()
        longest = int(dealt.max())
        more = [
            shoe.size ** (longest - n) if shoe.infinite else perm(shoe.size - n, longest - n)
            for n in range(longest + 1)
        ]
        states = self._widened(states, 0).keeping({x: self._later[x] for x in self._wanted})
        ways = states.ways * np.array(more, states.ways.dtype)[dealt.astype(np.intp)]
        values = {name: states.values[name] for name in self._wanted}
        return States(values, states.left, ways).merged(), shoe.deals(longest)

    def _widened(self, states: States, more: int) -> States:
        """The states, with Python integers for ways if so many more cards could overflow them."""
        cards = int(states.values[DEALT].max(initial=0)) + more
        most = self._shoe.deals(cards if self._shoe.infinite else min(cards, self._shoe.size))
        return states if most < 2**62 else states._replace(ways=states.ways.astype(object))

    def _forget(self, known: Sequence[str]) -> dict[str, Node]:
        """Replaces each piece of `_later` that reads only these facts by a name. Returns those."""
        side, facts = f"kept{self._done}", set(known)
        later, pieces = logic.separate(
            [*self._later.values()], lambda fact: side if fact.name in facts else None
        )
        self._later = dict(zip(self._later, later, strict=True))
        return {fact.name: piece for fact, piece in pieces.get(side, {}).items()}

    def _pooled(self, states: States) -> States:
        stand_ins = self._stand_ins(states)
        is_plain = (stand_ins == np.arange(len(stand_ins))[:, None]).all()
        return states if is_plain else states.pooled(stand_ins).merged()

    def _stand_ins(self, states: States) -> Array:
        """For each kind of card and each state, a kind that stands for all those that act alike.

        Later conditions depend on a card only through their pieces that read it and the past.
        """

        def card_read(fact: Node) -> str | None:
            owner, is_card, _ = fact.name.partition(".")
            return "" if fact.name in states.values else owner if is_card else None

        by_card = logic.separate([*self._later.values()], card_read)[1]
        evaluate = Evaluator([x for card, own in by_card.items() if card for x in own.values()])
        names, kinds = [fact.name for fact in evaluate.facts], len(self._plan.cards)
        past = [name for name in names if name in states.values]
        rows, examples = rows_alike([states.values[name] for name in past], len(states.ways))
        if len(examples) * kinds > _MOST_POOLINGS:
            return np.arange(kinds)[:, None]
        facts = {name: states.values[name][examples][None, :] for name in past}
        facts |= {x: self._parts[x.partition(".")[2]][:, None] for x in names if x not in facts}
        shape = kinds, len(examples)
        groups, cells = rows_alike([np.arange(shape[1])[None, :], *evaluate(facts)], shape)
        stand_ins: Array = (cells[groups] // shape[1]).astype(np.int8).reshape(shape)[:, rows]
        return stand_ins

    def _choose(self, running: States, idle: States) -> States:
        step = self._move.step
        self._check(len(running.ways) * len(step.choose))
        kept = self._forget([*running.values, step.chosen.name])
        parts = [running.keeping(kept, {step.chosen.name: n}) for n in range(len(step.choose))]
        return joined([*parts, idle.keeping(kept, {step.chosen.name: 0})])

    def _deal(self, running: States, idle: States, is_in_one_order: bool) -> States:
        slots = self._move.slots
        blanks = {x.name: int(x.low) for slot in slots for x in card_facts(slot).values()}
        kept = self._forget([*running.values, *blanks])
        if not self._shoe.infinite and (running.values[DEALT] + len(slots) > self._shoe.size).any():
            raise self._runs_out()
        parts = [self._for_later(idle).keeping(kept, blanks)]
        if len(running.ways):
            some = self._draws(running, len(slots))
            some = self._plan.in_one_order(some) if is_in_one_order else some
            deals = len(running.ways) * len(some.ways)
            self._check(deals, MAX_STATES if self._keeps_shoe else MAX_LAST_DEALS)
            cards = self._next_cards(slots, some, Evaluator([*kept.values()]), [*kept])
            cards = cards if self._keeps_shoe else _grouped(cards)
            for part in self._widened(running, len(slots)).dealt(cards, self._keeps_shoe):
                self._progress("Dealing the steps", self._done, len(self._plan.moves))
                parts.append(part if self._keeps_shoe else part.merged())
                self._check(sum(len(each.ways) for each in parts))
        return joined(parts).merged()

    def _for_later(self, states: States) -> States:
        return states if self._keeps_shoe else states.without_shoe()

    def _draws(self, states: States, cards: int) -> draws.Draws:
        """Each multiset of so many cards that some state may have left."""
        most = states.left.max(axis=1)
        kinds = np.flatnonzero(most).astype(np.int8)
        found = draws.unordered(draws.Draws(kinds[None], np.ones(len(kinds), np.int64)), cards)
        if self._shoe.infinite:
            return found
        fits = [(found.kinds == row).sum(axis=0) <= most[row] for row in found.kinds]
        return found.at(np.flatnonzero(np.all(fits, axis=0)))

    def _next_cards(
        self, owners: Sequence[str], some: draws.Draws, evaluate: Evaluator, names: Sequence[str]
    ) -> NextCards:
        facts = {
            f"{owner}.{part}": by_kind[kinds][:, None]
            for owner, kinds in zip(owners, some.kinds, strict=True)
            for part, by_kind in self._parts.items()
        }
        starts = np.arange(len(some.ways))
        return NextCards(some, starts, facts, evaluate, names, self._shoe.infinite)

    def _loop(self, running: States, idle: States) -> States:
        step, stops = self._move.step, self._later.pop(f"stops {self._done}")
        read = [x for x in logic.walk([stops, *self._later.values()]) if x.op == "fact"]
        changes = {hand: self._changes(step, hand, read) for hand, _ in step.deal}
        own = {fact.name: fact for each in changes.values() for fact in each}
        held = {fact.name: fact for fact in read if fact.name in running.values} | own
        blanks = {name: max(0, int(fact.low)) for name, fact in own.items()}
        after = {
            x: Evaluator(logic.substitute([*held.values(), stops], changes[x])) for x in changes
        }

        def deal_one(states: States, dealt: int) -> tuple[States, States]:
            """Deals one more card. Returns the states whose loop it ends, and those that go on."""
            if dealt == MAX_RUN or not states.left.any(axis=0).all():
                raise self._never_ends(dealt)
            self._progress("Dealing the steps", self._done, len(self._plan.moves))
            hand, some = step.turns[dealt % len(step.turns)], self._draws(states, 1)
            cards = self._next_cards(
                [f"{step.position} {hand} each"], some, after[hand], [*held, "stops"]
            )
            states = joined([*self._widened(states, 1).dealt(cards, keeps_shoe=True)])
            values = dict(states.values)
            is_over, states = values.pop("stops") != 0, states._replace(values=values)
            return self._for_later(states).at(is_over), states.at(~is_over).merged()

        ended, states = [self._for_later(idle).keeping(held, blanks)], running.keeping(held, blanks)
        deals, is_scouted = 0, False
        while len(states.ways):
            deals += len(states.ways) * int(states.left.any(axis=1).sum())
            if deals > _SCOUT_AFTER and not is_scouted:
                # An endless loop would soon be refused as too large. To give the true cause, a few
                # states are first dealt ahead to their end.
                scouts, dealt, is_scouted = states, len(ended) - 1, True
                while many := len(scouts.ways):
                    scouts = deal_one(scouts.at(slice(None, None, many // _SCOUTS + 1)), dealt)[1]
                    dealt += 1
            self._check(deals, MAX_LOOP_DEALS)
            over, states = deal_one(states, len(ended) - 1)
            ended.append(over)
        return joined(ended).keeping(self._forget([*held])).merged()

    def _changes(self, step: Step, hand: str, read: Sequence[Node]) -> dict[Node, Node]:
        """Each fact of a hand's run that is read, with what it becomes when the run gets a card."""
        run, changes = Run(f"{step.position} {hand}"), {}
        for fact in (each for each in read if each.name.startswith(f"{run.name} ")):
            what, _, part = fact.name.removeprefix(f"{run.name} ").partition(".")
            if what.startswith(("sum", "max")):
                combine = logic.add if what.startswith("sum") else logic.greatest
                changes[fact] = combine(fact, self._later.pop(fact.name))
            elif what.startswith("at-"):
                cards = [run.each, *(run.at(-n).parts for n in range(1, 1 - int(what[2:])))]
                changes |= {old[part]: new[part] for new, old in pairwise(cards)}
            elif what.startswith("at"):
                is_next = logic.equal(run.length, logic.number(int(what[2:])))
                changes[fact] = logic.choose(is_next, run.each[part], fact)
        return {**changes, run.length: logic.add(run.length, TRUE)}

    def _check(self, cases: int, limit: int | None = None) -> None:
        limit = limit or (MAX_STATES if self._keeps_shoe else MAX_ENDINGS)
        if cases > limit:
            raise LimitError(
                f"the game is too large to solve: by this step it tells apart at least {cases:,} "
                f"cases, and the limit is {limit:,}. Deal fewer cards, show fewer to the bettor, "
                "or read ranks or totals in place of whole cards.",
                self._move.step.place,
            )

    def _runs_out(self) -> HouseEdgeError:
        cause = f"the shoe has {self._shoe.size:,} cards, and the steps can need more."
        return InputError(f"{cause} Deal fewer, or use a larger shoe.", self._move.step.place)

    def _never_ends(self, cards: int) -> HouseEdgeError:
        how = "empty the shoe" if cards < MAX_RUN else f"pass the limit of {MAX_RUN} cards"
        return InputError(
            f"this loop may never end: it can {how} before its condition holds. Give it a sure "
            f'end, such as "or len({self._move.step.deal[0][0]}) >= 10".',
            self._move.step.place,
        )
