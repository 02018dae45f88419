"""What a study shows, for people and for programs."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from houseedge.display.blocks import Block, Cell, Heading
from houseedge.display.charts import Chart

Records = Sequence[Sequence[Cell]]  # a table, header first
Sections = Mapping[str, Sequence[Block | Chart]]  # by name, in the order to read them
INTERRUPTED = 130  # the status that a shell gives a command stopped by Ctrl-C


class View(NamedTuple):
    """A result in every form. A caller that wants a part of it asks by a section's name."""

    sections: Sections
    data: object  # for JSON and for Python: a `Result`, or a list of them
    records: Records  # for CSV
    warnings: Sequence[str] = ()
    asides: Sequence[str] = ()  # what the sections say, and JSON and CSV cannot
    frame: Records = ()  # the main table, if the records hold more than that
    status: int = 0  # of the command

    def parts(self, *names: str) -> list[Block | Chart]:
        """All that these sections hold; with no names, the whole view."""
        return [part for name in names or self.sections for part in self.sections[name]]

    def blocks(self, *names: str) -> list[Block]:
        """The view's blocks without its charts, for a format that has only text."""
        return [part for part in self.parts(*names) if not isinstance(part, Chart)]

    def charts(self, *names: str) -> list[Chart]:
        """The view's charts, without its other parts."""
        return [part for part in self.parts(*names) if isinstance(part, Chart)]

    @property
    def title(self) -> str:
        """The title of the first heading."""
        return next((part.title for part in self.parts() if isinstance(part, Heading)), "")
