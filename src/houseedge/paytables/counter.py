"""What perfect play wins from any pay table, scored on one sample of shoes.

Before each hand the player's advantage is linear in the prizes, and perfect play bets where it is
above 0. Betting on any other set of hands wins no more. So the hands that are bet under one table
give a plane, linear in the prizes, which no table's win is below. Planes are kept from the tables
already scored, and rule most others out without a pass over the hands.
"""

from collections.abc import Callable
from math import sqrt

import numpy as np
from numpy.typing import NDArray

from houseedge.analysis.bet import Bet
from houseedge.approximate import Estimate
from houseedge.counting.limits import WORTH_A_BET
from houseedge.errors import LimitError, Place
from houseedge.installed import require_installed
from houseedge.paytables.criteria import ShoeSample
from houseedge.paytables.draft import Draft, Pays
from houseedge.progress import Progress

Floats = NDArray[np.float64]

SLACK = 1e-9  # relative: far above the rounding of a sum over the hands, and WORTH_A_BET
_MAX_CHANCES = 60_000_000  # hands × ways to be paid, held at once
_CARDS_A_HAND = 5  # about; it only sizes that
_PLANES = 96


class PerfectPlay:
    """A player who knows the unseen cards, and bets one unit whenever that has an advantage."""

    def __init__(
        self,
        bet: Bet,
        draft: Draft,
        shoes: ShoeSample,
        progress: Progress,
        spend: Callable[[int], None],
    ) -> None:
        require_installed("dealing shoes to a counter", Place.option("counter"))
        from houseedge.counting.dealt.sample import sample_chances  # loads Numba

        _check_size(bet, draft, shoes, progress)
        sample = sample_chances(bet, shoes.number, shoes.cut, shoes.seed, progress)
        nets = np.array([draft.net_terms(way) for way in sample.paid_by], dtype=float)
        # By prize and then hand: what a unit of the prize adds, with the rest in the last row.
        self._advantages = nets.T @ sample.chances.T
        self._draft, self._shoe, self._spend = draft, sample.shoe, spend
        self._planes = np.zeros((len(draft.prizes) + 1, 1))  # the first is to bet on no hand
        self._scored: dict[Pays, tuple[float, Floats]] = {}

    def units(self, pays: Pays) -> float:
        """The win for each 100 hands."""
        return self._score(pays)[0]

    def plane(self, pays: Pays) -> Floats:
        """The plane that touches the win at this table: a slope for each prize, then a constant."""
        return self._score(pays)[1]

    def least(self, wins: Floats) -> Floats:
        """For each row of prizes as paid, a figure that its win is not below."""
        slopes, constants = self._planes[:-1] * (1 - SLACK), self._planes[-1]
        heights = slopes.T @ wins.T  # a row for each plane, since rows are quick to compare
        heights += (constants - SLACK * (1 + abs(constants)))[:, None]
        return np.asarray(heights.max(axis=0))

    def is_within(self, pays: Pays, most: float) -> bool:
        """Whether the table's win is at most this."""
        wins = np.array([self._draft.wins(pays)], dtype=float)
        return bool(self.least(wins)[0] <= most) and self.units(pays) <= most

    def estimate(self, pays: Pays) -> Estimate:
        """The win with its standard error.

        Shoes are independent and their hands are not, so the error is that of a ratio by shoe.
        """
        units, hands = self.units(pays), np.bincount(self._shoe)
        misses = 100 * np.bincount(self._shoe, self._by_hand(pays)) - units * hands
        return Estimate(units, misses.std(ddof=1) / hands.mean() / sqrt(len(hands)), simulated=True)

    def _by_hand(self, pays: Pays) -> Floats:
        self._spend(self._advantages.size // 50)
        advantage = np.array([*self._draft.wins(pays), 1], dtype=float) @ self._advantages
        return np.where(advantage > WORTH_A_BET, advantage, 0)

    def _score(self, pays: Pays) -> tuple[float, Floats]:
        if pays not in self._scored:
            won = self._by_hand(pays)
            plane = 100 * (self._advantages @ (won > 0).astype(float)) / len(won)
            self._planes = np.column_stack([self._planes[:, :1], plane, self._planes[:, 1:_PLANES]])
            self._scored[pays] = 100 * float(won.mean()), plane
        return self._scored[pays]


def _check_size(bet: Bet, draft: Draft, shoes: ShoeSample, progress: Progress) -> None:
    from houseedge.counting.scope import Countable

    hands = sum(Countable(bet, progress=progress).counts) // _CARDS_A_HAND + 1
    if shoes.number > (most := _MAX_CHANCES // (hands * (draft.results + len(draft.prizes)))):
        cause = f"the chances of so many hands pass the limit of {_MAX_CHANCES:,} held at once."
        raise LimitError(f"{cause} Give at most {most:,} shoes.", Place.option("shoes"))
