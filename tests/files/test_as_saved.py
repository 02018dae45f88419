"""Files as people save them give the clean file's result, or a message that says why not."""

from fractions import Fraction as F

import openpyxl
import pytest

from houseedge import HouseEdgeError, analyze, chance
from houseedge.files.text import decode

WAGER = """name = "Player's café"
game = "craps"

[[outcome]]
name = "Hard"
when = "hard"
pays = "4 to 1"

[[outcome]]
pays = "lose"
"""
RULES = 'game = "craps"\nnaturals = [7]\ncraps = []\n'
SHOE = "card,count\nA,1200\n7,3\n10,2\nK,5\n"
PAIR = F(1200 * 1199 + 3 * 2 + 2 * 1 + 5 * 4, 1210 * 1209)


def curl(text):
    return text.replace(' "', " “").replace('"', "”").replace("'", "’")


SAVED = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 without a mark": lambda text: text.encode("utf-16-be"),
    "windows": lambda text: text.replace("\n", "\r\n").encode("cp1252") + b"\x1a",
    "old mac": lambda text: text.replace("\n", "\r").encode(),
    "word": lambda text: curl(text).encode(),
    "word on windows": lambda text: curl(text).encode("cp1252"),
    "upper case": lambda text: text.upper().encode(),
    "stray spaces": lambda text: "".join(
        f" {line}\u00a0\t\n\n" for line in text.split("\n")
    ).encode(),
    "fenced": lambda text: f"```toml\n{text}```\n".encode(),
}


@pytest.mark.parametrize("save", SAVED.values(), ids=SAVED)
def test_every_kind_of_file(save, tmp_path):
    path = tmp_path / "file"
    path.write_bytes(save(WAGER))
    assert analyze(path).house_edge == F(1, 6)
    assert analyze(path).wager.lower() in ("player's café", "player’s café")
    path.write_bytes(save(RULES))
    assert analyze("craps/pass", rules=path).hit_frequency == F(6557, 13860)
    path.write_bytes(save(SHOE))
    assert chance("baccarat", "player.pair", shoe=path) == PAIR


def test_curly_quotes_within_curly_quotes_and_within_names():
    text = curl(WAGER.replace("craps", "baccarat").replace('"hard"', "\"p1.color == 'red'\""))
    analysis = analyze(text.replace("“Hard”", '"The “red” card"'))
    assert (analysis.outcomes[0].name, analysis.hit_frequency) == ("The “red” card", F(1, 2))


def test_outcomes_in_mixed_case_keep_their_order():
    text = WAGER.replace(
        "[[outcome]]\nname", '[[outcome]]\nwhen="total == 2"\npays=9\n[[Outcome]]\nname'
    )
    assert [row.pays for row in analyze(text).outcomes] == [9, 4, -1]


@pytest.mark.parametrize(
    "text",
    [
        SHOE.replace(",", ";"),
        SHOE.replace(",", "\t"),
        SHOE.replace(",", " "),
        SHOE.replace(",", "，").replace("3", "３"),
        SHOE.replace("1200", '"1,200"').replace(",3", ",3.0E+00").replace(",5", ",5.0"),
        SHOE.removeprefix("card,count\n"),
        f"Table 4, swing shift\n,\n{SHOE},\nTotal,1210\nCounted by the pit boss\n# a note\n",
        "sep=;\nNote;Count;Card\nmany;1200;Ace\n;3;7\n;2;T\n;5;k\n;1210;TOTAL\n",
        "| Card | Count |\n|--|--:|\n| 1 | 1200 |\n| 7 | 3 |\n| 10 | 2 |\n| K | 5 |\n",
        "rank,suit,count\nA,hearts,1000\nA,♠,200\n7,c,3\n10,d,2\nK,d,5\n",
    ],
)
def test_shoe_layouts(text, tmp_path):
    (tmp_path / "shoe.csv").write_text(text, encoding="utf-8")
    assert chance("baccarat", "player.pair", shoe=tmp_path / "shoe.csv") == PAIR


def test_shoe_in_a_workbook(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Read me"])
    sheet = book.create_sheet("Shoe")
    for row in (
        ["Table 4"],
        [],
        ["Count", "Card"],
        ["1\u00a0200", "A"],
        [3, 7],
        [2.0, 10],
        [5, " K"],
    ):
        sheet.append([None, *row])
    book.save(tmp_path / "shoe.xlsx")
    assert chance("baccarat", "player.pair", shoe=tmp_path / "shoe.xlsx") == PAIR
    book.copy_worksheet(sheet)
    book.save(tmp_path / "shoe.xlsx")
    with pytest.raises(HouseEdgeError, match="could each be the shoe"):
        chance("baccarat", "tie", shoe=tmp_path / "shoe.xlsx")
    del book["Shoe Copy"]
    sheet["XFD1000000"] = 1
    book.save(tmp_path / "shoe.xlsx")
    with pytest.raises(HouseEdgeError, match="limit"):
        chance("baccarat", "tie", shoe=tmp_path / "shoe.xlsx")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (SHOE + "k,1\n", ":6: the card K is listed twice .see line 5"),
        (SHOE + "Kh,1\n", "Kh overlaps the card K"),
        (SHOE + "0,1\n", "0 overlaps the card T"),
        (SHOE + "Total,1200\n", "add up to 1,210"),
        (SHOE + "#DIV/0!,4\n", "a spreadsheet's error"),
        (SHOE + "Q 4\n", "not a card"),
        (SHOE + "Q,\n", "count is missing"),
        (SHOE + "Q,-1\n", "not a count"),
        (SHOE + "Q,2.5\n", "not a count"),
        (SHOE + "Q,1.200\n", "ambiguous"),
        (SHOE + "Q,1,200\n", "ambiguous"),
        (SHOE + "Q,60000\n", "limit is 52,000"),
        ("card,number,quantity\nA,32,30\n", "cannot tell which columns"),
        ("card,count\nA,5\n", "5 cards"),
        ("", "empty"),
        (b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR", "binary"),
        (b"PK\x03\x04 broken", "as a workbook"),
        ("# 庄家对子\ncard,count\n".encode("gbk"), "UTF-8"),
    ],
)
def test_ambiguous_shoes(content, cause, tmp_path):
    path = tmp_path / "shoe.csv"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    with pytest.raises(HouseEdgeError, match=cause):
        chance("baccarat", "tie", shoe=path)


@pytest.mark.parametrize(
    ("wager", "text", "cause"),
    [
        ("craps/pass", "naturals = [7, 12]", "12 is in both"),
        ("craps/pass", "naturals = [11]", "7 cannot be a point"),
        ("craps/pass", "craps = [1]", "from 2 to 12"),
        ("craps/pass", "natural = [7]", 'Did you mean "naturals"'),
        ("baccarat/tie", RULES, 'cannot be "craps"'),
        ("baccarat/tie", "player_draws = [8]", "from 0 to 7"),
        ("baccarat/tie", "[banker_draws_against]\n8 = [1]", ":2: "),
        ("baccarat/tie", "", "no rules"),
    ],
)
def test_bad_rules(wager, text, cause, tmp_path):
    (tmp_path / "rules.toml").write_text(text, encoding="utf-8")
    with pytest.raises(HouseEdgeError, match=cause):
        analyze(wager, rules=tmp_path / "rules.toml")


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("end", ["", "\x1a"])
@pytest.mark.parametrize("text", ["7", "Qh 5s", "PBBPT", "craps=[]", "A,32\nK,32\n"])
def test_utf_16_with_no_mark_and_few_words(text, end, encoding):
    saved = text.replace(" ", "\u00a0") + end
    assert decode(saved.encode(encoding), "file") == text
