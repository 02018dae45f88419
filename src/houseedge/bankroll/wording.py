"""What the views of a session, of the best play, of a table and of a log show alike."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import pairwise
from typing import Any

from houseedge.approximate import Figure, ends
from houseedge.bankroll.plan import Rebate
from houseedge.bankroll.walks.distribution import ResultBar
from houseedge.display.blocks import Block, Grid
from houseedge.display.charts import Column, Plot, tone
from houseedge.display.precision import money_text, rounded_up
from houseedge.display.result import JsonObject
from houseedge.figures import amount, percent, signed


class WinBand(JsonObject):
    """The range that the casino's win stays within, at some confidence."""

    low: Figure
    high: Figure


def percentiles_grid(percentiles: Mapping[int, Figure]) -> Grid:
    """The result at each percentile, side by side."""
    header = ["Percentile", *(f"{share}%" for share in percentiles)]
    return Grid(header, [["Result", *map(money_text, percentiles.values())]])


def by_percentile(percentiles: Mapping[int, Figure]) -> dict[str, Figure]:
    """The percentiles with text for keys, as JSON needs them."""
    return {str(share): result for share, result in percentiles.items()}


def rebate_keys(rebate: Rebate | None) -> dict[str, Any]:
    """The keys of a result that say what rebate was given."""
    return {"rebate": rebate and rebate.share, "rebate_from": rebate and rebate.least_loss}


def rebate_note(rebate: Rebate | None) -> list[Block]:
    """Which figures a rebate enters, if there is one."""
    if rebate is None:
        return []
    return [f"The expected result includes {rebate}. All other results are before the rebate."]


def result_text(result: Fraction) -> str:
    """The words for a result or any better one, whose chance is the key `at_least`."""
    return f"{signed(amount(result))} or better"


def luck(result: Fraction | None, at_least: Figure | None) -> list[Block]:
    """What the chance of a result says about the player, if one was given."""
    if result is None or at_least is None:
        return []
    (low, high), seen = ends(at_least), f"a result of {result_text(result)}"
    if not high:
        return [f"These bets cannot give {seen}. Check the bets and the result."]
    if low >= Fraction(1, 20):
        return [f"Luck alone often gives {seen}, so it is no sign of an advantage."]
    is_close = high - low <= high / 100
    rarity = f"about 1 in {rounded_up(1 / high, 3)}"
    if not is_close:
        rarity = f"at most 1 in {10 ** (len(str(int(1 / high))) - 1):,}"
    return [
        f"Luck alone gives {seen} to {rarity} of the players who bet like this. Weigh that "
        "against how many were watched: it is not the chance that this one was merely lucky."
    ]


def results_chart(bars: Sequence[ResultBar], result: Fraction | None = None) -> Plot:
    """The chance of each result. Ruin and the goal can dwarf the rest, so they are cut short."""
    shown = [bar for bar in bars if bar.kind == "played" or bar.chance >= 5e-7]
    played = [bar for bar in shown if bar.kind == "played"]
    spots = {
        bar: {"ruin": bar.high, "goal": bar.low}.get(bar.kind, (bar.low + bar.high) / 2)
        for bar in shown
    }
    extent = max(spots.values()) - min(spots.values()) or 1
    gaps = [spots[right] - spots[left] for left, right in pairwise(played)]
    width = max(0.85 * min([*gaps, extent / 12]), extent / 300)
    top = 1.6 * max(bar.chance for bar in played or shown)
    columns = []
    for bar, spot in spots.items():
        if bar.kind == "played":
            columns.append(Column(spot, width, bar.chance, tone(spot)))
            continue
        cut = " (bar cut short)" if bar.chance > top else ""
        note = f"{bar.kind.capitalize()} {percent(bar.chance, 2)}{cut}"
        columns.append(Column(spot, width, min(bar.chance, top), "total", note=note))
    mark = None if result is None else (float(result), "the player's result")
    return Plot("The result at the end", "Won or lost", (), columns, in_percent=True, mark=mark)
