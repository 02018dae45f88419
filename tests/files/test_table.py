"""Tables as people keep them. Each expected figure is added up by hand from the rows shown."""

import io
import random
import re
import zipfile
from fractions import Fraction

import openpyxl
import pytest
import xlsxwriter

import houseedge as he
from houseedge.cards.shoe_file import parse_shoe
from houseedge.files.reading import Readings
from houseedge.games.baccarat.hand_log import parse_played
from houseedge.games.craps.roll_log import logged_rolls
from houseedge.options import Upload
from houseedge.surveillance.log_file import parse_log

BETS = "wager,amount,bets\nBanker,100,10\nPlayer,200,10\n"
TALLY = dict(zip(range(2, 13), (27, 58, 80, 115, 146, 151, 143, 109, 88, 54, 29), strict=True))


def bets(content):
    log = parse_log(content, "log")
    entries = [log.stakes[each.stake] for each in log.entries]
    if any("Total" in each.wager for each in entries):
        raise he.HouseEdgeError("not in the catalogue")  # as the next step would say
    return sorted(each[:3] for each in entries)


def rolls(content):
    return sorted(logged_rolls(Upload(content, "log")))


def shoe(content):
    return parse_shoe(content, "shoe").by_card()


def cards(content):
    return sorted(map(str, parse_played(content, "log")))


def said(read, content, **chosen):
    with (readings := Readings(chosen)).in_use():
        read(content)
    return str(readings.done[0])


def workbook(rows, change=lambda book, sheet: None):
    saved = io.BytesIO()
    with xlsxwriter.Workbook(saved) as book:
        sheet = book.add_worksheet()
        for n, row in enumerate(rows):
            sheet.write_row(n, 0, row)
        change(book, sheet)
    return saved.getvalue()


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (BETS + ",300,20", "2 rows, 20 bets, 3,000 staked; row 4 left out as a sum"),
        (BETS + ",,20", "row 4 left out as a sum"),
        (BETS + "Player Total,200,10", "20 bets, 3,000 staked; row 4 left out as a sum"),
        (
            "date,wager,amount,bets\nMon,Banker,100,10\nMon,Player,200,10\nMon Total,,300,20\n"
            "Grand Total,,300,20",
            '20 bets, 3,000 staked; rows 4 to 5 left out as a sum; column "date" left out',
        ),
        ("day,wager,amount\nMon,Tie,5\nTue,Tie,7\nTotal,Tie,12", "2 bets, 12 staked"),
        ("table,wager,amount,bets\n#12A,Banker,1000,10\n#13,Player,100,10", "11,000 staked"),
        ("wager,amount,bets,note\nBanker,100,10,total\nPlayer,200,10,", "3,000 staked"),
        ("patron,wager,amount,bets\nAnn,Tie,5,1\nMr Sum,,5,1\nSum Lee,Tie,5,1", "3 bets"),
        ("card,amount\nTotal Rewards,5\nTotal Rewards,5", "2 bets"),
        ("wager,amount,bets\nTie,100,1\n,100,1\n,200,1", "3 bets, 400 staked"),
        ("wager,amount,table\nTie,100,007\nTie,50,B12", "150 staked"),
        ("wager,amount (000s),bets\nBanker,5,10", "50,000 staked"),
        ("wager,amount in millions\nBanker,1.5", "1,500,000 staked"),
        ("wager;amount;bets\nBanker;12,5;10", "125 staked"),
        ("wager;amount\nBanker;1.234,50\nTie;0,5", "1,235 staked"),
        ("bet_side,bet_amount\nplayer,100\ntie,100", 'wager from "bet_side"'),
        ("wager,amount\nTie,100\n,100\n,200\n,50", "4 bets, 450 staked"),
        (f"Pit 3\n{BETS}Tie,0,4\n# a note", "row 1 left out as a title; row 5 left out as no bet"),
        (workbook([("wager", "amount", "bets"), ("Banker", 12.125, 8)]), "97 staked"),
        ("wager,amount\nSmall,5\nTall,5\nAll,5", "3 bets, 15 staked."),
        ("wager,amount\nSmall,5\nTall,5\nAll,10\nTall,5", "4 bets, 25 staked."),
        ("Kept by Al\n" + BETS.replace(",", ", "), "2 rows, 20 bets, 3,000 staked"),
        ("amount\n5\n5\n10\n20", "4 bets, 40 staked."),
        (",day,amount\n,Mon,100\n,Tue,200\n,Average,150", "2 bets, 300 staked"),
        (BETS + "All,300,20", "20 bets, 3,000 staked; row 4 left out as a sum"),
        ("day,amount\nMon,100\nTue,200\nAverage,150\nOverall,300", "2 bets, 300 staked"),
        ("day,amount\nMon,100\nTue,200\n合计,300", "2 bets, 300 staked"),
        ("wager,amount (min 1000)\nBanker,5000", " 5,000 staked"),
        ("wager,amount (1000 max)\nBanker,500", " 500 staked"),
        ("wager;amount (1,000 to 1 million)\nBanker;5000", " 5,000 staked"),
        ("wager,amount (000s to date)\nBanker,5", " 5,000 staked"),
        ("wager;amount (thousands, max 50)\nBanker;5", " 5,000 staked"),
        ("wager,amount (x100)\nBanker,5", " 500 staked"),
        ("wager,amount (cents)\nBanker,500", " 5 staked"),
        ("wager,amount (万)\nBanker,5", " 50,000 staked"),
        ("In thousands\nwager,amount (000s)\nBanker,5", " 5,000 staked"),
        ("wager,amount\nTie,HK$5\nTie,$7\nTie,HKD 8\nTie,1", "21 staked"),
    ],
)
def test_a_log_of_bets_says_what_it_holds(text, words):
    assert words in said(bets, text)


@pytest.mark.parametrize(
    ("read", "text", "cause"),
    [
        (bets, "Banker,1,000\nPlayer,2,500", '"1,000" is ambiguous: one number, or two'),
        (bets, "Banker,1,500\nPlayer,2,500", "one number, or two"),
        (bets, "wager,amount,result\nBanker,$1,500\nPlayer,$200,win", "one number, or two"),
        (bets, "wager,amount\nTie,100\nTie,200\n,300", "a sum of the rows above, or one more"),
        (bets, "day,amount\nMon,100\nTue,200\n,300", "a sum of the rows above, or one more"),
        (bets, BETS + ",300,20\n,50,1", ":4: this row is ambiguous"),
        (bets, BETS + ",3000,20", "a sum of the rows above, or one more"),
        (bets, "wager;amount\nTie;12,5\nTie;1,250", "a decimal or thousands"),
        (bets, "wager,amount\nSmall,5\nTall,5\nAll,10", "a sum of the rows above, or one more"),
        (bets, "amount\n100\n25\n50\n200\n375", "a sum of the rows above, or one more"),
        (bets, "Amounts in thousands\nwager,amount\nTie,5", ":1: this title gives a unit"),
        (bets, "wager,amount\nTie,HK$100\nTie,US$100", ":3: .* one currency"),
        (bets, "wager,amount\nTie,100¹", "is not a number"),
        (bets, "wager,amount\nTie,2½", "is not a number"),
        (rolls, "die 1,die 2,total\n3,4,9\n2,2,4\n6,1,7", ":2: the dice make 7"),
        (rolls, "3,4,9\n2,2,4\n6,1,7", "the dice make 7"),
        (rolls, "n,total\n" + "".join(f"{n},7\n" for n in range(1, 9)), "or number them"),
        (shoe, "card,count\n11,32\n10,32", '"11" is not a card'),
        (shoe, "card,count,note\nA,1,200\nK,5,bent", "one number, or two"),
    ],
)
def test_two_readings_are_refused(read, text, cause):
    with pytest.raises(he.HouseEdgeError, match=cause):
        read(text)


@pytest.mark.parametrize(
    "text",
    [
        "total,how many\n" + "".join(f"{t},{TALLY[t]}\n" for t in sorted(TALLY, key=TALLY.get)),
        f"{','.join(map(str, TALLY))}\n{','.join(map(str, TALLY.values()))}",
        f"Total,{','.join(map(str, TALLY))}\nCount,{','.join(map(str, TALLY.values()))}",
    ],
)
def test_a_tally_in_any_layout(text):
    assert rolls(text) == [((total,), count) for total, count in TALLY.items()]


@pytest.mark.parametrize(
    "text",
    [
        "3,4,7\n2,2,4\n6,5,11",
        "dice\n3 4\n2 2\n5 6",
        "total,dice\n7,3-4\n4,2 2\n11,5+6",
        "(3, 4) (2, 2) (5, 6)",
        "my rolls today\n3-4 2-2 5-6",
        "note,die 1,die 2\n,3,4\n,2,2\nhot,5,6\nTotal",
        "1,3,4\n2,2,2\n3,5,6",
        workbook([["dice"], ["3 4"], ["2 2"], ["5 6"]]),
    ],
)
def test_both_dice_in_any_layout(text):
    assert rolls(text) == [((2, 2), 1), ((3, 4), 1), ((5, 6), 1)]


def test_a_bet_on_a_total_is_no_sum():
    assert len(parse_log("wager,amount\nBig,5\nTotal 10,5", "log").entries) == 2


def test_a_log_of_both_dice_keeps_them():
    # With no 1 or 6, Hard 8 wins on 4-4, and loses on the two cells of 3-5 and the four sevens.
    log = "die1,die2\n" + "".join(f"{a},{b}\n" for a in range(2, 6) for b in range(2, 6))
    assert he.analyze("craps/hard-8", totals=log).hit_frequency == Fraction(1, 7)
    assert he.analyze("craps/hard-8", totals=log + "4,4\n").hit_frequency == Fraction(2, 8)


def test_ranks_by_number_and_cards_in_lists():
    by_number = "rank,count\n" + "".join(f"{n},{n + 20}\n" for n in range(1, 14))
    assert parse_shoe(by_number, "shoe").ranks == tuple(range(21, 34))
    assert cards("p1,p2,b1,b2\n8,12,1,13") == ["8", "A", "K", "Q"]
    log = 'player_cards,banker_cards\n"[""2"", ""3"", ""9""]","[\'K\', \'7\']"'
    assert cards(log) == ["2", "3", "7", "9", "K"]


def test_an_error_cell_is_no_empty_cell():
    rows = [("wager", "amount", "bets"), ("Banker", 100, 10), (None, 2000, 40)]
    with pytest.raises(he.HouseEdgeError, match=':3: "#N/A" under "wager"'):
        bets(workbook(rows, lambda _, sheet: sheet.write_formula("A3", "=NA()", None, "#N/A")))


def test_a_formula_with_no_result_matters_only_where_it_is_needed():
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for row in (("wager", "amount", "twice"), ("Tie", 5, "=2*B2"), ("Total", "=SUM(B2:B2)")):
        book.active.append(row)
    book.save(saved)
    assert bets(saved.getvalue()) == [("Tie", 5, 1)]
    book.active.append(("=A2", 7))
    book.save(saved := io.BytesIO())
    with pytest.raises(he.HouseEdgeError, match=r":4: the formula .* has no stored result"):
        bets(saved.getvalue())


def test_a_percentage_is_no_amount():
    def change(book, sheet):
        sheet.write("B2", 0.5, book.add_format({"num_format": "0%"}))

    with pytest.raises(he.HouseEdgeError, match='"50%" is a percentage'):
        bets(workbook([("wager", "amount"), ("Tie",)], change))


def test_a_far_cell_is_refused():
    content = workbook([("wager", "amount"), ("Tie", 5)], lambda _, x: x.write("BI1048576", 1))
    with pytest.raises(he.HouseEdgeError, match=r"limit of [\d,]+ rows"):
        bets(content)


def test_a_strict_workbook():
    content = workbook([("wager", "amount"), ("Tie", 5)])
    with (
        zipfile.ZipFile(io.BytesIO(content)) as old,
        zipfile.ZipFile(saved := io.BytesIO(), "w") as new,
    ):
        for name in old.namelist():
            usual = rb"schemas.openxmlformats.org/(spreadsheetml|officeDocument)/2006"
            new.writestr(name, re.sub(usual, rb"purl.oclc.org/ooxml/\1", old.read(name)))
    assert bets(saved.getvalue()) == [("Tie", 5, 1)]


def open_document(text):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    rows = ("".join(map(cell.format, line.split(","))) for line in text.split())
    body = "".join(f"<table:table-row>{row}</table:table-row>" for row in rows)
    error = ' office:string-value="" calcext:value-type="error"'  # as LibreOffice writes one
    body = body.replace("><text:p>#", f"{error}><text:p>#")
    with zipfile.ZipFile(saved := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f'<table:table table:name="Log">{body}</table:table>')
    return saved.getvalue()


def test_an_open_document_spreadsheet():
    assert bets(open_document(BETS)) == [("Banker", 100, 10), ("Player", 200, 10)]
    with pytest.raises(he.HouseEdgeError, match='"#N/A" under "wager"'):
        bets(open_document(BETS + "#N/A,5,1"))


def clean_table(kind, draw):
    """Its reader, its header, its rows, and the columns that a row of sums adds up."""
    some = range(draw.randint(2, 7))
    if kind == "bets":
        wagers, sizes = ("Banker", "Tie", "Dragon 7"), (5, 100, 200, 300)
        rows = [[draw.choice(wagers), draw.choice(sizes), draw.randint(1, 4)] for _ in some]
        return bets, ["wager", "amount", "bets"], rows, (1, 2)
    if kind == "shoe":
        rows = [[card, draw.randint(1, 200)] for card in draw.sample("A23456789TJQK", len(some))]
        return shoe, ["card", "count"], rows, (1,)
    if kind == "tally":
        rows = [[total, draw.randint(1, 200)] for total in draw.sample(range(2, 13), len(some))]
        return rolls, ["total", "count"], rows, (1,)
    if kind == "dice":
        return rolls, ["die 1", "die 2"], [draw.choices(range(1, 7), k=2) for _ in some], ()
    return cards, ["p1", "p2", "b1", "b2"], [draw.choices("A2789TK", k=4) for _ in some], ()


def untidy(header, rows, adds, draw, part_label=None):
    """With sums, extra columns, titles and notes, in another order."""
    rows, width = draw.sample(rows, len(rows)), len(header)
    cut = draw.randint(1, len(rows))

    def sums(part):
        label = draw.choice(["Total", "Subtotal", "Grand Total", "Mon Total", "Sum:", ""])
        label = part_label if part_label and part is not rows else label
        figures = [sum(row[at] for row in part) if at in adds else "" for at in range(1, width)]
        # With no label, the sum of one bet is the same row as that bet made again.
        return [[label, *figures]] if len(part) > (not label) and draw.random() < 0.4 else []

    body = [*rows[:cut], *sums(rows[:cut]), *rows[cut:], *sums(rows[cut:]), *sums(rows)]
    extras = {"note": ["", "total", "ok", "sum due"], "table": ["#12A", "#13", "7"], "seat": "123"}
    names = draw.sample(sorted(extras), draw.randint(0, 3))
    table = [header + names]
    table += [row + [draw.choice(extras[x]) if row in rows else "" for x in names] for row in body]
    order = draw.sample(range(len(table[0])), len(table[0]))
    table = [[row[at] for at in order] for row in table]
    for note in draw.sample(["# checked", "Kept by the pit boss", "", "Page 2 of 3"], 2):
        table.insert(draw.randint(1, len(table)), [note])
    titles = [["Table 4"], ["Total"], ["Shift", "2"], [], ["Amount"], ["Date", "2024-05-01"]]
    return draw.sample(titles, draw.randint(0, 2)) + table


@pytest.mark.parametrize("kind", ["bets", "shoe", "tally", "dice", "hands"])
def test_an_untidy_table_gives_the_same_result_or_is_refused(kind):
    draw, read_alike = random.Random(kind), 0
    for n in range(200):
        read, header, rows, adds = clean_table(kind, draw)
        clean = read("\n".join(",".join(map(str, row)) for row in [header, *rows]))
        table, mark = untidy(header, rows, adds, draw), draw.choice(",;\t")
        text = "\n".join(mark.join(map(str, row)) for row in table)
        try:
            found = read(text if n % 40 else workbook(table))
        except he.HouseEdgeError:
            continue
        assert found == clean, text
        read_alike += 1
    assert read_alike > 140  # so that refusing everything does not pass


def test_an_untidy_claim_gets_the_same_verdict_or_is_refused():
    draw, read_alike = random.Random(1), 0
    for _ in range(150):
        wins = draw.choice((6, 7))  # a seven has 6 ways in 36
        rows = [["Seven", wins], ["Lose", 36 - wins]]
        # In a claim, a "Total" of only some rows is a mistake to report.
        table = untidy(["outcome", "ways"], rows, (1,), draw, "Subtotal")
        text = "\n".join(",".join(map(str, row)) for row in table)
        try:
            found = he.check("craps/any-seven", text)
        except he.HouseEdgeError:
            continue
        assert found.agrees == (wins == 6), text
        read_alike += 1
    assert read_alike > 75


def test_an_outcome_below_a_claims_total_is_not_dropped():
    with pytest.raises(he.HouseEdgeError, match="is line 3 the total, or a subtotal"):
        he.check("craps/any-seven", "outcome,ways\nLose,30\nTotal,30\nSeven,6")
