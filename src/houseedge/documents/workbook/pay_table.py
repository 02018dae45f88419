"""What each event pays, as formulas on the cells that the reader may change."""

from collections.abc import Iterator

from houseedge.display import formula
from houseedge.display.formula import Formula, added, number, rounded, unless_zero
from houseedge.documents.workbook.inputs import Cells
from houseedge.wager.model import Outcome, Wager
from houseedge.wager.pricing import envy_of
from houseedge.wager.rows import Row
from houseedge.wager.settlement import raise_of, stake_paid_on, times_of

_ONE = number(1)


def felt(wager: Wager, row: Row, cells: Cells) -> Formula:
    """What the rack card pays for the event, before any cap, chip or fee."""
    if len(wager.parts) > 1:
        pays = _by_part(wager, row, cells)
        return rounded(added(stake * pay if pay else -stake for stake, pay in pays))
    terms = [pay for _, pay in _pays(wager, row, cells)]
    if all(wager.outcomes[n].also for n in row.paid_by):  # nothing settles, so all is lost
        terms.append(number(-1 - raise_of(row.paid_by)))
    return rounded(added(terms)) if len(terms) > 1 else terms[0]


def is_trimmed(wager: Wager, cells: Cells) -> bool:
    """Whether a win can be paid less than the felt says."""
    return "cap" in cells or "chip" in cells or bool(wager.sale.fee and wager.sale.fee_on_win)


def paid(wager: Wager, row: Row, on_felt: Formula, cells: Cells) -> Formula:
    """The pay after the cap, the chips and a fee on a win. A share of a meter escapes them."""
    if not is_trimmed(wager, cells) or any(wager.outcomes[n].felt.meter for n in row.paid_by):
        return on_felt
    won = _in_chips(on_felt, cells.get("cap"), cells)
    if wager.sale.fee and wager.sale.fee_on_win:
        won = rounded(won - cells["fee"])
    return formula.if_above_zero(on_felt, won, on_felt)


def odds_paid(odds: Formula, flat: Formula, cells: Cells) -> Formula:
    """What odds get beside a flat bet that was paid `flat`: rounded apart, but capped together."""
    if "bet" not in cells or odds.text.startswith("-"):
        return odds
    cap = cells.get("cap")
    return _in_chips(odds, cap and cap - formula.greatest(flat, number(0)) * cells["bet"], cells)


def _in_chips(win: Formula, cap: Formula | None, cells: Cells) -> Formula:
    """A win on one unit, once the money is capped and rounded down to a chip."""
    if "bet" not in cells:
        return win
    money = win * cells["bet"]
    if cap:
        money = formula.least(money, cap)
    if "chip" in cells:
        money = formula.whole_part(money / cells["chip"]) * cells["chip"]
    return money / cells["bet"]


def after_fee(wager: Wager, row: Row, on_felt: Formula, pays: Formula, cells: Cells) -> Formula:
    """The result on one unit of bet plus fee. Each part that pushes gets its fee back."""
    fee = cells["fee"]
    if len(wager.parts) == 1:
        return unless_zero(on_felt, rounded(pays - fee) / (_ONE + fee))
    charged = (
        unless_zero(pay, stake) if pay else stake for stake, pay in _by_part(wager, row, cells)
    )
    return rounded(pays - fee * added(charged)) / (_ONE + fee)


def sharers(wager: Wager, cells: Cells) -> Formula:
    """The number of players who share an award."""
    return cells["players"] if wager.jackpot and wager.jackpot.shared else _ONE


def is_for_one_seat(wager: Wager, outcome: Outcome) -> bool:
    """Whether one player takes the whole prize. With one player it is so, as more can be typed."""
    return bool(wager.jackpot and wager.jackpot.one_seat) and envy_of(wager, outcome) is not None


def mean_over_seats(wager: Wager, row: Row, pays: Formula, cells: Cells) -> Formula:
    """One player's mean result, without envy, where a prize goes to one seat."""
    if not any(is_for_one_seat(wager, wager.outcomes[n]) for n in row.paid_by):
        return pays
    return (pays + _ONE) / cells["players"] - _ONE


def _by_part(wager: Wager, row: Row, cells: Cells) -> list[tuple[Formula, Formula | None]]:
    """Each part's share of the stake, and its pay if any outcome matched."""
    pays = {outcome.part: pay for outcome, pay in _pays(wager, row, cells)}
    return [(cells["stake", part], pays.get(part)) for part in range(len(wager.parts))]


def _pays(wager: Wager, row: Row, cells: Cells) -> Iterator[tuple[Outcome, Formula]]:
    """Each outcome that pays, with its pay times its multiplier and the stake that it is on."""
    for n, times in zip(row.paid_by, times_of(row.paid_by), strict=True):
        outcome = wager.outcomes[n]
        pay = _pay(wager, outcome, cells)
        if times > 1:  # a loss is never multiplied, should one be typed in
            pay = formula.if_above_zero(pay, pay * number(times), pay)
        yield outcome, pay * number(stake_paid_on(outcome, row.paid_by))


def _pay(wager: Wager, outcome: Outcome, cells: Cells) -> Formula:
    cell = cells["pay", wager.paytable, outcome.position]
    if meter := outcome.felt.meter:
        cell = cell * cells["amount", wager.paytable, meter]
        if not is_for_one_seat(wager, outcome):
            cell = cell / sharers(wager, cells)
    return cell / cells["bet"] - _ONE if outcome.felt.prize else cell
