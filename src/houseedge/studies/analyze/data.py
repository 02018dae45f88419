"""An analysis for programs: its JSON, and its records for CSV."""

from collections.abc import Sequence
from dataclasses import fields

from houseedge.analysis.analysis import ENVY, Analysis
from houseedge.display.blocks import Cell
from houseedge.display.data import count
from houseedge.display.view import Records

_FIGURES = (
    *("house_edge", "house_edge_resolved", "house_edge_on_bet", "hit_frequency", "variance"),
    *("mean_rolls", "house_edge_per_roll", "house_edge_combined"),
)
_SOLD = (
    *("paytable", "offered", "max_bet_uncapped"),
    *("break_even_meter", "house_edge_long_run", "mean_meter"),
)
_RARE = ("mean_hands", "house_edge_per_hand", "house_edge_at_seed", "envy")
# JSON has these even where they are null. It has any other field only where that holds something.
_ALWAYS = {"total_ways", "house_edge_resolved", "warnings", *_SOLD}


def analysis_data(analysis: Analysis) -> dict[str, object]:
    """Its JSON, whose keys are the fields that its `repr` shows."""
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
    return frame, records
