"""A count at one depth, exactly: the unseen cards are a random part of the shoe."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cache

from houseedge.counting import bands
from houseedge.counting.attack import Attack
from houseedge.counting.calculation import with_triggers
from houseedge.counting.cells import Cells, one_depth
from houseedge.counting.results import Search
from houseedge.counting.scope import Countable
from houseedge.display.blocks import Grid, Heading
from houseedge.display.charts import Column, Plot, tone
from houseedge.display.view import Sections, View
from houseedge.errors import InputError, Place
from houseedge.figures import amount, counted, fixed, percent, signed
from houseedge.studies.count.data import plain_number, target_data
from houseedge.studies.count.wording import band_name, count_sentences, terms_sentences
from houseedge.wager.arrays import Array

# The true counts from one to just under another, the chance of a bet there, and its advantage.
_Row = tuple[Fraction | None, Fraction | None, Fraction, Fraction]


@dataclass(frozen=True, slots=True)
class AtDepth:
    """What a count wins on the next hand."""

    attack: Attack
    depth: int
    win_per_hand: Fraction  # a hand that is not bet counts 0
    bet_frequency: Fraction
    advantage: Fraction | None  # on each unit bet
    by_true_count: tuple[_Row, ...]
    search: Search | None = None


def check_depth(depth: int, countable: Countable) -> None:
    """Refuse a depth at which no hand can be dealt."""
    least, most = len(countable.dealing.slots), countable.shoe.size
    if not least <= depth <= most:
        needs = f"a {countable.bet.game.round} can need {least} cards"
        cause = needs if depth < least else f"the shoe has only {most:,} cards"
        fix = f"Give {least} to {most:,}."
        raise InputError(
            f"{cause}, so {depth:,} cannot be left unseen. {fix}", Place.option("depth")
        )


def at_depth(attack: Attack, depth: int) -> AtDepth:
    """The figures of a count on one wager."""
    countable = attack.first
    attack = with_triggers(attack, start := one_depth(countable, depth))
    (target,), ramp = attack.targets, attack.targets[0].ramp or ()
    cells = Cells(countable, target.tags, start, exact=True)

    @cache
    def mean(figures: tuple[Fraction, ...]) -> Array:
        return cells.means(countable.polynomial(figures))

    made = cells.chances if all(countable.offered) else mean(countable.offered)
    bets = staked = win = Fraction()
    for step, own in zip(ramp, cells.between([x.true_count for x in ramp])[1:], strict=True):
        bets, staked = bets + made[own].sum(), staked + made[own].sum() * step.units
        win += mean(countable.nets(step.units))[own].sum() * step.units
    shown = bands.to_show(attack)
    rows = tuple(
        (*shown.limits(n), chance, mean(countable.nets())[own].sum() / chance)
        for n, own in enumerate(cells.between(shown.boundaries))
        if (chance := made[own].sum())
    )
    return AtDepth(attack, depth, win, bets, win / staked if staked else None, rows)


def depth_view(found: AtDepth) -> View:
    """The three figures, and the advantage by true count."""
    (target,), width = found.attack.targets, bands.to_show(found.attack).width
    effects, advantage, trigger = target.effects, found.advantage, target.trigger
    figures = [
        ["Win per hand", fixed(found.win_per_hand, 10)],
        ["Bet frequency", fixed(found.bet_frequency, 10)],
        ["Advantage when bet", "no bets" if advantage is None else percent(advantage)],
    ]
    columns = [
        Column(float(start + Fraction(width, 2)), 0.8 * width, float(edge), tone(edge))
        for low, high, _, edge in found.by_true_count
        for start in [(high or Fraction()) - width if low is None else low]
    ]
    mark = None if trigger is None else (float(trigger), f"Bet from {amount(trigger)}")
    across = "True count (the end bars take all beyond)"
    rows = [
        [band_name(*x), fixed(chance), signed(percent(edge))]
        for *x, chance, edge in found.by_true_count
    ]
    title = f"{effects.wager} · {effects.setting} · {counted(found.depth, 'card')} unseen"
    sections: Sections = {
        "heading": [Heading(title, f"{fixed(found.win_per_hand)} units a hand")],
        "figures": [Grid([], figures)],
        "charts": [Plot("The player's advantage", across, (), columns, in_percent=True, mark=mark)],
        "details": [
            *count_sentences(found.attack, found.search, 0),
            Heading("By true count, if every hand were bet"),
            Grid(["True count", "Hands", "Advantage"], rows),
        ],
        "method": [
            f"Exact, where the unseen cards are a random {found.depth:,} of the shoe. A hand that "
            "is not bet wins 0.",
            *terms_sentences(found.attack),
        ],
    }
    keys = ("depth", "win_per_hand", "bet_frequency", "advantage")
    data = {
        "wager": effects.wager,
        "setting": effects.setting,
        **target_data(target),
        **{key: getattr(found, key) for key in keys},
        "by_true_count": [
            {
                "from": plain_number(low),
                "below": plain_number(high),
                "bet_frequency": chance,
                "advantage": edge,
            }
            for low, high, chance, edge in found.by_true_count
        ],
        "warnings": found.attack.warnings,
    }
    records = [("trigger", *keys), (trigger, *(getattr(found, key) for key in keys))]
    return View(sections, data, records, found.attack.warnings)
