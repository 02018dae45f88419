"""Running counts, a shoe that ends at its cut card, and tags in a plain list."""

from fractions import Fraction
from math import comb

import numpy as np
import pytest
from wagers import wager_text

import houseedge as he

EGALITE = {"tags": "A=1,7=-8,8=2,9=2,T=1", "running": True}
BIG_TIGER = [0, 0, -1, -1, -1, -2, 1, 2, 2, 0]
ACE = wager_text("cards", ("c1.rank == A", 11), top="deal = 1\ndecks = 1")


def agree(found, figure, error=0.0):
    return abs(found - figure) < 3 * (found.error**2 + error**2) ** 0.5


def test_big_tiger_matches_jacobson():
    """His cut card at 14 is ours at 15. His figures are taken to be good to their last digit."""
    found = he.count("baccarat/big-tiger", tags=BIG_TIGER, trigger=8, cut=15, shoes=300_000)
    assert agree(found.bet_frequency, 0.03536, 0.000005)
    assert agree(found.units_per_100_hands, 0.256, 0.0005)
    assert found.units_per_100_hands.error < 0.002


@pytest.mark.parametrize("flags", [[], ["--running"]])
def test_unbalanced_tags_are_a_fault_only_in_a_true_count(flags, run):
    result = run("count", "baccarat/dragon-7", "--tags", "8=1", "--calculate", *flags)
    assert ("not balanced: a deck adds up to +4" in result.err) == (not flags)


def test_egalite_7_by_its_running_count():
    """The figure is from a separate simulation, which scored each bet by its result."""
    found = he.count("baccarat/egalite-7", **EGALITE, trigger=32, shoes=50_000)
    assert agree(found.units_per_100_hands, 2.70, 0.03)
    assert found.running
    assert "running count of 32" in " ".join(str(found).split())
    assert "rue count" not in str(found)


def test_the_trigger_that_is_found_is_near_the_pivot():
    """Eight decks add 32 to these tags, and there a running count means the same at any depth."""
    for how in ({"calculate": True}, {"shoes": 2_000}):
        assert 30 <= he.count("baccarat/egalite-7", **EGALITE, **how).trigger <= 38


def test_both_dealers_and_the_calculation_agree():
    options = {**EGALITE, "trigger": 32, "cut": 7, "after_cut": 0}
    flat = he.count("baccarat/egalite-7", **options, shoes=3_000)
    general = he.count("baccarat/egalite-7", **options, shoes=3_000, bankroll=10_000)
    assert (general.hands, general.after_cut) == (flat.hands, 0)
    for ours, theirs in zip(flat.by_cut, general.by_cut, strict=True):
        assert theirs.units_per_shoe == pytest.approx(ours.units_per_shoe, abs=1e-9)
    summed = he.count("baccarat/egalite-7", **options, calculate=True)
    assert summed.hands_per_shoe == pytest.approx(flat.hands_per_shoe, abs=0.1)
    assert agree(flat.units_per_shoe, summed.units_per_shoe, summed.units_per_shoe.error)


def test_by_hand_on_a_game_of_one_card():
    """The count is of aces, and is 0 until one is seen. With n cards left, all four are in them."""

    def win(left):
        return Fraction(comb(left, 4), comb(52, 4)) * (Fraction(4 * 12, left) - 1)

    options = {"tags": "A=-1", "running": True, "trigger": 0}
    assert he.count(ACE, **options, depth=20).win_per_hand == win(20)
    for after_cut in (0, 1):
        found = he.count(ACE, **options, cut=10, after_cut=after_cut, calculate=True)
        depths = range(10 - after_cut, 53)
        assert found.hands_per_shoe == pytest.approx(len(depths))
        assert found.units_per_shoe == pytest.approx(sum(map(win, depths)))
        assert he.count(ACE, **options, cut=10, after_cut=after_cut, shoes=9).hands == 9 * len(
            depths
        )


@pytest.mark.parametrize(
    "tags",
    [
        BIG_TIGER,
        np.array(BIG_TIGER),
        "0,0,-1,-1,-1,-2,1,2,2,0",
        "0 0 −1 −1 −1 −2 +1 +2 +2 0 0 0 0",
    ],
)
def test_a_plain_list_runs_from_the_ace(tags):
    named = he.eor("baccarat/big-tiger", tags="3=-1,4=-1,5=-1,6=-2,7=1,8=2,9=2").to_dict()
    assert he.eor("baccarat/big-tiger", tags=tags).to_dict() == named


def test_the_last_of_ten_tags_is_for_the_pictures_too():
    found = he.count("baccarat/player-pair", tags=[1] * 9 + [-2], trigger=0, depth=400)
    assert [found.tags[rank] for rank in "9TJQK"] == [1, -2, -2, -2, -2]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"tags": "1,2,3"}, "lists 3 tags. List 10 from ace to ten"),
        ({"tags": [0.5] * 10}, "not a whole number"),
        ({"cut": 7}, "give `after_cut` 0"),
        ({"cut": 5, "after_cut": 0}, "can take 6 cards. Give 6 to"),
        ({"after_cut": 2}, "`after_cut`"),
        ({"running": True, "perfect": True}, "no tags and no trigger"),
        ({"running": True, "best_tags": True}, "finds balanced tags"),
        ({"after_cut": 0, "depth": 50}, "deals no shoes"),
    ],
)
def test_refusals(options, message):
    with pytest.raises(he.HouseEdgeError, match=message):
        he.count("baccarat/dragon-7", **options)
