"""Baccarat from hand to hand, each dealt from the full shoe, and how a replay names hands."""

import re
from dataclasses import replace
from typing import Any

from houseedge.games.baccarat.table import BaccaratTable
from houseedge.games.flow import Flow
from houseedge.games.tally import Engine, Keys
from houseedge.options import Values
from houseedge.wager.model import Wager

_WINNERS = {"p": "player.wins", "b": "banker.wins", "t": "tie"}


class BaccaratFlow(Flow):
    example = 'winners, like "B P T", or totals with Player\'s first, like "7-5 0-8"'

    def table(self, game: Engine, values: Values, keys: Keys) -> Any:
        return game.table(values, {})

    def alone(self, table: BaccaratTable, wager: Wager) -> BaccaratTable:
        return replace(table, spans=True, replace=True) if self.waits(wager) else table

    def waits(self, wager: Wager) -> bool:
        return "spans" in wager.keys

    def spelt_out(self, word: str) -> str | None:
        if totals := re.fullmatch(r"([0-9])[-–—−:]([0-9])", word):
            return f"player.total == {totals[1]} and banker.total == {totals[2]}"
        return _WINNERS.get({"player": "p", "banker": "b", "tie": "t"}.get(word, word))
