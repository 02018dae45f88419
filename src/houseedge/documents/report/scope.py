"""What the user asks of a report, and the list of what it leaves out."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from houseedge.errors import InputError, Place
from houseedge.figures import series
from houseedge.options import listed, one_of, words

PROTECTION = {
    "counting": "card counting",
    "seen-card": "a seen card",
    "dice-control": "dice control",
    "rebate": "rebates and luck",
}
# By the name that leaves it out, each section in a sentence.
SECTIONS = {
    "contents": "the contents",
    "signatures": "the signatures",
    "rack-card": "the rack card",
    "game": "the rules of the game",
    "examples": "the worked examples",
    "players": "the return by players and by meter",
    "decks": "the edge by number of decks",
    "charts": "the charts",
    "simulation": "the simulation",
    **PROTECTION,
    "method": "the method",
    "conditions": "the conditions as written",
    "files": "the settings and source files",
}
NAMES = (*SECTIONS, "protection")
_UNMISSED = ("contents", "signatures", "rack-card", "charts")  # they hold no finding of their own


def section_names(typed: object, place: Place) -> frozenset[str]:
    """Reads sections by name. "protection" stands for all four of its questions."""
    read = one_of(NAMES, "a section of the report")
    names = {read(name, place) for each in listed(typed) for name in words(each)}
    if not names:
        raise InputError(f"this names no section. Choose from: {', '.join(NAMES)}.", place)
    return frozenset([*names, *(PROTECTION if "protection" in names else ())])


@dataclass(frozen=True)
class ReportScope:
    """The choices that hold for a whole report. Its sections add what they could not do."""

    seed: int = 1
    trials: int | None = None
    cut: int | None = None  # cards behind the cut card, if not as the game is usually dealt
    players: Sequence[int] = ()  # the numbers to set side by side, if not the usual ones
    omitted: frozenset[str] = frozenset()
    needs_installing: list[str] = field(default_factory=list)

    def has(self, section: str) -> bool:
        """Whether the report is to have this section."""
        assert section in SECTIONS
        return section not in self.omitted

    def left_out(self) -> list[str]:
        """Sentences for the first page, so that no reader takes silence for a clean result."""
        asked = [x for name, x in SECTIONS.items() if not self.has(name) and name not in _UNMISSED]
        said = [f"Left out at the author's request: {'; '.join(asked)}."] if asked else []
        if lacking := list(dict.fromkeys(self.needs_installing)):
            said.append(
                f"This report was made in a browser, so it leaves out {series(lacking)}. The "
                "installed program includes all of that."
            )
        return said
