"""Several wagers, a ramp, a main bet and the risk, against a plain dealer on the same shuffles."""

import pickle
from collections import Counter
from fractions import Fraction
from math import exp
from statistics import mean, pvariance

import numpy as np
import pytest
from bets import bet_of
from studies.count.cases import DRAGON_TAGS
from studies.count.plain import Plain
from studies.count.test_dealing import SEED, SHOES, deal, shuffles
from wagers import wager_text

import houseedge
from houseedge.counting.dealt import simulation
from houseedge.counting.dealt.sample import sample_chances
from houseedge.games.baccarat.rules import STANDARD
from houseedge.games.registry import catalogue_wager
from houseedge.progress import silent

DRAGON = "baccarat/dragon-7"
DECK = [rank + suit for rank in "A23456789TJQK" for suit in "hdcs"]
SUITED = [("p1.suit == p2.suit and p1.color == red", 7)]
INSURANCE = [("tie", 9)], None, "player.initial == 9"
BANKER = Plain([("banker.wins", "19/20"), ("tie", 0)])


def hands(cards, cut):
    """Each hand's seen cards and its next six."""
    values, at = [min(card // 4, 9) for card in cards], None
    for seen, _, hand in deal(values, cut, STANDARD):
        at = at or values[0] + 2
        shown = [cards[0], *cards[values[0] + 2 : at]]
        assert len(shown) == len(seen)
        yield [DECK[card] for card in shown], tuple(DECK[card] for card in cards[at : at + 6])
        at += len(hand.player) + len(hand.banker)


@pytest.mark.parametrize("every_hand", [False, True])
def test_an_attack_matches_a_plain_dealer(every_hand):
    texts = [
        wager_text("baccarat", *SUITED, top="max_payout = 150"),
        wager_text("baccarat", *INSURANCE[0], top=f'offered = "{INSURANCE[2]}"'),
    ]
    found = houseedge.count(
        texts,
        tags=[{"black": 1, "red": -1}, "9=-1,K=1"],
        ramp=["1=1,5=3", "0=2"],
        decks=2,
        cut=20,
        shoes=SHOES,
        seed=SEED,
        dealt=True,
        bet=10,
        main_bet=5,
        every_hand=every_hand,
        bankroll=300,
    ).to_dict()

    suited, insurance, shoes, parts = Plain(SUITED), Plain(*INSURANCE), [], Counter()
    for cards in shuffles([2] * 52):
        shoes.append(0)
        for seen, six in hands(cards, 20):
            true = Fraction(52, 104 - len(seen))
            colors = true * sum(1 if card[1] in "cs" else -1 for card in seen)
            nines = true * sum({"9": -1, "K": 1}.get(card[0], 0) for card in seen)
            first, second = 3 if colors >= 5 else int(colors >= 1), 2 * (nines >= 0)
            main = BANKER.net(six) / 2 if first or second or every_hand else 0
            made = second if insurance.net(six) is not None else 0
            wins = min(15, first * suited.net(six)), made and made * insurance.net(six), main
            shoes[-1] += sum(wins)
            parts.update(
                dict(enumerate(wins)), hands=1, bets=bool(first or made), units=first + made
            )

    def figure(key):
        return found[key]["decimal"]

    win, variance, length = mean(shoes), pvariance(shoes), parts["hands"] / SHOES
    assert found["hands"] == parts["hands"] and win > 0
    assert [each["units_per_shoe"]["decimal"] for each in found["by_wager"]] == pytest.approx(
        [parts[n] / SHOES for n in range(3)]
    )
    assert figure("units_per_shoe") == pytest.approx(win)
    assert found["units_per_shoe"]["standard_error"] == pytest.approx(
        (variance / (SHOES - 1)) ** 0.5
    )
    assert figure("bet_frequency") == pytest.approx(parts["bets"] / parts["hands"])
    assert figure("advantage") == pytest.approx(sum(shoes) / parts["units"])
    assert figure("standard_deviation") == pytest.approx((variance / length) ** 0.5)
    assert figure("n0") == pytest.approx(variance * length / win**2)
    assert figure("score") == pytest.approx(10**6 / figure("n0"))
    assert figure("risk_of_ruin") == pytest.approx(exp(-2 * 30 * win / variance))
    assert "without using the cards that are face up" in found["verdict"]


def test_both_dealers_give_a_seed_the_same_figures(monkeypatch):
    # A cluster's workers get the chunks as a pickle.
    deal_them = simulation.on_threads
    monkeypatch.setattr(
        simulation, "on_threads", lambda *x: deal_them(*pickle.loads(pickle.dumps(x)))
    )
    options = {"tags": DRAGON_TAGS, "trigger": 4, "shoes": 300, "remove": "8 8 K"}
    tuned, general = (
        houseedge.count(DRAGON, **options, **x).to_frame() for x in ({}, {"bankroll": 1})
    )
    numbers = tuned.select_dtypes("number")
    assert len(numbers) == 32 and "n0" in general
    np.testing.assert_allclose(general[numbers.columns], numbers, rtol=1e-7, atol=1e-9)


def test_perfect_play_on_a_suited_pair_matches_its_formula():
    found = houseedge.count("baccarat/perfect-pair", perfect=True, decks=2, shoes=SHOES, seed=SEED)
    wins = []
    for cards in shuffles([2] * 52):
        for seen, _ in hands(cards, 14):
            # A pair needs both copies of a card, and two pairs need two such cards.
            whole, left = 52 - len(set(seen)), 104 - len(seen)
            one = 2 * whole / (left * (left - 1))
            both = one * 2 * (whole - 1) / ((left - 2) * (left - 3))
            wins.append(max(0, 26 * (2 * one - both) - 1))
    assert found.to_dict()["units_per_shoe"]["decimal"] == pytest.approx(sum(wins) / SHOES)
    assert sum(wins) > 0


def test_perfect_play_is_the_ceiling_of_a_ramp_with_a_main_bet():
    found = houseedge.count(DRAGON, ramp="4=1,8=5", main_bet=500, shoes=300, decks=2).to_dict()
    for row in found["by_cut"]:
        assert row["perfect"]["units_per_shoe"]["decimal"] >= max(
            0, row["units_per_shoe"]["decimal"]
        )


def test_a_sample_of_chances_scores_perfect_play():
    sample = sample_chances(bet_of(catalogue_wager(DRAGON)), 200, 14, 3, silent)
    found = houseedge.count(DRAGON, perfect=True, shoes=200, seed=3).to_dict()
    returns = sample.chances @ [40 if paid_by else -1 for paid_by in sample.paid_by]
    assert (len(sample.shoe), sample.shoe[-1]) == (found["hands"], 199)
    assert returns.clip(0).sum() / 200 == pytest.approx(found["units_per_shoe"]["decimal"])


def test_a_jackpot_that_never_came_up_casts_doubt_on_the_risk():
    text = wager_text("baccarat", ("all(c.value == 7 for c in cards)", "100,000 to 1"), ("tie", 7))
    assert "too seldom" in houseedge.count(text, ramp="0=1", shoes=100).warnings[-1]
    assert not houseedge.count(DRAGON, ramp="0=1", shoes=100).warnings


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ([DRAGON, "--ramp", "6=2,4=1"], "out of order: 4=1 comes after 6=2"),
        ([DRAGON, "--ramp", "4=2,6=1"], "out of order"),
        ([DRAGON, "--ramp", "4=1,4=2"], "out of order"),
        ([DRAGON, "--ramp", "4"], "not a true count and its units"),
        ([DRAGON, "--ramp", ""], "not a true count and its units"),
        ([DRAGON, "--ramp", "4=0"], "above 0"),
        ([DRAGON, "--ramp", "4=1", "--trigger", 4], "first step is its trigger"),
        ([DRAGON, "--ramp", "4=1", "--perfect"], "--ramp"),
        ([DRAGON, "--bankroll", 0], "--bankroll"),
        ([DRAGON, "--ramp", "4=0.01", "--chip", 5], "less than one chip"),
        ([DRAGON, "--main-bet", 1, "--chip", 5], "less than one chip"),
        ([DRAGON, "--every-hand"], "--main-bet"),
        ([DRAGON, "--main-bet", 5, "--main", "cards/dragon"], "not a bet on every hand"),
        (["cards/dragon-red", "--main-bet", 5], "no usual main bet"),
        ([DRAGON, "cards/dragon-red"], "cannot share shoes"),
        ([DRAGON, "baccarat/player-pair"], "same effect on Player Pair"),
        ([DRAGON, DRAGON, "--trigger", 1, "--trigger", 2, "--trigger", 3], "one for each wager"),
        (["baccarat/dragon-dragon", "--ramp", "4=1,6=2"], "fixed bet"),
        (["baccarat/banker-streak"], "several hands"),
        (["cards/21-plus-3", "--cut", 5], "Give 6 to 312"),
    ],
)
def test_bad_input_is_refused(run, words, cause):
    assert cause in run("count", *words).refusal
