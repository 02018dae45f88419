"""Baccarat as a counter sees it: a burn, and then hands of four to six cards."""

from collections.abc import Mapping
from functools import lru_cache, partial

import numpy as np

from houseedge.cards.card import TEN, VALUES
from houseedge.cards.dealing import Counting, Dealing
from houseedge.games.baccarat.hands import drawing_tables
from houseedge.games.baccarat.rules import DrawingRules
from houseedge.games.baccarat.table import BaccaratTable
from houseedge.games.baccarat.vocabulary import SLOTS
from houseedge.wager.arrays import Array

_NEEDS = {
    "player.initial": SLOTS[:2],
    "banker.initial": SLOTS[2:4],
    "player.drew": SLOTS[:4],
    "banker.drew": SLOTS[:5],
    "player.total": SLOTS[:5],
    "banker.total": SLOTS,
}


class BaccaratCounting(Counting):
    main_wager = "baccarat/banker"

    def dealing(self, table: BaccaratTable) -> Dealing:
        return _dealing(table.rules)


@lru_cache(maxsize=8)
def _dealing(rules: DrawingRules) -> Dealing:
    values = dict(zip(SLOTS, np.ix_(*[np.array(VALUES[: TEN + 1])] * 5), strict=False))
    facts = _facts(rules, values)
    lengths = 4 + facts["player.drew"].astype(np.int8) + facts["banker.drew"]
    burns = np.arange(1, TEN + 2)  # as many as the card's value, and ten for a ten or picture
    pairs = SLOTS[:2], SLOTS[2:4]
    return Dealing(SLOTS, pairs, lengths, burns, _NEEDS, partial(_facts, rules))


def _facts(rules: DrawingRules, values: Mapping[str, Array]) -> dict[str, Array]:
    """The facts that `_NEEDS` lists. One that needs a card that is not given means nothing."""
    p1, p2, b1, b2, fifth, sixth = (values.get(slot, np.zeros(1, np.int8)) for slot in SLOTS)
    player, banker = (p1 + p2) % 10, (b1 + b2) % 10
    cell = (player.astype(np.int16) * 10 + banker) * 10 + fifth
    player_drew, banker_drew = (table.take(cell) for table in drawing_tables(rules))
    third = fifth + (sixth - fifth) * player_drew  # Banker's, if Banker draws
    return {
        "player.initial": player,
        "banker.initial": banker,
        "player.drew": player_drew,
        "banker.drew": banker_drew,
        "player.total": (player + fifth * player_drew) % 10,
        "banker.total": (banker + third * banker_drew) % 10,
    }
