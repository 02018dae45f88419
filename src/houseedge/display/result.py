"""A result for programs: a frozen object whose attributes are the keys of its JSON.

A study declares its keys once, as the annotated attributes of a `Result`. Its view builds that
object, the JSON is written from it, and the Python function returns it.
"""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import FrozenInstanceError
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Self, TypeVar, dataclass_transform, overload

from houseedge.display.data import as_json
from houseedge.display.formats import rendered
from houseedge.display.view import View
from houseedge.errors import HouseEdgeError
from houseedge.figures import Exact

if TYPE_CHECKING:
    from matplotlib.figure import Figure
    from pandas import DataFrame

_Item_co = TypeVar("_Item_co", covariant=True)


@dataclass_transform(kw_only_default=True, frozen_default=True)
class JsonObject:
    """A JSON object with declared keys, which mypy checks wherever one is built.

    A key that has a default is written only if it is given. A key that is a Python keyword, such
    as "from", is declared with an underscore after it.

    >>> class Step(JsonObject):
    ...     from_: int
    ...     units: int | None = None
    >>> Step(from_=4).units, Step(from_=4).to_dict()
    (None, {'from': 4})
    """

    def __init__(self, **keys: object) -> None:
        vars(self).update({name: _frozen(value) for name, value in keys.items()})

    def __setattr__(self, name: str, value: object) -> None:
        raise FrozenInstanceError(f"cannot assign to field {name!r}")

    def __delattr__(self, name: str) -> None:
        raise FrozenInstanceError(f"cannot delete field {name!r}")

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __repr__(self) -> str:
        keys = ", ".join(f"{name}={value!r}" for name, value in self._keys().items())
        return f"{type(self).__name__}({keys})"

    def to_dict(self) -> Any:
        """Its JSON, as `json.loads` would read it."""
        return json.loads(as_json(self))

    def _keys(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if not name.startswith("_")}

    def _asdict(self) -> dict[str, object]:
        """Its keys as JSON spells them. A named tuple has the same method."""
        return {name.removesuffix("_"): value for name, value in self._keys().items()}

    def _replace(self, **keys: object) -> Self:
        """A copy in which these keys are set."""
        changed = copy(self)
        JsonObject.__init__(changed, **keys)
        return changed


def records_of(objects: Sequence[JsonObject]) -> list[list[Any]]:
    """The rows of a CSV file: the keys of some objects of one kind, and a row for each."""
    rows = [each._asdict() for each in objects]
    return [list(rows[0]), *(list(row.values()) for row in rows)]


def _frozen(value: object) -> object:
    if type(value) is list:
        return tuple(map(_frozen, value))
    if type(value) is dict:
        return {key: _frozen(each) for key, each in value.items()}
    return Exact(value) if type(value) is Fraction else value


class TableRead(JsonObject):
    """What was made of a table file."""

    file: str
    sheet: str | None
    rows: int  # those that were used
    found: str  # such as "20 bets, 3,000 staked"
    columns: Mapping[str, str]  # the heading of each column that was used
    left_out: Sequence[Mapping[str, Any]]  # each has "reason", and "rows", "column" or "sheet"


class Shown:
    """The ways to look at a result from Python: as text, a frame, a figure or HTML."""

    _view: View | None = None
    _format: str = "table"

    def _whole_view(self) -> View:
        if self._view is None:
            raise HouseEdgeError("this is one of several results. Ask this of them all together.")
        return self._view

    def to_dict(self) -> Any:
        """The command's JSON, as `json.loads` would read it."""
        return json.loads(as_json(self._view.data if self._view else self))

    def to_frame(self) -> DataFrame:
        """The main table, in floating point. It needs pandas."""
        try:
            from pandas import DataFrame
        except ImportError:
            raise HouseEdgeError("to_frame needs pandas. Install the notebook extra.") from None
        view = self._whole_view()
        header, *rows = view.frame or view.records
        cells = [[float(x) if isinstance(x, Fraction | float) else x for x in row] for row in rows]
        return DataFrame(cells, columns=list(header))

    def plot(self) -> Figure:
        """The charts, as a Matplotlib figure."""
        from houseedge.display.drawing import figure_of

        view = self._whole_view()
        if not view.charts():
            raise HouseEdgeError("this result has no chart. Use to_frame to draw your own.")
        return figure_of(view.title, view.charts())

    def __str__(self) -> str:
        return rendered(self._view, self._format) if self._view else repr(self)

    def _repr_html_(self) -> str | None:
        from houseedge.display.markup import as_html

        if self._view is None:
            return None
        warnings = [f"Warning: {each}" for each in dict.fromkeys(self._view.warnings)]
        return as_html([*self._view.blocks(), *warnings])


class Result(Shown, JsonObject):
    """What a command found. It prints as the terminal does, and draws itself in a notebook."""

    warnings: Sequence[str] = ()  # those that the command prints
    paytable: str | None = None  # the pay table that was used, if the wager's file names any
    read: Sequence[TableRead] = ()  # the table files that it comes from

    def __repr__(self) -> str:
        return str(self) if self._view else super().__repr__()


class Results(Result, Sequence[_Item_co]):
    """Several results in order, where the command's JSON is a list."""

    _items: Sequence[_Item_co]

    @overload
    def __getitem__(self, index: int) -> _Item_co: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[_Item_co]: ...
    def __getitem__(self, index: int | slice) -> _Item_co | Sequence[_Item_co]:
        return self._items[index]

    def __len__(self) -> int:
        return len(self._items)

    def __bool__(self) -> bool:
        """True even if it is empty, like every other result: it still has something to say."""
        return True
