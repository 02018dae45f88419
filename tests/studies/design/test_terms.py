"""Caps, chips, pay tables and jackpots, against every table paid by hand."""

from collections import Counter
from fractions import Fraction
from itertools import combinations, product
from math import prod
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from wagers import wager_text

import houseedge as he

LADDER = [*range(1, 21), 25, 30, 35, 40, 45, 50]  # the start of that in docs/reference/design.md
WAYS = Counter(a + b for a, b in product(range(1, 7), repeat=2))
TWO_TABLES = """game = "craps"
[[outcome]]
name = "Twelve"
when = "total == 12"  # the long shot
pays = { A = 20, B = 15 }
[[outcome]]
name = "Two"
when = "total == 2"
pays = { A = "skip", B = 10 }
[[outcome]]
pays = "lose"
"""
JACKPOT = """game = "craps"
[jackpot]
bet = 5
seed = 40
[[outcome]]
when = "total == 12"
pays = "100% of jackpot"
[[outcome]]
when = "total == 2"
pays = "$50"
[[outcome]]
when = "total == 7"
pays = "2 for 1"
[[outcome]]
pays = "lose"
"""


def exact(number):
    return Fraction(number["exact"])


def pays_of(table):
    return [exact(pay) for pay in table["pays"]]


@given(
    st.lists(st.sampled_from([12, 3, 4, 9, 7]), min_size=1, max_size=3, unique=True),
    st.sampled_from([None, 5, 7]),
    st.sampled_from([20, 45, 63]),
    st.sampled_from(["", 'fee = "10%"', 'fee = "10%"\nfee_on = "win"']),
    st.sampled_from(["change", "variance", "top-prize"]),
    st.data(),
)
def test_caps_and_chips_equal_a_brute_force(totals, chip, cap, fee_keys, sort, data):
    bet, draft = 7, [Fraction(x) for x in (6, "5/2", "1/2")[: len(totals)]]
    fee = 0 if not fee_keys else chip or Fraction(bet, 10)  # a fee is one chip at least
    before, after = (0, fee) if "fee_on" in fee_keys else (fee, 0)
    last = max(6, next(pay for pay in LADDER if pay * bet >= cap))

    def won(pay):
        money = Fraction(min(pay * bet, cap))
        return money // chip * chip if chip else money

    tables = []
    for pays in product(*({old, *range(1, last + 1)} for old in draft)):
        if all(a > b for a, b in combinations(pays, 2)):
            money = {t: won(pay) - after for t, pay in zip(totals, pays, strict=True)}
            nets = {t: Fraction(money.get(t, -bet) - before) / (bet + before) for t in WAYS}
            mean, square = (sum(WAYS[t] * nets[t] ** n for t in WAYS) / 36 for n in (1, 2))
            change = prod(max(a / b, b / a) for a, b in zip(pays, draft, strict=True))
            tables.append((list(pays), -mean, square - mean**2, change))
    ends = [100 * data.draw(st.sampled_from(tables))[1] for _ in range(2)]
    low, high = min(ends) // 1, -(-max(ends) // 1)

    def rank(table):
        pays, edge, variance, change = table
        lead = {"change": 0, "variance": variance, "top-prize": -won(pays[0])}[sort]
        return lead, change, abs(200 * edge - low - high), pays

    lines = [(f"total == {t}", str(pay)) for t, pay in zip(totals, draft, strict=True)]
    wager = wager_text("craps", *lines, (None, "lose"), top=fee_keys)
    terms = {"bet": bet, "chip": chip, "max_payout": cap}
    found = he.design(wager, edge=(low, high), sort=sort, limit=4, **terms).to_dict()
    fitting = sorted((each for each in tables if low <= 100 * each[1] <= high), key=rank)
    told = [(pays_of(x)[:-1], exact(x["house_edge"]), exact(x["variance"])) for x in found]
    assert told == [each[:3] for each in fitting[:4]]


def test_prizes_that_add_are_kept_under_the_cap(run):
    lines = ("total == 12", 30), ("hard", 3), (None, "lose")
    Path("add.toml").write_text(
        wager_text("craps", *lines, top='combine = "add"'), encoding="utf-8"
    )
    words = "design", "add.toml", "--edge", "0..9", "--bet", 10, "--max-payout", 130
    # Twelve pays a + b and the other five doubles b, against 30 losses.
    tables = [[a, b] for b, a in combinations(LADDER, 2) if a + b <= 13 and 27 <= a + 6 * b <= 30]
    found = run(*words, "--format", "json").json
    assert sorted(pays_of(table)[:2] for table in found) == sorted(tables)
    assert "Draft 30, 3 5.5556%" in " ".join(run(*words).out.split())  # 13 + 5 × 3 - 30, in 36


def test_it_designs_one_pay_table_and_adds_another(run):
    Path("two.toml").write_text(TWO_TABLES, encoding="utf-8")
    words = "design", "two.toml", "--edge", "5..6", "--paytable", "B", "--keep", "Two"
    assert run(*words, "-o", "new.toml", "--save-as", "C").status == 0
    assert "# the long shot" in Path("new.toml").read_text(encoding="utf-8")
    edges = [he.analyze("new.toml", paytable=name).house_edge * 36 for name in "ABC"]
    assert edges == [35 - 20, 34 - 25, 34 - 32]
    assert "already" in run(*words, "-o", "other.toml", "--save-as", "b").refusal
    assert "Add --output" in run(*words, "--save-as", "C").refusal
    assert not Path("other.toml").exists()


def test_jackpots_and_money_are_kept_and_counted(tmp_path):
    # The meter returns 10 bets and the money 10, so a 7 that returns 2 makes 32 in 36.
    found = he.design(JACKPOT, edge=(0, 30), meter=50, output=tmp_path / "new.toml").to_dict()
    assert [exact(table["house_edge"]) for table in found] == [Fraction(4, 36)]
    found = he.design(JACKPOT, edge=(0, 3), meter=35, output=tmp_path / "low.toml").to_dict()
    assert [(pays_of(x), exact(x["house_edge"])) for x in found] == [
        ([6, 9, 2, -1], Fraction(1, 36))
    ]
    assert (tmp_path / "low.toml").read_text(encoding="utf-8") == JACKPOT.replace(
        "2 for 1", "3 for 1"
    )


def test_a_bet_that_is_only_offered_sometimes():
    wager = wager_text(
        "baccarat", ("tie", 2), (None, "lose"), top='offered = "player.initial == 9"'
    )
    tie = he.chance("baccarat", "tie", given="player.initial == 9")
    (table,) = he.design(wager, edge=(0, 9)).to_dict()
    assert exact(table["house_edge"]) == 1 - tie * (pays_of(table)[0] + 1)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("craps/horn --bet 4 --max-payout 20", "all the parts together"),
        ("craps/horn --bet 5 --chip 1", "no whole number of chips"),
        ("craps/pass --odds 2 --bet 5 --max-payout 20", "odds and the bet together"),
    ],
)
def test_what_a_search_cannot_follow_is_refused(run, words, cause):
    assert cause in run("design", *words.split(), "--edge", "1..9").refusal
