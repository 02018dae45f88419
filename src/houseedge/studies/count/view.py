"""What a counter wins, for people."""

from collections.abc import Sequence
from fractions import Fraction

from houseedge.counting.effects import tags_sentence
from houseedge.counting.estimates import Takings
from houseedge.counting.results import Count, TrueCounts
from houseedge.display.blocks import Block, Grid, Heading
from houseedge.display.view import INTERRUPTED, Sections, View
from houseedge.figures import amount, fixed, percent
from houseedge.studies.count.chart import count_charts
from houseedge.studies.count.data import KEYS, count_data, count_records
from houseedge.studies.count.verdict import verdict, with_errors
from houseedge.studies.count.wording import band_name, count_sentences, terms_sentences

_LABELS = ("Hands bet", "Advantage on those", "Units a shoe", "Units per 100 hands")


def count_view(found: Count, bet: Fraction) -> View:
    """The whole result; `bet` is the money on each unit, for the verdict."""
    sentences = verdict(found, bet)
    return View(
        _sections(found, sentences),
        count_data(found, sentences),
        count_records(found),
        found.warnings,
        status=INTERRUPTED if found.interrupted else 0,
    )


def _column(takings: Sequence[Takings], key: str) -> list[str]:
    return with_errors([getattr(each, key) for each in takings], not key.startswith("units"))


def _sections(found: Count, verdict: str) -> Sections:
    attack, both = (
        found.attack,
        {"Count": found.counter_by_cut, "Perfect play": found.ceiling_by_cut},
    )
    players = {name: takings for name, takings in both.items() if takings}
    deepest = [takings[0] for takings in players.values()]
    figures = [[label, *_column(deepest, key)] for key, label in zip(KEYS, _LABELS, strict=True)]
    details: list[Block] = []
    best_tags: list[Block] = []  # tags that were searched for are the answer, and no detail
    if found.counter:
        sentences = count_sentences(attack, found.search, found.trial_shoes)
        (best_tags if found.search else details).extend(sentences)
    elif len(attack.targets) == 1 and not any(attack.targets[0].tags):
        details.append(tags_sentence(found.effects))
    if found.by_true_count:
        details += [Heading("By true count, if every hand were bet"), _bands(found.by_true_count)]
    by_cut = {
        "Cards behind it": [f"{each.cut:,}" for each in found.by_cut],
        "Hands a shoe": [fixed(each.hands, 1) for each in found.by_cut],
        **{name: _column(takings, "units_per_shoe") for name, takings in players.items()},
    }
    title = f"{attack.name} · {attack.setting} · cut card {found.cut:,} from the end"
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
        "charts": count_charts(found),
        "details": [*details, Heading("Units a shoe, by the cut card's place"), Grid.of(by_cut)],
        "method": [_method(found), *terms_sentences(attack)],
    }


def _grid(title: str, names: Sequence[str], takings: Sequence[Takings]) -> Grid:
    columns = [_column(takings, key) for key in KEYS[:3]]
    rows = list(zip(names, *columns, strict=True))
    return Grid([title, "Hands", "Advantage", "Units a shoe"], rows)


def _bands(rows: Sequence[TrueCounts]) -> Grid:
    met = [row for row in rows if row.takings.bets]
    return _grid("True count", [band_name(*row[:2]) for row in met], [x.takings for x in met])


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
        "N0: hands until the win is one deviation": risk.n0,
        "SCORE": risk.score,
    }
    rows = [[label, *with_errors([each])] for label, each in labelled.items() if each]
    if risk.risk_of_ruin:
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
