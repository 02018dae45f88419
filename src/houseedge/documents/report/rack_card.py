"""The card that players read at the table: what the bet is, what it pays and how often."""

from fractions import Fraction

from houseedge.display.blocks import Grid, Heading
from houseedge.documents.analyzed import Analyzed
from houseedge.documents.pages.model import Piece, RackCard
from houseedge.documents.report.framing import words_of
from houseedge.documents.report.terms import jackpot, multipliers, paid_on, sale, settling
from houseedge.figures import amount, one_in
from houseedge.wager.model import Outcome, Wager


def _pay(wager: Wager, outcome: Outcome) -> str:
    stake = paid_on(wager, outcome) if outcome.on != "all" or outcome.also else ""
    return f"{outcome.felt.text}\non {stake}" if stake else outcome.felt.text


def rack_card(found: Analyzed) -> list[Piece]:
    """The card for this pay table, which is the chosen one."""
    bet, rows = found.bet, found.analysis.outcomes
    wager, chances = bet.wager, [Fraction()] * len(bet.wager.outcomes)
    for row in rows:
        for n in row.paid_by:
            chances[n] += row.probability / row.seats
    # The card need not list the ways to lose the bet, unless they come before a way to win it.
    last = max((n for n, each in enumerate(wager.outcomes) if each.felt.net > -1), default=-1)
    listed = [
        (outcome, chance)
        for n, (outcome, chance) in enumerate(zip(wager.outcomes, chances, strict=True))
        if chance and (n <= last or last < 0 or bet.game.stays_up(wager.keys))
    ]
    if not listed:
        return []
    columns = {
        "Outcome": [wager.full_name(outcome) for outcome, _ in listed],
        "Pays": [_pay(wager, outcome) for outcome, _ in listed],
        "Envy": [amount(outcome.envy) if outcome.envy else "" for outcome, _ in listed],
        "How often": [one_in(chance) for _, chance in listed],
    }
    play = ", with the best play" if wager.has_best_play else ""
    small_print = (
        [*words_of(bet).terms(), *settling(bet), *sale(wager)],
        jackpot(wager),
        multipliers(wager),
        [f"The chances are for {found.setting}{play}."],
    )
    table = f", pay table {wager.paytable}" if len(wager.paytables) > 1 else ""
    card = RackCard(
        wager.name,
        [wager.description] if wager.description else [],
        Grid.of(columns),
        [" ".join(sentences) for sentences in small_print if sentences],
    )
    return [Heading(f"The rack card{table}"), card]
