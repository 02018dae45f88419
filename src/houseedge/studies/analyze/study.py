"""The request for an analysis, and its run."""

from dataclasses import dataclass

from houseedge.analysis.analysis import Analysis, analyze
from houseedge.analysis.bet import Bet, many_bets
from houseedge.analysis.shared_tally import shared_tallies
from houseedge.display.view import Sections
from houseedge.options import group, option, switch
from houseedge.progress import Progress
from houseedge.studies.analyze.view import analyses_view, exact_blocks, working_sections
from houseedge.studies.study import EXPLAIN, Study


@dataclass(frozen=True)
class AnalyzeRequest:
    """The bets, and how much to show of each."""

    bets: list[Bet] = group(many_bets(compared=True))
    explain: bool = group(EXPLAIN)
    exact: bool = option(False, switch, "Print each fraction in full.")


def run(request: AnalyzeRequest, progress: Progress) -> list[tuple[Analysis, Sections]]:
    """Each bet's analysis, with the further sections that were asked for."""
    found = []
    for bet, dealt in zip(request.bets, shared_tallies(request.bets, progress), strict=True):
        analysis = analyze(bet, progress, dealt)
        more: Sections = {"exact": exact_blocks(analysis)} if request.exact else {}
        if request.explain:
            working = bet.game.working.load(bet.wager.place)
            steps = working.wager(bet.wager, bet.table, progress)
            more = {**more, **working_sections(analysis, working.ways(bet.table), steps)}
        found.append((analysis, more))
    return found


STUDY = Study(
    AnalyzeRequest,
    run,
    lambda _, found: analyses_view(found),
    Analysis,
    has_charts=True,
    several=("wager", "decks", "players"),
)
