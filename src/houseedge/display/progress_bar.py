"""A bar that appears once the work proves long, and leaves no trace."""

import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from houseedge.progress import Progress, silent

_PATIENCE = 0.3  # seconds before the first drawing, and between two of them


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """A progress callback that draws a bar in a notebook or on a terminal, and nowhere else."""
    in_notebook = hasattr(sys.stderr, "parent_header")  # a Jupyter kernel's stream
    if not in_notebook and not (sys.stderr and sys.stderr.isatty()):
        yield silent
        return
    drawn = time.monotonic()
    draw: Progress | None = None
    with ExitStack() as stack:

        def report(stage: str, done: int, total: int | None) -> None:
            nonlocal draw, drawn
            if time.monotonic() - drawn > _PATIENCE:
                draw = draw or stack.enter_context(
                    _in_notebook() if in_notebook else _on_terminal()
                )
                draw(stage, done, total)
                drawn = time.monotonic()

        yield report


@contextmanager
def _on_terminal() -> Iterator[Progress]:
    from rich.console import Console
    from rich.progress import Progress as Bar

    with Bar(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("", total=None)
        yield lambda stage, done, total: bar.update(
            task, description=stage, completed=done if total else 0, total=total
        )


@contextmanager
def _in_notebook() -> Iterator[Progress]:
    import html

    from IPython.display import HTML, display

    def draw(stage: str, done: int, total: int | None) -> None:
        share = f' value="{done / total:.3f}"' if total else ""
        handle.update(HTML(f"<progress{share}></progress> {html.escape(stage)}"))

    handle = display(HTML(""), display_id=True)
    try:
        yield draw
    finally:
        handle.update(HTML(""))
