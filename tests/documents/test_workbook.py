"""The workbook as written: its layout, its formulas and its stored values."""

import csv
import io
import re
from math import perm
from pathlib import Path
from zipfile import ZipFile

import dealer
import openpyxl
import pytest
from bets import bets_of, table_of
from documents import samples
from documents.spreadsheet import formulas, line, sheet_names, values
from wagers import wager_text

from houseedge import HouseEdgeError
from houseedge.documents.workbook.book import workbook
from houseedge.games.baccarat.sheets import BaccaratSheets
from houseedge.games.baccarat.sheets.hand_table import hands_csv
from houseedge.games.registry import catalogue_wager, read_wager
from houseedge.options import Upload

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
    assert b'<autoFilter ref="A1:' in xml[-2000:] and b'302501"' in xml[-600:]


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
    assert first.startswith("=IF(G2+H2=0,") and second.startswith("=IF(G3+H3=0,")


def test_arithmetic_too_large_for_a_spreadsheet_is_not_left_to_one(sheets):
    assert sheets["Hands"][1][13].value in (1, 2)
    assert "It holds values" in text_of(sheets["huge numbers"])


def test_column_l_is_the_product_of_the_cards_left(sheets):
    assert sheets["Hands"][1][11].value.startswith(
        "=INDEX(CardsByValue,A2+1)*(INDEX(CardsByValue,B2+1)-(B2=A2))*"
    )


def test_pass_is_the_textbooks_table(book, sheets):
    assert line(sheets["Pass"], "Natural, or point made")[1].value.startswith("='Pass states'!")
    assert line(values(book, "Pass"), "Natural, or point made")[1:5:3] == [244 / 495, "244/495"]
    steps = {row[1]: row[2] for row in values(book, "Pass states")}
    # Smith: a 5 comes with chance 4/36, and then 4 of the 10 cells that end the game make it.
    assert steps["Point 5 made"] == pytest.approx(4 / 36 * 4 / 10)


def test_fire_has_a_row_for_each_set_of_points_made(book):
    states = [row for row in values(book, "Fire Bet states") if isinstance(row[0], float)]
    assert len(states) == 2**6
    assert [row[1] for row in states[:2]] == ["A new bet", "After 4 made"]
    six = line(values(book, "Fire Bet"), "Six different points")
    assert six[1] == pytest.approx(0.000162434749)  # The Wizard of Odds


def test_player_pair_is_two_cases_and_needs_no_hands():
    content = workbook(bets_of([catalogue_wager("baccarat/player-pair")])).content
    assert sheet_names(content) == ["Summary", "Player Pair", "Player Pair cases", "Shoe"]
    pair, other = (row for row in values(content, "Player Pair cases") if row[-2] in (1, 2))
    rest = perm(414, 4)
    # 13 ranks with 32 × 31 ways each; and 78 pairs of ranks in 2 orders, with 32 × 32.
    assert pair[2:8] == [13, 1, 32, 31, rest, 13 * 32 * 31 * rest]
    assert other[2:7] == [78, 2, 32, 32, rest]
    names = openpyxl.load_workbook(io.BytesIO(content)).defined_names
    assert names["Decks"].attr_text == "'Shoe'!$B$4"


def test_only_a_workbook_with_one_shoe_names_its_decks():
    wagers = map(catalogue_wager, ["cards/21-plus-3", "cards/pair-plus"])
    book = openpyxl.load_workbook(io.BytesIO(workbook(bets_of(wagers)).content))
    assert {"21+3", "21+3 cases", "Shoe", "Shoe 2"} <= set(book.sheetnames)
    assert "Decks" not in book.defined_names


@pytest.mark.parametrize(
    ("text", "options", "reason"),
    [
        (("baccarat", ("player.pair", 11)), {"remove": "K"}, "lacks particular ranks or suits"),
        (("baccarat", ("streak(tie) == 2", 9), ("not tie", "lose")), {}, "hands from one shoe"),
        (("dice", ("total == 7", 99)), {}, "over 10,000 cases"),
        (("craps", ("rolls == 3001", 1)), {}, "over 3,000 states"),
        (("cards", ("flush and straight", 9)), {}, "over 30,000,000 deals"),
    ],
)
def test_what_cannot_be_proved_is_values_and_says_why(text, options, reason):
    tops = {"dice": "dice = 3\nfaces = 50", "cards": "deal = 6"}
    top = 'spans = "hands"' if "one shoe" in reason else tops.get(text[0], "")
    if "one shoe" in reason:
        text = (*text, ("hands == 2", "lose"))
    wager = read_wager(wager_text(*text, top=f'name = "Own"\n{top}'), "own")
    content = workbook(bets_of([wager], **options)).content
    proof = values(content, "Summary")[4][6]
    assert proof.startswith("Not proved") and reason in proof
    assert formulas(content)["Own"][4][1].data_type == "n"


def test_a_craps_bet_that_is_offered_on_some_rolls():
    rows = values(
        workbook([samples.sold("craps/field", given="total != 7")[0].bet]).content, "Field"
    )
    # Of the 30 rolls that are no 7, the field wins 18 units and loses 14.
    assert line(rows, "House edge per bet made (pushes counted)")[1] == pytest.approx(-4 / 30)
    assert line(rows, "Chance that the bet is offered")[1] == pytest.approx(5 / 6)


def test_cash_prizes_stand_under_no_odds_and_formulas_carry_no_ones():
    sheets = formulas(workbook([samples.sold(samples.JACKPOT)[0].bet], summary=True).content)
    assert line(sheets["Nines"], "Outcome")[1].value == "Pay table A"
    assert not re.search(r"[=(*]1\*|[*/]1(?![\d.])", text_of(sheets["Nines"]))


def test_formulas_use_only_what_every_excel_has(sheets):
    classic = {
        "ABS",
        "AND",
        "IF",
        "INT",
        "INDEX",
        "MAX",
        "MIN",
        "MOD",
        "NA",
        "NOT",
        "OR",
        "PRODUCT",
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


@pytest.mark.parametrize("options", TABLES[1:])
def test_any_shoe_and_rules_have_proofs(options, monkeypatch):
    # Each formula's value is checked against the engine as it is written.
    monkeypatch.setattr(BaccaratSheets, "filled", lambda _, content: content)
    texts = {name: samples.BACCARAT[name] for name in ("insurance", "added")}
    content = workbook(bets_of(samples.own(texts), **options)).content
    assert all(row[6].startswith("Proved") for row in values(content, "Summary")[4:6])


def test_a_summary_has_no_hands_and_keeps_the_rest_live():
    wagers = [catalogue_wager("baccarat/dragon-7")]
    sheets = formulas(workbook(bets_of(wagers), summary=True).content)
    assert list(sheets) == ["Summary", "Dragon 7", "Shoe"]
    row = line(sheets["Dragon 7"], "Banker wins with a three-card 7")
    assert [cell.value for cell in row[1:5]] == [112633011329024, "=B5/$B$7", 40, "=C5*D5"]


def test_names_stay_text():
    names = [*NAMES, "Dice", "Don't", "history", "龙七", "𠮷" * 40]
    texts = [wager_text("craps", ("hard", 1, name), top=f'name = "{name}"') for name in names]
    wagers = [read_wager(text, "own") for text in texts]
    content = workbook(bets_of(wagers)).content
    sheets = formulas(content)
    assert {cell.data_type for cell, *_ in sheets["Summary"][4 : 4 + len(names)]} == {"s"}
    assert [row[0] for row in values(content, "Summary")[4 : 4 + len(names)]] == names
    for sheet, name in zip(list(sheets)[1:], names, strict=False):
        assert sheets[sheet][4][0].data_type == "s"
        assert values(content, sheet)[4][0] == name
    assert {"龙七", "龙七 2", "Dice 2", "Don’t", "history 2"} <= set(sheets)


def test_too_many_wagers_are_refused():
    with pytest.raises(HouseEdgeError, match="at most 200 wagers"):
        workbook(bets_of([catalogue_wager("craps/pass")] * 201))


def test_the_summary_says_what_was_read_from_a_table_file(run):
    Path("left.csv").write_text("card,count\nA,4\n5,4\nK,8\nTotal,16\n", encoding="utf-8")
    assert run("export", "cards/dragon", "--shoe", "left.csv", "-o", "book.xlsx").status == 0
    notes = [row[0] for row in values(Path("book.xlsx").read_bytes(), "Summary")]
    (said,) = (note for note in notes if note.startswith("Read left.csv"))
    assert "3 rows" in said and "row 5 left out" in said
