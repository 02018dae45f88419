"""Which wagers and shoes can be counted, and which cards a count tells apart."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from houseedge.analysis.bet import Bet
from houseedge.cards.card import Detail
from houseedge.cards.card_names import detail_read
from houseedge.cards.shoe import Shoe
from houseedge.counting.exact.kinds import counts_of, kind_names
from houseedge.counting.exact.payoffs import Payoffs, payoffs
from houseedge.counting.exact.polynomial import Polynomial, polynomial
from houseedge.errors import InputError, Place, about
from houseedge.figures import amount
from houseedge.progress import Progress, silent
from houseedge.wager.arrays import Array
from houseedge.wager.model import Wager
from houseedge.wager.pricing import at_bet
from houseedge.wager.settlement import Settlement


def sized(wager: Wager, money: Fraction, place: Place, chip: Fraction | None = None) -> Wager:
    """The wager for a bet of this much money, which must be a chip at least."""
    found = at_bet(wager, money, chip, place=place)
    if found.sale.chip and found.sale.chip > money:
        cause = f"a bet of {amount(money)} is less than one chip of {amount(found.sale.chip)}."
        raise InputError(f"{cause} Bet more.", place)
    return found


class CountStyle(NamedTuple):
    """Which count the counter bets by, and how the house ends a shoe."""

    running: bool = False  # triggers are running counts, and not true counts
    after_cut: int = 1  # rounds dealt after the one in which the cut card comes out: 0 or 1

    @property
    def count_name(self) -> str:
        """The name of the count that triggers a bet."""
        return "running count" if self.running else "true count"

    def divisor(self, unseen: Array) -> Array:
        """The cards that the running count is spread over. Over one deck, it stays as it is."""
        return np.full_like(unseen, 52) if self.running else unseen


USUAL = CountStyle()


class Countable:
    """A bet that can be counted. Any other is refused, with the reason.

    Cards are told apart as closely as the wager reads them, or as `detail` if that is closer.
    """

    def __init__(
        self,
        bet: Bet,
        detail: Detail = Detail.VALUE,
        progress: Progress = silent,
        style: CountStyle = USUAL,
    ) -> None:
        place = bet.wager.place
        self.bet, self.progress, self.style = bet, progress, style
        self.dealing = bet.game.counting.load(place).dealing(bet.table)
        if bet.game.stays_up(bet.wager.keys):
            raise InputError(
                f"a bet that can last several {bet.game.round}s cannot be counted: a count prices "
                "only the next one. For its exact edge on any one shoe, analyze it.",
                place,
            )
        self.shoe: Shoe = bet.table.shoe
        if self.shoe.infinite:
            cause = "an infinite shoe never changes, so there is nothing to count."
            raise InputError(cause, place, "Give $decks a number, like 8.")
        self.settlement = Settlement(bet.wager)
        self.rules = bet.game.counting.load().own_rules(bet.table, self.settlement)
        own = self.rules.detail if self.rules else detail_read(self.settlement.questions)
        self.detail = max(detail, own)
        self.shoe.require(self.detail, place)
        self.cards, self.counts = kind_names(self.detail), counts_of(self.shoe, self.detail)

    @property
    def payoffs(self) -> Payoffs:
        """The answers to the wager's questions on any cards."""
        with about(self.bet.wager.place):
            asked = self.rules.questions(self.progress) if self.rules else self.settlement.questions
            return payoffs(self.dealing, asked, progress=self.progress)

    @property
    def offered(self) -> tuple[bool, ...]:
        """Whether the bet exists, for each set of those answers."""
        return tuple(map(self.settlement.is_offered, self.payoffs.answers))

    def nets(self, units: Fraction = Fraction(1)) -> tuple[Fraction, ...]:
        """What each unit nets when so many are bet, the same way; 0 where there is no bet.

        A larger bet meets a cap sooner, and is rounded differently.
        """
        wager, settlement = self.bet.wager, self.settlement
        if units != 1 and wager.sale.bet:
            settlement = Settlement(sized(wager, wager.sale.bet * units, Place.option("ramp")))
        unit, found = (1 + settlement.wager.fee) / (1 + wager.fee), list[Fraction]()
        for answers in self.payoffs.answers:
            if len(found) % 1000 == 999:
                self.progress("Settling hands", len(found), len(self.payoffs.answers))
            is_bet = settlement.is_offered(answers)
            found.append(unit * settlement.mean_net(answers) if is_bet else Fraction())
        return tuple(found)

    def polynomial(self, figures: Sequence[Fraction | bool] | None = None) -> Polynomial:
        """The mean on any shoe of these figures, or else of the net result of each round."""
        values = self.nets() if figures is None else tuple(map(Fraction, figures))
        with about(self.bet.wager.place):
            return polynomial(self.payoffs, values, progress=self.progress)
