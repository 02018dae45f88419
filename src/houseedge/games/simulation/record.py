"""Which outcomes pay each bet, by the wager file's rules, and the record of a run of bets."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from houseedge.wager.model import Wager
from houseedge.wager.sale import Sale

Array = NDArray[Any]
Example = tuple[tuple[int, ...], ...]  # the table as a bet found it, and then each round


class Paid(NamedTuple):
    """How a bet ended."""

    outcomes: tuple[int, ...]  # those that pay
    times: tuple[int, ...]  # the multiplier of each
    raised: Fraction  # the units that the bettor added
    net: Fraction  # on a unit bet


@dataclass(frozen=True, slots=True)
class Record:
    """How often each result came, and an example of it. A bet that is not offered has none."""

    counts: Counter[Paid] = field(default_factory=Counter)
    examples: dict[Paid, Example] = field(default_factory=dict)


def kinds(columns: Sequence[Array]) -> Iterator[tuple[int, int]]:
    """For each different row of these columns of bytes: its first place, and how often it comes."""
    rows = np.ascontiguousarray(np.column_stack(columns), np.uint8)
    rows = np.pad(rows, ((0, 0), (0, -rows.shape[1] % 8)))
    keys = rows.view(np.uint64 if rows.shape[1] == 8 else f"V{rows.shape[1]}").ravel()
    _, firsts, counts = np.unique(keys, return_index=True, return_counts=True)
    return zip(firsts.tolist(), counts.tolist(), strict=True)


def as_bytes(numbers: Array) -> Array:
    """Columns for `kinds` that tell whole numbers of any size apart."""
    return (
        np.unique(numbers, return_inverse=True)[1].astype(np.uint32).reshape(-1, 1).view(np.uint8)
    )


def settle(wager: Wager, matched: Sequence[bool], drawn: Sequence[int], raised: Fraction) -> Paid:
    """The result of a bet, from whether each outcome's condition holds, and any multipliers."""
    times = [x if _felt(wager, n) > 0 else 1 for n, x in enumerate(drawn or [1] * len(matched))]
    stakes = {"all": 1 + raised, "bet": Fraction(1), "raise": raised}
    held = [n for n, holds in enumerate(matched) if holds]

    def paid(outcomes: Sequence[int]) -> Fraction:
        wins = (_felt(wager, n) * times[n] * stakes[wager.outcomes[n].on] for n in outcomes)
        return sum(wins, Fraction())

    also, paying = [n for n in held if wager.outcomes[n].also], list[int]()
    pays = paid(also)
    for position, part in enumerate(wager.parts):
        own = [n for n in held if wager.outcomes[n].part == position and n not in also]
        # When outcomes add up, a catch-all that wins nothing waits for the others to miss.
        added = [n for n in own if wager.outcomes[n].when.text or wager.outcomes[n].pay.net > 0]
        chosen = added if wager.adds and added else own[:1]
        pays += part.stake * (paid(chosen) if chosen else -stakes["all"])
        paying += chosen
    paying += also
    is_share = any(wager.outcomes[n].felt.meter for n in paying)
    if pays > 0 and not is_share:
        pays = won(wager.sale, pays) - (_fee(wager.sale) if wager.sale.fee_on_win else 0)
    # A prize that one seat takes is entered at its mean over the seats, as in the analysis.
    seats = max((wager.outcomes[n].seats for n in paying), default=1)
    return Paid(tuple(paying), tuple(times[n] for n in paying), raised, (pays + 1) / seats - 1)


def won(sale: Sale, net: Fraction, already: Fraction | int = 0) -> Fraction:
    """A win on one unit in whole chips, within what the cap leaves after another win."""
    if sale.bet and sale.max_payout:
        net = min(net, sale.max_payout / sale.bet - already)
    return net - net % (sale.chip / sale.bet) if sale.bet and sale.chip else net


def _fee(sale: Sale) -> Fraction:
    if sale.fee and sale.bet and sale.chip:
        chip = sale.chip / sale.bet
        return max(chip, sale.fee - sale.fee % chip)
    return sale.fee


def _felt(wager: Wager, outcome: int) -> Fraction:
    """The pay table's own figure. Money and shares come in place of the stake."""
    felt, jackpot = wager.outcomes[outcome].felt, wager.jackpot
    if not felt.prize or not wager.sale.bet:
        return felt.net
    money = felt.prize.size
    if jackpot and felt.meter:
        money *= sum(meter.amount for meter in jackpot.meters if meter.name == felt.meter)
        money /= wager.sale.players if jackpot.shared and wager.outcomes[outcome].seats == 1 else 1
    return (money - wager.sale.bet) / wager.sale.bet
