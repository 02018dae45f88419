"""Compiling with Numba: cached on disk where that works, and in memory where it does not."""

import hashlib
import os
import threading
from collections.abc import Callable
from importlib.resources import files
from typing import Any, Generic, ParamSpec, TypeVar, cast

import numba

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")
_Function = TypeVar("_Function", bound=Callable[..., Any])

# A kernel allocates nothing, so it needs no runtime to count references.
_OPTIONS: dict[str, Any] = {"nogil": True, "error_model": "numpy", "_nrt": False}
_INNER: dict[str, Any] = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}


def _edition() -> str:
    sources = [
        file for file in files("houseedge.counting.kernels").iterdir() if file.name.endswith(".py")
    ]
    texts = sorted(file.read_text(encoding="utf-8") for file in sources)
    return hashlib.sha256("".join(texts).encode()).hexdigest()[:12]


EDITION = _edition()  # changes with any kernel's source

# A fork waits for a compilation to end, or the child would inherit Numba's lock, held for ever.
_lock = threading.Lock()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_lock.acquire, after_in_parent=_lock.release, after_in_child=_lock.release
    )


def compiled(function: _Function) -> _Function:
    """A function for kernels to call."""
    return cast(_Function, numba.njit(**_OPTIONS, **_INNER)(function))


class Kernel(Generic[_Arguments, _Result]):
    """A function for Python to call, always with the same types. The first call compiles it."""

    def __init__(self, function: Callable[_Arguments, _Result]) -> None:
        # Numba names its cache after the function, and would not see a change in another file.
        function.__qualname__ += f"_{EDITION}"
        self._function = function
        self._ready: Callable[_Arguments, _Result] | None = None

    def __call__(self, *arguments: _Arguments.args, **named: _Arguments.kwargs) -> _Result:
        if self._ready is None:
            with _lock:
                self._ready = self._ready or self._compile(tuple(map(numba.typeof, arguments)))
        return self._ready(*arguments, **named)

    def _compile(self, signature: tuple[Any, ...]) -> Any:
        try:
            return numba.njit(signature, cache=True, **_OPTIONS)(self._function)
        except Exception:
            # A cache that is read-only, full or damaged fails in many ways. Any other fault recurs.
            return numba.njit(signature, **_OPTIONS)(self._function)
