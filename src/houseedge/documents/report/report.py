"""The whole report: a first page that can be read alone, the contents, the body and an appendix."""

from collections.abc import Sequence

from houseedge.analysis.bet import Bet
from houseedge.display.blocks import Grid, Heading
from houseedge.display.charts import Chart
from houseedge.documents.analyzed import NO_CREDITS, Credits, Exported, Rack, racks
from houseedge.documents.pages.model import MAKER, Chapter, Contents, Document, Piece, Signatures
from houseedge.documents.pages.writing import written
from houseedge.documents.report import framing
from houseedge.documents.report.chapter import Findings, findings
from houseedge.documents.report.repeat import sources, tables_read
from houseedge.documents.report.scope import ReportScope
from houseedge.documents.report.terms import conditions
from houseedge.errors import shorten
from houseedge.options import Values
from houseedge.progress import Progress, silent


def report(
    bets: Sequence[Bet],
    scope: ReportScope,
    *,
    suffix: str = ".pdf",
    given: Values | None = None,
    credits: Credits = NO_CREDITS,
    progress: Progress = silent,
) -> Exported:
    """A .pdf or .docx file, which states the options that were `given` for the bets."""
    found, credits = racks(bets, progress), credits._replace(revision=credits.revision or "1")
    each = [findings(rack, scope, len(bets) == 1, progress) for rack in found]
    people = [("Prepared by", credits.author), ("Checked by", ""), ("Accepted for", credits.client)]
    front: list[Piece] = [Contents(2 if len(bets) == 1 else 1)] if scope.has("contents") else []
    if scope.has("signatures"):
        front += [Heading("Signatures"), Signatures(people)]
    pieces = _one(each[0], scope, front) if len(bets) == 1 else _several(found, each, scope, front)
    settings, files = sources(bets, {**(given or {}), "seed": scope.seed}, suffix)
    appendix = [*_method(bets, scope), *(settings if scope.has("files") else ())]
    pieces += [Chapter("Appendix: how these figures were found"), *appendix] if appendix else []
    title = bets[0].wager.name if len(bets) == 1 else f"{len(bets)} wagers"
    revision = f"revision {shorten(credits.revision, 16)}"
    document = Document(
        "Mathematical analysis",
        f"{title}: mathematical analysis",
        f"{shorten(title, 36)} · {revision} · {MAKER} · not a certification",
        [piece for piece in pieces if scope.has("charts") or not isinstance(piece, Chart)],
        credits.lines,
        credits.author,
        files if scope.has("files") else {},
    )
    progress("Typesetting", 0, None)
    made = written(document, suffix)
    warnings = [*(warning for one in each for warning in one.warnings), *made.warnings]
    return Exported(made.content, tuple(dict.fromkeys(warnings)))


def _one(found: Findings, scope: ReportScope, front: Sequence[Piece]) -> list[Piece]:
    """One wager, with a chapter for each of its parts."""
    chapters = {
        "The rules": [*found.rules, *tables_read()],
        "The mathematics": found.mathematics,
        "Protection": found.protection,
    }
    return [
        *found.opening,
        Heading("The verdict"),
        found.verdict,
        *scope.left_out(),
        *front,
        *(x for title, pieces in chapters.items() if pieces for x in (Chapter(title), *pieces)),
    ]


def _several(
    found: Sequence[Rack], each: Sequence[Findings], scope: ReportScope, front: Sequence[Piece]
) -> list[Piece]:
    """An overview, and then a chapter for each wager, which starts with its verdict."""
    rules = framing.game([rack[0].bet for rack in found]) if scope.has("game") else []
    rows = [
        [rack[0].analysis.wager, x.in_short]
        for rack, x in zip(found, each, strict=True)
        if x.in_short
    ]
    verdicts: list[Piece] = [Heading("The verdicts"), Grid([], rows, words=(0, 1))] if rows else []
    pieces = [
        *framing.overview(found),
        *verdicts,
        *scope.left_out(),
        *front,
        *rules,
        *tables_read(),
    ]
    for one in each:
        pieces += [*one.opening, Heading("The verdict"), one.verdict]
        pieces += [*one.rules, *one.mathematics, *one.protection]
    return pieces


def _method(bets: Sequence[Bet], scope: ReportScope) -> list[Piece]:
    written_out: list[Piece] = [
        Heading("The conditions"),
        "The figures follow from these conditions, and not from any rule in words. An author's "
        "own wording is printed as given, and nothing here checks that it says the same.",
        *(block for bet in bets for block in conditions(bet.wager)),
    ]
    return [
        *(framing.method(bets, scope.has("simulation")) if scope.has("method") else ()),
        *(written_out if scope.has("conditions") else ()),
    ]
