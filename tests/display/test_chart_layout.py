"""A chart's scales."""

from hypothesis import given
from hypothesis import strategies as st

from houseedge.display.chart_layout import laid_out
from houseedge.display.charts import Line, Plot

NUMBERS = st.builds(lambda n, power: n * 10.0**power, st.integers(-999, 999), st.integers(-12, 12))


@given(st.lists(st.tuples(NUMBERS, NUMBERS), min_size=1, max_size=5))
def test_every_point_is_inside_the_chart_among_a_few_ticks(points):
    chart = laid_out(Plot("", "", [Line("", "win", points)]))
    assert all(0 <= share <= 1 for point in chart["lines"][0]["points"] for share in point)
    assert 1 <= len(chart["x"]) <= 6 and 2 <= len(chart["y"]) <= 7
    assert "0" in [tick["text"] for tick in chart["y"]]


def test_a_log_scale_has_powers_of_ten_at_even_steps():
    chart = laid_out(Plot("", "", [Line("", "win", [(1, 0), (100, 1)])], is_log=True))
    assert [(x["at"], x["text"]) for x in chart["x"]] == [(0, "1"), (0.5, "10"), (1, "100")]
