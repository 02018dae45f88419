"""The capability to deal one round a card at a time, and say what a wager makes of it."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from houseedge.cards.card import Card
from houseedge.errors import Place
from houseedge.wager.settlement import Settlement

NEXT = Place.option("deal")
ANY, WINNER = "any", "winner"  # to ask for in place of a card: any card, or a whole winning round


class Held(NamedTuple):
    """One side's cards."""

    cards: Sequence[Card]
    total: str = ""
    places: int = 0  # how many cards it could get


class Deal(NamedTuple):
    """A round so far."""

    cards: Sequence[Card]  # as they left the shoe
    sides: Mapping[str, Held]
    reasons: Sequence[str]
    next: str = ""  # which card comes next; blank once the round is over
    verdict: str = ""
    tone: str = ""


# From the cards so far, what to deal next (if anything), the wager (if any), and the table.
Dealer = Callable[[list[Card], Card | str, Settlement | None, Any], Deal]
