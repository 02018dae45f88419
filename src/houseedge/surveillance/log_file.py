"""A log of the bets that a player made, as a pit or a surveillance room keeps one."""

import re
from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import zip_longest
from typing import NamedTuple

from houseedge.amounts import parse_number, parse_whole
from houseedge.bankroll.plan import MAX_BETS
from houseedge.errors import InputError, Notice, Place, quote
from houseedge.figures import amount, counted
from houseedge.files.cells import FilledRow, Rows
from houseedge.files.numbers import is_number, is_serial
from houseedge.files.table import Columns, TableFile, TableKind, plain_words, read_table

_NO_COUNT = re.compile(
    r"(?i)\b(hand|round|roll|coup|shoe|table|seat|id|time|result|win|net|total)\b"
)
_WINNER = re.compile(r"(?i)result|win|won|outcome|note|comment|remark")
_DITTO = re.compile(r"[\"'〃]*|ditto|same", re.IGNORECASE)


def _spelling(heading: str) -> str:
    words = " ".join(re.findall(r"[a-z]+", plain_words(heading)))
    return "" if "#" in heading and words in ("bet", "wager") else words


def _bare(rows: Rows) -> tuple[int, Columns] | None:
    """With no header, the columns are in the usual order."""
    filled = [row for row in rows if any(map(is_number, row)) and row[0][:1] != "#"]
    columns = {at: x[0] for at, x in enumerate(zip_longest(*filled, fillvalue="")) if any(x)}
    kinds = [*map(is_number, columns.values())]
    if kinds in ([False, True, True], [False, True], [True]):
        names = ("wager", "amount", "bets") if kinds[1:] else ("amount",)
        return 0, dict(zip(names, columns, strict=False))
    return None


LAYOUT = TableKind(
    "log",
    {
        "wager": [r"(wager|bet) (name|type|on|side|spot)|type of bet|side( bet)?|spot|position"],
        "amount": [
            r"((bet|wager) )?(amount|size)( bet| wagered| per (bet|hand))?|amt|stake|each"
            r"|(average|avg) (bet|wager)|bet per hand"
        ],
        "bets": [
            r"((number|no|num) (of )?|of )?(bets|hands|rounds|coups|decisions|wagers|times"
            r"|rolls|throws|spins|deals|games)( made| played| bet)?|count|qty|quantity|n|how many"
        ],
        "odds": [r"odds( bet| amount| taken| laid)?"],
        "bet": ["wager|bet"],  # the wager's name in one log, and the amount in another
    },
    enough=lambda names: "amount" in names or "bet" in names,
    advice='Head the columns "wager", "amount" and "bets".',
    spelling=_spelling,
    bare=_bare,
    key="wager",
    adds=["amount", "bets"],
    has_dittos=True,
    is_entry=lambda cell: len(cell.split()) <= 3,
    most_rows=50_000,
)


class Entry(NamedTuple):
    """So many bets of one size."""

    wager: str  # as the log names it; "" if it names none
    money: Fraction
    bets: int
    place: Place


def parse_log(
    content: bytes | str, origin: str, is_other_wager: Callable[[str], bool] = lambda name: False
) -> tuple[list[Entry], list[str]]:
    r"""The rows that hold a bet, and warnings. With no column for their number, each is one bet.

    >>> [each[:3] for each in parse_log('Bet,Amount\nTie,"$1,000"', "log.csv")[0]]
    [('Tie', Fraction(1000, 1), 1)]
    """
    table = read_table(content, origin, LAYOUT)
    settle_columns(table, is_other_wager)
    entries = []
    for row, wager, money, bets in bets_in(table):
        if money and bets:
            entries.append(Entry(wager, money, bets, row.place))
        else:
            table.leave_out(row.line, "as no bet")
    if not entries:
        raise InputError(f"the log has no bets. {LAYOUT.advice}", Place(origin))
    staked = sum((each.money * each.bets for each in entries), Fraction())
    table.finish(f"{counted(sum(each.bets for each in entries), 'bet')}, {amount(staked)} staked")
    return entries, [Notice(x, Place(origin, table.start)) for x in _count_doubts(table, entries)]


def settle_columns(table: TableFile, is_other_wager: Callable[[str], bool]) -> None:
    """Tell by its cells what a column headed "bet" holds, and refuse to overlook the wagers."""
    columns = table.columns
    for at in [columns.pop("bet"), *table.rivals.pop("bet", ())] if "bet" in columns else ():
        name = "amount" if is_number("".join(table.below(at)[:1])) else "wager"
        if columns.setdefault(name, at) != at and name not in table.chosen:
            table.rivals.setdefault(name, []).append(at)
    if "amount" not in columns:
        raise InputError(f"no column holds the amounts. {LAYOUT.advice}", Place(table.origin))
    for at, heading in enumerate(table.header if "wager" not in columns else ()):
        if not _WINNER.search(heading) and any(map(is_other_wager, set(table.below(at)))):
            cause = f"{quote(table.heading(at))} is ambiguous: is it the wager, or the winner?"
            fix = 'Head it "wager" or "winner", or choose with $columns.'
            raise InputError(cause, Place(table.origin, table.start), fix)


def bets_in(table: TableFile) -> Iterator[tuple[FilledRow, str, Fraction, int]]:
    """Each row, with its wager's name, the size of a bet and the number of bets."""
    wager = ""
    known: dict[tuple[object, ...], tuple[Fraction, int]] = {}  # a long log repeats its figures
    for row in table:
        cells = row.named
        if cells.get("odds", "").strip("0-–—. "):
            cause = "odds cannot differ by row. Take this column out."
            raise InputError(cause, row.place, "Give the multiple that the player took with $odds.")
        wager = wager if _DITTO.fullmatch(cells.get("wager", "")) else cells["wager"]
        if (typed := (cells["amount"], type(cells["amount"]), cells.get("bets"))) not in known:
            known[typed] = _figures(table, row)
        yield row, wager, *known[typed]


def _figures(table: TableFile, row: FilledRow) -> tuple[Fraction, int]:
    for name in (name for name in LAYOUT.adds if row.named.get(name) == ""):
        raise InputError(f'this row has nothing under "{name}". Fill it in.', row.place)
    if (money := parse_number(table.number(row, "amount"), row.place)) < 0:
        cause = f"{quote(row.named['amount'])} is below 0."
        raise InputError(f"{cause} Give the size of the bet, not its result.", row.place)
    bets = table.number(row, "bets") if "bets" in row.named else 1
    return money, parse_whole(bets, row.place, 0, MAX_BETS)


def _count_doubts(table: TableFile, entries: list[Entry]) -> Iterator[str]:
    """Too few bets make luck look like cheating, and a row's number is easily taken for them."""
    body, columns = [table.rows[(each.place.line or 1) - 1] for each in entries], table.columns
    for at, heading in enumerate(table.header if "bets" not in table.chosen else ()):
        cells = ["".join(row[at : at + 1]).replace(",", "") for row in body]
        if at == columns.get("bets") and is_serial(cells):
            yield f"{quote(heading)} is read as how many bets. If it numbers the rows, rename it."
        is_known = is_serial(cells) or at in columns.values() or _NO_COUNT.search(heading)
        if "bets" not in columns and not is_known and all(map(str.isdecimal, cells)):
            yield f'each row is read as one bet. If {quote(heading)} counts them, head it "bets".'
