"""The exact ways of each answer to some questions about a throw.

Dice that the questions treat alike are thrown as a multiset, and faces that they cannot tell apart
are one face. Dice that are read only through the total are thrown as their sum.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from math import prod

import numpy as np
from numpy.typing import DTypeLike

from houseedge.cards import draws
from houseedge.cards.draws import MAX_WORK, Draws
from houseedge.cards.symmetry import can_swap, classes, told_apart
from houseedge.errors import LimitError
from houseedge.games.dice.table import DiceTable
from houseedge.games.dice.vocabulary import vocabulary
from houseedge.games.tally import Tally
from houseedge.memory import remembered
from houseedge.progress import Progress
from houseedge.wager.arrays import Evaluator, Packer, group, narrow
from houseedge.wager.logic import FALSE, Node
from houseedge.wager.model import Wager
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
    numbers = narrow(np.array(table.numbers, np.int64), names["total"].node)
    stand_ins = numbers
    if "total" not in read:
        stand_ins = numbers[told_apart(questions, dict.fromkeys(table.slots, numbers))]
    dice = {}
    for slot, faces in table.slots.items():
        kinds, ways = np.unique(stand_ins[np.searchsorted(numbers, faces)], return_counts=True)
        dice[slot] = Draws(kinds[None], ways.astype(np.int64))
    alike = alike_dice(questions, table, [slot for slot in dice if slot in read])
    slots = [slot for each in alike for slot in each]
    unread = [
        die if "total" in read else _any_face(die) for x, die in dice.items() if x not in read
    ]
    rest = _sums(unread, numbers.dtype)

    sizes = [draws.multisets(len(dice[each[0]].ways), len(each)) for each in alike]
    throws, steps = prod(sizes) * len(rest.ways), answers.size + _PER_THROW
    if throws > (most := MAX_HELD if max(sizes, default=0) > MAX_HELD else MAX_WORK // steps):
        raise _too_many(throws, most)
    parts = [*(draws.unordered(dice[each[0]], len(each)) for each in alike), rest]
    found: Counter[Answers] = Counter()
    packer, done = Packer.of(questions), 0
    for chunk in draws.in_chunks(parts, steps):
        progress("Counting throws", done, throws)
        facts = dict(zip(slots, chunk.kinds, strict=False))
        facts["total"] = chunk.kinds.sum(axis=0, dtype=numbers.dtype)
        draws.add_ways(found, packer, answers(facts), chunk.ways)
        done += len(chunk.ways)
    return dict(found)


def alike_dice(
    questions: tuple[Node, ...], table: DiceTable, slots: Iterable[str]
) -> list[list[str]]:
    """These dice in groups that have the same faces, and that the questions treat alike."""
    names, faces = vocabulary(table).names, table.slots
    return classes(
        slots,
        lambda a, b: faces[a] == faces[b] and can_swap(questions, [names[a].node], [names[b].node]),
    )


@remembered
def solved(
    settles: Node,
    questions: tuple[Node, ...],
    table: DiceTable,
    *,
    wager: Wager,
    progress: Progress,
) -> Tally:
    """The answers on the first throw where `settles` holds, by the same chain as a craps bet."""
    from houseedge.markov.events import RoundModel
    from houseedge.markov.merge import merge
    from houseedge.markov.solve import solve  # loads FLINT
    from houseedge.markov.states import explore_wager

    def ways(tests: Sequence[Node]) -> dict[int, Mapping[Answers, int]]:
        # An event starts with the table's next phase, and this table has only one.
        return {0: tally((FALSE, *tests), table, progress=progress)}

    one_throw = RoundModel(ways, "throw", "throws == 10", "use dice with fewer faces")
    chain = explore_wager(wager, settles, questions, one_throw, {0: 1}, progress)
    solution = solve(merge(chain), progress)
    return Tally(solution.chances, None, solution.mean_rounds)


def _any_face(die: Draws) -> Draws:
    return Draws(np.zeros_like(die.kinds[:, :1]), die.ways.sum(keepdims=True))


def _sums(dice: Iterable[Draws], dtype: DTypeLike) -> Draws:
    """Each sum of these dice, in one slot."""
    sums = Draws(np.zeros((1, 1), dtype), np.ones(1, np.int64))
    for die in dice:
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
