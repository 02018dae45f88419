"""The whole workbook: a summary, a sheet for each wager, and the sheets that they rest on."""

import io
from collections.abc import Sequence
from typing import Any

from houseedge.analysis.bet import Bet
from houseedge.display.formula import number
from houseedge.display.sheet import Book, Sheet
from houseedge.documents.analyzed import NO_CREDITS, Credits, Exported, Rack, files_read, racks
from houseedge.documents.workbook.results import write_deviation
from houseedge.documents.workbook.wager_sheet import WagerSheet, write_wager
from houseedge.errors import about
from houseedge.games.game import Game
from houseedge.games.sheets.game_sheets import Export, Sheets
from houseedge.games.sheets.shoe import Shoes
from houseedge.progress import Progress, silent
from houseedge.version import __version__

_SUMMARY, _MAKER = "Summary", f"Made with houseedge {__version__}"
_OLD_PLAY = "The best play may have changed. These figures keep the play as exported."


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
    front = Sheet(book, book.free_name(_SUMMARY), [28, 34, 12, 12, 12, 12, 30])
    export = Export(book, summary, progress, Shoes(book))
    games = {
        game: sheets_of(game)(export, [(bet.wager, bet.table) for bet in bets if bet.game is game])
        for game in dict.fromkeys(bet.game for bet in bets)
    }
    own = [[Sheet(book, name, []) for name in _names(book, rack)] for rack in found]
    lines = []
    for n, (rack, wager_sheets) in enumerate(zip(found, own, strict=True)):
        progress("Writing formulas", n, len(found))
        with about(rack[0].bet.wager.place):
            lines.append(write_wager(wager_sheets, rack, games[rack[0].bet.game]))
    _write_summary(
        front, credits, [first for first, *_ in lines], [x for _, *rest in lines for x in rest]
    )
    export.shoes.write()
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


def _write_lines(sheet: Sheet, lines: Sequence[WagerSheet]) -> None:
    figures = ["House edge", "Return to player", "Hit frequency", "Standard deviation"]
    sheet.header(["Wager", "Table as exported", *figures, "Proof"], words=(0, 1, 6))
    for found, own, source, results, unchanged, play in lines:
        sheet.link(0, found.analysis.wager, own)
        sheet.text(1, f"{found.analysis.game} · {found.setting}", "wrap indent")
        edge = sheet.put(2, results.house_edge, "percent bold")
        sheet.put(3, number(1) - edge, "percent")
        sheet.put(4, results.hit_frequency, "percent")
        write_deviation(sheet, 5, results.variance)
        if source.proof:
            sheet.link(6, f"Proved on the sheet “{source.proof}”", source.proof, "indent")
        else:
            sheet.text(6, f"Not proved. {source.note}", "wrap indent")
            if unchanged:
                stale = "No longer applies: the table was changed."
                sheet.choose_text(7, f"{unchanged.text}=1", "", stale, "warning")
        if play:
            sheet.choose_text(7 if source.proof else 8, f"{play.text}=1", "", _OLD_PLAY, "warning")
        sheet.down()


def _write_checks(sheet: Sheet, lines: Sequence[WagerSheet]) -> None:
    """Repeat the check of each proof, and say whether the tables are still those exported."""
    sheet.heading("Checks")
    sheet.header(["Sheet", "Its cases add up to all the deals or throws", "Its table"], (0, 1, 2))
    for line in lines:
        sheet.link(0, f"{line.sheet}: checks", line.sheet)
        if line.results.check:
            sheet.choose_text(1, f"{line.results.check.text}=1", "Yes", "NO", "indent")
        if line.unchanged:
            sheet.choose_text(2, f"{line.unchanged.text}=1", "As exported", "Changed", "indent")
        sheet.down()


def _write_summary(
    sheet: Sheet, credits: Credits, chosen: Sequence[WagerSheet], others: Sequence[WagerSheet]
) -> None:
    sheet.title("Summary", " · ".join([*map(": ".join, credits.lines), _MAKER]))
    _write_lines(sheet, chosen)
    if others:
        sheet.heading("The other pay tables")
        _write_lines(sheet, others)
    if proved := [line for line in (*chosen, *others) if line.source.proof]:
        _write_checks(sheet, proved)
    sheet.heading("Notes")
    for reading in files_read():
        sheet.note(reading)
    sheet.note(
        "Each wager has a sheet of its events, with ways or probabilities, pays and returns. "
        "Change a blue cell there, or on the sheet of the shoe or the dice, and these figures "
        "follow. The house edge is the expected loss per unit first staked, with pushes counted "
        "as bets."
    )
