"""What each bet was worth on the cards that were unseen when it was made.

A wager's return is a polynomial in the counts of the unseen cards. It is evaluated here with NumPy
alone, so an audit needs no compiler. A card that was burnt stays unseen, which is all that a patron
could know of it too.
"""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from houseedge.bankroll.walks.distribution import Floats
from houseedge.cards.card import Detail
from houseedge.cards.card_names import detail_read
from houseedge.counting.exact.circuit import circuit, in_few_places
from houseedge.counting.exact.kinds import counts_of
from houseedge.counting.exact.polynomial import Polynomial
from houseedge.counting.scope import Countable
from houseedge.errors import LimitError
from houseedge.games.recorded import RecordedRounds
from houseedge.progress import Progress
from houseedge.surveillance.logged_bets import BetLog
from houseedge.surveillance.settling import kinds_of, known_details
from houseedge.surveillance.together import RoundBets
from houseedge.wager.arrays import Array
from houseedge.wager.settlement import Settlement

_CHUNK = 4096  # shoes at a time, so that the circuit's values stay in the cache
_LEAST = 6  # unseen cards; a hand can need so many


class UnseenCards(NamedTuple):
    """The hands before which a shoe is known, in order of shoe and then hand."""

    rounds: Array  # their places in the log
    counts: Array  # by hand and kind of card


class PricedWager(NamedTuple):
    """One wager on each hand that can be priced."""

    wager: int
    rounds: Array
    unseen: Array  # the number of cards
    returns: Floats  # the player's edge on one unit
    entries: Array  # the log's bets on those hands
    gains: Floats  # what each was worth there, less what it is worth on a full shoe


def unseen_cards(log: BetLog, rounds: RecordedRounds | None, detail: Detail) -> UnseenCards:
    """Each shoe up to its first hand that is missing, or that names a card too vaguely."""
    if not rounds or rounds.cards is None or rounds.details is None:
        return UnseenCards(np.zeros(0, np.intp), np.zeros((0, 1), np.int32))
    if detail not in known_details(log.table.shoe):
        return UnseenCards(np.zeros(0, np.intp), np.zeros((0, 1), np.int32))
    logged = np.array([(each.shoe, each.number) for each in log.parsed.rounds], np.int64)
    order = np.argsort(logged[:, 0], kind="stable")
    (shoes, numbers), cards = logged[order].T, rounds.cards[order]
    is_first = np.r_[True, shoes[1:] != shoes[:-1]]
    follows = np.r_[numbers[0] <= 1, np.diff(numbers) == 1]
    # Hands may be numbered from 1 in each shoe, or on from one shoe to the next.
    is_sound = follows if follows[is_first].all() else np.where(is_first, numbers <= 1, follows)
    is_sound &= (cards[:, 0] >= 0) & ((rounds.details[order] >= detail) | (cards < 0)).all(1)
    full = np.array(counts_of(log.table.shoe, detail), np.int32)
    dealt = np.zeros((len(order) + 1, len(full)), np.int32)
    for column in cards.T:
        rows = np.flatnonzero(column >= 0)
        dealt[rows + 1, kinds_of(column[rows], detail)] += 1
    np.cumsum(dealt, axis=0, out=dealt)
    starts = np.flatnonzero(is_first)[np.cumsum(is_first, dtype=np.intp) - 1]
    counts = full - (dealt[:-1] - dealt[starts])
    is_sound &= (counts >= 0).all(1) & (counts.sum(1, dtype=np.int64) >= _LEAST)
    faults = np.r_[0, np.cumsum(~is_sound, dtype=np.int64)]
    kept = faults[1:] == faults[starts]
    return UnseenCards(order[kept], counts[kept])


def price(
    log: BetLog, bets: RoundBets, rounds: RecordedRounds | None, progress: Progress
) -> tuple[list[PricedWager], list[str]]:
    """Each wager that can be priced on some hand, and the reason for each that cannot."""
    priced, reasons, shoes = [], [], dict[Detail, UnseenCards]()
    for n, bet in enumerate(log.bets):
        detail, name = detail_read(Settlement(bet.wager).questions), bet.wager.name
        if detail not in shoes:
            shoes[detail] = unseen_cards(log, rounds, detail)
        if not bets.is_brief[n]:
            reasons.append(f"{name} is not a plain bet on the next hand")
        elif not len(shoes[detail].rounds):
            reasons.append(f"{name} reads each card's {detail.name.lower()}, which is not known")
        else:
            try:
                priced.append(_priced(log, n, shoes[detail], progress))
            except LimitError:
                reasons.append(f"{name} reads the cards too closely to be priced on every hand")
    return priced, reasons


def _priced(log: BetLog, wager: int, shoes: UnseenCards, progress: Progress) -> PricedWager:
    bet = log.bets[wager]
    countable, least = Countable(bet, progress=progress), bet.money or Fraction(1)
    counts = np.vstack([shoes.counts, np.array(countable.counts, np.int32)])  # the last is full
    places = np.full(len(log.parsed.rounds), -1, np.intp)
    places[shoes.rounds] = np.arange(len(shoes.rounds))
    entries = np.flatnonzero((log.wager == wager) & (places[log.round] >= 0))
    hands, sizes = places[log.round[entries]], log.size[entries]
    returns = _means(countable.polynomial(), counts, progress)
    gains = returns[hands] - returns[-1]
    sale = bet.wager.sale
    if sale.chip or sale.max_payout or any(each.felt.prize for each in bet.wager.outcomes):
        # Each size of bet has its own pays, so each result's chance is found by itself.
        used = sorted(set(sizes.tolist()))
        nets = [countable.nets(log.sizes[size].money / least) for size in used]
        by_answers, gains = list(zip(*nets, strict=True)), np.zeros(len(entries))
        for result in set(by_answers):
            chances = _means(
                countable.polynomial([x == result for x in by_answers]), counts, progress
            )
            pays = np.array(result, np.float64)[np.searchsorted(used, sizes)]
            gains += (chances[hands] - chances[-1]) * pays
    costs = np.array([float(x.money * (1 + bet.wager.fee)) for x in log.sizes])[sizes]
    unseen = shoes.counts.sum(1, dtype=np.int64)
    gains *= costs * log.made[entries]
    return PricedWager(wager, shoes.rounds, unseen, returns[:-1], entries, gains)


def _means(polynomial: Polynomial, counts: Array, progress: Progress) -> Floats:
    """The polynomial's value on each shoe, by its circuit."""
    constants = [number / polynomial.scale for number in circuit(polynomial).constants]
    steps: Sequence[Sequence[int]] = in_few_places(polynomial).tolist()
    members, found = polynomial.members(counts.shape[1]).astype(np.float64), np.empty(len(counts))
    for start in range(0, len(counts), _CHUNK):
        progress("Pricing the shoes", start, len(counts))
        shoes = counts[start : start + _CHUNK].T.astype(np.float64)
        left = [[pile - out for out in range(polynomial.degree)] for pile in members @ shoes]
        values: dict[int, Floats | float] = dict(enumerate(constants))
        total = np.zeros(shoes.shape[1])
        for pile, out, rest, others, place in steps:
            total = left[pile][out] * values[rest]
            if others:  # the first constant is 0
                total += values[others]
            values[place] = total
        ways = np.prod([shoes.sum(0) - out for out in range(polynomial.degree)], axis=0)
        found[start : start + _CHUNK] = float(polynomial.floor) + total / ways
    return found
