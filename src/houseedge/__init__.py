"""Describe a baccarat or craps wager in a few lines; get its exact mathematics.

The names in `__all__` are the public API. Nothing else in the package is. Their types are in
`__init__.pyi`, which `python -m houseedge.api.stub` writes from the studies' declarations.
"""

from importlib import import_module

from houseedge.commands.registry import FUNCTIONS
from houseedge.version import __version__ as __version__

_CLASSES = {
    "Analysis": "houseedge.api.results",
    "Estimate": "houseedge.approximate",
    "HouseEdgeError": "houseedge.errors",
    "Result": "houseedge.display.result",
    "Results": "houseedge.display.result",
}

__all__ = [*_CLASSES, "__version__", *FUNCTIONS, "edges"]


def __getattr__(name: str) -> object:
    # Each name loads on first use, so that no function pays for another's imports.
    if name in _CLASSES:
        return getattr(import_module(_CLASSES[name]), name)
    if name in __all__:
        return import_module("houseedge.api.functions").function(name)
    raise AttributeError(f"module 'houseedge' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
