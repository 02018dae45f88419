"""Pay tables side by side with the draft, and what each prize costs."""

import sys
from collections.abc import Sequence
from fractions import Fraction

from houseedge import figures
from houseedge.approximate import Estimate
from houseedge.display.blocks import Cell, Grid, Heading
from houseedge.display.charts import Bar, Bars, Tone
from houseedge.display.result import JsonObject, Result
from houseedge.display.view import Sections, View
from houseedge.figures import amount, fixed, percent
from houseedge.paytables.criteria import SORTS
from houseedge.paytables.tables import Design, PayTable, Price
from houseedge.studies.design.wording import (
    counter_text,
    edge_text,
    ladder_text,
    limit_text,
    no_fit,
    notes,
    pays_text,
    range_text,
)

_BARS = 12
_FIGURES = ("house_edge", "hit_frequency", "variance", "top_prize", "change")
_COUNTER = ("counter_units_per_100_hands", "counter_standard_error")


class PrizeCost(JsonObject):
    """One of the draft's prizes, and what it costs the house."""

    name: str
    draft_pays: Fraction
    break_even: Fraction | None  # the pay that leaves no house edge
    unit_cost: Fraction  # the edge that one more unit of pay takes off


class DesignResult(Result):
    """A pay table whose house edge is in the range."""

    pays: Sequence[Fraction]  # of each outcome, in the file's order
    house_edge: Fraction
    hit_frequency: Fraction
    variance: Fraction | None  # None if it is too large for a decimal, as are the next two
    top_prize: Fraction | None
    change: Fraction | None  # how far it is from the draft, which is 1
    counter_units_per_100_hands: Estimate | None = None  # for perfect play
    prizes: Sequence[PrizeCost]


def _result(design: Design, table: PayTable) -> DesignResult:
    result = DesignResult(
        pays=[pay.net for pay in table.pays],
        house_edge=table.house_edge,
        hit_frequency=table.hit_frequency,
        variance=_finite(table.variance),
        top_prize=_finite(table.top_prize),
        change=_finite(table.change),
        prizes=[
            PrizeCost(
                name=price.name,
                draft_pays=price.pay.net,
                break_even=_finite(price.break_even),
                unit_cost=price.unit_cost,
            )
            for price in design.prices
        ],
    )
    if table.counter is None:
        return result
    return result._replace(counter_units_per_100_hands=table.counter)


def design_view(design: Design) -> View:
    """The tables that fit, or else the nearest."""
    data = [_result(design, table) for table in design.tables]
    records: list[Sequence[Cell]] = [
        (
            "rank",
            *_FIGURES,
            *(price.name for price in design.prices),
            *(_COUNTER if design.criteria.shoes else ()),
        )
    ]
    records += [
        (
            rank,
            *(_finite(getattr(table, key)) for key in _FIGURES),
            *(table.pays[price.outcome].net for price in design.prices),
            *(() if table.counter is None else (table.counter, table.counter.error)),
        )
        for rank, table in enumerate(design.tables, 1)
    ]
    asides = [] if design.tables else [no_fit(design)]
    return View(_sections(design), data, records, design.analysis.warnings, asides)


def _finite(number: Fraction | None) -> Fraction | None:
    """The number, or None if it has no decimal form in JSON."""
    return number if number is not None and number < sys.float_info.max else None


def _sections(design: Design) -> Sections:
    rows = [(str(rank), table) for rank, table in enumerate(design.tables, 1)]
    if rows:
        answer = f"best: house edge {edge_text(design, design.tables[0])}"
        count = "Every table" if len(rows) < design.criteria.limit else "The best tables"
        order = SORTS[design.criteria.sort]
        verdict = f"{count} with an edge {range_text(design)}{limit_text(design)}, by {order}."
    else:
        answer, verdict = "no table fits", no_fit(design)
        sides = (
            ("Nearest below", design.below),
            ("Nearest above", design.above),
            ("Least countable", design.safest),
        )
        rows = [(side, table) for side, table in sides if table]
    header = ["Table", "Pays", "House edge", "Hit frequency", "Standard deviation", "Top prize"]
    header += ["Counter wins"] if design.criteria.shoes else []
    tables = [
        [
            label,
            pays_text(design, table),
            edge_text(design, table),
            percent(table.hit_frequency),
            figures.root(table.variance, 4),
            _bare(table.top_prize),
            *([counter_text(table)] if design.criteria.shoes else []),
        ]
        for label, table in [*rows, ("Draft", design.draft)]
    ]
    named: list[tuple[str, PayTable, Tone]] = [
        *(
            (f"Table {label}" if design.tables else label, each, "win")
            for label, each in rows[:_BARS]
        ),
        ("Draft", design.draft, "total"),
    ]
    edges = [Bar(name, x.house_edge, percent(x.house_edge, 2), tone) for name, x, tone in named]
    deviations = [
        Bar(name, float(x.variance) ** 0.5, figures.root(x.variance, 2), tone)
        for name, x, tone in named
    ]
    counters = [
        Bar(name, x.counter, fixed(x.counter, 3), tone)
        for name, x, tone in named
        if x.counter is not None
    ]
    charts = [Bars("House edge", edges), Bars("Standard deviation", deviations)]
    charts += [Bars("Counter wins, per 100 hands", counters)] if counters else []
    return {
        "heading": [Heading(design.analysis.title, answer)],
        "tables": [Grid(header, tables, words=(1,), ids=(0,))],
        "verdict": [f"{verdict} {ladder_text(design)}"],
        "charts": charts,
        "prices": [
            _price_grid(design),
            "Pays are listed in this order."
            if design.wager.has_best_play
            else "Pays are listed in this order. A break-even pay leaves the house no edge, with "
            "the draft's other pays as they are. One more unit of pay takes its cost off the edge.",
        ],
        "notes": notes(design),
    }


def _price_grid(design: Design) -> Grid:
    rows = [
        [
            f"{price.name} (kept)" if price.kept else price.name,
            price.pay.text,
            *([] if design.wager.has_best_play else [_break_even(price)]),
            _cost(price.unit_cost),
        ]
        for price in design.prices
    ]
    even = [] if design.wager.has_best_play else ["Breaks even at"]
    return Grid(["Prize", "Draft pays", *even, "One more unit costs"], rows)


def _break_even(price: Price) -> str:
    if price.break_even is None:
        return "no pay" if price.unit_cost else "never won"
    if price.break_even >= 10**18:
        return f"{figures.one_in(1 / price.break_even).removeprefix('1 in ')} to 1"
    for_one = price.pay.includes_stake
    return f"{fixed(price.break_even + for_one, 4)} {'for' if for_one else 'to'} 1"


def _cost(cost: Fraction) -> str:
    return figures.one_in(cost) if figures.is_tiny(cost) else percent(cost)


def _bare(pay: Fraction) -> str:
    return f"{amount(pay)} to 1"
