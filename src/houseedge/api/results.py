"""The result of `analyze`, which is a dataclass: the analysis itself, with ways to look at it."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any, cast

from houseedge.analysis import analysis
from houseedge.display.result import Shown, TableRead
from houseedge.display.view import View
from houseedge.studies.analyze.view import analyses_view


@dataclass(frozen=True)
class Analysis(analysis.Analysis, Shown):
    """A wager's exact mathematics. The fields mean what the same keys do in JSON."""

    @cached_property
    def _view(self) -> View:  # type: ignore[override]
        view = analyses_view([(self, {})])
        return view._replace(data=[vars(self)["_json"]]) if "_json" in vars(self) else view

    @property
    def read(self) -> Sequence[TableRead]:
        """The table files that it comes from."""
        item = cast(Sequence[Any], self._view.data)[0]
        return tuple(item.get("read", ()) if isinstance(item, dict) else item.read)

    def to_dict(self) -> Any:
        """This wager's item in the command's JSON."""
        return super().to_dict()[0]


def public(found: analysis.Analysis, **shown: object) -> Analysis:
    """The same analysis, with its `_view` and `_format`, or its `_json` if it is one of several."""
    result = Analysis(**{each.name: getattr(found, each.name) for each in fields(found)})
    vars(result).update(shown)
    return result
