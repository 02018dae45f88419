"""Claims with one mistake, each beside its right twin. The mistake must never be approved.

The baccarat chances are the Wizard of Odds'. The others are counted by hand.
"""

import pytest

import houseedge as he

BANKER = "Outcome,Probability\nBanker,0.458597\nPlayer,0.446247\nTie,0.095156\n"
DRAGON = "baccarat/dragon-7"
FIELD = "craps/field-triple-12"
# The wager, the claim with gaps, what rightly fills them, and what wrongly does.
CLAIMS = {
    "an edge in a sentence": ("baccarat/banker", BANKER + "The house edge is {}%.", 1.06, 1.24),
    "an edge in words": ("baccarat/banker", BANKER + "Edge: about {} percent", 1.06, 1.24),
    "an edge in a title": ("baccarat/banker", "House edge {}% (8 decks)\n" + BANKER, 1.06, 1.24),
    "an edge not understood": ("baccarat/banker", BANKER + "{}1.06%", "Edge: ", "No edge over "),
    "a return of 1": ("baccarat/banker", BANKER + "RTP,{}", 0.99, 1),
    "a commission": ("baccarat/banker", "Outcome,Pays\nBanker,1 to 1 less {}%", 5, 4),
    "a pay not understood": (
        "baccarat/banker",
        "Event,Pays\nWin,0.95\nTie,{}",
        "push",
        "loses all",
    ),
    "a pay in a name": (DRAGON, "Outcome,Chance\nDragon 7 ({} to 1),0.022534", 40, 50),
    "6 to 5 for 7 to 6": ("craps/place-6", "Outcome,Pays\nSix,{}", 1.17, 1.2),
    "a stake twice": (DRAGON, "Event,Pays,Return\nWin,{}", "40,0.901353", "41,0.923887"),
    "a value of wins alone": (DRAGON, "Event,Return\nWin,0.9014\n{},0.9014", "Total", "EV"),
    "a tie for a win": (DRAGON, "Event,Pays,Chance\n{},40,0.022534", "Dragon", "Tie"),
    "another poker hand": ("cards/pair-plus", "Hand,Pays\n{},1", "One pair", "Two pair"),
    "a hand it lacks": ("cards/pair-plus", "Hand,Pays\n{},40", "Royal flush", "Full house"),
    "names that could be swapped": (
        "baccarat/lucky-6",
        "Outcome,Pays,Chance\n{},12,0.037247\n{},20,0.016617",
        ("2-card 6", "3-card 6"),
        ("Big 6", "Small 6"),
    ),
    "a win named as the loss": (
        "craps/any-seven",
        "Outcome,Pays,Chance\n{} thrown,4,1/6\n{} thrown,-1,5/6",
        ("Seven", "Anything else"),
        ("Anything else", "Seven"),
    ),
    "how many times": (
        "craps/replay",
        "Outcome,Pays\n{} made 4 times or more,1000",
        "4 or 10",
        "5 or 9",
    ),
    "totals that split a win": (
        FIELD,
        "Roll,Ways\n2,1\n3,{}\n4,{}\n9,4\n10,3\n11,2\n12,1\nLose,20",
        (2, 3),
        (3, 2),
    ),
    "a total on the wrong side": (
        FIELD,
        "Roll,Ways,Pays\n2,1,2\n12,1,3\n3 4 {} 10 11,14,1\n{} 6 7 8,20,-1",
        (9, 5),
        (5, 9),
    ),
    "an easy way": ("craps/hard-8", "Roll,Ways\nHard 8,1\nEasy 8,{}\nSeven,{}", (4, 6), (6, 4)),
    "winners that split a loss": (
        "baccarat/tie",
        "Outcome,Chance\nTie,0.095156\nBanker,{}\nPlayer,{}",
        (0.458597, 0.446247),
        (0.446247, 0.458597),
    ),
    "naturals that split a win": (
        "craps/pass",
        "Outcome,Pays,Ways\nNatural,1,{}\nPoint made,1,{}\nCraps,-1,220\nSeven out,-1,784",
        (440, 536),
        (536, 440),
    ),
    "ways doubled": (FIELD, "Roll,Ways\n2,{0}\n12,{0}", 1, 2),
    "ways out of 100": ("craps/pass", "Outcome,Ways\nWin,{}\nLose,{}", (244, 251), (49, 51)),
    "a miscount with the right total": (
        "cards/pair-plus",
        "Hand,Count\nStraight flush,{}\nTrips,52\nStraight,{}\nFlush,1096\nPair,3744\nLose,16440",
        (48, 720),
        (44, 724),
    ),
    "a loss taken for a bet": (
        "craps/any-seven",
        "Outcome,Return\nAny seven,{}\nLose,{}",
        (0.6667, -0.8333),
        (-0.1667, -0.7),
    ),
    "a list of bets": (
        "craps/any-seven",
        "Bet,1 in N,House edge\nAny seven,{},16.67%\nAny craps,9,11.11%",
        6,
        7,
    ),
    "a comma in a note": ("craps/pass", 'Event,Chance,Ref\nWin,{},"2,5"', 0.4929, 0.5071),
    "true odds": ("craps/any-seven", "Event,True odds,Chance\nSeven,5 to 1,{}", "1/6", "1/5"),
    "an edge on a raise": (
        "cards/casino-war",
        "Event,Chance\nHouse edge per first unit,{}%",
        2.88,  # the Wizard's, with no bonus for a second tie
        2.33,
    ),
}


@pytest.mark.parametrize("case", CLAIMS)
def test_only_the_right_twin_agrees(case, monkeypatch):
    monkeypatch.setattr("houseedge.claims.mistakes.SEARCH_SECONDS", 0)  # no other shoe is needed
    wager, claim, *twins = CLAIMS[case]
    filled = [claim.format(*each if isinstance(each, tuple) else [each]) for each in twins]
    assert [he.check(wager, each).agrees for each in filled] == [True, False]


@pytest.mark.parametrize(
    ("claim", "cause"),
    [
        ("Outcome,Count\nSeven,7\nLose,30", '"Ways" or "Observed"'),
        ("Outcome,Chance\nSeven,1/6\nLow,1\nHigh,-1/6", "below 0"),
    ],
)
def test_a_wrong_claim_that_is_refused(claim, cause):
    with pytest.raises(he.HouseEdgeError, match=cause):
        he.check("craps/any-seven", claim)


def test_the_verdict_says_when_some_figures_were_not_compared():
    assert "agrees in all 3 figures" in str(he.check("baccarat/banker", BANKER))
    found = he.check("baccarat/banker", BANKER + "The skewness comes to 0.03.")
    assert "not all of it was compared" in " ".join(str(found).split())
