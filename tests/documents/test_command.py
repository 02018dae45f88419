"""The `export` command: what it writes, what it refuses, and what it leaves behind."""

import errno
import signal
from functools import partial
from pathlib import Path

import pytest
from bets import bets_of
from documents.spreadsheet import values

from houseedge.documents.report.report import report
from houseedge.documents.report.scope import ReportScope
from houseedge.documents.workbook.book import workbook
from houseedge.games.baccarat.sheets import hand_table
from houseedge.games.registry import catalogue_wager


def files():
    return {path.name: path.read_bytes() for path in Path().iterdir()}


def test_with_no_wager_it_exports_the_ten(run):
    assert run("export", "--summary", "-o", "Book.XLSX").status == 0
    edges = [round(100 * row[2], 6) for row in values(files()["Book.XLSX"], "Summary")[4:14]]
    # Jacobson and the Wizard of Odds
    assert edges[:5] == [1.235081, 1.057906, 14.359629, 1.458104, 1.018301]
    assert edges[5:] == [5.097312, 5.468026, 7.611334, 10.187632, 2.651675]


def test_the_hands_follow_the_shoe(run):
    assert run("export", "--decks", "1", "--remove", "4", "-o", "hands.csv").status == 0
    # 2 × 4 × 3 for Player, 2 × 4 × 2 for Banker, then 3 twos and 4 sevens
    assert files()["hands.csv"].splitlines()[17718 - 1] == b"1,4,2,4,2,7,7,6,1,0,P,4608"


def test_a_report_takes_a_seed_and_trials(run):
    result = run("export", "craps/field", "--seed", "0", "--trials", "2,000", "-o", "field.pdf")
    assert (result.out, result.err) == ("Wrote field.pdf\n", "")
    assert files()["field.pdf"].startswith(b"%PDF")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("-o book.xls", "End the name in .xlsx"),
        ("-o nowhere/book.xlsx", "folder does not exist"),
        ("baccarat/tie -o hands.csv", "the hands alone"),
        ("--summary -o hands.csv", "--summary: this option is for a workbook"),
        ("--summary -o report.pdf", "--summary: this option is for a workbook"),
        ("craps/pass --summary -o book.xlsx", "--summary: this option is for a workbook"),
        ("--seed 1 -o book.xlsx", "--seed: this option is for a .pdf"),
        ("--trials 5 -o report.pdf", "--trials"),
        ("--author me -o hands.csv", "--author: this option is for a workbook or a report"),
        ("--given tie -o hands.csv", "--given: this option is for a workbook or a report"),
        ("--date 2023-02-29 -o report.pdf", "--date: there is no day"),
        ("baccarat/tie --paytable all --pays 7 -o book.xlsx", "Name it in --paytable"),
        ("--seed x -o report.pdf", "--seed"),
        ("--odds 2 -o hands.csv", "--odds: this option is for craps"),
        ("craps/pass --decks 6 -o book.xlsx", "--decks: this option is for baccarat"),
        ("--decks 6,8 -o book.xlsx", "one shoe"),
        ("craps/field --odds 2 -o report.pdf", "cannot take odds"),
        ("baccarat/perfect-pair --remove 5 -o book.xlsx", "without its suit"),
        ("baccarat/dragon7 -o book.xlsx", "Did you mean"),
    ],
)
def test_bad_input_is_refused_and_leaves_nothing(run, words, cause):
    assert cause in run("export", *words.split()).refusal
    assert files() == {}


def test_a_file_is_replaced_only_with_force(run):
    Path("pass.xlsx").write_bytes(b"old")
    assert "--force" in run("export", "craps/pass", "-o", "pass.xlsx").refusal
    assert files() == {"pass.xlsx": b"old"}
    assert run("export", "craps/pass", "-o", "pass.xlsx", "--force").status == 0
    assert files()["pass.xlsx"].startswith(b"PK")


def test_a_full_disk_leaves_the_old_file(run, monkeypatch):
    Path("pass.xlsx").write_bytes(b"old")
    write = Path.write_bytes

    def fill_up(path, content):
        write(path, content[:100])
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", fill_up)
    assert "No space left" in run("export", "craps/pass", "-o", "pass.xlsx", "--force").refusal
    assert files() == {"pass.xlsx": b"old"}


def test_ctrl_c_among_the_hands_leaves_the_old_file(run, monkeypatch):
    Path("book.xlsx").write_bytes(b"old")

    def interrupted(columns, progress):
        yield next(hand_table.blocks(columns, progress))
        signal.raise_signal(signal.SIGINT)

    monkeypatch.setattr("houseedge.games.baccarat.sheets.hand_sheet.blocks", interrupted)
    result = run("export", "baccarat/tie", "-o", "book.xlsx", "--force")
    assert (result.status, result.out) == (130, "")
    assert files() == {"book.xlsx": b"old"}


@pytest.mark.parametrize(
    ("export", "stage"),
    [(workbook, "Writing hands"), (partial(report, scope=ReportScope()), "Simulating")],
)
def test_long_work_reports_progress_and_can_be_cancelled(export, stage):
    def cancel(now, done, total):
        if now == stage and 0 < done < total:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        wagers = [catalogue_wager("baccarat/tie")]
        export(bets_of(wagers), progress=cancel)
