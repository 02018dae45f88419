"""One wager's sheets: one for each pay table, all fed by the blue cells on the first."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from math import prod
from typing import Any, NamedTuple

from houseedge.display.formula import Formula, all_as_now, number
from houseedge.display.sheet import Sheet
from houseedge.documents.analyzed import Analyzed, Rack, placeless
from houseedge.documents.workbook.events import Events, titles_of, with_events, write_events
from houseedge.documents.workbook.inputs import Inputs, write_inputs
from houseedge.documents.workbook.results import ResultCells, write_deviation, write_results
from houseedge.games.sheets import NoProofError
from houseedge.games.sheets.game_sheets import Chances, Sheets, Sought, event_of
from houseedge.games.sheets.multipliers import MultiplierSheet, check_strikes
from houseedge.version import __version__
from houseedge.wager.model import Wager
from houseedge.wager.settlement import Settlement

_DIGITS_NOTE = (
    "Excel shows 15 digits of a number and prints zeros for the rest, and the ways of eight decks "
    "have 16. So a count may look wrong in its last digits, by under 1 part in 10^14, which moves "
    "no figure shown. The exact counts stand beside them as text, for the table exported."
)

_CHANGED = {
    True: "The shoe or the dice have been changed since. The figures below follow the change.",
    False: "The shoe or the dice have been changed. These counts are values, and no longer apply.",
}


class WagerSheet(NamedTuple):
    """A wager's sheet under one pay table, as the summary needs it."""

    found: Analyzed
    sheet: str
    source: Chances
    results: ResultCells
    unchanged: Formula | None  # 1 until the reader changes the shoe or the dice
    play: Formula | None  # 1 until he changes something that the best play depends on


def write_wager(sheets: Sequence[Sheet], rack: Rack, game: Sheets[Any]) -> list[WagerSheet]:
    """Write a sheet for each pay table."""
    first, written, proofs = sheets[0], [], _Proofs(game)
    sources: dict[object, Chances] = {}
    for sheet, found in zip(sheets, rack, strict=True):
        (wager, table, _), rows = found.bet, found.analysis.outcomes
        # Pay tables that skip the same outcomes mostly have the same events, and so share them.
        key = (
            *(o.position for o in wager.outcomes),
            *((r.name, r.paid_by, r.probability) for r in rows),
        )
        setting, unchanged = f"{wager.game} · {found.setting}", game.unchanged(table)
        source = sources.get(key) or proofs.chances(found, sheet.name, setting)
        found = with_events(found, source)
        sheet.size_columns([46, *[16] * (2 + len(rack))])
        title = wager.name if sheet is first else f"{wager.name}, pay table {wager.paytable}"
        sheet.title(title, setting)
        if unchanged:
            sheet.row -= 1
            sheet.choose_text(0, f"{unchanged.text}=1", "", _CHANGED[bool(source.proof)], "warning")
            sheet.down()
        if sheet is first:
            inputs = write_inputs(sheet, rack)
        own = inputs if sheet is first else inputs.on(first.name)
        _size_columns(sheet, found, source, own)
        play = None
        if wager.has_best_play:
            others = [
                *filter(None, [unchanged]),
                *(proofs.multipliers.inputs if proofs.multipliers else ()),
            ]
            label = "The play is the best for these pays and this shoe"
            play = sheet.line(label, _play_holds(wager, own, others), "known").on(sheet.name)
            sheet.down()
        events = write_events(sheet, found, source, own)
        figures = write_results(sheet, found, source, events, own.cells)
        figures = ResultCells._make(figure and figure.on(sheet.name) for figure in figures)
        written.append(WagerSheet(found, sheet.name, source, figures, unchanged, play))
        _write_notes(sheet, found, source, first.name)
        sources.setdefault(key, _borrowed(source, events, sheet.name))
    for found, _, _, figures, *_ in written if len(rack) > 1 else ():
        column = 1 + found.bet.wager.paytables.index(found.bet.wager.paytable)
        first.put(column, figures.house_edge, "total percent", inputs.results_row)
        first.put(column, figures.hit_frequency, "total percent", inputs.results_row + 1)
        write_deviation(first, column, figures.variance, "total", inputs.results_row + 2)
    # The file is for reference, and would push the proof onto a second page.
    for sheet in sheets:
        sheet.print_no_further()
    first.heading(f"The wager's file, as houseedge {__version__} read it")
    for line in rack[0].bet.wager.text.splitlines():
        first.text(0, line, "code")
        first.down()
    return written


class _Proofs:
    """Asks the game for the chances of each of one wager's pay tables."""

    def __init__(self, game: Sheets[Any]) -> None:
        self._game = game
        self.multipliers: MultiplierSheet | None = None

    def chances(self, found: Analyzed, sheet: str, setting: str) -> Chances:
        """The formulas or, where they cannot be had, the engine's values."""
        (wager, table, _), analysis = found
        exact = {row.paid_by: row.probability for row in analysis.outcomes}
        rounds = analysis.offered or Fraction(1), found.mean_rounds
        sought = Sought(wager, table, exact, analysis.total_ways, *rounds, sheet, setting)
        if not wager.multiplier:
            return self._dealt(sought)
        try:
            return self._multiplied(found, sought)
        except NoProofError as error:
            return self._game.values(sought, str(error))

    def _dealt(self, sought: Sought) -> Chances:
        try:
            return self._game.chances(sought)
        except NoProofError as error:
            return self._game.values(sought, str(error))

    def _multiplied(self, found: Analyzed, sought: Sought) -> Chances:
        settlement, multiplier = Settlement(sought.wager), sought.wager.multiplier
        assert multiplier
        tally, rounds = (
            found.bet.tally((), self._game.export.progress),
            defaultdict[Any, Fraction](Fraction),
        )
        for answers, chance in tally.chances.items():
            rounds[event_of(settlement, answers)] += chance
        check_strikes(multiplier, [*rounds])
        in_order = dict(sorted(rounds.items(), key=lambda item: (not item[0].matched, item[0])))
        dealt = self._dealt(sought._replace(chances=in_order, total_ways=tally.total_ways))
        book = self._game.export.book
        self.multipliers = self.multipliers or MultiplierSheet(book, sought, multiplier)
        return self.multipliers.applied(sought, dealt)


def _play_holds(wager: Wager, inputs: Inputs, others: Sequence[Formula]) -> Formula:
    """1 while all that the best play depends on is as exported."""
    cells = [
        cell
        for key, cell in inputs.cells.items()
        if not isinstance(key, tuple) or key[1] == wager.paytable
    ]
    cells += others
    tests = (all_as_now(cells[start : start + 100]) for start in range(0, len(cells), 100))
    return prod(tests, start=number(1))


def _size_columns(sheet: Sheet, found: Analyzed, source: Chances, inputs: Inputs) -> None:
    digits = max(16, len(f"{source.total.value.numerator:,}") + 3) if source.total else 16
    titles = titles_of(found, source, inputs)
    wager = found.bet.wager
    has_envies = wager.jackpot and any(len({*row}) > 1 for row in wager.jackpot.envy)
    card = 2 * len(wager.paytables) if has_envies else len(wager.paytables) + 1
    widths = [42, digits, *[13] * max(len(titles) - 2, card - 1)]
    exact = titles.index("Return") + 1
    widths[exact] = digits if source.total else 34
    if source.counted:
        widths[exact + 1] = min(44, max(map(len, source.counted)) + 2)
    sheet.size_columns(widths)


def _borrowed(source: Chances, events: Events, name: str) -> Chances:
    """The same chances, as another pay table's sheet takes them from this one."""
    cells = [cell.on(name) for cell in events.ways or events.chances]
    note = f"The events are those of the sheet “{name}”." if source.proof else source.note
    return source._replace(note=note, cells=cells, counted=())


def _write_notes(sheet: Sheet, found: Analyzed, source: Chances, first: str) -> None:
    (wager, *_), analysis = found
    has_odds = analysis.house_edge_combined is not None and not wager.raises
    where = f" on the sheet “{first}”"
    notes = {
        wager.description: True,
        f"Change a blue cell{'' if sheet.name == first else where} and the figures follow. A pay "
        "is the net win on one unit: 40 is 40 to 1, 0 a push and -1 a loss.": True,
        "Each pay table has a sheet of its own. One that skips an outcome has other events, so "
        "“skip” cannot be changed here.": len(wager.paytables) > 1,
        "Cash and shares of a meter come in place of the stake, which is not returned. No cap or "
        "chip touches a share.": any(outcome.felt.prize for outcome in wager.outcomes),
        f"The bet exists only where this holds: {wager.offered.text}. The events are among those "
        f"{found.bet.game.round}s, and every figure is per bet made.": bool(wager.offered.text),
        "One seat takes the whole of a prize that has envy. The others get the envy and lose their "
        "stakes, so “Pays” is the mean over the seats, without envy. The variance counts envy, "
        "and the hit frequency does not.": bool(wager.jackpot and wager.jackpot.one_seat),
        "Returns and edges are per unit of bet plus fee.": bool(wager.fee),
        "An event pays the flat bet's pay, plus what its odds win or lose.": has_odds,
        "The play is held as it was exported. A changed pay or shoe may change the best play, and "
        "the figures are then those of the old play, whose edge is the same or higher. For the new "
        "play, export again.": wager.has_best_play,
        "An outcome pays on all the units staked, unless the card says otherwise. Returns and "
        "edges are per first unit.": bool(wager.raises),
        "A multiplier applies to the net win, before any cap. Its weights are blue cells on the "
        "sheet of multipliers, if there is one. An outcome that does not win as exported has no "
        "multiplied events.": bool(wager.multiplier),
        "An event is a combination of outcomes that can occur, and pays their sum.": (
            any(len(row.paid_by) > 1 for row in analysis.outcomes)
        ),
        "The first outcome that matches settles the bet, so events do not overlap.": (
            wager.pays_one_outcome and len(wager.outcomes) > 1
        ),
        source.note: True,
        _DIGITS_NOTE: bool(source.total and source.total.value >= 10**15),
        **dict.fromkeys(map(placeless, analysis.warnings), True),
    }
    for step in analysis.best_play or ():
        sheet.heading(f"The play at step {step.step}: the first line that applies")
        for rule in step.rules:
            sheet.note(rule)
    sheet.heading("Notes")
    for note in (note for note, applies in notes.items() if note and applies):
        sheet.note(note)
