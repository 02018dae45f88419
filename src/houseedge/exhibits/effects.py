"""Effects of removal as a table and a chart, with each card's tag."""

from fractions import Fraction

from houseedge.cards.card import RANKS, SUITS
from houseedge.counting.effects import Effects, tags_sentence
from houseedge.display.blocks import Block, Grid, Heading
from houseedge.display.charts import Bar, Bars, Chart, tone
from houseedge.display.view import Sections
from houseedge.figures import fixed, percent, signed

_TITLE = "The player's gain when one card leaves"


def effects_sections(found: Effects) -> Sections:
    """The heading, the effects and the notes."""
    cards = [(card, effect, found.tags[card]) for card, effect in found.effects.items()]
    label = "Suggested tag" if found.suggested else "Tag"
    rows = [[card, _effect(effect), signed(str(tag))] for card, effect, tag in cards]
    plain: list[Block | Chart] = [Bars(_TITLE, _bars(cards)), Grid(["Card", "Effect", label], rows)]
    tens = " T is any ten-valued card." if len(cards) < len(RANKS) else ""
    return {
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
