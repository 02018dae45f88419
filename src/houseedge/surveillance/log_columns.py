"""The columns of a log of play: those of the bets, of who made them and when, and of the deal."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import zip_longest

from houseedge.errors import InputError, Place, quote
from houseedge.files.cells import Rows
from houseedge.files.numbers import is_number, is_serial
from houseedge.files.table import Columns, TableFile, TableKind, plain_words
from houseedge.games.recorded import RoundsLog

MAX_ROWS = 500_000

ROUND_NUMBER = re.compile(r"\D{0,8}?([0-9][0-9,]{0,11})(\.0*)?")
DITTO = re.compile(r"[\"'〃]*|ditto|same", re.IGNORECASE)
_NO_COUNT = re.compile(
    r"(?i)\b(hand|round|roll|coup|shoe|table|seat|id|time|result|win|net|total)\b"
)
_WINNER = re.compile(r"(?i)result|win|won|outcome|note|comment|remark")
_HOUSE = re.compile(r"(?i)\b(house|casino)\b")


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


BETS = TableKind(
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
    most_rows=MAX_ROWS,
)


_NUMBERED = "( (no|num|number|id))?"
_PLAY = {
    "table": ["table (no|num|number|id)", "table( name)?"],
    "shoe": [f"shoe{_NUMBERED}"],
    "hand": [f"(hand|round|coup|deal|roll|throw){_NUMBERED}|game (no|num|number)"],
    "patron": [
        "patron( (no|num|number|id|name))?",
        "(player|customer|guest|member|account) (no|num|number|id|name)|customer|guest|bettor",
        "name",
    ],
    "players": ["((number|no|num) (of )?|of )?(players|patrons)"],
    "win": ["(net|player|patron) (win|result)|win( loss| lose)?|w l|won|net|profit|p l|pnl"],
    "result": ["result"],  # what a bet won in one log, and the winner in another
}


def play_layout(games: Mapping[str, RoundsLog]) -> TableKind:
    """The columns of bets, and any that say who made them, on what round, and how it went."""
    own = {**BETS.columns, **_PLAY}
    kinds = [game.layout for game in games.values()]
    dealt = {name: [f":{name}"] for kind in kinds for name in kind.columns if name not in own}

    def spelling(heading: str) -> str:
        """Each game spells headings in its own way, so its columns go by their names."""
        words = _spelling(heading)
        if re.search("[0-9]", plain_words(heading)) or not _matches(own, words):
            for kind in kinds:
                if name := _matches(kind.columns, kind.spelling(heading)):
                    return name if name in own else f":{name}"
        return words

    return replace(
        BETS,
        columns=own | dealt,
        enough=lambda names: BETS.enough(names) or any(kind.enough(names) for kind in kinds),
        spelling=spelling,
        two_rows=next((kind.two_rows for kind in kinds if kind.two_rows), None),
    )


def _matches(columns: Mapping[str, Sequence[str]], words: str) -> str | None:
    return next((name for name in columns if re.fullmatch("|".join(columns[name]), words)), None)


def _is_hand(cell: str) -> bool:
    return bool(ROUND_NUMBER.fullmatch(cell) or DITTO.fullmatch(cell))


def settle_play(table: TableFile) -> None:
    """Tell by their cells what the columns with several meanings hold."""
    columns = table.columns

    def holds(name: str, test: Callable[[str], object]) -> bool:
        cells = Counter(table.below(columns[name]))
        return name in table.chosen or 2 * sum(cells[x] for x in cells if test(x)) > cells.total()

    def move(old: str, new: str) -> None:
        columns.setdefault(new, columns.pop(old))

    if "result" in columns:
        move("result", "win" if holds("result", is_number) else "winner")
    if "player" in columns and "banker" not in columns:
        move("player", "patron")
    if "win" in columns.keys() - table.chosen and _HOUSE.search(table.heading(columns["win"])):
        table.leave_out_column(columns.pop("win"), "as the house's win, and not the patron's")
    for name, test in (("win", is_number), ("players", is_number), ("hand", _is_hand)):
        if name in columns and not holds(name, test):
            table.leave_out_column(columns.pop(name), "as not numbers")
    if "hand" in columns and plain_words(table.heading(columns["hand"])) == "roll":
        rolled = table.below(columns["hand"])
        if {*rolled} <= {*map(str, range(2, 13))} and "hand" not in table.chosen:
            move("hand", "total")  # numbers would start at 1
    if "burn" in columns:
        table.leave_out_column(columns.pop("burn"), "as cards that count as unseen")


def settle_bets(table: TableFile, is_other_wager: Callable[[str], bool]) -> None:
    """Tell by its cells what a column headed "bet" holds, and refuse to overlook the wagers."""
    columns = table.columns
    for at in [columns.pop("bet"), *table.rivals.pop("bet", ())] if "bet" in columns else ():
        name = "amount" if is_number("".join(table.below(at)[:1])) else "wager"
        if columns.setdefault(name, at) != at and name not in table.chosen:
            table.rivals.setdefault(name, []).append(at)
    for at, heading in enumerate(table.header if "wager" not in columns else ()):
        is_open = "amount" in columns and at not in columns.values() and not _WINNER.search(heading)
        if is_open and any(map(is_other_wager, set(table.below(at)))):
            cause = f"{quote(table.heading(at))} is ambiguous: is it the wager, or the winner?"
            fix = 'Head it "wager" or "winner", or choose with $columns.'
            raise InputError(cause, Place(table.origin, table.start), fix)


def count_doubts(table: TableFile, lines: Sequence[int]) -> Iterator[str]:
    """Too few bets make luck look like cheating, and a row's number is easily taken for them."""
    body, columns = [table.rows[line - 1] for line in lines], table.columns
    for at, heading in enumerate(table.header if "bets" not in table.chosen else ()):
        if at in columns.values() and at != columns.get("bets"):
            continue
        cells = ["".join(row[at : at + 1]).replace(",", "") for row in body]
        if at == columns.get("bets") and is_serial(cells):
            yield f"{quote(heading)} is read as how many bets. If it numbers the rows, rename it."
        is_known = is_serial(cells) or at in columns.values() or _NO_COUNT.search(heading)
        if "bets" not in columns and not is_known and all(map(str.isdecimal, cells)):
            yield f'each row is read as one bet. If {quote(heading)} counts them, head it "bets".'
