"""Compiling with Numba: cached on disk where that works, and in memory where it does not."""

import hashlib
import os
import re
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, Generic, ParamSpec, TypeVar, cast

import numba

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")
_Function = TypeVar("_Function", bound=Callable[..., Any])

# A kernel allocates nothing, so it needs no runtime to count references.
_OPTIONS: dict[str, Any] = {"nogil": True, "error_model": "numpy", "_nrt": False}
_INNER: dict[str, Any] = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}

_IMPORT = re.compile(r"^from ([\w.]+) import (\([^)]*\)|.*)", re.MULTILINE)
_PACKAGES = Path(__file__).parent.parent

# A fork waits for a compilation to end, or the child would inherit Numba's lock, held for ever.
_lock = threading.Lock()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_lock.acquire, after_in_parent=_lock.release, after_in_child=_lock.release
    )


def edition(module: str) -> str:
    """A hash of a module's source, and of all of ours that it imports, directly or not."""
    sources, waiting = {}, [module]
    while waiting:
        if (name := waiting.pop()) not in sources:
            sources[name] = _source(name)
            for origin, names in _IMPORT.findall(sources[name]):
                if origin.partition(".")[0] == "houseedge":  # any of the names may be a module
                    waiting += [origin, *(f"{origin}.{n}" for n in re.findall(r"\w+", names))]
    return hashlib.sha256("".join(sorted(sources.values())).encode()).hexdigest()[:12]


@cache
def _source(module: str) -> str:
    path = _PACKAGES.joinpath(*module.split(".")).with_suffix(".py")
    return path.read_text(encoding="utf-8") if path.is_file() else ""


def compiled(function: _Function) -> _Function:
    """A function for kernels to call."""
    return cast(_Function, numba.njit(**_OPTIONS, **_INNER)(function))


class Kernel(Generic[_Arguments, _Result]):
    """A function for Python to call, always with the same types. The first call compiles it."""

    def __init__(self, function: Callable[_Arguments, _Result]) -> None:
        # Numba bakes in the functions and constants that a kernel imports, but checks only the
        # kernel's own file for changes. It names the cache after the function, so we rename that.
        function.__qualname__ += f"_{edition(function.__module__)}"
        self._function = function
        self._ready: Callable[_Arguments, _Result] | None = None

    def __call__(self, *arguments: _Arguments.args, **named: _Arguments.kwargs) -> _Result:
        if self._ready is None:
            with _lock:
                self._ready = self._ready or self._compile(tuple(map(numba.typeof, arguments)))
        return self._ready(*arguments, **named)

    def _compile(self, signature: tuple[Any, ...]) -> Any:
        def build(cached: bool) -> Any:
            return numba.njit(signature, cache=cached, **_OPTIONS)(self._function)

        # A cache that is damaged, read-only or full fails in many ways. Any other fault recurs.
        with suppress(Exception):
            return build(cached=True)
        with suppress(Exception):
            # With nothing compiled yet, `recompile` only empties the cache, so that it is rebuilt.
            numba.njit(cache=True)(self._function).recompile()
            return build(cached=True)
        return build(cached=False)
