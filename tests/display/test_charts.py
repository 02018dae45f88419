"""Users' text in a chart is never lost without a word."""

import warnings
from concurrent.futures import ThreadPoolExecutor

import matplotlib
import pytest

from houseedge import session
from houseedge.display import drawing
from houseedge.display.charts import Bar, Bars


@pytest.mark.parametrize(("name", "warns"), [("龙7", True), ("Dragón ♠", False)])
def test_plot_names_the_characters_that_no_font_has(name, warns, tmp_path, monkeypatch):
    monkeypatch.setattr(drawing, "_CJK_FONTS", ())
    said = drawing.save(name, [Bars("Edge", [Bar("One", 1, "1", "win")])], tmp_path / "a.png")
    assert 'no font for charts has "龙"' in said[0] if warns else not said
    assert (tmp_path / "a.png").exists()


def test_a_name_that_starts_with_an_underscore_is_in_the_legend():
    bets = [{"wager": "craps/pass", "amount": 7}]
    strategies = [{"name": name, "game": "craps", "bet": bets} for name in ("_under", "over")]
    figure = session(strategies, bankroll=21, rolls=3).plot()
    legends = [axes.get_legend() for axes in figure.axes if axes.get_legend()]
    assert legends
    for legend in legends:
        assert [text.get_text() for text in legend.get_texts()][:2] == ["_under", "over"]


def test_charts_drawn_on_many_threads_leave_the_settings_as_they_were(tmp_path):
    charts = [Bars("Edge", [Bar("One", 1, "1", "win")])]

    def draw(n):
        drawing.figure_of("", charts)
        drawing.save("", charts, tmp_path / f"{n}.png")
        return (tmp_path / f"{n}.png").read_bytes()

    with matplotlib.rc_context({"backend": "agg"}), warnings.catch_warnings():
        before = dict(matplotlib.rcParams), list(warnings.filters)
        with ThreadPoolExecutor(4) as pool:
            pictures = list(pool.map(draw, range(8)))
        assert (dict(matplotlib.rcParams), warnings.filters) == before
    assert len(set(pictures)) == 1
