"""The proof of a bet that stays up over independent rounds, such as throws of plain dice."""

from collections.abc import Callable, Iterable, Sequence

from houseedge.display.formula import number
from houseedge.games.sheets.cases import Numbering
from houseedge.games.sheets.game_sheets import Chances, Export, Sought
from houseedge.games.sheets.states import StepRow, find_states, kind_name, write_states
from houseedge.markov.events import Event
from houseedge.wager.logic import FALSE, Node
from houseedge.wager.settlement import Answers, Settlement

_SHORT = 30  # characters of a kind of round in words, for it to name states


def over_rounds(
    export: Export,
    sought: Sought,
    possible: Callable[[Sequence[Node]], Iterable[Answers]],
    count: Callable[[Sought, Numbering], Chances],
    step: str,
    worded_by: str = "",
) -> Chances:
    """Write a sheet of states, whose steps are the kinds of round that the bet tells apart.

    `possible` gives the answers that one round can have, whatever the reader makes of the table.
    `count` proves the ways of each kind of round. `step` says what one is. If the proof is the one
    called `worded_by`, its words name the steps.
    """
    numbering, asked, results = Numbering.of_wager(sought), list[Node](), list[Event]()

    def one_round(tests: Sequence[Node]) -> dict[int, list[Event]]:
        asked[:] = FALSE, *tests  # the first result is the table's next phase
        results[:] = sorted(possible(asked), reverse=True)
        return {0: results}

    settles = Settlement(sought.wager).settles
    states = find_states(sought, settles, numbering, one_round, [0], [0], export.progress)
    kind_of = dict(zip(results, states.kind_of, strict=True))
    kinds = Numbering(asked, kind_of.__getitem__, kind_name, sorted({*states.kind_of}))
    ways, steps = count(sought, kinds), []
    for kind, (cell, words) in enumerate(zip(ways.cells, ways.counted, strict=True)):
        assert cell and ways.deals
        is_short = ways.proof == worded_by and len(words) <= _SHORT
        steps.append(
            StepRow(kind, words if is_short else kind_name(kind), words, cell / ways.deals)
        )
    return write_states(
        export.book,
        sought,
        states,
        steps,
        method=f"A step is {step}. {ways.note}",
        starts=[("A new bet", number(1))],
        events=numbering.events(sought),
        names=numbering.names(),
        rounds_per_step=number(1),
    )
