"""A game with nothing but its tally still gets both documents."""

from pathlib import Path

import pytest
import tomlkit
from documents.spreadsheet import line, values
from games.test_toy_game import ZERO, Wheel
from pypdf import PdfReader

from houseedge.games.registry import GAMES


def test_a_workbook_and_a_report_from_the_tally_alone(run, monkeypatch):
    monkeypatch.setitem(GAMES, "wheel", Wheel())
    Path("zero.toml").write_text(tomlkit.dumps({"name": "Zero", **ZERO}), encoding="utf-8")
    assert run("export", "zero.toml", "-o", "zero.xlsx", "--pockets", 12).status == 0
    rows = values(Path("zero.xlsx").read_bytes(), "Zero")
    assert line(rows, "House edge per bet made (pushes counted)")[1] == pytest.approx(1 - 9 / 12)
    report = run("export", "zero.toml", "-o", "zero.pdf", "--pockets", 12)
    assert "wheel has no simulator" in report.err
    text = " ".join(page.extract_text() for page in PdfReader("zero.pdf").pages)
    assert "25.0000%" in text and "This wager was not simulated" in text
