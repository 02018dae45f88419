"""Any attack on any game, scored on a list of the rounds dealt.

A line is one way of betting. They are: the count to each cut card, perfect play to each, every hand
in each band of true counts, and then each wager and the main bet by itself.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from houseedge.counting.attack import Attack
from houseedge.counting.bands import Bands
from houseedge.counting.dealt.chunks import Scorer
from houseedge.counting.exact.payoffs import Payoffs
from houseedge.counting.kernels.means import KernelPolynomial, formula
from houseedge.counting.kernels.rounds import Pack, Rounds, deal_rounds, pack
from houseedge.counting.limits import WORTH_A_BET
from houseedge.counting.ramp import Ramp, reaches
from houseedge.counting.scope import Countable, CountStyle
from houseedge.wager.arrays import Array


class _Spot(NamedTuple):
    """One of a team's wagers. Its sizes are no bet, each step of the ramp, and last one unit."""

    payoffs: Payoffs
    offered: Array  # by result
    units: Array  # by size, in units of the first wager
    nets: Array  # by size and result, on each unit
    formulas: list[KernelPolynomial]  # of the different rows of those
    formula_of: Array  # by size
    tags: Array
    top: int  # the running count once every card is seen
    true_counts: list[Fraction]  # of the steps


class _Hands(NamedTuple):
    """What a spot would get from each round."""

    spot: _Spot
    results: Array
    means: Array  # by formula and round; empty if they are not needed

    def at(self, sizes: Array, dealt: bool) -> Array:
        """The bets made, units staked, win and dealt result of each round, with these sizes."""
        spot = self.spot
        units = spot.units[sizes]
        staked, result = units * spot.offered[self.results], units * spot.nets[sizes, self.results]
        win = result if dealt else units * self.means[spot.formula_of[sizes], np.arange(len(sizes))]
        return np.array([staked > 0, staked, win, result])


@dataclass(frozen=True, slots=True, eq=False)
class Team:
    """An attack as plain data. Calling it deals shoes, and gives each line's sums of products."""

    pack: Pack
    spots: list[_Spot]
    main: _Spot | None
    every_hand: bool
    is_counted: bool
    cuts: list[int]
    bands: list[Fraction]  # the true counts between them
    dealt: bool
    style: CountStyle

    def __call__(self, state: Array, shoes: int) -> Array:
        total = np.zeros(1)
        for rounds in deal_rounds(self.pack, self.cuts[0], state, shoes):
            lines = np.concatenate(self._lines(rounds), axis=1)
            figures = np.concatenate([np.ones_like(lines[:1]), lines, lines[-1:] ** 2])
            total = total + np.einsum("ils,jls->lij", figures, figures)
        return total

    def _lines(self, rounds: Rounds) -> list[Array]:
        """Hands, bets, units staked, win and result, by line and shoe."""
        shoes, size = int(rounds.shoe[-1]) + 1, int(self.pack.counts.sum())
        every = [self._hands(spot, rounds) for spot in (*self.spots, self.main) if spot]
        hands, main = every[: len(self.spots)], every[-1] if self.main else None
        running = [spot.top - rounds.unseen @ spot.tags for spot in self.spots]
        divisor = self.style.divisor(rounds.left)

        def reached(true_counts: Sequence[Fraction], counts: Array) -> Array:
            none = np.zeros(len(counts), np.int64)
            return sum((reaches(each, counts, divisor) for each in true_counts), none)

        def by_line(figures: Array, line: Array | int = 0, lines: int = 1) -> Array:
            cells = line * shoes + rounds.shoe
            sums = [np.bincount(cells, each, lines * shoes) for each in (None, *figures)]
            return np.reshape(sums, (-1, lines, shoes)).astype(np.float64)

        # A round belongs to the shallowest cut card that deals it, and to every deeper one.
        last = np.searchsorted(self.cuts, size - rounds.before, "right") - 1

        def by_cut(parts: list[Array]) -> Array:
            total = np.sum(parts, axis=0)
            total[:2] = np.sum(parts[: len(hands)], axis=0)[:2]  # the main bet is only a cost
            total[0] = total[0] > 0
            return np.cumsum(by_line(total, last, len(self.cuts))[:, ::-1], axis=1)[:, ::-1]

        steps = [
            reached(s.true_counts, counts) for s, counts in zip(self.spots, running, strict=True)
        ]
        counter = self._bets(hands, main, steps)
        perfect = (
            self._bets(hands, main, self._perfect(hands, main)) if self._appraises else counter
        )
        flat = hands[0].at(np.full(len(last), -1), self.dealt)
        banded = by_line(flat, reached(self.bands, running[0]), len(self.bands) + 1)
        banded[0] = banded[0].sum(axis=0)
        own = map(by_line, counter if self.is_counted else perfect)
        return [by_cut(counter), by_cut(perfect), banded, *own]

    @property
    def _appraises(self) -> bool:
        return not (self.is_counted and self.dealt)

    def _hands(self, spot: _Spot, rounds: Rounds) -> _Hands:
        means = [each.means(rounds.unseen) for each in spot.formulas if self._appraises]
        return _Hands(spot, spot.payoffs.results(list(rounds.cards.T.copy())), np.array(means))

    def _bets(self, hands: list[_Hands], main: _Hands | None, sizes: list[Array]) -> list[Array]:
        parts = [each.at(own, self.dealt) for each, own in zip(hands, sizes, strict=True)]
        if main:
            parts.append(
                main.at(np.where(np.any(sizes, axis=0) | self.every_hand, -1, 0), self.dealt)
            )
        return parts

    def _perfect(self, hands: list[_Hands], main: _Hands | None) -> list[Array]:
        """The size that wins most on each wager, wherever together they pay for the main bet."""
        sizes, gain = [], np.zeros(len(hands[0].results))
        for spot, _, means in hands:
            allowed = slice(None, -1 if spot.true_counts else None)
            returns = means[spot.formula_of[allowed]]
            wins = spot.units[allowed, None] * np.where(returns > WORTH_A_BET, returns, 0)
            sizes.append(wins.argmax(axis=0))
            gain += wins.max(axis=0)
        if main and not self.every_hand:
            return [own * (gain + main.spot.units[-1] * main.means[0] > 0) for own in sizes]
        return sizes


def team(attack: Attack, cuts: list[int], bands: Bands, dealt: bool) -> Scorer:
    """The scorer for an attack whose triggers have been chosen."""
    spots = [
        _spot(attack, each.countable, each.ramp or (), each.tags, each.start or 0)
        for each in attack.targets
    ]
    main = (
        _spot(attack, attack.main, (), [0] * len(attack.first.counts), 0) if attack.main else None
    )
    cards = pack(attack.first.dealing, attack.first.counts, attack.style.after_cut)
    play = attack.every_hand, attack.is_counted
    return Team(cards, spots, main, *play, cuts, bands.boundaries, dealt, attack.style)


def _spot(attack: Attack, countable: Countable, ramp: Ramp, tags: list[int], start: int) -> _Spot:
    units = [*(step.units for step in ramp), Fraction(1)]
    nets = [countable.nets(each) for each in (units[-1], *units)]
    different = list(dict.fromkeys(nets))
    return _Spot(
        countable.payoffs,
        np.array(countable.offered),
        np.array([0, *units], np.float64) * float(attack.worth(countable)),
        np.array(nets, np.float64),
        [formula(countable.polynomial(each), len(tags)) for each in different],
        np.array([different.index(each) for each in nets]),
        np.array(tags),
        start + int(np.dot(tags, countable.counts)),
        [step.true_count for step in ramp],
    )
