"""What a counter wins, as tables and charts: over whole shoes, or at one depth."""

from fractions import Fraction

from houseedge.counting import bands
from houseedge.counting.depth import AtDepth
from houseedge.counting.results import Count
from houseedge.display.blocks import Grid, Heading
from houseedge.display.charts import Column, Plot, tone
from houseedge.display.view import INTERRUPTED, Sections, View
from houseedge.exhibits.count import count_axis, count_sections
from houseedge.exhibits.count_verdict import (
    band_name,
    count_sentences,
    terms_sentences,
    verdict,
)
from houseedge.figures import amount, counted, fixed, percent, signed
from houseedge.studies.count.result import count_records, count_result, depth_result


def count_view(found: Count, bet: Fraction) -> View:
    """The whole result; `bet` is the money on each unit, for the verdict."""
    sentences = verdict(found, bet)
    return View(
        count_sections(found, sentences),
        count_result(found, sentences),
        count_records(found),
        found.warnings,
        status=INTERRUPTED if found.interrupted else 0,
    )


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
    rows = [
        [band_name(*x), fixed(chance), signed(percent(edge))]
        for *x, chance, edge in found.by_true_count
    ]
    name, axis = found.attack.style.count_name, count_axis(found.attack)
    title = f"{effects.wager} · {effects.setting} · {counted(found.depth, 'card')} unseen"
    sections: Sections = {
        "heading": [Heading(title, f"{fixed(found.win_per_hand)} units a hand")],
        "figures": [Grid([], figures)],
        "charts": [Plot("The player's advantage", axis, (), columns, in_percent=True, mark=mark)],
        "details": [
            *count_sentences(found.attack, found.search, 0),
            Heading(f"By {name}, if every hand were bet"),
            Grid([name.capitalize(), "Hands", "Advantage"], rows),
        ],
        "method": [
            f"Exact, where the unseen cards are a random {found.depth:,} of the shoe. A hand that "
            "is not bet wins 0.",
            *terms_sentences(found.attack),
        ],
    }
    keys = ("depth", "win_per_hand", "bet_frequency", "advantage")
    records = [("trigger", *keys), (trigger, *(getattr(found, key) for key in keys))]
    return View(sections, depth_result(found), records, found.attack.warnings)
