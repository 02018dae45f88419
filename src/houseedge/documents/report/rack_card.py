"""The card that players read at the table: what the bet is, what it pays and how often."""

from fractions import Fraction

from houseedge.display.blocks import Grid, Heading
from houseedge.documents.analyzed import Analyzed
from houseedge.documents.pages.model import Piece, RackCard
from houseedge.documents.report.terms import Rules, jackpot, multipliers, paid_on, the_bet
from houseedge.figures import amount, one_in
from houseedge.wager.model import Outcome, Wager


def _pay(wager: Wager, outcome: Outcome) -> str:
    stake = paid_on(wager, outcome) if outcome.on != "all" or outcome.also else ""
    return f"{outcome.felt.text}\non {stake}" if stake else outcome.felt.text


def _loses_all(outcome: Outcome) -> bool:
    return outcome.felt.net == -1 and outcome.on == "all" and not (outcome.envy or outcome.also)


def rack_card(found: Analyzed, rules: Rules) -> list[Piece]:
    """The card for this pay table, which is the chosen one."""
    bet, rows = found.bet, found.analysis.outcomes
    wager, chances = bet.wager, [Fraction()] * len(bet.wager.outcomes)
    for row in rows:
        for n in row.paid_by:
            chances[n] += row.probability / row.seats
    # The card need not list the ways to lose it all, unless they come before some other result.
    last = max((n for n, each in enumerate(wager.outcomes) if not _loses_all(each)), default=-1)
    listed = [
        (outcome, chance)
        for n, (outcome, chance) in enumerate(zip(wager.outcomes, chances, strict=True))
        # A player may make a choice that the figures never do, and must know what it pays.
        if (chance or wager.raises) and (n <= last or last < 0 or bet.game.stays_up(wager.keys))
    ]
    if not listed:
        return []
    columns = {
        "Outcome": [wager.full_name(outcome) for outcome, _ in listed],
        "Pays": [_pay(wager, outcome) for outcome, _ in listed],
        "Envy": [amount(outcome.envy) if outcome.envy else "" for outcome, _ in listed],
        "How often": [one_in(chance) if chance else "never" for _, chance in listed],
    }
    play = ", with the play that the rules state" if wager.raises else ""
    play = ", with the best play" if wager.has_best_play else play
    is_progressive = found.analysis.meters or any(x.envy or x.seats > 1 for x in wager.outcomes)
    small_print = (
        the_bet(bet, rules),
        jackpot(wager) if is_progressive else [],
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
