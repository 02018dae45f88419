"""The sentences of a design: what was searched, what was assumed, and why nothing fits."""

from houseedge import figures
from houseedge.errors import quote
from houseedge.figures import amount, fixed, percent
from houseedge.paytables.sale import cap_of
from houseedge.paytables.tables import Design, PayTable


def no_fit(design: Design) -> str:
    """The sentences that say that no table fits, and name the nearest on each side."""
    if safest := design.safest:
        return (
            f"No table on the ladder has an edge {range_text(design)}{limit_text(design)}. "
            f"The least countable pays {pays_text(design, safest)}, and gives a counter "
            f"{counter_text(safest)}."
        )
    sides = [
        f"The nearest {side} pays {pays_text(design, table)}, at {edge_text(design, table)}."
        if table
        else f"None has an edge {side} it."
        for side, table in (("below", design.below), ("above", design.above))
    ]
    finer = "1" if design.step is None else "0.05"
    below, criteria = design.below, design.criteria
    if criteria.step is None and below and below.house_edge < criteria.low < 1:
        sides.append(f"For finer pays, try a step of {finer}.")
    none = "that was tried" if design.wager.has_best_play else "on the ladder"
    return " ".join([f"No table {none} has an edge {range_text(design)}.", *sides])


def range_text(design: Design) -> str:
    """The range of house edges that was asked for, in words."""
    low, high = (amount(100 * end) for end in (design.criteria.low, design.criteria.high))
    return f"of exactly {low}%" if low == high else f"from {low}% to {high}%"


def limit_text(design: Design) -> str:
    """The limit on a counter's win, if there is one, to follow the range."""
    most = design.criteria.max_counter
    return "" if most is None else f" and a counter's win of at most {amount(most)}"


def counter_text(table: PayTable) -> str:
    """A counter's win with its standard error, if it is known."""
    if table.counter is None:
        return ""
    return f"{fixed(table.counter, 4)} ± {fixed(table.counter.error, 4)}"


def _counter_note(design: Design) -> list[str]:
    if not (shoes := design.criteria.shoes):
        return []
    unseen = " It bets on the cards left before the hand, and ignores those then seen."
    return [
        "A counter's win is that of perfect play, in units for each 100 hands dealt, with its "
        f"standard error. Every table is scored on the same {shoes.number:,} simulated shoes (seed "
        f"{shoes.seed}, {figures.counted(shoes.cut, 'card')} behind the cut), so their order is "
        f"surer than each figure.{unseen if design.wager.offered.text else ''}"
    ]


def ladder_text(design: Design) -> str:
    """The pays that the search tried, in words."""
    if design.step is None:
        rungs = "the round numbers"
    else:
        rungs = "whole numbers" if design.step == 1 else f"multiples of {amount(design.step)}"
    cap = design.criteria.max_pay
    return f"The ladder is {rungs}{f' up to {amount(cap)}' if cap else ''} and the draft's pays."


def notes(design: Design) -> list[str]:
    """What the figures assume about this wager."""
    idle = [quote(price.name) for price in design.prices if not price.unit_cost]
    said = _counter_note(design)
    if idle:
        said.append(
            f"{figures.series(idle)} cannot be won here. Such a prize keeps its pay and sets no "
            "order, unless it equals one that can be won."
        )
    wager = design.wager
    if any(outcome.felt.prize for outcome in wager.outcomes):
        said.append(
            "Prizes in money and shares of a jackpot stay as they are. Shares are in the edge, at "
            "the meter above, but are not listed and are no top prize."
        )
    if cap_of(wager) and not wager.pays_one_outcome:
        said.append("Prizes add, so only tables that never pass the maximum payout are searched.")
    elif cap_of(wager) or wager.sale.chip:
        said.append(
            "Pays are as on the felt. Every other figure is for the wins as they are paid on this "
            "bet, after the maximum payout and the chips."
        )
    if design.analysis.house_edge_on_bet != design.analysis.house_edge:
        said.append("Edges are per unit of bet plus fee; pays are before the fee.")
    if wager.has_best_play:
        said.append(
            "Edges are per first unit, and each table's is exact for its own best play. The search "
            "tries only a few plays, so it can miss a table. Costs are for the draft's play."
        )
    elif design.analysis.house_edge_combined is not None and not wager.raises:
        said.append("Edges are per flat unit. The odds are paid at true odds in every table.")
    return said


def edge_text(design: Design, table: PayTable) -> str:
    """A table's edge, with enough places that one outside the range never prints as its end."""
    edge, ends = table.house_edge, (design.criteria.low, design.criteria.high)
    places = 4
    while not ends[0] <= edge <= ends[1] and places < 30:
        if all(percent(edge, places) != percent(end, places) for end in ends):
            break
        places += 1
    return percent(edge, places)


def pays_text(design: Design, table: PayTable) -> str:
    """A table's prizes, in the file's order."""
    texts = [table.pays[price.outcome].text for price in design.prices]
    if len(texts) == 1:
        return texts[0]
    return ", ".join(text.removesuffix(" to 1").replace(",", "") for text in texts)
