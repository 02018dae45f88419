"""The edge, the outcome table, and where the return comes from."""

from houseedge import figures
from houseedge.analysis.analysis import Analysis
from houseedge.display.charts import tone
from houseedge.errors import InputError, Place
from houseedge.figures import fixed, percent
from houseedge.web.jobs import drawing
from houseedge.web.jobs.ask import Ask
from houseedge.web.jobs.faults import warnings

_BESIDE_THE_BOARD = ("chart", "figures", "notes")


def headline(ask: Ask) -> dict[str, object]:
    """The headline, and the rest of the analysis."""
    _, ((analysis, _), *others), view = ask.perform()
    paytables = [analysis, *(other for other, _ in others)]
    if others and len({each.paytable for each in paytables}) < len(paytables):
        raise InputError("the workbench shows one shoe. Give one number.", Place.option("decks"))
    hits = analysis.hit_frequency
    facts = [("Wins", figures.one_in(hits) if hits else "never")]
    if analysis.house_edge_combined is not None:
        facts.append(("Edge with odds", percent(analysis.house_edge_combined, 3)))
    facts.append(("Deviation", figures.root(analysis.variance, 2)))
    meaning = _meaning(analysis)
    if others:
        meaning = f"That is pay table {analysis.paytable}, the first of {len(paytables)}."
        facts = [(f"{each.paytable}", percent(each.house_edge, 3)) for each in paytables[1:]]
    top = "rack" if others else "outcomes"
    beside = [name for name in _BESIDE_THE_BOARD if name in view.sections]
    more = [s for s in view.sections if s not in ("heading", top, *beside)]
    return {
        "name": analysis.wager,
        "setting": f"{analysis.game} · {analysis.setting}",
        "edge": percent(analysis.house_edge, 3),
        "tone": tone(-analysis.house_edge),
        "meaning": meaning,
        "facts": facts,
        "outcomes": drawing.sections(view, top),
        "blocks": drawing.sections(view, *beside) if beside else [],
        "more": drawing.sections(view, *more) if more else [],
        "warnings": warnings(view.warnings),
    }


def _meaning(analysis: Analysis) -> str:
    edge = analysis.house_edge
    if not edge:
        return "A fair bet: neither side gains in the long run."
    who = "The house keeps" if edge > 0 else "The player gains"
    staked = "staked" if analysis.house_edge_combined is None else "of the flat bet"
    return f"{who} {fixed(abs(edge) * 100, 2)} for every 100 {staked}."
