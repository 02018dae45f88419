"""The whole report, as a document with its source files."""

from collections.abc import Sequence

from houseedge.analysis.bet import Bet
from houseedge.display.blocks import Heading
from houseedge.documents.analyzed import NO_CREDITS, Credits, Exported, racks
from houseedge.documents.pages.model import MAKER, Chapter, Document, Piece
from houseedge.documents.pages.writing import written
from houseedge.documents.report import framing
from houseedge.documents.report.chapter import chapter
from houseedge.documents.report.repeat import sources
from houseedge.documents.report.simulation import simulation
from houseedge.documents.report.terms import conditions
from houseedge.documents.report.trial import SEED
from houseedge.errors import printable, shorten
from houseedge.options import Values
from houseedge.progress import Progress, silent


def report(
    bets: Sequence[Bet],
    *,
    suffix: str = ".pdf",
    seed: int | None = None,
    trials: int | None = None,
    given: Values | None = None,
    credits: Credits = NO_CREDITS,
    progress: Progress = silent,
) -> Exported:
    """A .pdf or .docx file, which states the options that were `given` for the bets."""
    found, seed = racks(bets, progress), SEED if seed is None else seed
    pieces: list[Piece] = framing.overview(found) if len(bets) > 1 else []
    warnings = [warning for rack in found for each in rack for warning in each.analysis.warnings]
    for rack in found:
        played = simulation(rack, seed, trials, progress)
        pieces += chapter(rack, played, len(bets) == 1, seed, progress)
        warnings += played.warnings
    settings, files = sources(bets, {**(given or {}), "seed": seed})
    pieces += [
        Chapter("Appendix: how these figures were found"),
        *framing.method(bets),
        Heading("The conditions"),
        "The figures follow from these conditions, and not from any rule in words. An author's "
        "own wording is printed as given, and nothing here checks that it says the same.",
        *(block for bet in bets for block in conditions(bet.wager)),
        *settings,
    ]
    title = printable(bets[0].wager.name) if len(bets) == 1 else f"{len(bets)} wagers"
    document = Document(
        "Mathematical analysis",
        f"{title}: mathematical analysis",
        f"{shorten(title, 36)} · {MAKER} · not a certification",
        pieces,
        credits.lines,
        credits.author,
        files,
    )
    progress("Typesetting", 0, None)
    made = written(document, suffix)
    return Exported(made.content, tuple(dict.fromkeys([*warnings, *made.warnings])))
