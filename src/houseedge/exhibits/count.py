"""What a counter wins over whole shoes, as tables and charts."""

from collections.abc import Sequence
from fractions import Fraction

from houseedge.counting.attack import Attack
from houseedge.counting.effects import tags_sentence
from houseedge.counting.estimates import Winnings
from houseedge.counting.results import Count, TrueCounts
from houseedge.display.blocks import Block, Grid, Heading
from houseedge.display.charts import Chart, Column, Line, Plot, Tone, tone
from houseedge.display.view import Sections
from houseedge.exhibits.count_verdict import (
    band_name,
    count_sentences,
    terms_sentences,
    with_errors,
)
from houseedge.figures import amount, fixed, percent

_LABELS = {
    "bet_frequency": "Hands bet",
    "advantage": "Advantage on those",
    "units_per_shoe": "Units a shoe",
    "units_per_100_hands": "Units per 100 hands",
}
_SPREAD = 2  # standard errors each way


def _column(winnings: Sequence[Winnings], key: str) -> list[str]:
    return with_errors([getattr(each, key) for each in winnings], not key.startswith("units"))


def count_sections(found: Count, verdict: str) -> Sections:
    """The heading, the verdict, the figures, the risk, the charts, the details and the method."""
    attack, both = (
        found.attack,
        {"Count": found.counter_by_cut, "Perfect play": found.ceiling_by_cut},
    )
    players = {name: winnings for name, winnings in both.items() if winnings}
    deepest = [winnings[0] for winnings in players.values()]
    figures = [[label, *_column(deepest, key)] for key, label in _LABELS.items()]
    details: list[Block] = []
    best_tags: list[Block] = []  # tags that were searched for are the answer, and no detail
    if found.counter:
        sentences = count_sentences(attack, found.search, found.trial_shoes)
        (best_tags if found.search else details).extend(sentences)
    elif len(attack.targets) == 1 and not any(attack.targets[0].tags):
        details.append(tags_sentence(found.effects))
    if found.by_true_count:
        details += [
            Heading(f"By {attack.style.count_name}, if every hand were bet"),
            _band_grid(attack, found.by_true_count),
        ]
    by_cut = {
        "Cards behind it": [f"{each.cut:,}" for each in found.by_cut],
        "Hands a shoe": [fixed(each.hands, 1) for each in found.by_cut],
        **{name: _column(winnings, "units_per_shoe") for name, winnings in players.items()},
    }
    title = f"{attack.name} · {attack.setting} · cut card {found.cut:,} from the end"
    title += "" if attack.style.after_cut else ", and no hand after it"
    return {
        "heading": [Heading(title, f"{_column(deepest, 'units_per_shoe')[0]} units a shoe")],
        "verdict": [verdict],
        "figures": [
            Grid(["Simulated" if found.shoes else "Calculated", *players], figures),
            *_confirmation(found),
            *([_grid("Wager", attack.names, found.by_wager)] if found.by_wager else []),
            *best_tags,
        ],
        "risk": _risk(found),
        "charts": _charts(found),
        "details": [*details, Heading("Units a shoe, by the cut card's place"), Grid.of(by_cut)],
        "method": [_method(found), *terms_sentences(attack)],
    }


def _grid(title: str, names: Sequence[str], winnings: Sequence[Winnings]) -> Grid:
    columns = [_column(winnings, key) for key in list(_LABELS)[:3]]
    rows = list(zip(names, *columns, strict=True))
    return Grid([title, "Hands", "Advantage", "Units a shoe"], rows)


def _band_grid(attack: Attack, rows: Sequence[TrueCounts]) -> Grid:
    met = [row for row in rows if row.winnings.bets]
    title = attack.style.count_name.capitalize()
    return _grid(title, [band_name(*row[:2]) for row in met], [x.winnings for x in met])


def count_axis(attack: Attack) -> str:
    """The label of a chart's bands."""
    return f"{attack.style.count_name.capitalize()} (the end bars take all beyond)"


def _confirmation(found: Count) -> list[str]:
    if not found.search:
        return []
    sentences, share = [], found.share_of_perfect
    if found.search.calculated:
        (win,) = with_errors([found.search.calculated.units_per_shoe])
        sentences.append(f"The search calculated {win} units a shoe.")
    if share is not None:
        sentences.append(
            f"On these shoes the count gets {percent(share, 1)} of perfect play's win."
        )
    return [" ".join(sentences)] if sentences else []


def _risk(found: Count) -> list[Block]:
    if not (risk := found.risk):
        return []
    labelled = {
        "Win a hand dealt, in units": risk.win_per_hand,
        "Standard deviation a hand dealt": risk.standard_deviation,
        "N0: hands until the win is one standard deviation": risk.n0,
        "SCORE": risk.score,
    }
    rows = [[label, *with_errors([each])] for label, each in labelled.items() if each is not None]
    if risk.risk_of_ruin is not None:
        label = f"Risk of ruin with {amount(found.attack.bankroll or Fraction())}"
        rows.append([label, *with_errors([risk.risk_of_ruin], in_percent=True)])
    return [Heading("The counter's risk"), Grid([], rows)]


def _method(found: Count) -> str:
    first, ramps = found.attack.first, [target.ramp or () for target in found.attack.targets]
    fee = " with its fee" if first.bet.wager.fee else ""
    is_flat = all(step.units == 1 for ramp in ramps for step in ramp)
    unit = f"Each bet is {'one unit' if is_flat else 'in units'}{fee}"
    if not found.shoes:
        error = (
            "That leaves out how the cards seen move the places where hands start, which is "
            "corrected to first order. After ± is an allowance for the rest, not a proven bound."
            if first.dealing.lengths.ndim
            else "That is so here, since every round takes as many cards. After ± is the rounding."
        )
        risk = " The risk takes the hands to be independent." if found.risk else ""
        return (
            f"Calculated: no shoe is dealt. {unit}. The sum over the depths takes the unseen cards "
            f"for a random part of the shoe. {error}{risk}"
        )
    scored = "its dealt result" if found.dealt else "the exact edge of the cards not yet seen"
    ceiling = " Perfect play may bet any step of the ramp." if found.ceiling and not is_flat else ""
    return (
        f"{'Stopped early. ' if found.interrupted else ''}Simulated on {found.shoes:,} shoes "
        f"({found.hands:,} hands) with seed {found.seed}. {unit}, scored by {scored}. "
        f"After ± is one standard error, taken over shoes.{ceiling}"
    )


def _charts(found: Count) -> list[Chart]:
    """Perfect play, or several counts at once, have only the second chart."""
    return [_by_true_count(found), _by_cut(found)] if found.by_true_count else [_by_cut(found)]


def _by_true_count(found: Count) -> Plot:
    starts = [float(band.low) for band in found.by_true_count if band.low is not None]
    width = starts[1] - starts[0]
    columns = [
        Column(start + width / 2, 0.8 * width, x, tone(x), _SPREAD * x.error)
        for start, band in zip([starts[0] - width, *starts], found.by_true_count, strict=True)
        if (x := band.winnings.advantage) is not None
    ]
    trigger = found.attack.targets[0].trigger
    return Plot(
        "The player's advantage",
        count_axis(found.attack),
        columns=columns,
        in_percent=True,
        mark=None if trigger is None else (float(trigger), f"Bet from {amount(trigger)}"),
    )


def _by_cut(found: Count) -> Plot:
    players: dict[str, Tone] = {"Perfect play": "total", "Count": "win"}
    lines = [
        Line(
            label,
            players[label],
            [(each.cut, each.units_per_shoe) for each in winnings],
            [_SPREAD * each.units_per_shoe.error for each in winnings],
        )
        for label, winnings in zip(
            players, (found.ceiling_by_cut, found.counter_by_cut), strict=True
        )
        if winnings
    ]
    note = f"{_SPREAD} standard errors" if found.shoes else f"{_SPREAD} times the error"
    return Plot("Units won a shoe", f"Cards behind the cut card (error bars: {note})", lines)
