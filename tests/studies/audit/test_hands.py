"""A log of hands: luck with bets settled together, prices on the unseen cards, and errors."""

import subprocess
import sys
from collections import Counter
from fractions import Fraction as F
from itertools import product
from math import comb
from pathlib import Path
from random import Random

import patrons
import pytest
from patrons import COUNTERS, INNOCENTS

import houseedge as he

# Wizard of Odds: the ways for Banker, Player and a tie in eight decks.
WAYS = (2_292_252_566_437_888, 2_230_518_282_592_256, 475_627_426_473_216)
BANKER, PLAYER, TIE = (F(ways, sum(WAYS)) for ways in WAYS)
HEAD = "shoe,hand,patron,wager,amount,player,banker,winner,win\n"


def summed(hands):
    """The chance of each total, for hands with so much on Banker, Player and Tie."""
    totals, chances = {0: 1}, [x if len(hands) < 9 else float(x) for x in (BANKER, PLAYER, TIE)]
    for banker, player, tie in hands:
        wins = 19 * banker // 20 - player - tie, player - banker - tie, 8 * tie
        before, totals = totals, Counter()
        one = zip(wins, chances, strict=True)
        for (win, chance), (total, share) in product(one, before.items()):
            totals[total + win] += share * chance
    return totals


def tail(totals, result):
    return sum(chance for total, chance in totals.items() if total >= result)


@pytest.mark.parametrize("hands", [4, 45])
def test_bets_on_one_hand_are_settled_together(hands):
    random, rows, made = Random(hands), ["hand,patron,wager,amount,winner"], {"Al": [], "Bo": []}
    won = Counter()
    for hand in range(1, hands + 1):
        winner = random.choice("BBPPT")
        for name, own in made.items():
            own.append([random.choice(sizes) for sizes in ((20, 100, 140), (0, 60), (0, 0, 5))])
            nets = {"B": (F(19, 20), -1, -1), "P": (-1, 1, -1), "T": (0, 0, 8)}[winner]
            for wager, amount, net in zip(("Banker", "Player", "Tie"), own[-1], nets, strict=True):
                rows.append(f"{hand},{name},{wager},{amount},{winner}")
                won[name] += amount * net
    found = he.audit("\n".join(rows))
    both = [[a + b for a, b in zip(*x, strict=True)] for x in zip(*made.values(), strict=True)]
    everyone = zip((*found.patrons, found), (*made.values(), both), (*won.values(), won.total()))  # noqa: B905
    for each, bets, result in everyone:
        totals = summed(bets)
        assert each.result == result
        assert abs(each.at_least - tail(totals, result)) <= (0 if hands < 9 else 1e-9)
        assert each.expected_result == pytest.approx(sum(x * p for x, p in totals.items()))
    mean = float(found.expected_result)
    assert found.variance == pytest.approx(sum((x - mean) ** 2 * p for x, p in totals.items()))
    assert (found.patrons[0].counting, found.patrons[0].hands_priced) == (None, 0)
    assert "cannot tell" in str(found)
    assert "no sign" not in str(found)


def test_players_make_each_bet_of_a_summary_together():
    found = he.audit("wager,amount,bets,players\nPass,10,30,7\n", result=700)
    wins = sum(comb(30, k) * F(244, 495) ** k * F(251, 495) ** (30 - k) for k in range(20, 31))
    assert (found.bets, found.action, found.at_least) == (210, 2100, wins)


def test_a_summary_s_rows_with_one_hand_are_on_the_same_deals():
    # The figure is from a separate calculation.
    log = "hand,wager,amount,bets,players\n1,banker-ez,300,36000,7\n1,Dragon 7,25,36000,7\n"
    assert round(he.audit(log, result=-600_000).at_least, 6) == 0.063611


def test_the_released_flag_reads_only_the_bets():
    log = "hand,wager,amount\n1,Pass,10\n1,Pass,10\n"
    assert he.session(log=log, result=20).at_least == F(244, 495) ** 2
    assert he.audit(log, result=20).at_least == F(244, 495)


@pytest.mark.parametrize(
    ("wins", "result", "is_warned"),
    [(("", ""), 7, False), (("10", ""), 17, False), ("99", 18, True)],
)
def test_a_result_stands_in_for_the_wins_that_are_not_given(wins, result, is_warned):
    found = he.audit("wager,amount,bets,win\nPass,1,10,{}\nField,1,9,{}\n".format(*wins), result=7)
    assert (found.result, found.patrons[0].result, bool(found.warnings)) == (
        result,
        result,
        is_warned,
    )


HANDS = [("8h Qd", "9c Kd"), ("8s 8d 9h", "2c 2d 3s"), ("9s 9d", "4c 4d"), ("Ah 2h 3h", "Kh 7h")]


@pytest.mark.parametrize(
    ("wager", "terms"),
    [
        ("dragon-7", {}),
        ("player-pair", {}),
        ("perfect-pair", {"decks": 1}),
        ("dragon-bonus-player", {"max_payout": 200}),
    ],
)
def test_each_bet_is_priced_on_the_cards_then_unseen(wager, terms):
    """`analyze` deals each shoe in whole numbers, and shares no arithmetic with an audit."""
    rows = [f"1,{n},Al,{wager},{10 * n},{p},{b},," for n, (p, b) in enumerate(HANDS, 1)]
    (found,) = he.audit(HEAD + "\n".join(rows), **terms).patrons
    worth = 0
    for n in range(1, len(HANDS) + 1):
        out = " ".join(map(" ".join, HANDS[: n - 1])) or None
        worth -= (
            10 * n * he.analyze(f"baccarat/{wager}", remove=out, bet=10 * n, **terms).house_edge
        )
    assert abs(found.expected_from_shoes - worth) <= found.expected_from_shoes.error
    assert (found.hands_priced, found.finding) == (4, "cannot tell")


@pytest.mark.parametrize(
    ("numbers", "priced"),
    [
        ("1,1 1,2 1,4 1,5", 2),
        ("1,2 1,3 1,4 1,5", 0),
        ("1,1 2,1 1,2 2,2", 4),  # two tables
        ("1,1 1,2 2,3 2,4", 4),  # numbered through the shift
        ("1,1 1,2 2,5 2,6", 2),
    ],
)
def test_a_shoe_is_used_up_to_its_first_missing_hand(numbers, priced):
    rows = [f"{n},Al,Tie,5,{p},{b},," for n, (p, b) in zip(numbers.split(), HANDS, strict=True)]
    (found,) = he.audit(HEAD + "\n".join(rows)).patrons
    assert (found.hands_priced, found.bets, found.result) == (priced, 4, 25)
    assert (found.counting is None) == (found.expected_from_shoes is None) == (not priced)


def test_a_wager_that_reads_what_the_log_lacks_is_neither_settled_nor_priced():
    found = he.audit(HEAD + "1,1,Al,Perfect Pair,5,8 8 9,2 2 3,,\n")
    assert (found.result, found.patrons[0].counting) == (None, None)
    assert "suit" in found.patrons[0].verdict


def test_a_flat_bet_does_not_speak_for_a_wager_that_was_not_priced():
    log = patrons.log({"Al": INNOCENTS["every hand"]}, 10, seed=1)
    assert he.audit(log).patrons[0].finding == "not shown"
    header, first, *rest = log.splitlines()
    pair = first.replace("Dragon 7", "Perfect Pair")  # the log has no suits
    (found,) = he.audit("\n".join([header, first, pair, *rest])).patrons
    assert found.finding == "cannot tell"
    assert "none of the bets on Perfect Pair" in found.verdict


def test_two_side_bets_name_nobody_however_many_main_bets_there_are():
    def patron(hand, *_):
        return {"Banker": 100, "Dragon 7": 25 * (hand.true_count >= 14)}

    log = patrons.log({"Al": patron}, 12, seed=3)
    (found,) = he.audit(log).patrons
    assert log.count("Dragon 7") == 2 and found.counting < 0.01
    assert found.finding == "cannot tell"


def test_hands_of_different_tables_are_not_settled_together():
    rows = "A,1,1,Banker,100,B\n,,,Tie,5,\nB,1,1,Player,100,P\n"
    found = he.audit("table,shoe,hand,wager,amount,winner\n" + rows)
    assert (found.result, found.at_least) == (190, tail(summed([(100, 0, 5), (0, 100, 0)]), 190))


def test_a_ditto_mark_repeats_the_cell_above():
    rows = "1,1,Al,Banker,20,8 Q,9 K,,\n〃,〃,〃,Tie,5,,,,\nditto,2,Bo,〃,5,8 J,8 K,,\n"
    found = he.audit(HEAD + rows)
    assert [(x.patron, x.result, x.hands_priced) for x in found.patrons] == [
        ("Al", 19 - 5, 2),
        ("Bo", 40, 2),
    ]


def test_a_row_that_only_names_a_shoe_starts_it():
    found = he.audit("shoe,hand,wager,amount\nA,1,Banker,20\nB,,,\n,1,Player,20\n", result=39)
    assert found.at_least == BANKER * PLAYER


def test_the_house_s_win_is_not_taken_for_the_patron_s():
    found = he.audit("wager,amount,winner,Win (house)\nPlayer,100,P,-100\n")
    assert (found.result, found.errors) == (100, ())
    assert "as the house's win" in " ".join(str(found).split())


def test_every_error_is_listed_and_the_audit_goes_on():
    rows = [
        "1,1,Al,Banker,100,8h Qd,9c Kd,B,95",
        "1,1,Bo,Player,100,,,,100",
        "1,2,,,,2c 3c,Kc 7c,B,",
        "1,3,Al,Tie,10,9s Ks,4c 4d 2s,P,(10)",
        "1,4,Al,Player,10,6c Js,5c Ac,B,0",
        "1,5,Al,Banker,25,8h Jd,9d Qs,B,23.75",
    ]
    found = he.audit(HEAD + "\n".join(rows), decks=1)
    assert [(each.row, each.cause) for each in found.errors] == [
        (3, "the win is logged as +100, but Player for 100 should net -100 here."),
        (4, "Player draws on 5 here, but has 2 cards."),
        (5, "a natural 9 stops both hands, but there is a third card."),
        (6, "the cards make Player 6 and Banker 6, but the winner is logged as Banker."),
        (7, "this shoe holds 1 of the card 8h, but has dealt 2."),
    ]
    assert [each.result for each in found.patrons] == [F("108.75"), 100]


def test_a_log_that_writes_every_ten_valued_card_as_ten_has_no_errors():
    log = patrons.log({"Al": INNOCENTS["every hand"]}, 1, seed=1)
    for picture in "JQK":
        log = log.replace(f",{picture}", ",10")
    assert he.audit(log).errors == ()


def test_a_multiplied_win_may_be_any_of_its_multiples():
    wager = {
        "game": "baccarat",
        "multiplier": {"among": 52, "struck": {"1": 1}, "times": {"3": 1}},
        "outcome": [{"when": "player.wins", "pays": 1, "multiplied_by": "player.cards"}],
    }
    rows = [f"{n},1,Al,,10,9c Kd,8h Qd,,{win}" for n, win in enumerate((10, 30, 20))]
    assert [each.row for each in he.audit(HEAD + "\n".join(rows), wager).errors] == [4]


def test_a_craps_log_is_settled_and_its_dice_are_tested():
    rolls = [*product(range(1, 7), repeat=2)] * 5
    rows = [f"{n},Field,5,{a},{b}" for n, (a, b) in enumerate(rolls, 1)]
    found = he.audit("roll,wager,amount,die 1,die 2\n" + "\n".join(rows))
    assert (found.result, found.fit.p_value) == (5 * 5 * (14 + 4 - 20), 1)
    loaded = he.audit(
        "roll,die 1,die 2,total\n" + "".join(f"{n},3,4,{7 + n // 12}\n" for n in range(13))
    )
    assert loaded.notes == ()  # with no bets, there are no chances to qualify
    assert loaded.fit.p_value == pytest.approx(2 / 6**13)
    assert [(x.row, x.cause) for x in loaded.errors] == [
        (14, "the dice make 7, but the total is 8.")
    ]


def test_winners_that_do_not_fit_are_reported():
    found = he.audit(
        "hand,wager,amount,result\n" + "".join(f"{n},Tie,5,Tie\n" for n in range(1, 9))
    )
    assert found.fit.p_value < 1e-6
    assert found.at_least == TIE**8


def test_counters_are_flagged_and_the_innocent_are_not():
    """A small version of the rates in benchmarks/house.py."""
    flagged = Counter()
    for seed in range(3):
        found = he.audit(patrons.log(COUNTERS | INNOCENTS, 20, seed))
        assert found.errors == ()
        flagged.update(each.patron for each in found.patrons if each.counting <= 0.01)
        for each in found.patrons:
            is_named = each.counting * len(found.patrons) <= 0.01
            assert (each.finding == "follows the shoe") == is_named
    assert sum(flagged[name] for name in COUNTERS) >= 3 * len(COUNTERS) - 1
    assert sum(flagged[name] for name in INNOCENTS) <= 1
    assert "no proof" in str(found)


def test_the_example_log_is_what_its_generator_makes():
    example = Path(__file__).parents[3] / "examples" / "pit-log.csv"
    assert example.read_text(encoding="utf-8") == patrons.example()


def test_an_audit_needs_no_numba_and_no_threads(tmp_path):
    (tmp_path / "log").write_text(HEAD + "1,1,Al,Dragon 7,5,8 Q,9 K,,\n", encoding="utf-8")
    program = (
        "import sys, threading, houseedge as he; assert he.audit('log').patrons[0].hands_priced;"
        "assert 'numba' not in sys.modules and threading.active_count() == 1"
    )
    subprocess.run([sys.executable, "-c", program], cwd=tmp_path, check=True)


@pytest.mark.parametrize(("in_browser", "rows"), [(False, 500_000), (True, 50_000)])
def test_a_log_past_the_limit_is_refused(monkeypatch, in_browser, rows):
    monkeypatch.setattr("houseedge.installed._IN_BROWSER", in_browser)
    with pytest.raises(he.HouseEdgeError, match=f"limit of {rows:,} rows"):
        he.audit("wager,amount\n" + "Tie,5\n" * (rows + 1))


@pytest.mark.parametrize(
    ("log", "cause"),
    [
        (HEAD + "1,1,A,Tie,5,8 Q,9 K,,\n1,1,B,Tie,5,8 Q,9 J,,", ":3: hand 1 has one deal on row 2"),
        (HEAD + "1,2,A,Tie,5,8 Q,9 K,,\n1,1,A,Tie,5,8 Q,9 J,,", ":3: hand 1 is out of order"),
        (HEAD + "1,1,A,Tie,5,8 Q,9 K,,\n2,,A,Tie,5,8 Q,9 J,,", ":3: this row has no hand"),
        (HEAD + "1,1,A,Dragon 77,5,8 Q,9 K,,", ':2: "Dragon 77" is not in the catalogue'),
        (HEAD + "1,1,A,Pass,5,8 Q,9 K,,", ":2: Pass is a craps wager, and the log's deals"),
        ("wager,amount,total\nsic-bo-big,5,12", "The deals of a dice wager are not read"),
        (HEAD + "1,1,A,Tie,5,8 X9,9 K,,", ':2: "X9" is not a card'),
        (HEAD + "1,1,A,Tie,5,8 Q,,,", ":2: Banker needs two cards or three"),
        (HEAD + "1,1,A,Tie,,8 Q,9 K,,40", ':2: this row has nothing under "amount"'),
        ("hand,wager,amount\n1,Tie,5\n1,Field,5", ":3: Field is a craps wager, on the same hand"),
        ("hand,wager,amount\n1,cards/dragon,5\n1,Pair Plus,5", "cannot be bet on one deal"),
        ("hand,wager,amount,bets\n1,Tie,5,2\n1,Banker,5,3", ":3: rows with one hand"),
        ("wager,amount,player,banker\nTie,5,8 Q,9 K\nBanker,5,8 Q,9 K", ":3: this has the cards"),
        ("total,count\n7,30\n8,25\n9,20", "no column holds the amounts"),
        ("hand,wager,amount,bets,winner\n1,Tie,5,9,B", ":2: this row has one deal, and 9 bets"),
    ],
)
def test_bad_input_gets_its_cause_and_place(run, log, cause):
    Path("log.csv").write_text(log, encoding="utf-8")
    assert cause in run("audit", "log.csv").refusal
