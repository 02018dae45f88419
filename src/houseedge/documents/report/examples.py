"""Worked examples: hands and rolls that came up in the simulation, played out in words."""

from fractions import Fraction

from houseedge.display.blocks import Block, Grid, Heading
from houseedge.documents.analyzed import Analyzed
from houseedge.documents.report.framing import STAKE, words_of
from houseedge.documents.report.trial import Trial
from houseedge.figures import money
from houseedge.wager.rows import Row

MAX_EXAMPLES = 8


def examples(found: Analyzed, trial: Trial) -> list[Block]:
    """One for each row that came up, or for the first few and the last."""
    seen = [(r, e) for r, e in zip(found.analysis.outcomes, trial.examples, strict=True) if e]
    shown = seen if len(seen) <= MAX_EXAMPLES else [*seen[: MAX_EXAMPLES - 1], seen[-1]]
    if not shown:
        return []
    words, fee = words_of(found.bet), found.bet.wager.fee
    # With no bet given, no cap has touched the rows, so the example's must be too small for one.
    uncapped = found.analysis.max_bet_uncapped or STAKE
    stake = found.bet.money or (STAKE if uncapped >= STAKE else min(Fraction(1), uncapped))
    after = f", after a fee of {money(stake * fee)}" if fee else ""
    bet = "bet" if found.analysis.house_edge_combined is None else "flat bet"
    intro = f"Each came up in the simulation. The result is on a {bet} of {money(stake)}{after}."
    titles = [*words.example_titles, "The wager"]
    rows = [[*words.example(example), _result(row, stake * (1 + fee))] for row, example in shown]
    cards = (0,) if len(titles) > 2 else ()  # they keep their lines, beside the story
    grid = Grid(titles, rows, words=tuple(range(len(cards), len(titles))), ids=cards)
    return [Heading("Worked examples"), intro, grid]


def _result(row: Row, staked: Fraction) -> str:
    won = row.net * staked
    result = f"{'wins' if won > 0 else 'loses'} {money(abs(won))}" if won else "pushes"
    return f"{row.name}: {result}."
