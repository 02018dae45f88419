"""The textbook working: the chance of each first roll, and of winning from there."""

from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction

from houseedge.games.craps.table import CrapsTable
from houseedge.games.craps.tally import tally
from houseedge.games.craps.vocabulary import TOTAL
from houseedge.markov.vocabulary import FIRST_ROUND, first
from houseedge.progress import Progress, silent
from houseedge.wager.model import Wager
from houseedge.wager.settlement import Settlement


@dataclass(frozen=True, slots=True)
class FirstRoll:
    """What becomes of the flat bet when its first roll has this total."""

    total: int
    ways: int
    chance: Fraction  # among the rolls on which the bet is offered
    settles: bool  # always on this very roll
    wins: Fraction  # given this roll, as are the other two
    pushes: Fraction
    loses: Fraction


def first_rolls(wager: Wager, table: CrapsTable, progress: Progress = silent) -> list[FirstRoll]:
    """What follows from each total that the bet's first roll can have."""
    settlement = Settlement(wager)
    questions = [*settlement.questions, first(TOTAL), FIRST_ROUND]
    solution = tally(wager, settlement.settles, questions, table, progress)
    results: dict[int, list[Fraction]] = defaultdict(lambda: [Fraction()] * 3)
    lasting = set()
    made = {x: chance for x, chance in solution.chances.items() if settlement.is_offered(x)}
    offered = sum(made.values())
    for answers, chance in made.items():
        total, at_once = answers[-2:]
        net = settlement.net(settlement.paid_by(answers))
        results[total][0 if net > 0 else 1 if net == 0 else 2] += chance / offered
        if not at_once:
            lasting.add(total)
    rolls = []
    for total, joint in sorted(results.items()):
        chance = sum(joint, Fraction())
        given = (share / chance for share in joint)
        rolls.append(FirstRoll(total, table.dice.ways(total), chance, total not in lasting, *given))
    return rolls
