"""Which outcomes settle a bet, and for how much.

An engine knows nothing of outcomes or pays. It is asked for the values of a few nodes, the
`questions`, and tallies the chance of each set of answers. This module asks and interprets.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from math import lcm

from houseedge.errors import InputError, LimitError, quote
from houseedge.wager import logic
from houseedge.wager.condition import Condition, Site
from houseedge.wager.logic import Node
from houseedge.wager.model import Outcome, Wager
from houseedge.wager.multiplier import MultipliedBy, Pattern, Strikes
from houseedge.wager.pays import Pay

Answers = tuple[int, ...]
PaidBy = tuple[int, ...]  # positions in `Wager.outcomes`; a part with none of them has lost

MAX_ANSWERS = 500_000  # each costs about a kilobyte, and some tens of microseconds to settle


class _Scaled(tuple[int, ...]):
    """A `PaidBy` after the bettor has added to his stake, or in which some win is multiplied."""

    units: Fraction  # added to the first
    times: tuple[int, ...]  # the multiplier of each outcome

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Scaled) and (*self, vars(self)) == (*other, vars(other))

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash((*self, self.units, self.times))


def raised(outcomes: Sequence[int], units: Fraction, times: Sequence[int] = ()) -> PaidBy:
    """The `PaidBy` in which these outcomes pay after the stake was raised by so many units."""
    if not units and all(each == 1 for each in times):
        return tuple(outcomes)
    found = _Scaled(outcomes)
    found.units, found.times = units, tuple(times) or (1,) * len(found)
    return found


def raise_of(paid_by: PaidBy) -> Fraction:
    """The units that the bettor added to the first."""
    return paid_by.units if isinstance(paid_by, _Scaled) else Fraction()


def stake_paid_on(outcome: Outcome, paid_by: PaidBy) -> Fraction:
    """The units of the stake that an outcome's pay applies to."""
    return (outcome.on != "raise") + raise_of(paid_by) * (outcome.on != "bet")


def multiplied(outcomes: PaidBy, times: Sequence[int]) -> PaidBy:
    """The `PaidBy` in which these outcomes pay, each with its multiplier."""
    return raised(outcomes, raise_of(outcomes), times)


def times_of(paid_by: PaidBy) -> tuple[int, ...]:
    """The multiplier of each outcome that pays."""
    return paid_by.times if isinstance(paid_by, _Scaled) else (1,) * len(paid_by)


class Settlement:
    """A wager's questions, and what each set of answers pays."""

    def __init__(self, wager: Wager) -> None:
        self.wager = wager
        outcomes = wager.outcomes
        self._by_part = [
            [n for n, outcome in enumerate(outcomes) if outcome.part == part and not outcome.also]
            for part in range(len(wager.parts))
        ]
        self._also = [n for n, outcome in enumerate(outcomes) if outcome.also]
        self._has_stake_keys = wager.has_stake_keys
        _check_priced(wager)
        self._hazards = [*wager.offered.hazards]
        for members in (*self._by_part, *([n] for n in self._also)):
            self._hazards += self._reached(members)
        tests = [outcome.when.test for outcome in outcomes]
        if not wager.adds:
            tests = [logic.first_true([tests[n] for n in members]) for members in self._by_part]
        self._results = slice(1, 1 + len(tests))
        offered = [wager.offered.test] if wager.offered.text else []
        self.questions: tuple[Node, ...] = (first_hazard(self._hazards), *tests, *offered)
        if self._has_stake_keys:
            self._raise = len(self.questions)  # its answer's place; those for `also` follow it
            added = wager.raises.added if wager.raises else logic.FALSE
            self.questions += (added, *(outcomes[n].when.test for n in self._also))
        # By outcome, each with the place of its answers.
        self._strikes: dict[int, tuple[Strikes, slice]] = {}
        if wager.multiplier:
            # Lists that never pay together are asked about apart, which is far less to tell apart.
            lists = {x.position: x.multiplied_by for x in wager.listed if x.multiplied_by}
            for group in _alike(lists) if wager.pays_one_outcome else [lists]:
                strikes, start = Strikes(wager.multiplier, [*group.values()]), len(self.questions)
                self.questions += strikes.questions
                self._strikes |= dict.fromkeys(group, (strikes, slice(start, len(self.questions))))
        self.settles: Node = logic.any_of(
            *(outcome.when.test for outcome in outcomes), *(site.node for site in self._hazards)
        )
        # Worked out once and in whole numbers, since a wager can have very many combinations.
        stakes = [part.stake for part in wager.parts]
        wins = [stakes[outcome.part] * outcome.pay.net for outcome in outcomes]
        self._unit = lcm(*(amount.denominator for amount in (*stakes, *wins)))
        self._stakes = [int(stake * self._unit) for stake in stakes]
        self._wins = [int(win * self._unit) for win in wins]

    def _reached(self, members: Sequence[int]) -> list[Site]:
        """An outcome's divisions, which are not made once an earlier outcome has matched."""
        sites, undecided = [], self.wager.offered.test
        for n in members:
            when = self.wager.outcomes[n].when
            sites += only_when(undecided, when.hazards)
            if not self.wager.adds:
                undecided = logic.all_of(undecided, logic.negate(when.test))
        return sites

    def is_offered(self, answers: Sequence[int]) -> bool:
        """Whether the bet exists. Call it only for answers that can occur: it raises on a fault."""
        check_hazard(self._hazards, answers[0])
        return not self.wager.offered.text or bool(answers[self._results.stop])

    def paid_by(self, answers: Sequence[int]) -> PaidBy:
        """The one way in which these answers are paid. With a multiplier there is no one way."""
        if self.wager.multiplier:
            raise InputError("this study cannot follow a random multiplier.", self.wager.place)
        return self.matched(answers)

    def matched(self, answers: Sequence[int]) -> PaidBy:
        """The outcomes that pay, for answers that can occur and on which the bet exists."""
        if not self.is_offered(answers):
            cause = "this study cannot follow a bet that exists only on some hands."
            raise InputError(cause, self.wager.offered_at)
        results = answers[self._results]
        if self.wager.adds:
            return self._added([n for n, matched in enumerate(results) if matched])
        firsts = zip(self._by_part, results, strict=True)
        found = tuple(members[first] for members, first in firsts if first < len(members))
        if not self._has_stake_keys:
            return found
        also = (
            n for n, holds in zip(self._also, answers[self._raise + 1 :], strict=False) if holds
        )
        unit = self.wager.raises.unit if self.wager.raises else Fraction()
        return raised((*found, *also), answers[self._raise] * unit)

    def results(self, answers: Sequence[int]) -> Mapping[PaidBy, Fraction]:
        """The chance of each way in which these answers are paid, over the random multipliers."""
        matched = self.matched(answers)
        lists = self.lists_that_pay(matched)
        if not lists:
            return {matched: Fraction(1)}
        strikes, own = self._strikes_of(lists)
        found = {}
        for times, chance in strikes.chances(answers[own], [*lists.values()]).items():
            by_outcome = dict(zip(lists, times, strict=True))
            found[multiplied(matched, [by_outcome.get(n, 1) for n in matched])] = chance
        return found

    def pattern(self, answers: Sequence[int]) -> Pattern:
        """The different items that can multiply the wins of these answers."""
        if not (lists := self.lists_that_pay(self.matched(answers))):
            return ()
        strikes, own = self._strikes_of(lists)
        return strikes.pattern(answers[own], [*lists.values()])

    def _strikes_of(self, lists: Mapping[int, MultipliedBy]) -> tuple[Strikes, slice]:
        """Lists that pay together are asked about together, so any one of them finds the rest."""
        return self._strikes[self.wager.outcomes[next(iter(lists))].position]

    def lists_that_pay(self, matched: PaidBy) -> dict[int, MultipliedBy]:
        """By outcome, the lists that multiply these outcomes' wins. A loss is never multiplied."""
        outcomes = self.wager.outcomes
        return {
            n: x for n in matched if (x := outcomes[n].multiplied_by) and outcomes[n].felt.net > 0
        }

    def mean_net(self, answers: Sequence[int]) -> Fraction:
        """The `net` of these answers, averaged over the random multipliers."""
        if not self._strikes:
            return self.net(self.matched(answers))
        return sum(
            (p * self.net(paid_by) for paid_by, p in self.results(answers).items()), Fraction()
        )

    def chances(self, tally: Mapping[Answers, Fraction]) -> dict[PaidBy, Fraction]:
        """The chance of each way to be paid, from the chance of each set of answers."""
        chances: dict[PaidBy, Fraction] = {}
        for answers, chance in tally.items():
            for paid_by, share in self.results(answers).items():
                own = chance * share if self._strikes else chance
                chances[paid_by] = chances[paid_by] + own if paid_by in chances else own
        return chances

    def _added(self, matched: Sequence[int]) -> PaidBy:
        outcomes = self.wager.outcomes
        # A catch-all that loses or pushes says what happens when nothing else matches.
        named = [n for n in matched if not outcomes[n].is_catch_all or self._wins[n] > 0]
        losers = [n for n in named if self._wins[n] < 0]
        if losers and len(named) > 1:
            other = outcomes[next(n for n in named if n != losers[0])]
            raise InputError(
                f"this losing outcome can match together with {quote(other.name)}, so "
                'combine = "add" is ambiguous. Keep them apart with "and not ...".',
                outcomes[losers[0]].place,
            )
        return tuple(named or matched[:1])

    def result(self, paid_by: PaidBy) -> tuple[int | Fraction, int]:
        """The net win, and the stake whose fee comes back, in units that make each pay whole."""
        if isinstance(paid_by, _Scaled) and not paid_by.units and self.wager.pays_one_outcome:
            on_felt = self.wager.outcomes[paid_by[0]].felt.net * paid_by.times[0]
            return self.wager.sale.paid(on_felt) * self._unit, 0
        if self._has_stake_keys:
            outcomes = self.wager.outcomes
            net = sum(
                self._wins[n] * times * stake_paid_on(outcomes[n], paid_by)
                for n, times in zip(paid_by, times_of(paid_by), strict=True)
            )
            if all(outcomes[n].also for n in paid_by):  # nothing settles, so all is lost
                net -= (1 + raise_of(paid_by)) * self._unit
            return net, self._unit if self.wager.fee and not net else 0
        won: dict[int, int] = {}
        for n, times in zip(paid_by, times_of(paid_by), strict=True):
            part = self.wager.outcomes[n].part
            won[part] = won.get(part, 0) + self._wins[n] * times
        pushed = sum(self._stakes[part] for part, win in won.items() if not win)
        if pushed and self.wager.pays_one_outcome and self.wager.outcomes[paid_by[0]].felt.net:
            pushed = 0  # a win too small for a chip is still no push
        pays = sum(won.get(part, -stake) for part, stake in enumerate(self._stakes))
        return pays, pushed if self.wager.fee else 0

    def pays(self, paid_by: PaidBy) -> Fraction:
        """The net win on one unit bet, as it is paid, before any fee that went up front."""
        return self._paid(self.result(paid_by)[0], paid_by)

    def _paid(self, pays: int | Fraction, paid_by: PaidBy) -> Fraction:
        # A lone outcome's pay is on the wager's terms already. Otherwise they apply to the whole,
        # unless it has a share of a meter, which no cap or chip touches.
        net = Fraction(pays, self._unit)
        wager = self.wager
        is_share = wager.jackpot and any(wager.outcomes[n].felt.meter for n in paid_by)
        return net if wager.pays_one_outcome or is_share else wager.sale.paid(net)

    def pay_text(self, paid_by: PaidBy) -> str:
        """The pay in words. Where one outcome is all that pays, it is as the file wrote it."""
        alone = len(paid_by) == len(self.wager.parts) == 1
        pay, net = self.wager.outcomes[paid_by[0]].pay if alone else None, self.pays(paid_by)
        return (pay if pay and pay.net == net else Pay.of(net)).text

    def net(self, paid_by: PaidBy) -> Fraction:
        """The net result on one unit of bet plus fee. A push gets its fee back."""
        fee, (pays, pushed) = self.wager.fee, self.result(paid_by)
        paid = self._paid(pays, paid_by)
        if not fee:
            return paid
        return (paid - fee * (sum(self._stakes) - pushed) / self._unit) / (1 + fee)


def _alike(lists: Mapping[int, MultipliedBy]) -> list[dict[int, MultipliedBy]]:
    """The lists in groups that have the same items."""
    different = dict.fromkeys(each.items for each in lists.values())
    return [{n: each for n, each in lists.items() if each.items == items} for items in different]


def _check_priced(wager: Wager) -> None:
    for outcome in wager.outcomes:
        if outcome.felt.prize and wager.sale.bet is None:
            cause = "a prize in money needs the size of the bet."
            raise InputError(cause, outcome.place, "Give $bet, or a jackpot with a fixed bet.")


def check_variety(answers: int) -> None:
    """Refuse a tally that has found too many sets of answers to hold."""
    if answers > MAX_ANSWERS:
        raise LimitError(
            f"the outcomes occur in more combinations than the limit of {MAX_ANSWERS:,}. Join "
            "outcomes that pay alike, or analyze them as separate wagers."
        )


def only_when(test: Node, hazards: Sequence[Site]) -> list[Site]:
    """The hazards of a condition that is asked only where this test holds."""
    return [replace(site, node=logic.all_of(test, site.node)) for site in hazards]


def first_hazard(hazards: Sequence[Site]) -> Node:
    """The question: which of these comes about first, if any does?"""
    return logic.first_true([site.node for site in hazards])


def check_hazard(hazards: Sequence[Site], answer: int) -> None:
    """Refuse a condition whose hazard has come about."""
    if answer < len(hazards):
        raise InputError(hazards[answer].cause, hazards[answer].place)


def chance_questions(condition: Condition, given: Condition) -> tuple[list[Site], tuple[Node, ...]]:
    """A probability's hazards, and its questions: the first hazard, `given`, and both at once."""
    hazards = [*given.hazards, *only_when(given.test, condition.hazards)]
    return hazards, (first_hazard(hazards), given.test, logic.all_of(given.test, condition.test))
