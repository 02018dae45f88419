"""A craps table when the bet is made: the rules, the dice, the point and the odds allowed."""

from dataclasses import dataclass
from fractions import Fraction

from houseedge.errors import InputError, Place
from houseedge.figures import series
from houseedge.games.craps.dice import FAIR, Dice
from houseedge.games.craps.rules import STANDARD, CrapsRules

THREE_FOUR_FIVE = {4: 3, 5: 4, 6: 5, 8: 5, 9: 4, 10: 3}


@dataclass(frozen=True, slots=True)
class Odds:
    """The multiple of the flat bet that is taken, or laid to win; None for 3-4-5."""

    multiple: Fraction | None

    def on(self, point: int) -> Fraction:
        """The multiple behind this point."""
        return Fraction(THREE_FOUR_FIVE[point]) if self.multiple is None else self.multiple

    def __str__(self) -> str:
        return f"{'3-4-5' if self.multiple is None else self.multiple}× odds"


@dataclass(frozen=True, slots=True)
class CrapsTable:
    """All that a craps bet's chances depend on."""

    rules: CrapsRules = STANDARD
    dice: Dice = FAIR
    point: int | None = None  # 0 is a come-out roll; None leaves it to the wager
    odds: Odds | None = None

    def __post_init__(self) -> None:
        points, name = self.rules.points, self.rules.name
        if self.point and self.point not in points:
            choices = series([*points, "0 for a come-out roll"], "or")
            cause = f"{self.point} is not a point under {name} rules. Choose {choices}."
            raise InputError(cause, Place.option("point"))
        others = [point for point in points if point not in THREE_FOUR_FIVE]
        if self.odds and self.odds.multiple is None and others:
            cause = f"3-4-5 sets no odds on {series(others)}, which {name} rules make points."
            raise InputError(f"{cause} Give one multiple, such as 2.", Place.option("odds"))

    @property
    def setting(self) -> str:
        """The table in a few words."""
        parts = [f"{self.rules.name} rules"]
        if dice := self.dice.setting:
            parts.append(dice)
        if self.point:
            parts.append(f"point {self.point}")
        if self.odds:
            parts.append(str(self.odds))
        return " · ".join(parts)
