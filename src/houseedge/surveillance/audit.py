"""An audit of a log: its errors, the fit of its outcomes, and each patron's luck and skill."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from houseedge.analysis.analysis import Analysis
from houseedge.approximate import Figure, added
from houseedge.bankroll.plan import Rebate
from houseedge.bankroll.walks.distribution import ResultBar
from houseedge.errors import Notice, Place, about
from houseedge.figures import Exact, money
from houseedge.games.recorded import OutcomeFit
from houseedge.games.registry import GAMES
from houseedge.installed import is_installed
from houseedge.progress import Progress
from houseedge.surveillance.logged_bets import BetLog
from houseedge.surveillance.luck import LEAST_WORK, Luck
from houseedge.surveillance.settling import LogFault, SettledBets, settle
from houseedge.surveillance.skill import PatronSkill, ShoeStudy
from houseedge.surveillance.together import RoundBets
from houseedge.wager.arrays import Array

_WORK = 30_000_000  # for the luck of all the patrons, and again for that of them all together


class WagerTotal(NamedTuple):
    """All the log's bets on one wager."""

    analysis: Analysis
    bets: int
    least: Fraction
    most: Fraction
    action: Fraction  # their sizes added up
    expected_result: Fraction


class PatronPlay(NamedTuple):
    """One patron's bets, luck and skill."""

    name: str  # "" if the log names no patrons
    bets: int
    action: Fraction
    result: Fraction | None  # None if some win is not known
    expected_result: Fraction
    at_least: Figure | None
    skill: PatronSkill


class Audit(NamedTuple):
    """All that is found. The figures are of all the patrons together, in the log's money."""

    log: BetLog
    wagers: list[WagerTotal]
    patrons: list[PatronPlay]
    variance: Fraction
    ahead: Figure
    expected_result: Figure  # with any rebate; no other figure has it
    expected_rebate: Figure | None
    result: Fraction | None
    at_least: Figure | None  # the chance of that result or a better one
    percentiles: dict[int, Figure]
    bars: tuple[ResultBar, ...]
    faults: Sequence[LogFault]
    fit: OutcomeFit | None
    apart: list[str]  # the wagers that stay up, and so are taken as independent of the others
    unpriced: list[str]  # why some wagers are not priced on the unseen cards
    warnings: list[str]


def audit(log: BetLog, rebate: Rebate | None, result: Fraction | None, progress: Progress) -> Audit:
    """The audit of a log. `result` stands in for the wins that it does not give."""
    parsed, rounds = log.parsed, None
    if parsed.game:
        deals = [each.deal for each in parsed.rounds]
        rounds = GAMES[parsed.game].recorded.load().rounds(deals, log.table)
    bets = RoundBets(log, progress)
    settled = settle(log, bets, rounds)
    shoes = ShoeStudy(log, bets, rounds, settled.nets, progress)
    everyone, work = np.arange(len(log.line)), _WORK if is_installed() else _WORK // 4
    must_list = bool(rebate) or not (parsed.has_hands or parsed.game)
    luck = Luck(bets, bets.rounds(everyone), work, progress, must_list)
    total, warnings = _result(log, settled, everyone, result)
    owners = {*log.patron[~settled.is_logged].tolist()}  # of the wins that `result` stands in for
    patrons, named = list[PatronPlay](), list(_by_patron(log))
    for patron, name, entries in named:
        progress("Auditing the patrons", len(patrons), len(named))
        won = _result(log, settled, entries, result if owners == {patron} else None)[0]
        at_least, share = None, max(work // len(named), LEAST_WORK)
        with about(Place(parsed.origin)):
            if won is not None:
                own = Luck(bets, bets.rounds(entries), share, progress) if named[1:] else luck
                at_least = own.at_least(won)
        count, action, mean = _sums(log, bets, entries)
        skill = shoes.skill(patron, entries, mean)
        patrons.append(PatronPlay(name, count, action, won, mean, at_least, skill))
    wagers = [_wager_total(log, bets, n) for n in range(len(log.bets))]
    mean = Exact(sum(each.expected_result for each in wagers))
    given_back = luck.expected_rebate(rebate) if rebate else None
    staying = [
        x.wager for x, is_brief in zip(bets.analyses, bets.is_brief, strict=True) if not is_brief
    ]
    return Audit(
        log=log,
        wagers=wagers,
        patrons=patrons,
        variance=luck.variance,
        ahead=luck.ahead(),
        expected_result=mean if given_back is None else added(mean, given_back),
        expected_rebate=given_back,
        result=total,
        at_least=None if total is None else luck.at_least(total),
        percentiles=luck.percentiles(),
        bars=luck.bars(mean),
        faults=settled.faults,
        fit=rounds.fit if rounds else None,
        apart=staying if parsed.has_hands else [],
        unpriced=shoes.unpriced,
        warnings=[
            *parsed.warnings,
            *warnings,
            *settled.warnings,
            *(warning for each in bets.analyses for warning in each.warnings),
        ],
    )


def _by_patron(log: BetLog) -> Iterator[tuple[int, str, Array]]:
    """Each patron who made a bet, with the entries that are his."""
    order = np.argsort(log.patron, kind="stable")
    starts = np.searchsorted(log.patron[order], np.arange(len(log.parsed.patrons) + 1)).tolist()
    for name, patron in log.parsed.patrons.items():
        if len(entries := order[starts[patron] : starts[patron + 1]]):
            yield patron, name, entries


def _sums(log: BetLog, bets: RoundBets, entries: Array) -> tuple[int, Fraction, Fraction]:
    """The number of these bets, their action and their expected result."""
    made: Counter[int] = Counter()
    for size, count in zip(log.size[entries].tolist(), log.made[entries].tolist(), strict=True):
        made[size] += count
    action = sum(count * log.sizes[size].money for size, count in made.items())
    return made.total(), Exact(action), Exact(sum(n * bets.means[x] for x, n in made.items()))


def _wager_total(log: BetLog, bets: RoundBets, wager: int) -> WagerTotal:
    count, action, mean = _sums(log, bets, np.flatnonzero(log.wager == wager))
    sizes = [size.money for size in log.sizes if size.wager == wager]
    return WagerTotal(bets.analyses[wager], count, min(sizes), max(sizes), action, mean)


def _result(
    log: BetLog, settled: SettledBets, entries: Array, given: Fraction | None
) -> tuple[Fraction | None, list[str]]:
    """What these bets won, if that is known, and a warning if the log says otherwise."""

    def total(some: Array) -> Fraction | None:
        wins = [
            (settled.wins[n], count) for n, count in Counter(settled.win_of[some].tolist()).items()
        ]
        known = [win * count for win, count in wins if win is not None]
        return Exact(sum(known)) if len(known) == len(wins) else None

    found, logged = total(entries), entries[settled.is_logged[entries]]
    if given is None:
        return found, []
    stated = given + (total(logged) or 0) if len(logged) < len(entries) else given
    if found is None or found == stated:
        return Exact(stated), []
    place = Place(log.parsed.origin)
    if len(logged) == len(entries):
        cause = f"the log gives every win, and they come to {money(found)}."
        return found, [Notice(f"{cause} The result that was given is not used.", place)]
    cause = f"by the deals, the result is {money(found)}. The one that was given is used instead."
    return Exact(stated), [Notice(cause, place)]
