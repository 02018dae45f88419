"""The workbook as written: its layout, its formulas and its stored values."""

import csv
import io
import operator
import re
from fractions import Fraction
from math import perm
from zipfile import ZipFile

import dealer
import numpy as np
import pytest
from bets import bets_of, table_of
from documents import samples
from documents.spreadsheet import formulas, line, values
from grammar import conditions
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl.utils import column_index_from_string
from wagers import wager_text

from houseedge import HouseEdgeError
from houseedge.analysis.bet import Bet
from houseedge.documents.analyzed import analyzed
from houseedge.documents.workbook.book import workbook
from houseedge.games.baccarat.sheets.hand_table import hands_csv
from houseedge.games.baccarat.sheets.ways import WaysCounter
from houseedge.games.registry import catalogue_wager, read_wager
from houseedge.games.sheets import Sought
from houseedge.options import Upload
from houseedge.progress import silent

NAMES = [
    "=1+1",
    "<b>",
    "#panic()",
    "龙七",
    "<r>&</r>",
    "<r>a & b</r>",
    "_x0041_",
    "{=A1}",
    "http://a.b/",
    "'SORT('",
]
TABLES = [
    {},
    {"decks": "inf"},
    {"decks": 40, "remove": "5 5 0"},
    {"shoe": Upload("card,count\n0,5\n3,2\n4,1\n9,3\n", "short.csv")},
    {"rules": Upload("player_draws = [0, 1, 2, 3, 4, 6]\nbanker_draws = [7]", "house")},
]


@pytest.fixture(scope="module")
def book():
    ids = [
        "baccarat/dragon-7",
        "baccarat/quik",
        "baccarat/perfect-pair",
        "craps/pass",
        "craps/fire",
    ]
    wagers = [*map(catalogue_wager, ids), *samples.own(samples.BACCARAT)[-3:]]
    return workbook(bets_of(wagers)).content


@pytest.fixture(scope="module")
def sheets(book):
    return formulas(book)


def text_of(rows):
    return " ".join(str(cell.value) for row in rows for cell in row)


def test_the_hands_are_in_jacobsons_layout(book):
    rows = values(book, "Hands")
    assert len(rows) == 1 + 302_500
    assert rows[17718 - 1][:12] == [1, 4, 2, 4, 2, 7, 7, 6, 1, 0, "P", 4030726144]
    ways = dict.fromkeys("PBT", 0)
    for row in rows[1:]:
        ways[row[10]] += int(row[11])
    # The Wizard of Odds
    assert ways == {"P": 2230518282592256, "B": 2292252566437888, "T": 475627426473216}
    with ZipFile(io.BytesIO(book)) as file:
        xml = file.read(max(file.infolist(), key=lambda entry: entry.file_size))
    assert b'ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"' in xml[:2000]
    assert b'<autoFilter ref="A1:N302501"' in xml[-2000:]


def test_the_csv_has_the_same_hands_with_every_digit():
    header, *rows = csv.reader(
        hands_csv(table_of("baccarat", decks=1000)).decode().split("\n")[:-1]
    )
    assert (len(header), len(rows)) == (12, 302_500)
    assert sum(int(row[11]) for row in rows) == perm(52_000, 6)
    for row in rows[::997]:
        hand = dealer.play([dealer.card("TA23456789"[int(value)] + "h") for value in row[:6]])
        player, banker = hand["player"], hand["banker"]
        winner = "T" if hand["tie"] else "P" if player.wins else "B"
        numbers = [player.total, banker.total, player.drew, banker.drew]
        assert [*map(int, row[6:10]), row[10]] == [*numbers, winner]


def test_dragon_7_is_one_sumifs_with_its_value_and_its_exact_count(book, sheets):
    name = "Banker wins with a three-card 7"
    written = line(sheets["Dragon 7"], name)[1].value
    assert written == '=SUMIFS(Hands!L:L,Hands!H:H,7,Hands!J:J,1,Hands!K:K,"B")'
    stored = values(book, "Dragon 7")
    assert line(stored, name)[1] == 112633011329024  # Jacobson
    assert line(stored, "Total")[4:6] == [pytest.approx(-0.07611334), "4998398275503360"]
    assert "15 digits" in text_of(sheets["Dragon 7"])


def test_what_no_short_sumifs_picks_gets_a_labelled_helper_column(sheets):
    assert line(sheets["Quik"], "Totals add up to 1 to 3 or 15 to 17")[1].value.endswith("M:M,3)")
    header, first, second = (row[12].value for row in sheets["Hands"][:3])
    assert header == "Helper: Quik event"
    assert first.startswith("=IF(G2+H2=0,1,") and second.startswith("=IF(G3+H3=0,1,")


def test_arithmetic_too_large_for_a_spreadsheet_is_not_left_to_one(sheets):
    assert sheets["Hands"][1][13].value in (1, 2)
    assert "It holds values" in text_of(sheets["huge numbers"])


@pytest.mark.parametrize(
    ("sheet", "reads"),
    [("Perfect Pair", "suits"), ("card order", "the order"), ("values then ranks", "ranks")],
)
def test_what_the_hands_cannot_tell_is_a_value_and_says_so(sheets, sheet, reads):
    total = line(sheets[sheet], "Total")
    counted = sheets[sheet][total[0].row - 3]
    assert isinstance(counted[1].value, int)
    assert all(cell.data_type == "f" for cell in (counted[2], counted[4], total[4]))
    assert f"This wager reads {reads}" in text_of(sheets[sheet])


def test_outcomes_above_the_first_that_reads_ranks_stay_live(sheets):
    assert line(sheets["values then ranks"], "tie")[1].value.startswith("=SUMIFS")


def test_a_small_chain_is_worked_and_a_large_one_is_values(book, sheets):
    assert line(sheets["Pass"], "Natural, or point made")[1].value.startswith("='Pass working'!")
    assert line(values(book, "Pass"), "Natural, or point made")[1:5:3] == [244 / 495, "244/495"]
    stays = {row[1]: row[3:6] for row in values(book, "Pass working") if row[0].__class__ is str}
    # Smith: a 5 comes with chance 4/36, and then 10 of the 36 cells end the game.
    assert stays["As after 5; point 5"] == pytest.approx([4 / 36, 10 / 36, 4 / 10])
    assert line(sheets["Fire Bet"], "Six different points")[1].value == pytest.approx(
        0.000162434749
    )
    assert "values from the exact engine" in text_of(sheets["Fire Bet"])


def test_formulas_use_only_what_every_excel_has(sheets):
    classic = {
        "ABS",
        "AND",
        "IF",
        "INT",
        "MAX",
        "MIN",
        "MOD",
        "NOT",
        "OR",
        "SQRT",
        "SUM",
        "SUMIF",
        "SUMIFS",
        "SUMPRODUCT",
    }
    cells = [cell for rows in sheets.values() for row in rows for cell in row]
    texts = [cell.value for cell in cells if cell.data_type == "f"]
    assert len(texts) > 500
    for text in texts:
        assert set(re.findall(r"([\w.]+)\(", text)) <= classic, text


def test_the_longest_formulas_are_within_excels_limits():
    sums = "sum(c.value for c in cards)"
    wagers = {
        "deep": wager_text("baccarat", *((f"{sums} == {n}", 1) for n in range(70))),
        "nested": wager_text("baccarat", *((f"10*margin+player.total=={n}", 1) for n in range(70))),
    }
    table = table_of("baccarat")
    counter = WaysCounter(table, silent)
    for bet in analyzed([Bet(each, table) for each in samples.own(wagers)], silent):
        check_ways(counter, bet)
    assert [column.formula for column in counter.columns[12:]] == ["", ""]


def evaluate(formula, columns):
    """A sum of SUMIFS, as a spreadsheet reads it."""
    signs = {"": operator.eq, "<>": operator.ne, ">=": operator.ge, "<=": operator.le}
    total = 0
    for term in formula.split("+"):
        picked = np.ones(302_500, bool)
        for letter, sign, wanted in re.findall(r',Hands!(\w+):\1,"?([<>=]*)([-\w]+)', term):
            column = columns[column_index_from_string(letter) - 1]
            picked &= signs[sign](
                column.values, "BTP".find(wanted) if letter == "K" else int(wanted)
            )
        assert re.fullmatch(r"0|SUM(IFS)?\(Hands!L:L.*\)", term)
        total += 0 if term == "0" else int(columns[11].values[picked].sum())
    return total


def check_ways(counter, bet):
    offered = bet.analysis.offered or 1
    total = left = bet.bet.table.shoe.total_ways * offered
    rows = bet.analysis.outcomes
    for ways, row in zip(
        counter.count(Sought(*bet.bet[:2], rows, offered, "")).cells, rows, strict=True
    ):
        found = evaluate(ways.text, counter.columns) if ways else left
        assert Fraction(found, total) == row.probability
        left -= found


@settings(max_examples=settings().max_examples // 2)
@given(
    st.lists(conditions(samples.ValueWriter, depth=2), min_size=1, max_size=3),
    st.sampled_from(["", 'combine = "add"']),
    st.sampled_from(TABLES),
)
def test_any_wager_on_values_gets_sumifs_that_count_its_ways(texts, top, options):
    wager = read_wager(wager_text("baccarat", *((text, 2) for text in texts), top=top), "own")
    (bet,) = analyzed(bets_of([wager], **options), silent)
    check_ways(WaysCounter(bet.bet.table, silent), bet)


@pytest.mark.parametrize("top", ["", 'combine = "add"'])
@pytest.mark.parametrize("options", TABLES[:2])
def test_a_bet_offered_in_mid_hand_counts_only_its_own_hands(top, options):
    wager = read_wager(f"{top}\n{samples.INSURANCE}", "own")
    (bet,) = analyzed(bets_of([wager], **options), silent)
    check_ways(WaysCounter(bet.bet.table, silent), bet)


def test_a_summary_has_no_hands_and_keeps_the_rest_live():
    wagers = [catalogue_wager("baccarat/dragon-7")]
    sheets = formulas(workbook(bets_of(wagers), summary=True).content)
    assert list(sheets) == ["Summary", "Dragon 7", "Shoe"]
    row = line(sheets["Dragon 7"], "Banker wins with a three-card 7")
    assert [cell.value for cell in row[1:5]] == [112633011329024, "=B5/$B$7", 40, "=C5*D5"]


def test_names_stay_text():
    names = [*NAMES, "Dice", "history", "龙七", "𠮷" * 40]
    texts = [wager_text("craps", ("hard", 1, name), top=f'name = "{name}"') for name in names]
    wagers = [read_wager(text, "own") for text in texts]
    content = workbook(bets_of(wagers)).content
    sheets = formulas(content)
    assert {cell.data_type for cell, *_ in sheets["Summary"][4 : 4 + len(names)]} == {"s"}
    assert [row[0] for row in values(content, "Summary")[4 : 4 + len(names)]] == names
    for sheet, name in zip(list(sheets)[1:], names, strict=False):
        assert sheets[sheet][4][0].data_type == "s"
        assert values(content, sheet)[4][0] == name
    assert {"龙七", "龙七 2", "Dice 2", "history 2"} <= set(sheets)


def test_too_many_wagers_are_refused():
    with pytest.raises(HouseEdgeError, match="at most 200 wagers"):
        workbook(bets_of([catalogue_wager("craps/pass")] * 201))
