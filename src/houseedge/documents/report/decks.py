"""How the number of decks moves the edge."""

from houseedge import figures
from houseedge.analysis.analysis import Analysis
from houseedge.display.blocks import Block, Grid, Heading
from houseedge.documents.analyzed import Rack, analyzed, in_file_order
from houseedge.documents.report.framing import words_of
from houseedge.errors import HouseEdgeError, LimitError
from houseedge.figures import optional_percent, percent
from houseedge.progress import Progress

_FIGURES = ("House edge", "Pushes left out", "Return", "Hit frequency", "Standard deviation")


def by_decks(rack: Rack, progress: Progress) -> list[Block]:
    """A table, or nothing for a game that has no decks."""
    chosen, bets = rack[0].bet, [each.bet for each in in_file_order(rack)]
    tables = words_of(chosen).by_decks()
    if not tables:
        return []
    titles = [f"Pay table {bet.wager.paytable}" for bet in bets] if len(bets) > 1 else _FIGURES
    rows = []
    for label, table in tables.items():
        try:
            found = [
                each.analysis
                for each in analyzed([b._replace(table=table) for b in bets], progress)
            ]
        except HouseEdgeError as error:  # another shoe can deal a hand that this one cannot
            why = "too costly to count" if isinstance(error, LimitError) else "not defined"
            rows.append([label, why, *[""] * (len(titles) - 1)])
            continue
        cells = (
            [percent(each.house_edge) for each in found] if len(bets) > 1 else _figures(found[0])
        )
        rows.append([label, *cells])
    is_full = chosen.table in tables.values()
    return [
        Heading("The edge by number of decks"),
        *([] if is_full else ["These are full shoes, unlike the one analysed above."]),
        Grid(["Decks", *titles], rows, words=(), ids=(0,)),
    ]


def _figures(found: Analysis) -> list[str]:
    edges = [percent(found.house_edge), optional_percent(found.house_edge_resolved)]
    others = [percent(1 - found.house_edge), percent(found.hit_frequency)]
    return [*edges, *others, figures.root(found.variance, 4)]
