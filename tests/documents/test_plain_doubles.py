"""A wager's sheet in plain doubles, as Excel works. LibreOffice would hide a near-cancellation."""

import io
import re
from functools import cache
from math import fsum, prod

import openpyxl
import pytest
from bets import bets_of

from houseedge.documents.workbook.book import workbook
from houseedge.games.registry import read_wager

CRITERIA = {">0": lambda net: net > 0, "<>0": lambda net: net != 0}
FUNCTIONS = {
    "ROUND": round,
    "IF": lambda test, yes, no: yes if test else no,
    "SUM": fsum,
    "SUMIF": lambda keys, criterion, cells: fsum(
        cell for key, cell in zip(keys, cells, strict=True) if CRITERIA[criterion](key)
    ),
    "SUMPRODUCT": lambda *ranges: fsum(map(prod, zip(*ranges, strict=True))),
}


def in_doubles(text, label):
    """The figure beside a label. What comes from other sheets is taken as stored."""
    wager = read_wager(f'name = "Own"\n{text}', "own")
    content = workbook(bets_of([wager]), summary=True).content
    written, stored = (
        openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=flag)["Own"]
        for flag in (False, True)
    )

    @cache
    def cell(name):
        formula = written[name].value
        if not isinstance(formula, str) or "!" in formula:
            return float(stored[name].value)
        code = formula[1:].replace("$", "").replace("=0", "==0")
        code = re.sub(r"([A-Z])(\d+)(?::[A-Z](\d+))?", reference, code)
        return eval(code, {"cell": cell, **FUNCTIONS})

    def reference(found):
        column, top, bottom = found.groups()
        cells = [f"cell('{column}{row}')" for row in range(int(top), int(bottom or top) + 1)]
        return f"[{', '.join(cells)}]" if bottom else cells[0]

    rows = enumerate(written.iter_rows(max_col=1, values_only=True), 1)
    return cell(f"B{next(n for n, (first,) in rows if first and first.startswith(label))}")


def parts(game, *shares):
    return f'game = "{game}"\n' + "".join(
        f"[[part]]\nstake = {stake}\noutcome = [{outcomes}]\n" for stake, outcomes in shares
    )


def test_a_hedge_that_pushes_on_a_tie_is_not_a_win():
    hedge = parts(
        "baccarat",
        (1, '{ when = "tie", pays = 8 }'),
        (3, '{ when = "banker.wins and banker.drew and banker.total == 7", pays = 40 }'),
        (5, '{ when = "player.wins and player.drew and player.total == 8", pays = 25 }'),
        (2, '{ when = "player.wins", pays = 1 }, { when = "tie", pays = "push" }'),
    )
    # Only Dragon 7 and Panda 8 win, with their published chances.
    assert in_doubles(hedge, "Hit frequency") == pytest.approx(0.022534 + 0.034543, abs=1e-6)


@pytest.mark.parametrize("stakes", [(1, 2, 7), (1, 3, 5), (2, 4, 5), (1, 1, 1)])
def test_a_split_bet_that_breaks_even_on_7(stakes):
    first, *others = stakes
    seven = f'{{ when = "total == 7", pays = "{sum(others)}/{first}" }}, {{ pays = "lose" }}'
    twelve = '{ when = "total == 12", pays = 30 }, { pays = "lose" }'
    text = parts("craps", (first, seven), *((stake, twelve) for stake in others))
    assert in_doubles(text, "Hit frequency") == pytest.approx(1 / 36)
    edge, resolved = (in_doubles(text, f"House edge per bet {per}") for per in ("made", "resolved"))
    assert resolved == pytest.approx(edge * 36 / 30)


def test_added_pays_that_only_cover_the_fee_are_not_a_win():
    text = """game = "craps"\ncombine = "add"\nfee = "30%"\noutcome = [
        { when = "total == 7", pays = 0.1 },
        { when = "total in [7, 11]", pays = 0.2 },
        { when = "total == 12", pays = 30 },
        { pays = "lose" },
    ]"""
    assert in_doubles(text, "Hit frequency") == pytest.approx(1 / 36)
