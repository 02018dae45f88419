"""A document typeset by Typst as an archival PDF, and its charts as pictures for Word."""

import json
import re
from collections.abc import Sequence
from functools import cache
from importlib import resources

import typst

from houseedge.display.blocks import Block, Grid, Heading, Listing
from houseedge.display.chart_layout import laid_out
from houseedge.documents.analyzed import Exported
from houseedge.documents.pages.model import (
    MAKER,
    Chapter,
    Charts,
    Contents,
    Document,
    Headlines,
    RackCard,
    Shape,
    Signatures,
    paired,
)
from houseedge.errors import printable, quote
from houseedge.installed import is_installed

PIXELS_PER_INCH = 200
_NO_GLYPH = re.compile(r'the text `"(.+?)"` could not be displayed')
# A Last Resort font has a box for every character, so Typst finds none missing.
_LAST_RESORT = re.compile(rb"/BaseFont ?/[A-Z]{6}\+\.?LastResort")
_A_PAGE_EACH = b"""
#set page(width: 16.6cm, height: auto, margin: (x: 0pt, y: 4pt))
#data.map(row => charts(row.charts)).join(pagebreak())
"""


def as_pdf(document: Document) -> Exported:
    """With its files attached, and a warning of any characters that no font has."""
    data = {
        **document._asdict(),
        "maker": f"Made with {MAKER}",
        "files": [{"name": name, "bytes": list(file)} for name, file in document.files.items()],
        "pieces": list(map(_as_data, paired(document.pieces))),
    }
    return _typeset(_template("pages"), data)


def as_pictures(rows: Sequence[Charts]) -> tuple[list[bytes], tuple[str, ...]]:
    """A PNG of each row of charts, as wide as a page's text, and any warning about fonts."""
    if not rows:
        return [], ()
    data = list(map(_as_data, rows))
    pictures = typst.compile(
        _template("charts") + _A_PAGE_EACH,
        font_paths=_fonts(),
        sys_inputs=_inputs(data),
        format="png",
        ppi=PIXELS_PER_INCH,
    )
    warnings = _typeset(_A_PAGE_EACH, data).warnings
    return pictures if isinstance(pictures, list) else [pictures], warnings


def _typeset(layout: bytes, data: object) -> Exported:
    """Only under PDF/A does Typst report the characters that no font has."""
    source, fonts, inputs, missing = _template("charts") + layout, _fonts(), _inputs(data), ""
    try:
        content = typst.compile(source, font_paths=fonts, sys_inputs=inputs, pdf_standards="a-3b")
    except typst.TypstError as error:
        # PDF/A also bars a few characters that a font may have. Any other fault recurs below.
        missing = "".join(dict.fromkeys(_NO_GLYPH.findall(error.diagnostic)))
        content = typst.compile(source, font_paths=fonts, sys_inputs=inputs)
    if not (missing or _LAST_RESORT.search(content)):  # macOS has such a font among its own
        return Exported(content)
    warning = (
        f"no installed font has {quote(missing) if missing else 'some of the characters'}, so "
        "the document shows empty boxes there. Install one that does, such as Noto CJK for "
        "Chinese, and save it again."
        if is_installed()
        else f"the site has no font for {quote(missing)}, so the document shows empty boxes there. "
        "Installed, houseedge uses your computer's own fonts."
    )
    return Exported(content, (warning,))


@cache
def _template(name: str) -> bytes:
    return resources.files(__package__).joinpath(f"{name}.typ").read_bytes()


def _fonts() -> typst.Fonts:
    """Typst's own, which have all that we print, and those installed, for the users' names."""
    return typst.Fonts(include_system_fonts=True)


def _inputs(data: object) -> dict[str, str]:
    return {"data": json.dumps(_safe(data))}


def _safe(data: object) -> object:
    """With all its text printable, line by line."""
    if isinstance(data, str):
        return "\n".join(map(printable, data.split("\n")))
    if isinstance(data, dict):
        return {key: _safe(each) for key, each in data.items()}
    return list(map(_safe, data)) if isinstance(data, list | tuple) else data


def _as_data(piece: Block | Shape | Charts) -> dict[str, object]:
    """The piece as the template reads it."""
    match piece:
        case str():
            return {"kind": "paragraph", "text": printable(piece)}
        case Chapter() | Heading() | Headlines() | Contents() | Signatures():
            return {"kind": type(piece).__name__.lower(), **piece._asdict()}
        case Listing(text):
            return {"kind": "listing", "text": "\n".join(Listing(text.expandtabs(4)).lines)}
        case Charts(charts):
            return {"kind": "charts", "charts": list(map(laid_out, charts))}
        case RackCard():
            return {"kind": "card", **piece._asdict(), "pays": _as_data(piece.pays)}
        case Grid():
            columns = range(len(piece.header or piece.rows[0]))
            return {
                "kind": "table",
                **piece._asdict(),
                "wraps": [n in piece.words for n in columns],
                "left": [piece.side(n) == "left" for n in columns],
            }
