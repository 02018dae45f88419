"""The exact ways of each answer to some questions about a throw.

Dice that the questions treat alike are thrown as a multiset, and faces that they cannot tell apart
are one face. Dice that are read only through the total are thrown as their sum.
"""

from collections import Counter
from collections.abc import Mapping
from math import prod

import numpy as np

from houseedge.cards import draws
from houseedge.cards.draws import MAX_WORK, Draws
from houseedge.cards.symmetry import can_swap, classes, told_apart
from houseedge.errors import LimitError
from houseedge.games.dice.table import DiceTable
from houseedge.games.dice.vocabulary import vocabulary
from houseedge.memory import remembered
from houseedge.progress import Progress
from houseedge.wager.arrays import Evaluator, Packer, group, narrow
from houseedge.wager.logic import Node
from houseedge.wager.settlement import Answers

MAX_HELD = 10**7  # throws in memory at once, at about 70 bytes each

_PER_THROW = 300  # steps to lay a throw out and add its ways up


@remembered
def tally(
    questions: tuple[Node, ...], table: DiceTable, *, progress: Progress
) -> Mapping[Answers, int]:
    """The answers that can occur. Their ways add up to `table.total_ways`."""
    names, answers = vocabulary(table).names, Evaluator(questions)
    read = {fact.name for fact in answers.facts}
    faces = narrow(np.array(table.faces), names["total"].node)
    if "total" not in read:
        faces = faces[told_apart(questions, dict.fromkeys(table.slots, faces))]
    numbers, ways = np.unique(faces, return_counts=True)
    die = Draws(numbers[None], ways)
    alike = classes(
        (slot for slot in table.slots if slot in read),
        lambda a, b: can_swap(questions, [names[a].node], [names[b].node]),
    )
    slots = [slot for each in alike for slot in each]
    rest = _sums(die if "total" in read else _any_face(die), table.dice - len(slots))

    sizes = [draws.multisets(len(ways), len(each)) for each in alike]
    throws, steps = prod(sizes) * len(rest.ways), answers.size + _PER_THROW
    if throws > (most := MAX_HELD if max(sizes, default=0) > MAX_HELD else MAX_WORK // steps):
        raise _too_many(throws, most)
    parts = [*(draws.unordered(die, len(each)) for each in alike), rest]
    found: Counter[Answers] = Counter()
    packer, done = Packer.of(questions), 0
    for chunk in draws.in_chunks(parts, steps):
        progress("Counting throws", done, throws)
        facts = dict(zip(slots, chunk.kinds, strict=False))
        facts["total"] = chunk.kinds.sum(axis=0, dtype=faces.dtype)
        draws.add_ways(found, packer, answers(facts), chunk.ways)
        done += len(chunk.ways)
    return dict(found)


def _any_face(die: Draws) -> Draws:
    return Draws(np.zeros_like(die.kinds[:, :1]), die.ways.sum(keepdims=True))


def _sums(die: Draws, dice: int) -> Draws:
    """Each sum of so many dice, in one slot."""
    sums = Draws(np.zeros_like(die.kinds[:, :1]), np.ones(1, np.int64))
    for _ in range(dice):
        if len(sums.ways) * len(die.ways) > MAX_HELD:
            raise _too_many(len(sums.ways) * len(die.ways), MAX_HELD)
        both = draws.together([sums, die])
        totals = both.kinds[0] + both.kinds[1]
        places, examples = group([totals.astype(np.int32) - totals.min()])
        sums = Draws(totals[None, examples], np.zeros(len(examples), np.int64))
        np.add.at(sums.ways, places, both.ways)
    return sums


def _too_many(throws: int, most: int) -> LimitError:
    return LimitError(
        f"the conditions tell apart {throws:,} kinds of throw, and the limit here is {most:,}. "
        'Use fewer dice or faces, or read "total" and "dice" in place of single dice.'
    )
