"""The hands in a log of play, as they were dealt, with every fault that the log shows."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import cache, partial
from itertools import product
from typing import Any

import numpy as np

from houseedge.cards.card import SUITS, TEN, VALUES, Card, Detail
from houseedge.cards.card_names import detail_read
from houseedge.files.cells import FilledRow, by_cells
from houseedge.files.table import TableFile
from houseedge.games.baccarat import hand_log
from houseedge.games.baccarat.hand_log import SIDES, WINNERS, draw_faults, score_faults
from houseedge.games.baccarat.hands import DRAWS, drawing_tables
from houseedge.games.baccarat.table import BaccaratTable
from houseedge.games.baccarat.tally import tally
from houseedge.games.baccarat.vocabulary import SLOTS, TOTALS, given_draws
from houseedge.games.recorded import LoggedDeal, OutcomeFit, RecordedRounds
from houseedge.goodness_of_fit import fit_p_value
from houseedge.progress import silent
from houseedge.wager import logic
from houseedge.wager.arrays import Array, Evaluator
from houseedge.wager.logic import Node

# A deal holds each card as its place here, since numbers are far quicker to compare and to stack.
_CARDS = [Card(None), *(Card(rank, suit) for rank in range(13) for suit in (None, 0, 1, 2, 3))]
_NUMBERS = {card: number for number, card in enumerate(_CARDS)}
_NO_DEAL = (None,) * 5  # each side's cards, each side's total, and the winner
_TOTALS_OF = np.array([[1, 0], [0, 1], [0, 0], [0, 0]], np.int8)  # they stand in for a bare winner
_ENOUGH_TENS = 30  # so many with no picture among them means that T is written for them all


class BaccaratLog:
    """The `RoundsLog` of baccarat."""

    layout = hand_log.RESULTS

    def reader(self, table: TableFile) -> Callable[[FilledRow], LoggedDeal] | None:
        pictures = hand_log.settle_columns(table)
        columns = table.columns
        if "winner" in columns and not hand_log.are_winners(table.below(columns["winner"])):
            del columns["winner"]
        if not self.layout.enough(columns):
            return None
        dealt = [[x for x in (s, f"{s} 1", f"{s} 2", f"{s} 3") if x in columns] for s in SIDES]
        scores = [x for x in ("player total", "banker total", "winner") if x in columns]

        def held(side: int, row: FilledRow) -> tuple[int, ...] | None:
            if not hand_log.has_cards(columns) or not hand_log.filled(row, dealt[side]):
                return None
            cards = hand_log.cards_of(SIDES[side], row, hand_log.filled(row, dealt[side]), pictures)
            return tuple(_NUMBERS[card] for card in cards)

        player_in, banker_in = (by_cells(dealt[n], partial(held, n)) for n in range(len(SIDES)))
        score_in = by_cells(
            scores, lambda row: hand_log.score_in(row, hand_log.filled(row, scores))
        )

        def read(row: FilledRow) -> LoggedDeal:
            player, banker = player_in(row), banker_in(row)
            if (player is None) != (banker is None):
                hand_log.cards_of(SIDES[banker is None], row, {}, pictures)  # refuses the side
            return (player, banker, *score_in(row))

        return read

    def rounds(self, deals: Sequence[LoggedDeal | None], table: BaccaratTable) -> RecordedRounds:
        logged: list[Any] = [deal or _NO_DEAL for deal in deals]
        padded = cache(lambda side: (*(side or ()), -1, -1, -1)[:3])
        numbers = np.array([padded(x[0]) + padded(x[1]) for x in logged], np.int8).reshape(-1, 6)
        cards, details = _cards(numbers)
        facts, has_cards = _facts(cards), cards[:, 0] >= 0
        said = np.array([[_digit(x[2]), _digit(x[3]), _WINNER[x[4]]] for x in logged], np.int8)
        has_totals = has_cards | (said[:, :2] >= 0).all(1)
        for n, side in enumerate(SIDES):
            given = np.where(has_totals, said[:, n], _TOTALS_OF[said[:, 2], n])
            facts[f"{side}.total"] = np.where(has_cards, facts[f"{side}.total"], given)
        totals = np.column_stack([facts[f"{side}.total"] for side in SIDES])
        winners = np.where(has_totals | (said[:, 2] >= 0), _winners(*totals.T), -1)
        is_amiss = ((said != -1) & (said != np.c_[totals, winners])).any(1) & has_totals
        is_amiss |= has_cards & _breaks_rules(facts, table)
        faults = [
            (n, cause)
            for n in np.flatnonzero(is_amiss).tolist()
            for cause in _faults(logged[n], tuple(totals[n].tolist()), table)
        ]
        least = np.where(has_cards, np.where(cards < 0, Detail.SUIT, details).min(1), -1)

        def can_answer(questions: Sequence[Node]) -> Array:
            known: Array = least >= detail_read(questions)
            for draws in DRAWS:  # a card that the hand did not use is not in the log
                read = {name[:5] for name in logic.facts_read(given_draws(questions, draws))}
                if read & {*SLOTS[4 + sum(draws) :]}:
                    known &= (facts["player.drew"] != draws[0]) | (facts["banker.drew"] != draws[1])
            if logic.facts_read(questions) <= {total.name for total in TOTALS}:
                known |= has_totals | _by_winner_alone(questions)[winners]
            return known

        fit = _fit(winners, table)
        return RecordedRounds(facts, can_answer, winners, faults, fit, cards, details)


_WINNER = {None: -1} | {name: n for n, name in enumerate(WINNERS)}


def _digit(total: str | None) -> int:
    """A logged total; -1 if there is none, and -2 if it is no total."""
    return -1 if total is None else int(total) if total in tuple("0123456789") else -2


def _winners(player: Array, banker: Array) -> Array:
    return np.where(player == banker, 2, banker > player).astype(np.int8)


def _cards(numbers: Array) -> tuple[Array, Array]:
    """Each card and its detail, with each side's three places in turn."""
    places = [4 * (TEN if x.rank is None else x.rank) + (x.suit or 0) for x in _CARDS]
    cards = np.array([*places, -1], np.int8)[numbers]
    details = np.array([*(card.detail for card in _CARDS), -1], np.int8)[numbers]
    ranks = cards // len(SUITS)
    if not (ranks > TEN).any() and np.count_nonzero(ranks == TEN) >= _ENOUGH_TENS:
        details[ranks == TEN] = Detail.VALUE
    return cards, details


def _facts(cards: Array) -> dict[str, Array]:
    """The facts of the hands as they were dealt, whatever the rules say."""
    values = np.where(cards < 0, 0, np.array(VALUES, np.int8)[cards // len(SUITS)])
    facts = {}
    for side, own, at in zip(SIDES, (values[:, :3], values[:, 3:]), (2, 5), strict=True):
        facts[f"{side}.initial"] = (own[:, 0] + own[:, 1]) % 10
        facts[f"{side}.total"] = (facts[f"{side}.initial"] + own[:, 2]) % 10
        facts[f"{side}.drew"] = cards[:, at] >= 0
    fifth = np.where(facts["player.drew"], cards[:, 2], cards[:, 5])
    slots = (*cards.T[[0, 1, 3, 4]], fifth, cards[:, 5])
    for slot, card in zip(SLOTS, slots, strict=True):
        rank, suit = np.divmod(card.clip(0), len(SUITS))
        facts[f"{slot}.value"], facts[f"{slot}.rank"] = np.array(VALUES, np.int8)[rank], rank + 1
        facts[f"{slot}.suit"], facts[f"{slot}.color"] = suit, suit // 2
    return facts


def _breaks_rules(facts: dict[str, Array], table: BaccaratTable) -> Array:
    cell = facts["player.initial"], facts["banker.initial"], facts["card5.value"]
    player, banker = (draws[cell] for draws in drawing_tables(table.rules))
    return np.asarray((player != facts["player.drew"]) | (banker != facts["banker.drew"]))


def _faults(deal: Any, totals: tuple[int, ...], table: BaccaratTable) -> Iterator[str]:
    if deal[0]:
        player, banker = ([_CARDS[number] for number in side] for side in deal[:2])
        yield from draw_faults(player, banker, table.rules)
    yield from score_faults(totals, bool(deal[0]), deal[2:])


def _by_winner_alone(questions: Sequence[Node]) -> Array:
    """For each winner, and then for none, whether it alone answers questions about the totals."""
    player, banker = np.array(list(product(range(10), repeat=2)), np.int8).T
    answers = Evaluator(questions)({TOTALS[0].name: player, TOTALS[1].name: banker})
    rows = np.column_stack([np.broadcast_to(each, len(player)) for each in answers])
    own = [rows[_winners(player, banker) == winner] for winner in range(len(WINNERS))]
    return np.array([*((each == each[0]).all() for each in own), False])


def _fit(winners: Array, table: BaccaratTable) -> OutcomeFit | None:
    counts = [int(np.count_nonzero(winners == winner)) for winner in range(len(WINNERS))]
    if not any(counts):
        return None
    question = logic.first_true([logic.below(*TOTALS[::-1]), logic.below(*TOTALS)])
    ways = tally((question,), table.shoe, table.rules, silent)
    chances = [Fraction(ways.get((n,), 0), table.shoe.total_ways) for n in range(len(WINNERS))]
    return OutcomeFit([x.title() for x in WINNERS], counts, chances, fit_p_value(counts, chances))
