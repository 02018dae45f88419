"""A wager under another pay table, or on other terms.

Each function starts again from what the file wrote, so they can be applied in any order and any
number of times. What comes out is an ordinary wager: no engine knows of tables, caps or meters.
"""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction

from houseedge.errors import InputError, Place, quote
from houseedge.figures import amount, series
from houseedge.wager.model import Outcome, Wager
from houseedge.wager.pays import Pay


def with_paytable(wager: Wager, name: str, place: Place | None = None) -> Wager:
    """The wager under the pay table of this name, in any letter case."""
    for known in wager.paytables:
        if known.lower() == " ".join(name.lower().split()):
            return priced(replace(wager, paytable=known, is_chosen=True))
    has = f"has {series(wager.paytables)}" if wager.paytables else "has only one, with no name"
    cause = f"there is no pay table {quote(name)}: {wager.name} {has}."
    raise InputError(cause, place or wager.place)


def each_paytable(wager: Wager) -> list[Wager]:
    """The wager under each of its pay tables."""
    return [with_paytable(wager, name) for name in wager.paytables] or [wager]


def at_bet(
    wager: Wager,
    bet: Fraction | None,
    chip: Fraction | None = None,
    max_payout: Fraction | None = None,
    place: Place | None = None,
) -> Wager:
    """The wager for a bet of this much money. A chip or a cap that is not given stays as it was."""
    if wager.jackpot and bet not in (None, wager.jackpot.bet):
        cause = f"{wager.name} is a fixed bet of {amount(wager.jackpot.bet)}. Bet just that."
        raise InputError(cause, place or wager.place)
    sale = wager.sale._replace(
        bet=wager.jackpot.bet if wager.jackpot else bet,
        chip=chip or wager.sale.chip,
        max_payout=max_payout or wager.sale.max_payout,
    )
    return priced(replace(wager, sale=sale))


def at_meters(wager: Wager, amounts: Mapping[str, Fraction], players: int | None = None) -> Wager:
    """The wager with this much on the meters of these names, and so many playing for them."""
    if not wager.jackpot:
        return wager
    meters = [
        each._replace(amount=amounts[each.name], basis="given") if each.name in amounts else each
        for each in wager.jackpot.meters
    ]
    sale = wager.sale._replace(players=players or wager.sale.players)
    return priced(replace(wager, sale=sale, jackpot=wager.jackpot._replace(meters=tuple(meters))))


def without_envy(wager: Wager) -> Wager:
    """The wager with every envy pay at 0. A prize that went to one seat still does."""
    if not wager.jackpot:
        return wager
    envy = tuple(tuple(each and Fraction() for each in row) for row in wager.jackpot.envy)
    return priced(replace(wager, jackpot=wager.jackpot._replace(envy=envy)))


def priced(wager: Wager) -> Wager:
    """The wager with the outcomes, meters and fee that follow from its pay table and its terms."""
    column = wager.paytables.index(wager.paytable) if wager.paytable else 0
    if wager.jackpot:
        meters = tuple(meter.under(column) for meter in wager.jackpot.meters)
        wager = replace(wager, jackpot=wager.jackpot._replace(meters=meters))
    outcomes = [
        _priced(wager, _with_envy(wager, each), pay)
        for each in wager.listed
        if (pay := each.pays[column])
    ]
    fee = Fraction() if wager.sale.fee_on_win else wager.sale.rounded_fee
    return replace(wager, outcomes=tuple(outcomes), fee=fee)


def envy_of(wager: Wager, outcome: Outcome) -> Fraction | None:
    """An outcome's envy under the wager's pay table. None is not 0, which marks it for one seat."""
    column = wager.paytables.index(wager.paytable) if wager.paytable else 0
    return wager.jackpot.envy[outcome.position][column] if wager.jackpot else None


def _with_envy(wager: Wager, outcome: Outcome) -> Outcome:
    envy = envy_of(wager, outcome)
    if envy is None:
        return outcome
    seats = wager.sale.players if wager.jackpot and wager.jackpot.one_seat else 1
    return replace(outcome, envy=envy, seats=seats)


def sharers(wager: Wager) -> int:
    """How many players see each hand, and so divide an award or draw for it."""
    return wager.sale.players if wager.jackpot and wager.jackpot.shared else 1


def _priced(wager: Wager, outcome: Outcome, felt: Pay) -> Outcome:
    bet = wager.sale.bet
    if felt.prize and bet:
        money = felt.prize.size
        if wager.jackpot and felt.meter:
            meter = next(each for each in wager.jackpot.meters if each.name == felt.meter)
            money *= meter.amount * outcome.seats / sharers(wager)
        felt = replace(felt, net=money / bet - 1)
    net = wager.sale.paid(felt.net) if wager.pays_one_outcome and not felt.meter else felt.net
    pay = felt
    if net != felt.net:
        pay = Pay(net, f"{amount(net * bet)} to {amount(bet)}") if bet and net > 0 else Pay.of(net)
    if outcome.seats > 1:
        pay = Pay((net + 1) / outcome.seats - 1, f"{pay.text}, to 1 seat of {outcome.seats:,}")
    return replace(outcome, pay=pay, felt=felt)
