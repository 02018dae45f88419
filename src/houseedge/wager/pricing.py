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


def priced(wager: Wager) -> Wager:
    """The wager with the outcomes and the fee that follow from its pay table and its terms."""
    column = wager.paytables.index(wager.paytable) if wager.paytable else 0
    outcomes = [_priced(wager, each, pay) for each in wager.listed if (pay := each.pays[column])]
    fee = Fraction() if wager.sale.fee_on_win else wager.sale.rounded_fee
    return replace(wager, outcomes=tuple(outcomes), fee=fee)


def sharers(wager: Wager) -> int:
    """Among how many players an award is divided."""
    return wager.sale.players if wager.jackpot and wager.jackpot.shared else 1


def _priced(wager: Wager, outcome: Outcome, felt: Pay) -> Outcome:
    bet = wager.sale.bet
    if felt.prize and bet:
        money = felt.prize.size
        if wager.jackpot and felt.meter:
            meter = next(each for each in wager.jackpot.meters if each.name == felt.meter)
            money *= meter.amount / sharers(wager)
        felt = replace(felt, net=money / bet - 1)
    net = wager.sale.paid(felt.net) if wager.pays_one_outcome and not felt.meter else felt.net
    if net == felt.net:
        return replace(outcome, pay=felt, felt=felt)
    pay = Pay(net, f"{amount(net * bet)} to {amount(bet)}") if bet and net > 0 else Pay.of(net)
    return replace(outcome, pay=pay, felt=felt)
