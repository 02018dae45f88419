"""What a come-out roll does. Any total that neither wins nor loses becomes the point."""

from dataclasses import dataclass, field
from pathlib import PurePath

from houseedge.errors import InputError
from houseedge.files.toml import read_toml

TOTALS = range(2, 13)


@dataclass(frozen=True, slots=True)
class CrapsRules:
    """The totals that settle a Pass bet on the come-out."""

    name: str = field(compare=False)
    naturals: frozenset[int]  # win for Pass
    craps: frozenset[int]  # lose for Pass

    @property
    def points(self) -> tuple[int, ...]:
        """The totals that become the point."""
        return tuple(total for total in TOTALS if total not in self.naturals | self.craps)

    def result(self, point: int, total: int) -> tuple[bool, bool, int]:
        """Whether Pass wins, whether it loses, and the point after the roll (0 for none).

        >>> STANDARD.result(0, 4), STANDARD.result(4, 7)
        ((False, False, 4), (False, True, 0))
        """
        won = total == point if point else total in self.naturals
        lost = total == 7 if point else total in self.craps
        return won, lost, 0 if won or lost else point or total


STANDARD = CrapsRules("standard", frozenset({7, 11}), frozenset({2, 3, 12}))
NAMED = {
    "standard": STANDARD,
    "textbook": CrapsRules("textbook", frozenset({7, 11}), frozenset({2, 3})),
    "crapless": CrapsRules("crapless", frozenset({7}), frozenset()),
}


def parse_rules(content: bytes | str, origin: str) -> CrapsRules:
    """A rules file. What it leaves out stays standard."""
    top, _ = read_toml(content, origin)
    top.choice("game", ["craps"])
    top.allow(("name", "game", "naturals", "craps"), "craps rules")
    if "naturals" not in top and "craps" not in top:
        raise InputError("the file has no rules. Give naturals, craps or both.", top.place())
    naturals = top.numbers("naturals", TOTALS, STANDARD.naturals)
    craps = top.numbers("craps", TOTALS, STANDARD.craps)
    if both := naturals & craps:
        cause = f"{min(both)} is in both naturals and craps. Give both lists, with it in one."
        raise InputError(cause, top.place("craps" if "craps" in top else "naturals"))
    if 7 not in naturals | craps:
        cause = "7 cannot be a point, since it ends one. Put it in naturals or craps."
        raise InputError(cause, top.place("naturals"))
    return CrapsRules(top.text("name") or PurePath(origin).stem, naturals, craps)
