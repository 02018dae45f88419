"""The request for a count: its wagers, its options, and those that do not go together."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from numbers import Real
from typing import TypeVar

from houseedge import catalogue
from houseedge.analysis.bet import MONEY, WAGER, Bet, for_one_player, one_bet
from houseedge.cards.shoe import MAX_CARDS
from houseedge.counting import limits
from houseedge.counting.ramp import BetStep, Ramp, read_ramp, read_trigger
from houseedge.counting.scope import USUAL, CountStyle, sized
from houseedge.counting.tags import TAGS, Tags, read_tags
from houseedge.errors import InputError, LimitError, Place, quote
from houseedge.figures import counted, series
from houseedge.games.game import has_shoe
from houseedge.games.registry import GAMES, catalogue_wager, games_with
from houseedge.installed import require_installed
from houseedge.options import (
    SEED,
    Group,
    Option,
    Values,
    group,
    listed,
    option,
    switch,
    text,
    whole,
)
from houseedge.wager.model import Wager
from houseedge.wager.pays import parse_money

_Each = TypeVar("_Each")
_DEALING = ("shoes", "seed", "dealt", "scheduler", "perfect")

# An option, why others do not go with it, and those others.
_INCOMPATIBLE = (
    ("perfect", "perfect play has no tags and no trigger.", ("ramp", "best_tags", "running")),
    ("best_tags", "this finds the tags and the trigger.", ("tags", "trigger", "ramp")),
    ("best_tags", "this finds balanced tags, which are bet by the true count.", ("running",)),
    ("ramp", "a ramp's first step is its trigger.", ("trigger",)),
    ("calculate", "this follows a count, and deals no shoes.", _DEALING),
    (
        "depth",
        "this follows a count for one hand, and deals no shoes.",
        (*_DEALING, "cut", "after_cut", "calculate", "bankroll", "main_bet"),
    ),
)
_NEEDS = {"level": "best_tags", "main": "main_bet", "every_hand": "main_bet"}
_DEFAULTS = {"cut": limits.CUT, "after_cut": USUAL.after_cut, "seed": SEED.default}

_MONEY = MONEY._replace(default=limits.BET)  # until the worst bet is known
_ASKED = MONEY._replace(
    help=f"Each bet, in money; by default the worst for the house, or else {limits.BET}.",
    blank="the worst",
)
_GAMES = tuple(f"{game.name}/" for game in games_with(has_shoe))


def _main(typed: object, place: Place) -> object:
    """A name is a catalogue id; a path has become its content by now."""
    return (
        catalogue_wager(typed.strip().lower())
        if isinstance(typed, str)
        else WAGER.read(typed, place)
    )


def _wagers(typed: object, place: Place) -> list[object]:
    if not 0 < len(given := listed(typed)) <= limits.MAX_WAGERS:
        raise LimitError(f"give 1 to {limits.MAX_WAGERS} wagers.", place)
    return [WAGER.read(each, place) for each in given]


def _bets(values: Values) -> list[Bet]:
    values = {**values, MONEY.name: values[MONEY.name] if _ASKED.is_given(values) else None}
    sold = for_one_player(_WAGERS.value(values), values, has_shoe, _MONEY)
    return [Bet(each, GAMES[each.game].table(values, each.keys), each.sale.bet) for each in sold]


_WAGERS = WAGER._replace(read=_wagers, repeats=True)
_BETS = Group(lambda: [_WAGERS, *list(one_bet(has_shoe, _ASKED).options())[1:]], _bets)
_IS_BET_GIVEN = Group(list, _ASKED.is_given)
_MAIN = Option(
    "main",
    _main,
    help="That bet's wager; in baccarat, Banker by default.",
    label="Main bet's wager",
    metavar="WAGER",
    blank="the usual",
    choices={name: name for name in catalogue.ids() if name.startswith(_GAMES)},
    file="main wager",
)


def _main_bet(bet: Bet, named: Wager | None, money: Fraction) -> Bet:
    """The main bet: this much money on the named wager, or else on the game's usual one, at this
    bet's table.
    """
    usual, place = bet.game.counting.load().main_wager, Place.option("main_bet")
    wager = named or (catalogue_wager(usual) if usual else None)
    if wager is None:
        raise InputError("this game has no usual main bet.", place, "Name one with $main.")
    first = bet.wager
    if wager.game != first.game or wager.keys != first.keys or wager.offered.text:
        cause = f"{wager.name} is not a bet on every hand that {first.name} is dealt."
        raise InputError(f"{cause} Name another.", Place.option("main"))
    wager = sized(wager, money, place, first.sale.chip)
    return Bet(wager, bet.table, money)


def _as_typed(typed: object, place: Place) -> Sequence[object]:
    """Leaves the values to be read once the number of wagers is known."""
    return listed(typed)


@dataclass(frozen=True)
class CountRequest:
    """Some bets, how the counter plays them, and how the figures are found."""

    bets: list[Bet] = group(_BETS)
    is_bet_given: bool = group(_IS_BET_GIVEN)
    cut: int = option(
        limits.CUT, whole(0, MAX_CARDS), "Cards behind the cut card.", label="Cards behind the cut"
    )
    after_cut: int = option(
        USUAL.after_cut,
        whole(0, 1),
        "Hands dealt after the one in which the cut card comes out: 1 or 0.",
        label="Hands after the cut card",
        choices={"1": "One more", "0": "None"},
    )
    shoes: int | None = option(
        None,
        whole(limits.MIN_SHOES, limits.MAX_SHOES),
        f"Shoes to deal: {limits.SHOES:,}, or {limits.CONFIRMING_SHOES:,} for the best tags.",
        label="Shoes",
        blank="automatic",
    )
    trigger: Sequence[object] | None = option(
        None,
        _as_typed,
        "Bet at this true count or more.",
        label="Bet at true count",
        metavar="COUNT",
        blank="the best",
        repeats=True,
    )
    tags: Sequence[object] | None = group(TAGS._replace(read=_as_typed))
    running: bool = option(
        False,
        switch,
        "The trigger or the ramp is of running counts, as for unbalanced tags.",
        label="Bet by the running count",
    )
    perfect: bool = option(
        False, switch, "Bet whenever the exact edge favors the player.", label="Perfect play only"
    )
    calculate: bool = option(
        False, switch, "Sum over the depths, and deal no shoes.", label="Calculate, with no shoes"
    )
    depth: int | None = option(
        None,
        whole(0, 10**9),
        "Exact figures for one hand, with so many cards unseen.",
        label="Cards unseen",
        blank="whole shoes",
    )
    best_tags: bool = option(
        False, switch, "Search for the balanced tags that win most.", label="Find the best tags"
    )
    level: int | None = option(
        None,
        whole(1, limits.MAX_LEVEL),
        f"The largest tag in that search; {limits.LEVEL} by default.",
        label="Largest tag",
    )
    ramp: Sequence[object] | None = option(
        None,
        _as_typed,
        "The units bet from each true count up.",
        label="Ramp of bets",
        metavar="RAMP",
        blank="flat",
        example="4=1,6=2,8=4",
        accepts="str | Mapping[Any, Number]",
        repeats=True,
    )
    bankroll: Fraction | None = option(
        None,
        parse_money,
        "The counter's money, for the risk of ruin.",
        label="Bankroll",
        metavar="AMOUNT",
    )
    main_bet: Fraction | None = option(
        None,
        parse_money,
        "The money that the table requires on a main bet.",
        label="Main bet required",
        metavar="AMOUNT",
        blank="none",
    )
    main: Wager | None = group(_MAIN)
    every_hand: bool = option(
        False, switch, "The main bet is made on every hand.", label="Main bet on every hand"
    )
    dealt: bool = option(False, switch, "Score each bet by its result, not by its exact edge.")
    seed: int = group(SEED)
    jobs: int | None = option(
        None, whole(1, limits.MAX_JOBS), "How many threads to deal on.", blank="one a core"
    )
    scheduler: str | None = option(None, text, "Deal on this Dask cluster.", metavar="ADDRESS")

    def __post_init__(self) -> None:
        for name, cause, others in _INCOMPATIBLE:
            for other in (x for x in others if self._has(name) and self._has(x)):
                raise InputError(cause, Place.option(name), f"Leave out this, or ${other}.")
        for name, needed in _NEEDS.items():
            if self._has(name) and not self._has(needed):
                raise InputError("", Place.option(name), f"this goes with ${needed}. Add that.")
        for name in filter(self._has, ("depth", "calculate") if len(self.bets) > 1 else ()):
            raise InputError("this takes one wager. Count them one at a time.", Place.option(name))
        if self.calculate and self.bankroll and self.main_bet:
            cause = "the risk of two bets on one hand is found only by dealing."
            raise InputError(cause, Place.option("bankroll"), "Leave out $calculate or $main_bet.")

    def _has(self, name: str) -> bool:
        value = getattr(self, name)
        return value is not None and value is not False and value != _DEFAULTS.get(name)

    def for_browser(self) -> "CountRequest":
        """The same count with no shoes dealt, unless it asks for what only dealing can give."""
        for name in filter(self._has, _DEALING):
            fix = "Leave this out, and the count is calculated here."
            require_installed("dealing shoes", Place.option(name), fix)
        if len(self.bets) > 1:
            require_installed("counting several wagers at once")
        if self.bankroll and self.main_bet:
            require_installed("the risk of two bets on one hand", Place.option("bankroll"))
        return self if self.depth is not None else replace(self, calculate=True)

    @property
    def bet(self) -> Bet:
        """The first wager, at its table."""
        return self.bets[0]

    @property
    def style(self) -> CountStyle:
        """Which count is bet by, and how a shoe ends."""
        return CountStyle(self.running, self.after_cut)

    @property
    def shoes_to_deal(self) -> int:
        """The number of shoes that was given, or else the default."""
        return self.shoes or (limits.CONFIRMING_SHOES if self.best_tags else limits.SHOES)

    def each_tags(self) -> Sequence[Tags | None]:
        """The tags of each wager. For one wager, several texts are the parts of one count."""
        tags = self.tags
        is_one_count = str | Real if len(self.bets) == 1 else Real
        if tags is not None and all(isinstance(x, is_one_count) for x in tags):
            tags = [tags]
        return self._for_each("tags", tags, read_tags)

    def ramps(self) -> Sequence[Ramp | None]:
        """The ramp of each wager. A trigger is a ramp of one step."""
        if self.ramp is not None:
            return self._for_each("ramp", self.ramp, read_ramp)
        triggers = self._for_each("trigger", self.trigger, read_trigger)
        return [None if each is None else (BetStep(each),) for each in triggers]

    def _for_each(
        self, name: str, given: Sequence[object] | None, read: Callable[[object, Place], _Each]
    ) -> Sequence[_Each | None]:
        place, wagers = Place.option(name), len(self.bets)
        if given is None:
            return [None] * wagers
        if len(set(map(repr, given))) == 1:
            given = [given[0]] * wagers
        if len(given) != wagers:
            cause = f"this option was given {series([*map(quote, given[:9])]) or 'nothing'}"
            fix = "Give one value, or one for each wager."
            raise InputError(f"{cause}, for {counted(wagers, 'wager')}. {fix}", place)
        return [read(each, place) for each in given]

    def main_at_table(self) -> Bet | None:
        """The main bet that the table requires, if any."""
        if self.main_bet is None:
            return None
        return _main_bet(self.bet, self.main, self.main_bet)
