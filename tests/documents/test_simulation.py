"""The report's simulation: a second opinion that can disagree."""

from dataclasses import replace
from fractions import Fraction

import pytest
from bets import bets_of
from documents import samples
from documents.samples import sold
from grammar import BaccaratWriter, CrapsWriter, conditions
from hypothesis import assume, given
from hypothesis import strategies as st
from wagers import wager_text

from houseedge import HouseEdgeError
from houseedge.documents.analyzed import analyzed
from houseedge.documents.report.trial import simulate
from houseedge.games.registry import catalogue_wager, read_wager
from houseedge.games.simulation.meter import run_meter
from houseedge.options import Upload
from houseedge.progress import silent

SHOES = [
    {"shoe": Upload("card,count\nKh,2\nTs,1\n3h,2\n4c,1\nAd,1\n", "seven.csv")},
    {"shoe": Upload("card,count\nQd,1\n5d,3\n5s,1\n2c,2\n", "seven.csv")},
]


def analyzed_of(wager, options):
    if isinstance(wager, str):
        wager = read_wager(wager, "own")
    return analyzed(bets_of([wager], **options), silent)[0]


def test_it_finds_the_published_chances():
    trial = simulate(analyzed_of(catalogue_wager("baccarat/player"), {"decks": 1}), 1, 400_000)
    ways = [6548674432, 1372227328, 6737232640]  # the Wizard of Odds, one deck
    assert trial.observed == pytest.approx([400_000 * n / sum(ways) for n in ways], abs=1_200)
    trial = simulate(analyzed_of(catalogue_wager("craps/pass"), {}), 1, 400_000)
    assert trial.observed[0] == pytest.approx(400_000 * 244 / 495, abs=1_200)  # Smith


def test_a_card_is_dealt_once_unless_the_shoe_is_infinite():
    twins = wager_text("baccarat", ("distinct([p1, p2, b1, b2, card5, card6]) < 6", 1))
    assert simulate(analyzed_of(twins, {"decks": 1}), 1, 20_000).observed[0] == 0
    assert simulate(analyzed_of(twins, {"decks": "inf"}), 1, 20_000).observed[0] > 4_000


@pytest.mark.parametrize(
    ("wager", "options"),
    [
        (samples.JACKPOT, {"players": 3, "chip": 2}),
        (samples.SPLIT, {"bet": 7, "chip": 1, "max_payout": 10}),
        (samples.BACCARAT["added"], {"bet": 30, "chip": 1, "given": "not tie"}),
        ("baccarat/banker", {"bet": 10, "chip": 1, "given": "p1.rank == K"}),
        ("craps/buy-4-on-win", {"bet": 25, "chip": 1}),
        ("craps/pass", {"bet": 5, "chip": 1, "max_payout": 13, "odds": 1, "sevens": "1/8"}),
        ("craps/dont-come", {"bet": 7, "chip": 2, "odds": "2.5", "sevens": "1/4"}),
        ("craps/fire", {}),
    ],
)
def test_it_agrees_on_every_pay_table_and_term_of_sale(wager, options):
    assert all(simulate(each, 1, 20_000).agrees for each in sold(wager, **options))


def test_it_bets_only_where_the_bet_is_offered_and_notices_a_wrong_chance_of_that():
    (found,) = sold("baccarat/player", given="p1.rank == 9")
    assert simulate(found, 1, 26_000).unmade == pytest.approx(24_000, abs=200)
    wrong = replace(found.analysis, offered=Fraction(1, 10))
    assert not simulate(found._replace(analysis=wrong), 1, 26_000).agrees


def test_it_rolls_sevens_as_often_as_the_shooter_does():
    (found,) = sold("craps/any-seven", sevens="1/10")
    assert simulate(found, 1, 50_000).observed[0] == pytest.approx(5_000, abs=300)


def test_cards_stay_out_from_hand_to_hand_unless_they_are_replaced():
    shoe = Upload("card,count\n0,7\n9,1\n4,3\n6,2\n", "short.csv")
    (out,), (back,) = (sold(samples.TWO_HANDS, shoe=shoe, replace=each) for each in (False, True))
    assert simulate(out, 1, 50_000).agrees and simulate(back, 1, 50_000).agrees
    assert not simulate(out._replace(analysis=back.analysis), 1, 50_000).agrees


@pytest.mark.parametrize("game", ["dice", "cards"])
def test_it_agrees_on_the_catalogue_of_plain_dice_and_cards(game):
    for wager in samples.catalogued(game):
        assert simulate(analyzed_of(wager, {}), 1, 10_000).agrees, wager.name


@pytest.mark.parametrize(
    "name", ["of_a_kind", "pairs", "of_a_suit", "in_a_row", "suited_in_a_row", "distinct(cards)"]
)
def test_it_reads_a_poker_hand_as_the_engine_does(name):
    shoe = Upload("card,count\nAh,2\nKh,1\nQh,1\nQs,2\n2h,1\n3h,1\n3c,1\n", "short.csv")
    wager = wager_text("cards", *((f"{name} == {n}", 1) for n in range(5)), top="deal = 4")
    assert simulate(analyzed_of(wager, {"shoe": shoe}), 1, 10_000).agrees


def test_it_reads_choices_positions_and_a_wagers_own_names():
    when = "[3, 1, 4, 1][d1] + (d2 if d1 > 1 else -d2) > 2"
    wager = wager_text("dice", (when, 1), top="dice = 2\nfaces = [0, 1, 2, 3, 3]")
    assert simulate(analyzed_of(wager, {}), 1, 10_000).agrees
    own = wager_text("cards", ("flush", 1), top='deal = 2\ndefine.flush = "c1.color == red"')
    assert simulate(analyzed_of(own, {}), 1, 10_000).observed[0] == pytest.approx(5_000, abs=250)


def test_a_seed_repeats_and_another_does_not():
    bet = analyzed_of(catalogue_wager("craps/come"), {"odds": 2})
    assert simulate(bet, 7, 5_000) == simulate(bet, 7, 5_000) != simulate(bet, 8, 5_000)


def test_it_notices_a_wrong_analysis():
    bet = analyzed_of(catalogue_wager("baccarat/dragon-7"), {})
    win, lose = bet.analysis.outcomes
    shift = Fraction(3, 1000)
    wrong = (
        replace(win, probability=win.probability + shift),
        replace(lose, probability=lose.probability - shift),
    )
    for rows in (wrong, (lose,)):
        analysis = replace(bet.analysis, outcomes=rows)
        assert not simulate(bet._replace(analysis=analysis), 1, 200_000).agrees


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("baccarat", {"decks": 1}),
        ("baccarat", {"rules": Upload("player_draws = [6]\nbanker_draws = [7]", "house")}),
        ("craps", {}),
        ("craps", {"dice": "1,2,3,1,1,5", "point": 6, "rules": "textbook"}),
    ],
)
def test_it_agrees_on_the_catalogue_and_every_kind_of_term(game, options):
    texts = samples.BACCARAT if game == "baccarat" else samples.CRAPS
    for wager in [*samples.catalogued(game), *samples.own(texts)]:
        assert simulate(analyzed_of(wager, options), 1, 10_000).agrees, wager.name


@pytest.mark.parametrize("name", ["pass", "dont-pass", "come", "dont-come"])
@pytest.mark.parametrize(
    "options", [{"odds": "3-4-5"}, {"odds": 2, "point": 5, "dice": "1,2,3,1,1,5"}]
)
def test_it_agrees_on_odds(name, options):
    assert simulate(analyzed_of(catalogue_wager(f"craps/{name}"), options), 1, 50_000).agrees


@given(st.lists(conditions(BaccaratWriter), min_size=1, max_size=3), st.sampled_from(SHOES))
def test_it_agrees_on_any_baccarat_conditions(texts, options):
    wager = wager_text("baccarat", *((text, 1) for text in texts), top='combine = "add"')
    assert simulate(analyzed_of(wager, options), 1, 10_000).agrees


@given(conditions(CrapsWriter), st.integers(2, 5))
def test_it_agrees_on_any_craps_conditions(text, last):
    wager = wager_text("craps", (f"rolls > 1 and ({text})", 1), (f"rolls == {last}", "lose"))
    try:
        bet = analyzed_of(wager, {"dice": "1,0,2,2,0,0"})
    except HouseEdgeError as error:
        assume("limit" not in str(error))
        raise
    assert simulate(bet, 1, 10_000).agrees


def struck(game, listed, among, top=""):
    """A bet that always wins 1 to 1, with one or two items struck for 2 or 5 times."""
    terms = (
        f"[multiplier]\namong = {among}\nstruck = {{ 1 = 1, 2 = 3 }}\ntimes = {{ 2 = 4, 5 = 1 }}"
    )
    outcome = f'[[outcome]]\nwhen = "true"\npays = 1\nmultiplied_by = "{listed}"'
    return f'game = "{game}"\n{top}\n{terms}\n{outcome}\n'


def test_it_draws_the_multipliers_itself():
    found = analyzed_of(struck("dice", "total", 6, "dice = 1"), {})
    # A face is struck with chance 1.75/6, and then pays double four times in five.
    expected = [48_000 * p for p in (17 / 24, 7 / 24 * 0.8, 7 / 24 * 0.2)]
    assert simulate(found, 1, 48_000).observed == pytest.approx(expected, abs=400)
    other = analyzed_of(struck("dice", "total", 7, "dice = 1"), {})
    assert not simulate(found._replace(analysis=other.analysis), 1, 48_000).agrees


@pytest.mark.parametrize(
    ("wager", "options"),
    [
        (struck("dice", "dice", 6, "dice = 3"), {"bet": 2, "max_payout": 30}),
        (struck("baccarat", "player.cards", 52), SHOES[0]),
        (
            struck("cards", "[c.rank for c in cards]", 13, 'deal = 2\ncombine = "add"')
            + '[[outcome]]\nwhen = "flush"\npays = 3\nmultiplied_by = "c1.rank"',
            {},
        ),
    ],
)
def test_it_agrees_where_struck_items_repeat_are_missing_or_are_shared(wager, options):
    assert simulate(analyzed_of(wager, options), 1, 60_000).agrees


def test_a_meter_is_run_with_its_reserve():
    # Each hand adds 1 and holds 1 back, and one in ten empties it: 50 + 10 + 10 on average.
    (meter,) = read_wager(samples.SEATS, "own").jackpot.meters
    meter = meter._replace(seed=50, contribution=Fraction(1, 5), reserve=Fraction(1, 5))
    run = run_meter(meter, Fraction(5), {Fraction(1): Fraction(1, 10)}, 1)
    assert run.mean == pytest.approx(70, abs=0.4) and 0.05 < run.standard_error < 0.2
