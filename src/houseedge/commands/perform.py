"""Carrying a study out: its files are read, it runs, and what was asked for is saved."""

from contextlib import ExitStack
from pathlib import Path
from typing import Any, NamedTuple

from houseedge.analysis.bet import MONEY
from houseedge.analysis.sale_options import PAYS, SALE_OPTIONS
from houseedge.commands.paths import with_files
from houseedge.display.formats import FORMATS, SUFFIXES, rendered
from houseedge.display.table_files import COLUMNS
from houseedge.display.view import View
from houseedge.errors import InputError, Place
from houseedge.figures import series
from houseedge.games.registry import GAMES, table_options
from houseedge.options import Option, Values, file_name, one_of, switch
from houseedge.progress import Progress
from houseedge.studies.each_paytable import with_request
from houseedge.studies.study import Study

_PICTURES = (".png", ".svg", ".pdf")
_MEMOS = (".pdf", ".docx")
_NOT_WRITTEN = (".xlsx", ".xls", ".doc", ".png", ".svg")

_FORMAT = Option(
    "format",
    one_of(FORMATS, "a format"),
    help="By default, as the output file's suffix says, or else a table.",
    metavar="|".join(FORMATS),
)
_SAVE = Option(
    "output",
    file_name,
    help="Write the result to this file. A .pdf or .docx is a memo, with the charts.",
    metavar="FILE",
)
_PLOT = Option("plot", file_name, help="Draw the charts (.png, .svg or .pdf).", metavar="FILE")
_FORCE = Option("force", switch, False, "Replace a file that exists.")


class Performed(NamedTuple):
    """What a study found, and how to show it."""

    found: Any
    view: View
    format: str
    saved: Path | None  # the file that holds the view


def all_options(study: Study[Any, Any]) -> list[Option]:
    """The study's own options, and those that say where its results go."""
    saving = [_SAVE._replace(name=study.saved_by)] if study.saved_by else []
    return [*study.options, *([_PLOT] if study.has_charts else []), _FORMAT, *saving, _FORCE]


def option_groups(study: Study[Any, Any]) -> dict[str, list[Option]]:
    """All its options, under the headings of its help."""
    table = {each.name for each in table_options(GAMES.values(), bare=True)} | {COLUMNS.name}
    groups: dict[str, list[Option]] = {
        heading: [] for heading in ("Options", "The table", "The terms of sale", "The output")
    }
    for each in all_options(study):
        if each.name in table:
            groups["The table"].append(each)
        elif each in (PAYS, MONEY, *SALE_OPTIONS):
            groups["The terms of sale"].append(each)
        elif each in (_FORMAT, _FORCE) or (each.read is file_name and not each.required):
            groups["The output"].append(each)
        else:
            groups["Options"].append(each)
    return groups


def perform(study: Study[Any, Any], values: Values, progress: Progress) -> Performed:
    """Runs a study. Each file is claimed before the work, and is written whole or not at all."""
    study, request = with_request(study, with_files(study.options, values))
    paths = _paths(study, values)
    saved = paths.get(study.saved_by)
    suffix = saved.suffix.lower() if saved else ""
    format = _FORMAT.value(values) or SUFFIXES.get(suffix, "table")
    if suffix in _MEMOS and format != "table":
        raise InputError(
            f"a {suffix} file is a memo, and not {format}. Leave this out.", _FORMAT.place
        )
    with ExitStack() as stack:
        drafts = {}
        for name, path in paths.items():
            from houseedge.files.saving import saving

            drafts[name] = stack.enter_context(saving(path, _FORCE.value(values)))
        found = study.run(request, progress)
        view = study.view(request, found)
        if study.product and "output" in drafts:
            drafts["output"].write_bytes(study.product(request, found))
        if "plot" in drafts:
            from houseedge.display.drawing import save

            boxes = save(view.title, view.charts(), drafts["plot"])
            view = view._replace(warnings=[*boxes, *view.warnings])
        if suffix in _MEMOS:
            from houseedge.documents.pages.writing import memo

            made = memo(view, suffix)
            drafts[study.saved_by].write_bytes(made.content)
            view = view._replace(warnings=[*made.warnings, *view.warnings])
        elif saved:
            # Excel takes a CSV file for UTF-8 only if it starts with a byte-order mark.
            encoding = "utf-8-sig" if format == "csv" else "utf-8"
            drafts[study.saved_by].write_text(rendered(view, format) + "\n", encoding)
    return Performed(found, view, format, saved)


def _paths(study: Study[Any, Any], values: Values) -> dict[str, Path]:
    """The files to write, by option."""
    writing = [each for each in all_options(study) if each.read is file_name]
    paths: dict[str, Path] = {}
    for option in (each for each in writing if each.is_given(values)):
        path, place = option.value(values), Place(str(values[option.name]))
        if option is _PLOT and path.suffix.lower() not in _PICTURES:
            raise InputError(f"a chart's name ends in {series(_PICTURES, 'or')}.", place)
        if option.name == study.saved_by and path.suffix.lower() in _NOT_WRITTEN:
            fix = "Use export for a workbook, and $plot for a chart."
            raise InputError("this result is text, or a .pdf or .docx memo.", place, fix)
        for other in (name for name in paths if paths[name].resolve() == path.resolve()):
            raise InputError("", option.place, f"${other} writes this file too. Choose another.")
        paths[option.name] = path
    if _FORCE.value(values) and not paths:
        fix = f"Add {series([f'${each.name}' for each in writing], 'or')}."
        raise InputError("there is no file to replace.", _FORCE.place, fix)
    return paths
