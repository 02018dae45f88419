"""A log of rolls, as a shooter or an observer keeps one, to how often each total came."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import PurePath

from houseedge.amounts import parse_whole
from houseedge.errors import InputError, Place, quote
from houseedge.files.old_table import Rows, is_comment, read_table
from houseedge.games.craps.dice import RollLog
from houseedge.games.craps.rules import TOTALS
from houseedge.options import Upload, listed

MAX_ROWS = 50_000
MAX_COUNT = 10**8  # of one total

Columns = dict[str, int]

# For each column, its headings with the surest first: "roll" may only number the rows.
_HEADINGS = {
    "total": ("totals?|sum|(dice|roll) total", "result|outcome|rolled|dice", "rolls?|number"),
    "count": ("counts?|times( rolled)?|frequency|freq|observed|occurrences|tally|n", "rolls"),
    "first": ("(die|dice|d) ?(1|a|one)|(first|left)( die)?",),
    "second": ("(die|dice|d) ?(2|b|two)|(second|right)( die)?",),
}
_LAYOUT = 'Head a column "total", with "count" beside it for a tally; or "die 1" and "die 2".'


def read_roll_log(typed: object, place: Place) -> RollLog:
    r"""From a file, or from a list of totals.

    >>> read_roll_log(Upload("7 4 3-4\n12", "log.txt"), Place("totals")).counts
    (0, 0, 1, 0, 0, 2, 0, 0, 0, 0, 1)
    """
    counts: Counter[int] = Counter()
    if isinstance(typed, Upload):
        place, name = Place(typed.origin), PurePath(typed.origin).name
        rows = read_table(*typed, "log", lambda rows: 2 if _header(rows) else 1, MAX_ROWS)
        for total, count in _entries(rows, typed.origin):
            counts[total] += count
    else:
        name = "a list"
        counts.update(_total(str(each), place) for each in listed(typed))
    if not counts.total():
        raise InputError("the log has no rolls. List the totals, such as 7 4 11.", place)
    return RollLog(name, tuple(counts[total] for total in TOTALS))


def _entries(rows: Rows, origin: str) -> Iterator[tuple[int, int]]:
    """Each total with its count. Titles above the first roll are passed over."""
    header = _header(rows)
    start, columns = header or _no_header(rows, origin)
    if header and set(columns) == {"total"}:
        _check_no_tally(rows[start:], columns["total"], Place(origin, start))
    rolls, width = 0, len(rows[start - 1]) if header else 2
    for line, row in enumerate(rows[start:], start + 1):
        place = Place(origin, line, ", ".join(filter(None, row)))
        if not any(row) or is_comment(row) or (start and row == rows[start - 1]):
            continue
        if not columns:
            yield from ((_total(word, place), 1) for word in _words(row))
            continue
        cells = {name: row[n] if n < len(row) else "" for name, n in columns.items()}
        if not any(cells.values()):
            continue
        if any(row[width:]):
            cause = "this row has more cells than the header. Write numbers without commas."
            raise InputError(cause, place)
        count = parse_whole(cells["count"] or 0, place, 0, MAX_COUNT) if "count" in cells else 1
        if "count" in cells and re.fullmatch(r"(grand )?total:?|sum|all|", cells["total"].lower()):
            if count != rolls:
                cause = f"this row says {count:,} rolls, and those above add up to {rolls:,}."
                raise InputError(f"{cause} Correct one, or remove the row.", place)
            continue
        rolls += count
        roll = f"{cells['first']}-{cells['second']}" if "first" in cells else cells["total"]
        yield _total(roll, place), count


def _check_no_tally(rows: Rows, column: int, place: Place) -> None:
    """Totals that only rise are a tally under a heading not known."""
    totals = [int(row[column]) for row in rows if re.fullmatch(r"\d\d?", "".join(row[column:][:1]))]
    if len(totals) > 6 and totals == sorted(set(totals)):
        raise InputError(f"this looks like a tally, and no column counts it. {_LAYOUT}", place)


def _words(row: Sequence[str]) -> list[str]:
    return re.findall(r"[^\s,;]+", " ".join(row))


def _total(text: str, place: Place) -> int:
    if dice := re.fullmatch(r"([1-6]) ?[-–+/&, ] ?([1-6])", text):
        return int(dice[1]) + int(dice[2])
    if re.fullmatch(r"0?[2-9]|1[012]", number := text.removesuffix(".0")):
        return int(number)
    if re.match(r"\d{4}-\d\d-\d\d|\d\d?-[A-Za-z]{3}|[A-Za-z]{3}-\d", text):
        cause = f"{quote(text)} is a date, which a spreadsheet makes of a roll such as 3-4."
        raise InputError(f"{cause} Write the total, or give each die a column.", place)
    cause = f"{quote(text)} is not a roll. Write a total from 2 to 12, or two dice such as 3-4."
    raise InputError(cause, place)


def _header(rows: Rows) -> tuple[int, Columns] | None:
    """The first row of data, and the columns that say what was rolled. One word is a title."""
    for line, row in enumerate(rows[:20], 1):
        if any(cell.isdecimal() for cell in row):
            continue
        cells = [" ".join(cell.lower().replace("_", " ").split()) for cell in row]
        columns: Columns = {}
        for name, patterns in _HEADINGS.items():
            free = {n: cell for n, cell in enumerate(cells) if n not in columns.values()}
            found = (n for each in patterns for n in free if re.fullmatch(each, free[n]))
            if (column := next(found, None)) is not None:
                columns[name] = column
        if "first" in columns and "second" in columns:
            return line, {name: n for name, n in columns.items() if name != "total"}
        if "total" in columns and sum(map(bool, row)) > 1:
            return line, {name: n for name, n in columns.items() if name in ("total", "count")}
    return None


def _no_header(rows: Rows, origin: str) -> tuple[int, Columns]:
    """Every cell is a roll, unless all the rows are pairs, which can mean several things."""
    starts = (n for n, row in enumerate(rows) if "".join(row)[:1].isdigit())
    start = next(starts, len(rows))
    if any(len(re.findall(r"\b\d\d?\b", " ".join(row))) > 3 for row in rows[:start]):
        start = 0  # rolls behind a label are no title, and are refused with their line
    pairs = [words for row in rows[start:] if (words := _words(row))]
    if len(pairs) < 2 or any(len(pair) != 2 for pair in pairs):
        return start, {}
    left, right = zip(*pairs, strict=True)
    if list(left) == [str(n) for n in range(1, len(left) + 1)] and len(left) > 6:
        return start, {"total": 1}
    if "1" in left + right and {*left, *right} <= set("123456") and len({*left}) < len(left):
        return start, {"first": 0, "second": 1}
    is_large = any(each.isdecimal() and float(each) > 12 for each in right)
    if len({*left}) == len(left) and (is_large or len(left) > 8):
        return start, {"total": 0, "count": 1}
    raise InputError(f"cannot tell what the two columns hold. {_LAYOUT}", Place(origin))
