"""What a card counter wins, with a count that is worth the name and a cut card as it is dealt."""

from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from houseedge.analysis.bet import Bet
from houseedge.counting import limits
from houseedge.counting.attack import Attack, check_cut, plan
from houseedge.counting.best_tags import with_best_tags
from houseedge.counting.calculation import calculate
from houseedge.counting.cells import whole_shoe
from houseedge.counting.results import Count, TagSearch
from houseedge.counting.scope import Countable
from houseedge.counting.worst import with_winning_meters
from houseedge.display.blocks import Block, Heading
from houseedge.display.charts import Chart
from houseedge.errors import HouseEdgeError, InputError
from houseedge.exhibits.count import count_sections
from houseedge.exhibits.count_verdict import verdict
from houseedge.exhibits.effects import effects_sections
from houseedge.figures import percent
from houseedge.installed import is_installed
from houseedge.progress import Progress

_CARDS = 50_000 * 416  # 50,000 shoes of eight decks; a larger shoe gets fewer
# Each hand costs a step for each term of the wager's return. Some suited wagers have 100,000.
_USUAL_TERMS, _MANY_TERMS, _FEWEST_SHOES = 5_000, 15_000, 200
_WEAK = 0.5  # a count that gets less of perfect play's win than this does not speak for counters


def counted(
    bet: Bet, cut: int, seed: int, is_bet_worst: bool, progress: Progress, like: Count | None = None
) -> Count:
    """The suggested count or, if that is weak and a search finds a better, the better.

    The tags that a search found for another pay table, `like`, are tried in place of a new search.
    In a browser no shoe is dealt, so the count is calculated and perfect play is not known.
    """
    if bet.game.stays_up(bet.wager.keys):
        raise InputError(
            f"a count prices only the next {bet.game.round}, and this bet can last longer."
        )
    check_cut(cut, Countable(bet))
    attack = replace(plan([bet], [None], [None], False, None, progress), is_bet_worst=is_bet_worst)
    if not is_installed():
        attack.require_count()
        return with_winning_meters(calculate(attack, cut))
    found = _dealt(attack, None, cut, seed, progress)
    if _is_weak(found):
        with suppress(HouseEdgeError):  # no tags follow this wager, or the search is too large
            if like and like.search:
                targets = plan([bet], [like.effects.tags], [None], False, None, progress).targets
                other = _dealt(
                    replace(attack, targets=targets, is_counted=True), None, cut, seed, progress
                )
            else:
                better = with_best_tags(attack, limits.LEVEL, whole_shoe(attack.first, [cut]))
                other = _dealt(*better, cut, seed, progress)
            found = max(found, other, key=lambda each: each.share_of_perfect or 0)
    return with_winning_meters(found)


def _dealt(
    attack: Attack, search: TagSearch | None, cut: int, seed: int, progress: Progress
) -> Count:
    from houseedge.counting.dealt.simulation import simulate  # loads Numba

    shoes = _CARDS // max(416, attack.first.shoe.size)
    if (terms := len(attack.first.polynomial().coefficients)) > _MANY_TERMS:
        shoes = max(_FEWEST_SHOES, round(shoes * _USUAL_TERMS // terms, -2))
    found = simulate(attack, cut=cut, shoes=shoes, seed=seed, progress=progress)
    return replace(found, search=search)


def _is_weak(found: Count) -> bool:
    """Whether perfect play wins enough to matter, and the count gets little of it."""
    ceiling, stake = found.ceiling, float(found.attack.first.bet.money or limits.BET)
    if not ceiling or ceiling.units_per_100_hands * stake < limits.WORTHLESS:
        return False
    return (found.share_of_perfect or 0) < _WEAK


def counters_verdict(found: Count, money: Fraction) -> str:
    """In money, with a warning if the count is no measure of the threat."""
    said = [verdict(found, money, says_meters=False)]
    if found.counter and _is_weak(found):
        share = percent(max(0, found.share_of_perfect or 0), 0)
        said.append(
            f"The best single count that was found gets {share} of perfect play's win, so judge "
            "the threat from a team or a computer by perfect play."
        )
    return " ".join(said)


def counters_sections(found: Count) -> list[Block | Chart]:
    """The count's figures and the effects of removal. Charts of no win are left out."""
    sections, effects = count_sections(found, ""), effects_sections(found.effects)
    wins = any(each and each.units_per_shoe > 0 for each in (found.counter, found.ceiling))
    names = ("figures", "details", "method", *(["charts"] if wins else []))
    return [
        *(part for name in names for part in sections[name]),
        Heading("Effects of removal"),
        *(part for part in effects["effects"] if not isinstance(part, Chart)),
        effects["notes"][0],
    ]
