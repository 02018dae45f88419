"""`--columns`, and what was read from table files, for any study that can be given one."""

import re
from collections.abc import Iterable, Mapping

from houseedge.display.result import Result, TableRead
from houseedge.display.view import View
from houseedge.errors import InputError, Place, quote, suggest
from houseedge.files.reading import Reading, Readings
from houseedge.options import Option, text


def _chosen(typed: object, place: Place) -> dict[str, str]:
    """Read the --columns option: the heading or number that the user gives each column.

    >>> _chosen("Wager=bet side, amount=3", Place("columns"))
    {'wager': 'bet side', 'amount': '3'}
    """
    if isinstance(typed, Mapping):
        pairs = [(str(name), str(heading)) for name, heading in typed.items()]
    else:
        pairs = [x.partition("=")[::2] for x in re.split(r"[,;](?=[^,;]*=)", text(typed, place))]
    chosen = {name.strip().lower().replace("_", " "): x.strip(" \"'") for name, x in pairs}
    if len({x.lower() for x in chosen.values()} - {""}) < len(pairs) or "" in chosen:
        cause = f"{quote(typed)} will not do. Give each column once, with its own heading or number"
        raise InputError(f'{cause}, as in "wager=bet_side, amount=3".', place)
    return chosen


COLUMNS = Option(
    "columns",
    _chosen,
    help="Which column of a table file is which, by its heading or its number.",
    label="Columns of a table file",
    metavar="NAME=HEADING",
    example="amount=3",
    accepts="str | Mapping[str, str | int]",
)


def takes_tables(options: Iterable[Option]) -> bool:
    """Whether any of these options can name a table file."""
    return any({each.file, each.or_file} & {"shoe", "log", "claim"} for each in options)


def check_columns(readings: Readings) -> None:
    """Refuse a choice of column that no table could use."""
    for name in sorted(readings.chosen.keys() - readings.known):
        if not readings.known:
            raise InputError("no table file is given. Leave this out.", COLUMNS.place)
        hint = suggest(name, sorted(readings.known))
        raise InputError(f"this table has no use for {quote(name)}. {hint}", COLUMNS.place)


def with_readings(view: View, readings: Readings) -> View:
    """The view, with a sentence on each table file, and the key "read" in its JSON."""
    if not readings.done:
        return view
    said, read = list(map(str, readings.done)), list(map(_as_result, readings.done))

    def keyed(item: object) -> object:
        if isinstance(item, Result):
            return item._replace(read=read)
        return {**item, "read": read} if isinstance(item, dict) else item

    return view._replace(
        sections={**view.sections, "read": said},
        data=[*map(keyed, view.data)] if isinstance(view.data, list) else keyed(view.data),
        asides=[*view.asides, *(str(each) for each in readings.done if each.left_out)],
    )


def _as_result(reading: Reading) -> TableRead:
    return TableRead(
        file=reading.file,
        sheet=reading.sheet or None,
        rows=reading.rows,
        found=reading.found,
        columns=reading.columns,
        left_out=[
            {"rows" if part == "row" else part: which, "reason": reason}
            for part, which, reason in reading.left_out
        ],
    )
