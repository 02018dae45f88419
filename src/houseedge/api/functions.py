"""The public functions. Each is its command's study, with the options as keyword arguments."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import fields
from fractions import Fraction
from inspect import Parameter, Signature
from os import PathLike
from typing import Any, TypeVar, overload

import numpy as np
from numpy.typing import NDArray

from houseedge.analysis.bet import one_bet
from houseedge.api.results import Analysis, Result
from houseedge.commands.paths import with_files
from houseedge.commands.perform import Performed, all_options, perform
from houseedge.commands.registry import load_study, summary
from houseedge.display.progress_bar import progress_bar
from houseedge.display.view import INTERRUPTED
from houseedge.errors import InputError, Place, suggest
from houseedge.games.game import has_shoe

# A catalogue id, a path, a file's text, or a dict of its keys.
WagerLike = str | PathLike[str] | Mapping[str, Any]
_EDGES_OPTIONS = ("rules", "pays", "paytable", "bet", "max_payout", "chip", "meter", "players")
_Function = TypeVar("_Function", bound=Callable[..., object])


def _check_names(values: Mapping[str, object], names: Sequence[str]) -> None:
    for name in (name for name in values if name not in names):
        raise InputError(f"there is no such argument. {suggest(name, names)}", Place.option(name))


def _perform(command: str, **values: object) -> Performed:
    study = load_study(command)
    _check_names(values, [each.name for each in all_options(study)])
    with progress_bar() as progress:
        done = perform(study, values, progress)
    if done.view.status == INTERRUPTED:
        raise KeyboardInterrupt  # or Ctrl-C would not stop a loop of calls
    return done


def _result(command: str, **values: object) -> Result:
    done = _perform(command, **values)
    return Result(done.view, done.format)


def _mirrors(command: str) -> Callable[[_Function], _Function]:
    """Spell `**options` out for `help` and for completion, from the command's own options."""

    def document(function: Any) -> Any:
        options, signature = all_options(load_study(command)), Signature.from_callable(function)
        *own, _ = signature.parameters.values()
        more = [
            Parameter(each.name, Parameter.KEYWORD_ONLY, default=each.default)
            for each in options
            if each.name not in signature.parameters
        ]
        function.__signature__ = signature.replace(parameters=[*own, *more])
        described = "\n".join(f"{each.name}: {each.help}" for each in options)
        function.__doc__ = f"{summary(command).strip()}\n\n{function.__doc__}\n\n{described}"
        return function

    return document


@overload
def analyze(wager: WagerLike, **options: object) -> Analysis: ...
@overload
def analyze(wager: list[Any] | tuple[WagerLike, ...], **options: object) -> Result: ...
@_mirrors("analyze")
def analyze(wager: object, **options: object) -> Analysis | Result:
    """Returns an `Analysis`; for a list of wagers or of decks, a `Result` that holds them all."""
    done = _perform("analyze", wager=wager, **options)
    if isinstance(wager, list | tuple) or len(done.found) > 1:
        return Result(done.view, done.format)
    ((found, _),) = done.found
    analysis = Analysis(*(getattr(found, each.name) for each in fields(found)))
    vars(analysis).update(_view=done.view, _format=done.format)
    return analysis


@_mirrors("chance")
def chance(game: str, condition: str, **options: object) -> Fraction:
    """Returns the exact fraction."""
    probability: Fraction = _perform(
        "chance", game=game, condition=condition, **options
    ).found.probability
    return probability


@_mirrors("hand")
def hand(cards: str | Sequence[str | int], **options: object) -> Result:
    """The cards are text, such as "1 4 2 4 2 7", or a list."""
    return _result("hand", cards=cards, **options)


@_mirrors("list")
def wagers(game: str | None = None, **options: object) -> Result:
    """This is the `list` command."""
    return _result("list", game=game, **options)


@_mirrors("show")
def show(wager: WagerLike, **options: object) -> Result:
    """The result prints as the file's text."""
    return _result("show", wager=wager, **options)


@_mirrors("export")
def export(
    wager: WagerLike | Sequence[WagerLike] | None = None,
    output: str | PathLike[str] | None = None,
    **options: object,
) -> Result:
    """Takes one wager or a list."""
    return _result("export", wager=wager, output=output, **options)


@_mirrors("eor")
def eor(wager: WagerLike, **options: object) -> Result:
    """Tags may be a dict, such as {"4": -1, "8": 2}."""
    return _result("eor", wager=wager, **options)


@_mirrors("count")
def count(wager: WagerLike | Sequence[WagerLike], **options: object) -> Result:
    """Tags and a ramp may be dicts, such as {"4": -1, "8": 2} and {4: 1, 6: 2}."""
    return _result("count", wager=wager, **options)


@_mirrors("design")
def design(wager: WagerLike, **options: object) -> Result:
    """The edge may be a pair, such as (4, 8)."""
    return _result("design", wager=wager, **options)


@_mirrors("session")
def session(wager: WagerLike | Sequence[WagerLike] | None = None, **options: object) -> Result:
    """Takes a wager, a strategy or a list of strategies. Amounts are money, read exactly."""
    return _result("session", wager=wager, **options)


@_mirrors("strategy")
def strategy(strategy: WagerLike | Sequence[WagerLike], **options: object) -> Result:
    """For one strategy, `to_dict()` is its item in the command's JSON; for a list, all of it."""
    done = _perform("strategy", strategy=strategy, **options)
    items: Any = done.view.data
    if isinstance(strategy, list | tuple) or len(items) > 1:
        return Result(done.view, done.format)
    return Result(done.view._replace(data=items[0]), done.format)


@_mirrors("check")
def check(wager: WagerLike, claim: str | PathLike[str] | None = None, **options: object) -> Result:
    """The claim is a path, or a table's text."""
    return _result("check", wager=wager, claim=claim, **options)


@_mirrors("peek")
def peek(wager: WagerLike | Sequence[WagerLike], **options: object) -> Result:
    """Takes one wager or a list, and for `sees` one expression or a list."""
    return _result("peek", wager=wager, **options)


def edges(wager: WagerLike, shoes: object, **options: object) -> NDArray[np.float64]:
    """A wager's house edge on each of n shoes, in floating point.

    Each is within 1e-12 of the exact edge, or that share of it where the edge is beyond ±1.
    `shoes` is a frame or a dict whose columns are named after cards, in any order. Or it has
    shape (n, 10), with counts by value 0 to 9, or (n, 13), by rank A to K, or for a wager that
    reads suits (n, 52), by card Ah, Ad, Ac, As, 2h and so on. The options are `rules`, `pays`,
    `paytable`, `bet`, `max_payout`, `chip`, `meter` and `players`.
    """
    from houseedge.counting import edges as batch  # loads Numba

    _check_names(options, _EDGES_OPTIONS)
    bet, values = one_bet(has_shoe), {"wager": wager, **options}
    return batch.edges(bet.value(with_files(bet.options(), values)), shoes)
