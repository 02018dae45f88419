"""Baccarat shoes dealt at random, patrons who bet on them, and the log that a pit would keep.

It shares no code with houseedge. The tests, the benchmark and the example log all use it.
"""

from itertools import takewhile
from random import Random
from typing import NamedTuple

from dealer import banker_draws, player_draws

HEADER = "shoe,hand,patron,wager,amount,p1,p2,p3,b1,b2,b3,winner,win"
VALUES = dict(zip("A23456789TJQK", (1, 2, 3, 4, 5, 6, 7, 8, 9, 0, 0, 0, 0), strict=True))
TAGS = {"4": -1, "5": -1, "6": -1, "7": -1, "8": 2, "9": 2}  # Jacobson's count for Dragon 7
DRAGON = "Dragon 7"


class Hand(NamedTuple):
    """A hand, with what could be known before it."""

    number: int
    unseen: int
    true_count: float
    drought: int  # the hands since the last Dragon 7 of this shoe, or since its start
    player: list[str]
    banker: list[str]

    @property
    def winner(self):
        lead = total(self.banker) - total(self.player)
        return "B" if lead > 0 else "P" if lead < 0 else "T"

    def net(self, wager):
        """What one unit wins."""
        side = {"B": 1, "P": -1, "T": 0}[self.winner]
        is_dragon = side > 0 and len(self.banker) == 3 and total(self.banker) == 7
        nets = {"Banker": min(side, 0.95), "Player": -side, "Tie": -1 if side else 8}
        return (nets | {DRAGON: 40 if is_dragon else -1})[wager]


def total(cards):
    return sum(VALUES[card] for card in cards) % 10


def shoe(random, decks=8, cut=14):
    """The hands of one shoe. The burnt cards stay unseen."""
    cards = list(VALUES) * 4 * decks
    random.shuffle(cards)
    del cards[: 1 + (VALUES[cards[0]] or 10)]
    hands, unseen, running, drought = [], 52 * decks, 0, 0
    while len(cards) > cut:
        player, banker = [cards.pop(), cards.pop()], [cards.pop(), cards.pop()]
        if max(total(player), total(banker)) < 8:
            player += [cards.pop()] if player_draws(total(player)) else []
            third = VALUES[player[2]] if player[2:] else None
            banker += [cards.pop()] if banker_draws(total(banker), third) else []
        hands.append(Hand(len(hands) + 1, unseen, running * 52 / unseen, drought, player, banker))
        unseen -= len(player + banker)
        running += sum(TAGS.get(card, 0) for card in player + banker)
        drought = 0 if hands[-1].net(DRAGON) > 0 else drought + 1
    return hands


def _martingale(wager, most):
    def bets(hand, earlier, _):
        results = (each.net(wager) for each in reversed(earlier))
        losses = next((n for n, net in enumerate(filter(None, results)) if net > 0), len(earlier))
        return {wager: 25 * 2 ** (losses % most)}

    return bets


# What each patron bets, given the hand, the earlier hands of its shoe, and a random number.
COUNTERS = {
    "flat": lambda hand, *_: {DRAGON: 25 * (hand.true_count >= 4)},
    "spread of 1 to 4": lambda hand, *_: {DRAGON: 100 if hand.true_count >= 4 else 25},
    "ramp": lambda hand, *_: {DRAGON: 25 * min(4, max(0, int(hand.true_count // 2) - 1))},
    "cover on 10% of hands": lambda hand, _, luck: {
        "Banker": 100,
        DRAGON: 25 * (hand.true_count >= 4 or luck < 0.1),
    },
    "cover on 25% of hands": lambda hand, _, luck: {
        "Banker" if luck * 100 % 1 < 0.5 else "Player": 100,
        DRAGON: 25 * (hand.true_count >= 4 or luck < 0.25),
    },
}
INNOCENTS = {
    "every hand": lambda *_: {DRAGON: 25},
    "at random": lambda hand, _, luck: {DRAGON: 25 * (luck < 0.2)},
    "from hand 55": lambda hand, *_: {DRAGON: 25 * (hand.number >= 55)},
    "the last two decks": lambda hand, *_: {DRAGON: 25 * (hand.unseen <= 104)},
    "after a hit": lambda hand, *_: {DRAGON: 25 * (hand.drought < min(5, hand.number - 1))},
    "after a drought": lambda hand, *_: {DRAGON: 25 * (hand.drought >= 30)},
    "doubling after Banker wins": lambda _, earlier, __: {
        "Banker": 25 * 2 ** len([*takewhile(lambda x: x.winner == "B", earlier[:-4:-1])])
    },
    "Martingale on Banker": _martingale("Banker", 7),
    "Martingale on Dragon 7": _martingale(DRAGON, 6),
}


def log(patrons, shoes, seed, decks=8):
    """A log of these patrons, by name, at one table."""
    random, lines = Random(seed), [HEADER]
    for number in range(1, shoes + 1):
        hands = shoe(random, decks)
        for n, hand in enumerate(hands):
            cards = ",".join(x for side in (hand.player, hand.banker) for x in (*side, "")[:3])
            bets = [
                (f"{name},{wager},{amount}", f"{amount * hand.net(wager):.10g}")
                for name, patron in patrons.items()
                for wager, amount in patron(hand, hands[:n], random.random()).items()
                if amount
            ]
            for bet, win in bets or [(",,", "")]:
                lines.append(f"{number},{hand.number},{bet},{cards},{hand.winner},{win}")
    return "\n".join(lines) + "\n"


def example():
    """The text of examples/pit-log.csv: a counter, and two who only think that they can tell."""
    seats = COUNTERS["flat"], INNOCENTS["after a drought"], INNOCENTS["from hand 55"]
    lines = log({f"Seat {n}": each for n, each in enumerate(seats, 1)}, 12, seed=2).split("\n")
    lost = next(n for n, line in enumerate(lines) if line.startswith("7,") and line.endswith("-25"))
    lines[lost] = lines[lost].removesuffix("-25") + "1000"  # a losing bet that was paid
    return "\n".join(lines)
