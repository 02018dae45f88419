"""Reading a strategy's file."""

import keyword
from collections.abc import Iterator, Sequence
from pathlib import PurePath
from typing import Any

from houseedge import catalogue
from houseedge.amounts import parse_number, parse_whole
from houseedge.analysis.bet import MONEY
from houseedge.analysis.sale_options import METER, on_terms
from houseedge.errors import InputError, LimitError, Notice, Place, about, quote, suggest
from houseedge.files.toml import Section, read_toml
from houseedge.games.flow import Flow
from houseedge.games.game import Game
from houseedge.games.registry import GAMES, read_wager
from houseedge.options import Upload
from houseedge.strategies.expression import Expression
from houseedge.strategies.kind import Located, is_strategy
from houseedge.strategies.language import MAX_STAKES, NET, OWN, StrategyCompiler, up
from houseedge.strategies.model import AfterRule, Assignments, Spot, Strategy
from houseedge.strategies.money import int_if_whole
from houseedge.wager.file import read_name
from houseedge.wager.model import Wager
from houseedge.wager.pays import unsigned
from houseedge.wager.pricing import with_paytable

MAX_BETS = 60

_KEYS = (
    *("name", "game", "description", "source"),
    *("stop", "short", "memory", "define", "bet", "after"),
)
_RESULTS = {"on_win": 1, "on_loss": -1, "on_push": 0}
_BET_KEYS = (
    *("name", "wager", "paytable", "meter", "amount", "when", "most"),
    *("odds", "odds_working", "take_down", *_RESULTS),
)


def read_strategy(file: Upload) -> Strategy:
    """The strategy in a file."""
    top, text = read_toml(*file)
    if "outcome" in top or "part" in top:
        cause = 'this is a wager, not a strategy. Name it in a strategy\'s [[bet]], as "wager".'
        raise InputError(cause, top.place())
    top.allow(_KEYS, "a strategy")
    game, tables = _game(top), top.sections("bet")
    if not tables:
        cause = 'there are no bets. Add [[bet]], with its "wager" and "amount".'
        raise InputError(cause, top.place())
    if len(tables) > MAX_BETS:
        raise LimitError(f"this passes the limit of {MAX_BETS} bets.", tables[MAX_BETS].place())
    flow, wagers = game.flow.load(), [_wager(table, file, game) for table in tables]
    line_bets = flow.line_bets
    names = _bet_names(tables, wagers)
    variables, defined = _named(top.section("memory")), _named(top.section("define"))
    for name in defined.values.keys() & variables.values.keys():
        raise InputError(f"{quote(name)} is in [memory] too. Rename one.", defined.place(name))
    places = [variables.place(name) for name in variables.values]
    memory = {
        name: int_if_whole(parse_number(unsigned(typed, place), place))
        for (name, typed), place in zip(variables.values.items(), places, strict=True)
    }
    lines = [
        (n.lower(), bool(line_bets and line_bets.side(wager)))
        for n, wager in zip(names, wagers, strict=True)
    ]
    for name in (name for name, each in defined.values.items() if isinstance(each, list | dict)):
        defined.text(name)
    defines = {name: defined.place(name) for name in defined.values}
    with about(top.place()):
        reader = StrategyCompiler(game.vocabulary(wagers[0].keys), flow, lines, memory, defines)
        parts = _TableReader(reader, flow, list(memory))
        spots = [parts.spot(*each) for each in zip(tables, names, wagers, strict=True)]
        afters = [parts.after(table) for table in top.sections("after")]
        reads, stop = dict(reader.reads), reader.test(top, "stop")
    changes = [*(a.change for a in afters), *(c for spot in spots for c in spot.changes.values())]
    rules = [*(a.when for a in afters if a.when), *(new for each in changes for _, new in each)]
    return Strategy(
        name=read_name(top) or PurePath(file.origin).stem,
        game=game,
        description=top.text("description") or "",
        source=top.text("source") or "",
        memory=memory,
        memory_places=places,
        spots=spots,
        afters=afters,
        stop=stop,
        stops_when_short=top.choice("short", ("skip", "stop")) == "stop",
        questions=[question for rule in rules for question in rule.questions],
        reads=reads,
        text=text,
        place=Place(file.origin),
        doubts=[*reader.doubts, *_doubts(spots, stop, game.round)],
    )


def _game(top: Section) -> Game[Any]:
    if name := top.choice("game", GAMES):
        return GAMES[name]
    lines = " or ".join(f'game = "{name}"' for name in GAMES)
    raise InputError(f"the game is missing. Put {lines} at the top.", top.place())


def _bet_names(tables: Sequence[Section], wagers: Sequence[Wager]) -> list[str]:
    names: list[str] = []
    for table, wager in zip(tables, wagers, strict=True):
        name = read_name(table) or wager.name
        if name.lower() in map(str.lower, names):
            if read_name(table):
                cause = f"another bet is named {quote(name)}. Give each its own name."
                raise InputError(cause, table.place("name"))
            name += f" (bet {len(names) + 1})"
        names.append(name)
    return names


def _named(table: Section) -> Section:
    """The table, once each of its keys is known to be usable as a name."""
    for name in table.values:
        if not name.isidentifier() or keyword.iskeyword(name) or name in ("true", "false"):
            cause = f"{quote(name)} cannot be a name. Use letters, digits and _, as in last_bet."
            raise InputError(cause, table.place(name))
    return table


def _wager(table: Section, strategy: Upload, game: Game[Any]) -> Wager:
    """A bet's wager, which may be written in place, in the catalogue or in a file of its own."""
    for key in (key for key in table.values if key in _KEYS and key not in _BET_KEYS):
        raise InputError(f'"{key}" is not a key of a bet. Move it to the top.', table.place(key))
    table.allow(_BET_KEYS, "a bet")
    name, place = table.text("wager"), table.place("wager")
    if not name or "amount" not in table:
        lacking = "amount = 10" if name else f'wager = "{catalogue.ids(game.name)[0]}"'
        raise InputError(f"this bet needs a line like {lacking}.", table.place())
    if "\n" in name:
        file = Upload(name, f"the wager at {place}")
    elif name.lower() in (*catalogue.ids(), *catalogue.strategy_ids()):
        file = Upload(catalogue.text(name.lower()), name.lower())
    elif isinstance(strategy, Located) and (beside := strategy.beside(name)):
        file = beside
    else:
        fix = catalogue.hint(name)
        if name.lower().endswith(".toml"):
            fix = "A path starts from the strategy's folder."
            if not isinstance(strategy, Located):
                fix = "No file can be read from here: put its text in three single quotes."
        raise InputError(f"there is no wager {quote(name)}. {fix}", place)
    if is_strategy(file):
        which = "the strategy itself" if file.content == strategy.content else "a strategy"
        raise InputError(f"{quote(name)} is {which}, and a bet takes a wager. Name one.", place)
    wager = read_wager(*file)
    if wager.game != game.name:
        cause = f"{wager.name} is a {wager.game} wager, and this is a {game.name} strategy."
        raise InputError(f"{cause} Choose a wager of that game.", place)
    try:
        (wager,) = on_terms([wager], {METER.name: table.values.get("meter")}, MONEY)
    except InputError as error:
        raise InputError(error.cause, table.place("meter")) from None
    paytable = table.text("paytable")
    return with_paytable(wager, paytable, table.place("paytable")) if paytable else wager


class _TableReader:
    """Reads the [[bet]] and [[after]] tables."""

    def __init__(self, reader: StrategyCompiler, flow: Flow, memory: Sequence[str]) -> None:
        self._reader, self._flow, self._memory = reader, flow, memory

    def spot(self, table: Section, name: str, wager: Wager) -> Spot:
        reader, line_bets = self._reader, self._flow.line_bets
        is_removable = self._flow.is_removable(wager)
        side = line_bets.side(wager) if line_bets else None
        most = parse_whole(table.values.get("most", 1), table.place("most"), 1, MAX_STAKES)
        removable = f'{wager.name} is on the table exactly when "when" holds'
        for key, is_wrong, cause in (
            ("most", is_removable and most > 1, f"{removable}, so only one is up."),
            ("take_down", is_removable, f"{removable}, so that is how it comes down."),
            ("take_down", side != "lay", "only a Don't bet can come down before it is settled."),
            ("odds", not side, f"{wager.name} takes no odds."),
            ("odds_working", "odds" not in table, 'this bet has no "odds".'),
        ):
            if key in table and is_wrong:
                raise InputError(f"{cause} Remove this line.", table.place(key))
        named = line_bets.named_odds(table.place("odds")) if line_bets and "odds" in table else None
        working, own = table.flag("odds_working"), [OWN] if side else []
        if working is None:
            working = bool(line_bets and line_bets.odds_work(wager))
        return Spot(
            name=name,
            wager=wager,
            place=table.place(),
            is_removable=is_removable,
            amount=reader.amount(table, "amount"),
            when=reader.test(table, "when"),
            most=most,
            odds=reader.amount(table, "odds", OWN) if "odds" in table and not named else None,
            named_odds=named,
            odds_working=working,
            take_down=reader.test(table, "take_down", OWN),
            changes={sign: self._change(table, key, NET, *own) for key, sign in _RESULTS.items()},
        )

    def after(self, table: Section) -> AfterRule:
        table.allow(("when", "set"), "an [[after]] rule")
        if "set" not in table:
            raise InputError("this rule sets nothing. Add set = { name = 0 }.", table.place())
        return AfterRule(self._reader.test(table, "when", after=True), self._change(table, "set"))

    def _change(self, table: Section, key: str, *sees: Any) -> Assignments:
        if not isinstance(table.values.get(key, {}), dict):
            raise InputError(f'write this like {key} = {{ step = "step + 1" }}.', table.place(key))
        values, memory = table.section(key), self._memory
        for name in (name for name in values.values if name not in memory):
            fix = suggest(name, memory) if memory else "Add it there, with its first value."
            raise InputError(f"{quote(name)} is not in [memory]. {fix}", values.place(name))
        return [
            (memory.index(name), self._reader.amount(values, name, *sees, after=True))
            for name in values.values
        ]


def _doubts(spots: Sequence[Spot], stop: Expression | None, round: str) -> Iterator[str]:
    """A warning for each place that counts a removable bet before that bet can be up."""
    early = [(0, stop)] + [
        (n, formula)
        for n, spot in enumerate(spots)
        for formula in (spot.when, spot.amount, spot.odds, spot.take_down)
    ]
    for n, formula in early:
        for later, other in enumerate(spots[n:], n):
            if formula and other.is_removable and up(later) in formula.reads:
                cause = f"up({other.name}) is always 0 here: that bet is made afresh for each"
                yield Notice(f"{cause} {round}, once it has been read.", formula.place)
