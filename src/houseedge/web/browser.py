"""The worker's side of the static site, where this package runs in the browser under Pyodide.

A library is fetched only when a job first imports it. Python cannot wait for a download, so the
import ends the job, and the page asks again once the library is there. A job changes nothing
outside itself, so it may be started twice.
"""

import json
import sys
from collections.abc import Callable, Mapping
from importlib.abc import MetaPathFinder

from houseedge.web import messages
from houseedge.web.answering import answer


class _NotFetched(BaseException):
    """Not an Exception, so that no library takes it for a failure of its own."""


class _Unfetched(MetaPathFinder):
    def __init__(self, parts: Mapping[str, str]) -> None:
        self._parts = parts

    def find_spec(self, name: str, *_: object, **__: object) -> None:
        if name in self._parts:
            raise _NotFetched(self._parts[name])


def work(request: str, unfetched: str, post: Callable[[str], object]) -> str:
    """A job's last message, or the part of the site that it needs first.

    `unfetched` is JSON: for each module that is not here yet, the part that holds it.
    """
    sys.meta_path.insert(0, finder := _Unfetched(json.loads(unfetched)))
    try:
        return answer(request, lambda message: post(message.decode())).decode()
    except _NotFetched as part:
        return messages.line("needs", str(part)).decode()
    finally:
        sys.meta_path.remove(finder)
