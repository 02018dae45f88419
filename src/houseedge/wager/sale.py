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


class Meter(NamedTuple):
    """A jackpot's amount, and the rules by which it grows."""

    name: str  # "jackpot", or the NAME of [jackpot.NAME]
    amount: Fraction  # now
    seed: Fraction | None
    contribution: Fraction | None  # a share of each bet
    place: Place
    basis: Basis = "seed"


class Jackpot(NamedTuple):
    """A fixed bet, and the meters that it plays for."""

    bet: Fraction
    shared: bool  # the players win together; otherwise each has a result of their own
    meters: tuple[Meter, ...]
