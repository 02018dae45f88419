"""A verdict is for the bet and the meter that are worst for the house, and says which they are."""

import re
from math import comb

import pytest

import houseedge as he


def aces(pays, **keys):
    """One card from one deck. The count is perfect, since only the aces matter."""
    outcome = {"when": "c1.rank == A", "pays": pays}
    return {"game": "cards", "deal": 1, "decks": 1, "outcome": [outcome], **keys}


def progressive(**keys):
    return aces("100% of jackpot", jackpot={"bet": 50, **keys})


def counted(wager, **options):
    return he.count(wager, **options).to_dict()


def test_a_capped_dragon_7_is_tested_where_the_cap_does_not_bite():
    found = counted("baccarat/dragon-7", max_payout=1000, calculate=True)
    assert found["verdict"].startswith("A counter beats this wager. At 25 a bet")
    assert "worst for the house" in found["verdict"]
    assert 0.59 < found["units_per_shoe"]["decimal"] < 0.63  # Jacobson's count wins 0.597


def test_a_bet_that_is_given_is_kept_with_a_warning_of_the_cap():
    verdict = counted("baccarat/dragon-7", max_payout=1000, bet=100, calculate=True)["verdict"]
    assert "At 100 a bet" in verdict
    assert "a smaller may win more" in verdict


def test_the_worst_bet_may_be_one_at_which_a_rare_prize_is_capped():
    # With the top prize capped at a bet of 1, the small one still pays in full on 100.
    wager = aces(12, max_payout=1200)
    wager["deal"] = 2
    wager["outcome"].insert(
        0, {"when": "c1.rank == K and c2.rank == K and c1.suit == c2.suit", "pays": 1200}
    )
    wager["decks"] = 2
    assert "At 100 a bet" in counted(wager, shoes=100)["verdict"]
    assert "worst for the house" in counted(wager, shoes=100)["verdict"]


@pytest.mark.parametrize(
    ("wager", "options", "bet"),
    [
        ("baccarat/dragon-7", {}, "100 a bet"),
        ("baccarat/dragon-7", {"max_payout": 100_000}, "2,500 a bet"),
        ("baccarat/dragon-7", {"max_payout": 1100, "chip": 5}, "25 a bet"),
        ("baccarat/dragon-7", {"max_payout": 1000, "ramp": "4=1,8=5"}, "5 a unit"),
        ("baccarat/banker", {"chip": 25}, "500 a bet"),  # the least whose 5% is a chip
    ],
)
def test_the_bet_that_is_chosen(wager, options, bet):
    assert f"At {bet}" in counted(wager, calculate=True, **options)["verdict"]


@pytest.mark.parametrize(
    ("keys", "options", "said"),
    [
        # The seed, and 10 from each of the 13 bets between wins.
        ({"seed": 400, "contribution": "20%"}, {}, "held at 530, its mean in the long run"),
        ({"seed": 400, "contribution": "20%"}, {"meter": 400}, "held at 400. "),
        ({"seed": 400, "contribution": "0%"}, {}, "held at 400, its seed"),
        ({"seed": 400}, {}, "held at 650, the most that leaves the house an edge"),
    ],
)
def test_the_meter_that_is_chosen(keys, options, said):
    verdict = counted(progressive(**keys), calculate=True, **options)["verdict"]
    assert said in verdict
    assert "Above a meter of 650, any player has the edge." in verdict


@pytest.mark.parametrize("meter", [None, 100, 600])
def test_the_meter_at_which_a_counter_starts_to_win(meter):
    tags = {**dict.fromkeys("23456789TJQK", 1), "A": -12}
    wager = progressive(seed=400, contribution="20%")
    found = counted(wager, calculate=True, tags=tags, meter=meter)
    depths = range(52, 52 - round(found["hands_per_shoe"]), -1)

    def per_100_hands(meter):
        cells = [
            (
                52 * (13 * a - n) // n,
                comb(4, a) * comb(48, n - a) / comb(52, n) * (a / n * meter - 50),
            )
            for n in depths
            for a in range(5)
        ]
        best = max(sum(win for count, win in cells if count >= trigger) for trigger, _ in cells)
        return 100 * best / len(depths)

    starts, slight = map(int, re.findall(r"from a meter of about (\d+)", found["verdict"]))
    assert per_100_hands(starts - 1) < 1 < per_100_hands(starts + 1)
    assert per_100_hands(slight - 1) < 10 < per_100_hands(slight + 1)


@pytest.mark.parametrize("how", [{"shoes": 100}, {"calculate": True}])
def test_a_wager_that_the_shoe_cannot_win_is_never_bet(how):
    found = counted(aces(11), remove="A A A A", tags="2=1,3=-1", **how)
    assert found["units_per_shoe"]["decimal"] == 0


def test_a_wager_that_the_shoe_cannot_win_loses_every_bet():
    found = counted(aces(11), remove="A A A A", tags="2=1,3=-1", trigger=1, calculate=True)
    assert found["advantage"]["decimal"] == pytest.approx(-1)
