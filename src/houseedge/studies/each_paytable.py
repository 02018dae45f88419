"""`--paytable` for a study that takes one pay table at a time: it is run for each in turn."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from houseedge.analysis.bet import Bet, SeveralPaytablesError
from houseedge.analysis.sale_options import PAYTABLE
from houseedge.display.blocks import Block, Cell
from houseedge.display.charts import Chart
from houseedge.display.result import Result
from houseedge.display.table_files import COLUMNS, check_columns, with_readings
from houseedge.display.view import INTERRUPTED, Records, View
from houseedge.files.reading import Readings
from houseedge.options import Values
from houseedge.progress import Progress
from houseedge.studies.study import Study

Views = dict[str, View]  # by pay table


def with_request(study: Study[Any, Any], values: Values) -> tuple[Study[Any, Any], Any]:
    """The study and its request. The study's view says what was read from any table file."""
    readings = Readings(COLUMNS.value(values) or {})
    with readings.in_use():
        inner, request = _for_paytables(study, values)

    def run(request: Any, progress: Progress) -> Any:
        with readings.in_use():
            found = inner.run(request, progress)
        check_columns(readings)
        return found

    return replace(inner, run=run, view=lambda *x: with_readings(inner.view(*x), readings)), request


def _for_paytables(study: Study[Any, Any], values: Values) -> tuple[Study[Any, Any], Any]:
    """The study and its request; or, for all pay tables, a study that runs it under each."""
    try:
        request = study.read(values)
    except SeveralPaytablesError as several:
        if study.product and values.get("output") is not None:
            raise
        requests = {name: study.read({**values, PAYTABLE.name: name}) for name in several.names}
        return replace(study, run=_each(study), view=_joined, product=None), requests
    held = [
        x for field in vars(request).values() for x in (field if type(field) is list else [field])
    ]
    names = {each.wager.paytable for each in held if isinstance(each, Bet)}
    if len(names) != 1 or not (name := names.pop()):
        return study, request
    return replace(study, view=lambda *found: _named(study.view(*found), name)), request


def _each(study: Study[Any, Any]) -> Any:
    def run(requests: dict[str, Any], progress: Progress) -> Views:
        views: Views = {}
        for name, request in requests.items():
            views[name] = _named(study.view(request, study.run(request, progress)), name)
            if views[name].status == INTERRUPTED:
                break
        return views

    return run


def _named(view: View, name: str) -> View:
    """The view with the pay table in its JSON, whether that is one object or a list of them."""

    def keyed(item: object) -> object:
        if isinstance(item, Result):
            return item._replace(paytable=name)
        return {"paytable": name, **item} if isinstance(item, dict) else item

    return view._replace(
        data=[*map(keyed, view.data)] if isinstance(view.data, list) else keyed(view.data)
    )


def _joined(_: object, views: Views) -> View:
    def titled(part: Block | Chart, name: str) -> Block | Chart:
        return part._replace(title=f"{name}: {part.title}") if isinstance(part, Chart) else part

    every = views.values()
    return View(
        {f"paytable {n}": [titled(part, n) for part in view.parts()] for n, view in views.items()},
        [
            item
            for view in every
            for item in (view.data if isinstance(view.data, list) else [view.data])
        ],
        _stacked({name: view.records for name, view in views.items()}),
        [f"pay table {name}: {each}" for name, view in views.items() for each in view.warnings],
        [f"pay table {name}: {each}" for name, view in views.items() for each in view.asides],
        _stacked({name: view.frame or view.records for name, view in views.items()}),
        max(view.status for view in every),
    )


def _stacked(tables: dict[str, Records]) -> Records:
    """One table under all their headers, since a pay table that skips may lack a column."""
    heads = {name: _numbered(table[0]) for name, table in tables.items() if table}
    columns = list(dict.fromkeys(column for head in heads.values() for column in head))
    rows: list[Sequence[Cell]] = [[*(header for header, _ in columns), "paytable"]]
    for name, head in heads.items():
        for row in tables[name][1:]:
            rows.append([*map(dict(zip(head, row, strict=False)).get, columns), name])
    return rows


def _numbered(header: Sequence[Cell]) -> list[tuple[Cell, int]]:
    return [(name, header[:n].count(name)) for n, name in enumerate(header)]
