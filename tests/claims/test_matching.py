"""A row is matched by its name before its figures, and nothing agrees on a guess."""

from itertools import permutations

import pytest

import houseedge as he

TWO_PRIZES = {
    "game": "dice",
    "dice": 2,
    "outcome": [
        {"name": "Aces", "when": "total == 2", "pays": 10},
        {"name": "Midnight", "when": "total == 12", "pays": 10},
    ],
}
# The chances are the Wizard of Odds' for baccarat, and are counted by hand for dice and cards.
BACCARAT = ((0.458597, 0.95), (0.446247, -1), (0.095156, 0))
LUCKY_6 = ((0.037247, 12), (0.016617, 20), (0.946136, -1))
PASS = ((244 / 495, 1), (251 / 495, -1))
NAMED = [
    ("baccarat/banker", "Banker|Player|Tie", BACCARAT),
    ("baccarat/banker", "Banker wins|Player wins|Push", BACCARAT),
    ("baccarat/banker", "Win|Loss|Stand-off", BACCARAT),
    ("baccarat/banker", "庄|闲|和", BACCARAT),
    ("baccarat/banker", "B|P|T", BACCARAT),
    ("baccarat/lucky-6", "Two-card 6|Three-card 6|Lose", LUCKY_6),
    ("baccarat/lucky-6", "Banker 6 (2 cards)|Banker 6 (3 cards)|All other", LUCKY_6),
    ("craps/pass", "Pass wins|Pass loses", PASS),
    ("craps/pass", "Player wins|House wins", PASS),
    ("craps/pass", "Pass|Don't pass", PASS),
    ("craps/dont-pass", "Win|Lose|Push", ((949 / 1980, 1), (244 / 495, -1), (1 / 36, 0))),
    ("craps/lay-4", "Lay 4|Four", ((2 / 3, 0.5), (1 / 3, -1))),
    ("craps/dont-pass", "Shooter loses|Shooter wins", ((949 / 1980, 1), (244 / 495, -1))),
    ("baccarat/banker", "Player loses|Banker loses|Tie", BACCARAT),
    ("craps/hard-8", "4-4|Seven out or easy", ((1 / 11, 9), (10 / 11, -1))),
    ("craps/place-6", "Six|Seven", ((5 / 11, "7/6"), (6 / 11, -1))),
    ("craps/hard-8", "Hard eight|Easy eight or seven", ((1 / 11, 9), (10 / 11, -1))),
    ("cards/dragon", "Dragon|Tie|Tiger", ((192 / 415, 1), (31 / 415, -0.5), (192 / 415, -1))),
    (
        "dice/sic-bo-single",
        "Three ones|Two ones|No win",
        ((1 / 216, 3), (15 / 216, 2), (125 / 216, -1)),
    ),
]


def checked(wager, claim, **options):
    return he.check(wager, claim, **options).to_dict()


@pytest.mark.parametrize("has_pays", [False, True])
@pytest.mark.parametrize(("wager", "names", "figures"), NAMED)
def test_figures_agree_only_under_their_own_names(wager, names, figures, has_pays, monkeypatch):
    monkeypatch.setattr("houseedge.claims.mistakes.SEARCH_SECONDS", 0)  # no other shoe is needed
    right = [f"{p:.6f},{pay}" if has_pays else f"{p:.6f}" for p, pay in figures]
    for order in permutations(right):
        rows = map(",".join, zip(names.split("|"), order, strict=True))
        claim = "\n".join(["Outcome,Probability" + ",Pays" * has_pays, *rows])
        assert checked(wager, claim)["agrees"] == (list(order) == right), claim


@pytest.mark.parametrize(
    ("wager", "claim", "cause"),
    [
        (
            "craps/pass",
            "outcome,ways,probability\nPass wins,251,0.507071\n"
            "Pass loses,244,0.492929\nTotal,495,1",
            "The chances of",
        ),
        (
            "baccarat/lucky-6",
            "Outcome,Pays,Probability,Return\nThree-card 6,12,0.037247,0.446961\n"
            "Two-card 6,20,0.016617,0.332340\nLose,-1,0.946136,-0.946136",
            "The figures of",
        ),
        (
            "baccarat/banker",
            "Outcome,Pays,Probability\nBanker,0.95,0.446247\nPlayer,-1,0.458597\nTie,0,0.095156",
            "The chances of",
        ),
        ("craps/field-triple-12", "Roll,Pays,Ways\nAces,3,1\nBoxcars,2,1", "The pays of"),
    ],
)
def test_two_swapped_rows_are_the_cause(wager, claim, cause):
    (found,) = checked(wager, claim)["causes"]
    assert found.startswith(cause) and "are swapped" in found


@pytest.mark.parametrize(
    ("wager", "claim"),
    [
        (
            "craps/field-triple-12",
            "outcome,probability,return\nAces,0.027778,0.055556\nBoxcars,0.027778,0.083333\n"
            "Other field,0.388889,0.388889\nLose,0.555556,-0.555556",
        ),
        (TWO_PRIZES, "outcome,probability,return\nWin,0.055556,0.555556\nLose,0.944444,-0.944444"),
        (
            "craps/pass",
            "Event,Pays,Ways\nCome out 7 or 11,1,440\nCome out craps,-1,220\nPoint made,1,536\n"
            "Seven out,-1,784",
        ),
        (
            "craps/dont-pass",
            "Event,Pays,Ways\n2 or 3,1,165\n12,0,55\n7 or 11,-1,440\nWin on the point,1,784\n"
            "Point made,-1,536",
        ),
        (TWO_PRIZES, "outcome,ways\nWin,2\nLose,34"),
        ("baccarat/lucky-6", "Outcome,Probability\nWin,0.053864\nLose,0.946136"),
        (
            "baccarat/dragon-7",
            "Outcome,Pays,Probability\nDragon,40,0.022534\nBanker wins,-1,0.436064\n"
            "Player wins,-1,0.446247\nTie,-1,0.095156",
        ),
    ],
)
def test_rows_that_are_renamed_joined_or_split_agree(wager, claim):
    assert checked(wager, claim)["agrees"]


@pytest.mark.parametrize(
    ("wager", "claim"),
    [
        (TWO_PRIZES, "Outcome,Pays,Probability\nWin,10,0.027778"),
        ("baccarat/lucky-6", "Outcome,Probability\nWin,0.037247"),
        ("baccarat/lucky-6", "Outcome,Pays,Probability\nWin,12,0.053864\nLose,-1,0.946136"),
        ("craps/field-triple-12", "Roll,Pays,Ways\n2 or 12,2,2\nOther wins,1,14\nLose,-1,20"),
    ],
)
def test_a_row_for_several_outcomes_must_be_right_for_them_all(wager, claim):
    assert not checked(wager, claim)["agrees"]


def test_a_probability_does_not_vouch_for_the_name_beside_it():
    guessed = checked("craps/pass", "Outcome,Probability\nGagne,0.507071\nPerd,0.492929")
    assert not guessed["agrees"]
    assert '"Gagne" could be more than one outcome' in guessed["causes"][0]
    assert checked("craps/pass", "Outcome,Pays,Chance\nGagne,1,0.4929\nPerd,-1,0.5071")["agrees"]
    assert not checked("craps/pass", "Outcome,Pays,Chance\nGagne,1,.5071\nPerd,-1,.4929")["agrees"]


def test_a_pay_that_is_one_too_high_is_not_taken_to_include_the_stake():
    guessed = checked("craps/any-seven", "Outcome,Pays,Chance\nSeven,5,1/6")
    assert not guessed["agrees"]
    assert '"5 for 1" or "5 to 1"' in guessed["causes"][0]
    assert checked("craps/any-seven", "Outcome,Pays (for 1),Chance\nSeven,5,1/6")["agrees"]
    assert checked("craps/any-seven", "Outcome,Pays,Ways\nSeven,5,6\nLose,0,30")["agrees"]
