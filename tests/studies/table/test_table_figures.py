"""`table` against plain convolutions, a boxman, and simulations that share no code with it."""

from collections import Counter
from fractions import Fraction as F
from itertools import accumulate, combinations, product
from math import comb, lcm, sqrt
from pathlib import Path

import numpy as np
import pytest
from boxman import Boxman
from dealer import banker_draws

import houseedge as he
from houseedge.strategies.house import chains, periods

EXAMPLES = Path(__file__).parents[3] / "examples"
# Wizard of Odds: the ways for Banker, Player and a tie in eight decks.
WAYS = (2_292_252_566_437_888, 2_230_518_282_592_256, 475_627_426_473_216)
BANKER, PLAYER, TIE = (F(ways, sum(WAYS)) for ways in WAYS)


def convolved(one, rounds):
    total = {0: 1}
    for _ in range(rounds):
        onward = Counter()
        for (win, chance), (more, share) in product(total.items(), one.items()):
            onward[win + more] += chance * share
        total = onward
    return total


def highest_below(wins, share):
    """The highest win that at most this much of the chance is below."""
    ordered = sorted(wins)
    below = accumulate((wins[win] for win in ordered), initial=0)
    return max(win for win, chance in zip(ordered, below, strict=False) if chance <= share)


def check(found, wins, tolerance=0):
    mean = sum(win * chance for win, chance in wins.items())
    variance = sum((win - mean) ** 2 * chance for win, chance in wins.items())
    assert abs(found.expected_win - mean) <= tolerance * (1 + abs(mean))
    assert found.standard_deviation == pytest.approx(sqrt(variance), 1e-9)
    assert abs(found.losing - sum(p for win, p in wins.items() if win < 0)) <= tolerance
    for level, tail in (("95", F(1, 40)), ("99", F(1, 200))):
        band = found.bands[level]
        assert (band.low, band.high) == (highest_below(wins, tail), highest_below(wins, 1 - tail))


def main_bets(banker, player, tie, rolling=0):
    """What the house wins on one hand."""
    kept, wins = 1 - rolling, Counter()
    wins[(player + tie) * kept - F(19, 20) * banker] += BANKER
    wins[(banker + tie) * kept - player] += PLAYER
    wins[-8 * tie] += TIE
    return wins


def pairs(banker, player, tie):
    return [f"baccarat/banker={banker}", f"baccarat/player={player}", f"baccarat/tie={tie}"]


@pytest.mark.parametrize("rolling", [0, F(11, 1000)])
@pytest.mark.parametrize("hands", [1, 9])
def test_a_few_hands_equal_a_plain_convolution(hands, rolling):
    found = he.table(pairs(1200, 900, 50), hands=hands, rolling=rolling or None, win=-100)
    one = main_bets(1200, 900, 50, rolling)
    check(found, wins := convolved(one, hands))
    assert found.at_most == sum(chance for win, chance in wins.items() if win <= -100)
    assert (found.action, found.worst_round) == (2150 * hands, -min(one))
    assert found.commission == (hands * rolling * (950 * BANKER + 1250 * PLAYER) or None)


def trinomial(one, hands):
    """The same sum in floating point, by how often each of three results comes."""
    unit = lcm(*(F(win).denominator for win in one))
    (a, p), (b, q), (c, r) = ((int(win * unit), float(chance)) for win, chance in one.items())
    wins = Counter()
    for i in range(hands + 1):
        for j in range(hands - i + 1):
            ways, k = comb(hands, i) * comb(hands - i, j), hands - i - j
            wins[i * a + j * b + k * c] += ways * p**i * q**j * r**k
    return {F(win, unit): chance for win, chance in wins.items() if chance > 1e-19}


@pytest.mark.parametrize("amounts", [(1200, 900, 50), (1237, 901, 53), (F(100_001, 100), 7, 1)])
def test_many_hands_of_odd_amounts_equal_the_trinomial(amounts):
    found = he.table(pairs(*amounts), hands=300)
    assert 0 < found.losing.error < 1e-8
    check(found, trinomial(main_bets(*amounts), 300), found.losing.error + 1e-13)


def test_sic_bo_bets_are_settled_on_the_same_dice():
    one = Counter()
    for dice in product(range(1, 7), repeat=3):
        triple, total = len(set(dice)) == 1, sum(dice)
        big, small = (1 if wins and not triple else -1 for wins in (total > 10, total <= 10))
        one[-30 * big - 20 * small] += F(1, 216)
    found = he.table({"dice/sic-bo-big": 30, "dice/sic-bo-small": 20}, rolls=12)
    check(found, convolved(one, 12))
    assert sum(bet.variance_share for bet in found.bets) == pytest.approx(1)
    assert found.bets[1].variance_share < 0


def test_dragon_and_tiger_cancel_but_for_ties():
    found = he.table({"cards/dragon": 10, "cards/tiger": 10}, hands=5)
    check(found, convolved({0: F(384, 415), 10: F(31, 415)}, 5))  # a tie loses half of each
    assert found.worst_round == 0


def test_a_raise_is_action_and_can_be_lost():
    # Six decks: the cards tie 23 times in 311. In the war, 22 of the 310 left have the tied rank.
    tie, again = F(23, 311), F(22 * 21 + 12 * 24 * 23, 310 * 309)
    lost = tie * (1 - again) / 2
    one = {1: (1 - tie) / 2, -1: (1 - tie) / 2 + tie - lost, 2: lost}
    found = he.table("cards/casino-war=1", hands=6)
    check(found, convolved(one, 6))
    assert found.action == 6 * (1 + tie)


def side_bet(deal, *outcomes, decks=1):
    outcomes = [{"when": when, "pays": pays} for when, pays in outcomes]
    return {"game": "cards", "decks": decks, "step": [{"deal": deal}], "outcome": outcomes}


def test_pair_plus_is_settled_on_the_hand_that_plays_three_card_poker():
    """Every deal of a short deck is listed. It has no straight, and no three of a kind."""
    deck = [*product((2, 7, 9, 12, 14), "hs")]

    def strength(hand):
        ranks = [rank for rank, _ in hand]
        kind = 2 if len({suit for _, suit in hand}) == 1 else 3 - len({*ranks})
        return kind, sorted(ranks, key=lambda rank: (ranks.count(rank), rank), reverse=True)

    one = Counter()
    for hand in combinations(deck, 3):
        own, others = strength(hand), map(strength, combinations({*deck} - {*hand}, 3))
        played = [1 if x < (0, [12]) else 2 * ((own > x) - (own < x)) for x in others]
        for net in played if sum(played) > -len(played) else [-1] * len(played):
            one[-2 * net - (-1, 1, 4)[own[0]]] += F(1, comb(10, 3) * comb(7, 3))
    side = side_bet({"player": 3, "dealer": 3}, ("player.flush", 4), ("player.of_a_kind == 2", 1))
    shoe = "card,count\n" + "".join(f"{rank}{suit},1\n" for rank in "279QA" for suit in "hs")
    found = he.table([(side, 1), ("cards/three-card-poker", 2)], hands=3, shoe=shoe)
    check(found, convolved(one, 3))


def test_a_side_bet_needs_the_cards_and_the_shoe_of_the_main_bet():
    bonus = side_bet({"player": 3}, ("player.of_a_kind == 3", 30))
    found = he.table([("cards/let-it-ride", 1), (bonus, 1)], hands=1)
    assert found.bets[1].expected_win == 1 - 31 * F(13 * 4, comb(52, 3))
    with pytest.raises(he.HouseEdgeError, match="not dealt as Three Card Poker is"):
        he.table([("cards/three-card-poker", 1), (bonus, 1)], hands=1)
    tie = side_bet({"player": 1, "dealer": 1}, ("player[0].rank == dealer[0].rank", 10))
    with pytest.raises(he.HouseEdgeError, match="on 1 deck, and Casino War is on 6 decks"):
        he.table([("cards/casino-war", 1), (tie, 1)], hands=1)


def test_bets_on_one_throw_share_its_multiplier():
    wager = {
        "game": "dice",
        "dice": 1,
        "multiplier": {"among": 6, "struck": {"1": 1}, "times": {"10": 1}},
        "outcome": [{"when": "total == 6", "pays": 2, "multiplied_by": "dice"}],
    }
    found = he.table([(wager, 1), (wager, 2)], rolls=4)
    check(found, convolved({3: F(5, 6), -6: F(5, 36), -60: F(1, 36)}, 4))


def test_seven_players_on_ez_banker_and_dragon_7():
    # From a separate calculation.
    action = ["baccarat/banker-ez=300", "baccarat/dragon-7=25"] * 7
    found = he.table(action, hands=36_000, win=600_000, drop=10_000_000)
    assert round(found.expected_win) == 1_249_349
    assert round(found.at_most, 6) == 0.063611
    assert found.hold == found.expected_win / 10_000_000
    assert found.worst_round == 7 * 25 * 40  # Banker pushes


def test_a_non_negotiable_chip_is_bet_as_often_as_jacobson_says():
    found = he.table({"baccarat/banker": 1, "baccarat/player": 1}, hands=1, rolling="1%")
    assert found.action / (100 * found.commission) == pytest.approx(2.211, abs=0.001)


def test_the_house_stays_ahead_of_a_long_shot_only_after_many_rounds():
    found, hit = he.table("craps/twelve=1", rolls=1), 1 / 36

    def ahead(rolls):
        return sum(
            comb(rolls, k) * hit**k * (1 - hit) ** (rolls - k) for k in range(-(-rolls // 31))
        )

    assert ahead(1) > 0.95
    assert ahead(found.rounds_to_be_ahead) >= 0.95 > ahead(found.rounds_to_be_ahead * 4 // 5)


def test_the_limit_is_the_largest_multiple_within_the_risk():
    found = he.table(pairs(1200, 900, 50), hands=20, reserve=10_000, risk="1%")
    wins = convolved(main_bets(1200, 900, 50), 20)
    at, above = (
        sum(p for win, p in wins.items() if win * multiple < -10_000)
        for multiple in (found.limit, found.limit + F(1, 10**9))
    )
    assert at <= F(1, 100) < above


def test_too_little_of_a_bet_that_offsets_is_risky_too():
    found = he.table(pairs(1200, 5000, 50), hands=40, reserve=20_000, risk="1%", limit="banker")

    def is_safe(banker):
        wins = trinomial(main_bets(banker, 5000, 50), 40)
        return sum(p for win, p in wins.items() if win < -20_000) <= 0.01

    low, high = found.limit_low, found.limit_high
    assert [is_safe(x) for x in (low - 1, low, high, high + 1)] == [False, True, True, False]


def test_a_house_that_seldom_loses_has_no_limit():
    found = he.table("baccarat/tie=25", hands=36_000, reserve=100, risk="1%", limit="tie")
    assert (found.limit, found.limit_low, found.limit_high) == (None, 0, None)


LINE = {"name": "line", "wager": "craps/pass", "amount": 10, "odds": 2}
COME = {"name": "come", "wager": "craps/come", "amount": 5, "most": 2, "odds": 1}
SIX = {"name": "six", "wager": "craps/place-6", "amount": 6, "when": "not comeout"}
STRATEGIES = {
    "apart": ({}, [LINE, COME, SIX]),
    "counting bets": ({}, [LINE, COME, SIX | {"when": "up(come) < 2"}]),
    "remembering": ({"n": 1}, [LINE | {"amount": "10 * n", "on_win": {"n": "3 - n"}}, SIX]),
}


@pytest.mark.parametrize("name", STRATEGIES)
def test_craps_equals_a_boxman_who_plays_out_the_bets(name):
    memory, bets = STRATEGIES[name]
    strategy = {"game": "craps", "memory": memory, "bet": bets}
    wins = {-result: p for result, p in Boxman(strategy).session(4)[1].items()}
    found = he.table(strategy, rolls=4)
    check(found, wins, 1e-8)
    assert sum(bet.expected_win for bet in found.bets) == pytest.approx(float(found.expected_win))


def test_one_pass_bet_is_played_out():
    found = he.table("craps/pass=10", rolls=1)
    assert (found.expected_win, found.losing) == (10 * F(7, 495), F(244, 495))
    assert found.action == pytest.approx(10)


def test_a_long_period_of_craps_has_the_boxman_s_long_run():
    strategy = {"game": "craps", "memory": {}, "bet": [LINE, COME, SIX]}
    loss, action, _ = Boxman(strategy).long_run()
    found = he.table(strategy, rolls=10**9)
    assert found.expected_win == pytest.approx(loss * 10**9, 1e-6)
    assert found.action == pytest.approx(action * 10**9, 1e-6)
    assert found.losing is found.bands is None
    assert "normal approximation" in found.notes[-1]


@pytest.mark.parametrize("cells", [chains.MAX_CELLS, 300])
def test_a_simulation_agrees_with_the_calculation(cells, monkeypatch):
    """With few cells, the bets do not fit one chain, and are simulated side by side."""
    action, asked = ["craps/pass=10", "craps/come=5"], {"rolls": 20, "odds": 1, "win": 25}
    exact = he.table(action, **asked)
    monkeypatch.setattr(periods, "MAX_EXACT_WORK", 0)
    monkeypatch.setattr(periods, "merged", list if cells == 300 else chains.merged)
    found = he.table(action, **asked)
    assert (exact.simulated, found.simulated.periods) == (None, 100_000)
    assert abs(found.losing - exact.losing) < 4 * found.losing.error
    assert abs(found.at_most - exact.at_most) < 4 * found.at_most.error
    assert found.worst_round == (None if cells == 300 else exact.worst_round)


def agrees(found, by_bet):
    """`by_bet` has what each bet won for the house in each simulated period."""
    wins, size = by_bet.sum(0), by_bet.shape[1]
    for bet, own in zip(found.bets, by_bet, strict=True):
        assert abs(bet.expected_win - own.mean()) < 4 * own.std() / sqrt(size)
        products = (own - own.mean()) * (wins - wins.mean())
        covariance = bet.variance_share * found.standard_deviation**2
        assert abs(covariance - products.mean()) < 4 * products.std() / sqrt(size)
    assert abs(found.losing - (wins < 0).mean()) < 4 * sqrt(0.5 / size)
    assert abs((wins < float(found.bands["95"].low)).mean() - 0.025) < 4 * sqrt(0.05 / size)


def test_the_baccarat_table_agrees_with_dealt_hands():
    random, size, hands = np.random.default_rng(1), 20_000, 50
    cards = random.integers(0, 416, (size * hands * 11 // 10, 6))
    ranks = cards[(np.diff(np.sort(cards)) > 0).all(1)][: size * hands].T % 13 + 1
    p1, p2, b1, b2, fifth, sixth = np.where(ranks < 10, ranks, 0)
    player, banker = (p1 + p2) % 10, (b1 + b2) % 10
    plays = (player < 8) & (banker < 8)
    drew = plays & (player <= 5)
    draws = np.array([[banker_draws(b, p) for p in (*range(10), None)] for b in range(10)])
    took = plays & draws[banker, np.where(drew, fifth, 10)]
    player, banker = (
        (player + drew * fifth) % 10,
        (banker + took * np.where(drew, sixth, fifth)) % 10,
    )
    side = np.sign(banker - player)
    dragon, panda = (side > 0) & took & (banker == 7), (side < 0) & drew & (player == 8)
    sides = [(50, 8, side == 0), (25, 11, ranks[0] == ranks[1]), (25, 11, ranks[2] == ranks[3])]
    sides += [(100, 40, dragon), (50, 25, panda)]
    by_bet = [-1200 * side * ~dragon, 900 * side, *(n - n * (to + 1) * hit for n, to, hit in sides)]
    found = he.table(EXAMPLES / "baccarat-table.toml", hands=hands)
    agrees(found, np.reshape(by_bet, (7, size, hands)).sum(2))
    assert found.worst_round == -sum(by_bet).min()


def test_the_craps_table_agrees_with_thrown_dice():
    random, size, rolls = np.random.default_rng(1), 15_000, 60
    odds_win, odds_lose = np.zeros(13), np.zeros(13)
    odds_win[[4, 5, 6, 8, 9, 10]], odds_lose[[4, 5, 6, 8, 9, 10]] = 6, [3, 4, 5, 5, 4, 3]
    point, made, come = np.zeros(size, int), np.zeros((13, size), bool), np.zeros((13, size), bool)
    is_new, fire, line = np.ones(size, bool), np.zeros(size, bool), np.zeros(size, bool)
    won, each = np.zeros((7, size)), np.arange(size)
    for roll in range(rolls + 150):
        live, on = roll < rolls, point > 0
        line, fire = line | (live & ~on), fire | (live & is_new)
        coming = live & on & (come.sum(0) < 2)
        first, second = random.integers(1, 7, (2, size))
        total, working = first + second, live & on
        seven, hit = total == 7, on & (total == point)
        natural = np.isin(total, (7, 11)) * 1 - np.isin(total, (2, 3, 12))
        flat = np.where(on, hit * 1 - seven, natural)
        won[0] += 150 * line * (flat + working * (hit * odds_win[point] - seven * odds_lose[point]))
        lost = seven * (come.sum(0) + working * (odds_lose @ come))
        won[1] += 50 * (coming * natural + come[total, each] * (1 + working * 6) - lost)
        come[total, each] = coming & (natural == 0)
        come[:, seven] = False
        won[2] += working * (140 * (total == 6) - 120 * seven)
        won[3] += working * (140 * (total == 8) - 120 * seven)
        won[4] += live * 25 * np.array([0, 0, 2, 1, 1, -1, -1, -1, -1, 1, 1, 1, 2])[total]
        won[5] += live * 10 * ((total == 8) * np.where(first == 4, 9, -1) - seven)
        made[total, each] |= hit
        is_new = on & seven
        won[6] += 20 * (fire & is_new) * np.array([-1, -1, -1, -1, 24, 249, 999])[made.sum(0)]
        made[:, is_new], fire, line = False, fire & ~is_new, line & (flat == 0)
        point = np.where(on, point * ~(hit | seven), total * (natural == 0))
    assert not fire.any()
    agrees(he.table(EXAMPLES / "craps-table.toml", rolls=rolls, periods=size), -won)
