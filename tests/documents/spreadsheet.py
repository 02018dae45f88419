"""Workbooks as a third party meets them: read back, and recalculated by other programs."""

import atexit
import csv
import io
import os
import re
import shutil
import subprocess
import tempfile
from functools import cache
from pathlib import Path
from zipfile import ZipFile

import openpyxl
import pytest
from python_calamine import CalamineWorkbook

needs_libreoffice = pytest.mark.skipif(
    not shutil.which("soffice") and not os.environ.get("CI"), reason="LibreOffice is not installed"
)
needs_gnumeric = pytest.mark.skipif(
    not shutil.which("ssconvert") and not os.environ.get("CI"), reason="Gnumeric is not installed"
)


def sheet_names(content):
    return CalamineWorkbook.from_filelike(io.BytesIO(content)).sheet_names


def values(content, sheet):
    """The stored values, as pandas reads them."""
    return CalamineWorkbook.from_filelike(io.BytesIO(content)).get_sheet_by_name(sheet).to_python()


def formulas(content, last_row=400):
    """By sheet, rows of openpyxl's cells."""
    book = openpyxl.load_workbook(io.BytesIO(content), read_only=True)
    return {
        sheet.title: list(sheet.iter_rows(max_row=min(last_row, sheet.max_row))) for sheet in book
    }


def line(rows, label):
    """The last row that starts with this label."""
    return next(row for row in rows[::-1] if getattr(row[0], "value", row[0]) == label)


def edited(content, changes):
    """With numbers or formulas typed in. A key is a sheet's number, from 1, and a cell."""

    def edit(name, xml):
        for (sheet, cell), new in changes.items():
            if name == f"xl/worksheets/sheet{sheet}.xml":
                inner = f"<f>{new[1:]}</f>" if isinstance(new, str) else f"<v>{new}</v>"
                pattern = rf'<c r="{cell}"( s="\d+")(?: t="\w+")?(?:/>|>.*?</c>)'.encode()
                xml, found = re.subn(pattern, rf'<c r="{cell}"\1>{inner}</c>'.encode(), xml)
                assert found == 1
        return xml

    return _rewritten(content, edit)


def retyped(content, changes):
    """Like `edited`. A key is a sheet's name, a row's label or index, and a column's index."""
    names, cells = sheet_names(content), {}
    for (sheet, row, column), new in changes.items():
        if not isinstance(row, int):
            row = [each[0] for each in values(content, sheet)].index(row)
        cells[names.index(sheet) + 1, f"{'ABCDEFGH'[column]}{row + 1}"] = new
    return edited(content, cells)


def with_some_hands(content, step):
    """With only one row in so many on the sheet of hands. The others are left blank."""

    def thin(name, xml):
        if name != f"xl/worksheets/sheet{names.index('Hands') + 1}.xml":
            return xml
        header, *rows, tail = xml.split(b"</row>")
        return b"</row>".join([header, *rows[::step], tail])

    names = sheet_names(content)
    return _rewritten(content, thin)


def _rewritten(content, edit):
    result = io.BytesIO()
    with ZipFile(io.BytesIO(content)) as source, ZipFile(result, "w") as target:
        for name in source.namelist():
            target.writestr(name, edit(name, source.read(name)))
    return result.getvalue()


def _without_results(name, xml):
    return re.sub(rb'(</f>|"/>)<v>[^<]*</v>', rb"\1", xml)


@cache
def _profile():
    """One for each process, since LibreOffice takes seconds to set a new one up."""
    folder = tempfile.mkdtemp()
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return Path(folder)


def recalculated(contents, folder):
    """Each workbook's first sheet, from LibreOffice, after every stored result is erased."""
    paths = [folder / f"{n}.xlsx" for n in range(len(contents))]
    for path, content in zip(paths, contents, strict=True):
        path.write_bytes(_rewritten(content, _without_results))
    tabs_unformatted = "csv:Text - txt - csv (StarCalc):9,34,76,1,,1033,false,false,false"
    profile = f"-env:UserInstallation={_profile().as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", tabs_unformatted]
    subprocess.run([*command, "--outdir", folder, *paths], check=True, capture_output=True)
    texts = [path.with_suffix(".csv").read_text(encoding="utf-8") for path in paths]
    sheets = [csv.reader(text.splitlines(), delimiter="\t") for text in texts]
    return [[list(map(_cell, row)) for row in sheet] for sheet in sheets]


def by_gnumeric(content, folder):
    """The first sheet, from Gnumeric, after every stored result is erased."""
    book, sheet = folder / "gnumeric.xlsx", folder / "gnumeric.txt"
    book.write_bytes(_rewritten(content, _without_results))
    options = "sheet=Summary format=raw separator=| locale=C"
    subprocess.run(
        ["ssconvert", "--recalc", "-T", "Gnumeric_stf:stf_assistant", "-O", options, book, sheet],
        check=True,
        capture_output=True,
    )
    rows = csv.reader(sheet.read_text(encoding="utf-8").splitlines(), delimiter="|")
    return [list(map(_cell, row)) for row in rows]


def _cell(text):
    try:
        return float(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
    except ValueError:
        return text
