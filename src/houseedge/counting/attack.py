"""Who counts what: the wagers, their tags and ramps, and the main bet that the table requires."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple

from houseedge.analysis.bet import Bet
from houseedge.counting.effects import Effects, effects_on
from houseedge.counting.limits import BET
from houseedge.counting.ramp import Ramp
from houseedge.counting.scope import USUAL, Countable, CountStyle
from houseedge.counting.tags import TAGS, Tags, starting_count
from houseedge.errors import InputError, Place
from houseedge.figures import series
from houseedge.progress import Progress


def stake_of(bet: Bet) -> Fraction:
    """The money in one unit: the bet and its fee."""
    return (bet.money or BET) * (1 + bet.wager.fee)


@dataclass(frozen=True, slots=True)
class Target:
    """A wager, and the count that is kept for it."""

    countable: Countable
    effects: Effects
    ramp: Ramp | None  # None until a trigger is chosen; empty if no true count is worth a bet
    is_chosen: bool  # the trigger is not the user's

    @property
    def tags(self) -> list[int]:
        """The count's tag for each kind of card."""
        return list(self.effects.tags.values())

    @property
    def start(self) -> int | None:
        """The running count from the cards already out; None if they are not known."""
        return starting_count(self.tags, self.countable.counts, self.countable.shoe.decks)

    @property
    def trigger(self) -> Fraction | None:
        """The lowest true count that is bet."""
        return self.ramp[0].true_count if self.ramp else None

    def with_tags(self, tags: Sequence[int]) -> "Target":
        """This attack with other tags."""
        named = dict(zip(self.countable.cards, tags, strict=True))
        return replace(self, effects=effects_on(self.countable, named))


class WinningMeter(NamedTuple):
    """The amounts on one meter from which a wager is beaten, with any others as they stand."""

    wager: str
    meter: str
    amounts: tuple[float, ...]  # for the count to win each of the `GRADES`; none if not calculated
    break_even: Fraction | None  # above this, a player has the edge without counting


@dataclass(frozen=True, slots=True)
class Attack:
    """All that a counter does at one table. Figures are in units of the first wager."""

    targets: tuple[Target, ...]
    is_counted: bool  # or else there is only perfect play
    main: Countable | None = None
    every_hand: bool = False  # the main bet is made even on hands with no other
    bankroll: Fraction | None = None  # money
    asks_risk: bool = False  # a ramp or a bankroll was given
    is_bet_worst: bool = False  # no bet was given, and this is the one worst for the house
    winning_meters: tuple[WinningMeter, ...] = ()

    def __post_init__(self) -> None:
        if self.bankroll and self.is_multiplied:
            cause = "a count scores a random multiplier by its mean, so it cannot give the risk."
            raise InputError(cause, Place.option("bankroll"), "Leave this out.")

    @property
    def is_multiplied(self) -> bool:
        """Whether some wager has a random multiplier, whose variance the kernels do not see."""
        bets = [*(target.countable for target in self.targets), *filter(None, [self.main])]
        return any(each.bet.wager.multiplier for each in bets)

    @property
    def first(self) -> Countable:
        """The first wager. They all have its shoe, its dealing and its kinds of card."""
        return self.targets[0].countable

    @property
    def style(self) -> CountStyle:
        """The way of counting, which is the same for all the wagers."""
        return self.first.style

    @property
    def name(self) -> str:
        """The names of the counted wagers, as one phrase."""
        return series([target.effects.wager for target in self.targets])

    @property
    def names(self) -> list[str]:
        """The name of each wager, and then that of the main bet."""
        main = [f"{self.main.bet.wager.name} (main bet)"] if self.main else []
        return [*(target.effects.wager for target in self.targets), *main]

    @property
    def setting(self) -> str:
        """The table, and the terms of all the wagers."""
        words = (x for target in self.targets for x in target.effects.setting.split(" · "))
        return " · ".join(dict.fromkeys(words))

    def require_count(self) -> None:
        """Refuse an attack in which some wager has no tags."""
        for target in (target for target in self.targets if not any(target.tags)):
            cause = f"every card has the same effect on {target.effects.wager}"
            fix = "Give some, or deal shoes with $perfect."
            raise InputError(f"{cause}, so there are no tags to suggest.", TAGS.place, fix)

    def worth(self, countable: Countable) -> Fraction:
        """One unit of this wager, in units of the first."""
        return stake_of(countable.bet) / stake_of(self.first.bet)

    @property
    def warnings(self) -> list[str]:
        """The warnings about the wagers and their tags."""
        warnings = [each for target in self.targets for each in target.effects.warnings]
        if self.first.rules and self.first.rules.burns_the_rest:
            warnings.append(
                f"each round is taken to use {len(self.first.dealing.slots)} cards, the most that "
                "its steps deal. Those that it does not need are burnt face up."
            )
        if self.is_counted and any(target.start is None for target in self.targets):
            warnings.append(
                "the count starts at 0, without the cards missing from this shoe: unbalanced tags "
                "need the number of decks, which a shoe file does not give. Balance the tags, or "
                "give the decks and remove the cards."
            )
        return list(dict.fromkeys(warnings))


def plan(
    bets: Sequence[Bet],
    tags: Sequence[Tags | None],
    ramps: Sequence[Ramp | None],
    perfect: bool,
    main: Bet | None,
    progress: Progress,
    style: CountStyle = USUAL,
) -> Attack:
    """The attack on these wagers, each with its own tags and ramp.

    Tags that are not given are suggested.
    """
    if perfect and any([*tags, *ramps]):
        cause = "perfect play has no tags and no trigger."
        raise InputError(f"{cause} Leave them out, or leave this out.", Place.option("perfect"))
    if any(each is not None and not any(each.values()) for each in tags):
        cause = "every tag is 0, so the count never moves."
        raise InputError(f"{cause} Tag a card.", Place.option("tags"))
    every = [*bets, *([main] if main else [])]
    detail = max(Countable(bet).detail for bet in every)
    for bet in (bet for bet in every if bet.table != bets[0].table):
        cause = f"this wager is not dealt as {bets[0].wager.name} is, so they cannot share shoes."
        raise InputError(f"{cause} Count them apart.", bet.wager.place)
    countables = [Countable(bet, detail, progress, style) for bet in every]
    targets = tuple(
        Target(countable, effects_on(countable, own), ramp, ramp is None)
        for countable, own, ramp in zip(countables, tags, ramps, strict=False)
    )
    is_counted = not perfect and any(target.ramp or any(target.tags) for target in targets)
    return Attack(targets, is_counted, countables[-1] if main else None)


def check_cut(cut: int, countable: Countable, can_stop: bool = False) -> None:
    """Refuse a cut card that the shoe has no room for. `can_stop` offers `after_cut` as a fix."""
    size, after = countable.shoe.size, countable.style.after_cut
    least = (1 + after) * len(countable.dealing.slots)
    place, burnt = Place.option("cut"), countable.dealing.most_burnt
    if (most := size - burnt) < least:
        cause = (
            f"a shoe of {size} cards is too short for {'the burn and ' if burnt else ''}a cut card."
        )
        raise InputError(f"{cause} Give it at least {least + burnt}.")
    fix = f"Give {least} to {most:,}."
    if cut < least:
        could_stop = after and cut >= len(countable.dealing.slots) and can_stop
        raise InputError(
            f"a cut card {cut} from the end could exhaust the shoe: the hand in which it comes out "
            f"{'and the one after ' if after else ''}can take {least} cards. {fix}",
            place,
            "Or, if no hand follows that one, give $after_cut 0." if could_stop else "",
        )
    if cut > most:
        cause = f"the shoe has {size:,} cards" + (
            f", and the burn can take {burnt}" if burnt else ""
        )
        raise InputError(f"{cause}, so a cut card {cut:,} from the end is too far in. {fix}", place)
