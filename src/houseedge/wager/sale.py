"""The money side of a bet: its size, the chips that pay it, its cap, its fee and its jackpot."""

from fractions import Fraction
from typing import Literal, NamedTuple

from houseedge.errors import Place

# Why a meter stands where it does.
Basis = Literal["seed", "given", "mean", "break-even"]


class Sale(NamedTuple):
    """The terms that a bet is sold on. With no `bet`, no cap touches it and nothing is rounded.

    >>> Sale(bet=Fraction(25), chip=Fraction(1), fee=Fraction(1, 20), fee_on_win=True).paid(2)
    Fraction(49, 25)
    """

    bet: Fraction | None = None  # money, as are the next two
    chip: Fraction | None = None
    max_payout: Fraction | None = None
    fee: Fraction = Fraction()  # a share of the bet, as the file has it
    fee_on_win: bool = False
    players: int = 1  # who make the jackpot bet

    @property
    def rounded_fee(self) -> Fraction:
        """The fee on one unit: rounded down to chips, but to one chip at least."""
        if not (self.fee and self.bet and self.chip):
            return self.fee
        return max(1, self.fee * self.bet // self.chip) * self.chip / self.bet

    def paid(self, net: Fraction) -> Fraction:
        """What one unit gets for this result on the felt, after the cap, chips and fee on a win."""
        if net <= 0:
            return net
        return self._won(net, Fraction()) - (self.rounded_fee if self.fee_on_win else 0)

    def odds_paid(self, odds: Fraction, flat: Fraction) -> Fraction:
        """What odds get beside a flat bet that was paid `flat`: rounded apart, capped together."""
        return odds if odds <= 0 else self._won(odds, max(flat, Fraction()))

    def _won(self, net: Fraction, already: Fraction) -> Fraction:
        if self.bet is None:
            return net
        money = net * self.bet
        if self.max_payout is not None:
            money = min(money, self.max_payout - already * self.bet)
        return (money // self.chip * self.chip if self.chip else money) / self.bet


class MeterTerms(NamedTuple):
    """How a meter grows under one pay table. The fields are keys of the file."""

    seed: Fraction | None
    contribution: Fraction | None  # a share of each bet
    reserve: Fraction | None  # a further share, held back until a 100% award


class Meter(NamedTuple):
    """A jackpot's amount, and the rules by which it grows."""

    name: str  # "jackpot", or the NAME of [jackpot.NAME]
    terms: tuple[MeterTerms, ...]  # for each pay table, or for the only one
    place: Place
    amount: Fraction = Fraction()  # now
    basis: Basis = "seed"
    seed: Fraction | None = None  # under the wager's pay table, as are the next two
    contribution: Fraction | None = None
    reserve: Fraction | None = None

    def under(self, column: int) -> "Meter":
        """The meter on this pay table's terms. One that stands at its seed follows the seed."""
        terms = self.terms[column]
        amount = (terms.seed or Fraction()) if self.basis == "seed" else self.amount
        return self._replace(amount=amount, **terms._asdict())


class Jackpot(NamedTuple):
    """A fixed bet, and the meters that it plays for."""

    bet: Fraction
    shared: bool  # all the players see one hand; otherwise each has a result of their own
    meters: tuple[Meter, ...]
    one_seat: bool  # on that hand, a prize that has envy goes whole to one of the players
    envy: tuple[tuple[Fraction | None, ...], ...]  # by listed outcome, and then by pay table
