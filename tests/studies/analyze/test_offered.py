"""A bet that exists only on some hands."""

from fractions import Fraction

import pytest
from dealer import ways_of
from published import rounds_to

import houseedge as he

INSURANCE = {
    "game": "baccarat",
    "offered": "player.initial >= 5",
    "define": {"low": "banker.initial < 5"},
    "outcome": [{"when": "banker.wins", "pays": 3}, {"when": "tie", "pays": "push"}],
}


def test_player_given_a_nine_matches_jacobson():
    found = he.analyze("baccarat/player", given="p1.value == 9")
    assert rounds_to(-found.house_edge * 100, "21.53")
    assert (found.offered, found.warnings) == (Fraction(1, 13), ())


def test_offered_and_given_together_match_a_dealer(tmp_path):
    counts = {"Kh": 3, "2h": 3, "5h": 3}
    shoe = tmp_path / "shoe.csv"
    shoe.write_text(
        "card,count\n" + "".join(f"{card},{n}\n" for card, n in counts.items()), encoding="utf-8"
    )
    ways = ways_of(["player.initial >= 5 and banker.initial < 5", "banker.wins", "tie"], counts)
    wins, ties, losses = ways[True, True, False], ways[True, False, True], ways[True, False, False]
    found = he.analyze(INSURANCE, given="low", shoe=shoe)
    assert [row.ways for row in found.outcomes] == [wins, ties, losses]
    assert found.total_ways == wins + ties + losses
    assert found.offered == Fraction(found.total_ways, sum(ways.values()))
    assert found.house_edge == Fraction(losses - 3 * wins, found.total_ways)


def test_a_session_counts_only_the_bets_made():
    result = he.session(INSURANCE, bets=10).to_dict()["expected_result"]["exact"]
    assert Fraction(result) == -10 * he.analyze(INSURANCE).house_edge


def test_it_guards_a_division_in_an_outcome():
    wager = {"game": "baccarat", "outcome": [{"when": "9 // margin == 1", "pays": 1}]}
    plain = {"game": "baccarat", "outcome": [{"when": "margin >= 5", "pays": 1}]}
    guarded = he.analyze(wager, given="not tie")
    assert guarded.house_edge == he.analyze(plain, given="not tie").house_edge
    with pytest.raises(he.HouseEdgeError, match=r"`given`: .* division by zero"):
        he.analyze(plain, given="9 // margin == 1")


@pytest.mark.parametrize(
    ("wager", "given", "message"),
    [
        ("craps/pass", "total == 4", "`given`: .* can stay up for many rolls"),
        (INSURANCE, "player.initial == 2", "`given`: .* can never happen here"),
        (INSURANCE, "bankr.wins", 'Did you mean "banker"'),
        (INSURANCE, "", "`given`"),
    ],
)
def test_bad_conditions_are_refused(wager, given, message):
    with pytest.raises(he.HouseEdgeError, match=message):
        he.analyze(wager, given=given)
