"""Wagers in every form that a user can write, and shoes to try them on."""

import numpy as np
from wagers import wager_text

from houseedge.analysis.analysis import analyze
from houseedge.analysis.bet import Bet
from houseedge.cards.card import Card
from houseedge.cards.shoe import Shoe
from houseedge.games.baccarat.rules import STANDARD
from houseedge.games.baccarat.table import BaccaratTable

# Jacobson's count for Dragon 7.
DRAGON_TAGS = "4=-1,5=-1,6=-1,7=-1,8=2,9=2"

HOUSE_RULES = """game = "baccarat"
player_draws = [0, 1, 2, 3, 4]
banker_draws = [0, 1, 2, 3, 4, 5, 6]
[banker_draws_against]
3 = [1, 2, 8]
"""

SPLIT = """game = "baccarat"
fee = "2%"
[[part]]
stake = "1/4"
[[part.outcome]]
when = "tie"
pays = 8
[[part]]
stake = "3/4"
[[part.outcome]]
when = "banker.wins"
pays = 1
[[part.outcome]]
when = "tie"
pays = "push"
"""


def _wager(*outcomes, top=""):
    return wager_text("baccarat", *outcomes, top=top)


VALUE_WAGERS = {
    "card order": _wager(("p1.value > p2.value and b2.value == b1.value + 1", 15)),
    "one side's order": _wager(("b1.value > 6 and player.wins", 5)),
    "third cards": _wager(("p3.value < b3.value", 4), ("not b3.value != 5", -0.5)),
    "unused cards": _wager(("card5.value > card6.value and player.natural", 9)),
    "added": _wager(("tie", 4), ("banker.drew", 0.5), ("margin > 6", 2), top='combine = "add"'),
    "fee": _wager(("banker.wins", 1), ("tie", "push"), top='fee = "5%"'),
    "parts": SPLIT,
    "jackpot": _wager(("all(c.value == 7 for c in cards)", "1,000,000 to 1"), ("tie", 3)),
    "long pays": _wager(("tie", "7.12345678901234567891"), ("player.natural", "1/997")),
    "never loses": _wager(("tie", 2), (None, "push")),
    "always loses": _wager((None, "lose")),
    "guarded division": _wager(("p1.value != 0 and 9 // p1.value == 1", 1)),
}
RANK_WAGERS = {
    "pictures in order": _wager(("p1.rank == K and card6.rank < b2.rank", 25)),
    "added ranks": _wager(
        ("player.pair", 5), ("distinct(c.rank for c in cards) < 4", 3), top='combine = "add"'
    ),
}


def random_shoes(kinds, sizes):
    """Lopsided shoes of these sizes."""
    random = np.random.default_rng(kinds + sum(sizes))
    return [random.multinomial(size, random.dirichlet([2] * kinds)).tolist() for size in sizes]


def shoe_of(counts):
    """From ten counts by value, or thirteen by rank."""
    ranks = range(13) if len(counts) == 13 else [None, *range(9)]
    return Shoe.holding({Card(r): int(n) for r, n in zip(ranks, counts, strict=True)}, "test")


def exact_edge(wager, counts, rules=STANDARD):
    return analyze(Bet(wager, BaccaratTable(shoe_of(counts), rules))).house_edge
