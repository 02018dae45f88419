"""Charts as data. The page, Typst and Matplotlib all draw these, so none is worked out twice."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Literal, NamedTuple

Number = Fraction | float
Tone = Literal["win", "lose", "push", "total"]


def tone(number: Number) -> Tone:
    """Whether a result is a win, a loss or a push for the player."""
    return "win" if number > 0 else "lose" if number < 0 else "push"


class Bar(NamedTuple):
    """A named amount, drawn from `start` to `end` with its figure beside it."""

    label: str
    end: Number
    text: str
    tone: Tone
    start: Number = 0


class Bars(NamedTuple):
    """Named amounts, one below another."""

    title: str
    bars: Sequence[Bar]


class Line(NamedTuple):
    """Points to join, with the size of each one's error bar if they have any."""

    label: str
    tone: Tone
    points: Sequence[tuple[float, float]]
    errors: Sequence[float] = ()


class Column(NamedTuple):
    """An upright bar with its middle at `at`."""

    at: float
    width: float
    height: float
    tone: Tone
    error: float = 0
    note: str = ""


class Plot(NamedTuple):
    """Lines and columns over a scale of numbers, which `across` names."""

    title: str
    across: str
    lines: Sequence[Line] = ()
    columns: Sequence[Column] = ()
    in_percent: bool = False
    is_log: bool = False  # the scale across
    mark: tuple[float, str] | None = None  # a place on that scale, and what happens there


Chart = Bars | Plot
