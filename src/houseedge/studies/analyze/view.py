"""Analyses with their working, several side by side, and their JSON and CSV."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import fields

from houseedge import figures
from houseedge.analysis.analysis import ENVY, Analysis
from houseedge.display.blocks import Block, Cell, Heading
from houseedge.display.charts import Bar, Bars, tone
from houseedge.display.data import count
from houseedge.display.view import Records, Sections, View
from houseedge.exhibits.analysis import analysis_sections, summary_blocks
from houseedge.exhibits.sale import (
    players_card,
    rack_card,
    rack_setting,
    setting_for_any_players,
)
from houseedge.figures import exactly, percent
from houseedge.games.choices import Deferred


def _factor(number: str) -> str:
    """A number as a factor of a product, in brackets if it is negative or reads "1 in N"."""
    return f"({number})" if number.startswith("-") or " " in number else number


def working_sections(analysis: Analysis, ways: list[Block], steps: list[Block]) -> Sections:
    """A game's ways and steps, and then the sum that gives the edge."""
    terms = [
        f"{_factor(exactly(row.probability))} × {_factor(str(row.net))}"
        for row in analysis.outcomes
        if row.probability
    ]
    if analysis.envy:
        terms.append(f"{exactly(analysis.envy)} of envy")
    edge = analysis.house_edge
    total = (
        f"The return is each chance times its net result: {' + '.join(terms)} = {exactly(-edge)}. "
        f"The house edge is its negative, {percent(edge)}."
    )
    if analysis.offered:
        share = (
            f"The bet exists on {exactly(analysis.offered)} of them, and only those are counted."
        )
        ways = [*ways, share]
    return {"ways": [Heading("The working"), *ways], "working": [*steps, total]}


def exact_blocks(analysis: Analysis) -> list[Block]:
    """Every fraction in full, however long."""
    named = [(row.name, row.probability) for row in analysis.outcomes]
    named.append(("House edge", analysis.house_edge))
    return [f"{name}: {figures.fraction(number)}" for name, number in named]


def _edge_chart(analyses: Sequence[Analysis]) -> Bars:
    edges = [(f"{each.wager} · {each.setting}", each.house_edge) for each in analyses]
    return Bars("House edge", [Bar(name, x, percent(x, 2), tone(-x)) for name, x in edges])


def analyses_view(found: Sequence[tuple[Analysis, Sections]]) -> View:
    """Each analysis comes with any further sections of its own, such as its working."""
    analyses = [analysis for analysis, _ in found]
    if len(found) == 1:
        sections: Sections = {**analysis_sections(analyses[0]), **found[0][1]}
    else:
        sections = _side_by_side(found)
    warnings = [warning for analysis in analyses for warning in analysis.warnings]
    frame, records = analysis_records(analyses)
    return View(sections, list(map(analysis_data, analyses)), records, warnings, frame=frame)


def _side_by_side(found: Sequence[tuple[Analysis, Sections]]) -> Sections:
    """One wager's pay tables make a rack card, which stands for their analyses.

    So do its numbers of players.
    """
    analyses = [analysis for analysis, _ in found]
    kin: dict[object, dict[str, Analysis]] = defaultdict(dict)
    for each in analyses:
        if each.paytable:
            key = each.wager, rack_setting(each), *(name for name, _ in each.rack)
            kin[key].setdefault(each.paytable, each)
    racks = [list(tables.values()) for tables in kin.values() if len(tables) > 1]
    sections = {f"rack {n}" if n else "rack": rack_card(rack) for n, rack in enumerate(racks)}
    seated: dict[object, dict[int, Analysis]] = defaultdict(dict)
    for each in analyses:
        if each.players:
            key = each.wager, setting_for_any_players(each), *(row.name for row in each.outcomes)
            seated[key].setdefault(each.players, each)
    cards = [list(tables.values()) for tables in seated.values() if len(tables) > 1]
    sections |= {f"players {n}" if n else "players": players_card(x) for n, x in enumerate(cards)}
    racks += cards
    for n, (analysis, more) in enumerate(found):
        if more or not any(analysis is each for rack in racks for each in rack):
            page = View({**analysis_sections(analysis), **more}, None, ())
            sections[f"analysis {n}"] = [*page.blocks()]
    if [len(rack) for rack in racks] == [len(analyses)]:
        return sections
    return {**sections, "summary": summary_blocks(analyses), "chart": [_edge_chart(analyses)]}


_FIGURES = (
    *("house_edge", "house_edge_resolved", "house_edge_on_bet", "hit_frequency", "variance"),
    *("mean_rolls", "house_edge_per_roll", "house_edge_combined"),
)
_SOLD = (
    *("paytable", "offered", "max_bet_uncapped"),
    *("break_even_meter", "house_edge_long_run", "mean_meter"),
)
_RARE = ("mean_hands", "house_edge_per_hand", "house_edge_at_seed", "envy", "players", "mean_stake")
# JSON has these even where they are null. It has any other field only where that holds something.
_ALWAYS = {"total_ways", "house_edge_resolved", "warnings", *_SOLD}


def analysis_data(analysis: Analysis) -> dict[str, object]:
    """An analysis as JSON. Its keys are the fields that its `repr` shows."""
    keys = {each.name: getattr(analysis, each.name) for each in fields(analysis) if each.repr}
    keys["total_ways"] = count(analysis.total_ways)
    keys["outcomes"] = [
        {
            "name": row.name,
            "ways": count(row.ways),
            "probability": row.probability,
            "pays": row.pays,
            "return": row.return_,
        }
        for row in analysis.outcomes
    ]
    return {key: x for key, x in keys.items() if key in _ALWAYS or x not in (None, ())}


def analysis_records(analyses: Sequence[Analysis]) -> tuple[Records, Records]:
    """The outcomes alone; and with each analysis's total, which carries its figures."""
    header = ("wager", "setting", "outcome", "ways", "probability", "pays", "return")
    used = [key for key in (*_SOLD, *_RARE) if any(getattr(a, key) is not None for a in analyses)]
    keys = (*_FIGURES, *used)
    frame: list[Sequence[Cell]] = [header]
    records: list[Sequence[Cell]] = [(*header, *keys)]
    for analysis in analyses:
        names = analysis.wager, analysis.setting
        rows: list[Sequence[Cell]] = [
            (*names, row.name, row.ways, row.probability, row.pays, row.return_)
            for row in analysis.outcomes
        ]
        if analysis.envy is not None:
            rows.append((*names, ENVY, None, None, None, analysis.envy))
        frame += rows
        blanks = [analysis.paytable if key == "paytable" else None for key in keys]
        records += [(*row, *blanks) for row in rows]
        totals = ("Total", analysis.total_ways, 1, None, -analysis.house_edge)
        records.append((*names, *totals, *(getattr(analysis, key) for key in keys)))
    if any(each.best_play for each in analyses):
        return frame, Deferred(lambda: _with_play(analyses, records))
    return frame, records


def _with_play(analyses: Sequence[Analysis], records: Records) -> Iterator[Sequence[Cell]]:
    """The records, and then a row for each case of the best play, which has no outcome."""
    header, *rows = records
    header = (*header, "step", "sees", "choice", "case_probability", "case_return")
    yield from (header, *((*row, *[None] * 5) for row in rows))
    for analysis in analyses:
        blanks = (analysis.wager, analysis.setting, *[None] * (len(header) - 7))
        for step, _, cases in analysis.best_play or ():
            for sees, choice, chance, returns in cases:
                yield (*blanks, step, sees, choice, chance, returns[choice])
