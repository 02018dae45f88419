"""`eor` and `edges` for wagers that read suits, for plain cards, and as wagers are sold."""

import random
from collections import Counter
from fractions import Fraction

import pytest
from studies.count.plain import Plain
from wagers import wager_text

import houseedge
from houseedge.counting.exact import polynomial

DECK = [rank + suit for rank in "A23456789TJQK" for suit in "hdcs"]
CASES = {
    "suited pairs": ([("p1 == p2 and b1 == b2", 50), ("p1 == p2 or b1 == b2", 5)],),
    "a third card": ([("b3.suit == p1.suit and banker.wins", 9)],),
    "colors": ([("all(c.color == red for c in player.cards)", 3), ("tie", 0)],),
    "offered": ([("b1.suit == spades", 2)], None, "player.initial > 5"),
    "in order": ([("c1.suit == c3.suit and c2.rank > c1.rank", 4)], 3),
    "any order": ([("count(c.suit == hearts and c.value > 2 for c in cards) > 1", 2)], 5),
    "seven": ([("distinct(c.rank for c in cards) < 5", 2)], 7),
}


def text_of(outcomes, deal=None, offered=None):
    top = f"deal = {deal}" if deal else f'offered = "{offered}"' if offered else ""
    return wager_text("cards" if deal else "baccarat", *outcomes, top=top)


def effects(found):
    rows = found.to_dict()["effects"]
    return {x["card"]: Fraction(x["effect"]["exact"]) for x in rows if x["effect"] is not None}


@pytest.mark.parametrize("name", CASES)
def test_effects_and_edges_equal_a_brute_force(name):
    draw, size = random.Random(name), 8 if name == "seven" else 7
    shoe = sorted(draw.choices(["3h", "3s", "Kh", "Qd", "9h", "6s"], k=size))
    text, plain = text_of(*CASES[name]), Plain(*CASES[name])

    def player_return(cards):
        made, win = plain.mean(tuple(cards))
        return win / made

    full, by_suit = player_return(shoe), name != "seven"
    expected = {
        card if by_suit else card[0]: player_return(shoe[:n] + shoe[n + 1 :]) - full
        for n, card in enumerate(shoe)
    }
    assert effects(houseedge.eor(text, shoe=Counter(shoe))) == expected
    assert any(expected.values())
    kinds = DECK if by_suit else "A23456789TJQK"
    counts = {kind: [sum(card.startswith(kind) for card in shoe)] for kind in reversed(kinds)}
    assert houseedge.edges(text, counts).tolist() == pytest.approx([-full], abs=1e-12)


def test_past_the_limit_on_terms_each_shoe_is_tallied(monkeypatch, run, tmp_path):
    outcomes, shoe = [("c1.suit == c2.suit", 3)], ["3h", "3h", "Kh", "9s", "9s"]
    (tmp_path / "w.toml").write_text(text := text_of(outcomes, 2), encoding="utf-8")
    monkeypatch.setattr(polynomial, "MAX_SUITED", 10)
    # Of 20 deals 8 are suited. Less a heart, 4 of 12 are; less a spade, 6 of 12.
    expected = {"3h": Fraction(-4, 15), "9s": Fraction(2, 5), "Kh": Fraction(-4, 15)}
    assert effects(houseedge.eor(text, shoe=Counter(shoe))) == expected
    assert "the limit is 10" in run("count", "w.toml").refusal


def test_lucky_nines_is_followed_by_its_nines(run):
    found = run("eor", "baccarat/lucky-nines", "--format", "json").json
    assert {card for card, tag in found["tags"].items() if tag < 0} == {"9h", "9d", "9c", "9s"}
    assert sum(found["tags"].values()) == 0
    by_card = {each["card"]: each["effect"]["decimal"] for each in found["effects"]}
    assert by_card["9d"] < by_card["9h"] == by_card["9s"] < 0


def test_a_cards_own_tag_comes_before_its_suits_and_a_suits_before_its_colors():
    tags = houseedge.eor("baccarat/perfect-pair", tags="red=1, ♦=2, Kd=3, club=-1").to_dict()[
        "tags"
    ]
    assert [tags[card] for card in ("Kh", "Qd", "Kd", "2c", "2s")] == [1, 2, 3, -1, 0]


def test_a_cap_and_a_chip_change_the_effects_as_the_pays_that_they_leave():
    capped = houseedge.eor("baccarat/dragon-7", bet=100, max_payout=2500)
    assert effects(capped) == effects(houseedge.eor("baccarat/dragon-7", pays="25"))
    rounded = houseedge.eor("baccarat/banker", bet=10, chip=1)
    assert effects(rounded) == effects(houseedge.eor("baccarat/banker", pays="0.9"))


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["baccarat/perfect-pair", "--tags", "9=1,hearts=2"], "9h has two tags"),
        (["baccarat/perfect-pair", "--remove", "K"], "without its suit"),
        (["baccarat/dragon-7", "--tags", "red=1"], "reads neither"),
        (["baccarat/banker-streak"], "several hands"),
        (["baccarat/tie", "--given", "player.initial == 9 and player.drew"], "never"),
    ],
)
def test_bad_input_is_refused(run, words, cause):
    assert cause in run("eor", *words).refusal


def test_edges_refuses_what_it_cannot_price():
    offered = text_of([("tie", 9)], None, "player.initial == 9")
    for wager, shoes, cause in [
        (offered, [[8] * 10, [8] + [0] * 9], "row 1: this shoe never offers"),
        ("baccarat/perfect-pair", [[1] * 52, [-1] + [1] * 51], "row 1: .* negative"),
        ("baccarat/perfect-pair", {"Kh": [6]}, "not the 52 cards"),
        ("baccarat/banker-streak", [[8] * 10], "several hands"),
    ]:
        with pytest.raises(houseedge.HouseEdgeError, match=cause):
            houseedge.edges(wager, shoes)
