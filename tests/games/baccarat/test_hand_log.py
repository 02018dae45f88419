import io

import openpyxl
import pytest

from houseedge import HouseEdgeError
from houseedge.games.baccarat.hand_log import parse_played
from houseedge.games.baccarat.rules import STANDARD

HEAD = "hand,p1,p2,p3,b1,b2,b3,winner\n"
HANDS = "1,2,3,9,K,7,,B\n2,8,Q,,4,4,,T\n3,A,5,,3,J,2,P\n"
LOG = HEAD + HANDS
DEALT = "2 K 3 7 9 8 4 Q 4 A 3 5 J 2"


def played(content, rules=STANDARD):
    return " ".join(map(str, parse_played(content, "log", rules)))


@pytest.mark.parametrize(
    "text",
    [
        LOG,
        LOG.replace("\n1,", "\n#REF!,") + "# counted, twice\n",
        LOG.replace(",,", ",-,").replace(",", ";").upper(),
        LOG.replace(",B\n", ",Banker wins\n").replace(",T\n", ",和\n").replace(",P\n", ",\n"),
        f"Table 4\n\n{LOG}{HEAD}4,,,,,,,\nTotal,,,,,,,3\nKept by the pit boss\n",
        "No.,Player card 1,Player 2nd card,Player draw,Bank 1,Bank 2,Banker third,Result\n" + HANDS,
        "Hand,Player,,,Banker,,,Winner\n,1,2,3,1,2,3,\n" + HANDS,
        "局,闲1,闲2,闲3,庄1,庄2,庄3,结果\n" + HANDS,
        'Player cards,Player total,Banker cards,Banker total\n2 3 9,4,K-7,7\n"8, Q",8,4 4,8\n'
        "A 5,6,3 J 2,5\n",
        "p1,p2,p3,player,b1,b2,b3,banker\n2,3,9,4,K,7,,7\n8,Q,,8,4,4,,8\nA,5,,6,3,J,2,5\n",
    ],
)
def test_logs_as_they_are_kept(text):
    assert played(text) == DEALT


def test_a_log_in_a_workbook():
    book, saved = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Read me"])
    sheet = book.create_sheet()
    for line in LOG.split():
        sheet.append([int(cell) if cell.isdigit() else cell for cell in line.split(",")])
    book.save(saved)
    assert played(saved.getvalue()) == DEALT


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (
            LOG + "4,9,K,,2,3,,B",
            ":5: the cards make Player 9 and Banker 5, but the winner is logged as Banker",
        ),
        (LOG + "4,9,K,,2,3,,Q", "not a winner"),
        (LOG + "4,9,K,0,2,3,0,P", "natural 9 stops both"),
        (LOG + "4,5,K,,7,K,,B", "Player draws on 5"),
        (LOG + "4,9,,K,2,3,,P", "two cards or three"),
        (LOG + "4,,,,,,,P", "two cards or three"),
        (LOG + "4,9,11,,2,3,,P", "not a card"),
        (LOG + "1,9,K,,2,3,,P", "hand 1 is listed twice"),
        ("shoe,player,banker\n1,9 K,2 3\n2,9 K,2 3", "second shoe"),
        ("burn,player,banker\n7,9 K,2 3", "`remove`"),
        ("hand,player,banker\n1,4,7", "A total does not say which cards"),
        ("player,player,banker,banker\n8 A,9,8 K,8", "may be its total"),
        ("player,banker,banker total\n9 K,2 3,6", 'Banker 5, but the log has "6"'),
        ("hand,winner\n1,B", "cannot tell which columns"),
    ],
)
def test_refusals(text, cause):
    with pytest.raises(HouseEdgeError, match=cause):
        played(text)
