"""Telling a strategy's file from a wager's, without importing the code that plays a strategy."""

from typing import Protocol, runtime_checkable

from houseedge.files.toml import read_toml
from houseedge.options import Upload


@runtime_checkable
class Located(Protocol):
    """A file from this machine's disk. Only such a file may name other files."""

    def beside(self, name: str) -> Upload | None:
        """The file at this path from its folder, if there is one."""


def is_strategy(file: Upload) -> bool:
    """Whether the file has some key of a strategy's own, and no outcomes."""
    top, _ = read_toml(*file)
    has_bets = isinstance(top.values.get("bet"), list | dict)
    has_rules = any(key in top for key in ("bets", "memory", "after", "stop", "short"))
    return (has_bets or has_rules) and "outcome" not in top and "part" not in top
