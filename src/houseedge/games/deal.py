"""The capability to play a bet out by hand, a card or a die at a time.

A game's `Dealer` knows one round. This module carries the bet from round to round, with its
counters, until an outcome settles it. A "piece" is one card, one die's face or one choice of
the bettor's, as text.
"""

import random
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from houseedge.cards.card import RANKS, TEN, Card, parse_card
from houseedge.cards.shoe import Shoe
from houseedge.display.charts import tone
from houseedge.errors import InputError, LimitError, Place, quote
from houseedge.games.board import fate
from houseedge.wager import logic
from houseedge.wager.arrays import Array, Evaluator
from houseedge.wager.settlement import PaidBy, Settlement

NEXT = Place.option("deal")
ANY, WINNER = "any", "winner"  # to ask for in place of a piece: one at random, or a winning bet
MAX_ROUNDS = 1000  # of one bet

_BATCH = 250  # bets that are played side by side in the search for a winner


class Side(NamedTuple):
    """The cards of one hand, or the dice."""

    pieces: Sequence[Card | int]
    total: str = ""
    places: int = 0  # how many pieces it could get


class Round(NamedTuple):
    """One hand or roll, as far as it has gone."""

    pieces: Sequence[str]  # those that it has taken, in the order dealt
    sides: Mapping[str, Side]
    next: str = ""  # which piece it needs next; blank once it is over
    reasons: Sequence[str] = ()
    result: str = ""  # once it is over, in a sentence
    facts: Mapping[str, int] = {}  # once it is over, what the conditions read
    answers: Sequence[int] = ()  # in place of those, the answers to the settlement's questions
    choices: Sequence[str] = ()  # if the next piece is a choice, their names


class Labels(NamedTuple):
    """What the page calls a game's tab and its buttons."""

    tab: str
    any_piece: str
    winner: str


class Dealer(ABC):
    """Plays the rounds of one bet at a table. With no wager, it only deals."""

    labels: Labels
    most: int  # the most pieces that one round takes
    choices: Sequence[str]  # the pieces that a person may ask for
    has_suits = False  # a suit's first letter may follow a choice
    throws_together = False  # a piece at random brings the rest of the round with it
    search_rounds = 30_000  # the most to play in the search for a winner

    def __init__(self, table: Any, settlement: Settlement | None) -> None:
        self.table, self.settlement = table, settlement

    @classmethod
    def at(cls, table: Any, settlement: Settlement | None) -> "Dealer":
        """The dealer for this table."""
        return cls(table, settlement)

    def at_random(self, earlier: Sequence[Round]) -> Round:
        """A whole round after the `earlier` ones."""
        pieces: list[str] = []
        for _ in range(self.most):
            pieces.append(self.draw(ANY, earlier, pieces))
        return self.play(pieces, earlier)

    @abstractmethod
    def draw(self, wanted: str, earlier: Sequence[Round], so_far: Sequence[str]) -> str:
        """The next piece: `ANY` at its true chance, or the one wanted if it can come."""

    @abstractmethod
    def play(self, pieces: Sequence[str], earlier: Sequence[Round]) -> Round:
        """The round after the `earlier` ones. It takes as many of the pieces as it needs."""


class ShoeDealer(Dealer):
    """Deals cards from the table's shoe."""

    labels = Labels("Deal a hand", "Deal a card", "Deal a winning hand")
    choices = tuple(rank.replace("T", "10") for rank in RANKS)
    has_suits = True
    puts_cards_back = True  # after each round

    def __init__(self, table: Any, settlement: Settlement | None) -> None:
        super().__init__(table, settlement)
        self._shoe: Shoe = table.shoe
        self.cards = {str(card): card for card in self._shoe.by_card()}
        self._stock = Counter({str(card): n for card, n in self._shoe.by_card().items()})
        self._pile = list(self._stock.elements())

    def draw(self, wanted: str, earlier: Sequence[Round], so_far: Sequence[str]) -> str:
        out = [] if self.puts_cards_back else [card for each in earlier for card in each.pieces]
        out = [] if self._shoe.infinite else [*out, *so_far]
        if len(out) >= len(self._pile):
            raise InputError("the shoe has run out. Clear the table.", NEXT)
        while wanted == ANY:  # a card picked from the full shoe stands unless that copy is out
            card = random.choice(self._pile)
            if random.randrange(self._stock[card]) >= out.count(card):
                return card
        named, left = parse_card(wanted, NEXT), self._stock - Counter(out)
        if named.suit is not None and not self._shoe.cards:
            raise InputError("this shoe's suits are not known. Choose any suit.", NEXT)
        fitting = [card for card in left if _fits(self.cards[card], named)]
        if not fitting:
            raise InputError(f"this shoe has no {named} left. Choose another card.", NEXT)
        return random.choices(fitting, [left[card] for card in fitting])[0]


def _fits(card: Card, named: Card) -> bool:
    is_any_ten = card.rank is None or named.rank is None
    is_rank = card.value == named.value if is_any_ten else card.rank == named.rank
    return is_rank and named.suit in (None, card.suit)


def card_facts(slots: Sequence[str], cards: Sequence[Card]) -> dict[str, int]:
    """The value, rank, suit and colour of the card in each slot."""
    facts = {}
    for slot, card in zip(slots, cards, strict=True):
        facts[f"{slot}.value"] = card.value
        facts[f"{slot}.rank"] = (TEN if card.rank is None else card.rank) + 1
        facts[f"{slot}.suit"], facts[f"{slot}.color"] = card.suit or 0, (card.suit or 0) // 2
    return facts


def draw_face(wanted: str, weights: Mapping[int, int]) -> str:
    """A face of a die whose faces have these weights."""
    faces = {str(face): weight for face, weight in weights.items() if weight}
    if wanted == ANY:
        return random.choices(list(faces), list(faces.values()))[0]
    if wanted not in faces:
        raise InputError(f"this die cannot show {quote(wanted)}. Choose another face.", NEXT)
    return wanted


class Ending(NamedTuple):
    """What a round does to the bet."""

    is_over: bool
    paid_by: PaidBy | None = None  # None if the bet stays up, or was not offered


class _Bets:
    """Several bets on one wager, played side by side, each with its own counters."""

    def __init__(self, settlement: Settlement, stays_up: bool) -> None:
        self._settlement = settlement
        roots = [*settlement.questions, settlement.settles if stays_up else logic.TRUE]
        # Each counter becomes a fact. One that is inside another comes first in the walk.
        calls = [node for node in logic.walk(roots) if node.op == "call"]
        facts = {
            call: logic.fact(f"counter {n}", call.low, call.high)
            if call.name == "first"
            else logic.fact(f"counter {n}", call.low, MAX_ROUNDS)
            for n, call in enumerate(calls)
        }
        self._counters = [
            (facts[call].name, call.name, Evaluator(logic.substitute(call.args, facts)))
            for call in calls
        ]
        self._answers = Evaluator(logic.substitute(roots, facts))
        self._counts: dict[str, Array] = {}

    def start(self) -> None:
        """Begin new bets, with their counters at nothing."""
        self._counts = {}

    def settle(self, rounds: Sequence[Round]) -> list[Ending]:
        """Give each bet that is up its next round. Those that are then over drop out."""
        if rounds[0].answers:
            return [self._ending([*each.answers, True]) for each in rounds]
        facts = {name: np.array([each.facts[name] for each in rounds]) for name in rounds[0].facts}
        for name, kind, argument in self._counters:
            now = np.broadcast_to(argument(facts)[0], len(rounds)).astype(np.int64)
            before = self._counts.get(name)
            if before is not None:
                now = {"first": before, "times": before + now, "streak": (before + 1) * now}[kind]
            facts[name] = now
        columns = [
            np.broadcast_to(each, len(rounds)).astype(np.int64) for each in self._answers(facts)
        ]
        self._counts = {name: facts[name][columns[-1] == 0] for name, *_ in self._counters}
        return [self._ending(row) for row in np.array(columns).T.tolist()]

    def _ending(self, answers: Sequence[int]) -> Ending:
        if answers[-1] and self._settlement.is_offered(answers):
            return Ending(True, self._settlement.matched(answers))
        return Ending(bool(answers[-1]))


class Deal(NamedTuple):
    """A bet that is being played by hand, as far as it has gone."""

    rounds: Sequence[Round]  # the last is the one on the table
    next: str  # which piece comes next; blank once the bet is over
    verdict: str = ""
    tone: str = ""

    @property
    def pieces(self) -> list[str]:
        """All that has been dealt since the bet was made."""
        return [piece for each in self.rounds for piece in each.pieces]


def deal(dealer: Dealer, stays_up: bool, pieces: Sequence[str], wanted: str = "") -> Deal:
    """The bet after these pieces and then the one `wanted`, if any; or a whole bet that wins.

    A piece that is wanted after the bet is over starts another.
    """
    if wanted == WINNER:
        return _replay(dealer, stays_up, _winner(dealer, stays_up))
    dealt = _replay(dealer, stays_up, pieces)
    if not wanted:
        return dealt
    if not dealt.next:
        return deal(dealer, stays_up, [], wanted)
    *earlier, last = dealt.rounds
    earlier, so_far = (earlier, [*last.pieces]) if last.next else ([*earlier, last], [])
    so_far.append(dealer.draw(wanted, earlier, so_far))
    while wanted == ANY and dealer.throws_together and dealer.play(so_far, earlier).next:
        so_far.append(dealer.draw(ANY, earlier, so_far))
    return _replay(dealer, stays_up, [*Deal(earlier, "").pieces, *so_far])


def _replay(dealer: Dealer, stays_up: bool, pieces: Sequence[str]) -> Deal:
    """Pieces that come after the bet is settled are left out, as when its wager was edited."""
    settlement, rounds = dealer.settlement, list[Round]()
    bets = settlement and _Bets(settlement, stays_up)
    while len(rounds) < MAX_ROUNDS:
        last = _checked_round(dealer, pieces, rounds)
        rounds.append(last)
        pieces = pieces[len(last.pieces) :]
        if last.next:
            return Deal(rounds, last.next)
        is_over, paid_by = bets.settle([last])[0] if bets else Ending(not stays_up)
        if is_over:
            return _settled(rounds, settlement, paid_by)
        if not pieces:
            verdict = f"{last.result} The bet stays up." if bets else last.result
            return Deal(rounds, dealer.play([], rounds).next, verdict)
    raise LimitError(f"the bet has passed the limit of {MAX_ROUNDS:,} rounds. Clear it.", NEXT)


def _checked_round(dealer: Dealer, pieces: Sequence[str], earlier: Sequence[Round]) -> Round:
    """The next round of these pieces. One that cannot come at this table is refused."""
    taken: list[str] = []
    while (played := dealer.play(taken, earlier)).next and len(taken) < len(pieces):
        taken.append(dealer.draw(pieces[len(taken)], earlier, taken))
    return played


def _settled(rounds: list[Round], settlement: Settlement | None, paid_by: PaidBy | None) -> Deal:
    result = rounds[-1].result
    if settlement is None:
        return Deal(rounds, "", result)
    if paid_by is None:
        return Deal(rounds, "", f"{result} The bet is not offered this time.")
    wager = settlement.wager
    names = " + ".join(wager.full_name(wager.outcomes[n]) for n in paid_by)
    verdict = f"{result} The bet {fate(settlement, paid_by)}{f': {names}' if names else ''}."
    if lists := dict.fromkeys(each.text for each in settlement.lists_that_pay(paid_by).values()):
        verdict += f" Anything in {' or '.join(lists)} that was struck multiplies the win."
    return Deal(rounds, "", verdict, tone(settlement.pays(paid_by)))


def _winner(dealer: Dealer, stays_up: bool) -> list[str]:
    """The pieces of the first bet to win, among bets played at random."""
    if (settlement := dealer.settlement) is None:
        raise InputError("nothing wins until the wager is finished. Finish it first.", NEXT)
    bets, tried, played = _Bets(settlement, stays_up), 0, 0
    while played < dealer.search_rounds:
        bets.start()
        up: list[list[Round]] = [[] for _ in range(_BATCH)]
        while up and played < dealer.search_rounds and len(up[0]) < MAX_ROUNDS:
            for rounds in up:
                rounds.append(dealer.at_random(rounds))
            endings = bets.settle([rounds[-1] for rounds in up])
            for rounds, (_, paid_by) in zip(up, endings, strict=True):
                if paid_by is not None and settlement.pays(paid_by) > 0:
                    return Deal(rounds, "").pieces
            played += len(up)
            up = [rounds for rounds, end in zip(up, endings, strict=True) if not end.is_over]
        tried += _BATCH
    raise InputError(f"none of {tried:,} bets played at random won. Choose what comes.", NEXT)
