"""A single roll: questions answered for each of the 36 cells, and a bet split by its first roll."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import product

import numpy as np

from houseedge.games.craps.table import CrapsTable
from houseedge.games.craps.tally import tally
from houseedge.games.craps.vocabulary import TOTAL, roll_facts
from houseedge.markov.vocabulary import FIRST_ROUND, first
from houseedge.progress import Progress, silent
from houseedge.wager.arrays import Evaluator
from houseedge.wager.logic import Node
from houseedge.wager.model import Wager
from houseedge.wager.settlement import Answers, Settlement


@dataclass(frozen=True, slots=True)
class Cell:
    """One roll of the two dice, with its answers."""

    dice: tuple[int, int]
    ways: int  # 1 for fair dice
    answers: Answers


def cells(questions: Sequence[Node], table: CrapsTable) -> list[Cell]:
    """The 36 cells, by first die and then by second. The questions must not read a counter."""
    pairs = list(product(range(1, 7), repeat=2))
    facts = roll_facts(table.rules, [(table.point or 0, min(pair), max(pair)) for pair in pairs])
    columns = [np.broadcast_to(column, 36).tolist() for column in Evaluator(questions)(facts)]
    return [
        Cell((a, b), table.dice.cell_ways(a, b), tuple(map(int, answers)))
        for (a, b), *answers in zip(pairs, *columns, strict=True)
    ]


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
        for paid_by, share in settlement.results(answers).items():
            net = settlement.net(paid_by)
            results[total][0 if net > 0 else 1 if net == 0 else 2] += chance * share / offered
        if not at_once:
            lasting.add(total)
    rolls = []
    for total, joint in sorted(results.items()):
        chance = sum(joint, Fraction())
        given = (share / chance for share in joint)
        rolls.append(FirstRoll(total, table.dice.ways(total), chance, total not in lasting, *given))
    return rolls
