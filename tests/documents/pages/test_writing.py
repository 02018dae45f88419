"""One document as a PDF and for Word, and any study's view as a memo."""

import io
import subprocess
import sys
import unicodedata
from pathlib import Path

import docx
import pytest
from pypdf import PdfReader

import houseedge as he
from houseedge.display.blocks import Grid, Heading, Listing
from houseedge.display.charts import Bar, Bars, Column, Line, Plot
from houseedge.display.view import View
from houseedge.documents.pages.model import (
    Chapter,
    Contents,
    Document,
    Headlines,
    RackCard,
    Signatures,
)
from houseedge.documents.pages.writing import MAX_MEMO_ROWS, SUFFIXES, memo, written
from houseedge.errors import LimitError


def text_of(content):
    """All the words of either kind of file, on one line."""
    if content.startswith(b"%PDF"):
        words = [page.extract_text() for page in PdfReader(io.BytesIO(content)).pages]
    else:
        words = [p.text for p in docx.Document(io.BytesIO(content)).element.xpath("//w:p")]
    return " ".join(" ".join(words).split())


def every_piece(name):
    grid = Grid([name, "Pays"], [[name, "40 to 1"]], ["Total", "1"], marked=(0,))
    plot = Plot(name, name, [Line(name, "win", [(1, 0), (2, 1)], [1, 1])], [Column(1, 1, 2, "win")])
    pieces = [
        *(Chapter(name, name), Headlines([("Edge", "7.6%")]), Signatures([("By", name)])),
        *(Contents(2), Heading(name, name), name, grid, Listing(name)),
        *(RackCard(name, [name], grid, [name]), plot, Bars(name, [Bar(name, 0, "0", "push")])),
    ]
    return Document("Kind", name, name, pieces, [("For", name)])


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_a_users_text_stays_text_in_every_piece(suffix):
    text = text_of(written(every_piece('<b>&#panic()$\\x*"]\x00'), suffix).content)
    assert text.count('<b>&#panic()$\\x*"]\\x00') >= 17


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_a_long_word_wraps_with_no_hidden_character(suffix):
    word = ",".join(f"{n}h=-1" for n in range(60))
    pieces = [word, Grid(["a", "b"], [[word, "1"]])]
    text = text_of(written(Document("Kind", "", "", pieces), suffix).content)
    assert text.replace(" ", "").count(word) == 2
    assert not [each for each in text if unicodedata.category(each).startswith("C")]


def test_word_gets_real_headings_tables_contents_and_pictures():
    file = docx.Document(io.BytesIO(written(every_piece("Dragon"), ".docx").content))
    styles = [each.style.name for each in file.paragraphs if each.text.startswith("Dragon")]
    assert {"Heading 1", "Heading 2", "toc 1", "toc 2"} <= set(styles)
    assert [cell.text for cell in file.tables[2].rows[1].cells] == ["Dragon", "40 to 1"]
    assert len(file.inline_shapes) == 1  # the two charts stand side by side
    anchors, marks = (file.element.xpath(f"//@w:{name}") for name in ("anchor", "name"))
    assert anchors == marks != []


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_any_study_is_saved_as_a_memo(suffix, run):
    done = run("session", "craps/pass", "--bankroll", 1, "--goal", 2, "-o", f"memo{suffix}")
    assert f"Wrote memo{suffix}" in done.out
    assert "49.2929%" in text_of(Path(f"memo{suffix}").read_bytes())  # 244/495
    he.analyze("craps/pass", output=f"own{suffix}")
    assert "1.4141%" in text_of(Path(f"own{suffix}").read_bytes())


def test_a_memo_has_the_warnings_and_a_limit():
    view = View({"all": [Heading("Title")]}, None, [], ["take care."])
    assert "Warning: take care." in text_of(memo(view, ".pdf").content)
    with pytest.raises(LimitError, match=r"Save it as \.csv"):
        memo(View({"all": [Grid([], [["1"]] * (MAX_MEMO_ROWS + 1))]}, None, []), ".pdf")


def test_a_memo_in_another_format_is_refused(run):
    assert "is a memo" in run("analyze", "craps/pass", "--format", "json", "-o", "a.pdf").err
    assert not Path("a.pdf").exists()


def test_a_pdf_needs_neither_matplotlib_nor_words_library(tmp_path):
    script = (
        "import sys, houseedge; houseedge.analyze('craps/pass', output='a.pdf');"
        "assert not {'matplotlib', 'docx', 'numba'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=True)
