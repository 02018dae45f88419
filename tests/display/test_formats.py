"""Users' text stays text, and digits stay whole."""

import csv
import dataclasses
import io
from fractions import Fraction as F
from pathlib import Path

import pytest
from markdown_it import MarkdownIt
from wagers import wager_text

from houseedge import analyze, figures
from houseedge.display.terminal import lines
from houseedge.studies.analyze.view import analyses_view

NAMES = ["=1+1", "<b>x</b>", "#panic()", "[bold]a[/bold]", "*a* | `b` [c](d) &amp; :smile:", "龙七"]


@pytest.fixture
def named(run):
    outcomes = [(f"total == {n}", 1, name) for n, name in enumerate(NAMES, 2)]
    Path("named.toml").write_text(wager_text("craps", *outcomes, (None, "lose")), encoding="utf-8")
    return lambda style: run("analyze", "named.toml", "--format", style)


def test_names_stay_text_in_the_terminal_and_json(named):
    assert all(name in named("table").out for name in NAMES)
    assert [row["name"] for row in named("json").json[0]["outcomes"]][:-1] == NAMES


def test_names_stay_text_in_csv(named):
    names = [row["outcome"] for row in csv.DictReader(io.StringIO(named("csv").out))]
    assert names[: len(NAMES)] == ["'=1+1", *NAMES[1:]]


def test_names_stay_text_in_markdown(named):
    tokens = MarkdownIt().enable("table").parse(named("markdown").out)
    cells = [token.children for token in tokens if token.type == "inline"]
    plain = {cell[0].content for cell in cells if [part.type for part in cell] == ["text"]}
    assert set(NAMES) <= plain


def test_a_result_draws_itself_and_is_frozen():
    analysis = analyze(wager_text("baccarat", ("tie", 8, "<b>")))
    page = analysis._repr_html_()
    assert "&lt;b&gt;" in page and "<b>" not in page and ">475,627,426,473,216<" in page
    assert "house edge 14.3596%" in str(analysis)
    with pytest.raises(dataclasses.FrozenInstanceError):
        analysis.house_edge = 0


@pytest.mark.parametrize("style", ["table", "markdown", "csv", "json"])
def test_control_characters_never_reach_the_terminal(style, run):
    Path("w.toml").write_text(
        wager_text("baccarat", ("margin > 9", 1, "a\x1b[2J\x9b\u202eb")), encoding="utf-8"
    )
    result = run("analyze", "w.toml", "--format", style)
    assert result.status == 0 and "can never happen" in result.err
    assert not set("\x1b\x9b\u202e") & set(result.out + result.err + run("show", "w.toml").out)


@pytest.mark.parametrize("columns", [30, 50, 70, 80])
def test_a_narrow_terminal_wraps_names_never_digits(columns):
    blocks = analyses_view([(analyze("baccarat/dragon-7"), {})]).blocks()
    screen = "\n".join(text for text, _ in lines(blocks, columns))
    assert max(map(len, screen.splitlines())) <= columns
    assert {"112,633,011,329,024", "4,998,398,275,503,360", "-0.076113"} < set(screen.split())


def test_rounding_is_exact():
    # As a float this is just above a half, and would round up.
    assert figures.fixed(F(5 * 10**30 - 1, 10**37)) == "0.000000"
    assert figures.fixed(F(5, 10**7)) == "0.000001"
    assert figures.fixed(F(-1, 10**7)) == "0.000000"
