"""What a count found. Every figure is an estimate, with its error."""

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from houseedge.counting.attack import Attack
from houseedge.counting.effects import Effects
from houseedge.counting.estimates import Risk, Winnings

_FEW_BETS = 1000


class TrueCounts(NamedTuple):
    """The hands with a true count from `low` to just under `high`, with one unit bet on each."""

    low: Fraction | None  # None is open
    high: Fraction | None
    winnings: Winnings


class TagSearch(NamedTuple):
    """How the best tags were found."""

    level: int
    tried: int  # sets of tags whose win was calculated
    calculated: Winnings | None = None  # for the winner, where shoes were then dealt to confirm it


@dataclass(frozen=True, slots=True)
class Count:
    """What an attack wins over whole shoes."""

    attack: Attack
    counter_by_cut: tuple[Winnings, ...]  # from the cut card asked for, to shallower ones
    by_true_count: tuple[TrueCounts, ...]  # for a single wager
    by_wager: tuple[Winnings, ...] = ()  # where there are several bets; the main one is last
    risk: Risk | None = None
    ceiling_by_cut: tuple[Winnings, ...] = ()  # for perfect play
    shoes: int = 0  # none are dealt for a calculation
    seed: int | None = None
    dealt: bool = False  # bets were scored by their results, not by their exact returns
    trial_shoes: int = 0  # those on which the trigger was chosen
    search: TagSearch | None = None
    interrupted: bool = False
    misses_prizes: bool = False  # too few were dealt to show the risk

    @property
    def effects(self) -> Effects:
        """The first wager's effects of removal."""
        return self.attack.targets[0].effects

    @property
    def warnings(self) -> tuple[str, ...]:
        """The warnings about the attack, and those about the run."""
        warnings = self.attack.warnings
        if 0 < (bets := round(self.winnings.bets * self.shoes)) < _FEW_BETS:
            warnings.append(
                f"only {bets:,} of the hands dealt were bet, too few for the standard errors to "
                "be trusted. Deal more shoes."
            )
        if self.misses_prizes:
            warnings.append(
                "the largest prizes came up too seldom on these shoes for the standard deviation, "
                "and the figures that follow from it, to be trusted. Deal more shoes."
            )
        return tuple(warnings)

    @property
    def counter(self) -> Winnings | None:
        """What the count wins, at the cut card that was asked for."""
        return self.counter_by_cut[0] if self.counter_by_cut else None

    @property
    def ceiling(self) -> Winnings | None:
        """What perfect play wins, at the cut card that was asked for."""
        return self.ceiling_by_cut[0] if self.ceiling_by_cut else None

    @property
    def by_cut(self) -> tuple[Winnings, ...]:
        """What the count wins at each cut card, or what perfect play does if there is no count."""
        return self.counter_by_cut or self.ceiling_by_cut

    @property
    def winnings(self) -> Winnings:
        """The headline figures: the win at the cut card that was asked for."""
        return self.by_cut[0]

    @property
    def hands(self) -> int:
        """The number of hands that were dealt."""
        return round(self.winnings.hands * self.shoes)

    @property
    def cut(self) -> int:
        """The cards behind the cut card."""
        return self.winnings.cut

    @property
    def share_of_perfect(self) -> float | None:
        """The count's win over perfect play's on the same shoes, if both were found."""
        if not (self.counter and self.ceiling and self.ceiling.units_per_shoe > 0):
            return None
        return self.counter.units_per_shoe / self.ceiling.units_per_shoe
