"""The best bet on each thing that can be seen, and what that play wins.

The player chooses after seeing, so each case is decided alone: take the wager with the largest
mean result in that case, or none. The advantage is those best means, weighted by their chances.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from houseedge.analysis.analysis import analyze
from houseedge.analysis.bet import Bet
from houseedge.analysis.sale_options import PLAYERS
from houseedge.analysis.sights import Sights, Value, may_be_missing, sights
from houseedge.errors import InputError, Place, about, quote
from houseedge.progress import Progress
from houseedge.wager.settlement import Answers, Settlement, check_hazard


class SeenCase(NamedTuple):
    """One thing that can be seen."""

    sees: tuple[Value, ...]
    probability: Fraction
    advantages: tuple[Fraction, ...]  # of each wager, on seeing it
    choice: int | None  # the wager to bet; None to sit out

    @property
    def advantage(self) -> Fraction:
        """The player's advantage on the chosen wager, or 0 for sitting out."""
        return Fraction() if self.choice is None else self.advantages[self.choice]


@dataclass(frozen=True)
class Peek:
    """The best bet on each thing that can be seen, and what that play is worth."""

    bets: Sequence[Bet]
    seen: Sequence[str]  # the name of each value in a case
    missing: Sequence[str]  # those that may be of a card not drawn
    cases: Sequence[SeenCase]
    must_bet: bool
    unseen: Sequence[Fraction]  # each wager's advantage, for a player who sees nothing

    @property
    def advantage(self) -> Fraction:
        """The player's mean win per round dealt."""
        return sum((case.probability * case.advantage for case in self.cases), Fraction())

    @property
    def bet_frequency(self) -> Fraction:
        """The share of rounds that the player bets."""
        return sum((case.probability for case in self.cases if case.choice is not None), Fraction())

    @property
    def advantage_unseen(self) -> Fraction:
        """The advantage of the best play that sees nothing."""
        return max(self.unseen) if self.must_bet else max(Fraction(), *self.unseen)


def peek(bets: Sequence[Bet], sees: Sequence[str], must_bet: bool, progress: Progress) -> Peek:
    """The worth of seeing these expressions before betting one unit on one of the wagers."""
    game = bets[0].game
    for bet in (bet for bet in bets if bet.game is not game):
        cause = f"this is a {bet.game.name} wager, and the first is {game.name}."
        raise InputError(f"{cause} Give wagers of one game.", bet.wager.place)
    asked = [sights(sees, game.vocabulary(bet.wager.keys), game.round) for bet in bets]
    found = [_by_case(bet, seen, progress) for bet, seen in zip(bets, asked, strict=True)]
    first, chances = bets[0].wager, found[0][0]
    for bet, (own, _) in zip(bets, found, strict=True):
        if own != chances or bet.wager.offered.test is not first.offered.test:
            cause = f"this and {quote(first.name)} are not bet on the same {game.round}s, so"
            raise InputError(f"{cause} nobody chooses between them. Ask apart.", bet.wager.place)
    each, cases = asked[0].each, []
    for key, chance in sorted(chances.items()):
        means = tuple(wins[key] / chance for _, wins in found)
        choice = means.index(max(means)) if must_bet or max(means) > 0 else None
        values = tuple(sight.value(*key[2 * n : 2 * n + 2]) for n, sight in enumerate(each))
        cases.append(SeenCase(values, chance, means, choice))
    # Where he has choices, a player who sees nothing also chooses worse.
    unseen = [
        -analyze(bet, progress).house_edge
        if bet.wager.has_best_play
        else sum(wins.values(), Fraction())
        for bet, (_, wins) in zip(bets, found, strict=True)
    ]
    return Peek(bets, [x.text for x in each], may_be_missing(each), cases, must_bet, unseen)


def _by_case(
    bet: Bet, seen: Sights, progress: Progress
) -> tuple[dict[Answers, Fraction], dict[Answers, Fraction]]:
    """Each case's chance, and what the bet wins in it per round dealt."""
    settlement = Settlement(bet.wager)
    own = len(settlement.questions)
    chances: dict[Answers, Fraction] = defaultdict(Fraction)
    wins: dict[Answers, Fraction] = defaultdict(Fraction)
    nets: dict[Answers, Fraction] = {}
    with about(bet.wager.place):
        if bet.game.added_stake(bet.table, settlement, progress):
            cause = "odds are bet after the roll that is seen, and change no advantage."
            raise InputError(f"{cause} Leave them out.", Place.option("odds"))
        if bet.wager.has_envy:
            cause = "envy comes from the other players' results, and this follows one player's."
            raise InputError(f"{cause} Leave this out.", PLAYERS.place)
        bet = bet._replace(table=bet.game.played_by(bet.table, settlement, seen.questions))
        for answers, chance in bet.tally(seen.questions, progress).chances.items():
            ending, key = answers[:own], answers[own + 1 :]
            check_hazard(seen.hazards, answers[own])
            if ending not in nets:
                nets[ending] = settlement.mean_net(ending)
            chances[key] += chance
            wins[key] += chance * nets[ending]
    return chances, wins
