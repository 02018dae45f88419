"""A jackpot's return by the number of players and by the meter, with the least and the greatest."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from math import ceil, floor, log10
from operator import attrgetter

from houseedge.analysis.analysis import Analysis
from houseedge.analysis.jackpot import MeterFigures, edge_at
from houseedge.display.blocks import Block, Grid, Heading
from houseedge.documents.analyzed import Rack, analyzed, in_file_order
from houseedge.exhibits.sale import meter_name
from houseedge.figures import counted, money, percent, series
from houseedge.progress import Progress
from houseedge.wager.pricing import at_meters

_SEATS = range(1, 8)  # of the usual table
_MOST_COLUMNS, _METER_STEPS = 7, 8
_seed, _mean = attrgetter("seed"), attrgetter("mean_meter")

ByPlayers = Mapping[int, Analysis]


class Progressive:
    """A jackpot under each pay table, for each number of players."""

    def __init__(self, rack: Rack, players: Sequence[int], progress: Progress) -> None:
        self._chosen, wagers = rack[0].analysis, [each.bet.wager for each in rack]
        self._players = wagers[0].sale.players
        is_shared = any(each.jackpot and each.jackpot.shared for each in wagers)
        has_envy = any(outcome.envy for each in wagers for outcome in each.outcomes)
        numbers = sorted({self._players, *(players or (_SEATS if is_shared or has_envy else ()))})
        bets = [
            bet._replace(wager=at_meters(bet.wager, {}, n))
            for bet, _ in in_file_order(rack)
            for n in numbers
        ]
        found = iter(analyzed(bets, progress))
        self._tables: dict[str | None, ByPlayers] = {
            each.analysis.paytable: {n: next(found).analysis for n in numbers}
            for each in in_file_order(rack)
        }

    def summary(self) -> str:
        """The least and the greatest return, and the meter that breaks even."""
        every = [each for table in self._tables.values() for each in table.values()]
        said = [self._least(every), self._greatest(every)]
        own = self._tables[self._chosen.paytable]
        if len(own) > 1:
            said.append(f"That is for {min(own):,} to {max(own):,} players.")
        if not (even := self._chosen.break_even_meter):
            return " ".join(said)
        said.append(
            f"Above a {meter_name(self._chosen.meters[0].name)} of {money(even)}, the player has "
            f"the edge{self._where(self._chosen)}."
        )
        # A meter that a full table has fed is there for a player who has the table to himself.
        first = min(own.values(), key=lambda x: (not x.break_even_meter, x.break_even_meter or 0))
        if first.break_even_meter and first.break_even_meter < even:
            who = counted(first.players or 1, "player")
            said.append(f"With {who}, that is so from {money(first.break_even_meter)}.")
        return " ".join(said)

    def _least(self, every: Sequence[Analysis]) -> str:
        worst = min(every, key=lambda each: _return_at(each, _seed))
        least, bound = _return_at(worst, _seed), min(_return_at(x, _lowest) for x in every)
        said = f"least return to player is {percent(least)}{self._where(worst, _at_seed(worst))}."
        if bound == least:
            return f"The {said}"
        return (
            f"With no meter below its seed, the {said} A meter can be below its seed, but the "
            f"return is never under {percent(bound)}."
        )

    def _greatest(self, every: Sequence[Analysis]) -> str:
        if any(each.meters and each.house_edge_long_run is None for each in every):
            return "The greatest is not known without the meter's seed and contribution."
        best = max(every, key=lambda each: _return_at(each, _mean))
        when = "in the long run " if any(each.meters for each in every) else ""
        return f"The greatest {when}is {percent(_return_at(best, _mean))}{self._where(best)}."

    def _where(self, analysis: Analysis, *more: str) -> str:
        """Which of the analyses this is, as far as they differ."""
        said = [f"pay table {analysis.paytable}"] if len(self._tables) > 1 else []
        if len(self._tables[analysis.paytable]) > 1:
            said.append(counted(analysis.players or 1, "player"))
        return f" ({', '.join(words)})" if (words := [*said, *filter(None, more)]) else ""

    def blocks(self) -> list[Block]:
        """The sections, or none if neither the players nor a meter can move the return."""
        own = self._tables[self._chosen.paytable]
        blocks: list[Block] = []
        if len(own) > 1:
            blocks += [Heading("The return by number of players"), self._reconciled()]
            marked = (list(own).index(self._players),)
            for name, table in self._tables.items():
                grid = _by_players(table, name if len(self._tables) > 1 else None)
                blocks.append(grid._replace(marked=marked))
            envy = " Each return includes the envy." if any(x.envy for x in own.values()) else ""
            blocks.append(
                f"The shaded row is the number of players in the rest of this report.{envy}"
            )
        for meter in self._chosen.meters:
            others = " Any other meter is as it stands." if self._chosen.meters[1:] else ""
            under = f" under pay table {self._chosen.paytable}" if len(self._tables) > 1 else ""
            blocks += [
                Heading(f"The return by {meter_name(meter.name)}"),
                f"This is the return to player{under}, which rises in a straight line with the "
                f"meter and has no upper limit. Above 100%, the player has the edge.{others}",
                _by_meter(own, meter, self._players),
            ]
        return blocks

    def _reconciled(self) -> str:
        """How the figures with envy and without it are one and the same."""
        found, who = self._chosen, counted(self._players, "player")
        total = percent(1 - found.house_edge)
        if not found.envy:
            return f"With {who}, the return of {total} has no envy in it."
        own = percent(1 - found.house_edge - found.envy)
        said = (
            f"With {who}, a player's own prizes return {own} "
            f"and envy adds {percent(found.envy)}, which makes {total}. So the house edge is "
            f"{percent(found.house_edge)}, and would be {percent(found.house_edge + found.envy)} "
            "without envy."
        )
        if (even := _even_without_envy(found)) and found.break_even_meter:
            said += (
                f" Likewise the {meter_name(found.meters[0].name)} breaks even at "
                f"{money(found.break_even_meter)}, and would at {money(even)} without envy."
            )
        return said


def _return_at(found: Analysis, amount: Callable[[MeterFigures], Fraction | None]) -> Fraction:
    """The return with each meter at this amount, or empty if it has no such amount."""
    edge = edge_at(found.house_edge, found.meters, [amount(x) or Fraction() for x in found.meters])
    return 1 - (found.house_edge if edge is None else edge)


def _lowest(meter: MeterFigures) -> Fraction | None:
    """A share under 100% gets no new seed, so a run of them can all but empty the meter."""
    is_won_whole = meter.hands_between_awards == meter.hands_between_resets
    return min(meter.seed, meter.meter) if meter.seed and is_won_whole else None


def _at_seed(found: Analysis) -> str:
    if not found.meters:
        return ""
    return "with no seed" if found.house_edge_at_seed is None else "at the seed"


def _even_without_envy(found: Analysis) -> Fraction | None:
    if not (found.envy and found.break_even_meter):
        return None
    return found.break_even_meter + found.envy / found.meters[0].return_per_meter


def _by_players(table: ByPlayers, name: str | None) -> Grid:
    def returns(key: str) -> list[str]:
        edges = (getattr(each, key) for each in table.values())
        return ["" if edge is None else percent(1 - edge) for edge in edges]

    def amounts(numbers: Sequence[Fraction | None]) -> list[str]:
        return ["" if number is None else money(round(number)) for number in numbers]

    found, now = list(table.values()), returns("house_edge")
    at_seed, meters = returns("house_edge_at_seed"), found[0].meters
    first = f" ({meters[0].name})" if meters[1:] else ""
    columns = {
        f"Pay table {name}" if name else "Players": [counted(n, "player") for n in table],
        "Envy": [percent(each.envy) if each.envy else "" for each in found],
        "Return at\nthe seed": at_seed,
        "Return at the\npresent meter" if meters else "Return": [] if now == at_seed else now,
        "Return in the\nlong run": returns("house_edge_long_run"),
        f"Mean\nmeter{first}": amounts([each.mean_meter for each in found]),
        f"Break-even\nmeter{first}": amounts([each.break_even_meter for each in found]),
    }
    return Grid.of(columns, words=(), ids=(0,))


def _by_meter(table: ByPlayers, meter: MeterFigures, players: int) -> Grid:
    """Round amounts up to past the break-even, among those that have a name."""
    named = {
        "seed": meter.seed,
        "now": meter.meter,
        "mean": meter.mean_meter,
        "break-even": meter.break_even_meter,
    }
    known = {each for each in named.values() if each is not None}
    highest = max(*known, Fraction(1))
    step = _round_step(highest * Fraction(5, 4) / _METER_STEPS)
    first, last = floor((meter.seed or 0) / step) + 1, floor(highest / step) + 1
    amounts = known | {step * n for n in range(first, last + 1)}
    others = [n for n in table if n != players]
    numbers = sorted([players, *others[:: ceil(len(others) / (_MOST_COLUMNS - 1)) or 1]])
    whose = f", {counted(players, 'player')}" if len(numbers) > 1 else ""
    rows = []
    for amount in sorted(amounts):
        names = [name for name, each in named.items() if each == amount]
        note = series(names) + (whose if {"mean", "break-even"} & {*names} else "")
        cells = (
            edge_at(
                x.house_edge,
                x.meters,
                [amount if m.name == meter.name else m.meter for m in x.meters],
            )
            for x in map(table.__getitem__, numbers)
        )
        label = money(round(amount, 2)) + (f" ({note})" if note else "")
        rows.append([label, *(percent(1 - (edge or 0), 2) for edge in cells)])
    titles = [counted(n, "player") for n in numbers] if len(numbers) > 1 else ["Return"]
    return Grid(["Meter", *titles], rows)


def _round_step(least: Fraction) -> Fraction:
    """1, 2 or 5 times a power of ten.

    >>> _round_step(Fraction(6200)), _round_step(Fraction(150))
    (Fraction(10000, 1), Fraction(200, 1))
    """
    power = Fraction(10) ** floor(log10(least.numerator) - log10(least.denominator))
    return next(digit * power for digit in (1, 2, 5, 10, 20) if digit * power >= least)
