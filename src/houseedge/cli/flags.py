"""Declared options as the terminal spells them."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import click

from houseedge.cli import epilog
from houseedge.cli.process import RefusalError
from houseedge.errors import HouseEdgeError, InputError, quote
from houseedge.options import Option, Values, switch


class _GroupedCommand(click.Command):
    """A command whose help has its options under headings."""

    groups: Mapping[str, Sequence[Option]]

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        records = {each.name: each.get_help_record(ctx) for each in self.params}
        for heading, group in self.groups.items():
            flags = [each.name for each in group if not (each.hidden or each.positional)]
            rows = [row for name in flags if (row := records[name])]
            if heading == list(self.groups)[-1]:
                rows.append(("-h, --help", "Show this message and exit."))
            if rows:
                with formatter.section(heading):
                    formatter.write_dl(rows)


def command(
    name: str,
    summary: str,
    examples: str,
    groups: Mapping[str, Sequence[Option]],
    act: Callable[[Values], None],
) -> click.Command:
    """A command that hands its options to `act` as they were typed."""
    options = [each for group in groups.values() for each in group]
    arguments = {each.name for each in options if each.positional}

    def callback(**given: Any) -> None:
        try:
            act({each.name: _typed(each, given[each.name]) for each in options})
        except HouseEdgeError as error:
            raise RefusalError(error.message(lambda n: n if n in arguments else _flag(n))) from None

    described = (f"{each.metavar}: {each.help}" for each in options if each.positional)
    made = _GroupedCommand(
        name,
        params=list(map(_parameter, options)),
        callback=callback,
        help="\n\n".join([summary.strip(), *described]),
        epilog=epilog(examples),
    )
    made.groups = groups
    return made


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def _parameter(option: Option) -> click.Parameter:
    if option.positional:
        shown = option.metavar if option.required else f"[{option.metavar}]"
        return click.Argument(
            [option.name],
            option.required,
            nargs=-1 if option.repeats else 1,
            metavar=f"{shown}..." if option.repeats else shown,
        )
    flags = [_flag(option.name), *(["-o"] if option.name == "output" else [])]
    if option.read is switch:
        return click.Option(flags, is_flag=True, help=option.help)
    default = f"{option.default:,}" if isinstance(option.default, int) else option.default
    notes = [option.help, f'Like "{option.example}".' if option.example else ""]
    notes += [f"[default: {default or option.blank}]"] if default or option.blank else []
    # Every value is gathered, since Click would keep only the last of an option given twice.
    return click.Option(
        flags,
        multiple=True,
        required=option.required,
        metavar=option.metavar,
        help=" ".join(filter(None, notes)),
    )


def _typed(option: Option, given: Any) -> object:
    if not isinstance(given, tuple):
        return given
    different = list(dict.fromkeys(given))
    if len(different) > 1 and not option.repeats:
        cause = f"this option takes one value, and was given {quote(different[0])} and"
        raise InputError(f"{cause} {quote(different[1])}. Leave one out.", option.place)
    return list(given) if len(given) > 1 and option.repeats else next(iter(given), None)
