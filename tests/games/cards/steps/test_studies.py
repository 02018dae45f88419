"""The studies on games in steps: the play in words, and what each assumes about it."""

import csv
import io
import pickle
import re
from collections import Counter, defaultdict
from fractions import Fraction as F
from pathlib import Path

import numpy as np
import pytest
from bets import bet_of
from games.cards.steps.brute_force import BruteForce
from games.cards.steps.test_random_games import bet_on, random_game

import houseedge as he
from houseedge import catalogue
from houseedge.analysis.analysis import analyze
from houseedge.analysis.peek import peek
from houseedge.cards.card import parse_card
from houseedge.counting.effects import effects_of_removal
from houseedge.counting.scope import Countable
from houseedge.errors import InputError, LimitError
from houseedge.games.registry import catalogue_wager
from houseedge.progress import silent

RED_DOG, WAR = catalogue.text("cards/red-dog"), catalogue.text("cards/casino-war")


def saved(text, name="own.toml"):
    Path(name).write_text(text, encoding="utf-8")
    return Path(name)


def mean(results):
    return sum(chance * net for (net, _), chance in results.items())


def red_dog_returns(pays, decks=1):
    """For each spread: its chance, and the mean result of one unit."""
    each, cards = 4 * decks, 52 * decks
    for spread in range(1, 12):
        wins = F(spread * each, cards - 2)
        chance = F(2 * (12 - spread) * each**2, cards * (cards - 1))
        yield spread, chance, wins * pays[min(spread, 4) - 1] - (1 - wins)


def red_dog_edge(trips, *pays):
    best = sum(chance * max(x, 2 * x) for _, chance, x in red_dog_returns(pays))
    return -best - trips * F(52 * 3 * 2, 52 * 51 * 50)


@pytest.mark.parametrize(
    ("wager", "rules"),
    [
        ("three-card-poker", ("Play Q-6-4 or better.", "Otherwise fold.")),
        ("red-dog", ("Raise if spread is 7 or more.", "Otherwise call.")),
        ("casino-war", ("Always war.",)),
    ],
)
def test_the_play_is_the_published_one_in_words(wager, rules):
    assert [each.rules for each in he.analyze(f"cards/{wager}").best_play] == [rules]


def test_let_it_ride_lists_each_hand_of_three_and_of_four_cards_once():
    first, second = he.analyze("cards/let-it-ride").best_play
    # These are the known numbers of hands that differ other than in the names of their suits.
    assert (len(first.cases), len(second.cases)) == (1_755, 16_432)
    assert "Stay with 4 cards of one suit." in second.rules
    rides = {case.sees.removeprefix("player ") for case in first.cases if case.choice == "ride"}
    assert {"3h 4h 5h", "7h 8h Th", "2h Th Td"} <= rides
    assert not {"2h 3h 4h", "6h 7h 9h", "Ah 9h 9d"} & rides
    assert sum(case.probability for case in second.cases) == 1


def test_json_and_csv_hold_the_whole_table(run):
    (found,) = run("analyze", "cards/red-dog", "--format", "json").json
    raised = sum(chance for spread, chance, _ in red_dog_returns((5, 4, 2, 1)) if spread >= 7)
    assert F(found["mean_stake"]["exact"]) == 1 + raised
    assert F(found["house_edge_combined"]["exact"]) == red_dog_edge(11, 5, 4, 2, 1) / (1 + raised)
    cases = {case["sees"]: case for case in found["best_play"][0]["cases"]}
    returns = {name: F(x["exact"]) for name, x in cases["posts A 2"]["returns"].items()}
    assert len(cases) == 66 and returns == {"call": F(38, 50), "raise": F(76, 50)}
    rows = csv.DictReader(io.StringIO(run("analyze", "cards/red-dog", "--format", "csv").out))
    assert {x["sees"]: x["choice"] for x in rows if x["step"]} == {
        sees: case["choice"] for sees, case in cases.items()
    }


def test_no_rule_rests_on_an_order_of_cards_that_was_not_counted(run):
    text = """game = "cards"
    [[step]]
    deal = { p = 2 }
    let = { first = "p[0].rank", second = "p[1].rank" }
    choose = { call = 0, raise = 1 }
    sees = ["p"]
    [[outcome]]
    when = "first == K or second == K"
    pays = 1
    """
    (play,) = he.analyze(saved(text)).best_play
    assert not re.search("first|second", " ".join(play.rules))
    assert all((case.choice == "raise") == ("K" in case.sees) for case in play.cases)


def test_a_result_can_be_pickled_and_compared():
    found = he.analyze("cards/casino-war").best_play
    assert pickle.loads(pickle.dumps(found)) == found == he.analyze("cards/casino-war").best_play


def test_the_author_can_fix_the_play(run):
    text = WAR.replace('sees = ["player", "dealer"]', 'play = { surrender = "true" }')
    found = he.analyze(saved(text))
    assert found.house_edge == F(23, 311) / 2 and found.best_play is None


def test_each_pay_table_has_its_own_play(run):
    text = RED_DOG.replace('"4 to 1"', "{ A = 4, B = 6 }")
    found = he.analyze(saved(text), paytable="all")
    assert [x.house_edge for x in found] == [red_dog_edge(11, 5, pay, 2, 1) for pay in (4, 6)]
    assert found[0].mean_stake < found[1].mean_stake


def test_each_size_of_bet_has_its_own_play_under_a_cap(run):
    found = he.analyze(saved(RED_DOG.replace("decks = 1", "max_payout = 100")), bet=1)
    edges = {each.bet: each.house_edge for each in found.by_bet}
    # At 100, a win is capped at even money on the first unit, so a raise can only lose.
    calls = sum(chance * x for _, chance, x in red_dog_returns((1, 1, 1, 1)))
    assert edges[100] == -calls - F(52 * 3 * 2, 52 * 51 * 50)


@pytest.mark.parametrize("edges", ["1..2", "-6..-4"])
def test_design_solves_the_play_of_each_table(edges):
    low, high = (F(end) / 100 for end in edges.split(".."))
    tables = he.design("cards/red-dog", edge=edges, limit=8)
    assert len(tables) == 8
    for table in tables:
        assert low <= table.house_edge == red_dog_edge(*table.pays) <= high


def test_design_follows_a_raise_that_the_author_fixed(run):
    text = RED_DOG.replace('sees = ["posts"]', 'play = { raise = "true" }')
    for table in he.design(saved(text), edge="5..8", limit=3):
        trips, *pays = table.pays
        doubled = sum(2 * chance * x for _, chance, x in red_dog_returns(pays))
        assert table.house_edge == -doubled - trips * F(52 * 3 * 2, 52 * 51 * 50)


def small_games(number):
    games = map(random_game, range(1_000, 1_100))
    return [(text, shoe) for text, shoe in games if "choose" in text][:number]


@pytest.mark.parametrize(("text", "shoe"), small_games(7), ids=range(7))
def test_effects_of_removal_keep_the_full_shoes_play(text, shoe):
    brute, bet = BruteForce(text, shoe), bet_on(text, shoe)
    play = brute.best_play()
    found, full = effects_of_removal(bet), mean(brute.under(play))
    assert found.house_edge == -full
    for card in set(shoe):
        less = BruteForce(text, (Counter(shoe) - Counter([card])).elements())
        name = next(x for x in (card, card[0], "T") if x in found.effects)
        assert found.effects[name] == mean(less.under(play)) - full, (text, card)
    countable = Countable(bet)  # the way that loops and large games take must agree
    _, *returns = countable.rules.returns([*map(parse_card, countable.cards)], silent)
    assert [x if x is None else x - full for x in returns] == [*found.effects.values()]
    assert any("keeps the play" in each for each in found.warnings) == bet.wager.has_best_play


@pytest.mark.parametrize(("text", "shoe"), small_games(6), ids=range(6))
def test_peek_solves_the_play_with_the_sight(text, shoe):
    hand = text.partition("deal = { ")[2].partition(" ")[0]
    brute = BruteForce(text, shoe, known=[f"{hand}[0].rank"])
    found = peek([bet_on(text, shoe)], [f"{hand}[0].rank"], True, silent)
    assert found.advantage == mean(brute.under(brute.best_play()))
    assert found.advantage_unseen == -analyze(bet_on(text, shoe)).house_edge


def test_a_sight_that_follows_from_a_choice_is_refused():
    with pytest.raises(InputError, match="own choices"):
        he.peek("cards/casino-war", sees="player[-1].rank")


def test_a_count_prices_other_shoes_with_the_full_shoes_play():
    # With no middle ranks, a raise on 2 and 10 loses twice, and the best play would not make it.
    shoe = np.array([[0, 3, 0, 0, 0, 0, 0, 0, 0, 2, 0, 0, 0]])
    trips, apart = F(1, 10), F(6, 10)
    assert he.edges("cards/red-dog", shoe)[0] == pytest.approx(float(2 * apart - 11 * trips))


def test_a_count_takes_as_many_cards_as_7_up_baccarat_does():
    countable = Countable(bet_of(catalogue_wager("cards/7-up-baccarat-banker")))
    lengths = countable.dealing.lengths  # by value, from the ace
    ace, three, five, eight, ten = 0, 2, 4, 7, 9
    assert lengths[ace, ten, ten, ten] == 3  # Player has a natural
    assert lengths[ten, ten, five, ten] == 4  # Player stands, and Banker draws
    assert (lengths[three, ten, three, eight], lengths[three, ten, three, ten]) == (4, 5)
    less = he.analyze("cards/7-up-baccarat-banker", remove="8").house_edge
    found = he.eor("cards/7-up-baccarat-banker")
    assert {x.card: x.effect for x in found.effects}["8"] == found.house_edge - less


def test_a_count_refuses_a_loop_and_its_effects_are_found():
    with pytest.raises(LimitError, match='cannot follow "until"'):
        he.count("cards/buster-blackjack")
    found = he.eor("cards/buster-blackjack")
    less = he.analyze("cards/buster-blackjack", remove="2").house_edge
    assert {x.card: x.effect for x in found.effects}["2"] == found.house_edge - less


def test_a_session_and_a_strategy_cover_the_raise(run):
    with pytest.raises(InputError, match="needs 2"):
        he.session("cards/casino-war", bankroll="1.5", bet=1, bets=1)
    results = defaultdict(F)
    for row in he.analyze("cards/casino-war").outcomes:
        results[row.net] += row.probability
    file = saved('game = "cards"\n[[bet]]\nwager = "cards/casino-war"\namount = 1\n', "flat.toml")
    # After a loss of one unit or two, the second bet and its raise are not covered.
    for played in ("cards/casino-war", file):
        more = {} if played is file else {"bet": 1}
        found = he.session(played, bankroll=2, **more, **{"hands" if played is file else "bets": 2})
        edge = -sum(net * chance for net, chance in results.items())
        assert float(found.expected_result) == pytest.approx(float(-edge * (1 + results[1])))
    assert he.strategy(file).house_edge == edge


def red_dog_claim(wins=("Win, staking 2", "Win, staking 1"), losses=("Loss, staking 2", "Loss")):
    rows = [("Three of a kind", 11, 312), ("Spread of 1", 5, 1408), ("Spread of 2", 4, 2560)]
    rows += [("Spread of 3", 2, 3456), (wins[0], 2, 16000), (wins[1], 1, 13184)]
    rows += [("Push", 0, 26688), (losses[0], -2, 8000), (losses[1], -1, 60992)]
    return "Outcome,Pays,Combinations\n" + "".join(f'"{a}",{b},{c}\n' for a, b, c in rows)


def test_check_confirms_a_right_claim_and_catches_a_wrong_one(run):
    text = red_dog_claim()
    assert run("check", "cards/red-dog", str(saved(text, "right.csv"))).status == 0
    wrong = saved(text.replace("1408", "1508").replace("60992", "60892"), "wrong.csv")
    assert "the claim differs in 2 of" in run("check", "cards/red-dog", str(wrong)).out


@pytest.mark.parametrize(
    "swapped", [{"wins": ("Win", "Raised win")}, {"losses": ("Loss", "Raised loss")}]
)
def test_check_does_not_confirm_rows_whose_names_could_be_swapped(run, swapped):
    found = run("check", "cards/red-dog", str(saved(red_dog_claim(**swapped), "claim.csv")))
    assert found.status == 1
    assert "the claim cannot be confirmed" in found.out


def test_effects_are_found_where_the_bettor_sees_too_much_for_a_count(run):
    text = """game = "cards"
    [[step]]
    deal = { p = 4 }
    choose = { call = 0, raise = 1 }
    sees = ["p"]
    [[outcome]]
    when = "p.flush"
    pays = 20
    """
    with pytest.raises(LimitError, match="sees too much"):
        he.count(saved(text))
    # He raises on a flush alone. Without any one card, a flush is exactly as likely.
    flush, found = F(12 * 11 * 10, 51 * 50 * 49), he.eor(saved(text))
    assert found.house_edge == 1 - 41 * flush and not any(x.effect for x in found.effects)


def test_a_count_names_cards_as_closely_as_the_best_play_does(run):
    text = """game = "cards"
    [[step]]
    deal = { p = 2 }
    choose = { call = 0, raise = 1 }
    sees = ["p"]
    [[step]]
    when = "len(p) > 2"
    choose = { stay = 0, more = 1 }
    sees = ["p[0].suit"]
    [[outcome]]
    when = "p[0].value == p[1].value"
    pays = 1
    """
    # Equal values win two units, and any other hand loses one.
    assert he.eor(saved(text)).house_edge == 1 - 3 * F(9 * 4 * 3 + 16 * 15, 52 * 51)


BAD_BEAT = """game = "cards"
[[step]]
deal = { p = 1, d = 1 }
choose = { stay = 0, swap = 0 }
sees = []
[[outcome]]
name = "Win"
when = "stay and p[0].high > d[0].high"
pays = "1 to 2"
[[outcome]]
when = "p[0].rank == K and d[0].rank == A"
pays = { A = "skip", B = 8 }
also = true
"""


def test_design_solves_the_play_of_a_pay_table_that_skips_a_bonus(run):
    (table,) = he.design(saved(BAD_BEAT), edge="0..10")
    assert (table.pays, table.house_edge) == ((1,), F(3, 51))  # ties lose


def test_the_top_prize_is_net_of_a_stake_that_no_outcome_settles(run):
    (table,) = he.design(saved(BAD_BEAT), paytable="B", edge="24..25", keep="Win", limit=1)
    assert (table.pays, table.top_prize) == ((F(1, 2), 8), 7)
    parts = (f'[[part]]\nstake = 1\noutcome = [{{when = "d1 == {n}", pays = 4}}]\n' for n in (5, 6))
    (table,) = he.design(saved('game = "dice"\ndice = 1\n' + "".join(parts)), edge="1..20")
    assert table.top_prize == F(4 - 1, 2)


def test_a_play_that_no_short_rule_fits_refers_to_the_table(run):
    text = """game = "cards"
    [[step]]
    deal = { p = 1, d = 1 }
    choose = { call = 0, raise = 1 }
    sees = ["p[0].color", "d[0].color"]
    [[outcome]]
    when = "p[0].color == d[0].color"
    pays = 1
    """
    (play,) = he.analyze(saved(text)).best_play
    assert play.rules == ("No short rule fits: follow the table of cases, in JSON or CSV.",)
