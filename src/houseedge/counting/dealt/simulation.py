"""Whole shoes dealt to a card counter, and to one who knows the exact edge before every hand."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from fractions import Fraction
from typing import Any

from houseedge.analysis.bet import Bet
from houseedge.counting import bands
from houseedge.counting.attack import Attack, check_cut, plan
from houseedge.counting.bands import Bands
from houseedge.counting.calculation import with_triggers
from houseedge.counting.cells import whole_shoe
from houseedge.counting.dealt.chunks import SCORING, TRIAL, Chunks, ChunkSums, on_threads
from houseedge.counting.dealt.flat import as_products, best_trigger, flat_scorer, is_flat
from houseedge.counting.dealt.team import team
from houseedge.counting.estimates import Means, risk_of, winnings_of
from houseedge.counting.limits import CUT, SHOES
from houseedge.counting.ramp import BetStep
from houseedge.counting.results import Count, TrueCounts
from houseedge.counting.scope import USUAL, CountStyle
from houseedge.counting.tags import Tags
from houseedge.errors import InputError, Place
from houseedge.progress import Progress, silent
from houseedge.threads import cores
from houseedge.wager.arrays import Array

_TRIAL_CARDS = 32_768 * 416  # dealt to choose a trigger
_SELDOM, _MOST_MISSED = 10, 0.1  # times that a result is due, and such results' share of the risk

_Dealer = Callable[[Chunks], ChunkSums]


class Interrupted(KeyboardInterrupt):
    """Ctrl-C, with the estimate from the shoes finished by then."""

    def __init__(self, so_far: Count) -> None:
        super().__init__()
        self.so_far = so_far


def count(
    bet: Bet,
    *,
    tags: Tags | None = None,
    trigger: Fraction | None = None,
    perfect: bool = False,
    style: CountStyle = USUAL,
    progress: Progress = silent,
    **dealing: Any,
) -> Count:
    """Simulates a flat bet on one wager. The other options are those of `simulate`."""
    ramp = None if trigger is None else (BetStep(trigger),)
    attack = plan([bet], [tags], [ramp], perfect, None, progress, style)
    return simulate(attack, progress=progress, **dealing)


def simulate(
    attack: Attack,
    *,
    cut: int = CUT,
    shoes: int = SHOES,
    seed: int = 1,
    dealt: bool = False,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress = silent,
) -> Count:
    """Deal shoes to an attack. A trigger that is not given is searched for."""
    first, flat, trial_shoes = attack.first, is_flat(attack), 0
    check_cut(cut, first)
    if attack.is_counted:
        attack.require_count()
    cuts, cards = bands.cuts(cut, first), first.shoe.size
    with _dealer(jobs, scheduler, progress) as deal:
        if attack.is_counted and not flat:
            attack = with_triggers(attack, whole_shoe(first, cuts))
        elif attack.is_counted and (target := attack.targets[0]).ramp is None:
            searched, trial_shoes = bands.to_search(target), _TRIAL_CARDS // cards
            score = flat_scorer(attack, [cut], searched, dealt=False)
            trial = Chunks(score, cards, seed, TRIAL, trial_shoes)
            *_, (_, moments) = _sums(trial, deal, progress, "Choosing the trigger")
            trigger = best_trigger(searched, moments)
            ramp = () if trigger is None else (BetStep(trigger),)
            attack = replace(attack, targets=(replace(target, ramp=ramp),))
        shown = bands.to_show(attack)
        score = (flat_scorer if flat else team)(attack, cuts, shown, dealt)
        blank = Count(attack, (), (), seed=seed, dealt=dealt, trial_shoes=trial_shoes)
        chunks, latest = Chunks(score, cards, seed, SCORING, shoes), None
        try:
            for sums in _sums(chunks, deal, progress, "Dealing shoes"):
                latest = sums
        except KeyboardInterrupt:
            if latest is None:
                raise
            so_far = _filled(blank, cuts, shown, *latest)
            raise Interrupted(replace(so_far, interrupted=True)) from None
    assert latest is not None
    return _filled(blank, cuts, shown, *latest)


@contextmanager
def _dealer(jobs: int | None, scheduler: str | None, progress: Progress) -> Iterator[_Dealer]:
    if scheduler is None:
        yield lambda chunks: on_threads(chunks, jobs or cores())
        return
    if jobs is not None:
        cause = "a cluster's workers set their own threads."
        raise InputError(cause, Place.option("jobs"), "Leave out this, or $scheduler.")
    from houseedge.counting.dealt.cluster import connected, on_cluster

    with connected(scheduler) as client:
        yield lambda chunks: on_cluster(chunks, client, progress)


def _sums(
    chunks: Chunks, deal: _Dealer, progress: Progress, stage: str
) -> Iterator[tuple[int, Array]]:
    """The shoes and sums so far, after each chunk."""
    done, total = 0, None
    progress(stage, done, chunks.shoes)
    with closing(deal(chunks)) as dealt:
        for shoes, sums in dealt:
            done, total = done + shoes, sums if total is None else total + sums
            yield done, total
            progress(stage, done, chunks.shoes)


def _filled(blank: Count, cuts: list[int], shown: Bands, shoes: int, sums: Array) -> Count:
    attack, flat = blank.attack, is_flat(blank.attack)
    lines = list(map(Means.over_shoes, as_products(sums, shoes) if flat else sums))
    counter, ceiling, rest = lines[: len(cuts)], lines[len(cuts) :], lines[2 * len(cuts) :]
    others = [winnings_of(each, cuts[0]) for each in rest]
    rows = [TrueCounts(*shown.limits(n), others[n]) for n in range(shown.number)]
    is_appraised = not (attack.is_counted and blank.dealt)
    headline = (counter if attack.is_counted else ceiling)[0]
    return replace(
        blank,
        shoes=shoes,
        counter_by_cut=tuple(map(winnings_of, counter, cuts)) if attack.is_counted else (),
        ceiling_by_cut=tuple(map(winnings_of, ceiling, cuts)) if is_appraised else (),
        by_true_count=() if shown == bands.NONE else tuple(rows),
        by_wager=tuple(others[shown.number :]) if len(others) > shown.number + 1 else (),
        risk=None if flat or attack.is_multiplied else risk_of(headline, attack),
        misses_prizes=not (flat or attack.is_multiplied)
        and _misses_prizes(attack, headline.of.bets * shoes),
    )


def _misses_prizes(attack: Attack, bets: float) -> bool:
    """Whether much of a wager's variance is in results that so many bets would seldom meet."""
    for countable in (target.countable for target in attack.targets if bets):
        settlement, tally = countable.settlement, countable.bet.tally(progress=countable.progress)
        chances = settlement.chances(tally.chances)
        squares = {x: chance * settlement.net(x) ** 2 for x, chance in chances.items()}
        missed = sum(squares[x] for x, chance in chances.items() if chance * bets < _SELDOM)
        if missed > _MOST_MISSED * sum(squares.values()):
            return True
    return False
