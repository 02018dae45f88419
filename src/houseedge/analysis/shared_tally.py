"""One tally for all the pay tables of a wager.

Every table's questions are asked together, on the first round that any outcome of the file
matches. Where a bet lasts one round, that is each table's own tally. Where it can last longer, a
table that skips an outcome may play on from such a round: so the tally serves a table only if
that table, too, pays on every ending that occurs. Any other table is tallied by itself.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from houseedge.analysis.bet import Bet
from houseedge.errors import HouseEdgeError
from houseedge.games.tally import Tally
from houseedge.progress import Progress
from houseedge.wager.review import Review
from houseedge.wager.settlement import Answers, Settlement


def shared_tallies(bets: Sequence[Bet], progress: Progress) -> list[Tally | None]:
    """The answers to each bet's settlement and review, where they can be had with another's."""
    found: dict[int, Tally | None] = {}
    for n, bet in enumerate(bets):
        if bet.wager.paytable and not bet.wager.has_best_play and n not in found:
            kin = [m for m, other in enumerate(bets) if _are_kin(bet, other)]
            if len(kin) > 1:
                found.update(zip(kin, _together([bets[m] for m in kin], progress), strict=True))
    return [found.get(n) for n in range(len(bets))]


def _are_kin(a: Bet, b: Bet) -> bool:
    return a.wager.listed is b.wager.listed and a.table == b.table


def _together(bets: Sequence[Bet], progress: Progress) -> list[Tally | None]:
    first = bets[0]
    settlements = [Settlement(bet.wager) for bet in bets]
    asked = [(*each.questions, *Review(each).questions) for each in settlements]
    questions = list(dict.fromkeys(question for own in asked for question in own))
    try:
        until = Settlement(replace(first.wager, outcomes=first.wager.listed))
        tally = first.game.tally(first.table, questions, until, progress)
    except HouseEdgeError:  # each table may be within a limit that all together are not
        return [None] * len(bets)
    tallies: list[Tally | None] = []
    for settlement, own in zip(settlements, asked, strict=True):
        columns = [questions.index(question) for question in own]
        chances: dict[Answers, Fraction] = defaultdict(Fraction)
        for answers, chance in tally.chances.items():
            chances[tuple(answers[column] for column in columns)] += chance
        bets_made = filter(settlement.is_offered, chances)
        serves = tally.mean_rounds is None or all(map(settlement.matched, bets_made))
        tallies.append(tally._replace(chances=dict(chances)) if serves else None)
    return tallies
