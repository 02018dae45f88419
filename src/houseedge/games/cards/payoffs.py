"""A game of plain cards as a counter sees it: no burn, and every deal takes as many cards."""

from functools import cache

import numpy as np

from houseedge.cards.dealing import Counting, Dealing
from houseedge.errors import InputError
from houseedge.games.cards.table import CardsTable, slots_of


class CardsCounting(Counting):
    main_wager = None

    def dealing(self, table: CardsTable) -> Dealing:
        if table.steps:
            raise InputError("a game that is dealt in steps cannot be counted.")
        return _dealing(table.deal)


@cache
def _dealing(deal: int) -> Dealing:
    slots = tuple(slots_of(deal))
    return Dealing(slots, (slots,), np.array(deal))
