"""Who draws a third card. The exact engine, the simulators and the workbook all read this table."""

from dataclasses import dataclass, field
from pathlib import PurePath

from houseedge.errors import InputError
from houseedge.files.toml import read_toml

NATURAL = 8  # a two-card total this high, on either side, stops both
ANY_CARD = frozenset(range(10))
NO_CARD: frozenset[int] = frozenset()

# Banker's two-card total -> the Player third cards that make Banker draw.
DRAWS_AGAINST = (
    ANY_CARD,  # 0
    ANY_CARD,  # 1
    ANY_CARD,  # 2
    ANY_CARD - {8},  # 3
    frozenset({2, 3, 4, 5, 6, 7}),  # 4
    frozenset({4, 5, 6, 7}),  # 5
    frozenset({6, 7}),  # 6
    NO_CARD,  # 7
)


@dataclass(frozen=True, slots=True)
class DrawingRules:
    """When each side draws a third card."""

    name: str = field(default="standard", compare=False)
    player_draws: frozenset[int] = frozenset(range(6))  # on these two-card totals
    banker_draws: frozenset[int] = frozenset(range(6))  # on these, when Player stands
    banker_draws_against: tuple[frozenset[int], ...] = DRAWS_AGAINST

    def player_takes(self, player: int, banker: int) -> bool:
        """Whether Player draws, given the two-card totals."""
        return max(player, banker) < NATURAL and player in self.player_draws

    def banker_takes(self, player: int, banker: int, fifth: int) -> bool:
        """Whether Banker draws, given the two-card totals and the fifth card's value.

        >>> STANDARD.banker_takes(5, 3, fifth=8), STANDARD.banker_takes(6, 3, fifth=8)
        (False, True)
        """
        if self.player_takes(player, banker):
            return fifth in self.banker_draws_against[banker]
        return max(player, banker) < NATURAL and banker in self.banker_draws


STANDARD = DrawingRules()
NAMED = {"standard": STANDARD}


def parse_rules(content: bytes | str, origin: str) -> DrawingRules:
    """A rules file. What it leaves out stays standard."""
    top, _ = read_toml(content, origin)
    top.choice("game", ["baccarat"])
    keys = ("player_draws", "banker_draws", "banker_draws_against")
    top.allow(("name", "game", *keys), "baccarat rules")
    if not any(key in top for key in keys):
        raise InputError(f"the file has no rules. Give any of {', '.join(keys)}.", top.place())
    against = top.section("banker_draws_against")
    against.allow(map(str, range(NATURAL)), "this table, which is by Banker's total")
    return DrawingRules(
        top.text("name") or PurePath(origin).stem,
        top.numbers("player_draws", range(NATURAL), STANDARD.player_draws),
        top.numbers("banker_draws", range(NATURAL), STANDARD.banker_draws),
        tuple(
            against.numbers(str(total), range(10), cards)
            for total, cards in enumerate(DRAWS_AGAINST)
        ),
    )
