"""A study on the terminal: its view to standard output, and the rest to standard error."""

import shutil
import sys
from collections.abc import Iterable

import click

from houseedge.cli.flags import command
from houseedge.commands.perform import option_groups, perform
from houseedge.commands.registry import examples, load_study, summary
from houseedge.display.formats import rendered
from houseedge.display.progress_bar import progress_bar
from houseedge.display.view import View
from houseedge.errors import InputError, printable
from houseedge.options import Values


def study_command(name: str) -> click.Command:
    """The command that runs this study."""
    study = load_study(name)

    def act(values: Values) -> None:
        if sys.stdout is None and not values.get(study.saved_by or "output"):
            fix = f"Add ${study.saved_by}."
            raise InputError("cannot write the result: standard output is closed.", fix=fix)
        with progress_bar() as progress:
            _, view, format, saved = perform(study, values, progress)
        warn([*view.warnings, *(view.asides if format in ("json", "csv") else ())])
        if saved:
            print(f"Wrote {printable(str(saved))}")
        elif format == "table" and sys.stdout and sys.stdout.isatty():
            _show(view)
        else:
            print(rendered(view, format))
        sys.exit(view.status)

    return command(name, summary(name), examples(name), option_groups(study), act)


def _show(view: View) -> None:
    from houseedge.display.terminal import lines

    for text, is_bold in lines(view.blocks(), shutil.get_terminal_size().columns):
        click.secho(text, bold=is_bold or None)


def warn(warnings: Iterable[str]) -> None:
    """Prints each warning once."""
    for warning in dict.fromkeys(warnings):
        print(f"warning: {printable(warning)}", file=sys.stderr)
