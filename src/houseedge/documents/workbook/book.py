"""The whole workbook: a summary, a sheet for each wager, and the sheets that they rest on."""

import io
from collections.abc import Sequence
from typing import Any

from houseedge.analysis.bet import Bet
from houseedge.display.formula import number
from houseedge.display.sheet import Book, Sheet
from houseedge.documents.analyzed import NO_CREDITS, Analyzed, Credits, Exported, Rack, racks
from houseedge.documents.workbook.results import Results, write_deviation
from houseedge.documents.workbook.wager_sheet import write_wager
from houseedge.errors import about
from houseedge.games.game import Game
from houseedge.games.sheets import Sheets
from houseedge.progress import Progress, silent
from houseedge.version import __version__

_SUMMARY, _MAKER = "Summary", f"Made with houseedge {__version__}"
_Line = tuple[Analyzed, Sheet, Results]


def sheets_of(game: Game[Any]) -> type[Sheets[Any]]:
    """The game's own sheets, or else those that serve any game."""
    return game.sheets.load()


def workbook(
    bets: Sequence[Bet],
    *,
    summary: bool = False,
    credits: Credits = NO_CREDITS,
    progress: Progress = silent,
) -> Exported:
    """An .xlsx file. `summary` leaves the hands out."""
    found, file = racks(bets, progress), io.BytesIO()
    book = Book(file)
    book.workbook.set_properties({"comments": _MAKER, "author": credits.author})
    games = {bet.game: sheets_of(bet.game)(book, bet.table, summary, progress) for bet in bets}
    for name in (_SUMMARY, *(name for sheets in games.values() for name in sheets.names)):
        book.free_name(name)
    front = Sheet(book, _SUMMARY, [40, 44, 14, 14, 14, 14])
    own = [[Sheet(book, name, []) for name in _names(book, rack)] for rack in found]
    lines = []
    for n, (rack, wager_sheets) in enumerate(zip(found, own, strict=True)):
        progress("Writing formulas", n, len(found))
        with about(rack[0].bet.wager.place):
            results = write_wager(wager_sheets, rack, games[rack[0].bet.game])
        lines.append(list(zip(rack, wager_sheets, results, strict=True)))
    _write_summary(
        front, credits, [first for first, *_ in lines], [x for _, *rest in lines for x in rest]
    )
    for sheets in games.values():
        sheets.finish()
    book.workbook.close()
    content = file.getvalue()
    for sheets in games.values():
        content = sheets.filled(content)
    warnings = (warning for rack in found for each in rack for warning in each.analysis.warnings)
    return Exported(content, tuple(dict.fromkeys(warnings)))


def _names(book: Book, rack: Rack) -> list[str]:
    name, others = rack[0].bet.wager.name, (each.bet.wager.paytable for each in rack[1:])
    return list(map(book.free_name, [name, *(f"{name[:24]} {other}" for other in others)]))


def _write_lines(sheet: Sheet, lines: Sequence[_Line]) -> None:
    titles = ["Wager", "Table", "House edge", "Return to player", "Hit frequency", "Deviation"]
    sheet.header(titles, words=(0, 1))
    for found, own, results in lines:
        sheet.worksheet.write_url(sheet.row, 0, f"internal:'{own.name}'!A1")
        sheet.text(0, found.analysis.wager, "link wrap")
        sheet.text(1, f"{found.analysis.game} · {found.setting}", "wrap indent")
        edge = sheet.put(2, results.house_edge, "percent bold")
        sheet.put(3, number(1) - edge, "percent")
        sheet.put(4, results.hit_frequency, "percent")
        write_deviation(sheet, 5, results.variance)
        sheet.down()


def _write_summary(
    sheet: Sheet, credits: Credits, chosen: Sequence[_Line], others: Sequence[_Line]
) -> None:
    sheet.title("Summary", " · ".join([*map(": ".join, credits.lines), _MAKER]))
    _write_lines(sheet, chosen)
    if others:
        sheet.heading("The other pay tables")
        _write_lines(sheet, others)
    sheet.heading("Notes")
    sheet.note(
        "Each wager has a sheet of its events, with ways or probabilities, pays and returns. "
        "Change a blue cell there and these figures follow. The house edge is the expected "
        "loss per unit first staked, with pushes counted as bets."
    )
