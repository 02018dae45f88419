"""A wager's house edge on each of many shoes."""

from collections.abc import Iterable, Mapping
from typing import Any, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from houseedge.analysis.bet import Bet
from houseedge.cards.card import RANKS, SUITS, TEN, Card, parse_card, read_card
from houseedge.cards.shoe import MAX_CARDS
from houseedge.counting.kernels.means import formula
from houseedge.counting.scope import Countable
from houseedge.errors import HouseEdgeError, InputError, LimitError, Place, quote
from houseedge.figures import counted
from houseedge.threads import cores, in_order
from houseedge.wager.arrays import Array

_CHUNK = 2**15  # shoes for a thread at a time
_BY_VALUE, _BY_RANK = "(n, 10), by value 0 to 9", "(n, 13), by rank A to K"
_BY_CARD = "(n, 52), by card Ah, Ad, Ac, As, 2h and so on"
_NEVER = 1e-14  # a smaller chance that the bet is offered may be none, and some rounding


def edges(bet: Bet, shoes: object, jobs: int | None = None) -> NDArray[np.float64]:
    """The house edge on each row of counts, for each bet that is made."""
    countable = Countable(bet)
    kinds, least = len(countable.cards), len(countable.dealing.slots)
    counts = _table(_by_label(shoes, kinds), kinds)
    width, found = counts.shape[1], np.empty(len(counts))
    figures = [None] if all(countable.offered) else [None, countable.offered]
    formulas = [formula(countable.polynomial(each), width) for each in figures]
    if width == TEN + 1:  # the columns start with the tens
        formulas = [x._replace(piles_of=np.roll(x.piles_of, 1, axis=0)) for x in formulas]

    def fill(start: int) -> None:
        rows = slice(start, start + _CHUNK)
        whole = _integers(counts[rows])
        if whole is None or not formulas[0].fill(whole, least, found[rows]):
            faults = (_fault(row, n, least) for n, row in enumerate(counts[rows].tolist(), start))
            raise next(filter(None, faults))
        for made in (each.means(whole) for each in formulas[1:]):
            for n in np.flatnonzero(made < _NEVER).tolist():
                raise InputError("this shoe never offers the bet. Leave it out.", _row(start + n))
            found[rows] /= made

    starts = range(0, len(counts), _CHUNK)
    for _ in in_order(fill, starts, max(1, min(jobs or cores(), len(starts)))):
        pass
    return found


def _by_label(shoes: Any, kinds: int) -> Any:
    """Columns that are named after cards, put in order. Any other table is read by position."""
    labels = list(shoes.keys()) if hasattr(shoes, "keys") else []
    if not isinstance(shoes, Mapping):
        names = list(map(str, labels)) if hasattr(shoes, "columns") else []
        numberings = (list(map(str, each)) for each in (range(len(names)), range(1, 14)))
        if names in numberings or not any(map(read_card, names)):
            return shoes
    place, columns = Place.option("shoes"), {}
    by_card = [Card(rank, suit) for rank in range(len(RANKS)) for suit in range(len(SUITS))]
    if kinds == len(by_card):
        columns = {parse_card(str(label), place): shoes[label] for label in labels}
        if len(labels) != kinds or columns.keys() != set(by_card):
            cause = "this wager reads suits, and the columns are not the 52 cards."
            raise InputError(f"{cause} Give one for each, named like Kh.", place)
        return _stacked([columns[card] for card in by_card])
    for label in labels:
        card = parse_card(str(label), place)
        if card.suit is not None or card in columns:
            cause = f"the column {quote(label)} names a suit, or a card that another names too."
            raise InputError(f"{cause} Give one column for each rank, or for each value.", place)
        columns[card] = shoes[label]
    order = [Card(rank) for rank in range(len(RANKS))]
    if not any(card in columns for card in order[TEN + 1 :]):
        order = [order[TEN] if order[TEN] in columns else Card(None), *order[:TEN]]
    if columns.keys() != set(order):
        cause = f"the columns are for {' '.join(map(str, columns)) or 'no card'}."
        raise InputError(f"{cause} Give A to K, or A to 9 and T for every ten-valued card.", place)
    return _stacked([columns[card] for card in order])


def _stacked(columns: list[Any]) -> Array:
    try:
        return np.column_stack(columns)
    except ValueError:
        cause = "the columns differ in length. Give each a count a shoe."
        raise InputError(cause, Place.option("shoes")) from None


def _table(shoes: ArrayLike, kinds: int) -> Array:
    by_value = kinds == TEN + 1
    widths = (10, 13) if by_value else (kinds,)
    fix = f"Give counts of shape {_BY_VALUE}, or {_BY_RANK}."
    if not by_value:
        read, shape = ("ranks", _BY_RANK) if kinds == len(RANKS) else ("suits", _BY_CARD)
        fix = f"This wager reads {read}, so give counts of shape {shape}."
    if np.ma.is_masked(shoes):
        shoes = np.ma.asarray(shoes).tolist()  # a masked count becomes None, and is refused
    try:
        counts = np.asarray(shoes)
    except ValueError:
        rows = [np.array(row, object) for row in cast(Iterable[ArrayLike], shoes)]
        width = rows[0].size if rows[0].size in widths else widths[0]
        n = next((n for n, row in enumerate(rows) if row.shape != (width,)), None)
        if n is None:
            return np.array(rows)
        raise InputError(f"this is not a row of {width} counts. {fix}", _row(n)) from None
    if counts.shape == (0,):
        return counts.reshape(0, widths[0])
    if counts.ndim != 2:
        single = " For one shoe, write [shoe]." if counts.ndim == 1 else ""
        raise InputError(f"the shape is {counts.shape}. {fix}{single}", Place("shoes"))
    if counts.shape[1] not in widths:
        cause = f"this row has {counts.shape[1]} counts; the shape is {counts.shape}."
        raise InputError(f"{cause} {fix}", _row(0))
    # One stray word turns every number in a list to text, which would hide the row at fault.
    return counts if counts.dtype.kind in "iuf" else np.array(shoes, object)


def _integers(counts: Array) -> Array | None:
    """The counts as the kernel takes them, or None if any is not a whole number."""
    if counts.dtype.kind == "O":
        if not all(_is_whole(count) and 0 <= count <= MAX_CARDS for count in counts.flat):
            return None
    elif counts.dtype.kind == "f" and not np.all(
        (counts == np.floor(counts)) & (np.abs(counts) <= MAX_CARDS)
    ):
        return None
    return np.require(counts, np.int64, ["C", "A", "W", "E"])


def _is_whole(count: object) -> bool:
    if isinstance(count, bool) or not isinstance(count, int | float | np.integer | np.floating):
        return False
    return bool(-np.inf < count < np.inf and count % 1 == 0)


def _fault(row: list[float], n: int, least: int) -> HouseEdgeError | None:
    for column, count in enumerate(row):
        if not _is_whole(count):
            cause = f"column {column} holds {quote(count)}, which is not a count."
            return InputError(f"{cause} Give whole numbers.", _row(n))
        if count < 0:
            return InputError(f"the count in column {column} is negative. Give 0 or more.", _row(n))
    size = sum(map(int, row))
    if size < least:
        cause = f"this shoe has {counted(size, 'card')}, and a hand can need {least}."
        return InputError(f"{cause} Leave it out.", _row(n))
    if size > MAX_CARDS:
        cause = f"this shoe passes the limit of {MAX_CARDS:,} cards."
        return LimitError(f"{cause} Check the counts.", _row(n))
    return None


def _row(n: int) -> Place:
    return Place(f"shoes, row {n}")
