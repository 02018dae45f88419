"""From a log's rows to wagers at their tables. A log can name no file."""

import re
import tomllib
from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from pathlib import PurePath
from typing import Any, NamedTuple

import numpy as np

from houseedge import catalogue
from houseedge.analysis.bet import MONEY, WAGER, Bet, bare_table_options, one_bet
from houseedge.analysis.sale_options import CHIP, MAX_PAYOUT, METER, PAYTABLE
from houseedge.errors import InputError, LimitError, Notice, Place, nearest, quote
from houseedge.figures import series
from houseedge.games.registry import GAMES, catalogue_wager
from houseedge.options import Option, Upload, Values, listed
from houseedge.surveillance.log_file import LoggedStake, ParsedLog, parse_log
from houseedge.wager.arrays import Array
from houseedge.wager.model import Wager
from houseedge.wager.pricing import at_bet

MAX_SIZES = 20_000  # different wagers and amounts
MAX_PATRONS = 10_000


class LoggedSize(NamedTuple):
    """A wager of the log, by its place there, and the money of one bet on it."""

    wager: int
    money: Fraction


class BetLog(NamedTuple):
    """A log whose wagers are known. The arrays have a row for each of its entries."""

    name: str
    parsed: ParsedLog
    bets: list[Bet]  # each wager at its table
    sizes: list[LoggedSize]
    table: Any  # at which its deals were played, if it gives any
    line: Array
    stake: Array
    patron: Array
    round: Array
    size: Array
    wager: Array
    made: Array  # the number of bets: those in turn, times the players


def read_log(log: Upload, values: Values, only_bets: bool = False) -> BetLog:
    """A wager among the values is that of the rows that name it or, if it is alone, name none."""
    files = listed(values[WAGER.name]) if WAGER.is_given(values) else []
    own = [(WAGER.value({WAGER.name: file}), file) for file in files]
    named = [wager for wager, _ in own]
    parsed = parse_log(*log, lambda name: _is_other_wager(name, named), only_bets)
    wagers, sizes, size_of = _sizes(parsed, named)
    bets, used = [], {WAGER.name}
    for n, wager in enumerate(wagers):
        is_main = any(wager is each for each in named) or (not named and len(wagers) == 1)
        given = {x.name: values.get(x.name) for x in _options_for(wager, is_main, len(named) > 1)}
        file = next((x for each, x in own if each is wager), Upload(wager.text, wager.origin))
        least = min(size.money for size in sizes if size.wager == n)
        bets.append(one_bet().value(given | {WAGER.name: file, MONEY.name: least}))
        used |= set(given)
    table = None
    if parsed.game:
        options = bare_table_options([GAMES[parsed.game]])
        table, used = GAMES[parsed.game].table(values, {}), used | {x.name for x in options}
    for each in one_bet().options():
        if each.is_set(values) and each.name not in used:
            cause = "this applies to none of the log's wagers, or would need one named beside it."
            raise InputError(f"{cause} Leave it out.", each.place)
    for wager in (each for each in named if all(each is not other for other in wagers)):
        parsed.warnings.append(Notice(f"no row is a bet on {wager.name}.", Place(log.origin)))
    line, stake, patron, round = np.array(parsed.entries, np.intp).reshape(-1, 4).T
    size = np.array(size_of, np.intp)[stake]
    wager_of = np.array([each.wager for each in sizes], np.intp)[size]
    made = np.array([each.bets * each.players for each in parsed.stakes], np.int64)[stake]
    name = PurePath(log.origin).name
    found = BetLog(
        name, parsed, bets, sizes, table, line, stake, patron, round, size, wager_of, made
    )
    _check_rounds(found)
    return found


def _sizes(
    parsed: ParsedLog, named: Sequence[Wager]
) -> tuple[list[Wager], list[LoggedSize], list[int]]:
    """The log's wagers, its different bets, and the place among those of each stake."""
    by_name: dict[str, int] = {}
    wagers: list[Wager] = []
    sizes: dict[LoggedSize, int] = {}
    size_of = []
    for stake in parsed.stakes:
        if stake.wager not in by_name:
            wager = _named(stake, named, parsed.game)
            wagers += [] if wager.origin in [each.origin for each in wagers] else [wager]
            by_name[stake.wager] = [each.origin for each in wagers].index(wager.origin)
        if (wager := wagers[by_name[stake.wager]]).jackpot:
            at_bet(wager, stake.money, place=stake.place)  # refuses any but the fixed bet
            if stake.players > 1:
                cause = "players on one jackpot share its prizes, which an audit does not follow."
                raise InputError(f"{cause} Give each his own row.", stake.place)
        size_of.append(sizes.setdefault(LoggedSize(by_name[stake.wager], stake.money), len(sizes)))
    for count, limit, what, fix in (
        (len(sizes), MAX_SIZES, "different bets", "Round the amounts."),
        (len(parsed.patrons), MAX_PATRONS, "patrons", "Audit fewer at a time."),
    ):
        if count > limit:
            cause = f"the log has {count:,} {what}, and the limit is {limit:,}."
            raise LimitError(f"{cause} {fix}", Place(parsed.origin))
    return wagers, list(sizes), size_of


def _check_rounds(log: BetLog) -> None:
    """Refuse bets that cannot be on one round, or on the rounds that the log gives."""
    parsed = log.parsed
    firsts = np.zeros(len(parsed.rounds), np.intp)
    firsts[log.round[::-1]] = np.arange(len(log.round))[::-1]
    names = [bet.wager.game for bet in log.bets]
    games = np.array([names.index(name) for name in names], np.intp)[log.wager]
    turns = np.array([each.bets for each in parsed.stakes], np.int64)[log.stake]
    for n in (n for n, name in enumerate(names) if parsed.game not in (None, name)):
        wager, line = log.bets[n].wager, int(log.line[log.wager == n][0])
        cause = f"{wager.name} is a {wager.game} wager, and the log's deals read as {parsed.game}."
        fix = f"The deals of a {wager.game} wager are not read. Take out their columns, and give"
        fix = "A table has one game." if GAMES[wager.game].recorded else f'{fix} each "win".'
        raise InputError(f"{cause} {fix}", Place(parsed.origin, line))
    for n in np.flatnonzero(games != games[firsts[log.round]]).tolist():
        wager, other = (log.bets[log.wager[x]].wager for x in (n, firsts[log.round[n]]))
        cause = f"{wager.name} is a {wager.game} wager, on the same hand as {other.name}, of"
        place = Place(parsed.origin, int(log.line[n]))
        raise InputError(f"{cause} {other.game}. A table has one game.", place)
    for n in np.flatnonzero(turns != turns[firsts[log.round]]).tolist():
        cause = "rows with one hand are on the same deals, so they need the same number of bets."
        raise InputError(cause, Place(parsed.origin, int(log.line[n])))


def _options_for(wager: Wager, is_main: bool, has_rivals: bool) -> list[Option]:
    """Those that are about one wager alone, such as its pay table, go to one that is named."""
    own = GAMES[wager.game].table_options
    table = [each for each in own if not each.with_key or wager.keys.get(each.with_key)]
    every_table = {each.name for game in GAMES.values() for each in game.table_options}
    terms = [each for each in one_bet().options() if each.name not in {*every_table, MONEY.name}]
    if has_rivals:
        terms = [x for x, has in ((PAYTABLE, wager.paytables), (METER, wager.jackpot)) if has]
    return [*table, CHIP, MAX_PAYOUT, *(terms if is_main else ())]


def _named(entry: LoggedStake, named: Sequence[Wager], game: str | None) -> Wager:
    word = _spelling(entry.wager)
    if len(named) == 1 and not entry.wager:
        return named[0]
    if not entry.wager:
        cause = 'this row names no wager. Add a column "wager", or give the wager beside the log.'
        raise InputError(cause, entry.place)
    own = [
        wager
        for wager in named
        for path in [PurePath(wager.origin)]
        if word in map(_spelling, (wager.name, wager.origin, path.name, path.stem))
    ]
    if len(origins := list(dict.fromkeys(wager.origin for wager in own))) > 1:
        cause = f"{quote(entry.wager)} could be {series(origins, 'or')}."
        raise InputError(f"{cause} Write the file's name.", entry.place)
    if own:
        return own[0]
    spellings = {each: _spellings(each) for each in catalogue.ids()}
    matches = [each for each in spellings if word in spellings[each]]
    matches = [each for each in matches if each.startswith(f"{game}/")] or matches
    if len(matches) == 1:
        return catalogue_wager(matches[0])
    if matches:
        cause = f"{quote(entry.wager)} could be {series(matches, 'or')}. Write the id."
        raise InputError(cause, entry.place)
    by_spelling = {name: each for each in spellings for name in spellings[each]}
    close = nearest(word, by_spelling)
    hint = f'Did you mean "{by_spelling[close]}"? ' if close else ""
    raise InputError(
        f"{quote(entry.wager)} is not in the catalogue. {hint}For a wager of your own, give its "
        "file beside the log, and write its name here.",
        entry.place,
    )


def _is_other_wager(name: str, named: Sequence[Wager]) -> bool:
    word = _spelling(name)
    own = named[0].origin if len(named) == 1 else None
    return any(word in _spellings(each) for each in catalogue.ids() if each != own)


@cache
def _spellings(wager_id: str) -> Sequence[str]:
    name = tomllib.loads(catalogue.text(wager_id))["name"]
    return [_spelling(each) for each in (wager_id, wager_id.partition("/")[2], name)]


def _spelling(name: str) -> str:
    """What is left of a name when the ways to type it are set aside.

    >>> _spelling("Don’t Pass line") == _spelling("dont-pass")
    True
    """
    return re.sub(r"^the |( line)?( bet)?$|[\W_]", "", name.lower())
