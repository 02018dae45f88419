"""LibreOffice works out the workbook from its formulas alone."""

import io
from math import sqrt

import numpy as np
import pytest
import xlsxwriter
from bets import bets_of, condition_of, table_of
from documents import samples
from documents.spreadsheet import edited, formulas, needs_libreoffice, recalculated
from grammar import conditions
from hypothesis import given

from houseedge.analysis.analysis import analyze
from houseedge.analysis.bet import Bet
from houseedge.documents.workbook.book import workbook
from houseedge.games.baccarat.sheets.hand_table import FACTS, HandTable
from houseedge.games.baccarat.sheets.row_formula import row_formula
from houseedge.games.baccarat.sheets.ways import CELLS
from houseedge.games.registry import catalogue_wager
from houseedge.wager.arrays import Evaluator

pytestmark = needs_libreoffice

FIRST = 4  # the summary's first row of figures


def test_values_under_a_summary_and_a_changed_pay(tmp_path):
    wagers = samples.own(samples.BACCARAT)
    tables = [table_of("baccarat", decks=decks) for decks in ("inf", 1000)]
    contents = [workbook([Bet(w, table) for w in wagers], summary=True).content for table in tables]
    horn = workbook(bets_of([catalogue_wager("craps/horn")])).content
    pay = next(row[1] for row in formulas(horn)["Horn"] if row[1].value == 30)
    *summaries, changed = recalculated(
        [*contents, edited(horn, {(2, pay.coordinate): 34})], tmp_path
    )
    for summary, table in zip(summaries, tables, strict=True):
        for wager, row in zip(wagers, summary[FIRST : FIRST + len(wagers)], strict=True):
            exact = analyze(Bet(wager, table))
            assert row[2] == pytest.approx(exact.house_edge, abs=1e-12), wager.name
            assert row[4] == pytest.approx(exact.hit_frequency, abs=1e-12), wager.name
            assert row[5] == pytest.approx(sqrt(exact.variance), rel=1e-10), wager.name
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
