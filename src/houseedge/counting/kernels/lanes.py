"""A Numba type for one number from each of several shoes, held in vector registers.

LLVM vectorises a plain loop over shoes, but keeps its sums in memory. With the vectors spelt out
they stay in registers. LLVM splits them to fit whatever processor it compiles for.
"""

import operator
from collections.abc import Callable
from math import prod
from typing import Any

import numpy as np
from llvmlite import ir
from numba import config, extending, types
from numba.core import cgutils, codegen
from numba.extending import models, overload, register_model

from houseedge.wager.arrays import Array

# Numba's annotations describe these as they are defined, not as a kernel calls them.
# mypy: disable-error-code="no-untyped-call, attr-defined"
intrinsic: Callable[[Callable[..., Any]], Callable[..., Any]] = extending.intrinsic

BLOCK = 32  # shoes that a kernel takes together, on every processor

# A tile's sums must fit the registers. No result depends on this width.
_FEATURES = codegen.get_host_cpu_features() if config.CPU_FEATURES is None else config.CPU_FEATURES
WIDTH = 32 if "+avx512f" in _FEATURES else 8

_VECTOR = ir.VectorType(ir.DoubleType(), WIDTH)
_INTEGERS = ir.VectorType(ir.IntType(32), WIDTH)
_CACHE_LINE = 64


class _Lanes(types.Type):
    def __init__(self) -> None:
        super().__init__(f"Lanes{WIDTH}")


@register_model(_Lanes)
class _Model(models.PrimitiveModel):
    def __init__(self, manager: Any, lanes: _Lanes) -> None:
        super().__init__(manager, lanes, _VECTOR)


_LANES = _Lanes()


def blocks(*shape: int, dtype: type = np.float64) -> Array:
    """Zeros of this shape by `BLOCK`, aligned so that no vector straddles two cache lines."""
    size = prod(shape) * BLOCK * np.dtype(dtype).itemsize
    spare = np.zeros(size + _CACHE_LINE, np.uint8)
    start = -spare.ctypes.data % _CACHE_LINE
    return spare[start : start + size].view(dtype).reshape(*shape, BLOCK)


def _address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    table = context.make_array(signature.args[0])(context, builder, arguments[0])
    row, lane = (context.cast(builder, arguments[n], signature.args[n], types.intp) for n in (1, 2))
    start = builder.gep(builder.gep(table.data, [lane]), [builder.mul(row, row.type(BLOCK))])
    number = context.get_data_type(signature.args[0].dtype)
    return builder.bitcast(start, ir.VectorType(number, WIDTH).as_pointer())


def _call(builder: Any, name: str, result: Any, *arguments: Any) -> Any:
    shape = ir.FunctionType(result, [argument.type for argument in arguments])
    return builder.call(cgutils.get_or_insert_function(builder.module, shape, name), arguments)


@intrinsic
def load(typing: Any, table: Any, row: Any, lane: Any) -> Any:
    """`table[row, lane : lane + WIDTH]`, for a float64 or int32 table from `blocks`."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        lanes = builder.load(_address(context, builder, signature, arguments), align=4)
        return builder.sitofp(lanes, _VECTOR) if table.dtype == types.int32 else lanes

    return _LANES(table, row, lane), emit


@intrinsic
def store(typing: Any, table: Any, row: Any, lane: Any, lanes: Any) -> Any:
    """Writes the lanes to a table, as `load` reads them. An int32 table drops the fractions."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        numbers = arguments[3]
        if table.dtype == types.int32:
            numbers = builder.fptosi(numbers, _INTEGERS)
        builder.store(numbers, _address(context, builder, signature, arguments), align=4)

    return types.void(table, row, lane, _LANES), emit


@intrinsic
def load_halves(typing: Any, table: Any, row: Any, lane: Any) -> Any:
    """Reads lanes from an int64 table, as the low 32 bits of each number and the high 32 bits."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        words = builder.load(_address(context, builder, signature, arguments), align=8)
        halves = words, builder.lshr(words, words.type([32] * WIDTH))
        lanes = [builder.sitofp(builder.trunc(half, _INTEGERS), _VECTOR) for half in halves]
        return context.make_tuple(builder, signature.return_type, lanes)

    return types.UniTuple(_LANES, 2)(table, row, lane), emit


@intrinsic
def low_span(typing: Any, table: Any, row: Any) -> Any:
    """The least and the greatest of the low halves in a whole row of an int64 table."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        start = builder.gep(
            context.make_array(table)(context, builder, arguments[0]).data,
            [builder.mul(arguments[1], arguments[1].type(BLOCK))],
        )
        words, lows = (ir.VectorType(ir.IntType(bits), BLOCK) for bits in (64, 32))
        row = builder.trunc(builder.load(builder.bitcast(start, words.as_pointer()), align=8), lows)
        names = (f"llvm.vector.reduce.{end}.v{BLOCK}i32" for end in ("smin", "smax"))
        ends = [_call(builder, name, lows.element, row) for name in names]
        return context.make_tuple(builder, signature.return_type, ends)

    return types.UniTuple(types.int32, 2)(table, types.intp), emit


@intrinsic
def broadcast(typing: Any, number: Any) -> Any:
    """The same number in every lane."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        first = builder.insert_element(_VECTOR(ir.Undefined), arguments[0], ir.IntType(32)(0))
        return builder.shuffle_vector(first, first, _INTEGERS(None))

    return _LANES(types.float64), emit


@intrinsic
def multiply_add(typing: Any, a: Any, b: Any, c: Any) -> Any:
    """`a * b + c`, in one instruction where the processor has it."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return _call(builder, f"llvm.fmuladd.v{WIDTH}f64", _VECTOR, *arguments)

    return _LANES(_LANES, _LANES, _LANES), emit


@intrinsic
def if_at_least(typing: Any, a: Any, b: Any, yes: Any, no: Any) -> Any:
    """`yes if a >= b else no`, lane by lane."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.select(builder.fcmp_ordered(">=", *arguments[:2]), *arguments[2:])

    return _LANES(_LANES, _LANES, _LANES, _LANES), emit


def _define(symbol: Callable[..., Any], instruction: str) -> None:
    @intrinsic
    def apply(typing: Any, a: Any, b: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            return getattr(builder, instruction)(*arguments)

        return _LANES(_LANES, _LANES), emit

    overload(symbol, inline="always")(
        lambda a, b: (lambda a, b: apply(a, b)) if a == b == _LANES else None
    )


_define(operator.add, "fadd")
_define(operator.sub, "fsub")
_define(operator.mul, "fmul")
_define(operator.truediv, "fdiv")
