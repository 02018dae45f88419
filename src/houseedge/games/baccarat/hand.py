"""One baccarat hand: the result, each draw's reason, and the ways."""

from collections.abc import Sequence
from fractions import Fraction
from math import prod

from houseedge import figures
from houseedge.cards.card import Card
from houseedge.display.blocks import Block, Cell, Grid, Heading
from houseedge.display.view import View
from houseedge.games.baccarat.play import play_hand
from houseedge.games.baccarat.table import BaccaratTable

_RESULTS = {"P": "Player wins", "B": "Banker wins", "T": "Tie"}


def played_out(cards: Sequence[Card], table: BaccaratTable, explain: bool) -> View:
    """The hand that these cards make, in the order dealt."""
    values = [card.value for card in cards]
    play = play_hand(values, table.shoe, table.rules)
    totals = sorted((play.player_total, play.banker_total), reverse=True)
    blocks: list[Block] = [
        Heading(
            f"{_cards(values)} · baccarat · {table.setting}",
            f"{_RESULTS[play.winner]}, {totals[0]} to {totals[1]}",
        ),
        Grid(
            ["Hand", "Cards", "Total"],
            [
                ["Player", _cards(play.player), str(play.player_total)],
                ["Banker", _cards(play.banker), str(play.banker_total)],
            ],
            words=(0, 1),
        ),
        *(play.reasons if explain else ()),
    ]
    if play.ways is not None and play.factors is not None:
        ways = f"{play.ways:,}"
        if explain:
            blocks += _factor_blocks(values, play.factors)
            ways = f"{' × '.join(str(prod(factor)) for factor in play.factors)} = {ways}"
        total = table.shoe.total_ways
        odds = f", or {figures.one_in(Fraction(play.ways, total))}" if play.ways else ""
        blocks += [f"Ways: {ways}", f"That is out of {total:,}{odds}."]
    facts: dict[str, int | str] = {
        "player_total": play.player_total,
        "banker_total": play.banker_total,
        "player_drew": len(play.player) == 3,
        "banker_drew": len(play.banker) == 3,
        "winner": play.winner,
    }
    records: list[Sequence[Cell]] = [(*facts, "ways"), (*facts.values(), play.ways)]
    return View({"hand": blocks}, None, records)


def _factor_blocks(values: Sequence[int], factors: Sequence[Sequence[int]]) -> list[Block]:
    names = ("Player's two", "Banker's two", "Fifth card", "Sixth card")
    dealt = (values[:2], values[2:4], values[4:5], values[5:])
    rows = [
        [name, _cards(cards) or "any", " × ".join(map(str, factor)), str(prod(factor))]
        for name, cards, factor in zip(names, dealt, factors, strict=True)
    ]
    return [
        Grid(["Dealt", "Values", "Left in the shoe", "Ways"], rows, words=(0, 1)),
        "Cards count by value, and an unequal pair has 2 orders. All six count, used or not.",
    ]


def _cards(values: Sequence[int]) -> str:
    return " ".join(map(str, values))
