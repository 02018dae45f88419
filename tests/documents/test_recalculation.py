"""LibreOffice works out the workbook from its formulas alone."""

import io
import os
from math import sqrt

import numpy as np
import pytest
import xlsxwriter
from bets import bets_of, condition_of, table_of
from documents import samples
from documents.spreadsheet import edited, formulas, line, needs_libreoffice, recalculated
from grammar import conditions
from hypothesis import given

from houseedge import catalogue
from houseedge.analysis.analysis import analyze
from houseedge.analysis.bet import Bet
from houseedge.documents.workbook.book import workbook
from houseedge.games.baccarat.sheets.hand_table import FACTS, HandTable
from houseedge.games.baccarat.sheets.row_formula import row_formula
from houseedge.games.baccarat.sheets.ways import CELLS
from houseedge.games.registry import catalogue_wager
from houseedge.options import Upload
from houseedge.wager.arrays import Evaluator

pytestmark = needs_libreoffice

FIRST = 4  # the summary's first row of figures
TOTAL_WAYS, DRAGON_WAYS = 4998398275503360, 112633011329024  # Jacobson
# LibreOffice is slow on 302,500 rows, so the whole catalogue is for a thorough run.
RECALCULATED = [name for name in catalogue.ids() if name.startswith("baccarat/")]
if os.environ.get("HYPOTHESIS_PROFILE") != "thorough":
    NAMES = "banker-ez", "dragon-7", "dragon-bonus-player", "big", "perfect-pair", "quik"
    RECALCULATED = [f"baccarat/{name}" for name in NAMES]


def check(summary, wagers, table):
    for wager, row in zip(wagers, summary[FIRST:], strict=False):
        exact = analyze(Bet(wager, table))
        assert row[2] == pytest.approx(exact.house_edge, abs=1e-12), wager.name
        assert row[4] == pytest.approx(exact.hit_frequency, abs=1e-12), wager.name
        assert row[5] == pytest.approx(sqrt(exact.variance), rel=1e-10, abs=1e-7), wager.name
    assert len(summary) > FIRST + len(wagers)


def test_baccarat_edges_a_changed_pay_and_a_readers_own_wager(tmp_path):
    table, dragon = table_of("baccarat"), catalogue_wager("baccarat/dragon-7")
    wagers = [*map(catalogue_wager, RECALCULATED), *samples.own(samples.BACCARAT)]
    content = workbook([Bet(each, table) for each in [*wagers, dragon]]).content
    sheets = formulas(content, last_row=30)
    pay = line(sheets["Dragon 7 2"], dragon.outcomes[0].name)[3]
    assert pay.value == 40
    own, names = sheets["Your wager"], list(sheets)
    example = next(row[0].value for row in own if str(row[0].value).startswith("=SUMIFS"))
    edge = line(own, "House edge per bet made (pushes counted)")[1].coordinate
    content = edited(
        content,
        {
            (names.index("Dragon 7 2") + 1, pay.coordinate): 35,
            (names.index("Your wager") + 1, "B5"): example,
            (names.index("Your wager") + 1, "D5"): 30,
            (1, f"D{FIRST + len(wagers) + 1}"): f"='Your wager'!{edge}",
        },
    )
    (summary,) = recalculated([content], tmp_path)
    check(summary, wagers, table)
    changed, readers = summary[FIRST + len(wagers)][2:4]
    assert changed == pytest.approx(1 - 36 * DRAGON_WAYS / TOTAL_WAYS, abs=1e-12)
    assert readers == pytest.approx(1 - 31 * DRAGON_WAYS / TOTAL_WAYS, abs=1e-12)


def test_craps_edges_and_summaries(tmp_path):
    everything = [*samples.catalogued("craps"), *samples.own(samples.CRAPS)]
    lines = [wager for wager in everything if wager.keys.get("odds")]
    books = [
        (everything, table_of("craps")),
        (everything, table_of("craps", dice="1,2,3,1,1,5", point=6, rules="textbook")),
        (lines, table_of("craps", odds="3-4-5")),
        (lines, table_of("craps", odds="2.5", point=4, dice="1,0,2,2,0,1")),
        (lines, table_of("craps", odds=10, rules="crapless")),
        (lines, table_of("craps", odds=1, rules=Upload("naturals = [7]", "house"))),
        (samples.own(samples.BACCARAT), table_of("baccarat", decks="inf")),
        (samples.own(samples.BACCARAT), table_of("baccarat", decks=1000)),
    ]
    contents = [
        workbook([Bet(each, table) for each in wagers], summary=True).content
        for wagers, table in books
    ]
    horn = workbook(bets_of([catalogue_wager("craps/horn")])).content
    pay = next(row[1] for row in formulas(horn)["Horn"] if row[1].value == 30)
    *summaries, changed = recalculated(
        [*contents, edited(horn, {(2, pay.coordinate): 34})], tmp_path
    )
    for summary, book in zip(summaries, books, strict=True):
        check(summary, *book)
    # Four more, on a quarter of the stake, once in 36 rolls.
    assert changed[FIRST][2] == pytest.approx(1 / 8 - 1 / 36, abs=1e-12)


def test_helper_formulas_mean_what_the_conditions_do(tmp_path):
    tests = []

    @given(conditions(samples.ValueWriter))
    def collect(text):
        tests.append(condition_of("baccarat", text).test)

    collect()
    hands = HandTable.of(table_of("baccarat")).hands
    facts = hands.facts(CELLS, np.random.default_rng(1).integers(len(hands), size=150))
    written = {test: text for test in tests if (text := row_formula(test, CELLS))}
    assert len(written) > 20
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as book:
        sheet = book.add_worksheet()
        for row in range(150):
            sheet.write_row(row, 0, [int(facts[name][row]) for name in FACTS])
            for column, text in enumerate(written.values(), len(FACTS)):
                for letter in "ABCDEFGHIJ":
                    text = text.replace(f"{letter}2", f"{letter}${row + 1}")
                sheet.write_formula(row, column, text)
    (rows,) = recalculated([file.getvalue()], tmp_path)
    for column, (test, text) in enumerate(written.items(), len(FACTS)):
        expected = np.broadcast_to(Evaluator([test])(facts)[0], 150).tolist()
        assert [row[column] for row in rows] == expected, text
