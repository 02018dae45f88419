"""A table's figures in the order of a memo: the answer, the bets, the risk and the method."""

from fractions import Fraction
from math import floor

from houseedge.approximate import Estimate, Figure
from houseedge.display.blocks import Block, Cell, Grid, Heading
from houseedge.display.charts import Line, Plot
from houseedge.display.precision import chance_text, largest_error, mean_text, money_text
from houseedge.display.view import Sections, View
from houseedge.figures import amount, counted, fixed, money, percent
from houseedge.strategies.house.figures import TableFigures, TableQuestion
from houseedge.strategies.house.limits import has_prize
from houseedge.studies.table.result import TableResult, table_result

_FIGURES = (
    *("action", "expected_win", "losing", "worst_round", "at_most", "hold", "commission"),
    *("limit", "limit_low", "limit_high"),
)


def table_view(asked: TableQuestion, drop: Fraction | None, found: TableFigures) -> View:
    """The view of a period at a table."""
    notes = _notes(asked, found)
    result = table_result(asked, drop, found, notes)
    period = counted(asked.rounds, asked.setup.strategy.game.round)
    answer = f"expected win {mean_text(found.expected_win)}"
    sections: Sections = {
        "heading": [Heading(f"{asked.setup.title} · {period}", answer)],
        "summary": [" ".join(_summary(result, period))],
        "limit": _limit(asked, found),
        "bets": _bets(found),
        "risk": [_risk(asked, found), _others(result)],
        "charts": [_chart(asked, found)],
        "notes": notes,
    }
    frame: list[list[Cell]] = [list(found.bets[0]._fields), *map(list, found.bets)]
    asides = notes[-1:] if found.simulated or not found.tails else []
    return View(sections, result, _records(result), found.warnings, asides, frame)


def _is_simulated(figure: Figure | None) -> bool:
    return isinstance(figure, Estimate) and figure.simulated


def _money(figure: Figure) -> str:
    """A simulated amount has no cents to show, unless its error is that small."""
    if isinstance(figure, Estimate) and figure.simulated:
        places = 0 if figure.error >= 1 else 2
        return f"{fixed(figure, places)} ± {fixed(figure.error, places)}"
    return money_text(figure)


def _chance(figure: Figure) -> str:
    if (error := largest_error([figure])) < 1e-6 and not _is_simulated(figure):
        return chance_text(figure)
    return " ± ".join(chance_text(Estimate(float(each), error, True)) for each in (figure, error))


def _summary(result: TableResult, period: str) -> list[str]:
    win = result.expected_win
    outcome = f"{'win' if win >= 0 else 'lose'} {mean_text(win).removeprefix('-')}"
    net = f", after {mean_text(result.commission)} of commission" if result.commission else ""
    said = [f"Over {period} the house expects to {outcome}{net}."]
    if result.losing is not None and result.bands:
        band = result.bands["95"]
        said.append(
            f"The chance that it loses money is {_chance(result.losing)}. In 95 periods of 100, "
            f"its win is between {money(band.low)} and {money(band.high)}."
        )
    if result.win is not None and result.at_most is not None:
        said.append(
            f"The chance of a win of {money(result.win)} or less is {_chance(result.at_most)}."
        )
        if result.at_most < Fraction(1, 100):
            said.append("That is rare enough to check the action, the pays and the play.")
        elif result.win < win:
            said.append("Over many tables and periods, luck alone will give such a result.")
    return said


def _limit(asked: TableQuestion, found: TableFigures) -> list[Block]:
    reserve, limit, of_wager = asked.reserve, found.limit, found.wager_limit
    if reserve is None:
        return []
    terms = f"{money(reserve.money)} at most {amount(100 * reserve.risk)}% of the time"
    said = [f"The loss at the period's end may pass {terms}."]
    if limit is not None:
        error = f" ± {fixed(largest_error([limit]), 4)}" if _is_simulated(limit) else ""
        # It is rounded down, so that the multiple that is printed is safe too.
        multiple = f"{fixed(Fraction(floor(limit * 10_000), 10_000), 4)}{error}"
        said.append(f"That allows {multiple} times all of these stakes.")
    elif not any(map(has_prize, asked.setup.strategy.spots)):
        said.append("The house loses less often than that, so any multiple of the stakes will do.")
    if of_wager:
        name, low, high = of_wager
        most = "upwards" if high is None else f"to {_money(high)}"
        said.append(f"With the other bets as they are, {name} may be from {_money(low)} {most}.")
        said += ["Any less would leave too much of the other bets unmatched."] if low else []
    return [" ".join([*said, "On the way, the loss can be larger than it is at the end."])]


def _bets(found: TableFigures) -> list[Block]:
    def row(name: str, action: Figure, win: Figure, share: float | None) -> list[str]:
        edge = percent(win / action) if action else ""
        of_variance = "" if share is None else percent(share, 1)
        return [name, mean_text(action), mean_text(win), edge, of_variance]

    header = ["Bet", "Action", "Theoretical win", "Of the action", "Share of variance"]
    rows = [row(x.name, x.action, x.expected_win, x.variance_share) for x in found.bets]
    total = row("Total", found.action, found.expected_win, 1 if found.variance else None)
    blocks: list[Block] = [Grid(header, rows, total if len(rows) > 1 else ())]
    if any((bet.variance_share or 0) < 0 for bet in found.bets):
        blocks.append("A bet with a share below 0 offsets the others, and steadies the table.")
    return blocks


def _risk(asked: TableQuestion, found: TableFigures) -> Grid:
    tails, normal, round = found.tails, found.normal, asked.setup.strategy.game.round
    rows = [["Chance of a loss", _chance(tails.losing) if tails else "", percent(normal.losing)]]
    if asked.win is not None and normal.at_most is not None:
        exact = "" if not tails or tails.at_most is None else _chance(tails.at_most)
        rows.append([f"Chance of {money(asked.win)} or less", exact, percent(normal.at_most)])
    for n, (level, ends) in enumerate(normal.bands.items()):
        texts = map(_money, (tails.bands[n].low, tails.bands[n].high)) if tails else ("", "")
        for side, text, end in zip(("from", "to"), texts, ends, strict=True):
            rows.append([f"{level}% band, {side}", text, fixed(end, 0 if abs(end) >= 100 else 2)])
    if normal.rounds_to_be_ahead:
        exact = f"about {found.rounds_to_be_ahead:,}" if found.rounds_to_be_ahead else ""
        label = f"{round.capitalize()}s to be ahead 95 times in 100"
        rows.append([label, exact, f"{normal.rounds_to_be_ahead:,}"])
    method = "Simulated" if tails and _is_simulated(tails.losing) else "Exact"
    header = ["The house's win", method, "Normal approximation"]
    return Grid.of(dict(zip(header, zip(*rows, strict=True), strict=True)))


def _others(result: TableResult) -> Grid:
    rows = [["Standard deviation of the win", fixed(result.standard_deviation, 2)]]
    if result.worst_round is not None:
        rows.append(["Largest possible loss in one round", money(result.worst_round)])
    if result.hold is not None and result.drop:
        rows.append([f"Hold on a drop of {money(result.drop)}", percent(result.hold, 2)])
    if result.commission and result.rolling:
        lost = result.commission / result.rolling
        label = f"Commission, at {amount(100 * result.rolling)}% of losing stakes"
        rows.append([label, mean_text(result.commission)])
        rows.append(["Times that a chip is bet before it is lost", fixed(result.action / lost, 4)])
    return Grid([], rows)


def _chart(asked: TableQuestion, found: TableFigures) -> Plot:
    points, is_normal = found.over_time
    lines = [
        Line("Top of the 95% band", "win", [(n, high) for n, _, _, high in points]),
        Line("Expected win", "total", [(n, mean) for n, mean, _, _ in points]),
        Line("Bottom of the 95% band", "lose", [(n, low) for n, _, low, _ in points]),
    ]
    title = "The house's win over time" + (" (normal approximation)" if is_normal else "")
    return Plot(title, f"{asked.setup.strategy.game.round.capitalize()}s played", lines)


def _notes(asked: TableQuestion, found: TableFigures) -> list[str]:
    """What the figures assume and, last, how they were found."""
    strategy = asked.setup.strategy
    round = strategy.game.round
    notes = [f"No player runs out of money, and all the bets are on the same {round}s."]
    if strategy.game.counting:
        notes[0] += " Each is dealt from the full shoe."
    if strategy.game.name == "cards":
        notes[0] += " If each seat holds its own cards, these are the risks of a single seat."
    if not all(spot.is_removable for spot in strategy.spots):
        notes[0] += " At the end, bets that can come down do so, and the others are played out."
    for spot in strategy.spots:
        for meter in spot.wager.jackpot.meters if spot.wager.jackpot else ():
            name, held = f"{spot.name}'s {meter.name}", money(meter.amount)
            notes.append(f"{name} stays at {held}, with one player, and the house pays its awards.")
    if float(found.expected_win) <= 0 and not found.normal.rounds_to_be_ahead:
        notes.append("The house has no edge on these bets, so time does not bring it ahead.")
    if found.worst_round is None:
        notes.append("The bets are in too many states together to find the worst single round.")
    return [*notes, _method(found)]


def _method(found: TableFigures) -> str:
    if not found.tails:
        return (
            "The chance of each result passes the limit on work, so only its normal approximation "
            "is given. The mean and the variance are calculated."
        )
    if found.simulated:
        which = "chances and bands" if _is_simulated(found.tails.losing) else "wager's limits"
        return (
            f"The mean and the variance are calculated. The {which} are too much work for that, so "
            f"they come from {found.simulated:,} simulated periods, and ± is one standard error."
        )
    error = largest_error([found.tails.losing, found.tails.at_most])
    if not error:
        return "Nothing is simulated: the figures are exact before rounding."
    which = "Any other error" if error >= 1e-6 else "Any error from floating point"
    return f"Nothing is simulated. {which} is too small to show."


def _records(result: TableResult) -> list[list[Cell]]:
    named: dict[str, Figure | float | None] = {"rounds": result.rounds}
    named |= {key: getattr(result, key) for key in _FIGURES}
    named |= {key: getattr(result, key) for key in ("standard_deviation", "rounds_to_be_ahead")}
    for level, band in (result.bands or {}).items():
        named |= {f"band_{level}_low": band.low, f"band_{level}_high": band.high}
    for bet in result.bets:
        keys = ("action", "expected_win", "variance_share")
        named |= {f"{bet.name}: {key}": getattr(bet, key) for key in keys}
    rows = [[key, x, getattr(x, "error", 0)] for key, x in named.items() if x is not None]
    return [["figure", "value", "error"], *rows]
