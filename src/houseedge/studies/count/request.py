"""The request for a count, and the options that do not go together."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import TypeVar

from houseedge.analysis.bet import Bet
from houseedge.cards.shoe import MAX_CARDS
from houseedge.counting import limits
from houseedge.counting.ramp import Ramp, Step, read_ramp, read_trigger
from houseedge.counting.tags import TAGS, Tags, read_tags
from houseedge.errors import InputError, Place, quote
from houseedge.figures import counted, series
from houseedge.options import SEED, group, listed, option, switch, text, whole
from houseedge.studies.count.bets import BETS, IS_BET_GIVEN, MAIN, main_bet
from houseedge.wager.model import Wager
from houseedge.wager.pays import parse_money

_Each = TypeVar("_Each")
_DEALING = ("shoes", "seed", "dealt", "scheduler", "perfect")

# An option, why others do not go with it, and those others.
_APART = (
    ("perfect", "perfect play has no tags and no trigger.", ("ramp", "best_tags")),
    ("best_tags", "this finds the tags and the trigger.", ("tags", "trigger", "ramp")),
    ("ramp", "a ramp's first step is its trigger.", ("trigger",)),
    ("calculate", "this follows a count, and deals no shoes.", _DEALING),
    (
        "depth",
        "this follows a count for one hand, and deals no shoes.",
        (*_DEALING, "cut", "calculate", "bankroll", "main_bet"),
    ),
)
_NEEDS = {"level": "best_tags", "main": "main_bet", "every_hand": "main_bet"}
_DEFAULTS = {"cut": limits.CUT, "seed": SEED.default}


def _as_typed(typed: object, place: Place) -> Sequence[object]:
    """Left to be read once the number of wagers is known."""
    return listed(typed)


@dataclass(frozen=True)
class CountRequest:
    """Some bets, how the counter plays them, and how the figures are found."""

    bets: list[Bet] = group(BETS)
    is_bet_given: bool = group(IS_BET_GIVEN)
    cut: int = option(
        limits.CUT, whole(0, MAX_CARDS), "Cards behind the cut card.", label="Cards behind the cut"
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
    main: Wager | None = group(MAIN)
    every_hand: bool = option(
        False, switch, "The main bet is made on every hand.", label="Main bet on every hand"
    )
    dealt: bool = option(False, switch, "Score each bet by its result, not by its exact edge.")
    seed: int = group(SEED)
    jobs: int | None = option(None, whole(1, limits.MAX_JOBS), "Threads.", blank="one a core")
    scheduler: str | None = option(None, text, "Deal on this Dask cluster.", metavar="ADDRESS")

    def __post_init__(self) -> None:
        for name, cause, others in _APART:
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

    @property
    def bet(self) -> Bet:
        """The first."""
        return self.bets[0]

    @property
    def shoes_to_deal(self) -> int:
        """As given, or by default."""
        return self.shoes or (limits.CONFIRMING_SHOES if self.best_tags else limits.SHOES)

    def each_tags(self) -> Sequence[Tags | None]:
        """Each wager's. For one wager, several texts are the parts of one count."""
        tags = self.tags
        if tags is not None and len(self.bets) == 1 and all(isinstance(x, str) for x in tags):
            tags = [tags]
        return self._for_each("tags", tags, read_tags)

    def ramps(self) -> Sequence[Ramp | None]:
        """Each wager's, where a trigger is a ramp of one step."""
        if self.ramp is not None:
            return self._for_each("ramp", self.ramp, read_ramp)
        triggers = self._for_each("trigger", self.trigger, read_trigger)
        return [None if each is None else (Step(each),) for each in triggers]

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
        return main_bet(self.bet, self.main, self.main_bet)
