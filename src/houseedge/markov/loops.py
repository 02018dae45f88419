"""The innermost loops of the solvers that also run in a browser, where there is no Numba.

Such a solver is written once. Installed, all of it is compiled. In a browser its outer loops are
plain Python, and each loop here is one call of NumPy. A call then costs as much as thousands of
cells, so a solver counts `CALL_IN_CELLS` for each, and reaches its limit sooner.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numpy as np

from houseedge.installed import CALL_IN_CELLS
from houseedge.wager.arrays import Array

_Function = TypeVar("_Function", bound=Callable[..., Any])

_IS_COMPILED = not CALL_IN_CELLS


def kernel(function: _Function) -> _Function:
    """A function for Python to call, always with the same types."""
    if not _IS_COMPILED:
        return function
    from houseedge.compiling import Kernel

    return cast(_Function, Kernel(function))


def inner(function: _Function, in_numpy: _Function | None = None) -> _Function:
    """A function for kernels to call, with any form of it that suits a browser better."""
    if not _IS_COMPILED:
        return in_numpy or function
    from houseedge.compiling import compiled

    return compiled(function)


def by_cell(array: Array) -> Any:
    """An array whose cells a kernel reads and writes one at a time, in the form that is fastest."""
    return array if _IS_COMPILED else array.data


def _add_scaled(source: Array, times: float, target: Array) -> None:
    for n in range(len(source)):
        target[n] += times * source[n]


def _add_scaled_at_once(source: Array, times: float, target: Array) -> None:
    target += times * source


def _take(held: Array, taken: Array) -> float:
    """Move the cells from one array to the other, and give their sum."""
    total = 0.0
    for n in range(len(held)):
        taken[n], held[n] = held[n], 0
        total += taken[n]
    return total


def _take_at_once(held: Array, taken: Array) -> float:
    taken[:], held[:] = held, 0
    return float(np.add.reduce(taken))


def _add_products(total: float, left: Array, right: Array) -> float:
    for n in range(len(left)):
        total += left[n] * right[n]
    return total


def _add_products_at_once(total: float, left: Array, right: Array) -> float:
    return total + float(left @ right)


add_scaled = inner(_add_scaled, _add_scaled_at_once)
take = inner(_take, _take_at_once)
add_products = inner(_add_products, _add_products_at_once)
