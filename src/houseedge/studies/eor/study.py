"""Effects of removal: the request, and each card's effect beside its tag."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from houseedge.analysis.bet import Bet, one_bet
from houseedge.approximate import Estimate
from houseedge.counting.effects import Effects, effects_of_removal
from houseedge.counting.tags import TAGS, Tags
from houseedge.display.result import JsonObject, Result
from houseedge.display.view import View
from houseedge.exhibits.effects import effects_sections
from houseedge.games.game import has_shoe
from houseedge.options import group
from houseedge.progress import Progress
from houseedge.studies.study import Study


class CardEffect(JsonObject):
    """The change in the player's return when one such card leaves the shoe."""

    card: str
    effect: Fraction | None  # None if the shoe cannot spare one


class EorResult(Result):
    """A wager's effects of removal, and a count's tags."""

    wager: str
    setting: str  # the table, in words
    house_edge: Fraction
    effects: Sequence[CardEffect]
    tags: Mapping[str, int]  # by card: those given, or else those suggested
    betting_correlation: Estimate | None  # None if all the effects, or all the tags, are alike


def effects_view(found: Effects) -> View:
    """Each card's effect beside its tag."""
    cards = [(card, effect, found.tags[card]) for card, effect in found.effects.items()]
    result = EorResult(
        wager=found.wager,
        setting=found.setting,
        house_edge=found.house_edge,
        effects=[CardEffect(card=card, effect=effect) for card, effect, _ in cards],
        tags=dict(found.tags),
        betting_correlation=found.correlation,
        warnings=found.warnings,
    )
    header = ("card", "effect", "tag", "house_edge", "betting_correlation")
    records = [(*card, found.house_edge, found.betting_correlation) for card in cards]
    return View(effects_sections(found), result, [header, *records], found.warnings)


@dataclass(frozen=True)
class EorRequest:
    """A bet, and the tags to judge."""

    bet: Bet = group(one_bet(has_shoe))
    tags: Tags | None = group(TAGS)


def run(request: EorRequest, progress: Progress) -> Effects:
    """The effects on the table's shoe."""
    return effects_of_removal(request.bet, request.tags, progress)


STUDY = Study(
    EorRequest, run, lambda _, found: effects_view(found), EorResult, has_shoe, has_charts=True
)
