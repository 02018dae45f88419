"""Writes `houseedge/__init__.pyi`, from which editors and type checkers learn the functions.

Run `python -m houseedge.api.stub` after changing an option, a study or the class of a result.
"""

import textwrap
from collections.abc import Iterable, Iterator
from inspect import Parameter
from pathlib import Path
from typing import Any, get_args, get_origin

import houseedge
from houseedge.analysis.sale_options import PAYTABLE
from houseedge.api import functions
from houseedge.api.functions import Declaration, annotation, declaration, parameters, value_type
from houseedge.api.results import Analysis
from houseedge.display.result import Result, Results
from houseedge.options import Option
from houseedge.wager.paytable_keys import ALL

PATH = Path(houseedge.__file__).with_suffix(".pyi")

_HEADER = """\
# Written by `python -m houseedge.api.stub`, from the studies' declarations. Do not edit.
# mypy: disable-error-code="overload-overlap"
# fmt: off
# ruff: noqa
from typing import overload

from numpy import float64
from numpy.typing import NDArray

"""

_Overload = tuple[list[Parameter], str]  # and what it returns


def stub() -> str:
    """The text that the stub should have."""
    imports = {f"from {functions.__name__} import {', '.join(functions.__all__)}"}
    imports.add("from houseedge.version import __version__ as __version__")
    definitions = []
    for name in houseedge.__all__:
        if name.islower() and not name.startswith("_"):
            definitions.append(_definition(name, imports))
        elif name[0].isupper():
            _named(getattr(houseedge, name), imports)
    exported = f"__all__ = {_wrapped(map(repr, houseedge.__all__), '[', ']')}"
    return "\n\n".join([_HEADER + "\n".join(sorted(imports)), exported, *definitions]) + "\n"


def _definition(name: str, imports: set[str]) -> str:
    declared = declaration(name)
    overloads = list(_overloads(declared, imports))
    summary = textwrap.indent(declared.summary.strip(), "    ").strip()
    lines = []
    for n, (own, returns) in enumerate(overloads):
        shown = [_parameter(each) for each in own]
        shown.insert(sum(each.kind is not each.KEYWORD_ONLY for each in own), "*")
        body = " ..." if n else f'\n    """{summary}"""'
        lines += ["@overload"] if len(overloads) > 1 else []
        lines.append(f"def {name}{_wrapped(shown, '(', ')')} -> {returns}:{body}")
    return "\n".join(lines)


def _overloads(declared: Declaration, imports: set[str]) -> Iterator[_Overload]:
    """A type checker takes the first that fits, so the special cases come first."""
    by_name = {each.name: each for each in declared.options}
    for key, result in declared.result_with.items():
        name, _, word = key.partition("=")
        given = f"Literal[{word!r}]" if word else annotation(by_name[name])
        yield from _one_or_several(declared, {name: given}, result, imports)
    absent = {key: "None" for key in declared.result_with if key in by_name}
    yield from _one_or_several(declared, absent, declared.result, imports)
    if any(each.hidden for each in declared.options):
        yield parameters(declared.options), _named(Result, imports)


def _one_or_several(
    declared: Declaration, types: dict[str, str], result: Any, imports: set[str]
) -> Iterator[_Overload]:
    """All pay tables, or a list for one of the options in `several`, give a result for each."""
    one = _named(result, imports)
    many = f"{_named(Results, imports)}[{one}]"
    # Only the file can say whether a wager has several pay tables; if not, this is an Analysis.
    perhaps = f"{one} | {many}" if result is Analysis else many

    def options(*lists: str) -> list[Option]:
        alone = set(declared.several) - set(lists)
        return [
            x._replace(repeats=False) if x.name in alone else x
            for x in declared.options
            if not x.hidden
        ]

    has_paytables = any(each.name == PAYTABLE.name for each in declared.options)
    if has_paytables and get_origin(result) is None:
        yield parameters(options(), types | {PAYTABLE.name: f"Literal[{ALL!r}]"}), perhaps
    yield parameters(options(), types), one
    for each in reversed([each for each in declared.options if each.name in declared.several]):
        lists = declared.several if each.positional else [each.name]
        given = types | {each.name: f"Sequence[{value_type(each)}]"}
        yield parameters(options(*lists), given), many if each.positional else perhaps


def _named(result: Any, imports: set[str]) -> str:
    """The name of a type, whose import is added."""
    if get_origin(result) is Results:
        return f"{_named(Results, imports)}[{_named(get_args(result)[0], imports)}]"
    if get_origin(result):
        return "NDArray[float64]"
    name: str = result.__name__
    exported = f" as {name}" if name in houseedge.__all__ else ""
    imports.add(f"from {result.__module__} import {name}{exported}")
    return name


def _parameter(parameter: Parameter) -> str:
    default = "" if parameter.default is Parameter.empty else f" = {parameter.default!r}"
    return f"{parameter.name}: {parameter.annotation}{default}"


def _wrapped(items: Iterable[str], opening: str, closing: str) -> str:
    """Several items to a line, with none split between two lines."""
    lines = [""]
    for item in items:
        if len(lines[-1]) + len(item) > 94:
            lines.append("")
        lines[-1] += f" {item},"
    return "\n".join([opening, *(f"   {line}" for line in lines), closing])


if __name__ == "__main__":
    PATH.write_text(stub(), encoding="utf-8", newline="\n")
