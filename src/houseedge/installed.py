"""What only the installed package can do.

The site runs this same package in a browser, where there is no Numba, no thread and no other
process. Code that needs one of them asks here first, before it does any work.
"""

import sys

from houseedge.errors import LimitError, Place

_IN_BROWSER = sys.platform == "emscripten"

# What a step of plain Python adds to a loop that is otherwise compiled, in cells of an array.
CALL_IN_CELLS = 6_000 if _IN_BROWSER else 0


class NotInstalledError(LimitError):
    """The installed package can do this, and a browser cannot. The page adds the command."""


def is_installed() -> bool:
    """Whether this is the installed version, as opposed to the one that runs in a browser."""
    return not _IN_BROWSER


def require_installed(work: str, place: Place | None = None, fix: str = "") -> None:
    """Refuse this work in a browser. `work` starts a sentence, as "dealing shoes" does."""
    if _IN_BROWSER:
        raise NotInstalledError(f"{work} needs houseedge installed on your computer.", place, fix)
