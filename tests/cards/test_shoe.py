from fractions import Fraction as F

import pytest
from wagers import wager_text

from houseedge import HouseEdgeError, analyze, chance


@pytest.mark.parametrize(
    ("condition", "remove", "expected"),
    [
        ("p1.value == 0", "0 T 10 K Qh 5", F(16 - 5, 52 - 6)),
        ("p1.rank == 10", "T, 10, K, Qh, 5", F(4 - 2, 52 - 5)),
        ("p1.suit == hearts", ["Qh", "5s", "10♥"], F(13 - 2, 52 - 3)),
        ("p1.rank == A", "1 a", F(2, 50)),
    ],
)
def test_removed_by_value_rank_or_card(condition, remove, expected):
    assert chance("baccarat", condition, decks=1, remove=remove) == expected


@pytest.mark.parametrize(
    ("wager", "options", "cause"),
    [
        (
            "perfect-pair",
            {"remove": "Qh 5"},
            "`remove`: .*read suits.* the card 5 without its suit",
        ),
        ("player-pair", {"remove": "5 0"}, "read ranks.* the card 0 without its rank"),
        ("tie", {"remove": "Qh Qh", "decks": 1}, "2 of the card Qh: the shoe has 1"),
        ("tie", {"remove": "5 5 5 5 5h", "decks": 1}, "4 of the card 5: the shoe has 3"),
        ("tie", {"remove": "0 " * 16 + "K", "decks": 1}, "16 of the card 0: the shoe has 15"),
        ("tie", {"remove": "A 2 3 4 5 6 7 8 9 T J Q " * 4, "decks": 1}, "J leaves fewer than six"),
        ("tie", {"remove": "5", "decks": "inf"}, "infinite shoe"),
        ("tie", {"remove": "11"}, '"11" is not a card'),
        *[("tie", {"decks": n}, "from 1 to 1,000") for n in (0, -1, 1001, 2.5, "six", True)],
        ("tie", {"point": 4}, "for craps"),
    ],
)
def test_refusals(wager, options, cause):
    with pytest.raises(HouseEdgeError, match=cause):
        analyze(f"baccarat/{wager}", **options)


def test_a_condition_too_costly_to_count_is_refused_with_its_size():
    suit = "(1 + (c.suit == hearts) + 2 * (c.suit == clubs) + 3 * (c.suit == spades))"
    when = f"sum(c.rank * {suit} for c in [p1, p2, b1, b2, card5, card6]) % 7 == p1.rank"
    with pytest.raises(HouseEdgeError, match=r"about [\d,]{12,} kinds of hand.*Read fewer cards"):
        analyze(wager_text("baccarat", (when, 1)))
