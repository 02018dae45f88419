"""Progressives against their published figures, sums by hand and a simulated meter."""

import random
from fractions import Fraction
from statistics import fmean, stdev

import pytest
from published import rounds_to

import houseedge as he
from houseedge.games.registry import read_wager
from houseedge.wager.pricing import with_paytable
from houseedge.wager.rewrite import with_new_paytable

TOTALS = "[2, 3, 4, 5, 6, 8, 9, 10, 11, 12]"
BONUS_CRAPS = {
    "game": "craps",
    "jackpot": {"bet": 5},
    "define": {
        "made": f"count(times(total == t) > 0 for t in {TOTALS})",
        "over": f"total == 7 or any(times(total == t) > 1 for t in {TOTALS})",
    },
    "outcome": [
        {"when": "made == 10", "pays": "100% of jackpot"},
        *(
            {"when": f"over and made == {n}", "pays": f"${prize:,}"}
            for n, prize in enumerate((10, 25, 50, 250, 1500), 5)
        ),
        {"when": "over", "pays": "lose"},
    ],
}
DRAGON_DRAGON = {
    "game": "baccarat",
    "jackpot": {"bet": 1},
    "define": {
        "most": "max(count(d.rank == c.rank for d in cards) for c in cards)",
        "ranks": "distinct(c.rank for c in cards)",
    },
    "outcome": [
        {"when": "most == 6", "pays": "100% of jackpot"},
        {"when": "most == 5", "pays": "10% of jackpot"},
        {"when": "most == 3 and ranks == 2 and len(cards) == 6", "pays": "250 for 1"},
        {"when": "most == 4", "pays": "50 for 1"},
        {"when": "most == 3 and len(cards) == 4", "pays": "25 for 1"},
    ],
}


def midnight(envy=None, **jackpot):
    """In 36 rolls, the whole meter is won once, a quarter of it twice and $6 three times."""
    return {
        "game": "craps",
        "jackpot": {"bet": 2, "seed": 10, "contribution": "20%", **jackpot},
        "outcome": [
            {"when": "total == 12", "pays": "100% of jackpot", "envy": envy},
            {"when": "total == 11", "pays": "25% of the Jackpot"},
            {"when": "total == 10", "pays": "$6"},
            {"pays": "lose"},
        ],
    }


TWO_METERS = {
    "game": "craps",
    "jackpot": {
        "bet": 1,
        "major": {"seed": 9, "contribution": "10%"},
        "minor": {"seed": 3, "contribution": "5%"},
    },
    "outcome": [
        {"when": "total == 12", "pays": "100% of major"},
        {"when": "total == 11", "pays": {"A": "100% of minor", "B": 2}},
        {"pays": "lose"},
    ],
}


def test_bonus_craps_progressive_matches_the_wizard_of_odds():
    found = he.analyze(BONUS_CRAPS)
    assert found.outcomes[0].probability == Fraction(17_500, 1_224_440_064)
    assert rounds_to(100 - found.house_edge * 100, "45.99")
    assert rounds_to(found.break_even_meter, "188954.66")
    assert found.to_dict()["house_edge_long_run"] is found.to_dict()["mean_meter"] is None


def test_dragon_dragon_matches_the_wizard_of_odds():
    found = he.analyze(DRAGON_DRAGON)
    ways = [5872124160, 351070863360, 616417689600, 12273961559040, 32896683048960]
    assert [row.ways for row in found.outcomes[:5]] == ways
    assert rounds_to(100 - found.house_edge * 100, "31.8146")
    assert rounds_to(found.break_even_meter, "83168")


def test_figures_by_hand():
    """In 36 bets of 2, the player gets 18 and one and a half meters."""
    found = he.analyze(midnight(), meter="$24")
    assert found.house_edge == 1 - Fraction(18 + 36, 72)
    assert found.house_edge_at_seed == 1 - Fraction(18 + 15, 72)
    assert found.break_even_meter == 36
    assert found.house_edge_long_run == 1 - Fraction(18 + 10, 72) - Fraction(1, 5)
    (meter,) = found.meters
    assert (meter.hands_between_awards, meter.hands_between_resets) == (12, 36)
    assert he.analyze(midnight(), meter=36).house_edge == 0
    assert he.analyze(midnight(), players=3).break_even_meter == 108


def test_a_meter_past_breaking_even_is_no_mistake_to_warn_of():
    assert he.analyze(midnight(), meter=1000).warnings == ()
    assert "advantage" in he.analyze(midnight(seed=1000)).warnings[0]


def test_a_cap_cuts_money_and_leaves_shares_alone():
    found = he.analyze(midnight(), meter=1000, max_payout=1, chip=1)
    assert [row.pays * 2 for row in found.outcomes] == [998, 248, 1, -2]


def test_envy_comes_from_each_other_player():
    wager = midnight(envy="$9", shared=False)
    alone, three = he.analyze(wager), he.analyze(wager, players=3)
    assert alone.house_edge - three.house_edge == three.envy == Fraction(2 * 9, 36 * 2)
    assert three.variance == alone.variance
    assert "Envy from the other players" in str(three)
    with pytest.raises(he.HouseEdgeError, match="`players`: envy comes from"):
        he.session(wager, players=3, bets=1)


def test_several_meters():
    found = he.analyze(TWO_METERS, meter=["Major=20", "minor=5"])
    assert found.house_edge == 1 - Fraction(20 + 2 * 5, 36)
    assert [meter.break_even_meter for meter in found.meters] == [26, 8]
    assert found.house_edge_long_run == 1 - Fraction(9 + 2 * 3, 36) - Fraction(15, 100)
    without_minor = he.analyze(TWO_METERS, paytable="B", meter={"major": 20})
    assert without_minor.house_edge_long_run == 1 - Fraction(9 + 2 * 3, 36) - Fraction(1, 10)


def test_a_table_shown_alone_drops_the_meter_that_it_does_not_play_for():
    text = str(he.show(TWO_METERS, paytable="B"))
    assert "minor" not in text
    assert he.analyze(text).house_edge == 1 - Fraction(9 + 2 * 3, 36)


def test_other_pays_can_turn_money_into_a_share():
    outcomes = [{"when": "hard", "pays": "$9"}, {"pays": "lose"}]
    wager = {"game": "craps", "jackpot": {"bet": 1}, "outcome": outcomes}
    assert he.analyze(wager, pays="100% of jackpot").break_even_meter == 6


def play(players, shared, envy, hands, rng):
    """The players' edge and the mean meter, with two real dice and a real meter."""
    meter, paid, meters = 10.0, 0.0, []
    for _ in range(hands):
        for winners in [players] if shared else [1] * players:
            meter += winners * 0.4
            meters.append(meter)
            total = int(rng.random() * 6) + int(rng.random() * 6) + 2
            if total == 12:
                paid, meter = paid + meter + envy * (players - 1), 10.0
            elif total == 11:
                paid, meter = paid + meter / 4, meter * 3 / 4
            elif total == 10:
                paid += winners * 6
    return 1 - paid / (2 * players * hands), fmean(meters)


@pytest.mark.parametrize(("players", "shared", "envy"), [(1, True, 0), (3, True, 0), (3, False, 9)])
def test_the_long_run_agrees_with_a_simulated_meter(players, shared, envy):
    found, rng = (
        he.analyze(midnight(envy or None, shared=shared), players=players),
        random.Random(1),
    )
    runs = [play(players, shared, envy, 20_000, rng) for _ in range(16)]
    exact = found.house_edge_long_run, found.mean_meter
    for figure, simulated in zip(exact, zip(*runs, strict=True), strict=True):
        four_errors = stdev(simulated)  # of the mean of 16 runs
        assert abs(fmean(simulated) - figure) < four_errors < figure / 12


def test_money_without_a_jackpot_needs_a_bet():
    wager = {"game": "craps", "outcome": [{"when": "hard", "pays": "$50"}, {"pays": "lose"}]}
    assert he.analyze(wager, bet=10).house_edge == Fraction(1, 6)
    with pytest.raises(he.HouseEdgeError, match="needs the size of the bet"):
        he.analyze(wager)


@pytest.mark.parametrize(
    ("wager", "options", "message"),
    [
        (midnight(), {"bet": 5}, "`bet`: wager is a fixed bet of 2"),
        (midnight(), {"meter": -1}, "`meter`: .* 0 or more"),
        (midnight(), {"players": 0}, "`players`"),
        (midnight(), {"dice": "1,1,1,1,1,0"}, r"wager:\d+: nothing ever empties this meter"),
        (TWO_METERS, {"meter": 5}, "major or minor"),
        (TWO_METERS, {"meter": "mayor=5"}, 'Did you mean "major"'),
        (TWO_METERS, {"meter": ["major=5", "major=6"]}, "two amounts"),
    ],
)
def test_bad_options_are_refused(wager, options, message):
    with pytest.raises(he.HouseEdgeError, match=message):
        he.analyze(wager, **options)


def test_odds_do_not_go_behind_a_jackpot():
    # A share that passes the cap would leave the odds less than nothing to win.
    outcomes = [{"when": "won", "pays": "100% of jackpot"}, {"when": "lost", "pays": "lose"}]
    with pytest.raises(he.HouseEdgeError, match="plain line bet"):
        he.analyze({"game": "craps", "odds": "take", "jackpot": {"bet": 5}, "outcome": outcomes})


def test_an_envy_with_a_point_for_thousands_is_doubted():
    outcome = {"when": "total == 12", "pays": "$20", "envy": "$1.000"}
    wager = {
        "game": "dice",
        "dice": 2,
        "jackpot": {"bet": 1, "shared": False},
        "outcome": [outcome],
    }
    assert "1.000 is read as 1" in he.analyze(wager).warnings[0]


def one_seat(**jackpot):
    """Midnight, where one seat takes the meter with $9 of envy, and the $6 with none."""
    wager = midnight(envy="$9", shared="one seat", **jackpot)
    wager["outcome"][2]["envy"] = 0
    return wager


def test_one_seat_by_hand():
    """Of 108 pairs of a roll and a seat, these are the money that comes back on a bet of 2."""
    back = [24] + [9] * 2 + [24 / Fraction(4 * 3)] * 6 + [6] * 3 + [0] * 96
    nets = [Fraction(money, 2) - 1 for money in back]
    found = he.analyze(one_seat(), meter=24, players=3)
    mean = sum(nets) / 108
    assert found.house_edge == -mean
    assert found.variance == sum((net - mean) ** 2 for net in nets) / 108
    assert found.hit_frequency == Fraction(1 + 3, 108)
    assert found.house_edge_resolved == -mean / Fraction(108 - 6, 108)  # the quarter is a push
    assert found.envy == Fraction(2 * 9, 108 * 2)
    assert "$6, to 1 seat of 3" in str(found)
    assert "1 in 108" in str(found)
    assert not found.warnings


def test_one_player_has_the_seat_to_himself():
    seated, plain = he.analyze(one_seat()), he.analyze(midnight())
    assert seated.to_dict() == plain.to_dict()


def test_a_cap_cuts_the_whole_prize_before_the_seats_draw_for_it():
    found = he.analyze(one_seat(), players=3, max_payout=3)
    assert found.outcomes[2].pays == Fraction(2 + 3, 3 * 2) - 1
    assert found.max_bet_uncapped is None


def play_seats(players, reserve, hands, rng):
    """One player's edge and hits, the mean meter, and the mean meter after it is emptied."""
    meter, hidden, paid, hits, meters, restarts = 10.0, 0.0, 0.0, 0, [], []
    for _ in range(hands):
        meter, hidden = meter + players * 0.4, hidden + players * 2 * reserve
        meters.append(meter)
        total = int(rng.random() * 6) + int(rng.random() * 6) + 2
        is_his = rng.random() * players < 1
        if total == 12:
            paid, hits = paid + (meter if is_his else 9), hits + is_his
            meter, hidden = 10 + hidden, 0.0
            restarts.append(meter)
        elif total == 11:
            paid, meter = paid + meter / 4 / players, meter * 3 / 4
        elif total == 10:
            paid += 6 * is_his
    return 1 - paid / (2 * hands), fmean(meters), fmean(restarts), hands / hits


@pytest.mark.parametrize("players", [1, 3])
def test_one_seat_and_the_reserve_agree_with_a_simulated_meter(players):
    found, rng = he.analyze(one_seat(reserve="10%"), players=players), random.Random(2)
    runs = [play_seats(players, 0.1, 30_000, rng) for _ in range(16)]
    top = found.outcomes[0].probability / players
    exact = found.house_edge_long_run, found.mean_meter, found.meters[0].mean_restart, 1 / top
    for figure, simulated in zip(exact, zip(*runs, strict=True), strict=True):
        four_errors = stdev(simulated)  # of the mean of 16 runs
        assert abs(fmean(simulated) - figure) < four_errors < figure / 12


def test_the_reserve_costs_its_share_in_the_long_run_and_nothing_at_the_seed():
    without, held = he.analyze(midnight()), he.analyze(midnight(reserve="5%"))
    assert held.house_edge_at_seed == without.house_edge_at_seed
    assert without.house_edge_long_run - held.house_edge_long_run == Fraction(5, 100)
    assert held.meters[0].mean_restart == 10 + 36 * Fraction(10, 100)


def test_the_mean_award_of_casino_holdems_progressive_matches_the_wizard_of_odds():
    """It is won by a straight flush, royal or not, in the first five cards."""
    found = he.analyze(
        {
            "game": "cards",
            "deal": 5,
            "decks": 1,
            "jackpot": {"bet": 1, "seed": 1000, "contribution": "9%"},
            "outcome": [{"when": "straight and flush", "pays": "100% of jackpot"}],
        }
    )
    assert found.outcomes[0].probability == Fraction(40, 2_598_960)
    assert rounds_to(found.mean_meter, "6847.66")


BY_TABLE = {
    "seed": {"A": 10, "b": 25},
    "contribution": {"A": "20%", "B": "10%"},
    "reserve": {"A": "skip", "B": "5%"},
}
FIGURES = ("house_edge", "house_edge_long_run", "variance", "hit_frequency", "mean_meter")


def figures_of(wager, **options):
    found = he.analyze(wager, players=3, **options)
    return [getattr(found, key) for key in FIGURES]


def test_each_pay_table_has_its_own_terms():
    both = midnight(envy={"A": 9, "B": "skip"}, shared="one seat", **BY_TABLE)
    a = midnight(envy=9, shared="one seat")
    b = midnight(seed=25, contribution="10%", reserve="5%")
    assert figures_of(both) == figures_of(a)
    assert figures_of(both, paytable="B") == figures_of(b)
    assert figures_of(both, paytable="B", meter=40) == figures_of(b, meter=40)
    assert figures_of(str(he.show(both, paytable="B"))) == figures_of(b)
    pays = {"total == 10": "$7"}
    assert figures_of(both, paytable="B", pays=pays) == figures_of(b, pays=pays)


def test_a_new_pay_table_takes_the_terms_of_the_one_that_it_came_from():
    text = str(he.show(midnight(envy={"A": 9, "B": 4}, shared="one seat", **BY_TABLE)))
    b = with_paytable(read_wager(text, "own"), "B")
    new = with_new_paytable(b, "C", [each.felt for each in b.outcomes], read_wager)
    assert figures_of(new.text, paytable="C") == figures_of(text, paytable="B")


def test_a_meter_may_still_be_called_reserve():
    wager = {
        "game": "craps",
        "jackpot": {"bet": 1, "reserve": {"seed": 9, "contribution": "10%"}},
        "outcome": [{"when": "total == 12", "pays": "100% of reserve"}, {"pays": "lose"}],
    }
    found = he.analyze(wager)
    assert [meter.name for meter in found.meters] == ["reserve"]
    assert found.mean_meter == 9 + Fraction(36, 10)


def test_numbers_of_players_stand_side_by_side():
    found = he.analyze(one_seat(), players="1,3,7")
    assert [each.players for each in found] == [1, 3, 7]
    assert found[1].to_dict() == he.analyze(one_seat(), players=3).to_dict()
    assert [each.break_even_meter for each in he.analyze(midnight(), players=[1, 3])] == [36, 108]
    assert he.analyze(midnight(), players="1,000").players == 1000
    assert "Players" in str(found)


@pytest.mark.parametrize(
    ("wager", "message"),
    [
        (midnight(envy=0), 'shared = "one seat"'),
        (midnight(shared="one"), 'true or false, or "one seat"'),
        (midnight(reserve=5), 'a reserve is a share .* like "20%"'),
        (midnight(reserve={"A": "5%", "B": "85%"}), "contributions and reserves add up"),
        (midnight(seed={"A": 1, "B": 2}, reserve={"A": "1%"}), "names pay table A, but"),
    ],
)
def test_bad_terms_are_refused(wager, message):
    with pytest.raises(he.HouseEdgeError, match=rf"wager:\d+: .*{message}"):
        he.analyze(wager)


def test_a_study_of_one_player_refuses_seats_and_lists():
    with pytest.raises(he.HouseEdgeError, match="`players`: a prize goes to one of the seats"):
        he.session(midnight(envy=0, shared="one seat"), players=3, bets=1)
    with pytest.raises(he.HouseEdgeError, match="`players`: this is for one number"):
        he.session(midnight(), players=[1, 3], bets=1)


def test_one_seat_without_envy_is_doubted():
    assert "no prize goes to one seat" in he.analyze(midnight(shared="one seat")).warnings[0]
