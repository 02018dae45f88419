"""A wager file's text to a `Wager`."""

import keyword
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from itertools import product
from pathlib import PurePath
from typing import Any, Protocol

from houseedge.amounts import parse_amount
from houseedge.errors import InputError, LimitError, Notice, Place, quote, suggest
from houseedge.files.text import is_guessed
from houseedge.files.toml import Section, read_toml
from houseedge.options import Option
from houseedge.wager import logic
from houseedge.wager.condition import ALWAYS, Compiler, Condition
from houseedge.wager.jackpot_keys import jackpot_doubts, jackpot_terms, read_jackpot
from houseedge.wager.model import Outcome, Part, Wager
from houseedge.wager.multiplier import among_doubt, multiplied_by, read_multiplier
from houseedge.wager.pays import parse_money, thousands_doubt
from houseedge.wager.paytable_keys import check_paytables, read_pays, read_paytables
from houseedge.wager.pricing import priced
from houseedge.wager.raises import check_raises, unsettled_folds, with_stake_keys
from houseedge.wager.sale import Sale
from houseedge.wager.settlement import only_when
from houseedge.wager.vocabulary import Vocabulary

MAX_OUTCOMES = 200
MAX_NAME = 200

_KEYS = (
    *("name", "game", "description", "source", "outcome", "part", "define", "combine"),
    *("fee", "fee_on", "max_payout", "offered", "jackpot", "multiplier"),
)
_OUTCOME_KEYS = ("name", "when", "pays", "rule", "envy", "multiplied_by", "on", "also")


class Dialect(Protocol):
    """What a game adds to the wager file."""

    name: str
    round: str
    is_seen_by_all: bool
    wager_keys: tuple[Option, ...]

    def read_keys(self, top: Section) -> Mapping[str, Any]:
        """The values of its own keys."""

    def stays_up(self, keys: Mapping[str, Any]) -> bool:
        """Whether a wager with these keys stays up after a round on which nothing matches."""

    def vocabulary(self, keys: Mapping[str, Any]) -> Vocabulary:
        """The names that the conditions of a wager with these keys may use."""


def parse_wager(content: bytes | str, origin: str, games: Mapping[str, Dialect]) -> Wager:
    """The wager in a file, which may be of any of these games."""
    top, text = read_toml(content, origin)
    game = _game(top, games)
    keys = game.read_keys(top)
    vocabulary = game.vocabulary(keys)
    compiler = Compiler(vocabulary, read_defines(top))
    parts = top.sections("part")
    if parts and "outcome" in top:
        cause = "a split bet keeps its outcomes in its parts. Write [[part.outcome]]."
        raise InputError(cause, top.place("outcome"))
    sections = [each for part in parts or [top] for each in part.sections("outcome")]
    paytables = read_paytables(sections, jackpot_terms(top, sections))
    outcomes: list[Outcome] = []
    for position, part in enumerate(parts or [top]):
        if part is not top:
            part.allow(("name", "stake", "outcome"), "a part")
        tables = part.sections("outcome")
        if not tables:
            header = "[[outcome]]" if part is top else "[[part.outcome]]"
            cause = f'there are no outcomes. Add {header}, with its "when" and "pays".'
            raise InputError(cause, part.place())
        if len(outcomes) + len(tables) > MAX_OUTCOMES:
            cause = f"the wager passes the limit of {MAX_OUTCOMES} outcomes."
            raise LimitError(f"{cause} Join those that pay alike.", part.place())
        for table in tables:
            outcome = _outcome(table, position, len(outcomes), paytables, compiler, game)
            outcomes.append(with_stake_keys(outcome, table, "step" in keys))
        check_paytables(outcomes[-len(tables) :], paytables)
    adds = top.choice("combine", ("first", "add")) == "add"
    if adds and parts:
        raise InputError("parts already add up.", top.place("combine"), "Remove this line.")
    for table in (top.section("jackpot"), top.section("multiplier")):
        for name, value in table.values.items():
            if name in _KEYS and not isinstance(value, dict):
                cause = f'"{name}" is not a key of [{table.key[0]}]. Move it above that line.'
                raise InputError(cause, table.place(name))
    one_result = game.round if game.is_seen_by_all else ""
    jackpot = read_jackpot(top, sections, outcomes, paytables, adds or len(parts) > 1, one_result)
    sale = _sale(top)._replace(bet=jackpot.bet if jackpot else None)
    wager = Wager(
        name=read_name(top) or PurePath(origin).stem,
        game=game.name,
        outcomes=(),
        parts=_parts(parts) if parts else (Part("", Fraction(1)),),
        description=top.text("description") or "",
        source=top.text("source") or "",
        adds=adds,
        fee=Fraction(),
        keys=keys,
        text=text,
        origin=origin,
        doubts=(*doubts(top, is_guessed(content)), *jackpot_doubts(top, sections, one_result)),
        listed=tuple(outcomes),
        paytables=paytables,
        paytable=paytables[0] if paytables else "",
        sale=sale,
        jackpot=jackpot,
        raises=vocabulary.raises,
    )
    wager = replace(wager, doubts=(*wager.doubts, *vocabulary.doubts, *unsettled_folds(wager)))
    check_raises(wager, top)
    if top.text("offered") is not None:
        wager = _narrowed(wager, top.place("offered"), compiler, game)
    return priced(_multiplied(wager, top, game))


def offered_where(wager: Wager, condition: Place, game: Dialect) -> Wager:
    """The wager, made only where this condition holds too. It may use the file's [define]."""
    top, _ = read_toml(wager.text, wager.origin)
    compiler = Compiler(game.vocabulary(wager.keys), read_defines(top))
    return _narrowed(wager, condition, compiler, game)


def _can_stay_up(wager: Wager, game: Dialect) -> bool:
    is_settled_at_once = any(each.is_catch_all and all(each.pays) for each in wager.listed)
    return game.stays_up(wager.keys) and not is_settled_at_once


def _multiplied(wager: Wager, top: Section, game: Dialect) -> Wager:
    lists = [each.multiplied_by for each in wager.listed if each.multiplied_by]
    multiplier = read_multiplier(top, lists)
    if multiplier is None:
        return wager
    if _can_stay_up(wager, game):
        cause = f"a multiplier is for one {game.round}, and this bet can stay up for many."
        fix = f'For a bet on one {game.round}, add a last outcome with no "when".'
        raise InputError(cause, top.place("multiplier"), fix)
    doubted = [
        Notice(text, each.place) for each in lists if (text := among_doubt(multiplier, each))
    ]
    return replace(wager, multiplier=multiplier, doubts=(*wager.doubts, *doubted[:1]))


def _narrowed(wager: Wager, place: Place, compiler: Compiler, game: Dialect) -> Wager:
    if _can_stay_up(wager, game):
        raise InputError(
            f"this picks out the {game.round}s on which a bet exists, and this bet can stay up "
            f'for many {game.round}s. Remove it, and put the condition in the outcomes\' "when". '
            f'Or, for a bet on one {game.round}, add a last outcome with no "when".',
            place,
        )
    old, new = wager.offered, compiler.condition(place)
    guarded = only_when(old.test, new.hazards)
    text = f"({old.text}) and ({new.text})" if old.text else new.text
    both = Condition(text, logic.all_of(old.test, new.test), (*old.hazards, *guarded))
    return replace(wager, offered=both, offered_at=place)


def _game(top: Section, games: Mapping[str, Dialect]) -> Dialect:
    if isinstance(top.values.get("bet"), list) and "outcome" not in top:
        cause = 'this is a strategy, not a wager. Give it to "strategy" or "session".'
        raise InputError(cause, top.place())
    for name in ("when", "pays"):
        if name in top:
            cause = f'"{name}" belongs to an outcome. Put a line [[outcome]] above it.'
            raise InputError(cause, top.place(name))
    top.allow(
        [*_KEYS, *(key.name for game in games.values() for key in game.wager_keys)], "a wager"
    )
    game = top.choice("game", games)
    if game is None:
        lines = " or ".join(f'game = "{name}"' for name in games)
        raise InputError(f"the game is missing. Put {lines} at the top.", top.place())
    for name in top.values:
        if name not in _KEYS and name not in (key.name for key in games[game].wager_keys):
            raise InputError(
                f'a {game} wager has no "{name}".', top.place(name), "Remove this line."
            )
    return games[game]


def read_defines(top: Section) -> dict[str, Place]:
    """The text of each name in a file's [define]."""
    table = top.section("define")
    for name in table.values:
        if not name.isidentifier() or keyword.iskeyword(name):
            cause = f"{quote(name)} cannot be a name. Use letters, digits and _, as in points_made."
            raise InputError(cause, table.place(name))
        if not isinstance(table.values[name], int | Decimal):
            table.text(name)
    return {name: table.place(name) for name in table.values}


def _outcome(
    table: Section,
    part: int,
    position: int,
    paytables: tuple[str, ...],
    compiler: Compiler,
    game: Dialect,
) -> Outcome:
    for name in table.values:
        if name not in _OUTCOME_KEYS:
            misplaced = name in (*_KEYS, "stake", *(key.name for key in game.wager_keys))
            fix = "Move it above the first outcome." if misplaced else suggest(name, _OUTCOME_KEYS)
            raise InputError(f"{quote(name)} is not a key of an outcome. {fix}", table.place(name))
    if "pays" not in table:
        raise InputError(
            "this outcome has no pay.", table.place(), 'Add one, like pays = "8 to 1".'
        )
    if table.text("when") is None:
        when, place = ALWAYS, table.place()
    else:
        place = table.place("when")
        when = compiler.condition(place)
    pays = read_pays(table, paytables)
    pay, name = next(filter(None, pays)), read_name(table) or when.text or "Anything else"
    rule = " ".join((table.text("rule") or "").split())
    outcome = Outcome(name, when, pay, place, part, pay, pays, position, rule)
    return outcome if table.text("multiplied_by") is None else _with_list(outcome, table, compiler)


def _with_list(outcome: Outcome, table: Section, compiler: Compiler) -> Outcome:
    """The outcome with its `multiplied_by`, which is read only where the outcome matches."""
    place, when = table.place("multiplied_by"), outcome.when
    if any(pay and pay.meter for pay in outcome.pays):
        raise InputError("a share of a meter cannot be multiplied.", place, "Remove this line.")
    term, read = compiler.expression(place)
    when = replace(when, hazards=(*when.hazards, *only_when(when.test, read.hazards)))
    return replace(outcome, when=when, multiplied_by=multiplied_by(term, read.text, place))


def read_name(table: Section) -> str:
    """The name that a file or one of its sections gives itself, if any."""
    name = " ".join((table.text("name") or "").split())
    if len(name) > MAX_NAME:
        cause = f"this name passes the limit of {MAX_NAME} characters. Shorten it."
        raise LimitError(cause, table.place("name"))
    return name


def _parts(tables: list[Section]) -> tuple[Part, ...]:
    stakes = []
    for table in tables:
        if "stake" not in table:
            cause = 'this part has no stake. Add its share (stake = "1/4") or units (stake = 1).'
            raise InputError(cause, table.place())
        stakes.append(parse_amount(table.values["stake"], table.place("stake")))
        if stakes[-1] <= 0:
            raise InputError("a part's stake must be above 0.", table.place("stake"))
    whole = sum(stakes, Fraction())
    if whole != 1 and any(stake.denominator != 1 for stake in stakes):
        cause = f"the stakes add up to {whole}. Give shares that add up to 1, or whole units."
        raise InputError(cause, tables[-1].place("stake"))
    return tuple(
        Part(read_name(table) or f"Part {n}", stake / whole)
        for n, (table, stake) in enumerate(zip(tables, stakes, strict=True), 1)
    )


def _sale(top: Section) -> Sale:
    fee = parse_amount(top.values.get("fee", 0), top.place("fee"))
    if not 0 <= fee < 1:
        cause = 'a fee is a share of the bet, from 0 to under 100%. Write it like "5%".'
        raise InputError(cause, top.place("fee"))
    fee_on = top.choice("fee_on", ("bet", "win"))
    if fee_on and "fee" not in top:
        raise InputError("there is no fee.", top.place("fee_on"), 'Add one, like fee = "5%".')
    cap = top.values.get("max_payout")
    cap = None if cap is None else parse_money(cap, top.place("max_payout"))
    return Sale(max_payout=cap, fee=fee, fee_on_win=fee_on == "win")


_AMOUNTS = ("fee", "max_payout", "stake")


def doubts(top: Section, guessed: bool) -> Iterator[str]:
    """A warning for each. `guessed` is whether the file's encoding was."""
    parts = top.sections("part")
    outcomes = [table for part in (top, *parts) for table in part.sections("outcome")]
    for table, key in product((top, *parts), _AMOUNTS):
        if doubt := thousands_doubt(table.values.get(key, "")):
            yield Notice(doubt, table.place(key))
    if not guessed:
        return
    for table in (top, *parts, *outcomes):
        for key in ("name", "description", "source", "rule"):
            if re.search(r"[^\x00-\x7f‘’“”–—]", text := table.text(key) or ""):
                yield Notice(
                    "the file's encoding is unknown. As Windows-1252, this "
                    f"reads {quote(text)}. To be sure of it, save the file as UTF-8.",
                    table.place(key),
                )
                return
