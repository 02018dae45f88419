"""A view as text, in each format."""

from houseedge.display import data
from houseedge.display.view import View

FORMATS = ("table", "json", "csv", "markdown")
SUFFIXES = {".json": "json", ".csv": "csv", ".md": "markdown"}


def rendered(view: View, format: str) -> str:
    """The view as text in this format, with no newline at the end."""
    if format == "json":
        return data.as_json(view.data)
    if format == "csv":
        return data.as_csv(view.records)
    if format == "markdown":
        from houseedge.display.markup import as_markdown

        return as_markdown(view.blocks())
    from houseedge.display.terminal import as_text

    return as_text(view.blocks())
