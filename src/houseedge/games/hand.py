"""The capability to play one hand out from its cards."""

from collections.abc import Callable, Sequence
from typing import Any

from houseedge.cards.card import Card
from houseedge.display.view import View
from houseedge.games.game import Capability

# From the cards, the table, and whether to explain.
HAND = Capability[Callable[[Sequence[Card], Any, bool], View]](
    "hand:played_out", "{game} has no hands."
)
