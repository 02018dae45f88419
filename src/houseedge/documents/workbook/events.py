"""A wager's table of events: the ways, probability, pay and return of each."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from houseedge import figures
from houseedge.display import formula
from houseedge.display.formula import Formula, number, plain, reference, rounded
from houseedge.display.sheet import Sheet
from houseedge.documents.analyzed import Analyzed
from houseedge.documents.workbook import pay_table
from houseedge.documents.workbook.inputs import Inputs
from houseedge.games.sheets.game_sheets import Chances
from houseedge.wager.model import Wager
from houseedge.wager.rows import Row, rows_of
from houseedge.wager.settlement import Settlement, raise_of

_WINNER, _STAKED = "To the seat that takes it", "Units staked"
_MAX_EXACT = 4_000  # characters of a fraction
_TOLERANCE = 1e-10  # far above a spreadsheet's rounding, and far below the effect of one card


class Events(NamedTuple):
    """References to the table's columns and totals. With no ways, their column is empty."""

    ways: Sequence[Formula]
    chances: Sequence[Formula]
    nets: Sequence[Formula]
    winners_nets: Sequence[Formula]  # the same, but whole where a prize goes to one seat
    stakes: Sequence[Formula]  # where the bettor has a choice
    total_ways: Formula | None
    total_chance: Formula
    total_return: Formula


def with_events(found: Analyzed, source: Chances) -> Analyzed:
    """The analysis, with a row for each event of the proof."""
    wager, rows = found.bet.wager, []
    paid_by = dict.fromkeys((event.paid_by for event in source.events), Fraction())
    flat = {row.paid_by: row for row in rows_of(Settlement(wager), paid_by, None)}
    for event in source.events:
        row = flat[event.paid_by]
        if event.odds:
            pays = row.pays + wager.sale.odds_paid(event.odds.value, row.pays)
            row = replace(row, pays=pays, net=pays)
        rows.append(replace(row, name=row.name + event.detail, probability=event.probability))
    return found._replace(analysis=replace(found.analysis, outcomes=tuple(rows)))


def titles_of(found: Analyzed, source: Chances, inputs: Inputs) -> list[str]:
    """The table's header. The command `check` finds its columns by these titles."""
    wager, has_odds = found.bet.wager, any(event.odds for event in source.events)
    wanted = {
        "Event": True,
        source.title: bool(source.total),
        "Probability": True,
        _STAKED: bool(wager.raises),
        "On the felt": pay_table.is_trimmed(wager, inputs.cells),
        "The flat bet": has_odds,
        "The odds": has_odds,
        _WINNER: bool(wager.jackpot and wager.jackpot.one_seat),
        "Pays (to 1)": True,
        "Net of fee": bool(wager.fee),
        "Return": True,
        f"Exact {source.title.lower()}" if source.total else "Exact probability": True,
        "Counted as": bool(source.counted),
    }
    return [title for title, is_wanted in wanted.items() if is_wanted]


def write_events(sheet: Sheet, found: Analyzed, source: Chances, inputs: Inputs) -> Events:
    """Write the table, and check each formula's value against the exact one."""
    rows, titles = found.analysis.outcomes, titles_of(found, source, inputs)
    at, last = titles.index("Probability"), titles.index("Return")
    sheet.header(titles, words=(0, last + 2))
    has_odds = "The odds" in titles
    ways: list[Formula] = []
    chances, nets, winners_nets, stakes, returns = [], [], [], [], []
    for n, row in enumerate(rows):
        sheet.text(0, row.name, "wrap")
        if source.total:
            ways.append(
                sheet.put(1, source.cells[n] or source.total - formula.total(ways), "count")
            )
            chance = ways[-1] / reference(sheet.row - n + len(rows), 1, source.total.value).fixed()
            write_exact(sheet, last + 1, ways[-1])
        else:
            chance = source.cells[n] or plain(row.probability)
        if source.counted:
            sheet.text(last + 2, source.counted[n], "wrap quiet indent")
        chances.append(sheet.put(at, checked(chance, row.probability), "chance"))
        if not source.total:
            write_exact(sheet, last + 1, chances[-1])
        odds = (source.events[n].odds or number(0)) if has_odds else None
        if _STAKED in titles:
            stakes.append(sheet.put(at + 1, number(1 + raise_of(row.paid_by))))
        net = _write_pays(sheet, at + 1 + bool(stakes), found.bet.wager, row, odds, inputs)
        # With no bet given, the sheet's bet escapes the cap only in the events that can occur.
        nets.append(checked(net, row.net) if row.probability else net)
        if _WINNER in titles:
            net = reference(sheet.row, titles.index(_WINNER), row.winners_net)
        winners_nets.append(net)
        returns.append(sheet.put(last, chances[-1] * nets[-1], "decimal"))
        sheet.down()
    for column in range(len(titles)):
        sheet.text(column, "" if column else "Total", "total")
    total_ways = None
    if source.total:
        total_ways = sheet.put(1, checked(formula.total(ways), source.total.value), "total count")
        write_exact(sheet, last + 1, total_ways, "total")
    total_chance = sheet.put(at, formula.total(chances), "total chance")
    total_return = sheet.put(last, formula.total(returns), "total decimal")
    sheet.down(2)
    return Events(ways, chances, nets, winners_nets, stakes, total_ways, total_chance, total_return)


def _write_pays(
    sheet: Sheet, column: int, wager: Wager, row: Row, odds: Formula | None, inputs: Inputs
) -> Formula:
    """Write the pays from this column on, and return the last cell, which is the net result."""
    cells = inputs.cells

    def put(result: Formula, style: str = "") -> Formula:
        nonlocal column
        column += 1
        return sheet.put(
            column - 1, result, style or ("decimal" if 1000 % result.value.denominator else "")
        )

    if not inputs.has_card:
        on_felt = pays = put(number(row.pays), "input")
    else:
        on_felt = pay_table.felt(wager, row, cells)
        on_felt = put(on_felt) if pay_table.is_trimmed(wager, cells) else on_felt
        pays = put(pay_table.paid(wager, row, on_felt, cells))
        on_felt = on_felt if pay_table.is_trimmed(wager, cells) else pays
    if wager.jackpot and wager.jackpot.one_seat:
        pays = put(pay_table.mean_over_seats(wager, row, pays, cells))
    if odds:
        pays = put(rounded(pays + put(pay_table.odds_paid(odds, pays, cells))))
    return (
        put(pay_table.after_fee(wager, row, on_felt, pays, cells), "decimal") if wager.fee else pays
    )


def write_exact(
    sheet: Sheet,
    column: int,
    cell: Formula,
    style: str = "",
    scale: Fraction = Fraction(),
    columns: int = 1,
) -> None:
    """Write a cell's exact value as text, which gives way once the cell has moved from it.

    A move is measured against the value, or against `scale` if that is larger. A long fraction
    takes so many `columns`.
    """
    text, scale = figures.fraction(cell.value), max(abs(cell.value), scale)
    if len(text) > _MAX_EXACT:
        text = "too long to print"
    test = f"ABS({(cell + plain(-cell.value)).text})<={float(scale) * _TOLERANCE:.1E}"
    # A long fraction is wrapped, since print would cut it short and leave another number.
    is_long = "/" in text and len(text) > 16
    look = f"digits {style} {'wrap indent' if is_long else ''}"
    sheet.choose_text(column, test, text, "no longer applies", look, columns if is_long else 1)


def checked(written: Formula, exact: Fraction | None) -> Formula:
    """The formula, once its value is seen to be the engine's."""
    if written.value != exact:
        raise AssertionError(f"{written.text} is {written.value}, and the engine has {exact}")
    return written
