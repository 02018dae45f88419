"""The best play, by backward induction over the endings of every play.

The bettor forgets nothing, so what he knows at one choice includes all that he knew and chose
before. At the last choice he therefore takes, in each case that he can tell apart, the choice whose
endings pay most when weighted by their ways. The other choices' endings are struck out, and the
choice before it is then the last. What remains is the tally of an ordinary wager.
"""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import chain
from math import lcm, perm, prod
from typing import NamedTuple

import numpy as np

from houseedge.cards.card import Card, Detail, parse_card
from houseedge.cards.shoe import Shoe
from houseedge.errors import InputError, Place
from houseedge.games.cards.steps.advice import Advice, ChoiceCases
from houseedge.games.cards.steps.forward import endings
from houseedge.games.cards.steps.hands import DECK, number_of
from houseedge.games.cards.steps.model import ShownEntry, Sighting, Steps
from houseedge.games.cards.steps.states import rows_alike, sums
from houseedge.games.choices import Deferred, PlayAtStep
from houseedge.progress import Progress, silent
from houseedge.wager.arrays import Array
from houseedge.wager.logic import Node, walk
from houseedge.wager.settlement import (
    Answers,
    Settlement,
    check_hazard,
    check_variety,
    first_hazard,
)


class MergedCase(NamedTuple):
    """All the deals that take the same cards and end alike.

    Their chance is `orders` times the ways to deal those cards in one order, over the ways to deal
    that many cards of any kind. Cards that nothing reads are left out of both.
    """

    used: tuple[int, ...]  # how many of each of `Play.kinds`
    orders: int
    answers: Answers


class Play:
    """A game under the play that is best for one wager's pays, or that its author fixed."""

    def __init__(
        self,
        steps: Steps,
        shoe: Shoe,
        questions: Sequence[Node],
        settlement: Settlement | None,
        known: Sequence[Node] = (),
        by_cards: bool = False,
        progress: Progress = silent,
    ) -> None:
        """The bettor learns the values of `known` before he bets. `cases` needs `by_cards`."""
        self.steps, self._shoe = steps, shoe
        is_solved = any(step.is_solved for step in steps.each)
        if is_solved and settlement is None:
            raise InputError("this needs one wager's pays, since the bettor's choices follow them.")
        paying = settlement.questions if settlement and is_solved else ()
        offered = settlement.wager.offered if settlement else None
        self._offered = (offered.test,) if offered and offered.text and is_solved else ()
        known = (*self._offered, *known) if is_solved else ()
        if set(walk(known)) & {step.chosen for step in steps.choices if step.is_solved}:
            cause = "this depends on the bettor's own choices, so he cannot know it before he bets."
            place = settlement.wager.offered_at if settlement and len(known) == 1 else None
            fix = "Name a card that is always dealt, by its position."
            raise InputError(f"{cause} {fix}", place or Place.option("sees"))
        asked = tuple(dict.fromkeys([first_hazard(steps.hazards), *paying, *questions, *known]))
        self._endings = found = endings(steps, shoe, asked, by_cards, progress=progress)
        column = dict(zip(asked, found.answers, strict=True))
        check_hazard(steps.hazards, int(found.answers[0].min()))
        self.plan = found.plan
        self.total, self._scale, self.decisions = found.total, 1, list[ChoiceCases]()
        self.possible: Sequence[Answers]  # under any play
        self.possible, self._ends = _distinct([column[x] for x in questions], len(found.ways))
        self._is_played = np.ones(len(found.ways), np.bool_)
        if settlement and is_solved:
            wins = self._wins(settlement, [column[question] for question in paying])
            self._solve(wins, [column[question] for question in known])

    @property
    def chances(self) -> dict[Answers, Fraction]:
        """The chance of each set of answers under this play."""
        played = self._is_played
        ways = sums(self._ends[played], len(self.possible), self._endings.ways[played]).tolist()
        return {x: Fraction(n, self.total) for x, n in zip(self.possible, ways, strict=True) if n}

    def _wins(self, settlement: Settlement, columns: Sequence[Array]) -> Array:
        answers, ends = _distinct(columns, len(self._ends))
        nets = [settlement.mean_net(x) if settlement.is_offered(x) else Fraction() for x in answers]
        self._scale = lcm(*(net.denominator for net in nets))
        whole = [int(net * self._scale) for net in nets]
        integer = np.int64 if max(1, *map(abs, whole)) * self.total < 2**63 else object
        wins: Array = self._endings.ways.astype(integer) * np.array(whole, integer)[ends]
        return wins

    def _solve(self, wins: Array, known: Sequence[Array]) -> None:
        history, ways, end = self._endings.history, self._endings.ways, len(self._endings.history)
        found = []
        for step in reversed(self.steps.choices):
            start = end - len(step.seen) - 2
            if step.is_solved:
                rows = np.flatnonzero(self._is_played & (history[start] != 0))
                columns = [each[rows] for each in (*known, *history[: end - 1])]
                cases, examples = rows_alike(columns, len(rows))
                chosen, choices = history[end - 1][rows], len(step.choose)
                cells = cases * choices + chosen.astype(np.intp)
                by_choice = sums(cells, len(examples) * choices, wins[rows]).reshape(-1, choices)
                best = by_choice.argmax(axis=1)  # the first, if they tie
                is_best = chosen == best[cases]
                self._is_played[rows[~is_best]] = False
                own_ways = sums(cases[is_best], len(examples), ways[rows[is_best]])
                own = [each[examples] for each in columns]
                knew, is_reached = (own[: len(known)], own[len(known) :]), np.zeros(len(best), bool)
                each = ChoiceCases(
                    step, *knew, own_ways, self.total, by_choice, self._scale, best, is_reached
                )
                found.append((each, rows, cases))
            end = start
        # Which cases the best play reaches is known only once the earlier choices are solved.
        for each, rows, cases in reversed(found):
            each.is_reached[cases[self._is_played[rows]]] = True
            each.is_reached[:] &= each.known[0] != 0 if self._offered else True
            self.decisions.append(each)

    def choice(self, sights: Mapping[int, Sequence[Sighting]], taken: Mapping[int, str]) -> str:
        """The best choice at the last of the steps at which the bettor has been asked.

        By a step's position, `sights` has what its `sees` showed, and `taken` has what he chose.
        """
        step, history = self.steps.each[max(sights)], list[int]()
        for each in (x for x in self.steps.choices if x.position <= step.position):
            if each.position in sights:
                seen = map(_coded, each.shown, sights[each.position])
                chosen = [] if each is step else [[*dict(each.choose)].index(taken[each.position])]
                history += [1, *chain(*seen), *chosen]
            else:
                history += [0] * (len(each.seen) + 2)
        if (best := self.best_at(step.position, history)) is None:
            raise InputError("the bettor cannot see this in a deal from this shoe.", step.place)
        return step.choose[best][0]

    def best_at(self, position: int, history: Sequence[int]) -> int | None:
        """The best choice after a history as in `ChoiceCases`, or None if it cannot occur."""
        faces, unordered = self._places
        for renamed in self.plan.seen_as:
            key = [renamed[x] if n in faces else x for n, x in enumerate(history)]
            for places in (each for each in unordered if each[0] < len(key)):
                for place, face in zip(places, sorted(key[n] for n in places), strict=True):
                    key[place] = face
            if (best := self._best[position].get((*[1] * len(self._offered), *key))) is not None:
                return best
        return None

    @cached_property
    def _best(self) -> dict[int, dict[Answers, int]]:
        return {
            x.step.position: dict(zip(_rows([*x.known, *x.history]), x.best.tolist(), strict=True))
            for x in self.decisions
        }

    @cached_property
    def _places(self) -> tuple[set[int], list[list[int]]]:
        """The places of the cards in a history, and the sets of them that were counted sorted."""
        faces, unordered, at = set[int](), list[list[int]](), -1
        for step in self.steps.choices:
            at += 2
            for shown in step.shown:
                faces.update(range(at, at + len(shown.values)) if shown.is_cards else ())
                for slots in (move.slots for move in self.plan.moves):
                    unordered.append([at + n for n, x in enumerate(shown.slots) if x in slots])
                at += len(shown.values)
        return faces, [each for each in unordered if each]

    def described(self) -> Sequence[PlayAtStep]:
        """The play in words and as a table."""
        return Deferred(
            lambda: (Advice(self.steps, x, self.plan).at_step() for x in self.decisions)
        )

    @property
    def detail(self) -> Detail:
        """How closely the cards are read."""
        return self.plan.detail

    @property
    def kinds(self) -> list[list[Card]]:
        """The cards in sets that nothing in the game tells apart."""
        plan, sets = self.plan, dict[int, list[Card]]()
        for card, stand_in in zip(plan.cards, self._endings.stand_ins, strict=True):
            sets.setdefault(int(stand_in), []).append(plan.card(int(card)))
        return [sets[kind] for kind in sorted(sets)]

    def cases(self) -> Iterator[MergedCase]:
        """The deals that this shoe can give under this play, if it was counted `by_cards`."""
        found, played = self._endings, self._is_played
        if self._shoe.infinite:
            raise InputError("the cases are listed only for a shoe that is not infinite.")
        kinds = sorted(set(found.stand_ins.tolist()))
        stock = [int(found.plan.stock[found.stand_ins == kind].sum()) for kind in kinds]
        columns = [self._ends[played], *found.used[kinds][:, played]]
        rows, groups = _distinct(columns, len(columns[0]))
        totals = sums(groups, len(rows), found.ways[played]).tolist()
        for (end, *used), ways in zip(rows, totals, strict=True):
            one_order = prod(map(perm, stock, used)) * self.total // self._shoe.deals(sum(used))
            yield MergedCase(tuple(used), ways // one_order, self.possible[end])


def _rows(columns: Sequence[Array]) -> list[Answers]:
    return list(zip(*(each.astype(np.int64).tolist() for each in columns), strict=True))


def _distinct(columns: Sequence[Array], size: int) -> tuple[list[Answers], Array]:
    """The different rows of some columns, and the place of each row among them."""
    groups, examples = rows_alike(columns, size)
    check_variety(len(examples))
    return _rows([each[examples] for each in columns]) or [()], groups


def _coded(shown: ShownEntry, sight: Sighting) -> list[int]:
    """A sighting as the values of `ShownEntry`."""
    if isinstance(sight, int):
        return [1, int(sight)]
    cards = [sight] if isinstance(sight, Card | str) else sight or ()
    faces = [
        1 + (DECK + number_of(parse_card(x)) if isinstance(x, str) else number_of(x)) for x in cards
    ]
    return [x.constant or face for x, face in zip(shown.values, faces + [0] * DECK, strict=False)]
