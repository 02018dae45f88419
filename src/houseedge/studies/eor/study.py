"""Effects of removal: the request, and each card's effect beside its tag."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from houseedge.analysis.bet import Bet, one_bet
from houseedge.approximate import Estimate
from houseedge.cards.card import RANKS, SUITS
from houseedge.counting.effects import Effects, effects_of_removal, tags_sentence
from houseedge.counting.tags import TAGS, Tags
from houseedge.display.blocks import Block, Grid, Heading
from houseedge.display.charts import Bar, Bars, Chart, tone
from houseedge.display.result import JsonObject, Result
from houseedge.display.view import Sections, View
from houseedge.figures import fixed, percent, signed
from houseedge.games.game import has_shoe
from houseedge.options import group
from houseedge.progress import Progress
from houseedge.studies.study import Study

_TITLE = "The player's gain when one card leaves"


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
    label = "Suggested tag" if found.suggested else "Tag"
    rows = [[card, _effect(effect), signed(str(tag))] for card, effect, tag in cards]
    plain: list[Block | Chart] = [Bars(_TITLE, _bars(cards)), Grid(["Card", "Effect", label], rows)]
    tens = " T is any ten-valued card." if len(cards) < len(RANKS) else ""
    sections: Sections = {
        "heading": [
            Heading(
                f"{found.wager} · effects of removal · {found.setting}",
                f"house edge {percent(found.house_edge)}",
            )
        ],
        "effects": _by_suit(cards) if len(cards) > len(RANKS) else plain,
        "notes": [
            "An effect is the exact change in the player's return when one such card leaves the "
            f"shoe.{tens}",
            tags_sentence(found),
        ],
    }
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
    return View(sections, result, [header, *records], found.warnings)


def _by_suit(cards: list[tuple[str, Fraction | None, int]]) -> list[Block | Chart]:
    """Each rank's four cards on one row, and a bar for each effect that a rank has."""
    rows, bars = [], []
    for n, rank in enumerate(RANKS):
        own = cards[n * len(SUITS) :][: len(SUITS)]
        rows.append([rank, *(f"{_effect(x)} ({signed(str(tag))})" for _, x, tag in own)])
        is_alike = len({effect for _, effect, _ in own}) == 1
        bars += _bars([(rank, *own[0][1:])] if is_alike else own)
    return [Bars(_TITLE, bars), Grid(["Effect (tag)", *map(str.capitalize, SUITS)], rows)]


def _effect(effect: Fraction | None) -> str:
    return "none left" if effect is None else signed(fixed(effect))


def _bars(cards: list[tuple[str, Fraction | None, int]]) -> list[Bar]:
    return [Bar(card, x, percent(x, 3), tone(x)) for card, x, _ in cards if x is not None]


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
