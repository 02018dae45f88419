"""A game in steps, solved by trying every deal and every way to play. Conditions run as Python.

It shares nothing with the engine but the file's format.
"""

import re
import tomllib
from collections import Counter, defaultdict
from fractions import Fraction
from functools import cache
from itertools import combinations, cycle, product

RANKS, SUITS = "A23456789TJQK", "hdcs"


class Missing:
    """What a position outside a hand gives. No comparison with it holds."""

    __eq__ = __ne__ = __lt__ = __le__ = __gt__ = __ge__ = lambda *_: False
    __getattr__ = __add__ = __radd__ = __sub__ = __rsub__ = __mod__ = lambda self, _: self

    def __bool__(self):
        return False

    def __hash__(self):
        return 0


MISSING = Missing()


class Card(str):
    rank = property(lambda self: RANKS.index(self[0]) + 1)
    high = property(lambda self: 14 if self.rank == 1 else self.rank)
    value = property(lambda self: self.rank if self.rank < 10 else 0)
    suit = property(lambda self: self[1])
    color = property(lambda self: "red" if self.suit in "hd" else "black")


@cache
def ranked(cards):
    """Exactly three cards by their own rules, or up to five by the usual ones."""
    counts = Counter(card.high for card in cards)
    ranks = sorted(counts.elements(), key=lambda rank: (counts[rank], rank), reverse=True)
    shape, size = sorted(counts.values(), reverse=True), len(cards)
    if ranks == [14, *range(size, 1, -1)] and size in (3, 5):
        ranks = list(range(size, 0, -1))
    flush = size in (3, 5) and len({card[1:] for card in cards}) == 1 and len(cards[0]) > 1
    straight = size in (3, 5) and ranks == list(range(ranks[0], ranks[0] - size, -1))
    by_rank = sorted(ranks, reverse=True)
    tests = [
        ("five of a kind", shape[:1] == [5], ranks),
        ("straight flush", straight and flush, ranks),
        ("four of a kind", shape[:1] == [4], ranks),
        ("full house", shape == [3, 2], ranks),
        ("flush", flush and size == 5, by_rank),
        ("straight", straight and size == 5, ranks),
        ("three of a kind", shape[:1] == [3], ranks),
        ("two pair", shape[:2] == [2, 2], ranks),
        ("straight of three", straight, ranks),
        ("flush of three", flush, by_rank),
        ("pair", shape[:1] == [2], ranks),
        ("high card", True, ranks),
    ]
    return next((-n, *order) for n, (_, holds, order) in enumerate(tests) if holds)


def run_of(cards):
    held = "".join("x" if any(c[0] == rank for c in cards) else " " for rank in RANKS + "A")
    return min(13, max(map(len, held.split(" "))))


class Hand(tuple):
    def __getitem__(self, n):
        return tuple.__getitem__(self, n) if -len(self) <= n < len(self) else MISSING

    def __add__(self, other):
        cards = () if other is MISSING else [other] if isinstance(other, Card) else other
        return Hand((*self, *cards))

    hard = property(lambda self: sum(min(card.rank, 10) for card in self))
    soft = property(lambda self: any(card.rank == 1 for card in self) and self.hard <= 11)
    blackjack_total = property(lambda self: self.hard + 10 * self.soft)
    baccarat_total = property(lambda self: sum(card.value for card in self) % 10)
    poker = property(lambda self: max(map(ranked, combinations(tuple(self), min(5, len(self))))))
    of_a_kind = property(lambda self: max(Counter(c.rank for c in self).values(), default=0))
    pairs = property(lambda self: sum(n > 1 for n in Counter(c.rank for c in self).values()))
    of_a_suit = property(lambda self: max(Counter(c.suit for c in self).values(), default=0))
    in_a_row = property(run_of)
    suited_in_a_row = property(
        lambda self: max(run_of([c for c in self if c.suit == s]) for s in SUITS)
    )
    flush = property(lambda self: 0 < len(self) == self.of_a_suit)
    straight = property(lambda self: 0 < len(self) == self.in_a_row)


LANGUAGE = {
    "count": sum,
    "distinct": lambda items: len(set(items)),
    "max": lambda items: max(items, default=MISSING),
    "min": lambda items: min(items, default=MISSING),
    "poker": lambda text: ranked((*map(Card, text.split()),)),
    **dict(zip("AJQK", (1, 11, 12, 13), strict=True)),
    **dict(zip(("hearts", "diamonds", "clubs", "spades"), SUITS, strict=True)),
    "red": "red",
    "black": "black",
}


@cache
def compiled(text):
    return compile(re.sub(r"\b(raise|pass)\b", r"names['\1']", text), text, "eval")


def read(text, names):
    return eval(compiled(text), {**LANGUAGE, **names, "names": names})


class ShoeRanOut(Exception):
    pass


class BruteForce:
    """`endings` has each deal under each sequence of choices: (chance, choices, net, stake).

    Each choice is listed as (all that the bettor knew, what he chose).
    """

    def __init__(self, text, shoe, known=()):
        self.file, self.endings, self._known = tomllib.loads(text), [], known
        steps, self.choices = self.file["step"], {}
        names = {hand: Hand() for s in steps for hand in (*s.get("deal", ()), *s.get("start", ()))}
        names |= {name: MISSING for s in steps for name in s.get("let", ())}
        names |= {name: False for s in steps for name in s.get("choose", ())}
        self._step(0, names, Counter(map(Card, shoe)), Fraction(1), (), 0)

    def _step(self, n, names, shoe, chance, past, raised):
        if n == len(self.file["step"]):
            early = tuple(read(text, names) for text in self._known)
            made = [((early, past[:k], p[:2]), p[2]) for k, p in enumerate(past) if p[3]]
            for knew, _ in made:
                self.choices[knew] = list(self.file["step"][knew[2][0]]["choose"])
            self.endings.append((chance, made, self._net(names, raised), 1 + raised))
            return
        step = self.file["step"][n]
        if not read(step.get("when", "True"), names):
            self._step(n + 1, names, shoe, chance, past, raised)
            return
        names = names | {x: names[x] + [Card(card)] for x, card in step.get("start", {}).items()}
        turns = [hand for hand, cards in step.get("deal", {}).items() for _ in range(cards)]
        turns = [x for x, _ in zip(cycle(turns), range(99))] if "until" in step else turns
        for after, left, share in self._deals(step, turns, names, shoe):
            for name, text in step.get("let", {}).items():
                after = after | {name: read(text, after)}
            seen = tuple(read(text, after) for text in step.get("sees", ()))
            choices = step.get("choose", {None: 0})
            if play := step.get("play"):
                holding = [name for name, text in play.items() if read(text, after)]
                fixed = [*holding, *(name for name in choices if name not in play)][0]
                choices = {fixed: choices[fixed]}
            for name, units in choices.items():
                following = len(self.file["step"]) if name in step.get("ends", ()) else n + 1
                now = (*past, (n, seen, name, not play)) if name else past
                state = after | ({name: True} if name else {})
                self._step(
                    following, state, left, chance * share, now, raised + Fraction(str(units))
                )

    def _deals(self, step, turns, names, shoe):
        if not turns:
            yield names, shoe, Fraction(1)
            return
        if not shoe:
            raise ShoeRanOut
        for card, copies in shoe.items():
            after = names | {turns[0]: names[turns[0]] + [card]}
            rest = [] if read(step.get("until", "False"), after) else turns[1:]
            for found, left, share in self._deals(step, rest, after, shoe - Counter([card])):
                yield found, left, share * copies / shoe.total()

    def _net(self, names, raised):
        stakes = {"all": 1 + raised, "bet": 1, "raise": raised}
        matching = [x for x in self.file["outcome"] if read(x.get("when", "True"), names)]
        first = [x for x in matching if not x.get("also")][:1] or [{"pays": -1}]
        paying = [*first, *(x for x in matching if x.get("also"))]
        return sum(Fraction(str(x["pays"])) * stakes[x.get("on", "all")] for x in paying)

    def under(self, play):
        """The chance of each net result and stake, when `play` gives the choice in each case."""
        found = defaultdict(Fraction)
        for chance, made, net, stake in self.endings:
            if all(play[knew] == chose for knew, chose in made):
                found[net, stake] += chance
        return dict(found)

    def best_of_all_plays(self):
        """The best mean result, by listing every play. Only a few cases can be listed so."""
        plays = (dict(zip(self.choices, x, strict=True)) for x in product(*self.choices.values()))
        return max(sum(p * net for (net, _), p in self.under(play).items()) for play in plays)

    def best_play(self):
        """Each case is settled alone, by trying each of its choices with the best that follows."""
        play = {}

        def worth(endings, depth):
            total, cases = Fraction(), defaultdict(lambda: defaultdict(list))
            for ending in endings:
                chance, made, net, _ = ending
                if depth < len(made):
                    cases[made[depth][0]][made[depth][1]].append(ending)
                else:
                    total += chance * net
            for knew, by_choice in cases.items():
                means = {name: worth(by_choice[name], depth + 1) for name in self.choices[knew]}
                play[knew] = max(means, key=means.get)
                total += means[play[knew]]
            return total

        worth(self.endings, 0)
        return play
