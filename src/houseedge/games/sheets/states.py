"""The sheet of a bet that stays up: a row for each state, solved from the top down.

A step is one round, or a run of rounds that a game sums up. A state is all that the bet remembers
between steps. The states are put in an order in which each is reached only from rows above, so

    mean steps in a state = chance of getting there / chance that a step leaves it.

States that lead back to each other are solved together by state elimination: remove one at a time,
then recover its mean steps by back-substitution. That needs no matrix, and never subtracts.

The reader may change the chances, so two states are merged only if every single step treats them
alike. To get that from `markov`, each step is given a different power of 2 as its ways: a sum of
such ways tells exactly which steps are in it.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from copy import copy
from dataclasses import replace
from fractions import Fraction
from itertools import groupby
from math import isclose
from typing import NamedTuple

import numpy as np
from xlsxwriter.utility import xl_col_to_name, xl_range, xl_range_abs

from houseedge.display import formula
from houseedge.display.formula import Formula, added, number
from houseedge.display.sheet import Book, Sheet
from houseedge.errors import LimitError
from houseedge.games.sheets import NoProofError
from houseedge.games.sheets.cases import NOT_OFFERED, UNSETTLED, Numbering
from houseedge.games.sheets.game_sheets import Chances, SheetEvent, Sought
from houseedge.markov import events as markov
from houseedge.markov.graph import Reachable, components
from houseedge.markov.merge import merge
from houseedge.markov.states import explore_wager
from houseedge.progress import Progress
from houseedge.wager.logic import Node

MAX_STATES = 3_000
MAX_STEPS = 100  # that differ in what they do
MAX_LOOP_ROWS = 10_000

_TOO_MANY = f"the bet has over {MAX_STATES:,} states, or over {MAX_STEPS} kinds of step"
_ARRIVES, _LEAVES, _VISITS, _GRID = 2, 3, 4, 5  # columns of the table of states

# Given some tests of one round: by phase of the table, each step's next phase and results.
Results = Callable[[Sequence[Node]], Mapping[int, Sequence[markov.Event]]]


class StateTable(NamedTuple):
    """Where each kind of step leads from each state. Steps that always do the same are one kind."""

    targets: list[list[int]]  # a state, or the `_ending` of an event
    kind_of: list[int]  # for each step
    starts: list[int]  # the state of a new bet, in each phase in which it can be made


class StepRow(NamedTuple):
    """A row of the table of steps."""

    kind: int
    name: str  # short, since states are named by the steps that lead to them
    words: str
    chance: Formula


def find_states(
    sought: Sought,
    settles: Node,
    numbering: Numbering,
    results: Results,
    starts: Sequence[int],
    phases: Sequence[int],
    progress: Progress,
) -> StateTable:
    """The states of a bet made in one of the phases `starts`, out of all these `phases`."""

    def ways(tests: Sequence[Node]) -> markov.WaysByPhase:
        found: dict[int, Counter[markov.Event]] = defaultdict(Counter)
        for phase, events in results(tests).items():
            for step, event in enumerate(events):
                found[phase][event] += 1 << step
        return found

    # With a start in every phase, the search sums none of the phases out.
    model, every = markov.RoundModel(ways, "step", "", ""), {each: 1 << each for each in phases}
    try:
        chain = explore_wager(sought.wager, settles, numbering.questions, model, every, progress)
    except LimitError:
        raise NoProofError(_TOO_MANY) from None
    numbers = [_ending(numbering.number(answers)) for answers in chain.endings]
    renumbered = np.array([*range(len(chain.rows)), *reversed(numbers)], np.int32)
    endings = [(n,) for n in range(len(numbering.numbers) + 2)]
    chain = merge(replace(chain, targets=renumbered[chain.targets], endings=endings))

    steps = range(chain.events.total_ways.bit_length())
    columns = np.array(
        [
            [next(n for n, ways in enumerate(row) if ways >> step & 1) for step in steps]
            for row in chain.events.ways.tolist()
        ]
    )
    first = [next(s for s, bits in chain.starts.items() if bits >> each & 1) for each in starts]
    search, rows = Reachable(first), []
    for state in search:
        if len(search) > MAX_STATES:
            raise NoProofError(_TOO_MANY)
        row = chain.targets[state, columns[chain.rows[state]]].tolist()
        rows.append([target if target < 0 else search.number(target) for target in row])
    kinds: dict[tuple[int, ...], int] = {}
    kind_of = [kinds.setdefault(column, len(kinds)) for column in zip(*rows, strict=True)]
    if len(kinds) > MAX_STEPS:
        raise NoProofError(_TOO_MANY)
    states = StateTable(
        list(map(list, zip(*kinds, strict=True))), kind_of, [*map(search.number, first)]
    )
    if _loop_rows(states) > MAX_LOOP_ROWS:
        raise NoProofError(f"the bet's states take over {MAX_LOOP_ROWS:,} rows to solve")
    return states


def _in_order(states: StateTable) -> list[list[int]]:
    """The sets of states that lead to each other, each after all those that lead to it."""
    targets = states.targets
    found = list(components(len(targets), targets.__getitem__, states.starts))[::-1]
    depths = [0] * len(targets)
    for members in found:
        depth = max(depths[state] for state in members)
        for target in (target for state in members for target in targets[state] if target >= 0):
            depths[target] = depth if target in members else max(depths[target], depth + 1)
    return sorted(map(sorted, found), key=lambda each: (max(depths[s] for s in each), each))


def _loop_rows(states: StateTable) -> int:
    """How many figures `_solve_loop` will write, roughly, or a count past the limit."""
    rows = 0
    for members in (each for each in _in_order(states) if len(each) > 1):
        onward = {state: {*states.targets[state]} & {*members} for state in members}
        while onward and rows <= MAX_LOOP_ROWS:
            state, targets = onward.popitem()
            targets.discard(state)
            for others in (others for others in onward.values() if state in others):
                others.remove(state)
                others |= targets
                rows += len(targets) + 1
    return rows


def kind_name(kind: int) -> str:
    """A kind of step is named by a letter, since states and events have numbers."""
    return f"Step {xl_col_to_name(kind)}"


def write_states(
    book: Book,
    sought: Sought,
    states: StateTable,
    steps: Sequence[StepRow],
    *,
    method: str,
    starts: Sequence[tuple[str, Formula]],
    events: Sequence[SheetEvent],
    names: Mapping[int, str],
    rounds_per_step: Formula,
) -> Chances:
    """Write the sheet. `starts` has the words and the share of each of `states.starts`."""
    kinds = len(states.targets[0])
    sheet = sought.add_sheet(book, "states", [8, 34, 11, 11, 11, *[8] * kinds])
    sheet.note(method)
    chances = _write_steps(sheet, steps, kinds)
    sheet.heading("2. The states")
    sheet.note(
        "A state is named by the shortest run of steps that leads to it. Any other run that leaves "
        "the bet in the same position shares its row. The columns on the right say where each step "
        "leads: to a state, or to an event that settles the bet. The chance of getting to a state "
        "adds up the steps that lead to it from above: mean steps there, times the step's chance. "
        "Divided by the chance that a step leaves it, that gives its own mean steps."
    )
    table = _Table(sheet, states, steps, chances)
    table.write(_names(states, steps, [words for words, _ in starts]), [s for _, s in starts])

    sheet.heading("The events: the steps that settle the bet, added up in the same way")
    sheet.header(["Event", "Outcome", "Probability"], words=(0, 1))
    cells, offered = [], number(1)
    if sought.wager.offered.text:
        sheet.text(0, _label(_ending(NOT_OFFERED)))
        sheet.text(1, "The bet is not offered. The events are among the rest.", "wrap indent")
        no_bet = _as_exact(table.arriving(_ending(NOT_OFFERED)), 1 - sought.offered)
        offered -= sheet.put(2, no_bet, "chance").fixed().on(sheet.name)
        sheet.down()
    for n, event in enumerate(events, 1):
        sheet.text(0, _label(_ending(n)))
        sheet.text(1, names[n], "wrap indent")
        chance = _as_exact(table.arriving(_ending(n)) / offered, event.probability)
        cells.append(sheet.put(2, chance, "chance"))
        sheet.down()
    sheet.total_row({2: formula.total(cells)}, "chance", 3)
    sheet.down()
    sheet.text(1, "Mean length of a step", "indent")
    length = sheet.put(2, rounds_per_step, "decimal")
    sheet.down()
    sheet.text(1, "Mean length of the bet", "indent")
    rounds = formula.total(table.visits) * length
    rounds = sheet.put(2, _as_exact(rounds, sought.mean_rounds or Fraction(1)), "decimal")
    sheet.down()
    sheet.fit_to_page()
    return Chances(
        f"The probabilities are worked out on the sheet “{sheet.name}”.",
        events,
        [cell.on(sheet.name) for cell in cells],
        offered=offered,
        mean_rounds=rounds.on(sheet.name),
        proof=sheet.name,
    )


def _write_steps(sheet: Sheet, steps: Sequence[StepRow], kinds: int) -> list[Formula]:
    """Write the table of steps, and return the chance of each kind."""
    sheet.heading("1. The steps")
    sheet.header(["Kind", "What happens", "Chance"], words=(0, 1))
    top, cells = sheet.row, []
    for step in steps:
        sheet.text(0, kind_name(step.kind))
        sheet.text(1, step.words, "wrap indent")
        cells.append(sheet.put(2, step.chance, "chance"))
        sheet.down()
    keys = xl_range(top, 0, sheet.row - 1, 0)
    sheet.total_row({2: formula.total(cells)}, "chance", 3)
    return [
        formula.total_if(keys, f'"{kind_name(kind)}"', cells, [s.kind == kind for s in steps])
        for kind in range(kinds)
    ]


def _names(states: StateTable, steps: Sequence[StepRow], starts: Sequence[str]) -> list[str]:
    """Each state in words. The states were numbered breadth first, so the runs are shortest."""
    step_names = {step.kind: step.name for step in reversed(steps)}
    runs = {state: [words] for state, words in zip(states.starts[::-1], starts[::-1], strict=True)}
    for state, row in enumerate(states.targets):
        for kind, target in enumerate(row):
            if target >= 0 and target not in runs:
                runs[target] = [*runs[state], step_names[kind]]
    names = []
    for _, (start, *run) in sorted(runs.items()):
        repeats = [(name, len(list(same))) for name, same in groupby(run)]
        after = ", ".join(name if n == 1 else f"{name} (× {n})" for name, n in repeats)
        before = f"{start}, after" if len({*states.starts}) > 1 else "After"
        names.append(f"{before} {after}" if run else start)
    return names


def _ending(event: int) -> int:
    """An event as a target, which must be negative."""
    return ~(event - UNSETTLED)


def _label(ending: int) -> str:
    event = ~ending + UNSETTLED
    return {UNSETTLED: "Unsettled", NOT_OFFERED: "No bet"}.get(event, f"Event {event}")


def _rounded(cell: Formula) -> Formula:
    """The cell with its value as a spreadsheet holds it. Exact values here grow very long."""
    return replace(cell, value=Fraction(float(cell.value)))


def _as_exact(result: Formula, exact: Fraction) -> Formula:
    if not isclose(result.value, exact, rel_tol=1e-10, abs_tol=1e-300):
        raise AssertionError(f"{result.text} is {float(result.value)}, and not {float(exact)}")
    return replace(result, value=exact)


class _Table:
    """The table of states. Here a state is numbered by its row, from 0."""

    def __init__(
        self, sheet: Sheet, states: StateTable, steps: Sequence[StepRow], chances: Sequence[Formula]
    ) -> None:
        self._sheet, self._sets = sheet, _in_order(states)
        self._order = [state for members in self._sets for state in members]
        row_of = {state: row for row, state in enumerate(self._order)}
        self._targets = [[row_of.get(t, t) for t in states.targets[s]] for s in self._order]
        self._starts = [row_of[state] for state in states.starts]
        self._inflow: dict[int, float] = defaultdict(float)  # from the rows solved so far
        self.visits: list[Formula] = []

        titles = [kind_name(kind) for kind in range(len(chances))]
        for kind, title in enumerate(titles):
            names = [step.name for step in steps if step.kind == kind]
            titles[kind] = f"{title}: {names[0]}{', …' if names[1:] else ''}"
        sheet.repeat_row()
        sheet.header(["State", "Meaning", "Gets here", "Leaves", "Mean steps", *titles], (0, 1))
        sheet.text(1, "The chance of each step", "quiet indent")
        self._chances = [sheet.put(n, c, "decimal").fixed() for n, c in enumerate(chances, _GRID)]
        sheet.down()
        self._top, self._last = sheet.row, _GRID + len(chances) - 1

    def arriving(self, target: int) -> Formula:
        """The chance of a step from a row already solved to the target, named in column A."""
        top, bottom = self._top, self._top + len(self.visits) - 1
        leads = f"({xl_range_abs(top, _GRID, bottom, self._last)}=$A{self._sheet.row + 1})"
        visits = xl_range_abs(top, _VISITS, bottom, _VISITS)
        text = f"SUMPRODUCT({leads}*{visits}*{formula.span(self._chances)})"
        return Formula(text, Fraction(self._inflow[target]))

    def write(self, names: Sequence[str], shares: Sequence[Formula]) -> None:
        """Write the rows, and below them the solution of any loops."""
        sheet = self._sheet
        loops = copy(sheet)  # a second place to write on the same sheet
        loops.row += len(self._order)
        if len(self._sets) < len(self._order):
            loops.heading("3. States that lead back to each other")
            loops.note(
                "These are solved by state elimination. The last state of a loop is removed, and "
                "all that led to it is passed on to where it leads. The first state is left alone "
                "in the end. Its mean steps, in the table above, then give those of the others."
            )
        for members in self._sets:
            first, arrivals, leavings = len(self.visits), [], []
            for row, state in enumerate(members, first):
                sheet.put(0, number(row + 1), "indent")
                sheet.text(1, names[state], "wrap indent")
                starting = [s for s, at in zip(shares, self._starts, strict=True) if at == row]
                terms = [*starting, *([self.arriving(row)] if first else [])]
                arrivals.append(sheet.put(_ARRIVES, added(terms or [number(0)]), "chance"))
                leavings.append(sheet.put(_LEAVES, self._leaving(row), "chance"))
                for column, target in enumerate(self._targets[row], _GRID):
                    if target < 0:
                        sheet.text(column, _label(target), "right bold")
                    else:
                        sheet.put(column, number(target + 1), "quiet" if target == row else "")
                sheet.down()
            if len(members) == 1:
                self._put_visits(formula.share(arrivals[0], leavings[0]))
            else:
                self._solve_loop(loops, dict(enumerate(arrivals, first)))
        sheet.catch_up(loops)

    def _leaving(self, row: int) -> Formula:
        at = self._top + row
        leaves = f"({xl_range(at, _GRID, at, self._last)}<>$A{at + 1})"
        chances = zip(self._chances, self._targets[row], strict=True)
        value = sum((chance.value for chance, target in chances if target != row), Fraction())
        return Formula(f"SUMPRODUCT({leaves}*{formula.span(self._chances)})", value)

    def _put_visits(self, visits: Formula) -> None:
        """Write the mean steps of the next row, and pass its chance on."""
        row = len(self.visits)
        self.visits.append(self._sheet.put(_VISITS, _rounded(visits), "chance", self._top + row))
        for chance, target in zip(self._chances, self._targets[row], strict=True):
            self._inflow[target] += float(visits.value) * float(chance.value)

    def _solve_loop(self, sheet: Sheet, arrivals: dict[int, Formula]) -> None:
        out = -1  # stands for all that is outside the loop

        def line(label: str, result: Formula) -> Formula:
            sheet.text(1, label, "wrap indent")
            cell = sheet.put(2, _rounded(result), "chance")
            sheet.down()
            return cell

        def plus(old: Formula | None, new: Formula) -> Formula:
            return old + new if old else new

        moves: dict[int, dict[int, Formula]] = {row: {} for row in arrivals}
        for row, onward in moves.items():
            for chance, target in zip(self._chances, self._targets[row], strict=True):
                to = target if target in moves else out
                if to != row:
                    onward[to] = plus(onward.get(to), chance)
        removed = []
        while moves:
            row, onward = moves.popitem()
            sheet.text(0, f"State {row + 1}")
            leaves = line(
                "Leaves, and not to come straight back", added(onward.values() or [number(0)])
            )
            sources = {source: each.pop(row) for source, each in moves.items() if row in each}
            removed.append((row, leaves, sources))
            for to, chance in onward.items():
                share = formula.share(chance, leaves)
                where = "out of the loop" if to == out else f"to state {to + 1}"
                if to != out:
                    arrivals[to] = line(
                        f"Without it: gets {where}", arrivals[to] + arrivals[row] * share
                    )
                for source in (source for source in sources if source != to):
                    through = plus(moves[source].get(to), sources[source] * share)
                    moves[source][to] = line(
                        f"Without it: from state {source + 1} {where}", through
                    )
        for row, leaves, sources in reversed(removed):
            returning = (self.visits[source] * chance for source, chance in sources.items())
            self._put_visits(formula.share(added([arrivals[row], *returning]), leaves))
