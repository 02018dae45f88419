"""A log of play, as a pit or a surveillance room keeps one: its bets, and their rounds."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import NamedTuple

from houseedge.amounts import parse_number, parse_whole
from houseedge.bankroll.plan import MAX_BETS
from houseedge.errors import InputError, Notice, Place, quote
from houseedge.figures import amount, counted
from houseedge.files.cells import FilledRow
from houseedge.files.table import TableFile, read_table
from houseedge.games.recorded import LoggedDeal
from houseedge.games.registry import GAMES
from houseedge.installed import is_installed
from houseedge.surveillance.log_columns import (
    BETS,
    DITTO,
    ROUND_NUMBER,
    count_doubts,
    play_layout,
    settle_bets,
    settle_play,
)

MAX_ROWS_IN_BROWSER = 50_000
MAX_PLAYERS = 1_000
NO_NAME = "(no name)"  # the patron of a row that leaves that cell empty

_BLANK = frozenset(("", "-", "–", "—", "n/a", "N/A"))


class LoggedStake(NamedTuple):
    """What a row bets and wins. A long log repeats these, so each is read and kept only once."""

    wager: str  # as the log names it; "" if it names none
    money: Fraction
    bets: int  # made one after another
    players: int  # who made each of them together
    win: Fraction | None  # by the whole row
    place: Place  # of the first such row


class Entry(NamedTuple):
    """A row that holds a bet. All but its line are places in the lists of a `ParsedLog`."""

    line: int
    stake: int
    patron: int
    round: int


class LoggedRound(NamedTuple):
    """A hand or a roll. In a log that numbers none, each row is a round of its own."""

    line: int  # its first
    shoe: int
    number: int  # as logged, or else its place in the shoe, from 1
    deal: LoggedDeal | None


@dataclass
class ParsedLog:
    """All that a log's rows say."""

    origin: str
    stakes: list[LoggedStake] = field(default_factory=list)
    entries: list[Entry] = field(default_factory=list)
    rounds: list[LoggedRound] = field(default_factory=list)
    patrons: dict[str, int] = field(default_factory=dict)  # "" if the log names none
    shoes: dict[tuple[str, str], int] = field(default_factory=dict)  # by table and name
    watched: set[tuple[int, int]] = field(default_factory=set)  # a patron at a shoe, not betting
    has_hands: bool = False  # it says which bets are on one round
    game: str | None = None  # whose deals it gives
    warnings: list[str] = field(default_factory=list)


def parse_log(
    content: bytes | str,
    origin: str,
    is_other_wager: Callable[[str], bool] = lambda name: False,
    only_bets: bool = False,
) -> ParsedLog:
    r"""A log's bets and rounds. With `only_bets`, no column but those of the bets is read.

    >>> parse_log('Bet,Amount\nTie,"$1,000"', "log.csv").stakes[0][:3]
    ('Tie', Fraction(1000, 1), 1)
    """
    games = {name: game.recorded.load() for name, game in GAMES.items() if game.recorded}
    layout = BETS if only_bets else play_layout(games)
    most_rows = layout.most_rows if is_installed() else MAX_ROWS_IN_BROWSER
    table = read_table(content, origin, replace(layout, most_rows=most_rows))
    log = ParsedLog(origin)
    settle_play(table)
    read_deal = None
    for name, game in games.items():
        if not read_deal and (read_deal := game.reader(table)):
            log.game = name
        else:
            for column in game.layout.columns.keys() - {"shoe", "hand"}:
                table.columns.pop(column, None)
    settle_bets(table, is_other_wager)
    # Deals alone can be audited too, but a column of totals alone may be a tally of them.
    is_tally = table.columns.keys() == {"total"} or table.columns.keys() & {"wager", "bets"}
    if "amount" not in table.columns and (not read_deal or is_tally):
        raise InputError(f"no column holds the amounts. {BETS.advice}", Place(origin))
    log.has_hands = "hand" in table.columns
    if not (log.has_hands or read_deal):
        table.columns.pop("table", None)
    reader = _RowReader(table, log, read_deal)
    for row in table:
        reader.read(row)
    if not log.entries and not any(each.deal for each in log.rounds):
        raise InputError(f"the log has no bets. {BETS.advice}", Place(origin))
    table.finish(_found(log))
    doubts = () if log.game else count_doubts(table, [each.line for each in log.entries])
    log.warnings += [Notice(each, Place(origin, table.start)) for each in doubts]
    return log


def _found(log: ParsedLog) -> str:
    made = [(log.stakes[n], rows) for n, rows in Counter(x.stake for x in log.entries).items()]
    bets = sum(rows * stake.bets * stake.players for stake, rows in made)
    staked = sum((rows * x.bets * x.players * x.money for x, rows in made), Fraction())
    found = [counted(bets, "bet"), f"{amount(staked)} staked"]
    if log.has_hands or log.game:
        found.append(counted(len(log.rounds), GAMES[log.game].round if log.game else "hand"))
    if any(name for _, name in log.shoes):
        found.append(counted(len(log.shoes), "shoe"))
    return ", ".join(found)


class _RowReader:
    """Adds each row to the log. An empty wager, table, shoe or hand is that of the row above."""

    def __init__(
        self, table: TableFile, log: ParsedLog, read_deal: Callable[[FilledRow], LoggedDeal] | None
    ) -> None:
        self._table, self._log, self._read_deal = table, log, read_deal
        self._has_rounds = bool(log.has_hands or read_deal)
        self._no_name = NO_NAME if "patron" in table.columns else ""
        self._above = dict.fromkeys(("wager", "table", "shoe", "hand", "patron"), "")
        self._shoe, self._hand = ("", ""), ""
        self._round = -1
        self._latest: dict[int, int] = {}  # each shoe's last round so far
        self._stakes: dict[tuple[object, ...], int | None] = {}

    def read(self, row: FilledRow) -> None:
        cells, log = row.named, self._log
        if cells.get("odds", "").strip("0-–—. "):
            cause = "odds cannot differ by row. Take this column out."
            raise InputError(cause, row.place, "Give the multiple that the player took with $odds.")
        for column, above in self._above.items():
            if (cell := cells.get(column)) and cell != above:
                cells[column] = self._above[column] = above if DITTO.fullmatch(cell) else cell
        deal = self._read_deal(row) if self._read_deal else None
        deal = deal if deal and any(deal) else None
        typed = cells.get("amount", "")
        if not (typed or deal or any(map(cells.get, ("wager", "hand", "bets")))):
            if any(map(cells.get, ("win", "players"))):
                self._stake(row)  # refuses it
            self._table.leave_out(row.line, "as a note")
            return
        key = self._above["wager"], typed, type(typed), cells.get("bets"), cells.get("players")
        if (stake := self._stakes.get(whole := (*key, cells.get("win")), -1)) == -1:
            stake = self._stakes[whole] = self._stake(row)
        if stake is None and not self._has_rounds:
            self._table.leave_out(row.line, "as no bet")
            return
        self._place(row, deal)
        if (name := cells.get("patron")) or stake is not None:
            patron = log.patrons.setdefault(name or self._no_name, len(log.patrons))
            if stake is None:
                log.watched.add((patron, log.rounds[self._round].shoe))
            else:
                log.entries.append(Entry(row.line, stake, patron, self._round))

    def _stake(self, row: FilledRow) -> int | None:
        """The place of the row's stake in the log, or None if it holds no bet."""
        table, cells = self._table, row.named
        win = None if cells.get("win", "") in _BLANK else self._win(row)
        if self._has_rounds and cells.get("amount", "") in _BLANK and not win:
            return None
        for name in ("amount", "bets"):
            if cells.get(name, "" if name == "amount" else None) == "":
                raise InputError(f'this row has nothing under "{name}". Fill it in.', row.place)
        if (money := parse_number(table.number(row, "amount"), row.place)) < 0:
            cause = f"{quote(cells['amount'])} is below 0."
            raise InputError(f"{cause} Give the size of the bet, not its result.", row.place)
        bets, players = (
            parse_whole(table.number(row, name), row.place, 0, most) if cells.get(name) else 1
            for name, most in (("bets", MAX_BETS), ("players", MAX_PLAYERS))
        )
        if not money * bets * players:
            if win:
                raise InputError("this row has a win, but no bet. Correct one.", row.place)
            return None
        if bets > 1 and self._read_deal:
            cause = f"this row has one deal, and {bets:,} bets in turn. Give each deal its own row."
            raise InputError(
                f'{cause} For bets made together, head the column "players".', row.place
            )
        wager = self._above["wager"]
        self._log.stakes.append(LoggedStake(wager, money, bets, players, win, row.place))
        return len(self._log.stakes) - 1

    def _win(self, row: FilledRow) -> Fraction:
        """An accountant writes a loss in brackets."""
        if loss := re.fullmatch(r"\((.*)\)", typed := row.named["win"]):
            row = row._replace(named={"win": loss[1]})
        elif typed.startswith(("−", "–")):
            row = row._replace(named={"win": f"-{typed[1:]}"})
        return parse_number(self._table.number(row, "win"), row.place) * (-1 if loss else 1)

    def _place(self, row: FilledRow, deal: LoggedDeal | None) -> None:
        """Find the row's round, which is a new one or the last of its shoe."""
        log, cells = self._log, row.named
        name, hand = (self._above["table"], self._above["shoe"]), self._above["hand"]
        if not log.has_hands or (name, hand) != (self._shoe, self._hand) or self._round < 0:
            shoe = log.shoes.setdefault(name, len(log.shoes))
            last = log.rounds[self._latest[shoe]] if shoe in self._latest else None
            typed = hand if name == self._shoe else cells.get("hand")
            number = self._number(row, typed, last, deal)
            if not last or number > last.number:
                self._latest[shoe] = len(log.rounds)
                log.rounds.append(LoggedRound(row.line, shoe, number, deal))
            self._shoe, self._hand, self._round = name, hand, self._latest[shoe]
        first = log.rounds[self._round]
        if deal and deal != first.deal:
            pairs = list(zip(first.deal or deal, deal, strict=True))
            if any(None not in pair and pair[0] != pair[1] for pair in pairs):
                cause = f"hand {first.number:,} has one deal on row {first.line}, and another here."
                raise InputError(f"{cause} Correct one, or give it its own number.", row.place)
            log.rounds[self._round] = first._replace(deal=tuple(a or b for a, b in pairs))

    def _number(
        self, row: FilledRow, hand: str | None, last: LoggedRound | None, deal: LoggedDeal | None
    ) -> int:
        if not self._log.has_hands:
            # Dice and winners often repeat, but both sides' cards all but never do.
            is_dealt = "player" in row.named or "player 1" in row.named
            if is_dealt and last and deal and deal == last.deal:
                cause = f"this has the cards of row {last.line}: is it the same hand, or the next?"
                raise InputError(f'{cause} Add a column "hand" that numbers them.', row.place)
            return last.number + 1 if last else 1
        if not (found := ROUND_NUMBER.fullmatch(hand or "")):
            cause = f"{quote(hand)} is not a hand's number." if hand else "this row has no hand."
            raise InputError(f"{cause} Number the hands of each shoe from 1.", row.place)
        number = int(found[1].replace(",", ""))
        if last and number < last.number:
            raise InputError(
                f"hand {number:,} is out of order: it comes after hand {last.number:,}, on row "
                f"{last.line}. Sort the log by shoe and hand, and give each shoe a name of its own "
                'in a column "shoe".',
                row.place,
            )
        return number
