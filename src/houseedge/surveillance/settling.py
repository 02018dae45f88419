"""What each bet of a log should have won by its cards or dice, and every error in the log."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache
from typing import NamedTuple

import numpy as np

from houseedge.cards.card import SUITS, TEN, Card, Detail
from houseedge.cards.shoe import Shoe
from houseedge.counting.exact.kinds import counts_of
from houseedge.errors import Notice, Place
from houseedge.figures import money, signed
from houseedge.games.recorded import RecordedRounds
from houseedge.surveillance.logged_bets import BetLog
from houseedge.surveillance.together import RoundBets
from houseedge.wager.arrays import Array, Evaluator, group
from houseedge.wager.pricing import at_bet
from houseedge.wager.settlement import Answers, Settlement

_CENT = Fraction(1, 100)  # a logged win may be rounded by less than this


class LogFault(NamedTuple):
    """An error of dealing, paying or logging."""

    row: int
    cause: str


class SettledBets(NamedTuple):
    """What the log's entries won."""

    wins: list[Fraction | None]  # the different amounts; None is one that is not known
    win_of: Array  # by entry, a place in `wins`: as logged, or else as the deal settles it
    is_logged: Array  # by entry
    nets: list[Array]  # by wager and round: what one unit wins, or NaN if that is not known
    faults: list[LogFault]
    warnings: list[str]


def settle(log: BetLog, bets: RoundBets, rounds: RecordedRounds | None) -> SettledBets:
    """Each different stake on each different result is settled once."""
    parsed, results, nets = log.parsed, np.full(len(log.line), -1, np.intp), []
    answers: list[Sequence[Answers]] = []
    for n, bet in enumerate(log.bets):
        settlement, is_own = Settlement(bet.wager), log.wager == n
        deals = rounds if bets.is_brief[n] else None
        found, of_round = _answers(settlement, deals, len(parsed.rounds))
        results[is_own] = of_round[log.round[is_own]]
        nets.append(np.array([*map(settlement.mean_net, found), np.nan], np.float64)[of_round])
        answers.append(found)

    @cache
    def settlement_of(size: int) -> Settlement:
        wager, stake = log.sizes[size]
        return Settlement(at_bet(log.bets[wager].wager, stake))

    @cache
    def due(size: int, result: int) -> list[Fraction]:
        """What one bet can have won. With no deal, or with a multiplier, there are several."""
        wager, stake = log.sizes[size]
        if result < 0:
            return [step * bets.walks[size].unit for step in bets.walks[size].steps]
        priced = settlement_of(size)
        cost = stake * (1 + priced.wager.fee)
        return sorted({priced.net(each) * cost for each in priced.results(answers[wager][result])})

    cases, examples = group([log.stake, results + 1]) if len(results) else (results, results)
    wins, causes = [], []
    for entry in examples.tolist():
        stake, wager = parsed.stakes[log.stake[entry]], log.bets[log.wager[entry]].wager
        possible = [stake.players * x for x in due(int(log.size[entry]), int(results[entry]))]
        is_settled = results[entry] >= 0 and len(possible) == 1
        wins.append(possible[0] if stake.win is None and is_settled else stake.win)
        # A meter moves, so a jackpot's award cannot be checked; nor can a total of many bets.
        win = None if stake.bets > 1 or (wager.jackpot and (stake.win or 0) > 0) else stake.win
        causes.append("")
        if win is not None and all(abs(x - win) >= _CENT for x in possible):
            made = f"{wager.name} for {money(stake.money * stake.players)}"
            owed = signed(money(possible[0]))
            truth = f"should net {owed} here" if is_settled else "cannot net that"
            causes[-1] = f"the win is logged as {signed(money(win))}, but {made} {truth}."
    wrong = np.flatnonzero(np.array(list(map(bool, causes)), np.bool_)[cases])
    faults = [LogFault(int(log.line[n]), causes[cases[n]]) for n in wrong.tolist()]
    is_logged = np.array([each.win is not None for each in parsed.stakes], np.bool_)[log.stake]
    warnings = []
    if len(wrong) >= 5 and 4 * len(wrong) > np.count_nonzero(is_logged):
        cause = 'many wins are wrong. Check the pays, and that "win" is the patron\'s net result:'
        cause += " a loss below 0, and a win without its stake."
        warnings.append(Notice(cause, Place(parsed.origin)))
    if rounds:
        dealt = [*rounds.faults, *extra_cards(log, rounds)]
        faults += [LogFault(parsed.rounds[n].line, cause) for n, cause in dealt]
    return SettledBets(wins, cases, is_logged, nets, sorted(faults), list(warnings))


def _answers(
    settlement: Settlement, rounds: RecordedRounds | None, size: int
) -> tuple[list[Answers], Array]:
    """The different answers to a wager's questions, and each round's place among them, or -1."""
    of_round = np.full(size, -1, np.intp)
    if not rounds or not len(known := np.flatnonzero(rounds.can_answer(settlement.questions))):
        return [], of_round
    values = Evaluator(settlement.questions)(rounds.facts)
    columns = [np.broadcast_to(each, size)[known].astype(np.int64) for each in values]
    of_round[known], examples = group([each - each.min() for each in columns])
    return list(zip(*(each[examples].tolist() for each in columns), strict=True)), of_round


def kinds_of(cards: Array, detail: Detail) -> Array:
    """Each card's place among the counts of a shoe that is known to this detail."""
    ranks = cards // len(SUITS)
    return cards if detail == Detail.SUIT else ranks if detail else np.minimum(ranks, TEN)


def known_details(shoe: Shoe) -> list[Detail]:
    """The details to which a shoe is known, from the closest."""
    levels = {Detail.SUIT: shoe.cards, Detail.RANK: shoe.ranks, Detail.VALUE: shoe.values}
    return [] if shoe.infinite else [detail for detail, counts in levels.items() if counts]


def extra_cards(log: BetLog, rounds: RecordedRounds) -> Iterator[tuple[int, str]]:
    """The rounds on which a shoe first gives more copies of a card than it holds."""
    if rounds.cards is None or rounds.details is None:
        return
    shoes, seen = np.array([each.shoe for each in log.parsed.rounds], np.int64), set()
    for detail in known_details(log.table.shoe):
        held = np.array(counts_of(log.table.shoe, detail), np.int64)
        at, place = np.nonzero(rounds.details >= detail)
        cards = rounds.cards[at, place]
        keys = shoes[at] * len(held) + kinds_of(cards, detail)
        order = np.argsort(keys, kind="stable")
        earlier = np.arange(len(keys)) - np.searchsorted(keys[order], keys[order])
        for n in order[earlier == held[kinds_of(cards, detail)[order]]].tolist():
            rank, suit = divmod(int(cards[n]), len(SUITS))
            if (spot := (int(at[n]), int(place[n]))) not in seen:
                seen.add(spot)
                name = f"the card {Card(rank, suit if detail == Detail.SUIT else None)}"
                name = "the ten-valued cards" if detail == Detail.VALUE and rank >= TEN else name
                most = int(held[kinds_of(cards[n], detail)])
                yield spot[0], f"this shoe holds {most:,} of {name}, but has dealt {most + 1:,}."
