"""The blue cells that a reader may change: a wager's terms of sale, and its rack card."""

from fractions import Fraction
from typing import NamedTuple

from houseedge.display.formula import Formula, greatest, number, unless_zero, whole_part
from houseedge.display.sheet import Sheet
from houseedge.documents.analyzed import Rack, in_file_order
from houseedge.exhibits.sale import meter_name
from houseedge.wager.jackpot_keys import MAIN
from houseedge.wager.model import Wager
from houseedge.wager.pays import Pay

# A term, such as "bet"; or a kind and which one, as ("seed", table, meter) or ("pay", table, n).
Cells = dict[object, Formula]


class Inputs(NamedTuple):
    """References to the cells. Without a rack card, each pay is typed beside its event."""

    cells: Cells
    has_card: bool
    results_row: int = 0  # where the card has room for each pay table's figures

    def on(self, sheet: str) -> "Inputs":
        """The same cells, as another sheet refers to them."""
        return self._replace(cells={key: cell.on(sheet) for key, cell in self.cells.items()})


CARD_RESULTS = ("Edge under this pay table", "Chance of a net win", "Standard deviation of one bet")
_PAID_ON = {"bet": "on the first unit", "raise": "on the raise"}
_METER_TERMS = {
    "amount": ("{}", "money"),
    "seed": ("Seed of the {}", "money"),
    "contribution": ("Contribution to the {}", "percent"),
    "reserve": ("Reserve for the next seed of the {}", "percent"),
}


def write_inputs(sheet: Sheet, rack: Rack) -> Inputs:
    """Write the terms, and a rack card unless each event simply has one pay of its own."""
    wager, analysis = rack[0].bet.wager, rack[0].analysis
    cells = _write_terms(sheet, rack)
    has_odds = analysis.house_edge_combined is not None
    is_plain = wager.pays_one_outcome and not (has_odds or wager.sale.fee_on_win or "bet" in cells)
    if is_plain and len(rack) == 1 and not (wager.multiplier or wager.raises):
        return Inputs(cells, has_card=False)
    cells |= _write_card(sheet, in_file_order(rack))
    results_row = sheet.row
    for label in CARD_RESULTS if len(rack) > 1 else ():
        sheet.text(0, label, "total")
        sheet.down()
    sheet.down()
    return Inputs(cells, True, results_row)


def _write_terms(sheet: Sheet, rack: Rack) -> Cells:
    wager, cells = rack[0].bet.wager, Cells()
    sale = wager.sale

    def term(key: object, label: str, value: Fraction | int | None, style: str = "money") -> None:
        if value is not None:
            cells[key] = sheet.line(label, number(value), f"input {style}").fixed()

    has_prize = any(outcome.felt.prize for each in rack for outcome in each.bet.wager.outcomes)
    if sale.chip or sale.max_payout or has_prize:
        # With no bet given, the figures are those of one that no cap touches.
        small = min(Fraction(1), *(each.analysis.max_bet_uncapped or Fraction(1) for each in rack))
        term("bet", "The bet, in money", sale.bet or small)
    term("cap", "The most that one bet wins", sale.max_payout)
    term("chip", "The smallest chip", sale.chip)
    when = "taken from a win" if sale.fee_on_win else "returned on a push"
    term("fee", f"Fee on each unit bet, {when}", sale.fee or None, "percent")
    if sale.fee and sale.chip:
        fee, bet, chip = cells["fee"], cells["bet"], cells["chip"]
        in_chips = unless_zero(fee, greatest(number(1), whole_part(fee * bet / chip)) * chip / bet)
        cells["fee"] = sheet.line("The same in whole chips", in_chips, "percent").fixed()
    for n, meter in enumerate(wager.jackpot.meters if wager.jackpot else ()):
        under = {
            each.bet.wager.paytable: jackpot.meters[n]
            for each in in_file_order(rack)
            if (jackpot := each.bet.wager.jackpot)
        }
        for kind, (label, style) in _METER_TERMS.items():
            label = label.format(meter_name(meter.name))
            values = {table: getattr(own, kind) for table, own in under.items()}
            first, is_alike = next(iter(values)), len({*values.values()}) == 1
            for table, value in values.items():
                which = "" if is_alike else f", pay table {table}"
                if not is_alike or table == first:
                    term(
                        (kind, table, meter.name),
                        label[0].upper() + label[1:] + which,
                        value,
                        style,
                    )
                elif value is not None:
                    cells[kind, table, meter.name] = cells[kind, first, meter.name]
    term("players", "Players", sale.players if wager.jackpot else None, "count")
    if wager.jackpot:
        sheet.allow_whole_numbers(sheet.row - 1, 1, 1)
    if cells:
        sheet.down()
    return cells


def _write_card(sheet: Sheet, rack: Rack) -> Cells:
    wager, cells = rack[0].bet.wager, Cells()
    tables = wager.paytables or ("",)
    is_split, envy = len(wager.parts) > 1, wager.jackpot.envy if wager.jackpot else ()
    envy_titles = ["Envy, in money"] if any(x is not None for row in envy for x in row) else []
    if any(len({*row}) > 1 for row in envy):
        envy_titles = [f"Envy in {name}" for name in tables]
    # Beside cash prizes and shares of a meter, each pay shows its own unit.
    has_prize = any(pay and pay.prize for outcome in wager.listed for pay in outcome.pays)
    unit = "" if has_prize else " (to 1)"
    titles = [f"Pay table {name}{unit}" if name else f"Pays{unit}" for name in tables]
    last = ["Share of stake"] if is_split else envy_titles
    sheet.header(["Outcome", *titles, *last])
    for outcome in wager.listed:
        sheet.text(0, _name(wager, outcome.position), "wrap")
        for column, (table, pay) in enumerate(zip(tables, outcome.pays, strict=True), 1):
            if pay:
                cells["pay", table, outcome.position] = _write_pay(sheet, column, pay, has_prize)
            else:
                sheet.text(column, "skip", "right quiet")
        if is_split and ("stake", outcome.part) not in cells:
            stake = number(wager.parts[outcome.part].stake)
            cells["stake", outcome.part] = sheet.put(len(tables) + 1, stake, "decimal")
        for n, money in enumerate(envy[outcome.position] if envy_titles else ()):
            if money is not None:
                if n < len(envy_titles):
                    cell = sheet.put(len(tables) + 1 + n, number(money), "input money")
                cells["envy", tables[n], outcome.position] = cell
        sheet.down()
    return cells


def _name(wager: Wager, position: int) -> str:
    outcome = wager.listed[position]
    meters = dict.fromkeys(pay.meter for pay in outcome.pays if pay and pay.meter not in ("", MAIN))
    asides = [*map(meter_name, meters), _PAID_ON.get(outcome.on), "added" if outcome.also else None]
    return " ".join([wager.full_name(outcome), *(f"({aside})" for aside in asides if aside)])


def _write_pay(sheet: Sheet, column: int, pay: Pay, with_unit: bool) -> Formula:
    if pay.prize:
        return sheet.put(
            column, number(pay.prize.size), "input share" if pay.meter else "input prize"
        )
    return sheet.put(column, number(pay.net), "input odds" if with_unit else "input")
