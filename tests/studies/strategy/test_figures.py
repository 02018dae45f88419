"""Published figures, figures worked by hand, and one flat bet against the other commands."""

from fractions import Fraction as F

import pytest

import houseedge as he
from houseedge import catalogue


def stated(*bets, game="craps", **keys):
    return {"game": game, **keys, "bet": list(bets)}


def bet(wager, amount=10, **keys):
    return {"wager": wager, "amount": amount, **keys}


def exact(result, *keys):
    return [F(result.to_dict()[key]["exact"]) for key in keys]


def profits(strategy, rounds, **options):
    played = he.strategy(strategy, replay=rounds, **options).to_dict()["replay"]
    return [F(each["profit"]["exact"]) for each in played]


def test_the_iron_cross_matches_the_wizard_of_odds():
    # It loses 1/88 of 22 on each roll that it works: 392 of 557, and a shooter has 1671/196.
    found = he.strategy("strategies/iron-cross")
    loss = F(22, 88) * F(392, 557)
    assert exact(found, "loss_per_roll", "loss_per_shooter") == [loss, loss * F(1671, 196)]
    assert exact(found, "most_at_risk") == [22]


def test_the_most_on_the_table_includes_a_raise():
    found = he.strategy(stated(bet("cards/casino-war"), game="cards"))
    assert exact(found, "most_at_risk") == [20]  # going to war doubles the stake


def test_one_choice_cannot_be_played_for_two_pay_tables():
    bets = [bet("cards/casino-war", paytable=name) for name in "AB"]
    with pytest.raises(he.HouseEdgeError, match="the best play for each may differ"):
        he.strategy(stated(*bets, game="cards"))


def test_the_iron_cross_for_ten_shooters_loses_ten_times_as_much():
    found = he.session("strategies/iron-cross", shooters=10).to_dict()
    for key, truth in {"expected_result": -15, "expected_rolls": F(16710, 196)}.items():
        assert abs(found[key]["decimal"] - truth) <= found[key]["error"] < 1e-7


def test_following_the_shoe_bets_each_side_as_often_as_it_wins():
    banker, player, ways = 2_292_252_566_437_888, 2_230_518_282_592_256, 4_998_398_275_503_360
    loss = banker * (player - F(19, 20) * banker) + player * (banker - player)
    found = he.strategy("strategies/follow-the-shoe")
    assert exact(found, "loss_per_hand") == [10 * loss / ways / (banker + player)]
    assert profits("strategies/follow-the-shoe", "B P T p B") == [
        F(x, 2) for x in (19, -1, -1, 19, -1)
    ]


def test_1_3_2_6_wins_twelve_units_and_starts_again():
    assert profits("strategies/1-3-2-6", "P P T 9-3 P B") == [10, 40, 40, 60, 120, 110]


@pytest.mark.parametrize("name", ["martingale", "paroli", "fibonacci", "oscars-grind"])
def test_no_system_changes_the_edge_of_pass(name):
    assert exact(he.strategy(f"strategies/{name}"), "house_edge") == [F(7, 495)]


@pytest.mark.parametrize(
    ("wager", "options"),
    [
        *((f"craps/{name}", {}) for name in ("dont-pass", "come", "buy-4", "horn", "fire")),
        *((f"baccarat/{name}", {"decks": 6}) for name in ("banker", "banker-streak")),
        ("craps/pass", {"rules": "crapless", "dice": "1,1,1,1,1,2"}),
        ("craps/buy-4-on-win", {"chip": 1, "max_payout": 45}),
        ("dice/sic-bo-single", {}),
        ("cards/dragon", {}),
    ],
)
def test_one_flat_bet_has_the_edge_that_analyze_gives(wager, options):
    found = he.strategy(stated(bet(wager, 25), game=wager.partition("/")[0]), **options)
    assert exact(found, "house_edge") == [he.analyze(wager, bet=25, **options).house_edge]


@pytest.mark.parametrize("options", [{}, {"sevens": "1/7"}, {"chip": 5, "max_payout": 40}])
@pytest.mark.parametrize("wager", ["craps/pass", "craps/dont-pass"])
def test_a_line_bet_with_odds_loses_what_analyze_says(wager, options):
    analysis = he.analyze(wager, bet=10, odds=3, **options)
    found = he.strategy(stated(bet(wager, odds=3)), **options)
    wanted = [analysis.house_edge_combined, 10 * analysis.house_edge_per_roll]
    assert exact(found, "house_edge", "loss_per_roll") == wanted


@pytest.mark.parametrize(
    ("wager", "plan", "length"),
    [
        ("craps/pass", {"bankroll": 100, "goal": 200}, {}),
        ("craps/field", {"bankroll": 40, "goal": 90, "rebate": "10%", "result": 20}, {"rolls": 15}),
        ("baccarat/banker", {"bankroll": 100, "rebate": "10%"}, {"hands": 100}),
    ],
)
def test_one_flat_bet_has_the_session_of_its_wager(wager, plan, length):
    found = he.session(stated(bet(wager), game=wager.partition("/")[0]), **plan, **length).to_dict()
    flat = he.session(wager, bet=10, bets=next(iter(length.values()), None), **plan).to_dict()
    assert flat.keys() <= found.keys()
    for key in ("ruin", "reach_goal", "ahead", "at_least", "expected_bets", "expected_result"):
        wanted = flat[key] and pytest.approx(flat[key]["decimal"], abs=1e-8)
        assert (found[key] and found[key]["decimal"]) == wanted
    assert found["percentiles"] == flat["percentiles"]


def test_a_bet_that_is_not_offered_is_no_action():
    wager = 'game = "baccarat"\noffered = "player.initial == 9"\n'
    wager += 'outcome = [{ when = "tie", pays = 9 }]'
    found = he.strategy(stated(bet(wager), game="baccarat"))
    offered = he.chance("baccarat", "player.initial == 9")
    assert exact(found, "house_edge", "action_per_hand") == [
        he.analyze(wager).house_edge,
        10 * offered,
    ]


def test_the_first_roll_can_decide_the_long_run():
    # A hard way comes 1 time in 6, and the Field loses 1/18.
    rule = {"when": "size == 0", "set": {"size": "60 if hard else 6"}}
    found = he.strategy(stated(bet("craps/field", "size"), memory={"size": 0}, after=[rule]))
    assert exact(found, "action_per_roll", "loss_per_roll") == [15, F(15, 18)]


def test_money_is_exact_and_values_are_read_before_any_is_set():
    swap = {"a": "b", "b": "a / 3 + 0.05"}
    strategy = stated(bet("craps/field", "a", on_loss=swap), memory={"a": "$1.50", "b": 0.1})
    assert profits(strategy, "7 7 7") == [F("-1.5"), F("-1.6"), F("-2.15")]
    assert profits(stated(bet("craps/place-6", "10 if 2.5 > 2 else 0")), "6") == [F(35, 3)]


def test_a_files_own_names_win():
    strategy = stated(
        bet("craps/field", "profit + total"), memory={"profit": 2}, define={"total": 3}
    )
    assert exact(he.strategy(strategy), "action_per_roll") == [5]


def test_a_put_bet_has_odds_at_once():
    put = catalogue.text("craps/pass").replace("odds =", 'made = "point"\nodds =')
    assert profits(stated(bet(put, odds=2)), "4 4") == [0, 50]


def test_a_replay_stops_as_a_session_does_and_plays_the_rest_out():
    bets = bet("craps/pass", odds=1), bet("craps/field", when="not comeout")
    strategy = stated(*bets, stop="profit <= -10")
    assert profits(strategy, "4 5 9 4 7") == [0, -10, -10, 0, 0]
    assert he.strategy(strategy, replay="4 5 9").to_dict()["ended"] == {"by": "stopped", "after": 2}
    assert profits(stated(*bets), "4 9 4", bankroll=20) == [0, 0, 30]


@pytest.mark.parametrize(
    ("odds", "win"), [("x + 1", 70), ("2x", 50), ("3x-4x-5x", 70), ("6 - 2", 90)]
)
def test_odds_are_a_sign_or_an_expression(odds, win):
    assert profits(stated(bet("craps/pass", odds=odds), memory={"x": 2}), "4 4") == [0, win]


@pytest.mark.parametrize("name", ["pass", "Don't Pass", "line-1"])
def test_up_takes_a_name_as_it_is_written(name):
    field = bet("craps/field", 1, when=f"up({name}, 4) > 0")
    assert profits(stated(bet("craps/pass", name=name), field), "4 3") == [0, 1]


def test_a_rule_sees_the_hand():
    rule = {"when": "banker.wins", "set": {"last": "margin / 2"}}
    strategy = stated(
        bet("baccarat/player", "last"), game="baccarat", memory={"last": 0}, after=[rule]
    )
    assert profits(strategy, "2-7 9-0; player.wins and player.natural") == [0, F(5, 2), 5]


@pytest.mark.parametrize(("meter", "award"), [({}, 40), ({"meter": 70}, 70)])
def test_a_jackpot_stands_still_at_its_seed_or_its_meter(meter, award):
    wager = """game = "craps"
    jackpot = { bet = 5, seed = 40 }
    outcome = [{ when = "total == 12", pays = "100% of jackpot" }, { pays = "lose" }]"""
    strategy = {"game": "craps", "bet": [{"wager": wager, "amount": 5, **meter}]}
    found = he.session(strategy, rolls=36, max_payout=10).to_dict()
    assert found["expected_result"]["decimal"] == pytest.approx(award - 36 * 5)
    assert f"stands still at {award}." in found["notes"][0]


def test_a_throw_is_replayed_by_its_dice_or_its_total():
    strategy = {"game": "dice", "bet": [{"wager": "dice/sic-bo-big", "amount": 10}]}
    found = he.strategy(strategy, replay="3-4-5 4-4-4 13").to_dict()["replay"]
    assert [each["won"]["decimal"] for each in found] == [10, -10, 10]
    with pytest.raises(he.HouseEdgeError, match="cannot happen"):
        he.strategy(strategy, replay="1-1")


def test_a_simulation_does_not_pass_off_the_rare_as_impossible():
    flat = {"game": "craps", "bet": [{"wager": "craps/twelve", "amount": 1}]}
    found = he.session(flat, bankroll=5, rolls=3, result=90, simulate=True, sessions=10**6)
    words = " ".join(str(found).split())
    shown = float(words.split("+90 or better ")[1].split("%")[0])
    assert shown == pytest.approx(100 / 36**3, abs=0.0015)  # three 12s running; 3 errors
    assert "shown as 0 is under 3 in 1,000,000" in words  # ruin


def test_a_fee_on_a_win_chips_and_a_cap_in_one_replay():
    buy = """game = "craps"
    fee = "5%"
    fee_on = "win"
    outcome = [{ when = "total == 5", pays = "3 to 2" }, { when = "total == 7", pays = "lose" }]"""
    bets = [{"wager": buy, "amount": 25}, {"wager": "craps/lay-4", "amount": 30}]
    bets += [{"wager": "craps/pass", "amount": 15, "odds": 2}]
    found = he.strategy({"game": "craps", "bet": bets}, replay="5 5 7", chip=1, max_payout=50)
    # 37.5 is paid as 37, less 1; Pass and its odds win 60, capped; the lay wins 15, less 1.
    wins = [36, 36 + 50, -25 + 14 + 15]
    assert [each["won"]["decimal"] for each in found.to_dict()["replay"]] == wins
