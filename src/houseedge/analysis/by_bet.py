"""How a cap and the chips make the edge depend on the size of the bet."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from itertools import count, takewhile
from typing import NamedTuple

from houseedge.analysis.bet import Bet
from houseedge.figures import Exact
from houseedge.progress import Progress
from houseedge.wager.model import Wager
from houseedge.wager.pricing import at_bet, priced
from houseedge.wager.rows import Row, rows_of
from houseedge.wager.sale import Sale
from houseedge.wager.settlement import PaidBy, Settlement

_CHIPS = (1, 2, 3, 5, 6, 10, 12, 20, 25, 30, 50, 100)  # place bets go in fives and sixes


class BetSize(NamedTuple):
    """The edge on a bet of this much money."""

    bet: Fraction
    house_edge: Fraction


def by_bet(
    bet: Bet, chances: Mapping[PaidBy, Fraction], progress: Progress
) -> tuple[Fraction | None, tuple[BetSize, ...]]:
    """The largest bet that no cap touches, and the edge at some round sizes of bet."""
    wager, sale = bet.wager, bet.wager.sale
    if not (sale.max_payout or sale.chip):
        return None, ()
    felt = priced(replace(wager, sale=Sale(sale.bet, fee=sale.fee, players=sale.players)))
    if not wager.pays_one_outcome:
        chances = _one_for_each_pay(Settlement(felt), chances)

    def rows(sold: Wager) -> list[Row]:
        progress("Sizing the bet", 0, None)
        settlement = Settlement(sold)
        if sold.has_best_play:  # a cap or a chip can change the play
            played = bet._replace(wager=sold).tally(progress=progress).chances
            return rows_of(settlement, settlement.chances(played), None)
        backed = bet.game.added_stake(bet.table, settlement, progress)
        return backed.rows if backed else rows_of(settlement, chances, None)

    uncapped = _uncapped(felt, rows, sale.max_payout) if sale.max_payout else None
    return uncapped, tuple(
        BetSize(Exact(size), Exact(-sum(row.return_ for row in rows(at_bet(wager, size)))))
        for size in (() if wager.jackpot else _sizes(sale, uncapped))
    )


def _one_for_each_pay(
    felt: Settlement, chances: Mapping[PaidBy, Fraction]
) -> dict[PaidBy, Fraction]:
    """Combinations that pay alike on the felt do so at any size, so one can stand for all."""
    firsts: dict[tuple[int | Fraction, int], PaidBy] = {}
    merged: dict[PaidBy, Fraction] = {}
    for paid_by, chance in chances.items():
        first = firsts.setdefault(felt.result(paid_by), paid_by)
        merged[first] = merged.get(first, Fraction()) + chance
    return merged


def _uncapped(felt: Wager, rows: Callable[[Wager], list[Row]], cap: Fraction) -> Fraction | None:
    """The largest bet that the cap does not touch.

    It is None if nothing wins, or if a prize in money passes the cap whatever the bet.
    """
    top = Fraction()
    for row in (row for row in rows(felt) if row.probability):
        prize = next((felt.outcomes[n].felt.prize for n in row.paid_by), None)
        pays = row.winners_net if row.seats > 1 else row.pays
        if not prize:
            top = max(top, pays)
        elif not prize.meter and pays * (felt.sale.bet or 0) > cap:
            return None
    return Exact(cap / top) if top else None


def _sizes(sale: Sale, uncapped: Fraction | None) -> list[Fraction]:
    sizes = {sale.bet} if sale.bet else set()
    if sale.chip:
        sizes |= {sale.chip * n for n in _CHIPS}
    if uncapped:
        step = sale.chip or Fraction(1, 100)
        near = takewhile(lambda size: size <= uncapped * 50, _round_sizes(step))
        sizes |= {size for size in near if size >= uncapped / 3}
        sizes.add(max(step, uncapped // step * step))
    return sorted(sizes)


def _round_sizes(step: Fraction) -> Iterator[Fraction]:
    return (step * lead * 10**power for power in count() for lead in (1, 2, 5))
