"""The whole report, typeset by Typst as an archival PDF with its source files attached."""

import json
import re
from collections.abc import Mapping, Sequence
from importlib import resources
from pathlib import Path

import matplotlib
import typst

from houseedge.analysis.bet import Bet
from houseedge.display.blocks import Heading
from houseedge.documents.analyzed import NO_CREDITS, Credits, Exported, racks
from houseedge.documents.report import framing
from houseedge.documents.report.chapter import chapter
from houseedge.documents.report.pages import Chapter, Piece, as_data
from houseedge.documents.report.repeat import sources
from houseedge.documents.report.simulation import simulation
from houseedge.documents.report.terms import conditions
from houseedge.documents.report.trial import SEED
from houseedge.errors import printable, quote, shorten
from houseedge.options import Values
from houseedge.progress import Progress, silent
from houseedge.version import __version__

_NO_GLYPH = re.compile(r'the text `"(.+?)"` could not be displayed')


def report(
    bets: Sequence[Bet],
    *,
    seed: int | None = None,
    trials: int | None = None,
    given: Values | None = None,
    credits: Credits = NO_CREDITS,
    progress: Progress = silent,
) -> Exported:
    """A .pdf file, which states the options that were `given` for the bets."""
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
    data = {
        "kind": "Mathematical analysis",
        "title": f"{title}: mathematical analysis",
        "maker": f"Made with houseedge {__version__}",
        "authors": [credits.author] if credits.author else [],
        "credits": credits.lines,
        "footer": f"{shorten(title, 36)} · houseedge {__version__} · not a certification",
        "files": [{"name": name, "bytes": list(content)} for name, content in files.items()],
        "pieces": [as_data(piece) for piece in pieces],
    }
    progress("Typesetting", 0, None)
    content, missing = typeset(data, system_fonts())
    if missing:
        warnings.append(
            f"no installed font has {quote(missing)}, so the PDF shows empty boxes there. Install "
            "one that does, such as Noto CJK for Chinese, and export again."
        )
    return Exported(content, tuple(dict.fromkeys(warnings)))


def system_fonts() -> typst.Fonts:
    """The installed fonts, and the one that the charts were laid out in."""
    charts = Path(matplotlib.get_data_path(), "fonts", "ttf")
    return typst.Fonts(include_system_fonts=True, font_paths=[charts])


def typeset(data: Mapping[str, object], fonts: typst.Fonts) -> tuple[bytes, str]:
    """The PDF, and the characters that no font has. Only under PDF/A does Typst report those."""
    template = resources.files(__package__).joinpath("report.typ").read_bytes()
    inputs = {"report": json.dumps(data)}
    try:
        return typst.compile(
            template, font_paths=fonts, sys_inputs=inputs, pdf_standards="a-3b"
        ), ""
    except typst.TypstError as error:
        # PDF/A also bars a few characters that a font may have. Any other fault recurs below.
        missing = "".join(dict.fromkeys(_NO_GLYPH.findall(error.diagnostic)))
    return typst.compile(template, font_paths=fonts, sys_inputs=inputs), missing
