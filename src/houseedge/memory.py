"""The last few tallies. A pay is no part of a tally, so changing one costs no counting."""

from collections.abc import Callable
from threading import Lock
from typing import Any, TypeVar, cast

from cachetools import LRUCache, cached

_Function = TypeVar("_Function", bound=Callable[..., Any])

RECENT: LRUCache[object, object] = LRUCache(64)
_lock = Lock()


def remembered(function: _Function) -> _Function:
    """Keep its results by its positional arguments. Keywords, such as progress, are no key."""
    return cast(_Function, cached(RECENT, lambda *key, **_: (function, *key), _lock)(function))
