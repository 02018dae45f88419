"""A log of rolls, as a shooter or an observer keeps one: each roll in turn, or a tally."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import zip_longest
from pathlib import PurePath

from houseedge.amounts import parse_whole
from houseedge.errors import InputError, Place, quote
from houseedge.figures import counted
from houseedge.files.cells import FilledRow, Rows
from houseedge.files.numbers import is_number, is_serial
from houseedge.files.table import Columns, TableFile, TableKind, read_table
from houseedge.games.craps.dice import Roll, RollLog
from houseedge.games.craps.rules import TOTALS
from houseedge.options import Upload, listed

MAX_COUNT = 10**8  # of one total

TOTAL_TEXTS = [str(total) for total in TOTALS]
_FACES = set("123456")


def _words(row: list[str]) -> list[str]:
    text = re.sub(r"[(\[]([1-6]), ?([1-6])[)\]]", r"\1-\2", ",".join(row))
    return re.findall(r"[^\s,;]+", text)


def _bare(rows: Rows) -> tuple[int, Columns] | None:
    """Finds the columns of a log with no header.

    With none, every word is a roll; but rows of one length may mean something else.
    """
    starts = (n for n, row in enumerate(rows) if re.match(r"[(\[]?\d", "".join(row)))
    start = next(starts, len(rows))
    if any(len(re.findall(r"\b\d\d?\b", " ".join(row))) > 3 for row in rows[:start]):
        start = 0  # rolls behind a label are no title, and are refused with their line
    body = [row for row in rows[start:] if re.match(r"\d", "".join(row))]
    words = [*map(_words, body)]
    if len(body) < 2 or len({*map(len, words)}) > 1 or not 1 < len(words[0]) < 5:
        return start, {}
    at = [n for n, cells in enumerate(zip_longest(*body)) if any(cells)]
    columns = [list(each) for each in zip(*words, strict=True)]
    is_titled = re.search(r"(?i)\bdice\b", " ".join(map(" ".join, rows[:start])))
    triples = [row[-3:] for row in words if row[2:]]
    adds_up = sum({a, b} <= _FACES and str(int(a) + int(b)) == c for a, b, c in triples)
    has_totals = 2 * adds_up > len(body) and all({a, b} <= _FACES for a, b, _ in triples)
    is_numbered = columns[0][0] == "1" and is_serial(columns[0]) and (len(body) > 6 or columns[2:])
    if is_numbered and not (has_totals and len(columns) == 3):
        at, columns = at[1:], columns[1:]
    left, right = columns[0], columns[-1]
    names: tuple[str, ...] = ("total",)
    if len(columns) > 2:
        if len(columns) > 3 or not has_totals:
            return start, {}
        names = ("first", "second", "total")
    elif len(columns) == 2:
        is_large = any(each.isdecimal() and float(each) > 12 for each in right)
        has_aces = "1" in left + right and len({*left}) < len(left)
        if {*left, *right} <= _FACES and (is_titled or has_aces or is_numbered):
            names = ("first", "second") if at[1:] else ("dice",)
        elif len({*left}) == len(left) and (is_large or len(left) > 8):
            names = ("total", "count")
        else:
            return None
    return (start, dict(zip(names, at, strict=True))) if len(names) == len(at) else None


LAYOUT = TableKind(
    "log",
    {
        "total": ["totals?|sum|(dice|roll) total", "result|outcome|rolled", "roll|number"],
        "count": ["counts?|times( rolled)?|frequency|freq|observed|occurrences|tally|n|how many"],
        "first": ["(die|dice|d) ?(1|a|one)|(first|left)( die)?"],
        "second": ["(die|dice|d) ?(2|b|two)|(second|right)( die)?"],
        "dice": ["(both )?dice|faces"],
        "rolls": ["(number of )?rolls"],  # what was rolled in one log, and how often in another
    },
    enough=lambda names: {"total", "dice", "rolls"} & {*names} or {"first", "second"} <= {*names},
    advice='Head a column "total", with "count" beside it for a tally; or "die 1" and "die 2".',
    bare=_bare,
    key="total",
    adds=["count"],
    is_entry=lambda cell: re.search(r"\d\W+\d", cell),
    most_rows=50_000,
)


def read_roll_log(typed: object, place: Place) -> RollLog:
    r"""Reads a shooter's rolls from a file, or from a list.

    >>> read_roll_log(Upload("7 4 3-4\n12", "log.txt"), Place("totals")).counts
    (0, 0, 1, 0, 0, 2, 0, 0, 0, 0, 1)
    """
    if isinstance(typed, Upload):
        name, rolls = PurePath(typed.origin).name, logged_rolls(typed)
    else:
        name, rolls = "a list", [(_roll(str(each), place), 1) for each in listed(typed)]
    counts: Counter[Roll] = Counter()
    for roll, count in rolls:
        counts[roll] += count
    if not counts.total():
        raise InputError("the log has no rolls. List the totals, such as 7 4 11.", place)
    return RollLog(name, tuple(sorted(counts.items())))


def logged_rolls(log: Upload, in_order: bool = False) -> list[tuple[Roll, int]]:
    """Each roll with its count. A tally is refused if the rolls are needed `in_order`."""
    table = read_table(*log, LAYOUT)
    across = _tally_across(table)
    rolls = across or list(_rolls(table))
    if in_order and (across or "count" in table.columns):
        cause = "a tally does not give the order of the rolls. List each roll in turn."
        raise InputError(cause, Place(log.origin))
    table.finish(counted(sum(count for _, count in rolls), "roll"))
    return rolls


def _tally_across(table: TableFile) -> list[tuple[Roll, int]]:
    """The totals in one row, and their counts in the next."""
    rows = [(n, row) for n, row in enumerate(table.rows, 1) if sum(map(is_number, row)) > 10]
    if len(rows) < 2 or [*filter(is_number, rows[0][1])] != TOTAL_TEXTS:
        return []
    (top, totals), (line, counts) = rows[:2]
    if rows[2:]:
        cause = "under the totals 2 to 12, this row or the one before could be the tally. Keep one."
        raise InputError(cause, Place(table.origin, rows[2][0]))
    table.start, table.header, table.columns = top, totals, {}
    for other, row in enumerate(table.rows, 1):
        if any(row) and other not in (top, line):
            table.leave_out(other, "as no part of the tally")
    place, under = Place(table.origin, line), dict(zip_longest(totals, counts, fillvalue=""))
    return [((int(x),), parse_whole(under[x] or 0, place, 0, MAX_COUNT)) for x in TOTAL_TEXTS]


def _rolls(table: TableFile) -> Iterator[tuple[Roll, int]]:
    _settle_columns(table)
    for row in table:
        if not table.columns:
            yield from ((_roll(word, row.place), 1) for word in _words(row.cells))
        elif "count" in table.columns:
            yield _named(row), parse_whole(table.number(row, "count") or 0, row.place, 0, MAX_COUNT)
        else:
            yield _named(row), 1


def _settle_columns(table: TableFile) -> None:
    if sum(map(bool, table.header)) == 1 and not table.chosen:  # one word is a title
        table.without_header()
    columns, place = table.columns, Place(table.origin, table.start)
    if not {"first", "second"} <= columns.keys():
        columns.pop("first", None), columns.pop("second", None)
    has_dice = "first" in columns or "dice" in columns
    if (at := columns.pop("rolls", None)) is not None and not is_serial(table.below(at)):
        columns.setdefault("count" if has_dice or "total" in columns else "total", at)
    if has_dice and "total" in columns and "total" not in table.chosen:
        cells = table.below(columns["total"])
        if is_serial(cells) or 2 * sum(cell in TOTAL_TEXTS for cell in cells) <= len(cells):
            del columns["total"]  # it numbers the rolls, or holds money or words
    table.key = next((name for name in ("first", "dice") if name in columns), "total")
    if "count" in columns and "count" not in table.chosen:
        if (cells := table.below(columns["count"]))[6:] and is_serial(cells):
            cause = f"{quote(table.heading(columns['count']))} could count rolls, or number them."
            raise InputError(cause, place, "Rename it, or choose with $columns.")
    elif columns.keys() == {"total"} and table.header and not table.chosen:
        totals = [cell for cell in table.below(columns["total"]) if cell in TOTAL_TEXTS]
        others = (table.below(at) for at in range(len(table.header)) if at != columns["total"])
        may_count = any(all(map(is_number, x)) and x and not is_serial(x) for x in others)
        if len(totals) == len({*totals}) > 6 and may_count:
            cause = "this looks like a tally, as no total repeats, but no column counts it."
            raise InputError(f"{cause} {LAYOUT.advice}", place, "Or choose with $columns.")


def _named(row: FilledRow) -> Roll:
    """The roll as closely as the row gives it. Its total, if logged too, must agree."""
    roll, total = roll_and_total(row)
    if total and total != sum(roll):
        raise InputError(f"{total_fault(roll, total)} Correct the roll.", row.place)
    return roll


def roll_and_total(row: FilledRow) -> tuple[Roll, int | None]:
    """The roll as closely as the row gives it, and any total that is logged beside its dice."""
    cells = {name: cell.removesuffix(".0") for name, cell in row.named.items()}
    dice = f"{cells['first']}-{cells['second']}" if "first" in cells else cells.get("dice")
    roll = _roll(dice or cells.get("total", ""), row.place)
    return roll, sum(_roll(cells["total"], row.place)) if dice and cells.get("total") else None


def total_fault(roll: Roll, total: int) -> str:
    """What is wrong where a logged total is not that of the dice."""
    return f"the dice make {sum(roll)}, but the total is {total}."


def _roll(text: str, place: Place) -> Roll:
    if dice := re.fullmatch(r"[(\[]?([1-6]) ?[-–+/&, ] ?([1-6])[)\]]?", text):
        return tuple(sorted(map(int, dice.groups())))
    if re.fullmatch(r"0?[2-9]|1[012]", number := text.removesuffix(".0")):
        return (int(number),)
    if re.match(r"\d{4}-\d\d-\d\d|\d\d?-[A-Za-z]{3}|[A-Za-z]{3}-\d", text):
        cause = f"{quote(text)} is a date, which a spreadsheet makes of a roll such as 3-4."
        raise InputError(f"{cause} Write the total, or give each die a column.", place)
    cause = f"{quote(text)} is not a roll. Write a total from 2 to 12, or two dice such as 3-4."
    raise InputError(cause, place)
