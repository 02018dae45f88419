"""Baccarat from hand to hand, each dealt from the full shoe, and how a replay names hands."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from houseedge.cards.card import RANKS, SUITS, Card
from houseedge.games.baccarat.table import BaccaratTable
from houseedge.games.flow import Flow
from houseedge.games.tally import Engine, Keys
from houseedge.options import Upload, Values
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

    def logged(self, log: Upload) -> list[tuple[str, Sequence[str]]]:
        from houseedge.games.baccarat.hand_log import logged_hands

        rounds: list[tuple[str, Sequence[str]]] = []
        for winner, totals, cards in logged_hands(*log):
            name = "-".join(map(str, totals)) or winner[0].upper()
            conditions = [_WINNERS[winner[0]], self.spelt_out(name.lower()) or ""]
            for facts in _facts(*cards) if cards else ():
                conditions.append(" and ".join([conditions[-1], *facts]))
            rounds.append((name, conditions))
        return rounds


def _facts(player: Sequence[Card], banker: Sequence[Card]) -> list[list[str]]:
    """What the cards say beyond their totals: who drew, the pairs, and each card."""
    facts: list[list[str]] = [[], [], [], [], []]
    draws, pairs, values, ranks, suits = facts
    for side, cards in (("player", player), ("banker", banker)):
        draws.append(f"{side}.drew" if cards[2:] else f"not {side}.drew")
        first, second = cards[:2]
        if first.value != second.value or None not in (first.rank, second.rank):
            pairs.append(f"{side}.pair" if first.rank == second.rank else f"not {side}.pair")
        for n, card in enumerate(cards, 1):
            values.append(f"{side[0]}{n}.value == {card.value}")
            if card.rank is not None:
                ranks.append(f"{side[0]}{n}.rank == {RANKS[card.rank]}")
            if card.suit is not None:
                suits.append(f"{side[0]}{n}.suit == {SUITS[card.suit]}")
    return facts
