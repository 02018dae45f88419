"""A log of the bets that a player made, as a pit or a surveillance room keeps one."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import pairwise, zip_longest
from typing import NamedTuple

from houseedge.amounts import parse_number, parse_whole
from houseedge.bankroll.plan import MAX_BETS
from houseedge.errors import InputError, Notice, Place, quote
from houseedge.files.old_table import Rows, is_comment, read_table

MAX_ROWS = 50_000

Columns = dict[str, int]

_HEADINGS = {
    "wager": r"(wager|bet) (name|type|on)|type of bet|side|spot|position",
    "amount": r"((bet|wager) )?(amount|size)( bet| wagered| per (bet|hand))?|amt|stake|each"
    r"|(average|avg) (bet|wager)|bet per hand",
    "bets": r"((number|no|num) (of )?|of )?(bets|hands|rounds|coups|decisions|wagers|times"
    r"|rolls|throws|spins|deals|games)( made| played| bet)?|count|qty|quantity|n|how many",
    "odds": r"odds( bet| amount| taken| laid)?",
}
_EITHER = ("wager", "bet")  # the wager's name in one log, and the amount in another
_CURRENCY = re.compile(r"(?i)(hk|us|nt|[acs])?\$|[€£¥₱]|\b(usd|hkd|eur|gbp|mop)\b")
_NO_COUNT = re.compile(
    r"(?i)\b(hand|round|roll|coup|shoe|table|seat|id|time|result|win|net|total)\b"
)
_DITTO = re.compile(r"[\"'〃]*|ditto|same", re.IGNORECASE)
_TOTAL = re.compile(r"(grand |sub ?)?(totals?|sum):?", re.IGNORECASE)
_LAYOUT = 'Head the columns "wager", "amount" and "bets".'


class Entry(NamedTuple):
    """So many bets of one size."""

    wager: str  # as the log names it; "" if it names none
    money: Fraction
    bets: int
    place: Place


def parse_log(content: bytes | str, origin: str) -> tuple[list[Entry], list[str]]:
    r"""The rows that hold a bet, and warnings. With no column for their number, each is one bet.

    >>> [each[:3] for each in parse_log('Bet,Amount\nTie,"$1,000"', "log.csv")[0]]
    [('Tie', Fraction(1000, 1), 1)]
    """
    rows = read_table(content, origin, "log", lambda rows: bool(_header(rows, origin)), MAX_ROWS)
    start, columns = _header(rows, origin) or (0, _bare_columns(rows, origin))
    entries = list(_entries(rows, start, columns, origin))
    if not entries:
        raise InputError(f"the log has no bets. {_LAYOUT}", Place(origin))
    body = [rows[(each.place.line or 1) - 1] for each in entries]
    doubts = _count_doubts(rows[start - 1], body, columns) if start else ()
    return entries, [Notice(doubt, Place(origin, start)) for doubt in doubts]


def _count_doubts(header: Sequence[str], body: Rows, columns: Columns) -> Iterator[str]:
    """Too few bets make luck look like cheating, and a row's number is easily taken for them."""
    for n, heading in enumerate(header):
        cells = [row[n].replace(",", "") if row[n:] else "" for row in body]
        if not all(re.fullmatch(r"[1-9][0-9]{0,8}", cell) for cell in cells):
            continue
        numbers_rows = len(cells) > 2 and all(int(a) + 1 == int(b) for a, b in pairwise(cells))
        if n == columns.get("bets") and numbers_rows:
            yield f"{quote(heading)} is read as how many bets. If it numbers the rows, rename it."
        is_known = numbers_rows or n in columns.values() or _NO_COUNT.search(heading)
        if "bets" not in columns and not is_known:
            yield f'each row is read as one bet. If {quote(heading)} counts them, head it "bets".'


def _entries(rows: Rows, start: int, columns: Columns, origin: str) -> Iterator[Entry]:
    width, wager = len(rows[start - 1]) if start else len(columns), ""
    for line, row in enumerate(rows[start:], start + 1):
        place = Place(origin, line, ", ".join(filter(None, row)))
        cells = {name: row[n] if n < len(row) else "" for name, n in columns.items()}
        is_aside = not any(cells.values()) or is_comment(row)
        if is_aside or any(map(_TOTAL.fullmatch, row)) or (start and row == rows[start - 1]):
            continue
        if any(row[width:]):
            cause = "this row has more cells than the header, so its amount is ambiguous."
            raise InputError(f"{cause} Write numbers without commas.", place)
        if cells.get("odds", "").strip("0-–—. "):
            cause = "odds cannot differ by row. Take this column out."
            raise InputError(cause, place, "Give the multiple that the player took with $odds.")
        wager = wager if _DITTO.fullmatch(cells.get("wager", "")) else cells["wager"]
        for name in (name for name in ("amount", "bets") if cells.get(name) == ""):
            raise InputError(f'this row has nothing under "{name}". Fill it in.', place)
        bets = parse_whole(_digits(cells.get("bets", "1"), place), place, 0, MAX_BETS)
        money = parse_number(_digits(cells["amount"], place), place)
        if money < 0:
            cause = (
                f"{quote(cells['amount'])} is below 0. Give the size of the bet, not its result."
            )
            raise InputError(cause, place)
        if money and bets:
            yield Entry(wager, money, bets, place)


def _digits(cell: str, place: Place) -> str:
    """A number without its currency, or the spaces that group its thousands."""
    text = re.sub(r"(?<=\d)[ '’](?=\d{3}\b)", "", _CURRENCY.sub("", cell).strip())
    if re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", text):
        cause = f"{quote(cell)} is ambiguous: is the point a decimal or thousands?"
        raise InputError(f"{cause} Write it in plain digits.", place)
    return re.sub(r"^(\d+),(\d\d)$", r"\1.\2", text)


def _is_number(cell: str) -> bool:
    return bool(re.fullmatch(r"[-+]?\d[\d,. '’]*", _CURRENCY.sub("", cell).strip()))


def _header(rows: Rows, origin: str) -> tuple[int, Columns] | None:
    """The first row of data, and the columns."""
    for line, row in enumerate(rows[:30], 1):
        found: list[tuple[str, int]] = []
        for n, cell in enumerate(row):
            plain = re.sub(r"\(.*\)", "", _CURRENCY.sub("", cell)).lower()
            heading = " ".join(re.findall(r"[a-z]+", plain))
            found += [(name, n) for name, each in _HEADINGS.items() if re.fullmatch(each, heading)]
            if heading in _EITHER and "#" not in cell:
                below = next((each[n] for each in rows[line:] if each[n:] and each[n]), "")
                found.append(("amount" if _is_number(below) else "wager", n))
        columns = dict(found)
        if "amount" in columns and not any(map(_is_number, row)):
            for name, n in (pair for pair in found if columns[pair[0]] != pair[1]):
                both = f"{quote(row[n])} and {quote(row[columns[name]])}"
                cause = f'{both} could each be the column "{name}". Rename one.'
                raise InputError(cause, Place(origin, line))
            return line, columns
    return None


def _bare_columns(rows: Rows, origin: str) -> Columns:
    """With no header, the columns are in the usual order."""
    filled = [row for row in rows if any(row) and not is_comment(row)]
    columns = [cells for cells in zip_longest(*filled, fillvalue="") if any(cells)]
    kinds = [_is_number(cells[0]) for cells in columns]
    if kinds in ([False, True, True], [False, True]):
        return dict(zip(("wager", "amount", "bets"), range(len(kinds)), strict=False))
    if kinds in ([True], []):
        return {"amount": 0}
    raise InputError(f"cannot tell which columns hold the bets. {_LAYOUT}", Place(origin))
