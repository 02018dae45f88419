"""The public functions. Each is built from its study, with the options as typed parameters."""

import datetime
from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import cache, partial
from inspect import Parameter, Signature
from os import PathLike
from typing import Any, Literal, NamedTuple, cast, get_origin

from houseedge.analysis.bet import one_bet
from houseedge.analysis.sale_options import PAYTABLE
from houseedge.commands.paths import with_files
from houseedge.commands.perform import Performed, option_groups, perform
from houseedge.commands.registry import FUNCTIONS, load_study, summary
from houseedge.display.progress_bar import progress_bar
from houseedge.display.result import Results
from houseedge.display.view import INTERRUPTED
from houseedge.errors import InputError, Place, suggest
from houseedge.games.game import has_shoe
from houseedge.options import OneOf, Option, Values, Whole, file_name, switch, text, texts
from houseedge.studies.study import Study
from houseedge.wager.paytable_keys import ALL

# The names that an option's `accepts` may use. Each annotation is read in this module.
__all__ = ["Any", "Content", "File", "Literal", "Mapping", "Number", "Sequence", "datetime"]

Number = float | Fraction | Decimal | str  # text is read exactly, as in "1,000", "1/3" or "2.5%"
File = str | PathLike[str]  # a path or, for a file to read, its text
Content = File | Mapping[Any, Any]  # also a catalogue id, or a dict of the file's keys

_EDGES = """A wager's house edge on each of n shoes, in floating point.

Each is within 1e-12 of the exact edge, or that share of it where the edge is beyond ±1.
"""
_SHOES = Option(
    "shoes",
    lambda typed, _: typed,
    help="A frame or a dict whose columns are named after cards, in any order. Or an array of "
    "shape (n, 10), with counts by value 0 to 9; (n, 13), by rank A to K; or, for a wager that "
    "reads suits, (n, 52), by card Ah, Ad, Ac, As, 2h and so on.",
    required=True,
    positional=True,
    accepts="object",
)
_EDGES_OPTIONS = ("rules", "pays", "paytable", "bet", "max_payout", "chip", "meter", "players")


class Declaration(NamedTuple):
    """All that a function's signature, help and stub are made from."""

    summary: str
    options: list[Option]  # the positional ones first
    result: Any
    call: Callable[[Values], object]
    result_with: Mapping[str, Any] = {}  # as a `Study` has this and the next
    several: tuple[str, ...] = ()


def declaration(name: str) -> Declaration:
    """The declaration of the public function of this name."""
    if name == "edges":
        from numpy import float64
        from numpy.typing import NDArray

        wager, *others = one_bet(has_shoe).options()
        terms = [each for each in others if each.name in _EDGES_OPTIONS]
        return Declaration(_EDGES, [wager, _SHOES, *terms], NDArray[float64], _edges)
    command = FUNCTIONS[name]
    study = load_study(command)
    options = [each for group in option_groups(study).values() for each in group]
    if command == "export":  # as in export(wager, "dragon.pdf")
        options = [x._replace(positional=True) if x.name == "output" else x for x in options]
    options.sort(key=lambda each: not each.positional)
    result = study.result
    if command == "analyze":
        from houseedge.api.results import Analysis as result
    elif command == "chance":
        result = Fraction
    call = partial(_perform, command)
    return Declaration(summary(command), options, result, call, study.result_with, study.several)


def value_type(option: Option) -> str:
    """The annotation for one value of an option."""
    if option.accepts:
        return option.accepts
    if option.file:
        return "File" if option.file in ("log", "claim") else "Content"
    if isinstance(option.read, OneOf | Whole):
        return "str" if isinstance(option.read, OneOf) else "int"
    plain: dict[object, str] = {switch: "bool", text: "str", texts: "str", file_name: "File"}
    return plain.get(option.read, "Number")


def annotation(option: Option) -> str:
    """The annotation for an option, which takes a list if it repeats."""
    one = value_type(option)
    return f"{one} | Sequence[{one}]" if option.repeats else one


def parameters(options: Sequence[Option], types: Mapping[str, str] = {}) -> list[Parameter]:
    """The options as parameters. One in `types` has that type, and is required unless None."""
    made: list[Parameter] = []
    for each in options:
        kind = Parameter.POSITIONAL_OR_KEYWORD if each.positional else Parameter.KEYWORD_ONLY
        shown = types.get(each.name) or annotation(each)
        # Python allows no required positional parameter after an optional one.
        follows_optional = each.positional and made and made[-1].default is not Parameter.empty
        if shown == "None":
            made.append(Parameter(each.name, kind, default=None, annotation=shown))
        elif (each.required or each.name in types) and not follows_optional:
            made.append(Parameter(each.name, kind, annotation=shown))
        elif each.read is switch:
            made.append(Parameter(each.name, kind, default=False, annotation=shown))
        else:
            shown += " | None"
            made.append(Parameter(each.name, kind, default=each.default, annotation=shown))
    return made


@cache
def function(name: str) -> Callable[..., object]:
    """The public function of this name."""
    declared = declaration(name)
    # A keyword that is missing gets its option's own refusal, which says what to give.
    every = parameters([x._replace(required=x.required and x.positional) for x in declared.options])
    offered = [each for each in declared.options if not each.hidden]
    signature = Signature(every, return_annotation=declared.result)

    def call(*arguments: object, **keywords: object) -> object:
        for unknown in (each for each in keywords if each not in signature.parameters):
            hint = suggest(unknown, [each.name for each in offered])
            raise InputError(f"there is no such argument. {hint}", Place.option(unknown))
        # Defaults are left to the options, some of which are refused only if they are given.
        return declared.call(signature.bind_partial(*arguments, **keywords).arguments)

    described = "\n".join(f"{each.name}: {each.help}" for each in offered)
    call.__doc__ = f"{declared.summary.strip()}\n\n{described}"
    call.__module__, call.__name__, call.__qualname__ = "houseedge", name, name
    call.__annotations__ = {x.name: x.annotation for x in every} | {"return": declared.result}
    vars(call)["__signature__"] = signature
    return call


def _perform(command: str, values: Values) -> object:
    with progress_bar() as progress:
        done = perform(load_study(command), values, progress)
    view = done.view
    if view.status == INTERRUPTED:
        raise KeyboardInterrupt  # or Ctrl-C would not stop a loop of calls
    if command == "chance":
        return done.found.probability
    if command == "analyze":
        return _analyses(values, done)
    items: list[Any] = view.data if isinstance(view.data, list) else [view.data]
    if len(items) > 1 or _asks_for_several(load_study(command), values):
        return _shown(Results(_items=items), done)
    return _shown(items[0], done._replace(view=view._replace(data=items[0])))


def _asks_for_several(study: Study[Any, Any], values: Values) -> bool:
    """The arguments decide this, and not what was found, so that a type checker can know it."""
    return (
        get_origin(study.result) is Results
        or PAYTABLE.value(values) == ALL
        or any(isinstance(values.get(name), list | tuple) for name in study.several)
    )


def _analyses(values: Values, done: Performed) -> object:
    """One wager gives an `Analysis` wherever it has just one, as it always has."""
    from houseedge.api.results import public

    items = zip(done.found, cast(list[object], done.view.data), strict=True)
    analyses = [public(found, _json=item) for (found, _), item in items]
    if len(analyses) > 1 or isinstance(values["wager"], list | tuple):
        return _shown(Results(_items=analyses), done)
    return public(analyses[0], _view=done.view, _format=done.format)


def _shown(result: Any, done: Performed) -> object:
    warnings = tuple(dict.fromkeys(done.view.warnings))
    return result._replace(_view=done.view, _format=done.format, warnings=warnings)


def _edges(values: Values) -> object:
    from houseedge.counting.edges import edges  # loads Numba

    bet = one_bet(has_shoe)
    return edges(bet.value(with_files(bet.options(), values)), _SHOES.value(values))
