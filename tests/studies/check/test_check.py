"""Checking a claimed analysis. Claims are built here from published ways, or from the dice."""

import random
from fractions import Fraction
from math import perm

import openpyxl
import pytest

import houseedge as he

EIGHT = perm(416, 6)
# The Wizard of Odds: Banker wins, Player wins and ties, with eight decks and with six.
WAYS = (2_292_252_566_437_888, 2_230_518_282_592_256, 475_627_426_473_216)
SIX_WAYS = (403_095_751_234_560, 392_220_492_728_832, 83_552_962_932_288)
NAMES, BANKER = ("Banker wins", "Player wins", "Tie"), (Fraction(19, 20), -1, 0)


def table(ways=WAYS, pays=BANKER, names=NAMES, total=None, stake=0):
    total = total or sum(ways)
    rows = [
        f'{name},"{n:,}",{n / total:.6f},{float(pay + stake):g},'
        f"{float(n * (pay + stake) / total):.6f}"
        for name, n, pay in zip(names, ways, pays, strict=False)
    ]
    mean = sum(Fraction(n, total) * (pay + stake) for n, pay in zip(ways, pays, strict=False))
    last = f'Total,"{total:,}",1.000000,,{float(mean):.6f}'
    return "\n".join(["Event,Combinations,Probability,Pays,Return", *rows, last])


def checked(wager, claim, **options):
    return he.check(wager, claim, **options).to_dict()


AS_KEPT = {
    "plain": table(),
    "every column added up": table().replace(",1.000000,,", ",1.000000,-0.05,"),
    "a title": f"Banker bet, 8 decks\nHouse edge: 1.06%\n\n{table()}",
    "another order, other names": table(WAYS[::-1], BANKER[::-1], ("Egalite", "Punto", "Banco")),
    "with the stake": table(stake=1),
    "percent signs": "Outcome\tChance\tReturn\nBanker\t45.86%\t43.57%\nTie\t9.52%\t0%\n"
    "Player\t44.62%\t(44.62%)\nRTP\t\t98.94%",
    "percent in the header": "Result,Probability (%)\nBanker,45.860\nPlayer,44.625\nTie,9.516",
    "European": "Name;Ways;Probability\nBanco;2.292.252.566.437.888;0,4586\nEgalité;;0,0952",
    "per million": "hand,ways\nB,458597\nP,446247\nT,95156\nTotal,1000000",
    "ways in lowest terms": table([n // 256 for n in WAYS]),
    "one in": "Outcome,Odds paid,Chance\nwin,19 to 20,1 in 2.18\npush,push,1 in 10.5",
    "returns alone": "Event,EV\nx,0\ny,-0.446247\nz,0.435668",
    "no names, a total": "\n".join(row.partition(",")[2] for row in table().split("\n")),
    "counts as frequency": f"Hand,Frequency,Chance\nB,{WAYS[0]},.4586\nP,{WAYS[1]},.4462",
    "odds beside pays": "Event,Odds,Pays,Probability\nBanker,1.18,0.95,0.4586*\nTie,9.5,0,0.0952",
    "a loser pays 0": "Event,Pays,Return\nWin,0.95,0.4357\nLose,0,-0.4462\nExpected value,,-0.0106",
    "an edge with no sign": "Event,Ways\nHouse edge (%),1.06\nRTP,0.9894\nHit rate,45.9\nSD,1",
    "no names": "pays,probability\n0,0.095156\n-1,0.446247\n0.95,0.458597",
}


@pytest.mark.parametrize("claim", AS_KEPT)
def test_the_wizards_banker_table_passes_however_it_is_kept(claim):
    found = checked("baccarat/banker", AS_KEPT[claim])
    assert found["agrees"] and not found["causes"]
    assert len(found["figures"]) >= 3


def test_rows_may_be_split_or_joined():
    assert checked("baccarat/tie", table(pays=(-1, -1, 8)))["agrees"]
    totals = zip(range(2, 13), (2, 1, 1, -1, -1, -1, -1, 1, 1, 1, 2), strict=True)
    rows = "".join(f"{n},{pay},{6 - abs(n - 7)}\n" for n, pay in totals)
    assert checked(FIELD, f"Roll,Pays,Ways\n{rows}")["agrees"]
    assert checked(FIELD, "Roll,Pays,Ways\n2 or 12,2,2\nOther wins,1,14\nLoss,-1,20")["agrees"]


def one_roll(*outcomes):
    return {"game": "craps", "outcome": [{"when": when, "pays": pays} for when, pays in outcomes]}


FIELD = one_roll(
    ("total == 2", 2), ("total == 12", 2), ("total in [3, 4, 9, 10, 11]", 1), ("true", "lose")
)
SEVEN = one_roll(("total == 7", "5 for 1"), ("true", "lose"))
HARD_OR_EIGHT = one_roll(("hard", 2), ("total == 8", 1), ("true", "lose"))
THREE = ("hard", "total == 8", "true")
BANKER_ID = "baccarat/banker"
IN_EXCEL = (2_292_252_566_437_890, 2_230_518_282_592_260, WAYS[2])
MISTAKES = {
    "number of decks, 6": (BANKER_ID, table(SIX_WAYS)),
    # With each card put back, a pair is 1 in 13.
    "infinite shoe": ("baccarat/player-pair", "Event,Probability\nPair,0.076923\nLose,0.923077"),
    "Pushes are left out": (BANKER_ID, table(WAYS[:2])),
    '"for 1" is read as "to 1"': (SEVEN, table((6, 30), (5, -1), ("Seven", "Other"))),
    "counted twice": (HARD_OR_EIGHT, table((6, 5, 25), (2, 1, -1), THREE)),
    "fifteenth": (BANKER_ID, table(IN_EXCEL, total=EIGHT)),
    "Excel keeps": (BANKER_ID, table([n // 10 * 10 for n in WAYS[:2]] + [WAYS[2]])),
    "rounded rows": (BANKER_ID, "Event,Return\nBanker,0.436\nPlayer,-0.446\nTie,0\nTotal,-0.010"),
    "bet alone": ("craps/buy-4", "Event,Return\nFour,0.650000\nSeven,-0.700000\nTotal,-0.050000"),
    "does not add up": (BANKER_ID, table().replace("-0.010579", "-0.010759")),
    "cut off": (BANKER_ID, "Event,Probability\nBanker,0.4585\nPlayer,0.4462\nTie,0.0951"),
    "None of the usual": (BANKER_ID, "Event,Probability\nBanker,0.4590\nPlayer,0.4458\nTie,0.0952"),
}


@pytest.mark.parametrize("cause", MISTAKES)
def test_a_planted_mistake_is_named(cause):
    found = checked(*MISTAKES[cause])
    assert not found["agrees"]
    assert [cause in each for each in found["causes"]] == [True]


def test_two_mistakes_at_once_are_both_named():
    decks, pushes = checked(BANKER_ID, table(SIX_WAYS[:2]))["causes"]
    assert "decks, 6" in decks and "Pushes" in pushes


@pytest.mark.parametrize(("more", "cause"), [(1, '"for 1" is read'), (-1, '"to 1" is read')])
def test_a_mistake_is_named_where_it_makes_one_row_pay_as_another(more, cause):
    # One number at Sic Bo shows on three, two, one or no dice, and pays 3, 2 or 1.
    claim = table((1, 15, 75, 125), (3 + more, 2 + more, 1 + more, -1), "wxyz")
    assert cause in checked("dice/sic-bo-single", claim)["causes"][0]


def test_rows_are_matched_afresh_under_each_mistake():
    # With each card put back, a perfect and a coloured pair are each 1 in 52, and a mixed one 2.
    claim = f"Event,Return\nx,{25 / 52:.6f}\ny,{12 / 52:.6f}\nz,{12 / 52:.6f}\nw,{-48 / 52:.6f}"
    assert "infinite shoe" in checked("cards/perfect-pairs", claim)["causes"][0]


def test_right_chances_under_each_others_names_differ():
    found = checked(BANKER_ID, "Event,Probability\nBanker,0.446247\nPlayer,0.458597")
    first = found["figures"][0]
    assert (first["row"], first["outcome"], first["agrees"]) == ("Banker", "Banker wins", False)


def test_pay_tables_side_by_side():
    claim = (
        "Event,Pays A,Return A,Pays B,Return B\nTie,8,0.7612,9,0.8564\nOther,-1,-.9048,-1,-.9048"
    )
    assert [each["agrees"] for each in checked("baccarat/tie", claim, paytable="all")] == [True] * 2


def test_any_one_digit_changed_is_found():
    chance, text = random.Random(14), table()
    digits = [n for n, character in enumerate(text) if character.isdigit()]
    for n in chance.sample(digits, 8):
        claim = f"{text[:n]}{int(text[n]) % 9 + 1}{text[n + 1 :]}"
        assert not checked(BANKER_ID, claim, decks=8)["agrees"], claim


@pytest.mark.parametrize(
    ("edge", "status", "cause"),
    [
        ("1.06%", 0, "agrees"),
        ("1.058", 0, "agrees"),
        ("0.0106", 0, "agrees"),
        ("1.17%", 1, "Pushes are left out"),  # the Wizard's figure with ties left out
        ("1.056%", 1, "decks, 6"),
        ("0", 1, "None of the usual"),
        ("2%", 1, "None of the usual"),
    ],
)
def test_an_edge_alone(edge, status, cause, run):
    done = run("check", BANKER_ID, "--edge", edge)
    assert done.status == status and cause in done.out


def test_an_edge_per_roll_or_before_the_cap_is_named():
    assert "per roll" in checked("craps/pass", None, edge="0.42%")["causes"][0]
    assert "no cap" in checked(SEVEN, None, edge="16.67%", bet=10, max_payout=20)["causes"][0]


@pytest.mark.parametrize("wager", ["baccarat/dragon-bonus-player", "craps/buy-4", "craps/horn"])
def test_our_own_csv_and_workbook(wager, run):
    both = [wager, "baccarat/tie"]
    run("analyze", *both, "-o", "own.csv")
    run("export", *both, "--summary", "-o", "own.xlsx")
    for file in ("own.csv", "own.xlsx"):
        found = run("check", wager, file, "--format", "json").json
        assert found["agrees"] and len(found["figures"]) > 10


def test_a_workbook_is_read_past_a_sheet_of_other_things(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(("Prepared for", "The casino"))
    sheet = book.create_sheet("Analysis")
    for row in [("Event", "Ways"), *zip(NAMES, IN_EXCEL, strict=True)]:
        sheet.append(row)
    book.save(tmp_path / "theirs.xlsx")
    assert "fifteenth" in checked(BANKER_ID, tmp_path / "theirs.xlsx")["causes"][0]


def test_nothing_is_passed_over_in_silence():
    claim = "Event,Probability,Skew,Return\nBanker wins,0.458597,3\nTotal,0.458597,\nKurtosis,1.1"
    warnings = " ".join(he.check(BANKER_ID, claim).warnings)
    assert all(word in warnings for word in ("no row for", '"Skew"', '"Kurtosis"', '"Return"'))


@pytest.mark.parametrize(
    ("claim", "cause"),
    [
        ("a,b\n1,2", "cannot tell which columns"),
        ("Event,Probability\n", "no figure to compare"),
        ("Event,Probability\nTie,about half", r'claim:2: "about half" is no figure'),
        ("Event,Probability\nTie,1/0", "is no figure"),
        ("Event,Probability\nDragon,0.0225\nPanda,0.0345", 'claim:2: "Dragon" matches no outcome'),
        (None, "nothing to check"),
    ],
)
def test_refusals(claim, cause):
    with pytest.raises(he.HouseEdgeError, match=cause):
        he.check(BANKER_ID, claim)


def test_each_pay_table_is_found_in_our_own_files_and_is_a_cause(run):
    wager = "baccarat/dragon-bonus-player"
    run("analyze", wager, "--paytable", "all", "-o", "own.csv")
    run("export", wager, "--summary", "-o", "own.xlsx")
    for file in ("own.csv", "own.xlsx"):
        found = run("check", wager, file, "--paytable", "all", "--format", "json").json
        assert [each["agrees"] for each in found] == [True, True]
    assert "pay table B" in checked(wager, None, edge="2.4996%")["causes"][0]
