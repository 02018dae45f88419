"""A jackpot's figures as formulas. `analysis.jackpot` has the same sums, and their argument."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from houseedge.analysis.jackpot import MeterFigures
from houseedge.display import formula
from houseedge.display.formula import Formula, added, number
from houseedge.display.sheet import Sheet
from houseedge.documents.analyzed import Analyzed
from houseedge.documents.workbook.events import Events, checked
from houseedge.documents.workbook.inputs import Cells
from houseedge.documents.workbook.pay_table import is_for_one_seat
from houseedge.exhibits.sale import between_awards, meter_name
from houseedge.wager.model import Outcome
from houseedge.wager.pricing import envy_of

_ZERO, _ONE = number(0), number(1)
_PLAYERS = (1, 3, 7)  # side by side, until the reader types others


class _Figure(NamedTuple):
    label: str
    result: Formula
    exact: Fraction | None  # the engine's, if it has one
    style: str = "money"


class JackpotFormulas:
    """Writes the lines that only a jackpot has. For any other wager it writes nothing."""

    def __init__(self, sheet: Sheet, found: Analyzed, events: Events, cells: Cells) -> None:
        self._sheet, self._found, self._events, self._cells = sheet, found, events, cells
        self._wager = wager = found.bet.wager
        self._is_shared = bool(wager.jackpot and wager.jackpot.shared)
        # Each event's place, with each outcome that pays in it.
        self._paying = [
            (n, wager.outcomes[outcome])
            for n, row in enumerate(found.analysis.outcomes)
            for outcome in row.paid_by
            if wager.jackpot
        ]
        self._for_one_seat = {n: x for n, x in self._paying if is_for_one_seat(wager, x)}
        self._mean_shares: dict[str, Formula] = {}

    def _term(self, kind: str, which: str | Outcome) -> Formula:
        key = which.position if isinstance(which, Outcome) else which
        return self._cells[kind, self._wager.paytable, key]

    def write_own_results(self) -> tuple[Sequence[Formula], Sequence[Formula], Sequence[Formula]]:
        """The chance and the net of each way in which one player's bet can end.

        The ways that end in envy come last, and their chances are the third thing returned.
        """
        sheet, events, cells = self._sheet, self._events, self._cells
        if not self._for_one_seat:
            return events.chances, events.nets, []
        names, players = [row.name for row in self._found.analysis.outcomes], cells["players"]
        rows = [
            (f"{name}: he takes it", chance / players, net)
            if n in self._for_one_seat
            else (name, chance, net)
            for n, (name, chance, net) in enumerate(
                zip(names, events.chances, events.winners_nets, strict=True)
            )
        ]
        for n, outcome in self._for_one_seat.items():
            chance = events.chances[n] * (players - _ONE) / players
            envy = self._term("envy", outcome) / cells["bet"] - _ONE
            rows.append((f"{names[n]}: another seat does", chance, envy))
        sheet.header(["How one player's bet ends", "His chance", "His result"])
        chances, nets = [], []
        for name, chance, net in rows:
            sheet.text(0, name, "wrap")
            chances.append(sheet.put(1, chance, "chance"))
            nets.append(sheet.put(2, net, "decimal"))
            sheet.down()
        sheet.down()
        return chances, nets, chances[len(names) :]

    def envy(self, players: Formula | None = None) -> Formula | None:
        """What envy adds to the return, with the sheet's number of players or with this one."""
        terms = [
            self._events.chances[n] * self._term("envy", outcome)
            for n, outcome in self._paying
            if envy_of(self._wager, outcome) is not None
        ]
        if not terms:
            return None
        players = players or self._cells["players"]
        return (players - _ONE) / self._sharers(players) * added(terms) / self._cells["bet"]

    def write_meters(self, edge: Formula) -> None:
        """Write each meter's figures, and the edges that follow from them."""
        for meter in self._found.analysis.meters:
            mean_share = added([chance * share for chance, share in self._awards(meter)] or [_ZERO])
            label = f"Mean share of the {meter_name(meter.name)} that is won"
            self._mean_shares[meter.name] = self._sheet.line(label, mean_share, "chance")
        if self._mean_shares:
            for label, result, exact, style in self._figures(self._cells["players"], edge):
                self._sheet.line(label, result if exact is None else checked(result, exact), style)

    def write_by_players(self) -> None:
        """Write the figures for some numbers of players side by side, if that number matters."""
        sheet, events = self._sheet, self._events
        cells, once = self._cells, []
        for n, outcome in self._paying:
            if n in self._for_one_seat:
                once.append(events.chances[n] * (events.winners_nets[n] + _ONE))
            elif outcome.felt.meter and self._is_shared:
                award = self._term("pay", outcome) * self._term("amount", outcome.felt.meter)
                once.append(events.chances[n] * award / cells["bet"])
        if not (once or self.envy()):
            return
        sheet.heading("By number of players")
        own, pooled = _ONE + events.total_return, None
        if once:
            label = "Return of the prizes paid once for all players"
            pooled = sheet.line(label, added(once), "percent")
            label = "Return of those that each player gets"
            own = sheet.line(label, own - pooled / cells["players"], "percent")
        sheet.text(0, "With so many players", "bold")
        numbers = []
        for column, n in enumerate(_PLAYERS, 1):
            numbers.append(sheet.put(column, number(n), "input count"))
            sheet.allow_whole_numbers(sheet.row, column, 1)
        sheet.down()
        # These labels must differ from those above, or `check` would take them for the same claims.
        sheet.text(0, "House edge, with so many")
        columns = []
        for column, players in enumerate(numbers, 1):
            parts = [own, pooled and pooled / players, self.envy(players)]
            edge = sheet.put(column, _ONE - added(filter(None, parts)), "percent")
            columns.append(self._figures(players, edge))
        sheet.down()
        for figures in zip(*columns, strict=True):
            sheet.text(0, f"{figures[0].label}, with so many", "wrap")
            for column, figure in enumerate(figures, 1):
                sheet.put(column, figure.result, figure.style)
            sheet.down()

    def _sharers(self, players: Formula) -> Formula:
        return players if self._is_shared else _ONE

    def _awards(self, meter: MeterFigures) -> list[tuple[Formula, Formula]]:
        """The chance of each award from this meter, and its share."""
        return [
            (self._events.chances[n], self._term("pay", outcome))
            for n, outcome in self._paying
            if outcome.felt.meter == meter.name
        ]

    def _figures(self, players: Formula, edge: Formula) -> Iterator[_Figure]:
        """The meters' figures for so many players, who face this edge at the present meters."""
        analysis = self._found.analysis
        staked, at_seed, long_run = self._sharers(players) * self._cells["bet"], edge, edge
        for meter in analysis.meters:
            name, now = meter_name(meter.name), self._term("amount", meter.name)
            awards, mean_share = self._awards(meter), self._mean_shares[meter.name]
            slope, even = mean_share / staked, meter.break_even_meter
            if meter.hands_between_awards:  # or else it is never won at the table exported
                aside = " (below 0, the player is ahead at any)" if even is None else ""
                yield _Figure(f"Break-even {name}{aside}", now + edge / slope, even)
                awarded = added(chance for chance, _ in awards)
                between = _ONE / (awarded if self._is_shared else players * awarded)
                label = f"Mean {between_awards(analysis)} between awards of the {name}"
                yield _Figure(label, between, meter.hands_between_awards)
            if meter.seed is not None:
                seed = self._term("seed", meter.name)
                at_seed -= slope * (seed - now)
            if meter.mean_meter is not None:
                emptied = added(chance * formula.whole_part(share) for chance, share in awards)
                growth = self._term("contribution", meter.name)
                if meter.reserve is not None:
                    reserve = self._term("reserve", meter.name)
                    growth += reserve
                    label = f"Mean {name} just after a 100% award"
                    yield _Figure(label, seed + staked * reserve / emptied, meter.mean_restart)
                mean = (staked * growth + seed * emptied) / mean_share
                yield _Figure(f"Mean {name}", mean, meter.mean_meter)
                long_run -= slope * (mean - now)
        for label, result, exact in (
            ("House edge at the seed", at_seed, analysis.house_edge_at_seed),
            ("House edge in the long run", long_run, analysis.house_edge_long_run),
        ):
            if exact is not None:
                yield _Figure(label, result, exact, "percent")
