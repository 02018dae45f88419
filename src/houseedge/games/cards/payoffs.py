"""A game of plain cards as a counter sees it. No card is burnt at the start of a shoe."""

from functools import cache

import numpy as np

from houseedge.cards.dealing import Counting, Dealing, OwnRules
from houseedge.games.cards.steps.counted import CountedSteps, dealing_of
from houseedge.games.cards.table import CardsTable, slots_of
from houseedge.wager.settlement import Settlement


class CardsCounting(Counting):
    main_wager = None

    def dealing(self, table: CardsTable) -> Dealing:
        return dealing_of(table.steps) if table.steps else _dealing(table.deal)

    def own_rules(self, table: CardsTable, settlement: Settlement) -> OwnRules | None:
        return CountedSteps(table.steps, table.shoe, settlement) if table.steps else None


@cache
def _dealing(deal: int) -> Dealing:
    slots = tuple(slots_of(deal))
    return Dealing(slots, (slots,), np.array(deal))
