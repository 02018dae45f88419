"""The commands, each built from its study's options when it is asked for."""

import sys

import click

from houseedge.cli import epilog
from houseedge.cli.process import INTERRUPTED
from houseedge.commands.registry import FOLDERS, summary
from houseedge.version import __version__

_SERVE = "Open the workbench in a browser."
_EXAMPLES = """
    analyze baccarat/dragon-7
    analyze craps/pass --explain
    show baccarat/dragon-7 -o mine.toml
"""


class _Commands(click.Group):
    """Loads a study only to run it, or to give its help."""

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name == "serve":
            from houseedge.cli.serve import SERVE

            return SERVE
        if cmd_name not in FOLDERS:
            return None
        from houseedge.cli.study import study_command

        return study_command(cmd_name)

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except KeyboardInterrupt:  # which Click would end with status 1, as if a check had failed
            sys.exit(INTERRUPTED)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        summaries = [(name, summary(name).partition("\n")[0]) for name in FOLDERS]
        with formatter.section("Commands"):
            formatter.write_dl([*summaries, ("serve", _SERVE)])


@click.group(
    cls=_Commands,
    # Names alone, from which a misspelt command gets a suggestion.
    commands=[click.Command(name) for name in (*FOLDERS, "serve")],
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog=epilog(_EXAMPLES),
)
@click.version_option(__version__, message="houseedge %(version)s")
@click.pass_context
def app(context: click.Context) -> None:
    """Describe a baccarat or craps wager in a few lines; get its exact mathematics."""
    if context.invoked_subcommand is None:
        print(context.get_help())
