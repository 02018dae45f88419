"""The whole report, typeset by Typst as an archival PDF with its source files attached."""

import json
import re
import shutil
from collections.abc import Mapping, Sequence
from importlib import resources
from pathlib import Path
from tempfile import TemporaryDirectory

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
# A Last Resort font has a box for every character, so Typst finds none missing.
_LAST_RESORT = re.compile(rb"/BaseFont ?/[A-Z]{6}\+\.?LastResort")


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
    with TemporaryDirectory() as folder:
        content, missing = typeset(data, _fonts(Path(folder)))
    if missing or _LAST_RESORT.search(content):  # macOS has such a font among its own
        warnings.append(
            f"no installed font has {quote(missing) if missing else 'some of the characters'}, so "
            "the PDF shows empty boxes there. Install one that does, such as Noto CJK for "
            "Chinese, and export again."
        )
    return Exported(content, tuple(dict.fromkeys(warnings)))


def _fonts(folder: Path) -> typst.Fonts:
    """The installed fonts, and Matplotlib's, in which the charts were laid out.

    Typst takes only whole folders, so Matplotlib's fonts are copied, all but its Last Resort.
    """
    for font in Path(matplotlib.get_data_path(), "fonts", "ttf").glob("*.ttf"):
        if not font.name.startswith("LastResort"):
            shutil.copyfile(font, folder / font.name)
    return typst.Fonts(include_system_fonts=True, font_paths=[folder])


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
