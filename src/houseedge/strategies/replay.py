"""A strategy played on given rounds, so that a user can see that its file means what was meant."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from houseedge.errors import InputError, LimitError, Notice, Place, quote
from houseedge.options import Upload, listed, text
from houseedge.progress import Progress
from houseedge.strategies.dealer import SettledStake, Stake, StrategyDealer, closed
from houseedge.strategies.layout import Setup, TableLayout
from houseedge.strategies.model import Strategy
from houseedge.strategies.money import Money
from houseedge.wager import logic
from houseedge.wager.condition import Compiler
from houseedge.wager.logic import Node

MAX_ROUNDS = 10_000
MAX_KINDS = 200  # of round, since each is a question for the game

_PLACE = Place.option("replay")


class PlayedRound(NamedTuple):
    """One round as it was played."""

    typed: str
    phase: int
    stakes: Sequence[Stake]
    results: Sequence[SettledStake]
    won: Fraction
    profit: Fraction  # after it, as is the memory
    memory: Mapping[str, Money]


class Replay(NamedTuple):
    """The rounds and, if the session ended, why and after how many of them."""

    setup: Setup
    bankroll: Fraction | None
    rounds: Sequence[PlayedRound]
    ending: tuple[str, int] | None
    warnings: Sequence[str]


class _TooVagueError(InputError):
    """A round, as it is described, could settle the bets in more than one way."""


def read_rounds(typed: object, place: Place) -> list[str] | Upload:
    """A log, or the pieces between semicolons and line ends. A pair of dice may be a tuple."""
    if isinstance(typed, Upload):
        return typed
    pieces = []
    for each in listed(typed):
        is_pair = isinstance(each, tuple | list) and all(type(die) is int for die in each)
        each = "-".join(map(str, each)) if is_pair else str(each) if type(each) is int else each
        pieces += [piece.strip() for piece in re.split(r"[;\n]", text(each, place))]
    if not any(pieces):
        raise InputError('this is empty. Give some rolls, like "3-4 6-6 2-2".', place)
    return list(filter(None, pieces))


def replay(
    setup: Setup, given: Sequence[str] | Upload, bankroll: Fraction | None, progress: Progress
) -> Replay:
    """Play the rounds as a session does. What is up after the last one stays up."""
    if not isinstance(given, Upload):
        return _played(setup, _typed(setup.strategy, given), bankroll, progress)
    game = setup.strategy.game
    if not (logged := game.flow.load().logged(given)):
        raise InputError(f"the log has no {game.round}s. Check the file.", Place(given.origin))
    # Each kind of round is a question for the game, so ask no more than this strategy needs.
    *brief, full = (
        [(name, conditions[: detail + 1][-1]) for name, conditions in logged]
        for detail in range(max(len(conditions) for _, conditions in logged))
    )
    for rounds in brief:
        with suppress(_TooVagueError):
            return _played(setup, rounds, bankroll, progress)
    return _played(setup, full, bankroll, progress)


def _played(
    setup: Setup,
    described: Sequence[tuple[str, str]],
    bankroll: Fraction | None,
    progress: Progress,
) -> Replay:
    strategy, asked = setup.strategy, _tests(setup.strategy, described)
    layout = TableLayout(setup, progress, [test for _, test in asked])
    dealer, word = StrategyDealer(layout, True, bankroll), strategy.game.round
    state, profit, ending = dealer.start, Fraction(), None
    rounds: list[PlayedRound] = []
    for typed, test in asked:
        progress("Replaying", len(rounds), len(asked))
        reason, stakes = dealer.place_bets(state, profit)
        if reason:
            state = closed(state)._replace(phase=state.phase)
            ending, stakes = (reason, len(rounds)), state.stakes
        events = [n for n, each in enumerate(layout.events[state.phase]) if each.answers[test]]
        which = f"{word} {len(rounds) + 1}, {quote(typed)},"
        if not events:
            raise InputError(f"{which} cannot happen at this table. Change it.", _PLACE)
        first, *others = (dealer.settle(state, stakes, event, profit) for event in events)
        if any(other != first for other in others):
            if any(spot.wager.multiplier for spot in strategy.spots):
                cause = (
                    f"{which} does not settle these bets, since a win may be multiplied at random."
                )
                raise InputError(cause, _PLACE, "Replay them without the [multiplier].")
            raise _TooVagueError(
                f"{which} does not say enough to play this strategy. Give it in full, or as a "
                "condition, with ; before and after it.",
                _PLACE,
            )
        after, won, results = first
        profit += won
        memory = dict(zip(strategy.memory, after.memory or (), strict=False))
        rounds.append(
            PlayedRound(typed, state.phase, stakes, results, Fraction(won), profit, memory)
        )
        state = after._replace(phase=layout.events[state.phase][events[0]].next_phase)
    if reason := dealer.place_bets(state, profit)[0]:
        ending = reason, len(rounds)
    if not any(each.stakes for each in rounds):
        layout.warnings.append(Notice(f"it never bets on these {word}s.", strategy.place))
    return Replay(setup, bankroll, rounds, ending, layout.warnings)


def _typed(strategy: Strategy, pieces: Sequence[str]) -> list[tuple[str, str]]:
    """Each round as typed, and as a condition. A piece is a run of short forms, or a condition."""
    game, flow = strategy.game, strategy.game.flow.load()
    rounds: list[tuple[str, str]] = []
    for piece in pieces:
        if all(re.fullmatch(r"\(?[1-6],[1-6]\)?,?", word) for word in piece.split()):
            cause = f"{quote(piece.split()[0])} could be one {game.round} or two."
            raise InputError(f"{cause} Give {flow.example}.", _PLACE)
        if re.fullmatch(r"(?i)[pbt\s,]+", piece):  # winners run together, as in PBBPT
            piece = " ".join(re.findall(r"\w", piece))
        words = {word: flow.spelt_out(word.lower()) for word in re.findall(r"[^\s,]+", piece)}
        if all(words.values()):
            rounds += [(word, words[word] or "") for word in re.findall(r"[^\s,]+", piece)]
        elif re.search(r"[A-Za-z]{2}|[=<>]", piece):
            rounds.append((piece, piece))
        else:
            wrong = next(word for word, condition in words.items() if not condition)
            raise InputError(f"{quote(wrong)} is not a {game.round}. Give {flow.example}.", _PLACE)
    return rounds


def _tests(strategy: Strategy, rounds: Sequence[tuple[str, str]]) -> list[tuple[str, Node]]:
    """Each round as typed, and as a test."""
    game = strategy.game
    kinds = dict.fromkeys(condition for _, condition in rounds)
    if len(rounds) > MAX_ROUNDS or len(kinds) > MAX_KINDS:
        cause = f"this passes the limit of {MAX_ROUNDS:,} {game.round}s, of {MAX_KINDS} kinds."
        raise LimitError(f"{cause} Give fewer.", _PLACE)
    compiler, tests = Compiler(game.vocabulary(strategy.spots[0].wager.keys)), {}
    for kind in kinds:
        condition = compiler.condition(Place.option("replay", kind))
        if condition.hazards or any(node.op == "call" for node in logic.walk([condition.test])):
            cause = f"{quote(kind)} counts or divides. Describe one {game.round} plainly."
            raise InputError(cause, _PLACE)
        tests[kind] = condition.test
    return [(typed, tests[condition]) for typed, condition in rounds]
