"""A baccarat table: a shoe, the drawing rules, and how a bet's hands are dealt."""

from dataclasses import dataclass

from houseedge.cards.shoe import Shoe
from houseedge.games.baccarat.rules import STANDARD, DrawingRules


@dataclass(frozen=True, slots=True)
class BaccaratTable:
    """A shoe and the drawing rules. The last two fields are for a bet on several hands."""

    shoe: Shoe
    rules: DrawingRules = STANDARD
    spans: bool = False  # a bet stays up while no outcome matches
    replace: bool = False  # each of its hands is dealt from the full shoe

    @property
    def is_independent(self) -> bool:
        """Whether one hand leaves the chances of the next as they were."""
        return self.replace or self.shoe.infinite

    @property
    def setting(self) -> str:
        """The table in words, such as "8 decks · cards dealt stay out"."""
        parts = [self.shoe.name]
        if self.rules != STANDARD:
            parts.append(f"{self.rules.name} rules")
        if self.spans and self.shoe.infinite:
            parts.append("independent hands")
        elif self.spans:
            parts.append("each hand from the full shoe" if self.replace else "cards dealt stay out")
        return " · ".join(parts)

    @property
    def total_ways(self) -> int | None:
        """Ordered deals of six cards, unless the shoe is infinite."""
        return None if self.shoe.infinite else self.shoe.total_ways
