"""A wager under one pay table and on one set of terms, with all that its file wrote."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from houseedge.errors import Place
from houseedge.wager.condition import ALWAYS, Condition
from houseedge.wager.multiplier import MultipliedBy, Multiplier
from houseedge.wager.pays import Pay
from houseedge.wager.sale import Jackpot, Sale
from houseedge.wager.vocabulary import Raises


@dataclass(frozen=True, slots=True)
class Outcome:
    """A condition, and what the bet pays when it holds."""

    name: str
    when: Condition
    pay: Pay  # as paid, on the wager's terms; where outcomes combine, the settlement applies those
    place: Place
    part: int  # its place in `Wager.parts`
    felt: Pay  # as the pay table prints it: before any cap, chip or fee
    pays: tuple[Pay | None, ...]  # as written, for each pay table or the only one; None skips it
    position: int  # in `Wager.listed`
    rule: str = ""  # the author's wording
    envy: Fraction = Fraction()  # money, to each of the other players
    seats: int = 1  # one of so many players takes the prize, and `pay` is the mean over them
    multiplied_by: MultipliedBy | None = None
    on: str = "all"  # the stake that the pay applies to: "all", the first "bet" or the "raise"
    also: bool = False  # its pay is added, and it settles nothing

    @property
    def is_catch_all(self) -> bool:
        """Whether it has no condition."""
        return not self.when.text


@dataclass(frozen=True, slots=True)
class Part:
    """A share of the stake with outcomes of its own. An ordinary wager is one part."""

    name: str
    stake: Fraction


@dataclass(frozen=True, slots=True)
class Wager:
    """A file's wager. `wager.pricing` gives it under another pay table, or on other terms."""

    name: str
    game: str
    outcomes: tuple[Outcome, ...]  # those of this pay table, of all parts, in the file's order
    parts: tuple[Part, ...]
    description: str
    source: str
    adds: bool  # every matching outcome pays, not only the first
    fee: Fraction  # paid up front on one unit; a fee on a win is in the pays
    keys: Mapping[str, Any] = field(hash=False)  # the values of the keys that only its game has
    text: str  # the file, as clean TOML
    origin: str
    doubts: tuple[str, ...] = ()  # warnings about how the file was read
    listed: tuple[Outcome, ...] = ()  # every outcome of the file; read only their `pays`
    paytables: tuple[str, ...] = ()  # none, if every pay is plain
    paytable: str = ""
    is_chosen: bool = False  # that pay table was asked for, and is not merely the first
    sale: Sale = Sale()  # noqa: RUF009
    jackpot: Jackpot | None = None
    offered: Condition = ALWAYS  # the bet exists only where this holds
    offered_at: Place | None = None
    multiplier: Multiplier | None = None
    raises: Raises | None = None  # if the bettor has a choice

    @property
    def place(self) -> Place:
        """The file, for errors and warnings about the whole wager."""
        return Place(self.origin)

    @property
    def pays_one_outcome(self) -> bool:
        """Whether the first match settles the whole bet, so that outcomes never combine."""
        return not (self.adds or self.has_stake_keys) and len(self.parts) == 1

    @property
    def has_stake_keys(self) -> bool:
        """Whether its results depend on a raise, or on an outcome that pays `also`."""
        return bool(self.raises and self.raises.most) or any(each.also for each in self.listed)

    @property
    def has_best_play(self) -> bool:
        """Whether some choice is left to the bettor, so that the chances depend on the pays."""
        return bool(self.raises and self.raises.is_solved)

    @property
    def has_envy(self) -> bool:
        """Whether the other players' results pay this one."""
        return self.sale.players > 1 and any(outcome.envy for outcome in self.outcomes)

    def full_name(self, outcome: Outcome) -> str:
        """The outcome's name, with its part's name if the stake is split."""
        part = self.parts[outcome.part].name
        return f"{part}: {outcome.name}" if len(self.parts) > 1 else outcome.name
