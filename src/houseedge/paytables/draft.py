"""A wager with its prizes left open.

The chances do not depend on the pays, and each result is linear in them, fee, parts and odds
included. So one analysis prices every table: the return is linear, and the variance quadratic.
A cap or a chip comes first: it turns each pay on the felt into a `win`, and the sums are of those.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate
from math import lcm, prod

from houseedge.analysis.analysis import Analysis
from houseedge.errors import InputError, Place, quote, suggest
from houseedge.wager.model import Wager
from houseedge.wager.sale import Sale
from houseedge.wager.settlement import PaidBy, raise_of, stake_paid_on, times_of

Pays = tuple[Fraction, ...]  # one for each prize, largest first


@dataclass(frozen=True, slots=True)
class Tier:
    """A prize: the winning outcomes that pay alike, and so move together."""

    outcomes: tuple[int, ...]
    pay: Fraction
    kept: bool
    for_one: bool  # the felt prints it with the stake, as in "8 for 1"


@dataclass(frozen=True, slots=True)
class Payout:
    """What one result pays a unit bet, before any fee or odds: `fixed` + Σ shares[i] × pays[i]."""

    fixed: Fraction
    shares: tuple[Fraction, ...]

    def at(self, pays: Sequence[Fraction]) -> Fraction:
        """What it pays in the table with these pays."""
        return self.fixed + sum(s * pay for s, pay in zip(self.shares, pays, strict=True) if s)

    def covers(self, other: "Payout") -> bool:
        """Whether it pays as much in every table. Pays fall from each prize to the next, so it is
        enough that its running total of shares is never behind."""
        leads = accumulate(a - b for a, b in zip(self.shares, other.shares, strict=True))
        return self.fixed >= other.fixed and all(lead >= 0 for lead in leads)


class Draft:
    """A wager's return and variance as functions of its pays.

    Sums are kept `scale` times too large, so that a search adds integers and not long fractions.

    return × scale      = base + Σ weights[i] × pays[i]
    mean square × scale = square + Σ linear[i] × pays[i] + Σ cross[i, j] × pays[i] × pays[j]
    """

    def __init__(
        self, wager: Wager, analysis: Analysis, keep: Iterable[str], prizes: Sequence[Tier] = ()
    ) -> None:
        self.wager = wager
        # A fee on a win is the same in every table, so it is left in each result's constant.
        sale = wager.sale._replace(fee_on_win=False)
        self.is_linear = not (
            wager.pays_one_outcome and sale.bet and (sale.chip or sale.max_payout)
        )
        self.sale = Sale() if self.is_linear else sale
        rows = [row for row in analysis.outcomes if row.probability]
        share = [wager.parts[outcome.part].stake / (1 + wager.fee) for outcome in wager.outcomes]
        self.unit_costs = [Fraction()] * len(wager.outcomes)
        for row in rows:
            for n, times in _multiples(wager, row.paid_by):
                self.unit_costs[n] += row.probability * share[n] * times
        self.prizes = [*prizes] or _prizes(wager, self.unit_costs, _kept(wager, keep))
        self.pays: Pays = tuple(prize.pay for prize in self.prizes)
        prize_of = {n: i for i, prize in enumerate(self.prizes) for n in prize.outcomes}

        self._results: list[tuple[Fraction, Fraction, dict[int, Fraction]]] = []
        self._places: dict[PaidBy, int] = {}
        stacks: set[tuple[int, ...]] = set()
        for row in rows:
            slopes: dict[int, Fraction] = defaultdict(Fraction)
            won = [n for n in row.paid_by if n in prize_of]
            for n, times in _multiples(wager, row.paid_by):
                if n in prize_of:
                    slopes[prize_of[n]] += share[n] * times
            rest = row.net - sum(slope * self.win(self.pays[i]) for i, slope in slopes.items())
            self._places[row.paid_by] = len(self._results)
            self._results.append((row.probability, rest, slopes))
            if (wager.adds or wager.has_stake_keys) and len(won) > 1:
                stacks.add(tuple(sorted(prize_of[n] for n in won)))
        self.stacks = [Counter(stack) for stack in sorted(stacks)]  # prizes that are won together
        self.payouts = self._largest_payouts({row.paid_by for row in rows}, prize_of)
        self._add_up()

    def _largest_payouts(
        self, results: Iterable[PaidBy], prize_of: Mapping[int, int]
    ) -> list[Payout]:
        """The payouts of those results that could be the largest in some pay table."""
        payouts = set()
        for paid_by in results:
            outcomes, parts = self.wager.outcomes, self.wager.parts
            settled = {outcomes[n].part for n in paid_by if not outcomes[n].also}
            lost = sum(part.stake for n, part in enumerate(parts) if n not in settled)
            fixed, shares = -lost * (1 + raise_of(paid_by)), [Fraction()] * len(self.prizes)
            for n, times in _multiples(self.wager, paid_by):
                outcome, stake = outcomes[n], parts[outcomes[n].part].stake * times
                if n in prize_of:
                    shares[prize_of[n]] += stake
                elif not outcome.felt.meter:
                    fixed += stake * self.win(outcome.felt.net)
            payouts.add(Payout(fixed, tuple(shares)))
        largest: list[Payout] = []
        # In this order, whatever covers a payout comes before it.
        for payout in sorted(payouts, key=lambda each: (each.shares, each.fixed), reverse=True):
            if not any(other.covers(payout) for other in largest):
                largest.append(payout)
        return largest

    def _add_up(self) -> None:
        chances = lcm(*(chance.denominator for chance, _, _ in self._results))
        parts = lcm(*(x.denominator for _, rest, s in self._results for x in (rest, *s.values())))
        self.scale = chances * parts**2
        self.base = self.square = 0
        self.weights, self.linear = [0] * len(self.prizes), [0] * len(self.prizes)
        self.cross: dict[tuple[int, int], int] = defaultdict(int)
        for chance, rest, slopes in self._results:
            ways, fixed = int(chance * chances), int(rest * parts)
            whole = {i: int(slope * parts) for i, slope in slopes.items()}
            self.base += ways * fixed * parts
            self.square += ways * fixed**2
            for i, slope in whole.items():
                self.weights[i] += ways * slope * parts
                self.linear[i] += 2 * ways * fixed * slope
                for j, other in whole.items():
                    self.cross[i, j] += ways * slope * other

    @property
    def results(self) -> int:
        """The number of different ways in which the bet can be paid."""
        return len(self._results)

    def win(self, pay: Fraction) -> Fraction:
        """What a prize with this pay on the felt gets, after any cap and chips."""
        return self.sale.paid(pay)

    def wins(self, pays: Sequence[Fraction]) -> Sequence[Fraction]:
        """What each prize of a whole pay table wins, as it is paid."""
        return pays if self.is_linear else [self.win(pay) for pay in pays]

    def net_terms(self, paid_by: PaidBy) -> list[Fraction]:
        """A result's net: a multiple of each prize's win, then a constant. 0 if it cannot occur."""
        if paid_by not in self._places:
            return [Fraction()] * (len(self.prizes) + 1)
        _, rest, slopes = self._results[self._places[paid_by]]
        return [*(slopes.get(i, Fraction()) for i in range(len(self.prizes))), rest]

    def paid(self, pays: Sequence[Fraction]) -> Fraction:
        """What the prizes add to the return, times `scale`."""
        return sum((w * x for w, x in zip(self.weights, self.wins(pays), strict=True)), Fraction())

    def paid_at(self, edge: Fraction) -> Fraction:
        """What `paid` must be for this house edge."""
        return -edge * self.scale - self.base

    def edge(self, pays: Pays) -> Fraction:
        """The house edge with these pays."""
        return -(self.base + self.paid(pays)) / self.scale

    def scaled_variance(self, pays: Pays) -> Fraction:
        """The variance, times the square of `scale`."""
        wins = self.wins(pays)
        square = self.square + sum(w * win for w, win in zip(self.linear, wins, strict=True))
        square += sum(w * wins[i] * wins[j] for (i, j), w in self.cross.items())
        return square * self.scale - (self.base + self.paid(pays)) ** 2

    def hit_frequency(self, pays: Pays) -> Fraction:
        """The hit frequency, which moves with the pays where a prize may not cover the fee or the
        parts that lost.
        """
        wins = self.wins(pays)
        hits = (
            chance
            for chance, rest, slopes in self._results
            if rest + sum(slope * wins[i] for i, slope in slopes.items()) > 0
        )
        return sum(hits, Fraction())

    def change(self, pays: Pays) -> Fraction:
        """The factors by which the prizes moved, up or down, multiplied together."""
        moves = zip(pays, self.pays, strict=True)
        return prod((max(new, old) / min(new, old) for new, old in moves), start=Fraction(1))

    def top_prize(self, pays: Sequence[Fraction]) -> Fraction:
        """The most that any one result pays a unit bet, with all its parts, jackpots aside."""
        return max(payout.at(self.wins(pays)) for payout in self.payouts)

    def exposure(self, pays: Sequence[Fraction]) -> Fraction:
        """The largest pay or, where prizes add, the most that one result collects."""
        totals = (sum(pays[i] * times for i, times in stack.items()) for stack in self.stacks)
        return max(pays[0], Fraction(max(totals, default=0)))


def _multiples(wager: Wager, paid_by: PaidBy) -> list[tuple[int, Fraction]]:
    """Each outcome that pays, with how many times its pay a multiplier or a raise makes it."""
    pairs = zip(paid_by, times_of(paid_by), strict=True)
    return [(n, times * stake_paid_on(wager.outcomes[n], paid_by)) for n, times in pairs]


def _kept(wager: Wager, names: Iterable[str]) -> set[int]:
    known = [(outcome.name, wager.full_name(outcome)) for outcome in wager.outcomes]
    kept: set[int] = set()
    for typed in names:
        name = " ".join(typed.split())
        found = {n for n, spellings in enumerate(known) if name in spellings} or {
            n for n, spellings in enumerate(known) if name.lower() in map(str.lower, spellings)
        }
        if not found:
            hint = suggest(name, dict.fromkeys(full for _, full in known))
            raise InputError(f"{quote(typed)} is not an outcome. {hint}", Place.option("keep"))
        kept |= found
    return kept


def _prizes(wager: Wager, unit_costs: Sequence[Fraction], kept: set[int]) -> list[Tier]:
    alike: dict[Fraction, list[int]] = defaultdict(list)
    for n, outcome in enumerate(wager.outcomes):
        if outcome.felt.net > 0 and not outcome.felt.meter:
            alike[outcome.felt.net].append(n)
    prizes = [
        Tier(
            tuple(members),
            pay,
            kept=any(n in kept or wager.outcomes[n].felt.prize for n in members),
            for_one=all(wager.outcomes[n].felt.includes_stake for n in members),
        )
        for pay, members in sorted(alike.items(), reverse=True)
        if any(unit_costs[n] for n in members)
    ]
    is_fixed = all(any(wager.outcomes[n].felt.prize for n in each.outcomes) for each in prizes)
    if is_fixed and any(outcome.felt.prize for outcome in wager.outcomes):
        cause = "prizes in money and shares of a jackpot are kept, so there is nothing to design."
        raise InputError(f'{cause} Write a prize to design as odds, like "8 for 1".', wager.place)
    if not prizes:
        cause = "this wager has no prize that can be won, so there is nothing to design."
        raise InputError(
            f'{cause} Give an outcome that can happen a pay, like "8 to 1".', wager.place
        )
    if all(prize.kept for prize in prizes):
        cause = "every prize is kept, or equal to one that is, so there is nothing to design."
        raise InputError(f"{cause} Leave one free.", Place.option("keep"))
    return prizes
