"""An analysis as a table with its edges, each one named, and a chart of its return."""

from collections.abc import Sequence
from fractions import Fraction

from houseedge import figures
from houseedge.analysis.analysis import ENVY, Analysis
from houseedge.display.blocks import Block, Grid, Heading
from houseedge.display.charts import Bar, Bars, tone
from houseedge.display.view import Sections
from houseedge.exhibits.sale import by_bet_section, jackpot_section, largest_bet
from houseedge.figures import Exact, fixed, optional_percent, percent
from houseedge.games.registry import GAMES
from houseedge.wager.rows import Row

_BARS = 12


def outcome_grid(analysis: Analysis) -> Grid:
    """The outcomes, with their ways if they have any, or else with short fractions."""
    rows = analysis.outcomes
    header, exact = ["Ways"], [[f"{row.ways or 0:,}"] for row in rows]
    exact.append([f"{analysis.total_ways or 0:,}"])
    if analysis.total_ways is None:
        readable = all(figures.is_short(row.probability) for row in rows)
        header = ["Fraction"] if readable else []
        exact = [[str(p)] if readable else [] for p in (*(row.probability for row in rows), 1)]
    lines = [
        [row.name, *cells, _probability(row), row.pays_text, fixed(row.return_), _how_often(row)]
        for row, cells in zip(rows, exact, strict=False)
    ]
    if analysis.envy is not None:
        lines.append([ENVY, *("" for _ in header), "", "", fixed(analysis.envy), ""])
    return Grid(
        ["Outcome", *header, "Probability", "Pays", "Return", "How often"],
        lines,
        ["Total", *exact[-1], fixed(1), "", fixed(-analysis.house_edge), ""],
        can_split=True,
    )


def _probability(row: Row) -> str:
    """To six places, or in scientific notation where those would show under two digits."""
    return (
        f"{Exact(row.probability):.3e}"
        if figures.is_tiny(row.probability)
        else fixed(row.probability)
    )


def _how_often(row: Row) -> str:
    """How often one player takes each prize, as "1 in N"."""
    is_prize = row.probability and row.winners_net > 0
    return figures.one_in(row.probability / row.seats) if is_prize else ""


def figure_grid(analysis: Analysis) -> Grid:
    """Each edge under its own name, since they are easily confused."""
    has_fee = any(row.net != row.pays for row in analysis.outcomes)
    flat = "per flat unit" if analysis.house_edge_combined is not None else "per bet made"
    added = "odds" if analysis.mean_stake is None else "raises"
    flat = flat if analysis.mean_stake is None else "per first unit"
    edges = {
        f"House edge {flat} (pushes counted)": analysis.house_edge,
        "House edge per bet resolved (pushes left out)": analysis.house_edge_resolved,
        "House edge on the bet alone, without its fee": analysis.house_edge_on_bet
        if has_fee
        else None,
        f"House edge combined, on bet and {added} together": analysis.house_edge_combined,
        "House edge per roll": analysis.house_edge_per_roll,
        "House edge per hand": analysis.house_edge_per_hand,
        f"Return to player {flat}": 1 - analysis.house_edge,
        "Hit frequency (a net win, pushes counted)": analysis.hit_frequency,
    }
    lines = [(label, percent(edge), edge) for label, edge in edges.items() if edge is not None]
    if figures.is_tiny(analysis.hit_frequency):
        lines[-1] = (lines[-1][0], figures.one_in(analysis.hit_frequency), analysis.hit_frequency)
    rounds = {"rolls": analysis.mean_rolls, "hands": analysis.mean_hands}
    lines += [(f"Mean {word} per bet", fixed(n, 4), n) for word, n in rounds.items() if n]
    if staked := analysis.mean_stake:
        lines.append(("Mean stake, in first units", fixed(staked, 4), staked))
    if offered := analysis.offered:
        lines.append(("Chance that the bet is offered", figures.chance(offered), offered))
    rows = [[label, text, _short(number)] for label, text, number in lines]
    rows.append(["Standard deviation", figures.root(analysis.variance), ""])
    if analysis.max_bet_uncapped:
        rows.append(["Largest bet that no cap touches", largest_bet(analysis.max_bet_uncapped), ""])
    if any(rounds.values()) and any(row[2] for row in rows):
        return Grid([], rows)
    return Grid([], [row[:2] for row in rows])


def _short(number: Fraction) -> str:
    return str(number) if number.denominator > 1 and figures.is_short(number) else ""


def analysis_sections(analysis: Analysis) -> Sections:
    """The parts of an analysis by name, for a study or a report to choose from."""
    notes = []
    pushes = sum(row.probability / row.seats for row in analysis.outcomes if not row.winners_net)
    if 0 < pushes < 1:
        wins = analysis.hit_frequency / (1 - pushes)
        notes.append(
            f"With pushes left out, the bet wins {fixed(wins)} and loses {fixed(1 - wins)}."
        )
    if any(row.net != row.pays for row in analysis.outcomes):
        notes.append("Returns and edges are per unit of bet plus fee; pays are before the fee.")
    if len(analysis.paytables) > 1:
        others = [name for name in analysis.paytables if name != analysis.paytable]
        notes.append(
            f"This is pay table {analysis.paytable}. The wager also has {figures.series(others)}."
        )
    if analysis.offered:
        rounds = f"{GAMES[analysis.game].round}s"
        notes.append(f"Every figure is per bet made, among the {rounds} on which the bet exists.")
    if any(row.seats > 1 for row in analysis.outcomes):
        notes.append(
            "One seat takes each marked prize, and the others get its envy and lose their stakes. "
            "The probability is the table's; the return and “How often” are one player's. The "
            "edges and the standard deviation count envy, and the hit frequency leaves it out."
        )
    elif analysis.envy is not None:
        notes.append("The edges count envy; the hit frequency and standard deviation leave it out.")
    return {
        "heading": [Heading(analysis.title, f"house edge {percent(analysis.house_edge)}")],
        "outcomes": [outcome_grid(analysis)],
        "chart": [waterfall(analysis)],
        "figures": [figure_grid(analysis)],
        "play": play_section(analysis),
        "notes": notes,
        "by_bet": by_bet_section(analysis),
        "jackpot": jackpot_section(analysis),
    }


def play_section(analysis: Analysis) -> list[Block]:
    """The best play as rules, if the bettor has a choice."""
    rows = [
        ["" if n else f"Step {each.step}", rule]
        for each in analysis.best_play or ()
        for n, rule in enumerate(each.rules)
    ]
    header = ["Choice", "The best play: follow the first rule that applies"]
    return [Grid(header, rows, words=(1,), ids=(0,))] if rows else []


def waterfall(analysis: Analysis) -> Bars:
    """The wins pile up, the losses take them away, and the gap that is left is the edge."""
    steps = [(row.name, row.return_) for row in analysis.outcomes if row.return_]
    if analysis.envy:
        steps.append((ENVY, analysis.envy))
    if len(steps) > _BARS:
        steps.sort(key=lambda step: -abs(step[1]))
        rest = sum((size for _, size in steps[_BARS - 1 :]), Fraction())
        steps[_BARS - 1 :] = [(f"{len(steps) - _BARS + 1} other outcomes", rest)]
    bars, level = [], Fraction()
    for name, size in sorted(steps, key=lambda step: step[1] < 0):
        bars.append(Bar(name, level + size, figures.signed(percent(size, 2)), tone(size), level))
        level += size
    bars.append(Bar("The player's return", level, percent(level, 2), "total"))
    return Bars("Where the return comes from", bars)


def summary_blocks(analyses: Sequence[Analysis]) -> list[Block]:
    """Several analyses side by side."""
    columns = {
        "Wager": [each.wager for each in analyses],
        "Table": [each.setting for each in analyses],
        "Edge per bet": [percent(each.house_edge) for each in analyses],
        "Resolved": [optional_percent(each.house_edge_resolved) for each in analyses],
        "Per roll": [optional_percent(each.house_edge_per_roll) for each in analyses],
        "Per hand": [optional_percent(each.house_edge_per_hand) for each in analyses],
        "Hit frequency": [percent(each.hit_frequency) for each in analyses],
        "Standard deviation": [figures.root(each.variance, 4) for each in analyses],
    }
    return [Heading("Side by side"), Grid.of(columns, words=(0, 1))]
