"""The `houseedge` command."""

from houseedge.cli.process import run


def main() -> None:
    """Run the command line, and exit with its status."""
    run(_start)


def epilog(examples: str) -> str | None:
    """The end of a help page: command lines, marked so that Click does not wrap them."""
    lines = [f"  houseedge {line.strip()}" for line in examples.strip().splitlines()]
    return "\n".join(["\b", "Examples:", *lines]) if lines else None


def _start() -> None:
    from houseedge.cli.app import app  # only now, so that Ctrl-C while it loads is quiet

    app(prog_name="houseedge")
