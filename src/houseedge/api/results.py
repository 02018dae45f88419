"""What the functions return: a study's view, for a prompt, a notebook or a program."""

from __future__ import annotations

import json
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any

from houseedge.analysis import analysis
from houseedge.display.formats import rendered
from houseedge.display.markup import as_html
from houseedge.display.view import View
from houseedge.errors import HouseEdgeError
from houseedge.studies.analyze.view import analyses_view

if TYPE_CHECKING:
    from matplotlib.figure import Figure
    from pandas import DataFrame


class _Shown:
    _view: View
    _format: str = "table"

    def to_dict(self) -> Any:
        """The command's JSON, as `json.loads` would read it."""
        return json.loads(rendered(self._view, "json"))

    def to_frame(self) -> DataFrame:
        """The main table, in floating point. It needs pandas."""
        try:
            from pandas import DataFrame
        except ImportError:
            raise HouseEdgeError("to_frame needs pandas. Install the notebook extra.") from None
        header, *rows = self._view.frame or self._view.records
        cells = [[float(x) if isinstance(x, Fraction) else x for x in row] for row in rows]
        return DataFrame(cells, columns=list(header))

    def plot(self) -> Figure:
        """The charts, as a Matplotlib figure."""
        from houseedge.display.drawing import figure_of

        if not self._view.charts():
            raise HouseEdgeError("this result has no chart. Use to_frame to draw your own.")
        return figure_of(self._view.title, self._view.charts())

    def __str__(self) -> str:
        return rendered(self._view, self._format)

    def _repr_html_(self) -> str:
        warnings = [f"Warning: {each}" for each in dict.fromkeys(self._view.warnings)]
        return as_html([*self._view.blocks(), *warnings])


@dataclass(frozen=True, repr=False)
class Result(_Shown):
    """What a command shows. It prints as the terminal does, and draws itself in a notebook."""

    _view: View
    _format: str = "table"

    @property
    def warnings(self) -> tuple[str, ...]:
        """Those that the command would print."""
        return tuple(dict.fromkeys(self._view.warnings))

    def __repr__(self) -> str:
        return str(self)


@dataclass(frozen=True)
class Analysis(analysis.Analysis, _Shown):
    """A wager's exact mathematics. The fields mean what the same keys do in JSON."""

    @cached_property
    def _view(self) -> View:  # type: ignore[override]
        return analyses_view([(self, {})])

    def to_dict(self) -> Any:
        """This wager's item in the command's JSON."""
        return super().to_dict()[0]
