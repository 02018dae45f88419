"""A document as a file of either kind, and any study's view as a memo."""

from houseedge.display.blocks import Grid, Heading
from houseedge.display.charts import Bars
from houseedge.display.view import View
from houseedge.documents.analyzed import Exported, placeless
from houseedge.documents.pages.model import MAKER, Chapter, Document, Piece
from houseedge.errors import LimitError, Place, shorten
from houseedge.installed import require_installed

SUFFIXES = (".pdf", ".docx")
MAX_MEMO_ROWS = 5_000  # of all its tables: over a hundred pages


def check_writer(suffix: str, place: Place | None = None) -> None:
    """Refuses, before any work is done, a kind of file that cannot be written here."""
    if suffix == ".docx":
        require_installed("a document for Word", place)  # python-docx needs lxml


def written(document: Document, suffix: str) -> Exported:
    """The file that the suffix asks for. Each writer loads its library only when it is used."""
    check_writer(suffix)
    if suffix == ".docx":
        from houseedge.documents.pages.word import as_word

        return as_word(document)
    from houseedge.documents.pages.pdf import as_pdf

    return as_pdf(document)


def memo(view: View, suffix: str) -> Exported:
    """All that a study shows, with its charts and its warnings, under its first heading."""
    pieces: list[Piece] = [part for part in view.parts() if not _is_level(part)]
    rows = sum(len(piece.rows) for piece in pieces if isinstance(piece, Grid))
    if rows > MAX_MEMO_ROWS:
        cause = f"this result has {rows:,} rows, and a memo holds at most {MAX_MEMO_ROWS:,}."
        raise LimitError(f"{cause} Save it as .csv.")
    title = view.title or "A result"
    if pieces and isinstance(first := pieces[0], Heading):
        name, _, setting = first.title.partition(" · ")
        answer = [Heading(first.answer[0].upper() + first.answer[1:])] if first.answer else []
        pieces[:1] = [Chapter(name, setting), *answer]
    if view.warnings:
        pieces += [Heading("Warnings"), *map(placeless, dict.fromkeys(view.warnings))]
    return written(Document("Memo", title, f"{shorten(title, 70)} · {MAKER}", pieces), suffix)


def _is_level(part: Piece) -> bool:
    """Whether it is a chart of bars that are all alike, which says nothing."""
    return isinstance(part, Bars) and len({(bar.start, bar.text) for bar in part.bars}) < 2
