"""A document for Word, in real styles, tables and fields, so that its reader can edit it."""

import io
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from typing import Any

import docx
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.table import WD_TABLE_ALIGNMENT
from docx.enum.text import WD_ALIGN_PARAGRAPH, WD_TAB_ALIGNMENT, WD_TAB_LEADER
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Length, Mm, Pt, RGBColor
from docx.table import Table, _Cell
from docx.text.paragraph import Paragraph

from houseedge.display.blocks import Block, Grid, Heading, Listing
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
from houseedge.documents.pages.pdf import as_pictures
from houseedge.errors import printable, shorten

_INK, _ACCENT, _GREY, _PALE, _RULE = "1D2B36", "14705A", "5B6770", "F1F4F6", "D5DBDF"
_WIDTH, _CARD_WIDTH = Mm(166), Mm(102)
_TABLE_POINTS = 9.5
_LETTER, _PADDING = 0.52, 13  # a digit's width over its size, and a cell's margins in points
_KEPT_ROWS = 18  # a table of no more rows is kept on one page
_MOST_PROPERTY = 255  # characters

# By style: its size, its colour, whether it is bold, and the space above and below, in points.
_STYLES = {
    "Normal": (10.5, _INK, False, 0, 6),
    "Heading 1": (19, _INK, True, 6, 4),
    "Heading 2": (12.5, _ACCENT, True, 14, 5),
    "TOC Heading": (12.5, _ACCENT, True, 0, 5),
    "toc 1": (10, _INK, True, 4, 1),
    "toc 2": (10, _INK, False, 0, 1),
    "Kind": (9.5, _ACCENT, True, 0, 6),
    "Subtitle": (10, _GREY, False, 0, 8),
    "Footer": (8, _GREY, False, 0, 0),
    "Table Text": (_TABLE_POINTS, _INK, False, 2, 2),
    "Table Heading": (_TABLE_POINTS, _INK, True, 2, 2),
    "Label": (8.5, _GREY, False, 3, 2),
    "Headline": (15, _INK, True, 0, 5),
    "Listing": (8, _INK, False, 0, 6),
    "Gap": (4, _INK, False, 0, 2),
}


def as_word(document: Document) -> Exported:
    """A .docx file. Its charts are pictures, and the rest is text."""
    pieces = paired(document.pieces)
    pictures, warnings = as_pictures([piece for piece in pieces if isinstance(piece, Charts)])
    writer = _Writer(document, pieces, pictures)
    for n, piece in enumerate(pieces):
        writer.add(n, piece)
    file = io.BytesIO()
    writer.file.save(file)
    return Exported(file.getvalue(), warnings)


def _element(tag: str, *children: Any, **attributes: object) -> Any:
    """WordprocessingML, for the few things that python-docx has no method for."""
    element = OxmlElement(f"w:{tag}", {qn(f"w:{k}"): str(x) for k, x in attributes.items()})
    element.extend(children)
    return element


def _field(paragraph: Paragraph, code: str, is_open: bool = False) -> None:
    """A field that Word fills in. An open one holds all that follows, up to its end mark."""
    instruction = _element("instrText")
    instruction.text = code
    marks = [_element("fldChar", fldCharType=kind) for kind in ("begin", "separate", "end")]
    for part in (marks[0], instruction, marks[1]):
        paragraph.add_run().element.append(part)
    if not is_open:
        paragraph.add_run("–")  # until it is filled in
        paragraph.add_run().element.append(marks[2])


def _lines(text: str) -> str:
    return "\n".join(map(printable, text.split("\n")))


def _format(cell: _Cell, fill: str = "", **borders: str) -> None:
    """Shades a cell, and rules each named side in a colour."""
    sides = [
        _element(side, val="single", sz=4 if colour == _RULE else 6, color=colour)
        for side, colour in borders.items()
    ]
    properties = cell._tc.get_or_add_tcPr()
    properties.extend([_element("tcBorders", *sides)] if sides else [])
    properties.extend([_element("shd", val="clear", fill=fill)] if fill else [])


def _widths(grid: Grid, rows: Sequence[Sequence[str]], width: Length) -> tuple[list[float], float]:
    """Each column's width and the size of the text, in points. Figures never wrap."""

    def needed(cells: Iterable[str], wraps: bool) -> float:
        parts = (part for cell in cells for part in (cell.split() if wraps else cell.split("\n")))
        return max(map(len, parts), default=0) * _LETTER * _TABLE_POINTS + _PADDING

    columns = list(zip(*rows, strict=True))
    most = [min(needed(cells, False), width.pt) for cells in columns]
    has_header = bool(grid.header)  # its words may wrap over any column
    least = [
        min(most[n], max(85, min(needed(cells, True), 150)))
        if n in grid.words
        else max(needed(cells[has_header:], False), needed(cells[:has_header], True))
        for n, cells in enumerate(columns)
    ]
    spare, wanted = width.pt - sum(least), [max(0, a - b) for a, b in zip(most, least, strict=True)]
    if spare < 0:
        scale = width.pt / sum(least)
        return [each * scale for each in least], _TABLE_POINTS * scale**1.3
    share = min(1, spare / (sum(wanted) or 1))
    rest = (spare - share * sum(wanted)) / len(columns)
    return [a + share * b + rest for a, b in zip(least, wanted, strict=True)], _TABLE_POINTS


class _Writer:
    """Adds a document's pieces to a file, one after another."""

    def __init__(
        self, document: Document, pieces: Sequence[Block | Shape | Charts], pictures: list[bytes]
    ) -> None:
        self.file, self._pieces, self._pictures = docx.Document(), pieces, iter(pictures)
        for mode in self.file.settings.element.xpath("//*[@w:name='compatibilityMode']"):
            mode.set(qn("w:val"), "15")  # the template is Word 2010's, which has fewer features
        self._set_styles()
        self._set_page(document.footer)
        about = self.file.core_properties
        about.title = shorten(printable(document.title), _MOST_PROPERTY)
        about.author = about.last_modified_by = document.author
        about.comments, about.created = f"Made with {MAKER}", datetime.now(UTC)
        about.modified = about.created
        self._paragraph(document.kind.upper(), "Kind")
        for label, words in document.credits:
            line = self._paragraph(label, "Table Text")
            line.add_run(f"\t{printable(words)}")
            line.paragraph_format.left_indent = Mm(26)
            line.paragraph_format.first_line_indent = Mm(-26)

    def _set_styles(self) -> None:
        styles = self.file.styles
        for name, (size, colour, is_bold, above, below) in _STYLES.items():
            if name in styles:  # the template's own, whose theme fonts would outrank ours
                styles[name].element._remove_rPr()
            else:
                styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH).base_style = styles["Normal"]
            font, spacing = styles[name].font, styles[name].paragraph_format
            # Every system has these, or fonts of the same widths, so no figure comes to wrap.
            font.name = "Courier New" if name == "Listing" else "Times New Roman"
            font.size, font.bold, font.color.rgb = Pt(size), is_bold, RGBColor.from_string(colour)
            spacing.space_before, spacing.space_after = Pt(above), Pt(below)
            spacing.line_spacing = 1
        styles["toc 2"].paragraph_format.left_indent = Mm(4)
        styles["Footer"].paragraph_format.tab_stops.clear_all()
        for name in ("Footer", "toc 1", "toc 2"):
            leader = WD_TAB_LEADER.SPACES if name == "Footer" else WD_TAB_LEADER.DOTS
            stops = styles[name].paragraph_format.tab_stops
            stops.add_tab_stop(_WIDTH, WD_TAB_ALIGNMENT.RIGHT, leader)
        self._style_ids = {name: styles[name].style_id for name in _STYLES}

    def _set_page(self, footer: str) -> None:
        page = self.file.sections[0]
        page.page_width, page.page_height = Mm(210), Mm(297)
        page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Mm(22)
        line = page.footer.paragraphs[0]
        for words, code in ((f"{printable(footer)}\tPage ", "PAGE"), (" of ", "NUMPAGES")):
            line.add_run(words)
            _field(line, code)

    def _fill(self, paragraph: Paragraph, text: str, style: str) -> Paragraph:
        paragraph.add_run(_lines(text))
        paragraph._p.style = self._style_ids[style]  # python-docx would search for it each time
        return paragraph

    def _paragraph(self, text: str, style: str = "Normal") -> Paragraph:
        return self._fill(self.file.add_paragraph(), text, style)

    def add(self, n: int, piece: Block | Shape | Charts) -> None:
        """Adds the piece that has this place in the document."""
        match piece:
            case str():
                leads_table = any(isinstance(x, Grid) for x in self._pieces[n + 1 : n + 2])
                is_note = isinstance(self._pieces[n - 1], Grid)
                paragraph = self._paragraph(printable(piece))
                paragraph.paragraph_format.keep_with_next = leads_table and not is_note
            case Chapter(title, subtitle):
                self._heading(n, title, 1).paragraph_format.page_break_before = n > 0
                if subtitle:
                    self._paragraph(subtitle, "Subtitle")
            case Heading(title, answer):
                self._heading(n, title, 2)
                if answer:
                    self._paragraph(answer).runs[0].bold = True
            case Listing(text):
                self._paragraph("\n".join(Listing(text.expandtabs(4)).lines), "Listing")
            case Charts(charts):
                picture = self.file.add_picture(io.BytesIO(next(self._pictures)), _WIDTH)
                picture._inline.docPr.set("descr", printable("; ".join(x.title for x in charts)))
            case Contents(depth):
                self._contents(depth)
            case Headlines(figures):
                self._headlines(figures)
            case Signatures(people):
                self._signatures(people)
            case RackCard():
                self._card(piece)
            case Grid():
                self._grid(self.file.add_table(0, 0), piece, _WIDTH)
        if isinstance(piece, Grid | Headlines | Signatures | RackCard):
            self._paragraph("", "Gap")  # or Word would join this table to the next

    def _heading(self, n: int, title: str, level: int) -> Paragraph:
        paragraph = self._paragraph(title, f"Heading {level}")
        paragraph.runs[0].element.addprevious(_element("bookmarkStart", id=n, name=f"_Toc{n}"))
        paragraph._p.append(_element("bookmarkEnd", id=n))
        return paragraph

    def _contents(self, depth: int) -> None:
        """Word's own table of contents, filled with links. Only Word can know the pages."""
        self._paragraph("Contents", "TOC Heading").paragraph_format.page_break_before = True
        (compatibility,) = self.file.settings.element.xpath("w:compat")
        compatibility.addprevious(_element("updateFields", val="true"))  # on opening the file
        listed = [
            (n, piece.title, level)
            for n, piece in enumerate(self._pieces)
            if isinstance(piece, Chapter | Heading)
            if (level := 1 if isinstance(piece, Chapter) else 2) <= depth
        ]
        for n, title, level in listed:
            line = self._paragraph("", f"toc {level}")
            if n == listed[0][0]:
                _field(line, rf'TOC \o "1-{depth}" \h', is_open=True)
            words = line.add_run(f"{printable(title)}\t").element
            line._p.append(_element("hyperlink", words, anchor=f"_Toc{n}"))
            _field(line, rf"PAGEREF _Toc{n} \h")
        line.add_run().element.append(_element("fldChar", fldCharType="end"))

    def _table(self, table: Table, widths: Sequence[float], rows: int) -> list[Sequence[_Cell]]:
        """The cells of an empty table, once it has these columns and so many rows."""
        table.autofit = False
        for width in widths:
            table.add_column(Pt(width))
        added = [table.add_row() for _ in range(rows)]  # type: ignore[no-untyped-call]
        for row in added:
            row._tr.get_or_add_trPr().append(_element("cantSplit"))
        return [row.cells for row in added]

    def _grid(self, table: Table, grid: Grid, width: Length) -> None:
        rows = [row for row in (grid.header, *grid.rows, grid.total) if row]
        (widths, size), last = _widths(grid, rows, width), len(rows) - 1
        for n, cells in enumerate(self._table(table, widths, len(rows))):
            is_bold = (n == 0 and grid.header) or (n == last and grid.total)
            fill = _PALE if n - bool(grid.header) in grid.marked else ""
            is_ruled = n == last or (n == 0 and grid.header) or (n == last - 1 and grid.total)
            rules = {**({} if n else {"top": _INK}), "bottom": _INK if is_ruled else _RULE}
            for column, (cell, text) in enumerate(zip(cells, rows[n], strict=True)):
                _format(cell, fill, **rules)
                style = "Table Heading" if is_bold else "Table Text"
                paragraph = self._fill(cell.paragraphs[0], text, style)
                if grid.side(column) == "right":
                    paragraph.alignment = WD_ALIGN_PARAGRAPH.RIGHT
                if n < last <= _KEPT_ROWS:
                    paragraph.paragraph_format.keep_with_next = True
                if size < _TABLE_POINTS:
                    paragraph.runs[0].font.size = Pt(max(1, size * 2 // 1 / 2))
        if grid.header:
            table.rows[0]._tr.get_or_add_trPr().append(_element("tblHeader"))

    def _headlines(self, figures: Sequence[tuple[str, str]]) -> None:
        widths = [_WIDTH.pt / len(figures)] * len(figures)
        (cells,) = self._table(self.file.add_table(0, 0), widths, 1)
        for cell, (label, figure) in zip(cells, figures, strict=True):
            _format(cell, _PALE)
            self._fill(cell.paragraphs[0], label, "Label")
            self._fill(cell.add_paragraph(), figure, "Headline")

    def _signatures(self, people: Sequence[tuple[str, str]]) -> None:
        widths = [_WIDTH.pt * share for share in (0.16, 0.3, 0.03, 0.3, 0.03, 0.18)]
        rows = self._table(self.file.add_table(0, 0), widths, 2 * len(people))
        for (role, name), lines, labels in zip(people, rows[::2], rows[1::2], strict=True):
            for cell, words in zip(lines, (role, name, "", "", "", ""), strict=True):
                spacing = self._fill(cell.paragraphs[0], words, "Table Text").paragraph_format
                spacing.space_before, spacing.keep_with_next = Pt(20), True
            for cell, label in zip(labels[1::2], ("Name", "Signature", "Date"), strict=True):
                _format(cell, top=_INK)
                self._fill(cell.paragraphs[0], label, "Label")

    def _card(self, card: RackCard) -> None:
        frame = self.file.add_table(0, 0)
        frame.alignment = WD_TABLE_ALIGNMENT.CENTER
        ((cell,),) = self._table(frame, [_CARD_WIDTH.pt], 1)
        _format(cell, top=_INK, left=_INK, bottom=_INK, right=_INK)
        title = self._fill(cell.paragraphs[0], card.title, "Headline")
        title.alignment, title.paragraph_format.space_before = WD_ALIGN_PARAGRAPH.CENTER, Pt(10)
        for words in card.above:
            self._fill(cell.add_paragraph(), words, "Normal")
        pays = cell.add_table(0, 0)
        pays.alignment = WD_TABLE_ALIGNMENT.CENTER
        self._grid(pays, card.pays, Length(_CARD_WIDTH - Mm(5)))
        self._fill(cell.paragraphs[-1], "", "Gap")
        for words in card.below:
            self._fill(cell.add_paragraph(), words, "Label")
