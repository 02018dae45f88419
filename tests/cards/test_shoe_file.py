import io
import random

import pytest
import xlsxwriter

from houseedge import HouseEdgeError, analyze
from houseedge.cards.card import parse_card
from houseedge.cards.shoe import Shoe
from houseedge.cards.shoe_file import parse_shoe

LEFT = (31, 8, 7, 9, 9, 10, 9, 11, 3, 4)
CARDS = list(zip("0A23456789", LEFT, strict=True))


def table(header, row="{card},{left}", foot=""):
    rows = [row.format(card=card, left=left, dealt=32 - min(left, 32)) for card, left in CARDS]
    return "\n".join([header, *rows, foot])


def listing(names):
    return "card,count\n" + "".join(f"{name},32\n" for name in names.split(","))


@pytest.mark.parametrize(
    "text",
    [
        table("Card Value,Cards left"),
        table("Rank,Number of cards"),
        table("Card,Count,Dealt,Remaining", "{card},32,{dealt},{left}"),
        table("Card,Number,Left in shoe,Left %", "{card},32,{left},5"),
        table("card,count,% remaining", "{card},{left},5"),
        table("card,start,dealt,count", "{card},32,{dealt},{left}"),
        table("card,count,note", '{card},{left},"counted\ntwice, by Ann"', ",101,"),
        table("card,count,note", '{card},{left},"'),
        table("card,count,note", '{card},{left},"left open'),
    ],
)
def test_the_cards_that_are_left(text):
    assert parse_shoe(text, "shoe").values == LEFT


@pytest.mark.parametrize(
    "names",
    [
        "Aces,2s,3s,4s,5s,6s,7s,8s,9s,10s,Jacks,Queens,Kings",
        "aces,twos,threes,fours,fives,sixes,sevens,eights,nines,tens,jacks,queens,KINGS",
        "A's,2's,3's,4's,5's,6's,7's,8's,9's,10’s,J's,Q's,K's",
    ],
)
def test_a_plural_is_no_spade(names):
    shoe = parse_shoe(listing(names), "shoe")
    assert (shoe.ranks, shoe.cards) == (Shoe.of(8).ranks, None)


def test_5s_among_other_suits_is_a_spade():
    assert parse_shoe(listing("5s,Kh"), "shoe").cards[4] == (0, 0, 0, 32)
    assert parse_shoe(listing("5s,5h,Kings"), "shoe").ranks[4] == 64
    assert parse_shoe("card,suit,count\n5s,hearts,8", "shoe").cards[4] == (8, 0, 0, 0)


def test_plurals_outside_a_file():
    assert (str(parse_card("Kings")), str(parse_card("Kings of hearts"))) == ("K", "Kh")
    with pytest.raises(HouseEdgeError, match='"Kings" does not say how many'):
        analyze("baccarat/perfect-pair", remove="Kings Aces")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (listing("As,2s,3s"), '"As" is ambiguous: is the s a plural, or spades'),
        (listing("A,2,10s"), '"10s" is ambiguous'),
        (listing("Aces,2s,Kh"), '"2s" is ambiguous'),
        (table("card,count,dealt", "{card},32,{dealt}"), '"count" or "dealt"'),
        (table("card,left,remaining", "{card},1,{left}"), '"left" or "remaining"'),
        (table("card,count", foot=",100"), "says 100, but the counts add up to 101"),
        ('card,count,note\nA,9,"two\nlines"\nZ,1,', ':4: "Z" is not a card'),
    ],
)
def test_refusals(text, cause):
    with pytest.raises(HouseEdgeError, match=cause):
        parse_shoe(text, "shoe")


def workbook(change):
    saved = io.BytesIO()
    with xlsxwriter.Workbook(saved) as book:
        sheet = book.add_worksheet("Shoe")
        for n, row in enumerate([("card", "count"), *CARDS]):
            sheet.write_row(n, 0, row)
        change(book, sheet)
    return saved.getvalue()


def hidden_shoe(book, _):
    old = book.add_worksheet()
    old.write_row(0, 0, ["card", "count"])
    old.write_row(1, 0, ["A", 32])
    old.hide()


@pytest.mark.parametrize(
    "change",
    [
        hidden_shoe,
        lambda _, sheet: sheet.write_formula("B3", "=0.08*100", None, 8.000000000000002),
        lambda _, sheet: sheet.write_formula("C3", "=A1:A3", None, "#SPILL!"),
        lambda book, sheet: sheet.write("C3", 1e12, book.add_format({"num_format": "yyyy-mm-dd"})),
    ],
)
def test_workbooks(change):
    assert parse_shoe(workbook(change), "shoe").values == LEFT


def test_a_long_unrelated_sheet(tmp_path):
    draw = random.Random(1).random
    drop = [draw() for _ in range(15_000)]
    path = tmp_path / "shoe.xlsx"
    path.write_bytes(workbook(lambda book, _: book.add_worksheet().write_column(0, 0, drop)))
    assert path.stat().st_size > 200_000
    edge = analyze("baccarat/dragon-7", shoe=path).house_edge
    (tmp_path / "shoe.csv").write_text(table("card,count"), encoding="utf-8")
    assert edge == analyze("baccarat/dragon-7", shoe=tmp_path / "shoe.csv").house_edge


@pytest.mark.parametrize("days", [1e10, -1e300])
def test_a_huge_duration_in_a_column_that_is_not_needed(days):
    def change(book, sheet):
        sheet.write("C3", days, book.add_format({"num_format": "[h]:mm:ss"}))

    assert parse_shoe(workbook(change), "shoe").values == LEFT
