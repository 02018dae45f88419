"""Rebates, a player's result and logs of bets, against sums over every way to win and lose."""

from collections import Counter
from fractions import Fraction
from math import comb
from pathlib import Path

import numpy as np
import pytest
from openpyxl import Workbook
from wagers import wager_text

import houseedge as he
from houseedge.bankroll.walks import summing

PASS = {1: Fraction(244, 495), -1: Fraction(251, 495)}  # by Smith
FIELD = {-1: Fraction(20, 36), 1: Fraction(14, 36), 2: Fraction(2, 36)}
PLACE_6 = {Fraction(7, 6): Fraction(5, 11), -1: Fraction(6, 11)}
CLEAN = "wager,amount,bets\ncraps/pass,1000,3\ncraps/pass,25,2\ncraps/field,10,4\n"


def exact(number):
    return Fraction(number["exact"])


def holds(figure, truth):
    return abs(Fraction(figure["decimal"]) - Fraction(truth)) <= figure["error"]


def summed(*runs):
    """The chance of each total, one bet at a time."""
    totals = {0: Fraction(1)}
    for results, money, bets in runs:
        for _ in range(bets):
            before, totals = totals, Counter()
            for total, chance in before.items():
                for net, p in results.items():
                    totals[total + money * net] += chance * p
    return totals


@pytest.mark.parametrize("least", [0, 15, 16, 1000])
def test_a_rebate_is_a_share_of_the_whole_loss(least):
    totals = summed((FIELD, 5, 9))
    rebate = sum(-x * p for x, p in totals.items() if x <= -least) / Fraction(10)
    found = he.session("craps/field", bet=5, bets=9, rebate="10%", rebate_from=least).to_dict()
    assert exact(found["expected_rebate"]) == rebate
    assert exact(found["expected_result"]) == rebate - Fraction(45, 18)


def test_a_rebate_on_ruin():
    ruin = 1 - 1 / (1 + Fraction(251, 244) ** 20)
    found = he.session("craps/pass", bankroll=20, goal=40, rebate=0.25).to_dict()
    assert exact(found["expected_result"]) == 20 * (1 - ruin) - 15 * ruin


def test_a_result_and_a_rebate_over_many_bets_are_binomial():
    ways = {2 * k - 2000: comb(2000, k) * 244**k * 251 ** (2000 - k) for k in range(2001)}
    found = he.session("craps/pass", bets=2000, result="+119.5", rebate="20%").to_dict()
    assert holds(found["at_least"], Fraction(sum(ways[x] for x in ways if x >= 120), 495**2000))
    rebate = Fraction(sum(-x * ways[x] for x in ways if x < 0), 5 * 495**2000)
    assert holds(found["expected_result"], rebate - Fraction(2000 * 7, 495))
    assert found["expected_result"]["error"] < 1e-8


@pytest.mark.parametrize("result", [-5000, -950, 0, 3010, 3130, 3131])
def test_a_short_log_is_exact(result):
    totals = summed((PASS, 1000, 3), (PASS, 25, 2), (FIELD, 10, 4))
    found = he.audit(CLEAN, result=result, rebate="10%").to_dict()
    mean = sum(x * p for x, p in totals.items())
    assert exact(found["at_least"]) == sum(p for x, p in totals.items() if x >= result)
    assert exact(found["variance"]) == sum(x * x * p for x, p in totals.items()) - mean**2
    assert exact(found["expected_result"]) == mean - sum(min(x, 0) * totals[x] for x in totals) / 10


@pytest.mark.parametrize(("cells", "direct"), [(10**6, 1500), (10**6, 5), (700, 1500), (90, 5)])
def test_a_long_log_is_within_its_error_on_any_grid(monkeypatch, cells, direct):
    monkeypatch.setattr(summing, "_MAX_CELLS", cells)
    monkeypatch.setattr(summing, "_DIRECT", direct)
    runs = (PASS, 37, 150), (FIELD, 11, 90), (PLACE_6, 6, 120), (PASS, 250, 4)
    chances, lowest = np.ones(1), -sum(money * bets for _, money, bets in runs)
    for results, money, bets in runs:
        one = np.bincount(
            [int(money * (x + 1)) for x in results], list(map(float, results.values()))
        )
        for _ in range(bets):
            chances = np.convolve(chances, one)
    log = "Pass,37,150\nField,11,90\nPlace 6,6,120\nPass,250,4\n"
    found = he.audit(log, result=900, rebate="50%", rebate_from=300).to_dict()
    at_least, rebate = found["at_least"], found["expected_rebate"]
    assert abs(at_least["decimal"] - chances[900 - lowest :].sum()) <= at_least["error"] + 1e-13
    lost = -np.arange(lowest, -299) @ chances[: -299 - lowest]
    assert abs(rebate["decimal"] - lost / 2) <= rebate["error"] + 1e-10
    median, truth = found["percentiles"]["50"], lowest + np.searchsorted(chances.cumsum(), 0.5)
    assert abs(median["decimal"] - truth) <= median.get("error", 0)
    assert (at_least["error"] < 1e-10) == (cells == 10**6)


def workbook(path):
    book = Workbook()
    book.active.append(["Notes on the shift"])
    sheet = book.create_sheet("Play")
    for row in (["Wager", "Stake", "Hands"], ["Pass", 1000, 3], [None, 25.0, 2], ["Field", 10, 4]):
        sheet.append(row)
    book.save(path)


@pytest.mark.parametrize(
    "content",
    [
        '\ufeffTable 4\r\n\r\nTime,Bet,Amount ($),# of bets\r\n9:10,Pass Line,"$1,000",3\r\n'
        "9:40,,$25.00,2\r\n9:55,FIELD,10,4\r\n10:00,Field,0,7\r\nTotal,,,16\r\n".encode(),
        "Hands;Bet;Wager\n3;1 000;pass\n2;25,00;pass\n4;€10;field bet\n".encode("cp1252"),
        "Pass\t1000\t3\nPass\t25\t2\nField\t10\t4\n".encode("utf-16"),
        b"day,bet,wager\n" + b"Mon,pass,1000\n" * 3 + b"Tue,pass,25\n" * 2 + b"Wed,field,10\n" * 4,
        b"no.,bet,amount,rolls\n# a note\n#1,pass,1000,3\n#2,pass,25,2\n#3,field,10,4\n",
        workbook,
    ],
    ids=["excel", "european", "pasted", "a row a bet", "numbered", "workbook"],
)
def test_a_log_as_people_keep_one(run, content):
    Path("log").write_bytes(content) if isinstance(content, bytes) else content("log")
    found = run("audit", "log", "--result", 990, "--format", "json").json
    clean = he.audit(CLEAN, result=990).to_dict()
    assert found | {"read": None} == clean | {"read": None}


@pytest.mark.parametrize(
    ("heading", "numbers", "warning"),
    [("placed", (5, 2, 9), 'head it "bets"'), ("hands", (1, 2, 3), "numbers the rows")],
)
def test_a_column_that_may_count_the_bets_or_the_rows_is_warned_of(heading, numbers, warning):
    log = f"wager,amount,{heading}\n" + "".join(f"Pass,10,{n}\n" for n in numbers)
    (found,) = he.audit(log).warnings
    assert warning in found


def test_a_log_takes_a_wager_of_ones_own_and_the_tables_terms(run):
    Path("mine.toml").write_text(
        wager_text("craps", ("total == 7", 4), (None, "lose")), encoding="utf-8"
    )
    Path("log.csv").write_text(
        "wager,amount,bets\nmine,10,2\nPlace 6,5,3\nPlace 6,12,1\n", encoding="utf-8"
    )
    words = "--result", 30, "--chip", 1, "--max-payout", 30, "--format", "json"
    mine, even = {3: Fraction(1, 6), -1: Fraction(5, 6)}, {1: Fraction(5, 11), -1: Fraction(6, 11)}
    totals = summed((mine, 10, 2), (even, 5, 3), (PLACE_6, 12, 1))
    found = run("audit", "log.csv", "mine.toml", *words).json
    assert exact(found["at_least"]) == sum(p for x, p in totals.items() if x >= 30)


def test_flat_bets_obey_chips_and_caps():
    # Place 6 for 5 pays 5 in whole chips, so its edge is 1/11.
    found = he.session("craps/place-6", bet=5, chip=1, bets=11).to_dict()
    assert exact(found["expected_result"]) == -5
    found = he.session("craps/twelve", bet=10, max_payout=100, bets=36).to_dict()
    assert exact(found["expected_result"]) == 100 - 350


def test_flat_bets_obey_pay_tables_and_meters():
    wager = {
        "game": "craps",
        "jackpot": {"bet": 5},
        "outcome": [
            {"when": "total == 12", "pays": "100% of jackpot"},
            {"when": "total == 7", "pays": {"A": "$10", "B": "$15"}},
            {"pays": "lose"},
        ],
    }
    found = he.session(wager, bets=36, meter=70, paytable="B").to_dict()
    assert exact(found["expected_result"]) == 70 + 6 * 15 - 36 * 5


@pytest.mark.parametrize(
    ("log", "words", "cause"),
    [
        ("wager,amount\nBankr,5", "", 'log.csv:2: "Bankr" is not in the catalogue. Did you mean'),
        ("wager,amount\nTie,5\n#N/A,5", "", 'log.csv:3: "#N/A" under "wager" is a spreadsheet'),
        ("amount,wager\n5,Tie\n####,Tie", "", "log.csv:3: "),
        ("wager,amount\nlog.csv,5", "", "not in the catalogue"),
        ("wager,amount\nSmall,5", "", "baccarat/small or craps/small"),
        ("wager,amount,bets\nTie,1,000,5", "", "more cells than the header"),
        ("wager,amount,bets\nTie,1.000,5", "", "decimal or thousands"),
        ("wager,amount,bets\nTie,,5", "", 'nothing under "amount"'),
        ("wager,amount,bets\nTie,-5,5", "", "not its result"),
        ("wager,amount,bets\nTie,5,2.5", "", "whole number"),
        ("wager,amount,stake\nTie,5,2", "", '"amount" or "stake"'),
        ("wager,amount,odds\nPass,5,10", "", "--odds"),
        ("amount,bets\n5,2", "", "names no wager"),
        ("5,2\n6,3", "", "cannot tell which columns"),
        ("", "", "is empty"),
        (CLEAN, "--decks 6", "--decks: "),
        (CLEAN, "--pays 2", "--pays: "),
        (CLEAN, "--rebate 10", "percent sign"),
        (CLEAN, "--rebate-from 10", "Add --rebate"),
    ],
)
def test_bad_input_is_refused(run, log, words, cause):
    Path("log.csv").write_text(log, encoding="utf-8")
    assert cause in run("audit", "log.csv", *words.split()).refusal
