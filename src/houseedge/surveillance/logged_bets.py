"""From a log's rows to wagers at their tables. A log can name no file."""

import re
import tomllib
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from pathlib import PurePath
from typing import NamedTuple

from houseedge import catalogue
from houseedge.analysis.bet import MONEY, WAGER, Bet, one_bet
from houseedge.analysis.sale_options import CHIP, MAX_PAYOUT
from houseedge.errors import InputError, LimitError, Notice, Place, nearest, quote
from houseedge.figures import series
from houseedge.games.registry import GAMES, catalogue_wager
from houseedge.options import Option, Upload, Values
from houseedge.surveillance.log_file import Entry, parse_log
from houseedge.wager.model import Wager
from houseedge.wager.pricing import at_bet

MAX_SIZES = 2_000  # different wagers and amounts


class BetLog(NamedTuple):
    """The bets that a player made."""

    name: str
    bets: list[tuple[Bet, Counter[Fraction]]]  # each wager, with its bets by their size
    warnings: list[str]


def read_log(log: Upload, values: Values) -> BetLog:
    """The wager among the values, if there is one, is that of the rows that name it or none."""
    own: Wager | None = WAGER.value(values) if WAGER.is_given(values) else None
    known: dict[str, Wager] = {}
    groups: dict[str, tuple[Wager, Counter[Fraction]]] = {}
    entries, warnings = parse_log(*log, lambda name: _is_other_wager(name, own))
    for entry in entries:
        if entry.wager not in known:
            known[entry.wager] = _named(entry, own)
        wager = known[entry.wager]
        if wager.jackpot:
            at_bet(wager, entry.money, place=entry.place)  # refuses any but the fixed bet
        groups.setdefault(wager.origin, (wager, Counter()))[1][entry.money] += entry.bets
    if (sizes := sum(len(made) for _, made in groups.values())) > MAX_SIZES:
        cause = f"the log has {sizes:,} different bets, and the limit is {MAX_SIZES:,}."
        raise LimitError(f"{cause} Round the amounts.", Place(log.origin))
    bets, used = [], {WAGER.name}
    for wager, made in groups.values():
        options = _options_for(wager, wager is own or (own is None and len(groups) == 1))
        file = values[WAGER.name] if wager is own else Upload(wager.text, wager.origin)
        given = {each.name: values.get(each.name) for each in options}
        bets.append((one_bet().value(given | {WAGER.name: file, MONEY.name: min(made)}), made))
        used |= set(given)
    for each in one_bet().options():
        if each.is_given(values) and values[each.name] is not False and each.name not in used:
            cause = "this applies to none of the log's wagers, or would need one named beside it."
            raise InputError(f"{cause} Leave it out.", each.place)
    if own and own.origin not in groups:
        warnings.append(Notice(f"no row is a bet on {own.name}.", Place(log.origin)))
    return BetLog(PurePath(log.origin).name, bets, warnings)


def _options_for(wager: Wager, is_main: bool) -> list[Option]:
    """Those that are about one wager alone, such as its pay table, go to the main one."""
    own = GAMES[wager.game].table_options
    table = [each for each in own if not each.with_key or wager.keys.get(each.with_key)]
    every_table = {each.name for game in GAMES.values() for each in game.table_options}
    terms = [each for each in one_bet().options() if each.name not in {*every_table, MONEY.name}]
    return [*table, *(terms if is_main else [CHIP, MAX_PAYOUT])]


def _named(entry: Entry, own: Wager | None) -> Wager:
    word = _spelling(entry.wager)
    if own:
        path = PurePath(own.origin)
        if not entry.wager or word in map(_spelling, (own.name, own.origin, path.name, path.stem)):
            return own
    if not entry.wager:
        cause = 'this row names no wager. Add a column "wager", or give the wager beside the log.'
        raise InputError(cause, entry.place)
    spellings = {each: _spellings(each) for each in catalogue.ids()}
    matches = [each for each in spellings if word in spellings[each]]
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


def _is_other_wager(name: str, own: Wager | None) -> bool:
    word = _spelling(name)
    return any(word in _spellings(x) for x in catalogue.ids() if not own or x != own.origin)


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
